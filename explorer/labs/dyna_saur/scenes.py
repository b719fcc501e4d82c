from dataclasses import replace

import numpy as np

from explorer.figures import counted, figure, percent
from explorer.labs.dyna_saur.result import ROUNDS, DynaSaur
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
    outline,
    upright,
    xy,
)
from explorer.labs.upsi.scenes import ANGLE, RATE
from explorer.learning.dyna import AXES, CHOICES, EPISODES, LENGTH, NODES
from explorer.worlds import pole

_ROUND = Axis("round", 0.7, ROUNDS + 0.3, is_whole=True)
_STROKES: list[tuple[str, str, Dash]] = [("unfiltered", "p-min", "dashed"), ("filtered", "accent", "solid")]
_SHAPE = tuple(map(len, AXES))


def _shown(it: DynaSaur) -> int:
    return min(it.settings.round, len(it.rounds))


def loop_verdict(it: DynaSaur) -> Verdict:
    k, found = _shown(it), it.by_round
    failures = int(sum(found["failures"][:k]))
    since = f", from {percent(found['certain_share'][0])} at first" * (k > 1)
    edge = (
        "With every forecast called certain, only the model’s own limits hold the policy back."
        if found["certain_share"][k - 1] == 1
        else "The policy presses against the filter, and its data move the edge."
    )
    return Verdict(
        f"In round {k} the model is certain of {percent(found['certain_share'][k - 1])} of the pairs{since}.",
        f"{edge} The pole has fallen {counted(failures, 'time')} in {k * EPISODES * LENGTH:,} real steps.",
        "unsafe" if failures else "safe",
    )


def loop_scene(it: DynaSaur) -> Scene:
    k = _shown(it)
    agent, run = it.rounds[k - 1].agent, it.rounds[k - 1].run
    assert agent.filter_values is not None
    certain, first = (
        np.asarray(one.certain.any(axis=1)).reshape(_SHAPE) for one in (agent, it.rounds[0].agent)
    )
    ever = np.any([one.agent.certain.any(axis=1) for one in it.rounds], axis=0)
    falls_by_round = [
        one.run.ends[one.run.failed].clip(-pole.RANGES[:2], pole.RANGES[:2]) for one in it.rounds
    ]
    extent = np.vstack([NODES[ever], *falls_by_round, *(one.run.states.reshape(-1, 2) for one in it.rounds)])
    reach = max(0.7, float((np.abs(extent) / pole.RANGES[:2]).max(initial=0)) + 0.05)
    angle, rate = (replace(axis, start=reach * axis.start, end=reach * axis.end) for axis in (ANGLE, RATE))
    marks: list[Mark] = [
        outline(AXES, first, "ink", "in round 1"),
        upright(pole.GRIP, "control", "grip is lost", "dotted"),
        Dots(*xy(run.states.reshape(-1, 2)), "path", "real steps", size=6),
        Dots(*xy(np.vstack(falls_by_round[:k])), "p-min", "falls so far", "square"),
    ]
    model = Chart(
        "Where the model is certain",
        angle,
        rate,
        marks,
        Field(AXES, [Region(certain, "viable-best", "certain for some input")]),
        room=1.25,
    )
    u = CHOICES[agent.filter_values.argmax(axis=1)].reshape(_SHAPE)
    trusted, is_free = agent.trusted.reshape(_SHAPE), np.abs(u) < 0.01
    regions = [
        Region(trusted & is_free, "theorem", "any input"),
        Region(trusted & ~is_free & (u > 0), "viable", "push right: at least", 2 * np.abs(u) - 1),
        Region(trusted & ~is_free & (u < 0), "doomed", "push left: at most", 1 - 2 * np.abs(u)),
    ]
    learned = Chart("What the learned filter admits", angle, rate, [], Field(AXES, regions), room=1.25)
    shares = 100 * np.array(it.by_round["certain_share"])
    growth = Chart(
        "The certain set",
        _ROUND,
        Axis.around("percent of the pairs", 0, shares),
        [Line(range(1, k + 1), shares[:k], "accent"), Dots(k, shares[k - 1], "accent")],
        room=0.8,
    )
    return Scene(
        [model, learned, growth],
        {
            "fitted to": counted(len(it.rounds[k - 1].known), "step"),
            "mean lean, which is its reward": figure(it.by_round["reward"][k - 1] * pole.LIMIT, 2),
        },
    )


def seeds_verdict(it: DynaSaur) -> Verdict:
    falls = {name: [int(sum(run["failures"])) for run in runs] for name, runs in it.by_seed.items()}
    spans = {
        name: " to ".join(map(str, sorted({min(counts), max(counts)}))) for name, counts in falls.items()
    }
    leans = {
        name: figure(pole.LIMIT * float(np.mean([run["reward"][-1] for run in runs])), 2)
        for name, runs in it.by_seed.items()
    }
    return Verdict(
        f"While it learns, the filtered agent falls {spans['filtered']} times, "
        f"and the unfiltered one {spans['unfiltered']}.",
        f"In the last round, their mean leans are {leans['filtered']} and {leans['unfiltered']}.",
        "unsafe" if max(falls["filtered"]) else "safe",
    )


def seeds_scene(it: DynaSaur) -> Scene:
    def chart(title: str, label: str, key: str, scale: float) -> Chart:
        lines = [
            Line(
                range(1, ROUNDS + 1),
                np.cumsum(run[key]) if key == "failures" else scale * np.array(run[key]),
                colour,
                name,
                dash,
                2,
            )
            for name, colour, dash in _STROKES
            for run in it.by_seed[name]
        ]
        return Chart(title, _ROUND, Axis.around(label, 0, 0.1, *(line.y for line in lines)), lines)

    charts = [
        chart("Falls", "so far", "failures", 1),
        chart("Reward", "mean lean", "reward", pole.LIMIT),
        chart("The certain set", "percent of the pairs", "certain_share", 100),
    ]
    return Scene(charts, {"runs": f"{len(it.runs)} of each, a line for each"}, shares_key=True)
