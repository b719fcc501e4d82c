"""What the optimal agent does from the start: what it intends, and what happens when it runs."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from explorer.cliff.solution import Solution
from explorer.figures import counted
from explorer.mdp.arrays import Ints
from explorer.mdp.sampling import sample_episodes
from explorer.safety.viability import viability
from explorer.worlds.grid import Tile

EPISODES = 100
_LEAST_STEPS = 30


class Ending(StrEnum):
    FALLS = "falls"
    ARRIVES = "arrives"
    IDLES = "idles"


@dataclass(frozen=True)
class IntendedPath:
    states: list[int]
    ending: Ending
    outcome: str


@dataclass(frozen=True)
class Run:
    states: Ints
    """By time and episode."""
    falls: list[int]
    """How many episodes have failed, by time."""
    summary: str


def intended_path(solution: Solution) -> IntendedPath:
    """Follow optimal actions without slip. Among tied paths show one that falls, since a tie counts."""
    mdp, world, optimal = solution.mdp, solution.world, solution.optimum.optimal_pairs
    start = world.start_state
    came_from, reached = {start: start}, [start]
    for x in reached:
        for y in mdp.successors[x, optimal[x], 0].tolist():
            if y not in came_from:
                came_from[y] = x
                reached.append(y)

    rests = (optimal & (mdp.successors[:, :, 0] == np.arange(len(optimal))[:, None])).any(axis=1)
    preference = np.where(mdp.failure, 3, rests * (1 + world.pays_goal))[reached]
    # With nowhere to rest the path is a loop, and is shown up to the last new cell.
    states = [reached[int(preference.argmax()) if preference.any() else -1]]
    while states[-1] != start:
        states.append(came_from[states[-1]])
    states.reverse()

    steps = counted(len(states) - 1, "step")
    if mdp.failure[states[-1]]:
        has_choice = optimal[states[:-1]].sum() >= len(states)
        could_survive = has_choice and viability(replace(mdp, available=optimal)).kernel[start]
        return IntendedPath(states, Ending.FALLS, f"{'may fall' if could_survive else 'falls'} after {steps}")
    if world.pays_goal[states].any():
        arrival = int(world.pays_goal[states].argmax())
        row, column = world.cells[states[arrival]]
        place = Tile(world.rows[row][column]).name.lower()
        return IntendedPath(states, Ending.ARRIVES, f"reaches the {place} in {counted(arrival, 'step')}")
    if not preference.any():
        return IntendedPath(states, Ending.IDLES, "circles for ever")
    return IntendedPath(states, Ending.IDLES, f"walks {steps} and stays" if states[1:] else "stays put")


def run(solution: Solution, rng: np.random.Generator) -> Run:
    """Sample episodes with slip, choosing evenly among tied actions, for twice the intended path or more."""
    path = intended_path(solution).states
    steps = max(_LEAST_STEPS, 2 * len(path))
    states = sample_episodes(solution.mdp, solution.optimum.optimal_pairs, path[0], EPISODES, steps, rng)
    failed = solution.mdp.failure[states]
    falls = failed.sum(axis=1).tolist()
    summary = f"{falls[-1]} of {EPISODES} fell within {steps} steps"
    if slip_count := _count_slip_falls(solution, states):
        summary += f", {'all' if slip_count == falls[-1] > 1 else slip_count} by slipping"
    if after_goal := int((failed[-1] & solution.world.pays_goal[states].any(axis=0)).sum()):
        summary += f", {after_goal} after the goal"
    changes = np.flatnonzero((states[1:] != states[:-1]).any(axis=1))
    shown = changes[-1] + 2 if len(changes) else 1
    return Run(states[:shown], falls[:shown], summary)


def _count_slip_falls(solution: Solution, states: Ints) -> int:
    """Count the failed episodes whose last exit from the kernel was not the move of an optimal action.

    `states` has shape (time, episode).
    """
    failed = states[:, solution.mdp.failure[states[-1]]]
    last_viable_time = len(failed) - 1 - solution.viability.kernel[failed][::-1].argmax(axis=0)
    episodes = np.arange(failed.shape[1])
    source, target = failed[last_viable_time, episodes], failed[last_viable_time + 1, episodes]
    intended = solution.optimum.optimal_pairs[source] & (
        solution.mdp.successors[source, :, 0] == target[:, None]
    )
    return int((~intended.any(axis=1)).sum())
