"""Where each intended action leads, with slip counted in."""

from dataclasses import replace

import numpy as np

from explorer.errors import InputError
from explorer.mdp.arrays import Floats, Ints, Mask, frozen
from explorer.mdp.jit import compiled
from explorer.mdp.model import FiniteMDP

MOST_OUTCOMES = 50_000_000
_LEAST_CHANCE = float(np.finfo(float).tiny)


def spelled_out(mdp: FiniteMDP) -> FiniteMDP:
    """The same process with no slip of its own. A pair lists each state that it can lead to, once."""
    states, actions, outcomes = mdp.successors.shape
    width = min(states, outcomes * (actions if mdp.slip else 1))
    if states * actions * width > MOST_OUTCOMES:
        raise InputError(
            f"This world has {states * actions * width:,} outcomes, with slip. "
            f"The limit is {MOST_OUTCOMES:,}."
        )
    successors, chances, rewards = _spell_out(
        mdp.successors, mdp.probabilities, mdp.rewards, mdp.available, mdp.slip, width
    )
    used = max(1, int(chances.any(axis=(0, 1)).sum()))
    return replace(
        mdp,
        successors=frozen(np.ascontiguousarray(successors[:, :, :used])),
        probabilities=frozen(np.ascontiguousarray(chances[:, :, :used])),
        rewards=frozen(rewards),
        slip=0.0,
    )


@compiled
def _spell_out(
    successors: Ints, probabilities: Floats, rewards: Floats, available: Mask, slip: float, width: int
) -> tuple[Ints, Floats, Floats]:
    states, actions, outcomes = successors.shape
    targets, chances = np.empty((states, actions, width), np.int32), np.zeros((states, actions, width))
    pay, slots = np.zeros((states, actions)), np.full(states, -1, np.int32)
    for x in range(states):
        choices = 0
        for a in range(actions):
            choices += available[x, a]
        for a in range(actions):
            used = 0
            for run in range(actions):
                if available[x, a] and available[x, run] and (run == a or slip > 0):
                    share = slip / choices + (1 - slip) * (run == a)
                    pay[x, a] += share * rewards[x, run]
                    for i in range(outcomes):
                        if probabilities[x, run, i] > 0:
                            y = successors[x, run, i]
                            if slots[y] < 0:
                                slots[y], targets[x, a, used] = used, y
                                used += 1
                            # What can happen must not underflow into what cannot.
                            chances[x, a, slots[y]] += max(share * probabilities[x, run, i], _LEAST_CHANCE)
            for i in range(width):
                if i < used:
                    slots[targets[x, a, i]], chances[x, a, i] = -1, min(chances[x, a, i], 1.0)
                else:
                    targets[x, a, i] = x
    return targets, chances, pay


def mean_ahead(successors: Ints, weights: Floats, values: Floats) -> Floats:
    """By pair, the weighted sum of the successors' values. `values` and `weights` can have a batch axis."""
    rows = frozen(np.ascontiguousarray(values.reshape(-1, len(successors)), dtype=float))
    means = _mean_ahead(successors, frozen(weights.reshape(-1, *successors.shape)), rows)
    return means.reshape(values.shape + successors.shape[1:2])


@compiled
def _mean_ahead(successors: Ints, weights: Floats, values: Floats) -> Floats:
    states, actions, outcomes = successors.shape
    means = np.empty((len(values), states, actions))
    for row in range(len(values)):
        own = min(row, len(weights) - 1)
        for x in range(states):
            for a in range(actions):
                total = 0.0
                for i in range(outcomes):
                    total += weights[own, x, a, i] * values[row, np.uint32(successors[x, a, i])]
                means[row, x, a] = total
    return means


def action_risks(model: FiniteMDP, risks: Floats) -> Floats:
    """The mean of `risks` after each pair of a spelled-out model; infinite where it is not available."""
    return np.where(model.available, mean_ahead(model.successors, model.probabilities, risks), np.inf)
