"""The entropy lab's slow parts: the same problem at many temperatures, penalties or levels of noise."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from explorer.labs.settings import Rules
from explorer.mdp.arrays import Floats, Mask
from explorer.mdp.model import FiniteMDP
from explorer.mdp.work import Work
from explorer.planning.mixtures import chance_of_failure, chances_of_failure, evenly
from explorer.planning.soft_safety import SoftProblem
from explorer.safety.viability import viability

TEMPERATURES = np.geomspace(0.01, 100, 17)
TRAINED_AT = (0.1, 1.0, 4.0, 16.0)
NOISES = np.linspace(0, 1, 21)
HORIZON = 50
_POINTS = 41


def posed(
    rules: Rules, temperature: float = 1.0, after_failure: str = "ends", warning: int = 0
) -> SoftProblem:
    mdp = rules.mdp()
    return SoftProblem(
        mdp, viability(mdp), rules.discount, temperature, after_failure == "keeps-acting", warning
    )


def _by_temperature(problem: SoftProblem, find: Callable[[SoftProblem], float]) -> Work[list[float]]:
    found = []
    for temperature in TEMPERATURES.tolist():
        found.append(find(replace(problem, temperature=temperature)))
        yield len(found) / len(TEMPERATURES)
    return found


def safe_mode_if_it_keeps_acting(rules: Rules, warning: int) -> Work[list[float]]:
    return _by_temperature(posed(rules, 1, "keeps-acting", warning), SoftProblem.p_safe_mode)


def safe_mode_if_it_ends(rules: Rules, warning: int) -> Work[list[float]]:
    return _by_temperature(posed(rules, 1, "ends", warning), SoftProblem.p_safe_mode)


def delta_penalties(rules: Rules, after_failure: str, warning: int, target_delta: float) -> Work[list[float]]:
    return _by_temperature(posed(rules, 1, after_failure, warning), lambda one: one.p_delta(target_delta))


@dataclass(frozen=True)
class ByPenalty:
    penalties: Floats
    delta: Floats
    worst_viable: Floats
    best_critical: Floats
    from_the_fenced: Floats


def _by_penalty(problem: SoftProblem, most: float) -> Work[ByPenalty]:
    penalties, safety, fenced = np.linspace(0, min(most, 1e12), _POINTS), problem.viability, problem.fenced()
    rows = []
    for done, penalty in enumerate(penalties.tolist()):
        soft = problem.penalised(penalty)
        worst = soft.values.min(where=safety.kernel, initial=math.inf)
        best = soft.action_values.max(where=safety.critical_pairs, initial=-math.inf)
        rows.append((problem.delta(soft), worst, best, problem.distance(soft, fenced)))
        yield done / _POINTS
    return ByPenalty(penalties, *np.array(rows).T)


def around_the_safe_mode(
    rules: Rules, temperature: float, after_failure: str, warning: int
) -> Work[ByPenalty]:
    problem = posed(rules, temperature, after_failure, warning)
    return _by_penalty(problem, 2 * max(problem.p_safe_mode(), 10.0))


def up_to_the_proof(
    rules: Rules, temperature: float, after_failure: str, warning: int, target_delta: float
) -> Work[ByPenalty]:
    problem = posed(rules, temperature, after_failure, warning)
    return _by_penalty(problem, 1.15 * problem.p_sufficient(target_delta))


def _mode(problem: SoftProblem, temperature: float) -> Mask:
    """Of the fenced problem. Outside the kernel, where that has none, any action will do."""
    modes = replace(problem, temperature=temperature).fenced().modes
    return np.where(problem.viability.kernel[:, None], modes, problem.mdp.available)


def trained_mode(shaken: Rules, temperature: float) -> Work[Mask]:
    yield 0.0
    return _mode(posed(shaken), temperature)


def failure_rate(mdp: FiniteMDP, mode: Mask, noise: float, start: int) -> float:
    return float(chance_of_failure(replace(mdp, slip=noise), evenly(mode), start, HORIZON))


@dataclass(frozen=True, eq=False)
class Trial:
    mode: Mask
    rates: list[float]
    """At each of `NOISES`."""


def failure_rates(shaken: Rules) -> Work[dict[float, Trial]]:
    """By the temperature of training."""
    problem, start = posed(shaken), shaken.world.start_state
    trials = {}
    for done, temperature in enumerate(TRAINED_AT):
        yield done / len(TRAINED_AT)
        mode = _mode(problem, temperature)
        rates = chances_of_failure(problem.mdp, evenly(mode), start, HORIZON, NOISES)
        trials[temperature] = Trial(mode, rates.tolist())
    return trials
