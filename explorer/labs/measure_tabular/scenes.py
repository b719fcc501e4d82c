from dataclasses import replace

import numpy as np

from explorer.figures import counted
from explorer.labs.lab import Verdict
from explorer.labs.measure_tabular.result import ESTIMATES, PILLAR, PILLAR_RUNS, TabularMeasure
from explorer.labs.pictures import Axis, Board, Chart, Dots, Line, Scene
from explorer.mdp.arrays import Mask
from explorer.safety.viability import viability
from explorer.worlds.world import World

_COLOURS = {"pairwise": "accent", "statewise": "doomed-strong", "zero": "p-min"}


def _board(title: str, world: World, positive: Mask, sampled: int | None) -> Board:
    mdp = world.mdp()
    truth = viability(mdp).viable_pairs
    return Board(
        title,
        world,
        ["estimate", "positive", "criticalArrows", "misjudged", *["sampled"] * (sampled is not None)],
        measure=positive.sum(axis=1, dtype=np.int32),
        measure_is_estimate=True,
        arrows=positive,
        arrows_mean="estimated viable",
        critical=mdp.available & ~truth,
        marks={"misjudged": (positive != truth).any(axis=1)},
        # A cell has one mark, so the sample is drawn as a path of one state, which is a disc.
        path=[] if sampled is None else [sampled],
    )


def spread_verdict(it: TabularMeasure) -> Verdict:
    k, run, wrong = it.stage("change"), it.run, it.wrong(it.run)
    if k == len(run.pairs):
        if it.exact_after is not None:
            return Verdict(
                f"After {counted(it.exact_after, 'sample')}, the estimate equals Λ.",
                "No further sample can change it.",
                "safe",
            )
        is_stuck = not run.positive(k).any() or (
            (it.truth.viable_pairs & ~run.positive(k)).any() and it.settings.sampling == "anywhere"
        )
        why = (
            "Zeros only copy each other now, and no sample can lift them."
            if is_stuck
            else "The samples have not put them right: a pair that is never tried is never corrected."
        )
        return Verdict(
            f"After {counted(it.samples, 'sample')}, "
            f"the estimate is still wrong in {counted(it.wrong_pairs, 'pair')}.",
            why,
            "unsafe",
        )
    if not k:
        return Verdict(
            f"Before any sample, the estimate is wrong in {counted(int(wrong[0]), 'pair')}.",
            "A failure sets a pair to 0. Any other sample copies the count of the next cell.",
        )
    x, a = divmod(int(run.pairs[k - 1]), run.first.shape[1])
    move = f"{it.settings.world.actions[a]} from {','.join(map(str, it.settings.world.cells[x]))}"
    what = (
        "fails, so it goes to 0"
        if run.is_failure[k - 1]
        else "lands on a positive count, so it comes back"
        if run.positive(k)[x, a]
        else "lands on a count of 0, and copies it without failing"
    )
    return Verdict(
        f"Sample {run.samples[k - 1]:,}: {move} {what}.",
        f"That leaves {counted(int(wrong[k]), 'pair')} wrong.",
    )


def spread_scene(it: TabularMeasure) -> Scene:
    k, run, wrong = it.stage("change"), it.run, it.wrong(it.run)
    is_finished = k == len(run.pairs)
    sampled = int(run.pairs[k - 1]) // run.first.shape[1] if k and not is_finished else None
    board = _board("The estimate, and the moves that it trusts", it.settings.world, run.positive(k), sampled)
    times = np.append(0, run.samples)
    final_time = it.samples if it.exact_after is None else it.exact_after
    current_time = final_time if is_finished else times[k]
    chart = Chart(
        "Pairs that are wrong",
        replace(Axis.around("samples", 0, final_time, 1, is_whole=True), most_ticks=3),
        Axis.around("pairs", 0, wrong, 1, is_whole=True),
        [
            Line(np.append(times[: k + 1].repeat(2)[1:], current_time), wrong[: k + 1].repeat(2), "accent"),
            Dots(current_time, wrong[k], "accent"),
        ],
    )
    failures = int(run.is_failure[:k].sum())
    click = "start" if it.settings.sampling == "walk" else None
    return Scene(
        [replace(board, room=2, click=click), chart],
        {"changed by a failure": str(failures), "by a copy": str(k - failures)},
    )


def starts_verdict(it: TabularMeasure) -> Verdict:
    exact = {kind: wrong.count(0) for kind, wrong in it.wrong_by_seed.items()}
    seeds = it.settings.seeds
    remark = (
        " A walk has to reach every pair, too."
        if it.settings.sampling == "walk"
        else " Only the first is sure to: see the pillar."
        if exact["statewise"] == seeds
        else ""
    )
    return Verdict(
        f"Optimistic pair by pair, {exact['pairwise']} of {seeds} runs end with Λ.",
        f"State by state, {exact['statewise']} do, and from all zeros, {exact['zero']}.{remark}",
    )


def starts_scene(it: TabularMeasure) -> Scene:
    charts, heights = (
        [],
        Axis.around(
            "wrong pairs", 0, 1, *(it.wrong(run) for runs in it.runs.values() for run in runs), is_whole=True
        ),
    )
    last = max(10, *(int(run.samples.max(initial=0)) for runs in it.runs.values() for run in runs))
    for kind, runs in it.runs.items():
        lines = []
        for run in runs:
            times = np.linspace(0, 1.1 * last, 80)
            lines.append(
                Line(
                    times,
                    it.wrong(run)[np.searchsorted(run.samples, times, "right")],
                    _COLOURS[kind],
                    width=1,
                )
            )
        charts.append(
            Chart(
                ESTIMATES[kind], Axis("samples", 0, 1.1 * last, is_whole=True, most_ticks=4), heights, lines
            )
        )
    return Scene(charts, {"each line": "one seed", "samples in a run": f"{it.samples:,}"})


def _pillar(it: TabularMeasure, kind: str) -> Mask:
    run = it.on_the_pillar(kind)
    return run.positive(int((run.samples <= it.settings.sample).sum()))


def pillar_verdict(it: TabularMeasure) -> Verdict:
    positive = _pillar(it, "statewise")[PILLAR.start_state]
    if not positive.any():
        return Verdict(
            "State by state, the count has reached 0, and will stay there.",
            "Staying copies that 0 for ever, so the one viable move is lost. Pair by pair, it never can be.",
            "unsafe",
        )
    if positive[-1]:
        return Verdict(
            "Staying was sampled while the count was still 1, so it came back.",
            "That was luck. In the other order, the same first estimate loses it for good.",
        )
    return Verdict(
        "Both estimates are at least Λ = 1, but the second trusts a fall instead of staying.",
        "Take a sample, and see whether that matters.",
    )


def pillar_scene(it: TabularMeasure) -> Scene:
    boards = [_board(ESTIMATES[kind], PILLAR, _pillar(it, kind), None) for kind in it.pillar_lost]
    lost = {ESTIMATES[kind].split(", ")[1]: f"{count:,}" for kind, count in it.pillar_lost.items()}
    return Scene(boards, {f"lost in {PILLAR_RUNS:,} random orders:": ""} | lost, shares_key=True)
