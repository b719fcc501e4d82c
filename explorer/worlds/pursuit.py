"""A yard with a dock, and a guard whose level of cunning is not known. A state is both their cells."""

from dataclasses import dataclass

import numpy as np

from explorer.mdp.arrays import Floats, Ints, Mask
from explorer.mdp.kept import kept
from explorer.mdp.model import FiniteMDP
from explorer.worlds.grid import GridWorld

LEVELS = ("wanders", "chases", "intercepts")
YARD = GridWorld(("..D..", ".....", ".#.#.", ".....", "..S.."))
POST = (1, 2)
SLIP = 0.05
WHIM = 0.3
"""The chance that a guard of any level moves at random."""


@dataclass(frozen=True, eq=False)
class Pursuit:
    """Both move at once. The agent is caught if they meet or swap cells, and is safe once it has docked."""

    yard: GridWorld = YARD

    @property
    def size(self) -> int:
        return len(self.yard.cells)

    @kept
    def moves(self) -> Ints:
        """The agent's, by cell and action."""
        return self.yard.mdp().successors[:, :, 0]

    @kept
    def guard_moves(self) -> Ints:
        """It may not enter the dock."""
        return np.where(
            self.yard.pays_goal[self.moves], np.arange(self.size, dtype=np.int32)[:, None], self.moves
        )

    @property
    def start(self) -> int:
        return self.yard.start_state * self.size + int(self.yard.states[POST])

    @kept
    def docked(self) -> Mask:
        return np.repeat(self.yard.pays_goal, self.size)

    @kept
    def caught(self) -> Mask:
        return np.eye(self.size, dtype=np.bool_).ravel() & ~self.docked

    @kept
    def habits(self) -> Floats:
        """The chance of each of the guard's moves, by level and state.

        Level 1 heads for where the agent is. Level 2 heads for where it will be, if it makes for the dock.
        """
        from scipy.sparse.csgraph import shortest_path

        adjacent = np.zeros((self.size, self.size))
        adjacent[np.arange(self.size)[:, None], self.moves] = 1
        steps = shortest_path(adjacent, directed=False, unweighted=True)
        to_dock = steps[self.moves][:, :, self.yard.pays_goal].min(axis=2)
        chasing = steps[:, self.guard_moves]
        intercepting = np.einsum("xa,xagb->xgb", _the_least(to_dock), _the_least(chasing)[self.moves])
        wandering = np.full(chasing.shape, 1 / chasing.shape[2])
        intents = np.stack([wandering, _the_least(chasing), intercepting])
        mixed: Floats = (1 - WHIM) * intents + WHIM * wandering
        return mixed.reshape(len(LEVELS), self.size**2, -1)

    @kept
    def successors(self) -> Ints:
        """By state, the agent's move and the guard's."""
        agent, guard = np.divmod(np.arange(self.size**2), self.size)
        agent_next, guard_next = self.moves[agent][:, :, None], self.guard_moves[guard][:, None, :]
        swap = (agent_next == guard[:, None, None]) & (guard_next == agent[:, None, None])
        return np.asarray(agent_next * self.size + np.where(swap, agent_next, guard_next), np.int32)

    def mdp(self, level: int) -> FiniteMDP:
        return FiniteMDP.build(
            self.successors, 0.0, self.caught, probabilities=self.habits[level][:, None], slip=SLIP
        )


def _the_least(costs: Floats) -> Floats:
    """An even choice among them, on the last axis."""
    least = costs == costs.min(axis=-1, keepdims=True)
    chances: Floats = least / least.sum(axis=-1, keepdims=True)
    return chances
