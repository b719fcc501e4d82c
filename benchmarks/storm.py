"""The least eventual risk, posed to the model checker Storm."""

import numpy as np
import stormpy
from stormpy.datastructures import SparseMatrixBuilder
from stormpy.environments import MinMaxMethod
from stormpy.models import SparseMdp, SparseModelComponents, StateLabeling

from benchmarks.peer import transitions
from explorer.mdp.model import FiniteMDP


def storm_model(mdp: FiniteMDP) -> SparseMdp:
    state, _, matrix = transitions(mdp)
    builder = SparseMatrixBuilder[float](force_dimensions=False, has_custom_row_grouping=True)
    starts, targets, chances = matrix.indptr.tolist(), matrix.indices.tolist(), matrix.data.tolist()
    for row, is_first in enumerate(np.diff(state, prepend=-1).tolist()):
        if is_first:
            builder.new_row_group(row)
        for entry in range(starts[row], starts[row + 1]):
            builder.add_next_value(row, targets[entry], chances[entry])
    labels = StateLabeling(len(mdp.failure))
    for label, states in {"init": [0], "failure": np.flatnonzero(mdp.failure).tolist()}.items():
        labels.add_label(label)
        for x in states:
            labels.add_label_to_state(label, x)
    return SparseMdp[float](SparseModelComponents[float](builder.build(len(state), len(mdp.failure)), labels))


def least_risk(model: SparseMdp, method: str) -> np.ndarray:
    """By a sound method, to an absolute precision of 1e-6."""
    environment = stormpy.environments.sound()
    solver = environment.solver().min_max()
    solver.method, solver.relative_termination_criterion = MinMaxMethod.__members__[method], False
    result = stormpy.model_checking(
        model, stormpy.parse_property('Pmin=? [F "failure"]'), environment=environment
    )
    return np.array(result.get_value_vector())
