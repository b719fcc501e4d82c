"""A world solved at one penalty."""

from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np

from explorer.cliff.settings import completed
from explorer.errors import InputError
from explorer.mdp.arrays import Floats, Ints, Mask, frozen
from explorer.mdp.kept import kept
from explorer.mdp.model import FiniteMDP
from explorer.planning.problem import Problem, pose
from explorer.planning.values import Optimum, optimise
from explorer.safety.viability import Viability, viability
from explorer.worlds.grid import GridWorld
from explorer.worlds.world import World


def action_bits(pairs: Mask) -> Ints:
    """For each state, a number with bit i set if action i is among the pairs."""
    bits: Ints = pairs @ (1 << np.arange(pairs.shape[1], dtype=np.int32))
    return bits


@dataclass(frozen=True, eq=False, repr=False)
class Solution[AnyWorld: World = GridWorld]:
    """Tables have the world's shape: a map's are by row and column."""

    world: AnyWorld
    settings: dict[str, float]
    mdp: FiniteMDP
    optimum: Optimum

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.world.title} at {self.settings}>"

    @kept
    def viability(self) -> Viability:
        return viability(self.mdp)

    @kept
    def values(self) -> Floats:
        """V_p; NaN on walls."""
        return frozen(self.world.table(self.optimum.values))

    @property
    def error_bound(self) -> float:
        return self.optimum.error_bound

    @kept
    def optimal_actions(self) -> list[Any]:
        """Every best action; none on failure cells, and None on walls."""
        pairs = self.optimum.optimal_pairs
        rows = np.ascontiguousarray(pairs).view(f"S{pairs.shape[1]}").ravel().tolist()
        named = {row: tuple(compress(self.world.actions, row)) for row in set(rows)}
        return self.world.listed(np.fromiter((list(named[row]) for row in rows), object, len(rows)))

    @kept
    def unsafe_pairs(self) -> Mask:
        """By state and action: optimal, yet leaving the kernel."""
        return frozen(self.optimum.optimal_pairs & self.viability.critical_pairs)

    @kept
    def unsafe_states(self) -> list[Any]:
        """The flagged cells, in row order."""
        return sorted(map(tuple, self.world.cells[np.flatnonzero(self.unsafe_pairs.any(axis=1))].tolist()))

    @property
    def kernel_size(self) -> int:
        return int(self.viability.kernel[: len(self.world.cells)].sum())

    @kept
    def safety_measure(self) -> list[Any]:
        """Λ; 0 outside the kernel, and None on walls."""
        return self.world.listed(self.viability.measure)


def solve[WorldT: World](world: WorldT, **settings: float) -> Solution[WorldT]:
    """Values and optimal actions at one penalty, without the thresholds, for a world of any size.

    The settings are `penalty`, `discount`, `slip`, `living_cost` and `goal_reward`.
    """
    settings = completed(settings)
    mdp, problem = pose_world(world, settings)
    return Solution(world, settings, mdp, optimise(problem, settings["penalty"]))


def pose_world(world: World, settings: dict[str, float]) -> tuple[FiniteMDP, Problem]:
    if not isinstance(world, World):
        raise InputError(
            "Expected a world from load_world, parse_map, discretise or from_gymnasium, "
            f"not a {type(world).__name__}."
        )
    mdp = world.mdp(
        slip=settings["slip"], living_cost=settings["living_cost"], goal_reward=settings["goal_reward"]
    )
    return mdp, pose(mdp, settings["discount"])
