"""Bounds on the least eventual risk that hold in spite of rounding.

Write T for the backup, (Tv)(x) = min over a of E[v(x')]. The risk is T's least fixed point, so every U with
TU ≤ U lies above it. Once the states of risk 0 are fixed, no end component is left, the fixed point is the
only one, and every L with L ≤ TL lies below it. Each test here leaves room for its own rounding errors.
"""

from typing import NamedTuple

import numpy as np

from explorer.mdp.arrays import Floats, Ints, Mask, frozen
from explorer.mdp.jit import compiled, inlined
from explorer.mdp.model import FiniteMDP

_UNDERFLOW = 1e-300


class Jumps(NamedTuple):
    """A model without its self-loops, which take time and decide nothing."""

    successors: Ints
    chances: Floats
    available: Mask
    rounding: float
    """Above the relative error of a mean, and of the probabilities in it."""


def jumps_of(model: FiniteMDP) -> Jumps:
    leaving = model.probabilities * (model.successors != np.arange(len(model.failure))[:, None, None])
    total = np.einsum("xai->xa", leaving)[:, :, None]
    leaving /= np.where(total > 0, total, 1)
    rounding = (2 * leaving.shape[2] + 8) * float(np.finfo(float).eps)
    return Jumps(model.successors, frozen(leaving), model.available, rounding)


@inlined
def _mean(jumps: Jumps, bound: Floats, x: int, a: int, side: float) -> float:
    """Rounded up if `side` is 1, and down if it is −1."""
    total = 0.0
    for i in range(jumps.successors.shape[2]):
        total += jumps.chances[x, a, i] * bound[np.uint32(jumps.successors[x, a, i])]
    return total * (1 + side * jumps.rounding) + side * _UNDERFLOW


@compiled
def tighten(jumps: Jumps, order: Ints, bound: Floats, side: float) -> float:
    """A sweep, after which an upper (`side` 1) or lower (−1) bound still holds. Gives its relative move."""
    moved = 0.0
    for x in order:
        least = np.inf
        for a in range(jumps.available.shape[1]):
            if jumps.available[x, a]:
                least = min(least, _mean(jumps, bound, x, a, side))
        if side * (bound[x] - least) > 0:
            moved = max(moved, abs(bound[x] - least) / (bound[x] + least))
            bound[x] = least
    return moved


@compiled
def keeping_within(jumps: Jumps, order: Ints, upper: Floats) -> Mask:
    """The pairs of these states whose mean of `upper` is no higher. If each has one, the bound is proved."""
    pairs = np.zeros(jumps.available.shape, np.bool_)
    for x in order:
        for a in range(jumps.available.shape[1]):
            pairs[x, a] = jumps.available[x, a] and min(1.0, _mean(jumps, upper, x, a, 1.0)) <= upper[x]
    return pairs


@compiled
def sink(jumps: Jumps, order: Ints, guess: Floats, slack: float) -> bool:
    """Lower each state that fails L ≤ TL, by `slack` more than it must. If none fails, the bound is proved.

    The test is on differences, and the slack never takes a state past a successor. So where a policy could
    loiter for longer than rounding can tell from for ever, the guess goes flat there, and passes.
    """
    successors, chances, available, rounding = jumps
    is_proved = True
    for x in order:
        for a in range(available.shape[1]):
            here, lowest, rise, fall = guess[x], guess[x], 0.0, 0.0
            for i in range(successors.shape[2]):
                there = guess[np.uint32(successors[x, a, i])]
                flow = chances[x, a, i] * (there - here)
                rise, fall = rise + max(flow, 0.0), fall + max(-flow, 0.0)
                lowest = min(lowest, there if chances[x, a, i] > 0 else here)
            shortfall = fall * (1 + rounding) + _UNDERFLOW - rise
            if lowest < here and shortfall > 0:
                is_proved, enough = False, here - shortfall
                guess[x] = max(enough * (1 - slack) - _UNDERFLOW, lowest)
                for i in range(successors.shape[2]):
                    there = guess[np.uint32(successors[x, a, i])]
                    if chances[x, a, i] > 0 and there < here and guess[x] < there <= enough:
                        guess[x] = there
    return is_proved
