"""The tables of the class server. A change needs a migration, and a test holds the two together."""

from typing import Any

from sqlalchemy import JSON, Boolean, Column, Double, Integer, String, Table

from explorer.store.columns import UtcTime, metadata, owner


def _numbered(name: str, *columns: Column[Any]) -> Table:
    """A number is never used twice, so a page left open cannot act on a newcomer."""
    return Table(name, metadata, Column("id", Integer, primary_key=True), *columns, sqlite_autoincrement=True)


def _texts(*names: str) -> list[Column[Any]]:
    return [Column(name, String, nullable=False) for name in names]


secrets = Table("secrets", metadata, Column("name", String, primary_key=True), *_texts("value"))

classes = _numbered(
    "classes",
    *_texts("title", "time_zone", "enrolment"),
    Column("code", String, nullable=False, unique=True),
)

accounts = _numbered(
    "accounts",
    owner("learner", unique=True),
    owner("class", nullable=True, index=True),
    *_texts("name", "student_id", "login", "email", "canvas_id"),
    Column("sections", JSON, nullable=False),
    Column("name_key", String, nullable=False, index=True),
    Column("password_hash", String),
    Column("joined_at", UtcTime),
)

teachers = Table(
    "teachers",
    metadata,
    owner("class", primary_key=True),
    owner("account", primary_key=True),
    Column("is_owner", Boolean, nullable=False),
)

sessions = Table(
    "sessions",
    metadata,
    Column("digest", String, primary_key=True),
    owner("learner", index=True),
    Column("is_guest", Boolean, nullable=False),
    Column("expires_at", UtcTime, nullable=False, index=True),
)

links = Table(
    "links",
    metadata,
    Column("digest", String, primary_key=True),
    *_texts("purpose"),
    owner("class", nullable=True),
    owner("account", nullable=True),
    Column("expires_at", UtcTime, nullable=False),
)

sign_in_tries = _numbered(
    "sign_in_tries",
    Column("target", String, nullable=False, index=True),
    Column("at", UtcTime, nullable=False, index=True),
)

assignments = _numbered(
    "assignments",
    owner("class", index=True),
    *_texts("title", "solutions"),
    Column("items", JSON, nullable=False),
    Column("opens_at", UtcTime),
    Column("due_at", UtcTime, nullable=False),
    Column("attempts", Integer),
    Column("allows_hints", Boolean, nullable=False),
)

extensions = Table(
    "extensions",
    metadata,
    owner("assignment", primary_key=True),
    owner("account", primary_key=True),
    Column("due_at", UtcTime),
    Column("extra_attempts", Integer, nullable=False),
)

overrides = _numbered(
    "overrides",
    owner("assignment", index=True),
    owner("account", index=True),
    *_texts("exercise", "note", "author"),
    Column("score", Double),
    Column("out_of", Double, nullable=False),
    Column("at", UtcTime, nullable=False),
)

regrades = _numbered(
    "regrades",
    owner("assignment", index=True),
    *_texts("exercise", "author"),
    Column("at", UtcTime, nullable=False),
    Column("undone_by", String),
    Column("undone_at", UtcTime),
)

grade_changes = _numbered(
    "grade_changes",
    owner("regrade", index=True),
    owner("account", index=True),
    Column("old_score", Double),
    Column("new_score", Double),
    Column("returned_attempts", Integer, nullable=False),
    Column("returned_keys", JSON, nullable=False),
    Column("old_attempts", JSON, nullable=False),
)

lectures = Table(
    "lectures",
    metadata,
    owner("class", primary_key=True),
    *_texts("leader", "link"),
    Column("session_digest", String),
    Column("runs", Integer, nullable=False),
    Column("heard_at", UtcTime, nullable=False),
)

polls = _numbered(
    "polls",
    owner("class", index=True),
    Column("question", JSON, nullable=False),
    *_texts("phase"),
    Column("asked_at", UtcTime, nullable=False),
)

votes = Table(
    "votes",
    metadata,
    owner("poll", primary_key=True),
    owner("account", primary_key=True, index=True),
    Column("entered", JSON, nullable=False),
    Column("at", UtcTime, nullable=False),
)
