"""The explorer's sliders."""

import math
from typing import Any

from explorer.cliff.analysis import Analysis
from explorer.cliff.settings import DECLARED
from explorer.cliff.verdict import count_penalty_digits
from explorer.figures import figure
from explorer.ui.scales import decades, position, slider_state, stops

_BOX_DIGITS = 6


def build_slider_states(analysis: Analysis) -> dict[str, dict[str, Any]]:
    """The slider states of `analysis`, with a penalty text that gives the same verdict when typed in."""
    states = {name: slider_state(DECLARED[name], value) for name, value in analysis.settings.items()}
    digits = count_penalty_digits(analysis, _BOX_DIGITS)
    states["penalty"]["text"] = figure(analysis.settings["penalty"], digits)
    return states


def share(name: str, value: float) -> float:
    """How far along the slider a value lies, from 0 to 1."""
    left, here, right = (position(DECLARED[name], one) for one in (-math.inf, value, math.inf))
    return (here - left) / (right - left)


def slider(name: str) -> dict[str, Any]:
    setting = DECLARED[name]
    ticks = [] if setting.step else [0, *decades(setting), setting.softbounds[1]]
    return {
        "name": name,
        "label": setting.label,
        "help": setting.doc,
        "stops": stops(setting),
        "ticks": [(share(name, tick), f"{tick:g}") for tick in ticks],
    }
