"""What Canvas and Moodle hold after importing our files, by models of their importers' rules."""

import csv
import io
import re
import zipfile

import pytest

from explorer import InputError
from explorer.classroom import grade_files, gradebook, students
from explorer.classroom.gradebook import Selection

ROSTER = """Student,ID,SIS User ID,SIS Login ID,Section
"Example, Ada",11,71,ada,CS 285 Section 1 and Lab A
"Sample, Bo",12,72,bo,CS 285 Section 10 and Lab B
"Model, Cy",13,73,cy,"CS 285 Section 2, Lab A, and Lab AB"
"""
CANVAS_IDS = {"Example, Ada": "11", "Sample, Bo": "12", "Model, Cy": "13"}


def read_tables(file):
    contents = [file.content]
    if file.extension == "zip":
        with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
            contents = list(map(archive.read, archive.namelist()))
    return [list(csv.reader(io.StringIO(content.decode("utf-8-sig")))) for content in contents]


def import_into_canvas(file, grades=()):
    """A blank erases, a row without an ID matches by name, and a later row or column replaces an earlier."""
    grades = dict(grades)
    for header, *rows in read_tables(file):
        assert sum("Points Possible" in row[0] for row in rows) == 1
        for row in rows[1:]:
            for title, cell in zip(header[5:], row[5:], strict=True):
                assert not re.search(r"\(\d+\)$", title)
                grades[row[1] or CANVAS_IDS.get(row[0], row[0]), title] = float(cell) if cell else None
    return grades


def import_into_moodle(file, maximum=100):
    """By student and item, the share of the item's maximum, which is 100 for a new one."""
    return {
        (row[0], title): float(cell) / maximum if cell else None
        for header, *rows in read_tables(file)
        for row in rows
        for title, cell in zip(header[2:], row[2:], strict=True)
    }


@pytest.fixture
def ada(term):
    term.import_roster(ROSTER)
    return term.join("ada")


def build_book(term, **selection):
    return term.teach(gradebook.gradebook, Selection(**selection))


def test_no_export_erases_a_grade(term, ada):
    bo, first, second = term.join("bo"), term.assign("Quiz 1"), term.assign("Quiz 2")
    term.answer(ada, first, "right")
    term.answer(bo, second, "partly")
    term.wait(days=10)
    existing = {(student, title): 7 for student in ("11", "12", "13") for title in ("Quiz 1", "Quiz 2")}
    expected = existing | {("11", "Quiz 1"): 10, ("12", "Quiz 2"): 2.5}
    assert import_into_canvas(grade_files.export_canvas(build_book(term)), existing) == expected
    in_moodle = import_into_moodle(grade_files.export_moodle(build_book(term), "login"))
    assert in_moodle == {("ada", "Quiz 1"): 1, ("bo", "Quiz 2"): 0.25}


def test_assignments_with_the_same_students_share_a_file(term, ada):
    for title in ("Quiz 1", "Quiz 2"):
        term.answer(ada, term.assign(title), "right")
    assert grade_files.export_canvas(build_book(term)).extension == "csv"


def test_an_export_without_grades_is_refused(term, ada):
    term.assign()
    with pytest.raises(InputError, match="nothing to export"):
        grade_files.export_canvas(build_book(term))


def test_moodle_can_be_given_points_for_an_existing_item(term, ada):
    term.answer(ada, term.assign(), "partly")
    file = grade_files.export_moodle(build_book(term), "login", in_points=True)
    assert import_into_moodle(file, maximum=10) == {("ada", "Set 1"): 0.25}


def test_ungraded_work_holds_its_total_back(term, ada):
    number = term.assign(points={"sum": "10", "essay": "5"})
    term.assign("Set 2")
    term.answer(ada, number, "right")
    term.answer(ada, number, "My words.", "essay")
    term.wait(days=10)
    book = build_book(term, counts_missing_as_zero=True)
    assert ("11", "Set 1") not in import_into_canvas(grade_files.export_canvas(book))
    assert read_tables(grade_files.export_plain(book))[0][1][5:] == [
        "10.00",
        "to grade",
        "to grade",
        "",
        "0.00",
        "to grade",
    ]
    term.teach(gradebook.override, number, ada.account.id, "essay", "4", "")
    assert import_into_canvas(grade_files.export_canvas(build_book(term)))["11", "Set 1"] == 14


@pytest.mark.parametrize("name", ["Sample, Bo", "Points Possible"])
def test_an_account_without_a_canvas_id_overwrites_nobody(term, name):
    impostor, number = term.join(name), term.assign()
    term.answer(impostor, number, "partly")
    grades = import_into_canvas(grade_files.export_canvas(build_book(term)), {("12", "Set 1"): 9})
    assert (grades["12", "Set 1"], len(grades)) == (9, 2)


@pytest.mark.parametrize(
    "titles", [("Quiz (2)", "Quiz [2]"), ("Final Score", "Final-Score"), ("ID", "Section")]
)
def test_two_titles_never_share_a_column(term, ada, titles):
    numbers = [term.assign(title) for title in titles]
    for number, answer in zip(numbers, ("right", "partly"), strict=True):
        term.answer(ada, number, answer)
    grades = {}
    for number in numbers:
        grades = import_into_canvas(grade_files.export_canvas(build_book(term, assignment_id=number)), grades)
    assert list(grades.values()) == [10, 2.5]
    assert not {title for _, title in grades} & {"ID", "Section"}


@pytest.mark.parametrize("key", ["section", "query"])
@pytest.mark.parametrize(
    ("section", "expected"), [("CS 285 Section 1", ["ada"]), ("lab a", ["ada", "cy"]), ("Lab", [])]
)
def test_a_section_is_an_exact_filter(term, ada, key, section, expected):
    assert [student.login for student in build_book(term, **{key: section}).students] == expected


def test_a_search_narrows_a_section(term, ada):
    found = students.filter_students(term.teach(students.everyone), "mod", "Lab A")
    assert [student.login for student in found] == ["cy"]


def test_the_overall_total_counts_zeros_and_no_hidden_assignment(term, ada):
    (
        term.assign(),
        term.assign("Set 2"),
        term.assign("Hidden", due="2027-05-02T10:00", opens="2027-05-01T10:00"),
    )
    term.wait(days=10)
    book = build_book(term, counts_missing_as_zero=True)
    ((header, row, *_),) = read_tables(grade_files.export_plain(book))
    assert (book.points, book.total(ada.account)) == (20, 0)
    assert (header[-1], row[-1]) == ("All assignments (of 20)", "0.00")
