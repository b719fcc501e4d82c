"""Writing a copy of a SQLite database so that a file under the final name is always whole."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from explorer.errors import StorageError

_MIN_FREE_BYTES = 64 * 1024
"""Below this, SQLite cannot create its shared-memory file, and reports only "disk I/O error"."""


@contextmanager
def create_verified_file(path: Path) -> Iterator[Path]:
    """Yield a temporary path for the caller to write a database to, which becomes `path` once verified.

    Raises StorageError or OSError, and leaves no file, if the database is not whole.
    """
    with TemporaryDirectory(dir=path.parent, prefix=".unfinished-backup-") as directory:
        temporary_path = Path(directory, "backup.sqlite3")
        temporary_path.touch(mode=0o600)
        try:
            yield temporary_path
            check_integrity(temporary_path)
        except (sqlite3.Error, StorageError) as error:
            raise StorageError(describe_failure(str(error), path.parent)) from error
        with temporary_path.open("r+b") as file:
            os.fsync(file.fileno())
        temporary_path.rename(path)
    if os.name == "posix":
        descriptor = os.open(path.parent, os.O_RDONLY)
        with suppress(OSError):  # Some network file systems cannot synchronise a directory.
            os.fsync(descriptor)
        os.close(descriptor)


def check_integrity(path: Path) -> None:
    """Raise StorageError unless the file at `path` is, with no journal beside it, a consistent database."""
    if any(path.with_name(path.name + suffix).exists() for suffix in ("-wal", "-journal")):
        raise StorageError("part of it is still in its journal")
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True)) as database:
            (finding,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.Error as error:
        finding = str(error)
    if finding != "ok":
        raise StorageError(finding)


def copy_database(source: Path, target: Path) -> None:
    """Write the committed state of `source`, with its write-ahead log, to the single file `target`."""
    with create_verified_file(target) as temporary_path, closing(sqlite3.connect(source)) as database:
        database.execute("VACUUM INTO ?", [str(temporary_path)])


def describe_failure(message: str, directory: Path) -> str:
    """SQLite's `message`, or that the disk is full if `directory` has no room."""
    with suppress(OSError):
        if "disk is full" in message or shutil.disk_usage(directory).free < _MIN_FREE_BYTES:
            return "the disk is full"
    return message
