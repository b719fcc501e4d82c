"""A world's solution together with its thresholds."""

import math
from dataclasses import dataclass, replace
from typing import Any, Self, overload

import numpy as np

from explorer.cliff.settings import checked, completed
from explorer.cliff.solution import Solution, pose_world
from explorer.mdp.kept import kept
from explorer.planning.certificates import Certificates, certify
from explorer.planning.penalty_path import FlaggedCounts, Interval, flagged_counts, least_safe_penalty
from explorer.planning.values import optimise
from explorer.safety.viability import Viability, viability
from explorer.worlds.grid import GridWorld
from explorer.worlds.world import World

MOST_CELLS_UNDER_SLIP = 2500
"""The exact penalty path is followed on maps with up to this many cells that are not walls."""

_NUMBERS = ["p_min", "p_z", "p_star", "p_separation", "t_f", "r_xu", "r_qu", "r_qv", "inf_v", "sup_vp"]


@dataclass(frozen=True, eq=False, repr=False)
class Findings[AnyWorld: World = GridWorld](Solution[AnyWorld]):
    """Has an attribute for each key of `solve --json`. None stands for what is undefined."""

    path: FlaggedCounts | None
    """The penalty path, where chance called for it."""

    def at_penalty(self, penalty: float) -> Self:
        """The same world at another penalty. The thresholds do not depend on it, and are kept."""
        penalty = checked("penalty", penalty)
        optimum = optimise(self.optimum.problem, penalty)
        return replace(self, settings=self.settings | {"penalty": penalty}, optimum=optimum)

    @property
    def can_fail(self) -> bool:
        return len(self.viability.doomed) > 0

    @kept
    def unsafe_penalties(self) -> list[Interval] | None:
        """Closed intervals, of which the last may end at infinity. None if `notes` says why."""
        if self.path is not None:
            return self.path.unsafe_penalties
        return None if self.viability.critical_pairs.any() else []

    @property
    def p_min(self) -> float | None:
        """None if no penalty is safe, or if `unsafe_penalties` is None."""
        return None if self.unsafe_penalties is None else least_safe_penalty(self.unsafe_penalties)

    @property
    def t_f(self) -> int:
        return self.viability.longest_fall

    @property
    def notes(self) -> list[str]:
        """Why a figure is missing, where the reason is a limit and not the mathematics."""
        if self.unsafe_penalties is not None:
            return []
        return [
            f"p_min was not computed: with {'random moves' if self.mdp.has_random_moves else 'slip'} that "
            f"takes too long beyond {MOST_CELLS_UNDER_SLIP:,} cells, "
            f"and this map has {len(self.world.cells):,}."
        ]

    def to_dict(self) -> dict[str, Any]:
        """What `solve --json` prints: plain data, with None for anything infinite or undefined."""
        intervals = self.unsafe_penalties
        return {
            "settings": dict(self.settings),
            **{key: _finite(getattr(self, key)) for key in [*_NUMBERS, "kernel_size"]},
            "unsafe_penalties": intervals and [[start, _finite(end)] for start, end in intervals],
            "unsafe_states": [list(cell) for cell in self.unsafe_states],
            "notes": self.notes,
            "error_bound": self.error_bound,
            "safety_measure": self.safety_measure,
            "values": np.ma.masked_invalid(self.values).tolist(),
            "optimal_actions": self.optimal_actions,
        }


@dataclass(frozen=True, eq=False, repr=False)
class Analysis[AnyWorld: World = GridWorld](Findings[AnyWorld]):
    """Of a world whose moves, but for slip, are certain."""

    certificates: Certificates

    @kept
    def viability(self) -> Viability:
        return self.certificates.viability

    @kept
    def unsafe_penalties(self) -> list[Interval] | None:
        return super().unsafe_penalties if self.settings["slip"] else self.certificates.unsafe_penalties

    @property
    def p_z(self) -> float:
        return self.certificates.p_z

    @kept
    def p_star(self) -> float | None:
        return self.certificates.p_star if self.can_fail else None

    @property
    def p_separation(self) -> float:
        return self.certificates.p_separation

    @property
    def r_xu(self) -> float:
        return self.certificates.r_xu

    @property
    def r_qu(self) -> float | None:
        return self.certificates.r_qu if self.can_fail else None

    @property
    def r_qv(self) -> float:
        return self.certificates.r_qv

    @property
    def inf_v(self) -> float:
        return self.certificates.inf_v

    @kept
    def sup_vp(self) -> float | None:
        penalty = np.array([self.settings["penalty"]])
        return float(self.certificates.sup_vp(penalty)[0]) if self.can_fail else None

    @property
    def zb_left(self) -> float | None:
        return None if self.sup_vp is None else float(self.certificates.zb_left(np.array(self.sup_vp)))

    @property
    def notes(self) -> list[str]:
        overflowed = {"p_Z": self.p_z, "p*": self.p_star}
        if self.settings["slip"] == 0 and self.p_min is None:
            overflowed = {"p_min": math.inf} | overflowed
        names = [name for name, value in overflowed.items() if value is not None and math.isinf(value)]
        too_large = f"After a fall of {self.t_f:,} steps, no float is large enough for {', '.join(names)}."
        return super().notes + [too_large] * bool(names)


class Uncertified(Findings[World]):
    """Of a world that the threshold theorem does not speak of."""

    p_z = p_star = p_separation = r_xu = r_qu = r_qv = inf_v = sup_vp = None

    @property
    def notes(self) -> list[str]:
        if not self.kernel_size:
            return ["No state is viable: no penalty can keep this world safe, and no state can be flagged."]
        return [
            "This world’s own moves are random, even with slip 0. Its kernel holds the states that survive "
            "every outcome, and the theorem, which needs certain moves, gives no p_Z or p*.",
            *super().notes,
        ]


@overload
def analyse(world: GridWorld, **settings: float) -> Analysis: ...
@overload
def analyse(world: World, **settings: float) -> Analysis[World] | Uncertified: ...
def analyse(world: World, **settings: float) -> Analysis[World] | Uncertified:
    """Everything that `solve` gives, and the thresholds p_min, p_Z, p* and p_separation."""
    settings = completed(settings)
    mdp, problem = pose_world(world, settings)
    safety = viability(mdp)
    is_random = mdp.slip > 0 or mdp.has_random_moves
    follows_path = mdp.slip == 1 or (is_random and len(world.cells) <= MOST_CELLS_UNDER_SLIP)
    path = flagged_counts(problem, safety) if follows_path else None
    found = world, settings, mdp, optimise(problem, settings["penalty"]), path
    if mdp.has_random_moves or len(safety.doomed) == len(safety.kernel):
        return Uncertified(*found)
    return Analysis(*found, certify(problem, mdp.rewards, safety))


def _finite(value: float | None) -> float | None:
    return value if value is not None and math.isfinite(value) else None
