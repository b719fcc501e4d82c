"""The course over HTTP: what is sent, what is refused, and what survives a crash."""

import html
import http.client
import itertools
import json
import re
import sqlite3
import threading
import time
from contextlib import closing, suppress

import pytest

from explorer.course import prose
from explorer.store.database import FILE_NAME
from tests.harness import Server


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def server(folder):
    with Server(data_dir=folder) as running:
        yield running
    assert "Traceback" not in "".join(running.output)


def ask(server, path, body=None, **headers):
    content = body if body is None or isinstance(body, bytes) else json.dumps(body)
    headers = {"Content-Type": "application/json"} | {
        key.replace("_", "-"): it for key, it in headers.items()
    }
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)) as connection:
        connection.request("GET" if body is None else "POST", path, content, headers)
        response = connection.getresponse()
        return response.status, response.read().decode(errors="replace")


def sheet_of(page):
    return re.search(r'data-sheet="(\w+)"', page)[1]


def scenes_of(page):
    return [
        json.loads(html.unescape(data))["frame"]["scene"] for data in re.findall(r'data-board="(.*?)"', page)
    ]


def variant_of(page, exercise, folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        (seed,) = database.execute("SELECT seed FROM sheets WHERE uid = ?", [sheet_of(page)]).fetchone()
    return exercise.variant(seed)


def test_no_key_is_sent_until_it_is_asked_for(server, folder, course):
    for exercise in course.exercises.values():
        path = f"/practise/{exercise.id}"
        _, page = ask(server, path)
        variant = variant_of(page, exercise, folder)
        reasons = [option.why for part in variant.parts for option in getattr(part, "options", [])]
        reasons += [why for part in variant.parts for why in getattr(part, "flaws", {}).values()]
        reasons += [point for part in variant.parts for point in part.checklist]
        secrets = [prose.html(variant.solution), *map(prose.inline_html, reasons)]
        hints = list(map(prose.html, variant.hints))
        assert not any(
            secret in page for secret in [*secrets, *hints, 'class="model"', "is-right", "data-marks"]
        )
        assert "./?" not in page

        _, hinted = ask(server, path, {"action": "hint", "sheet": sheet_of(page), "hint": 1})
        assert [hint in hinted for hint in hints] == [True] + [False] * (len(hints) - 1)
        assert not any(secret in hinted for secret in secrets)
        _, solved = ask(server, path, {"action": "solution", "sheet": sheet_of(page)})
        assert all(secret in solved for secret in secrets)
        assert "saw the solution" in ask(server, f"{path}/history")[1]


def test_a_board_is_sent_only_the_layers_that_it_shows(server):
    assert scenes_of(ask(server, "/practise/doomed-cells")[1])[0].keys() == {"rows", "states", "actions"}
    flags = scenes_of(ask(server, "/practise/spot-the-flags")[1])[0]
    assert flags.keys() == {"rows", "states", "actions", "values", "timeToFailure"}


def test_a_reveal_is_sent_only_after_the_prediction(server, course):
    prediction = course.predictions["penalty-first-move"]
    path, guess = f"/predict/{prediction.id}", {"action": "predict", "fingerprint": prediction.fingerprint}
    assert ask(server, path, guess | {"entered": [[]]})[0] == 422
    assert ask(server, path, guess | {"entered": [["0"]], "fingerprint": "older"})[0] == 409
    assert "A fall ends the bill" not in ask(server, "/learn/penalty")[1]
    assert "A fall ends the bill" in ask(server, path, guess | {"entered": [["0"]]})[1]
    assert "A fall ends the bill" in ask(server, "/learn/penalty")[1]
    assert "A fall ends the bill" not in ask(server, path, guess | {"action": "forget"})[1]


@pytest.mark.parametrize(
    ("path", "body", "headers", "status"),
    [
        ("/cards", {}, {}, 200),
        ("/cards", {}, {"Origin": "http://other.example"}, 403),
        ("/cards", {}, {"Origin": "null"}, 403),
        ("/cards", {}, {"Content_Type": "text/plain"}, 403),
        ("/progress/export", None, {"Host": "rebound.example"}, 403),
        ("/cards", b"", {"Content_Length": "2000000"}, 413),
        ("/cards", b"[" * 9000, {}, 400),
        ("/cards", {"move": {"action": "rate", "card": "zb-left", "rating": 5, "reviews": 0}}, {}, 400),
        ("/cards?lesson=gone", None, {}, 404),
        ("/cards/anki", None, {}, 200),
        ("/learn/", None, {}, 301),
        ("/learn/%3Cb%3E", None, {}, 404),
        ("/learn", {}, {}, 405),
        ("/images/shelf.svg", None, {}, 200),
        ("/images/../course.yaml", None, {}, 404),
        ("/practise/shelf", {"action": "submit", "sheet": "none\0"}, {}, 400),
        ("/practise/shelf", {"action": "submit", "sheet": "0" * 32}, {}, 409),
        ("/practise/shelf/history?page=0", None, {}, 400),
        ("/board", {"map": "S" + "." * 99, "show": [], "settings": {}}, {}, 400),
        ("/progress", b"{}", {}, 400),
    ],
    ids=lambda it: ascii(it)[:20],
)
def test_requests(server, path, body, headers, status):
    answered, text = ask(server, path, body, **headers)
    assert answered == status
    assert "'<b>" not in text


def test_a_write_that_fails_is_reported_as_not_saved(server, folder):
    rating = {"move": {"action": "rate", "card": "zb-right", "rating": 3, "reviews": 0}}
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        database.execute(
            "CREATE TRIGGER fails BEFORE INSERT ON schedules BEGIN SELECT RAISE(ABORT, 'full'); END"
        )
        status, text = ask(server, "/cards", rating)
        database.execute("DROP TRIGGER fails")
    assert (status, "Not saved" in text) == (503, True)
    assert json.loads(ask(server, "/progress/export")[1])["reviews"] == []


def test_what_was_acknowledged_survives_kill_9(tmp_path):
    acknowledged, numbers = [], itertools.count(1000)

    def submit_until_killed(server, name):
        path = f"/practise/{name}"
        with suppress(OSError, http.client.HTTPException):
            while True:
                page = ask(server, path, {"action": "another", "sheet": sheet_of(ask(server, path)[1])})[1]
                entered = [[str(next(numbers))], ["1"]]
                if (
                    "is saved"
                    in ask(server, path, {"action": "submit", "sheet": sheet_of(page), "entered": entered})[1]
                ):
                    acknowledged.append(entered)

    for wanted in (5, 15):
        with Server(data_dir=tmp_path) as server:
            students = [
                threading.Thread(target=submit_until_killed, args=(server, name))
                for name in ("shelf", "chain")
            ]
            for student in students:
                student.start()
            while len(acknowledged) < wanted and all(student.is_alive() for student in students):
                time.sleep(0.003)
        for student in students:
            student.join()
    with Server(data_dir=tmp_path) as server:
        sheets = json.loads(ask(server, "/progress/export")[1])["sheets"]
    stored = [attempt["entered"] for sheet in sheets for attempt in sheet["attempts"]]
    assert len(acknowledged) >= 15
    assert all(stored.count(entered) == 1 for entered in acknowledged)
