from explorer.figures import format_lower_bound
from explorer.labs.lab import Verdict
from explorer.labs.pcis.repeats import TRIALS, WAYS
from explorer.labs.pcis.result import InvariantSets
from explorer.labs.pictures import Axis, Chart, Mark, Scene, box, limit, measured, rows
from explorer.learning.intervals import Rate

_NAMES = {"hoeffding": "Hoeffding’s", "self-normalised": "the self-normalised"}
_OUTCOMES = {
    "false_certificates": ("p-min", "false certificate"),
    "true_certificates": ("theorem", "true certificate"),
    "rejected": ("doomed-strong", "rejected"),
    "empty": ("wall", "empty"),
}


def _allowed(it: InvariantSets) -> float:
    return round(TRIALS * (1 - it.settings.confidence), 9)


def repeat_verdict(it: InvariantSets) -> Verdict:
    failures, false = (
        {way: it.trials[way][key] for way in WAYS} for key in ("inclusion_failures", "false_certificates")
    )
    headline = (
        f"With {_NAMES.get(it.settings.bound, 'Chernoff’s')} bound, data passed a cell that falls short in "
        f"{failures['sound']} of {TRIALS:,} trials, where {format_lower_bound(_allowed(it))} are allowed. "
        f"With none, in {failures['unbounded']:,}."
    )
    reuse = "Reusing the growing data accepts every set that grew"
    if false["reused"] or false["unbounded_reused"]:
        reuse += f": {false['reused']} false with the bound, and {false['unbounded_reused']:,} without."
    else:
        reuse += ". No false one grew here, but nothing promised that."
    return Verdict(headline, reuse, "safe" if failures["sound"] <= _allowed(it) else "unsafe")


def repeat_scene(it: InvariantSets) -> Scene:
    counts = [it.trials[way] for way in WAYS]
    rates = [Rate.of(count["inclusion_failures"], TRIALS) for count in counts]
    allowed = 1 - it.settings.confidence
    axis, captions = rows(
        [f"{title}: {it.trials[way]['inclusion_failures']:,}" for way, title in WAYS.items()]
    )
    end = 1.1 * max(allowed, *(rate.high for rate in rates))
    inclusion = Chart(
        "How often a cell passed that falls short",
        Axis("share of the trials", -0.03 * end, end),
        axis,
        [
            limit(allowed, len(rates), "p-min", "1 − η"),
            *measured(rates, range(0, -len(rates), -1), "accent"),
            *captions,
        ],
    )
    axis, captions = rows(
        [f"{title}: {it.trials[way]['false_certificates']:,} false" for way, title in WAYS.items()]
    )
    bars: list[Mark] = []
    for outcome, (colour, label) in _OUTCOMES.items():
        for row, count in enumerate(counts):
            left = sum(count[before] for before in list(_OUTCOMES)[: list(_OUTCOMES).index(outcome)])
            if count[outcome]:
                is_first = all(bar.label != label for bar in bars)
                bars.append(box(left, left + count[outcome], -row - 0.2, 0.2 - row, colour, label * is_first))
    outcomes = Chart("What became of the whole set", Axis("trials", 0, TRIALS), axis, [*bars, *captions])
    return Scene([inclusion, outcomes], {"exact set": f"{it.exact_size:,}", "trials": f"{TRIALS:,}"})
