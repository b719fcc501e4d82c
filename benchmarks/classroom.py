"""The class server under a hall's load. PROCESSES and DATABASE, a URL of an empty one, change the server."""

import asyncio
import os
import random
import re
import resource
import tempfile
import time
import uuid
from contextlib import closing, suppress
from pathlib import Path

import numpy as np
import psutil

from benchmarks.labs import is_a_long_run
from benchmarks.students import Browser, files_of_the_explorer
from benchmarks.worlds import generated
from explorer.classroom.school import Database
from explorer.cliff.settings import DECLARED
from explorer.course.catalogue import load_course
from explorer.course.practice import as_dealt
from explorer.labs.catalogue import all_labs
from explorer.labs.settings import Slider
from explorer.ui.cliff.sliders import slider
from tests.harness import Host
from tests.people import PASSWORD, Person
from tests.sockets import Listener, shows

STUDENTS, EVENTS_A_SECOND, SECONDS_OF_SLIDING, VISITS = 200, 300, 20, 2000
STOPS = {name: [text for _, text in slider(name)["stops"]] for name in DECLARED}


def _report(what, seconds, target=""):
    median, p95, most = 1000 * np.percentile(seconds, [50, 95, 100])
    print(f"  {what}: median {median:.0f} ms, p95 {p95:.0f}, slowest {most:.0f} {target}", flush=True)


async def _timed(work, delay=0.0):
    """From when it was due, so a client that is itself held up hides nothing."""
    due = time.perf_counter() + delay
    await asyncio.sleep(delay)
    await work
    return time.perf_counter() - due


def _megabytes(host):
    server = psutil.Process(host.process.pid)
    return round(sum(process.memory_info().rss for process in [server, *server.children()]) / 1e6)


async def _open_at_once(browsers, files, chart_files, what):
    async def one(browser):
        await browser.open_explorer(files)
        answered = time.perf_counter()
        await browser.fetch_all(chart_files)
        return answered - start, time.perf_counter() - start

    start = time.perf_counter()
    board, chart = np.max(await asyncio.gather(*map(one, browsers)), axis=0)
    print(f"  open at once, {what}: sliders answer all in {board:.1f} s (8), charts in {chart:.1f} s (15)")


async def _slide(browsers, rate, seconds):
    """Each student moves any of the five sliders to any stop, at random times."""

    async def one(browser, dice):
        took, due = [], start
        while (due := due + dice.expovariate(rate / len(browsers))) < start + seconds:
            name = dice.choice(list(STOPS))
            change = browser.explorer.change([name, dice.choice(STOPS[name])])
            took.append(await _timed(change, max(0.0, due - time.perf_counter())))
        return took

    start = time.perf_counter()
    each = await asyncio.gather(
        *(one(browser, random.Random(start + i)) for i, browser in enumerate(browsers))
    )
    return [seconds for took in each for seconds in took]


async def _flood(port, seconds):
    """One visitor with twenty tabs: half send without waiting, and half solve the largest map with slip."""
    tabs = [Browser(port, "") for _ in range(20)]
    await asyncio.gather(*(tab.open_explorer([]) for tab in tabs))
    large = "\n".join(generated("cliff", 20, 30).rows)

    async def pester(tab, is_heavy):
        while True:
            slip = ["slip", f"{random.uniform(0.05, 0.5):.6f}"]
            for _ in range(0 if is_heavy else 20):
                tab.explorer.send_changes(["discount", f"{random.uniform(0.5, 0.99):.6f}"], slip)
            await tab.explorer.change(*([["map", large], ["panel", "discount"]] if is_heavy else []), slip)

    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*(pester(tab, i % 2) for i, tab in enumerate(tabs))), seconds)
    for tab in tabs:
        tab.leave()


async def _use_labs(browsers, rate, seconds):
    """Each student moves a slider in any view that is not a long run, to a value that nobody has had."""
    views = [
        (name, key, view)
        for name, lab in all_labs().items()
        for key, view in lab.views.items()
        if not is_a_long_run(name, key)
        and any(type(lab.settings.declared()[one]) is Slider for one in [*view.controls, *view.more])
    ]

    def move(browser, name, key, view):
        declared = all_labs()[name].settings.declared()
        setting = next(one for one in [*view.controls, *view.more] if type(declared[one]) is Slider)
        value = min(
            declared[setting].bounds[1],
            declared[setting].default * random.uniform(0.9, 1) + random.uniform(0, 0.01),
        )
        return browser.use_lab(name, {"view": key, setting: str(value)})

    for view in views:
        await move(browsers[0], *view)
    moves = (
        _timed(move(browsers[i % len(browsers)], *random.choice(views)), random.uniform(0, seconds))
        for i in range(rate * seconds)
    )
    return await asyncio.gather(*moves)


async def _flood_labs(port, seconds):
    """One visitor with twenty tabs, each on the slowest view of the largest map."""
    large = "-".join(generated("rubble", 20, 30).rows)

    async def pester(tab):
        while True:
            await tab.use_lab(
                "entropy", {"world": large, "view": "penalty", "discount": str(random.uniform(0.9, 0.99))}
            )

    tabs = [Browser(port, "") for _ in range(20)]
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*map(pester, tabs)), seconds)
    for tab in tabs:
        tab.leave()


async def _lecture(browsers, lecturer, path):
    leader, moves, polls = uuid.uuid4().hex, [], []
    for penalty in map(str, range(10, 30)):
        move = lecturer.fetch(
            f"{path}/lecture", {"leader": leader, "link": f"penalty={penalty}", "takes_over": True}
        )
        moves.append(
            await _timed(
                asyncio.gather(move, *(one.listener.until(shows(penalty=penalty)) for one in browsers))
            )
        )
        await asyncio.sleep(random.uniform(0, 0.1))
    _report("the lecturer's move reaches the last of them", moves, "(1000)")
    phones = await asyncio.gather(*(Listener.open(one.port, one.cookie, "poll") for one in browsers))
    for prompt in ("safe", "p_min", "flagged", "regime", "doomed", "ending"):
        start = time.perf_counter()
        number = int(re.search(rb"polls/(\d+)", await lecturer.fetch(f"{path}/polls", {"prompt": prompt}))[1])
        await asyncio.gather(
            *(one.until(lambda room, n=number: f"polls/{n}" in room.get("pollPage", "")) for one in phones)
        )
        polls.append(time.perf_counter() - start)
    _report("a poll reaches the last of them", polls, "(1000)")
    votes = (
        _timed(one.fetch(f"polls/{number}", {"entered": [["1"]]}), random.uniform(0, 2)) for one in browsers
    )
    _report("all vote within 2 s", await asyncio.gather(*votes))
    for phone in phones:
        phone.socket.close()
    await lecturer.fetch(f"{path}/lecture/stop", {})


async def _submit(browsers, database, assignment, exercises):
    """The exercises are shared out among the students. Half answer rightly."""
    chosen = [exercises[i % len(exercises)] for i in range(len(browsers))]
    paths = [f"assignments/{assignment}/{exercise.id}" for exercise in chosen]
    pages = await asyncio.gather(*(one.fetch(path) for one, path in zip(browsers, paths, strict=True)))

    def stored():
        with closing(database.open()) as store, store.transaction(writes=False) as db:
            notebooks = (db.notebook(one.learner_id, assignment) for one in db.accounts.of_class(1))
            return {sheet.uid: sheet for notebook in notebooks for sheet in notebook.assigned_sheets()}

    sheets, bodies = stored(), []
    for page, exercise in zip(pages, chosen, strict=True):
        sheet = sheets[re.search(rb'data-sheet="(\w+)"', page)[1].decode()]
        parts, is_right = as_dealt(exercise, sheet).variant.parts, random.random() < 0.5
        wrong = [next((one.entered for one in part.wrong_answers()), part.model) for part in parts]
        bodies.append(
            {
                "action": "submit",
                "sheet": sheet.uid,
                "entered": [one.model for one in parts] if is_right else wrong,
            }
        )
    posts = zip(browsers, paths, bodies, strict=True)
    took = await asyncio.gather(
        *(_timed(one.fetch(path, body), random.uniform(0, 2)) for one, path, body in posts)
    )
    assert [len(sheet.attempts) for sheet in stored().values()] == [1] * len(browsers)
    _report("all submit within 2 s, each stored once", took, "(p95 500)")


async def _come_and_go(host):
    sizes = []
    for _ in range(VISITS // STUDENTS + 1):
        visitors = [Browser(host.port, "") for _ in range(STUDENTS)]
        await asyncio.gather(*(one.open_explorer([]) for one in visitors))
        await _slide(visitors, EVENTS_A_SECOND, 1)
        for visitor in visitors:
            visitor.leave()
        await asyncio.sleep(7)
        sizes.append(_megabytes(host))
    print(f"  memory after each {STUDENTS} visits: {', '.join(map(str, sizes))} MB (no growth)")


async def _hall(host, room, database, files):
    browsers = [Browser(host.port, "") for _ in range(STUDENTS)]
    joins = (_timed(one.join(room.code, f"Student {i}", PASSWORD)) for i, one in enumerate(browsers))
    _report("all join at once", await asyncio.gather(*joins))
    await _open_at_once(browsers, *files, "empty caches")
    for browser in browsers:
        browser.leave()
    await _open_at_once(browsers, [], files[1][:1], "files cached")
    took = await _slide(browsers, EVENTS_A_SECOND, SECONDS_OF_SLIDING)
    _report(f"{len(took) / SECONDS_OF_SLIDING:.0f} slider events a second", took, "(p95 50)")
    _, took = await asyncio.gather(_flood(host.port, 8), _slide(browsers, 100, 8))
    _report("100 a second, while one visitor floods", took)
    await asyncio.sleep(3)
    _report("50 moves a second in the labs", await _use_labs(browsers, 50, 10), "(150)")
    _, in_labs, took = await asyncio.gather(
        _flood_labs(host.port, 9), _use_labs(browsers, 10, 8), _slide(browsers, 100, 8)
    )
    _report("while one visitor floods a lab, 100 a second in the explorer", took)
    _report("and 10 a second in the labs", in_labs)
    await _lecture(browsers, Browser(host.port, room.instructor.cookie), room.path)
    exercises = list(load_course().exercises.values())
    await _submit(
        browsers, database, room.assign("All", *(one.id for one in exercises), attempts="3"), exercises
    )
    print(f"  memory with all of them connected: {_megabytes(host)} MB (1000)")
    for browser in browsers:
        browser.leave()
    await _come_and_go(host)


def main():
    resource.setrlimit(resource.RLIMIT_NOFILE, (8192, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    processes, url = os.environ.get("PROCESSES", "1"), os.environ.get("DATABASE")
    with (
        tempfile.TemporaryDirectory() as folder,
        Host(["--processes", processes], data_dir=folder, database=url) as host,
    ):
        host.wait_for("further process is ready", int(processes) - 1)
        room = Person(host.port).welcome(host.first_link).found("Hall")
        files = files_of_the_explorer(host.url, room.student("First").cookies)
        print(f"  {STUDENTS} students, --processes {processes}, on {'PostgreSQL' if url else 'SQLite'}")
        asyncio.run(_hall(host, room, Database(Path(folder), url), files))
        assert "Traceback" not in "".join(host.output), "".join(
            line for line in host.output if " INFO " not in line
        )
