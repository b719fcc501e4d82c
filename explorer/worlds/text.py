"""Maps as text: the built-in ones, files, and whatever people paste."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from explorer.decoding import decode_text
from explorer.errors import InputError, quoted
from explorer.worlds import gym
from explorer.worlds.grid import GridWorld, Tile
from explorer.worlds.map_rows import RowReader, WrittenRow, number_rows, split_rows
from explorer.worlds.world import World

BUILT_IN = {
    "cliff": "Cliff",
    "chain": "Chain",
    "trapdoor": "Trapdoor",
    "cliff-walk": "Classic cliff walk",
    "lake": "Lake with a dock",
}
"""Names and titles."""

MOST_CELLS = 1_000_000
MOST_CHARACTERS = 8 * MOST_CELLS

_MAX_FILE_BYTES = 2 * MOST_CHARACTERS + 2
"""UTF-16 takes two bytes for a character, and two for its byte-order mark."""
_TOO_MANY_CHARACTERS = f"The map is too large: the limit is {MOST_CHARACTERS:,} characters."


def load_world(source: str | os.PathLike[str]) -> World:
    """A built-in world by name, gym: and a Gymnasium id, or the map in a text file."""
    if not isinstance(source, str | os.PathLike):
        raise InputError(
            f"source must be a world's name or a file's path, not a {type(source).__name__}. "
            "For the rows of a map, use parse_map; for an environment, use from_gymnasium."
        )
    if isinstance(source, str) and source in BUILT_IN:
        return built_in(source)
    if isinstance(source, str) and source.lower().startswith(gym.PREFIX):
        return gym.named_world(source)
    return _map_file(source)


def _map_file(source: str | os.PathLike[str]) -> GridWorld:
    try:
        with Path(source).open("rb") as file:
            content = file.read(_MAX_FILE_BYTES + 1)
    except FileNotFoundError, ValueError:
        raise InputError(
            f"There is no map file or built-in world {str(source)!r}. Built in: {', '.join(BUILT_IN)}."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot read {source}: {error.strerror}.") from None
    try:
        if len(content) > _MAX_FILE_BYTES:
            raise InputError(_TOO_MANY_CHARACTERS)
        return parse_map(decode_text(content))
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


@cache
def built_in(name: str) -> GridWorld:
    return parse_map((Path(__file__).with_name("maps") / f"{name}.txt").read_text("utf-8"))


def parse_map(text: str | Iterable[Iterable[str | bytes]]) -> GridWorld:
    """Read a map from `text`: a string with one row to a line, or a list or array of rows.

    Letter case, blank lines, and spaces or CSV punctuation between cells are free.
    Raises InputError, with the line or row, for anything that is not exactly one map.
    """
    if not isinstance(text, str):
        return _build_world(number_rows(_convert_rows(text)))
    if len(text) > MOST_CHARACTERS:
        raise InputError(_TOO_MANY_CHARACTERS)
    return _build_world(split_rows(text.removeprefix("\ufeff")))


def _convert_rows(rows: Any) -> list[str]:
    """Each row is a string, or a sequence of characters such as a row of FrozenLake's `desc`."""
    try:
        if not isinstance(rows, list | tuple | np.ndarray):
            raise TypeError
        return [
            row
            if isinstance(row, str)
            else ",".join(cell.decode() if isinstance(cell, bytes) else cell for cell in row)
            for row in rows
        ]
    except TypeError, UnicodeDecodeError:
        raise InputError(
            f"text must be a string, or a list of rows of tile characters, not {quoted(rows)}."
        ) from None


def _build_world(written_rows: Iterable[WrittenRow]) -> GridWorld:
    reader = RowReader()
    rows: list[str] = []
    first_location = start_location = ""
    for written in written_rows:
        if not (row := reader.read_tiles(written)):
            continue
        first_location = first_location or written.location
        if rows and len(row) != len(rows[0]):
            raise written.make_error(
                f"has {len(row)} cells, but {first_location} has {len(rows[0])}. Every row must be as long "
                "as the others. A space or an empty cell is not a tile: write . for floor."
            )
        if Tile.START in row:
            if start_location or row.count(Tile.START) > 1:
                raise written.make_error(
                    f"has a second start S; the first is on {start_location or written.location}. "
                    "A map has exactly one."
                )
            start_location = written.location
        rows.append(row)
        if len(rows) * len(row) > MOST_CELLS:
            raise InputError(f"The map is too large: by {written.location} it has over {MOST_CELLS:,} cells.")
    reader.check_blanks()
    if not rows:
        raise InputError("The map is empty.")
    if not start_location:
        raise InputError("The map has no start. Mark one floor cell with S.")
    return GridWorld(tuple(rows))
