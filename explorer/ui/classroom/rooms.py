"""Passing a class's lecture and poll on to the students who are connected to this process."""

import asyncio
import time
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache, partial
from itertools import islice
from typing import Any, Protocol

from explorer.classroom import lectures, polls
from explorer.classroom.access import log
from explorer.errors import StorageError
from explorer.store.class_records import Lecture, Poll
from explorer.ui.background import Owner
from explorer.ui.classroom.polling import student_fragment
from explorer.ui.cliff.frames import Picture
from explorer.ui.cliff.presenter import Presenter
from explorer.ui.json_text import to_json
from explorer.ui.lanes import Lane
from explorer.ui.site import HostedSite

_SECONDS_BETWEEN_LOOKS = 0.1
_SECONDS_BETWEEN_ROLL_CALLS = 10
_TOLD_AT_ONCE = 2
_WATCHING = Lane("watching", 1)


class Listener(Protocol):
    token: str

    def catch_up(self, *, even_if_idle: bool = False) -> None: ...
    def dismiss(self) -> None: ...


class Room:
    """`news` is JSON by topic. A listener is sent what has changed since it last heard, never a backlog.

    A frame is computed once for the whole room.
    """

    def __init__(self, class_id: int) -> None:
        self.listeners: set[Listener] = set()
        self.news: dict[str, str] = {}
        self.poll: Poll | None = None
        self._lecture: Lecture | None = None
        self._untold: dict[Listener, None] = {}
        self._telling: asyncio.Task[None] | None = None
        owner = Owner(f"class {class_id}", lambda: True, asyncio.get_running_loop())
        self._presenter = Presenter(owner, self._show, lambda curves: self._tell(sweep=curves))

    def follow(self, lecture: Lecture | None) -> None:
        last, self._lecture = self._lecture, lecture
        if lecture is None:
            self._tell(lecture="null", frame="null")
        elif last is None or (last.leader, last.link, last.runs) != (
            lecture.leader,
            lecture.link,
            lecture.runs,
        ):
            ran = last is not None and last.leader == lecture.leader and last.runs != lecture.runs
            self._presenter.take([["link", lecture.link], *([["run", lecture.runs]] if ran else [])])

    def show_poll(self, poll: Poll | None, page: str) -> None:
        self.poll = poll
        self._tell(poll=to_json(poll and {"id": poll.id, "phase": poll.phase}), pollPage=to_json(page))

    def _show(self, frame: dict[str, Any], shown: Picture | None) -> None:
        if shown and self._lecture:
            self._tell(lecture=to_json(self._lecture.leader), curves=shown.curves, frame=to_json(frame))

    def _tell(self, **news: str) -> None:
        if any(self.news.get(topic) != text for topic, text in news.items()):
            self.news |= news
            self._untold |= dict.fromkeys(self.listeners)
            if self._telling is None or self._telling.done():
                self._telling = asyncio.create_task(self._tell_each())

    async def _tell_each(self) -> None:
        """A few at a time, so that the lecturer's own slider does not wait for the whole room."""
        while self._untold:
            for listener in list(islice(self._untold, _TOLD_AT_ONCE)):
                del self._untold[listener]
                listener.catch_up()
            await asyncio.sleep(0)


class Rooms:
    """It looks in the database, which is how a lecturer on another process or machine is heard."""

    def __init__(self, site: HostedSite) -> None:
        self._site = site
        self._rooms: dict[int, Room] = {}

    @staticmethod
    @cache
    def of(site: HostedSite) -> Rooms:
        return Rooms(site)

    def enter(self, class_id: int, listener: Listener) -> Room:
        if class_id not in self._rooms:
            self._rooms[class_id] = Room(class_id)
        self._rooms[class_id].listeners.add(listener)
        return self._rooms[class_id]

    async def watch(self) -> None:
        last_roll_call, is_cut_off = time.monotonic(), False
        while True:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            self._rooms = {class_id: room for class_id, room in self._rooms.items() if room.listeners}
            try:
                if time.monotonic() - last_roll_call > _SECONDS_BETWEEN_ROLL_CALLS:
                    last_roll_call = time.monotonic()
                    await self._call_the_roll()
                await self._look()
                is_cut_off = False
            except Exception as error:
                if not is_cut_off:
                    log.error(
                        "lectures and polls are held up: %s",
                        error,
                        exc_info=not isinstance(error, StorageError),
                    )
                is_cut_off = True
                await asyncio.sleep(1)

    async def _look(self) -> None:
        rooms = dict(self._rooms)
        for class_id, latest in (await self._ask(lectures.rooms, list(rooms)) if rooms else {}).items():
            room = rooms[class_id]
            room.follow(latest.lecture)
            if latest.poll != room.poll or "poll" not in room.news:
                room.show_poll(latest.poll, await _WATCHING.run("", partial(self._poll_page, latest.poll)))

    def _poll_page(self, poll: Poll | None) -> str:
        with self._site.store.transaction(writes=False) as db:
            return student_fragment(self._site, poll, polls.outcome(db, poll) if poll else None)

    async def _call_the_roll(self) -> None:
        """It shows each page that its line is alive, and lets go of those who have been signed out."""
        everyone = [listener for room in self._rooms.values() for listener in room.listeners]
        for listener in everyone:
            listener.catch_up(even_if_idle=True)
        gone = (
            await self._ask(lectures.signed_out, {listener.token for listener in everyone})
            if everyone
            else set()
        )
        for listener in everyone:
            if listener.token in gone:
                listener.dismiss()

    async def _ask(self, question: Callable[..., Any], about: object) -> Any:
        return await _WATCHING.run("", partial(question, self._site.school, about, datetime.now(UTC)))
