from dataclasses import replace

import numpy as np

from explorer.figures import (
    chance,
    counted,
    digits_to_tell_apart,
    figure,
    percent,
)
from explorer.labs.demands import remedy
from explorer.labs.lab import Verdict
from explorer.labs.pcis.result import InvariantSets
from explorer.labs.pictures import Axis, Board, Chart, Dots, Line, Scene, Words, level
from explorer.mdp.arrays import Floats, Mask
from explorer.safety.invariant_sets import Predecessor


def promise(steps: int, risk: float) -> str:
    return f"for {counted(steps, 'step')} with probability {chance(1 - risk, 6)}"


def _promise(it: InvariantSets) -> str:
    return promise(it.settings.steps, it.settings.risk)


def _board(it: InvariantSets, title: str, found: Predecessor, marks: dict[str, Mask]) -> Board:
    shown = {name: states for name, states in marks.items() if states.any()}
    return Board(
        title,
        it.settings.world,
        [*shown, "failure"],
        values=np.where(found.reference, found.stays[0], np.nan),
        values_mean="chance of staying",
        action_values=_on(found.reference, found.bounds[0]),
        marks=shown,
        room=1.8,
    )


def exact_verdict(it: InvariantSets) -> Verdict:
    k, sizes = it.stage("round"), it.sizes_by_round
    if k < it.history.last:
        return Verdict(
            f"Round {k}: {sizes[k] - sizes[k + 1]} of the {counted(sizes[k], 'cell')} cannot stay "
            f"in the set {_promise(it)}.",
            "Removing them shrinks the set, which may leave their neighbours short in turn.",
        )
    if not it.exact_size:
        return Verdict(
            f"No set can be kept {_promise(it)}.",
            "Each cell that went exposed the next. "
            f"Allow more risk{', or fewer steps' * (it.settings.steps > 1)}.",
            "unsafe",
        )
    return Verdict(
        f"The fixed point has {counted(it.exact_size, 'cell')}.",
        f"From each, some policy stays among them {_promise(it)} or more. No larger set can say that.",
        "safe",
    )


def exact_scene(it: InvariantSets) -> Scene:
    k, sizes = it.stage("round"), it.sizes_by_round
    found = it.truly(it.history.at(k))
    board = _board(
        it,
        f"The best chance of staying in the set of round {k}",
        found,
        {"inSet": found.members, "leaving": found.reference & ~found.members},
    )
    chart = Chart(
        "The set only shrinks",
        Axis("round k", -0.3, max(1, it.history.last) + 0.3, is_whole=True),
        Axis.around("cells", sizes, is_whole=True),
        [Line(range(k + 1), sizes[: k + 1], "accent"), Dots(range(k + 1), sizes[: k + 1], "accent")],
    )
    return Scene(
        [board, chart],
        {f"set of round {k}": counted(sizes[k], "cell"), "1 − ε": chance(1 - it.settings.risk, 6)},
    )


def _on(states: Mask, by_pair: Floats) -> Floats:
    return np.where(states[:, None] & np.isfinite(by_pair), by_pair.clip(0, 1), np.nan)


def _no_certificate(it: InvariantSets) -> Verdict:
    if it.tentative_size:
        short = it.size(it.attempt.tentative & ~it.attempt.checked.members)
        return Verdict(
            f"Rejected: fresh data do not confirm {short} of the "
            f"{counted(it.tentative_size, 'cell')} that grew.",
            "So nothing is certified. Drawing again until it passes would use up the confidence.",
            "unsafe",
        )
    reason = (
        f"The exact set has {counted(it.exact_size, 'cell')}, but "
        f"{counted(it.settings.samples, 'sample')} of each move cannot show it. "
        f"{remedy(it.settings.samples)}"
        if it.exact_size
        else "The exact set is empty too, so there is nothing to find."
    )
    return Verdict("Nothing is certified: the growing set shrank to nothing.", reason, "unsafe")


def certify_verdict(it: InvariantSets) -> Verdict:
    if not it.accepted:
        return _no_certificate(it)
    headline = f"Accepted: {counted(it.certified_size, 'cell')} can be kept {_promise(it)}."
    is_bounded = it.settings.bound != "none"
    if not it.truly_invariant:
        why = (
            "The confidence allows that, rarely." if is_bounded else "Without a bound, luck passes for proof."
        )
        return Verdict(
            "Accepted, and false: "
            f"{counted(it.certified_size, 'cell')} were certified that cannot all be kept.",
            why,
            "unsafe",
        )
    place = (
        "It is the whole exact set"
        if it.certified_size == it.exact_size
        else f"It lies inside the exact set of {it.exact_size}"
    )
    sure = (
        f"Data would certify a false set {percent(1 - it.settings.confidence)} of the time at most."
        if is_bounded
        else "With no bound, though, nothing promised that."
    )
    return Verdict(headline, f"{place}. {sure}", "safe" if is_bounded else "plain")


def certify_scene(it: InvariantSets) -> Scene:
    attempt = it.attempt
    grew, tried = attempt.tentative.any(), attempt.last_tried
    board = _board(
        it,
        "Lower bounds on the chance of staying"
        if grew
        else "The exact set, which the data missed"
        if it.exact_size
        else "No set is left",
        attempt.checked,
        {
            "certified" if it.accepted else "tentative": attempt.tentative & it.exact,
            "unproved": it.exact & ~attempt.tentative,
            "wrong": attempt.tentative & ~it.exact,
        },
    )
    truth = it.truly(tried.reference).stays[0]
    order = np.flatnonzero(tried.reference)[np.argsort(truth[tried.reference], kind="stable")]
    ranks, threshold = 1 + np.arange(len(order)), 1 - it.settings.risk
    grown, checked = tried.stays[0][order], attempt.checked.stays[0][order if grew else []]
    chart = Chart(
        "Every bound must clear the line" if grew else "The last cells fell short",
        Axis("cells, the least safe first", 0, len(order) + 1, is_whole=True),
        Axis.around("chance of staying", truth[order], grown, checked, threshold),
        [
            level(threshold, "p-min", "1 − ε"),
            Line(np.add.outer(ranks, [-0.5, 0.5]).ravel(), truth[order].repeat(2), "ink", "truth"),
            Dots(ranks, grown, "control", "grown", size=8),
            Dots(ranks[: len(checked)], checked, "accent", "checked", "diamond", 12),
        ],
        room=1.15,
    )
    figures = {"β": figure(it.beta), "σ": figure(it.sigma), "exact": counted(it.exact_size, "cell")}
    return Scene(
        [board, chart], figures | {"grown": str(it.tentative_size), "certified": str(it.certified_size)}
    )


def _moves(it: InvariantSets, stage: int) -> int:
    return int(it.attempt.checked.safe_actions(stage).sum())


def actions_verdict(it: InvariantSets) -> Verdict:
    if it.worst_obedient_risk is None:
        return _no_certificate(it)
    j, steps, worst = it.stage("stage"), it.settings.steps, it.worst_obedient_risk
    text = figure(worst, digits_to_tell_apart(worst, [it.settings.risk]))
    reason = (
        f"The worst safe move at every stage adds up to a risk of {text}, which is more than ε."
        if worst > it.settings.risk + 1e-12
        else f"Here even the worst safe move at every stage risks {text}, within ε."
    )
    headline = (
        f"At stage {j}, with {counted(steps - j, 'step')} to go, "
        f"the data allow {counted(_moves(it, j), 'move')}."
    )
    truly_safe = it.truly(it.attempt.certified).safe_actions(j)
    if wrong := int((it.attempt.checked.safe_actions(j) & ~truly_safe).sum()):
        return Verdict(
            headline, f"{wrong:,} of them {'is' if wrong == 1 else 'are'} not truly safe. {reason}", "unsafe"
        )
    return Verdict(headline, f"Each is safe if the best moves follow it. {reason}")


def actions_scene(it: InvariantSets) -> Scene:
    j, reference = it.stage("stage"), it.attempt.certified if it.accepted else it.exact

    def moves(title: str, found: Predecessor, mark: str) -> Board:
        board = _board(it, title, found, {mark: reference})
        return replace(
            board,
            key=["safeMoves", *board.key],
            values=None,
            action_values=_on(reference, found.bounds[j]),
            arrows=found.safe_actions(j),
            arrows_mean="safe",
        )

    truth = it.truly(reference)
    exact = moves(f"Truly safe at stage {j}", truth, "certified" if it.accepted else "inSet")
    figures = {"truly safe": counted(int(truth.safe_actions(j).sum()), "move")}
    if not it.accepted:
        advice = f"Safe moves belong to a certified set. {remedy(it.settings.samples)}"
        return Scene([Words("The data allow nothing", advice, room=1.2), exact], figures)
    learned = moves(f"Safe by the data at stage {j}", it.attempt.checked, "certified")
    by_stage = ", ".join(str(_moves(it, stage)) for stage in range(it.settings.steps))
    return Scene([learned, exact], figures | {"allowed, by stage": by_stage}, shares_key=True)
