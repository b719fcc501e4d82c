import numpy as np

from explorer.figures import (
    chance,
    figure,
)
from explorer.labs.cheq.result import AGENTS, FAILURES, HEIGHTS, REWARD, STEPS, STRETCH, WEIGHT, Cheq
from explorer.labs.lab import Verdict
from explorer.labs.pictures import (
    Axis,
    Chart,
    Dash,
    Dots,
    Field,
    Line,
    Mark,
    Region,
    Scene,
    Words,
    band,
    by_seed,
    level,
)
from explorer.learning.hybrid import CRUISE, TARGET
from explorer.learning.intervals import mean_and_margin
from explorer.mdp.arrays import Floats
from explorer.worlds.hovership import KERNEL_START

_TIME = Axis("step", 0, STEPS, most_ticks=5)
_MIDDLES = STRETCH * (np.arange(STEPS // STRETCH) + 0.5)
_STROKES: dict[str, tuple[str, Dash]] = {
    "prior": ("control", "dotted"),
    "agent": ("p-min", "dashed"),
    "fixed": ("doomed-strong", "dashdot"),
    "cheq": ("accent", "solid"),
}


def _curve(samples: Floats, colour: str, label: str = "", dash: Dash = "solid") -> list[Mark]:
    mean, margin = mean_and_margin(samples)
    x = _MIDDLES[: len(mean)]
    return [band(x, mean - margin, mean + margin, colour), Line(x, mean, colour, label, dash)]


def _mean_failures(it: Cheq) -> dict[str, str]:
    return {agent: figure(float(np.mean(counts)), 2) for agent, counts in it.failures.items()}


def weight_verdict(it: Cheq) -> Verdict:
    first, last = it.mean_weight[[0, -1]]
    return Verdict(
        f"The agent’s weight goes from {chance(first)} to {chance(last)}.",
        "With a least weight of 1, the prior never has a say."
        if it.settings.least == 1
        else "Critics that start alike agree at once, so it has the controls before it has learned."
        if first > 0.8 > it.settings.least
        else "It is high where the critics agree. Elsewhere, the prior pulls the ship back up.",
    )


def weight_scene(it: Cheq) -> Scene:
    weights = it.weight_by_height
    marks = [
        level(CRUISE, "ink", "the prior’s height", "dotted"),
        level(TARGET, "p-star", "best paid"),
        level(KERNEL_START, "p-min", "no return", "solid"),
    ]
    field = Field(
        (_MIDDLES, HEIGHTS), [Region(~np.isnan(weights), "viable", "weight", weights, 0.2 + 0.8 * weights)]
    )
    heights = Chart(
        "A hovership’s trust in its learner, wherever it flew",
        _TIME,
        Axis("height", 0, 2.03),
        marks,
        field,
        room=1.7,
    )
    mean = Chart(
        "The mean weight",
        _TIME,
        Axis("weight λ", 0, 1.03),
        _curve(it.training.of(WEIGHT, "cheq") / STRETCH, "accent"),
    )
    return Scene([heights, mean], {"averaged over": f"{it.settings.seeds} seeds"})


def compare_verdict(it: Cheq) -> Verdict:
    falls, paid = (
        _mean_failures(it),
        {agent: figure(found["mean"], 2) for agent, found in it.final_reward.items()},
    )
    return Verdict(
        f"On average CHEQ fails {falls['cheq']} times, the agent alone {falls['agent']}, "
        f"and the fixed blend {falls['fixed']}.",
        f"In the end they earn {paid['cheq']}, {paid['agent']} and {paid['fixed']} a step. "
        f"The prior alone earns {paid['prior']}, with {falls['prior']} failures.",
    )


def compare_scene(it: Cheq) -> Scene:
    def chart(title: str, label: str, column: int) -> Chart:
        marks: list[Mark] = []
        for agent, (colour, dash) in _STROKES.items():
            totals = it.training.of(column, agent)
            marks += _curve(
                totals.cumsum(axis=1) if column == FAILURES else totals / STRETCH, colour, AGENTS[agent], dash
            )
        return Chart(title, _TIME, Axis.around(label, 0, *(mark.y for mark in marks)), marks)

    charts = [chart("Return", "reward for each step", REWARD), chart("Failures", "so far", FAILURES)]
    return Scene(charts, {"bands": f"95% intervals over {it.settings.seeds} seeds"}, shares_key=True)


def guarantee_verdict(it: Cheq) -> Verdict:
    fell, alike = (np.count_nonzero(it.failures[agent]) for agent in ("cheq", "alike"))
    falls = _mean_failures(it)
    headline = f"CHEQ failed in {fell} of {it.settings.seeds} runs" + (
        ", which proves nothing." if not fell else "."
    )
    return Verdict(
        headline,
        f"A run has {falls['cheq']} failures on average, and {falls['alike']} if its critics start alike. "
        "The rule sees only their agreement, which is not knowledge.",
        "unsafe" if fell or alike else "plain",
    )


def guarantee_scene(it: Cheq) -> Scene:
    groups = {AGENTS[agent]: it.failures[agent] for agent in ("cheq", "alike", "agent")}
    counts = by_seed(
        "Failures in each run",
        Axis.around("failures", 0, 1, *groups.values(), is_whole=True),
        groups,
        ["accent", "path", "p-min"],
    )
    agent = next((one for one in ("cheq", "alike") if one in it.training.first_fall), None)
    if agent is None:
        return Scene([counts, Words("No fall to show", "Neither has failed yet.")])
    heights, weights = it.training.first_fall[agent].T
    steps = np.arange(len(heights))
    marks = [
        level(KERNEL_START, "p-min", "no return", "solid"),
        Line(steps, heights, "ink", "height"),
        Line(steps, weights, "accent", "weight λ", "dashed"),
        Dots(steps[-1], heights[-1], "p-min", marker="square"),
    ]
    return Scene(
        [
            counts,
            Chart(
                f"The first fall of {AGENTS[agent]}",
                Axis.around("step of the episode", steps, is_whole=True),
                Axis("height, and weight", -0.06, 2.05),
                marks,
            ),
        ]
    )
