"""Follow me and polls, with a lecturer and students in browsers of their own."""

import re

import pytest
from playwright.sync_api import expect

import explorer
from tests.browser.class_page import ClassPage
from tests.browser.test_look import PHONE


@pytest.fixture
def room(host, request):
    return host.instructor.found(request.node.name)


def test_students_follow_break_away_and_rejoin(visit, host, room):
    early = visit("panel=editor&map=S.G-XXX", url=host.url, person=room.student("Early Bird"))
    lecturer = visit(url=host.url, person=host.instructor, reduced_motion="reduce")
    lecturer.button("Teach").click()
    lecturer.button("Follow me").click()
    lecturer.enter("discount", "0.5")
    lecturer.enter("penalty", "30")
    expect(early.verdict).to_contain_text("Safe at p = 30.")
    late = visit(url=host.url, person=room.student("Late Comer"), size=PHONE, reduced_motion="reduce")
    own_case = visit("penalty=0.5", url=host.url, person=room.student("Own Case"))
    expect(late.verdict).to_contain_text("Safe at p = 30.")
    expect(own_case.button("Rejoin")).to_be_visible()
    expect(own_case.verdict).to_contain_text("p = 0.5.")

    early.enter("penalty", "1.5")
    early.expect_in_address(penalty="1.5", discount="0.5", map=None)
    lecturer.button("By discount").click()
    lecturer.enter("living cost", "2")
    lecturer.button("Run").click()
    expect(late.outcome).to_contain_text("0 of 100 fell")
    p_min = explorer.analyse(explorer.load_world("cliff"), discount=0.5, living_cost=2).p_min
    late.wait_for_chart("curves", f"Math.abs(Math.sinh(data.p_min?.[0]) - {p_min}) < 1e-9")
    lecturer.enter("slip", "0.3")
    lecturer.button("Run").click()
    expect(lecturer.outcome).to_contain_text("of 100 fell")
    expect(late.outcome).to_have_text(lecturer.outcome.inner_text())
    lecturer.button("Leading").click()
    lecturer.page.get_by_role("link", name="Show how to join").click()
    explore, back = (
        lecturer.page.get_by_role("link", name=name) for name in ("Explore", "Back to the lecture")
    )
    expect(explore).to_have_attribute("href", back.get_attribute("href"))
    back.click()
    expect(lecturer.box("slip")).to_have_value("0.3")
    expect(early.box("living cost")).to_have_value("1")
    early.page.reload()
    early.button("Rejoin").click()
    expect(early.box("living cost")).to_have_value("2")
    late.page.reload()
    expect(late.button("Following")).to_be_visible()

    lecturer.button("Leading").click()
    lecturer.button("Stop leading").click()
    expect(early.button("Following")).to_be_hidden()
    early.menu("World").select_option(label="Your map")
    early.expect_in_address(map="S.G-XXX", living_cost="2")


def test_each_kind_of_poll_from_the_phone_to_the_projector(attend, host, room):
    phone = attend(room.student("On Phone"), "learn", size=PHONE, has_touch=True)
    other, lecturer = room.student("Other One"), attend(host.instructor, f"{room.path}/polls?penalty=2")

    def ask(prompt, others_answer):
        lecturer.page.get_by_role("radio", name=prompt).check()
        lecturer.press("Open the poll")
        lecturer.page.wait_for_url(re.compile(r"polls/\d+"))
        other.do(f"polls/{lecturer.page.url.rpartition('/')[2]}", {"entered": [others_answer]})

    def conclude(truth):
        expect(phone.main).to_contain_text("Your answer is in")
        expect(lecturer.page.locator("#turnout")).to_have_text("2 answers")
        lecturer.press("Close and show the answers")
        expect(phone.main).to_contain_text("Closed, with 2 answers")
        expect(phone.button("Send my answer")).to_be_hidden()
        expect(lecturer.main).not_to_contain_text(truth)
        lecturer.press("Reveal the truth")
        for screen in (lecturer, phone):
            expect(screen.main).to_contain_text(truth)

    ask("safe from every", ["0"])
    phone.go("Poll")
    phone.page.get_by_role("radio", name="Unsafe").check()
    conclude("1 of 2 had it right")
    lecturer.press("End the poll")
    expect(phone.page.locator("poll-form")).to_have_count(0)
    ask("Above which penalty", ["100"])
    phone.boxes.fill("3,1")
    phone.press("Send my answer")
    conclude("is 3.03. 1 of 2 came within 20%")
    lecturer.press("End the poll")
    ask("from which viable cells", ["3,0"])
    for column in (0, 1):
        phone.cell(3, column).tap()
    phone.press("Send my answer")
    conclude("2 cells are flagged. 1 of 2 had exactly that")
    expect(lecturer.cell(3, 1)).to_have_accessible_name(re.compile("in the true answer.*chosen by 50%"))


def test_a_prepared_poll_in_two_rounds_and_back_to_the_lecture(visit, attend, host, room):
    room.do("lecture", {"leader": "b" * 32, "link": "penalty=77", "takes_over": True})
    follower = visit(url=host.url, person=room.student("A Follower"), size=PHONE)
    phone = ClassPage(follower.page)
    lecturer = attend(host.instructor, f"{room.path}/polls?map=S.G-XX%23", permissions=["clipboard-read"])
    lecturer.page.get_by_role("radio", name="of my own").check()
    lecturer.page.get_by_role("textbox", name="Question").fill("Is <b> & $p$ safe?")
    lecturer.fill(Options="Yes\n* Never")
    lecturer.page.get_by_label("Show the case’s board").check()
    expect(lecturer.page.get_by_label("Options")).to_be_in_viewport(ratio=1)
    lecturer.press("Copy a link to this poll")
    lecturer.page.goto(lecturer.page.evaluate("navigator.clipboard.readText()"))
    expect(lecturer.page.get_by_label("Options")).to_be_hidden()
    lecturer.page.wait_for_url(lambda url: "Never" not in url)
    lecturer.press("Open the poll")
    expect(lecturer.cell(0, 2)).to_be_visible()

    phone.go("Poll")
    for choice, then in [("Yes", "Let them answer again"), ("Never", "Reveal the truth")]:
        phone.page.get_by_role("radio", name=choice).check()
        expect(phone.main).to_contain_text(f"Your answer is in: {choice}")
        lecturer.press("Close and show the answers")
        expect(phone.main).to_contain_text("Closed, with 1 answer")
        lecturer.press(then)
    expect(lecturer.main).to_contain_text("1 of 1 had it right, against 0 of 1 at first.")
    lecturer.press("Show it in the explorer")
    expect(follower.button("Following")).to_be_visible()
    expect(follower.verdict).to_contain_text("p = 77.")


def test_a_phone_keeps_following_while_it_scrolls_and_keeps_its_own_map(visit, host, room):
    phone = visit(
        "map=S.G-XXX", url=host.url, person=room.student("On Phone"), size=(390, 600), has_touch=True
    )
    room.do(
        "lecture", {"leader": "b" * 32, "link": "map=S..G-XXXX&penalty=2&panel=editor", "takes_over": True}
    )
    expect(phone.verdict).to_contain_text("p = 2.")
    phone.expect_in_address(penalty="2")
    phone.page.reload()
    expect(phone.button("Following")).to_be_visible()

    def swipe(right, down):
        phone.slider("Penalty").scroll_into_view_if_needed()
        box, screen = phone.slider("Penalty").bounding_box(), phone.page.context.new_cdp_session(phone.page)
        x, y = box["x"] + 0.8 * box["width"], box["y"] + box["height"] / 2
        for step, kind in enumerate(["touchStart", *["touchMove"] * 8, "touchEnd"]):
            points = [{"x": x + right * step, "y": y + down * step}] * (kind != "touchEnd")
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        phone.page.wait_for_timeout(300)

    swipe(0, -15)
    room.poll(prompt="safe")
    expect(phone.page.get_by_role("link", name="Poll")).to_be_in_viewport()
    expect(phone.button("Following")).to_be_in_viewport()
    expect(phone.slider("Penalty")).to_have_attribute("aria-valuetext", "2")
    swipe(5, 0)
    expect(phone.button("Rejoin")).to_be_visible()
    expect(phone.box("penalty")).not_to_have_value("2")
    phone.menu("World").select_option(label="Your map")
    phone.expect_in_address(map="S.G-XXX")


def test_a_second_tab_takes_the_lead(visit, open_page, host, room):
    first = ClassPage(open_page(host.url + room.path, person=host.instructor, may_lose_connection=True))
    first.go("Lead in the explorer")
    student = visit(url=host.url, person=room.student("A Student"))
    expect(student.button("Following")).to_be_visible()
    first.page.goto(host.url + room.path)
    first.press("End follow-me")
    expect(first.button("End follow-me")).to_be_hidden()
    expect(student.button("Following")).to_be_hidden()
    first.go("Lead in the explorer")
    expect(student.button("Following")).to_be_visible()
    room.do("lecture", {"leader": "b" * 32, "link": "penalty=77", "takes_over": True})
    first.page.get_by_role("slider", name="Penalty").press("End")
    expect(first.page.locator("#teach-menu")).to_contain_text("Students no longer follow this tab")
    expect(student.verdict).to_contain_text("p = 77.")
