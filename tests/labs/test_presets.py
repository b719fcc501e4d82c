"""Every default view and every preset: its verdict agrees with its pictures, and they hide nothing."""

import ast
import itertools
from pathlib import Path

import numpy as np
import pytest

import explorer.labs
from explorer.labs.catalogue import find_lab
from explorer.labs.pictures import Dots
from explorer.ui.labs.chart_data import chart_data
from tests.labs.picture_readers import READERS
from tests.labs.presets import ALL_LINKS, parse_link, render_view

FEW_CRITICAL_PAIRS = "greedy-constraints?low=0.8&bend_height=1.15&bend_thrust=0.78"
CORRECTED_CELL_STILL_WRONG = "measure-tabular?world=lake&sampling=walk&change=20"
FALLS_IN_AN_EARLIER_ROUND = "dyna-saur?view=loop&tolerance=10&exploration=2&round=2"
LINKS = [*ALL_LINKS, FEW_CRITICAL_PAIRS, FALLS_IN_AN_EARLIER_ROUND]
PROOF_VIEW = "entropy?view=theorem"
"""Its first step draws a lemma, and none of the verdict's numbers."""


@pytest.mark.parametrize("link", [link for link in LINKS if link != PROOF_VIEW])
def test_the_verdict_states_what_the_pictures_show(link):
    view = render_view(link)
    phrases = READERS[parse_link(link)[:2]](view)
    assert phrases
    assert [phrase for phrase in phrases if phrase not in view.verdict] == [], view.verdict


@pytest.mark.parametrize("link", LINKS)
def test_every_dot_is_within_its_axes(link):
    clipped = [
        (chart.title, mark.label)
        for chart in render_view(link).charts
        for mark in chart.marks
        for axis, values in ((chart.x, mark.x), (chart.y, mark.y))
        if type(mark) is Dots
        and not np.allclose(np.clip(values, axis.start, axis.end), values, rtol=1e-9, atol=1e-9)
    ]
    assert clipped == []


@pytest.mark.parametrize("link", LINKS)
def test_no_solid_line_covers_a_line_of_another_style(link):
    covered = []
    for chart in render_view(link).charts:
        columns = chart_data(chart)["models"]["lines"]["data"]
        lines = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
        covered += [
            (chart.title, lower["colour"])
            for lower, upper in itertools.combinations(lines, 2)
            if lower["dash"] and not upper["dash"] and len(lower["x"])
            if np.array_equal(lower["x"], upper["x"]) and np.array_equal(lower["y"], upper["y"])
        ]
    assert covered == []


@pytest.mark.parametrize("link", [*LINKS, CORRECTED_CELL_STILL_WRONG])
def test_no_cell_has_two_marks(link):
    """A board draws one mark in a cell, so a second one would hide the first."""
    assert all(np.max(sum(board.marks.values())) <= 1 for board in render_view(link).boards)


@pytest.mark.parametrize("link", LINKS)
def test_every_mark_on_a_board_is_in_its_key(link):
    for board in render_view(link).boards:
        assert {name for name, states in board.marks.items() if states.any()} <= set(board.key)


def test_a_cell_that_was_just_sampled_is_still_marked_as_wrong():
    board = render_view(CORRECTED_CELL_STILL_WRONG).boards[0]
    assert board.marks["misjudged"][board.path].tolist() == [True]


@pytest.mark.parametrize(
    ("link", "node_count"),
    [(FEW_CRITICAL_PAIRS, 2), ("reachability?view=kernels", 96), ("satellite?view=recover", 12)],
)
def test_each_node_of_a_tiny_region_gets_a_marker(link, node_count):
    dots = chart_data(render_view(link).charts[0])["models"]["dots"]["data"]
    assert dots["marker"].count("diamond") == node_count


def test_a_region_that_is_wholly_covered_is_not_in_the_key():
    key = chart_data(render_view("reachability?view=barrier").charts[1])["key"]
    assert "viable, below α" not in [entry["label"] for entry in key]


def test_no_lab_formats_a_percentage_itself():
    offending_lines = []
    for path in Path(explorer.labs.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.JoinedStr) and any(sign in ast.unparse(node) for sign in ("}%", "%}")):
                offending_lines.append(f"{path}:{node.lineno}")
    assert offending_lines == []


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        (FEW_CRITICAL_PAIRS, "(0.04%)"),
        ("measure-gp?view=seeds", " 0.02% of its cautious set"),
        ("entropy?view=noise&system=pendulum&temperature=4", "At α = 0.1 it is 99."),
        ("duality?view=tuning", "between a risk of less than 0.0001 and"),
        ("duality?penalty=3.03", "at p = 3.026,"),
        ("cheq?least=0.95&seeds=2", "to 0.99"),
        ("dyna-saur?view=gap&u=0.249", "from −0.502 to 1"),
        ("dyna-saur?view=gap&u=0.999", "from 0.998 to 1"),
        ("dyna-saur?u1=0.75&u2=0&a1=0.499&a2=0", "moves (0.499, 0) to (0.5, 0)"),
    ],
)
def test_rounding_does_not_change_a_claim(link, expected):
    assert expected in render_view(link).verdict


def test_a_trajectory_just_outside_the_tube_is_not_reported_on_its_edge():
    figures = render_view("upsi?view=tube&feedback=off").scene.figures
    assert figures["furthest trajectory"] == "1.01 of the radius"


@pytest.mark.parametrize("seed", range(10))
def test_a_context_is_rejected_exactly_if_its_dot_is_outside_its_bar(seed):
    view = render_view(f"contexts?trajectories=4&level=0.03&payload=0.03&seed={seed}")
    assert READERS["contexts", "identify"](view)[0] in view.verdict


@pytest.mark.parametrize(
    ("lab_name", "preset_index", "changes", "expected"),
    [
        ("viability", 1, "", "in 20 cells, but only 19"),
        ("viability", 2, "sweep=999", "never leave the kernel"),
        ("shelf", 1, "fall_time=2.1", "always needs less"),
        ("satellite", 0, "", "could survive, but leaves the kernel"),
        ("satellite", 0, "penalty=100", "stays in the kernel"),
        ("satellite", 1, "penalty=1000&threshold=-4.55", "This is exactly the kernel"),
        ("entropy", 1, "", "takes no penalty"),
        ("duality", 0, "", "can only rise"),
        ("duality", 2, "", "No policy can keep within"),
        ("reachability", 1, "", "filter crashes after 4.4 s. The barrier filter crashes"),
        ("reachability", 1, "barrier_rate=0.2", "has not crashed"),
        ("pcis", 0, "round=99", "No set can be kept"),
        ("pcis", 1, "", "It lies inside the exact set"),
        ("pcis", 1, "samples=100000", "It is the whole exact set"),
        ("pcis", 2, "", "Accepted, and false"),
        ("horizon", 1, "elapsed=3", "safest moves can leave the kernel"),
        ("horizon", 2, "move=60", "The certificate is void"),
        ("shield", 1, "", "there is no budget shield"),
        ("measure-tabular", 1, "", "still wrong"),
        ("measure-tabular", 2, "sample=1", "the one viable move is lost"),
        ("greedy-constraints", 0, "bend_thrust=0.8", "Nothing is critical"),
        ("greedy-constraints", 1, "episode=20", "and 9 failures"),
        ("upsi", 2, "", "The pole falls"),
        ("dyna-saur", 0, "", ", 1)."),
        ("dyna-saur", 0, "a2=-0.9", "to (0.12, 0.89)"),
        ("cheq", 0, "", "agree at once"),
        ("contexts", 0, "trajectories=40", "That is right"),
        ("contexts", 1, "", "Too few labelled images"),
    ],
)
def test_following_a_preset_shows_what_its_text_promises(lab_name, preset_index, changes, expected):
    preset = find_lab(lab_name).tries[preset_index]
    assert expected in render_view(f"{lab_name}?{preset.query}&{changes}".rstrip("&")).verdict
