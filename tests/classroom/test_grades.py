import csv
import io
import json
import random
from contextlib import suppress

import pytest

from explorer import InputError
from explorer.classroom import assignments, classes, coursework, grade_files, gradebook, students
from explorer.classroom.misconceptions import misconceptions
from explorer.course import transfer
from explorer.errors import Outdated
from tests.classroom.test_rosters import CANVAS

CREDIT = {"right": 1, "partly": 0.25, "-1": 0, "-2": 0}


def cells(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def test_a_random_term_against_a_tally_kept_by_hand(term):
    dice, points = random.Random(4), {"sum": 10, "other": 3}
    people = [term.join(f"Student {letter}") for letter in "ABCDEF"]
    number = term.assign(points={name: str(worth) for name, worth in points.items()}, attempts="2")
    tried, overridden = {}, {}
    for _ in range(50):
        who, name, how = dice.choice(people[1:]), dice.choice(list(points)), dice.choice(list(CREDIT))
        cell = who.account.id, name
        if dice.random() < 0.2:
            overridden[cell] = dice.choice([None, 0, 1.5])
            term.teach(
                gradebook.override,
                number,
                *cell,
                "" if overridden[cell] is None else str(overridden[cell]),
                "",
            )
            continue
        with suppress(Outdated):
            term.answer(who, number, how, name)
        if len(answers := tried.setdefault(cell, set())) < 2 and "right" not in answers:
            answers.add(how)

    def by_hand(who, name):
        best = max(
            (CREDIT[how] * points[name] for how in tried.get((who.account.id, name), ())), default=None
        )
        return best if (given := overridden.get((who.account.id, name))) is None else given

    rows = cells(grade_files.export_plain(term.teach(gradebook.gradebook)).content)[1:]
    for who, row in zip(people, rows, strict=True):
        expected = [by_hand(who, name) for name in points]
        total = None if expected == [None, None] else sum(filter(None, expected))
        assert [float(cell) if cell else None for cell in row[-3:]] == [*expected, total]
        assert term.attend(who, coursework.my_terms, number).total == total


def test_overrides_are_kept_and_checked(term):
    ada, number = term.join("Ada Example"), term.assign(points={"essay": "8"})
    grade = term.answer(ada, number, "In my own words.", "essay").task.grade
    assert (grade.is_handed_in, grade.points) == (True, None)
    assert term.teach(gradebook.gradebook).results[0].grades[ada.account.id] == [grade]
    for typed in ("9", "-1", "101%", "many"):
        with pytest.raises(InputError):
            term.teach(gradebook.override, number, ada.account.id, "essay", typed, "")
    for typed in ("7,5", "5/10", "25%"):
        term.teach(gradebook.override, number, ada.account.id, "essay", typed, "Clear.")
    (task,) = term.teach(gradebook.record, number, ada.account.id).tasks
    assert [(one.score, one.author) for one in task.overrides] == [
        (7.5 / 8, "First Instructor"),
        (0.5, "First Instructor"),
        (0.25, "First Instructor"),
    ]
    assert task.grade.points == 2


def test_the_files_for_canvas_and_moodle(term):
    term.import_roster(CANVAS)
    ada, number = term.join("0071"), term.assign("Final Score (2)")
    late = term.join("Late One")
    term.answer(ada, number, "partly")
    term.teach(assignments.extend, number, late.account.id, "2027-04-01T12:00", "")
    term.wait(days=10)
    book = term.teach(gradebook.gradebook)
    assert grade_files.export_canvas(book).content.decode().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Final-Score [2]",
        "Points Possible,,,,,10.00",
        '"Example, Ada",11,0071,aexample,RL 101,2.50',
    ]
    with_zeros = term.teach(gradebook.gradebook, gradebook.Selection(counts_missing_as_zero=True))
    rows = cells(grade_files.export_canvas(with_zeros).content)[2:]
    assert [(row[0], row[-1]) for row in rows] == [("Example, Ada", "2.50"), ("Müller, José", "0.00")]
    assert cells(grade_files.export_moodle(book, "student_id").content) == [
        ["ID number", "Name", "Final Score (2)"],
        ["0071", "Example, Ada", "25.00"],
    ]


def test_an_export_follows_the_search_and_leaves_hidden_assignments_out(term):
    term.import_roster(CANVAS)
    ada, numbers = term.join("0071"), [term.assign(), term.assign("Set 2")]
    term.assign("Exam", opens="2027-03-05T10:00")
    for number in numbers:
        term.answer(ada, number, "right")
    term.teach(gradebook.override, numbers[0], ada.account.id, "sum", "3", "")
    book = term.teach(gradebook.gradebook, gradebook.Selection(query="rl 101"))
    header, row = cells(grade_files.export_plain(book).content)
    assert (header[-1], row[0], row[-1]) == ("All assignments (of 20)", "Example, Ada", "13.00")
    assert [one.grades[ada.account.id][0].hidden_points for one in book.results] == [10, None]


def test_no_cell_is_a_formula(term):
    for name in ("=1+1", "+SUM(A1)", "-2+3", "\t=cmd", 'Ada;"=2*2'):
        term.join(name)
    term.assign("@title")
    term.wait(days=10)
    book = term.teach(gradebook.gradebook, gradebook.Selection(counts_missing_as_zero=True))
    for file in (grade_files.export_plain(book), grade_files.export_canvas(book)):
        text = file.content.decode("utf-8-sig")
        for separator in ",;":
            read = csv.reader(io.StringIO(text), delimiter=separator)
            assert not [cell for row in read for cell in row if cell.lstrip('" ').startswith(tuple("=+-@"))]
        assert "'=1+1" in text


def test_misconceptions_count_students(term):
    number, other = term.assign(), term.assign("Set 2", {"other": "1"})
    people = [term.join(f"Student {letter}") for letter in "ABC"]
    for who, how in zip(people, ("partly", "partly", "right"), strict=True):
        term.answer(who, number, how)
    term.answer(people[0], other, "partly", "other")
    found = [
        (one.exercise, one.name, one.students, one.out_of, one.feedback)
        for one in term.teach(misconceptions, None)
    ]
    assert found == [("sum", "added-two", 2, 3, ["Multiply."]), ("other", "added-two", 1, 1, ["Multiply."])]
    assert len(term.teach(misconceptions, other)) == 1
    assert term.teach(misconceptions, None, class_=term.found("Two")) == []


def test_a_students_data_is_exported_whole_and_deleted_whole(term):
    number, other = term.assign(), term.join("Other Student")
    term.answer(other, number, "right")
    before = term.rows()
    ada = term.join("Ada Example")
    term.answer(ada, number, "3/4")
    term.teach(gradebook.override, number, ada.account.id, "sum", "4", "Nearly.")
    term.teach(assignments.extend, number, ada.account.id, "2027-04-01T12:00", "")
    content = term.teach(students.export, ada.account.id)
    (sheet,), (assigned,) = transfer.read_export(content).sheets, json.loads(content)["assignments"]
    assert (sheet.attempts[0].entered, assigned["sheets"]) == ([["3/4"]], [sheet.uid])
    assert (assigned["overrides"][0]["note"], assigned["extension"]["due_at"]) == (
        "Nearly.",
        "2027-04-01T10:00:00Z",
    )
    assert not any(secret in content for secret in (b"argon2", b"Other Student", b"seed"))
    with pytest.raises(InputError, match="Nothing was deleted"):
        term.teach(students.delete, ada.account.id, "Other Student")
    term.teach(students.delete, ada.account.id, "ada example")
    assert term.rows() == before


def test_deleting_an_assignment_or_a_class_takes_only_what_is_its_own(term):
    before, doomed = term.rows(), term.found("Two")
    term.class_ = doomed
    ada, kept, gone = term.join("Ada Example"), term.assign(), term.assign("Set 2")
    for number in (kept, gone):
        term.answer(ada, number, "right")
    term.teach(assignments.delete, gone, "Set 2")
    assert (len(term.rows()["sheets"]), len(term.rows()["attempts"])) == (1, 1)
    term.teach(classes.delete, "Two")
    assert term.rows() == before
