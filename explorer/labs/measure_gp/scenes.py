import numpy as np

from explorer.figures import (
    chance,
    counted,
    figure,
    percent,
)
from explorer.labs.lab import Verdict
from explorer.labs.measure_gp.outlooks import SAMPLES, outlook_of
from explorer.labs.measure_gp.result import LearnedMeasure, score
from explorer.labs.pictures import (
    Axis,
    Chart,
    Dots,
    Line,
    Region,
    Scene,
    level,
)
from explorer.labs.plants import plant_chart, sample_marks

_AIMS = {
    "failure_rate": ("Samples that failed", 8, "the paper"),
    "found": ("Viable set found", 80, "our aim"),
    "unviable": ("Cautious set that is unviable", 2, "our aim"),
}


def run_verdict(it: LearnedMeasure) -> Verdict:
    failures = int(it.history.samples(it.taken)[2].sum())
    headline = (
        f"After {counted(it.taken, 'sample')} and {counted(failures, 'failure')}, "
        f"the cautious set holds {percent(it.found)} of the viable one."
    )
    if not it.taken:
        model = ", and from a model of a softer leg" * (it.settings.system == "runner")
        return Verdict(headline, f"The learner starts from one pair that is known to be safe{model}.")
    if not it.sets["cautious"].any():
        return Verdict(headline, "It is too cautious to trust any pair at all.")
    if not it.unviable:
        return Verdict(headline, "All of the cautious set is viable, though nothing guarantees that.", "safe")
    return Verdict(
        headline,
        f"{percent(it.unviable)} of the cautious set is not viable: "
        "the confidence is the model’s own, and no guarantee.",
        "plain" if it.unviable < 0.02 else "unsafe",
    )


def run_scene(it: LearnedMeasure) -> Scene:
    history, taken, total = it.history, it.taken, SAMPLES[it.settings.system]
    optimistic, cautious = history.sets(taken)
    regions = [
        Region(optimistic, "unproved", "optimistic"),
        Region(cautious, "theorem", "cautious"),
        Region(cautious & ~history.plant.viable, "unsafe", "cautious, but unviable", highlight="path"),
    ]
    times = np.unique(np.linspace(0, taken, 30).round().astype(int))
    failed, found, unviable = 100 * np.array([score(history, time) for time in times.tolist()]).T
    progress = Chart(
        "As it learns",
        Axis("samples", 0, 1.03 * total),
        Axis("percent", -3, 103),
        [
            Line(times, found, "p-star", "found"),
            Line(times, failed, "p-min", "failed", "dashed"),
            Line(times, unviable, "path", "unviable", "dotted"),
            Dots(taken, found[-1], "p-star"),
        ],
    )
    optimism, caution, margin = (
        outlook_of(it.settings.system).with_caution(it.settings.caution).thresholds(taken / total)
    )
    figures = {
        "γ_opt": chance(optimism),
        "γ_caut": chance(caution),
        "λ": figure(margin),
        "failed": percent(it.failure_rate),
    }
    state, action, _ = outlook_of(it.settings.system).known
    marks = [*sample_marks(history, taken), Dots(state, action, "ink", "known to be safe", "star", 16)]
    return Scene(
        [plant_chart("The learned sets, over the true one", history.plant, regions, marks), progress], figures
    )


def seeds_verdict(it: LearnedMeasure) -> Verdict:
    medians = it.medians
    return Verdict(
        f"The median of {it.settings.seeds} runs fails in {percent(medians['failure_rate'])} of "
        f"its samples, and finds {percent(medians['found'])} of the viable set.",
        f"{percent(medians['unviable'])} of its cautious set is unviable. "
        "Heim and others report 8% failures, with priors of their own.",
    )


def seeds_scene(it: LearnedMeasure) -> Scene:
    charts, seeds = [], it.settings.seed + np.arange(it.settings.seeds)
    for name, (title, aim, whose) in _AIMS.items():
        values = 100 * np.array(it.by_seed[name])
        median = [level(float(np.median(values)), "accent", "median", "solid")] if len(values) else []
        marks = [
            level(aim, "p-min", f"{whose}: {percent(aim / 100)}"),
            *median,
            Dots(seeds[: len(values)], values, "accent"),
        ]
        y = Axis.around("percent", 0, values, aim, 100 * (name == "found"))
        charts.append(
            Chart(title, Axis("seed", seeds[0] - 1, seeds[-1] + 1, is_whole=True, most_ticks=4), y, marks)
        )
    return Scene(charts, {"samples in each run": str(SAMPLES[it.settings.system])})
