"""The class server: its address, its processes, and what it tells the console."""

import asyncio
import logging
import multiprocessing
import socket
import sys
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

import segno

from explorer.classroom import assignments, links, regrading, sessions
from explorer.classroom.access import log
from explorer.classroom.school import Database, School, open_school
from explorer.errors import InputError, StorageError
from explorer.ui.addresses import Whereabouts
from explorer.ui.classroom.rooms import Rooms
from explorer.ui.lanes import BULK
from explorer.ui.server import listen, run, show
from explorer.ui.site import HostedSite

_SECONDS_BETWEEN_TIDYING = 3600
_SECONDS_BEFORE_A_RESTART = 2
_OPEN_FILES = 10_240


@dataclass(frozen=True)
class Arrangement:
    course: Path
    database: Database
    public_url: str | None


def host(arrangement: Arrangement, address: str, port: int, processes: int, *, open_browser: bool) -> None:
    _prepare_process()
    with open_school(arrangement.course, arrangement.database) as school:
        sockets = listen(address, port)
        # A sign-in holds for one host name, and the manual's links say localhost.
        name = "localhost" if address in ("127.0.0.1", "::1") else address
        where = Whereabouts(name, sockets[0].getsockname()[1], arrangement.public_url)
        own_url, token = where.for_this_computer(), None
        with suppress(StorageError):  # With a full disk, the grades can still be read.
            token = links.first_link(school, datetime.now(UTC))
        if lacking := assignments.lacking_exercises(school, datetime.now(UTC)):
            log.warning(
                "open assignments need exercises that this course lacks, so give --course: %s", lacking
            )
        helpers = [_Helper(arrangement, where, sockets) for _ in range(processes - 1)]

        def announce() -> None:
            _announce(where, arrangement.database, token and f"{own_url}welcome/{token}")
            if open_browser:
                show(own_url + (f"welcome/{token}" if token else "class"))

        chores = [_tidy(school), _upgrade_variants(school)]
        try:
            _serve(school, where, sockets, announce, [*chores, *(one.keep_up() for one in helpers)])
        finally:
            for helper in helpers:
                helper.stop()
    log.info("stopped, with everything saved")


def _announce(where: Whereabouts, database: Database, first_link: str | None) -> None:
    url = f"{where.for_students()}class"
    print(f"\nStudents open {url}\n")
    segno.make(url, micro=False).terminal(compact=True, border=2)
    if others := where.alternatives():
        print(f"\nIf they cannot reach that, this computer is also at {' and '.join(others)}")
    print(f"\nThe data is in {database}.")
    if first_link:
        print(f"\nTo create the instructor's account, open this link. It works once.\n\n    {first_link}\n")
    print(f"The class server is ready on port {where.port} (Ctrl+C stops it)", flush=True)


def _serve(
    school: School,
    where: Whereabouts,
    sockets: list[socket.socket],
    when_ready: Callable[[], None],
    chores: list[Coroutine[Any, Any, None]],
) -> None:
    site = HostedSite(school.course, school.store, school.secret, school, where)
    running: list[asyncio.Task[None]] = []

    def begin(stop: asyncio.Event) -> None:
        running.extend(map(asyncio.create_task, [Rooms.of(site).watch(), *chores]))
        threading.Thread(
            target=_end_with_parent, args=(asyncio.get_running_loop(), stop), daemon=True
        ).start()
        when_ready()

    asyncio.run(run(site, sockets, begin))


def _end_with_parent(loop: asyncio.AbstractEventLoop, stop: asyncio.Event) -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        loop.call_soon_threadsafe(stop.set)


class _Helper:
    """A further process on the same sockets. It ends with the first, even if that one is killed."""

    def __init__(self, arrangement: Arrangement, where: Whereabouts, sockets: list[socket.socket]) -> None:
        self._arguments = arrangement, where, sockets
        self._start()

    def _start(self) -> None:
        self._process = multiprocessing.get_context("spawn").Process(target=_help, args=self._arguments)
        self._process.start()

    async def keep_up(self) -> None:
        while True:
            await asyncio.sleep(_SECONDS_BEFORE_A_RESTART)
            if self._process.exitcode not in (None, 0):
                log.error(
                    "process %s ended with status %s, and is restarted",
                    self._process.pid,
                    self._process.exitcode,
                )
                self._start()

    def stop(self) -> None:
        self._process.terminate()
        self._process.join()


def _help(arrangement: Arrangement, where: Whereabouts, sockets: list[socket.socket]) -> None:
    _prepare_process()
    try:
        with open_school(arrangement.course, arrangement.database) as school:
            _serve(school, where, sockets, lambda: log.info("a further process is ready"), [])
    except (InputError, StorageError) as error:
        sys.exit(str(error))


async def _tidy(school: School) -> None:
    while True:
        with suppress(StorageError):
            await BULK.run("the server", lambda: sessions.tidy_up(school, datetime.now(UTC)))
        await asyncio.sleep(_SECONDS_BETWEEN_TIDYING)


async def _upgrade_variants(school: School) -> None:
    """In batches, so that requests take turns with it. After a storage error, the next start resumes it."""
    after_uid: str | None = ""
    with suppress(StorageError):
        while after_uid is not None:
            after_uid = await BULK.run(
                "the server", partial(regrading.upgrade_stored_variants, school, after_uid)
            )


def _prepare_process() -> None:
    logging.basicConfig(
        format="%(asctime)s [%(process)d] %(levelname)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S%z"
    )
    log.setLevel(logging.INFO)
    logging.getLogger("bokeh").setLevel(logging.ERROR)  # It warns of every phone that has gone away.
    if sys.platform != "win32":
        import resource

        # Each browser holds up to eight connections, and macOS allows 256 unless asked.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
