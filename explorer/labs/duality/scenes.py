import numpy as np

from explorer.figures import (
    chance,
    counted,
    digits_to_tell_apart,
    figure,
    format_distinct,
    percent,
)
from explorer.labs.duality.result import UPDATES, Duality, Run
from explorer.labs.lab import Verdict
from explorer.labs.pictures import Axis, Board, Chart, Dots, Line, Scene, Words, level, upright
from explorer.planning.values import optimise
from explorer.safety.viability import viability

_MOST_LINES = 12
_SETTLED = 0.02
_NEGLIGIBLE_RISK = 1e-4


def _infeasible(it: Duality, consequence: str) -> Verdict:
    digits = digits_to_tell_apart(it.settings.budget, [it.least_risk])
    return Verdict(
        f"No policy can keep within a budget of {figure(it.settings.budget, digits)}.",
        f"The least risk from the start is {figure(it.least_risk, digits)}. {consequence}",
        "unsafe",
    )


def _figures(it: Duality) -> dict[str, str]:
    if it.multiplier is None or it.dual_minimum is None:
        return {"least risk": figure(it.least_risk, 4), "best multiplier": "none"}
    return {
        "best multiplier": figure(it.multiplier, 4),
        "lowest d": figure(it.dual_minimum, 4),
        "least risk": figure(it.least_risk),
    }


def dual_verdict(it: Duality) -> Verdict:
    if it.multiplier is None or it.dual_minimum is None:
        return _infeasible(it, "So the dual function falls without end, and no multiplier is large enough.")
    penalty, budget = it.settings.penalty, it.settings.budget
    risk = it.frontier.best(penalty).risk
    is_over = penalty < it.multiplier
    slope = (
        "over the budget, so d still falls"
        if is_over
        else "under the budget, so d rises"
        if risk < budget * (1 - 1e-9)
        else "just the budget, so d is flat"
    )
    penalty_text, multiplier_text = format_distinct(penalty, it.multiplier)
    return Verdict(
        f"At p = {penalty_text} the best plan’s risk is {format_distinct(risk, budget)[0]}: {slope}.",
        f"Every d(p) bounds the best return within the budget. The lowest, {figure(it.dual_minimum)} at "
        f"p = {multiplier_text}, is that return exactly.",
        "unsafe" if is_over else "safe",
    )


def dual_scene(it: Duality) -> Scene:
    settings, frontier = it.settings, it.frontier
    end = max(2.5 * (it.multiplier or max(frontier.kinks[:3], default=4.0)), 1.1 * settings.penalty, 1.0)
    corners = [0.0, *(kink for kink in frontier.kinks if kink < end), end]
    heights = [frontier.dual(penalty, settings.budget) for penalty in corners]
    plans = frontier.plans[: len(corners) - 1]
    lines = [
        (plan.gain, plan.worth(end) + end * settings.budget, np.nan)
        for plan in plans[:: 1 + len(plans) // _MOST_LINES]
    ]
    lowest = (
        []
        if it.multiplier is None
        else [Dots(it.multiplier, it.dual_minimum or 0.0, "p-star", "lowest", "diamond", 21)]
    )
    span = max(heights) - min(heights)
    chart = Chart(
        "d(p) = V_p + pη, at the start",
        Axis("multiplier p", 0, end),
        Axis.around("dual function", heights, min(heights) - 0.25 * span),
        [
            Line([0, end, np.nan] * len(lines), np.ravel(lines), "control", "one plan each", width=1),
            Line(corners, heights, "accent", "d"),
            *lowest,
            Dots(settings.penalty, it.dual_value, "ink", "your p"),
        ],
    )
    optimum, safety = optimise(it.problem, settings.penalty), viability(settings.rules.mdp())
    board = Board(
        "The best policy at your p",
        settings.world,
        ["best", "flagged", "doomed"],
        time_to_failure=safety.time_to_failure,
        values=optimum.values,
        action_values=optimum.action_values,
        arrows=optimum.optimal_pairs,
        critical=safety.critical_pairs,
        flagged=safety.flagged(optimum.optimal_pairs),
        room=1.25,
    )
    return Scene([chart, board], _figures(it))


def _format_risk(risk: float) -> str:
    """A gradual learner's risk only tends to 0, so a tiny `risk` is given as a bound."""
    return f"less than {figure(_NEGLIGIBLE_RISK)}" if 0 < risk < _NEGLIGIBLE_RISK else chance(risk)


def _fate(run: Run, budget: float) -> str:
    late = run.risks[-UPDATES // 4 :]
    if run.swing > _SETTLED:
        return f"still swings between a risk of {_format_risk(late.min())} and {_format_risk(late.max())}"
    is_at_rest = abs(late[-1] - budget) <= _SETTLED * budget + 1e-4 or not run.multipliers[-1]
    is_still = is_at_rest and np.ptp(run.multipliers[-UPDATES // 4 :]) <= _SETTLED / 2 * run.multipliers[-1]
    where = f"p = {figure(run.multipliers[-1])}, with a risk of {_format_risk(late[-1])}"
    return f"{'settles at' if is_still else 'is still drifting, at'} {where}"


def tuning_verdict(it: Duality) -> Verdict:
    if not it.feasible:
        reached = figure(it.ascent_run.multipliers[-1])
        return _infeasible(
            it, f"The risk is always over it, so the multiplier rises without end: to {reached} so far."
        )
    remark = ""
    if it.settings.budget == 0:
        remark = " With a budget of 0 the risk is never under it, so dual ascent can only rise."
    elif it.settings.learner == "exact" and it.pid_run.swing > _SETTLED:
        remark = " An exact learner jumps from plan to plan, and no rule for the multiplier can smooth that."
    return Verdict(
        f"Dual ascent {_fate(it.ascent_run, it.settings.budget)}.",
        f"The PID rule {_fate(it.pid_run, it.settings.budget)}.{remark}",
    )


def tuning_scene(it: Duality) -> Scene:
    updates, ascent, pid = np.arange(UPDATES), it.ascent_run, it.pid_run
    x = Axis("update", 0, UPDATES)
    best = [] if it.multiplier is None else [level(it.multiplier, "ink", "best multiplier")]
    multipliers = Chart(
        "The multiplier",
        x,
        Axis.around("p", 0, ascent.multipliers, pid.multipliers),
        [
            Line(updates, pid.multipliers, "accent", "PID", width=4),
            Line(updates, ascent.multipliers, "p-min", "dual ascent", width=1.5),
            *best,
        ],
    )
    risks = Chart(
        "The learner’s risk",
        x,
        Axis.around("discounted risk", 0, ascent.risks, pid.risks, it.settings.budget),
        [
            Line(updates, pid.risks, "accent", "PID", width=4),
            Line(updates, ascent.risks, "p-min", "dual ascent", width=1.5),
            level(it.settings.budget, "ink", "budget"),
        ],
    )
    return Scene([multipliers, risks], _figures(it))


def optimum_verdict(it: Duality) -> Verdict:
    value, fixed = it.dual_minimum, it.fixed_penalty_value
    if value is None or it.multiplier is None or fixed is None:
        return _infeasible(it, "The linear program has no solution.")
    if it.optimum is None:
        reason = "That is the dual’s minimum. The risks that decide it are too small for the linear program."
        return Verdict(f"The best return within the budget is {figure(value)}.", reason)
    if value <= fixed + 1e-9 * abs(fixed) or not it.tosses.any():
        above = f"just above {figure(it.multiplier)}" if it.multiplier else "of 0"
        if it.multiplier and it.frontier.best(it.multiplier) is it.frontier.plans[-1]:
            above = f"above {figure(it.multiplier)}"
        reason = f"No coin is needed: a penalty {above} gives a plan as good."
        return Verdict(f"The best return within the budget is {figure(value)}.", reason, "safe")
    digits = digits_to_tell_apart(value, [fixed])
    return Verdict(
        f"The best return is {figure(value, digits)}, "
        f"by tossing a coin in {counted(int(it.tosses.sum()), 'cell')}.",
        f"No fixed penalty reaches it. One below {figure(it.multiplier)} breaks the budget, "
        "and one above earns "
        f"at most {figure(fixed, digits)}. At that very penalty, every coin is as good as any other.",
    )


def optimum_scene(it: Duality) -> Scene:
    gains, risks = np.array(it.frontier.plans).T
    found = (
        [Dots(it.optimum.plan.risk, it.optimum.plan.gain, "p-star", "the optimum", "star", 24)]
        if it.optimum
        else []
    )
    chart = Chart(
        "A penalty picks only corners",
        Axis.around("discounted risk", 0, risks, it.settings.budget),
        Axis.around("return", gains),
        [
            Line(risks, gains, "control", "lotteries", width=1.5),
            upright(it.settings.budget, "ink", "budget"),
            Dots(risks, gains, "accent", "best at some p"),
            *found,
        ],
    )
    if it.optimum is None:
        why = "Every policy’s risk lies to the right of the budget. Raise the budget, or lower the slip."
        why = "Try a larger budget, or a larger discount." if it.feasible else why
        return Scene([chart, Words("There is no policy to show", why, room=1.25)], _figures(it))
    policy, safety = it.optimum.policy, viability(it.settings.rules.mdp())
    board = Board(
        "The linear program’s policy, wherever it goes",
        it.settings.world,
        ["chances", "tosses", "criticalMoves"],
        time_to_failure=safety.time_to_failure,
        arrows=policy > 0,
        arrows_mean="used",
        chances=policy,
        critical=safety.critical_pairs,
        marks={"tosses": it.tosses},
        room=1.25,
    )
    actions = it.settings.world.actions
    coins = [
        ", ".join(f"{actions[a]} {percent(row[a])}" for a in np.flatnonzero(row)) for row in policy[it.tosses]
    ]
    returns = it.optimum.plan.gain, it.fixed_penalty_value or 0.0
    texts = format_distinct(*returns, digits=4) if coins else [figure(value, 4) for value in returns]
    figures = dict(zip(("optimum", "fixed penalty"), texts, strict=True))
    return Scene([chart, board], figures | ({"the coin": coins[0]} if coins else {}))
