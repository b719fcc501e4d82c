import math
from fractions import Fraction
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binom, norm

import explorer
from explorer.learning.certification import Demand, TabularLearner
from explorer.learning.models import frequencies
from explorer.learning.ridge import OneHotRidge, Ridge, chernoff_beta, hoeffding_beta
from explorer.mdp.outcomes import spelled_out
from explorer.safety.invariant_sets import exactly, predecessor, shrinking
from explorer.worlds import hilltop
from tests.labs.risk_models import exact_models
from tests.labs.test_horizon import dense


def pcis(**settings):
    return explorer.lab("pcis", **settings)


@settings(max_examples=60)
@given(exact_models(weights=(1, 1, 2, 6, 19)), st.integers(1, 3), st.sampled_from([0, 1, 2, 5, 10]))
def test_the_fixed_point_is_the_union_of_all_invariant_sets(model, steps, twentieths):
    @cache
    def stays(states, x, left):
        if x not in states or not left:
            return x in states
        return max(sum(p * stays(states, y, left - 1) for y, p in enumerate(row)) for row in model.rows[x])

    safe, risk = model.states[1:], Fraction(twentieths, 20)
    sets = [states for size in safe for states in combinations(safe, size)]
    union = {x for states in sets if all(stays(states, x, steps) >= 1 - risk for x in states) for x in states}
    *_, found = shrinking([exactly(spelled_out(model.mdp))] * steps, ~model.mdp.failure, float(risk))
    assert set(np.flatnonzero(found.reference)) == union or model.mdp.slip == 1e-9


def test_without_chance_it_is_the_kernel():
    assert pcis(world="cliff", risk=0, steps=3).exact_size == explorer.lab("viability").kernel_size


def test_the_defaults_certify_a_set_inside_the_exact_one():
    for seed in range(20):
        result = pcis(seed=seed)
        assert (result.accepted, result.inside_exact, result.truly_invariant) == (True, True, True)
    wider = pcis(risk=0.05)
    assert 0 < wider.certified_size < wider.exact_size == pcis(risk=0.05, samples=10**5).certified_size


@pytest.mark.parametrize("bound", ["hoeffding", "self-normalised"])
def test_the_learned_recursion_is_ridge_regression_on_each_sample(bound):
    world, samples = explorer.parse_map("S.\n.X"), 4000
    model = spelled_out(world.mdp(slip=0.2))
    learner = TabularLearner(model, Demand(2, 0.5, 0.9, samples), bound)
    data, pairs = learner.data(0)[1], np.argwhere(model.available)
    size, stays = len(pairs), (~model.failure).astype(float)
    for seen in reversed(data):
        counts = (seen[model.available] * samples).round().astype(int)
        features = np.eye(size).repeat(samples, axis=0)
        targets = stays[model.successors[model.available].ravel().repeat(counts.ravel())]
        gram = features.T @ features + np.eye(size) / size
        beta = {
            "hoeffding": math.sqrt(math.log(2 * size / 0.1) / 2),
            "self-normalised": math.sqrt(np.linalg.slogdet(gram * size)[1] + 2 * math.log(2 / 0.1)) / 2 + 1,
        }[bound]
        lower = np.linalg.solve(gram, features.T @ targets) - beta * np.sqrt(np.linalg.inv(gram).diagonal())
        stays = np.array([lower[pairs[:, 0] == x].clip(0, 1).max(initial=0) for x in range(4)])
    assert stays.max() > 0.5
    assert predecessor(learner.stages(data), ~model.failure, 0.5).stays[0] == pytest.approx(stays)


def test_the_closed_form_is_the_general_ridge():
    general, one_hot, means = Ridge.of(np.eye(7), 30, np.eye(7)), OneHotRidge(7, 30), np.linspace(0, 1, 7)
    assert general.estimate(means) == pytest.approx(one_hot.estimate(means))
    assert general.sigma == pytest.approx(one_hot.sigma)
    assert general.log_determinant == pytest.approx(one_hot.log_determinant)


@pytest.mark.parametrize("samples", [1, 10, 300, 5000])
def test_each_count_bound_fails_no_more_often_than_its_share(samples):
    ridge, hits = OneHotRidge(4, samples), np.arange(samples + 1)
    means = hits / samples
    for beta in (hoeffding_beta(4, 0.8), chernoff_beta(4, 0.8, 1 - means, samples)):
        lower = ridge.estimate(means) - beta * ridge.sigma
        for truth in (0.1, 0.5, 0.9, 0.98, 0.999):
            assert binom.pmf(hits[lower > truth], samples, truth).sum() <= 0.2 / 4


def test_what_cannot_happen_is_never_sampled():
    chances = np.array([[1 / 3, 1 / 3, 1 / 3, 0], [0, 0, 0, 0], [0, 0.9, 0, 0.1]])
    seen = frequencies(chances, 10**9, np.random.default_rng(0), 50)
    assert not seen[:, chances == 0].any()
    assert seen.mean(axis=0) == pytest.approx(chances, abs=1e-4)


def test_safe_moves_depend_on_the_stage_and_are_truly_safe():
    result = pcis()
    allowed, truth = result.attempt.checked.safe_actions, result.truly(result.attempt.certified)
    assert 0 < allowed(0).sum() < allowed(1).sum()
    assert not any((allowed(j) & ~truth.safe_actions(j)).any() for j in range(2))


def test_keeping_to_the_safe_moves_can_risk_more_than_epsilon():
    result = pcis(steps=6, risk=0.05, samples=10**8)
    inside, table = result.attempt.certified, dense(result.settings.world.mdp(slip=0.1))

    @cache
    def stays(x, stage):
        if not inside[x] or stage == 6:
            return float(inside[x])
        moves = np.flatnonzero(result.attempt.checked.safe_actions(stage)[x])
        return min(
            sum(table[x, a, y] * stays(y, stage + 1) for y in np.flatnonzero(table[x, a])) for a in moves
        )

    assert result.worst_obedient_risk == pytest.approx(1 - min(stays(x, 0) for x in np.flatnonzero(inside)))
    assert result.worst_obedient_risk > 0.05


class TestRepeats:
    def test_the_bound_keeps_its_promise_and_the_bare_estimate_does_not(self):
        found = pcis().repeats
        assert found["trials"] == 1000
        assert found["sound"]["inclusion_failures"] <= 50 < 400 < found["unbounded"]["inclusion_failures"]
        assert found["sound"]["true_certificates"] > 950
        assert found["reused"]["rejected"] == found["unbounded_reused"]["rejected"] == 0
        assert (
            found["unbounded_reused"]["false_certificates"] > 5 * found["unbounded"]["false_certificates"] > 0
        )

    def test_they_count_what_single_runs_give(self):
        given = {"world": "S.-..-XX", "slip": 0.3, "steps": 1, "risk": 0.055, "samples": 200, "bound": "none"}
        runs = [pcis(seed=seed, **given) for seed in range(1000)]
        found = pcis(**given).repeats["unbounded"]
        assert (
            found["false_certificates"] == sum(run.accepted and not run.truly_invariant for run in runs) > 0
        )
        assert found["empty"] == sum(not run.tentative_size for run in runs)
        assert found["rejected"] == sum(run.tentative_size > 0 and not run.accepted for run in runs)


class TestHilltop:
    @staticmethod
    def chance_of_staying(places, left, right, steps):
        """By Gauss-Legendre quadrature on the interval itself, with no lattice."""
        nodes, weights = np.polynomial.legendre.leggauss(400)
        nodes, weights = left + (right - left) * (nodes + 1) / 2, weights * (right - left) / 2
        stays = np.ones(len(nodes))
        for at in [nodes] * (steps - 1) + [places]:
            from_knots = norm.pdf(nodes, hilltop.KNOTS[:, None], 0.08) @ (weights * stays)
            stays = np.max(
                [np.interp(1.2 * at + u, hilltop.KNOTS, from_knots) for u in (-0.25, 0, 0.25)], axis=0
            )
        return stays

    @pytest.mark.parametrize(("seed", "cells", "steps"), [(0, 100, 2), (1, 60, 1), (2, 300, 3), (3, 1000, 2)])
    def test_the_bound_holds_at_every_place(self, seed, cells, steps):
        hill = pcis(seed=seed, cells=cells, steps=steps, samples=30_000).hill
        tried = hill.attempt.tentative
        left, right = 2 * np.flatnonzero(tried)[[0, -1]] / cells - 1 + [0, 2 / cells]
        places = np.linspace(left + 1e-9, right - 1e-9, 5001)
        truth = self.chance_of_staying(places, left, right, steps)
        assert (hill.attempt.checked.stays[0][((places + 1) * cells / 2).astype(int)] <= truth).all()
        assert hill.truth.stays[0][hill.truth.reference].min() == pytest.approx(truth.min(), abs=2e-3)

    def test_the_exact_set_is_invariant_and_no_wider_one_is(self):
        found = pcis().lattice
        ((left, right),), ((inner_left, inner_right),) = found["exact"], found["certified"]
        assert left < inner_left < 0 < inner_right < right
        least = [
            self.chance_of_staying(np.linspace(-end, end, 999), -end, end, 2).min()
            for end in (right - 0.003, right + 0.003, 1)
        ]
        assert least[0] >= 0.75 > max(least[1:])

    def test_without_the_margin_a_coarse_lattice_certifies_what_is_false(self):
        coarse = {"cells": 10, "samples": 10**6}
        assert not pcis(lipschitz="left-out", **coarse).lattice["is_sound"]
        assert not len(pcis(**coarse).lattice["certified"])
