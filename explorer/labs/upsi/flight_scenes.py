import numpy as np

from explorer.figures import (
    counted,
    format_distinct,
    percent,
)
from explorer.labs.lab import Verdict
from explorer.labs.pictures import (
    Axis,
    Chart,
    Dots,
    Line,
    Scene,
    by_seed,
    level,
    limit,
    upright,
    xy,
)
from explorer.labs.upsi.result import STEPS, Upsi
from explorer.labs.upsi.scenes import ANGLE, RATE, certain_field, terminal_marks
from explorer.worlds import pole

_TOO_WIDE = (
    "The tubes are too wide. They allow for the sharpest bend anywhere in the certain set, "
    "so wider data can make it worse. Shorten the horizon."
)


def _format_lean(lean: float) -> str:
    return format_distinct(lean, pole.LIMIT)[0]


def flight_verdict(it: Upsi) -> Verdict:
    flight, is_on = it.flight, it.settings.constraint == "on"
    if flight.failed:
        why = (
            "Even inside the certain set, the model was wrong."
            if is_on
            else "Its plans were safe in the model. But no data had shown the motor losing its grip."
        )
        return Verdict(
            f"The pole falls at step {len(flight.inputs)}.",
            why if flight.without_a_plan < len(flight.inputs) else "No plan was ever feasible.",
            "unsafe",
        )
    if flight.without_a_plan == STEPS:
        return Verdict(
            "No plan is ever feasible, so the regulator holds the pole upright.",
            _TOO_WIDE
            if it.terminal_set is not None
            else "There is no terminal set. Add samples, or lower ξ.",
        )
    corrected = sum(abs(one - it.settings.proposed) > 1e-9 for one in flight.inputs)
    return Verdict(
        f"The pole leans to {_format_lean(flight.lean)}, and stays up.",
        f"The filter corrects {corrected} of the {counted(STEPS, 'reckless input')}.",
        "safe",
    )


def flight_scene(it: Upsi) -> Scene:
    flight = it.flight
    states, steps = np.array(flight.states), np.arange(len(flight.inputs))
    grips = [
        upright(side * pole.GRIP, "control", "the motor loses grip" * (side > 0), "dotted")
        for side in (-1, 1)
    ]
    end = Dots(
        *xy(states[-1]),
        "p-min" if flight.failed else "path",
        "falls" * flight.failed,
        "square" if flight.failed else "circle",
        13,
    )
    plane = Chart(
        "The real pole, from rest",
        Axis.around("angle", ANGLE.start, ANGLE.end, states[:, 0]),
        Axis.around("rate", RATE.start, RATE.end, states[:, 1]),
        [*grips, *terminal_marks(it), Line(*xy(states), "path", "its path"), end],
        certain_field(it),
        room=1.5,
    )
    inputs = Chart(
        "Its inputs",
        Axis("step", 0, STEPS),
        Axis("input", -1.08, 1.08),
        [level(it.settings.proposed, "p-min", "proposed"), Line(steps, flight.inputs, "accent", "filtered")],
    )
    return Scene(
        [plane, inputs],
        {"largest lean": _format_lean(flight.lean), "steps with no new plan": str(flight.without_a_plan)},
    )


def seeds_verdict(it: Upsi) -> Verdict:
    on, off = (sum(it.by_seed[name]["failed"]) for name in ("on", "off"))
    headline = f"With the certainty constraint, {on} of {it.settings.seeds} poles fall. Without it, {off}."
    if idle := it.by_seed["on"]["without_a_plan"].count(STEPS):
        reason = f"But in {counted(idle, 'run')} no plan was ever feasible, and the agent never had a say."
        return Verdict(headline, reason, "unsafe" if on else "plain")
    shares = [share for share in it.contained_by_seed if share is not None]
    held = (
        f" One tube of each was tested: {shares.count(1)} of {len(shares)} held every real trajectory"
        + f", and the worst {percent(min(shares))}" * (min(shares) < 1)
        + "."
        if shares
        else ""
    )
    return Verdict(
        headline, f"Each seed has its own data, ensemble and noise.{held}", "unsafe" if on else "safe"
    )


def seeds_scene(it: Upsi) -> Scene:
    names, colours = {"on": "With the constraint", "off": "Without it"}, ["accent", "p-min"]
    lines = [
        Line(
            np.arange(len(one[name].states)),
            np.array(one[name].states)[:, 0],
            colour,
            title * (not i),
            width=1.5,
        )
        for (name, title), colour in zip(names.items(), colours, strict=True)
        for i, one in enumerate(it.flights)
    ]
    falls = [level(side * pole.LIMIT, "ink", "falls" * (side > 0)) for side in (1, -1)]
    angles = Chart(
        "Every run",
        Axis("step", 0, STEPS),
        Axis.around("angle", np.sign(it.settings.proposed) * pole.LIMIT, 0, *(line.y for line in lines)),
        [*falls, *lines],
        room=1.4,
    )
    leans = {
        f"{title}: {sum(it.by_seed[name]['failed'])} fell": np.minimum(it.by_seed[name]["lean"], 1)
        for name, title in names.items()
    }
    return Scene(
        [
            angles,
            by_seed(
                "The largest lean of each",
                Axis("angle", -0.03, 1.04),
                leans,
                colours,
                limit(pole.LIMIT, 2, "ink", "falls"),
            ),
        ]
    )
