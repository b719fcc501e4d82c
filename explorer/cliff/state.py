"""Everything that a person can set on the explorer, with no widgets, and its form as a link."""

import difflib
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl

import param

from explorer.cliff.scenarios import scenarios
from explorer.cliff.settings import DECLARED, DEFAULTS, Settings, read_setting
from explorer.errors import InputError, one_of, quoted
from explorer.figures import counted
from explorer.worlds.editing import painted, resized
from explorer.worlds.grid import GridWorld, Tile
from explorer.worlds.text import BUILT_IN, built_in, parse_map

MOST_COLUMNS, MOST_ROWS = 30, 20
MOST_MAP_CHARACTERS = 10_000
PANELS = ("zb", "discount", "editor")

_SIZE_LIMIT = f"The page takes up to {MOST_COLUMNS} columns by {MOST_ROWS} rows; the command line takes more."
ROW_BREAK = "-"
_LINK_KEYS = ("scenario", "world", "map", *DECLARED, "panel")
"""In the order of reading: a scenario sets everything, and later keys override it."""


class ExplorerState(Settings):
    world = param.ClassSelector(class_=GridWorld, default=built_in("cliff"), instantiate=False)
    scenario = param.String(default=None, allow_None=True)
    panel = param.String(default=PANELS[0], doc="What stands beside the board.")

    @property
    def settings(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in DECLARED}

    @property
    def world_name(self) -> str | None:
        return next((name for name in BUILT_IN if built_in(name) == self.world), None)

    def change(self, key: str, value: Any) -> None:
        """Apply one change, as it comes from a link or from the page. Bad input changes nothing."""
        match key, value:
            case name, str(text) if name in DECLARED:
                setattr(self, name, read_setting(name, text))
            case "reset", _:
                self.param.update(**DEFAULTS, scenario=None)
            case "link", str(query):
                other = state_from(query)
                self.param.update(
                    **other.settings, world=other.world, scenario=other.scenario, panel=other.panel
                )
            case "scenario", "":
                self.scenario = None
            case "scenario", str(name):
                scenario = scenarios()[one_of("scenario", name, list(scenarios()))]
                self.param.update(**scenario.settings, world=scenario.world, scenario=name.strip().lower())
            case "world", str(name):
                self.world = built_in(one_of("world", name, list(BUILT_IN)))
            case "panel", str(name):
                self.panel = one_of("panel", name, list(PANELS))
            case "map", str(text):
                self.world = parse_small_map(text)
            case "paint", [str(tile), int(row), int(column)] if tile in list(Tile):
                self.world = painted(self.world, Tile(tile), (row, column))
            case "size", [int(height), int(width)]:
                _check_size(height, width)
                self.world = resized(self.world, height, width)
            case "size", _:
                raise InputError("The numbers of columns and rows must be whole numbers.")
            case _:
                raise InputError(f"Cannot set {quoted(key)} to {quoted(value)}.")
        if self.scenario and not scenarios()[self.scenario].describes(self.world, self.settings):
            self.scenario = None

    def follow_link(self, query: Mapping[str, str]) -> list[str]:
        """Take what is good in a link's query, and return a notice for each part that is not."""
        notices = []
        for key in _LINK_KEYS:
            if key in query:
                try:
                    self.change(key, query[key].replace(ROW_BREAK, "\n") if key == "map" else query[key])
                except InputError as error:
                    notices.append(f"The link’s {key} was ignored. {error}")
        for key in query:
            if key not in _LINK_KEYS and (
                meant := difflib.get_close_matches(key.lower(), _LINK_KEYS, 1, 0.8)
            ):
                notices.append(f"The link’s {quoted(key)} was ignored. Did you mean {meant[0]}?")
        return notices

    def link(self) -> dict[str, str | None]:
        """The query that restores this state. None marks a key to leave out."""
        name = self.world_name
        base = scenarios()[self.scenario].settings if self.scenario else DEFAULTS
        query: dict[str, str | None] = {
            "scenario": self.scenario,
            "world": None if name == "cliff" else name,
            "map": None if name else ROW_BREAK.join(self.world.rows),
        }
        for key, value in self.settings.items():
            # Chat programs cut a trailing dot from a link, so a map is never its last part.
            is_implied = value == base[key] == DEFAULTS[key] and (name or key != "penalty")
            query[key] = None if is_implied else repr(value).removesuffix(".0")
        return query | {"panel": None if self.panel == PANELS[0] else self.panel}


def state_from(query: str) -> ExplorerState:
    """Unlike a page, it refuses a link with any fault."""
    state = ExplorerState()  # type: ignore[no-untyped-call]
    if faults := state.follow_link(dict(parse_qsl(query))):
        raise InputError(faults[0].replace("was ignored", "cannot be used"))
    return state


def parse_small_map(text: str) -> GridWorld:
    if len(text) > MOST_MAP_CHARACTERS:
        raise InputError(f"The map has over {MOST_MAP_CHARACTERS:,} characters. {_SIZE_LIMIT}")
    world = parse_map(text)
    _check_size(*world.shape)
    return world


def _check_size(height: int, width: int) -> None:
    if width > MOST_COLUMNS or height > MOST_ROWS:
        raise InputError(
            f"{counted(width, 'column')} by {counted(height, 'row')} is too large. {_SIZE_LIMIT}"
        )
