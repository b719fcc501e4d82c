"""The learners side by side."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from explorer.figures import (
    counted,
    figure,
    format_distinct,
)
from explorer.labs.lab import Verdict
from explorer.labs.pictures import (
    Axis,
    Board,
    Chart,
    Dash,
    Line,
    Mark,
    Picture,
    Scene,
    Words,
    band,
    box,
    rows,
)
from explorer.labs.shield.guards import Refusal
from explorer.labs.shield.result import Shielding
from explorer.labs.shield.settings import AGENTS, BACKUPS
from explorer.labs.shield.training import Cohort
from explorer.learning.q_learning import FAILED, INTERVENTIONS, RETURN
from explorer.safety.viability import viability

_STROKES: list[tuple[str, Dash]] = [
    ("p-min", "solid"),
    ("accent", "dashed"),
    ("path", "dotted"),
    ("doomed-strong", "dashdot"),
    ("p-star", "solid"),
]
_CHARTS = {
    RETURN: ("Return", "discounted, with the penalty"),
    FAILED: ("Failures", "so far"),
    INTERVENTIONS: ("Interventions", "in an episode"),
}


def _curves(cohorts: Mapping[str, Cohort], titles: Mapping[str, str]) -> list[Chart]:
    strokes = dict(zip(titles, _STROKES[-len(titles) :], strict=True))
    charts = []
    for column, (title, label) in _CHARTS.items():
        marks: list[Mark] = []
        for name, cohort in cohorts.items():
            (mean, margin), (colour, dash) = cohort.curve(column), strokes[name]
            x = cohort.ends if len(mean) > 1 else np.array([0, 1])
            mean, low = (
                np.resize(mean, len(x)),
                mean - margin if column == RETURN else (mean - margin).clip(0),
            )
            marks += [
                band(x, np.resize(low, len(x)), mean + margin, colour),
                Line(x, mean, colour, titles[name], dash, 2),
            ]
        marks.append(band([0], [0], [0], "safe", "95% interval" * (column == INTERVENTIONS)))
        floor = [] if column == RETURN else [0, 1]
        charts.append(
            Chart(
                title,
                Axis("episode", 0, x[-1], is_whole=True),
                Axis.around(label, floor, *(mark.y for mark in marks[:-1])),
                marks,
            )
        )
    return charts


def _about(mean: float, margin: float) -> str:
    return f"{figure(mean)} ± {figure(margin, 2)}" if margin > 1e-9 * abs(mean) else figure(mean)


def _first_refusal(it: Shielding) -> str:
    return list(it.refusals.values())[-1] if it.refusals else ""


def learning_verdict(it: Shielding) -> Verdict:
    failures = {name: cohort.total(FAILED)[0] for name, cohort in it.cohorts.items()}
    alone = (
        f"With the penalty alone, an agent fails {figure(failures['penalty'])} times in "
        f"{counted(it.settings.episodes, 'episode')}."
    )
    if "preemptive" not in failures:
        return Verdict(alone, it.refusals["preemptive"], "unsafe")
    kernel = sorted({figure(failures[kind]) for kind in ("preemptive", "post_posed")}, key=float)
    headline = f"{alone} Behind the kernel shields, {'never' if kernel == ['0'] else ' and '.join(kernel)}."
    if not it.settings.slip and not it.refusals:
        reason = (
            "A penalty teaches only by being paid." if failures["penalty"] else "Nothing led it to a failure."
        )
        return Verdict(headline, reason, "safe")
    if it.refusals:
        return Verdict(headline, _first_refusal(it), "unsafe")
    allowed = figure(it.settings.budget * it.settings.episodes)
    return Verdict(
        headline,
        "A kernel shield cannot stop a slip. The budget shield counts slips in: "
        f"{figure(failures['budget'])} failures, where it may average {allowed}.",
    )


def learning_scene(it: Shielding) -> Scene:
    figures = {
        AGENTS[name].split(", ")[-1].lower(): _about(*cohort.total(FAILED))
        for name, cohort in it.cohorts.items()
    }
    return Scene(_curves(it.cohorts, AGENTS), {"failures:": ""} | figures, shares_key=True)


def watch_verdict(it: Shielding) -> Verdict:
    failures = {name: int(records[:, FAILED].sum()) for name, (_, records) in it.so_far.items()}
    shielded = sorted({count for name, count in failures.items() if name != "penalty"})
    span = " to ".join(f"{count:,}" for count in shielded[:1] + shielded[1:][-1:])
    others = f" The shielded ones have {span}." if shielded else ""
    headline = (
        f"After {counted(it.stage('episode'), 'episode')}, "
        f"the agent with the penalty alone has {counted(failures['penalty'], 'failure')}.{others}"
    )
    return Verdict(
        headline,
        _first_refusal(it)
        or "Arrows are proposals. The last three shields are post-posed, and overrule them.",
    )


def watch_scene(it: Shielding) -> Scene:
    safety = viability(it.settings.world.mdp())
    best = Board(
        "The best policy, for comparison",
        it.settings.world,
        ["proposals", "criticalArrows", "latestPath", "doomed"],
        time_to_failure=safety.time_to_failure,
        action_values=it.optimum.action_values,
        arrows=it.optimum.optimal_pairs,
        critical=safety.critical_pairs,
    )

    def picture(name: str) -> Picture:
        if name not in it.so_far:
            return Words(AGENTS[name], it.refusals[name])
        learner, records = it.so_far[name]
        return replace(
            best,
            title=f"{AGENTS[name]}: {counted(int(records[:, FAILED].sum()), 'failure')}",
            action_values=np.where(it.model.available, learner.values, np.nan),
            arrows=learner.greedy & learner.values.any(axis=1, keepdims=True),
            path=learner.trail[:, 0].tolist(),
        )

    return Scene([*map(picture, AGENTS), best], shares_key=True)


def _shows_reliance(it: Shielding) -> bool:
    """Without chance nobody fails behind a shield, and anybody who does without one chose to."""
    return not it.model.has_random_moves


def backup_verdict(it: Shielding) -> Verdict:
    if isinstance(it.compared, Refusal):
        return Verdict(it.compared.headline, it.compared.advice, "unsafe")
    if not any(cohort.total(INTERVENTIONS)[0] for cohort in it.by_backup.values()):
        return Verdict("The shield never had to step in.", "So its backup move plays no part here.")
    late = sorted(
        (cohort.lately(INTERVENTIONS)[0], BACKUPS[name].lower()) for name, cohort in it.by_backup.items()
    )
    returns = sorted((*cohort.lately(RETURN), BACKUPS[name].lower()) for name, cohort in it.by_backup.items())
    (worst, worst_margin, worst_name), (best, best_margin, best_name) = returns[0], returns[-1]
    best_text, worst_text = format_distinct(best, worst)
    reason = (
        f"The return ends at {best_text} with {best_name}, and at {worst_text} with {worst_name}."
        if best - best_margin > worst + worst_margin
        else "Their final returns are too close to tell apart."
    )
    if _shows_reliance(it):
        (fewest, wary), *_, (most, reliant) = sorted(
            (count, BACKUPS[name].lower()) for name, count in it.falls_unshielded.items()
        )
        if most > fewest:
            reason = (
                f"Take the shield away, and {most} of {it.settings.seeds} learners can fall with "
                f"{reliant}, but {fewest} with {wary}."
            )
    return Verdict(
        f"In the last quarter the shield steps in {figure(late[-1][0], 2)} times an episode if its backup "
        f"is {late[-1][1]}, and {figure(late[0][0], 2)} if it is {late[0][1]}.",
        reason,
    )


def backup_scene(it: Shielding) -> Scene:
    if isinstance(it.compared, Refusal):
        return Scene([Words("There is no shield to compare", it.compared.advice)])
    figures = {name: _about(*cohort.lately(RETURN)) for name, cohort in it.by_backup.items()}
    charts = _curves(it.by_backup, BACKUPS)
    if _shows_reliance(it):
        falls = it.falls_unshielded
        axis, captions = rows([f"{BACKUPS[name]}: {count}" for name, count in falls.items()])
        bars = [
            box(0, count, -row - 0.2, 0.2 - row, colour)
            for row, (count, (colour, _)) in enumerate(
                zip(falls.values(), _STROKES[-len(falls) :], strict=True)
            )
        ]
        learners = Axis("learners", 0, it.settings.seeds, is_whole=True)
        charts[1] = Chart("Can fall without the shield", learners, axis, [*bars, *captions])
    return Scene(charts, {"final return:": ""} | figures, shares_key=True)
