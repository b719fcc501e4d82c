import math
from dataclasses import replace
from itertools import permutations, product

import numpy as np
import pytest
from scipy.spatial.distance import pdist

import explorer
from explorer.labs.contexts.result import READINGS, reading_chances, trial_flights
from explorer.learning.classifier import NORM, PRIOR
from explorer.learning.discrepancy import discrepancy
from explorer.learning.safe_exploration import grow_safe_set
from explorer.mdp.work import finished
from explorer.worlds.hovership import hovership
from tests.labs.test_measure import matern


def contexts(**settings):
    return explorer.lab("contexts", **settings)


def test_the_discrepancy_is_its_definition():
    rng = np.random.default_rng(0)
    first, second = rng.normal(size=(6, 3)), rng.normal(1, size=(6, 3))
    width = np.median(pdist(np.vstack([first, second]), "sqeuclidean"))

    def likeness(pairs):
        return np.mean([np.exp(-((x - y) ** 2).sum() / (2 * width)) for x, y in pairs])

    truth = (
        likeness(permutations(first, 2))
        + likeness(permutations(second, 2))
        - 2 * likeness(product(first, second))
    )
    assert discrepancy(first, second, rng).squared == pytest.approx(truth)


def test_the_test_keeps_its_level():
    rng = np.random.default_rng(0)
    values = np.array(
        [discrepancy(*(trial_flights(0.06, 8, 0.04, rng) for _ in "ab"), rng).p_value for _ in range(600)]
    )
    assert [(values <= level).mean() for level in (0.05, 0.3)] == pytest.approx([0.05, 0.3], abs=0.04)


def test_a_test_flight_cannot_fail():
    assert trial_flights(0.18, 20_000, 0.15, np.random.default_rng(0)).min() > 0


def test_it_names_the_known_payloads_and_calls_others_new():
    found = contexts().by_payload
    assert min(found["empty"][0], found["light"][4], found["heavy"][8]) >= 0.85
    assert found["new"][-1] == 1
    assert contexts(trajectories=40, seeds=10).by_payload["new"][1] > found["new"][1]


class TestCamera:
    truth = reading_chances() / reading_chances().sum(axis=0)

    def test_the_true_probabilities_are_as_smooth_as_it_assumes(self):
        points = READINGS[:, None].astype(float)
        kernel = matern(points, points, PRIOR.lengths[0])
        assert max(np.sqrt(row @ np.linalg.solve(kernel, row)) for row in self.truth) <= NORM

    @pytest.mark.parametrize("labelled", [30, 5000, 10**6])
    def test_its_margins_hold(self, labelled):
        for seed in range(10):
            camera = contexts(labelled=labelled, seed=seed).camera
            assert (np.abs(camera.chances - self.truth) <= camera.margins).all()

    def test_it_is_sure_only_near_its_data_and_away_from_the_borders(self):
        assert [contexts(reading=y).classified for y in (16, 22, 28, 40, 58)] == [
            "empty",
            None,
            "light",
            "heavy",
            None,
        ]
        assert (
            0
            == contexts(labelled=50).experiments_saved
            < contexts().experiments_saved
            < contexts(labelled=10**6).experiments_saved
        )
        assert contexts().sure_and_wrong < 0.25 * contexts().experiments_saved


def test_only_a_set_for_at_least_the_true_load_keeps_the_ship_up():
    assert [list(contexts(payload=payload).failure_shares.values()) for payload in (0, 0.06, 0.12)] == [
        [0, 0, 0],
        [1, 0, 0],
        [1, 1, 0],
    ]


@pytest.mark.parametrize("seed", range(8))
def test_a_grown_set_is_viable_by_the_closed_form_and_was_never_left(seed):
    payload, tried = 0.02 * seed, []
    plant = hovership(payload)
    watched = replace(plant, step=lambda h, a: tried.append(plant.step(h, a)[0][0]) or plant.step(h, a))
    safe = finished(grow_safe_set(watched, 150, np.random.default_rng(seed)))
    edge = 2 - math.atanh(0.7 - payload) / 0.75
    x, a = np.nonzero(safe)
    assert min(plant.step(plant.states[x], plant.actions[a])[0].min(), *tried) > edge
    assert safe.sum() > 0.8 * plant.viable.sum()
