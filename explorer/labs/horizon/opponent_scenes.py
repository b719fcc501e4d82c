import numpy as np

from explorer.figures import (
    counted,
    figure,
)
from explorer.labs.horizon.opponent import GAME
from explorer.labs.horizon.result import Horizons
from explorer.labs.horizon.settings import MOVES
from explorer.labs.lab import Verdict
from explorer.labs.pictures import DASHES, Axis, Board, Chart, Dots, Line, Mark, Scene
from explorer.worlds.pursuit import LEVELS

_COLOURS = ("control", "accent", "path")


def opponent_verdict(it: Horizons) -> Verdict:
    move, level = it.settings.move, LEVELS.index(it.settings.level)
    floor = it.chase.knowledge[move].floor
    certified, actual = figure(it.shields.certified[floor]), figure(it.shields.actual[floor, level])
    against = f"levels {floor} to {len(LEVELS) - 1}" if floor < len(LEVELS) - 1 else f"level {floor} alone"
    headline = (
        f"After {counted(move, 'move')} the floor is {floor}: the shield guards against {against}, "
        f"and certifies {certified} an episode."
    )
    if floor > level:
        reason = (
            f"But the guard is of level {level}. The certificate is void, "
            f"and this shield truly risks {actual}."
        )
        return Verdict(headline, reason, "unsafe")
    return Verdict(
        headline,
        f"The guard is of level {level}, so that holds. At this floor it truly risks {actual}.",
        "safe",
    )


def opponent_scene(it: Horizons) -> Scene:
    move, run, level = it.settings.move, it.chase, LEVELS.index(it.settings.level)
    floor, (agent, guard) = run.knowledge[move].floor, divmod(run.states[move], GAME.size)
    shield, cells = it.shields.by_floor[floor], np.arange(GAME.size)
    states = cells * GAME.size + guard
    acts = ~GAME.docked[states] & ~GAME.caught[states]
    board = Board(
        "Caught. The next episode begins"
        if agent == guard
        else "Docked. The next episode begins"
        if GAME.docked[run.states[move]]
        else "Dock at D without meeting the guard: the risk now",
        GAME.yard,
        ["agent", "guard", "safestMoves"],
        values=np.where(cells == guard, np.nan, shield.upper[states]),
        values_mean="risk",
        arrows=acts[:, None] & (np.arange(len(GAME.yard.actions)) == shield.policy[states, None]),
        arrows_mean="safest",
        marks={"agent": cells == agent, "guard": cells == guard},
        room=1.35,
    )
    seen, moves = run.knowledge[: move + 1], np.arange(move + 1)
    beliefs, floors = np.array([one.belief for one in seen]), np.array([one.floor for one in seen])
    rises = 1 + np.flatnonzero(np.diff(floors))
    marks: list[Mark] = [
        mark
        for i, name in enumerate(LEVELS)
        for mark in (
            Line(moves, beliefs[:, i], _COLOURS[i], name, DASHES[i]),
            Dots(move, beliefs[-1, i], _COLOURS[i], size=8),
        )
    ]
    marks.append(
        Line(rises.repeat(3), [-np.inf, np.inf, np.nan] * len(rises), "p-star", "floor rises", width=1.5)
    )
    belief = Chart(
        "Which kind of guard is it?", Axis("move", -2, MOVES + 2), Axis("belief", -0.04, 1.04), marks
    )
    every, certified, actual = range(len(LEVELS)), it.shields.certified, it.shields.actual[:, level]
    risks = Chart(
        "An episode’s risk",
        Axis("floor", -0.4, len(LEVELS) - 0.6, is_whole=True),
        Axis.around("risk", 0, certified, it.shields.actual),
        [
            Line([floor, floor], [-np.inf, np.inf], "theorem", "now", width=22),
            Line(every, certified, "ink", width=1.5),
            Dots(every, certified, "ink", "certified", "square", 11),
            Dots(every, actual, "p-min", "true"),
        ],
        room=0.75,
    )
    ended = np.array(run.states[: move + 1])
    figures = {
        "floor": f"{floor}, {LEVELS[floor]}",
        "docked": str(GAME.docked[ended].sum()),
        "caught": str(GAME.caught[ended].sum()),
    }
    return Scene([board, belief, risks], figures)
