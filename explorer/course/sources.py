"""Text that remembers its file and line, and the faults that are found in it."""

import difflib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from explorer.errors import InputError, quoted

MOST_FILE_BYTES = 256 * 1024


@dataclass(frozen=True, order=True)
class Place:
    file: Path
    line: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"

    def down(self, lines: int) -> Place:
        return Place(self.file, self.line + lines)


class CourseError(InputError):
    """One or more faults in a course, each with its place."""

    def __init__(self, *faults: tuple[Place, str]) -> None:
        self.faults = sorted(set(faults))
        super().__init__("\n".join(f"{place}: {message}" for place, message in self.faults))


@contextmanager
def blaming(place: Place) -> Iterator[None]:
    try:
        yield
    except CourseError:
        raise
    except InputError as error:
        raise CourseError((place, str(error))) from None


class Written(str):
    """Text, and where its first line stands."""

    place: Place

    def __new__(cls, text: str, place: Place) -> Self:
        written = super().__new__(cls, text)
        written.place = place
        return written


def read_text(path: Path) -> Written:
    place = Place(path)
    try:
        if path.stat().st_size > MOST_FILE_BYTES:
            raise CourseError((place, f"The file is over the limit of {MOST_FILE_BYTES // 1024} kB."))
        return Written(path.read_text("utf-8-sig"), place)
    except OSError as error:
        raise CourseError((place, f"Cannot read it: {error.strerror}.")) from None
    except UnicodeDecodeError as error:
        place = place.down(error.object.count(b"\n", 0, error.start))
        raise CourseError((place, "This is not UTF-8 text. Save it as plain text, in UTF-8.")) from None


def unknown(kind: str, name: str, choices: list[str]) -> str:
    meant = difflib.get_close_matches(name.lower(), choices, 1, 0.7)
    return f"There is no {kind} {quoted(str(name))}." + (f" Did you mean {meant[0]}?" if meant else "")
