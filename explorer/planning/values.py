"""Penalised and constrained values, and all of the actions that are optimal."""

from dataclasses import dataclass

import numpy as np

from explorer.mdp.arrays import Floats, Mask, frozen
from explorer.mdp.jit import compiled
from explorer.mdp.kept import kept
from explorer.planning.evaluation import bandwidth
from explorer.planning.lassos import lasso_iteration, needs_loops
from explorer.planning.policy_iteration import policy_iteration
from explorer.planning.problem import NEGLIGIBLE, TIE, Problem, expected
from explorer.planning.sweeps import value_iteration
from explorer.safety.viability import Viability

_MOST_DIRECT_STATES = 3000
_MOST_DIRECT_WORK = 10**7


@dataclass(frozen=True, eq=False)
class Optimum:
    """The solution of the penalised problem at one penalty."""

    problem: Problem
    penalty: float
    excess: Floats

    @kept
    def values(self) -> Floats:
        """V_p, by state."""
        return frozen(
            np.where(self.problem.terminal, 0.0 - self.penalty, self.excess + self.problem.baseline)
        )

    @property
    def action_values(self) -> Floats:
        """Q_p, by state and intended action; NaN where an action is not available."""
        return self._choices[0]

    @property
    def optimal_pairs(self) -> Mask:
        """Every best action, ties included."""
        return self._choices[1]

    @property
    def error_bound(self) -> float:
        """No value is further than this from the truth: the Bellman residual over 1 − γ."""
        return self._choices[2] / (1 - self.problem.discount)

    @kept
    def _choices(self) -> tuple[Floats, Mask, float]:
        action_values, optimal, residual = _compare_actions(self.problem, self.penalty, self.excess)
        return frozen(action_values), frozen(optimal), residual


def optimise(problem: Problem, penalty: float) -> Optimum:
    return Optimum(problem, float(penalty), _optimal_excess(problem, penalty + problem.baseline))


def constrained_excess(problem: Problem, viability: Viability) -> Floats:
    """V − baseline: the best value without slip and with viable actions only. Meaningful on the kernel."""
    fenced = problem._replace(available=viability.viable_pairs, terminal=frozen(~viability.kernel), slip=0.0)
    return _optimal_excess(fenced, 0.0)


def is_small(problem: Problem) -> bool:
    """Whether a policy's linear system is cheap to solve."""
    states = len(problem.terminal)
    return states**3 <= _MOST_DIRECT_WORK or (
        states <= _MOST_DIRECT_STATES and states * bandwidth(problem) ** 2 <= _MOST_DIRECT_WORK
    )


def _optimal_excess(problem: Problem, charge: float) -> Floats:
    if is_small(problem):
        return policy_iteration(problem, charge)[0]
    return lasso_iteration(problem, charge) if needs_loops(problem) else value_iteration(problem, charge)


@compiled
def _compare_actions(problem: Problem, penalty: float, excess: Floats) -> tuple[Floats, Mask, float]:
    successors, probabilities, rewards, available, terminal, slip, discount, baseline = problem
    states, actions = available.shape
    action_values = np.full((states, actions), np.nan)
    optimal = np.zeros((states, actions), np.bool_)
    magnitudes = np.abs(excess)
    executed, sizes = np.empty(actions), np.empty(actions)
    # An excess is as precise as the charge, which loses digits when the penalty cancels the baseline.
    blur = (penalty + abs(baseline)) / abs(penalty + baseline) if baseline else 1.0
    residual = 0.0
    for x in range(states):
        if terminal[x]:
            continue
        best, choices, total, total_size = -1, 0, 0.0, 0.0
        for a in range(actions):
            if available[x, a]:
                executed[a] = rewards[x, a] + discount * expected(successors, probabilities, excess, x, a)
                sizes[a] = abs(rewards[x, a]) + discount * expected(
                    successors, probabilities, magnitudes, x, a
                )
                choices, total, total_size = choices + 1, total + executed[a], total_size + sizes[a]
                if best < 0 or executed[a] > executed[best]:
                    best = a
        stray = slip / choices
        residual = max(residual, abs((1 - slip) * executed[best] + stray * total - excess[x]))
        for a in range(actions):
            if available[x, a]:
                action_values[x, a] = baseline + (1 - slip) * executed[a] + stray * total
                size = (1 - slip) * max(sizes[a], sizes[best]) + stray * total_size
                if size > 0:
                    size = min(size + abs(baseline), size * blur)
                optimal[x, a] = slip == 1 or executed[best] - executed[a] <= TIE * size + NEGLIGIBLE
    return action_values, optimal, residual
