"""Opening the database, bringing it up to date, and its transactions."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import orjson
from pydantic_core import to_json
from sqlalchemy import URL, Connection, create_engine, event, exc, func, inspect, make_url, select, text

from explorer.errors import InputError, StorageError
from explorer.store.notebook import Notebook
from explorer.store.schema import learners
from explorer.store.sqlite_files import copy_database, describe_failure
from explorer.store.transaction import Transaction

REVISION = "3"
"""The migration that leads to today's tables."""
FILE_NAME = "progress.sqlite3"
_SECONDS_TO_WAIT_FOR_A_LOCK = 20
_CHECKPOINT_TIMEOUT_SECONDS = 5
_MOST_CONNECTIONS = 10
_NOTICING_SILENCE = {
    "connect_timeout": "4",
    "tcp_user_timeout": "8000",
    "keepalives_idle": "4",
    "keepalives_interval": "2",
    "keepalives_count": "2",
}


class UnwritableFolder(InputError):  # noqa: N818
    pass


class Store:
    """Any thread may use it. Once a block that writes has ended, its changes are on the disk."""

    def __init__(self, url: URL, *, is_temporary: bool = False) -> None:
        """`is_temporary` marks a backup being written or read: it gets no write-ahead log, and no backup."""
        is_sqlite = url.get_backend_name() == "sqlite"
        self._file = Path(str(url.database)) if is_sqlite else None
        self._engine = create_engine(
            url,
            json_serializer=lambda value: to_json(value).decode(),
            json_deserializer=orjson.loads,
            hide_parameters=True,
            pool_size=_MOST_CONNECTIONS,
            max_overflow=0,
            pool_pre_ping=not is_sqlite,
            pool_use_lifo=True,
        )
        # SQLite's own queue of writers sleeps for up to 100 ms at a time.
        self._writer: AbstractContextManager[Any] = threading.Lock() if is_sqlite else nullcontext()
        prepare_sqlite = partial(_prepare_sqlite, "DELETE" if is_temporary else "WAL")
        event.listen(self._engine, "connect", prepare_sqlite if is_sqlite else _prepare_postgresql)
        event.listen(self._engine, "begin", _begin_in_sqlite if is_sqlite else _begin_in_postgresql)
        try:
            with self.transaction(writes=True) as transaction:
                transaction.take_turn("migration")
                _migrate(transaction.connection, None if is_temporary else self._file)
        except StorageError:
            self.close()
            raise

    def close(self) -> None:
        self._engine.dispose()

    def first_learner(self) -> int:
        """Whoever studies alone with this database."""
        with self.transaction(writes=True) as transaction:
            first = transaction.connection.scalar(select(func.min(learners.c.id)))
            return first or transaction.accounts.add_learner()

    @contextmanager
    def reading(self, learner: int) -> Iterator[Notebook]:
        with self.transaction(writes=False) as transaction:
            yield transaction.notebook(learner)

    @contextmanager
    def writing(self, learner: int) -> Iterator[Notebook]:
        """One learner's writers take turns, so what is read here stays true."""
        with self.transaction(writes=True) as transaction:
            yield transaction.notebook(learner)

    @contextmanager
    def transaction(self, *, writes: bool) -> Iterator[Transaction]:
        """All or nothing. One that only reads sees the database as it was at one instant."""
        try:
            with (
                self._writer if writes else nullcontext(),
                self._engine.connect() as connection,
                connection.execution_options(writes=writes).begin(),
            ):
                yield (transaction := Transaction(connection))
        except exc.DBAPIError as error:
            message = " ".join(str(error.orig).split())
            raise StorageError(
                describe_failure(message, self._file.parent) if self._file else message
            ) from error
        except exc.TimeoutError as error:
            raise StorageError("every connection is busy") from error
        if transaction.erases_personal_data:
            self.truncate_log()
        for deed in transaction.after_commit:
            deed()

    def truncate_log(self) -> None:
        """Empty SQLite's write-ahead log, which keeps old copies of rows. A long reader can prevent that."""
        if self._file:
            with (
                suppress(sqlite3.Error),
                self._writer,
                closing(sqlite3.connect(self._file, timeout=_CHECKPOINT_TIMEOUT_SECONDS)) as database,
            ):
                database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def open_folder(folder: Path, file_name: str = FILE_NAME) -> Store:
    """The SQLite store in a data folder. Both are made if they are missing."""
    path = folder / file_name
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise UnwritableFolder(f"Cannot keep progress in {folder}: {error.strerror}.") from None
    try:
        return Store(URL.create("sqlite", database=str(path)))
    except StorageError as error:
        raise InputError(f"Cannot open {path}: {error}. The file was left as it is.") from None


def open_temporary_file(path: Path) -> Store:
    return Store(URL.create("sqlite", database=str(path)), is_temporary=True)


def open_postgresql(address: str) -> Store:
    try:
        url = make_url(address)
    except exc.ArgumentError, ValueError:
        url = None
    if url is None or url.get_backend_name() not in ("postgresql", "postgres"):
        raise InputError(
            "A database URL looks like postgresql://user:password@host/name. For SQLite, give --data-dir."
        )
    try:
        return Store(url.set(drivername="postgresql+psycopg", query={**_NOTICING_SILENCE, **url.query}))
    except StorageError as error:
        raise InputError(f"Cannot open the database {url.database} on PostgreSQL: {error}.") from None


def _prepare_sqlite(journal_mode: str, connection: Any, _: Any) -> None:
    connection.isolation_level = None  # The driver would begin a transaction only at the first write.
    connection.execute(f"PRAGMA busy_timeout = {1000 * _SECONDS_TO_WAIT_FOR_A_LOCK}")
    connection.execute(f"PRAGMA journal_mode = {journal_mode}")
    for setting in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {setting}")


def _begin_in_sqlite(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options()["writes"] else "BEGIN")


def _prepare_postgresql(connection: Any, _: Any) -> None:
    connection.execute(f"SET lock_timeout = '{_SECONDS_TO_WAIT_FOR_A_LOCK}s'")
    # Otherwise a machine that lost its power would hold its locks for hours.
    connection.execute("SET idle_in_transaction_session_timeout = '60s'")
    connection.commit()


def _begin_in_postgresql(connection: Connection) -> None:
    level = "READ COMMITTED" if connection.get_execution_options()["writes"] else "REPEATABLE READ"
    connection.exec_driver_sql(f"SET TRANSACTION ISOLATION LEVEL {level}")


def _migrate(connection: Connection, file_to_back_up: Path | None) -> None:
    """Alembic takes 0.2 s to import, which a database that is up to date is spared."""
    is_versioned = inspect(connection).has_table("alembic_version")
    revision = connection.scalar(text("SELECT version_num FROM alembic_version")) if is_versioned else None
    if revision == REVISION:
        return
    if revision and not (revision.isdecimal() and int(revision) < int(REVISION)):
        raise StorageError("it was written by a newer release, so upgrade Safe RL Explorer")
    if revision and file_to_back_up:
        _back_up_before_migration(file_to_back_up, revision)
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "explorer.store:migrations")
    command.upgrade(config, REVISION)


def _back_up_before_migration(path: Path, revision: str) -> None:
    """The caller holds the write lock, so the copy is exactly what the migration starts from."""
    names = (
        f"{path.stem}-format-{revision}{f'-{number}' * (number > 1)}{path.suffix}" for number in count(1)
    )
    backup_path = next(candidate for candidate in map(path.with_name, names) if not candidate.exists())
    try:
        copy_database(path, backup_path)
    except (OSError, StorageError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise StorageError(f"it needs an upgrade, and the backup before that failed ({cause})") from error
    logging.getLogger("explorer").warning("Upgrading the database. Its backup is %s.", backup_path)
