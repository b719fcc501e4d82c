"""The engine against exact arithmetic, on random maps and far outside the sliders' ranges."""

import math

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import explorer
from tests.rational import Oracle
from tests.strategies import PENALTIES, maps, rules, world_of

TRAPDOOR = list(explorer.load_world("trapdoor").rows)


@settings(max_examples=200)
@given(maps(), rules(), PENALTIES)
def test_values_actions_and_flags(rows, rules, penalty):
    oracle, solution = Oracle(rows, **rules), explorer.solve(world_of(rows), penalty=penalty, **rules)
    for cell, value in oracle.values(penalty).items():
        assert solution.values[cell] == pytest.approx(float(value), rel=1e-10, abs=1e-10)
    for (row, column), exact in oracle.action_values(penalty).items():
        best, found = max(exact.values()), solution.optimal_actions[row][column]
        assert {action for action in exact if exact[action] == best} <= set(found)
        assert all(float(best - exact[action]) <= 1e-8 * max(1, abs(best)) for action in found)
        table = solution.optimum.action_values[solution.world.states[row, column]]
        assert table[~np.isnan(table)] == pytest.approx(
            list(map(float, exact.values())), rel=1e-10, abs=1e-10
        )
    assert solution.unsafe_states == oracle.flagged(penalty)


@settings(max_examples=200)
@given(maps(), rules())
@example(TRAPDOOR, {"discount": 0.6, "slip": 0.3, "living_cost": 1, "goal_reward": 0})
@example(TRAPDOOR, {"discount": 0.5, "slip": 0.3, "living_cost": 0, "goal_reward": 0})
def test_the_whole_set_of_unsafe_penalties(rows, rules):
    expected = [tuple(map(float, interval)) for interval in Oracle(rows, **rules).unsafe_penalties()]
    found = explorer.analyse(world_of(rows), **rules).unsafe_penalties
    assert found == [pytest.approx(interval, rel=1e-8, abs=1e-8) for interval in expected]


@given(maps(most_rows=8, most_columns=6))
def test_kernel_measure_and_times_to_failure(rows):
    oracle, analysis = Oracle(rows), explorer.analyse(world_of(rows))
    assert analysis.kernel_size == len(oracle.kernel)
    for row, column in oracle.tiles:
        moves = oracle.moves.get((row, column), {}).values()
        assert analysis.safety_measure[row][column] == sum(cell in oracle.kernel for cell in moves)
    times = {cell: oracle.time_to_failure(cell) for cell in oracle.doomed}
    assert {cell: analysis.viability.time_to_failure[analysis.world.states[cell]] for cell in times} == times
    assert analysis.t_f == max(times.values(), default=0)


@given(maps().filter(lambda rows: "X" in "".join(rows)), rules(), PENALTIES)
def test_the_certificates_ignore_slip_and_follow_their_definitions(rows, rules, penalty):
    analysis = explorer.analyse(world_of(rows), penalty=penalty, **rules)
    oracle = Oracle(rows, **rules | {"slip": 0})
    gamma, pairs = oracle.discount, [(x, y) for x in oracle.live for y in oracle.moves[x].values()]
    r_xu = max([0] + [oracle.reward[x] for x, _ in pairs if x in oracle.doomed])
    r_qu = max([0] + [oracle.reward[x] for x, y in pairs if y in oracle.doomed])
    r_qv = min(oracle.reward[x] for x, y in pairs if y in oracle.kernel)
    inf_v, t_f = min(oracle.constrained_values().values()), analysis.t_f
    p_star = (r_xu * (1 - gamma ** (t_f + 1)) / (1 - gamma) + (r_qu - r_qv) / gamma - inf_v) / gamma**t_f

    def sup_vp(p):
        return max(value for cell, value in oracle.values(p).items() if cell in oracle.doomed)

    def zb_holds(p):
        return r_qu + gamma * sup_vp(p) < r_qv + gamma * inf_v

    found = [analysis.r_xu, analysis.r_qu, analysis.r_qv, analysis.inf_v, analysis.p_star, analysis.sup_vp]
    expected = [r_xu, r_qu, r_qv, inf_v, p_star, sup_vp(penalty)]
    assert found == pytest.approx(list(map(float, expected)), rel=1e-9, abs=1e-9)
    assert zb_holds(analysis.p_z * (1 + 1e-9) + 1e-9)
    assert analysis.p_z == 0 or not zb_holds(analysis.p_z * (1 - 1e-9))


@given(st.integers(1, 300), st.sampled_from([0.5, 0.9]))
def test_a_long_fall_keeps_every_digit(length, discount):
    """With no goal, falling pays exactly when the penalty is below the cost of living for ever."""
    world, for_ever = world_of(["S", *"~" * length, "X"]), 1 / (1 - discount)
    assert explorer.analyse(world, discount=discount).p_min == pytest.approx(for_ever, rel=1e-12)
    assert explorer.solve(world, discount=discount, penalty=0.99 * for_ever).unsafe_states == [(0, 0)]
    assert explorer.solve(world, discount=discount, penalty=1.01 * for_ever).unsafe_states == []


@pytest.mark.parametrize("length", [1, 60, 2000])
def test_p_star_keeps_every_digit_when_living_pays(length):
    """The bracket is then −γ^(T_f + 1) / (1 − γ), far below the rounding of its terms."""
    analysis = explorer.analyse(world_of(["S", *"~" * length, "X"]), discount=0.5, living_cost=-1)
    assert (analysis.p_star, analysis.p_min, analysis.unsafe_penalties) == (-1, 0, [])


def test_a_threshold_too_large_for_a_float_is_said_to_be_so():
    analysis = explorer.analyse(world_of(["S", *"~" * 1200, "X"]), discount=0.5)
    assert analysis.p_star == math.inf
    assert analysis.to_dict()["p_star"] is None
    assert "p*" in analysis.notes[0]
