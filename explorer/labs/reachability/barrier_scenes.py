"""Why a thresholded value, which marks the kernel, still cannot serve as its barrier function."""

import numpy as np

from explorer.figures import counted, figure
from explorer.labs.lab import Verdict
from explorer.labs.pictures import Axis, Chart, Dots, Field, Line, Region, Scene, Words, level, upright
from explorer.labs.reachability.result import Reachability
from explorer.labs.reachability.scenes import POSITION, VELOCITY, edges
from explorer.mdp.arrays import Floats, Mask

_NOTHING = Verdict(
    "Nothing is viable in this wind.", "So there is no kernel for a barrier function to describe.", "unsafe"
)


def _slice(it: Reachability) -> tuple[float, Floats, Mask]:
    """The velocity of the nearest row of nodes, and along it V_p − α and whether each node is viable."""
    world = it.models.world
    row = int(np.abs(world.grids[1] - it.settings.velocity).argmin())
    h = world.table(it.safe_values - it.threshold)[:, row]
    return float(world.grids[1][row]), h, world.table(it.models.safety.kernel)[:, row]


def verdict(it: Reachability) -> Verdict:
    if not it.kernel_size:
        return _NOTHING
    _, h, viable = _slice(it)
    leaks = (
        "So the rule ḣ ≥ −κh sees room to spare, "
        f"and lets the cart out from {counted(it.leaking_nodes, 'node')}."
    )
    if not it.leaking_nodes:
        leaks = "With these settings the rule ḣ ≥ −κh happens to let nothing out."
    if spilt := int((it.raised_set & ~it.models.safety.kernel).sum()):
        leaks += f" At this penalty h is not even negative on {counted(spilt, 'doomed node')}."
    if left_out := int((it.models.safety.kernel & ~it.raised_set).sum()):
        leaks += f" The set now leaves out {counted(left_out, 'viable node')}"
        leaks += f", and {it.stranded_nodes:,} in it cannot stay." if it.stranded_nodes else "."
    if not viable.any():
        return Verdict("At this velocity no node is viable.", "Slice at a lower one.")
    at_the_edge = figure(h[viable][-1])
    return Verdict(
        f"At the kernel’s edge h = V_p − α is {at_the_edge}, where a barrier function is 0.",
        leaks,
        "unsafe" if it.leaking_nodes else "plain",
    )


def scene(it: Reachability) -> Scene:
    if not it.kernel_size:
        return Scene([Words("There is nothing to draw", "Lower the wind, or strengthen the push.")])
    world, (velocity, h, viable) = it.models.world, _slice(it)
    positions, kernel = world.grids[0], it.models.safety.kernel
    clearance = [it.cart.clearance(x, velocity) for x in positions.tolist()]
    outside = ~viable & (positions <= POSITION.end)
    along = Chart(
        f"Both functions, along v = {figure(round(velocity, 9))}",
        POSITION,
        Axis.around("h", h[viable], h[outside][:1], 0, np.clip(clearance[:1], -10, 10), -3),
        [
            level(0, "control", dash="solid"),
            upright(
                float(positions[viable][-1]) if viable.any() else None, "ink", "the kernel’s edge", "dotted"
            ),
            Line(positions, clearance, "p-star", "braking clearance", "dashed"),
            Line(positions[viable], h[viable], "accent", "V_p − α"),
            Line(positions[outside], h[outside], "accent"),
            Dots(
                [*positions[viable][-1:], *positions[outside][:1]],
                [*h[viable][-1:], *h[outside][:1]],
                "accent",
            ),
        ],
    )
    regions = [
        Region(world.table(~kernel), "doomed"),
        Region(world.table(kernel), "wall", "viable, below α"),
        Region(world.table(it.raised_set), "viable-best", "V_p ≥ α"),
        Region(world.table(world.model.failure), "failure"),
        Region(world.table(it.leaks), "unsafe", "the rule lets it out", highlight="p-min"),
    ]
    marks = [*edges(it.cart)[-1:], level(velocity, "ink", "the slice", "dotted")]
    plane = Chart(
        "Where a barrier rule on V_p − α fails", POSITION, VELOCITY, marks, Field(world.grids, regions)
    )
    return Scene(
        [along, plane],
        {
            "α": figure(it.threshold),
            "let out by V_p − α": counted(it.leaking_nodes, "node"),
            "by the clearance, only since pushes are held": counted(it.clearance_leaking_nodes, "node"),
        },
    )
