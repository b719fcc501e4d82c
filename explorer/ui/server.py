"""Listening, serving and stopping cleanly, and the self-study server."""

import asyncio
import errno
import signal
import socket
import threading
import time
import webbrowser
from collections.abc import Callable

from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from tornado.netutil import bind_sockets

from explorer.course.study import Study
from explorer.errors import InputError
from explorer.mdp.work import one_blas_thread
from explorer.ui.application import application, settle_in
from explorer.ui.handler import MOST_BODY_BYTES, ViewHandler
from explorer.ui.site import HostedSite, OwnSite, Site
from explorer.ui.sockets import OwnSocket

_BACKLOG = 2048
_SECONDS = {"idle": 20, "body": 120, "finishing": 15}


def serve(study: Study, address: str, port: int, *, open_browser: bool) -> None:
    sockets = listen(address, port)
    url = f"http://localhost:{sockets[0].getsockname()[1]}/"

    def announce(_: asyncio.Event) -> None:
        print(f"Safe RL Explorer is ready at {url} (Ctrl+C stops it)", flush=True)
        if open_browser:
            show(url)

    asyncio.run(run(OwnSite.of(study), sockets, announce))


def show(url: str) -> None:
    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def listen(address: str, port: int) -> list[socket.socket]:
    try:
        return bind_sockets(port, address, backlog=_BACKLOG)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise InputError(
                f"Cannot listen on {address or 'this computer'}, port {port}: {error.strerror}."
            ) from None
        raise InputError(
            f"Port {port} is already in use. If the explorer is running, it is at http://localhost:{port}/. "
            "Otherwise choose another port with --port N, or let --port 0 pick a free one."
        ) from None


async def run(site: Site, sockets: list[socket.socket], when_ready: Callable[[asyncio.Event], None]) -> None:
    """Until a signal comes, or the event is set. Requests that have begun are answered first."""
    loop, stop, app = asyncio.get_running_loop(), asyncio.Event(), application(site)
    for kind in (signal.SIGINT, signal.SIGTERM):
        signal.signal(kind, lambda *_: loop.call_soon_threadsafe(stop.set))
    server = HTTPServer(
        app,
        xheaders=isinstance(site, HostedSite) and site.where.public_url is not None,
        max_body_size=MOST_BODY_BYTES,
        idle_connection_timeout=_SECONDS["idle"],
        body_timeout=_SECONDS["body"],
    )
    one_blas_thread()
    app.initialize(IOLoop.current())
    app.start()
    settle_in()
    server.add_sockets(sockets)
    when_ready(stop)
    await stop.wait()
    server.stop()
    deadline = time.monotonic() + _SECONDS["finishing"]
    while ViewHandler.unanswered and time.monotonic() < deadline:
        await asyncio.sleep(0.01)
    for open_socket in list(OwnSocket.everyone):
        open_socket.close(1001, "The server is stopping.")
    await server.close_all_connections()
    await asyncio.sleep(0.05)  # For the sockets to say goodbye.
