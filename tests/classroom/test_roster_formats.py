"""Rosters as LMSs and spreadsheets save them, and the instructor's corrections of what was guessed."""

import io
import zipfile

import openpyxl
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from explorer import InputError
from explorer.classroom import sessions, students
from explorer.classroom.roster_files import RosterOptions, read_roster, read_table
from tests.classroom.test_rosters import MOODLE
from tests.harness import ROOT
from tests.people import PASSWORD

ADA = {"name": "Example, Ada"}


def read_students(content, **options):
    content = content.encode() if isinstance(content, str) else content
    roster = read_roster(read_table(content, RosterOptions(**options)))
    return [student.model_dump(exclude_defaults=True) for student in roster.students.values()]


def save_workbook(workbook):
    workbook.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("file_name", "student_count", "expected"),
    [
        ("blackboard-utf16.xls", 1, ADA | {"login": "aexample", "student_id": "M100"}),
        ("brightspace.csv", 2, ADA | {"login": "aexample", "student_id": "01400001"}),
        (
            "canvas-groups.csv",
            1,
            ADA
            | {"canvas_id": "101", "student_id": "9001", "login": "ada@example.edu", "sections": ("RL 101",)},
        ),
        (
            "gradescope.csv",
            2,
            ADA | {"student_id": "A1600001", "email": "ada@example.edu", "sections": ("rl-101-a",)},
        ),
        ("moodle-es.csv", 1, {"name": "Ejemplo, Ada", "student_id": "33", "email": "ada@example.edu"}),
        ("moodle-fr.csv", 2, {"name": "Exemple, Ada", "student_id": "33", "email": "ada@example.edu"}),
    ],
)
def test_an_lms_export_is_read(file_name, student_count, expected):
    found = read_students((ROOT / "tests/data/rosters" / file_name).read_bytes())
    assert (len(found), found[0]) == (student_count, expected)


@given(
    st.lists(st.text("aéèñøßŠœÿÞ’", min_size=1, max_size=8), min_size=1, max_size=4),
    st.sampled_from(["cp1252", "utf-8", "utf-8-sig", "utf-16"]),
)
def test_the_usual_encodings_need_no_choice(names, encoding):
    text = "Name;ID\r\n" + "".join(f"Z{name}z;{index}\r\n" for index, name in enumerate(names))
    is_also_utf_8 = encoding == "cp1252" and "\ufffd" not in text.encode(encoding).decode(errors="replace")
    assume(text.isascii() or not is_also_utf_8)  # Only the instructor can tell those apart.
    assert read_students(text.encode(encoding)) == read_students(text)


@pytest.mark.parametrize(
    ("name", "encoding"), [("Łukasz", "windows-1250"), ("Иван", "windows-1251"), ("王伟", "gb18030")]
)
def test_another_encoding_can_be_chosen(name, encoding):
    assert read_students(f"Name\n{name}".encode(encoding), encoding=encoding) == [{"name": name}]


def test_a_workbook_equals_its_csv():
    workbook = openpyxl.Workbook()
    workbook.active.append(["Read me first"])
    sheet = workbook.create_sheet("Students")
    for row in [["Spring"], [], ["First name", "Surname", "ID number", "Email address"]]:
        sheet.append(row)
    sheet.append(["Ada", "Example", 71, "ada@example.edu"])
    sheet.append(["José", "Müller", None, "jose@example.edu"])
    sheet["C4"].number_format = "0000"
    sheet["XFD1048576"] = "A stray cell"
    assert read_students(save_workbook(workbook)) == read_students(MOODLE)


def test_a_long_id_in_a_workbook_is_not_rounded():
    workbook = openpyxl.Workbook()
    workbook.active.append(["Name", "ID"])
    workbook.active.append(["Ada", 123456789012345.0])
    assert read_students(save_workbook(workbook))[0]["student_id"] == "123456789012345"


def test_a_workbook_that_unpacks_too_far_is_refused():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(51 * 2**20))
    with pytest.raises(InputError, match="unpacks to over 50 MB"):
        read_students(buffer.getvalue())


@pytest.mark.parametrize(
    ("text", "header_line"),
    [
        ("Imię;Nazwisko;Numer ID;Adres\nAda;Example;33;a@b.pl\n", 1),
        ("Lista\n\nImię\tNazwisko\tNumer ID\tAdres\nAda\tExample\t33\ta@b.pl\n", 3),
        ("Ada,Example,33,a@b.pl\n", 0),
    ],
)
def test_unknown_titles_are_read_once_the_columns_are_chosen(text, header_line):
    layout = read_table(text.encode()).layout
    assert (layout.header_line, layout.columns) == (header_line, {"email": 3})
    found = read_students(text, columns={"first": 0, "last": 1, "student_id": 2, "email": 3})
    assert found == [ADA | {"student_id": "33", "email": "a@b.pl"}]


def test_one_of_two_columns_with_one_title_can_be_chosen():
    found = read_students("Name,Email,Email\nAda,a@b,c@d", columns={"name": 0, "email": 2})
    assert found == [{"name": "Ada", "email": "c@d"}]


@pytest.mark.parametrize(
    "sections",
    [
        ("2027 Spring COMPSCI 285 001 LEC " + "x" * 40, "2027 Spring COMPSCI 285 101 LAB " + "x" * 40),
        ("Safety and Control 001", "Safety and Control Lab 2"),
    ],
)
def test_canvas_sections_are_split(sections):
    text = f"Student,ID,SIS User ID,Section\nAda,11,71,{' and '.join(sections)}\nBo,12,72,{sections[0]}"
    assert [student["sections"] for student in read_students(text)] == [sections, sections[:1]]


def test_splitting_sections_can_be_turned_off():
    text = 'Student,ID,Section\nAda,11,"Safety and Control, Spring"'
    assert read_students(text, section_separator="none")[0]["sections"] == ("Safety and Control, Spring",)


def test_canvas_rows_are_left_out_in_any_language():
    text = (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (3)\n    Mögliche Punkte,,,,,10.00\n"
        f"Ada,11,71,ada,A,\nTeststudent,99,,{'0a' * 20},A,\n"
    )
    assert [student["name"] for student in read_students(text)] == ["Ada"]


@pytest.mark.parametrize(
    ("listed", "typed"),
    [("Nowak, Łukasz", "Lukasz Nowak"), ("Søren Dahl", "soren dahl"), ("Đặng Æsa", "Dang Aesa")],
)
def test_a_name_typed_in_plain_letters_claims_its_row(term, listed, typed):
    term.import_roster(f"Name\n{listed}")
    term.join(typed)
    assert [(one.name, bool(one.joined_at)) for one in term.teach(students.everyone)] == [(listed, True)]


def test_names_that_only_sound_alike_stay_apart(term):
    assert term.join("王伟").account.id != term.join("王薇").account.id


def test_names_sort_as_in_a_dictionary(term):
    names = ["Adams", "Álvarez", "Baker", "de Vries", "Lee", "Łukasik", "O’Neil", "Østby", "Zhang"]
    term.import_roster("\n".join(["Name", *reversed(names)]))
    assert [student.name for student in term.teach(students.everyone)] == names


def test_namesakes_are_asked_which_row_is_theirs(term):
    term.import_roster('Student,ID,Section\n"Li, Wei",11,A\n"Li, Wei",12,B')
    for canvas_id in ("12", "11"):
        with pytest.raises(InputError, match="Type your Canvas ID"):
            term.join("Wei Li")
        assert term.join(canvas_id).account.canvas_id == canvas_id
    assert sessions.sign_in(term.caller(), "12", PASSWORD, stay=False).account.sections == ("B",)


def test_a_canvas_id_claims_no_row_that_has_a_student_id(term):
    term.import_roster("Student,ID,SIS User ID,Section\nAda,4411,71,A")
    with pytest.raises(InputError, match="not on the roster"):
        term.join("4411")


@pytest.mark.parametrize(
    "text",
    [
        "Name:,Prof. X\nName,Student ID\nAda,00123",
        'Name,Student ID\nAda,="00123"',
        "Name,Student ID\nAda,'00123",
        '"Full\nname";"Student\nID"\nAda;00123',
    ],
)
def test_a_spreadsheets_habits_give_the_clean_result(text):
    assert read_students(text) == [{"name": "Ada", "student_id": "00123"}]


def test_a_first_line_that_may_be_a_student_is_pointed_out():
    content = b"Ada Example\taexample\nBo Sample\tbsample"
    assert read_table(content).has_doubtful_header
    assert len(read_students(content, header_line=0, columns={"name": 0, "login": 1})) == 2
