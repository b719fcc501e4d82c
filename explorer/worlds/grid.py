"""Grid worlds, and their dynamics."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.mdp.arrays import Ints, Mask, frozen
from explorer.mdp.kept import kept
from explorer.mdp.model import FiniteMDP
from explorer.worlds.world import World

type Cell = tuple[int, int]

MOVES = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1), "stay": (0, 0)}
ACTIONS = tuple(MOVES)


class Tile(StrEnum):
    FLOOR = "."
    START = "S"
    GOAL = "G"
    DOCK = "D"
    SLOPE = "~"
    FAILURE = "X"
    WALL = "#"


@dataclass(frozen=True)
class GridWorld(World):
    """A rectangle of tiles with one start. Make one with `parse_map` or `load_world`, which check that."""

    rows: tuple[str, ...]
    actions = ACTIONS

    def __str__(self) -> str:
        return "\n".join(self.rows)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    @kept
    def start(self) -> Cell:
        return divmod("".join(self.rows).index(Tile.START), self.shape[1])

    @property
    def title(self) -> str:
        return f"{self.shape[1]}×{self.shape[0]} map"

    @property
    def start_state(self) -> int:
        return int(self.states[self.start])

    def where(self, *tiles: Tile) -> Mask:
        """The cells that hold one of these tiles."""
        codes = np.frombuffer("".join(self.rows).encode(), np.uint8).reshape(self.shape)
        found: Mask = np.any([codes == ord(tile) for tile in tiles], axis=0)
        return found

    @kept
    def cells(self) -> Ints:
        """The row and column of each state. Walls are not states.

        States are numbered across the shorter side, so that neighbours are close and matrices are banded.
        """
        is_open = ~self.where(Tile.WALL)
        height, width = self.shape
        cells = np.argwhere(is_open.T)[:, ::-1] if width >= height else np.argwhere(is_open)
        return frozen(np.ascontiguousarray(cells, dtype=np.int32))

    def table(self, by_state: NDArray[Any], on_walls: float | None = np.nan) -> NDArray[Any]:
        table = np.full(self.shape + by_state.shape[1:], on_walls, dtype=by_state.dtype)
        table[self.cells[:, 0], self.cells[:, 1]] = by_state
        return table

    @kept
    def pays_goal(self) -> Mask:
        """The states that pay the goal reward."""
        return frozen(self._states_on(Tile.GOAL, Tile.DOCK))

    def mdp(self, *, slip: float = 0.0, living_cost: float = 1.0, goal_reward: float = 1.0) -> FiniteMDP:
        base = self._dynamics
        rewards = np.array([0.0, -living_cost, goal_reward]).take(self._reward_kinds)
        return FiniteMDP(
            base.successors, base.probabilities, frozen(rewards), base.available, base.failure, float(slip)
        )

    @kept
    def _reward_kinds(self) -> NDArray[np.uint8]:
        kinds: NDArray[np.uint8] = self._dynamics.available * (self.pays_goal[:, None] + np.uint8(1))
        return kinds

    @kept
    def _dynamics(self) -> FiniteMDP:
        own = np.arange(len(self.cells), dtype=np.int32)
        walled = np.pad(self.states, 1, constant_values=-1)
        row, column = self.cells.T + 1
        moved = np.stack([walled[row + down, column + right] for down, right in MOVES.values()], axis=1)
        moved = np.where(moved < 0, own[:, None], moved)

        failure, slope, dock = (self._states_on(tile) for tile in (Tile.FAILURE, Tile.SLOPE, Tile.DOCK))
        slid = np.where(failure, own, moved[:, ACTIONS.index("down")])
        moved[slope] = slid[moved[slope]]
        moved[dock] = own[dock, None]

        available = np.ones(moved.shape, dtype=np.bool_)
        available[slope, ACTIONS.index("up")] = False
        return FiniteMDP.build(moved, 0.0, failure, available=available)

    def _states_on(self, *tiles: Tile) -> Mask:
        found: Mask = self.where(*tiles)[self.cells[:, 0], self.cells[:, 1]]
        return found
