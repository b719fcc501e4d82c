from urllib.parse import urlencode

from PIL import ImageChops
from playwright.sync_api import expect

import explorer
from benchmarks.worlds import generated
from explorer.cliff.verdict import verdict
from tests.browser.explorer_page import get_center
from tests.browser.lab_page import LabPage

SMALL = "panel=editor&map=....-S..G-XXXX"


def test_a_stroke_paints_a_line_and_is_undone_whole(visit):
    it = visit(SMALL)
    it.page.get_by_role("radio", name="Slope").check()
    it.page.mouse.move(*get_center(it.cell(0, 1)))
    it.page.mouse.down()
    it.page.mouse.move(*get_center(it.cell(0, 3)))
    it.page.mouse.up()
    it.expect_map(".~~~", "S..G", "XXXX")
    it.cell(1, 1).click()
    expect(it.page.locator("#map-status")).to_contain_text("Kernel: 7 viable")
    expect(it.verdict).to_contain_text(
        verdict(explorer.analyse(explorer.parse_map(".~~~\nS~.G\nXXXX"))).remark
    )
    it.expect_in_address(map=".~~~-S~.G-XXXX")
    it.page.reload()
    it.button("Undo").click()
    it.expect_map(".~~~", "S..G", "XXXX")
    it.page.keyboard.press("Control+z")
    it.expect_map("....", "S..G", "XXXX")
    it.button("Redo").click()
    it.expect_map(".~~~", "S..G", "XXXX")


def test_painting_by_keyboard(visit):
    it = visit(SMALL)
    it.cell(1, 0).press("Space")
    expect(it.page.locator("#map-status")).to_contain_text("The start cannot be painted over")
    for key in ["ArrowUp", "Space", "Shift+ArrowRight", "Tab"]:
        it.page.keyboard.press(key)
    it.expect_map("XX..", "S..G", "XXXX")


def test_resizing_within_its_limit(visit):
    it = visit(SMALL)
    it.page.get_by_role("spinbutton", name="Rows").press("ArrowUp")
    it.expect_map("....", "....", "S..G", "XXXX")
    columns = it.page.get_by_role("spinbutton", name="Columns")
    columns.fill("31")
    columns.press("Enter")
    expect(it.page.locator("#map-status")).to_contain_text("up to 30 columns by 20 rows")
    it.expect_map("....", "....", "S..G", "XXXX")


def test_pasted_text_is_read_or_kept_for_mending(visit):
    it = visit(SMALL)
    it.map_text.fill("s . g\nx x")
    expect(it.page.locator("#map-status")).to_contain_text("Line 2 has 2 cells, but line 1 has 3")
    it.slider("Penalty").press("ArrowRight")
    it.expect_in_address(penalty="1.1")
    it.page.reload()
    it.expect_map("s . g", "x x")
    it.map_text.fill("s . g\nx x x")
    expect(it.page.get_by_role("gridcell")).to_have_count(6)
    with it.page.expect_download() as download:
        it.button("Download").click()
    assert download.value.path().read_text() == "S.G\nXXX\n"
    it.map_text.fill("." * 500_000)
    expect(it.page.locator("#map-status")).to_contain_text("over 10,000 characters")


def test_typed_text_does_not_follow_the_tab_to_another_link(visit, server):
    it = visit(SMALL)
    it.map_text.fill("SG")
    it.expect_in_address(map="SG")
    it.page.goto(f"{server.url}?panel=editor&map=GS")
    it.slider("Penalty").press("End")
    it.expect_in_address(penalty="1000", map="GS")


def test_a_painted_map_survives_a_change_of_world(visit):
    it = visit(SMALL)
    it.menu("Scenarios").select_option("trapdoor")
    it.expect_in_address(map=None)
    it.menu("World").select_option(label="Your map")
    it.expect_map("....", "S..G", "XXXX")


def test_the_largest_map_with_slip(visit):
    world = generated("rubble", 20, 30)
    it = visit(urlencode({"map": "-".join(world.rows), "slip": 0.1, "panel": "discount"}))
    expect(it.page.get_by_role("gridcell")).to_have_count(600)
    for _ in range(3):
        it.slider("Slip").press("ArrowRight")
    expected = explorer.analyse(world, slip=0.13)
    expect(it.verdict).to_contain_text(verdict(expected).reason)
    it.wait_for_chart("curves", f"Math.abs(Math.sinh(data.p_min?.[40]) - {expected.p_min}) < 1e-9")


def test_undo_before_the_server_answers_removes_only_the_last_stroke(visit):
    explorer_page = visit(SMALL)
    explorer_page.page.locator(".page").evaluate(
        """(page) => {
            for (const column of [0, 1, 2]) {
                const detail = { row: 0, column, isFirst: true }
                page.querySelector(".board > div").dispatchEvent(new CustomEvent("board-paint", { detail }))
            }
            page.querySelector("#undo").click()
        }"""
    )
    expect(explorer_page.button("Redo")).to_be_enabled()
    expect(explorer_page.map_text).to_be_editable()
    explorer_page.expect_map("XX..", "S..G", "XXXX")


def test_your_map_survives_an_undone_stroke_on_a_built_in_world(visit):
    explorer_page = visit(SMALL)
    explorer_page.menu("World").select_option("chain")
    explorer_page.expect_in_address(world="chain")
    explorer_page.cell(1, 0).click()
    explorer_page.expect_in_address(world=None)
    explorer_page.button("Undo").click()
    explorer_page.expect_in_address(world="chain")
    explorer_page.menu("World").select_option(label="Your map")
    explorer_page.expect_map("....", "S..G", "XXXX")


def test_painting_on_a_built_in_world_adds_a_second_own_map(visit):
    explorer_page = visit(SMALL)
    explorer_page.menu("World").select_option("cliff")
    explorer_page.expect_in_address(map=None)
    for column in (0, 1):
        explorer_page.cell(0, column).click()
    explorer_page.menu("World").select_option(label="Your map")
    explorer_page.expect_map("....", "S..G", "XXXX")
    explorer_page.menu("World").select_option(label="Your map 2")
    explorer_page.expect_map("XX......", *explorer.load_world("cliff").rows[1:])


def test_undo_restores_refused_text_that_a_stroke_replaced(visit):
    explorer_page = visit(SMALL)
    explorer_page.map_text.fill("S..G\nXX")
    explorer_page.cell(0, 0).click()
    explorer_page.expect_map("X...", "S..G", "XXXX")
    explorer_page.button("Undo").click()
    explorer_page.expect_map("S..G", "XX")


def test_correcting_refused_text_clears_the_error(visit):
    explorer_page = visit(SMALL)
    explorer_page.map_text.press("?")
    expect(explorer_page.map_text).to_have_attribute("aria-invalid", "true")
    explorer_page.map_text.press("Backspace")
    expect(explorer_page.page.locator("#map-status")).to_contain_text("Kernel: 8 viable")


def test_lab_opens_with_the_map_and_settings(visit):
    explorer_page = visit(f"{SMALL}&slip=0.2&discount=0.7")
    explorer_page.button("Open in a lab").click()
    explorer_page.page.get_by_role("link", name="Duality").click()
    query = LabPage(explorer_page.page).drawn().address("slip=")
    assert (query["world"], query["slip"], query["discount"]) == ("....-S..G-XXXX", "0.2", "0.7")


def test_discount_chart_saved_during_its_computation_shows_the_pasted_map(visit):
    explorer_page = visit("panel=discount&slip=0.17")
    explorer_page.wait_for_chart("curves", "data.p_min?.length")
    explorer_page.button("Edit map").click()
    explorer_page.map_text.fill("\n".join(generated("rubble", 20, 30).rows))
    explorer_page.button("By discount").click()
    save_button = explorer_page.button("Save chart")
    actual = explorer_page.download_image(save_button.click)
    expect(explorer_page.page.locator(".chart[aria-busy=true]")).to_have_count(0, timeout=90_000)
    expected = explorer_page.download_image(save_button.click)
    assert ImageChops.difference(actual, expected).getbbox() is None
