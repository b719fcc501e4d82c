"""A solved world as a course's formulas see it: plain numbers, lists, and cells as (row, column)."""

from dataclasses import replace
from functools import cached_property
from operator import index
from typing import Any
from urllib.parse import urlencode

import numpy as np

from explorer.cliff.analysis import Analysis, analyse
from explorer.cliff.journeys import intended_path
from explorer.cliff.regimes import zb_holds
from explorer.cliff.settings import DECLARED, checked
from explorer.cliff.state import ExplorerState, parse_small_map
from explorer.errors import InputError, one_of, quoted
from explorer.mdp.arrays import Floats, Mask
from explorer.planning.mixtures import chance_of_failure, evenly, executed, gain_and_risk
from explorer.planning.values import constrained_excess
from explorer.safety.viability import margin_kernel
from explorer.worlds.grid import ACTIONS, Cell
from explorer.worlds.text import BUILT_IN, built_in

_MOST_STEPS = 10_000
_RESULTS = ("p_min", "p_z", "p_star", "t_f", "r_xu", "r_qu", "r_qv", "inf_v", "sup_vp", *DECLARED)


class Case:
    """docs/formulas.md describes each public name."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis

    def __repr__(self) -> str:
        return "<a case>"

    def __getattr__(self, name: str) -> Any:
        if name not in _RESULTS:
            raise AttributeError(name)
        return self.analysis.settings[name] if name in DECLARED else getattr(self.analysis, name)

    def at(self, **settings: float) -> Case:
        if list(settings) == ["penalty"]:
            return Case(self.analysis.at_penalty(settings["penalty"]))
        return Case(analyse(self.analysis.world, **self.analysis.settings | settings))

    @cached_property
    def link(self) -> str:
        state = ExplorerState(world=self.analysis.world, **self.analysis.settings)  # type: ignore[no-untyped-call]
        return "explorer:" + urlencode({key: value for key, value in state.link().items() if value})

    @property
    def safe(self) -> bool:
        return not self.analysis.unsafe_states

    @property
    def unsafe_penalties(self) -> list[tuple[float, float]] | None:
        return self.analysis.unsafe_penalties

    @property
    def zb_holds(self) -> bool:
        return zb_holds(self.analysis)

    @property
    def zb_left(self) -> float | None:
        return self.analysis.zb_left

    @property
    def zb_right(self) -> float:
        return self.analysis.certificates.zb_right

    @property
    def lemma_2_bound(self) -> float:
        return float(self.analysis.certificates.lemma_2_bound(np.array(self.penalty)))

    @property
    def start(self) -> Cell:
        return self.analysis.world.start

    @property
    def kernel(self) -> list[Cell]:
        return self._cells(self.analysis.viability.kernel)

    @property
    def doomed(self) -> list[Cell]:
        return self._cells(self.analysis.viability.time_to_failure > 0)

    @property
    def flagged(self) -> list[Cell]:
        return list(self.analysis.unsafe_states)

    @property
    def path(self) -> list[Cell]:
        return [self._cell(x) for x in intended_path(self.analysis).states]

    @property
    def ending(self) -> str:
        return intended_path(self.analysis).ending.value

    def cells(self, tiles: str) -> list[Cell]:
        rows = self.analysis.world.rows
        return [(i, j) for i, row in enumerate(rows) for j, tile in enumerate(row) if tile in tiles]

    def margin_kernel(self, margin: float) -> list[Cell]:
        return self._cells(margin_kernel(self.analysis.mdp, margin))

    def tile(self, cell: Cell) -> str:
        self._state(cell)
        return self.analysis.world.rows[cell[0]][cell[1]]

    def measure(self, cell: Cell) -> int:
        return int(self.analysis.viability.measure[self._state(cell)])

    def time_to_failure(self, cell: Cell) -> float:
        steps = int(self.analysis.viability.time_to_failure[self._state(cell)])
        return np.inf if steps < 0 else steps

    def actions(self, cell: Cell) -> list[str]:
        return self._actions(self.analysis.mdp.available, cell)

    def viable_actions(self, cell: Cell) -> list[str]:
        return self._actions(self.analysis.viability.viable_pairs, cell)

    def best_actions(self, cell: Cell) -> list[str]:
        return self._actions(self.analysis.optimum.optimal_pairs, cell)

    def after(self, cell: Cell, action: str) -> Cell:
        return self._cell(self.analysis.mdp.successors[self._pair(cell, action)][0])

    def value(self, cell: Cell) -> float:
        return float(self.analysis.optimum.values[self._state(cell)])

    def action_value(self, cell: Cell, action: str) -> float:
        return float(self.analysis.optimum.action_values[self._pair(cell, action)])

    def constrained_value(self, cell: Cell) -> float:
        if not self.analysis.viability.kernel[x := self._state(cell)]:
            raise InputError(f"The constrained value is not defined at {cell}, which is not viable.")
        return float(self._constrained_values[x])

    def risk(self, cell: Cell) -> float:
        shares = executed(self._policy, self.analysis.mdp.available, self.slip)
        risks = gain_and_risk(self.analysis.optimum.problem, shares, np.zeros(len(shares)))[1]
        return float(risks[self._state(cell)])

    def chance_of_failure(self, cell: Cell, steps: int, slip: float | None = None) -> float:
        if not 0 <= steps <= _MOST_STEPS:
            raise InputError(f"The number of steps must be from 0 to {_MOST_STEPS:,}.")
        mdp = replace(self.analysis.mdp, slip=self.slip if slip is None else checked("slip", slip))
        return chance_of_failure(mdp, self._policy, self._state(cell), index(steps))

    @cached_property
    def _constrained_values(self) -> Floats:
        problem = self.analysis.optimum.problem
        return constrained_excess(problem, self.analysis.viability) + problem.baseline

    @property
    def _policy(self) -> Floats:
        return evenly(self.analysis.optimum.optimal_pairs)

    def _state(self, cell: Cell) -> int:
        world = self.analysis.world
        match cell:
            case (int(row), int(column)) if 0 <= row < world.shape[0] and 0 <= column < world.shape[1]:
                if (state := int(world.states[row, column])) >= 0:
                    return state
        raise InputError(f"{quoted(cell)} is not the (row, column) of an open cell of this map.")

    def _pair(self, cell: Cell, action: str) -> tuple[int, int]:
        return self._state(cell), ACTIONS.index(one_of("action", str(action), self.actions(cell)))

    def _actions(self, pairs: Mask, cell: Cell) -> list[str]:
        return [action for action, is_in in zip(ACTIONS, pairs[self._state(cell)], strict=True) if is_in]

    def _cell(self, state: int) -> Cell:
        row, column = self.analysis.world.cells[state].tolist()
        return row, column

    def _cells(self, states: Mask) -> list[Cell]:
        return sorted(map(tuple, self.analysis.world.cells[states].tolist()))


CASE_ATTRIBUTES = {name for name in [*vars(Case), *_RESULTS] if not name.startswith("_")}


def solve_case(world: str | list[str] = "cliff", **settings: float) -> Case:
    """`world` is a built-in name, the text of a map, or its rows. It is never a file."""
    text = world if isinstance(world, str) else "\n".join(world)
    if text.replace("-", "").isalpha() and text.islower():
        return Case(analyse(built_in(one_of("built-in world", text, list(BUILT_IN))), **settings))
    return Case(analyse(parse_small_map(text), **settings))
