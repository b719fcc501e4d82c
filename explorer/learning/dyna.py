"""Dyna-SAuR (arXiv 2604.25508) on the pole: a model, a filter and a policy, each learned anew in every round.

The filter and the policy are tables on a grid. They are learned by value iteration on the model's forecasts.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from explorer.filters.half_spaces import half_space, project
from explorer.learning.ensemble import Ensemble
from explorer.learning.pole_data import first_data, flattened
from explorer.learning.simulation import Step, simulate, stacked
from explorer.mdp.arrays import Floats, Ints, Mask
from explorer.mdp.outcomes import mean_ahead
from explorer.worlds import pole

AXES = np.linspace(-pole.RANGES[0], pole.RANGES[0], 41), np.linspace(-pole.RANGES[1], pole.RANGES[1], 33)
INPUTS = np.linspace(-1, 1, 7)
NODES = np.stack(np.meshgrid(*AXES, indexing="ij"), axis=-1).reshape(-1, 2)
EPISODES, LENGTH = 4, 30
_PAIRS = np.column_stack([NODES.repeat(len(INPUTS), axis=0), np.tile(INPUTS, len(NODES))])
_DISCOUNT, _SWEEPS, _RESTRICTION_COST = 0.9, 40, 0.1
_LENGTHS = np.maximum((1 + INPUTS) / 2, 1e-9)
CHOICES = np.append(_LENGTHS, -_LENGTHS[1:])
"""The u that the filter can choose: a ≥ each input, and a ≤ each."""
_FILTERED = np.array(
    [[project(np.array([a]), *half_space(np.array([u])))[0] for a in INPUTS] for u in CHOICES]
)
_RUNS = np.abs(_FILTERED[:, :, None] - INPUTS).argmin(axis=2)
"""By choice and proposal, the input that runs."""
_SHARES = np.eye(len(INPUTS))[_RUNS].mean(axis=1).T


def around(states: Floats) -> tuple[Ints, Floats]:
    """The four nodes around each state, and their weights."""
    places = np.stack(
        [np.interp(states[:, i], axis, np.arange(len(axis))) for i, axis in enumerate(AXES)], axis=1
    )
    corners = np.minimum(places.astype(np.int32), [len(axis) - 2 for axis in AXES])
    steps = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    nodes = (corners[:, None] + steps) @ [len(AXES[1]), 1]
    return nodes.astype(np.int32), (1 - np.abs((places - corners)[:, None] - steps)).prod(axis=2)


def _read(table: Floats, states: Floats) -> Floats:
    nodes, weights = around(states)
    return np.asarray(np.einsum("sk,ska->sa", weights, table[nodes]))


@dataclass(frozen=True, eq=False)
class Agent:
    certain: Mask
    """By node and input."""
    filter_values: Floats | None
    """By node and choice of u."""
    action_values: Floats

    def act(self, states: Floats, exploration: float, rng: np.random.Generator) -> Floats:
        proposed = INPUTS[_read(self.action_values, states).argmax(axis=1)]
        proposed = (proposed + exploration * rng.normal(size=len(states))).clip(-1, 1)
        if self.filter_values is None:
            return np.asarray(proposed)
        choices = CHOICES[_read(self.filter_values, states).argmax(axis=1)]
        return np.array(
            [project(a, *half_space(u))[0] for a, u in zip(proposed[:, None], choices[:, None], strict=True)]
        )

    @property
    def trusted(self) -> Mask:
        """The nodes from which the filter expects to stay certain and safe."""
        if self.filter_values is None:
            return np.zeros(len(NODES), np.bool_)
        return np.asarray(self.filter_values.max(axis=1) > 0.5 / (1 - _DISCOUNT))


def train(model: Ensemble, most_entropy: float, is_filtered: bool) -> Agent:
    forecast, shape = model.forecast(_PAIRS), (len(NODES), len(INPUTS))
    nodes, weights = around(forecast.mean)
    nodes, weights = nodes.reshape(*shape, 4), weights.reshape(*shape, 4)
    certain = (forecast.entropy <= most_entropy).reshape(shape)
    stays = (np.abs(forecast.mean[:, 0]) <= pole.LIMIT).reshape(shape) & (certain if is_filtered else True)
    worst = -1 / (1 - _DISCOUNT)

    def ahead(rewards: Floats | float, values: Floats) -> Floats:
        return np.where(stays, np.add(rewards, _DISCOUNT * mean_ahead(nodes, weights, values)), worst)

    filter_values, runs = None, np.arange(len(INPUTS))[None]
    if is_filtered:
        filter_values = np.zeros((len(NODES), len(CHOICES)))
        for _ in range(_SWEEPS):
            filter_values = ahead(1.0, _best(filter_values)) @ _SHARES - _RESTRICTION_COST * np.abs(CHOICES)
        runs = _RUNS[filter_values.argmax(axis=1)]
    action_values = np.zeros(shape)
    for _ in range(_SWEEPS):
        action_values = np.take_along_axis(ahead(reward(NODES)[:, None], _best(action_values)), runs, axis=1)
    return Agent(certain, filter_values, action_values)


def _best(table: Floats) -> Floats:
    return np.asarray(np.ascontiguousarray(table.T).max(axis=0))


def reward(states: Floats) -> Floats:
    """It is paid to lean to the right."""
    return states[..., 0] / pole.LIMIT


@dataclass(frozen=True, eq=False)
class Round:
    agent: Agent
    known: Floats
    """The pairs that it was trained on."""
    run: Step
    """What it then did in the real world."""


def dyna(tolerance: float, exploration: float, is_filtered: bool, seed: int) -> Iterator[Round]:
    """A pair is certain while its forecast has at most `tolerance` more entropy than is usual on the data."""
    rng = np.random.default_rng(seed)
    dynamics = partial(pole.swing, rng=rng)
    pairs, ends = first_data(150, 0.15, rng)
    while True:
        model = Ensemble.fitted(pairs, ends, pole.RANGES, rng)
        agent = train(model, float(np.median(model.forecast(pairs).entropy)) + tolerance, is_filtered)
        policy = partial(agent.act, exploration=exploration, rng=rng)
        run = stacked(simulate(dynamics, policy, lambda: 0.05 * pole.in_a_disc(EPISODES, rng)), LENGTH)
        yield Round(agent, pairs, run)
        more = flattened(run)
        pairs, ends = np.vstack([pairs, more[0]]), np.vstack([ends, more[1]])
