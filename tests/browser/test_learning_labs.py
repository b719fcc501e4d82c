import pytest
from playwright.sync_api import expect

from tests.browser.lab_page import LabPage


def test_a_long_run_draws_as_it_goes_and_cancelling_restores_the_page(lab):
    it = lab("dyna-saur?view=seeds&seeds=2")
    before, runs = it.verdict.inner_text(), it.page.locator(".figures dd")
    it.type("seeds", "10")
    expect(runs).to_contain_text("3 of each", timeout=60_000)
    expect(it.page.locator(".picture").first).to_have_css("opacity", "1")
    it.button("Cancel").click()
    expect(runs).to_contain_text("2 of each")
    assert it.verdict.inner_text() == before
    expect(it.verdict).to_have_css("opacity", "1")


def test_u_is_dragged_in_its_ball(lab):
    it = lab("dyna-saur")
    place = it.page.locator(".chart .bk-Figure").first.bounding_box()
    assert place["width"] == pytest.approx(place["height"], abs=20)
    it.page.mouse.move(place["x"] + 0.6 * place["width"], place["y"] + 0.45 * place["height"])
    it.page.mouse.down()
    it.page.mouse.move(place["x"] + 0.3 * place["width"], place["y"] + 0.25 * place["height"], steps=5)
    it.says("passes")
    assert float(it.address("u1=-")["u1"]) < 0


def test_a_run_is_scrubbed_and_played(lab):
    it = lab("measure-gp")
    it.says("After 250 samples")
    it.slider("Sample").press("Home")
    it.says("After 0 samples")
    it.button("Play").click()
    expect(it.verdict).not_to_contain_text("After 0 samples")
    it.button("Pause").click()
    it.page.get_by_text("What is scaled down").click()
    expect(it.page.get_by_text("its priors and confidences are ours")).to_be_visible()


def test_the_pillar_is_lost_in_one_order_only(lab):
    it = lab("measure-tabular?view=pillar")
    it.button("Next").click()
    it.says("has reached 0")
    it.page.get_by_label("Order").select_option("Staying first")
    it.says("so it came back")


def test_a_first_run_can_be_changed_before_it_ends(open_page, server):
    it = LabPage(open_page(f"{server.url}labs/dyna-saur?view=seeds&seeds=10&seed=70"))
    it.type("seeds", "2")
    assert it.drawn().address("seeds=2")["seed"] == "70"
