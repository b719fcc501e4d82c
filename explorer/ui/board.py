"""What assets/js/board/ is given to draw."""

from typing import Any

import numpy as np

from explorer.cliff.journeys import IntendedPath
from explorer.cliff.solution import Solution, action_bits
from explorer.worlds.grid import ACTIONS


def board_scene(solution: Solution, path: IntendedPath) -> dict[str, Any]:
    """Only `rows` is required. Arrays are by state, and `states` gives the state of each cell."""
    world, optimum, viability = solution.world, solution.optimum, solution.viability
    return {
        "rows": world.rows,
        "states": world.states,
        "actions": ACTIONS,
        "measure": viability.measure,
        "timeToFailure": viability.time_to_failure,
        "values": optimum.values,
        "actionValues": optimum.action_values,
        "best": action_bits(optimum.optimal_pairs),
        "critical": action_bits(viability.critical_pairs),
        "flags": {
            str(x): _why_flagged(solution, x) for x in np.flatnonzero(solution.unsafe_pairs.any(axis=1))
        },
        "path": world.cells[path.states],
    }


def _why_flagged(solution: Solution, x: np.intp) -> str:
    action = int(solution.unsafe_pairs[x].argmax())
    fall = solution.viability.time_to_failure[solution.mdp.successors[x, action, 0]]
    is_tie = solution.optimum.optimal_pairs[x].sum() > solution.unsafe_pairs[x].sum()
    return (
        f"Flagged: this cell is viable, but {ACTIONS[action]} {'ties for best' if is_tie else 'is best'} "
        f"and leads {'to a doomed slope' if fall else 'straight to failure'}."
    )
