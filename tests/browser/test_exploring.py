import re

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

import explorer
from explorer.cliff.scenarios import scenarios
from explorer.cliff.verdict import verdict


def test_the_first_sight(visit):
    it = visit()
    expect(it.verdict).to_contain_text("Unsafe at p = 1. From 2 viable cells the best plan is to fall.")
    expect(it.flagged).to_have_count(2)
    expect(it.cell(0, 0)).to_have_accessible_name(re.compile("Λ = 5, value −3.03, best: down, right"))
    expect(it.cell(2, 3)).to_have_accessible_name(re.compile("doomed slope, fails within 2 steps"))
    expect(it.outcome).to_have_text("From S the agent falls after 1 step")
    expect(it.page.locator(".formula .numbers .katex-html")).to_contain_text(re.compile(r"−3\.724.*7\.34"))
    expect(it.page.locator(".condition .katex-html")).to_contain_text(re.compile(r"fails.*0\.1.*≥.*−4\.35"))
    it.wait_for_chart("symbols", "data.x.map((x) => x.toFixed(2)).join() === '3.03,5.95,7.34'")


def test_each_slider_moves_the_result_and_the_address(visit):
    it = visit()
    for name in ["Penalty", "Discount", "Slip", "Living cost", "Goal reward"]:
        it.slider(name).press("ArrowRight")
    moved = {
        "penalty": "1.1",
        "discount": "0.91",
        "slip": "0.01",
        "living_cost": "1.05",
        "goal_reward": "1.05",
    }
    said = verdict(explorer.analyse(explorer.load_world("cliff"), **{k: float(v) for k, v in moved.items()}))
    expect(it.verdict).to_have_text(f"{said.headline} {said.reason} {said.remark}")
    it.expect_in_address(**moved)
    it.wait_for_chart("cursor", "data.x[0] === 1.1")
    it.button("Reset").click()
    it.expect_in_address(**dict.fromkeys(moved))
    expect(it.box("discount")).to_have_value("0.9")


def test_the_penalty_slider_has_zero_and_then_decades(visit):
    it = visit()
    for key, text in [("Home", "0"), ("ArrowRight", "0.01"), ("PageUp", "0.03"), ("End", "1000")]:
        it.slider("Penalty").press(key)
        expect(it.verdict).to_contain_text(f"at p = {text}.")
        expect(it.slider("Penalty")).to_have_attribute("aria-valuetext", text)


def test_a_burst_of_input_sends_one_request_at_a_time_and_ends_on_the_last(visit):
    it = visit()
    it.slider("Slip").evaluate(
        """(slider) => { for (let i = 1; i <= 40; i++) {
            slider.value = i / 100
            slider.dispatchEvent(new Event("input"))
        } }"""
    )
    it.expect_in_address(slip="0.4")
    expect(it.page.locator(".page")).to_have_attribute("data-frame", "2")


def test_exact_values_and_their_refusal(visit):
    it = visit()
    it.enter("penalty", "3,0265")
    expect(it.verdict).to_contain_text("Safe at p = 3.0265.")
    it.enter("discount", "<b>1</b>")
    expect(it.notices).to_contain_text("Discount must be a number, not '<b>1</b>'.")
    expect(it.box("discount")).to_have_attribute("aria-invalid", "true")
    expect(it.box("discount")).to_have_value("<b>1</b>")
    it.enter("discount", "0.999")
    expect(it.verdict).to_contain_text("is negative")
    expect(it.notices).to_be_empty()


def test_clicking_p_min_lands_on_the_tie(visit):
    it = visit()
    it.button("p_min 3.03").click()
    expect(it.verdict).to_contain_text("From 1 viable cell, falling ties for best")
    it.page.wait_for_url(re.compile("penalty=3.026431"))
    it.page.reload()
    expect(it.cell(3, 0)).to_have_accessible_name(re.compile("flagged.*best: up, down, right"))
    it.button("p* 7.34").click()
    expect(it.verdict).to_contain_text("Safe at p = 7.34.")


def test_a_cell_explains_itself_on_hover_and_on_focus(visit):
    it = visit()
    tooltip = it.page.get_by_role("tooltip")
    it.cell(3, 1).hover()
    expect(tooltip).to_contain_text("down is best and leads straight to failure")
    expect(tooltip.get_by_role("row", name="down")).to_contain_text("−1.900")
    it.page.mouse.move(0, 0)
    expect(tooltip).to_be_hidden()
    it.button("Save board").press("Tab")
    expect(it.cell(3, 0)).to_be_focused()
    it.page.keyboard.press("End")
    expect(tooltip).to_contain_text("viable goal, Λ = 4")
    it.page.keyboard.press("Escape")
    expect(tooltip).to_be_hidden()


def test_run_plays_episodes_and_counts_the_falls(visit):
    it = visit()
    it.button("Run").click()
    expect(it.outcome).to_have_text("100 of 100 fell within 30 steps")
    expect(it.page.locator(".agents .fallen")).to_have_count(100)
    it.enter("penalty", "4")
    expect(it.page.locator(".agents circle")).to_have_count(0)
    it.button("Run").click()
    expect(it.outcome).to_have_text("0 of 100 fell within 30 steps")


def test_every_scenario_loads_with_its_note(visit):
    it = visit()
    for name, scenario in scenarios().items():
        it.menu("Scenarios").select_option(label=scenario.title)
        expect(it.page.get_by_role("note")).to_contain_text(scenario.note)
        expect(it.verdict).to_contain_text(
            verdict(explorer.analyse(scenario.world, **scenario.settings)).reason
        )
        it.expect_in_address(scenario=name)
    it.enter("penalty", "8")
    expect(it.page.get_by_role("note")).to_contain_text("Written for penalty 100: On the ledge")
    it.button("Restore").click()
    expect(it.box("penalty")).to_have_value("100")
    expect(it.button("Restore")).to_be_hidden()


def test_the_discount_chart_comes_on_request_and_follows_the_sliders(visit):
    it = visit()
    it.button("By discount").click()
    it.wait_for_chart("curves", "Math.abs(Math.sinh(data.p_Z?.[0]) - 17.9921875) < 1e-9")
    it.enter("slip", "1")
    it.wait_for_chart("absent", "data.x.length === 50")
    expect(it.button("p_min none")).to_be_disabled()


def test_bad_values_in_a_link_get_notices_as_text(visit):
    it = visit("penalty=4&slip=nan&theme=%FF&map=<img src=x onerror=alert(1)>&bokeh-absolute-url=/elsewhere")
    expect(it.verdict).to_contain_text("Safe at p = 4.")
    for words in ["Slip must be a number", "no theme setting", "unknown character '<'"]:
        expect(it.notices).to_contain_text(words)
    it.expect_in_address(penalty="4", slip=None, map=None)


@pytest.mark.parametrize(
    ("button", "query", "colour"),
    [
        ("Save board", "", (184, 59, 0)),
        ("Save chart", "", (11, 99, 168)),
        ("Save chart", "panel=discount&theme=dark", (255, 154, 102)),
    ],
)
def test_images_for_slides(visit, button, query, colour):
    it = visit(query)
    it.wait_for_chart("cursor", "data.x.length")
    with it.page.expect_download() as download:
        it.button(button).click()
    image = Image.open(download.value.path()).convert("RGB")
    assert image.width >= 1800
    assert {pixel: count for count, pixel in image.getcolors(1 << 24)}[colour] > 3000


@pytest.mark.parametrize(
    ("query", "button_id"),
    [("panel=discount", "save-chart"), ("panel=zb", "save-chart"), ("panel=zb", "save-board")],
)
def test_image_saved_before_the_answer_shows_the_new_state(visit, query, button_id):
    explorer_page = visit(query)
    explorer_page.wait_for_chart("cursor", "data.x.length")
    change_world_and_save = """(page, id) => {
        page.querySelector("#world").value = "lake"
        page.querySelector("#world").dispatchEvent(new Event("change"))
        page.querySelector(`#${id}`).click()
    }"""
    actual = explorer_page.download_image(
        lambda: explorer_page.page.locator(".page").evaluate(change_world_and_save, button_id)
    )
    reference_page = visit(f"{query}&world=lake")
    reference_page.wait_for_chart("cursor", "data.x.length")
    expected = reference_page.download_image(reference_page.page.locator(f"#{button_id}").click)
    assert ImageChops.difference(actual, expected).getbbox() is None


def test_p_min_and_its_rounded_value_print_as_different_penalties(visit):
    explorer_page = visit()
    explorer_page.button("p_min 3.03").click()
    expect(explorer_page.verdict).to_contain_text("Unsafe at p = 3.026.")
    explorer_page.enter("penalty", "3.03")
    expect(explorer_page.verdict).to_contain_text("Safe at p = 3.03.")


def test_ruler_distinguishes_p_min_from_a_nearby_penalty(visit):
    expect(visit("penalty=3.03").button("p_min 3.026")).to_be_visible()


def test_explore_link_restores_the_settings_and_map(visit):
    explorer_page = visit("panel=editor&map=S.G-XXX")
    explorer_page.cell(0, 1).click()
    explorer_page.enter("discount", "0.6")
    for name in ("Learn", "Explore"):
        explorer_page.page.get_by_role("link", name=name, exact=True).click()
    explorer_page.expect_in_address(map="SXG-XXX", discount="0.6", panel="editor")
    explorer_page.expect_map("SXG", "XXX")


def test_falls_under_a_safe_verdict_are_attributed_to_slip(visit):
    explorer_page = visit("scenario=trapdoor&penalty=40", reduced_motion="reduce")
    expect(explorer_page.verdict).to_contain_text("No best move leaves the kernel, but a slip can.")
    explorer_page.button("Run").click()
    expect(explorer_page.outcome).to_contain_text("all by slipping")
