"""Two iterations on one world: the one that finds the kernel, and the one that finds the values."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from explorer.labs.result import Result, Shared, Stepwise, reported
from explorer.labs.settings import Count, Rules, Stepper, WorldChoice, WorldSettings, from_the_explorer
from explorer.mdp.arrays import Floats, Ints, Mask
from explorer.mdp.kept import kept
from explorer.mdp.model import FiniteMDP
from explorer.mdp.work import Work
from explorer.planning.mixtures import evenly, look_ahead
from explorer.planning.problem import TIE, Problem, as_it_is, pose
from explorer.planning.values import optimise
from explorer.safety.viability import NEVER, Viability, margin_kernel, viability

SHRINKS_TO = 1e-3
"""Sweeps are offered until the error is sure to be this share of what it was."""


class IterationSettings(WorldSettings):
    world = WorldChoice(most_states=40_000)
    round = Stepper(
        0, "Round", "k", "How many times the cells with no way out have been removed.", bounds=(0, 10**5)
    )
    margin = Count(3, "Margin", "λ", "The number of viable actions to stay above.", bounds=(0, 1000))
    sweep = Stepper(0, "Sweep", "k", "How many times every value has been updated.", bounds=(0, 10**5))
    penalty = from_the_explorer("penalty")
    slip = from_the_explorer("slip")


@dataclass(frozen=True, eq=False)
class Sweep:
    values: Floats
    action_values: Floats
    """One step ahead of the values."""
    available: Mask

    @property
    def greedy(self) -> Mask:
        best = self.action_values.max(axis=1, keepdims=True)
        pairs: Mask = self.available & (self.action_values >= best - TIE * np.abs(best))
        return pairs


def sweeps(problem: Problem, penalty: float) -> Iterator[Sweep]:
    """Value iteration as a textbook has it: from 0, and all states at once."""
    values, strays = np.where(problem.terminal, 0.0 - penalty, 0.0), problem.slip * evenly(problem.available)
    while True:
        ahead = np.where(problem.available, look_ahead(problem, values), 0.0)
        mixed = (1 - problem.slip) * ahead + (strays * ahead).sum(axis=1, keepdims=True)
        yield (sweep := Sweep(values, np.where(problem.available, mixed, -np.inf), problem.available))
        values = np.where(problem.terminal, values, sweep.action_values.max(axis=1))


@dataclass(frozen=True)
class History:
    """By sweep."""

    errors: list[float]
    flagged: list[int]
    is_optimal: list[bool]


def _history(rules: Rules, penalty: float, slip: float) -> Work[History]:
    mdp, discount = rules.mdp(slip), rules.discount
    truth, safety = optimise(pose(mdp, discount), penalty), viability(mdp)
    history, count = History([], [], []), 1 + _last_sweep(discount)
    for k, sweep in enumerate(islice(sweeps(as_it_is(mdp, discount), penalty), count)):
        greedy = sweep.greedy
        history.errors.append(float(np.abs(sweep.values - truth.values).max()))
        history.flagged.append(int(safety.flagged(greedy).sum()))
        history.is_optimal.append(not (greedy & ~truth.optimal_pairs).any())
        yield k / count
    return history


def _last_sweep(discount: float) -> int:
    return max(10, math.ceil(math.log(SHRINKS_TO) / math.log(discount)))


def _swept(it: Iterations) -> Work[Sweep]:
    every, count = sweeps(as_it_is(it.mdp, it.settings.discount), it.settings.penalty), it.stage("sweep")
    for k, _ in enumerate(islice(every, count)):
        yield k / count
    return next(every)


class Iterations(Result[IterationSettings]):
    history = Shared("Sweeping", _history)
    swept = Stepwise("Sweeping", _swept)

    @kept
    def mdp(self) -> FiniteMDP:
        return self.settings.rules.mdp(self.settings.slip)

    @kept
    def safety(self) -> Viability:
        return viability(self.mdp)

    @kept
    def times(self) -> Ints:
        """t_f, of the states that have a place in the world."""
        return self.safety.time_to_failure[: len(self.settings.world.cells)]

    def last_stage(self, setting: str) -> int | None:
        most_margin = self.mdp.available.shape[1]
        return {
            "round": self.rounds,
            "sweep": _last_sweep(self.settings.discount),
            "margin": most_margin,
        }.get(setting)

    def candidates(self, round_: int) -> Mask:
        """The states from which failure can be avoided for that many steps."""
        left: Mask = (self.safety.time_to_failure == NEVER) | (self.safety.time_to_failure > round_)
        return left

    @kept
    def margin_keepers(self) -> Mask:
        return margin_kernel(self.mdp, self.stage("margin"))

    @reported
    def kernel_size(self) -> int:
        """viable states"""
        return int((self.times == NEVER).sum())

    @reported
    def viable_pairs(self) -> int:
        """pairs in Q_V"""
        return int(self.safety.viable_pairs[: len(self.times)].sum())

    @reported
    def t_f(self) -> int:
        """longest time to failure"""
        return self.safety.longest_fall

    @reported
    def rounds(self) -> int:
        """rounds of the search, of which the last removes nothing"""
        return self.t_f + 1

    @reported
    def candidates_by_round(self) -> list[int]:
        """states left, from round 0"""
        times = self.times
        left: list[int] = (
            len(times) - np.bincount(times[times >= 0], minlength=self.rounds + 1).cumsum()
        ).tolist()
        return left

    @reported
    def safety_measure(self) -> list[Any]:
        """Λ, as a table"""
        return self.settings.world.listed(self.safety.measure)

    @reported
    def margin_size(self) -> int:
        """states with Λ above the margin"""
        return int((self.safety.measure > self.stage("margin"))[: len(self.times)].sum())

    @reported
    def margin_kernel_size(self) -> int:
        """states from which the margin can be kept for ever"""
        return int(self.margin_keepers[: len(self.times)].sum())

    @reported
    def margin_kernel(self) -> list[Any]:
        """whether it can be kept, as a table"""
        return self.settings.world.listed(self.margin_keepers)

    @reported
    def values(self) -> Floats:
        """after the chosen sweep, as a table"""
        return self.settings.world.table(self.swept.values)

    @reported
    def error(self) -> float:
        """largest gap between those values and the true ones"""
        return self.history.errors[self.stage("sweep")]

    @reported
    def optimal_from(self) -> int | None:
        """sweep from which the greedy moves stay optimal"""
        wrong = [k for k, is_optimal in enumerate(self.history.is_optimal) if not is_optimal]
        return None if not self.history.is_optimal[-1] else max(wrong, default=-1) + 1
