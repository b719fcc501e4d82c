"""The parts that the tables are built from."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Column, DateTime, Dialect, ForeignKey, Integer, MetaData, TypeDecorator

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


class UtcTime(TypeDecorator[datetime]):
    """Kept as UTC without a zone, which is all that SQLite can hold."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def owner(kind: str, *, nullable: bool = False, **options: Any) -> Column[Any]:
    """The row goes when its owner does."""
    key = ForeignKey(f"{kind}{'es' if kind.endswith('s') else 's'}.id", ondelete="CASCADE")
    return Column(f"{kind}_id", Integer, key, nullable=nullable, **options)
