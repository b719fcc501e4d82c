from dataclasses import replace

import numpy as np

from explorer.figures import (
    digits_to_tell_apart,
    figure,
    format_distinct,
)
from explorer.labs.lab import Verdict
from explorer.labs.pictures import Axis, Chart, Dots, Film, Line, Mover, Scene, Text, box, level, upright
from explorer.labs.shelf.result import ShelfResult
from explorer.mdp.arrays import Floats

_FRAMES = 151
_STAYING, _FALLING = "accent", "p-min"


def race_verdict(it: ShelfResult) -> Verdict:
    digits = digits_to_tell_apart(it.settings.penalty, [it.p_start, it.p_star])
    p, tie, p_star = (figure(value, digits) for value in (it.settings.penalty, it.p_start, it.p_star))
    digits = digits_to_tell_apart(it.stay_value, [it.fall_value])
    worths = f"Staying is worth {figure(it.stay_value, digits)}, and falling {figure(it.fall_value, digits)}."
    if it.falls:
        cure = f"Any p above {tie} cures that here, and p* = {p_star} does everywhere."
        return Verdict(
            f"At p = {p} the robot {'may step' if p == tie else 'steps'} off.",
            f"{worths} {cure if it.x else f'Any p above p* = {p_star} cures that.'}",
            "unsafe",
        )
    if it.safe:
        return Verdict(
            f"At p = {p} the robot walks to rest.",
            f"{worths} Above p* = {p_star} it stays from anywhere.",
            "safe",
        )
    return Verdict(
        f"At p = {p} the robot walks to rest, from here.",
        f"{worths} At the edge it would fall, until p passes p* = {p_star}.",
    )


def race_scene(it: ShelfResult) -> Scene:
    shelf, penalty = it.shelf, it.settings.penalty
    duration = 1.1 * max(shelf.length - it.x, it.x + shelf.speed * shelf.fall_time) / shelf.speed
    times = np.linspace(0, duration, _FRAMES)
    failure = it.x / shelf.speed + shelf.fall_time
    exact = np.sort([*times, failure * (1 - 1e-9), failure])
    stays, falls = shelf.stay_value(it.x, exact), shelf.fall_value(it.x, penalty, exact)
    earned = Chart(
        "What each plan has earned so far",
        Axis("time", 0, duration),
        Axis.around("discounted return", stays, falls),
        [
            level(0, "line", dash="solid"),
            Line(exact, stays, _STAYING, "stay"),
            Line(exact, falls, _FALLING, "fall", "dashed"),
            Mover(times, shelf.stay_value(it.x, times), _STAYING, size=11),
            Mover(times, shelf.fall_value(it.x, penalty, times), _FALLING, marker="diamond", size=18),
        ],
    )
    places = np.linspace(0, shelf.length, 101)
    stays, falls = shelf.stay_value(places), shelf.fall_value(places, penalty)
    along = Chart(
        "Each plan’s value along the shelf",
        Axis("distance from the edge", -0.02 * shelf.length, 1.02 * shelf.length),
        Axis.around("value", stays, falls),
        [
            Line(places, stays, _STAYING, "stay"),
            Line(places, falls, _FALLING, "fall", "dashed"),
            upright(it.x, "ink", "start", "dotted"),
        ],
    )
    stay_text, fall_text = format_distinct(it.stay_value, it.fall_value)
    figures = {"stay": stay_text, "fall": fall_text, "p*": format_distinct(it.p_star, penalty)[0]}
    return Scene(
        [_stage(it, times), earned, along], figures, Film([f"t = {t:.2f}" for t in times], 4), shares_key=True
    )


def _stage(it: ShelfResult, times: Floats) -> Chart:
    """In lengths of the shelf, and heights of the fall."""
    shelf, start, lift = it.shelf, it.settings.start, 0.2
    walked = times * shelf.speed / shelf.length
    fallen = np.clip((times - it.x / shelf.speed) / shelf.fall_time, 0, 1)
    return Chart(
        f"Two robots, one for each plan. {'Falling' if it.falls else 'Staying'} earns more",
        Axis("", -0.3, 1.12),
        Axis("", -1.34, 0.5),
        [
            box(0, 1, -0.12, 0, "viable-best"),
            box(0.985, 1.015, -0.12, 0, "goal"),
            box(-0.16, 0, -1, -0.12, "doomed"),
            box(-0.3, 1.12, -1.34, -1, "failure"),
            Text(0.5, -0.14, "muted", "on the shelf: reward −1", "below"),
            Text(1, -0.14, "goal", "rest: 0", "below"),
            Text(0, -0.7, "doomed-ink", "falling: reward +1", "right"),
            Text(0.41, -1.17, "failure-ink", "failure: pay p", "on"),
            Mover(
                np.maximum(start - walked, 0) - 0.08 * fallen**0.5,
                lift - fallen**2,
                _FALLING,
                marker="diamond",
                size=36,
            ),
            Mover(np.minimum(start + walked, 1), np.full(len(times), lift), _STAYING, size=17),
        ],
        has_axes=False,
        is_banner=True,
    )


def threshold_verdict(it: ShelfResult) -> Verdict:
    limit = figure(it.shelf.longest_fall_with_a_minimum)
    if it.best_tau is None:
        reason = (
            f"A more patient robot always needs less, down towards L/v + T_f = {figure(it.least_p_star)}. "
            f"There is a best τ only while T_f is below {limit}."
        )
    else:
        reason = (
            f"It is least, {figure(it.least_p_star)}, at τ = {figure(it.best_tau)}. "
            "A shorter view hardly sees the "
            f"penalty, and a longer one minds the walk. The minimum exists while T_f is below {limit}."
        )
    return Verdict(f"p* = {figure(it.p_star)}.", reason)


def threshold_scene(it: ShelfResult) -> Scene:
    shelf = it.shelf
    taus = np.geomspace(min(0.1, shelf.tau), max(100, shelf.tau), 200)
    patient = shelf.length / shelf.speed + shelf.fall_time
    best = (
        [] if it.best_tau is None else [Dots(it.best_tau, it.least_p_star, "path", "minimum", "diamond", 19)]
    )
    by_tau = Chart(
        "Against how far the robot looks",
        Axis("time constant τ", taus[0], taus[-1], is_log=True),
        Axis.around("threshold p*", it.least_p_star, it.p_star, 3 * patient, is_log=True),
        [
            level(patient, "control", "L/v + T_f, with no discount"),
            Line(taus, replace(shelf, tau=taus).p_star, "p-star", "p*"),
            *best,
            Dots(shelf.tau, it.p_star, "ink", "this robot"),
        ],
    )
    falls = np.linspace(0, max(4, shelf.fall_time), 100)
    curves = [replace(shelf, fall_time=falls, tau=shelf.tau * factor).p_star for factor in (1, 2)]
    by_fall = Chart(
        "Against how long the fall takes",
        Axis("fall time", 0, 1.02 * falls[-1]),
        Axis.around("threshold p*", *curves, is_log=True),
        [
            Line(falls, curves[0], "p-star", "p*"),
            Line(falls, curves[1], "control", "with twice the τ", "dashed", 1.5),
            Dots(shelf.fall_time, it.p_star, "ink", "this robot"),
        ],
    )
    figures = {"p*": figure(it.p_star, 5), "best τ": "none" if it.best_tau is None else figure(it.best_tau)}
    return Scene([by_tau, by_fall], figures)


def tight_verdict(it: ShelfResult) -> Verdict:
    return Verdict(
        f"p_min = {figure(it.p_min, 4)} and p* = {figure(it.p_star, 4)}: nothing is given away.",
        "A falling robot has no choices, so Lemma 2 is exact. "
        "And the best doomed state lies next to the worst "
        "viable one, so the robot at the edge really faces the theorem’s comparison.",
    )


def tight_scene(it: ShelfResult) -> Scene:
    shelf, penalty = it.shelf, it.settings.penalty
    penalties = np.linspace(0, 1.6 * it.p_star, 13)
    bound = shelf.lemma_2_bound(penalties)
    lemma = Chart(
        "The bound is the value of a real fall",
        Axis("penalty p", 0, penalties[-1]),
        Axis.around("value", bound),
        [
            Line(penalties, bound, "p-star", "Lemma 2’s bound"),
            Dots(
                penalties, shelf.fall_value(0.0, penalties), _FALLING, "falling from the edge", "diamond", 15
            ),
            level(it.inf_v, _STAYING, "staying from the edge, inf V", "solid"),
            upright(it.p_star, "p-star", "p*"),
            upright(penalty, "ink", "your p", "dotted"),
        ],
    )
    places = np.linspace(0, shelf.length, 201)
    ties = np.maximum(shelf.tie_penalty(places), 0)
    tempted = Chart(
        "The edge is the most tempted place",
        Axis("distance from the edge", -0.02 * shelf.length, shelf.length),
        Axis("penalty that ties the plans", -0.03 * it.p_star, 1.15 * it.p_star),
        [
            Line(places, ties, _FALLING, "falling is best below this"),
            level(it.p_star, "p-star", "p*"),
            level(penalty, "ink", "your p", "dotted"),
            Dots(0, it.p_min, _FALLING, "p_min"),
        ],
    )
    return Scene(
        [lemma, tempted],
        {"p_min": figure(it.p_min, 5), "p*": figure(it.p_star, 5), "inf V": figure(it.inf_v)},
    )
