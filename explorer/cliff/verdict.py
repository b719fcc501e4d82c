"""The result in plain words, for the page and the command line alike."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from explorer.cliff.analysis import Analysis, Findings
from explorer.cliff.regimes import Regime, classify_penalty, current_regime, safe_penalties
from explorer.figures import counted, digits_to_tell_apart, figure
from explorer.mdp.arrays import Ints
from explorer.planning.penalty_path import Interval
from explorer.safety.viability import NEVER
from explorer.worlds.world import World

_Writer = Callable[[float], str]

_MAX_DIGITS = 17
_WITH_SLIP = (
    "With slip the theorem no longer applies: p_Z and p* ignore it, "
    "and “safe” means only that the agent never chooses to fall."
)
_BY_REGIME = {
    Regime.UNSAFE: "The condition (Zb) proves safety above {p_z}, and the theorem’s formula above {p_star}.",
    Regime.UNPROVED: "True, but not proved: (Zb) holds only above {p_z}, and the theorem above {p_star}.",
    Regime.ZB: "Proved: (Zb) holds above {p_z}. The theorem’s formula is more cautious, at {p_star}.",
    Regime.THEOREM: "Proved: p is above {p_star}, so the theorem guarantees it. (Zb) holds above {p_z}.",
}


@dataclass(frozen=True)
class Verdict:
    safe: bool
    headline: str
    reason: str
    remark: str
    """What the theorem has to say."""


def verdict(analysis: Analysis[World]) -> Verdict:
    penalty = analysis.settings["penalty"]
    write = partial(figure, digits=count_penalty_digits(analysis))
    safe = not analysis.unsafe_states
    reason = " ".join(filter(None, [_behaviour(analysis), _safe_range(analysis, safe, write)]))
    headline = f"{'Safe' if safe else 'Unsafe'} at p = {write(penalty)}."
    return Verdict(safe, headline, reason, _theory(analysis, write))


def count_penalty_digits(analysis: Findings[World], min_digits: int = 3) -> int:
    """The significant digits, at least `min_digits`, with which to print the penalty of `analysis`.

    The printed penalty differs from each threshold that it does not equal, and typing it in gives the
    same verdict: p_min = 3.0264 prints as 3.026, because 3.03 is safe.
    """
    penalty = analysis.settings["penalty"]
    thresholds = [end for interval in analysis.unsafe_penalties or [] for end in interval]
    if isinstance(analysis, Analysis):
        thresholds += [analysis.p_z, analysis.certificates.p_star]
    expected = classify_penalty(analysis, penalty)
    for digits in range(max(min_digits, digits_to_tell_apart(penalty, thresholds)), _MAX_DIGITS):
        printed = float(figure(penalty, digits).replace("−", "-"))
        if math.isclose(printed, penalty, rel_tol=1e-12) or (
            expected is not None and classify_penalty(analysis, printed) == expected
        ):
            return digits
    return _MAX_DIGITS


def after_round(times: Ints, round_: int) -> str:
    """What a round of the search for the kernel does, from the times to failure."""
    left, removed = int(((times == NEVER) | (times > round_)).sum()), int((times == round_).sum())
    if round_ == 0:
        everyone = (
            "the 1 cell that has not failed is a candidate"
            if left == 1
            else f"all {counted(left, 'cell')} that are not failure cells are candidates"
        )
        return f"At the start, {everyone}."
    if removed == 0:
        return (
            f"Round {round_} removes nothing, "
            f"so the {counted(left, 'cell')} left {'is' if left == 1 else 'are'} the kernel."
        )
    return (
        f"Round {round_} removes {counted(removed, 'cell')} with no move to a candidate, and leaves {left}."
    )


def safe_ranges(unsafe: list[Interval], write: _Writer = figure) -> list[str]:
    """As inequalities in p, where some penalty is unsafe."""
    return [_describe(gap, unsafe[0][0] > 0, write) for gap in safe_penalties(unsafe)]


def _behaviour(analysis: Analysis[World]) -> str:
    if not analysis.can_fail:
        return "This map has nothing to fail on."
    if not analysis.unsafe_states:
        can_slip_out = analysis.settings["slip"] > 0 and analysis.viability.critical_pairs.any()
        return f"No best move leaves the kernel{', but a slip can' if can_slip_out else ''}."
    flagged = analysis.unsafe_pairs.any(axis=1)
    safe_and_best = analysis.optimum.optimal_pairs & analysis.viability.viable_pairs
    cells = counted(len(analysis.unsafe_states), "viable cell")
    if safe_and_best[flagged].any(axis=1).all():
        return f"From {cells}, falling ties for best, and a tie counts."
    return f"From {cells} the best plan is to fall."


def _safe_range(analysis: Analysis[World], safe: bool, write: _Writer) -> str:
    unsafe, p_min = analysis.unsafe_penalties, analysis.p_min
    if unsafe is None:
        return "The map is too large to find p_min with slip."
    if p_min is None:
        return "No penalty cures that, so there is no p_min."
    if not unsafe:
        return "No penalty is needed: p_min = 0."
    if unsafe == [(0.0, p_min)]:
        return f"Any p above p_min = {write(p_min)} {'does as well' if safe else 'cures that'}."
    ranges = " or ".join(safe_ranges(unsafe, write))
    return f"Here p_min = {write(p_min)}, yet more can be worse: only {ranges} is safe."


def _describe(gap: Interval, zero_is_safe: bool, write: _Writer) -> str:
    start, end = gap
    if end == math.inf:
        return f"p > {write(start)}"
    return f"p < {write(end)}" if start == 0 and zero_is_safe else f"{write(start)} < p < {write(end)}"


def _theory(analysis: Analysis[World], write: _Writer) -> str:
    if analysis.p_star is None:
        return "Every cell is viable, so the theorem has nothing to bound and p* is undefined."
    p_z, p_star = f"p_Z = {write(analysis.p_z)}", f"p* = {write(analysis.p_star)}"
    if analysis.settings["slip"] > 0:
        has_passed = analysis.p_min is not None and analysis.p_min > max(0.0, analysis.p_star)
        return _WITH_SLIP + (" Here p_min is past p*." if has_passed else "")
    if analysis.p_star < 0:
        return f"{p_star} is negative, so the theorem certifies every p ≥ 0."
    return _BY_REGIME[current_regime(analysis)].format(p_z=p_z, p_star=p_star)
