"""What a lab can show, as plain data. A colour is a name in the palette, and p_min in a label is typeset."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, Self

import numpy as np
from contourpy import contour_generator
from numpy.typing import ArrayLike

from explorer.mdp.arrays import Floats, Ints, Mask
from explorer.worlds.world import World

Dash = Literal["solid", "dashed", "dotted", "dashdot"]
Marker = Literal["circle", "square", "diamond", "triangle", "star"]
DASHES: tuple[Dash, ...] = ("solid", "dashed", "dashdot", "dotted")


@dataclass(frozen=True)
class Axis:
    """One without a label is not drawn."""

    label: str
    start: float
    end: float
    is_log: bool = False
    is_whole: bool = False
    most_ticks: int = 7

    @classmethod
    def around(cls, label: str, *values: ArrayLike, is_log: bool = False, is_whole: bool = False) -> Self:
        """With room for the finite ones of these values."""
        every = np.concatenate([np.ravel(np.asarray(one, dtype=float)) for one in values])
        every = np.log10(every[every > 0]) if is_log else every
        every = every[np.abs(every) < 1e290]
        low, high = (float(every.min()), float(every.max())) if len(every) else (0.0, 0.0)
        room = 0.07 * (high - low) if high - low > 1e-9 * abs(high) else max(0.5, 0.1 * abs(high))
        room = min(room, 5) if is_log else room
        start, end = (10**edge if is_log else edge for edge in (low - room, high + room))
        return cls(label, start, end, is_log, is_whole)

    def place(self, values: ArrayLike) -> Floats:
        places = np.atleast_1d(np.asarray(values, dtype=float))
        return np.log10(np.maximum(places, 1e-300)) if self.is_log else places


@dataclass(frozen=True)
class Mark:
    """One with a label is in the key."""

    x: ArrayLike
    y: ArrayLike
    colour: str
    label: str = ""


@dataclass(frozen=True)
class Line(Mark):
    """NaN makes a gap, and an infinite coordinate is the chart's edge."""

    dash: Dash = "solid"
    width: float = 2.5


@dataclass(frozen=True)
class Area(Mark):
    opacity: float = 1


@dataclass(frozen=True)
class Dots(Mark):
    marker: Marker = "circle"
    size: float = 10
    outline_opacity: float = 1
    """An outline has the background's colour, so it hides dots that overlap closely."""


@dataclass(frozen=True)
class Mover(Dots):
    """One dot, with a place for each frame of the scene's film."""

    size: float = 15


@dataclass(frozen=True)
class Text(Mark):
    """Its label stands beside the point, on the given `side`."""

    side: Literal["above", "below", "left", "right", "on"] = "above"


def xy(points: Floats) -> tuple[Floats, Floats]:
    """The coordinates of a point, or of points by row."""
    return points[..., 0], points[..., 1]


def level(y: float, colour: str, label: str = "", dash: Dash = "dashed") -> Line:
    return Line([-math.inf, math.inf], [y, y], colour, label, dash, 1.5)


def upright(x: float | None, colour: str, label: str = "", dash: Dash = "dashed") -> Line:
    """Nothing is drawn, or put in the key, if `x` is not a finite number."""
    places = [x, x] if x is not None and math.isfinite(x) else []
    return Line(places, [-math.inf, math.inf][: len(places)], colour, label, dash, 1.5)


def box(left: float, right: float, bottom: float, top: float, colour: str, label: str = "") -> Area:
    return Area([left, right, right, left], [bottom, bottom, top, top], colour, label)


def band(x: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str, label: str = "") -> Area:
    """An interval around a line."""
    return Area(np.append(x, np.flip(x)), np.append(low, np.flip(high)), colour, label, 0.2)


def rows(names: Sequence[str]) -> tuple[Axis, list[Text]]:
    """For marks that lie in named rows, at heights 0, −1 and so on: their axis, and a caption over each."""
    captions = [Text(-math.inf, 0.38 - row, "ink", name, "right") for row, name in enumerate(names)]
    return Axis("", 0.6 - len(names), 0.65), captions


def limit(x: float, count: int, colour: str, label: str) -> Line:
    """An upright line through so many rows, with gaps for their captions."""
    heights = np.add.outer(-np.arange(count), [0.22, -0.4, np.nan]).ravel()
    return Line(np.full(len(heights), x), heights, colour, label, width=2)


def measured(rates: Sequence[tuple[float, float, float]], heights: Iterable[int], colour: str) -> list[Mark]:
    """Rates with their intervals, in rows."""
    middles, lows, highs = np.array(rates).T
    at = np.array(list(heights), float)
    whiskers = np.column_stack([lows, highs, np.full(len(at), np.nan)]).ravel()
    return [
        Line(whiskers, at.repeat(3), colour, width=3),
        Dots(middles, at, colour, "measured, with 95% interval", size=9),
    ]


def by_seed(
    title: str, x: Axis, groups: Mapping[str, ArrayLike], colours: Sequence[str], *more: Mark
) -> Chart:
    """A named row for each group, with a dot for each seed, spread out so that equal ones show."""
    axis, captions = rows(list(groups))
    dots = [
        Dots(values, np.linspace(0.14, -0.26, np.size(values) + 2)[1:-1] - row, colour, size=9)
        for row, (values, colour) in enumerate(zip(groups.values(), colours, strict=False))
    ]
    return Chart(title, x, axis, [*more, *dots, *captions])


def outline(grids: Sequence[Floats], inside: Mask, colour: str, label: str = "") -> Line:
    """The edge of a set of nodes."""
    found = contour_generator(grids[0], grids[1], inside.T.astype(float), line_type="ChunkCombinedNan").lines(
        0.5
    )
    points = np.empty((0, 2)) if (joined := found[0][0]) is None else np.asarray(joined)
    return Line(points[:, 0], points[:, 1], colour, label, width=1.5)


@dataclass(frozen=True)
class Region:
    """With `values`, it is shaded from its colour to that colour's strong twin."""

    nodes: Mask
    colour: str
    label: str = ""
    values: Floats | None = None
    shades: Floats | None = None
    """From 0 to 1, where the values' own range is not the scale."""
    highlight: str | None = None
    """The colour of the markers that stand on its nodes while they are too few to see."""


@dataclass(frozen=True)
class Field:
    """Even grids for x and y, and regions over their nodes. A later region covers an earlier one."""

    grids: Sequence[Floats]
    regions: Sequence[Region]


@dataclass(frozen=True)
class Picture:
    title: str
    _: KW_ONLY
    room: float = 1
    """Its share of the width."""
    is_banner: bool = False
    """A banner has a low row to itself."""


@dataclass(frozen=True)
class Chart(Picture):
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    field: Field | None = None
    click: tuple[str, str] | None = None
    """The settings that a click sets to its x and y."""
    has_axes: bool = True
    is_square: bool = False
    is_dragged: bool = False
    """Whether a held pointer keeps clicking."""


@dataclass(frozen=True)
class Board(Picture):
    """Arrays are by state, or by state and action."""

    world: World
    key: Sequence[str]
    """Entries of assets/js/board/key.js."""
    time_to_failure: Ints | None = None
    measure: Ints | None = None
    measure_is_estimate: bool = False
    values: Floats | None = None
    values_mean: Literal["risk", "chance of staying"] | None = None
    """Where they are probabilities. The board then says nothing of viability."""
    action_values: Floats | None = None
    arrows: Mask | None = None
    arrows_mean: str = "best"
    chances: Floats | None = None
    critical: Mask | None = None
    flagged: Mask | None = None
    marks: Mapping[str, Mask] = field(default_factory=dict)
    path: Sequence[int] = ()
    kernel_is_final: bool = True
    click: str | None = None
    """The setting that a click sets to its cell."""


@dataclass(frozen=True)
class Words(Picture):
    markdown: str


@dataclass(frozen=True)
class Film:
    clock: Sequence[str]
    """What time it is at each frame."""
    seconds: float
    starts_itself: bool = True


@dataclass(frozen=True)
class Scene:
    pictures: Sequence[Picture]
    figures: Mapping[str, str] = field(default_factory=dict)
    """A few numbers to read off, by their names."""
    film: Film | None = None
    shares_key: bool = False
    """Whether one key, under all the pictures, serves all that are of the first one's kind."""
