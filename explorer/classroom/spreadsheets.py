"""The cells of an uploaded table: delimited text in any usual encoding, or an Excel workbook."""

import csv
import io
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from explorer.decoding import decode_text
from explorer.errors import InputError

ENCODINGS = {
    "windows-1252": "Western European",
    "windows-1250": "Central European",
    "windows-1251": "Cyrillic",
    "windows-1253": "Greek",
    "windows-1254": "Turkish",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "windows-1257": "Baltic",
    "mac-roman": "Western European (Mac)",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
    "utf-16-le": "UTF-16 without a byte-order mark",
}
"""Those that an instructor can choose, since the bytes of a short file do not tell them apart."""
MAX_COLUMNS = 16_384
MAX_ROWS_ABOVE_HEADER = 20
_DELIMITERS = ",;\t|"
_RULES = " \t\r\n\xa0`-_="
"""A row of nothing else is empty, or a line drawn across the sheet."""
_SNIFFED_CHARACTERS = 200_000
_MAX_UNPACKED_BYTES = 50 * 1024 * 1024
_MAX_WORKBOOK_ROWS, _MAX_WORKBOOK_COLUMNS = 20_000, 100
_ZIP_SIGNATURE, _BINARY_EXCEL_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SAVE_AS_XLSX = "Save it as an Excel workbook (.xlsx) without a password, or as CSV, or paste its cells here."

type Row = list[str]


@dataclass(frozen=True)
class Spreadsheet:
    rows: dict[int, Row]
    """The rows that are not empty, by line number."""
    sheet_names: list[str]
    """Empty unless the file is a workbook."""
    sheet_index: int = 0


def read_spreadsheet(
    content: bytes,
    score_header: Callable[[Row], int],
    max_rows: int,
    encoding: str | None = None,
    sheet_index: int | None = None,
) -> Spreadsheet:
    """Read up to `max_rows` rows that are not empty.

    `score_header` counts a row's known column titles. It decides the delimiter, and which sheet to read.
    """
    if content.startswith(_BINARY_EXCEL_SIGNATURE):
        raise InputError(f"This workbook is in Excel's old format, or has a password. {_SAVE_AS_XLSX}")
    if content.startswith(_ZIP_SIGNATURE):
        return _read_workbook(content, score_header, max_rows, sheet_index)
    text = decode_text(content, encoding)
    delimiter = _detect_delimiter(text, score_header)
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    try:
        return Spreadsheet(_collect_rows(((reader.line_num, row) for row in reader), max_rows), [])
    except csv.Error as error:
        raise InputError(
            f"Line {reader.line_num} cannot be read: {error}. Look for a stray quotation mark."
        ) from None


def _collect_rows(rows: Iterable[tuple[int, Row]], max_rows: int) -> dict[int, Row]:
    return dict(islice(((number, row) for number, row in rows if "".join(row).strip(_RULES)), max_rows))


def _detect_delimiter(text: str, score_header: Callable[[Row], int]) -> str:
    """The one that gives the best header, or else the most lines with one width of several cells."""
    readings = {delimiter: _read_first_rows(text, delimiter) for delimiter in _DELIMITERS}
    scores = [
        max(((score_header(row), len(row)) for row in rows), default=(0, 0)) for rows in readings.values()
    ]
    if (best := max(scores))[0]:
        # In a lone column of names, a comma belongs to the name.
        return _DELIMITERS[scores.index(best)] if best[1] > 1 else "\t"

    def score_widths(delimiter: str) -> tuple[int, int]:
        widths = [len(row) for row in readings[delimiter] if len(row) > 1]
        return max(((widths.count(width), width) for width in widths), default=(0, 0))

    return max(reversed(_DELIMITERS), key=score_widths)


def _read_first_rows(text: str, delimiter: str) -> list[Row]:
    """As many as can be read with `delimiter`, which may well be the wrong one."""
    reader = csv.reader(
        io.StringIO(text[:_SNIFFED_CHARACTERS], newline=""), delimiter=delimiter, skipinitialspace=True
    )
    rows: list[Row] = []
    with suppress(csv.Error):
        rows.extend(islice((row for row in reader if "".join(row).strip(_RULES)), MAX_ROWS_ABOVE_HEADER + 1))
    return rows


def _read_workbook(
    content: bytes, score_header: Callable[[Row], int], max_rows: int, sheet_index: int | None
) -> Spreadsheet:
    import openpyxl  # Few runs read a workbook, so start-up is spared.

    def has_header(sheet: Any) -> bool:
        return any(map(score_header, _collect_rows(_iterate_rows(sheet), MAX_ROWS_ABOVE_HEADER + 1).values()))

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED_BYTES:
                raise InputError(
                    f"The workbook unpacks to over {_MAX_UNPACKED_BYTES >> 20} MB. Save it as CSV."
                )
        workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        if sheet_index is None or sheet_index >= len(sheets):
            sheet_index = next((index for index, sheet in enumerate(sheets) if has_header(sheet)), 0)
        rows = _collect_rows(_iterate_rows(sheets[sheet_index]), max_rows)
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its ZIP and XML readers raise.
        raise InputError(f"This file is not a readable Excel workbook. {_SAVE_AS_XLSX}") from error
    return Spreadsheet(rows, [sheet.title for sheet in sheets], sheet_index)


def _iterate_rows(sheet: Any) -> Iterator[tuple[int, Row]]:
    rows = sheet.iter_rows(max_row=_MAX_WORKBOOK_ROWS, max_col=_MAX_WORKBOOK_COLUMNS)
    for number, cells in enumerate(rows, start=1):
        row = list(map(_format_cell, cells))
        while row and not row[-1]:
            row.pop()
        yield number, row


def _format_cell(cell: Any) -> str:
    """An ID that Excel stores as a number keeps the leading zeros of a format such as 00000000."""
    if type(value := cell.value) in (int, float) and value.is_integer():
        is_padded = set(cell.number_format) == {"0"}
        return str(int(value)).zfill(len(cell.number_format) if is_padded else 0)
    return "" if value is None else str(value)
