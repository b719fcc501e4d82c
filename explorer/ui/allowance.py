"""How much practice one visitor may store in a day, so that nobody can fill the disk."""

from collections import Counter
from datetime import date

from explorer.ui.lanes import Busy

MEGABYTES = {"account": 30, "address": 150}
_BYTES_FOR_ANY_WRITE = 2000


class Allowance:
    def __init__(self) -> None:
        self._day: date | None = None
        self._used: Counter[str] = Counter()

    def spend(self, visitor: str, size: int, day: date) -> None:
        if day != self._day:
            self._day, self._used = day, Counter()
        if self._used[visitor] > MEGABYTES[visitor.split()[0]] << 20:
            raise Busy("Not saved: that is more practice than this server stores from one visitor in a day.")
        self._used[visitor] += size + _BYTES_FOR_ANY_WRITE
