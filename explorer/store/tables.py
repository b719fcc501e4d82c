"""What every group of queries does with its transaction."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Select, Table, delete, insert, update

from explorer.store.records import Record


class Tables:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def _records[RecordT: Record](
        self, kind: type[RecordT], query: Select[Any], **values: object
    ) -> list[RecordT]:
        return [kind.model_validate(row) for row in self._connection.execute(query, values).mappings()]

    def _first[RecordT: Record](
        self, kind: type[RecordT], query: Select[Any], **values: object
    ) -> RecordT | None:
        return next(iter(self._records(kind, query, **values)), None)

    def _insert(self, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
        if rows:
            self._connection.execute(insert(table), rows)

    def _new_ids(self, table: Table, rows: Sequence[Mapping[str, Any]]) -> list[int]:
        adding = insert(table).returning(table.c.id)
        return [self._connection.execute(adding, row).scalar_one() for row in rows]

    def _change(self, table: Table, changes: Mapping[str, Any], **keys: object) -> int:
        """Returns the number of rows changed."""
        return self._connection.execute(update(table).filter_by(**keys), changes).rowcount

    def _put(self, table: Table, values: Mapping[str, Any], **keys: object) -> None:
        """The caller holds the lock of whatever owns the row."""
        if not self._change(table, values, **keys):
            self._insert(table, [{**values, **keys}])

    def _delete(self, table: Table, **keys: object) -> int:
        return self._connection.execute(delete(table).filter_by(**keys)).rowcount
