"""The stretches of the penalty axis, by what is true and what is proved on them."""

import math
from enum import StrEnum

from explorer.cliff.analysis import Analysis, Findings
from explorer.planning.penalty_path import Interval
from explorer.worlds.world import World


class Regime(StrEnum):
    UNSAFE = "unsafe"
    UNPROVED = "safe, not proved"
    ZB = "(Zb) holds"
    THEOREM = "theorem holds"
    SAFE = "safe"
    """With slip, or with nothing to fail on, the theorem has nothing to say."""


def theorem_applies(analysis: Analysis[World]) -> bool:
    return analysis.can_fail and analysis.settings["slip"] == 0


def zb_holds(analysis: Analysis[World]) -> bool:
    return _clearly_above(analysis.settings["penalty"], analysis.certificates.zb_holds_above)


def current_regime(analysis: Analysis[World]) -> Regime:
    if analysis.unsafe_states:
        return Regime.UNSAFE
    return _classify_safe_penalty(analysis, analysis.settings["penalty"])


def classify_penalty(analysis: Findings[World], penalty: float) -> Regime | None:
    """The regime of any `penalty`, from the thresholds alone. None if the unsafe intervals are unknown."""
    if analysis.unsafe_penalties is None:
        return None
    for start, end in analysis.unsafe_penalties:
        if not _clearly_above(start, penalty) and not _clearly_above(penalty, end):
            return Regime.UNSAFE
    return _classify_safe_penalty(analysis, penalty) if isinstance(analysis, Analysis) else Regime.SAFE


def _classify_safe_penalty(analysis: Analysis[World], penalty: float) -> Regime:
    if not theorem_applies(analysis):
        return Regime.SAFE
    if _clearly_above(penalty, analysis.certificates.p_star):
        return Regime.THEOREM
    return Regime.ZB if _clearly_above(penalty, analysis.certificates.zb_holds_above) else Regime.UNPROVED


def stretches(analysis: Analysis[World]) -> list[tuple[Regime, float, float]]:
    """The safe stretches, then the unsafe ones, which are closed and can be single points."""
    unsafe = analysis.unsafe_penalties or []
    if theorem_applies(analysis):
        p_min = unsafe[0][1] if unsafe else 0.0
        p_z, p_star = analysis.p_z, max(0.0, analysis.certificates.p_star)
        safe = [(Regime.UNPROVED, p_min, p_z), (Regime.ZB, p_z, p_star), (Regime.THEOREM, p_star, math.inf)]
    else:
        safe = [(Regime.SAFE, start, end) for start, end in safe_penalties(unsafe)]
    return [part for part in safe if _clearly_above(part[2], part[1])] + [
        (Regime.UNSAFE, start, end) for start, end in unsafe
    ]


def safe_penalties(unsafe: list[Interval]) -> list[Interval]:
    """The gaps between the unsafe intervals."""
    starts, ends = [0.0] + [end for _, end in unsafe], [start for start, _ in unsafe] + [math.inf]
    return [(start, end) for start, end in zip(starts, ends, strict=True) if start < end]


def _clearly_above(value: float, threshold: float) -> bool:
    return value > threshold and not math.isclose(value, threshold, rel_tol=1e-12)
