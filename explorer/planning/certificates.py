"""The thresholds of a deterministic model, after Massiani et al., "Safe Value Functions" (SVF).

Without slip the doomed states form an acyclic graph, so each threshold takes one pass over it.
"""

import math
from dataclasses import dataclass

import numpy as np

from explorer.errors import InputError
from explorer.mdp.arrays import Floats, Ints, Mask
from explorer.mdp.jit import compiled
from explorer.mdp.kept import kept
from explorer.planning.penalty_path import Interval
from explorer.planning.problem import TIE, Problem
from explorer.planning.values import constrained_excess
from explorer.safety.viability import Viability

_PENALTIES_IN_A_PASS = 8


@dataclass(frozen=True, eq=False)
class Certificates:
    """Everything here ignores slip. A supremum over nothing is −∞, and an infimum +∞."""

    problem: Problem
    viability: Viability
    r_xu: float
    r_qu: float
    r_qv: float
    inf_excess: float
    zb_holds_above: float
    """(Zb) holds at exactly the penalties above this one, which can be negative."""
    unsafe_penalties: list[Interval]

    @property
    def inf_v(self) -> float:
        return self.inf_excess + self.problem.baseline

    @property
    def p_z(self) -> float:
        return max(0.0, self.zb_holds_above)

    @property
    def p_min(self) -> float:
        return self.unsafe_penalties[0][1] if self.unsafe_penalties else 0.0

    @kept
    def p_separation(self) -> float:
        """Above it, every value outside the kernel is below every value inside."""
        worst_inside = np.full(len(self.problem.terminal), self.inf_excess)
        return max(0.0, _last_penalty_to_reach(self.problem, self.viability.doomed, worst_inside))

    @property
    def zb_right(self) -> float:
        """The right side of (Zb), which no penalty changes."""
        return self.r_qv + self.problem.discount * self.inf_v

    def zb_left(self, sup_vp: Floats) -> Floats:
        return self.r_qu + self.problem.discount * sup_vp

    def sup_vp(self, penalties: Floats) -> Floats:
        """The best penalised value outside the kernel, at each penalty."""
        return _best_doomed_values(self.problem, self.viability.doomed, penalties)

    def lemma_2_bound(self, penalties: Floats) -> Floats:
        """SVF Lemma 2: a bound above `sup_vp`."""
        discount = self.problem.discount
        delay: float = discount**self.viability.longest_fall
        return self.r_xu * (1 - discount * delay) / (1 - discount) - penalties * delay

    @property
    def p_star(self) -> float:
        """SVF Theorem 2. It can be negative, and overflows to ±∞ after a very long fall.

        The paper's bracket is regrouped, so that terms which cancel do so before γ^(−T_f) magnifies them.
        """
        discount, baseline = self.problem.discount, self.problem.baseline
        doomed_for_ever = self.r_xu / (1 - discount)
        bracket = _sum(_sum(doomed_for_ever, -baseline), (self.r_qu - self.r_qv) / discount, -self.inf_excess)
        delay: float = discount**self.viability.longest_fall
        magnified = bracket / delay if delay else bracket and math.copysign(math.inf, bracket)
        return _sum(magnified, -discount * doomed_for_ever)


def _sum(*terms: float) -> float:
    """Zero, where the terms cancel to within rounding."""
    total = sum(terms)
    return 0.0 if abs(total) < TIE / 100 * sum(map(abs, terms)) else total + 0.0


def certify(problem: Problem, rewards: Floats, viability: Viability) -> Certificates:
    """`rewards` are the model's own, which the paper's constants are read from."""
    if problem.successors.shape[2] != 1:
        raise InputError("The threshold theorem needs a model with one outcome for each action.")
    excess = constrained_excess(problem, viability)
    r_xu, r_qu, r_qv, inf_excess = _constants(
        rewards, problem.available, viability.viable_pairs, viability.kernel, excess
    )
    zb_fails_at = np.full(len(excess), (r_qv - r_qu) / problem.discount + inf_excess)
    last_unproved = _last_penalty_to_reach(problem, viability.doomed, zb_fails_at)
    tempting_at = _tempting_excess(problem, viability.viable_pairs, viability.critical_pairs, excess)
    last_unsafe = _last_penalty_to_reach(problem, viability.doomed, tempting_at)
    unsafe = [(0.0, last_unsafe)] if last_unsafe >= 0 else []
    return Certificates(problem, viability, r_xu, r_qu, r_qv, inf_excess, last_unproved, unsafe)


@compiled
def _constants(
    rewards: Floats, available: Mask, viable: Mask, kernel: Mask, excess: Floats
) -> tuple[float, float, float, float]:
    r_xu, r_qu, r_qv, inf_excess = 0.0, -np.inf, np.inf, np.inf
    for x in range(len(kernel)):
        if kernel[x]:
            inf_excess = min(inf_excess, excess[x])
        else:
            r_qu = max(r_qu, 0.0)  # Failure states belong to X_U, and pay 0.
        for a in range(available.shape[1]):
            if viable[x, a]:
                r_qv = min(r_qv, rewards[x, a])
            elif available[x, a]:
                r_qu = max(r_qu, rewards[x, a])
                if not kernel[x]:
                    r_xu = max(r_xu, rewards[x, a])
    return r_xu + 0.0, r_qu + 0.0, r_qv + 0.0, inf_excess


@compiled
def _tempting_excess(problem: Problem, viable: Mask, critical: Mask, excess: Floats) -> Floats:
    """For each doomed state, the least worth at which stepping into it ties with the best safe action."""
    successors, rewards = problem.successors, problem.rewards
    tempting = np.full(len(excess), np.inf)
    for x in range(critical.shape[0]):
        for a in range(critical.shape[1]):
            if critical[x, a]:
                rival = -np.inf
                for b in range(critical.shape[1]):
                    if viable[x, b]:
                        extra = (rewards[x, b] - rewards[x, a]) / problem.discount
                        rival = max(rival, extra + excess[successors[x, b, 0]])
                tempting[successors[x, a, 0]] = min(tempting[successors[x, a, 0]], rival)
    return tempting


@compiled
def _last_penalty_to_reach(problem: Problem, doomed: Ints, target: Floats) -> float:
    """The largest penalty at which some doomed state's excess is at least its `target`, which is consumed.

    A state meets its target if a successor meets (target − reward) / γ, so targets flow down to the
    failure states, whose excess is known.
    """
    charge = -np.inf
    for x in doomed[::-1]:
        if problem.terminal[x]:
            charge = max(charge, -target[x])
        for a in range(problem.available.shape[1]):
            if problem.available[x, a]:
                y = problem.successors[x, a, 0]
                target[y] = min(target[y], (target[x] - problem.rewards[x, a]) / problem.discount)
    penalty = charge - problem.baseline
    return 0.0 if abs(penalty) <= TIE * abs(problem.baseline) else penalty


@compiled
def _best_doomed_values(problem: Problem, doomed: Ints, penalties: Floats) -> Floats:
    successors, _, rewards, available, terminal, _, discount, baseline = problem
    best = np.full(len(penalties), -np.inf)
    # Reaching a state's row of the model costs more than the sums, so each pass serves several penalties.
    excess = np.empty((len(terminal), min(len(penalties), _PENALTIES_IN_A_PASS)))
    for first in range(0, len(penalties), _PENALTIES_IN_A_PASS):
        count = min(_PENALTIES_IN_A_PASS, len(penalties) - first)
        for x in doomed:
            for i in range(count):
                excess[x, i] = -(penalties[first + i] + baseline) if terminal[x] else -np.inf
            for a in range(available.shape[1]):
                if available[x, a]:
                    y, reward = successors[x, a, 0], rewards[x, a]
                    for i in range(count):
                        excess[x, i] = max(excess[x, i], reward + discount * excess[y, i])
            for i in range(count):
                value = 0.0 - penalties[first + i] if terminal[x] else excess[x, i] + baseline
                best[first + i] = max(best[first + i], value)
    return best
