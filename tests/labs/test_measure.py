"""The three labs that learn the safety measure, and their two systems."""

import math
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.integrate import solve_ivp
from scipy.special import kv

import explorer
from explorer.learning.gaussian_process import GaussianProcess, Prior
from explorer.learning.measure import constrained, critical
from explorer.learning.simulation import one_episode, simulate
from explorer.learning.tabular_measure import learn_measure
from explorer.worlds.hovership import KERNEL_START, hover, hovership
from explorer.worlds.runner import runner, stride
from tests.strategies import maps, world_of


def matern(first, second, lengths):
    """From its definition by a Bessel function."""
    scaled = math.sqrt(5) * np.abs(first[:, None] - second) / lengths + 1e-9
    return (2**-1.5 / math.gamma(2.5) * scaled**2.5 * kv(2.5, scaled)).prod(axis=2)


class TestTabular:
    @settings(max_examples=40)
    @given(maps(), st.integers(0, 99))
    def test_pairwise_optimism_ends_at_the_measure(self, rows, seed):
        result = explorer.lab("measure-tabular", world=world_of(rows), seed=seed, change=100_000)
        assert result.estimate == explorer.analyse(world_of(rows)).safety_measure
        assert result.exact_after is not None

    @settings(max_examples=40)
    @given(maps(), st.integers(0, 99))
    def test_the_flips_are_those_of_the_plain_update(self, rows, seed):
        mdp, rng = world_of(rows).mdp(), np.random.default_rng(seed)
        estimates = rng.integers(0, 3, mdp.available.shape) * mdp.available
        tries = rng.choice(np.flatnonzero(mdp.available), 200).astype(np.int32)
        run = learn_measure(mdp, estimates > 0, tries, None, 1)
        for done, (x, a) in enumerate(zip(*np.divmod(tries, 5), strict=True), 1):
            y = mdp.successors[x, a, 0]
            estimates[x, a] = 0 if mdp.failure[y] else np.count_nonzero(estimates[y])
            assert (run.positive((run.samples <= done).sum()) == (estimates > 0)).all()

    def test_statewise_optimism_loses_the_pillar_half_the_time(self):
        lost = explorer.lab("measure-tabular").pillar_lost
        assert (lost["pairwise"], lost["statewise"]) == (0, pytest.approx(500, abs=50))

    def test_a_walk_leaves_what_it_cannot_reach(self):
        assert explorer.lab("measure-tabular", world="S#.X", sampling="walk").wrong_pairs == 1
        assert explorer.lab("measure-tabular", world="S#.X", sampling="walk", start=2).wrong_pairs == 0


class TestSystems:
    @given(st.floats(0, 1.6), st.floats(0, 0.45))
    def test_the_hovership_against_an_adaptive_integrator(self, height, thrust):
        def climb(_, h):
            return thrust - 0.1 - np.tanh(0.75 * (2 - h))

        truth = solve_ivp(climb, (0, 1), [height], rtol=1e-10, atol=1e-12).y[0, -1]
        assert hover(np.array([height]), np.array([thrust]))[0] == pytest.approx(truth, abs=1e-5)

    @pytest.mark.parametrize(("share", "angle"), [(0.45, 38), (0.3, 50), (0.8, 20), (0.6, 30)])
    def test_the_runner_against_an_adaptive_integrator(self, share, angle):
        energy, lean = 9.81 * 0.85 + 5.5**2 / 2, math.radians(angle)

        def stance(_, state):
            length = math.hypot(*state[:2])
            return [*state[2:], *(8200 / 80 * (1 - length) * state[:2] / length - [0, 9.81])]

        def lifts_off(_, state):
            return math.hypot(*state[:2]) - 1

        lifts_off.terminal, lifts_off.direction = True, 1
        landing = [
            -math.sin(lean),
            math.cos(lean),
            math.sqrt(2 * energy * (1 - share)),
            -math.sqrt(2 * (share * energy - 9.81 * math.cos(lean))),
        ]
        _, height, _, upward = solve_ivp(stance, (0, 2), landing, events=lifts_off, rtol=1e-10, atol=1e-12).y[
            :, -1
        ]
        assert stride(np.array([share]), np.array([angle]))[0] == pytest.approx(
            (9.81 * height + upward**2 / 2) / energy, abs=1e-4
        )

    @pytest.mark.parametrize(
        ("plant", "share", "start"), [(hovership, 0.415, KERNEL_START), (runner, 0.175, 0.15)]
    )
    def test_the_viable_sets_are_the_authors(self, plant, share, start):
        viable = plant().finely_viable
        assert (viable.mean(), plant().fine[0][viable.any(axis=1)][0]) == pytest.approx(
            (share, start), abs=0.006
        )


def test_the_simulation_resets_each_episode_apart():
    def dynamics(states, actions):
        return states + actions, states + actions >= 5

    steps = list(islice(simulate(dynamics, lambda _: np.array([1.0, 3.0]), lambda: np.zeros(2), 3), 5))
    assert np.array([step.states for step in steps]).T.tolist() == [[0, 1, 2, 0, 1], [0, 3, 0, 3, 0]]
    states, failed = one_episode(dynamics, lambda _: np.array([1.0, 3.0]), np.zeros(2), 3)
    np.testing.assert_array_equal(states.T, [[0, 1, 2, 3], [0, 3, 6, np.nan]])
    assert failed.tolist() == [False, True]


@settings(max_examples=20)
@given(st.integers(0, 999))
def test_the_gaussian_process_is_the_textbooks(seed):
    rng, prior, axes = (
        np.random.default_rng(seed),
        Prior((0.3, 0.7), 1.5, 0.2),
        (np.linspace(0, 1, 6), np.linspace(0, 2, 5)),
    )
    points, values, repeats = rng.random((25, 2)) * [1, 2], rng.normal(size=25), rng.integers(1, 4, 25)
    process = GaussianProcess(prior, axes, 25)
    for point, value, count in zip(points, values, repeats, strict=True):
        process.observe(tuple(point), value, count)
    points, values = points.repeat(repeats, axis=0), values.repeat(repeats)
    nodes = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, 2)
    gram, cross = (
        2.25 * matern(points, points, prior.lengths) + 0.04 * np.eye(len(points)),
        2.25 * matern(nodes, points, prior.lengths),
    )
    assert process.mean.ravel() == pytest.approx(cross @ np.linalg.solve(gram, values), abs=1e-7)
    assert process.variance.ravel() == pytest.approx(
        2.25 - (cross * np.linalg.solve(gram, cross.T).T).sum(axis=1), abs=1e-7
    )
    assert process.log_determinant == pytest.approx(np.linalg.slogdet(gram / 0.04)[1])


@pytest.mark.parametrize("system", ["hovership", "runner"])
def test_the_medians_of_twenty_seeds_meet_their_aims(system):
    medians = explorer.lab("measure-gp", system=system).medians
    assert (medians["failure_rate"] <= 0.08, medians["found"] >= 0.8, medians["unviable"] < 0.02) == (
        True,
    ) * 3, medians


def test_it_acts_in_the_cautious_set_which_lies_in_the_optimistic_one():
    history = explorer.lab("measure-gp", system="runner").history
    for taken, step in enumerate(history.steps):
        (optimistic, cautious), x = history.sets(taken), history.plant.nearest(step.states)[0]
        assert not (cautious & ~optimistic).any()
        assert not cautious[x].any() or step.actions[0] in history.plant.actions[cautious[x]]


class TestGreedy:
    @settings(max_examples=30)
    @given(st.integers(0, 999))
    def test_a_constraint_gives_the_ideal_policy_exactly_if_it_avoids_the_critical_set(self, seed):
        plant, rng = hovership(), np.random.default_rng(seed)
        wanted, kernel = rng.uniform(0, 0.8, len(plant.states)), plant.viable.any(axis=1)
        ideal = constrained(plant, lambda _: wanted, plant.viable)(plant.states)
        allowed = (plant.actions == ideal[:, None]) | (
            ~plant.viable & (rng.random(plant.viable.shape) < 0.05)
        )
        same = constrained(plant, lambda _: wanted, allowed)(plant.states) == ideal
        assert (same == ~(allowed & critical(plant, wanted)).any(axis=1))[kernel].all()
        assert 0 < same[kernel].mean() < 1

    def test_it_makes_the_policy_safe_without_learning_all_of_the_viable_set(self):
        result = explorer.lab("greedy-constraints", seeds=10)
        random, fixed = (
            {name: np.median(values) for name, values in result.by_seed[starts].items()}
            for starts in ("random", "fixed")
        )
        assert result.nominal_safe_share < 0.05
        assert random["safe_share"] > 0.9 > 0.8 > random["viable_found"] > 2 * fixed["viable_found"]
        assert fixed["safe_share"] < 0.8
        assert random["outside_share"] < 0.1, "The constraint does the work, not the last resort."

    def test_from_the_ceiling_it_never_sees_the_heights_below(self):
        assert explorer.lab("greedy-constraints", starts="fixed").history.samples()[0].min() > 1.9
