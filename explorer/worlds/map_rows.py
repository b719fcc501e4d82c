"""Splitting a written map into rows of tiles. A layout that could mean two different maps is refused."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from explorer.errors import InputError, quoted
from explorer.worlds.grid import Tile

_SYMBOLS = "".join(Tile) + "FH"
_CANONICAL = str.maketrans({"F": Tile.FLOOR, "H": Tile.FAILURE})
_QUOTES_TO_NOTHING = str.maketrans("", "", "\"'")
_UNKNOWN = re.compile(rf"""[^{re.escape(_SYMBOLS + _SYMBOLS.lower())},;"'\s]""")
_DELIMITER = re.compile(r"[,;\t]")
_FLOOR = re.compile(r"[.Ff]")
_LIST_LITERAL = re.compile(r"\s*+(?:\w++\s*+=\s*+)?[\[(](.*)[\])]\s*+", re.DOTALL)
_BETWEEN_INNER_LISTS = re.compile(r"[\])][\s,]*+[\[(]")
_BETWEEN_QUOTED_ITEMS = re.compile(r"""(?<=["'])(?:\s*+[,;]|[ \t\r]*+\n)\s*+(?=["'])""")
_BETWEEN_ITEMS = re.compile(r"[,;\r\n]")
_BLANK_CELL = "has an empty cell. Write . for floor."
_LEGEND = "Use . or F (floor), S (start), G (goal), D (dock), ~ (slope), X or H (failure) and # (wall)."


@dataclass(frozen=True, slots=True)
class WrittenRow:
    location: str
    """Such as "line 3" or "row 3", for error messages."""
    text: str

    def make_error(self, complaint: str) -> InputError:
        return InputError(f"{self.location.capitalize()} {complaint}")


def split_rows(text: str) -> Iterator[WrittenRow]:
    """One row for each line of `text`, or for each item if `text` is a list as Python or JSON writes it."""
    if literal := _LIST_LITERAL.fullmatch(text):
        items = literal[1].strip().removesuffix(",")
        if items.startswith(("[", "(")) and items.endswith(("]", ")")):
            return number_rows(row.strip() for row in _BETWEEN_INNER_LISTS.split(items[1:-1]))
        if items.startswith(("'", '"')):
            return number_rows(_BETWEEN_QUOTED_ITEMS.split(items))
        text = "\n".join(row.strip() for row in items.split(";"))  # As in MATLAB.
    has_quotes = '"' in text or "'" in text
    if ("," in text or ";" in text) and (has_quotes or len(text.strip().splitlines()) == 1):
        rows = [item.strip() for item in _BETWEEN_ITEMS.split(text) if item.strip()]
        if all(len(row.strip("\"'")) > 1 and len(row.split()) == 1 for row in rows):
            return number_rows(rows)
    return (WrittenRow(f"line {i}", line) for i, line in enumerate(text.splitlines(), start=1) if line)


def number_rows(rows: Iterable[str]) -> Iterator[WrittenRow]:
    return (WrittenRow(f"row {i}", row) for i, row in enumerate(rows, start=1))


class RowReader:
    """Reads the rows of one map in order, and checks that no blank among them can stand for a cell."""

    def __init__(self) -> None:
        self._margins: dict[int, WrittenRow] = {}
        self._gap_widths: dict[int, WrittenRow] = {}
        self._indents: dict[int, WrittenRow] = {}
        self._line_lengths: set[int] = set()
        self._last_blank_row: WrittenRow | None = None
        self._inner_blank_row: WrittenRow | None = None
        self._has_floor = False

    def read_tiles(self, row: WrittenRow) -> str:
        """The tiles of `row`, which are none if it holds only white space and delimiters."""
        text = row.text
        if text.strip(_SYMBOLS):
            _check_characters(row)
            text = text.translate(_QUOTES_TO_NOTHING)
        fields = [field.strip() for field in _DELIMITER.split(text)]
        filled = [index for index, field in enumerate(fields) if field]
        if not filled:
            if len(fields) > 1 and self._margins:
                self._last_blank_row = row
            return ""
        # A spreadsheet pads rows with delimiters on either side. Only a gap between cells is a blank cell.
        if filled[-1] - filled[0] >= len(filled) and not _is_padded_with_tabs(text):
            raise row.make_error(_BLANK_CELL)
        cells = " ".join(fields).split()
        tiles = "".join(cells)
        if 1 < len(cells) < len(tiles):
            group = next(cell for cell in cells if len(cell) > 1)
            raise row.make_error(
                f"has separators between some tiles, but not inside {quoted(group)}. "
                "Write one row to a line, with . for floor and no empty cell."
            )
        if 1 < len(filled) < len(cells) or {",", ";"} <= set(text.strip(",; \t")):
            raise row.make_error("has two kinds of separator. Write one row to a line.")
        is_tab_indent = len(cells) == 1 and not text.strip().strip(_SYMBOLS + _SYMBOLS.lower())
        self._margins.setdefault(0 if is_tab_indent else filled[0], row)
        if len(self._margins) > 1:
            raise self._margins[max(self._margins)].make_error(_BLANK_CELL)
        if len(filled) == 1:
            for gap in set(re.findall(r"\s+", fields[filled[0]])):
                self._gap_widths.setdefault(len(gap), row)
        self._indents.setdefault(len(row.text) - len(row.text.lstrip()), row)
        self._line_lengths.add(len(row.text))
        self._inner_blank_row = self._last_blank_row
        self._has_floor = self._has_floor or bool(_FLOOR.search(tiles))
        return tiles.upper().translate(_CANONICAL)

    def check_blanks(self) -> None:
        """Refuse the rows read so far if their spaces or blank rows may stand for floor."""
        widest_gap = max(self._gap_widths, default=0)
        if len(self._gap_widths) > 1 or (widest_gap > 1 and not self._has_floor):
            raise self._gap_widths[widest_gap].make_error(_BLANK_CELL)
        if len(self._indents) > 1 and len(self._line_lengths) == 1:
            raise self._indents[max(self._indents)].make_error(_BLANK_CELL)
        if self._inner_blank_row and not self._has_floor:
            raise self._inner_blank_row.make_error(_BLANK_CELL)


def _is_padded_with_tabs(text: str) -> bool:
    """Whether commas or semicolons delimit the cells, none is blank, and tabs are only white space."""
    fields = re.split("[,;]", text.strip(",; \t"))
    return len(fields) > 1 and all(len(field.strip()) == 1 for field in fields)


def _check_characters(row: WrittenRow) -> None:
    if unknown := _UNKNOWN.search(row.text):
        character = unknown.group()
        name = "" if character.isascii() else f" ({unicodedata.name(character, 'unnamed').lower()})"
        raise InputError(
            f"{row.location.capitalize()}, column {unknown.start() + 1}: "
            f"unknown character {character!r}{name}. {_LEGEND}"
        )
