"""From a world and its settings to everything that the page shows. Safe to call from any thread."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from orjson import Fragment

from explorer.cliff.analysis import Analysis, analyse
from explorer.cliff.journeys import IntendedPath, intended_path
from explorer.cliff.scenarios import scenarios
from explorer.cliff.settings import DECLARED
from explorer.cliff.state import MOST_COLUMNS, MOST_MAP_CHARACTERS, MOST_ROWS
from explorer.cliff.verdict import verdict
from explorer.ui.board import board_scene
from explorer.ui.cliff.discount_chart import discount_cursor
from explorer.ui.cliff.formulas import formulas
from explorer.ui.cliff.ruler import ruler
from explorer.ui.cliff.sliders import build_slider_states, slider
from explorer.ui.cliff.zb_chart import zb_cursor, zb_data
from explorer.ui.json_text import to_json
from explorer.worlds.grid import GridWorld
from explorer.worlds.text import BUILT_IN


@dataclass(frozen=True)
class Picture:
    analysis: Analysis
    curves: str
    frame: dict[str, Any]


def picture(world: GridWorld, settings: dict[str, float]) -> Picture:
    return _picture(world, tuple(settings.items()))


@lru_cache(maxsize=64)
def _picture(world: GridWorld, pairs: tuple[tuple[str, float], ...]) -> Picture:
    """A hall tends to look at the same case."""
    settings = dict(pairs)
    others = tuple(item for item in settings.items() if item[0] != "penalty")
    at_zero, curves = _whatever_the_penalty(world, others)
    analysis = at_zero.at_penalty(settings["penalty"])
    path = intended_path(analysis)
    frame = {
        "verdict": verdict(analysis),
        "scene": Fragment(to_json(board_scene(analysis, path))),
        "outcome": outcome(settings, path),
        "ending": path.ending,
        "ruler": ruler(analysis),
        "formulas": formulas(analysis),
        "hasSlip": settings["slip"] > 0,
        "cursors": {"zb": zb_cursor(analysis), "discount": discount_cursor(settings["discount"])},
        "settings": build_slider_states(analysis),
        "rows": world.rows,
        "kernelSize": analysis.kernel_size,
    }
    return Picture(analysis, curves, frame)


def outcome(settings: dict[str, float], path: IntendedPath) -> str:
    return f"{'Barring slips,' if settings['slip'] else 'From S'} the agent {path.outcome}"


@lru_cache(maxsize=128)
def _whatever_the_penalty(world: GridWorld, settings: tuple[tuple[str, float], ...]) -> tuple[Analysis, str]:
    analysis = analyse(world, penalty=0, **dict(settings))
    return analysis, to_json(zb_data(analysis))


@lru_cache(maxsize=1)
def page_spec() -> str:
    """What never changes."""
    return to_json(
        {
            "sliders": [slider(name) for name in DECLARED],
            "worlds": BUILT_IN,
            "scenarios": {name: {"title": one.title, "note": one.note} for name, one in scenarios().items()},
            "limits": {"rows": MOST_ROWS, "columns": MOST_COLUMNS, "characters": MOST_MAP_CHARACTERS},
        }
    )
