"""The two kinds of certificate, and what resets do to them."""

import math
from dataclasses import replace
from decimal import ROUND_CEILING, ROUND_FLOOR, Context

import numpy as np

from explorer.figures import (
    chance,
    counted,
    digits_to_tell_apart,
    figure,
)
from explorer.labs.horizon.result import Horizons
from explorer.labs.lab import Verdict
from explorer.labs.pictures import (
    Area,
    Axis,
    Board,
    Chart,
    Dots,
    Line,
    Mark,
    Scene,
    Text,
    level,
    upright,
)
from explorer.mdp.arrays import Floats, Ints, Mask
from explorer.mdp.outcomes import action_risks
from explorer.planning.eventual_risk import PRECISION
from explorer.safety.viability import viability

CHANCE = Axis("risk", -0.04, 1.04)
_POINTS = 200


def spread(last: int) -> Ints:
    """Whole numbers from 1, evenly on a logarithmic axis."""
    return np.unique(np.geomspace(1, last, _POINTS).round()).astype(np.int32)


def counting(label: str, last: int) -> Axis:
    return Axis(label, 0.9, 1.15 * max(last, 10), is_log=True)


def eventual(it: Horizons) -> str:
    lower, upper = it.eventual_risk_lower, it.eventual_risk_upper
    if it.bounds.always_fails[it.start] or it.bounds.never_fails[it.start]:
        return f"exactly {figure(upper)}"
    if upper - lower <= PRECISION and figure(lower, 4) == figure(upper, 4):
        return chance(upper, 4)
    return f"between {_outward(lower, ROUND_FLOOR)} and {_outward(upper, ROUND_CEILING)}"


def _outward(bound: float, rounding: str, digits: int = 7) -> str:
    return figure(float(Context(digits, rounding).create_decimal(repr(bound))), digits)


def _eventual_marks(it: Horizons) -> list[Mark]:
    lower, upper = it.eventual_risk_lower, it.eventual_risk_upper
    if upper - lower <= PRECISION:
        return [level(upper, "p-min", "eventual risk", "solid")]
    edges = [-math.inf, math.inf, math.inf, -math.inf]
    return [Area(edges, [lower, lower, upper, upper], "unsafe", "the eventual risk is in here", 0.5)]


def _board(it: Horizons, title: str, risks: Floats, by_pair: Floats, safest: Mask, key: list[str]) -> Board:
    safety = viability(it.settings.world.mdp())
    return Board(
        title,
        it.settings.world,
        key,
        values=np.where(it.truth.failure, np.nan, risks),
        values_mean="risk",
        action_values=by_pair,
        arrows=safest,
        arrows_mean="safest",
        critical=safety.critical_pairs if "criticalArrows" in key else None,
        marks={"chosen": np.arange(len(risks)) == it.start},
        click="start",
        room=1.3,
    )


def bounds_verdict(it: Horizons) -> Verdict:
    shown, sweeps, lower = it.value_iteration, it.settings.sweeps, it.eventual_risk_lower
    headline = f"The least risk of ever failing is {eventual(it)}."
    if it.eventual_risk_upper - lower > PRECISION:
        reason = (
            "Rounding keeps the two proofs from meeting: some policy takes too long to end. "
            "The interval still holds."
        )
        return Verdict(headline, reason)
    after = (
        f"After {counted(sweeps, 'sweep')}, plain value iteration shows "
        f"{chance(shown, digits_to_tell_apart(shown, [lower] * (lower - shown > PRECISION)))}"
    )
    trace = it.plain_run[1]
    step, is_flat = shown - float(trace[-2]), shown - trace[len(trace) // 2] <= 0.02 * shown
    if lower - shown <= PRECISION:
        reason = f"{after}, which is within {figure(PRECISION)} of it. Only the proof can tell you so."
    elif step <= PRECISION:
        added = f"only {figure(step, 2)}" if step else "nothing"
        ending = "It looks settled, and it is wrong." if is_flat else "It still has a long way to go."
        reason = f"{after}, and its last sweep added {added}. {ending}"
    else:
        reason = f"{after}, and is still climbing."
    return Verdict(
        headline,
        reason,
        "safe"
        if it.bounds.never_fails[it.start]
        else "unsafe"
        if it.bounds.always_fails[it.start]
        else "plain",
    )


def bounds_scene(it: Horizons) -> Scene:
    bounds, sweeps, (swept, trace) = it.bounds, spread(it.settings.sweeps), it.plain_run
    chart = Chart(
        "The risk from the start",
        counting("sweeps", it.settings.sweeps),
        replace(Axis.around("risk", 0, top := it.eventual_risk_upper or 1), most_ticks=3),
        [
            *(replace(mark, label="") for mark in _eventual_marks(it)),
            Text(0, 0.82 * top, "p-min", "proved" if it.eventual_risk_upper else "", "right"),
            Text(
                sweeps[-1],
                min(0.6 * top, it.value_iteration + 0.25 * top),
                "accent",
                "plain value iteration",
                "left",
            ),
            Line(sweeps, trace[sweeps], "accent"),
            Dots(sweeps[-1], it.value_iteration, "accent"),
        ],
        is_banner=True,
    )
    matters = bounds.safest & ~bounds.always_fails[:, None]
    key = [*["safestMoves"] * bool(matters.any()), "lowRisk", "chosen"]
    title = "What is proved" if it.bounds_are_tight else "What is proved: at most this"
    proved = _board(it, title, bounds.upper, action_risks(it.truth, bounds.upper), matters, key)
    plain = replace(
        proved,
        title=f"What {counted(it.settings.sweeps, 'sweep')} show{'s' * (it.settings.sweeps == 1)}",
        values=np.where(it.truth.failure, np.nan, swept),
        action_values=None,
        arrows=None,
    )
    figures = {
        "lower bound": _outward(it.eventual_risk_lower, ROUND_FLOOR, 10),
        "upper bound": _outward(it.eventual_risk_upper, ROUND_CEILING, 10),
        "never need fail": counted(int(bounds.never_fails.sum()), "cell"),
        "sure to fail": counted(int((bounds.always_fails & ~it.truth.failure).sum()), "cell"),
    }
    return Scene([plain, proved, chart], figures, shares_key=True)


def _is_reckless(it: Horizons) -> bool:
    mdp = it.settings.world.mdp()
    safety = viability(mdp)
    unseen = safety.time_to_failure[mdp.successors[:, :, 0]] >= it.now.steps_left
    return not mdp.has_random_moves and bool(safety.flagged(it.now.safest & unseen).any())


def certificate_verdict(it: Horizons) -> Verdict:
    horizon, window = it.settings.horizon, it.settings.window
    headline = (
        f"The certificate gives a risk of {chance(it.finite_horizon_risk)} for H = {horizon:,}, "
        f"and says nothing of step {horizon + 1:,}."
    )
    ever = f"The eventual risk is {eventual(it)}, whatever an episode’s length."
    if _is_reckless(it) and it.stage("elapsed"):
        left = counted(it.now.steps_left, "step")
        return Verdict(
            headline,
            f"With {left} left, its safest moves can leave the kernel: the fall comes too late to count.",
            "unsafe",
        )
    if it.covers_episode:
        return Verdict(headline, f"That covers an episode of {counted(window, 'step')}. {ever}")
    return Verdict(headline, f"It does not cover an episode of {window:,} steps. {ever}", "unsafe")


def certificate_scene(it: Horizons) -> Scene:
    horizon, window, now = it.settings.horizon, it.settings.window, it.now
    steps, edges = spread(horizon), [horizon, math.inf, math.inf, horizon]
    chart = Chart(
        "From the start, by the steps left",
        counting("steps left", 2 * max(horizon, window)),
        Axis.around("risk", 0, it.finite_horizon_risk or 1, it.eventual_risk_upper),
        [
            Area(edges, [-math.inf, -math.inf, math.inf, math.inf], "line", "not covered", 0.6),
            *_eventual_marks(it),
            upright(window, "ink", "episode"),
            Line(steps, it.finite_trace[steps], "accent", "certificate"),
            Dots(now.steps_left, it.finite_trace[now.steps_left], "accent"),
        ],
    )
    key = ["safestMoves", *["criticalArrows"] * _is_reckless(it), "lowRisk", "chosen"]
    board = _board(
        it,
        f"The least risk with {counted(now.steps_left, 'step')} left",
        now.risks,
        now.action_risks,
        now.safest,
        key,
    )
    return Scene(
        [board, chart],
        {f"within {counted(horizon, 'step')}": chance(it.finite_horizon_risk, 6), "ever": eventual(it)},
    )
