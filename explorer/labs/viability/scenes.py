import numpy as np

from explorer.cliff.verdict import after_round
from explorer.figures import (
    counted,
    format_upper_bound,
)
from explorer.labs.lab import Verdict
from explorer.labs.pictures import Axis, Board, Chart, Dots, Line, Scene
from explorer.labs.viability.result import Iterations
from explorer.safety.viability import NEVER


def round_verdict(it: Iterations) -> Verdict:
    k = it.stage("round")
    if k == it.rounds:
        forever = "Each has a move that stays among them, so they can be kept to for ever."
        reason = forever if it.kernel_size else "Nothing can be kept safe here."
        return Verdict(after_round(it.times, k), reason, "safe" if it.kernel_size else "unsafe")
    going = it.candidates_by_round[k] - it.candidates_by_round[k + 1]
    can_last = f"From those, failure can be avoided for {counted(k, 'step')}. " if k else ""
    sure = " for certain" if it.mdp.has_random_moves else ""
    stuck = f"{going} of them {'has' if going == 1 else 'have'} no move that leads to a candidate{sure}."
    return Verdict(
        after_round(it.times, k), can_last + (stuck if going else "Each has a move to a candidate.")
    )


def round_scene(it: Iterations) -> Scene:
    k, left = it.stage("round"), it.candidates_by_round
    candidates = it.candidates(k)
    lands = (candidates[it.mdp.successors] | (it.mdp.probabilities == 0)).all(axis=2)
    is_final = k == it.rounds
    board = Board(
        "The kernel, and its viable moves Q_V" if is_final else f"The candidates after round {k}",
        it.settings.world,
        [
            "viableMoves" if is_final else "candidateMoves",
            *["stuck"] * (k < it.t_f),
            *["doomed"] * (min(k, it.t_f) > 0),
            "failure",
        ],
        time_to_failure=np.where(candidates, NEVER, it.safety.time_to_failure),
        measure=it.safety.measure if is_final else None,
        arrows=it.mdp.available & lands & candidates[:, None],
        arrows_mean="viable" if is_final else "to a candidate",
        marks={"stuck": candidates & ~it.candidates(k + 1)},
        kernel_is_final=is_final,
        room=2.2,
    )
    chart = Chart(
        "The set only shrinks",
        Axis("round k", -0.3, it.rounds + 0.3, is_whole=True),
        Axis.around("candidates", left, is_whole=True),
        [Line(range(k + 1), left[: k + 1], "accent"), Dots(range(k + 1), left[: k + 1], "accent")],
    )
    figures = {"kernel": f"{it.kernel_size:,} cells", "Q_V": f"{it.viable_pairs:,} pairs", "T_f": str(it.t_f)}
    return Scene([board, chart], figures if is_final else {"candidates": f"{left[k]:,}"})


def margin_verdict(it: Iterations) -> Verdict:
    margin, wide, kept = it.stage("margin"), it.margin_size, it.margin_kernel_size
    if not wide:
        return Verdict(f"No cell has Λ > {margin}.", "There is no such margin to keep.", "unsafe")
    if wide == kept:
        headline = f"Λ > {margin} holds in {counted(wide, 'cell')}, and can be kept for ever."
        return Verdict(
            headline,
            "Each has a move, perhaps to stay put, to a cell that has this margin too.",
            "safe",
        )
    return Verdict(
        f"Λ > {margin} holds in {counted(wide, 'cell')}, but only {kept} can keep it for ever.",
        "From the rest, every way on leads to a cell with fewer exits. A margin needs a kernel of its own.",
    )


def margin_scene(it: Iterations) -> Scene:
    safety, world = it.safety, it.settings.world
    measure = Board(
        "Λ counts the viable moves, Q_V",
        world,
        ["measure", "viableMoves"],
        time_to_failure=safety.time_to_failure,
        measure=safety.measure,
        arrows=safety.viable_pairs,
        arrows_mean="viable",
    )
    margin = Board(
        f"Where Λ > {it.stage('margin')} can be kept",
        world,
        ["kept", *["lost"] * (it.margin_size > it.margin_kernel_size)],
        time_to_failure=safety.time_to_failure,
        measure=safety.measure,
        marks={"lost": (safety.measure > it.stage("margin")) & ~it.margin_keepers, "kept": it.margin_keepers},
    )
    sizes = {"kernel": it.kernel_size, "have the margin": it.margin_size, "keep it": it.margin_kernel_size}
    return Scene([measure, margin], {name: counted(size, "cell") for name, size in sizes.items()})


def sweep_verdict(it: Iterations) -> Verdict:
    k, history = it.stage("sweep"), it.history
    flagged = history.flagged[k]
    moves = f"leave the kernel from {counted(flagged, 'cell')}" if flagged else "never leave the kernel"
    if it.optimal_from is not None and k >= it.optimal_from:
        standing = (
            f"They have been optimal since sweep {it.optimal_from}, and will not get safer."
            if flagged
            else f"They have been optimal since sweep {it.optimal_from}."
        )
    else:
        standing = f"They are not settled yet: the values see {counted(k, 'step')} ahead."
    is_exact = it.error <= 1e-12 * history.errors[0]
    precision = (
        "The values are exact"
        if is_exact
        else f"No value is more than {format_upper_bound(it.error)} from the truth"
    )
    return Verdict(
        f"After {counted(k, 'sweep')}, the greedy moves {moves}.",
        f"{standing} {precision}.",
        "unsafe" if flagged else "safe",
    )


def sweep_scene(it: Iterations) -> Scene:
    k, swept, errors = it.stage("sweep"), it.swept, np.array(it.history.errors)
    greedy, every = swept.greedy, np.arange(len(errors))
    board = Board(
        f"Values and greedy moves after sweep {k}",
        it.settings.world,
        ["best", "flagged", "doomed", "failure"],
        time_to_failure=it.safety.time_to_failure,
        values=swept.values,
        action_values=swept.action_values,
        arrows=greedy,
        critical=it.safety.critical_pairs,
        flagged=it.safety.flagged(greedy),
        room=2,
    )
    bound = errors[0] * it.settings.discount**every
    chart = Chart(
        "The error shrinks by γ, or faster",
        Axis("sweep k", 0, every[-1], is_whole=True),
        Axis.around("largest error", bound, is_log=True),
        [
            Line(every, bound, "control", "bound", "dashed", 1.5),
            Line(every[: k + 1], errors[: k + 1], "accent", "error"),
            Dots(k, errors[k], "accent"),
        ],
    )
    return Scene(
        [board, chart],
        {"error": format_upper_bound(it.error), "flagged": counted(it.history.flagged[k], "cell")},
    )
