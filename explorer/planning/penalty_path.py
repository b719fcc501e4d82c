"""Which penalties are unsafe, by following the optimal policy along the whole penalty axis.

A policy's value is a line in the penalty, so the optimal policy changes only where two lines cross.
Parametric policy iteration visits those crossings in order. Each switch lowers the risk,
so ties cannot cycle.
"""

import math
from dataclasses import dataclass

import numpy as np

from explorer.errors import ConvergenceError
from explorer.mdp.arrays import Floats, Ints, Mask
from explorer.mdp.jit import compiled
from explorer.planning.evaluation import evaluate
from explorer.planning.policy_iteration import policy_iteration
from explorer.planning.problem import NEGLIGIBLE, TIE, Problem, expected
from explorer.safety.viability import Viability

type Interval = tuple[float, float]


@dataclass(frozen=True)
class FlaggedCounts:
    """The number of flagged states as a step function of the penalty."""

    steps: list[tuple[float, int, int]]
    """From penalty 0 up: a penalty, the count exactly there, and the count from there to the next step."""

    @property
    def unsafe_penalties(self) -> list[Interval]:
        """Closed intervals in rising order. The last may end at infinity."""
        intervals: list[Interval] = []
        is_open = False
        for penalty, here, after in self.steps:
            if here:
                start = intervals.pop()[0] if is_open else penalty
                intervals.append((start, math.inf if after else penalty))
            is_open = after > 0
        return intervals


def least_safe_penalty(unsafe: list[Interval]) -> float | None:
    """p_min: the infimum of the safe penalties, if there are any."""
    if not unsafe or unsafe[0][0] > 0:
        return 0.0
    return unsafe[0][1] if unsafe[0][1] < math.inf else None


def flagged_counts(problem: Problem, viability: Viability) -> FlaggedCounts:
    if problem.slip == 1:
        exposed = int(viability.critical_pairs.any(axis=1).sum())
        return FlaggedCounts([(0.0, exposed, exposed)])
    return FlaggedCounts(_follow(problem, viability.critical_pairs, viability.time_to_failure))


@compiled
def _follow(problem: Problem, critical: Mask, time_to_failure: Ints) -> list[tuple[float, int, int]]:
    states, baseline = len(problem.terminal), problem.baseline
    charge = baseline
    _, policy, lines = policy_iteration(problem, charge)
    least_risk = _least_risk(problem, critical, time_to_failure)
    crossings, successor_policy = np.empty(states), policy.copy()
    steps = [(0.0, 0, 0)]
    for _ in range(1000 + 200 * problem.available.size):
        here, after, settled = _survey(
            problem, critical, least_risk, policy, lines.gain, lines.risk, charge, crossings, successor_policy
        )
        last_penalty, last_here, last_after = steps[-1]
        if charge - baseline <= last_penalty + 10 * TIE * (abs(charge) + abs(baseline)):
            steps[-1] = (last_penalty, max(last_here, here), after)
        elif here != last_after or after != last_after:
            steps.append((charge - baseline, max(here, last_after), after))

        charge = max(charge, crossings.min())
        if settled or charge == np.inf:
            return steps
        first_changed = states
        for x in range(states - 1, -1, -1):
            if crossings[x] <= charge + TIE / 10 * abs(charge):
                policy[x], first_changed = successor_policy[x], x
        evaluate(problem, policy, lines, first_changed)
    raise ConvergenceError("The penalty path did not end.")


@compiled
def _least_risk(problem: Problem, critical: Mask, time_to_failure: Ints) -> Floats:
    """For each state, a bound below the risk of leaving the kernel from it, under any policy and slip."""
    successors, discount = problem.successors, problem.discount
    least = np.full(len(critical), np.inf)
    for x in range(critical.shape[0]):
        for a in range(critical.shape[1]):
            if critical[x, a]:
                fall = time_to_failure[successors[x, a, 0]]
                least[x] = min(least[x], discount**fall if successors.shape[2] == 1 else 0.0)
    return least


@compiled
def _survey(
    problem: Problem,
    critical: Mask,
    least_risk: Floats,
    policy: Ints,
    gain: Floats,
    risk: Floats,
    charge: float,
    crossings: Floats,
    successor_policy: Ints,
) -> tuple[int, int, bool]:
    """Fill in, for each state, the charge at which a less risky action takes over, and which one.

    Returns the number of states flagged at `charge`, the number flagged from there to the next crossing,
    and whether none can be flagged again: that is so once every way out of the kernel is both worse and
    riskier than the action that is held.
    """
    successors, probabilities, rewards, available, terminal, _, discount, baseline = problem
    here = after = 0
    settled = True
    for x in range(len(policy)):
        crossings[x] = np.inf
        if terminal[x]:
            continue
        held = policy[x]
        held_gain = rewards[x, held] / discount + expected(successors, probabilities, gain, x, held)
        held_risk = expected(successors, probabilities, risk, x, held)
        touches = stays = False
        lowest_risk = np.inf
        for a in range(available.shape[1]):
            if not available[x, a]:
                continue
            other_risk = expected(successors, probabilities, risk, x, a)
            relief = held_risk - other_risk
            parallel = abs(relief) <= TIE * held_risk + NEGLIGIBLE
            if not critical[x, a] and (parallel or relief < 0):
                continue
            other_gain = rewards[x, a] / discount + expected(successors, probabilities, gain, x, a)
            loss = held_gain - other_gain
            if parallel:
                size = abs(held_gain) + abs(baseline) * held_risk
                stays |= loss <= TIE * size + NEGLIGIBLE
                continue
            crossing = loss / relief
            if critical[x, a]:
                touches |= abs(crossing - charge) <= 10 * TIE * (abs(charge) + abs(baseline))
            if relief > 0 and (max(crossing, charge), other_risk) < (crossings[x], lowest_risk):
                crossings[x], lowest_risk, successor_policy[x] = max(crossing, charge), other_risk, a
        here += touches or stays
        after += stays
        settled &= not stays and held_risk <= least_risk[x]
    return here, after, settled
