"""The best return within a budget for discounted risk: the dual function, and the linear program."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from explorer.errors import ConvergenceError
from explorer.mdp.arrays import Floats, frozen
from explorer.mdp.kept import kept
from explorer.mdp.work import Work
from explorer.planning.mixtures import evenly
from explorer.planning.policy_iteration import policy_iteration
from explorer.planning.problem import Problem

_LARGE_MULTIPLIERS = [10.0**power for power in range(9, 280, 6)]
_CLOSE = 1e-10
_UNVISITED = 1e-9


class Plan(NamedTuple):
    """What a policy brings from the start."""

    gain: float
    risk: float

    @classmethod
    def of(cls, problem: Problem, excess_gain: float, risk: float) -> Plan:
        return cls(float(excess_gain + problem.baseline * (1 - risk)), float(risk))

    def worth(self, penalty: float) -> float:
        return self.gain - penalty * self.risk


@dataclass(frozen=True)
class Frontier:
    """The plans that are best at some penalty, by falling risk."""

    plans: list[Plan]
    least_risk: float

    @kept
    def kinks(self) -> list[float]:
        """The penalties at which each plan gives way to the next."""
        return [_crossing(*pair) for pair in pairwise(self.plans)]

    def best(self, penalty: float) -> Plan:
        """At a tie, the less risky."""
        return self.plans[bisect_right(self.kinks, penalty)]

    def dual(self, multiplier: float, budget: float) -> float:
        """d(λ) = V_λ(start) + λη."""
        return self.best(multiplier).worth(multiplier) + multiplier * budget

    def is_feasible(self, budget: float) -> bool:
        return _within(self.least_risk, budget)

    def multiplier(self, budget: float) -> float:
        """The least λ at which d is lowest. For a feasible budget."""
        over = sum(not _within(plan.risk, budget) for plan in self.plans)
        if over == len(self.plans):
            raise ConvergenceError(
                "The budget is so near the least risk that no float is a large enough multiplier."
            )
        return [0.0, *self.kinks][over]


def trace_frontier(problem: Problem, start: int) -> Work[Frontier]:
    """Solves where two known plans cross, until nothing better turns up there. Yields the share done."""

    def best(penalty: float) -> Plan:
        lines = policy_iteration(problem, penalty + problem.baseline)[2]
        return Plan.of(problem, lines.gain[start], lines.risk[start])

    unpaid = problem._replace(rewards=frozen(np.zeros(problem.rewards.shape)))
    least_risk = float(policy_iteration(unpaid, 1.0)[2].risk[start])
    for penalty in _LARGE_MULTIPLIERS:
        if _within((safest := best(penalty)).risk, least_risk):
            break
        yield 0.0
    done, waiting = [best(0.0)], [safest]
    while waiting:
        left, right = done[-1], waiting[-1]
        if _within(left.risk, right.risk):
            waiting.pop()
            continue
        between = best(penalty := _crossing(left, right))
        size = abs(left.gain) + abs(problem.baseline) + penalty * left.risk
        if (
            between.worth(penalty) > left.worth(penalty) + _CLOSE * size
            and right.risk < between.risk < left.risk
        ):
            waiting.append(between)
        else:
            done.append(waiting.pop())
        yield len(done) / (len(done) + 3 * len(waiting) + 1)
    # At penalty 0 the first plan can tie with a less risky one.
    while len(done) > 1 and done[1].gain >= done[0].gain - 1e-13 * (
        abs(done[0].gain) + abs(problem.baseline)
    ):
        del done[0]
    return Frontier(done, least_risk)


def _crossing(risky: Plan, careful: Plan) -> float:
    return max(0.0, (risky.gain - careful.gain) / (risky.risk - careful.risk))


def _within(risk: float, budget: float) -> bool:
    return risk <= budget * (1 + _CLOSE)


@dataclass(frozen=True, eq=False)
class Occupancy:
    visits: Floats
    """The discounted number of times that each action is intended at each state."""
    plan: Plan

    @kept
    def policy(self) -> Floats:
        """Zeros at the states that it never visits."""
        visits = np.where(self.visits > _UNVISITED, self.visits, 0.0)
        chances: Floats = visits / np.maximum(visits.sum(axis=1, keepdims=True), _UNVISITED)
        return chances


def best_within(problem: Problem, start: int, budget: float) -> Occupancy | None:
    """The linear program over occupancies, by HiGHS's simplex. None if that finds no solution."""
    from scipy import optimize, sparse

    x, a = np.nonzero(problem.available)
    pairs, states = np.arange(len(x)), len(problem.terminal)
    runs = problem.slip * evenly(problem.available)[x]
    runs[pairs, a] += 1 - problem.slip
    flows = runs[:, :, None] * problem.probabilities[x]
    places = problem.successors[x].ravel(), np.repeat(pairs, flows[0].size)
    arriving = sparse.csr_array((problem.discount * flows.ravel(), places), shape=(states, len(x)))
    leaving = sparse.csr_array((np.ones(len(x)), (x, pairs)), shape=(states, len(x)))
    pay = (runs * problem.rewards[x]).sum(axis=1) + problem.baseline * (1 - problem.discount)
    risk = problem.terminal @ arriving
    live = np.flatnonzero(~problem.terminal)
    linprog: Any = optimize.linprog  # Its stubs know nothing of sparse matrices.
    found = linprog(
        -pay / (np.abs(pay).max() or 1),  # The tolerances are absolute.
        A_ub=risk[None, :],
        b_ub=[budget],
        A_eq=(leaving - arriving)[live],
        b_eq=(live == start).astype(float),
        method="highs-ds",
        options={
            "presolve": False,
            "primal_feasibility_tolerance": 1e-10,
            "dual_feasibility_tolerance": 1e-10,
        },
    )
    if found.status != 0 or found.x is None:
        return None
    visits = np.zeros(problem.rewards.shape)
    visits[x, a] = found.x
    return Occupancy(visits, Plan(float(pay @ found.x), max(0.0, float(risk @ found.x))))
