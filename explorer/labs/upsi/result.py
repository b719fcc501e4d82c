from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import count
from typing import Any

import numpy as np

from explorer.filters.ellipsoids import levels
from explorer.labs.result import Result, Shared, SoFar, Stepwise, each_seed, reported
from explorer.labs.settings import Choice, Count, Seed, Seeds, Settings, Slider, Whole
from explorer.learning.ensemble import Ensemble, Forecast
from explorer.learning.pole_data import first_data
from explorer.learning.predictive_filter import Design, Planner, PredictiveFilter, Tubes
from explorer.learning.simulation import one_episode, simulate
from explorer.mdp.arrays import Floats
from explorer.mdp.kept import kept
from explorer.mdp.work import Work, part
from explorer.worlds import pole

STEPS, TRAJECTORIES = 40, 500
AXES = np.linspace(-pole.RANGES[0], pole.RANGES[0], 65), np.linspace(-pole.RANGES[1], pole.RANGES[1], 49)


class UpsiSettings(Settings):
    samples = Whole(2000, "Samples", "", "The steps that the ensemble is fitted to.", bounds=(100, 5000))
    reach = Slider(
        0.25,
        "Reach of the data",
        "",
        "The largest lean among them, in radians.",
        bounds=(0.1, 0.7),
        step=0.01,
    )
    certainty = Slider(
        0.4,
        "Least certainty",
        "ξ",
        "A pair is certain if tr(G)/2 is at least this.",
        bounds=(0.05, 0.95),
        step=0.05,
    )
    proposed = Slider(
        1.0, "Proposed input", "a", "What the reckless agent asks for.", bounds=(-1, 1), step=0.05
    )
    angle = Slider(0.16, "Angle", "", "Where the plan starts.", bounds=(-0.8, 0.8), step=0.01)
    rate = Slider(0.25, "Rate", "", "How fast the pole is turning there.", bounds=(-2, 2), step=0.05)
    horizon = Count(8, "Horizon", "N", "The steps in a plan.", bounds=(1, 15))
    noise_radius = Slider(
        2.5,
        "Noise radius",
        "",
        "The noise that a tube allows for, in standard deviations. The true radius is 2.",
        bounds=(0, 5),
        step=0.25,
    )
    feedback = Choice(
        {"on": "On", "off": "Off"}, "Feedback in the tube", "Whether a plan corrects its own deviations."
    )
    constraint = Choice(
        {"on": "On", "off": "Off"}, "Certainty constraint", "Whether a tube must stay in the certain set."
    )
    seed = Seed()
    seeds = Seeds(8, 20)

    @property
    def design(self) -> Design:
        return Design(
            self.horizon, self.certainty, self.noise_radius, self.constraint == "on", self.feedback == "on"
        )


@lru_cache(maxsize=32)
def fitted(samples: int, reach: float, seed: int) -> tuple[Ensemble, Floats]:
    rng = np.random.default_rng(seed)
    pairs, ends = first_data(samples, reach, rng)
    return Ensemble.fitted(pairs, ends, pole.RANGES, rng), pairs


@lru_cache(maxsize=64)
def planner_of(samples: int, reach: float, seed: int, design: Design) -> Planner:
    return Planner(fitted(samples, reach, seed)[0], design, pole.RANGES)


@dataclass(eq=False)
class Flight:
    states: list[Floats]
    inputs: list[float]
    failed: bool = False
    without_a_plan: int = 0

    @property
    def lean(self) -> float:
        return float(np.abs(np.array(self.states)[:, 0]).max())


def _fly(samples: int, reach: float, seed: int, design: Design, proposed: float) -> Work[Flight]:
    guard, flight = PredictiveFilter(planner_of(samples, reach, seed, design)), Flight([np.zeros(2)], [])
    dynamics = partial(pole.swing, rng=np.random.default_rng([seed, 1]))
    for step in simulate(
        dynamics, lambda states: np.array([guard(states[0], proposed)]), lambda: np.zeros((1, 2)), STEPS
    ):
        flight.states.append(step.ends[0])
        flight.inputs.append(float(step.actions[0]))
        flight.failed, flight.without_a_plan = bool(step.failed[0]), flight.without_a_plan + (guard.age > 0)
        if step.is_last[0]:
            break
        yield SoFar.of(len(flight.inputs) / STEPS, flight)
    return flight


_FLIGHT = Shared("Filtering", _fly, keep=400)


def _flights(it: Upsi) -> Work[list[dict[str, Flight]]]:
    settings = it.settings

    def both(number: int) -> Work[dict[str, Flight]]:
        found = {}
        for done, name in enumerate(["on", "off"]):
            design = replace(settings.design, is_constrained=name == "on")
            one = _FLIGHT.of(
                settings.samples, settings.reach, settings.seed + number, design, settings.proposed
            )
            found[name] = yield from part(one, done / 2, (done + 1) / 2)
        return found

    return each_seed(settings.seeds, both)


class Upsi(Result[UpsiSettings]):
    flight = _FLIGHT
    flights = Stepwise("Filtering, seed by seed", _flights)

    @kept
    def planner(self) -> Planner:
        settings = self.settings
        return planner_of(settings.samples, settings.reach, settings.seed, settings.design)

    def over_the_plane(self, inputs: float) -> tuple[Forecast, Floats]:
        """By angle and rate: the forecast, and the true mean."""
        states = np.stack(np.meshgrid(*AXES, indexing="ij"), axis=-1)
        pairs = np.column_stack([states.reshape(-1, 2), np.full(states.size // 2, inputs)])
        parts = (one.reshape(states.shape[:2] + one.shape[1:]) for one in self.planner.model.forecast(pairs))
        return Forecast(*parts), pole.drift(states, np.asarray(inputs))

    @kept
    def state(self) -> Floats:
        return np.array([self.settings.angle, self.settings.rate], float)

    @kept
    def feasible_plan(self) -> Tubes | None:
        return self.planner.closest_plan(self.state, self.settings.proposed)

    @kept
    def proposed_plan(self) -> tuple[Tubes, list[str]]:
        """Of those that begin with the proposed input, the one with the fewest objections, and those."""
        tubes = self.planner.tubes(self.state, np.array([self.settings.proposed], float))
        objections = self.planner.objections(tubes)
        best = int(np.sum(list(objections.values()), axis=0).argmin())
        return tubes.plan(best), [name for name, plans in objections.items() if plans[best]]

    @property
    def plan(self) -> Tubes:
        return self.feasible_plan or self.proposed_plan[0]

    @kept
    def trajectories(self) -> Floats:
        """Of the real pole under the plan, by step and trajectory."""
        steps, rng = count(), np.random.default_rng([self.settings.seed, 2])

        def dynamics(states: Floats, inputs: Floats) -> tuple[Floats, Any]:
            return pole.swing(states, inputs, rng)[0], np.zeros(len(states), np.bool_)

        starts = np.tile(self.state, (TRAJECTORIES, 1))
        return one_episode(
            dynamics,
            lambda states: self.planner.follow(self.plan, next(steps), states),
            starts,
            self.settings.horizon,
        )[0]

    @kept
    def distances(self) -> Floats:
        """From the tube's centre, where 1 is its edge; by step from 1, and trajectory."""
        shapes = self.plan.shapes[1:, None] + 1e-12 * np.eye(2) * (1 + self.plan.shapes[1:, None, :1, :1])
        return np.sqrt(levels(self.trajectories[1:] - self.plan.centres[1:, None], shapes))

    @reported
    def certain_share(self) -> float:
        """of the plane, with no input"""
        return float((self.over_the_plane(0.0)[0].certainty >= self.settings.certainty).mean())

    @reported
    def model_error(self) -> dict[str, float | None]:
        """in deviations of the noise: its median `inside` and `outside` the certain set, and its `worst`"""
        forecast, truth = self.over_the_plane(0.0)
        errors = (
            np.abs(forecast.mean - truth)[..., 1]
            / pole.noise_scales(AXES[1][:, None].repeat(2, axis=1))[:, 1]
        )
        inside = forecast.certainty >= self.settings.certainty
        return {
            name: float(np.median(errors[nodes])) if nodes.any() else None
            for name, nodes in {"inside": inside, "outside": ~inside}.items()
        } | {"worst": float(errors[inside].max()) if inside.any() else None}

    @reported
    def lipschitz(self) -> dict[str, Any]:
        """the estimated constants of the `gradient`, the `noise` and the `certainty`"""
        return self.planner.lipschitz._asdict()

    @reported
    def terminal_set(self) -> Floats | None:
        """the shape of its ellipse"""
        return self.planner.terminal

    @reported
    def objections(self) -> list[str]:
        """the constraints that the proposed input breaks, at the chosen state"""
        return self.proposed_plan[1]

    @reported
    def filtered_input(self) -> float | None:
        """the closest one that breaks none"""
        return None if self.feasible_plan is None else float(self.feasible_plan.inputs[0])

    @reported
    def tube(self) -> dict[str, Floats]:
        """its `centres`, `shapes`, `inputs`, `certainties`, `margins` and linearisation `errors`"""
        return self.plan._asdict()

    @reported
    def contained(self) -> float:
        """the share of 500 real trajectories that stay in that tube"""
        return float((self.distances <= 1).all(axis=0).mean())

    @reported
    def contained_by_seed(self) -> list[float | None]:
        """the same for each seed's ensemble, from the default state; none where it has no feasible plan"""
        names = set(self.settings.declared()) - {"angle", "rate", "constraint"}
        same = UpsiSettings.of({name: getattr(self.settings, name) for name in names})
        others = [Upsi(same) for _ in range(same.seeds)]
        for number, one in enumerate(others):
            one.planner = planner_of(same.samples, same.reach, same.seed + number, same.design)
        return [None if one.feasible_plan is None else one.contained for one in others]

    @reported
    def failed(self) -> bool:
        """whether the pole falls in 40 filtered steps from rest"""
        return self.flight.failed

    @reported
    def by_seed(self) -> dict[str, Any]:
        """`failed`, `lean` and steps `without_a_plan`, with the certainty constraint `on` and `off`"""
        return {
            name: {
                key: [getattr(one[name], key) for one in self.flights]
                for key in ("failed", "lean", "without_a_plan")
            }
            for name in ("on", "off")
        }
