from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from typing import Any

import numpy as np

from explorer.labs.reachability.driving import Drive, drive, filters
from explorer.labs.reachability.settings import ReachabilitySettings
from explorer.labs.result import Result, Shared, reported
from explorer.mdp.arrays import Floats, Mask
from explorer.mdp.kept import kept
from explorer.mdp.model import FiniteMDP
from explorer.mdp.work import Work
from explorer.planning.certificates import Certificates, certify
from explorer.planning.problem import as_it_is
from explorer.planning.values import optimise
from explorer.safety.reachability import reachability_value
from explorer.safety.viability import Viability, kernel_within, viability
from explorer.worlds.cart import WALL, Cart
from explorer.worlds.discretised import DiscretisedWorld

DISCOUNT = 0.9
"""Of the safe value function, whose reward is the position over that of the wall."""
_GUST_TICKS = 5
_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class Models:
    world: DiscretisedWorld
    """With the wind always towards the wall. That is deterministic, as a safe value function needs."""
    safety: Viability
    """Against every wind."""
    certificates: Certificates | None
    """None if nothing is viable."""


@lru_cache(maxsize=4)
def _world(grid: str, push: float, disturbance: float) -> DiscretisedWorld:
    return Cart(push, disturbance).world(grid)


def _models(grid: str, push: float, disturbance: float) -> Work[Models]:
    world = _world(grid, push, disturbance)
    yield 0.5
    moves, (positions, _) = world.model.successors, world.nodes
    worst = FiniteMDP.build(moves[:, :, -1], positions[:, None] / WALL, positions >= WALL)
    safety = viability(worst)
    found = certify(as_it_is(worst, DISCOUNT), worst.rewards, safety) if safety.kernel.any() else None
    if disturbance:
        safety = viability(replace(world.model, failure=worst.failure, available=worst.available))
    return Models(replace(world, model=worst), safety, found)


def _reach(grid: str, push: float, disturbance: float, reach_discount: float) -> Work[Floats]:
    world = _world(grid, push, disturbance)
    yield 0.5
    return reachability_value(world.model.successors, WALL - world.nodes[0], reach_discount)


class Reachability(Result[ReachabilitySettings]):
    models = Shared("Building the grid", _models, keep=6)
    reach = Shared("Finding the reachability value", _reach, keep=16)

    @kept
    def cart(self) -> Cart:
        return Cart(self.settings.push, self.settings.disturbance)

    def unused(self, view: str) -> set[str]:
        if not self.settings.disturbance:
            return {"wind", "filters", "seed"}
        return set() if self.settings.wind == "gusts" else {"seed"}

    @kept
    def safe_values(self) -> Floats:
        return optimise(as_it_is(self.models.world.model, DISCOUNT), self.settings.penalty).values

    @kept
    def sets(self) -> dict[str, Mask]:
        return {
            "analytic": self.cart.clearances(self.models.world.nodes) > _ROUNDING,
            "viability": self.models.safety.kernel,
            "reachability": self.reach > 0,
            "safe_value": self.worth_at_least(self.inf_v),
        }

    def worth_at_least(self, threshold: float) -> Mask:
        return self.safe_values >= threshold * (1 - 1e-11)

    @kept
    def raised_set(self) -> Mask:
        return self.worth_at_least(self.threshold)

    @kept
    def leaks(self) -> Mask:
        return self._let_out_by(self.safe_values - self.threshold)

    def _let_out_by(self, h: Floats) -> Mask:
        """The viable nodes with h ≥ 0 at which the rule ḣ ≥ −κh allows a push that leaves the kernel.

        The slopes of h are taken inside the kernel, towards lower positions and velocities.
        """
        world, safety = self.models.world, self.models.safety
        h = np.where(safety.kernel & np.isfinite(h), h, np.nan)
        by_x, by_v = (
            np.diff(world.table(h), axis=axis, prepend=np.nan).ravel() / (grid[1] - grid[0])
            for axis, grid in enumerate(world.grids)
        )
        accelerations = np.array(world.actions) + self.settings.disturbance
        rates = (by_x * world.nodes[1])[:, None] + by_v[:, None] * accelerations
        allowed = rates >= -self.settings.barrier_rate * h[:, None]
        found: Mask = (allowed & safety.critical_pairs).any(axis=1) & (h >= 0)
        return found

    @kept
    def wishes(self) -> list[float]:
        return [self.settings.push * ("bcf".index(key) - 1) for key in self.settings.drive]

    @kept
    def drives(self) -> dict[str, Drive]:
        settings, wishes = self.settings, self.wishes
        gusts = (
            np.random.default_rng(settings.seed)
            .uniform(-1, 1, 1 + len(wishes) // _GUST_TICKS)
            .repeat(_GUST_TICKS)
        )
        winds = settings.disturbance * (
            gusts[: len(wishes)] if settings.wind == "gusts" else np.ones(len(wishes))
        )
        believed = self.cart if settings.filters == "robust" else Cart(settings.push)
        return {
            name: drive(wishes, winds.tolist(), one)
            for name, one in filters(believed, settings.barrier_rate).items()
        }

    @reported
    def sizes(self) -> dict[str, int]:
        """nodes in the `analytic`, `viability`, `reachability` and `safe_value` sets"""
        return {name: int(nodes.sum()) for name, nodes in self.sets.items()}

    @reported
    def disagreements(self) -> dict[str, int]:
        """nodes in just one of each two of those, as `analytic_viability` and so on"""
        return {f"{a}_{b}": int((self.sets[a] != self.sets[b]).sum()) for a, b in combinations(self.sets, 2)}

    @reported
    def kernel_size(self) -> int:
        """viable nodes, by the iteration"""
        return int(self.models.safety.kernel.sum())

    @reported
    def inf_v(self) -> float:
        """worst constrained value in the kernel"""
        return found.inf_v if (found := self.models.certificates) else np.inf

    @reported
    def p_separation(self) -> float | None:
        """above it, a threshold on the values gives the kernel"""
        return found.p_separation if (found := self.models.certificates) else None

    @reported
    def threshold(self) -> float:
        """α: inf V, plus the lift"""
        return self.inf_v + self.settings.lift

    @reported
    def leaking_nodes(self) -> int:
        """where a barrier rule on V_p − α lets the cart out of the kernel"""
        return int(self.leaks.sum())

    @reported
    def clearance_leaking_nodes(self) -> int:
        """the same for the braking clearance, which only the grid and its held inputs cause"""
        return int(self._let_out_by(self.cart.clearances(self.models.world.nodes)).sum())

    @reported
    def stranded_nodes(self) -> int:
        """nodes with V_p ≥ α from which that set cannot be kept to"""
        return int((self.raised_set & ~kernel_within(self.models.world.model, self.raised_set)).sum())

    @reported
    def runs(self) -> dict[str, dict[str, Any]]:
        """by filter: `positions`, `velocities`, `pushes`, `crashed_at`, and the seconds `overridden`"""
        return {name: vars(run) for name, run in self.drives.items()}
