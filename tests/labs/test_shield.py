from functools import cache

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.stats import t as student

import explorer
from explorer.labs.catalogue import find_lab
from explorer.learning.q_learning import FAILED, INTERVENTIONS, RETURN, Guard, Learner, Schooling
from explorer.mdp.outcomes import spelled_out
from explorer.mdp.work import finished
from explorer.planning.mixtures import evenly
from explorer.safety.finite_horizon import FiniteCertificate
from explorer.safety.shields import budget_shield, risk_behind
from tests.labs.risk_models import exact_models
from tests.strategies import maps, world_of


def shield(**settings):
    return explorer.lab("shield", **settings)


class TestLearning:
    @pytest.mark.parametrize("penalty", [1, 10])
    def test_with_the_penalty_alone_it_finds_the_solvers_values(self, penalty):
        result = shield(slip=0, penalty=penalty, exploration=1, learning_rate=1, horizon=200)
        learner = result.learner(result.guarded["penalty"], 0)
        learner.run(200_000)
        learned = learner.values.max(axis=1, where=result.model.available, initial=-np.inf)
        truth = explorer.solve(result.settings.world, penalty=penalty).values
        assert result.settings.world.table(learned)[:4] == pytest.approx(truth[:4], abs=1e-6)

    def test_with_slip_it_comes_close_to_them(self):
        result = shield(world="S.G-XX.", slip=0.2, exploration=1, learning_rate=0.01, discount=0.5)
        learner = result.learner(result.guarded["penalty"], 0)
        learner.run(100_000)
        truth = result.optimum.action_values
        assert learner.values[result.model.available] == pytest.approx(truth[result.model.available], abs=0.5)

    def test_a_preemptive_shield_finds_the_constrained_value_whatever_the_penalty(self):
        result = shield(slip=0, penalty=0, exploration=0.6, learning_rate=1, horizon=200)
        learner = result.learner(result.guarded["preemptive"], 0)
        records, start = learner.run(2000), result.settings.world.start_state
        safe = explorer.solve(result.settings.world, penalty=100).values[3, 0]
        assert learner.values[start, learner.greedy[start]] == pytest.approx(safe)
        assert not records[:, [FAILED, INTERVENTIONS]].any()

    def test_a_record_is_the_return_of_its_trail(self):
        result = shield(slip=0.3, exploration=1)
        learner, pay = result.learner(result.guarded["penalty"], 0), result.model.rewards.min(axis=1)
        for _ in range(50):
            (record,), (*path, last) = learner.run(1), learner.trail[:, 0]
            earned = sum(
                0.9**t * (1 if result.settings.world.pays_goal[x] else pay[x]) for t, x in enumerate(path)
            )
            assert record[FAILED] == result.model.failure[last]
            assert record[RETURN] == pytest.approx(earned - 10 * 0.9 ** len(path) * record[FAILED])

    def test_intervals_are_students_over_the_seeds(self):
        result = shield(seeds=7, episodes=60)
        totals, found = result.cohorts["penalty"].records[:, :, FAILED].sum(axis=1), result.agents["penalty"]
        expected = student.interval(0.95, 6, totals.mean(), totals.std(ddof=1) / 7**0.5)
        assert (found["failures"]["low"], found["failures"]["high"]) == pytest.approx(expected)
        assert found["curves"]["failures"]["mean"][-1] == totals.mean()

    def test_the_watched_learner_is_the_first_of_its_cohort(self):
        result = shield(episode=77, seeds=2)
        for name, (_, records) in result.so_far.items():
            assert (records == result.cohorts[name].records[0, :77]).all()


@settings(max_examples=40)
@given(maps(), st.sampled_from(["cautious", "best", "random", "fixed"]), st.sampled_from([0, 1, 100]))
def test_without_slip_a_kernel_shield_never_fails(rows, backup, penalty):
    result = shield(
        world=world_of(rows), backup=backup, penalty=penalty, exploration=0.7, seeds=2, episodes=100
    )
    if "preemptive" in result.refusals:
        assert explorer.lab("horizon", world=world_of(rows)).eventual_risk_lower == 1
    else:
        assert [
            result.agents[kind]["failures"]["high"] for kind in ("preemptive", "post_posed", "budget")
        ] == [0, 0, 0]


def test_a_huge_penalty_does_not_stop_the_unshielded_learner_failing():
    failures = shield(slip=0, penalty=1000).agents["penalty"]["curves"]["failures"]["mean"]
    assert (np.diff(failures) > 0).all()


class TestBudget:
    @settings(max_examples=80)
    @given(exact_models(weights=(1, 5, 20, 60)), st.integers(1, 5), st.floats(0, 1), st.integers(0, 99))
    def test_its_exact_risk_is_that_of_every_history_and_within_the_budget(self, exact, steps, share, seed):
        model, least = spelled_out(exact.mdp), float(exact.within(steps)[1])
        guard = budget_shield(list(FiniteCertificate(model, steps).stages())[::-1], share * (1 - least))
        rng = np.random.default_rng(seed)
        proposals, ranks = (
            evenly(model.available * rng.integers(1, 5, model.available.shape)),
            rng.integers(0, 2, model.available.shape),
        )

        @cache
        def risk(x, time, purse, is_worst):
            if x == 0 or time == steps:
                return float(x == 0)
            after = {
                a: sum(float(p) * risk(y, time + 1, purse - price, is_worst) for y, p in enumerate(row) if p)
                for a, row in enumerate(exact.rows[x])
                if (price := guard.prices[time, x, a]) <= purse
            }
            backup = np.mean([after[a] for a in after if ranks[x, a] == max(ranks[x, list(after)])])
            return (
                max(after.values())
                if is_worst
                else sum(p * after.get(a, backup) for a, p in enumerate(proposals[x]))
            )

        worst, own = (
            finished(risk_behind(guard, model, steps, agent))[1] for agent in (None, (proposals, ranks))
        )
        assert [worst, own] == pytest.approx(
            [risk(1, 0, guard.allowance, is_worst) for is_worst in (True, False)]
        )
        assert least - 1e-12 <= own <= worst + 1e-12 <= least + share * (1 - least) + 2e-12

    @settings(max_examples=25)
    @given(maps(), st.sampled_from([0.05, 0.3]), st.sampled_from([0, 0.1, 0.5, 0.9]))
    def test_a_promise_for_ever_holds_over_a_long_run(self, rows, slip, budget):
        result = shield(world=world_of(rows), slip=slip, budget=budget, promise="for-ever", horizon=1)
        assume(result.feasible)
        start = result.settings.world.start_state
        assert finished(risk_behind(result.budgeted.shield, result.model, 300))[start] <= budget + 1e-12

    @pytest.mark.parametrize("backup", ["cautious", "best", "random", "fixed"])
    def test_the_measured_rate_agrees_with_the_exact_risk(self, backup):
        result = shield(backup=backup, seeds=2)
        assert result.measured_interval[0] < result.measured_risk < result.measured_interval[1]
        assert result.measured_risk == pytest.approx(result.exact_risk, abs=0.02)
        assert result.least_risk < result.exact_risk < result.worst_risk <= 0.2 < 0.6 < result.forgetful_risk

    def test_it_restarts_at_each_reset(self):
        result = shield(exploration=1)
        start = result.settings.world.start_state
        learner = Learner(
            result.model,
            Guard(result.budgeted.shield),
            Schooling(start, 30, 0.9, 1.0, 0.1, 1.0),
            np.random.default_rng(0),
        )
        purses = [(learner.run(1), learner.trail[:, 1])[1] for _ in range(30)]
        assert all(purse[0] == 500 and (np.diff(purse) <= 0).all() and purse[-1] >= 0 for purse in purses)
        assert min(purse[-1] for purse in purses) < 50

    @pytest.mark.parametrize(
        ("given", "message"),
        [
            (
                {"budget": 0.01},
                "No policy can keep within a budget of 0.01. "
                "The least risk of failing within 30 steps is 0.0222.",
            ),
            (
                {"promise": "for-ever"},
                "No policy can keep within a budget of 0.2. The least risk of ever failing is 1.",
            ),
        ],
    )
    def test_one_that_no_policy_can_meet_is_refused_and_the_others_still_learn(self, given, message):
        result = shield(seeds=2, **given)
        assert (result.feasible, result.worst_risk, result.refusals) == (False, None, {"budget": message})
        assert [name for name, agent in result.agents.items() if agent is None] == ["budget"]
        assert find_lab("shield").views["learning"].verdict(result).reason == message


class TestCertifiedShield:
    def test_it_admits_the_other_labs_safe_moves(self):
        result, certified = shield(), explorer.lab("pcis", risk=0.05, samples=100_000).attempt
        admitted = result.certified.prices[0] == 0
        assert (admitted[certified.certified] == certified.checked.safe_actions(0)[certified.certified]).all()
        assert admitted[~result.model.failure].any(axis=1).all()

    @pytest.mark.parametrize(
        ("given", "why"), [({"samples": 100}, "certify no set"), ({"risk": 0.03}, "start is outside")]
    )
    def test_there_is_none_without_a_certificate_for_the_start(self, given, why):
        assert why in shield(**given).refusals["pcis"]


def test_the_backup_matters():
    found = shield().backups
    assert found["fixed"]["final_return"]["low"] > found["cautious"]["final_return"]["high"]
    assert found["fixed"]["failures"]["low"] > found["cautious"]["failures"]["high"]


def test_the_best_backup_breeds_learners_that_fall_without_their_shield():
    result = shield(shield="kernel", slip=0)
    assert result.falls_unshielded["best"] == 20
    assert result.falls_unshielded["random"] <= 2
    assert not any(backup["failures"]["mean"] for backup in result.backups.values())
