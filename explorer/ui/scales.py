"""The stops of a slider, and where a value lies among them."""

import math
from typing import Any

import numpy as np

from explorer.figures import figure

_DECADE = (1, 1.1, 1.25, 1.4, 1.6, 1.8, 2, 2.2, 2.5, 2.8, 3, 3.5, 4, 4.5, 5, 5.5, 6, 7, 8, 9)
_ZERO_GAP = 0.3
"""How many decades lie between zero and the first stop of a logarithmic slider."""


def position(setting: Any, value: float) -> float:
    """A setting with a step has an even scale. One without has a logarithmic one, after any zero."""
    low, high = setting.softbounds
    if setting.step:
        return float(min(max(value, low), high))
    if value < low:
        return float(math.log10(low) - _ZERO_GAP * (1 - max(value, 0) / low))
    return math.log10(min(value, high))


def slider_state(setting: Any, value: float) -> dict[str, Any]:
    return {"position": position(setting, value), "text": figure(value, 6)}


def decades(setting: Any) -> list[float]:
    low, high = setting.softbounds
    return [10.0**power for power in range(round(math.log10(low)), math.ceil(math.log10(high)))]


def stops(setting: Any) -> list[tuple[float, str]]:
    """Each one's position and text."""
    low, high = setting.softbounds
    if setting.step:
        values = np.linspace(low, high, round((high - low) / setting.step) + 1).round(12).tolist()
    else:
        between = (step * decade for decade in decades(setting) for step in _DECADE if step * decade < high)
        values = [*[0] * (setting.bounds[0] == 0), *between, high]
        values = sorted(set(map(round, values))) if getattr(setting, "is_whole", False) else values
    texts = [f"{value + 0.0:.6g}" for value in values]
    return [(position(setting, float(text)), text) for text in texts]
