import io
import re
from urllib.parse import urlencode

import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.worlds import generated
from explorer.labs.catalogue import all_labs
from explorer.ui.palette import palette
from tests.browser.lab_page import LabPage
from tests.browser.test_look import DESK, PHONE, serious_findings
from tests.labs.brief import few_seeds


@pytest.mark.parametrize(("number", "name"), list(enumerate(all_labs())))
def test_every_view_says_what_python_does_and_fits_both_screens(lab, number, name):
    declared = all_labs()[name]
    query = urlencode({"theme": ("light", "dark")[number % 2]} | few_seeds(declared))
    it = lab(f"{name}?{query}", reduced_motion="reduce")
    expect(it.page.get_by_role("heading", level=1)).to_have_text(declared.question)
    result = declared.run(few_seeds(declared))
    for view in declared.views.values():
        it.button(view.title).click()
        it.says(view.verdict(result).headline)
        for size in (PHONE, DESK):
            it.page.set_viewport_size({"width": size[0], "height": size[1]})
            it.drawn().page.wait_for_function("document.documentElement.scrollWidth === innerWidth")
        assert it.page.evaluate("document.documentElement.scrollHeight") == DESK[1]
        assert it.page.locator(".controls").evaluate("(panel) => panel.scrollHeight <= panel.clientHeight")
    assert serious_findings(it.page) == []


def test_the_gallery_leads_to_a_lab_and_its_lesson_and_back(open_page, server):
    page = open_page(server.url + "labs", PHONE)
    expect(page.locator(".gallery b")).to_have_text([one.question for one in all_labs().values()])
    assert serious_findings(page) == []
    page.get_by_role("link", name="The shelf").click()
    page.get_by_role("link", name="Lesson").click()
    page.get_by_role("link", name="on the shelf it gives none").click()
    LabPage(page).says("nothing is given away")


def test_the_address_holds_the_state_and_bad_values_change_nothing(lab):
    it = lab("shelf?view=threshold&fall_time=2&tau=soon")
    expect(it.notice).to_contain_text("The link’s tau was ignored")
    it.says("p* = 13.7.")
    it.type("time constant", "-1")
    expect(it.notice).to_contain_text("Time constant must be from 0.05")
    expect(it.box("time constant")).to_have_value("-1")
    it.slider("Fall time").press("ArrowLeft")
    assert it.address("1.9") == {"fall_time": "1.9", "view": "threshold"}
    expect(it.notice).to_be_empty()
    it.page.reload()
    it.says("p* = 12.3.")
    it.button("Reset").click()
    it.says("p* = 4.42.")


def test_stepping_through_the_kernel_of_ones_own_map(lab):
    it = lab("viability")
    it.button("Next").click()
    it.says("Round 1 removes 4 cells")
    expect(it.cell(2, 3)).to_have_attribute("aria-label", re.compile("has no move to a candidate"))
    it.button("Play").click()
    it.says("the 26 cells left are the kernel")
    it.page.get_by_label("World").select_option("Your own map…")
    it.page.get_by_role("textbox", name="Map").fill("S~?\nXXX")
    it.button("Use this map").click()
    expect(it.notice).to_contain_text("Line 1, column 3")
    it.page.get_by_role("textbox", name="Map").fill("S~.\nXXX")
    it.button("Use this map").click()
    it.says("the 2 cells left are the kernel")
    assert it.address("world")["world"] == "S~.-XXX"
    it.page.get_by_label("World").select_option("FrozenLake")
    it.page.locator(".tries button").first.click()
    it.says("all 7 cells")


def test_a_map_goes_from_the_lab_to_the_editor_and_back(lab):
    it = lab("viability?world=S~.-XXX")
    it.page.get_by_role("link", name="Paint it in the explorer").click()
    it.cell(0, 2).click()
    expect(it.page.get_by_label("Map as text")).to_have_value("S~X\nXXX")
    it.page.get_by_role("button", name="Open in a lab").click()
    it.page.get_by_role("link", name="The kernel").click()
    it.says("all 2 cells")


def test_a_click_on_the_satellites_map_starts_a_trajectory_there(lab):
    it = lab("satellite?theme=light")
    chart = it.page.locator(".chart").first
    dark = tuple(bytes.fromhex(palette("light")["failure"][1:]))
    for _ in range(50):
        image = Image.open(io.BytesIO(chart.screenshot())).convert("RGB")
        walls = [
            x
            for x in range(image.width)
            if image.getpixel((x, image.height // 2)) == image.getpixel((x, 20)) == dark
        ]
        if walls:
            break
    chart.click(position={"x": walls[0] + 0.8 * (walls[-1] - walls[0]), "y": 20})
    it.says("This start is doomed")
    start = it.address("radius")
    assert (float(start["radius"]), float(start["rate"])) == pytest.approx((12.5, 6.5), abs=0.25)


def test_the_shelf_plays_and_can_be_scrubbed(lab):
    it = lab("shelf")
    expect(it.slider("Time")).to_have_attribute("aria-valuetext", re.compile("t = [1-5]"))
    it.slider("Time").press("End")
    expect(it.button("Play")).to_be_visible()
    it.page.wait_for_function(
        "Bokeh.documents.some((one) => "
        "`${one.get_model_by_name('movers').data.x.map((x) => x.toFixed(2))}` === '0.15,0.92')"
    )


def test_driving_with_the_keyboard(lab):
    it = lab("reachability?view=drive")
    it.button("Start again").click()
    it.says("Three carts wait for you")
    it.page.keyboard.down("ArrowRight")
    it.address("drive=fff")
    it.page.keyboard.up("ArrowRight")
    it.button("Brake").click()
    assert re.fullmatch("f{3,}b+", it.address("b&")["drive"])
    it.says("your own driving is safe")


def test_long_work_shows_progress_and_can_be_cancelled(lab):
    it = lab("entropy?view=penalty")
    it.page.get_by_label("World").select_option("Your own map…")
    it.page.get_by_role("textbox", name="Map").fill(str(generated("meadow", 20, 30)))
    asked = []
    it.page.on("request", lambda request: asked.append(request))
    it.button("Use this map").click()
    expect(it.page.get_by_role("progressbar", name="Solving at each temperature")).to_be_visible()
    it.button("Cancel").click()
    expect(it.notice).to_contain_text("Cancelled")
    it.says("a safe mode takes p above 9.869")
    count = len(asked)
    it.page.wait_for_timeout(400)
    assert len(asked) == count
    it.button("Run it after all").click()
    it.address("world=")
    expect(it.verdict).not_to_contain_text("9.869")


def test_the_board_gives_each_moves_probability(lab, host):
    it = lab("entropy?temperature=16", url=host.url, size=PHONE, person=host.instructor)
    assert it.page.get_by_role("navigation").evaluate("(nav) => nav.scrollWidth <= nav.clientWidth")
    it.cell(3, 0).focus()
    expect(it.page.get_by_role("tooltip").get_by_role("row", name="down")).to_contain_text(
        re.compile(r"2\d.*%.*unviable")
    )
