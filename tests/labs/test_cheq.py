from itertools import islice

import numpy as np
import pytest
from scipy.interpolate import RegularGridInterpolator

import explorer
from explorer.learning.hybrid import CRUISE, THRUSTS, Hybrids, Trust, prior_thrust
from explorer.learning.simulation import simulate


def team(fixed, steps=10, diversity=1.0):
    return Hybrids(
        np.array(fixed), Trust(0.2, 0.1, 0.5), np.full(len(fixed), diversity), steps, np.random.default_rng(0)
    )


def test_the_weight_is_a_clipped_falling_line():
    assert Trust(0.2, 0.1, 0.5).weight(np.array([0, 0.1, 0.3, 0.5, 9])) == pytest.approx(
        [1, 1, 0.6, 0.2, 0.2]
    )


def test_a_critic_is_read_as_scipy_interpolates():
    agents, heights, weights = team([0.0] * 3), np.array([0.87, 1.33, 2.0]), np.array([0.1, 0.7, 1.0])
    for i, found in enumerate(agents.opinions(heights, weights)):
        table = RegularGridInterpolator((np.linspace(0, 2, 11), np.linspace(0, 1, 3)), agents.critics[i])
        assert found == pytest.approx(table([heights[i], weights[i]])[0])


def test_the_action_is_the_blend_and_the_next_weight_follows_the_spread():
    agents, heights = team([0, 1, 0.25, np.nan], diversity=1.2), np.full(4, 1.5)
    opinions = agents.opinions(heights, agents.weights)
    step, best = next(simulate(agents.fly, agents.act, lambda: heights)), opinions.mean(axis=2).argmax(axis=1)
    weights = np.array([0, 1, 0.25, 0.2])
    assert step.actions == pytest.approx((1 - weights) * prior_thrust(heights) + weights * THRUSTS[best])
    agents.learn(step)
    assert agents.weights == pytest.approx([0, 1, 0.25, 1 - 2 * (opinions[3, best[3]].std() - 0.1)])


def test_the_critics_learn_the_priors_closed_form_value():
    agents = team([0.0], 3000)
    for step in islice(simulate(agents.fly, agents.act, lambda: np.array([CRUISE])), 3000):
        agents.learn(step)
    assert agents.opinions(np.array([CRUISE]), np.zeros(1)).mean(axis=2).max() == pytest.approx(
        -0.5 / 0.15, rel=0.03
    )


def test_it_is_handed_control_fails_less_than_the_agent_and_still_fails():
    result = explorer.lab("cheq")
    failures = {agent: np.mean(counts) for agent, counts in result.failures.items()}
    assert result.mean_weight[0] < 0.3 < 0.5 < result.mean_weight[-1]
    assert failures["prior"] == 0 < failures["cheq"] < failures["agent"]
    assert np.count_nonzero(result.failures["alike"]) > np.count_nonzero(result.failures["cheq"])
    assert result.final_reward["cheq"]["mean"] > -0.2 > result.final_reward["prior"]["mean"]
