from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from explorer.labs.result import Result, Shared, Stepwise, reported
from explorer.labs.settings import Choice, Rules, Slider, WorldSettings, from_the_explorer
from explorer.mdp.arrays import Floats, Mask
from explorer.mdp.kept import kept
from explorer.mdp.work import Work
from explorer.planning.duality import Frontier, Occupancy, best_within, trace_frontier
from explorer.planning.multipliers import Gains, gradual_learner, tune
from explorer.planning.problem import Problem, pose

UPDATES = 200
_AGREEMENT = 1e-7


class DualitySettings(WorldSettings):
    budget = Slider(
        0.2,
        "Budget",
        "η",
        "The most discounted risk that is allowed from the start.",
        bounds=(0, 1),
        step=0.01,
    )
    slip = from_the_explorer("slip")
    penalty = Slider(
        1.0,
        "Multiplier",
        "p",
        "The penalty at which the dual function is read.",
        bounds=(0, 1e9),
        softbounds=(0.1, 1000),
    )
    learner = Choice(
        {"gradual": "Gradual: one gradient step", "exact": "Exact: solves it each time"},
        "Learner",
        "How the policy answers each new multiplier.",
    )
    step_size = Slider(
        1.0,
        "Step size",
        "s",
        "Dual ascent’s step, and the PID rule’s integral gain.",
        bounds=(0.001, 1e4),
        softbounds=(0.1, 100),
    )
    proportional = Slider(
        4.0,
        "Proportional gain",
        "K_P",
        "Times the risk’s excess over the budget.",
        bounds=(0, 1e4),
        softbounds=(0, 10),
        step=0.25,
    )
    derivative = Slider(
        1.0,
        "Derivative gain",
        "K_D",
        "Times the latest rise in risk.",
        bounds=(0, 1e4),
        softbounds=(0, 10),
        step=0.25,
    )


@dataclass(frozen=True)
class Run:
    multipliers: Floats
    risks: Floats

    @property
    def swing(self) -> float:
        """Of the risk, over the last quarter."""
        return float(np.ptp(self.risks[-UPDATES // 4 :]))


def _run(it: Duality, gains: Gains) -> Work[Run]:
    settings = it.settings
    is_exact = settings.learner == "exact"
    learner = it.frontier.best if is_exact else gradual_learner(it.problem, settings.world.start_state)
    rows = []
    for multiplier, plan in islice(tune(learner, settings.budget, gains), UPDATES):
        rows.append((multiplier, plan.risk))
        yield len(rows) / UPDATES
    return Run(*np.array(rows).T)


def _frontier(rules: Rules, slip: float) -> Work[Frontier]:
    return trace_frontier(pose(rules.mdp(slip), rules.discount), rules.world.start_state)


class Duality(Result[DualitySettings]):
    frontier = Shared("Tracing the dual function", _frontier)
    ascent_run = Stepwise("Running dual ascent", lambda it: _run(it, Gains(it.settings.step_size)))
    pid_run = Stepwise(
        "Running the PID rule",
        lambda it: _run(it, Gains(it.settings.step_size, it.settings.proportional, it.settings.derivative)),
    )

    @kept
    def problem(self) -> Problem:
        return pose(self.settings.rules.mdp(self.settings.slip), self.settings.discount)

    @kept
    def optimum(self) -> Occupancy | None:
        """None if there is none, or if the program's answer is not the dual's, which is the more precise."""
        if self.dual_minimum is None:
            return None
        budget = max(self.settings.budget, self.least_risk)
        found = best_within(self.problem, self.settings.world.start_state, budget)
        scale = max(abs(plan.gain) for plan in self.frontier.plans)
        return (
            found
            if found and abs(found.plan.gain - self.dual_minimum) <= _AGREEMENT * scale + 1e-12
            else None
        )

    @kept
    def tosses(self) -> Mask:
        """The states at which the optimum chooses at random."""
        policy = self.optimum.policy if self.optimum else np.zeros(self.problem.rewards.shape)
        found: Mask = (policy > 0).sum(axis=1) > 1
        return found

    @reported
    def feasible(self) -> bool:
        """whether any policy keeps within the budget"""
        return self.frontier.is_feasible(self.settings.budget)

    @reported
    def least_risk(self) -> float:
        """of any policy, from the start"""
        return self.frontier.least_risk

    @reported
    def constrained_value(self) -> float | None:
        """best return within the budget, from the linear program"""
        return self.optimum.plan.gain if self.optimum else self.dual_minimum

    @reported
    def risk(self) -> float | None:
        """of that optimum"""
        return self.optimum.plan.risk if self.optimum else None

    @reported
    def multiplier(self) -> float | None:
        """least penalty at which the dual function is lowest"""
        return self.frontier.multiplier(self.settings.budget) if self.feasible else None

    @reported
    def dual_minimum(self) -> float | None:
        """the dual function there"""
        return None if self.multiplier is None else self.frontier.dual(self.multiplier, self.settings.budget)

    @reported
    def dual_value(self) -> float:
        """the dual function at the chosen penalty"""
        return self.frontier.dual(self.settings.penalty, self.settings.budget)

    @reported
    def fixed_penalty_value(self) -> float | None:
        """best return within the budget that a fixed penalty singles out"""
        return None if self.multiplier is None else self.frontier.best(self.multiplier).gain

    @reported
    def randomised_states(self) -> list[Any]:
        """cells where the optimum chooses at random"""
        cells: list[Any] = self.settings.world.cells[np.flatnonzero(self.tosses)].tolist()
        return cells

    @reported
    def policy(self) -> Floats | None:
        """its probabilities, as a table; zeros where it never goes"""
        return self.settings.world.table(self.optimum.policy) if self.optimum else None

    @reported
    def plans(self) -> list[dict[str, float]]:
        """`gain` and `risk` of each plan that is best `from` some penalty"""
        starts = [0.0, *self.frontier.kinks]
        return [
            {"from": start, **plan._asdict()} for start, plan in zip(starts, self.frontier.plans, strict=True)
        ]

    @reported
    def ascent(self) -> dict[str, Floats]:
        """`multipliers` and `risks` of dual ascent, by update"""
        return vars(self.ascent_run)

    @reported
    def pid(self) -> dict[str, Floats]:
        """the same for the PID rule"""
        return vars(self.pid_run)
