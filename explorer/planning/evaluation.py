"""The exact value of a fixed policy, as a line in the penalty: gain − charge · risk."""

from typing import NamedTuple

import numpy as np

from explorer.mdp.arrays import Floats, Ints
from explorer.mdp.jit import compiled
from explorer.planning.problem import Problem

_LEAK, _GAIN, _RISK, _SIDES = range(4)


class Evaluation(NamedTuple):
    gain: Floats
    """G: the discounted sum of excess rewards."""
    risk: Floats
    """ρ: the mean of discount^(time of failure)."""
    upper: Floats
    """Row x of the eliminated system, from column x + 1 on."""
    extent: Ints
    """How much of each such row is in use."""
    sides: Floats
    """The eliminated right-hand sides."""


@compiled
def bandwidth(problem: Problem) -> int:
    """The largest difference between the numbers of a state and a successor."""
    widest = 1
    states, actions, outcomes = problem.successors.shape
    for x in range(states):
        for a in range(actions):
            for i in range(outcomes):
                widest = max(widest, abs(problem.successors[x, a, i] - x))
    return widest


@compiled
def blank_evaluation(problem: Problem) -> Evaluation:
    states = len(problem.terminal)
    return Evaluation(
        np.zeros(states),
        np.zeros(states),
        np.empty((states, bandwidth(problem))),
        np.zeros(states, np.int32),
        np.empty((states, _SIDES)),
    )


@compiled
def evaluate(problem: Problem, policy: Ints, into: Evaluation, first_changed: int) -> None:
    """Solve the policy's linear system, reusing the rows of `into` before state `first_changed`.

    This is banded Gaussian elimination with the pivots of Grassmann, Taksar and Heyman: a pivot is the
    sum of what leaves a state, never one minus what stays. Nothing is subtracted, so even a risk of
    1e-100 has full relative precision, at any discount.
    """
    successors, probabilities, rewards, available, terminal, slip, discount, _ = problem
    gain, risk, upper, extent, sides = into
    states, actions, outcomes = successors.shape
    row = np.zeros(states)
    for x in range(first_changed, states):
        if terminal[x]:
            extent[x], sides[x, _GAIN], sides[x, _RISK] = 0, 0.0, 1.0
            continue
        choices = 0
        for a in range(actions):
            choices += available[x, a]
        stray = slip / choices
        first = last = x
        pay = fall = 0.0
        for a in range(actions):
            share = stray + (1 - slip) if a == policy[x] else stray
            if available[x, a] and share > 0:
                pay += share * rewards[x, a]
                for i in range(outcomes):
                    y, flow = successors[x, a, i], discount * share * probabilities[x, a, i]
                    if terminal[y]:
                        fall += flow
                    else:
                        row[y] += flow
                        first, last = min(first, y), max(last, y)

        leak = (1 - discount) + fall
        for y in range(first, x):
            flow = row[y]
            if flow > 0:
                row[y] = 0.0
                leak += flow * sides[y, _LEAK]
                pay += flow * sides[y, _GAIN]
                fall += flow * sides[y, _RISK]
                last = max(last, y + extent[y])
                # Unsigned indices spare numba its check for negative ones, so that the loop vectorises.
                for j in range(np.uint64(extent[y])):
                    row[np.uint64(y + 1) + j] += flow * upper[y, j]

        pivot = leak
        for y in range(x + 1, last + 1):
            pivot += row[y]
        scale = 1 / pivot
        row[x], extent[x] = 0.0, last - x
        for j in range(last - x):
            upper[x, j], row[x + 1 + j] = scale * row[x + 1 + j], 0.0
        sides[x, _LEAK], sides[x, _GAIN], sides[x, _RISK] = scale * leak, scale * pay, scale * fall

    for x in range(states - 1, -1, -1):
        pay, fall = sides[x, _GAIN], sides[x, _RISK]
        for j in range(extent[x] - 1, -1, -1):
            pay += upper[x, j] * gain[np.uint64(x + 1 + j)]
            fall += upper[x, j] * risk[np.uint64(x + 1 + j)]
        gain[x], risk[x] = pay, fall
