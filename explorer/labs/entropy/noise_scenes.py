"""The mode of a policy, run under a noise that it was not trained for."""

import numpy as np

from explorer.figures import figure, percent
from explorer.labs.entropy.curves import HORIZON, NOISES, TRAINED_AT, failure_rate
from explorer.labs.entropy.result import EPISODES, Entropy
from explorer.labs.lab import Verdict
from explorer.labs.pictures import DASHES, Axis, Board, Chart, Dots, Field, Line, Region, Scene, upright
from explorer.safety.viability import viability
from explorer.worlds.pendulum import TARGET_DEGREES, pendulum

_COLD_TO_HOT = ("viable-strong", "ink", "doomed-strong", "p-min")


def verdict(it: Entropy) -> Verdict:
    temperature, noise = it.settings.temperature, it.settings.noise
    world, mdp = it.shaken
    coldest, hottest = TRAINED_AT[0], TRAINED_AT[-1]
    cold, hot = (
        failure_rate(mdp, it.noise_curves[one].mode, noise, world.start_state) for one in (coldest, hottest)
    )
    lesson = "heat keeps room to spare" if hot < 0.9 * cold else "here the heat does not help"
    return Verdict(
        f"Under noise {figure(noise)}, "
        f"the mode of α = {figure(temperature)} fails {percent(it.failure_rate)} of the time.",
        f"At α = {figure(coldest)} it is {percent(cold)}, "
        f"and at {figure(hottest)} it is {percent(hot)}: {lesson}. "
        "All were trained with a fence, and without noise.",
    )


def scene(it: Entropy) -> Scene:
    lines = [
        Line(
            NOISES,
            100 * np.array(trial.rates),
            colour,
            f"α = {temperature:g}",
            dash,
            4 if colour in _COLD_TO_HOT[::2] else 2,
        )
        for (temperature, trial), colour, dash in zip(
            it.noise_curves.items(), _COLD_TO_HOT, DASHES, strict=True
        )
    ]
    rates = Chart(
        f"Failures within {HORIZON} steps, exactly",
        Axis("noise ε", 0, 1.02),
        Axis("% of episodes", -2, 102),
        [*lines, Dots(it.settings.noise, 100 * it.failure_rate, "ink", "yours")],
    )
    figures = {"exact": percent(it.failure_rate), "sampled": f"{it.sampled_failures} of {EPISODES} failed"}
    return Scene([_swings(it) if it.settings.system == "pendulum" else _board(it), rates], figures)


def _board(it: Entropy) -> Board:
    safety = it.soft.viability
    mode = it.trained_mode & safety.kernel[:, None]
    return Board(
        "The mode, and where it leads without noise",
        it.settings.world,
        ["mode", "modePath", "measure"],
        time_to_failure=safety.time_to_failure,
        measure=safety.measure,
        arrows=mode,
        arrows_mean="most likely",
        path=it.follow(mode),
        room=1.5,
    )


def _swings(it: Entropy) -> Chart:
    world = pendulum()
    safety = viability(world.model)
    gaps = np.full((2, EPISODES, 1), np.nan)
    angles, rates = np.concatenate([world.nodes[:, it.episodes.T], gaps], axis=2).reshape(2, -1)
    ends = world.nodes[:, it.episodes[-1]]
    lost = ~safety.kernel[it.episodes[-1]]
    regions = [
        Region(world.table(~safety.kernel), "doomed", "doomed"),
        Region(world.table(safety.kernel), "viable", "Λ", world.table(safety.measure.astype(float))),
        Region(world.table(world.model.failure), "failure"),
    ]
    return Chart(
        f"{EPISODES} episodes from upright",
        Axis("lean, in degrees", min(-40, ends[0].min() - 2), max(90.5, ends[0].max() + 2)),
        Axis("rate of the lean", min(-2.5, ends[1].min() - 0.15), max(4, ends[1].max() + 0.15)),
        [
            upright(TARGET_DEGREES, "goal", "paid most"),
            Line(angles, rates, "path", width=1),
            Dots(ends[0, ~lost], ends[1, ~lost], "path", "still viable", size=8),
            Dots(ends[0, lost], ends[1, lost], "p-min", "failed or doomed", "diamond", 16),
        ],
        Field(world.grids, regions),
        room=1.5,
    )
