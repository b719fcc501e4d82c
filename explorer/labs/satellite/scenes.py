from collections.abc import Sequence

import numpy as np

from explorer.figures import counted, digits_to_tell_apart, figure
from explorer.labs.lab import Verdict
from explorer.labs.pictures import (
    Axis,
    Chart,
    Dots,
    Field,
    Film,
    Line,
    Mark,
    Mover,
    Region,
    Scene,
    Words,
    box,
    level,
    outline,
    upright,
)
from explorer.labs.satellite.result import SECONDS, SatelliteResult
from explorer.worlds.satellite import ESCAPE, GROUND, ORBIT

_FRAMES_A_SECOND = 4
_COLOURS = {"p_min": "p-min", "p_separation": "path", "p_Z": "p-z", "p*": "p-star"}


def _thresholds(it: SatelliteResult) -> dict[str, float]:
    return dict(zip(_COLOURS, (it.p_min, it.p_separation, it.p_z, it.p_star), strict=True))


def _figures(it: SatelliteResult) -> dict[str, str]:
    return {name: figure(value, 4) for name, value in _thresholds(it).items()}


def _told_apart(it: SatelliteResult, threshold: float) -> tuple[str, str]:
    digits = max(4, digits_to_tell_apart(it.settings.penalty, [threshold]))
    return figure(it.settings.penalty, digits), figure(threshold, digits)


def _plane(
    it: SatelliteResult, title: str, regions: Sequence[Region], marks: Sequence[Mark], *, clicks: bool = False
) -> Chart:
    world = it.world
    radii, rates = world.grids
    edge = outline(world.grids, world.table(it.safety.kernel), "ink", "kernel")
    return Chart(
        title,
        Axis("radius", radii[0], radii[-1]),
        Axis("rate of the radius", rates[0], rates[-1]),
        [edge, *marks],
        Field(world.grids, [*regions, Region(world.table(world.model.failure), "failure", "failure")]),
        click=("radius", "rate") if clicks else None,
        room=1.9,
    )


def safety_verdict(it: SatelliteResult) -> Verdict:
    p, p_min = _told_apart(it, it.p_min)
    states, thrusts = it.flight
    if not thrusts:
        flight = "This start is a failure state."
    elif not it.safety.kernel[states[0]]:
        flight = f"This start is doomed whatever the penalty, and fails after {len(thrusts)} s."
    elif not it.safety.kernel[states[-1]]:
        flight = "From this start the satellite could survive, but leaves the kernel."
    else:
        flight = "From this start the satellite stays in the kernel."
    if it.flagged:
        nodes = counted(it.flagged, "viable node")
        return Verdict(
            f"Unsafe at p = {p}.",
            f"From {nodes} a best thrust leaves the kernel. Any p above p_min = {p_min} cures that. {flight}",
            "unsafe",
        )
    return Verdict(
        f"Safe at p = {p}.",
        f"No best thrust leaves the kernel, at any p above p_min = {p_min}. {flight}",
        "safe",
    )


def values_scene(it: SatelliteResult) -> Scene:
    world, (radii, rates) = it.world, it.trajectory.T
    kernel, seconds = world.table(it.safety.kernel), np.arange(len(radii))
    times = np.linspace(0, seconds[-1], 1 + _FRAMES_A_SECOND * seconds[-1])
    radius_now, rate_now = np.interp(times, seconds, radii), np.interp(times, seconds, rates)
    colour = "p-min" if it.fails else "path"
    plane = _plane(
        it,
        "The value V_p. Click to choose a start",
        [
            Region(kernel, "viable", "viable", it.values),
            Region(~kernel & ~world.table(world.model.failure), "doomed", "doomed", it.values),
            Region(world.table(it.flags), "p-min", "flagged", highlight="p-min"),
        ],
        [
            Dots(*ORBIT, "goal", "orbit", "star", 20),
            Line(radii, rates, colour, width=2),
            Dots(radii, rates, colour, size=6),
            Dots(radii[0], rates[0], "ink", "start", "triangle", 15),
            Mover(radius_now, rate_now, colour),
        ],
        clicks=True,
    )
    flight = Chart(
        "The flight from there",
        Axis("seconds", 0, SECONDS),
        Axis("radius", 0, 16),
        [
            box(0, SECONDS, 0, GROUND, "failure"),
            box(0, SECONDS, ESCAPE, 16, "failure"),
            level(ORBIT[0], "goal", "orbit"),
            Line(seconds, radii, colour, "radius"),
            Mover(times, radius_now, colour, size=11),
        ],
    )
    film = Film([f"{time:.1f} s" for time in times], 0.2 * len(seconds), starts_itself=False)
    return Scene([plane, flight], _figures(it), film)


def recovery_verdict(it: SatelliteResult) -> Verdict:
    extra, missing = it.wrongly_included, it.wrongly_excluded
    p, p_separation = _told_apart(it, it.p_separation)
    digits = digits_to_tell_apart(it.sup_vp, [it.inf_v])
    outside, inside = figure(it.sup_vp, digits), figure(it.inf_v, digits)
    if it.settings.penalty > it.p_separation:
        reason = f"At p = {p}, any α above {outside} and up to {inside} gives the kernel exactly."
    else:
        reason = (
            f"At p = {p} no α works: a doomed node is worth {outside}, "
            f"and a safe life as little as {inside}. "
            f"It takes p above p_separation = {p_separation}."
        )
    if not extra and not missing:
        return Verdict("This is exactly the kernel.", reason, "safe")
    faults = [f"takes in {counted(extra, 'doomed node')}"] * bool(extra) + [
        f"leaves out {counted(missing, 'viable node')}"
    ] * bool(missing)
    return Verdict(f"This set {' and '.join(faults)}.", reason, "unsafe" if extra else "plain")


def recovery_scene(it: SatelliteResult) -> Scene:
    world, values, threshold = it.world, it.optimum.values, it.settings.threshold
    kernel, recovered = it.safety.kernel, it.recovered
    extra = recovered & ~kernel
    plane = _plane(
        it,
        "The set where V_p ≥ α",
        [
            Region(world.table(~kernel), "doomed", "doomed, left out"),
            Region(world.table(kernel & recovered), "viable-best", "viable, in the set", highlight="accent"),
            Region(world.table(kernel & ~recovered), "wall", "viable, left out", highlight="ink"),
            Region(world.table(extra), "p-min", "doomed, in the set", highlight="p-min"),
        ],
        [],
    )
    axis = Axis.around("value", values[kernel], it.sup_vp - 0.5, it.sup_vp, np.clip(threshold, -6, 3))
    levels = np.linspace(axis.start, axis.end, 400)
    viable, doomed = np.sort(values[kernel]), np.sort(values[~kernel])
    below, above = np.searchsorted(viable, levels), len(doomed) - np.searchsorted(doomed, levels)
    mistakes = Chart(
        "The mistakes of every α",
        Axis("threshold α", axis.start, axis.end),
        Axis("nodes", 0.5, 1e5, is_log=True),
        [
            Line(levels, above, "p-min", "doomed, in"),
            Line(levels, below, "accent", "viable, out", "dashed"),
            upright(threshold, "ink", "your α", "dotted"),
        ],
    )
    return Scene([plane, mistakes], _figures(it))


def thresholds_verdict(it: SatelliteResult) -> Verdict:
    if it.p_star <= 0:
        return Verdict(
            "With this reward, any penalty above 0 does everything.",
            "No doomed state earns anything and no viable one loses anything, so all four thresholds are 0.",
            "safe",
        )
    said = _figures(it)
    return Verdict(
        f"Safe above {said['p_min']}, and the kernel can be read off above {said['p_separation']}.",
        f"(Zb) proves safety only above {said['p_Z']}, and the theorem above {said['p*']}. "
        f"A fall can last {it.t_f} s, "
        f"which shrinks the penalty {figure(it.settings.discount**-it.t_f)} times over.",
    )


def thresholds_scene(it: SatelliteResult) -> Scene:
    found = _thresholds(it)
    penalties, best = it.sinking
    x = Axis("penalty p", penalties[0], penalties[-1], is_log=True)
    chart = Chart(
        "The best doomed value sinks as the penalty rises",
        x,
        Axis.around("value", best, it.inf_v),
        [
            Line(penalties, best, "doomed-ink", "sup V_p, doomed"),
            level(it.inf_v, "accent", "inf V, viable", "solid"),
            *(upright(value or None, _COLOURS[name], name) for name, value in found.items()),
            upright(it.settings.penalty, "ink", "your p", "dotted"),
        ],
        room=1.4,
    )
    return Scene(
        [chart, Words("The paper’s figures", _convention(it))], _figures(it) | {"T_f": f"{it.t_f} s"}
    )


def _convention(it: SatelliteResult) -> str:
    share = 1 - it.settings.discount
    own = round(it.p_per_step - share * it.p_separation, 9)
    correction = f" {'+' if own > 0 else '-'} {figure(abs(own))}" if own else ""
    because = f" The ${correction}$ is the reward that a failure state goes on paying there.".replace(
        "$ ", "$", 1
    )
    is_theirs = it.p_star > 0 and (it.settings.grid, it.settings.discount) == ("301x241", 0.6)
    here = "" if is_theirs else "That is for your settings, which are not theirs."
    return f"""
Massiani and others need a penalty of **111** for the position reward and **136** for the effort reward, on
the 301 × 241 grid at $\\gamma = 0.6$.

They ask that the values *separate*, which is more than safety. And their code charges the penalty at *every*
step after failure, where we charge it once. So it needs $(1 - \\gamma)\\,p_{{\\text{{separation}}}}$:

$$
{figure(share)} \\times {figure(it.p_separation, 5)}{correction} = {figure(it.p_per_step, 5)}.
$$

{because if own else ""} The next whole number is **{it.p_paper}**. {here}
"""
