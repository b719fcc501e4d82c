"""The explorer and the paint questions on a touch screen."""

import pytest
from PIL import ImageChops
from playwright.sync_api import expect

from tests.browser.explorer_page import get_center, scroll_from, swipe

PHONE = {"size": (390, 664), "has_touch": True, "is_mobile": True}
EDITOR_QUERY = "panel=editor&map=....-S..G-XXXX"
QUESTION_BOARD = 1


@pytest.fixture
def paint_question(study):
    lesson = study("learn/kernel", **PHONE)
    lesson.cell(3, 2, QUESTION_BOARD).scroll_into_view_if_needed()
    return lesson


def expect_painted_count(course_page, count):
    expect(course_page.page.locator("cell-painter output").first).to_have_text(f"{count} painted.")


def test_typing_after_a_stroke_keeps_the_stroke(visit):
    explorer_page = visit(EDITOR_QUERY, **PHONE)
    explorer_page.map_text.fill("....\nS..G")
    expect(explorer_page.page.get_by_role("gridcell")).to_have_count(8)
    explorer_page.cell(0, 0).scroll_into_view_if_needed()
    swipe(explorer_page.page, get_center(explorer_page.cell(0, 0)), get_center(explorer_page.cell(0, 2)))
    explorer_page.expect_in_address(map="XXX.-S..G")
    explorer_page.page.keyboard.type(" ")
    explorer_page.expect_map("XXX.", "S..G ")


def test_scrolling_over_the_editor_paints_nothing(visit):
    explorer_page = visit(EDITOR_QUERY, **PHONE)
    scroll_from(explorer_page.cell(1, 2))
    expect(explorer_page.button("Undo")).to_be_disabled()


def test_vertical_drag_paints_where_the_explorer_does_not_scroll(visit):
    explorer_page = visit(EDITOR_QUERY, has_touch=True)
    swipe(explorer_page.page, get_center(explorer_page.cell(0, 1)), get_center(explorer_page.cell(1, 1)))
    explorer_page.expect_map(".X..", "SX.G", "XXXX")


def test_scrolling_over_a_question_paints_nothing(paint_question):
    scroll_from(paint_question.cell(3, 2, QUESTION_BOARD))
    expect_painted_count(paint_question, 0)


def test_undo_removes_one_stroke_from_a_question(paint_question):
    paint_question.cell(0, 0, QUESTION_BOARD).tap()
    swipe(
        paint_question.page,
        *(get_center(paint_question.cell(3, column, QUESTION_BOARD)) for column in (2, 5)),
    )
    expect_painted_count(paint_question, 5)
    paint_question.button("Undo").first.click()
    expect_painted_count(paint_question, 1)


def test_undo_reverts_clear_in_a_question(paint_question):
    paint_question.cell(0, 0, QUESTION_BOARD).tap()
    paint_question.button("Clear").first.click()
    expect_painted_count(paint_question, 0)
    paint_question.button("Undo").first.click()
    expect_painted_count(paint_question, 1)


def test_scrolling_hides_the_tooltip(visit):
    explorer_page = visit(**PHONE)
    tooltip = explorer_page.page.get_by_role("tooltip")
    explorer_page.cell(3, 1).tap()
    expect(tooltip).to_be_visible()
    scroll_from(explorer_page.cell(1, 5))
    expect(tooltip).to_be_hidden()


def test_second_tap_on_a_cell_shows_the_tooltip_again(visit):
    explorer_page = visit(**PHONE)
    for _ in range(2):
        explorer_page.cell(3, 1).tap()
    expect(explorer_page.page.get_by_role("tooltip")).to_be_visible()


def test_saved_board_is_the_same_as_on_a_desktop(visit):
    pages = [visit("world=cliff-walk", **options) for options in (PHONE, {})]
    phone_image, desktop_image = (page.download_image(page.button("Save board").click) for page in pages)
    assert phone_image.size == desktop_image.size
    assert ImageChops.difference(phone_image, desktop_image).getbbox() is None


@pytest.mark.parametrize(
    "query", ["", "panel=editor", "penalty=3.0264311979", "scenario=trapdoor&penalty=40&panel=discount"]
)
def test_no_sideways_scroll_at_320_pixels(visit, query):
    page = visit(query, **PHONE | {"size": (320, 640)}).page
    assert page.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize("width", [320, 360, 390])
@pytest.mark.parametrize("site", ["server", "host"])
def test_every_site_tab_is_whole(visit, request, site, width):
    page = visit(url=request.getfixturevalue(site).url, **PHONE | {"size": (width, 640)}).page
    page.wait_for_function("document.fonts.status === 'loaded'")
    assert page.get_by_role("navigation", name="Site").evaluate("(nav) => nav.scrollWidth <= nav.clientWidth")


def test_scrolling_over_a_poll_paints_nothing(attend, host):
    room = host.instructor.found("Scrolling over a poll")
    room.poll(prompt="flagged")
    poll_page = attend(room.student("A Student"), **PHONE | {"size": (390, 480)})
    scroll_from(poll_page.cell(3, 2))
    expect_painted_count(poll_page, 0)
