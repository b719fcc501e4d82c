"""The kernel by each method, over the one that the formula gives."""

from collections.abc import Sequence

import numpy as np

from explorer.figures import (
    counted,
    figure,
)
from explorer.labs.lab import Verdict
from explorer.labs.pictures import Axis, Chart, Field, Line, Mark, Region, Scene
from explorer.labs.reachability.result import Reachability
from explorer.worlds.cart import WALL, Cart

POSITION, VELOCITY = Axis("position", 0, 10.6), Axis("velocity", -3, 5)
_TITLES = {
    "viability": "Viability iteration",
    "reachability": "Reachability value > 0",
    "safe_value": "Safe value V_p ≥ inf V",
}


def edge(cart: Cart) -> tuple[list[float], list[float]]:
    """Of the analytic kernel, from its top left to its bottom right."""
    if cart.braking < 0:
        return [], []
    speeds = np.linspace(np.sqrt(2 * cart.braking * WALL), 0, 60)
    positions = WALL * (1 - np.linspace(1, 0, 60) ** 2)
    return [*positions, WALL], [*speeds, -100.0]


def edges(cart: Cart) -> Sequence[Mark]:
    calm = [Line(*edge(Cart(cart.push)), "control", "with no wind", "dashed", 1.5)] * (cart.disturbance > 0)
    return [*calm, Line(*edge(cart), "ink", "the formula", width=1.5)]


def verdict(it: Reachability) -> Verdict:
    apart = it.disagreements
    if it.cart.braking < 0:
        found = (
            f"The grid finds {counted(it.kernel_size, 'viable node')}, by rounding the wind away."
            if it.kernel_size
            else "The iteration agrees."
        )
        return Verdict("The wind is stronger than the brakes, so nothing is viable.", found, "unsafe")
    misjudged = {name: f"{apart[f'analytic_{name}']:,}" for name in _TITLES}
    reach = safe = "gives the same set as the iteration"
    if apart["viability_reachability"]:
        reach = f"misjudges {misjudged['reachability']}, since its discount forgives a late crash"
    if apart["viability_safe_value"]:
        safe = f"misjudges {misjudged['safe_value']}: it needs p above {figure(it.p_separation or 0.0, 4)}"
    nodes = counted(apart["analytic_viability"], "node")
    return Verdict(
        "Against the formula, "
        f"the iteration misjudges {nodes}{', by rounding' * bool(apart['analytic_viability'])}.",
        f"The reachability value {reach}. The safe value {safe}.",
    )


def scene(it: Reachability) -> Scene:
    world, truth = it.models.world, it.sets["analytic"]

    def chart(name: str) -> Chart:
        found = it.sets[name]
        regions = [
            Region(world.table(~truth), "doomed", "doomed"),
            Region(world.table(truth), "viable-best", "viable"),
            Region(world.table(world.model.failure), "failure", "wall"),
            Region(world.table(found & ~truth), "p-min", "wrongly in", highlight="p-min"),
            Region(world.table(~found & truth), "path", "wrongly out", highlight="path"),
        ]
        title = f"{_TITLES[name]}: {it.disagreements[f'analytic_{name}']:,} wrong"
        return Chart(title, POSITION, VELOCITY, edges(it.cart), Field(world.grids, regions))

    names = {
        "analytic": "formula",
        "viability": "iteration",
        "reachability": "reachability",
        "safe_value": "safe value",
    }
    separation = {} if it.p_separation is None else {"p_separation": figure(it.p_separation)}
    return Scene(
        [chart(name) for name in _TITLES],
        {names[name]: counted(size, "node") for name, size in it.sizes.items()} | separation,
        shares_key=True,
    )
