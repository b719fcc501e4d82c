"""One person's explorer, on Bokeh's websocket.

Whatever must keep up with a slider goes round the document, as messages that hold JSON. Through it, a change
would wait 20 to 50 ms for Panel, and Bokeh 3.10 would pass it between three threads.
"""

import asyncio
from typing import Any

import orjson
from bokeh.protocol.messages.patch_doc import patch_doc
from bokeh.server.views.ws import WSHandler
from bokeh.util.token import get_token_payload
from orjson import Fragment

from explorer.ui.background import LatestJob, Owner
from explorer.ui.cliff.frames import Picture
from explorer.ui.cliff.lab_links import LabLink, build_lab_links
from explorer.ui.cliff.presenter import Presenter
from explorer.ui.json_text import to_json
from explorer.ui.lanes import LABS
from explorer.ui.shell import read_look
from explorer.ui.sockets import TURNSTILE, OwnSocket

MOST_MESSAGE_BYTES = 64 * 1024
MOST_CHANGES = 40
_BYTES_A_SECOND, _LARGEST_USUAL_MESSAGE = 100_000, 1000
_NOT_FROM_A_PAGE = 1003


class ExplorerSocket(OwnSocket, WSHandler):
    """The browser sends `{id, changes}`, and waits for the frame with that id before it sends again.

    It sends `"labs"` for the links that open the current map in a lab.
    Tornado reads a socket's next message only once the last is done, so a flood waits unread.
    """

    _presenter: Presenter | None = None
    _lab_links_job: LatestJob[list[LabLink]]
    _sending: asyncio.Future[None] | None = None
    _request_id = 0
    _curves = ""

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        self._page_token = subprotocols[-1] if subprotocols else ""
        return super().select_subprotocol(subprotocols)

    def open(self, *args: Any, **kwargs: Any) -> Any:
        # A message is three small frames, and Nagle's algorithm would hold the last two for 40 ms.
        self.set_nodelay(True)
        return super().open(*args, **kwargs)

    async def on_message(self, fragment: str | bytes) -> None:
        if isinstance(fragment, bytes) or self.connection is None:
            self.close(_NOT_FROM_A_PAGE)
            return
        if len(fragment) > _LARGEST_USUAL_MESSAGE:
            await asyncio.sleep(len(fragment) / _BYTES_A_SECOND)
        await super().on_message(fragment)

    def on_close(self) -> None:
        self._presenter = None
        super().on_close()

    async def _handle(self, message: Any) -> Any:
        """Everyone shares the document, so no browser's change to it is applied, and it needs no lock."""
        await TURNSTILE.turn(self.visitor)
        if message.msgtype == "PULL-DOC-REQ" and self.connection:
            document = self.connection.session.document
            return self.connection.protocol.create("PULL-DOC-REPLY", message.header["msgid"], document)
        match message.content:
            case {"events": [*events]} if self.ws_connection:
                for event in events[:3]:
                    match event:
                        case {
                            "msg_data": {
                                "name": "data_event",
                                "values": {"entries": [_, ["data", str(text)]]},
                            }
                        }:
                            self._hear(text)
        if self._sending:
            await self._sending
        return None

    def _hear(self, text: str) -> None:
        try:
            data = orjson.loads(text)
        except orjson.JSONDecodeError:
            data = None
        match data:
            case "ping":
                self._say({})
            case "labs" if self._presenter:
                state = self._presenter.state
                # `map` is lazy, so the labs are imported in the job's thread.
                self._lab_links_job.request(
                    map(build_lab_links, [state.world], [state.settings], strict=True)
                )
            case {"id": int(request_id), "changes": list(changes)} if len(changes) <= MOST_CHANGES:
                self._request_id = request_id
                presenter = self._presenter or self._begin()
                if any(isinstance(change, list) and change[:1] == ["link"] for change in changes):
                    # The page has been showing a lecture, with that lecture's curves.
                    self._curves = ""
                    presenter.forget_sweep()
                presenter.take(changes)
            case _:
                self.close(_NOT_FROM_A_PAGE)

    def _begin(self) -> Presenter:
        query = get_token_payload(self._page_token).get("query", {})
        owner = Owner(self.visitor, lambda: self._presenter is not None, asyncio.get_running_loop())
        self._presenter = Presenter(owner, self._send_frame, self._send_sweep)
        self._lab_links_job = LatestJob(owner, LABS, lambda get_links: self._say({"labs": get_links()}))
        self._presenter.follow_link(query, read_look(query)[1])
        return self._presenter

    def _send_frame(self, frame: dict[str, Any], shown: Picture | None) -> None:
        if shown:
            frame["zbCurves"] = None if shown.curves is self._curves else Fragment(shown.curves)
            self._curves = shown.curves
        self._say({"frame": frame | {"id": self._request_id}})

    def _send_sweep(self, curves: str) -> None:
        self._say({"sweep": Fragment(curves)})

    def _say(self, news: dict[str, Any]) -> None:
        event: Any = {"kind": "MessageSent", "msg_type": "explorer", "msg_data": to_json(news)}
        if self.ws_connection:
            message = patch_doc(patch_doc.create_header(), {}, {"events": [event]})
            self._sending = asyncio.ensure_future(self.send_message(message))
