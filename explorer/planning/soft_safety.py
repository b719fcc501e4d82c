"""How safe a policy with an entropy bonus is, and what penalty makes it safe enough. Moves are certain."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.mdp.arrays import Floats, frozen
from explorer.mdp.kept import kept
from explorer.mdp.model import FiniteMDP
from explorer.planning.problem import Problem, as_it_is
from explorer.planning.soft import SoftOptimum, soft_optimum
from explorer.safety.viability import Viability

MOST_PENALTY = 1e12
_LEAST_STRIDE = 0.02
_PRECISION = 1e-10


@dataclass(frozen=True, eq=False)
class SoftProblem:
    mdp: FiniteMDP
    viability: Viability
    discount: float
    temperature: float
    keeps_acting: bool = True
    """Whether an agent that has failed goes on to earn entropy."""
    warning: int = 0
    """The penalty is charged, once, on reaching a state whose time to failure is no more than this."""

    def fenced(self) -> SoftOptimum:
        """With viable actions only. It is meaningful on the kernel."""
        safety = self.viability
        problem = self._plain._replace(available=safety.viable_pairs, terminal=frozen(~safety.kernel))
        return soft_optimum(problem, self.temperature, 0.0)

    def penalised(self, penalty: float) -> SoftOptimum:
        """Where the penalty has been charged, the values include it."""
        values = soft_optimum(self._until_charged, self.temperature, -penalty).values
        return SoftOptimum(self._plain, self.temperature, values + self._after_the_charge)

    def delta(self, optimum: SoftOptimum) -> float:
        """The largest probability of a critical action."""
        return float(optimum.policy[self.viability.critical_pairs].max(initial=0.0))

    def distance(self, one: SoftOptimum, other: SoftOptimum) -> float:
        """The largest total variation between two policies, over the kernel."""
        apart = np.abs(one.policy - other.policy).sum(axis=1) / 2
        return float(apart.max(where=self.viability.kernel, initial=0.0))

    def p_safe_mode(self) -> float:
        """The infimum of the penalties at which no critical action is a most likely one."""
        viable = self.viability.viable_pairs
        return self._least_penalty(lambda soft: soft.action_values.max(axis=1, where=viable, initial=-np.inf))

    def p_delta(self, delta: float) -> float:
        """The least penalty at which no critical action has a probability above `delta`."""
        return self._least_penalty(lambda soft: soft.values + self.temperature * math.log(delta))

    @property
    def floor(self) -> float:
        """No viable state is worth less, at any penalty."""
        return float(self.mdp.rewards[self.viability.viable_pairs].min()) / (1 - self.discount)

    def ceiling(self, penalties: Floats) -> Floats:
        """No critical action is worth more."""
        most = max(0.0, float(self.mdp.rewards.max())) + self.temperature * self._most_entropy
        return most / (1 - self.discount) - penalties * self.delay

    @property
    def delay(self) -> float:
        """The least discount that the penalty can have, seen from a critical action."""
        delay: float = self.discount ** (1 + max(0, self.viability.longest_fall - self.warning))
        return delay

    def p_sufficient(self, delta: float) -> float:
        """From here on, the ceiling is far enough below the floor to prove δ-safety."""
        gap = float(self.ceiling(np.array(0.0))) - self.floor - self.temperature * math.log(delta)
        return gap / self.delay if self.delay else math.inf

    @property
    def _most_entropy(self) -> float:
        return math.log(self.mdp.available.shape[1])

    @kept
    def _plain(self) -> Problem:
        return as_it_is(self.mdp, self.discount)

    @kept
    def _after_the_charge(self) -> Floats:
        """What is still to come, apart from the penalty, at the states that set it off. 0 at the others."""
        times, plain = self.viability.time_to_failure, self._plain
        worth = self.keeps_acting * self.temperature * self._most_entropy / (1 - self.discount)
        falling = (times > 0) & (times <= self.warning)
        values = soft_optimum(plain._replace(terminal=frozen(~falling)), self.temperature, worth).values
        return np.where(falling | plain.terminal, values, 0.0)

    @kept
    def _until_charged(self) -> Problem:
        """It ends where the penalty is charged, and what follows is paid with the last step."""
        times, plain = self.viability.time_to_failure, self._plain
        charged = (times >= 0) & (times <= self.warning)
        rewards = plain.rewards + self.discount * self._after_the_charge[plain.successors[:, :, 0]]
        return plain._replace(rewards=frozen(rewards), terminal=frozen(charged))

    def _least_penalty(self, bar: Callable[[SoftOptimum], Floats]) -> float:
        """The first penalty at which each critical action is worth less than its state's `bar`.

        An action's value is convex in the penalty, and the bar only falls. So the tangent's crossing with
        the present bar cannot overshoot, and only a safe stretch narrower than the least stride is missed.
        """
        from scipy.optimize import brentq

        x, a = np.nonzero(self.viability.critical_pairs)
        latest: list[SoftOptimum] = []

        def leads(penalty: float) -> Floats:
            guess = latest[0].values if latest else None
            latest[:] = [soft := soft_optimum(self._until_charged, self.temperature, -penalty, guess)]
            return soft.action_values[x, a] - bar(soft)[x]

        # Solved again from another guess, an end of the bracket that lies on the root could change its sign.
        ends: dict[float, float] = {}
        low = penalty = 0.0
        while ends.setdefault(penalty, (lead := leads(penalty)).max(initial=-1.0)) >= 0:
            slopes = self.discount * latest[0].risk[self.mdp.successors[x, a, 0]]
            stride = float((lead / np.maximum(slopes, 1e-290)).max())
            low, penalty = penalty, penalty + max(stride, _LEAST_STRIDE * (penalty + 1e-3))
            if penalty > MOST_PENALTY:
                return math.inf
        if not penalty:
            return 0.0
        found = brentq(
            lambda p: ends[p] if p in ends else leads(p).max(), low, penalty, xtol=_PRECISION, rtol=_PRECISION
        )
        return float(found) if found > 10 * _PRECISION else 0.0
