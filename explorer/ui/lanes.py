"""Work that is kept off the event loop, and shared fairly between visitors."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from explorer.errors import InputError

MOST_WAITING = 1000
"""For one visitor, who can be a whole hall behind one address."""


class Busy(InputError):  # noqa: N818
    pass


class _Rota[Item]:
    """A queue for each visitor, served one item at a time, in turn."""

    def __init__(self) -> None:
        self._queues: dict[str, deque[Item]] = {}

    def __bool__(self) -> bool:
        return bool(self._queues)

    def add(self, visitor: str, item: Item) -> None:
        self._queues.setdefault(visitor, deque()).append(item)

    def length(self, visitor: str) -> int:
        return len(self._queues.get(visitor, ()))

    def __iter__(self) -> Iterator[str]:
        return iter(self._queues)

    def take(self, visitor: str) -> Item:
        """It sends them to the back."""
        queue = self._queues.pop(visitor)
        if len(queue) > 1:
            self._queues[visitor] = queue
        return queue.popleft()


class Lane:
    """Threads that take visitors in turn. However much one asks for, another waits for one job of it."""

    def __init__(self, name: str, threads: int, *, one_each: bool = True) -> None:
        """With `one_each`, nobody can hold every thread."""
        self._one_each = one_each
        self._served: set[str] = set()
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self._waiting: _Rota[tuple[Future[Any], Callable[[], Any]]] = _Rota()
        self._lock = threading.Lock()

    def submit[Item](self, visitor: str, work: Callable[[], Item]) -> Future[Item]:
        future: Future[Item] = Future()
        with self._lock:
            if self._waiting.length(visitor) >= MOST_WAITING:
                future.set_exception(
                    Busy("Too many requests have come from you at once. Try again in a moment.")
                )
                return future
            self._waiting.add(visitor, (future, work))
        self._threads.submit(self._run_next)
        return future

    async def run[Item](self, visitor: str, work: Callable[[], Item]) -> Item:
        return await asyncio.wrap_future(self.submit(visitor, work))

    def _run_next(self) -> None:
        with self._lock:
            if (visitor := next((one for one in self._waiting if one not in self._served), None)) is None:
                return
            future, work = self._waiting.take(visitor)
            if self._one_each:
                self._served.add(visitor)
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except BaseException as error:
                future.set_exception(error)
        with self._lock:
            self._served.discard(visitor)
            has_more = self._waiting.length(visitor) > 0
        if has_more and self._one_each:
            with suppress(RuntimeError):  # The interpreter is shutting down.
                self._threads.submit(self._run_next)


class Turnstile:
    """The same for work on the event loop: it lets one through for each round of the loop."""

    def __init__(self) -> None:
        self._waiting: _Rota[asyncio.Future[None]] = _Rota()

    def turn(self, visitor: str) -> asyncio.Future[None]:
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_soon(self._let_one_through)
        self._waiting.add(visitor, turn := loop.create_future())
        return turn

    def _let_one_through(self) -> None:
        if not (turn := self._waiting.take(next(iter(self._waiting)))).cancelled():
            turn.set_result(None)
        if self._waiting:
            asyncio.get_running_loop().call_soon(self._let_one_through)


# A lane for each kind of wait, so that a submission never queues behind a large map or an export.
PAGES = Lane("pages", 3)
PASSWORDS = Lane("passwords", 2, one_each=False)
BULK = Lane("bulk", 2)
SOLVING = Lane("solving", 2)
LABS = Lane("labs", 2)
