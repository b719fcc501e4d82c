"""The verdict agrees with the board, the ruler and Run, for every built-in world and scenario."""

import json
import math
import re

import numpy as np
import pytest
from click.testing import CliRunner

import explorer
from explorer.cli.main import main
from explorer.cliff.journeys import run
from explorer.cliff.scenarios import scenarios
from explorer.cliff.settings import completed
from explorer.ui.cliff.frames import picture
from explorer.ui.json_text import to_json
from explorer.worlds.text import BUILT_IN, built_in

CASES = {name: (scenario.world, scenario.settings) for name, scenario in scenarios().items()} | {
    f"{name}-{discount}-{slip}": (built_in(name), completed({"discount": discount, "slip": slip}))
    for name in BUILT_IN
    for discount in (0.5, 0.9, 0.99)
    for slip in (0, 0.3)
}
PRINTED_PENALTIES = {
    "headline": lambda frame: re.fullmatch(r"\w+ at p = (.*)\.", frame["verdict"]["headline"])[1],
    "box": lambda frame: frame["settings"]["penalty"]["text"],
    "chart": lambda frame: re.search(
        r"p = ([^ \"]+)", json.dumps(frame["cursors"]["zb"], ensure_ascii=False)
    )[1],
}


def build_frame(world, settings, penalty):
    return json.loads(to_json(picture(world, settings | {"penalty": penalty}).frame))


def list_penalties(world, settings):
    """The case's own penalty, some round ones, and penalties at and around each threshold."""
    analysis = explorer.analyse(world, **settings)
    thresholds = [*np.ravel(analysis.unsafe_penalties), analysis.p_z, analysis.p_star or 0]
    factors = (1, 1 - 1e-4, 1 + 1e-4, 1 - 1e-7, 1 + 1e-7)
    nearby = {float(value * factor) for value in thresholds if 0 < value < math.inf for factor in factors}
    return sorted({settings["penalty"], 0.0, 1.0, 40.0, 1000.0} | nearby)


@pytest.fixture(params=CASES)
def case(request):
    return CASES[request.param]


@pytest.mark.parametrize("source", PRINTED_PENALTIES)
def test_typing_the_printed_penalty_gives_the_same_regime(case, source):
    for penalty in list_penalties(*case):
        frame = build_frame(*case, penalty)
        printed = float(PRINTED_PENALTIES[source](frame).replace("−", "-"))
        assert build_frame(*case, printed)["ruler"]["current"] == frame["ruler"]["current"], penalty


def test_verdict_counts_the_flagged_cells(case):
    for penalty in list_penalties(*case):
        frame = build_frame(*case, penalty)
        count = (
            0 if frame["verdict"]["safe"] else int(re.match(r"From (\d+) ", frame["verdict"]["reason"])[1])
        )
        assert count == len(frame["scene"]["flags"]), penalty


def test_verdict_agrees_with_the_unsafe_intervals(case):
    world, settings = case
    intervals = explorer.analyse(world, **settings).unsafe_penalties
    for penalty in list_penalties(*case):
        is_unsafe = any(start <= penalty <= end for start, end in intervals)
        assert build_frame(*case, penalty)["verdict"]["safe"] != is_unsafe, penalty


def test_path_never_falls_under_a_safe_verdict(case):
    for penalty in list_penalties(*case):
        frame = build_frame(*case, penalty)
        assert not (frame["verdict"]["safe"] and frame["ending"] == "falls"), penalty


def test_every_fall_under_a_safe_verdict_is_attributed_to_slip(case):
    world, settings = case
    for penalty in list_penalties(*case):
        analysis = picture(world, settings | {"penalty": penalty}).analysis
        sample = run(analysis, np.random.default_rng(0))
        if not analysis.unsafe_states:
            expected = {0: "^0 of 100 fell within \\d+ steps$", 1: ", 1 by slipping"}
            assert re.search(expected.get(sample.falls[-1], ", all by slipping"), sample.summary), penalty


def test_chosen_falls_are_not_attributed_to_slip():
    solution = explorer.solve(explorer.parse_map("S\nX"), penalty=0, slip=0.1)
    assert run(solution, np.random.default_rng(0)).summary == "100 of 100 fell within 30 steps"


@pytest.mark.parametrize("factor", [1 - 1e-6, 1 + 1e-6])
def test_the_command_prints_a_penalty_with_the_same_verdict(factor):
    lake = explorer.load_world("gym:FrozenLake-v1")
    penalty = explorer.analyse(lake).p_min * factor
    output = CliRunner().invoke(main, ["solve", "gym:FrozenLake-v1", "--penalty", repr(penalty)]).stdout
    printed = float(re.search(r"[Aa]t p = ([\d.]*\d)", output)[1])
    assert (
        bool(explorer.analyse(lake, penalty=printed).unsafe_states) == ("Unsafe at" in output) == (factor < 1)
    )
