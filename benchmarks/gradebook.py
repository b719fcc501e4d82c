"""The instructor's pages for a class of 2,000, each of whom has tried every exercise twice."""

import random
import tempfile
import time
import uuid
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.course import PROBE
from explorer.classroom.school import Database
from explorer.course.catalogue import load_course
from explorer.store.backups import back_up
from explorer.store.records import OUTDATED_RULES, Attempt, Mark, Sheet
from tests.harness import Host, launch_chromium
from tests.people import Person

STUDENTS, EXERCISES_IN_AN_ASSIGNMENT = 2000, 5


def _attempt(variant, dice):
    entered = [
        dice.choice([part.model, *(one.entered for one in part.wrong_answers())]) for part in variant.parts
    ]
    marks = [part.mark(part.read(answer)) for part, answer in zip(variant.parts, entered, strict=True)]
    return Attempt(at=datetime.now(UTC), entered=entered, marks=marks, score=variant.score(marks))


def _fill(store, assignments):
    dice = random.Random(0)
    with store.transaction(writes=True) as db:
        for number, exercises in assignments.items():
            variants = [exercise.variant(0) for exercise in exercises]
            attempts = [[_attempt(variant, dice) for _ in range(20)] for variant in variants]
            for student in db.accounts.of_class(1):
                db.notebook(student.learner_id, number).add_sheets(
                    [
                        Sheet(
                            uid=uuid.uuid4().hex,
                            exercise=variant.exercise.id,
                            opened_at=datetime.now(UTC),
                            statement=variant.statement,
                            attempts=dice.sample(some, 2),
                            seed=0,
                            fingerprint=variant.essence,
                            draw=variant.draw,
                            rules_hash=variant.exercise.rules_hash,
                        )
                        for variant, some in zip(variants, attempts, strict=True)
                    ]
                )


def _fill_with_wrong_marks(store, number, exercise):
    """Every student has their own numbers, and a right answer that was marked wrong."""
    with store.transaction(writes=True) as db:
        for student in db.accounts.of_class(1):
            variant = exercise.variant(student.id)
            entered, marks = (
                [part.model for part in variant.parts],
                [Mark(credit=0, read="")] * len(variant.parts),
            )
            sheet = Sheet(
                uid=uuid.uuid4().hex,
                exercise=exercise.id,
                opened_at=datetime.now(UTC),
                statement=variant.statement,
                attempts=[Attempt(at=datetime.now(UTC), entered=entered, marks=marks, score=0)],
                seed=student.id,
                draw=variant.draw,
                rules_hash=OUTDATED_RULES,
            )
            db.notebook(student.learner_id, number).add_sheets([sheet])


def _time_regrade(room, directory, exercise):
    number = room.assign(f"Regraded {exercise.id}", exercise.id)
    with closing(Database(Path(directory), None).open()) as store:
        _fill_with_wrong_marks(store, number, exercise)
    path, pages = f"assignments/{number}/regrade/{exercise.id}", []
    preview = _seconds(lambda: pages.append(room.do(path)))
    form = {"action": "regrade", "seen": pages[0].find_version("decision")}
    regrade = _seconds(lambda: room.do(f"{path}/decision", form))
    undo = _seconds(
        lambda: room.do(f"{path}/undo", {"regrade_id": int(room.do(path).find(r'regrade_id" value="(\d+)'))})
    )
    print(f"  {exercise.id}: preview {preview:.1f} s, regrade {regrade:.1f} s, preview and undo {undo:.1f} s")


def _seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main():
    exercises = list(load_course().exercises.values())[:19]
    rows = (f'"Family {i}, Given",{i},{100000 + i},s{i},Section {i % 9}' for i in range(STUDENTS))
    roster = "\n".join(["Student,ID,SIS User ID,SIS Login ID,Section", *rows]).encode()
    with (
        tempfile.TemporaryDirectory() as folder,
        Host(data_dir=folder) as host,
        sync_playwright() as playwright,
    ):
        room = Person(host.port).welcome(host.first_link).found("Large")
        print(f"  preview and import the roster: {_seconds(lambda: room.import_roster(roster)):.2f} s")
        step = EXERCISES_IN_AN_ASSIGNMENT
        groups = [exercises[i : i + step] for i in range(0, len(exercises), step)]
        assignments = {
            room.assign(f"Set {i}", *(one.id for one in group)): group for i, group in enumerate(groups)
        }
        with closing(Database(Path(folder), None).open()) as store:
            _fill(store, assignments)
            print(f"  back up: {_seconds(lambda: back_up(store, Path(folder, 'backup'))):.1f} s")
        context = launch_chromium(playwright).new_context()
        cookies = room.instructor.cookies.items()
        context.add_cookies([{"name": name, "value": value, "url": host.url} for name, value in cookies])
        context.add_init_script(PROBE)
        page = context.new_page()
        for path in (
            "",
            "/grades",
            "/grades?order=total&page=9",
            "/grades?assignment=1",
            "/students",
            "/misconceptions",
        ):
            took = []
            for _ in range(5):
                page.goto(f"{host.url}{room.path}{path}")
                took.append(page.wait_for_function("window.openedAt").json_value() / 1000)
            print(f"  {room.path}{path} painted: median {median(took):.2f} s, slowest {max(took):.2f}")
        for form in ("plain", "canvas"):
            print(
                f"  export, {form}: {_seconds(lambda form=form: room.do(f'grades/export?form={form}')):.2f} s"
            )
        for exercise in exercises[1:3]:
            _time_regrade(room, folder, exercise)
