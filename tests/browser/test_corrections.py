"""An instructor's corrections, by clicking: a wrong key, a roster's columns, a colleague's change."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_look import DESK, PHONE, serious_findings
from tests.classroom.term import ESSAY
from tests.course.samples import SUM, write_course
from tests.harness import Host
from tests.people import Person

COURSE = {
    "course.yaml": "id: mine\ntitle: Mine\n",
    "lessons/ledge.md": "---\nid: ledge\ntitle: Ledge\nquestion: Why?\n---\nText.\n",
    "exercises/sum.yaml": SUM,
    "exercises/essay.yaml": ESSAY,
}
POLISH_ROSTER = "Imię;Nazwisko;Numer albumu;Grupa\nŁucja;Przykład;0071;Lab A\nBo;Próbka;0072;Lab B\n"


def submit_multiples(student, path, *factors):
    page = student.do(path)
    for factor in factors:
        answer = factor * int(page.find(r"a = (\d+)"))
        student.do(path, {"action": "submit", "sheet": page.sheet, "entered": [[str(answer)]]})


@pytest.fixture(scope="module")
def corrected_host(tmp_path_factory):
    """Ada answered rightly under a wrong key, and the server was restarted with the right one."""
    directory = tmp_path_factory.mktemp("corrected")
    options = {"options": ["--course", directory / "course"], "data_dir": directory / "data"}
    write_course(directory / "course", COURSE | {"exercises/sum.yaml": SUM.replace(": 2 * a", ": 3 * a")})
    with Host(**options) as host:
        instructor = Person(host.port).welcome(host.first_link)
        room = instructor.found("Spring")
        room.assign("Set 1", "sum", "essay", attempts="3", points={"sum": "10", "essay": "5"})
        ada, bo = room.student("Ada Example"), room.student("Bo Sample")
        submit_multiples(ada, "assignments/1/sum", 2, 4, 5)
        submit_multiples(bo, "assignments/1/sum", 3)
    write_course(directory / "course", COURSE)
    with Host(**options) as host:
        host.instructor, host.ada = Person(host.port, instructor.cookies), Person(host.port, ada.cookies)
        yield host
    assert "Traceback" not in "".join(host.output)


@pytest.mark.parametrize("size", [DESK, PHONE])
def test_a_regrade_from_its_notice_to_its_undo(attend, corrected_host, size):
    teacher = attend(corrected_host.instructor, "class/1", url=corrected_host.url, size=size)
    teacher.go("Preview a regrade")
    expect(teacher.page.get_by_role("row", name="Ada Example")).to_contain_text("0 → 10")
    expect(teacher.page.get_by_role("row", name="Bo Sample")).to_contain_text("The grade falls")
    assert serious_findings(teacher.page) == []
    assert teacher.page.evaluate("document.documentElement.scrollWidth") == size[0]
    teacher.press("Regrade")
    expect(teacher.main).to_contain_text("Regraded 2 students")
    assert corrected_host.instructor.ask("class/1/grades/export?form=canvas").status == 200
    student = attend(corrected_host.ada, url=corrected_host.url, size=size)
    expect(student.main).to_contain_text(
        re.compile(r"went from 0 to 10 of 10, and 2 attempts were given back")
    )
    teacher.press("Undo this regrade")
    expect(teacher.main).to_contain_text("The regrade is undone")
    student.page.reload()
    expect(student.main).to_contain_text("That regrade was undone")
    expect(student.main).to_contain_text("0 of 15")


def test_no_file_for_an_lms_is_exported_while_a_regrade_is_pending(corrected_host):
    statuses = {
        form: corrected_host.instructor.ask(f"class/1/grades/export?form={form}").status
        for form in ("plain", "canvas", "moodle-login")
    }
    assert statuses == {"plain": 200, "canvas": 409, "moodle-login": 409}


def test_an_exercise_of_free_text_says_how_it_is_graded(attend, corrected_host):
    student = attend(corrected_host.ada, "assignments/1/essay", url=corrected_host.url)
    expect(student.main).to_contain_text("Your instructor reads and grades this")
    expect(student.result).to_contain_text("You can hand it in once")
    expect(student.main).not_to_contain_text(re.compile("no part of your score|3 attempts"))


def test_the_mastery_meter_counts_only_exercises_that_can_be_mastered(attend, corrected_host):
    student = attend(corrected_host.ada, "progress", url=corrected_host.url)
    expect(student.page.get_by_label("Core exercises mastered")).to_have_attribute("max", "1")


@pytest.mark.parametrize("size", [DESK, PHONE])
def test_the_instructor_says_which_column_is_which(attend, host, size):
    room = host.instructor.found(f"Columns at {size[0]}")
    teacher = attend(host.instructor, f"{room.path}/students", size=size)
    file = {"name": "lista.csv", "mimeType": "text/csv", "buffer": POLISH_ROSTER.encode("cp1250")}
    teacher.page.get_by_label("Roster file").set_input_files(file)
    expect(teacher.problems).to_contain_text("Choose the column that holds the name")
    teacher.page.get_by_label("Encoding").select_option("Central European")
    columns = {
        "Imię": "First name",
        "Nazwisko": "Last name",
        "Numer albumu": "Student ID",
        "Grupa": "Sections",
    }
    for title, field in columns.items():
        teacher.page.get_by_label(f"Meaning of {title}").select_option(label=field)
    expect(teacher.main).to_contain_text("2 sections: “Lab A”, “Lab B”")
    assert serious_findings(teacher.page) == []
    assert teacher.page.evaluate("document.documentElement.scrollWidth") == size[0]
    teacher.press("Import all of it")
    teacher.page.get_by_label("Section", exact=True).select_option("Lab A")
    expect(teacher.page.locator("tbody tr")).to_have_text([re.compile(r"Przykład, Łucja\s*0071\s*Lab A")])


def test_saving_one_form_does_not_refresh_another_that_is_stale(attend, host):
    room = host.instructor.found("Two instructors")
    record = f"grades/{room.assign('Set', 'shelf', attempts='2')}/{room.student('Ada Example').id}"
    teacher = attend(host.instructor, f"{room.path}/{record}", may_lose_connection=True)
    teacher.fill(Override="3", Extra_attempts="1")
    room.submit_form(record, record, exercise="shelf", points="0.5", note="")
    teacher.press("Save the extension")
    expect(teacher.main).to_contain_text("The extension is saved")
    teacher.fill(Override="1")
    teacher.press("Save")
    expect(teacher.problems).to_contain_text("were changed after you opened the page")
    expect(teacher.page.get_by_label("Override")).to_have_value("1")
