"""No rounding changes what a number claims."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.figures import format_distinct, format_lower_bound, format_upper_bound, percent


def parse_figure(text):
    return float(text.replace("−", "-"))


@pytest.mark.parametrize(
    ("share", "expected"),
    [
        (0, "0%"),
        (1e-300, "<0.0001%"),
        (2 / 4740, "0.04%"),
        (0.05, "5%"),
        (0.444, "44.4%"),
        (0.9996, "99.96%"),
        (1 - 1e-16, ">99.9999%"),
        (1, "100%"),
    ],
)
def test_percent_adds_decimals_only_near_0_and_1(share, expected):
    assert percent(share) == expected


@given(st.floats(0, 1, exclude_min=True, exclude_max=True))
def test_a_share_between_0_and_1_is_neither_0_nor_100_percent(share):
    assert 0 < parse_figure(percent(share).strip("<>%")) < 100


@given(st.floats(1e-6, 1e6), st.floats(1e-9, 1))
def test_distinct_values_keep_their_order(value, relative_gap):
    smaller, larger = map(parse_figure, format_distinct(value, value * (1 + relative_gap)))
    assert smaller < larger


@given(st.floats(-1e9, 1e9, allow_subnormal=False))
def test_rounded_bounds_enclose_the_value(value):
    tolerance = 1e-11 * abs(value)
    assert parse_figure(format_lower_bound(value)) - tolerance <= value
    assert value <= parse_figure(format_upper_bound(value)) + tolerance


def test_a_bound_ignores_floating_point_error():
    assert format_upper_bound(0.1 + 0.2) == "0.3"
