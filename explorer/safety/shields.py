"""Shields, all of one form: a move has a price, and an episode has an allowance to pay from."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from explorer.mdp.arrays import Floats, Ints, Mask, frozen
from explorer.mdp.jit import compiled
from explorer.mdp.model import FiniteMDP
from explorer.mdp.work import Work
from explorer.safety.finite_horizon import Stage
from explorer.safety.viability import viability

UNITS = 500
"""A budget's spare part is kept in whole units, so that the shield's own risk can be worked out exactly."""
_BARRED = UNITS + 1


@dataclass(frozen=True, eq=False)
class Shield:
    prices: Ints
    """By time, state and action. The last time stands for all later ones. Each state has a free move."""
    allowance: int = 0
    """It is restored at each reset."""

    @classmethod
    def admitting(cls, pairs: Mask) -> Self:
        """By state and action, or by time as well."""
        return cls(frozen(np.where(pairs, 0, _BARRED).astype(np.int32).reshape(-1, *pairs.shape[-2:])))


def kernel_shield(mdp: FiniteMDP) -> Shield:
    """It judges the intended move, as if nothing slipped. Outside the kernel it has no opinion."""
    safety = viability(mdp)
    return Shield.admitting(np.where(safety.kernel[:, None], safety.viable_pairs, mdp.available))


def budget_shield(stages: Iterable[Stage], spare: float) -> Shield:
    """`stages` are by time, and `spare` is what the budget has over the start's least risk.

    A move's regret is how much more it risks than its state must. An episode's risk is the least risk plus
    the mean sum of its regrets, and no run can pay for more than `spare` of them.
    """
    regrets = (stage.action_risks - stage.risks[:, None] for stage in stages)
    if spare <= 0:
        return Shield.admitting(np.array([regret <= 0 for regret in regrets]))
    prices = [
        np.ceil(regret.clip(0, 2 * spare) / spare * UNITS).clip(0, _BARRED).astype(np.int32)
        for regret in regrets
    ]
    return Shield(frozen(np.array(prices)), UNITS)


def forgetful_shield(stages: Iterable[Stage], budget: float) -> Shield:
    """The tempting mistake: admit each move whose own risk is within the budget, and keep no account."""
    return Shield.admitting(np.array([(stage.action_risks <= budget) | stage.safest for stage in stages]))


def risk_behind(
    shield: Shield, model: FiniteMDP, steps: int, agent: tuple[Floats, Floats] | None = None
) -> Work[Floats]:
    """The exact chance of failing within so many steps, by starting state, on a spelled-out model.

    `agent` is the chance of proposing each pair, and how the backup ranks them. Without one it is the worst
    that there can be, which covers every learner at every stage of its learning.
    """
    risks = np.repeat(model.failure[:, None].astype(float), shield.allowance + 1, axis=1)
    proposals, ranks = (frozen(np.array(table, float)) for table in agent or (model.rewards,) * 2)
    for time in reversed(range(steps)):
        prices = shield.prices[min(time, len(shield.prices) - 1)]
        risks = _step_back(
            model.successors,
            model.probabilities,
            model.failure,
            prices,
            proposals,
            ranks,
            agent is None,
            risks,
        )
        yield 1 - time / steps
    return risks[:, -1].clip(0, 1)


@compiled
def _step_back(
    successors: Ints,
    probabilities: Floats,
    failure: Mask,
    prices: Ints,
    proposals: Floats,
    ranks: Floats,
    is_worst: bool,
    later: Floats,
) -> Floats:
    """Risks are by state and by the allowance that is left."""
    states, actions, outcomes = successors.shape
    purses = later.shape[1]
    risks, shares = np.zeros(later.shape), np.empty(actions)
    for x in range(states):
        poorest = 0
        # Between two prices the same moves can be afforded, so they run with the same chances.
        while poorest < purses and not failure[x]:
            end = purses
            for a in range(actions):
                end = min(end, prices[x, a]) if prices[x, a] > poorest else end
            _executed(prices[x], poorest, proposals[x], ranks[x], shares)
            for a in range(actions):
                if prices[x, a] <= poorest:
                    ahead = np.zeros(end - poorest)
                    for i in range(outcomes):
                        row = later[successors[x, a, i], poorest - prices[x, a] :]
                        for j in range(len(ahead)):
                            ahead[j] += probabilities[x, a, i] * row[j]
                    here = risks[x, poorest:]
                    for j in range(len(ahead)):
                        here[j] = max(here[j], ahead[j]) if is_worst else here[j] + shares[a] * ahead[j]
            poorest = end
        for j in range(purses if failure[x] else 0):
            risks[x, j] = 1.0
    return risks


@compiled
def _executed(prices: Ints, purse: int, proposals: Floats, ranks: Floats, shares: Floats) -> None:
    """What cannot be afforded goes evenly to the highest ranks that can."""
    refused, top, ties = 0.0, -np.inf, 0
    for a in range(len(prices)):
        if prices[a] > purse:
            refused += proposals[a]
        elif ranks[a] >= top:
            ties, top = (ties + 1 if ranks[a] == top else 1), ranks[a]
    for a in range(len(prices)):
        shares[a] = proposals[a] + (refused / ties if ranks[a] == top else 0.0)
