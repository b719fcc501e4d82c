"""The database and the progress file. tests/data holds one of each as every released format wrote it."""

import json
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from explorer import InputError
from explorer.bundled import COURSE_CONTENT
from explorer.course import practice, predicting, reviewing, study, transfer
from explorer.course.catalogue import load_course
from explorer.errors import Outdated, StorageError
from explorer.store.columns import metadata
from explorer.store.database import FILE_NAME, open_folder
from explorer.store.records import Standing, Statement, Visit
from explorer.ui.course.live_board import stored_board_data
from tests.course.samples import NOW, exercise
from tests.harness import ROOT

RELEASED_FILE = (ROOT / "tests/data/progress-1.json").read_bytes()
EXERCISE, COURSE = exercise(), load_course()


def exported(store):
    with store.reading(1) as notebook:
        return transfer.export(notebook)


def merged(store, content, now=NOW + timedelta(days=9)):
    with store.writing(1) as notebook:
        return transfer.merge(notebook, transfer.read_export(content), COURSE, now)


def test_the_migrations_build_todays_tables(store):
    with store._engine.connect() as connection:
        connection.execution_options(writes=False)
        differences = compare_metadata(MigrationContext.configure(connection), metadata)
    # SQLAlchemy cannot read ON DELETE off a column that was added in SQLite. Deleting an assignment tests it.
    assert [one for one in differences if getattr(one[1], "column_keys", 0) != ["assignment_id"]] == []


def test_the_first_released_database_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as old:
        old.executescript((ROOT / "tests/data/progress-1.sql").read_text("utf-8"))
    with closing(open_folder(tmp_path)) as store:
        assert transfer.read_export(exported(store)) == transfer.read_export(RELEASED_FILE)
        with store.reading(1) as notebook:
            assert notebook.best()["prove-theorem-1"].standing == Standing.SOLVED
            assert notebook.schedules()["viable-state"].reviews == 2


def test_the_first_released_file_imports_whole_and_only_once(store):
    assert merged(store, RELEASED_FILE).startswith("Imported 4 attempts and 3 card reviews")
    assert json.loads(exported(store)) == json.loads(RELEASED_FILE)
    assert merged(store, RELEASED_FILE) == "Everything in that file was here already."


def test_reviews_from_the_future_and_unreadable_guesses_do_no_harm(store):
    damaged = json.loads(RELEASED_FILE)
    prediction = COURSE.predictions["kernel-too-late"]
    damaged["guesses"][0] |= {"entered": ["99,99"], "fingerprint": prediction.fingerprint}
    assert "Left out 3 reviews" in merged(store, json.dumps(damaged).encode(), NOW - timedelta(days=2))
    with store.reading(1) as notebook:
        assert notebook.schedules() == {}
        assert predicting.guesses(notebook, COURSE.predictions) == {prediction.id: []}


def test_a_newer_or_damaged_database_is_refused_and_left_alone(tmp_path):
    open_folder(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as newer, newer:
        newer.execute("UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(InputError, match="newer release"):
        open_folder(tmp_path)
    (other := tmp_path / "other").mkdir()
    (other / FILE_NAME).write_text("not a database " * 99)
    with pytest.raises(InputError, match="not a database"):
        open_folder(other)
    assert (other / FILE_NAME).read_text() == "not a database " * 99


def test_a_failed_write_stores_nothing(store):
    visits = [Visit(lesson=lesson, at=NOW) for lesson in "aba"]
    with pytest.raises(StorageError), store.writing(1) as notebook:  # noqa: PT012
        notebook.add_visits(visits[:2])
        notebook.add_visits(visits[2:])
    assert json.loads(exported(store))["visits"] == []


def test_only_the_default_folder_may_be_unwritable(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(study.platformdirs, "user_data_path", lambda *_, **__: tmp_path / "file/data")
    with study.open_study(COURSE_CONTENT, None) as passing:
        assert passing.folder is None
    with pytest.raises(InputError, match="Cannot keep progress"):
        study.open_study(COURSE_CONTENT, tmp_path / "file/data").__enter__()


def test_an_export_holds_no_key(store):
    with store.writing(1) as notebook:
        work = practice.resume(notebook, EXERCISE, NOW)
        practice.take_hint(notebook, EXERCISE, work.sheet.uid, 1, NOW)
    (sheet,) = json.loads(exported(store))["sheets"]
    assert sheet.keys() == {
        "uid",
        "exercise",
        "opened_at",
        "statement",
        "attempts",
        "aids",
        "self_assessment",
        "is_repeat",
    }


def test_a_forged_file_is_practice_and_changes_nothing_that_was_done_here(store):
    with store.writing(1) as notebook:
        work = practice.resume(notebook, EXERCISE, NOW)
        own = practice.submit(notebook, EXERCISE, work.sheet.uid, [["1"]], NOW).sheet
    forged = json.loads(exported(store))
    forged["sheets"][0]["attempts"][0]["score"] = 1
    posing = {"uid": "f" * 32, "is_imported": False, "seed": own.seed, "fingerprint": own.fingerprint}
    forged["sheets"].append(forged["sheets"][0] | posing | {"opened_at": "2099-01-01T00:00:00Z"})
    merged(store, json.dumps(forged).encode())
    with store.writing(1) as notebook:
        assert practice.resume(notebook, EXERCISE, NOW).sheet == own
        assert notebook.best()["sum"].is_imported
        with pytest.raises(Outdated):
            practice.submit(notebook, EXERCISE, "f" * 32, [["2"]], NOW)


def test_two_computers_agree_after_swapping_files(new_store, course):
    stores, card = [new_store(), new_store()], course.cards["zb-left"]
    for turn in range(4):
        now = NOW + timedelta(days=turn)
        with stores[turn % 2].writing(1) as notebook:
            work = practice.resume(notebook, EXERCISE, now)
            practice.submit(notebook, EXERCISE, work.sheet.uid, [[str(turn)]], now)
            reviewing.rate(notebook, card, 3, reviewing.queue(notebook, course, now).reviews_of(card), now)
            predicting.visit(notebook, course.path[turn], now)
        if turn != 1:
            merged(stores[1 - turn % 2], exported(stores[turn % 2]))
    assert exported(stores[0]) == exported(stores[1])
    with stores[0].reading(1) as first, stores[1].reading(1) as second:
        assert first.schedules() == second.schedules()
        assert [len(sheet.attempts) for sheet in first.all_sheets()] == [2, 2]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (RELEASED_FILE[:500], "cut short"),
        (b"[" * 100_000, "not a progress file"),
        (b"", "not a progress file"),
        (b"[]", "not a progress file"),
        (b"\xff\xfe", "in UTF-8"),
        (RELEASED_FILE.replace(b'"version": 1', b'"version": 2'), "newer release"),
        (RELEASED_FILE.replace(b'"rating": 3', b'"rating": 9'), "damaged at 'reviews"),
        (RELEASED_FILE.replace(b"2027-", b"9999-"), "damaged"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_with_its_cause(content, why):
    with pytest.raises(InputError, match=why):
        transfer.read_export(content)


def test_a_stored_map_is_drawn_only_if_it_is_one_and_its_labels_stay_text():
    def drawn(rows):
        labels = {"A": (0, 1), "<b>": (0, 2)}
        return stored_board_data(Statement(title="", question="", map=rows, labels=labels, asks=[]))

    assert json.loads(drawn(["S.G", "XXX"]))["labels"] == {"0,1": "A"}
    assert [drawn([]), drawn(["<script>"])] == [None, None]
