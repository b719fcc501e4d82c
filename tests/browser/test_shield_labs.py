import re

from playwright.sync_api import expect


def test_a_set_shrinks_round_by_round_and_is_then_certified(lab):
    it = lab("pcis?risk=0.05")
    expect(it.cell(2, 3)).to_have_attribute("aria-label", re.compile("goes next, slope, chance of staying 0"))
    it.button("Next").click()
    it.says("The fixed point has 26 cells")
    it.button("Grow and certify").click()
    it.says("It lies inside the exact set of 26")
    expect(it.cell(3, 0)).to_have_attribute("aria-label", re.compile("in the exact set only"))
    it.type("samples", "1e5")
    it.says("It is the whole exact set")
    it.type("samples", "2.5")
    expect(it.notice).to_contain_text("Samples must be a whole number")


def test_a_start_is_clicked_or_typed_and_goes_with_its_world(lab):
    it = lab("horizon?world=gym:FrozenLake-v1")
    expect(it.box("slip")).to_have_value("0")
    it.says("is exactly 0")
    it.cell(1, 2).click()
    it.says("is 0.3929")
    assert it.address("start") == {"world": "gym:FrozenLake-v1", "start": "1,2"}
    it.cell(1, 2).press("ArrowRight")
    it.cell(1, 3).press("Enter")
    it.says("is exactly 1")
    start = it.page.get_by_label("Start", exact=True)
    start.fill("9,9")
    start.press("Enter")
    expect(it.notice).to_contain_text("the last cell is 3,3")
    it.page.get_by_label("World").select_option("Cliff")
    it.says("is exactly 0")
    expect(start).to_have_value("S")
    assert it.address("slip") == {"slip": "0"}


def test_a_links_start_that_is_not_in_its_world_is_passed_over(lab):
    it = lab("horizon?start=400&sweeps=100")
    expect(it.notice).to_contain_text("The link’s start was ignored")
    it.says("After 100 sweeps, plain value iteration shows 0.0222")


def test_a_floor_raised_on_thin_evidence_voids_the_certificate(lab):
    it = lab("horizon")
    it.page.locator(".tries button").last.click()
    it.says("the floor is 0")
    it.slider("Move").press("End")
    it.says("The certificate is void")


def test_learners_are_watched_and_a_hopeless_budget_is_explained(lab):
    it = lab("shield?view=watch&slip=0")
    it.slider("Episode").press("End")
    it.says("The shielded ones have 0.")
    expect(it.page.locator("figcaption")).to_contain_text(
        ["Penalty alone", "preemptive: 0 failures", "The best policy"]
    )
    it.type("budget", "0.01")
    it.type("slip", "0.1")
    it.says("No policy can keep within a budget of 0.01")
    expect(it.page.locator(".words")).to_contain_text("The least risk of failing within 30 steps")
