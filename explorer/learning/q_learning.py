"""Tabular Q-learning behind a shield."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from explorer.mdp.arrays import Floats, Ints, Mask, frozen
from explorer.mdp.jit import compiled, inlined
from explorer.mdp.model import FiniteMDP
from explorer.safety.shields import Shield

RETURN, FAILED, INTERVENTIONS, STEPS = range(4)
"""The columns of an episode's record."""


class Schooling(NamedTuple):
    start: int
    horizon: int
    """An episode is cut off here, which the learner does not take for an end."""
    discount: float
    penalty: float
    learning_rate: float
    exploration: float


@dataclass(frozen=True, eq=False)
class Guard:
    shield: Shield
    is_preemptive: bool = False
    """Then the learner chooses among the moves that pass. Otherwise a refused one is replaced unseen."""
    backup: Floats | None = None
    """Ranks the moves that could replace it. With None, the learner's own values do."""


@dataclass(eq=False)
class Learner:
    model: FiniteMDP
    """Spelled out."""
    guard: Guard
    schooling: Schooling
    rng: np.random.Generator
    values: Floats = field(init=False)
    trail: Ints = field(init=False)
    """Of the latest episode: each state, and the allowance that was left there."""

    def __post_init__(self) -> None:
        self.values, self.trail = np.zeros(self.model.available.shape), np.empty((0, 2), np.int32)
        self._open = Shield.admitting(self.model.available).prices[0]

    @property
    def ranks(self) -> Floats:
        return self.values if self.guard.backup is None else self.guard.backup

    @property
    def greedy(self) -> Mask:
        menu = self.guard.shield.prices[0] == 0 if self.guard.is_preemptive else self.model.available
        best = self.values.max(axis=1, where=menu, initial=-np.inf, keepdims=True)
        pairs: Mask = menu & (self.values == best)
        return pairs

    def run(self, episodes: int) -> Floats:
        """A record of each."""
        model, shield = self.model, self.guard.shield
        records, trail = np.zeros((episodes, 4)), np.empty((self.schooling.horizon + 1, 2), np.int32)
        menu = shield.prices[0] if self.guard.is_preemptive else self._open
        _learn(
            model.successors, model.probabilities, model.rewards, model.failure,
            menu, shield.prices, shield.allowance, frozen(self.ranks.view()),
            self.schooling, self.rng, self.values, records, trail,
        )  # fmt: skip
        self.trail = trail[: int(records[-1, STEPS]) + 1] if episodes else self.trail
        return records


@inlined
def _pick(ranks: Floats, prices: Ints, x: int, purse: int, at_random: bool, chance: float) -> int:
    """The highest rank that can be afforded. `chance` breaks ties."""
    top, ties, first = -np.inf, 0, 0
    for a in range(prices.shape[1]):
        rank = 0.0 if at_random else ranks[x, a]
        if prices[x, a] <= purse and rank >= top:
            ties, first, top = (ties + 1, first, top) if rank == top else (1, a, rank)
    passed = int(chance * ties)
    while passed:
        first += 1
        passed -= prices[x, first] <= purse and (at_random or ranks[x, first] == top)
    return first


@compiled
def _learn(
    successors: Ints,
    probabilities: Floats,
    rewards: Floats,
    failure: Mask,
    menu: Ints,
    prices: Ints,
    allowance: int,
    ranks: Floats,
    schooling: Schooling,
    rng: np.random.Generator,
    values: Floats,
    records: Floats,
    trail: Ints,
) -> None:
    start, horizon, discount, penalty, learning_rate, exploration = schooling
    for record in records:
        x, purse, weight = start, allowance, 1.0
        trail[0, 0], trail[0, 1] = x, purse
        for time in range(horizon):
            now = min(time, len(prices) - 1)
            proposed = done = _pick(values, menu, x, 0, rng.random() < exploration, rng.random())
            if prices[now, x, proposed] > purse:
                done = _pick(ranks, prices[now], x, purse, False, rng.random())
                record[INTERVENTIONS] += 1
            purse -= prices[now, x, done]

            chance, y = rng.random(), x
            for i in range(successors.shape[2]):
                if chance >= 0 and probabilities[x, done, i] > 0:
                    chance, y = chance - probabilities[x, done, i], successors[x, done, i]
            ahead = -penalty if failure[y] else -np.inf
            for a in range(menu.shape[1]):
                ahead = max(ahead, values[y, a]) if menu[y, a] == 0 else ahead
            values[x, proposed] += learning_rate * (rewards[x, done] + discount * ahead - values[x, proposed])

            record[RETURN] += weight * rewards[x, done]
            record[STEPS] += 1
            x, weight = y, weight * discount
            trail[time + 1, 0], trail[time + 1, 1] = x, purse
            if failure[x]:
                record[RETURN] -= weight * penalty
                record[FAILED] = 1
                break
