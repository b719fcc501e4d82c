"""The chart of the three thresholds against the discount."""

import math
import time
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from explorer.cliff.analysis import analyse
from explorer.cliff.settings import DECLARED
from explorer.figures import figure
from explorer.ui.charts import Look, blank_figure, name_ticks, named_source, ticks_data
from explorer.ui.cliff.chart_marks import THRESHOLDS, add_cursor, add_symbols, cursor_data, symbols_data
from explorer.ui.cliff.ruler import thresholds
from explorer.ui.cliff.sliders import slider
from explorer.ui.json_text import to_json
from explorer.worlds.grid import GridWorld

_DISCOUNTS = [float(text) for _, text in slider("discount")["stops"]]
_LOW, _HIGH = DECLARED["discount"].softbounds
_SECONDS_IN_A_STEP = 0.02
_DASHES = {"p*": (6, 4), "p_Z": (2, 2), "p_min": ()}


def discount_figure(look: Look) -> Any:
    colours, stroke = look.colours, look.stroke
    plot = blank_figure(look, "discount γ", "threshold")
    plot.xaxis[0].bounds = (_LOW, _HIGH)
    name_ticks(plot.yaxis[0], "y")
    plot.hspan(y=[0], line_color=colours["line"], line_width=stroke)
    curves = named_source("curves", "discount", *THRESHOLDS)
    for name, dashes in _DASHES.items():
        plot.line(
            "discount", name,
            source=curves, color=colours[THRESHOLDS[name][1]],
            line_width=2.5 * stroke, line_dash=[round(length * stroke) for length in dashes],
        )  # fmt: skip
    add_symbols(plot, look, with_lines=False)
    absent = named_source("absent", "x", "y", "text")
    plot.scatter(
        "x", "y", source=absent, marker="x", size=6 * stroke, line_width=stroke, color=colours["p-min"]
    )
    plot.text("x", "y", "text", source=absent, y_offset=-5 * stroke, **look.text("", "p-min"))
    add_cursor(plot, look)
    return plot


def discount_sweep(world: GridWorld, settings: dict[str, float]) -> Iterator[str | None]:
    """The steps of a job that finds the exact thresholds at each stop of the discount slider."""
    found, paused_at = [], time.monotonic()
    for discount in _DISCOUNTS:
        found.append(_thresholds(world, tuple((settings | {"discount": discount}).items())))
        if time.monotonic() - paused_at > _SECONDS_IN_A_STEP:
            yield None
            paused_at = time.monotonic()
    yield to_json(_discount_data(found))


@lru_cache(maxsize=32 * len(_DISCOUNTS))
def _thresholds(world: GridWorld, settings: tuple[tuple[str, float], ...]) -> dict[str, float | None]:
    return thresholds(analyse(world, **dict(settings)))


def _discount_data(found: list[dict[str, float | None]]) -> dict[str, dict[str, Any]]:
    heights = {name: _height(np.array([row[name] for row in found], dtype=float)) for name in found[0]}
    every = np.concatenate(list(heights.values()))
    low, high = float(every[np.isfinite(every)].min()), float(every[np.isfinite(every)].max())
    span = max(high - low, 1.0)
    absent = [discount for discount, row in zip(_DISCOUNTS, found, strict=True) if row["p_min"] is None]
    bottom, top = low - 0.2 * span, low + (1.3 if absent else 1.1) * span
    return {
        "x": {"start": _LOW, "end": _HIGH + 0.16 * (_HIGH - _LOW)},
        "y": {"start": bottom, "end": top},
        "curves": {"data": {"discount": _DISCOUNTS, **heights}},
        "absent": {
            "data": {
                "x": absent,
                "y": [low + 1.12 * span for _ in absent],
                "text": ["no safe penalty" if x == absent[0] else "" for x in absent],
            }
        },
        **ticks_data("y", _ticks(bottom, top)),
        **_end_labels({name: float(curve[-1]) for name, curve in heights.items()}, 0.13 * span, low + span),
    }


def discount_cursor(discount: float) -> dict[str, dict[str, Any]]:
    return cursor_data(discount, f"γ = {figure(discount)}", _LOW, _HIGH)


def _height(value: Any) -> Any:
    """Even near zero and logarithmic beyond, since thresholds can be zero, negative or enormous."""
    return np.arcsinh(value)


def _ticks(low: float, high: float) -> dict[float, str]:
    """Round values, the roundest first, wherever there is still room for one."""
    powers = range(math.ceil(max(-low, high) / math.log(10)), -2, -1)
    values = [
        0.0,
        *(sign * lead * 10.0**power for lead in (1, 3, 2, 5) for power in powers for sign in (1, -1)),
    ]
    ticks: dict[float, str] = {}
    for value in values:
        height = float(_height(value))
        if low <= height <= high and all(abs(height - other) > (high - low) / 8 for other in ticks):
            ticks[height] = figure(value)
    return ticks


def _end_labels(ends: dict[str, float], gap: float, ceiling: float) -> dict[str, dict[str, Any]]:
    """Each curve's symbol at its right end, moved just enough to keep them apart."""
    names = sorted((name for name in ends if math.isfinite(ends[name])), key=ends.__getitem__)
    points, y = {}, -math.inf
    for above, name in zip(reversed(range(len(names))), names, strict=True):
        y = min(max(ends[name], y + gap), ceiling - above * gap)
        points[name] = (_HIGH, y)
    return symbols_data(points)
