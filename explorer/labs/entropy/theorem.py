"""The proof that a large enough penalty gives δ-safety, with this world's numbers in it."""

import numpy as np

from explorer.figures import (
    figure,
    format_upper_bound,
)
from explorer.labs.entropy.result import Entropy
from explorer.labs.entropy.scenes import NOTHING_TO_FEAR, taking
from explorer.labs.entropy.settings import STEPS
from explorer.labs.lab import Verdict
from explorer.labs.pictures import Axis, Chart, Line, Scene, Words, level, upright

_TITLES = (
    "A floor under the viable states",
    "A ceiling over the critical moves",
    "A gap in value is a ratio in probability",
    "Solve for the penalty",
    "The fenced policy is the limit",
)


def verdict(it: Entropy) -> Verdict:
    if not it.soft.viability.critical_pairs.any():
        return NOTHING_TO_FEAR
    return Verdict(
        "For any δ and any α, a large enough penalty gives δ-safety.",
        f"For δ = {figure(it.settings.target_delta)}, "
        f"the proof asks for p ≥ {format_upper_bound(it.p_sufficient, 4)}. "
        f"In this world it takes {taking(it.p_delta)}.",
    )


def _words(it: Entropy) -> str:
    soft, settings = it.soft, it.settings
    floor, top, delay = figure(soft.floor), figure(float(soft.ceiling(np.array(0.0)))), figure(soft.delay)
    gap = figure(float(soft.ceiling(np.array(0.0))) - soft.floor)
    late = soft.viability.longest_fall - it.stage("warning")
    return [
        rf"""
From a viable state, the agent can keep to viable moves. It then never pays the penalty, earns at least
$r_{{\min}}$ a step, and has no less than 0 entropy. The best policy does at least as well:

$$V_p(x) \;\ge\; \frac{{r_{{\min}}}}{{1 - \gamma}} = {floor}.$$

This floor does not move with $p$.""",
        rf"""
After a critical move, no step brings more than $r_{{\max}} \ge 0$ and $\alpha \ln |A|$ of entropy. And the
penalty is charged at most $T = {late}$ steps after the next one:

$$\begin{{aligned}} Q_p(x,a) &\le \frac{{r_{{\max}} + \alpha \ln |A|}}{{1 - \gamma}} - \gamma^{{T+1}} p \\
&= {top} - {delay}\,p. \end{{aligned}}$$

This ceiling sinks without end. An indicator that fires earlier has a smaller $T$, and sinks it faster.""",
        rf"""
The soft-optimal policy is $\pi(a \mid x) = e^{{(Q_p(x,a) - V_p(x))/\alpha}}$. For a critical move, put in the
ceiling and the floor:

$$\pi(a \mid x) \;\le\; \exp\frac{{{gap} - {delay}\,p}}{{\alpha}}.$$

Each further $\alpha/\gamma^{{T+1}}$ of penalty divides the bound by $e$. It never reaches 0.""",
        rf"""
That bound is at most $\delta$ as soon as

$$\begin{{aligned}} p &\ge \frac{{r_{{\max}} - r_{{\min}}}}{{(1-\gamma)\,\gamma^{{T+1}}}}
+ \frac{{\alpha}}{{\gamma^{{T+1}}}} \Bigl( \frac{{\ln |A|}}{{1-\gamma}} + \ln\frac{{1}}{{\delta}} \Bigr) \\
&= {format_upper_bound(it.p_sufficient, 4)} \quad \text{{for }} \delta = {figure(settings.target_delta)}.
\end{{aligned}}$$

So the penalty grows in step with $\alpha$, and only as the logarithm of $1/\delta$.""",
        r"""
In the soft backup $V_p(x) = \alpha \ln \sum_a e^{Q_p(x,a)/\alpha}$, the ceiling takes the terms of the
critical moves to 0. What is left is the backup of the fenced problem.

Both are contractions, so as $p$ grows their solutions meet, and so do their policies. The penalty has
built the fence, without being told where the kernel is.""",
    ][settings.step - 1]


def scene(it: Entropy) -> Scene:
    step, soft, curves, target = it.settings.step, it.soft, it.proof_curves, it.settings.target_delta
    penalties = curves.penalties
    x, ceiling = Axis("penalty p", 0, penalties[-1]), soft.ceiling(penalties)
    if step <= 2:
        marks = [
            Line(penalties, curves.worst_viable, "accent", "worst viable V_p"),
            level(soft.floor, "accent", "floor"),
            Line(penalties, curves.best_critical, "p-min", "best critical Q_p"),
            Line(penalties, ceiling, "p-min", "ceiling", "dashed", 1.5),
        ]
        y = Axis.around("soft value", soft.floor, ceiling, curves.worst_viable, curves.best_critical)
        chart = Chart("Values, and their bounds", x, y, marks[: 2 * step])
    elif step < STEPS:
        fine = np.linspace(0, x.end, 300)
        bound = np.exp(np.minimum(0, (soft.ceiling(fine) - soft.floor) / soft.temperature))
        marks = [
            Line(penalties, curves.delta, "p-min", "δ"),
            Line(fine, bound, "p-min", "bound", "dashed", 1.5),
            level(target, "ink", "target", "dotted"),
            upright(it.p_sufficient, "p-star", "proved from here"),
        ]
        chart = Chart(
            "δ, and its bound", x, Axis("probability", target / 1e3, 3, is_log=True), marks[: 2 * step - 4]
        )
    else:
        line = Line(penalties, curves.from_the_fenced, "path")
        y = Axis("total variation", 1e-9, 3, is_log=True)
        chart = Chart("The largest distance from the fenced policy", x, y, [line])
    words = Words(f"Step {step} of {STEPS}: {_TITLES[step - 1]}", _words(it))
    return Scene(
        [words, chart],
        {
            "proved from": f"p = {format_upper_bound(it.p_sufficient, 4)}",
            "true from": f"p = {figure(it.p_delta, 4)}",
        },
    )
