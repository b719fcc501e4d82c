"""One transaction, and the groups of queries that can run in it."""

import zlib
from collections.abc import Callable

from sqlalchemy import BigInteger, Connection, func, literal, select

from explorer.store.accounts import Accounts
from explorer.store.assignments import Assignments
from explorer.store.card_versions import CardVersions
from explorer.store.classes import Classes
from explorer.store.lectures import Lectures
from explorer.store.notebook import Notebook
from explorer.store.regrades import Regrades


class Transaction:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.after_commit: list[Callable[[], None]] = []
        self._turns: set[int] = set()
        self.accounts = Accounts(connection)
        self.classes = Classes(connection)
        self.assignments = Assignments(connection)
        self.lectures = Lectures(connection)
        self.regrades = Regrades(connection)
        self.card_versions = CardVersions(connection)
        self.erases_personal_data = False
        """Set it to have SQLite's write-ahead log, which holds the deleted rows, emptied after the commit."""

    def take_turn(self, kind: str, name: object = "") -> None:
        """Writers who ask for the same thing go one by one, so what they read next stays true.

        On SQLite all writers do so already.
        """
        needs_lock = (
            self.connection.dialect.name == "postgresql" and self.connection.get_execution_options()["writes"]
        )
        if needs_lock and (key := zlib.crc32(f"{kind} {name}".encode())) not in self._turns:
            self.connection.execute(select(func.pg_advisory_xact_lock(literal(key, BigInteger))))
            self._turns.add(key)

    def notebook(self, learner: int, assignment: int | None = None) -> Notebook:
        self.take_turn("learner", learner)
        return Notebook(self.connection, learner, assignment)
