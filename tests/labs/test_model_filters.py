"""UPSi and Dyna-SAuR, and the ensemble that they share."""

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.stats import multivariate_normal

import explorer
from explorer.filters.ellipsoids import largest_eigenvalue, levels, outer_sum, rim
from explorer.filters.half_spaces import half_space, project
from explorer.labs.upsi.result import fitted
from explorer.learning.dyna import NODES, around
from explorer.worlds import pole

PAIRS = np.random.default_rng(0).uniform(-1, 1, (40, 3)) * pole.RANGES


def upsi(**settings):
    return explorer.lab("upsi", **settings)


class TestEnsemble:
    def test_the_fusion_is_the_papers_in_matrices(self):
        model = fitted(500, 0.25, 0)[0]
        (_, means, variances), found = model.members(PAIRS), model.forecast(PAIRS)
        for i in range(len(PAIRS)):
            precisions = [np.diag(1 / one) for one in variances[:, i]]
            noise = np.linalg.inv(np.mean(precisions, axis=0))
            mean = noise @ np.mean([p @ m for p, m in zip(precisions, means[:, i], strict=True)], axis=0)
            total = noise + np.mean([np.outer(m - mean, m - mean) for m in means[:, i]], axis=0)
            assert found.mean[i] == pytest.approx(mean)
            assert found.certainty[i] == pytest.approx(np.trace(noise @ np.linalg.inv(total)) / 2)
            assert found.entropy[i] == pytest.approx(multivariate_normal(cov=total).entropy())

    def test_near_its_data_it_learns_the_drift_its_slopes_and_the_noise(self):
        model, near = fitted(5000, 0.3, 0)[0], PAIRS * [0.2, 0.2, 0.8]
        forecast, jacobians = model.linearised(near)
        assert forecast.mean == pytest.approx(pole.drift(near[:, :2], near[:, 2]), abs=0.002)
        assert np.sqrt(forecast.aleatoric) == pytest.approx(pole.noise_scales(near[:, :2]), rel=0.15)
        for axis, nudge in enumerate(1e-6 * np.eye(3)):
            assert jacobians[:, :, axis] == pytest.approx(
                (model.forecast(near + nudge).mean - forecast.mean) / 1e-6, abs=2e-3
            )

    def test_it_is_certain_where_it_is_right_and_more_widely_with_wider_data(self):
        assert upsi().model_error["inside"] < 0.5 < upsi().model_error["outside"]
        assert upsi(reach=0.15).certain_share < upsi().certain_share < upsi(reach=0.4).certain_share


@given(st.integers(0, 999))
def test_the_outer_ellipse_holds_every_sum(seed):
    roots = np.random.default_rng(seed).normal(size=(3, 2, 2))
    shapes = roots @ roots.transpose(0, 2, 1)
    first, second, third = (rim(shape, 13) for shape in shapes)
    sums = (first[:, None, None] + second[:, None] + third).reshape(-1, 2)
    assert 0.5 < levels(sums, outer_sum(*shapes)).max() <= 1 + 1e-9
    assert largest_eigenvalue(shapes) == pytest.approx(np.linalg.eigvalsh(shapes)[:, -1])


class TestUpsi:
    @pytest.mark.parametrize("feedback", ["on", "off"])
    def test_the_tube_holds_the_models_own_worst_noise_and_its_certainty(self, feedback):
        result, rng = upsi(feedback=feedback, angle=0.05, rate=0, proposed=0.5), np.random.default_rng(0)
        plan, planner = result.plan, result.planner
        states = np.tile(result.state, (2000, 1))
        turns = rng.uniform(0, 2 * np.pi, len(states))
        for step in range(8):
            forecast = planner.model.forecast(np.column_stack([states, planner.follow(plan, step, states)]))
            assert forecast.certainty.min() >= plan.certainties[step] - plan.margins[step] - 1e-9
            states = forecast.mean + 2.5 * np.sqrt(forecast.aleatoric) * np.column_stack(
                [np.cos(turns), np.sin(turns)]
            )
            assert 0.3 < levels(states - plan.centres[step + 1], plan.shapes[step + 1]).max() <= 1 + 1e-6

    def test_real_trajectories_stay_in_it_unless_the_noise_is_understated(self):
        assert upsi().contained > 0.99 > 0.7 > upsi(noise_radius=1.5).contained

    def test_the_real_pole_stays_in_the_terminal_set(self):
        planner, rng = upsi().planner, np.random.default_rng(0)
        states = rim(planner.terminal, 200)
        for _ in range(30):
            states, _ = pole.swing(states, planner.follow(None, 0, states), rng)
            assert levels(states, planner.terminal).max() <= 1

    def test_the_filtered_input_is_the_closest_of_a_fine_scan(self):
        result = upsi()
        tubes = result.planner.tubes(result.state, np.linspace(-1, 1, 401))
        passes = ~np.any(list(result.planner.objections(tubes).values()), axis=0)
        assert result.objections
        assert result.filtered_input == pytest.approx(tubes.inputs[0, passes].max(), abs=0.02)
        assert upsi(proposed=0.15).filtered_input == 0.15

    def test_the_certainty_constraint_is_what_keeps_the_pole_up(self):
        found = upsi().by_seed
        assert (sum(found["on"]["failed"]), sum(found["off"]["failed"])) == (0, 8)
        assert min(found["on"]["lean"]) > 0.25


class TestHalfSpace:
    @given(st.integers(0, 9999), st.integers(1, 4))
    def test_the_projection_is_that_of_a_general_solver(self, seed, size):
        rng = np.random.default_rng(seed)
        u, action = rng.uniform(-1, 1, size) * (rng.random(size) < 0.8), rng.uniform(-1, 1, size)
        assume(0 < np.linalg.norm(u) <= 1)
        normal, offset = half_space(u)
        assert (1 + offset / np.abs(normal).sum()) / 2 * normal == pytest.approx(u)
        found = minimize(
            lambda a: ((a - action) ** 2).sum(),
            np.sign(normal),
            bounds=[(-1, 1)] * size,
            constraints={"type": "ineq", "fun": lambda a: normal @ a - offset},
            tol=1e-12,
        )
        assert project(action, normal, offset) == pytest.approx(found.x, abs=1e-5)

    def test_the_rim_admits_only_a_corner_and_the_centre_nothing_definite(self):
        assert explorer.lab("dyna-saur", u1=1, u2=-1).projected == pytest.approx([1, -1])
        assert explorer.lab("dyna-saur", u1=0, u2=0).projected is None

    @settings(max_examples=30)
    @given(st.floats(-1, 1))
    def test_every_u_admits_an_action_that_fails(self, u):
        assert max(map(abs, explorer.lab("dyna-saur", u=u).admitted)) == 1


class TestDyna:
    def test_interpolation_keeps_the_mean(self):
        nodes, weights = around(PAIRS[:, :2])
        assert np.einsum("sk,ski->si", weights, NODES[nodes]) == pytest.approx(PAIRS[:, :2])

    def test_the_certain_set_and_the_reward_grow_with_far_fewer_falls(self):
        found = explorer.lab("dyna-saur").by_seed
        for run in found["filtered"]:
            assert run["certain_share"][-1] > 1.3 * run["certain_share"][0]
            assert run["reward"][-1] > 1.5 * run["reward"][0]
            assert sum(run["failures"]) <= 1
        assert min(sum(run["failures"]) for run in found["unfiltered"]) > 15
