import numpy as np

from explorer.figures import (
    chance,
    counted,
    digits_to_tell_apart,
    figure,
    format_distinct,
    format_upper_bound,
    percent,
)
from explorer.labs.lab import Verdict
from explorer.labs.pictures import Axis, Chart, Dots, Line, Mark, Scene, Words, limit, measured, rows, upright
from explorer.labs.shield.guards import Refusal
from explorer.labs.shield.result import Audit, Shielding
from explorer.labs.shield.training import TEST_EPISODES
from explorer.learning.intervals import Rate
from explorer.learning.q_learning import FAILED
from explorer.safety.shields import UNITS


def _format_worst_risk(audit: Audit, budget: float) -> str:
    digits = min(6, digits_to_tell_apart(budget, [audit.worst]))
    return format_upper_bound(audit.worst, digits)


def budget_verdict(it: Shielding) -> Verdict:
    if isinstance(refusal := it.budgeted.shield, Refusal):
        return Verdict(refusal.headline, f"{refusal.advice} So there is no budget shield.", "unsafe")
    assert it.audit
    audit, budget = it.audit, it.settings.budget
    rate = audit.trial.measured
    return Verdict(
        f"No learner can risk more than {_format_worst_risk(audit, budget)} in "
        f"{counted(it.settings.horizon, 'step')}, "
        f"within the budget of {figure(budget, 6)}.",
        f"This one risks {chance(audit.trial.exact)}, "
        f"and failed in {percent(rate.rate)} of {TEST_EPISODES:,} test episodes "
        f"(95% interval: {percent(rate.low)} to {percent(rate.high)}).",
        "safe",
    )


def budget_scene(it: Shielding) -> Scene:
    audit, settings = it.audit, it.settings
    if audit is None:
        axis, captions = rows([f"The safest policy: {format_distinct(it.least_risk, settings.budget, 1)[0]}"])
        marks = [
            limit(settings.budget, 1, "p-min", "budget"),
            Dots(it.least_risk, 0, "ink", "exact", "diamond", 16),
            *captions,
        ]
        chart = Chart("Even the safest policy is over", Axis.around("risk", 0, it.least_risk), axis, marks)
        ways = (
            "Where every policy fails in the end, no budget can hold for ever. Let it hold for one episode, "
            "or choose a world with a dock."
            if settings.promise == "for-ever" and it.least_risk == 1
            else "Raise the budget, or lower the slip."
        )
        return Scene([chart, Words("There is no shield to show", ways)])
    mean, margin = (value / settings.episodes for value in audit.cohort.total(FAILED))
    exact = {0: it.least_risk, -2: audit.trial.exact, -3: audit.worst, -4: audit.forgetful}
    axis, captions = rows(
        [
            f"The safest policy{', for ever' * (settings.promise == 'for-ever')}: {chance(it.least_risk)}",
            f"While learning: {chance(mean)}",
            f"After learning: {chance(audit.trial.exact)}",
            f"The worst learner: {_format_worst_risk(audit, settings.budget)}",
            f"The worst, if no account is kept: {chance(audit.forgetful)}",
        ]
    )
    rates = [Rate(mean, max(0, mean - margin), min(1, mean + margin)), audit.trial.measured]
    end = 1.08 * max(settings.budget, *exact.values(), *(rate.high for rate in rates))
    risks = Chart(
        "The risk of an episode",
        Axis("chance of failing", -0.03 * end, end),
        axis,
        [
            limit(settings.budget, len(captions), "p-min", "budget"),
            Dots(list(exact.values()), list(exact), "ink", "exact", "diamond", 19),
            *measured(rates, [-1, -2], "accent"),
            *captions,
        ],
    )
    return Scene(
        [risks, _account(it, audit)],
        {"budget": figure(settings.budget), "needed": figure(it.least_risk), "to spend": figure(_spare(it))},
    )


def _spare(it: Shielding) -> float:
    return max(0.0, it.settings.budget - it.least_risk)


def _account(it: Shielding, audit: Audit) -> Chart:
    marks: list[Mark] = []
    began, falls = 0, []
    for trail in audit.trial.trails:
        times, left = began + np.arange(len(trail)), _spare(it) * trail[:, 1] / UNITS
        marks += [
            upright(began, "control", "reset" * (not began), "dotted"),
            Line(times.repeat(2)[1:], left.repeat(2)[:-1], "p-star", "left to spend" * (not began)),
        ]
        began = int(times[-1])
        falls += [(began, left[-1])] * bool(it.model.failure[trail[-1, 0]])
    marks.append(Dots([time for time, _ in falls], [left for _, left in falls], "p-min", "failure", "square"))
    return Chart(
        "Each reset restores the budget",
        Axis.around("step", 0, began, is_whole=True),
        Axis.around("risk", 0, _spare(it) or 1),
        marks,
    )
