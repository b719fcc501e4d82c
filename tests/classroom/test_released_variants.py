"""A class of database format 2 that has worked on all 51 exercises of its release.

One student gave a known wrong answer and then the right one. The other gave only the wrong one, and the
JSON file holds her right answers. No later edit of the course or the code may change any of it.
"""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from explorer.bundled import COURSE_CONTENT
from explorer.classroom import coursework, gradebook, regrading, sessions, students
from explorer.classroom.school import FILE_NAME, Database
from explorer.course.catalogue import load_course
from tests.classroom.term import Term
from tests.harness import ROOT
from tests.people import PASSWORD

DATA = ROOT / "tests/data"
ANSWERS = json.loads((DATA / "all-exercises-2-answers.json").read_text("utf-8"))


def copy_course(directory, edit_exercise):
    shutil.copytree(COURSE_CONTENT, directory)
    for path in (directory / "exercises").iterdir():
        path.write_text(edit_exercise(path.read_text("utf-8")), "utf-8")
    return load_course(directory)


def reword(text):
    """Change the question, every ask, and every option or step."""
    text = re.sub(r"^(question: \|\n +)", r"\1In other words:\n\n  ", text, flags=re.MULTILINE)
    return re.sub(r"^( +(?:- )?(?:ask|text): )(?=[A-Za-z$])", r"\1Now ", text, flags=re.MULTILINE)


@pytest.fixture(scope="module")
def reworded_course(tmp_path_factory):
    return copy_course(tmp_path_factory.mktemp("reworded") / "course", reword)


@pytest.fixture
def term(tmp_path, course):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as old:
        old.executescript((DATA / "all-exercises-2.sql").read_text("utf-8"))
    with closing(Database(tmp_path, None).open()) as store:
        opened = Term(store)
        opened.school = replace(opened.school, course=course)
        opened.wait(hours=1)
        yield opened


def sign_in(term, name):
    return sessions.sign_in(term.caller(), name, PASSWORD, stay=False)


def upgrade_variants(term):
    after_uid = ""
    while after_uid is not None:
        after_uid = regrading.upgrade_stored_variants(term.school, after_uid)


def list_outdated(term):
    items = term.teach(lambda me: regrading.list_outdated_items(me, [me.assignment(1)]))
    return [item.exercise for _, item in items]


@pytest.mark.parametrize("order", ["unchanged", "reworded at the upgrade", "reworded after the upgrade"])
def test_every_variant_keeps_its_numbers_and_marks(term, reworded_course, order):
    assert len(ANSWERS) == 51
    if order == "reworded after the upgrade":
        upgrade_variants(term)
    if order != "unchanged":
        term.school = replace(term.school, course=reworded_course)
    student, sheet_count = sign_in(term, "0072"), len(term.rows()["sheets"])
    for name, answer in ANSWERS.items():
        work = term.open(student, 1, name).work
        assert not work.has_outdated_marks, name
        assert order == "unchanged" or work.variant.statement != work.sheet.statement, name
        assert (
            term.attend(student, coursework.submit, 1, name, work.sheet.uid, answer).task.grade.points == 10
        )
    upgrade_variants(term)
    assert (len(term.rows()["sheets"]), list_outdated(term)) == (sheet_count, [])
    assert term.teach(gradebook.gradebook).total(sign_in(term, "0071").account) == 510


def test_the_stored_draws_are_those_of_format_3(term):
    """If this fails, sheets stored since format 3 would be taken for other questions."""
    upgrade_variants(term)
    expected = json.loads((DATA / "all-exercises-3-draws.json").read_text("utf-8"))
    sheets = term.teach(gradebook.record, 1, sign_in(term, "0072").account.id).sheets
    for sheet in sheets:
        stored = sheet.model_copy(update={"draw": type(sheet.draw)(**expected[sheet.exercise])})
        assert regrading.restore_variant(term.school.course.exercises[sheet.exercise], stored), sheet.exercise
    assert len(sheets) == 51


def test_a_key_corrected_with_the_upgrade_is_noticed(term, tmp_path):
    def change_key(text):
        return text.replace(
            "answer: case.p_star\n",
            "answer: 2 * case.p_star\n" if "id: break" in text else "answer: case.p_star\n",
        )

    term.school = replace(term.school, course=copy_course(tmp_path / "course", change_key))
    upgrade_variants(term)
    assert list_outdated(term) == ["break-the-guarantee"]


def test_the_upgrade_splits_sections(term):
    sections = [student.sections for student in term.teach(students.everyone)]
    assert sections == [("Lecture 1", "Lab A"), ("Lecture 1", "Lab B")]


@pytest.mark.parametrize("name", ["lucja example", "Łucja Example", "Soren Sample"])
def test_the_upgrade_folds_names(term, name):
    assert sign_in(term, name).account.student_id in ("0071", "0072")


def test_the_upgrade_leaves_a_backup_of_the_old_format(term, tmp_path):
    with (
        closing(sqlite3.connect(tmp_path / "class-format-2.sqlite3")) as backup,
        closing(sqlite3.connect(":memory:")) as original,
    ):
        original.executescript((DATA / "all-exercises-2.sql").read_text("utf-8"))
        assert sorted(backup.iterdump()) == sorted(original.iterdump())
    assert (tmp_path / "class-format-2.sqlite3").stat().st_mode & 0o077 == 0


def test_answers_that_cannot_be_recovered_are_reported(term, tmp_path):
    def change_range(text):
        return (
            text.replace("between(0.9, 0.98, 0.01)", "between(0.905, 0.975, 0.01)")
            if "id: break" in text
            else text
        )

    term.school = replace(term.school, course=copy_course(tmp_path / "course", change_range))
    upgrade_variants(term)
    assert list_outdated(term) == ["break-the-guarantee"]
