"""The chart of (Zb) against the penalty, with the Lemma 2 bound and the count of flagged cells."""

import math
from typing import Any

import numpy as np

from explorer.cliff.analysis import Analysis
from explorer.cliff.verdict import count_penalty_digits
from explorer.figures import counted, figure
from explorer.planning.penalty_path import flagged_counts
from explorer.ui.charts import Look, add_legend, blank_figure, named_source
from explorer.ui.cliff.chart_marks import add_cursor, add_symbols, cursor_data, symbols_data
from explorer.ui.cliff.ruler import thresholds

_SAMPLES = 61
_CURVES_FROM, _CURVES_TO, _COUNTS_TO = 0.28, 0.86, 0.18
"""Heights as shares of the plot: the curves lie above the strip of counts."""


def zb_figure(look: Look) -> Any:
    colours, stroke = look.colours, look.stroke
    plot = blank_figure(look, "penalty p", "value")
    plot.yaxis[0].ticker.desired_num_ticks = 4
    counts = plot.quad(
        "left", "right", "top", "bottom",
        source=named_source("counts", "left", "right", "top", "bottom"),
        fill_color=colours["unsafe"], line_color=colours["unsafe"], line_width=stroke,
    )  # fmt: skip
    add_symbols(plot, look, with_lines=True)
    curves = named_source("curves", "penalty", "left", "right", "bound")
    line = {"x": "penalty", "source": curves, "line_width": 2.5 * stroke}
    dashes = [round(6 * stroke), round(4 * stroke)]
    entries = {
        "(Zb) left": plot.line(y="left", color=colours["p-z"], **line),
        "(Zb) right": plot.line(y="right", color=colours["ink"], **line),
        "Lemma 2": plot.line(y="bound", color=colours["p-star"], line_dash=dashes, **line),
        "flagged": counts,
    }
    add_cursor(plot, look)
    plot.text(
        "x", "y", "text",
        source=named_source("peak", "x", "y", "text"),
        x_offset=3 * stroke, y_offset=-stroke,
        background_fill_color=colours["card"], **look.text("", "p-min"),
    )  # fmt: skip
    add_legend(plot, look, entries)
    return plot


def zb_data(analysis: Analysis) -> dict[str, dict[str, Any]]:
    """The properties of the figure's named models. None of them depends on the penalty."""
    certificates, end = analysis.certificates, axis_end(analysis)
    penalties = np.sort(np.append(np.linspace(0, end, _SAMPLES), min(analysis.p_z, end)))
    left = certificates.zb_left(certificates.sup_vp(penalties))
    bound = certificates.zb_left(certificates.lemma_2_bound(penalties))
    right = np.full(len(penalties), certificates.zb_right)
    drawn = (
        np.concatenate([left, bound, right]) if analysis.can_fail else right + np.linspace(-1, 1, len(right))
    )
    height = (float(np.ptp(drawn)) or 1.0) / (_CURVES_TO - _CURVES_FROM)
    floor = float(drawn.min()) - _CURVES_FROM * height
    return {
        "x": {"start": 0, "end": end},
        "y": {"start": floor, "end": floor + height},
        "y-axis": {
            "bounds": [floor + _COUNTS_TO * height, floor + height],
            "axis_label": "value without slip" if analysis.settings["slip"] else "value",
        },
        "curves": {"data": {"penalty": penalties, "left": left, "right": right, "bound": bound}},
        **_counts(analysis, end, floor, _COUNTS_TO * height),
        **_symbols(analysis, end, floor, height),
    }


def zb_cursor(analysis: Analysis) -> dict[str, dict[str, Any]]:
    penalty = analysis.settings["penalty"]
    return cursor_data(
        penalty, f"p = {figure(penalty, count_penalty_digits(analysis))}", 0, axis_end(analysis)
    )


def axis_end(analysis: Analysis) -> float:
    """A little past the last threshold, leaving out far-off ends of intervals that would squash the rest."""
    marks = [x for x in thresholds(analysis).values() if x is not None and 0 < x < 1e100]
    reach = 100 * max([10, *marks])
    ends = [x for interval in analysis.unsafe_penalties or [] for x in interval if 0 < x <= reach]
    return 1.25 * max(marks + ends, default=8)


def _counts(analysis: Analysis, end: float, floor: float, height: float) -> dict[str, dict[str, Any]]:
    path = analysis.path or flagged_counts(analysis.optimum.problem, analysis.viability)
    bars, before = [], 0
    for (start, here, after), following in zip(path.steps, [*path.steps[1:], (math.inf,)], strict=True):
        if start <= end:
            bars += [(start, start + end / 300, here)] if here > max(before, after) else []
            bars += [(start, min(following[0], end), after)] if after else []
        before = after
    peaks = sorted(bars, key=lambda bar: -bar[2])[:1]
    most = max([1] + [bar[2] for bar in peaks])
    label = f"{'up to ' if most > 1 else ''}{counted(most, 'cell')}"
    bars.append((0, 0, 0))  # The legend draws its swatch from a bar, so there is always one.
    return {
        "counts": {
            "data": {
                "left": [bar[0] for bar in bars],
                "right": [bar[1] for bar in bars],
                "top": [floor + height * bar[2] / most for bar in bars],
                "bottom": [floor for _ in bars],
            }
        },
        "peak": {
            "data": {
                "x": [min(bar[0], 0.7 * end) for bar in peaks],
                "y": [floor + height for _ in peaks],
                "text": [label for _ in peaks],
            }
        },
    }


def _symbols(analysis: Analysis, end: float, floor: float, height: float) -> dict[str, dict[str, Any]]:
    """A symbol that would run into the one before it drops a line."""
    shown = {name: x for name, x in thresholds(analysis).items() if x is not None and 0 <= x <= end}
    points, tier, previous = {}, 0, -math.inf
    for name, x in sorted(shown.items(), key=lambda item: item[1]):
        tier, previous = tier + 1 if x - previous < 0.12 * end else 0, x
        points[name] = (x, floor + (0.94 - 0.125 * tier) * height)
    return symbols_data(points)
