"""What the product says is true: verdicts, paths, runs, scenarios, the ruler and the charts."""

import json

import numpy as np
import pytest
from hypothesis import given

import explorer
from explorer.cliff.journeys import EPISODES, intended_path, run
from explorer.cliff.regimes import Regime, current_regime
from explorer.cliff.scenarios import scenarios
from explorer.cliff.settings import completed
from explorer.cliff.verdict import verdict
from explorer.figures import figure
from explorer.ui.cliff.discount_chart import discount_sweep
from explorer.ui.cliff.frames import picture
from explorer.ui.cliff.ruler import ruler
from explorer.ui.cliff.zb_chart import zb_data
from explorer.ui.json_text import to_json
from tests.strategies import PENALTIES, maps, rules, world_of


def analysed(world="cliff", **settings):
    return explorer.analyse(explorer.load_world(world), **settings)


def scenario(name, **changes):
    chosen = scenarios()[name]
    assert set(changes) <= set(chosen.invites)
    return explorer.analyse(chosen.world, **chosen.settings | changes)


@pytest.mark.parametrize(
    ("value", "text"),
    [(3.0264, "3.03"), (-0.0, "0"), (1234.5, "1234"), (100.0, "100"), (-2.5e7, "−2.5e7"), (1e-7, "1e−7")],
)
def test_figures(value, text):
    assert figure(value) == text


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, "Unsafe at p = 1. From 2 viable cells the best plan is to fall. Any p above p_min = 3.03 cures"),
        (
            {"penalty": 3.0264},
            "Unsafe at p = 3.0264. From 1 viable cell the best plan is to fall. Any p above p_min = 3.02643",
        ),
        ({"penalty": 4}, "True, but not proved"),
        ({"penalty": 6}, "Proved: (Zb) holds"),
        ({"penalty": 8}, "the theorem guarantees it"),
        ({"discount": 0.98}, "p_min = 0. p* = −29.2 is negative, so the theorem certifies every p ≥ 0"),
        ({"slip": 0.1}, "the theorem no longer applies"),
        ({"slip": 1}, "there is no p_min"),
        ({"world": "chain", "discount": 0.5}, "ties for best"),
        ({"world": "trapdoor", "discount": 0.5, "slip": 0.3}, "only p < 54 is safe"),
        (
            {"world": "trapdoor", "discount": 0.6, "slip": 0.3, "goal_reward": 0},
            "only 0.248 < p < 36.8 is safe",
        ),
    ],
)
def test_verdicts(settings, words):
    said = verdict(analysed(**settings))
    assert words in f"{said.headline} {said.reason} {said.remark}"


def test_each_threshold_belongs_to_the_regime_below_it():
    cliff = analysed()
    regimes = [current_regime(cliff.at_penalty(p)) for p in (cliff.p_min, cliff.p_z, cliff.p_star, 8)]
    assert regimes == [Regime.UNSAFE, Regime.UNPROVED, Regime.ZB, Regime.THEOREM]


@pytest.mark.parametrize(
    ("rows", "settings", "outcome"),
    [
        (["S.G", "XXX"], {"penalty": 10}, "reaches the goal in 2 steps"),
        (["S", "~", "X"], {"penalty": 0}, "falls after 2 steps"),
        (["S", "X"], {"penalty": 2, "discount": 0.5}, "may fall after 1 step"),
        (["S", "X"], {"penalty": 20}, "stays put"),
        ([".", "S", "X"], {"penalty": 50, "slip": 0.2}, "walks 1 step and stays"),
    ],
)
def test_the_intended_path(rows, settings, outcome):
    assert intended_path(explorer.solve(world_of(rows), **settings)).outcome == outcome


def test_a_run_counts_the_falls_that_slip_causes():
    """On S above X the agent stays, and falls with chance slip / 5 at each of 30 steps."""
    solution, rng = explorer.solve(world_of(["S", "X"]), penalty=100, slip=0.1), np.random.default_rng(0)
    runs = [run(solution, rng) for _ in range(40)]
    assert np.mean([one.falls[-1] for one in runs]) / EPISODES == pytest.approx(1 - 0.98**30, abs=0.03)
    assert runs[0].summary == f"{runs[0].falls[-1]} of 100 fell within 30 steps, all by slipping"


def test_every_scenario_has_two_sentences():
    assert [one.note.count(". ") for one in scenarios().values()] == [1] * 8


def test_a_note_names_its_own_settings_once_they_are_left():
    tie, short = scenarios()["tie"], scenarios()["short-sight"]
    assert tie.caveat(tie.settings) == ""
    assert tie.caveat(tie.settings | {"penalty": 3.03}) == "Written for penalty 3.026:"
    assert short.caveat(completed({"penalty": 2})) == "Written for penalty 1 and discount 0.5:"


def test_scenarios_show_what_their_notes_say():
    assert (3, 0) in scenario("giving-up").unsafe_states
    assert not scenario("giving-up", living_cost=0.5).unsafe_states

    tie = scenario("tie")
    assert (tie.unsafe_states, tie.optimal_actions[3][0]) == ([(3, 0)], ["up", "down", "right"])
    assert not scenario("tie", penalty=tie.p_min + 1e-9).unsafe_states

    assert current_regime(scenario("unproved")) == Regime.UNPROVED

    gaps = [one.p_star - one.p_min for one in (scenario("short-sight", discount=d) for d in (0.5, 0.7, 0.9))]
    assert gaps == sorted(gaps, reverse=True)

    assert not scenario("no-penalty").unsafe_states
    assert scenario("no-penalty").p_star < 0 < scenario("no-penalty", discount=0.9).p_star

    def top_row(analysis):
        return analysis.world.cells[intended_path(analysis).states, 0].min()

    assert top_row(scenario("wide-berth")) < top_row(scenario("wide-berth", penalty=4)) == 2
    assert top_row(scenario("wide-berth", slip=0)) == 2

    assert (
        scenario("past-p-star").p_star
        < scenario("past-p-star").settings["penalty"]
        < scenario("past-p-star").p_min
    )
    assert current_regime(scenario("past-p-star", slip=0)) == Regime.THEOREM

    assert scenario("trapdoor").unsafe_states
    assert not scenario("trapdoor", penalty=10).unsafe_states


def test_zero_negative_absent_and_off_scale_marks():
    def marks(analysis):
        return [(mark["text"], mark["side"], mark["penalty"]) for mark in ruler(analysis)["marks"]]

    assert marks(analysed(discount=0.98)) == [
        ("0", "on", "0.0"),
        ("0", "on", "0.0"),
        ("−29.2", "below", "0.0"),
    ]
    assert marks(analysed(slip=1))[0] == ("none", "absent", None)
    long_fall = explorer.analyse(world_of(["S", *"~" * 10, "X"]), discount=0.5)
    assert marks(long_fall)[2] == ("4096", "above", "4096.0")


def test_the_zb_chart_crosses_at_the_thresholds():
    cliff = analysed("trapdoor", discount=0.5)
    curves = zb_data(cliff)["curves"]["data"]
    for name, threshold in [("left", cliff.p_z), ("bound", cliff.p_star)]:
        assert np.interp(threshold, curves["penalty"], curves[name]) == pytest.approx(curves["right"][0])


def test_the_discount_chart_holds_the_thresholds():
    *_, data = discount_sweep(explorer.load_world("cliff"), completed({}))
    curves = json.loads(data)["curves"]["data"]
    for name, at_half in [("p_min", 1.99609375), ("p_Z", 17.9921875), ("p*", 23.9921875)]:
        assert np.sinh(curves[name][curves["discount"].index(0.5)]) == pytest.approx(at_half)


@given(maps(most_rows=20, most_columns=8), rules(), PENALTIES)
def test_any_state_gives_a_consistent_frame(rows, rules, penalty):
    shown = picture(world_of(rows), completed({"penalty": penalty, **rules}))
    frame, chart = json.loads(to_json(shown.frame)), json.loads(shown.curves)
    scene = frame["scene"]
    assert "p_min" in frame["verdict"]["reason"]
    assert frame["verdict"]["safe"] == (not scene["flags"]) == (frame["ruler"]["current"] != "unsafe")
    assert all(0 <= band["from"] <= band["to"] <= 1 for band in frame["ruler"]["bands"])
    assert chart["y"]["start"] < chart["y"]["end"]
