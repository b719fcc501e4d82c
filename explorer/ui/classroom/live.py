"""The websocket on which a student's page hears of lectures and polls. It takes no messages."""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from tornado.websocket import WebSocketClosedError

from explorer.classroom.access import Caller
from explorer.errors import InputError, StorageError
from explorer.ui.classroom.rooms import Room, Rooms
from explorer.ui.lanes import PAGES
from explorer.ui.site import HostedSite
from explorer.ui.sockets import OwnSocket

_TOPICS = {
    "explorer": ("lecture", "poll", "curves", "frame", "sweep"),
    "poll": ("lecture", "poll", "pollPage"),
}
_SIGNED_OUT, _TRY_LATER = 4401, 1013


class LiveSocket(OwnSocket):
    _room: Room | None = None

    def get_compression_options(self) -> dict[str, Any]:
        """One frame is much like the last, so this spares the hall's wireless network most of each."""
        return {"compression_level": 1, "mem_level": 5}

    async def open(self, *args: str, **kwargs: str) -> None:
        site = self.site
        assert isinstance(site, HostedSite)
        self.set_nodelay(True)
        self.token = self.badge.token if self.badge else ""
        self._topics = _TOPICS.get(self.get_query_argument("page", ""), ("lecture", "poll"))
        self._heard: dict[str, str] = {}
        self._is_writing = False
        try:
            class_id = await PAGES.run(
                self.visitor, lambda: _class_of(Caller(site.school, self.token, datetime.now(UTC)))
            )
        except StorageError:
            self.close(_TRY_LATER)
        except InputError:
            self.dismiss()
        else:
            if self.ws_connection and not self.ws_connection.is_closing():
                self._room = Rooms.of(site).enter(class_id, self)
                self.catch_up()

    def catch_up(self, *, even_if_idle: bool = False) -> None:
        if self._room is None or self._is_writing:
            return
        news = self._room.news
        unheard = {topic: news[topic] for topic in self._topics if news.get(topic) != self._heard.get(topic)}
        if unheard or even_if_idle:
            self._heard |= unheard
            with suppress(WebSocketClosedError):
                written = self.write_message(
                    "{" + ",".join(f'"{topic}":{text}' for topic, text in unheard.items()) + "}"
                )
                self._is_writing = True
                written.add_done_callback(self._written)

    def _written(self, written: Any) -> None:
        self._is_writing = False
        if not written.cancelled() and written.exception() is None:
            self.catch_up()

    def dismiss(self) -> None:
        self.on_close()
        self.close(_SIGNED_OUT)

    def on_message(self, message: str | bytes) -> None:
        self.close(1003, "No page sends anything here.")

    def on_close(self) -> None:
        if self._room:
            self._room.listeners.discard(self)
            self._room = None


def _class_of(caller: Caller) -> int:
    with caller.attending() as me:
        return me.class_.id
