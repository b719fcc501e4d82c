import sqlite3
import threading
from contextlib import closing
from dataclasses import replace

import pytest
from click.testing import CliRunner

from explorer.bundled import COURSE_CONTENT
from explorer.classroom import assignments, gradebook, lectures, polls, regrading, sessions, students
from explorer.classroom.school import FILE_NAME, Database, open_school
from explorer.cli.main import main
from explorer.errors import StorageError
from explorer.store import backups
from explorer.store.sqlite_files import create_verified_file
from tests.classroom.term import Term, all_rows
from tests.classroom.test_polls import P_MIN, TAB
from tests.harness import ROOT
from tests.people import PASSWORD


def busy_term(store):
    with store.transaction(writes=True) as db:
        db.accounts.secret("signing", "secret")
    term = Term(store)
    ada, number = term.join("Ada Example"), term.assign()
    term.answer(ada, number, "partly")
    term.teach(gradebook.override, number, ada.account.id, "sum", "4", "Nearly.")
    term.teach(assignments.extend, number, ada.account.id, "2027-04-01T12:00", "")
    term.attend(ada, polls.vote, term.teach(polls.ask, P_MIN), ["3"])
    term.teach(lectures.lead, TAB, "penalty=2", 0, takes_over=True)
    return term, ada, number


def command(*arguments, **more):
    return CliRunner().invoke(main, list(map(str, arguments)), **more)


@pytest.mark.parametrize("target", ["sqlite", "postgresql"])
def test_a_backup_restores_whole_into_either_database(empty_store, target, tmp_path, request):
    term, ada, number = busy_term(empty_store())
    backups.back_up(term.store, file := tmp_path / "monday.sqlite3")
    assert file.stat().st_mode & 0o077 == 0
    url = request.getfixturevalue("postgres").new_database() if target == "postgresql" else None
    where = ["--database", url] if url else ["--data-dir", tmp_path / "new"]
    assert "1 class, 2 accounts and 1 attempt" in command("restore", file, *where).output
    assert "already has accounts" in command("restore", file, *where).output
    with open_school(COURSE_CONTENT, Database(tmp_path / "new", url)) as school:
        assert (all_rows(school.store), school.secret) == (term.rows(), "secret")
        term.school, term.store = replace(term.school, store=school.store), school.store
        assert term.answer(ada, number, "right").task.attempts_used == 2
        assert term.answer(term.join("New Student"), term.assign("Set 2"), "right").task.grade.points == 10


def test_a_backup_amid_work_is_of_one_instant(empty_store, tmp_path):
    term, *_ = busy_term(empty_store())
    students, is_done = [term.join(f"Student {letter}") for letter in "AB"], threading.Event()

    def work(who):
        for i in range(99):
            if not is_done.is_set():
                term.answer(who, term.assign(f"Set {who.account.id} {i}"), "partly")

    threads = [threading.Thread(target=work, args=(who,)) for who in students]
    for thread in threads:
        thread.start()
    for i in range(3):
        backups.back_up(term.store, tmp_path / f"{i}")
    is_done.set()
    for thread in threads:
        thread.join()
    for i in range(3):
        with closing(sqlite3.connect(tmp_path / f"{i}")) as backup:
            counts = "SELECT (SELECT count(*) FROM sheets WHERE score > 0), (SELECT count(*) FROM attempts)"
            marked, attempts = backup.execute(counts).fetchone()
            assert (marked, backup.execute("PRAGMA foreign_key_check").fetchall()) == (attempts, [])


def test_the_commands_refuse_what_would_lose_data(tmp_path):
    with closing(Database(tmp_path, None).open()) as store:
        busy_term(store)
        whole = tmp_path / "whole"
        assert command("--data-dir", tmp_path, "backup", whole).exit_code == 0
        (tmp_path / "cut").write_bytes(whole.read_bytes()[:-5000])
        (tmp_path / "text").write_text("Not a database.")
        for arguments, message in [
            (["backup", whole, "--data-dir", tmp_path], "exists already"),
            (["backup", tmp_path / "no/folder", "--data-dir", tmp_path], "Cannot write"),
            (["backup", tmp_path / "other", "--data-dir", tmp_path / "mistyped"], "There is no"),
            (["backup", tmp_path / "other", "--database", "mysql://x"], "looks like postgresql://"),
            (["restore", tmp_path / "cut", "--data-dir", tmp_path / "new"], "not a whole backup"),
            (["restore", tmp_path / "text", "--data-dir", tmp_path / "new"], "not a whole backup"),
            (["restore", tmp_path / FILE_NAME, "--data-dir", tmp_path / "new"], "in use"),
            (["reset-password", "Ada Example", "--data-dir", tmp_path], "Name one of the instructors"),
            (["host", "--public-url", "example.edu/rl"], "--public-url is what students type"),
        ]:
            result = command(*arguments)
            assert (result.exit_code, message in result.output) == (2, True), result.output
    assert not any((tmp_path / name).exists() for name in ("new", "mistyped", "other"))


def test_the_command_resets_the_instructors_password(tmp_path):
    with closing(Database(tmp_path, None).open()) as store:
        term = Term(store)
        assert command("reset-password", "--data-dir", tmp_path, input="a new password\n" * 2).exit_code == 0
        assert term.rows()["sessions"] == []
        assert sessions.sign_in(
            term.caller(), "First Instructor", "a new password", stay=False
        ).account.is_instructor


def test_the_first_released_class_database_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as old:
        old.executescript((ROOT / "tests/data/class-2.sql").read_text("utf-8"))
    with closing(Database(tmp_path, None).open()) as store:
        term = Term(store)
        ada = sessions.sign_in(term.caller(), "Ada Example", PASSWORD, stay=False)
        record = term.teach(gradebook.record, 1, ada.account.id)
        assert (record.total, record.tasks[0].grade.best, f"{record.due_at:%m-%d %H}") == (
            4,
            0.25,
            "04-01 10",
        )
        assert term.attend(ada, lambda me: polls.my_vote(me, polls.on_show(me))) == ["3.0"]


def test_a_deleted_students_name_is_in_no_file(tmp_path):
    with closing(Database(tmp_path, None).open()) as store:
        term = Term(store)
        student = term.join("Zebedee Unique")
        term.answer(student, term.assign(), "right")
        assert any(b"Zebedee" in path.read_bytes() for path in tmp_path.iterdir())
        term.teach(students.delete, student.account.id, "Zebedee Unique")
        assert not any(b"zebedee" in path.read_bytes().lower() for path in tmp_path.iterdir())


def test_a_damaged_copy_never_gets_the_backups_name(tmp_path):
    with pytest.raises(StorageError), create_verified_file(tmp_path / "backup") as temporary_path:
        temporary_path.write_text("Not a database.")
    assert list(tmp_path.iterdir()) == []


def test_the_class_database_of_format_3_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as old:
        old.executescript((ROOT / "tests/data/class-3.sql").read_text("utf-8"))
    with closing(Database(tmp_path, None).open()) as store:
        term = Term(store)
        ada = sessions.sign_in(term.caller(), "Ada Example", PASSWORD, stay=False)
        task = term.open(ada, 1).task
        assert (ada.account.sections, task.grade.points, task.attempts_left, len(task.sheets)) == (
            ("A", "B"),
            10,
            2,
            1,
        )
        assert term.teach(lambda me: regrading.list_outdated_items(me, [me.assignment(1)])) == []
        term.teach(regrading.undo_regrade, 1, "sum", 1)
        assert term.open(ada, 1).task.grade.points == 0
