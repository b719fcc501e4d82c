from itertools import islice
from typing import Any

import numpy as np

from explorer.filters.half_spaces import half_space, project
from explorer.labs.result import Result, Shared, SoFar, Stepwise, each_seed, reported
from explorer.labs.settings import Seed, Seeds, Settings, Slider, Stepper
from explorer.learning.dyna import Round, dyna, reward
from explorer.mdp.arrays import Floats
from explorer.mdp.kept import kept
from explorer.mdp.work import Work, part

ROUNDS = 8
VIABLE = 0.5
"""In x′ = 2a, with safe states from −1 to 1, the viable actions reach this far each way."""


def _coordinate(default: float, label: str, doc: str) -> Slider:
    return Slider(default, label, "", doc, bounds=(-1, 1), step=0.02)


class DynaSettings(Settings):
    u1 = _coordinate(0.5, "u₁", "The filter’s output. Outside the unit ball, it is drawn back to the rim.")
    u2 = _coordinate(0.3, "u₂", "Its second coordinate.")
    a1 = _coordinate(-0.6, "a₁", "The proposed action.")
    a2 = _coordinate(0.7, "a₂", "Its second coordinate.")
    u = _coordinate(0.24, "u", "The filter’s output, where there is one action.")
    round = Stepper(
        ROUNDS,
        "Round",
        "",
        "How many times the model, the filter and the policy have been learned.",
        bounds=(1, ROUNDS),
    )
    tolerance = Slider(
        1.0,
        "Entropy tolerance",
        "",
        "How much more entropy than on its data a certain forecast may have.",
        bounds=(0.1, 10),
        step=0.1,
    )
    exploration = Slider(
        0.4, "Exploration", "", "The deviation of the noise on each proposal.", bounds=(0, 2), step=0.05
    )
    seed = Seed()
    seeds = Seeds(4, 10)


def _rounds(tolerance: float, exploration: float, seed: int, is_filtered: bool = True) -> Work[list[Round]]:
    rounds: list[Round] = []
    for latest in islice(dyna(tolerance, exploration, is_filtered, seed), ROUNDS):
        rounds.append(latest)
        yield SoFar.of(len(rounds) / ROUNDS, rounds)
    return rounds


def _filtered(tolerance: float, exploration: float, seed: int) -> Work[list[Round]]:
    return _rounds(tolerance, exploration, seed)


def summary(rounds: list[Round]) -> dict[str, list[float]]:
    return {
        "failures": [int(one.run.failed.sum()) for one in rounds],
        "reward": [float(reward(one.run.states).mean()) for one in rounds],
        "certain_share": [float(one.agent.certain.mean()) for one in rounds],
    }


def _both(tolerance: float, exploration: float, seed: int) -> Work[dict[str, dict[str, list[float]]]]:
    filtered = yield from part(DynaSaur.rounds.of(tolerance, exploration, seed), 0, 0.5)
    unfiltered = yield from part(_rounds(tolerance, exploration, seed, is_filtered=False), 0.5, 1)
    return {"filtered": summary(filtered), "unfiltered": summary(unfiltered)}


_BOTH = Shared("Learning", _both, keep=200)


def _runs(it: DynaSaur) -> Work[list[dict[str, dict[str, list[float]]]]]:
    settings = it.settings
    return each_seed(
        settings.seeds, lambda n: _BOTH.of(settings.tolerance, settings.exploration, settings.seed + n)
    )


class DynaSaur(Result[DynaSettings]):
    rounds = Shared("Learning a model, a filter and a policy", _filtered, keep=8)
    runs = Stepwise("Learning, seed by seed", _runs)

    @kept
    def u(self) -> Floats:
        u = np.array([self.settings.u1, self.settings.u2], float)
        return np.asarray(u / max(1.0, float(np.hypot(*u))))

    @kept
    def proposed(self) -> Floats:
        return np.array([self.settings.a1, self.settings.a2], float)

    @reported
    def w(self) -> Floats | None:
        """the half-space's normal; at u = 0 there is none"""
        return half_space(self.u)[0] if self.u.any() else None

    @reported
    def b(self) -> float | None:
        """its offset"""
        return half_space(self.u)[1] if self.u.any() else None

    @reported
    def projected(self) -> Floats | None:
        """the closest action to the proposed one, in the box and the half-space"""
        return project(self.proposed, *half_space(self.u)) if self.u.any() else None

    @reported
    def admitted(self) -> list[float]:
        """with one action, the interval that `u` admits; at 0, its limit"""
        u = self.settings.u
        return [
            float(project(np.array([end]), *half_space(np.array([u])))[0]) if u else end
            for end in (-1.0, 1.0)
        ]

    @reported
    def unviable_admitted(self) -> float:
        """the length of its part that is not viable for x′ = 2a"""
        low, high = self.admitted
        return high - low - max(0.0, min(high, VIABLE) - max(low, -VIABLE))

    @reported
    def by_round(self) -> dict[str, list[float]]:
        """one filtered run's real `failures`, mean `reward` and `certain_share`"""
        return summary(self.rounds)

    @reported
    def by_seed(self) -> dict[str, Any]:
        """the same by seed, `filtered` and `unfiltered`"""
        return {name: [run[name] for run in self.runs] for name in ("filtered", "unfiltered")}
