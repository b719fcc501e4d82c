import numpy as np

from explorer.figures import (
    chance,
    counted,
    figure,
    format_distinct,
)
from explorer.labs.horizon.result import Horizons, at_least_once
from explorer.labs.horizon.scenes import CHANCE, counting, spread
from explorer.labs.lab import Verdict
from explorer.labs.pictures import (
    Axis,
    Chart,
    Dash,
    Dots,
    Line,
    Mark,
    Scene,
    level,
    upright,
)
from explorer.mdp.arrays import Floats
from explorer.safety.viability import viability


def resets_verdict(it: Horizons) -> Verdict:
    settings, each, fits = it.settings, it.finite_horizon_risk, it.affordable_episodes
    headline = (
        f"At a risk of {chance(each)} each, {counted(settings.resets, 'episode')} "
        f"hold{'s' * (settings.resets == 1)} a failure with probability {chance(it.lifetime_risk)}."
        if each
        else "The risk of an episode here is not 0, but too small to store."
        if 0 <= viability(it.truth).time_to_failure[it.start] <= settings.horizon
        else "An episode here need not risk anything, so no number of them has to fail."
    )
    limit = f"Giving episode k only δ/(k(k + 1)) keeps a lifetime within δ = {figure(settings.budget)}"
    if fits < settings.resets:
        return Verdict(
            headline,
            f"{limit}. Here the shield must then refuse episode {fits + 1:,}: no policy is that safe.",
            "unsafe",
        )
    return Verdict(headline, f"{limit}, and every one of these episodes can afford that.", "safe")


def resets_scene(it: Horizons) -> Scene:
    settings, least = it.settings, it.finite_horizon_risk
    shown, x = spread(settings.resets), counting("episodes", settings.resets)
    ways: list[tuple[Floats, str, str, Dash]] = [
        (np.full(settings.resets, settings.budget), "p-min", "δ each time", "dashdot"),
        (np.full(settings.resets, least), "accent", "the least risk each time", "solid"),
        (it.allowances(), "p-star", "δ/(k(k + 1))", "dashed"),
    ]

    def lines(heights: list[Floats]) -> list[Mark]:
        return [
            mark
            for height, (_, colour, label, dash) in zip(heights, ways, strict=True)
            for mark in (
                Line(shown, height[shown - 1], colour, label, dash),
                Dots(shown[-1], height[-1], colour),
            )
        ]

    fits = it.affordable_episodes
    refused = upright(
        fits + 1 if fits < settings.resets else None, "ink", "no policy is safe enough from here"
    )
    each = [risks for risks, *_ in ways]
    lifetime = Chart(
        "The chance of a failure so far",
        x,
        CHANCE,
        [
            level(settings.budget, "control", "δ", "dotted"),
            refused,
            *lines([at_least_once(risks) for risks in each]),
        ],
    )
    allowances = Chart(
        "What each episode risks",
        x,
        Axis.around("risk", 1, *(risks[[0, -1]] for risks in each), is_log=True),
        [refused, *lines(each)],
    )
    figures = {
        "lifetime, at the least risk": chance(it.lifetime_risk),
        "long-run share that fail": chance(least),
        "if all the allowances were spent": format_distinct(it.summable_lifetime_risk, settings.budget, 1)[0],
    }
    return Scene([lifetime, allowances], figures, shares_key=True)
