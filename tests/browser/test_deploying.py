"""The manual's deployments, and what a student sees when they fail."""

import resource
from contextlib import ExitStack

import psutil
import pytest
from playwright.sync_api import expect

from tests.harness import Host
from tests.people import PASSWORD, Person
from tests.services import Nginx, Postgres, free_port


def test_two_machines_behind_nginx_on_one_postgresql(attend, visit, tmp_path):
    port = free_port()
    url, options = f"https://localhost:{port}/rl/", {"ignore_https_errors": True, "may_lose_connection": True}
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres())
        database = postgres.new_database()
        one, other = (stack.enter_context(Host(["--public-url", url], database=database)) for _ in range(2))
        stack.enter_context(Nginx(tmp_path, port, [one.port, other.port]))
        assert f"{url}welcome/" in "".join(one.output)
        room = Person(other.port).welcome(one.first_link).found("Proxied")
        assert f"{url}join/{room.code}" in room.instructor.do(room.path).text
        number = room.assign("Set", "shelf")

        student = attend(None, f"join/{room.code}", url=url, **options)
        student.fill(Your_full_name="Far Away", Choose_a_password=PASSWORD)
        student.press("Join the class")
        expect(student.main).to_contain_text("The shelf")
        cookies = student.page.context.cookies()
        assert {(one["secure"], one["httpOnly"], one["path"]) for one in cookies} == {(True, True, "/rl/")}
        room.poll(prompt="safe")
        expect(student.main).to_contain_text("is the optimal agent safe")
        follower = visit(url=url, storage_state=student.page.context.storage_state(), **options)
        room.do("lecture", {"leader": "a" * 32, "link": "penalty=41", "takes_over": True})
        expect(follower.verdict).to_contain_text("Safe at p = 41.")
        follower.wait_for_chart("curves", "data.penalty?.length")
        fetched = follower.page.evaluate(
            "performance.getEntriesByType('resource').map((one) => [one.name, one.responseStatus])"
        )
        assert {(name.startswith(url), status) for name, status in fetched if name.startswith("http")} == {
            (True, 200)
        }

        student.page.goto(f"{url}assignments/{number}/shelf")
        postgres.stop()
        student.answer("12", "34")
        expect(student.problems).to_contain_text("Not saved")
        expect(student.boxes.first).to_have_value("12")
        visitor = visit("penalty=9", url=url, **options)
        expect(visitor.verdict).to_contain_text("Safe at p = 9.")
        postgres.start()
        one.process.kill()
        student.press("Submit")
        expect(student.result).to_contain_text("Attempt 1 is saved")
        room.do("lecture", {"leader": "a" * 32, "link": "penalty=42"})
        expect(follower.verdict).to_contain_text("Safe at p = 42.")
        assert "Traceback" not in "".join(one.output + other.output)


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="It limits another process's files")
def test_a_full_disk_and_a_crash_keep_the_typed_answer(attend, visit, tmp_path):
    with Host(data_dir=tmp_path) as first:
        room = Person(first.port).welcome(first.first_link).found("Unlucky")
        person, number = room.student("Ada Example"), room.assign("Set", "shelf")
        options = {"url": first.url, "may_lose_connection": True}
        student, follower = (
            attend(person, f"assignments/{number}/shelf", **options),
            visit(person=person, **options),
        )
        psutil.Process(first.process.pid).rlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        student.answer("12", "34")
        expect(student.problems).to_contain_text("Not saved")
        for path in ("learn/penalty", "class"):
            person.do(path)
        room.do("grades/export")
    student.press("Submit")
    expect(student.problems).to_contain_text("cannot be reached")
    with Host(data_dir=tmp_path, port=first.port):
        student.page.reload()
        expect(student.boxes.last).to_have_value("34")
        student.press("Submit")
        expect(student.result).to_contain_text("Attempt 1 is saved")
        room.do("lecture", {"leader": "a" * 32, "link": "penalty=41", "takes_over": True})
        expect(follower.verdict).to_contain_text("Safe at p = 41.")
