"""The guard: a shield for each floor, what each truly risks, and a run in which the floor rises."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.labs.horizon.settings import MOVES
from explorer.labs.result import Shared
from explorer.learning.levels import Knowledge
from explorer.mdp.arrays import Floats, frozen
from explorer.mdp.outcomes import spelled_out
from explorer.mdp.work import Work, part
from explorer.planning.eventual_risk import eventual_risk
from explorer.safety.robust import RobustRisk, robust_risk
from explorer.worlds.pursuit import LEVELS, SLIP, Pursuit

GAME = Pursuit()


@dataclass(frozen=True, eq=False)
class Shields:
    by_floor: list[RobustRisk]
    actual: Floats
    """The eventual risk from the start, by floor and true level."""

    @property
    def certified(self) -> Floats:
        return np.array([shield.upper[GAME.start] for shield in self.by_floor])


@dataclass(frozen=True, eq=False)
class Run:
    """By move."""

    states: list[int]
    knowledge: list[Knowledge]


def _shields() -> Work[Shields]:
    models, count = [spelled_out(GAME.mdp(level)) for level in range(len(LEVELS))], len(LEVELS)
    by_floor, actual = [], np.empty((count, count))
    for floor in range(count):
        done = (floor + 1) / count
        shield = yield from part(robust_risk(models[floor:], GAME.docked), floor / count, done)
        by_floor.append(shield)
        for level, model in enumerate(models):
            chosen = model.available & (np.arange(model.available.shape[1]) == shield.policy[:, None])
            risk = yield from part(eventual_risk(replace(model, available=frozen(chosen))), done, done)
            actual[floor, level] = risk.upper[GAME.start]
    return Shields(by_floor, actual)


SHIELDS = Shared("Building a shield for each floor", _shields)


def play(level: str, confidence: float, seed: int) -> Work[Run]:
    """An episode that ends is reset. What is known of the guard is kept."""
    shields = yield from SHIELDS.of()
    rng, habits = np.random.default_rng(seed), GAME.habits[LEVELS.index(level)]
    run = Run([GAME.start], [Knowledge.none(len(LEVELS))])
    for _ in range(MOVES):
        x, known = run.states[-1], run.knowledge[-1]
        if GAME.docked[x] or GAME.caught[x]:
            x = GAME.start
        else:
            ways = GAME.guard_moves[x % GAME.size]
            action = (
                rng.integers(len(ways)) if rng.random() < SLIP else shields.by_floor[known.floor].policy[x]
            )
            reply = rng.choice(len(ways), p=habits[x])
            known = known.after(GAME.habits[:, x, ways == ways[reply]].sum(axis=1), confidence)
            x = int(GAME.successors[x, action, reply])
        run.states.append(x)
        run.knowledge.append(known)
    return run
