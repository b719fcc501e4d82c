"""The in-place Bellman backup of value iteration, with the model rearranged to make it quick."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorer.mdp.arrays import Floats, Mask
from explorer.mdp.jit import compiled, fused
from explorer.planning.problem import NEGLIGIBLE, Problem

type States = NDArray[np.uint32]

_SETTLED = 2e-15
_NO_MOVE = -1e300
_MOVE_BEST, _MOVE_ALL, _MOVE_REWARD, _STAY_ALL, _STAY_REWARD, _BEST_STEP, _TERMS = range(7)


class Backups(NamedTuple):
    """Actions that stay put are solved for, not iterated, so a state's value is the larger of two forms:
    that of the best move and that of staying. `terms` holds the coefficients of both.
    """

    targets: States
    """Successors of the moves. Other actions point past the last state, at a value that is always 0."""
    probabilities: Floats
    move_rewards: Floats
    terms: Floats


@compiled
def prepare(problem: Problem, charge: float) -> Backups:
    successors, probabilities, rewards, available, terminal, slip, discount, _ = problem
    states, actions, outcomes = successors.shape
    targets = np.full(successors.shape, states, np.uint32)
    move_rewards = np.full(rewards.shape, _NO_MOVE)
    terms = np.zeros((states, _TERMS))
    for x in range(states):
        if terminal[x]:
            terms[x, _MOVE_REWARD] = terms[x, _STAY_REWARD] = -charge
            continue
        moves = stays = 0
        all_rewards, stay_reward, best_reward = 0.0, -np.inf, -np.inf
        for a in range(actions):
            if available[x, a]:
                all_rewards += rewards[x, a]
                best_reward = max(best_reward, rewards[x, a])
                leaves = False
                for i in range(outcomes):
                    leaves |= successors[x, a, i] != x
                if leaves:
                    moves += 1
                    move_rewards[x, a] = rewards[x, a] / discount
                    for i in range(outcomes):
                        targets[x, a, i] = successors[x, a, i]
                else:
                    stays += 1
                    stay_reward = max(stay_reward, rewards[x, a])
        terms[x, _BEST_STEP] = best_reward / discount
        stray = slip / (moves + stays)
        moving = 1 / ((1 - discount) + discount * (1 - slip + stray * moves))
        staying = 1 / ((1 - discount) + discount * stray * moves)
        terms[x, _MOVE_BEST] = moving * discount * (1 - slip)
        terms[x, _MOVE_ALL] = moving * discount * stray
        terms[x, _MOVE_REWARD] = moving * stray * all_rewards if moves else -np.inf
        terms[x, _STAY_ALL] = staying * discount * stray
        terms[x, _STAY_REWARD] = (
            staying * (stray * all_rewards + (1 - slip) * stay_reward) if stays else -np.inf
        )
    return Backups(targets, probabilities, move_rewards, terms)


@fused
def back_up(
    backups: Backups,
    excess: Floats,
    restless: Mask,
    route: States,
    first: int,
    last: int,
    shape: tuple[tuple[int, ...], tuple[int, ...]],
) -> bool:
    """Update `route[first]` to `route[last]`, in either direction, and say whether any value still moves.

    `restless` marks the states that moved and are peaks, from which no move leads higher. `shape` has
    an entry for each action and each outcome: a tuple's length is known when compiling, so loops unroll.
    """
    targets, probabilities, move_rewards, terms = backups
    actions, outcomes = len(shape[0]), len(shape[1])
    step = 1 if first <= last else -1
    any_moved = False
    for k in range(abs(last - first) + 1):
        x = route[np.uint64(first + step * k)]
        best, total, size = _NO_MOVE, 0.0, 0.0
        for a in range(actions):
            if outcomes == 1:
                ahead = excess[targets[x, a, 0]]
            else:
                ahead = 0.0
                for i in range(outcomes):
                    ahead += probabilities[x, a, i] * excess[targets[x, a, i]]
            total += ahead
            size += abs(ahead)
            best = max(best, move_rewards[x, a] + ahead)
        move = terms[x, _MOVE_BEST] * best + (terms[x, _MOVE_ALL] * total + terms[x, _MOVE_REWARD])
        stay = terms[x, _STAY_ALL] * total + terms[x, _STAY_REWARD]
        value = max(move, stay)
        moved = abs(value - excess[x]) > _SETTLED * (abs(value) + terms[x, _STAY_ALL] * size) + NEGLIGIBLE
        restless[x] = moved & (terms[x, _BEST_STEP] + excess[x] >= best)
        excess[x] = value
        any_moved |= moved
    return any_moved
