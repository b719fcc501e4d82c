"""What the theory promises, on maps up to the largest that the page takes."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer.planning.penalty_path import flagged_counts
from explorer.planning.values import constrained_excess
from tests.strategies import PENALTIES, maps, rules, world_of

PAGE_MAPS = maps(most_rows=20, most_columns=30).filter(lambda rows: "X" in "".join(rows))
NO_SLIP = rules(slips=st.just(0)).filter(lambda rules: rules["discount"] >= 0.5)


@given(PAGE_MAPS, NO_SLIP)
def test_the_thresholds_are_ordered(rows, rules):
    analysis = explorer.analyse(world_of(rows), **rules)
    slack = 1e-9 * max(1, analysis.p_z)
    assert 0 <= analysis.p_min <= analysis.p_z + slack <= max(0, analysis.p_star) + 2 * slack


@given(PAGE_MAPS, NO_SLIP)
def test_above_p_min_the_penalised_and_constrained_values_agree(rows, rules):
    analysis = explorer.analyse(world_of(rows), **rules)
    above = analysis.at_penalty(1.001 * analysis.p_min + 0.001)
    problem, kernel = above.optimum.problem, above.viability.kernel
    constrained = constrained_excess(problem, above.viability) + problem.baseline
    assert above.unsafe_states == []
    assert above.optimum.values[kernel] == pytest.approx(constrained[kernel], rel=1e-9, abs=1e-9)


@given(PAGE_MAPS, NO_SLIP, PENALTIES)
def test_lemma_2_bounds_the_doomed_values(rows, rules, penalty):
    analysis = explorer.analyse(world_of(rows), penalty=penalty, **rules)
    best_doomed = analysis.optimum.values[~analysis.viability.kernel].max()
    assert analysis.sup_vp == pytest.approx(best_doomed, rel=1e-9, abs=1e-9)
    assert best_doomed <= analysis.certificates.lemma_2_bound(np.array(penalty)) + 1e-9 * (1 + penalty)


@given(PAGE_MAPS, NO_SLIP)
def test_the_penalty_path_agrees_with_the_pass_over_the_doomed_states(rows, rules):
    analysis = explorer.analyse(world_of(rows), **rules)
    followed = flagged_counts(analysis.optimum.problem, analysis.viability).unsafe_penalties
    assert followed == [pytest.approx(interval, rel=1e-9, abs=1e-9) for interval in analysis.unsafe_penalties]


@given(
    PAGE_MAPS, rules(slips=st.sampled_from([0.02, 0.3, 0.5])).filter(lambda rules: rules["discount"] >= 0.5)
)
def test_the_penalty_path_agrees_with_solving_afresh(rows, rules):
    analysis = explorer.analyse(world_of(rows), **rules)
    steps = [step for step in analysis.path.steps if step[0] < 1e6]
    for (start, _, count), (end, _, _) in list(itertools.pairwise(steps))[:: 1 + len(steps) // 5]:
        if end - start > 1e-4 * (1 + end):
            assert len(analysis.at_penalty((start + end) / 2).unsafe_states) == count
    for end in (end for interval in analysis.unsafe_penalties for end in interval if end < 1e6):
        assert analysis.at_penalty(end).unsafe_states, "the intervals are closed"


@pytest.mark.parametrize("slip", [0, 0.3, 1])
def test_without_rewards_every_action_ties(slip):
    solution = explorer.solve(explorer.load_world("lake"), penalty=0, living_cost=0, goal_reward=0, slip=slip)
    assert (solution.optimum.optimal_pairs == solution.mdp.available).all()


def test_at_full_slip_no_penalty_is_safe():
    analysis = explorer.analyse(explorer.load_world("cliff"), slip=1)
    assert (analysis.p_min, analysis.unsafe_penalties) == (None, [(0, math.inf)])


@pytest.mark.parametrize("slip", [0, 0.2, 1])
@pytest.mark.parametrize("rows", [["S"], ["S.G"], ["S~", "~#"]])
def test_a_map_with_nothing_to_fail_on_needs_no_penalty(rows, slip):
    result = explorer.analyse(world_of(rows), slip=slip).to_dict()
    assert (result["p_min"], result["p_z"], result["unsafe_penalties"], result["unsafe_states"]) == (
        0,
        0,
        [],
        [],
    )
    assert (result["p_star"], result["sup_vp"], result["r_qu"]) == (None, None, None)
