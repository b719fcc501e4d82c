"""The least probability of ever failing, between a lower and an upper bound that are both proved."""

from dataclasses import dataclass

import numpy as np

from explorer.mdp.arrays import Floats, Ints, Mask, frozen
from explorer.mdp.jit import compiled
from explorer.mdp.model import FiniteMDP
from explorer.mdp.outcomes import mean_ahead, spelled_out
from explorer.mdp.work import Work, part
from explorer.planning.evaluation import bandwidth, blank_evaluation, evaluate
from explorer.planning.problem import Problem
from explorer.safety.risk_proofs import Jumps, jumps_of, keeping_within, sink, tighten
from explorer.safety.viability import viability

PRECISION = 1e-6
_SETTLED, _NOTHING = 1e-14, 1e-12
_SLACKS = (1e-13, 1e-10, 1e-7, 1e-4, 1e-2, 1.0)
_MOST_ELIMINATION_WORK, _MOST_ELIMINATION_ENTRIES = 4e9, 3e7
_MOST_SWEEPS, _MOST_SWEEP_WORK = 50_000, 2e10
_MOST_POLICIES = 100
_FARMED = 0.1
"""A negative toll that has earned this much has found a place to loiter, and proves nothing useful."""


@dataclass(frozen=True, eq=False)
class EventualRisk:
    """A certificate with no horizon. Nothing that makes or reads it takes a number of steps."""

    lower: Floats
    upper: Floats
    safest: Mask
    """Whatever keeps to these pairs fails with a probability of `upper` at most."""
    never_fails: Mask
    always_fails: Mask

    @property
    def width(self) -> float:
        return float((self.upper - self.lower).max())


def eventual_risk(mdp: FiniteMDP) -> Work[EventualRisk]:
    """The bounds always hold. They are PRECISION apart or less, unless rounding prevents it."""
    model = spelled_out(mdp)
    sure = viability(model)
    nearest_first = _leading_to(model.successors, model.probabilities, sure.kernel)
    order = nearest_first[int(sure.kernel.sum()) :]
    always_fails = np.ones(len(model.failure), np.bool_)
    always_fails[nearest_first] = False
    lower, upper = always_fails.astype(float), (~sure.kernel).astype(float)
    safest = sure.viable_pairs | (model.available & always_fails[:, None])
    if len(order):
        jumps = jumps_of(model)
        yield from _close(jumps, order, lower, upper)
        safest |= keeping_within(jumps, order, upper)
    return EventualRisk(frozen(lower), frozen(upper), frozen(safest), sure.kernel, frozen(always_fails))


def _close(jumps: Jumps, order: Ints, lower: Floats, upper: Floats) -> Work[None]:
    """From above, sweeps are as quick as the best policy is to end. From below, as slow as the slowest."""
    is_decided = np.ones(len(upper), np.bool_)
    is_decided[order] = False
    decided_risk = mean_ahead(jumps.successors, jumps.chances, lower)
    problem = Problem(*jumps[:2], frozen(decided_risk), jumps.available, frozen(is_decided), 0.0, 1.0, 0.0)
    entries = len(upper) * bandwidth(problem)
    elimination = entries * bandwidth(problem)
    can_eliminate = elimination <= _MOST_ELIMINATION_WORK and entries <= _MOST_ELIMINATION_ENTRIES
    most_sweeps = 300 + int((elimination / 5 if can_eliminate else _MOST_SWEEP_WORK) / jumps.chances.size)

    sweeps = yield from part(_sweep(jumps, order, upper, 1.0, most_sweeps), 0, 0.5)
    if sweeps < most_sweeps:
        yield from part(_prove_lower(jumps, order, upper.copy(), lower, 100 + 2 * sweeps), 0.5, 0.9)
    if can_eliminate and (upper - lower > PRECISION * upper + _NOTHING).any():
        for toll in (2 * jumps.rounding, 100 * jumps.rounding):
            guess = yield from part(_with_toll(problem, upper, toll), 0.9, 0.9)
            if keeping_within(jumps, order, guess)[order].any(axis=1).all():
                np.minimum(upper, guess, out=upper)
                break
        guess = yield from part(_with_toll(problem, upper, -toll), 0.9, 0.9)
        yield from part(_prove_lower(jumps, order, guess, lower, 100), 0.9, 0.9)
    if (upper - lower).max() > PRECISION:
        patience = min(_MOST_SWEEPS, int(_MOST_SWEEP_WORK / jumps.chances.size))
        yield from part(_prove_lower(jumps, order, upper.copy(), lower, patience), 0.9, 0.99)
    if (upper - lower).max() > PRECISION:
        yield from part(_sweep(jumps, order, lower, -1.0, most_sweeps), 0.99, 1)


def _by_value(order: Ints, values: Floats) -> Ints:
    """Good moves lead to lower risks, so in this order a state mostly follows those that it reads."""
    return order[np.argsort(values[order], kind="stable")]


def _sweep(jumps: Jumps, order: Ints, bound: Floats, side: float, most: int) -> Work[int]:
    for count in range(most):
        moved = tighten(jumps, order, bound, side)
        if moved <= _SETTLED:
            return count
        if count < 8 or count % 8 == 0:
            order = _by_value(order, bound)
        yield max(count / most, float(np.log(moved) / np.log(_SETTLED)))
    return most


def _prove_lower(jumps: Jumps, order: Ints, guess: Floats, lower: Floats, most: int) -> Work[None]:
    """Raises `lower` to what is left of the guess once it passes the test."""
    order = _by_value(order, guess)
    for slack in _SLACKS:
        for count in range(most if slack == _SLACKS[0] else 100):
            if sink(jumps, order, guess, slack):
                np.maximum(lower, guess, out=lower)
                return
            yield count / most if slack == _SLACKS[0] else 1.0


def _with_toll(problem: Problem, start: Floats, toll: float) -> Work[Floats]:
    """Policy iteration, where each jump adds `toll` to the risk. That margin lets the values be proved."""
    tolled = problem._replace(rewards=frozen(problem.rewards + toll))
    lines, states = blank_evaluation(tolled), np.arange(len(start))
    values, policy = np.where(problem.terminal, 0.0, start), None
    for _ in range(_MOST_POLICIES):
        ahead = tolled.rewards + mean_ahead(tolled.successors, tolled.probabilities, values)
        ahead[~problem.available] = np.inf
        best = ahead.argmin(axis=1).astype(np.int32)
        if policy is not None:
            gains = ~problem.terminal & (ahead[states, best] < ahead[states, policy] - abs(toll) / 4)
            if not gains.any():
                break
            best = np.where(gains, best, policy)
        evaluate(tolled, policy := best, lines, 0)
        if not np.isfinite(lines.gain).all():
            break
        values = lines.gain.copy()
        yield 0.0
        if toll < 0 and (start - values)[~problem.terminal].max() > _FARMED:
            break
    return np.where(problem.terminal, start, values.clip(0, 1))


@compiled
def _leading_to(successors: Ints, probabilities: Floats, targets: Mask) -> Ints:
    """The targets, and then every state that can reach one, nearest first."""
    states, per_state = len(targets), successors[0].size
    ends, chances = successors.ravel(), probabilities.ravel()
    newest, older = np.full(states, -1, np.int32), np.empty(len(ends), np.int32)
    for edge in range(len(ends)):
        if chances[edge] > 0:
            older[edge], newest[ends[edge]] = newest[ends[edge]], edge
    found, is_found, count = np.empty(states, np.int32), targets.copy(), 0
    for x in range(states):
        if targets[x]:
            found[count] = x
            count += 1
    done = 0
    while done < count:
        edge = newest[found[done]]
        done += 1
        while edge >= 0:
            x, edge = edge // per_state, older[edge]
            if not is_found[x]:
                is_found[x], found[count] = True, x
                count += 1
    return found[:count]
