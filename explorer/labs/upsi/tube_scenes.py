from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from explorer.figures import (
    figure,
    format_distinct,
    percent,
)
from explorer.filters.ellipsoids import rim
from explorer.labs.lab import Verdict
from explorer.labs.pictures import (
    Area,
    Axis,
    Chart,
    Dots,
    Line,
    Scene,
    band,
    level,
    xy,
)
from explorer.labs.upsi.result import TRAJECTORIES, Upsi
from explorer.labs.upsi.scenes import ANGLE, RATE, certain_field, terminal_marks
from explorer.mdp.arrays import Floats

_BROKEN = {
    "state": "cross the limit",
    "input": "need too much input",
    "certainty": "leave the certain set",
    "terminal": "miss the terminal set",
}


def _joined(paths: Sequence[Floats] | Floats) -> tuple[Floats, Floats]:
    points = np.concatenate([np.vstack([path, [np.nan, np.nan]]) for path in paths])
    return points[:, 0], points[:, 1]


def tube_verdict(it: Upsi) -> Verdict:
    held = (
        f"{percent(it.contained)} of {TRAJECTORIES} real trajectories stay in the tube shown at every step."
    )
    tone: Literal["safe", "unsafe"] = "safe" if it.contained == 1 else "unsafe"
    if not it.objections:
        return Verdict(f"The input {figure(it.settings.proposed)} passes.", held, tone)
    violations = " and ".join(_BROKEN[name] for name in it.objections[:2])
    why = f"The proposed input’s tube would {violations}. {held}"
    if it.filtered_input is None:
        return Verdict("No plan from here meets every constraint.", why, "unsafe")
    proposed, filtered = format_distinct(it.settings.proposed, round(it.filtered_input, 9))
    return Verdict(f"The filter turns {proposed} into {filtered}.", why, tone)


def _build_distance_chart(it: Upsi) -> Chart:
    """One dot for each trajectory, at the step where it is furthest from the plan relative to the tube."""
    distances = it.distances.max(axis=0)
    steps = 1 + it.distances.argmax(axis=0) + np.linspace(-0.35, 0.35, TRAJECTORIES)
    is_outside = distances > 1
    return Chart(
        "Each real trajectory",
        Axis("step", 0.4, it.settings.horizon + 0.6, is_whole=True, most_ticks=5),
        Axis.around("largest distance, in tube radii", 0, 1.1, distances),
        [
            level(1, "path", "tube’s edge", "solid"),
            Dots(
                steps[~is_outside],
                distances[~is_outside],
                "ink",
                f"{(~is_outside).sum()} stay",
                size=3.5,
                outline_opacity=0,
            ),
            Dots(
                steps[is_outside],
                distances[is_outside],
                "p-min",
                f"{is_outside.sum()} leave",
                "diamond",
                8,
                0,
            ),
        ],
        room=1.15,
    )


def tube_scene(it: Upsi) -> Scene:
    plan, steps = it.plan, np.arange(it.settings.horizon)
    rims = [centre + rim(shape) for centre, shape in zip(plan.centres[1:], plan.shapes[1:], strict=True)]
    proposed_plan, is_corrected = it.proposed_plan[0], bool(it.objections and it.feasible_plan)
    refused = [Line(*xy(proposed_plan.centres), "p-min", "refused", "dotted")] * is_corrected
    is_near = (np.abs(plan.centres) < [0.42, 0.95]).all()
    plane = Chart(
        "The plan: click to move it",
        Axis("angle", -0.45, 0.45, most_ticks=5) if is_near else ANGLE,
        Axis("rate", -1, 1) if is_near else RATE,
        [
            *terminal_marks(it),
            *refused,
            *(Area(*xy(points), "path", opacity=0.45) for points in rims),
            Line(*xy(plan.centres), "path", "plan" if it.feasible_plan else "refused plan", width=1.5),
            Dots(*xy(it.state), "path"),
        ],
        certain_field(it),
        click=("angle", "rate"),
        room=1.5,
    )
    x, lowest = (
        Axis("step", -0.3, len(steps) - 0.7, is_whole=True, most_ticks=4),
        (plan.certainties - plan.margins).clip(0),
    )
    refused_lowest = (proposed_plan.certainties - proposed_plan.margins).clip(0)
    certainty = Chart(
        "Certainty",
        x,
        Axis("tr(G)/2", -0.03, 1.03),
        [
            band(steps, lowest, plan.certainties, "accent"),
            level(it.settings.certainty, "p-min", "ξ"),
            Line(steps, plan.certainties, "accent"),
            Dots(steps, lowest, "accent", "less the margin", size=8),
            *[Line(steps, refused_lowest, "p-min", "refused", "dotted")] * is_corrected,
        ],
    )
    edges = [rim(shape) for shape in plan.shapes[1:]]
    seen = np.vstack(edges)
    containment = Chart(
        "Its ellipses, magnified",
        replace(Axis.around("angle error", seen[:, 0]), most_ticks=3),
        Axis.around("rate error", seen[:, 1]),
        [
            Line(*_joined(edges), "path", "earlier", width=0.8),
            Line(*xy(edges[-1]), "path", "last"),
        ],
        room=1.1,
    )
    figures = {
        "largest margin g": figure(plan.margins.max(), 2),
        "largest linearisation bound": figure(plan.errors.max(), 2),
        "furthest trajectory": f"{format_distinct(it.distances.max(), 1)[0]} of the radius",
    }
    return Scene([plane, containment, _build_distance_chart(it), certainty], figures)
