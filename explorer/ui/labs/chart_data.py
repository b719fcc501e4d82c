"""A lab's chart as data for the figure, and for the key beneath it."""

import base64
import zlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.figures import chance, figure
from explorer.labs.pictures import Area, Axis, Chart, Dots, Field, Line, Mark, Mover, Region, Text
from explorer.mdp.arrays import Floats
from explorer.ui.charts import ticks_data
from explorer.ui.labs.figure import SHADES, pixel
from explorer.ui.labs.ticks import ticks

_FAR = 200
"""In widths of the chart. A canvas drops a line that runs much further, and is slow to dash one."""
_DASHES = {"solid": [], "dashed": [9, 5], "dotted": [2, 4], "dashdot": [11, 4, 2, 4]}
_ANCHORS = {
    "above": ("center", "bottom"),
    "below": ("center", "top"),
    "left": ("right", "middle"),
    "right": ("left", "middle"),
    "on": ("center", "middle"),
}


_MAX_HIGHLIGHTED_SHARE = 0.006
"""Of a field's nodes. A larger region is visible without markers."""
_MAX_LARGE_MARKERS = 20


def chart_data(chart: Chart) -> dict[str, Any]:
    all_marks = [*_highlight_small_regions(chart.field), *chart.marks] if chart.field else chart.marks

    def of(kind: type[Mark]) -> list[Any]:
        return [mark for mark in all_marks if type(mark) is kind]

    def columns(marks: Sequence[Mark], *names: str) -> dict[str, Any]:
        places = {
            "x": [_shares(chart.x, one.x) for one in marks],
            "y": [_shares(chart.y, one.y) for one in marks],
        }
        return places | {name: [getattr(mark, name) for mark in marks] for name in ("colour", *names)}

    anchors = [_ANCHORS[text.side] for text in of(Text)]
    words = {
        "text": [text.label for text in of(Text)],
        "align": [a for a, _ in anchors],
        "baseline": [b for _, b in anchors],
    }
    at_the_edge = {"x": [_shares(chart.x, np.maximum(text.x, chart.x.start)) for text in of(Text)]}
    # Solid lines are drawn first, so that a dashed line on the same points stays visible.
    lines = sorted(of(Line), key=lambda line: line.dash != "solid")
    sources = {
        "areas": columns(of(Area), "opacity"),
        "lines": columns(lines, "width") | {"dash": [_DASHES[line.dash] for line in lines]},
        "dots": _point_by_point(columns(of(Dots), "marker", "size", "outline_opacity")),
        "texts": _point_by_point(columns(of(Text)) | words | at_the_edge),
    }
    field, field_key = _field(chart, chart.field) if chart.field else (None, [])
    return {
        "models": {name: {"data": data} for name, data in sources.items()}
        | _axis("x", chart.x, chart.has_axes)
        | _axis("y", chart.y, chart.has_axes),
        "movers": columns(of(Mover), "marker", "size", "outline_opacity"),
        "field": field,
        "isSquare": chart.is_square,
        "isDragged": chart.is_dragged,
        "isInRows": chart.has_axes and not chart.y.label,
        "key": field_key + [_entry(mark) for mark in chart.marks if _is_in_the_key(chart, mark)],
        "click": chart.click
        and [
            [name, axis.start, axis.end] for name, axis in zip(chart.click, (chart.x, chart.y), strict=True)
        ],
        "axes": " against ".join(filter(None, [chart.y.label, chart.x.label])) if chart.has_axes else "",
    }


def _shares(axis: Axis, values: ArrayLike) -> Floats:
    (start, end), places = axis.place([axis.start, axis.end]), axis.place(values)
    shares = (places - start) / (end - start)
    rounded: Floats = np.where(
        np.isinf(shares), np.clip(shares, -0.1, 1.1), np.clip(shares, -_FAR, _FAR)
    ).round(4)
    return np.ascontiguousarray(rounded)


def _point_by_point(columns: dict[str, Any]) -> dict[str, Any]:
    counts = [len(x) for x in columns["x"]]
    return {
        name: np.concatenate([[], *column])
        if name in ("x", "y")
        else np.repeat(column, counts).tolist()
        if counts
        else []
        for name, column in columns.items()
    }


def _axis(name: str, axis: Axis, is_shown: bool) -> dict[str, Any]:
    is_shown, found = is_shown and bool(axis.label), ticks(axis) if axis.label else {}
    texts = dict(zip(_shares(axis, list(found)).tolist(), found.values(), strict=True))
    return ticks_data(name, texts) | {f"{name}-axis": {"visible": is_shown, "axis_label": axis.label}}


def _is_highlighted(region: Region) -> bool:
    max_count = _MAX_HIGHLIGHTED_SHARE * region.nodes.size
    return region.highlight is not None and 0 < int(np.count_nonzero(region.nodes)) <= max_count


def _highlight_small_regions(field: Field) -> list[Dots]:
    regions, markers = [region for region in field.regions if _is_highlighted(region)], []
    size = 15 if sum(np.count_nonzero(region.nodes) for region in regions) <= _MAX_LARGE_MARKERS else 8
    for region in regions:
        x, y = (grid[indices] for grid, indices in zip(field.grids, region.nodes.nonzero(), strict=True))
        markers.append(Dots(x, y, str(region.highlight), marker="diamond", size=size, outline_opacity=0))
    return markers


def _field(chart: Chart, field: Field) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """A deflated image of bytes, in which each node has the cell around it."""
    pixels, key = np.zeros([len(grid) for grid in field.grids], np.uint8), []
    for index, region in enumerate(field.regions):
        visible_nodes = region.nodes.copy()
        for later_region in field.regions[index + 1 :]:
            visible_nodes &= ~later_region.nodes
        if not visible_nodes.any():
            continue
        entry: dict[str, Any] = {"kind": "area", "colour": region.colour, "label": region.label}
        pixels[region.nodes] = pixel(region.colour, region.values is not None)
        if region.values is not None:
            values = region.values[region.nodes]
            low, high = float(values.min()), float(values.max())
            spread = high - low if high - low > 1e-9 * abs(high) else np.inf
            shades = (values - low) / spread if region.shades is None else region.shades[region.nodes]
            pixels[region.nodes] += (shades * (SHADES - 1)).round().astype(np.uint8)
            entry["shades"] = [round(100 * shades.min()), round(100 * shades.max())]
            entry |= {"kind": "shades", "label": f"{region.label}, {figure(low)} to {chance(high)}"}
        if _is_highlighted(region):
            entry |= {"kind": "diamond", "colour": region.highlight}
        key += [entry] * bool(region.label)
    (left, right), (bottom, top) = (
        _shares(axis, [1.5 * grid[0] - 0.5 * grid[1], 1.5 * grid[-1] - 0.5 * grid[-2]]).tolist()
        for axis, grid in zip((chart.x, chart.y), field.grids, strict=True)
    )
    image = base64.b64encode(zlib.compress(pixels.T.tobytes(), 3)).decode()
    place = {"x": [left], "y": [bottom], "dw": [right - left], "dh": [top - bottom]}
    return {"image": image, "shape": pixels.T.shape, "place": place}, key


def _is_in_the_key(chart: Chart, mark: Mark) -> bool:
    """Only if some of it can be seen."""
    if not mark.label or isinstance(mark, Text) or not np.size(mark.x):
        return False
    spans = [_shares(chart.x, mark.x), _shares(chart.y, mark.y)]
    return all((span >= 0).any() and (span <= 1).any() for span in spans)


def _entry(mark: Mark) -> dict[str, Any]:
    shape = mark.dash if isinstance(mark, Line) else mark.marker if isinstance(mark, Dots) else "area"
    return {"kind": shape, "colour": mark.colour, "label": mark.label}
