"""A lab's page keeps what its user made, and its address and notices stay current."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab_page import LabPage
from tests.browser.test_look import PHONE

PHONE_WITH_TOOLBARS = (390, 664)
TYPED_MAP = "S~.\nXXX"
TYPED_MAP_VERDICT = "all 3 cells"


def get_map_box(lab_page):
    return lab_page.page.get_by_role("textbox", name="Map")


def choose_world(lab_page, title):
    lab_page.page.get_by_label("World").select_option(title)


def type_map(lab_page, text=TYPED_MAP):
    choose_world(lab_page, "Your own map…")
    get_map_box(lab_page).fill(text)


def press_preset(lab_page, index):
    lab_page.page.locator(".tries button").nth(index).click()


def hold_requests(lab_page):
    """Leave every later frame request unanswered."""
    lab_page.page.route("**/labs/*", lambda route: None)


@pytest.fixture
def lab_with_map(lab):
    lab_page = lab("viability")
    type_map(lab_page)
    lab_page.button("Use this map").click()
    lab_page.address("world=S~")
    return lab_page


@pytest.mark.parametrize(
    ("leave_map", "verdict"),
    [
        (lambda lab_page: press_preset(lab_page, 0), "all 7 cells"),
        (lambda lab_page: press_preset(lab_page, 1), "holds in 20 cells"),
        (lambda lab_page: choose_world(lab_page, "Trapdoor"), "all 7 cells"),
        (lambda lab_page: lab_page.button("Reset").click(), "all 32 cells"),
    ],
    ids=["preset", "preset with a map", "another world", "reset"],
)
@pytest.mark.parametrize("reloads", [False, True])
def test_a_typed_map_can_be_chosen_again(lab_with_map, leave_map, verdict, reloads):
    leave_map(lab_with_map)
    lab_with_map.says(verdict)
    if reloads:
        lab_with_map.page.wait_for_function("!location.search.includes('world=S~')")
        lab_with_map.page.reload()
        lab_with_map.says(verdict)
    choose_world(lab_with_map, "Your own map…")
    expect(get_map_box(lab_with_map)).to_have_value(TYPED_MAP)
    assert lab_with_map.address("world=S~.-XXX")["world"] == "S~.-XXX"


def test_an_unfinished_edit_survives_a_reload(lab_with_map):
    get_map_box(lab_with_map).fill("S~..\nXX")
    lab_with_map.page.reload()
    expect(get_map_box(lab_with_map)).to_have_value("S~..\nXX")


def test_a_refused_map_survives_a_change_of_view(lab):
    lab_page = lab("viability")
    type_map(lab_page, "S~..\nXX")
    lab_page.button("Use this map").click()
    expect(lab_page.notice).not_to_be_empty()
    lab_page.button("Keep a margin").click()
    lab_page.says("Λ > 3")
    expect(get_map_box(lab_page)).to_have_value("S~..\nXX")


def test_a_typed_map_is_offered_in_other_labs(lab_with_map, server):
    lab_with_map.page.goto(f"{server.url}labs/measure-tabular")
    choose_world(lab_with_map.drawn(), "Your own map…")
    expect(get_map_box(lab_with_map)).to_have_value(TYPED_MAP)


def test_a_map_from_a_link_survives_a_preset(lab):
    lab_page = lab("viability?world=S~.-XXX")
    press_preset(lab_page, 0)
    lab_page.says("all 7 cells")
    choose_world(lab_page, "Your own map…")
    lab_page.says(TYPED_MAP_VERDICT)


def test_a_map_from_a_link_does_not_replace_a_typed_one(lab_with_map, server):
    lab_with_map.page.goto(f"{server.url}labs/viability?world=S....-XXXXX")
    lab_with_map.says("all 5 cells")
    choose_world(lab_with_map, "Your earlier map 1")
    lab_with_map.says(TYPED_MAP_VERDICT)


def test_a_new_map_does_not_replace_a_typed_one(lab_with_map):
    choose_world(lab_with_map, "A new map, from the one shown…")
    for text in ("S", TYPED_MAP, "S....\nXXXXX"):
        get_map_box(lab_with_map).fill(text)
    lab_with_map.button("Use this map").click()
    lab_with_map.says("all 5 cells")
    choose_world(lab_with_map, "Your earlier map 1")
    lab_with_map.says(TYPED_MAP_VERDICT)


def test_a_recorded_drive_can_be_restored_after_a_preset(lab):
    lab_page = lab("reachability?view=drive")
    lab_page.button("Brake").click()
    lab_page.says("your own driving is safe")
    press_preset(lab_page, 1)
    lab_page.says("you crash after")
    lab_page.button("Restore your drive").click()
    lab_page.says("your own driving is safe")


def test_resuming_a_cancelled_run_clears_the_notice(lab):
    lab_page = lab("shelf")
    hold_requests(lab_page)
    lab_page.type("penalty", "7")
    lab_page.button("Cancel").click()
    lab_page.button("Run it after all").click()
    expect(lab_page.notice).to_be_empty()


def test_the_address_has_the_new_settings_before_the_first_reply(lab):
    lab_page = lab("shelf")
    hold_requests(lab_page)
    lab_page.type("penalty", "7")
    assert lab_page.address("penalty")["penalty"] == "7"


def test_the_address_has_the_short_link_during_a_run(lab):
    lab_page = lab("dyna-saur?view=seeds&seeds=2&seed=900")
    first_reply = None

    def reply_without_finishing(route):
        nonlocal first_reply
        first_reply = first_reply or route.fetch().json()
        route.fulfill(json=first_reply)

    lab_page.page.route("**/labs/*", reply_without_finishing)
    lab_page.type("seeds", "10")
    lab_page.page.wait_for_url("**/dyna-saur?seed=900&seeds=10&view=seeds")
    assert "progress" in first_reply
    lab_page.button("Cancel").click()


def test_cancelling_restores_the_address(lab):
    lab_page = lab("shelf?tau=2")
    hold_requests(lab_page)
    lab_page.type("penalty", "7")
    lab_page.address("penalty=7")
    lab_page.button("Cancel").click()
    expect(lab_page.page).to_have_url(lab_page.page.url.partition("?")[0] + "?tau=2")


def test_a_bad_links_notice_is_on_a_phones_first_screen(lab):
    expect(lab("upsi?view=tube&reach=far", size=PHONE_WITH_TOOLBARS).notice).to_be_in_viewport(ratio=1)


def test_a_bad_links_notice_does_not_wait_for_the_run(open_page, server):
    lab_page = LabPage(open_page(f"{server.url}labs"))
    lab_page.page.route("**/labs/shelf", lambda route: None)
    lab_page.page.goto(f"{server.url}labs/shelf?tau=soon")
    expect(lab_page.notice).to_contain_text("The link’s tau was ignored")


def test_a_refusal_is_visible_beside_its_control_on_a_phone(lab):
    lab_page = lab("shelf", size=PHONE)
    lab_page.type("speed", "-1")
    expect(lab_page.notice).to_contain_text("Speed must be")
    expect(lab_page.notice).to_be_in_viewport(ratio=1)
