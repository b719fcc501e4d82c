"""The host command: its cookies, its processes, and how it fails."""

import asyncio
import gzip
import re
import signal
import sqlite3
import threading
import time
from contextlib import closing
from datetime import date
from types import SimpleNamespace

import psutil
import pytest
from bokeh.util.token import get_token_payload
from tornado.httpclient import HTTPClientError

from explorer.classroom.school import FILE_NAME
from explorer.ui import addresses, lanes
from explorer.ui.allowance import Allowance
from explorer.ui.sockets import MOST_SOCKETS
from tests.classroom.crashes import kill_amid_submissions
from tests.classroom.test_lecture_plan import STEPS
from tests.harness import Host
from tests.people import PASSWORD, Person
from tests.sockets import Explorer, Listener, shows, token_of


@pytest.fixture(scope="module")
def host():
    with Host() as running:
        running.room = Person(running.port).welcome(running.first_link).found("Hosted")
        yield running
    assert "Traceback" not in "".join(running.output)


def test_the_console_gives_the_address_a_qr_code_and_a_link_that_works_once(host):
    printed = "".join(host.output)
    assert f"Students open http://localhost:{host.port}/" in printed
    assert f"http://localhost:{host.port}/welcome/" in printed
    assert printed.count("█") > 100
    assert Person(host.port).ask(host.first_link, {"name": "Second", "password": PASSWORD}).status == 404


def test_each_link_of_the_lecture_plan_opens(host):
    for path, query, _ in STEPS:
        page = host.room.instructor.do(f"{path}?{query}")
        if path:
            assert query.startswith("prompt=" + page.find(r'name="prompt" value="(\w+)" checked') + "&")


def test_any_name_on_the_network_works_and_is_the_one_shown(host):
    name = {"Host": "lectern.local:5006", "Origin": "http://lectern.local:5006"}
    assert "http://lectern.local:5006/join/" in host.room.instructor.do(host.room.path, **name).text
    host.room.instructor.do(f"{host.room.path}/enrolment", {"enrolment": "open", "seen": ""}, **name)
    script = Person(host.port).do("", **name).find(r'src="(static/js/bokeh\.min\.js[^"]*)"')
    plain, packed = (
        Person(host.port).do(script, Accept_Encoding=way, **name).content for way in ("", "gzip")
    )
    assert gzip.decompress(packed) == plain


def test_a_laptops_own_network_comes_before_a_tunnel(monkeypatch):
    cards = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "utun3": "10.8.0.2",
        "en1": "169.254.3.3",
        "en0": "192.0.2.7",
    }
    entries = {
        name: [SimpleNamespace(family=addresses.socket.AF_INET, address=ip)] for name, ip in cards.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(cards, SimpleNamespace(isup=True)))
    assert (
        addresses.Whereabouts("", 5006, None).for_students("http://localhost:5006")
        == "http://192.0.2.7:5006/"
    )


def test_the_cookie_is_signed_kept_from_scripts_and_ended_by_signing_out(host):
    student = Person(host.port)
    joined = student.do(f"join/{host.room.code}", {"name": "Cookie Holder", "password": PASSWORD})
    assert all("HttpOnly" in one and "SameSite=Lax" in one for one in joined.headers.get_all("Set-Cookie"))
    page = student.do("").text
    assert set(get_token_payload(token_of(page))) == {"query", "arguments", "session_expiry"}
    assert not any(value[-40:-1] in page for value in student.cookies.values())
    copied = Person(host.port, student.cookies)
    forged = Person(host.port, {name: value[:-9] + '00000000"' for name, value in student.cookies.items()})
    assert [who.ask("account").status for who in (copied, forged)] == [200, 303]
    student.do("sign-out", {})
    assert copied.ask("account").status == 303


@pytest.mark.parametrize(
    ("wanted", "given"),
    [("learn/penalty", "learn/penalty"), ("//other.example", "class"), ("javascript:1", "class")],
)
def test_signing_in_leads_to_our_own_pages_only(host, wanted, given):
    assert Person(host.port).sign_in("First Instructor", next=wanted).json == {"go": given}


def test_a_page_saves_nothing_to_whoever_signed_in_after_it(host):
    first, second = host.room.student("First User"), host.room.student("Second User")
    rating = {"move": {"action": "rate", "card": "zb-right", "rating": 3, "reviews": 0}}
    stale = Person(host.port, first.cookies)
    first.do("sign-out", {})
    for who in (second, first, stale):
        answer = who.ask("cards", rating, X_Account=str(first.id))
        assert (answer.status, "Not saved" in answer.text) == (401, True)
    assert second.do("progress/export").json["reviews"] == []


def test_visitors_are_told_and_kept_apart(host):
    one, other = Person(host.port), Person(host.port)
    assert "your work is not being saved" in one.do("learn/penalty").words
    assert one.cookies == {}
    sheet = one.do("practise/chain").sheet
    assert (
        "is marked"
        in one.do("practise/chain", {"action": "submit", "sheet": sheet, "entered": [["1"], ["2"]]}).text
    )
    assert other.ask("practise/chain", {"action": "solution", "sheet": sheet}).status == 409
    assert one.ask("progress", one.do("progress/export").content).status == 403
    assert "not being saved" not in host.room.student("Signed In").do("learn/penalty").words


def test_sizes_and_sockets_are_limited(host):
    student = host.room.student("Many Tabs")
    assert student.ask("practise/chain", b"", Content_Length="300000").status == 413
    assert Person(host.port).ask(f"{host.room.path}/roster", b"", Content_Length="300000").status == 413

    async def overdo_it():
        explorer = await Explorer.open(host.port, student.do("").text)
        assert "too large" in (await explorer.change(["map", "S" + "." * 99]))["notices"][0]["text"]
        with pytest.raises(ConnectionError):
            await explorer.change(["map", "." * 70_000])
        tabs = [await Listener.open(host.port, student.cookie) for _ in range(MOST_SOCKETS["account"])]
        with pytest.raises(HTTPClientError, match="429"):
            await Listener.open(host.port, student.cookie)
        assert await Explorer.open(host.port, student.do("").text)
        for tab in tabs:
            tab.socket.close()

    asyncio.run(overdo_it())


def test_a_lane_takes_visitors_in_turn_and_keeps_a_thread_from_any_one():
    lane, gate, order = lanes.Lane("test", 1), threading.Event(), []
    jobs = [lane.submit("flood", gate.wait)]
    jobs += [lane.submit(who, lambda who=who: order.append(who)) for who in ["flood"] * 50 + ["one", "other"]]
    gate.set()
    for job in jobs:
        job.result(20)
    assert set(order[:3]) == {"flood", "one", "other"}
    lane, gate = lanes.Lane("test", 2), threading.Event()
    jobs = [lane.submit("flood", gate.wait) for _ in range(lanes.MOST_WAITING + 2)]
    assert lane.submit("other", lambda: "served").result(20) == "served"
    assert isinstance(jobs[-1].exception(20), lanes.Busy)
    gate.set()
    assert jobs[lanes.MOST_WAITING - 1].result(20)


def test_the_turnstile_takes_visitors_in_turn():
    async def order():
        turnstile, passed = lanes.Turnstile(), []

        async def go(who):
            await turnstile.turn(who)
            passed.append(who)

        await asyncio.gather(*map(go, ["flood"] * 3 + ["other"]))
        return passed

    assert asyncio.run(order()) == ["flood", "other", "flood", "flood"]


def test_an_allowance_is_for_one_visitor_and_one_day():
    allowance, today = Allowance(), date(2027, 3, 1)
    allowance.spend("account 1", 31 << 20, today)
    with pytest.raises(lanes.Busy):
        allowance.spend("account 1", 0, today)
    allowance.spend("account 2", 0, today)
    allowance.spend("account 1", 0, date(2027, 3, 2))


def test_what_was_acknowledged_survives_kill_9(tmp_path):
    assert kill_amid_submissions(tmp_path, kills=2, students=4) >= 8


def test_two_processes_share_a_lecture_and_stop_cleanly_amid_a_submission(tmp_path):
    with Host(["--processes", "2"], data_dir=tmp_path) as host:
        host.wait_for("further process is ready")
        helper = psutil.Process(int(re.search(r"\[(\d+)\] INFO a further", "".join(host.output))[1]))
        room = Person(host.port).welcome(host.first_link).found("Shared")
        student, path = room.student("Ada Example"), f"assignments/{room.assign('Set', 'shelf')}/shelf"

        async def hear_from_the_other_process():
            first = psutil.Process(host.process.pid)
            first.suspend()
            listener = await Listener.open(host.port, student.cookie)
            await listener.until(lambda heard: "lecture" in heard)
            helper.suspend()
            first.resume()
            room.do("lecture", {"leader": "a" * 32, "link": "penalty=5", "takes_over": True})
            helper.resume()
            await listener.until(shows(penalty="5"))

        asyncio.run(hear_from_the_other_process())
        helper.kill()
        host.wait_for("further process is ready", 2)
        helpers = psutil.Process(host.process.pid).children()
        answers, body = [], {"action": "submit", "sheet": student.do(path).sheet, "entered": [["1"], ["2"]]}
        with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as database:
            database.execute("BEGIN IMMEDIATE")
            (submitting := threading.Thread(target=lambda: answers.append(student.do(path, body)))).start()
            time.sleep(1)
            host.process.send_signal(signal.SIGTERM)
            time.sleep(0.3)
        submitting.join()
        assert host.process.wait(30) == 0
    host.wait_for("stopped, with everything saved")
    log = "".join(host.output)
    assert "Attempt 1 is saved" in answers[0].words
    assert f"account {student.id} handed in attempt 1 at shelf" in log
    assert not any(word in log for word in ("Traceback", PASSWORD, "Ada"))
    assert all(
        not one.is_running() or one.status() == psutil.STATUS_ZOMBIE or one.wait(20) is None
        for one in helpers
    )
