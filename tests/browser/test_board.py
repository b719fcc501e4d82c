"""The board component, which the explorer, the course, polls and labs share."""

import re

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("cell", "visible_text"), [((3, 0), "S 4 ! −1.9"), ((0, 0), "5 −3.03"), ((4, 0), "−1")]
)
def test_accessible_name_ends_with_visible_text(visit, cell, visible_text):
    expect(visit().cell(*cell)).to_have_accessible_name(re.compile(f"; shows {re.escape(visible_text)}$"))


def test_accessible_name_follows_a_changed_value(visit):
    explorer_page = visit()
    explorer_page.enter("penalty", "7")
    expect(explorer_page.cell(4, 0)).to_have_accessible_name(re.compile("; shows −7$"))
