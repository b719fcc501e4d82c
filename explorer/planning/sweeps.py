"""Gauss-Seidel value iteration, for models too large for policy iteration.

Sweeps run forward and back until no value moves by more than rounding, relative to its own size. Two
things keep them few and cheap. A block of states is skipped while nothing that it reads has moved. And
the slowest errors arise around the peaks of the value, such as a goal that the agent slips off and
returns to, so those neighbourhoods get many small sweeps between the large ones.
"""

import numpy as np

from explorer.errors import ConvergenceError
from explorer.mdp.arrays import Floats, Ints, Mask
from explorer.mdp.jit import compiled
from explorer.planning.backups import Backups, States, back_up, prepare
from explorer.planning.problem import NEGLIGIBLE, Problem

_BLOCK = 32


def value_iteration(problem: Problem, charge: float) -> Floats:
    """The optimal excess values."""
    _, actions, outcomes = problem.successors.shape
    # Each sweep shrinks the error by the discount or more, so this many cover the whole range of floats.
    most_sweeps = 10 + int(2 * np.log(NEGLIGIBLE) / np.log(problem.discount))
    excess = np.append(np.where(problem.terminal, -charge, 0.0), 0.0)
    reads = _blocks_read(problem.successors)
    _settle(prepare(problem, charge), excess, *reads, most_sweeps, ((0,) * actions, (0,) * outcomes))
    return excess[:-1]


@compiled
def _blocks_read(successors: Ints) -> tuple[Ints, Ints]:
    """Block b reads the blocks `read[starts[b]:starts[b + 1]]`."""
    blocks = -(-len(successors) // _BLOCK)
    starts = np.zeros(blocks + 1, np.int32)
    read = np.empty(min(successors.size, blocks * blocks), np.int32)
    last_reader = np.full(blocks, -1, np.int32)
    count = 0
    for block in range(blocks):
        for y in successors[block * _BLOCK : (block + 1) * _BLOCK].ravel():
            other = np.uint32(y) // _BLOCK
            if last_reader[other] != block:
                last_reader[other], read[count] = block, other
                count += 1
        starts[block + 1] = count
    return starts, read


@compiled
def _settle(
    backups: Backups,
    excess: Floats,
    starts: Ints,
    read: Ints,
    most_sweeps: int,
    shape: tuple[tuple[int, ...], tuple[int, ...]],
) -> None:
    states, blocks = len(excess) - 1, len(starts) - 1
    everyone = np.arange(states, dtype=np.uint32)
    restless = np.zeros(states, np.bool_)
    moved_at, visited_at = np.zeros(blocks, np.int64), np.zeros(blocks, np.int64)
    clock = 0
    for sweep in range(most_sweeps):
        work = 0
        for step in range(2 * blocks):
            block = min(step, 2 * blocks - 1 - step)
            stale = False
            for j in range(starts[block], starts[block + 1]):
                stale |= moved_at[read[j]] >= visited_at[block]
            if stale:
                clock += 1
                work += _BLOCK
                visited_at[block] = clock
                first, last = block * _BLOCK, min(states, (block + 1) * _BLOCK) - 1
                if step >= blocks:
                    first, last = last, first
                if back_up(backups, excess, restless, everyone, first, last, shape):
                    moved_at[block] = clock
        if work == 0:
            return
        if sweep >= 3 and work > states // 8 and restless.any():
            near = _surroundings(backups.targets, restless, work // 16)
            for count in (len(near) // 8, len(near)):
                first, last = count - 1, int(np.int64(0))  # A literal would be compiled for apart.
                for _ in range(work // (4 * count) if count else 0):
                    first, last = last, first
                    if not back_up(backups, excess, restless, near, first, last, shape):
                        break
            for x in near:
                moved_at[x // _BLOCK] = clock
    raise ConvergenceError("Value iteration did not settle.")


@compiled
def _surroundings(targets: States, centres: Mask, room: int) -> States:
    """The `room` states nearest to the centres, nearest first; none if the centres would crowd them."""
    states = len(centres)
    near = np.empty(room, np.uint32)
    taken = np.zeros(states + 1, np.bool_)
    taken[states] = True
    count = done = 0
    for x in range(states):
        if centres[x]:
            if 2 * count >= room:
                return near[:0]
            near[count], taken[x] = x, True
            count += 1
    while done < count < room:
        for y in targets[near[done]].ravel():
            if not taken[y] and count < room:
                near[count], taken[y] = y, True
                count += 1
        done += 1
    return near[:count]
