"""The gradebook as CSV: plain, and as Canvas and Moodle import it."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from anyascii import anyascii

from explorer.classroom.gradebook import Gradebook, Results
from explorer.errors import InputError
from explorer.store.class_records import Account

MOODLE_KEYS = {"student_id": "ID number", "login": "Username", "email": "Email address"}
_TO_GRADE = "to grade"
_PLAIN_COLUMNS = ["Name", "Student ID", "Login", "Email", "Section"]
_CANVAS_COLUMNS = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
_CANVAS_RESERVED_TITLES = [*_CANVAS_COLUMNS, "LastName", "FirstName", "Integration ID", "Root Account"]
_KEPT_FOR_CANVAS = re.compile(r"(Current|Final|Override) (?=Score|Points|Grade|Status)", re.IGNORECASE)
_CANVAS_ROW_LABEL = re.compile(r"(Points|Manual|Automatic) (?=Possible|Posting)", re.IGNORECASE)
_ENDS_LIKE_A_CANVAS_ID = re.compile(r"\((\d+)\)$")
# A spreadsheet that splits at semicolons would start a cell after one, too.
_STARTS_A_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+@\uff1d\uff0b\uff20\uff0d-])')
_Cell = str | float | None
_Table = list[list[_Cell]]


@dataclass(frozen=True)
class GradeFile:
    content: bytes
    extension: str


def export_plain(book: Gradebook) -> GradeFile:
    """The gradebook's page as one table, for a spreadsheet."""
    header: list[_Cell] = [*_PLAIN_COLUMNS]
    for assignment in (results.assignment for results in book.results):
        header += [f"{assignment.title}: {item.title} (of {item.points:g})" for item in assignment.items]
        header.append(f"{assignment.title}: total (of {assignment.points:g})")
    if book.results[1:]:
        header.append(f"All assignments (of {book.points:g})")
    rows = [header]
    for student in book.students:
        row: list[_Cell] = [student.name, student.student_id, student.login, student.email]
        row.append("; ".join(student.sections))
        for results in book.results:
            row += [_TO_GRADE if one.awaits_grading else one.points for one in results.grades[student.id]]
            row.append(_TO_GRADE if student.id in results.awaiting_grading else results.totals[student.id])
        if book.results[1:]:
            row.append(_TO_GRADE if book.awaits_grading(student) else book.total(student))
        rows.append(row)
    return GradeFile(_csv(rows).encode("utf-8-sig"), "csv")  # Without the mark, Excel garbles accents.


def export_canvas(book: Gradebook) -> GradeFile:
    def escape_title(title: str) -> str:
        return _ENDS_LIKE_A_CANVAS_ID.sub(r"[\1]", _KEPT_FOR_CANVAS.sub(r"\1-", title))

    titles = _make_unique_titles(book, escape_title, _CANVAS_RESERVED_TITLES)
    return _pack_files(book, book.students, partial(_build_canvas_table, titles))


def export_moodle(book: Gradebook, key: str, *, in_points: bool = False) -> GradeFile:
    """Percentages unless `in_points`, since Moodle makes a new grade item out of 100.

    Students without `key` are left out, since one unknown user fails Moodle's whole import.
    """
    titles = _make_unique_titles(book, str, [*MOODLE_KEYS.values(), "Name"])

    def build_table(students: list[Account], columns: list[Results]) -> _Table:
        rows: _Table = [[MOODLE_KEYS[key], "Name", *(titles[one.assignment.id] for one in columns)]]
        scales = [1 if in_points else 100 / one.assignment.points for one in columns]
        for student in students:
            pairs = zip(columns, scales, strict=True)
            grades = ((one.totals[student.id] or 0) * scale for one, scale in pairs)
            rows.append([getattr(student, key), student.name, *grades])
        return rows

    return _pack_files(book, [student for student in book.students if getattr(student, key)], build_table)


def make_file_stem(title: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", anyascii(title).lower()))[:40]


def _build_canvas_table(titles: dict[int, str], students: list[Account], columns: list[Results]) -> _Table:
    padding = [""] * (len(_CANVAS_COLUMNS) - 1)
    rows: _Table = [
        [*_CANVAS_COLUMNS, *(titles[one.assignment.id] for one in columns)],
        ["Points Possible", *padding, *(one.assignment.points for one in columns)],
    ]
    for student in students:
        # Canvas falls back to matching the name, which anyone can have typed, so that must match nobody.
        name = student.name if student.canvas_id else f"{student.name} (account {student.id})"
        identity = [student.canvas_id, student.student_id, student.login, " and ".join(student.sections)]
        totals = (one.totals[student.id] for one in columns)
        rows.append([_CANVAS_ROW_LABEL.sub(r"\1-", name), *identity, *totals])
    return rows


def _make_unique_titles(book: Gradebook, escape: Callable[[str], str], reserved: list[str]) -> dict[int, str]:
    """By assignment, a column title that no other has, whichever assignments one file holds."""
    titles, used = {}, set(map(str.casefold, reserved))
    for assignment in sorted(book.all_assignments, key=lambda assignment: assignment.id):
        title = _written(escape(assignment.title))
        while title.casefold() in used:
            title += f" #{assignment.id}"
        used.add(title.casefold())
        titles[assignment.id] = title
    return titles


def _pack_files(
    book: Gradebook, students: list[Account], build_table: Callable[[list[Account], list[Results]], _Table]
) -> GradeFile:
    """A blank cell erases the LMS's grade, so a file holds only students who have a grade in each column.

    Assignments with the same graded students share a CSV file. Several such files make a ZIP archive.
    """
    groups: dict[tuple[int, ...], list[Results]] = {}
    for results in book.results:
        if indices := tuple(
            i for i, student in enumerate(students) if results.totals[student.id] is not None
        ):
            groups.setdefault(indices, []).append(results)
    files = {}
    for number, (indices, columns) in enumerate(groups.items(), start=1):
        stem = make_file_stem(" and ".join(one.assignment.title for one in columns))
        files[f"{number}-{stem}.csv"] = _csv(build_table([students[i] for i in indices], columns)).encode()
    if not files:
        raise InputError("None of these students has a finished grade yet, so there is nothing to export.")
    if len(files) == 1:
        return GradeFile(next(iter(files.values())), "csv")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return GradeFile(packed.getvalue(), "zip")


def _csv(rows: Iterable[Sequence[_Cell]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([_written(cell) for cell in row] for row in rows)
    return text.getvalue()


def _written(cell: _Cell) -> str:
    if isinstance(cell, str):
        return _STARTS_A_FORMULA.sub("'", cell)
    return "" if cell is None else f"{cell:.2f}"
