"""The penalty ruler: its coloured stretches and its three marks."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from explorer.cliff.analysis import Analysis
from explorer.cliff.regimes import Regime, current_regime, stretches, theorem_applies
from explorer.cliff.settings import DECLARED
from explorer.cliff.verdict import count_penalty_digits
from explorer.figures import figure
from explorer.ui.cliff.sliders import share

_SCALE_END = DECLARED["penalty"].softbounds[1]
_LARGEST_PENALTY = DECLARED["penalty"].bounds[1]


def thresholds(analysis: Analysis) -> dict[str, float | None]:
    return {"p_min": analysis.p_min, "p_Z": analysis.p_z, "p*": analysis.p_star}


def ruler(analysis: Analysis) -> dict[str, Any]:
    parts = stretches(analysis)
    write = partial(_format_threshold, analysis.settings["penalty"], count_penalty_digits(analysis))
    regimes = [Regime.UNPROVED, Regime.ZB, Regime.THEOREM] if theorem_applies(analysis) else [Regime.SAFE]
    return {
        "bands": [
            {"kind": regime.name.lower(), "from": share("penalty", start), "to": share("penalty", end)}
            for regime, start, end in parts
            if start <= _SCALE_END
        ],
        "key": [
            {
                "kind": regime.name.lower(),
                "label": regime,
                "extent": ", ".join(
                    _extent(start, end, write) for kind, start, end in parts if kind == regime
                ),
            }
            for regime in [Regime.UNSAFE, *regimes]
        ],
        "current": current_regime(analysis).name.lower(),
        "marks": [_mark(name, value, analysis, write) for name, value in thresholds(analysis).items()],
    }


def _format_threshold(penalty: float, digits: int, threshold: float) -> str:
    """Use the verdict's `digits` for a `threshold` that would otherwise print the same as `penalty`."""
    return figure(threshold, digits) if figure(threshold) == figure(penalty) else figure(threshold)


def _extent(start: float, end: float, write: Callable[[float], str]) -> str:
    if end == math.inf:
        return f"from {write(start)}"
    return f"at {write(start)}" if start == end else f"{write(start)} to {write(end)}"


def _mark(
    name: str, value: float | None, analysis: Analysis, write: Callable[[float], str]
) -> dict[str, Any]:
    mark = {"name": name, "slipFree": name != "p_min" and analysis.settings["slip"] > 0}
    if value is None:
        return mark | {"text": "none", "at": 1, "side": "absent", "penalty": None}
    return mark | {
        "text": write(value),
        "at": share("penalty", value),
        "side": "below" if value < 0 else "above" if value > _SCALE_END else "on",
        "penalty": repr(max(value, 0.0)) if value <= _LARGEST_PENALTY else None,
    }
