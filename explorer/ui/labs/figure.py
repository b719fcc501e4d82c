"""The one Bokeh figure that every chart of every lab is drawn on. Both its axes run from 0 to 1."""

from typing import Any

import numpy as np
from bokeh.models import LinearColorMapper, LinearInterpolator
from bokeh.transform import factor_cmap, transform

from explorer.ui.charts import Look, blank_figure, name_ticks, named_source
from explorer.ui.palette import THEMES, palette

SHADES = 64
COLOURS = list(palette(THEMES[0]))
SHADED = [name for name in COLOURS if f"{name}-strong" in COLOURS]


def pixel(colour: str, is_shaded: bool) -> int:
    """A field is an image of bytes: 0 for nothing, then each colour, then each run of shades."""
    return 1 + (len(COLOURS) + SHADES * SHADED.index(colour) if is_shaded else COLOURS.index(colour))


def lab_figure(look: Look) -> Any:
    colours = look.colours
    plot = blank_figure(look, " ", " ")
    plot.update(min_border_top=look.font_size // 2, min_border_bottom=0, min_border_left=0)
    name_ticks(plot.xaxis[0], "x")
    name_ticks(plot.yaxis[0], "y")
    colour = factor_cmap("colour", list(colours.values()), COLOURS)
    scale = LinearInterpolator(x=[0, 100], y=[0, 100 * look.stroke])

    shades = [shade for name in SHADED for shade in _between(colours[name], colours[f"{name}-strong"])]
    pixels = [colours["card"], *colours.values(), *shades]
    mapper = LinearColorMapper(palette=pixels, low=-0.5, high=len(pixels) - 0.5)
    field = named_source("field", "image", "x", "y", "dw", "dh")
    plot.image("image", "x", "y", "dw", "dh", source=field, color_mapper=mapper)
    plot.patches(
        "x", "y",
        source=named_source("areas", "x", "y", "colour", "opacity"),
        fill_color=colour, fill_alpha="opacity", line_color=None,
    )  # fmt: skip
    plot.multi_line(
        "x", "y",
        source=named_source("lines", "x", "y", "colour", "width", "dash"),
        line_color=colour, line_width=transform("width", scale),
        line_dash={"field": "dash"}, line_join="round",
    )  # fmt: skip
    plot.text(
        "x", "y", "text",
        source=named_source("texts", "x", "y", "text", "colour", "align", "baseline"),
        text_align="align", text_baseline="baseline", padding=round(5 * look.stroke),
        **look.text("") | {"text_color": colour},
    )  # fmt: skip
    for name in ("dots", "movers"):
        plot.scatter(
            "x", "y",
            source=named_source(name, "x", "y", "colour", "marker", "size", "outline_opacity"),
            marker="marker", size=transform("size", scale), fill_color=colour, line_color=colours["card"],
            line_alpha="outline_opacity",
        )  # fmt: skip
    return plot


def _between(first: str, last: str) -> list[str]:
    start, end = [list(bytes.fromhex(colour.removeprefix("#"))) for colour in (first, last)]
    return [f"#{shade.tobytes().hex()}" for shade in np.linspace(start, end, SHADES).round().astype(np.uint8)]
