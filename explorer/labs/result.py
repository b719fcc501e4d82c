"""A lab's result. Each part of it is worked out when it is first asked for."""

import inspect
import math
import threading
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import FrozenInstanceError, dataclass
from functools import partial
from typing import Any, Self

import numpy as np
from cachetools import LRUCache

from explorer.labs.settings import Settings
from explorer.mdp.kept import kept
from explorer.mdp.work import Work, finished, one_blas_thread, part, retold


@dataclass(frozen=True)
class Progress:
    doing: str
    share: float
    draft: Callable[[], Result[Any]] | None = None
    """Gives the result as it stands, if that can be drawn."""


class SoFar(float):
    """A share that also carries the unfinished value, so that a page can draw as it goes."""

    value: Any

    @classmethod
    def of(cls, share: float, value: Any) -> Self:
        made = cls(share)
        made.value = value
        return made


class reported[Value](kept[Value]):  # noqa: N801
    """A key of `--json`. Its docstring says what it means."""


class Stepwise[Value](kept[Value]):
    """A slow part. A page works it out in steps, and shows what it is `doing`."""

    def __init__(self, doing: str, work: Callable[[Any], Work[Value]]) -> None:
        self._doing, self._stepwise = doing, work
        super().__init__(self._at_once)

    def _at_once(self, result: Result[Any]) -> Value:
        with one_blas_thread():
            return finished(self._stepwise(result))

    def steps(self, result: Result[Any]) -> Iterator[Progress]:
        """When these end, the result has this part."""
        work = self._stepwise(result)
        try:
            while True:
                share = next(work)
                draft = partial(self._draft, result, share.value) if isinstance(share, SoFar) else None
                yield Progress(self._doing, float(share), draft)
        except StopIteration as end:
            vars(result)[self.name] = end.value

    def _draft(self, result: Result[Any], value: Value) -> Result[Any]:
        """A copy, so that nothing worked out from the unfinished value is kept."""
        draft = copy(result)
        vars(draft)[self.name] = value
        return draft


class Shared[Value](Stepwise[Value]):
    """A slow part, shared by everyone who has the settings that its function's arguments name."""

    def __init__(self, doing: str, work: Callable[..., Work[Value]], *, keep: int = 64) -> None:
        names = list(inspect.signature(work).parameters)
        self._function, self._lock = work, threading.Lock()
        self._known: LRUCache[tuple[Any, ...], Value] = LRUCache(keep)
        super().__init__(doing, lambda result: self.of(*(getattr(result.settings, name) for name in names)))

    def of(self, *settings: Any) -> Work[Value]:
        """For another slow part to build on."""
        with self._lock:
            value = self._known.get(settings)
        if value is None:
            value = yield from self._function(*settings)
            with self._lock:
                self._known[settings] = value
        return value


class Result[SettingsT: Settings]:
    """Has an attribute for each key of `lab NAME --json`."""

    def __init__(self, settings: SettingsT) -> None:
        self._settings = settings

    @property
    def settings(self) -> SettingsT:
        return self._settings

    @settings.setter
    def settings(self, _: object) -> None:
        raise FrozenInstanceError(
            "Cannot set settings: the settings of a lab’s result are frozen. "
            "For a result at other settings, call explorer.lab(NAME, SETTING=VALUE) again."
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__} with {', '.join(self.meanings())}>"

    @classmethod
    def meanings(cls) -> dict[str, str]:
        return {name: str(part.__doc__) for name, part in vars(cls).items() if isinstance(part, reported)}

    def last_stage(self, setting: str) -> int | None:
        """Where a slider's end depends on the other settings."""
        return None

    def stage(self, setting: str) -> int:
        """Past the last stage, nothing more happens."""
        chosen: int = getattr(self.settings, setting)
        return chosen if (last := self.last_stage(setting)) is None else min(chosen, last)

    def unused(self, view: str) -> set[str]:
        """The settings that have no effect on a view, given the others. A page hides them."""
        return self.settings.unused()

    def plain(self, key: str) -> Any:
        return _plain(getattr(self, key))

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints: plain data, with None for anything infinite or undefined."""
        values = {name: getattr(self.settings, name) for name in self.settings.declared()}
        numbers = {name: self.stage(name) for name, value in values.items() if isinstance(value, int | float)}
        parts = {key: self.plain(key) for key in self.meanings()}
        return {"settings": self.settings.written() | numbers, **parts}


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist())
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def showing[Value](work: Work[Value], so_far: Any) -> Work[Value]:
    """`work`, during which a page draws what there was before it."""
    return retold(work, lambda share: SoFar.of(share, so_far))


def each_seed[Value](count: int, work: Callable[[int], Work[Value]]) -> Work[list[Value]]:
    """A page draws the runs that are done."""
    done: list[Value] = []
    for number in range(count):
        done.append((yield from showing(part(work(number), number / count, (number + 1) / count), done)))
    return done
