"""The proved bounds, against rational arithmetic, closed forms and Storm."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings

import explorer
from benchmarks.worlds import lake
from explorer.labs.catalogue import find_lab
from explorer.mdp import outcomes
from explorer.mdp.work import finished
from explorer.planning.eventual_risk import PRECISION, eventual_risk
from explorer.worlds.world import TabularWorld
from tests.labs.risk_models import Exact, exact_models
from tests.strategies import world_of


def bounds_of(mdp):
    return finished(eventual_risk(mdp))


def hold(bounds, truth):
    return all(
        Fraction(low) <= risk <= Fraction(high)
        for low, risk, high in zip(bounds.lower, truth, bounds.upper, strict=True)
    )


@settings(max_examples=300)
@given(exact_models())
def test_the_bounds_hold_the_exact_risk_and_the_safest_moves_keep_to_them(model):
    bounds, truth = bounds_of(model.mdp), model.least_eventual()
    assert hold(bounds, truth)
    assert bounds.width <= PRECISION or model.mdp.slip == 1e-9
    assert bounds.never_fails.tolist() == [risk == 0 for risk in truth]
    assert bounds.always_fails.tolist() == [risk == 1 for risk in truth]
    kept_to = [model.eventual(policy) for policy in model.policies(bounds.safest)]
    assert kept_to
    assert all(hold(bounds, risks) for risks in kept_to)


@settings(max_examples=150)
@given(exact_models(weights=(1, 3, 10**8, 10**17, 10**40)))
def test_they_hold_even_where_rounding_hides_the_leaks(model):
    assert hold(bounds_of(model.mdp), model.least_eventual())


def two_long_runs(length):
    """From the middle, failure or safety takes `length` lucky steps in a row. The risk there is 0.3."""
    middle, last = length, 2 * length
    odds = [[[(1, x - 1 if x < middle else x + 1), (1, middle)]] for x in range(last)] + [[[(1, last)]]]
    odds[middle] = [[(3, middle - 1), (7, middle + 1)]]
    return [[[(1, 0)]], *odds[1:]]


@pytest.mark.parametrize(("length", "is_tight"), [(5, True), (22, True), (35, False), (80, False)])
def test_a_slow_chain_gets_the_interval_that_does_hold(length, is_tight):
    mdp = Exact(two_long_runs(length), 0).mdp
    result = explorer.lab(
        "horizon", world=TabularWorld(mdp, mdp.failure.shape, 1, (0,), (), "Runs"), start=length
    )
    assert result.eventual_risk_lower <= 0.3 <= result.eventual_risk_upper
    assert result.bounds_are_tight == is_tight
    verdict = find_lab("horizon").views["eventual"].verdict(result)
    assert ("between" in verdict.headline) == ("Rounding" in verdict.reason) == (not is_tight)


@pytest.mark.parametrize("rows_on_top", [4, 60])
def test_a_policy_that_could_loiter_for_ages_does_not_keep_them_apart(rows_on_top):
    world = world_of(["........"] * (2 + rows_on_top) + ["...~~...", "S.~~~~.D", "XXXXXXXX"])
    result = explorer.lab("horizon", world=world, slip=0.1)
    assert (result.eventual_risk_lower, result.eventual_risk_upper) == pytest.approx(
        [0.02225696] * 2, abs=5e-9
    )
    assert result.value_iteration < result.eventual_risk_lower - 1e-5


def test_nor_does_it_where_the_best_policy_is_slow_as_well():
    bounds = bounds_of(world_of(["." * 10] * 98 + ["S........D", "X" * 10]).mdp(slip=0.9))
    assert bounds.width <= 1e-9


@pytest.mark.parametrize("slip", [Fraction(1, 10**14), Fraction(1, 10**100)])
def test_a_loop_that_leaks_less_than_rounding_does_not_drain_the_lower_bound(slip):
    model = Exact([[[(1, 0)]], [[(1, 1)]], [[(1, 3)], [(9, 0), (1, 1)]], [[(1, 2)], [(1, 0), (1, 1)]]], slip)
    bounds = bounds_of(model.mdp)
    assert hold(bounds, model.least_eventual())
    assert bounds.width <= 1e-12


def test_a_chance_too_small_to_store_is_still_a_chance():
    assert explorer.lab("horizon", slip=5e-324).eventual_risk_lower == 1


def test_too_many_outcomes_are_refused(monkeypatch):
    monkeypatch.setattr(outcomes, "MOST_OUTCOMES", 999)
    with pytest.raises(explorer.InputError, match="1,000 outcomes"):
        bounds_of(explorer.load_world("cliff").mdp(slip=0.1))


class TestAgainstStorm:
    @pytest.fixture(autouse=True)
    def storm(self):
        pytest.importorskip("stormpy")

    def agree(self, mdp, method):
        from benchmarks.storm import least_risk, storm_model

        bounds = bounds_of(mdp)
        assert bounds.width <= PRECISION
        assert least_risk(storm_model(mdp), method) == pytest.approx(bounds.upper, abs=2 * PRECISION)
        return bounds

    @pytest.mark.parametrize(
        "name", ["lake", "cliff-walk", "trapdoor", "gym:FrozenLake-v1", "gym:FrozenLake8x8-v1"]
    )
    @pytest.mark.parametrize("slip", [0, 0.3])
    def test_named_worlds(self, name, slip):
        self.agree(explorer.load_world(name).mdp(slip=slip), "INTERVAL_ITERATION")

    @pytest.mark.parametrize("seed", [1, 3, 4])
    def test_lakes(self, seed):
        bounds = self.agree(lake(16, seed=seed).mdp(slip=0.1), "LINEAR_PROGRAMMING")
        assert np.count_nonzero((bounds.lower > 0) & (bounds.upper < 1)) > 100

    @settings(max_examples=40)
    @given(exact_models(weights=(1, 2, 3, 7)).filter(lambda model: model.mdp.slip != 1e-9))
    def test_random_models(self, model):
        self.agree(model.mdp, "SOUND_VALUE_ITERATION")
