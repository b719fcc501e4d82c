"""Accounts, classes, assignments and polls."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

_OWNERS = {"class": "classes"}


def upgrade() -> None:
    _table("secrets", ["name"], _texts("name", "value"))
    _table("classes", ["id"], _texts("title", "time_zone", "enrolment", "code"), unique="code")
    _table(
        "accounts",
        ["id"],
        _texts("name", "name_key", "student_id", "login", "email", "canvas_id", "section")
        | {"learner": None},
        {"class": None, "password_hash": sa.String, "joined_at": sa.DateTime},
        unique="learner_id",
        indexed=("class_id", "name_key"),
    )
    _table("teachers", ["class_id", "account_id"], {"class": None, "account": None, "is_owner": sa.Boolean})
    _table(
        "sessions",
        ["digest"],
        {"digest": sa.String, "learner": None, "is_guest": sa.Boolean, "expires_at": sa.DateTime},
        indexed=("learner_id", "expires_at"),
    )
    _table(
        "links",
        ["digest"],
        _texts("digest", "purpose") | {"expires_at": sa.DateTime},
        {"class": None, "account": None},
    )
    _table("sign_in_tries", ["id"], {"target": sa.String, "at": sa.DateTime}, indexed=("target", "at"))
    _table(
        "assignments",
        ["id"],
        _texts("title", "solutions")
        | {"class": None, "items": sa.JSON, "due_at": sa.DateTime, "allows_hints": sa.Boolean},
        {"opens_at": sa.DateTime, "attempts": sa.Integer},
        indexed=("class_id",),
    )
    _table(
        "extensions",
        ["assignment_id", "account_id"],
        {"assignment": None, "account": None, "extra_attempts": sa.Integer},
        {"due_at": sa.DateTime},
    )
    _table(
        "overrides",
        ["id"],
        _texts("exercise", "note", "author")
        | {"assignment": None, "account": None, "at": sa.DateTime, "out_of": sa.Double},
        {"score": sa.Double},
        indexed=("assignment_id", "account_id"),
    )
    _table(
        "lectures",
        ["class_id"],
        _texts("leader", "link") | {"class": None, "runs": sa.Integer, "heard_at": sa.DateTime},
    )
    _table(
        "polls",
        ["id"],
        {"class": None, "question": sa.JSON, "phase": sa.String, "asked_at": sa.DateTime},
        indexed=("class_id",),
    )
    _table(
        "votes",
        ["poll_id", "account_id"],
        {"poll": None, "account": None, "entered": sa.JSON, "at": sa.DateTime},
        indexed=("account_id",),
    )
    # Alembic would rebuild the table on SQLite, and dropping the old one would take the attempts with it.
    op.execute(
        "ALTER TABLE sheets ADD COLUMN assignment_id INTEGER "
        "CONSTRAINT fk_sheets_assignment_id REFERENCES assignments (id) ON DELETE CASCADE"
    )
    op.create_index(
        "ix_sheets_assigned", "sheets", ["assignment_id", "learner_id", "exercise", "standing", "score"]
    )


def _texts(*names: str) -> dict[str, Any]:
    return dict.fromkeys(names, sa.String)


def _table(
    table: str,
    key: list[str],
    required: dict[str, Any],
    optional: dict[str, Any] | None = None,
    *,
    unique: str | None = None,
    indexed: tuple[str, ...] = (),
) -> None:
    """A column without a type names the row's owner."""
    parts: list[Any] = [sa.Column("id", sa.Integer, nullable=False)] if key == ["id"] else []
    for name, kind in (required | (optional or {})).items():
        if kind is None:
            target = f"{_OWNERS.get(name, f'{name}s')}.id"
            link = sa.ForeignKey(target, ondelete="CASCADE", name=f"fk_{table}_{name}_id")
            parts.append(sa.Column(f"{name}_id", sa.Integer, link, nullable=name not in required))
        else:
            parts.append(sa.Column(name, kind, nullable=name not in required))
    parts.append(sa.PrimaryKeyConstraint(*key, name=f"pk_{table}"))
    if unique:
        parts.append(sa.UniqueConstraint(unique, name=f"uq_{table}_{unique}"))
    op.create_table(table, *parts, sqlite_autoincrement=key == ["id"])
    for column in indexed:
        op.create_index(f"ix_{table}_{column}", table, [column])
