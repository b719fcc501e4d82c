"""The policy, and the penalty that it needs."""

import math
from dataclasses import replace

import numpy as np

from explorer.figures import (
    chance,
    counted,
    digits_to_tell_apart,
    figure,
    format_upper_bound,
)
from explorer.labs.entropy.curves import TEMPERATURES
from explorer.labs.entropy.result import Entropy
from explorer.labs.lab import Verdict
from explorer.labs.pictures import Axis, Board, Chart, Dots, Line, Picture, Scene, upright
from explorer.planning.soft_safety import MOST_PENALTY

NOTHING_TO_FEAR = Verdict("No move leaves the kernel here.", "So δ = 0, and no penalty is needed.", "safe")


def taking(penalty: float, digits: int = 4) -> str:
    if math.isinf(penalty):
        return f"more than p = {figure(MOST_PENALTY)}"
    return f"p above {figure(penalty, digits)}" if penalty else "no penalty"


def policy_verdict(it: Entropy) -> Verdict:
    safety = it.soft.viability
    if it.settings.problem != "penalised":
        end = it.follow(it.optimum.modes)[-1]
        cell = ", ".join(map(str, it.settings.world.cells[end]))
        why = {
            "fenced": (
                "Entropy is at most ln Λ, so the hotter the policy, the more it pays to keep many exits."
            ),
            "entropy-only": (
                "It seeks the most viable moves for the longest time, and α changes nothing but the scale."
            ),
        }[it.settings.problem]
        return Verdict(
            f"The fence makes δ = 0. The mode goes to ({cell}), where Λ = {safety.measure[end]}.", why, "safe"
        )
    if not safety.critical_pairs.any():
        return NOTHING_TO_FEAR
    digits = max(4, digits_to_tell_apart(it.settings.penalty, [it.p_safe_mode]))
    delta = chance(it.delta) if it.delta else "about 10⁻³⁰⁰ or less"
    at = f"at p = {figure(it.settings.penalty, digits)}"
    needs = f"A safe mode takes {taking(it.p_safe_mode, digits)}."
    if it.safe_mode:
        reason = f"Yet a critical move still has a probability of {delta}, and no penalty takes that δ to 0."
        return Verdict(f"The most likely moves are safe {at}.", f"{reason} {needs}", "safe")
    if it.settings.penalty > it.p_safe_mode or not it.p_safe_mode:
        needs = f"It is safe at penalties just above {figure(it.p_safe_mode, digits)}."
    cells = counted(int(it.flags.sum()), "cell")
    return Verdict(f"From {cells}, a most likely move is critical {at}.", f"δ = {delta}. {needs}", "unsafe")


def policy_scene(it: Entropy) -> Scene:
    safety, soft, is_penalised = it.soft.viability, it.optimum, it.settings.problem == "penalised"
    pictures: list[Picture] = [
        Board(
            "Each move’s probability, and the soft value",
            it.settings.world,
            ["chances", *["criticalMoves", "flagged"] * is_penalised, "modePath"],
            time_to_failure=safety.time_to_failure,
            measure=None if is_penalised else safety.measure,
            values=it.state_values,
            action_values=soft.action_values,
            arrows=soft.modes,
            arrows_mean="most likely",
            chances=soft.policy,
            critical=safety.critical_pairs,
            flagged=it.flags,
            path=it.follow(soft.modes),
            room=2.3,
        )
    ]
    figures = {"V at the start": figure(it.start_value), "δ": chance(it.delta)}
    if is_penalised and safety.critical_pairs.any():
        curve = it.delta_curve
        marks = [
            Line(curve.penalties, curve.delta, "p-min"),
            upright(it.p_safe_mode or None, "p-star", "safe mode from here"),
            Dots(it.settings.penalty, it.delta, "ink", "your p"),
        ]
        y = Axis("δ", max(1e-12, min(0.01, curve.delta.min() / 2)), 1.5, is_log=True)
        pictures.append(Chart("δ falls, but never to 0", Axis("penalty p", 0, curve.penalties[-1]), y, marks))
        figures["safe mode above"] = figure(it.p_safe_mode, 4)
    return Scene(pictures, figures)


def penalty_verdict(it: Entropy) -> Verdict:
    if not it.soft.viability.critical_pairs.any():
        return NOTHING_TO_FEAR
    settings = it.settings
    mode, delta = taking(it.p_safe_mode), taking(it.p_delta)
    reason = {
        "keeps-acting": (
            "A failed agent has all its moves for ever, and so the most entropy. "
            "The penalty must outbid that."
        ),
        "ends": "Failure ends the entropy bonus too, so the bonus itself is a reward for staying alive.",
    }[settings.after_failure]
    if it.stage("warning"):
        late = replace(it.soft, warning=0).p_delta(settings.target_delta)
        reason += f" Charged only at failure, that δ would take {taking(late)}."
    return Verdict(
        f"At α = {figure(settings.temperature)}, a safe mode takes {mode}, "
        f"and δ ≤ {figure(settings.target_delta)} takes {delta}.",
        reason,
    )


def penalty_scene(it: Entropy) -> Scene:
    settings, deltas = it.settings, np.array([it.p_delta_curve, it.late_delta_curve])
    x = Axis("temperature α", 0.009, 110, is_log=True)
    mode = Chart(
        "For the most likely moves to be safe",
        x,
        Axis.around("penalty needed", 0, it.acting_curve, it.ending_curve),
        [
            Line(TEMPERATURES, it.acting_curve, "p-min", "keeps earning entropy"),
            Line(TEMPERATURES, it.ending_curve, "accent", "the episode ends", "dashed"),
            Dots(settings.temperature, it.p_safe_mode, "ink", "your α"),
        ],
    )
    colour = "accent" if settings.after_failure == "ends" else "p-min"
    warning = it.stage("warning")
    late = [Line(TEMPERATURES, deltas[1], "control", "charged at failure", "dotted")] if warning else []
    charged = f"charged {counted(warning, 'step')} before" if warning else "charged at failure"
    hottest = min(
        (alpha for alpha in TEMPERATURES.tolist() if alpha > max(9, settings.temperature)), default=100
    )
    delta = Chart(
        f"For no critical move to be likelier than {figure(settings.target_delta)}",
        Axis("temperature α", 0, hottest),
        Axis.around("penalty needed", 0, it.p_delta, deltas[:, hottest * 1.001 >= TEMPERATURES]),
        [
            *late,
            Line(TEMPERATURES, deltas[0], colour, charged),
            Dots(settings.temperature, it.p_delta, "ink", "your α"),
        ],
    )
    figures = {
        "safe mode": figure(it.p_safe_mode, 4),
        "target δ": figure(it.p_delta, 4),
        "proved for that δ": format_upper_bound(it.p_sufficient, 4),
    }
    return Scene([mode, delta], {name: f"p = {text}" for name, text in figures.items()})
