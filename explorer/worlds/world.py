"""What every world has, and the worlds that come with a finished model."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.errors import InputError
from explorer.mdp.arrays import Ints, frozen
from explorer.mdp.kept import kept
from explorer.mdp.model import FiniteMDP


class World(ABC):
    """States laid out in a table. A model can have further states after those, which have no place in it."""

    rows: tuple[str, ...]
    """Its tiles, if it can be drawn as a board."""
    actions: tuple[Any, ...]

    @property
    @abstractmethod
    def shape(self) -> tuple[int, ...]: ...

    @property
    @abstractmethod
    def start_state(self) -> int: ...

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def mdp(self, *, slip: float = 0.0, living_cost: float = 1.0, goal_reward: float = 1.0) -> FiniteMDP: ...

    @kept
    def cells(self) -> Ints:
        """The place of each state in the table."""
        return frozen(np.indices(self.shape, dtype=np.int32).reshape(len(self.shape), -1).T)

    @kept
    def states(self) -> Ints:
        """The state of each cell, or -1 on a wall."""
        return frozen(self.table(np.arange(len(self.cells), dtype=np.int32), on_walls=-1))

    def table(self, by_state: NDArray[Any], on_walls: float | None = np.nan) -> NDArray[Any]:
        """Lay out an array whose first axis is the state."""
        return by_state[: len(self.cells)].reshape(self.shape + by_state.shape[1:])

    def listed(self, by_state: NDArray[Any]) -> list[Any]:
        """The same as nested lists, with None on walls."""
        nested: list[Any] = self.table(by_state.astype(object), on_walls=None).tolist()
        return nested


@dataclass(frozen=True, eq=False, repr=False)
class TabularWorld(World):
    """It has rewards of its own. Slip comes on top of whatever chance its own moves have."""

    model: FiniteMDP
    layout: tuple[int, ...]
    first_state: int
    actions: tuple[Any, ...]
    rows: tuple[str, ...]
    name: str

    def __repr__(self) -> str:
        return f"<{self.title}>"

    @property
    def title(self) -> str:
        return f"{self.name} with {'×'.join(map(str, self.shape))} states and {len(self.actions)} actions"

    @property
    def shape(self) -> tuple[int, ...]:
        return self.layout

    @property
    def start_state(self) -> int:
        return self.first_state

    def mdp(self, *, slip: float = 0.0, living_cost: float = 1.0, goal_reward: float = 1.0) -> FiniteMDP:
        if (living_cost, goal_reward) != (1, 1):
            raise InputError(
                "This world has rewards of its own, so leave the living cost and the goal reward at 1."
            )
        return replace(self.model, slip=float(slip))
