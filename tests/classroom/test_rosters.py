import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import InputError
from explorer.classroom import assignments, grade_files, gradebook, rosters, students
from explorer.classroom.roster_files import read_roster, read_table
from explorer.errors import Outdated

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (23)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"Example, Ada",11,0071,aexample,RL 101,8.00
"Müller, José",12,,jmuller,RL 102,
"Student, Test",99,,0a1b2c,RL 101,
"""
MOODLE = """First name,Surname,ID number,Institution,Dept,Email address,"Last downloaded from this course"
Ada,Example,0071,,,ada@example.edu,1798891567
José,Müller,,,,jose@example.edu,1798891567
"""


def read(text):
    return [
        one.model_dump(exclude_defaults=True)
        for one in read_roster(read_table(text.encode())).students.values()
    ]


@pytest.mark.parametrize(
    "text",
    [
        CANVAS,
        "\ufeff" + CANVAS.replace("\n", "\r\n"),
        CANVAS.replace(", ", "\0").replace(",", ";").replace("\0", ", "),
        "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section\nExample,Ada,11,0071,aexample,RL 101\n"
        "Müller,José,12,,jmuller,RL 102\nStudent,Test,99,,0a1b2c,RL 101",
    ],
)
def test_canvas(text):
    assert read(text) == [
        {
            "name": "Example, Ada",
            "canvas_id": "11",
            "student_id": "0071",
            "login": "aexample",
            "sections": ("RL 101",),
        },
        {"name": "Müller, José", "canvas_id": "12", "login": "jmuller", "sections": ("RL 102",)},
    ]


@pytest.mark.parametrize(
    "text",
    [
        MOODLE,
        MOODLE.replace("Surname", "Last name"),
        "sep=;\nSafe RL, spring;;\n\n;NAME ;E-mail;id\n;Example, Ada; ada@example.edu ;0071\n;;;\n"
        ";Müller, José;jose@example.edu\n;Total;;2\n",
        "Vorname\tName\tMatrikelnummer\tMail\rAda\tExample\t0071\tada@example.edu\rJosé\tMüller\t\tjose@example.edu",
    ],
)
def test_moodle_and_spreadsheets(text):
    assert read(text) == [
        {"name": "Example, Ada", "student_id": "0071", "email": "ada@example.edu"},
        {"name": "Müller, José", "email": "jose@example.edu"},
    ]


def test_rules_points_and_notes():
    roster = read_roster(read_table(b"```\nName,ID\n---,---\nAda,12.0\nPrinted on Monday\n```"))
    assert (roster.students[4].student_id, roster.odd_lines, list(roster.students)) == ("12", [5], [4, 5])


def test_a_lone_column_of_names():
    assert read('Name\nExample, Ada\n"Müller, José"\n') == [
        {"name": "Example, Ada"},
        {"name": "Müller, José"},
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"Ada Example,ada@example.edu", "Choose the column that holds the name"),
        (b"Name,Email\n", "no student"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old format"),
        (b"PK\x03\x04 cut short", "not a readable Excel workbook"),
        (b"Name,ID\nExample, Ada,7", "Line 2: It has more cells"),
        (b"Name,ID\nAda,1.23457E+11", "Line 2: A spreadsheet has rounded"),
        (b"Name,ID\nAda,7\n,8", "Line 3: The name is missing"),
        (b"Name,Login\nAda,ae\nBob,AE", "Lines 2 and 3 have the same login"),
        (b"Name\nAda Example\nada example", "Lines 2 and 3 have the same name"),
        (b"Name,Email\nAda,nowhere", "not an e-mail address"),
        (b"Name,Email,email\nAda,a@b,c@d", "Two columns"),
        (b'Name,ID\n"Ada,7\nBob,8', "stray quotation mark"),
        (b"Name\n" + b"x" * 121, "120 characters"),
        (b"Name\n" + b"x" * 200_000, "Line 2 cannot be read"),
        (b"Name\n" + b"x\n" * 30_000, "too many rows"),
    ],
    ids=lambda it: ascii(it)[:24],
)
def test_refusals_name_the_cause(content, message):
    with pytest.raises(InputError, match=message):
        read_roster(read_table(content))


NAMES = st.from_regex(r"[A-Zé李=<][a-z,;|\"&]{1,8}( [a-z]{1,5})?", fullmatch=True)


@given(
    st.lists(NAMES, min_size=1, max_size=6),
    st.sampled_from(",;\t|"),
    st.permutations(range(3)),
    st.booleans(),
)
def test_whatever_pythons_writer_saves_is_read_back(names, separator, order, has_title):
    people = [{"name": name, "student_id": f"00{i}", "login": f"user{i}"} for i, name in enumerate(names)]
    rows = [["Name", "Student ID", "Login"], *(list(person.values()) for person in people)]
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [["My class"], []] * has_title + [[row[i] for i in order] for row in rows]
    )
    assert read(text.getvalue()) == people


@given(
    st.lists(
        st.sampled_from(
            [*',;"\t\r\n\0 a@', "Name", "ID", "Student", "Section", "Email", "First name", "Total"]
        )
    )
)
def test_any_text_is_read_or_refused(pieces):
    try:
        students_read = read("".join(pieces))
    except InputError as error:
        students_read = [{"name": str(error)}]
    assert all(student["name"] for student in students_read)


def test_a_later_roster_finds_those_who_joined_by_name(term):
    student = term.join("jose muller")
    term.join("Not Listed")
    plan = term.import_roster(CANVAS)
    assert (plan.counts, [one.name for one in plan.absent]) == ({"new": 1, "updated": 1}, ["Not Listed"])
    assert term.import_roster(CANVAS).counts == {"unchanged": 2}
    assert term.import_roster(MOODLE).counts == {"updated": 2}
    listed = next(one for one in term.teach(students.everyone) if one.id == student.account.id)
    assert (listed.name, listed.canvas_id, listed.email) == ("Müller, José", "12", "jose@example.edu")


def test_our_own_exports_import_unchanged(term):
    term.import_roster(CANVAS + "=1+1,13,,-x,,\n")
    term.assign()
    term.join("Not Listed")
    term.wait(days=10)
    book = term.teach(gradebook.gradebook, gradebook.Selection(counts_missing_as_zero=True))
    for form in (grade_files.export_plain, grade_files.export_canvas):
        assert term.import_roster(form(book).content.decode()).counts == {"unchanged": 4}


def test_a_fault_or_a_change_since_the_preview_imports_nothing(term):
    term.import_roster(CANVAS)
    roster = read_roster(read_table(b"Name,ID\nNew One,1\nNew Two,2"))
    fingerprint = term.teach(rosters.preview, roster).fingerprint
    term.join("New Two")
    before = term.rows()
    with pytest.raises(Outdated):
        term.teach(rosters.take_in, roster, fingerprint)
    with pytest.raises(InputError, match="belongs to Example, Ada"):
        term.import_roster("Name,Login\nBrand New,new\nJosé Müller,aexample")
    assert term.rows() == before


def test_repeated_rows_and_lost_zeros(term):
    term.import_roster("Name,ID,Group\nSum,0071,A\nSum,0071,B")
    assert term.import_roster("Name,ID\nSum,71").counts == {"unchanged": 1}
    assert [(one.student_id, one.sections) for one in term.teach(students.everyone)] == [("0071", ("A", "B"))]


def test_two_accounts_of_one_student_merge_with_all_their_work(term):
    term.import_roster(CANVAS)
    first, second, number = (
        term.join("Addie E."),
        term.join("0071"),
        term.assign(points={"sum": "10", "other": "4"}),
    )
    term.answer(first, number, "right")
    term.answer(second, number, "partly")
    term.teach(gradebook.override, number, second.account.id, "other", "3", "")
    term.teach(assignments.extend, number, second.account.id, "2027-04-01T12:00", "")
    with pytest.raises(InputError, match="different login"):
        term.teach(students.merge, second.account.id, term.teach(students.everyone)[-1].id)
    term.teach(students.merge, first.account.id, second.account.id)
    record = term.teach(gradebook.record, number, first.account.id)
    assert (record.total, record.tasks[0].attempts_used, record.due_at.month) == (13, 2, 4)
    assert [one.login for one in term.teach(students.everyone)] == ["aexample", "jmuller"]
    assert term.open(first, number).task.why_closed == "You have full marks."


def test_a_student_is_given_the_row_that_they_missed(term):
    student, number = term.join("Addie E."), term.assign()
    term.answer(student, number, "right")
    term.import_roster(CANVAS)
    row = next(one for one in term.teach(students.everyone) if one.login == "aexample")
    term.teach(students.merge, student.account.id, row.id)
    assert (
        '"Example, Ada",11,0071,aexample,RL 101,10.00'
        in grade_files.export_canvas(term.teach(gradebook.gradebook)).content.decode()
    )
    assert len(term.teach(students.everyone)) == 2


def test_a_merge_keeps_the_override_and_the_longer_extension(term):
    first, second, number = term.join("Ada Example"), term.join("Ada Again"), term.assign(attempts="2")
    term.teach(gradebook.override, number, first.account.id, "sum", "9", "")
    term.teach(assignments.extend, number, first.account.id, "", "1")
    term.teach(gradebook.override, number, second.account.id, "sum", "", "A comment.")
    term.teach(assignments.extend, number, second.account.id, "2027-04-01T12:00", "")
    term.teach(students.merge, first.account.id, second.account.id)
    record = term.teach(gradebook.record, number, first.account.id)
    assert (record.total, record.attempts, record.due_at.month) == (9, 3, 4)


def test_a_merge_of_two_different_overrides_is_refused(term):
    accounts, number = [term.join(name).account.id for name in ("Ada Example", "Ada Again")], term.assign()
    for account, points in zip(accounts, "49", strict=True):
        term.teach(gradebook.override, number, account, "sum", points, "")
    with pytest.raises(InputError, match="different overrides"):
        term.teach(students.merge, *accounts)
