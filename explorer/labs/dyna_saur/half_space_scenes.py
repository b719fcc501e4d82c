import numpy as np

from explorer.figures import (
    chance,
    figure,
    format_distinct,
)
from explorer.filters.ellipsoids import rim
from explorer.labs.dyna_saur.result import VIABLE, DynaSaur
from explorer.labs.lab import Verdict
from explorer.labs.pictures import Area, Axis, Chart, Dots, Line, Mark, Scene, box, rows, xy
from explorer.mdp.arrays import Floats

_CORNERS = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])
_NO_CENTRE = Verdict(
    "At u = 0 there is no half-space.", "It has no direction. Just beside it, nearly every action passes."
)


def _point(coordinates: Floats, digits: int = 2) -> str:
    return f"({', '.join(figure(round(float(one), 9), digits) for one in coordinates)})"


def _cut(normal: Floats, offset: float) -> Floats:
    """The corners of the box's part in the half-space."""
    points = []
    for here, there in zip(_CORNERS, np.roll(_CORNERS, -1, axis=0), strict=True):
        above, next_above = here @ normal - offset, there @ normal - offset
        points += [here] * int(above >= -1e-12)
        if above * next_above < 0:
            points.append(here + above / (above - next_above) * (there - here))
    return np.array(points)


def projection_verdict(it: DynaSaur) -> Verdict:
    if it.projected is None or it.w is None:
        return _NO_CENTRE
    reason = (
        "The direction of u says which way is safe. Its length, "
        f"{chance(float(np.hypot(*it.u)))}, says how strict the filter is, from 0 to 1."
        + " A longer u is drawn back to the rim."
        * bool(np.hypot(it.settings.u1, it.settings.u2) > 1)
    )
    if np.allclose(it.projected, it.proposed, rtol=0, atol=5e-9):
        return Verdict(f"The action {_point(it.proposed)} passes.", reason, "safe")
    digits = next((n for n in range(2, 9) if _point(it.proposed, n) != _point(it.projected, n)), 9)
    return Verdict(
        f"The filter moves {_point(it.proposed, digits)} to {_point(it.projected, digits)}.", reason
    )


def projection_scene(it: DynaSaur) -> Scene:
    def chart(title: str, names: tuple[str, str], keys: tuple[str, str], marks: list[Mark]) -> Chart:
        return Chart(
            title,
            Axis(names[0], -1.1, 1.1, most_ticks=3),
            Axis(names[1], -1.1, 1.1, most_ticks=3),
            marks,
            click=keys,
            is_square=True,
            is_dragged=True,
        )

    ball: list[Mark] = [
        Area(*xy(rim(np.eye(2), 97)), "safe", opacity=0.5),
        Line([0, it.u[0]], [0, it.u[1]], "path"),
        Dots(*xy(it.u), "path", "u", size=17),
    ]
    actions: list[Mark] = [Area(*xy(_CORNERS), "doomed", "refused")]
    figures = {}
    if it.w is not None and it.b is not None and it.projected is not None:
        actions += [
            Area(*xy(_cut(it.w, it.b)), "viable-best", "admitted"),
            Line(*xy(np.array([it.proposed, it.projected])), "ink", width=1.5),
            Dots(*xy(it.projected), "p-star", "filtered", "diamond", 22),
        ]
        figures = {
            "w": _point(it.w),
            "b": figure(round(it.b, 9)),
            "moved by": figure(round(float(np.hypot(*(it.projected - it.proposed))), 8)),
        }
    actions.append(Dots(*xy(it.proposed), "p-min", "proposed", size=14))
    return Scene(
        [
            chart("Drag u in the unit ball", ("u₁", "u₂"), ("u1", "u2"), ball),
            chart("Drag the action in its box", ("a₁", "a₂"), ("a1", "a2"), actions),
        ],
        figures,
    )


def gap_verdict(it: DynaSaur) -> Verdict:
    if not it.settings.u:
        return _NO_CENTRE
    low, high, *_ = format_distinct(*(round(end, 9) for end in it.admitted), -VIABLE, VIABLE)
    what = f"the actions from {low} to {high}" if low != high else f"only the action {low}"
    return Verdict(
        f"This u admits {what}, but only −{VIABLE} to {VIABLE} are viable.",
        "A half-space always keeps an end of the box. Here both ends fail, so no u is safe.",
        "unsafe",
    )


def gap_scene(it: DynaSaur) -> Scene:
    (low, high), x = it.admitted, Axis("action a", -1.05, 1.05)
    system = Chart(
        "x′ = 2a must stay between −1 and 1",
        x,
        Axis("next state", -2.1, 2.1),
        [
            box(-2, 2, -1, 1, "viable-best", "safe states"),
            Line([-1, 1], [-2, 2], "p-min", "fails"),
            Line([-VIABLE, VIABLE], [-1, 1], "p-star", "viable", width=4),
        ],
    )
    axis, captions = rows(["Viable", "Admitted"])
    bars = [
        box(-VIABLE, VIABLE, -0.2, 0.2, "p-star"),
        box(low - 0.004, high + 0.004, -1.2, -0.8, "p-min", "admitted, and fails"),
    ]
    inner = [box(max(low, -VIABLE), min(high, VIABLE), -1.2, -0.8, "p-star", "viable")] * (
        max(low, -VIABLE) < min(high, VIABLE)
    )
    return Scene(
        [system, Chart("A half-space cuts one side only", x, axis, [*bars, *inner, *captions])],
        {"length that fails": figure(round(it.unviable_admitted, 9))},
    )
