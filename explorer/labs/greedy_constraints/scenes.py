from dataclasses import replace

import numpy as np

from explorer.figures import counted, figure, percent
from explorer.labs.greedy_constraints.result import PLANT, STARTS, Greedy, policy_after, survives
from explorer.labs.lab import Verdict
from explorer.labs.pictures import Axis, Chart, Dots, Line, Region, Scene, by_seed, rows
from explorer.labs.plants import plant_chart, sample_marks
from explorer.learning.measure import constrained
from explorer.mdp.arrays import Floats, Mask

_NEAR = 0.1


def _constrained(it: Greedy, allowed: Mask) -> Floats:
    return np.where(
        allowed.any(axis=1), constrained(PLANT, it.settings.nominal, allowed)(PLANT.states), np.nan
    )


def _nominal(it: Greedy) -> Line:
    return Line(PLANT.states, it.wanted, "path", "nominal policy", "dashed")


def critical_verdict(it: Greedy) -> Verdict:
    if not it.critical_set.any():
        return Verdict(
            "Nothing is critical: in the kernel, the nominal policy is viable.",
            "It needs no constraint at all."
            if it.nominal_safe_share == 1
            else "It needs no constraint on this grid. The grid rounds the kernel’s edge, so in simulation "
            f"the policy is safe from {percent(it.nominal_safe_share)} of the kernel.",
            "safe",
        )
    critical_count = int(it.critical_set.sum())
    return Verdict(
        f"Only {critical_count:,} of the {(~PLANT.viable).sum():,} unviable pairs "
        f"{'is' if critical_count == 1 else 'are'} critical ({percent(it.critical_share)}).",
        "A constraint that keeps the best viable thrusts, and leaves these out, gives the same "
        f"policy as Q_V. Alone, the policy is safe from {percent(it.nominal_safe_share)} of the kernel.",
    )


def critical_scene(it: Greedy) -> Scene:
    settings = it.settings
    regions = [
        Region(~PLANT.viable, "doomed", "unviable, but harmless"),
        Region(PLANT.viable, "viable-best", "viable"),
        Region(it.critical_set, "unsafe", "critical", highlight="p-min"),
    ]
    marks = [
        Line(PLANT.states, _constrained(it, PLANT.viable), "p-star", "closest viable thrust", width=4),
        _nominal(it),
        Dots(settings.bend_height, settings.bend_thrust, "path", "bend: drag it", size=16),
    ]
    chart = plant_chart("What a constraint has to get right", PLANT, regions, marks)
    return Scene(
        [replace(chart, click=("bend_height", "bend_thrust"), is_dragged=True)],
        {"critical": counted(int(it.critical_set.sum()), "pair"), "unviable": f"{(~PLANT.viable).sum():,}"},
    )


def _visited(it: Greedy) -> Mask:
    heights = it.history.samples(it.samples)[0]
    return np.asarray((np.abs(PLANT.states[:, None] - heights) <= _NEAR).any(axis=1))


def learn_verdict(it: Greedy) -> Verdict:
    unexplored = float((~_visited(it))[PLANT.viable.any(axis=1)].mean())
    headline = (
        f"After {counted(it.settings.episode, 'episode')} and {counted(it.failures, 'failure')}, "
        f"the policy is safe from {percent(it.safe_share)} of the kernel."
    )
    never = f" Of the kernel, {percent(unexplored)} is unexplored." * (unexplored > 0.1)
    is_safe = it.safe_share >= 0.9
    if is_safe and it.outside_share > 0.25:
        return Verdict(
            headline,
            "Its last resort earns that: "
            f"{percent(it.outside_share)} of its steps are outside the learned set.",
        )
    return Verdict(
        headline,
        f"Its constraint holds {percent(it.viable_found)} of Q_V.{never}",
        "safe" if is_safe else "unsafe",
    )


def learn_scene(it: Greedy) -> Scene:
    learned = it.history.sets(it.samples)[1]
    regions = [
        Region(it.critical_set, "flagged", "critical"),
        Region(learned, "theorem", "learned set"),
        Region(learned & it.critical_set, "p-min", "critical, yet allowed", highlight="p-min"),
    ]
    marks = [
        _nominal(it),
        Line(PLANT.states, _constrained(it, learned), "p-star", "policy flown"),
        *sample_marks(it.history, it.samples),
    ]
    strips = {
        "Viable": np.asarray(PLANT.viable.any(axis=1)),
        "Explored": _visited(it),
        "Safe with the constraint": survives(
            policy_after(it.history, it.samples, it.settings.nominal, it.settings.last_resort)
        ),
        "Safe without it": survives(it.settings.nominal),
    }
    axis, captions = rows(list(strips))
    half = np.array([-0.01, 0.01])
    lines = [
        Line(
            np.where(heights[:, None], PLANT.states[:, None] + half, np.nan).ravel(),
            np.full(2 * len(heights), -row),
            colour,
            width=16,
        )
        for row, (heights, colour) in enumerate(
            zip(strips.values(), ["viable-strong", "accent", "p-star", "path"], strict=True)
        )
    ]
    chart = plant_chart("Greedy flights, and the set that they teach", PLANT, regions, marks)
    return Scene(
        [replace(chart, room=2.2), Chart("From which heights", chart.x, axis, [*lines, *captions])],
        {
            "samples": str(it.samples),
            "critical set still allowed": percent(it.critical_left),
            "steps outside the set, if flown now": percent(it.outside_share),
        },
    )


def seeds_verdict(it: Greedy) -> Verdict:
    safe, found, failures = (
        {starts: float(np.median(it.by_seed[starts][name])) for starts in STARTS}
        for name in ("safe_share", "viable_found", "failures")
    )
    return Verdict(
        f"With random starts, the median run is safe from {percent(safe['random'])} of the "
        f"kernel, and knows {percent(found['random'])} of Q_V.",
        f"It fails {figure(failures['random'])} times. Always starting at "
        f"{figure(it.settings.start_height)}, it is safe from {percent(safe['fixed'])}.",
    )


def seeds_scene(it: Greedy) -> Scene:
    def chart(title: str, name: str, scale: int) -> Chart:
        groups = {
            f"{starts.capitalize()} starts": scale * np.array(it.by_seed[starts][name]) for starts in STARTS
        }
        axis = Axis.around("percent" if scale > 1 else "failures", 0, scale, *groups.values(), is_whole=True)
        return by_seed(title, axis, groups, ["accent", "p-min"])

    charts = [
        chart("Kernel made safe", "safe_share", 100),
        chart("Q_V learned", "viable_found", 100),
        chart("Failures", "failures", 1),
    ]
    return Scene(charts, {"runs": f"{len(it.outcomes)} of each, a dot for each"})
