from typing import Any

import numpy as np

from explorer.labs.result import Result, SoFar, Stepwise, reported
from explorer.labs.settings import Choice, Seed, Seeds, StartSettings, Stepper, WorldChoice
from explorer.learning.tabular_measure import Flips, learn_measure
from explorer.mdp.arrays import Ints, Mask
from explorer.mdp.kept import kept
from explorer.mdp.model import FiniteMDP
from explorer.mdp.work import Work
from explorer.safety.viability import Viability, viability
from explorer.worlds.grid import GridWorld

ESTIMATES = {
    "pairwise": "Optimistic, pair by pair",
    "statewise": "Optimistic, state by state",
    "zero": "Pessimistic: all 0",
}
PILLAR = GridWorld(("XXX", "XSX", "XXX"))
EPISODE, PILLAR_RUNS = 40, 1000
_SAMPLES_FOR_EACH_PAIR = 60


class TabularSettings(StartSettings):
    world = WorldChoice(most_states=600, needs_certain_moves=True)
    change = Stepper(
        0, "Corrections", "k", "How many estimates have gone to 0, or come back from it.", bounds=(0, 10**5)
    )
    estimate = Choice(ESTIMATES, "First estimate", "What the learner believes before any sample.")
    sampling = Choice(
        {"anywhere": "Any pair, at random", "walk": "Random walks from the start"},
        "Samples",
        f"Where they come from. A walk lasts {EPISODE} steps, or until it fails.",
    )
    order = Choice(
        {"fall": "The trusted fall first", "stay": "Staying first"},
        "Order",
        "What is sampled first on the pillar.",
    )
    sample = Stepper(0, "Sample", "", "How many samples have been taken on the pillar.", bounds=(0, 10))
    seed = Seed()
    seeds = Seeds(20, 50)


def first_estimate(mdp: FiniteMDP, kind: str) -> Mask:
    """State by state, it counts as many positive actions as are viable, but trusts the wrong ones first."""
    if kind != "statewise":
        return mdp.available & (kind == "pairwise")
    truth = viability(mdp)
    ranks = np.argsort(np.where(mdp.available, truth.viable_pairs, 2), axis=1, kind="stable").argsort(axis=1)
    return np.asarray(ranks < truth.measure[:, None])


def _random_tries(mdp: FiniteMDP, count: int, rng: np.random.Generator) -> Ints:
    return rng.choice(np.flatnonzero(mdp.available).astype(np.int32), count)


def _runs(it: TabularMeasure) -> Work[dict[str, list[Flips]]]:
    runs: dict[str, list[Flips]] = {kind: [] for kind in ESTIMATES}
    for number in range(it.settings.seeds):
        for kind in ESTIMATES:
            runs[kind].append(it.learned(kind, it.settings.seed + number))
        yield SoFar.of(number / it.settings.seeds, runs)
    return runs


class TabularMeasure(Result[TabularSettings]):
    runs = Stepwise("Sampling", _runs)

    @kept
    def mdp(self) -> FiniteMDP:
        return self.settings.world.mdp()

    @kept
    def truth(self) -> Viability:
        return viability(self.mdp)

    def learned(self, kind: str, seed: int) -> Flips:
        tries = _random_tries(self.mdp, self.samples, np.random.default_rng(seed))
        start = self.settings.start_state if self.settings.sampling == "walk" else None
        return learn_measure(self.mdp, first_estimate(self.mdp, kind), tries, start, EPISODE)

    @kept
    def run(self) -> Flips:
        return self.learned(self.settings.estimate, self.settings.seed)

    def wrong(self, run: Flips) -> Ints:
        """Pairs, before the first change and after each."""
        is_wrong = (run.first != self.truth.viable_pairs).ravel()
        counts = [int(is_wrong.sum())]
        for pair in run.pairs.tolist():
            is_wrong[pair] ^= True
            counts.append(counts[-1] + 2 * int(is_wrong[pair]) - 1)
        return np.array(counts, np.int32)

    def on_the_pillar(self, kind: str, tries: Ints | None = None) -> Flips:
        """By default, every move in turn, twice."""
        mdp = PILLAR.mdp()
        if tries is None:
            moves = [0, 4, 1, 2, 3] if self.settings.order == "fall" else [4, 0, 1, 2, 3]
            tries = np.array(moves * 2, np.int32) + np.int32(PILLAR.start_state * len(PILLAR.actions))
        return learn_measure(mdp, first_estimate(mdp, kind), tries, None, EPISODE)

    def last_stage(self, setting: str) -> int | None:
        return len(self.run.pairs) if setting == "change" else None

    def unused(self, view: str) -> set[str]:
        return set() if self.settings.sampling == "walk" else {"start"}

    @reported
    def samples(self) -> int:
        """taken in a run"""
        return int(self.mdp.available.sum()) * max(
            _SAMPLES_FOR_EACH_PAIR, min(600, 12 * self.truth.longest_fall)
        )

    @reported
    def wrong_pairs(self) -> int:
        """pairs on the wrong side of 0 after them"""
        return int(self.wrong(self.run)[-1])

    @reported
    def exact_after(self) -> int | None:
        """sample from which the estimate equals Λ"""
        return None if self.wrong_pairs else int(self.run.samples.max(initial=0))

    @reported
    def estimate(self) -> list[Any]:
        """of Λ after the chosen change, as a table"""
        return self.settings.world.listed(self.run.positive(self.stage("change")).sum(axis=1))

    @reported
    def wrong_by_seed(self) -> dict[str, list[int]]:
        """`wrong_pairs`, for each first estimate"""
        return {kind: [int(self.wrong(run)[-1]) for run in runs] for kind, runs in self.runs.items()}

    @reported
    def pillar_lost(self) -> dict[str, int]:
        """of 1,000 random orders on the pillar, how many end with its one viable move at 0"""
        orders = _random_tries(PILLAR.mdp(), PILLAR_RUNS * 100, np.random.default_rng(0)).reshape(
            PILLAR_RUNS, -1
        )
        firsts = {kind: first_estimate(PILLAR.mdp(), kind) for kind in ("pairwise", "statewise")}
        mdp = PILLAR.mdp()
        return {
            kind: sum(
                not learn_measure(mdp, first, tries, None, EPISODE).positive(len(tries)).any()
                for tries in orders
            )
            for kind, first in firsts.items()
        }
