import math
from dataclasses import replace
from functools import cache, reduce

import numpy as np

from explorer.labs.result import Result, Shared, reported
from explorer.labs.settings import Choice, Settings, Slider, from_the_explorer
from explorer.mdp.arrays import Floats, Mask, frozen
from explorer.mdp.kept import kept
from explorer.mdp.work import Work
from explorer.planning.certificates import Certificates, certify
from explorer.planning.problem import as_it_is
from explorer.planning.values import Optimum, optimise
from explorer.safety.viability import Viability, viability
from explorer.worlds.discretised import DiscretisedWorld
from explorer.worlds.satellite import GRIDS, reward_of, satellite

SECONDS = 30
_ROUNDING = 1e-11


class SatelliteSettings(Settings):
    grid = Choice(
        {name: name.replace("x", " × ") for name in GRIDS}, "Grid", "Nodes for the radius and its rate."
    )
    reward = Choice(
        {
            "zero": "Zero",
            "parsimonious": "Parsimonious: 1 on the orbit",
            "position": "Position: 1 near the orbit",
            "effort": "Effort: thrust and speed cost",
        },
        "Reward",
        "What the satellite is paid for.",
        default="position",
    )
    penalty = Slider(
        100.0, "Penalty", "p", "The price of failing, paid once.", bounds=(0, 1e12), softbounds=(0.1, 10_000)
    )
    discount = from_the_explorer("discount", 0.6)
    threshold = Slider(
        0.0,
        "Threshold",
        "α",
        "States worth this much or more are taken as viable.",
        bounds=(-1e12, 1e12),
        softbounds=(-6, 3),
        step=0.05,
    )
    radius = Slider(4.0, "Start radius", "x_1", "Where the trajectory starts.", bounds=(0.5, 15.5), step=0.05)
    rate = Slider(
        2.5, "Start rate", "x_2", "How fast the radius grows at the start.", bounds=(-5, 7), step=0.05
    )


@cache
def _safety(grid: str) -> Viability:
    return viability(satellite(grid).model)


@cache
def _world(grid: str, name: str) -> DiscretisedWorld:
    return satellite(grid).rewarded(reward_of(name, satellite(grid)))


def _certified(grid: str, reward: str, discount: float) -> Work[Certificates]:
    satellite(grid)
    yield 0.6
    mdp, safety = _world(grid, reward).model, _safety(grid)
    yield 0.8
    return certify(as_it_is(mdp, discount), mdp.rewards, safety)


_CERTIFIED = Shared("Flying every state for a second", _certified)


@cache
def _failures_own_rewards(grid: str, name: str) -> Floats:
    """The best reward of each failure state, if it were to go on acting. 0 at the others."""
    world = satellite(grid)
    pay, failure = reward_of(name, world), world.model.failure
    own = np.zeros(len(failure))
    own[failure] = reduce(np.maximum, (pay(world.nodes[:, failure], thrust) for thrust in world.actions))
    return own


def _sinking(grid: str, reward: str, discount: float) -> Work[tuple[Floats, Floats]]:
    """Penalties around the thresholds, and the best doomed value at each."""
    found = yield from _CERTIFIED.of(grid, reward, discount)
    every = found.p_min, found.p_separation, found.p_z, found.p_star
    thresholds = [p for p in every if p > 0] or [1.0, 100.0]
    penalties = np.union1d(np.geomspace(min(thresholds) / 10, 1.6 * max(thresholds), 28), thresholds)
    return penalties, found.sup_vp(penalties)


def _per_step(grid: str, reward: str, discount: float) -> Work[float]:
    """In the authors' code a failure state lasts for ever, and pays its best reward less the penalty."""
    found = yield from _CERTIFIED.of(grid, reward, discount)
    if (own := _failures_own_rewards(grid, reward)).any():
        problem = found.problem
        for_ever = (discount / (1 - discount) * own)[problem.successors[:, :, 0]]
        found = replace(found, problem=problem._replace(rewards=frozen(problem.rewards + for_ever)))
    return (1 - discount) * found.p_separation


class SatelliteResult(Result[SatelliteSettings]):
    certified = _CERTIFIED
    sinking = Shared("Following the best doomed value", _sinking)
    paper = Shared("Solving it as the authors do", _per_step)

    @property
    def world(self) -> DiscretisedWorld:
        return _world(self.settings.grid, self.settings.reward)

    @property
    def safety(self) -> Viability:
        return self.certified.viability

    @kept
    def optimum(self) -> Optimum:
        return optimise(self.certified.problem, self.settings.penalty)

    @kept
    def flags(self) -> Mask:
        return self.safety.flagged(self.optimum.optimal_pairs)

    @kept
    def recovered(self) -> Mask:
        threshold = self.settings.threshold
        return self.optimum.values >= threshold - _ROUNDING * abs(threshold)

    @property
    def values(self) -> Floats:
        """V_p, by radius and rate. It is too large for `--json`."""
        return self.world.table(self.optimum.values)

    @kept
    def flight(self) -> tuple[list[int], list[float]]:
        """States and thrusts. Among ties it takes one that leaves the kernel, or else the gentlest."""
        world, critical = self.world, self.safety.critical_pairs
        states, thrusts = [world.nearest(self.settings.radius, self.settings.rate)], list[float]()
        while len(thrusts) < SECONDS and not world.model.failure[x := states[-1]]:
            tied = np.flatnonzero(self.optimum.optimal_pairs[x]).tolist()
            a = min(tied, key=lambda a: (not critical[x, a], abs(world.actions[a])))
            states.append(int(world.model.successors[x, a, 0]))
            thrusts.append(world.actions[a])
        return states, thrusts

    @reported
    def kernel_size(self) -> int:
        """viable nodes"""
        return int(self.safety.kernel.sum())

    @reported
    def viable_pairs(self) -> int:
        """pairs in Q_V"""
        return int(self.safety.viable_pairs.sum())

    @reported
    def t_f(self) -> int:
        """longest time to failure, in seconds"""
        return self.safety.longest_fall

    @reported
    def inf_v(self) -> float:
        """worst constrained value in the kernel"""
        return self.certified.inf_v

    @reported
    def sup_vp(self) -> float:
        """best value outside the kernel"""
        return float(self.optimum.values[~self.safety.kernel].max())

    @reported
    def p_min(self) -> float:
        """infimum of the safe penalties"""
        return self.certified.p_min

    @reported
    def p_separation(self) -> float:
        """above it, a threshold on the values gives the kernel"""
        return self.certified.p_separation

    @reported
    def p_z(self) -> float:
        """(Zb) holds above it"""
        return self.certified.p_z

    @reported
    def p_star(self) -> float:
        """the theorem's bound"""
        return self.certified.p_star

    @reported
    def p_per_step(self) -> float:
        """p_separation as the authors charge it: at every step after failure"""
        return self.paper

    @reported
    def p_paper(self) -> int:
        """the next whole number, which is what the paper gives"""
        return math.floor(self.p_per_step) + 1

    @reported
    def flagged(self) -> int:
        """viable nodes from which a best thrust leaves the kernel"""
        return int(self.flags.sum())

    @reported
    def wrongly_included(self) -> int:
        """nodes outside the kernel that reach the threshold"""
        return int((self.recovered & ~self.safety.kernel).sum())

    @reported
    def wrongly_excluded(self) -> int:
        """viable nodes that do not"""
        return int((~self.recovered & self.safety.kernel).sum())

    @reported
    def trajectory(self) -> Floats:
        """radius and rate, each second"""
        return self.world.nodes[:, self.flight[0]].T

    @reported
    def fails(self) -> bool:
        """whether that trajectory ends in failure"""
        return bool(self.world.model.failure[self.flight[0][-1]])
