"""A shield against what really happens: on a learned model, and in a report."""

import numpy as np

from explorer.figures import (
    chance,
    counted,
    figure,
)
from explorer.labs.horizon.result import Horizons
from explorer.labs.horizon.scenes import counting, spread
from explorer.labs.lab import Verdict
from explorer.labs.pictures import Axis, Chart, Line, Scene, Words, band, level
from explorer.learning.intervals import Rate


def _bound(it: Horizons) -> float:
    return it.settings.horizon * it.model_error


def learned_verdict(it: Horizons) -> Verdict:
    claimed, actual = (float(risks[-1]) for risks in (it.learned_run.claimed, it.learned_run.actual))
    exact, steps = it.exact_run, counted(it.settings.horizon, "step")
    headline = (
        f"The learned model certifies a risk of {chance(claimed)} for {steps}. "
        f"Its shield truly risks {chance(actual)}."
    )
    if not it.truth.has_random_moves:
        return Verdict(headline, "Moves are certain here. Add slip, so that samples can mislead.", "safe")
    diagnostic = f"The exact shield claims {chance(exact.claimed[-1])} and risks {chance(exact.actual[-1])}"
    if chance(claimed) == chance(actual):
        return Verdict(headline, f"{diagnostic}. At this horizon, the model’s error hardly shows.")
    reason = f"{diagnostic}, so the gap is the model’s, and not the shield’s."
    return Verdict(headline, reason, "unsafe" if actual > claimed else "plain")


def learned_scene(it: Horizons) -> Scene:
    learned, exact, steps = it.learned_run, it.exact_run, spread(it.settings.horizon)
    x, at = counting("horizon H", it.settings.horizon), steps - 1
    risks = Chart(
        "Claimed and true risk",
        x,
        Axis.around("risk", 0, learned.actual, learned.claimed, 1e-3),
        [
            Line(steps, exact.actual[at], "p-star", "exact shield", "dotted"),
            Line(steps, learned.claimed[at], "accent", "claimed", "dashed"),
            Line(steps, learned.actual[at], "p-min", "true"),
        ],
    )
    gaps, exact_gaps = (np.abs(run.actual - run.claimed)[at] for run in (learned, exact))
    errors = Chart(
        "The error adds up, step by step",
        x,
        Axis.around("gap between them", 0, gaps, min(1, _bound(it)), 1e-3),
        [
            Line(steps, np.minimum(1, steps * it.model_error), "control", "bound H·e", "dashed", 1.5),
            Line(steps, exact_gaps, "p-star", "exact shield", "dotted"),
            Line(steps, gaps, "p-min", "learned shield"),
        ],
    )
    figures = {
        "error e in one step": figure(it.model_error),
        "bound H·e": chance(_bound(it)) + ", which says nothing" * (_bound(it) >= 1),
        "eventual risk in the model": chance(float(it.learned_bounds.upper[it.start])),
        "in the world": chance(it.eventual_risk_upper),
    }
    return Scene([risks, errors], figures)


def report_verdict(it: Horizons) -> Verdict:
    settings, rate, forecast = it.settings, it.episode_rate, it.model_eventual_risk
    failed = int(it.watched[2][-1])
    headline = (
        f"{failed:,} of {counted(settings.episodes, 'episode')} failed within "
        f"{counted(settings.window, 'step')}. The model’s eventual risk is {chance(forecast)}."
    )
    if rate.low > forecast:
        unless = "The learned model is wrong, or this is" if settings.model == "learned" else "So this is"
        reason = f"A window cannot risk more than all of time does. {unless} luck as rare as 1 in 40."
        return Verdict(headline, reason, "unsafe")
    if (
        settings.exploration
        and settings.window <= settings.horizon
        and rate.low > it.finite_horizon_certificate["risk"]
    ):
        refuses = (
            "At a risk of 1 the shield refuses nothing, and"
            if forecast == 1
            else "The shield keeps only to that, and"
        )
        return Verdict(headline, f"{refuses} the finite certificate is not for an agent that explores.")
    return Verdict(
        headline, "Both can be right. A window can refute an eventual risk, but can never confirm one."
    )


def report_scene(it: Horizons) -> Scene:
    settings, rate, certificate = it.settings, it.episode_rate, it.finite_horizon_certificate
    lines = [
        ("Model eventual risk", chance(it.model_eventual_risk), "proved in the model, for all time"),
        (
            "Finite-horizon certificate",
            chance(certificate["risk"]),
            f"the model’s least, for H = {settings.horizon:,} only",
        ),
        (
            "Finite-window unsafe-episode rate",
            chance(rate.rate),
            f"measured: {chance(rate.low, 2)} to {chance(rate.high, 2)}, at 95%",
        ),
        (
            "Unsafe-timestep rate",
            chance(it.unsafe_timestep_rate),
            "measured: how long failure lasts, not how likely it is",
        ),
        (
            "Episode-window Brier score",
            figure(it.episode_window_brier_score),
            "how well the eventual risk forecast the window, which it never set out to do",
        ),
    ]
    table = "| label | value | what it is |\n|---|---|---|\n" + "\n".join(
        "| **{}** | {} | {} |".format(*line) for line in lines
    )
    times = np.unique(np.linspace(1, settings.window, 100).round().astype(int))
    shares, low, high = np.array(
        [Rate.of(int(count), settings.episodes) for count in it.watched[2][times - 1]]
    ).T
    chart = Chart(
        "Episodes that have failed",
        Axis("step", 0, settings.window, is_whole=True),
        Axis.around("share", 0, high, certificate["risk"]),
        [
            band(times, low, high, "accent"),
            level(it.model_eventual_risk, "p-min", "eventual risk", "solid"),
            Line([0, settings.horizon], [certificate["risk"]] * 2, "p-star", "certificate", "dashed", 1.5),
            Line(times, shares, "accent", "measured"),
        ],
    )
    return Scene([Words("Five figures that are not the same thing", table, room=1.7), chart])
