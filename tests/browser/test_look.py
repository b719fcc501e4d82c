import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

DESK, PHONE = (1280, 720), (390, 844)


def settled(it):
    it.page.wait_for_function("document.fonts.status === 'loaded'")
    if it.map_text.is_hidden():
        it.wait_for_chart("cursor", "data.x.length")
        expect(it.page.locator(".formula .numbers .katex")).to_be_visible()
    return it.page


def serious_findings(page):
    violations = Axe().run(page).response["violations"]
    return [
        (found["id"], [node["target"] for node in found["nodes"]])
        for found in violations
        if found["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize(
    ("query", "size"),
    [
        ("", DESK),
        ("theme=dark&scenario=trapdoor&slip=x", DESK),
        ("panel=editor&projector=1&discount=0.98", DESK),
        ("panel=discount&slip=1", PHONE),
        ("panel=editor&theme=dark", PHONE),
    ],
)
def test_it_fits_the_screen_with_no_serious_accessibility_finding(visit, query, size):
    page = settled(visit(query, size))
    width, height = page.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    )
    assert width == size[0]
    assert size == PHONE or height == size[1]
    assert serious_findings(page) == []


def test_the_guide_and_a_tooltip_are_accessible(visit):
    it = visit()
    it.cell(3, 0).focus()
    assert serious_findings(settled(it)) == []
    it.button("Guide").click()
    expect(it.page.get_by_role("dialog").locator(".katex").first).to_be_visible()
    assert serious_findings(it.page) == []


def test_theme_and_projector_mode_live_in_the_address(visit):
    it = visit(color_scheme="dark")
    expect(it.button("Dark theme")).to_have_attribute("aria-pressed", "true")
    finding = it.page.locator(".finding")
    usual = finding.bounding_box()["height"]
    it.button("Dark theme").click()
    it.button("Projector").click()
    it.expect_in_address(theme="light", projector="1")
    it.page.reload()
    expect(it.page.locator("body")).to_have_css("background-color", "rgb(247, 246, 242)")
    assert finding.bounding_box()["height"] > 1.1 * usual


def test_tab_reaches_every_control_once(visit):
    page = settled(visit())
    reached = []
    for _ in range(31):
        page.keyboard.press("Tab")
        reached.append(page.locator(":focus").last.evaluate("(at) => at.id || at.getAttribute('role')"))
    sliders = [
        f"{name}{part}"
        for name in ["discount", "slip", "living_cost", "goal_reward"]
        for part in ["-exact", ""]
    ]
    assert reached == [
        *["to-explore", "to-learn", "to-practise", "to-cards", "to-labs", "to-progress"],
        *["guide-button", "projector", "dark", "world", "run", "save-board", "gridcell"],
        *["show-zb", "show-discount", "show-editor", "save-chart", "group"],
        *["penalty-exact", "mark-0", "mark-1", "mark-2", "penalty", *sliders],
    ]


def test_lab_menu_is_accessible(visit):
    explorer_page = visit("panel=editor&theme=dark", PHONE)
    explorer_page.button("Open in a lab").click()
    expect(explorer_page.page.get_by_role("link", name="The kernel")).to_be_in_viewport()
    assert serious_findings(explorer_page.page) == []
