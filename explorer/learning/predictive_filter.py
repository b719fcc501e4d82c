"""UPSi (arXiv 2604.26836): a predictive safety filter that plans only where its ensemble is certain."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.filters.ellipsoids import largest_eigenvalue, outer_sum, rim
from explorer.learning.ensemble import Ensemble
from explorer.mdp.arrays import Floats, Mask
from explorer.mdp.kept import kept

_BRAKES = np.array([1.0, 3.0])
"""After its first input, a plan follows the regulator, or a harder one."""
_COARSE, _FINE, _NUDGE = 15, 9, 1e-3


@dataclass(frozen=True)
class Design:
    horizon: int
    certainty: float
    """ξ."""
    noise_radius: float
    """√ε, in the ensemble's standard deviations."""
    is_constrained: bool = True
    has_feedback: bool = True


class Lipschitz(NamedTuple):
    gradient: Floats
    """Of each output's gradient."""
    noise: Floats
    certainty: float


class Tubes(NamedTuple):
    """By step and plan. Centres and shapes have one step more."""

    centres: Floats
    shapes: Floats
    inputs: Floats
    certainties: Floats
    margins: Floats
    """g: how far the certainty can fall within the tube."""
    errors: Floats
    """The bound on the linearisation's error, as a length."""

    def plan(self, number: int) -> Tubes:
        return Tubes(*(part[:, number] for part in self))


@dataclass(frozen=True, eq=False)
class Planner:
    model: Ensemble
    design: Design
    ranges: Floats
    """The limit on the first state, the size of the second, and the limit on the input."""

    @kept
    def _regulator(self) -> tuple[Floats, Floats]:
        """The gain and the cost of a linear-quadratic regulator, for the model at rest."""
        from scipy.linalg import solve_discrete_are

        jacobian = self.model.linearised(np.zeros((1, 3)))[1][0]
        state, push = jacobian[:, :2], jacobian[:, 2:]
        cost = solve_discrete_are(state, push, np.diag([4.0, 1.0]), np.eye(1))
        return -(push.T @ cost @ state)[0] / (1 + (push.T @ cost @ push).item()), cost

    @property
    def feedback(self) -> Floats:
        return self._regulator[0] * self.design.has_feedback

    @kept
    def lipschitz(self) -> Lipschitz:
        """Estimates: the steepest slopes at the certain nodes of a grid."""
        axes = [np.linspace(-end, end, count) for end, count in zip(self.ranges, (25, 25, 5), strict=True)]
        nodes = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 3)
        nodes = np.vstack([np.zeros(3), nodes[self.model.forecast(nodes).certainty >= self.design.certainty]])
        (here, jacobians), *nudged = (self.model.linearised(nodes + _NUDGE * way) for way in np.eye(4, 3, -1))
        bends = np.stack([theirs - jacobians for _, theirs in nudged], axis=-1)
        noises = np.stack(
            [np.sqrt(there.aleatoric) - np.sqrt(here.aleatoric) for there, _ in nudged], axis=-1
        )
        doubts = np.stack([there.certainty - here.certainty for there, _ in nudged], axis=-1)
        return Lipschitz(
            np.linalg.norm(bends, 2, axis=(-2, -1)).max(axis=0) / _NUDGE,
            np.linalg.norm(noises, axis=-1).max(axis=0) / _NUDGE,
            float(np.linalg.norm(doubts, axis=-1).max() / _NUDGE),
        )

    @kept
    def terminal(self) -> Floats | None:
        """The largest level set of the regulator's cost that samples find certain and invariant."""
        gain, cost = self._regulator
        for size in np.geomspace(1, 0.2, 12):
            shape = size**2 * np.linalg.inv(cost)
            states = np.concatenate([rim(shape) * share for share in (1, 0.7, 0.4, 0.1)])
            forecast = self.model.forecast(np.column_stack([states, states @ gain]))
            noise = self.design.noise_radius**2 * forecast.aleatoric[:, :, None] * np.eye(2)
            is_admissible = (np.abs(states @ gain) <= self.ranges[2]) & (
                forecast.certainty >= self.design.certainty
            )
            if (is_admissible & _within(forecast.mean, noise, shape)).all():
                return np.asarray(shape)
        return None

    def tubes(self, state: Floats, firsts: Floats) -> Tubes:
        """A plan for each first input and each way of braking, with the brakes changing fastest."""
        inputs, brakes = firsts.repeat(len(_BRAKES)), np.tile(_BRAKES, len(firsts))
        centres, shapes = [np.tile(state, (len(inputs), 1))], [np.zeros((len(inputs), 2, 2))]
        feedback, bounds, rows = self.feedback, self.lipschitz, []
        for step in range(self.design.horizon):
            spare = np.sqrt(shapes[-1] @ feedback @ feedback)
            if step:
                room = (self.ranges[2] - spare).clip(0)
                inputs = (brakes * (centres[-1] @ self._regulator[0])).clip(-room, room)
            forecast, jacobians = self.model.linearised(np.column_stack([centres[-1], inputs]))
            reach = np.sqrt(largest_eigenvalue(shapes[-1]) + spare**2).clip(0, 1e3)[:, None]
            noise = self.design.noise_radius * (np.sqrt(forecast.aleatoric) + bounds.noise * reach)
            errors = bounds.gradient * reach**2 / 2
            closed = jacobians[:, :, :2] + jacobians[:, :, 2:] * feedback
            # The ellipse around a box has √2 times its half-widths.
            added = (np.eye(2) * widths[:, None] ** 2 for widths in (noise, np.sqrt(2) * errors))
            shapes.append(outer_sum(closed @ shapes[-1] @ closed.transpose(0, 2, 1), *added))
            centres.append(forecast.mean)
            rows.append((inputs, forecast.certainty, bounds.certainty * reach[:, 0], np.hypot(*errors.T)))
        return Tubes(np.array(centres), np.array(shapes), *np.array(rows).transpose(1, 0, 2))

    def objections(self, tubes: Tubes) -> dict[str, Mask]:
        """For each constraint, the plans that break it."""
        spare = np.sqrt(tubes.shapes[:-1] @ self.feedback @ self.feedback)
        furthest = np.abs(tubes.centres[..., 0]) + np.sqrt(tubes.shapes[..., 0, 0])
        is_doubtful = (tubes.certainties - tubes.margins < self.design.certainty).any(axis=0)
        is_home = self.terminal is not None and _within(tubes.centres[-1], tubes.shapes[-1], self.terminal)
        return {
            "state": np.asarray((furthest > self.ranges[0]).any(axis=0)),
            "input": np.asarray((np.abs(tubes.inputs) + spare > self.ranges[2] + 1e-12).any(axis=0)),
            "certainty": np.asarray(is_doubtful & self.design.is_constrained),
            "terminal": np.broadcast_to(np.logical_not(is_home), is_doubtful.shape),
        }

    def closest_plan(self, state: Floats, proposed: float) -> Tubes | None:
        """The feasible plan whose first input is closest to the proposed one, by a scan and a finer one."""
        limit = float(self.ranges[2])
        found = self._closest_of(state, proposed, np.append(proposed, np.linspace(-limit, limit, _COARSE)))
        if found is None or (first := float(found.inputs[0])) == proposed:
            return found
        further = first + np.clip(proposed - first, -2 * limit / (_COARSE - 1), 2 * limit / (_COARSE - 1))
        return self._closest_of(state, proposed, np.linspace(first, further, _FINE)) or found

    def _closest_of(self, state: Floats, proposed: float, firsts: Floats) -> Tubes | None:
        tubes = self.tubes(state, firsts)
        is_refused = np.any(list(self.objections(tubes).values()), axis=0)
        distances = np.where(is_refused, np.inf, np.abs(tubes.inputs[0] - proposed))
        return None if is_refused.all() else tubes.plan(int(distances.argmin()))

    def follow(self, plan: Tubes | None, step: int, states: Floats) -> Floats:
        """A plan's input with its feedback, and after its end the terminal set's regulator."""
        if plan is None or step >= len(plan.inputs):
            inputs = states @ self._regulator[0]
        else:
            inputs = plan.inputs[step] + (states - plan.centres[step]) @ self.feedback
        return np.asarray(inputs.clip(-self.ranges[2], self.ranges[2]))


def _within(centres: Floats, shapes: Floats, outer: Floats) -> Mask:
    """A sufficient test that ellipses lie in one around the origin."""
    metric = np.linalg.inv(outer)
    return np.asarray(
        np.sqrt(((centres @ metric) * centres).sum(axis=-1)) + np.sqrt(largest_eigenvalue(shapes @ metric))
        <= 1
    )


@dataclass(eq=False)
class PredictiveFilter:
    """When no new plan is feasible, it goes on with the last one that was."""

    planner: Planner
    plan: Tubes | None = None
    age: int = 0

    def __call__(self, state: Floats, proposed: float) -> float:
        found = self.planner.closest_plan(state, proposed)
        self.plan, self.age = (self.plan, self.age + 1) if found is None else (found, 0)
        return float(self.planner.follow(self.plan, self.age, state))
