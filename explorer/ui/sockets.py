"""Websockets: only from our own pages, only so many, and each visitor in turn."""

import asyncio
import gc
import itertools
from collections import Counter
from typing import Any, ClassVar

from tornado.web import HTTPError
from tornado.websocket import WebSocketHandler

from explorer.ui import cookies
from explorer.ui.guard import is_our_origin
from explorer.ui.lanes import Turnstile
from explorer.ui.site import Site

MOST_SOCKETS = {"account": 40, "address": 1000, "process": 4000}
_CLOSED_BETWEEN_COLLECTIONS = 200
TURNSTILE = Turnstile()


class OwnSocket(WebSocketHandler):
    everyone: ClassVar[set[OwnSocket]] = set()
    _counts: ClassVar[Counter[str]] = Counter()
    _closed = itertools.count(1)

    @property
    def site(self) -> Site:
        site: Site = self.settings["site"]
        return site

    def check_origin(self, origin: str) -> bool:
        return is_our_origin(origin, self.request, self.site)

    async def get(self, *args: Any, **kwargs: Any) -> None:
        """Tornado returns from this when the socket has closed."""
        self.badge = cookies.read_badge(self, self.site)
        self.visitor = visitor = cookies.visitor_of(self, self.badge)
        if (
            self._counts[visitor] >= MOST_SOCKETS[visitor.split()[0]]
            or len(self.everyone) >= MOST_SOCKETS["process"]
        ):
            raise HTTPError(429)
        self._counts[visitor] += 1
        self.everyone.add(self)
        try:
            await TURNSTILE.turn(visitor)
            await super().get(*args, **kwargs)
        finally:
            self.everyone.remove(self)
            self._counts[visitor] -= 1
            if not self._counts[visitor]:
                del self._counts[visitor]
            if next(self._closed) % _CLOSED_BETWEEN_COLLECTIONS == 0:
                # A socket lives long enough that its cycles wait for a full collection, which is rare.
                asyncio.get_running_loop().call_later(1, gc.collect)
