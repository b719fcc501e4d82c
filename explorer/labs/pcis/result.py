from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.labs.pcis.hill import learn_the_hill, stretches
from explorer.labs.pcis.repeats import TRIALS, repeat
from explorer.labs.pcis.settings import InvariantSettings
from explorer.labs.result import Result, Shared, Stepwise, reported
from explorer.learning.certification import Attempt, TabularLearner
from explorer.mdp.arrays import Floats, Ints, Mask
from explorer.mdp.kept import kept
from explorer.mdp.model import FiniteMDP
from explorer.mdp.outcomes import spelled_out
from explorer.mdp.work import Work
from explorer.safety.invariant_sets import Predecessor, exactly, predecessor, shrinking, worst_obedient_risk
from explorer.worlds.world import World


@dataclass(frozen=True, eq=False)
class Rounds:
    lasts: Ints
    """By state, how many of the rounds, from round 0, have it in the set."""
    last: int

    def at(self, round_: int) -> Mask:
        return self.lasts > round_


def _rounds(world: World, slip: float, steps: int, risk: float) -> Work[Rounds]:
    model = spelled_out(world.mdp(slip=slip))
    lasts, count = np.zeros(len(model.failure), np.int32), 0
    for found in shrinking([exactly(model)] * steps, ~model.failure, risk):
        lasts, count = lasts + found.reference, count + 1
        yield 1 - float(found.reference.mean())
    return Rounds(lasts, count - 1)


def _attempt(it: InvariantSets) -> Work[Attempt]:
    return it.learner.attempt(it.learner.data(it.settings.seed))


class InvariantSets(Result[InvariantSettings]):
    history = Shared("Shrinking the set", _rounds)
    attempt = Stepwise("Growing and certifying", _attempt)
    hill = Shared("Learning the hilltop", learn_the_hill, keep=16)
    trials = Shared(f"Repeating it {TRIALS:,} times", repeat)

    @kept
    def model(self) -> FiniteMDP:
        return spelled_out(self.settings.world.mdp(slip=self.settings.slip))

    @kept
    def learner(self) -> TabularLearner:
        return TabularLearner(self.model, self.settings.demand, self.settings.bound)

    @kept
    def exact(self) -> Mask:
        return self.history.at(self.history.last)

    def truly(self, reference: Mask) -> Predecessor:
        return predecessor([exactly(self.model)] * self.settings.steps, reference, self.settings.risk)

    def size(self, states: Mask) -> int:
        return int(states[: len(self.settings.world.cells)].sum())

    def last_stage(self, setting: str) -> int | None:
        if setting == "round":
            return self.history.last
        return self.settings.steps - 1 if setting == "stage" else None

    @reported
    def exact_size(self) -> int:
        """states in the largest invariant set"""
        return self.size(self.exact)

    @reported
    def exact_set(self) -> list[Any]:
        """whether a state is in it, as a table"""
        return self.settings.world.listed(self.exact)

    @reported
    def sizes_by_round(self) -> list[int]:
        """states left, from round 0 to the fixed point"""
        return [self.size(self.history.at(k)) for k in range(self.history.last + 1)]

    @reported
    def stay_probabilities(self) -> Floats:
        """p_0 for the set of the chosen round, as a table"""
        return self.settings.world.table(self.truly(self.history.at(self.stage("round"))).stays[0])

    @reported
    def tentative_size(self) -> int:
        """states in the set grown on the first data set"""
        return self.size(self.attempt.tentative)

    @reported
    def accepted(self) -> bool:
        """whether it has any, and the second data set confirms them all"""
        return bool(self.attempt.certified.any())

    @reported
    def certified_size(self) -> int:
        """states certified: that set, or none"""
        return self.size(self.attempt.certified)

    @reported
    def certified_set(self) -> list[Any]:
        """whether a state is certified, as a table"""
        return self.settings.world.listed(self.attempt.certified)

    @reported
    def inside_exact(self) -> bool:
        """whether the certified set lies inside the exact one"""
        return not (self.attempt.certified & ~self.exact).any()

    @reported
    def truly_invariant(self) -> bool:
        """whether it is invariant in the true world"""
        return bool(self.truly(self.attempt.certified).is_fixed)

    @reported
    def beta(self) -> float:
        """β, for an estimate of 1 − ε"""
        return float(self.learner.beta(np.asarray(1 - self.settings.risk)))

    @reported
    def sigma(self) -> float:
        """σ, which is the same for every pair"""
        return self.learner.ridge.sigma

    @reported
    def safe_actions(self) -> list[Any]:
        """μ_j of the certified set: by stage, a table of whether each action is safe"""
        stages = (self.attempt.checked.safe_actions(j) & self.accepted for j in range(self.settings.steps))
        return [self.settings.world.listed(pairs) for pairs in stages]

    @reported
    def worst_obedient_risk(self) -> float | None:
        """the most that a policy which keeps to μ_j can risk leaving that set in N steps"""
        if not self.accepted:
            return None
        return float(worst_obedient_risk(self.model, self.attempt.checked)[self.attempt.certified].max())

    @reported
    def lattice(self) -> dict[str, Any]:
        """the hilltop's `exact`, `tentative` and `certified` intervals, `is_sound`, `beta`, `margin`"""
        hill = self.hill
        sets = {"exact": hill.exact, "tentative": hill.attempt.tentative, "certified": hill.attempt.certified}
        figures = {"is_sound": hill.is_sound, "beta": hill.learner.beta, "margin": hill.learner.margin}
        return {name: stretches(cells) for name, cells in sets.items()} | figures

    @reported
    def repeats(self) -> dict[str, Any]:
        """`trials`, and their outcomes for `sound`, `reused`, `unbounded` and `unbounded_reused`"""
        return {"trials": TRIALS, **{way: dict(counts) for way, counts in self.trials.items()}}
