import math

import numpy as np

from explorer.figures import (
    figure,
    format_distinct,
    format_lower_bound,
    percent,
)
from explorer.labs.contexts.result import FLIGHT, KNOWN, NEW, PAYLOADS, READINGS, Contexts, reading_chances
from explorer.labs.lab import Verdict
from explorer.labs.pictures import (
    DASHES,
    Axis,
    Chart,
    Dots,
    Line,
    Mark,
    Region,
    Scene,
    band,
    box,
    level,
    rows,
    upright,
)
from explorer.labs.plants import plant_chart
from explorer.mdp.arrays import Floats
from explorer.worlds.hovership import hovership

_COLOURS = {"empty": "accent", "light": "p-star", "heavy": "doomed-strong", NEW: "p-min"}


def _many(heights: Floats, colour: str, label: str, width: float = 1) -> Line:
    """By flight and step."""
    gaps = np.column_stack([heights, np.full(len(heights), np.nan)])
    return Line(np.tile(np.arange(gaps.shape[1]), len(gaps)), gaps.ravel(), colour, label, width=width)


def _truth(it: Contexts) -> str:
    return next((name for name, payload in KNOWN.items() if abs(payload - it.settings.payload) < 1e-9), NEW)


def identify_verdict(it: Contexts) -> Verdict:
    left = [name for name, test in it.tests.items() if test["p_value"] > it.settings.level]
    headline = (
        f"The test does not reject {' or '.join(left)}, and answers {it.context}."
        if left
        else "Every known context is rejected, so the payload is new."
    )
    if it.context == _truth(it):
        return Verdict(headline, "That is right.", "safe")
    why = (
        "A test of level α rejects the true context that often."
        if it.tests.get(_truth(it), {"p_value": 1})["p_value"] <= it.settings.level
        else "So few flights have too few orders for the test to reject anything."
        if math.comb(2 * it.settings.trajectories, it.settings.trajectories) * it.settings.level < 2
        else "Not rejected is not the same as equal: more flights would show the difference."
    )
    return Verdict(headline, f"But the payload is {_truth(it)}. {why}", "unsafe")


def identify_scene(it: Contexts) -> Scene:
    flights, tests = it.experiment
    lines = [
        *(_many(flights[name], _COLOURS[name], name) for name in KNOWN),
        _many(flights["hidden"], "ink", "hidden", 1.4),
    ]
    heights = Chart(
        "Test flights, at one thrust",
        Axis("step", 0, 4, is_whole=True),
        Axis.around("height", *flights.values()),
        lines,
        room=1.2,
    )
    axis, captions = rows(
        [
            f"Against {name}: p-value {format_distinct(test.p_value, it.settings.level)[0]}"
            for name, test in tests.items()
        ]
    )
    marks: list[Mark] = []
    for row, (name, test) in enumerate(tests.items()):
        usual = min(test.shuffled.min(), test.squared), test.compute_critical_value(it.settings.level)
        marks += [
            box(*usual, -row - 0.15, 0.15 - row, "wall", "not rejected" * (not row)),
            Dots(test.squared, -row, _COLOURS[name], size=15),
        ]
    x = Axis.around("MMD²", *(mark.x for mark in marks))
    return Scene([heights, Chart("The discrepancy from each known context", x, axis, [*marks, *captions])])


def seeds_verdict(it: Contexts) -> Verdict:
    found = it.by_payload
    right = np.mean([found[name][np.abs(PAYLOADS - payload).argmin()] for name, payload in KNOWN.items()])
    return Verdict(
        f"A known payload is named rightly {percent(float(right))} of the time.",
        f"One half way between two is called new {percent(float(found[NEW][[2, 6]].mean()))} of "
        "the time, and one just beside a known one "
        f"{percent(float(found[NEW][[1, 3, 5, 7, 9]].mean()))}.",
    )


def seeds_scene(it: Contexts) -> Scene:
    marks: list[Mark] = [
        upright(payload, "control", "known payloads" * (not payload), "dotted") for payload in KNOWN.values()
    ]
    for (name, colour), dash in zip(_COLOURS.items(), DASHES, strict=True):
        marks += [
            Line(PAYLOADS, it.by_payload[name], colour, name, dash),
            Dots(PAYLOADS, it.by_payload[name], colour, size=8),
        ]
    chart = Chart(
        "What the test answers",
        Axis.around("hidden payload", PAYLOADS),
        Axis("share of the seeds", -0.04, 1.04),
        marks,
    )
    return Scene([chart], {"seeds": str(len(it.decisions))})


def camera_verdict(it: Contexts) -> Verdict:
    y = it.settings.reading
    bound = max(0.0, float(it.camera.chances[:, y].max() - it.camera.margins[y]))
    least = format_lower_bound(bound)
    saved = (
        f"Overall, the camera saves {percent(it.experiments_saved)} of the experiments, "
        f"and is sure and wrong for {percent(it.sure_and_wrong)} of the images."
    )
    if it.classified is None:
        is_strange = it.camera.margins[y] > 1 - it.settings.sureness
        why = "Too few labelled images are near this size. " * bool(is_strange)
        return Verdict(
            f"At size {y} no context is sure: the best lower bound is {least}. Fly the test.", why + saved
        )
    return Verdict(
        f"At size {y} the ship is {it.classified}, with probability {least} or more. No test is needed.",
        saved,
        "safe",
    )


def camera_scene(it: Contexts) -> Scene:
    camera, sure, joint = it.camera, it.camera.sure_of(it.settings.sureness), reading_chances()
    marks: list[Mark] = [
        level(it.settings.sureness, "p-min", "sure enough"),
        upright(it.settings.reading, "ink", "this image", "solid"),
    ]
    for i, name in enumerate(KNOWN):
        leads = joint.argmax(axis=0) == i
        low, high = ((camera.chances[i] + side * camera.margins).clip(0, 1) for side in (-1, 1))
        marks += [
            band(READINGS[leads], low[leads], high[leads], _COLOURS[name]),
            Line(READINGS, joint[i] / joint.sum(axis=0), "ink", "truth" * (not i), "dotted", 1.5),
            Line(READINGS, camera.chances[i], _COLOURS[name], name),
            Dots(
                READINGS[sure == i],
                np.full((sure == i).sum(), 1.08),
                _COLOURS[name],
                marker="square",
                size=12,
            ),
        ]
    chart = Chart(
        "Each context’s probability, with the likeliest one’s margin; squares mark the sure sizes",
        Axis("size in the camera", 0, READINGS[-1]),
        Axis("probability", -0.04, 1.13),
        marks,
    )
    return Scene([chart], {"margin here": figure(float(camera.margins[it.settings.reading]), 2)})


def wrong_verdict(it: Contexts) -> Verdict:
    assumed, share = it.settings.assumed, it.failure_shares[it.settings.assumed]
    headline = (
        f"Behind the {assumed} ship’s safe set, "
        f"a payload of {figure(it.settings.payload)} fails from {percent(share)} of the starts."
    )
    if it.settings.payload > KNOWN[assumed] + 1e-9:
        return Verdict(
            headline,
            "That set allows thrusts that are too weak for this load."
            if share
            else "The set’s own caution covers the extra load, by luck.",
            "unsafe" if share else "plain",
        )
    if share:
        return Verdict(
            headline,
            "The load is no heavier than it assumes, so the learned set itself is at fault.",
            "unsafe",
        )
    return Verdict(headline, "The load is no heavier than it assumes.", "safe")


def wrong_scene(it: Contexts) -> Scene:
    plant, allowed = hovership(it.settings.payload), it.safe_sets[it.settings.assumed]
    regions = [
        Region(allowed, "theorem", "allowed"),
        Region(allowed & ~plant.viable, "unsafe", "allowed, but unviable", highlight="p-min"),
    ]
    heights, failed = it.descents(it.settings.assumed)
    lines = [
        _many(heights.T[~failed][::3], "accent", "stays up"),
        _many(heights.T[failed][::3], "p-min", "fails"),
    ]
    flights = Chart(
        "Flying as low as it allows", Axis("step", 0, FLIGHT), Axis("height", 0, 2.04), lines, room=1.3
    )
    shares = {f"{name} ship’s set": percent(share) for name, share in it.failure_shares.items()}
    return Scene(
        [plant_chart(f"The set learned on the {it.settings.assumed} ship", plant, regions, []), flights],
        {"starts that fail:": ""} | shares,
    )
