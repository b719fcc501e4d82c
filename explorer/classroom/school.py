"""A class server's course, database and secret."""

import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from explorer.course.catalogue import Course, load_course
from explorer.course.study import usual_folder
from explorer.errors import InputError
from explorer.store.database import Store, open_folder, open_postgresql

FILE_NAME = "class.sqlite3"
"""Apart from the self-study database, which opens to anyone at the computer."""


@dataclass(frozen=True)
class Database:
    folder: Path | None
    url: str | None

    @property
    def file(self) -> Path:
        return (self.folder or usual_folder()).absolute() / FILE_NAME

    def __str__(self) -> str:
        return "PostgreSQL" if self.url else str(self.file)

    def open(self, *, must_exist: bool = False) -> Store:
        if self.url:
            return open_postgresql(self.url)
        if must_exist and not self.file.is_file():
            raise InputError(
                f"There is no {self.file}. Give the --data-dir or --database that the server has."
            )
        return open_folder(self.file.parent, FILE_NAME)


@dataclass(frozen=True, repr=False)
class School:
    course: Course
    store: Store
    secret: str
    """It signs cookies. Kept in the database, it outlives a restart and is the same on every machine."""


@contextmanager
def open_school(course_folder: Path, database: Database) -> Iterator[School]:
    course = load_course(course_folder)
    with closing(database.open()) as store:
        with store.transaction(writes=True) as db:
            db.take_turn("secret")
            secret = db.accounts.secret("signing", if_missing=secrets.token_urlsafe(32))
        yield School(course, store, secret)
