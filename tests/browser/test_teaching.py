"""From a roster to an exported gradebook, by clicking."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.test_look import DESK, PHONE, serious_findings
from tests.classroom.test_rosters import CANVAS
from tests.people import PASSWORD, Person


def test_a_class_from_its_roster_to_its_grades(attend, host):
    invitation = host.instructor.do("class/invite", {}).find(r"(welcome/\w+)")
    teacher = attend(None, invitation, timezone_id="Asia/Tokyo")
    teacher.fill(Your_name="New Colleague", Choose_a_password=PASSWORD)
    teacher.press("Create the account")
    teacher.fill(Name_of_the_class="Spring")
    teacher.press("Create the class")
    code = teacher.page.locator(".code.big").inner_text()
    teacher.page.get_by_role("link", name="Students", exact=True).click()
    upload = teacher.page.get_by_label("Roster file").set_input_files
    upload({"name": "old.csv", "mimeType": "text/csv", "buffer": b"Name,Email\nAda,nowhere"})
    expect(teacher.problems).to_contain_text("Line 2: 'nowhere' is not an e-mail address")
    upload({"name": "canvas.csv", "mimeType": "text/csv", "buffer": CANVAS.encode("cp1252")})
    expect(teacher.main).to_contain_text("Read 2 students: 2 new")
    teacher.press("Import all of it")
    expect(teacher.main).to_contain_text("0 of 2 students joined")
    teacher.go("Overview")
    teacher.go("Set an assignment")
    expect(teacher.main).to_contain_text("Assignments are open-book")
    row = teacher.page.locator(".pick", has_text="The chain, exactly")
    expect(row).to_contain_text("Explorer shows it")
    expect(teacher.page.locator("details .pick").first).to_be_hidden()
    teacher.fill(Title="Set 1", Due="2099-01-09T23:59", Attempts="1")
    teacher.press("Set the assignment")
    expect(teacher.problems).to_contain_text("Tick at least one exercise")
    row.get_by_role("checkbox").check()
    teacher.press("Set the assignment")
    expect(teacher.main).to_contain_text("Fri 9 Jan 2099, 23:59 (Asia/Tokyo)")

    student = attend(None, size=PHONE, timezone_id="UTC")
    student.fill(Class_code=code.lower())
    student.press("Continue")
    student.fill(Your_student_ID="Ada Example", Choose_a_password=PASSWORD)
    student.press("Join the class")
    expect(student.problems).to_contain_text("To claim it, type your student ID or login")
    student.fill(Your_student_ID="0071")
    student.press("Join the class")
    expect(student.main).to_contain_text("23:59 (Asia/Tokyo), Fri 14:59 your time")
    student.go("The chain, exactly")
    student.answer("-5/2", "-7")
    expect(student.result).to_contain_text("You have no attempts left")
    expect(student.boxes.first).to_be_disabled()
    expect(student.main).not_to_contain_text("Worked solution")

    teacher.go("Grades")
    teacher.page.locator("td.zero a").click()
    expect(teacher.main).to_contain_text("As sent: -5/2")
    expect(teacher.main).not_to_contain_text("As sent: -7")
    expect(teacher.page.locator(".attempts > .kicker:has(+ .part)")).to_have_count(1)
    expect(teacher.page.get_by_role("heading", name="The right answer")).to_be_visible()
    teacher.fill(Extra_attempts="2", Override="7,5", Comment="Right idea")
    teacher.press("Save")
    expect(teacher.main).to_contain_text("New Colleague gave 7.5 of 10")
    teacher.press("Save the extension")
    expect(teacher.main).to_contain_text("The extension is saved")
    student.page.reload()
    expect(student.result).to_contain_text(re.compile("7.5 of 10.*2 attempts left.*Right idea", re.S))

    teacher.go("Grades")
    teacher.press("Export…")
    teacher.page.get_by_role("radio", name="Canvas").check()
    with teacher.page.expect_download() as download:
        teacher.press("Download")
    assert '"Example, Ada",11,0071,aexample,RL 101,7.50' in Path(download.value.path()).read_text("utf-8")

    teacher.go("Example, Ada")
    teacher.press("Reset the password")
    student.page.goto(
        host.url + re.search(r"welcome/\w+", teacher.page.locator(".one-time code").inner_text())[0]
    )
    student.fill(Choose_a_password="a brand new one")
    student.press("Set the password")
    expect(student.main).to_contain_text("7.5 of 10")
    student.press("Sign out")
    student.fill(**{"Name,": "AEXAMPLE"})
    student.page.get_by_label("Password", exact=True).fill("a brand new one")
    student.press("Sign in")
    expect(student.main).to_contain_text("Example, Ada")


def test_an_answer_typed_while_signed_out_is_kept_and_can_be_sent(attend, host):
    room = host.instructor.found("Signed out")
    person = room.student("Two Tabs")
    student = attend(person, f"assignments/{room.assign('Set', 'shelf')}/shelf", may_lose_connection=True)
    Person(host.port, person.cookies).do("sign-out", {})
    student.answer("12", "34")
    expect(student.problems).to_contain_text("Not saved")
    student.page.context.request.post(f"{host.url}sign-in", data={"name": "Two Tabs", "password": PASSWORD})
    student.press("Submit")
    expect(student.result).to_contain_text("Attempt 1 is saved")


def test_a_refused_answer_shows_how_things_stand_and_is_kept_in_sight(attend, host):
    room = host.instructor.found("Two tabs")
    person, path = (
        room.student("Two Tabs Too"),
        f"assignments/{room.assign('Set', 'shelf', attempts='1')}/shelf",
    )
    student = attend(person, path, may_lose_connection=True)
    person.do(path, {"action": "submit", "sheet": person.do(path).sheet, "entered": [["11"], ["22"]]})
    student.answer("33", "44")
    expect(student.problems).to_contain_text("This answer was not marked")
    expect(student.boxes.first).to_have_value("11")
    expect(student.main).to_contain_text("Typed later, and not handed in: 33")


@pytest.mark.parametrize(("size", "theme"), [(DESK, "light"), (PHONE, "dark")])
def test_every_class_page_fits_and_has_no_serious_accessibility_finding(attend, host, size, theme):
    room = host.instructor.found(f"A class with a rather long name, in the {theme}")
    person, number = (
        room.student("Someone With-A-Very-Long Hyphenated-Family-Name"),
        room.assign("Set", "shelf"),
    )
    path = f"assignments/{number}/shelf"
    person.do(path, {"action": "submit", "sheet": person.do(path).sheet, "entered": [["1"], ["-1"]]})
    poll = room.poll(prompt="regime")
    person.do(f"polls/{poll}", {"entered": [["1"]]})
    for phase in ("closed", "revealed"):
        room.do(f"polls/{poll}", {"phase": phase})
    pages = ["", "/door", "/settings", "/students", f"/students/{person.id}", "/assignments/new", "/grades"]
    pages += [f"/grades/{number}/{person.id}", "/misconceptions", "/polls", f"/polls/{poll}"]
    for who, paths in [
        (host.instructor, [room.path + page for page in pages]),
        (person, ["class", path, "account"]),
        (None, [f"join/{room.code}"]),
    ]:
        it = attend(who, f"class?theme={theme}", size=size)
        for page in paths:
            it.page.goto(host.url + page)
            assert it.page.evaluate("document.documentElement.scrollWidth") == size[0], page
            assert serious_findings(it.page) == [], page
            if page.endswith("/new"):
                expect(it.page.get_by_label("Title")).to_be_in_viewport()
            elif page.endswith(("/students", "/grades")):
                it.page.locator(".grid").scroll_into_view_if_needed()
                expect(it.page.locator("tbody .pinned")).to_be_in_viewport(ratio=0.9)
