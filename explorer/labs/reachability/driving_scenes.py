import numpy as np

from explorer.labs.lab import Verdict
from explorer.labs.pictures import Area, Axis, Chart, Dash, Film, Line, Mark, Marker, Mover, Scene, Text, box
from explorer.labs.reachability.driving import START, TICK, Drive
from explorer.labs.reachability.result import Reachability
from explorer.labs.reachability.scenes import POSITION, VELOCITY, edge, edges
from explorer.labs.reachability.settings import FLAT_OUT
from explorer.worlds.cart import WALL

_CARTS: dict[str, tuple[str, str, Dash, Marker]] = {
    "none": ("no filter", "p-min", "dotted", "diamond"),
    "least_restrictive": ("least-restrictive", "accent", "solid", "square"),
    "barrier": ("barrier", "p-star", "dashed", "circle"),
}


def _fate(run: Drive, wishes: list[float]) -> str:
    if run.crashed_at is not None:
        return f"crashes after {run.crashed_at:g} s"
    first = next((i for i, push in enumerate(run.pushes) if push != wishes[i]), None)
    return (
        "has not had to step in"
        if first is None
        else f"steps in from {first * TICK:.1f} s and has not crashed"
    )


def verdict(it: Reachability) -> Verdict:
    runs, wishes = it.drives, it.wishes
    if not wishes:
        return Verdict(
            "Three carts wait for you.", "Hold Push, or the right arrow key. All three get the same wishes."
        )
    if it.cart.braking < 0:
        reason = "The kernel is empty, so no filter can help. Braking only puts the crash off."
        return Verdict("The wind can be stronger than the brakes.", reason, "unsafe")
    crash = runs["none"].crashed_at
    held = [runs[name].crashed_at is None for name in ("least_restrictive", "barrier")]
    headline = (
        "So far your own driving is safe."
        if crash is None
        else f"With no filter, you crash after {crash:g} s."
    )
    if crash is None and it.cart.clearance(runs["none"].positions[-1], runs["none"].velocities[-1]) <= 0:
        headline = "With no filter, you have left the kernel."
    least, barrier = (_fate(runs[name], wishes) for name in ("least_restrictive", "barrier"))
    reason = f"The least-restrictive filter {least}. The barrier filter {barrier}."
    if all(held) and runs["least_restrictive"].overridden and runs["barrier"].overridden and it.cart.braking:
        reason += " One waits for the edge and brakes fully; the other eases in."
    if not all(held):
        reason += " A filter is only as good as its model."
    return Verdict(headline, reason, "plain" if all(held) else "unsafe")


def scene(it: Reachability) -> Scene:
    times = TICK * np.arange(len(it.wishes) + 1)
    track: list[Mark] = [box(WALL, POSITION.end, -0.45, 2.8, "failure")]
    x, v = edge(it.cart)
    plane: list[Mark] = [
        box(0, WALL, VELOCITY.start, VELOCITY.end, "doomed"),
        Area([*x, 0] if x else [], [*v, -100] if x else [], "viable"),
        box(WALL, POSITION.end, VELOCITY.start, VELOCITY.end, "failure"),
        *(Line(line.x, line.y, "control", width=1) for line in edges(it.cart)[-1:]),
    ]
    pushes: list[Mark] = []
    for lane, (name, (title, colour, dash, marker)) in zip((2, 1, 0), _CARTS.items(), strict=True):
        run = it.drives[name]
        track += [
            Line([0, WALL], [lane, lane], "line", width=3),
            Text(START + 0.4, lane + 0.4, colour, title, "right"),
            Mover(
                run.positions,
                np.full(len(times), lane),
                colour,
                marker=marker,
                size=28 if marker == "diamond" else 19,
            ),
        ]
        plane += [
            Line(run.positions, run.velocities, colour, title, dash),
            Mover(run.positions, run.velocities, colour, marker=marker, size=12),
        ]
        steps = times[: len(run.pushes) + 1].repeat(2)[1:-1]
        pushes.append(
            Line(
                steps, run.pushes.repeat(2), colour, title, dash, 1.5 if name == "least_restrictive" else 2.5
            )
        )
    limit = 1.15 * it.settings.push
    pictures = [
        Chart(
            "Three carts, one driver",
            Axis("", -0.3, POSITION.end),
            Axis("", -0.45, 2.8),
            track,
            has_axes=False,
            is_banner=True,
        ),
        Chart("Their paths, over the kernel", POSITION, VELOCITY, plane),
        Chart(
            "The push that each one gets",
            Axis("seconds", 0, max(8, times[-1])),
            Axis("push u", -limit, limit),
            pushes,
        ),
    ]
    figures = {
        _CARTS[name][0]: f"overrode {run.overridden:g} s" for name, run in it.drives.items() if name != "none"
    }
    return Scene(
        pictures,
        figures,
        Film(
            [f"{time:.1f} s" for time in times], 0.7 * times[-1], starts_itself=it.settings.drive == FLAT_OUT
        ),
        shares_key=True,
    )
