"""The editor's links to the labs."""

from urllib.parse import parse_qsl, urlsplit

import pytest

import explorer
from explorer.cliff.settings import completed
from explorer.labs.catalogue import all_labs
from explorer.ui.cliff.lab_links import build_lab_links

WORLD = explorer.parse_map("..#.\nS~.G\nXXXX")
SETTINGS = completed({"penalty": 3.026431198, "discount": 0.7, "living_cost": 2, "goal_reward": 0})
MAP_LABS = [name for name, lab in all_labs().items() if "world" in lab.settings.declared()]


def get_queries():
    urls = (urlsplit(link.url) for link in build_lab_links(WORLD, SETTINGS))
    return {url.path.removeprefix("labs/"): dict(parse_qsl(url.query)) for url in urls}


def test_every_lab_with_a_world_is_offered():
    assert list(get_queries()) == MAP_LABS


@pytest.mark.parametrize("name", MAP_LABS)
def test_lab_receives_the_map_and_each_setting_that_it_declares(name):
    lab = all_labs()[name]
    received = lab.run(get_queries()[name], is_local=False).settings
    expected = {key: value for key, value in SETTINGS.items() if key in lab.settings.declared()}
    expected["world"] = WORLD
    assert {key: getattr(received, key) for key in expected} == expected
