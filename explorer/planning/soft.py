"""Values with a bonus for entropy, after Massiani et al., "Viability of Future Actions". Without slip."""

from dataclasses import dataclass

import numpy as np

from explorer.errors import ConvergenceError
from explorer.mdp.arrays import Floats, Mask
from explorer.mdp.jit import compiled, fused
from explorer.mdp.kept import kept
from explorer.planning.mixtures import gain_and_risk, look_ahead
from explorer.planning.problem import Problem, expected
from explorer.planning.values import is_small

_SETTLED = 1e-13
_TIE = 1e-10
_MOST_NEWTON_SWEEPS = 200
_SWEEPS_OF_A_POLICY = 20
_FAINT = -40.0
"""The exponential of less than this adds nothing to 1."""


@dataclass(frozen=True, eq=False)
class SoftOptimum:
    problem: Problem
    temperature: float
    values: Floats
    """V(x) = α ln Σ exp(Q(x, a) / α)."""

    @kept
    def action_values(self) -> Floats:
        """Q; −∞ where an action is not available."""
        return look_ahead(self.problem, self.values)

    @kept
    def policy(self) -> Floats:
        """π = softmax(Q / α)."""
        return softmax(self.action_values / self.temperature)

    @kept
    def modes(self) -> Mask:
        """Every most likely action, ties included."""
        best = self.action_values.max(axis=1, keepdims=True)
        modes: Mask = self.problem.available & (self.action_values >= best - _TIE * (1 + np.abs(best)))
        return modes

    @kept
    def risk(self) -> Floats:
        """ρ of π, which is how fast V falls as the terminal states' worth does."""
        return gain_and_risk(self.problem, self.policy, np.zeros(len(self.values)))[1]


def soft_optimum(
    problem: Problem, temperature: float, worth: float, guess: Floats | None = None
) -> SoftOptimum:
    """`worth` is that of a terminal state. The problem's rewards are taken as they are, with no baseline."""
    values = np.where(problem.terminal, worth, 0.0 if guess is None else guess)
    _soft_value_iteration(problem, float(temperature), float(worth), values, is_small(problem))
    return SoftOptimum(problem, temperature, values)


def softmax(logits: Floats) -> Floats:
    """By row. A row that is all −∞ gives zeros."""
    weights = np.exp(logits - logits.max(axis=1, keepdims=True, initial=-np.finfo(float).max))
    chances: Floats = weights / np.maximum(1, weights.sum(axis=1, keepdims=True))
    return chances


@compiled
def _soft_value_iteration(
    problem: Problem, temperature: float, worth: float, values: Floats, evaluates: bool
) -> None:
    """Evaluating each sweep's policy exactly makes it Newton's method: few sweeps, at any discount."""
    policy, entropy = np.zeros(problem.rewards.shape), np.zeros(len(values))
    for _ in range(_MOST_NEWTON_SWEEPS if evaluates else int(100 / (1 - problem.discount))):
        if _soft_sweep(problem, temperature, values, policy, entropy):
            return
        if evaluates:
            gain, risk = gain_and_risk(problem, policy, temperature * entropy)
            for x in range(len(values)):
                values[x] = gain[x] + worth * risk[x]
        else:
            _follow(problem, temperature, values, policy, entropy)
    raise ConvergenceError("Soft value iteration did not settle.")


@fused
def _follow(problem: Problem, temperature: float, values: Floats, policy: Floats, entropy: Floats) -> None:
    """Sweeps that keep the policy. They need no exponentials, so they are much the cheaper."""
    successors, probabilities, rewards, _, terminal, _, discount, _ = problem
    live = [x for x in range(len(values)) if not terminal[x]]
    for _ in range(_SWEEPS_OF_A_POLICY):
        for x in live:
            total = temperature * entropy[x]
            for a in range(policy.shape[1]):
                total += policy[x, a] * (
                    rewards[x, a] + discount * expected(successors, probabilities, values, x, a)
                )
            values[x] = total


@compiled
def _soft_sweep(
    problem: Problem, temperature: float, values: Floats, policy: Floats, entropy: Floats
) -> bool:
    """Back up each state in place, note its policy and entropy, and say whether all stood still."""
    successors, probabilities, rewards, available, terminal, _, discount, _ = problem
    logits = np.empty(available.shape[1])
    is_settled = True
    for x in range(len(values)):
        if terminal[x]:
            continue
        best, size = -np.inf, temperature
        for a in range(len(logits)):
            logits[a] = -np.inf
            if available[x, a]:
                logits[a] = rewards[x, a] + discount * expected(successors, probabilities, values, x, a)
                if logits[a] > best:
                    best, size = logits[a], temperature + abs(logits[a]) + abs(rewards[x, a])
        total = surprise = 0.0
        for a in range(len(logits)):
            gap = (logits[a] - best) / temperature
            policy[x, a] = np.exp(gap) if gap > _FAINT else 0.0
            total += policy[x, a]
            surprise -= policy[x, a] * max(gap, _FAINT)
        for a in range(len(logits)):
            policy[x, a] /= total
        entropy[x] = np.log(total) + surprise / total
        value = best + temperature * np.log(total)
        is_settled &= abs(value - values[x]) <= _SETTLED * size / (1 - discount)
        values[x] = value
    return is_settled
