"""The lab's shields, or why one cannot be had."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.figures import (
    chance,
    counted,
    digits_to_tell_apart,
    figure,
)
from explorer.labs.demands import remedy
from explorer.learning.certification import Demand, TabularLearner
from explorer.mdp.arrays import Floats, frozen
from explorer.mdp.outcomes import action_risks, spelled_out
from explorer.mdp.work import Work, part
from explorer.planning.eventual_risk import eventual_risk
from explorer.safety.finite_horizon import FiniteCertificate, Stage
from explorer.safety.shields import Shield, budget_shield, forgetful_shield, kernel_shield
from explorer.safety.viability import viability
from explorer.worlds.world import World

_LOOK_AHEAD, _LEAST_SLIP = 10, 0.1


@dataclass(frozen=True)
class Refusal:
    headline: str
    advice: str


@dataclass(frozen=True, eq=False)
class Budgeted:
    least_risk: float
    shield: Shield | Refusal
    forgetful: Shield


def from_the_kernel(world: World) -> Shield | Refusal:
    if not viability(world.mdp()).kernel[world.start_state]:
        return Refusal(
            "There is no kernel shield: the start is outside the kernel.",
            "No move there is safe for certain.",
        )
    return kernel_shield(world.mdp())


def from_data(world: World, slip: float, demand: Demand, seed: int) -> Work[Shield | Refusal]:
    """μ_0 at every step. After a slip out of the set, the moves that the same data find safest."""
    model = spelled_out(world.mdp(slip=slip))
    learner = TabularLearner(model, demand)
    data = learner.data(seed)
    attempt = yield from part(learner.attempt(data), 0, 0.9)
    if not attempt.certified[world.start_state]:
        why = (
            "the start is outside the certified set" if attempt.certified.any() else "the data certify no set"
        )
        return Refusal(f"There is no certified shield: {why}.", remedy(demand.samples))
    estimate = replace(model, probabilities=frozen(data.mean(axis=(0, 1))))
    outside = yield from part(FiniteCertificate(estimate, _LOOK_AHEAD).stage(_LOOK_AHEAD), 0.9, 1)
    return Shield.admitting(
        np.where(attempt.certified[:, None], attempt.checked.safe_actions(0), outside.safest)
    )


def from_a_budget(world: World, slip: float, horizon: int, budget: float, promise: str) -> Work[Budgeted]:
    model = spelled_out(world.mdp(slip=slip))
    if promise == "for-ever":
        bounds = yield from eventual_risk(model)
        ahead = np.maximum(action_risks(model, bounds.upper), np.nextafter(bounds.upper, 2)[:, None])
        stages, span = (
            [Stage(0, bounds.upper, np.where(bounds.safest, bounds.upper[:, None], ahead))],
            "ever failing",
        )
    else:
        stages, span = [], f"failing within {counted(horizon, 'step')}"
        for stage in FiniteCertificate(model, horizon).stages():
            stages.insert(0, stage)
            yield stage.steps_left / horizon
    least, forgetful = float(stages[0].risks[world.start_state]), forgetful_shield(stages, budget)
    if least > budget * (1 + 1e-12):
        digits = digits_to_tell_apart(budget, [least])
        refusal = Refusal(
            f"No policy can keep within a budget of {figure(budget, digits)}.",
            f"The least risk of {span} is {chance(least, digits)}.",
        )
        return Budgeted(least, refusal, forgetful)
    return Budgeted(least, budget_shield(stages, budget - least), forgetful)


def backup_ranks(world: World, slip: float, backup: str) -> Work[Floats | None]:
    """None stands for the learner's own values."""
    shape = world.mdp().available.shape
    if backup == "cautious":
        wary = FiniteCertificate(
            spelled_out(world.mdp(slip=_LEAST_SLIP if slip in (0, 1) else slip)), _LOOK_AHEAD
        )
        stage = yield from wary.stage(_LOOK_AHEAD)
        return -stage.action_risks.clip(0, 1)
    return {"random": np.zeros(shape), "fixed": np.zeros(shape) + np.arange(shape[1])}.get(backup)
