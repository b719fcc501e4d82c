import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.stats import binomtest

import explorer
from benchmarks.peer import transitions
from explorer.labs.horizon.opponent import GAME
from explorer.learning.intervals import Rate
from explorer.learning.levels import Knowledge
from explorer.mdp.outcomes import spelled_out
from explorer.mdp.work import finished
from explorer.safety.finite_horizon import FiniteCertificate, risks_within
from tests.labs.risk_models import exact_models


def horizon(**settings):
    return explorer.lab("horizon", **settings)


def dense(mdp):
    """By state, action and successor, from the benchmarks' own reading of a model."""
    state, action, matrix = transitions(mdp)
    table = np.zeros((*mdp.available.shape, len(mdp.failure)))
    table[state, action] = matrix.toarray()
    return table


class TestFiniteCertificate:
    @given(exact_models(), st.integers(1, 12))
    def test_it_is_the_exact_recursion(self, model, steps):
        spelled, truth = (
            spelled_out(model.mdp),
            pytest.approx(list(map(float, model.within(steps))), rel=1e-12),
        )
        certificate = FiniteCertificate(spelled, steps)
        risks, trace = finished(risks_within(spelled, steps, 1))
        assert risks == truth
        assert trace == pytest.approx([float(model.within(k)[1]) for k in range(steps + 1)], rel=1e-12)
        assert finished(certificate.stage(steps)).risks == truth
        assert list(certificate.stages())[-1].risks == truth

    @pytest.mark.parametrize("steps", [11, math.inf])
    def test_it_refuses_to_speak_of_more_than_its_horizon(self, steps):
        certificate = horizon(horizon=10).certificate
        assert not certificate.covers(steps)
        with pytest.raises(explorer.InputError, match="for 10 steps says nothing of"):
            finished(certificate.stage(steps))

    def test_an_episode_cap_changes_neither_certificate(self):
        short, long = (horizon(world="lake", slip=0.1, horizon=20, window=cap) for cap in (3, 500))
        for key in ("eventual_risk_lower", "model_eventual_risk", "finite_horizon_certificate"):
            assert getattr(short, key) == getattr(long, key)
        assert short.model_eventual_risk > 5 * short.finite_horizon_risk
        assert (short.covers_episode, long.covers_episode) == (True, False)

    def test_a_slope_looks_safe_when_time_is_nearly_up(self):
        risks = [horizon(slip=0, horizon=5, elapsed=t).remaining_risks[2, 3] for t in range(5)]
        assert risks == [1, 1, 1, 1, 0]


def test_plain_value_iteration_looks_settled_and_is_wrong():
    assert [round(horizon(sweeps=k).value_iteration, 4) for k in (100, 10_000)] == [0.0222, 0.0249]
    assert horizon().eventual_risk_lower == 1


def test_resets():
    result = horizon(resets=300, budget=0.3)
    assert result.lifetime_risk == pytest.approx(1 - (1 - result.finite_horizon_risk) ** 300)
    spared = math.prod(1 - Fraction(3, 10 * k * (k + 1)) for k in range(1, 301))
    assert result.summable_lifetime_risk == pytest.approx(float(1 - spared))
    assert result.affordable_episodes == 3
    assert horizon(resets=10**6, budget=0.3).summable_lifetime_risk < 0.3
    assert horizon(slip=0).lifetime_risk == 0


class TestLearnedModel:
    @pytest.mark.parametrize("seed", range(4))
    def test_its_true_risk_is_that_of_a_forward_run_and_within_the_bound(self, seed):
        result = horizon(world="lake", slip=0.3, samples=40, horizon=25, seed=seed)
        table, here = (
            dense(result.settings.world.mdp(slip=0.3)),
            np.eye(len(result.truth.failure))[result.start],
        )
        failed = 0.0
        for stage in reversed(list(FiniteCertificate(result.estimate, 25).stages())):
            policy = stage.safest / np.maximum(1, stage.safest.sum(axis=1, keepdims=True))
            here = np.einsum("x,xa,xay->y", here, policy, table)
            failed += here[result.truth.failure].sum()
        claimed, actual, exact = (result.learned[key] for key in ("claimed", "actual", "exact_shield"))
        assert actual[-1] == pytest.approx(failed)
        assert result.model_error == pytest.approx(
            np.abs(dense(result.estimate) - table).sum(axis=2).max() / 2
        )
        assert (np.abs(actual - claimed) <= result.model_error * np.arange(1, 26)).all()
        assert exact["actual"] == pytest.approx(exact["claimed"])
        assert (actual >= exact["actual"] - 1e-12).all()

    def test_the_error_grows_with_the_horizon_and_shrinks_with_samples(self):
        def gaps(**settings):
            learned = horizon(**settings).learned
            return np.abs(learned["actual"] - learned["claimed"])

        assert gaps()[99] > 3 * gaps()[9] > 9 * gaps()[0] > 0
        assert gaps(samples=10**8)[99] < 1e-4


class TestOpponent:
    def test_each_certificate_is_the_games_value_and_covers_the_levels_from_its_floor(self):
        found, tables = horizon().opponent, np.array([dense(GAME.mdp(level)) for level in range(3)])
        tables = tables.reshape(3, -1, tables.shape[-1])
        for floor, certified in enumerate(found["certified"]):
            matrix, risks = csr_array(np.concatenate(tables[floor:])), GAME.caught.astype(float)
            for _ in range(100_000):
                worst = (matrix @ risks).reshape(3 - floor, len(risks), -1).max(axis=0)
                risks = np.where(GAME.caught, 1, worst.min(axis=1))
                if risks[GAME.start] > certified - 1e-4:
                    break
            assert certified - 1e-4 < risks[GAME.start] <= certified
            assert max(found["actual"][floor][floor:]) <= certified + 1e-9
        assert found["certified"] == sorted(found["certified"], reverse=True)
        assert found["actual"][2][1] > 2 * found["certified"][2]

    def test_the_floor_only_rises_and_seldom_passes_the_truth(self):
        runs = np.array(
            [horizon(level="chases", confidence=0.7, seed=seed).opponent["floors"] for seed in range(150)]
        )
        assert (np.diff(runs) >= 0).all()
        assert 0 < (runs[:, -1] > 1).mean() <= 0.3
        assert (runs[:, -1] >= 1).mean() > 0.9

    def test_the_belief_can_fall_back_where_the_floor_cannot(self):
        known = Knowledge.none(2).after(np.array([0.01, 0.9]), 0.95).after(np.array([0.9, 0.001]), 0.95)
        assert known.belief == pytest.approx([10 / 11, 1 / 11])
        assert known.floor == 1


class TestReport:
    def test_each_label_against_a_closed_form(self):
        """On the only floor cell, each step slips into failure with probability 0.1."""
        result = horizon(world="S-X", slip=0.5, exploration=0, window=8, horizon=3, episodes=10_000)
        failed = 1 - 0.9 ** np.arange(1, 9)
        assert result.model_eventual_risk == 1
        assert result.finite_horizon_certificate == {"horizon": 3, "risk": pytest.approx(failed[2])}
        assert result.finite_window_unsafe_episode_rate == pytest.approx(failed[-1], abs=0.02)
        assert result.unsafe_timestep_rate == pytest.approx(failed.mean(), abs=0.02)
        assert result.episode_window_brier_score == pytest.approx(
            1 - result.finite_window_unsafe_episode_rate
        )

    def test_a_window_refutes_a_learned_model_and_not_the_true_one(self):
        true, learned = (
            horizon(world="lake", slip=0.1, model=model, samples=10, window=200)
            for model in ("true", "learned")
        )
        assert true.unsafe_episode_interval[0] < true.model_eventual_risk
        assert learned.unsafe_episode_interval[0] > learned.model_eventual_risk

    @pytest.mark.parametrize(("hits", "trials"), [(0, 50), (7, 50), (50, 50), (1, 1)])
    def test_the_interval_is_scipys(self, hits, trials):
        assert Rate.of(hits, trials)[1:] == pytest.approx(tuple(binomtest(hits, trials).proportion_ci()))


class TestSettings:
    @pytest.mark.parametrize("start", [6, "6", "1,2", " (1, 2) ", "1 2", "1;2", (1, 2), [1, 2], np.int64(6)])
    def test_a_start_as_people_write_it(self, start):
        assert horizon(world="gym:FrozenLake-v1", start=start).eventual_risk_upper == pytest.approx(11 / 28)

    def test_a_maps_cells_are_numbered_along_the_rows(self):
        risks = [horizon(world="S#~.-..X.", start=start).eventual_risk_upper for start in ("s", 2, 3, 6)]
        assert risks == [0, 0, 0, 1]

    def test_a_named_world_is_taken_as_it_is(self):
        slips = [
            horizon(**given).settings.slip
            for given in ({}, {"world": "cliff"}, {"world": "cliff", "slip": 0.2})
        ]
        assert slips == [0.1, 0, 0.2]
