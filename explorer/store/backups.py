"""A backup is a SQLite file, whichever database it came from and whichever it goes back into."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, delete, func, insert, select, text

from explorer.errors import InputError, StorageError
from explorer.store.class_schema import accounts
from explorer.store.columns import metadata
from explorer.store.database import Store, open_temporary_file
from explorer.store.sqlite_files import check_integrity, create_verified_file

_BATCH = 2000


def back_up(store: Store, path: Path) -> dict[str, int]:
    """The store as it was at one instant, while it is in use. Returns the number of rows in each table."""
    if path.exists():
        raise InputError(f"{path} exists already. Give a new name, since a backup never replaces a file.")
    try:
        with create_verified_file(path) as temporary_path:
            with closing(open_temporary_file(temporary_path)) as target:
                counts = copy(store, target)
            with closing(open_temporary_file(temporary_path)) as written:
                _check_contents(written, counts)
    except (OSError, StorageError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise InputError(f"Cannot write {path}: {cause}. No backup was made.") from None
    return counts


@contextmanager
def opened(path: Path) -> Iterator[Store]:
    """A copy of a backup, so the file itself is not changed even if it needs upgrading."""
    if path.with_name(f"{path.name}-wal").exists():
        raise InputError(f"{path} is in use, or was not closed. Make a backup of it with the backup command.")
    with ExitStack() as stack:
        try:
            temporary_path = Path(stack.enter_context(TemporaryDirectory()), "backup.sqlite3")
            check_integrity(shutil.copyfile(path, temporary_path))
            backup = stack.enter_context(closing(open_temporary_file(temporary_path)))
            _check_contents(backup, {})
        except OSError as error:
            raise InputError(f"Cannot make a working copy of {path}: {error.strerror}.") from None
        except StorageError as error:
            raise InputError(f"{path} is not a whole backup ({error}). Nothing was restored.") from None
        yield backup


def _check_contents(backup: Store, expected_counts: dict[str, int]) -> None:
    """Raise StorageError unless `backup` is a class server's, with the `expected_counts` of rows by table."""
    with backup.transaction(writes=False) as db:
        counts = {
            name: db.connection.scalar(select(func.count()).select_from(metadata.tables[name]))
            for name in ("secrets", *expected_counts)
        }
    for name, expected in expected_counts.items():
        if counts[name] != expected:
            raise StorageError(f"its table {name} has {counts[name]} rows; expected {expected}")
    if not counts["secrets"]:
        raise StorageError("it holds no class server's data")


def copy(source: Store, target: Store) -> dict[str, int]:
    """Into a store that has no accounts."""
    counts = dict.fromkeys(metadata.tables, 0)
    with source.transaction(writes=False) as reading, target.transaction(writes=True) as writing:
        if writing.connection.scalar(select(func.count()).select_from(accounts)):
            raise InputError(
                "That database already has accounts, and a restore never replaces any. "
                "Restore into a new --data-dir, or an empty PostgreSQL database."
            )
        for table in reversed(metadata.sorted_tables):
            writing.connection.execute(delete(table))
        for table in metadata.sorted_tables:
            found = reading.connection.execute(select(table).execution_options(yield_per=_BATCH))
            for rows in found.mappings().partitions():
                writing.connection.execute(insert(table), [dict(row) for row in rows])
                counts[table.name] += len(rows)
        if writing.connection.dialect.name == "postgresql":
            _continue_numbering(writing.connection)
    return counts


def _continue_numbering(connection: Connection) -> None:
    for name, table in metadata.tables.items():
        if "id" in table.c:
            connection.execute(
                text(f"SELECT setval(pg_get_serial_sequence('{name}', 'id'), max(id)) FROM {name}")
            )
