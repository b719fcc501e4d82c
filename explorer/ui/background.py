"""A page's slow work, of which only the latest matters."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import Any

from explorer.ui.lanes import Lane


@dataclass(frozen=True)
class Owner:
    visitor: str
    is_there: Callable[[], bool]
    loop: asyncio.AbstractEventLoop


class LatestJob[Result]:
    """Work comes in steps, which yield None until one yields the result. Others take turns between them.

    A newer request replaces the rest of an older one. `deliver` runs on the loop, and is given a function
    that returns the result or raises the error.
    """

    def __init__(self, owner: Owner, lane: Lane, deliver: Callable[[Callable[[], Result]], None]) -> None:
        self._owner, self._lane, self._deliver = owner, lane, deliver
        self._waiting: Iterator[Result | None] | None = None
        self.is_running = False

    def request(self, steps: Iterator[Result | None]) -> None:
        if self.is_running:
            self._waiting = steps
        else:
            self.is_running = True
            self._step(steps)

    def _step(self, steps: Iterator[Result | None]) -> None:
        step: Future[Any] = self._lane.submit(self._owner.visitor, lambda: next(steps))
        step.add_done_callback(partial(self._stepped, steps))

    def _stepped(self, steps: Iterator[Result | None], done: Future[Result]) -> None:
        if self._owner.loop.is_closed() or not self._owner.is_there():
            return
        if done.exception() is None and done.result() is None and self._waiting is None:
            self._step(steps)
        else:
            self._owner.loop.call_soon_threadsafe(self._finish, done)

    def _finish(self, done: Future[Result]) -> None:
        waiting, self._waiting, self.is_running = self._waiting, None, False
        if waiting is not None:
            self.request(waiting)
        else:
            self._deliver(done.result)
