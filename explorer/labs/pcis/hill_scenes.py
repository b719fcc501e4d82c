import numpy as np

from explorer.figures import (
    counted,
    figure,
    format_distinct,
)
from explorer.labs.lab import Verdict
from explorer.labs.pcis.hill import stretches
from explorer.labs.pcis.result import InvariantSets
from explorer.labs.pcis.scenes import promise
from explorer.labs.pictures import Area, Axis, Chart, Line, Scene, box, level, rows
from explorer.mdp.arrays import Mask
from explorer.worlds import hilltop

_PLACE = Axis("place x", -hilltop.EDGE, hilltop.EDGE)
_MOST_POINTS = 800


def _extent(cells: Mask) -> str:
    ends = stretches(cells)
    if len(ends) != 1:
        return f"{counted(len(ends), 'interval')}" if len(ends) else "empty"
    return "[{}, {}]".format(*(figure(round(end, 3)) for end in ends[0]))


def hill_verdict(it: InvariantSets) -> Verdict:
    hill, settings = it.hill, it.settings
    attempt, exact = hill.attempt, f"The exact set is {_extent(hill.exact)}."
    if not attempt.tentative.any():
        is_coarse = hill.learner.margin > hill.learner.beta * float(np.median(hill.learner.ridge.sigma))
        advice = (
            "The Lipschitz margin is the larger, so add cells."
            if is_coarse
            else "The margin for confidence is the larger, so add samples."
        )
        return Verdict(
            "Nothing is certified: the growing set shrank to nothing.",
            f"{exact} {advice * bool(hill.exact.any())}".strip(),
            "unsafe",
        )
    if not attempt.certified.any():
        short = int((attempt.tentative & ~attempt.checked.members).sum())
        reason = (
            "A fixed point lies just where its own data stop clearing the line, so other data often disagree."
        )
        return Verdict(
            f"Rejected: fresh data do not confirm {counted(short, 'cell')} of {_extent(attempt.tentative)}.",
            reason,
            "unsafe",
        )
    if not hill.is_sound:
        least, _ = format_distinct(hill.truth.stays[0][hill.truth.reference].min(), 1 - settings.lattice_risk)
        why = (
            "The confidence allows that, rarely."
            if hill.learner.keeps_margin
            else "Only the centres of the cells were checked."
        )
        return Verdict(
            "Accepted, and false: "
            f"within {_extent(attempt.certified)} the chance of staying falls to {least}.",
            why,
            "unsafe",
        )
    kept = promise(settings.steps, settings.lattice_risk)
    covers = (
        "The margin makes that hold between the centres of the cells too."
        if hill.learner.keeps_margin
        else "Without the margin, nothing promised that between the centres."
    )
    return Verdict(
        f"Accepted: the ball can be kept in {_extent(attempt.certified)} {kept}.",
        f"{covers} {exact}",
        "safe" if hill.learner.keeps_margin else "plain",
    )


def _bars(cells: Mask, height: float, half: float, colour: str, label: str) -> list[Area]:
    ends = stretches(cells)
    return [
        box(left, right, height - half, height + half, colour, label * (i == 0))
        for i, (left, right) in enumerate(ends)
    ]


def hill_scene(it: InvariantSets) -> Scene:
    hill, threshold = it.hill, 1 - it.settings.lattice_risk
    attempt, truth = hill.attempt, hill.truth
    grew = attempt.tentative.any()
    learned = attempt.checked if grew else attempt.last_tried
    bounds = np.where(learned.reference, learned.stays[0], np.nan)
    true = np.where(truth.reference, truth.stays[0], np.nan)
    edges = np.linspace(_PLACE.start, _PLACE.end, len(bounds) + 1).repeat(2)[1:-1]
    every = 1 + len(true) // _MOST_POINTS
    is_drawn = (
        (np.arange(len(true)) % every == 0) | ~np.roll(truth.reference, 1) | ~np.roll(truth.reference, -1)
    )
    chances = Chart(
        "A ball rolls off a hilltop at ±1, unless it is pushed back" if grew else "The last cells fell short",
        _PLACE,
        Axis.around("chance of staying", bounds, true, threshold, 1),
        [
            level(threshold, "p-min", "1 − ε"),
            Line(hilltop.lattice(len(true))[is_drawn], true[is_drawn], "ink", "truth"),
            Line(edges, bounds.repeat(2), "accent", "lower bound"),
        ],
        room=1.3,
    )
    accepted = attempt.certified.any()
    axis, captions = rows(["The set", *(f"Safe: {name}" for name in ("push left", "no push", "push right"))])
    bars = [
        *_bars(hill.exact, 0, 0.2, "viable-best", "exact"),
        *_bars(attempt.certified, 0, 0.1, "p-star", "certified"),
    ]
    if accepted:
        for push in range(len(hilltop.PUSHES)):
            bars += _bars(truth.safe_actions(0)[:, push], -1 - push, 0.2, "viable-best", "")
            bars += _bars(learned.safe_actions(0)[:, push], -1 - push, 0.1, "p-star", "")
    sets = Chart("What is certified", _PLACE, axis, [*bars, *captions])
    sigma = float(np.median(hill.learner.ridge.sigma))
    figures = {
        "β": figure(hill.learner.beta),
        "typical βσ": figure(hill.learner.beta * sigma),
        "Lipschitz margin": figure(hill.learner.margin),
    }
    return Scene([chances, sets], figures | {"features": f"{len(hilltop.KNOTS)} hat functions"})
