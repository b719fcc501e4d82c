"""What both charts carry: the thresholds' symbols, and a dotted line where the slider stands."""

import math
from typing import Any

from bokeh.core.properties import value
from bokeh.models import LinearInterpolator, Range1d
from bokeh.transform import factor_cmap, transform

from explorer.ui.charts import Look, named_source

THRESHOLDS = {"p_min": ("min", "p-min"), "p_Z": ("Z", "p-z"), "p*": ("*", "p-star")}
"""For each, its script and its colour."""


def add_cursor(plot: Any, look: Look) -> None:
    plot.extra_y_ranges["share"] = Range1d(start=0, end=1)
    shared = {"source": named_source("cursor", "x", "text", "align"), "y_range_name": "share"}
    dots = [round(2 * look.stroke), round(3 * look.stroke)]
    plot.segment(
        "x", 0, "x", 1, color=look.colours["ink"], line_width=1.5 * look.stroke, line_dash=dots, **shared
    )
    plot.text(
        "x", 0.02, "text",
        text_align="align", padding=(round(4 * look.stroke), 0), **shared, **look.text("", "ink"),
    )  # fmt: skip


def cursor_data(at: float, label: str, start: float, end: float) -> dict[str, dict[str, Any]]:
    """Off the chart, the cursor waits at the edge and points the way."""
    text = f"← {label}" if at < start else f"{label} →" if at > end else label
    align = "right" if at > start + 0.75 * (end - start) else "left"
    return {"cursor": {"data": {"x": [min(max(at, start), end)], "text": [text], "align": [align]}}}


def add_symbols(plot: Any, look: Look, *, with_lines: bool) -> None:
    """Each threshold's symbol, to the right of a point, and perhaps a line down from there.

    Bokeh's time to paint grows with the number of glyphs, so the three thresholds share theirs.
    """
    source, size = named_source("symbols", "x", "y", "name", "script", "lowered"), look.font_size
    colour = factor_cmap(
        "name", [look.colours[colour] for _, colour in THRESHOLDS.values()], list(THRESHOLDS)
    )
    if with_lines:
        plot.ray("x", "y", 0, -math.pi / 2, source=source, line_color=colour, line_width=look.stroke)
    place = {"x": "x", "y": "y", "source": source, "text_baseline": "alphabetic"}
    italic = look.text("", scale=1.3, font="KaTeX_Math") | {"text_font_style": "italic", "text_color": colour}
    plot.text(text=value("p"), x_offset=0.4 * size, y_offset=0.3 * size, **place, **italic)
    drop = transform("lowered", LinearInterpolator(x=[0, 1], y=[0.1 * size, 0.55 * size]))
    upright = look.text("", scale=0.9) | {"text_color": colour}
    plot.text(text="script", x_offset=1.1 * size, y_offset=drop, **place, **upright)


def symbols_data(points: dict[str, tuple[float, float]]) -> dict[str, dict[str, Any]]:
    columns = {
        "x": [x for x, _ in points.values()],
        "y": [y for _, y in points.values()],
        "name": list(points),
        "script": [THRESHOLDS[name][0] for name in points],
        "lowered": [int("_" in name) for name in points],
    }
    return {"symbols": {"data": columns}}
