"""Value iteration, which takes over from policy iteration on large models."""

import numpy as np
import pytest
from hypothesis import given

import explorer
from benchmarks.peer import Peer
from benchmarks.worlds import KINDS, generated
from explorer.cliff.analysis import MOST_CELLS_UNDER_SLIP
from explorer.errors import ConvergenceError
from explorer.planning import sweeps
from explorer.planning.values import Optimum
from tests.strategies import PENALTIES, maps, rules, world_of


@given(maps(most_rows=16, most_columns=16), rules(), PENALTIES)
def test_both_methods_agree(rows, rules, penalty):
    direct = explorer.solve(world_of(rows), penalty=penalty, **rules)
    problem = direct.optimum.problem
    swept = Optimum(problem, float(penalty), sweeps.value_iteration(problem, penalty + problem.baseline))
    assert swept.values == pytest.approx(direct.optimum.values, rel=1e-9, abs=1e-9)
    assert (swept.optimal_pairs & direct.viability.critical_pairs == direct.unsafe_pairs).all()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("discount", "slip"), [(0.98, 0.1), (0.9, 0), (0.999, 0.4)])
def test_agrees_with_quantecon(kind, discount, slip):
    solution = explorer.solve(generated(kind, 70, 60), penalty=200, discount=discount, slip=slip)
    peer = Peer(solution.mdp, discount).at(200)
    values = solution.optimum.values
    assert peer.evaluate_policy(peer.compute_greedy(values)) == pytest.approx(values, abs=1e-8, rel=0)
    assert np.abs(peer.bellman_operator(values) - values).max() / (1 - discount) < 1e-8
    assert solution.error_bound < 1e-8


def test_mirror_images_tie_exactly():
    rows = ["." * 81] * 60 + ["." * 40 + "S" + "." * 40, "G" + "." * 79 + "G", "X" * 81]
    solution = explorer.solve(world_of(rows), discount=0.99, slip=0.2, penalty=1000)
    swap = {"left": "right", "right": "left"}
    for row in solution.optimal_actions:
        assert list(map(set, row)) == [{swap.get(action, action) for action in cell} for cell in row[::-1]]


def test_a_million_cells_give_the_closed_form():
    world = world_of(["S" + "." * 998 + "G", *["." * 1000] * 998, "X" * 1000])
    analysis = explorer.analyse(world, discount=0.999, penalty=1e4)
    rows, columns = np.indices((999, 1000))
    assert np.abs(analysis.values[:-1] - (2000 * 0.999 ** (rows + 999 - columns) - 1000)).max() < 1e-8
    assert analysis.p_min == pytest.approx(1000 - 2000 * 0.999**1996, abs=1e-8)


def test_past_the_limit_everything_but_p_min_is_given():
    world = generated("cliff", 51, 50)
    result = explorer.analyse(world, slip=0.1).to_dict()
    assert (result["p_min"], result["unsafe_penalties"]) == (None, None)
    assert f"{MOST_CELLS_UNDER_SLIP:,}" in result["notes"][0]
    assert result["p_star"] == explorer.analyse(world).p_star
    assert result["unsafe_states"]


def test_running_out_of_sweeps_is_an_error(monkeypatch):
    monkeypatch.setattr(sweeps, "NEGLIGIBLE", 1.0)
    with pytest.raises(ConvergenceError):
        explorer.solve(generated("cliff", 80, 80), discount=0.999, slip=0.9)
