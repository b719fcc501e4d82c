"""Round numbers along an axis."""

import math

from explorer.figures import digits_to_tell_apart, figure
from explorer.labs.pictures import Axis


def ticks(axis: Axis) -> dict[float, str]:
    """Each one's text, by its value."""
    values = _powers(axis) if axis.is_log else []
    values = values if len(values) > 2 else _multiples(axis)
    digits = max((digits_to_tell_apart(value, values) for value in values), default=3)
    return {value: figure(value, digits) for value in values}


def _multiples(axis: Axis) -> list[float]:
    least = max((axis.end - axis.start) / axis.most_ticks, axis.is_whole)
    unit = 10.0 ** math.floor(math.log10(least))
    step = next(unit * lead for lead in (1, 2, 5, 10) if unit * lead >= least)
    return [
        step * i for i in range(math.ceil(axis.start / step - 1e-9), math.floor(axis.end / step + 1e-9) + 1)
    ]


def _powers(axis: Axis) -> list[float]:
    low, high = math.log10(axis.start), math.log10(axis.end)
    leads = (1, 2, 5) if high - low < 2 else (1, 3) if high - low < 3 else (1,)
    stride = math.ceil((high - low) / axis.most_ticks)
    powers = range(stride * math.floor(low / stride), math.ceil(high) + 1, stride)
    values = (lead * 10.0**power for power in powers for lead in leads)
    return [value for value in values if axis.start * 0.999 <= value <= axis.end * 1.001]
