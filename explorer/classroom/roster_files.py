"""Reading the students of a roster, as an LMS exports it or as a spreadsheet holds it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

import pydantic

from explorer.classroom.joining import IDENTIFIERS, MOST_STUDENTS
from explorer.classroom.roster_columns import (
    EMAIL_ADDRESS,
    Field,
    Layout,
    check_titles,
    find_layout,
    normalise_title,
    score_header,
)
from explorer.classroom.spreadsheets import (
    ENCODINGS,
    MAX_ROWS_ABOVE_HEADER,
    Row,
    Spreadsheet,
    read_spreadsheet,
)
from explorer.classroom.texts import line, name_key, tidied
from explorer.errors import InputError, one_of, quoted
from explorer.store.class_records import Details

MOST_BYTES = 5 * 1024 * 1024
KEYS = IDENTIFIERS | {"canvas_id": "Canvas ID"}
"""No two students of a class share one."""
WORDS = {"name": "name", "first": "first name", "last": "last name", **KEYS, "sections": "sections"}

type SectionSeparator = Literal["sentence", "comma", "semicolon", "none"]

_SECTION_SEPARATORS = {
    "sentence": r"(,? and |, )",
    "comma": r"([,;])",
    "semicolon": r"(;)",
    "none": r"(?!)()",
}
_MAX_SECTIONS = 50
_MOST_FAULTS_TOLD = 5
_CANVAS_ROWS = {name_key(name) for name in ("Points Possible", "Manual Posting", "Muted", "Test Student")}
_CANVAS_TEST_LOGIN = re.compile("[0-9a-f]{40}")
_MAX_ROWS = 4 * MOST_STUDENTS + MAX_ROWS_ABOVE_HEADER
"""Some exports have a row for each of a student's sections."""
_TOTALS = {"total", "totals", "grandtotal"}
_ROUNDED_BY_A_SPREADSHEET = re.compile(r"\d[.,]?\d*E\+\d+", re.IGNORECASE)
_WITH_A_POINT = re.compile(r"^(\d+)[.,]0+$")
_DEFUSED = re.compile(r"^'(?=[=+@-])")
_KEPT_AS_TEXT = re.compile(r"""^(?:="([^"]*)"|'(\d+))$""")
"""Two ways to keep a spreadsheet from dropping the leading zeros of an ID."""
_ACCOUNT_SUFFIX = re.compile(r" \(account \d+\)$")
"""Our own file for Canvas puts it after some names."""


class RosterOptions(pydantic.BaseModel):
    """What the instructor chose in the preview. Whatever is None is guessed."""

    encoding: str | None = None
    sheet_index: Annotated[int, pydantic.Field(ge=0)] | None = None
    header_line: Annotated[int, pydantic.Field(ge=0)] | None = None
    columns: dict[Field, Annotated[int, pydantic.Field(ge=0)]] | None = None
    section_separator: SectionSeparator | None = None


@dataclass(frozen=True)
class RosterTable:
    """A file's cells and their layout, which the preview shows even if no student can be read from them."""

    spreadsheet: Spreadsheet
    layout: Layout
    options: RosterOptions

    @property
    def body(self) -> dict[int, Row]:
        return {
            number: row for number, row in self.spreadsheet.rows.items() if number > self.layout.header_line
        }

    @property
    def has_doubtful_header(self) -> bool:
        """Whether the line taken for the column titles has no known one, and so may be a student."""
        is_guessed = self.options.header_line is None and self.layout.header_line > 0
        return is_guessed and not score_header(self.layout.titles)

    @property
    def section_separator(self) -> SectionSeparator:
        """Canvas writes a student's sections as a sentence: "A, B, and C"."""
        return self.options.section_separator or (
            "sentence" if "canvas_id" in self.layout.columns else "comma"
        )


@dataclass(frozen=True)
class Roster:
    students: dict[int, Details]
    """By line of the file."""
    skipped: dict[int, str]

    @property
    def odd_lines(self) -> list[int]:
        """Those with no identifier, where others have one. A note under the table would be such a line."""
        bare = [number for number, one in self.students.items() if not any(getattr(one, key) for key in KEYS)]
        return bare if len(bare) < len(self.students) else []


def read_table(content: bytes, options: RosterOptions | None = None) -> RosterTable:
    options = options or RosterOptions()
    encoding = options.encoding and one_of("encoding", options.encoding, list(ENCODINGS))
    spreadsheet = read_spreadsheet(content, score_header, _MAX_ROWS + 1, encoding, options.sheet_index)
    if not spreadsheet.rows:
        raise InputError("The file is empty.")
    if len(spreadsheet.rows) > _MAX_ROWS:
        raise InputError(f"The file has too many rows: a class takes {MOST_STUDENTS:,} students.")
    return RosterTable(
        spreadsheet, find_layout(spreadsheet.rows, options.header_line, options.columns), options
    )


def read_roster(table: RosterTable) -> Roster:
    """The students of `table`. Raises InputError with the first faults, by line, if any row is invalid."""
    layout = table.layout
    if not layout.has_names:
        raise InputError("Choose the column that holds the name, or the two for the first and the last name.")
    if table.options.columns is None:
        check_titles(layout)
    cells_by_line = _extract_cells(table)
    sections = _split_sections({cells.get("sections", "") for cells in cells_by_line.values()}, table)
    titles = list(map(normalise_title, layout.titles))
    students: dict[int, Details] = {}
    first_lines: dict[Details, int] = {}
    skipped, faults = {}, []
    for number, row in table.body.items():
        cells = cells_by_line[number]
        try:
            if not table.spreadsheet.sheet_names and _is_too_long(row, table):
                raise InputError("It has more cells than there are titles. A name with a comma needs quotes.")
            if note := _why_no_student(row, cells, titles, is_first=not students):
                skipped[number] = note
                continue
            own_sections = sections[cells.pop("sections", "")]
            details = tidy_details(cells, own_sections)
            first = first_lines.setdefault(details.model_copy(update={"sections": ()}), number)
            if first == number or not any(getattr(details, key) for key in KEYS):
                students[number] = details
            else:
                students[first] = tidy_details(cells, [*students[first].sections, *own_sections])
                skipped[number] = f"the student of line {first} again"
        except InputError as error:
            faults.append(f"Line {number}: {error}")
    refuse_if_any(faults + _twins(students))
    if not students:
        raise InputError("There is no student below the column titles.")
    if len(students) > MOST_STUDENTS:
        raise InputError(f"The file has too many rows: a class takes {MOST_STUDENTS:,} students.")
    return Roster(students, skipped)


def tidy_details(cells: Mapping[str, str], sections: Iterable[str]) -> Details:
    found = {key: line(f"The {WORDS[key]}", text, may_be_empty=True) for key, text in cells.items()}
    for key in KEYS.keys() & found.keys():
        found[key] = _WITH_A_POINT.sub(r"\1", found[key])
        if _ROUNDED_BY_A_SPREADSHEET.fullmatch(found[key]):
            raise InputError(
                f"A spreadsheet has rounded the {KEYS[key]} to {found[key]}. Format that column as text."
            )
    if found.get("email") and not EMAIL_ADDRESS.fullmatch(found["email"]):
        raise InputError(f"{quoted(found['email'])} is not an e-mail address.")
    names = dict.fromkeys(
        filter(None, (line("A section's name", text, may_be_empty=True) for text in sections))
    )
    if len(names) > _MAX_SECTIONS:
        raise InputError(f"A student can be in {_MAX_SECTIONS} sections at most, not {len(names)}.")
    first, last = found.pop("first", ""), found.pop("last", "")
    name = f"{last}, {first}" if first and last else found.get("name") or first or last
    return Details(**found | {"name": line("The name", name)}, sections=tuple(names))


def _extract_cells(table: RosterTable) -> dict[int, dict[str, str]]:
    """By line, the text of each field, without the marks that exports add."""
    body = table.body
    cells_by_line: dict[int, dict[str, str]] = {number: {} for number in body}
    for field, index in table.layout.columns.items():
        texts = [_DEFUSED.sub("", row[index]) if index < len(row) else "" for row in body.values()]
        if field in KEYS:
            texts = [_KEPT_AS_TEXT.sub(r"\1\2", text) for text in texts]
        if field in KEYS and all(text.startswith("#") for text in texts if text):  # As in Brightspace.
            texts = [text.removeprefix("#") for text in texts]
        for cells, text in zip(cells_by_line.values(), texts, strict=True):
            cells[field] = _ACCOUNT_SUFFIX.sub("", text) if field == "name" else text
    return cells_by_line


def _split_sections(texts: set[str], table: RosterTable) -> dict[str, list[str]]:
    """The sections in each of `texts`.

    No student is in one section twice, so a piece that repeats in a cell starts a longer name, as in
    "Safety and Control 1 and Safety and Control 2". No cell is split after such a piece.
    """
    separator = re.compile(_SECTION_SEPARATORS[table.section_separator])
    pieces = {text: separator.split(text, maxsplit=4 * _MAX_SECTIONS) for text in texts}
    names_by_text = ([piece.strip() for piece in split[::2]] for split in pieces.values())
    prefixes = {name for names in names_by_text for name in names if name and names.count(name) > 1}
    sections: dict[str, list[str]] = {}
    for text, split in pieces.items():
        sections[text] = names = [split[0]]
        for previous, between, piece in zip(split[:-1:2], split[1::2], split[2::2], strict=True):
            if previous.strip() in prefixes and previous.strip() != piece.strip():
                names[-1] += between + piece
            else:
                names.append(piece)
    return sections


def _is_too_long(row: Row, table: RosterTable) -> bool:
    """Whether `row` has cells beyond the last title and the last column that is read."""
    titles, columns = table.layout.titles, table.layout.columns
    if not any(titles) or len(row) <= max(columns.values()) + 1:
        return False
    title_count = next(index for index in range(len(titles), 0, -1) if titles[index - 1])
    return any(map(str.strip, row[max(title_count, max(columns.values()) + 1) :]))


def _why_no_student(row: Row, cells: dict[str, str], titles: list[str], *, is_first: bool) -> str | None:
    label = tidied(next((cell for cell in row if cell.strip()), "")[:100])
    name = name_key(tidied(" ".join(cells.get(key, "")[:100] for key in ("name", "first", "last"))))
    login = cells.get("login", "").strip()
    if len(row) == len(titles) and all(normalise_title(a) == b for a, b in zip(row, titles, strict=True)):
        return "the column titles again"
    if "canvas_id" in cells and (
        name in _CANVAS_ROWS
        or not "".join(cells.values()).strip()
        or (_CANVAS_TEST_LOGIN.fullmatch(login) and not cells.get("student_id", "").strip())
        or (is_first and not any(cells.get(key, "").strip() for key in KEYS) and _has_only_maxima(row))
    ):
        return f"Canvas’s {quoted(label)}"
    if login.endswith("_previewuser"):
        return "Blackboard’s preview user"
    if normalise_title(label) in _TOTALS and "@" not in cells.get("email", "") and not login:
        return f"a row of totals, {quoted(label)}"
    return None


def _has_only_maxima(row: Row) -> bool:
    """Whether `row` looks like a translated Points Possible row: a label, blanks, then numbers."""
    return not "".join(row[1:3]).strip() and any(re.fullmatch(r"\d+[.,]\d\d", cell) for cell in row[3:])


def _twins(students: dict[int, Details]) -> list[str]:
    faults: list[str] = []
    first_with: dict[tuple[str, str], int] = {}
    for number, student in students.items():
        keys = {key: value.lower() for key in KEYS if (value := getattr(student, key))}
        for key, value in (keys or {"name": name_key(student.name)}).items():
            if (other := first_with.setdefault((key, value), number)) != number:
                advice = (
                    "Add a column of student IDs, or remove one." if key == "name" else "Mend or remove one."
                )
                faults.append(
                    f"Lines {other} and {number} have the same {WORDS[key]}, "
                    f"{quoted(getattr(student, key))}. {advice}"
                )
                break
    return faults


def refuse_if_any(faults: list[str]) -> None:
    if faults:
        more = [f"There are {len(faults) - _MOST_FAULTS_TOLD:,} more."] * (len(faults) > _MOST_FAULTS_TOLD)
        raise InputError("\n".join(["Nothing was imported.", *faults[:_MOST_FAULTS_TOLD], *more]))
