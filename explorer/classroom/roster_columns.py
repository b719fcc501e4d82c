"""Guessing which row of a roster holds the column titles, and what each column means."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from statistics import mode
from typing import Literal

from explorer.classroom.spreadsheets import MAX_COLUMNS, MAX_ROWS_ABOVE_HEADER, Row
from explorer.classroom.texts import MOST_CHARACTERS, tidied
from explorer.errors import InputError, quoted

type Field = Literal["name", "first", "last", "student_id", "login", "email", "canvas_id", "sections"]

EMAIL_ADDRESS = re.compile(r"[^@\s]+@[^@\s]+")
_TITLES: dict[Field, str] = {
    "name": "name, full name, student, student name, participant, display name",
    "first": "first name, first names, given name, given names, forename, first, vorname, prénom, nombre",
    "last": "last name, surname, family name, last, nachname, nom, apellidos",
    "student_id": "student id, sis user id, id number, student number, student no, matriculation number, "
    "matrikelnummer, id-nummer, número de id, numéro d'identification, org defined id, sid, user id, id",
    "login": "login, sis login id, login id, username, netid",
    "email": "email, email address, mail, student email, e-mail-adresse",
    "canvas_id": "canvas id, canvas user id",
    "sections": "section, sections, section name, group, groups, gruppe, gruppen",
}


@dataclass(frozen=True)
class Layout:
    header_line: int
    """0 if the file has no column titles."""
    titles: Row
    columns: dict[Field, int]
    """The index of each field's column."""

    @property
    def has_names(self) -> bool:
        return _has_names(self.columns)


def normalise_title(title: str) -> str:
    return "".join(filter(str.isalnum, tidied(title[:100]).casefold()))


_MEANINGS = {field: list(map(normalise_title, titles.split(", "))) for field, titles in _TITLES.items()}


def score_header(row: Row) -> int:
    """The number of known titles in `row`, or 0 if it has none for the name."""
    columns = _match_titles(row[:MAX_COLUMNS])
    return len(columns) if _has_names(columns) else 0


def find_layout(
    rows: Mapping[int, Row], header_line: int | None = None, columns: Mapping[Field, int] | None = None
) -> Layout:
    """The layout of `rows`, with `header_line` and `columns` guessed unless the instructor chose them."""
    if header_line is None:
        header_line = _find_header_line(dict(islice(rows.items(), MAX_ROWS_ABOVE_HEADER + 1)))
    header = rows.get(header_line, [])
    if len(header) > MAX_COLUMNS:
        raise InputError(f"The file has over {MAX_COLUMNS:,} columns. Remove those that are not needed.")
    titles = [tidied(title[:MOST_CHARACTERS]) for title in header]
    if columns is not None:
        return Layout(header_line, titles, dict(columns))
    matched = _match_titles(titles)
    body = [row for number, row in islice(rows.items(), 50) if number > header_line]
    if "email" not in matched and (index := _find_email_column(body, set(matched.values()))) is not None:
        matched["email"] = index
    return Layout(header_line, titles, matched)


def check_titles(layout: Layout) -> None:
    """Raise InputError if a guessed column has a twin, which could as well be the right one."""
    titles = list(map(normalise_title, layout.titles))
    for index in layout.columns.values():
        if index < len(titles) and titles[index] and titles.count(titles[index]) > 1:
            raise InputError(
                f"Two columns are called {quoted(layout.titles[index])}. Choose the one to read."
            )


def _find_header_line(rows: Mapping[int, Row]) -> int:
    """The row with the most known titles, or else the first full row if it holds no data."""
    if score_header(rows[line := max(rows, key=lambda number: score_header(rows[number]))]):
        return line
    widths = {number: sum(map(bool, row)) for number, row in rows.items()}
    usual_width = mode(reversed(widths.values()))
    line = next(number for number, width in widths.items() if width >= usual_width)
    is_data = usual_width == 1 or any(re.search(r"@|\d{3}", cell) for cell in rows[line][:5])
    return max((number for number in rows if number < line), default=0) if is_data else line


def _find_email_column(body: list[Row], used: set[int]) -> int | None:
    for index in range(min(MAX_COLUMNS, max(map(len, body), default=0))):
        cells = [row[index].strip() for row in body if index < len(row) and row[index].strip()]
        if index not in used and cells and all(map(EMAIL_ADDRESS.fullmatch, cells)):
            return index
    return None


def _match_titles(header: Row) -> dict[Field, int]:
    """Of two columns that could mean the same, the one whose title comes first in _TITLES."""
    titles = list(map(normalise_title, header))
    columns = {
        field: titles.index(title)
        for field, known in _MEANINGS.items()
        for title in reversed(known)
        if title in titles
    }
    is_canvas = "id" in titles and (
        {"sisuserid", "sisloginid"} & set(titles) or {"student", "section"} <= set(titles)
    )
    if is_canvas:
        columns["canvas_id"] = titles.index("id")
        if columns["student_id"] == columns["canvas_id"]:
            del columns["student_id"]
    if (
        "name" in columns
        and ("first" in columns) != ("last" in columns)
        and titles[columns["name"]] == "name"
    ):
        columns["last" if "first" in columns else "first"] = columns.pop("name")
    return columns


def _has_names(columns: Mapping[Field, int]) -> bool:
    return "name" in columns or ("first" in columns and "last" in columns)
