from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.labs.result import Result, Shared, Stepwise, reported
from explorer.labs.shield import guards
from explorer.labs.shield.guards import Refusal
from explorer.labs.shield.settings import AGENTS, BACKUPS, ShieldSettings
from explorer.labs.shield.training import Cohort, Trial, examine, train, train_one
from explorer.learning.q_learning import Guard, Learner
from explorer.mdp.arrays import Floats
from explorer.mdp.kept import kept
from explorer.mdp.model import FiniteMDP
from explorer.mdp.outcomes import spelled_out
from explorer.mdp.work import Work, part
from explorer.planning.mixtures import chance_of_failure, evenly
from explorer.planning.problem import pose
from explorer.planning.values import Optimum, optimise
from explorer.safety.shields import Shield, risk_behind

_RANKS = Shared("Ranking the backup moves", guards.backup_ranks)


@dataclass(frozen=True, eq=False)
class Audit:
    """Of the budget shield."""

    cohort: Cohort
    trial: Trial
    worst: float
    forgetful: float


def _cohorts(it: Shielding, guarded: Mapping[str, Guard]) -> Work[dict[str, Cohort]]:
    settings, cohorts = it.settings, {}
    for done, (name, guard) in enumerate(guarded.items()):
        learners = [it.learner(guard, i) for i in range(settings.seeds)]
        cohorts[name] = yield from part(
            train(learners, settings.episodes), done / len(guarded), (done + 1) / len(guarded)
        )
    return cohorts


def _by_backup(it: Shielding) -> Work[dict[str, Cohort]]:
    shield, guarded = it.compared, dict[str, Guard]()
    for backup in BACKUPS:
        ranks = yield from part(_RANKS.of(it.settings.world, it.settings.slip, backup), 0, 0)
        guarded |= {backup: Guard(shield, backup=ranks)} if isinstance(shield, Shield) else {}
    return (yield from _cohorts(it, guarded))


def _so_far(it: Shielding) -> Work[dict[str, tuple[Learner, Floats]]]:
    found = {}
    for done, (name, guard) in enumerate(it.guarded.items()):
        learner, share = it.learner(guard, 0), 1 / len(it.guarded)
        found[name] = (
            learner,
            (yield from part(train_one(learner, it.stage("episode")), done * share, (done + 1) * share)),
        )
    return found


def _audit(it: Shielding) -> Work[Audit | None]:
    shield, horizon, start = it.budgeted.shield, it.settings.horizon, it.settings.world.start_state
    if not isinstance(shield, Shield):
        return None
    cohort = (yield from part(_cohorts(it, {"budget": Guard(shield, backup=it.ranks)}), 0, 0.4))["budget"]
    trial = yield from part(examine(cohort.learners[0]), 0.4, 0.7)
    worst = yield from part(risk_behind(shield, it.model, horizon), 0.7, 0.95)
    forgetful = yield from part(risk_behind(it.budgeted.forgetful, it.model, horizon), 0.95, 1)
    return Audit(cohort, trial, float(worst[start]), float(forgetful[start]))


class Shielding(Result[ShieldSettings]):
    certified = Shared("Certifying a set", guards.from_data, keep=16)
    budgeted = Shared("Building the budget shield", guards.from_a_budget, keep=16)
    ranks = _RANKS
    cohorts = Stepwise("Learning", lambda it: _cohorts(it, it.guarded))
    by_backup = Stepwise("Learning", _by_backup)
    so_far = Stepwise("Learning", _so_far)
    audit = Stepwise("Learning, and working out the risk", _audit)

    @kept
    def model(self) -> FiniteMDP:
        return spelled_out(self.settings.rules.mdp(self.settings.slip))

    @kept
    def optimum(self) -> Optimum:
        settings = self.settings
        return optimise(pose(settings.rules.mdp(settings.slip), settings.discount), settings.penalty)

    @kept
    def shields(self) -> dict[str, Shield | Refusal]:
        kernel, none = guards.from_the_kernel(self.settings.world), Shield.admitting(self.model.available)
        return dict(zip(AGENTS, [none, kernel, kernel, self.certified, self.budgeted.shield], strict=True))

    @kept
    def guarded(self) -> dict[str, Guard]:
        return {
            name: Guard(shield, name == "preemptive", self.ranks)
            for name, shield in self.shields.items()
            if isinstance(shield, Shield)
        }

    @kept
    def compared(self) -> Shield | Refusal:
        return self.shields["post_posed" if self.settings.shield == "kernel" else self.settings.shield]

    def learner(self, guard: Guard, number: int) -> Learner:
        return Learner(
            self.model, guard, self.settings.schooling, np.random.default_rng([self.settings.seed, number])
        )

    def last_stage(self, setting: str) -> int | None:
        return self.settings.episodes if setting == "episode" else None

    def unused(self, view: str) -> set[str]:
        own = {"pcis": {"steps", "risk", "samples", "confidence"}, "budget": {"budget", "promise"}}
        idle = [names for shield, names in own.items() if view == "backup" and shield != self.settings.shield]
        return self.settings.unused().union(*idle)

    @reported
    def agents(self) -> dict[str, Any]:
        """by kind: `failures`, `interventions`, `final_return` and `curves`, with intervals"""
        return {name: self.cohorts[name].summary() if name in self.cohorts else None for name in AGENTS}

    @reported
    def refusals(self) -> dict[str, str]:
        """why a kind has no shield, and so is null"""
        return {
            name: f"{why.headline} {why.advice}"
            for name, why in self.shields.items()
            if isinstance(why, Refusal)
        }

    @reported
    def backups(self) -> dict[str, Any]:
        """as `agents`, for each backup move behind the chosen `shield`"""
        return {name: cohort.summary() for name, cohort in self.by_backup.items()}

    @reported
    def falls_unshielded(self) -> dict[str, int]:
        """by backup, the learners whose greedy moves can fail in an episode with no shield and no slip"""
        mdp, start, steps = self.settings.world.mdp(), self.settings.world.start_state, self.settings.horizon
        return {
            name: sum(chance_of_failure(mdp, evenly(one.greedy), start, steps) > 0 for one in cohort.learners)
            for name, cohort in self.by_backup.items()
        }

    @reported
    def feasible(self) -> bool:
        """whether any policy keeps within the budget"""
        return isinstance(self.budgeted.shield, Shield)

    @reported
    def least_risk(self) -> float:
        """of any policy, for as long as the budget holds"""
        return self.budgeted.least_risk

    @reported
    def worst_risk(self) -> float | None:
        """exact risk of an episode behind the budget shield, for the worst learner there can be"""
        return self.audit.worst if self.audit else None

    @reported
    def exact_risk(self) -> float | None:
        """the same for the first seed's learner, once it stops learning"""
        return self.audit.trial.exact if self.audit else None

    @reported
    def measured_risk(self) -> float | None:
        """the share of that learner's test episodes that failed"""
        return self.audit.trial.measured.rate if self.audit else None

    @reported
    def measured_interval(self) -> list[float] | None:
        """its 95% confidence interval"""
        return [self.audit.trial.measured.low, self.audit.trial.measured.high] if self.audit else None

    @reported
    def forgetful_risk(self) -> float | None:
        """`worst_risk` for a shield that judges each move against the whole budget"""
        return self.audit.forgetful if self.audit else None
