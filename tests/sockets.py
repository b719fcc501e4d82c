"""Clients of the server's two websockets, which send what a browser sends."""

import asyncio
import re
import uuid

import orjson
from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect


async def connect(port, path, cookie="", origin=None, **options):
    headers = {"Origin": origin or f"http://127.0.0.1:{port}", "Cookie": cookie}
    request = HTTPRequest(
        f"ws://127.0.0.1:{port}/{path}", headers=headers, connect_timeout=60, request_timeout=60
    )
    socket = await websocket_connect(request, **options)
    socket.protocol.set_nodelay(True)
    return socket


async def _read(socket):
    if (message := await socket.read_message()) is None:
        raise ConnectionError(socket.close_code)
    return message


def token_of(page):
    return re.search(r'"token":"([^"]+)"', page)[1]


def _as_bokeh_map(**entries):
    return {"type": "map", "entries": list(entries.items())}


class Explorer:
    """Bokeh's protocol: each message is a header, metadata and content."""

    @classmethod
    async def open(cls, port, page, cookie="", query=""):
        self = cls()
        self.socket = await connect(port, f"ws{query}", cookie, subprotocols=["bokeh", token_of(page)])
        self._requests = 0
        await self.receive("ACK")
        self.document = await self.pull()
        self.model = self.document["roots"][0]["id"]
        self.send_event("document_ready", {"type": "map"})
        return self

    def send(self, kind, content):
        for part in ({"msgid": uuid.uuid4().hex, "msgtype": kind}, {}, content):
            self.socket.write_message(orjson.dumps(part).decode()).add_done_callback(
                lambda sent: sent.exception()
            )

    def send_event(self, name, values):
        event = {"type": "event", "name": name, "values": values}
        self.send(
            "PATCH-DOC", {"events": [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}]}
        )

    def send_changes(self, *changes):
        self._requests += 1
        data = orjson.dumps({"id": self._requests, "changes": changes}).decode()
        self.send_event("data_event", _as_bokeh_map(model={"id": self.model}, data=data))

    async def receive(self, kind):
        while True:
            parts = [await _read(self.socket) for _ in range(3)]
            if orjson.loads(parts[0])["msgtype"] == kind:
                return orjson.loads(parts[2])

    async def pull(self):
        self.send("PULL-DOC-REQ", {})
        return (await self.receive("PULL-DOC-REPLY"))["doc"]

    async def change(self, *changes):
        """Returns the frame that answers them."""
        self.send_changes(*changes)
        while True:
            (event,) = (await self.receive("PATCH-DOC"))["events"]
            if (frame := orjson.loads(event["msg_data"]).get("frame")) and frame["id"] == self._requests:
                return frame


class Listener:
    @classmethod
    async def open(cls, port, cookie, page="explorer"):
        self = cls()
        self.socket = await connect(port, f"live?page={page}", cookie, compression_options={})
        self.room = {}
        return self

    async def until(self, condition, seconds=30):
        async with asyncio.timeout(seconds):
            while not condition(self.room):
                self.room |= orjson.loads(await _read(self.socket))
        return self.room


def shows(**settings):
    return lambda room: room.get("frame") and settings.items() <= room["frame"]["link"].items()
