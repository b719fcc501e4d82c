"""Learners, and their exercises, lessons and cards."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    _table("learners", None, ["id"], {"id": sa.Integer})
    _table(
        "sheets",
        "learner",
        ["id"],
        {
            "id": sa.Integer,
            "uid": sa.String(32),
            "exercise": sa.String(64),
            "opened_at": sa.DateTime,
            "statement": sa.JSON,
            "is_repeat": sa.Boolean,
            "is_imported": sa.Boolean,
            "self_assessment": sa.JSON,
            "standing": sa.Integer,
        },
        sa.Column("seed", sa.BigInteger),
        sa.Column("fingerprint", sa.String(64)),
        sa.Column("score", sa.Double),
        sa.UniqueConstraint("learner_id", "uid", name="uq_sheets_learner_id_uid"),
        sa.Index("ix_sheets_latest", "learner_id", "exercise", "opened_at"),
        sa.Index("ix_sheets_best", "learner_id", "exercise", "is_imported", "standing", "score"),
    )
    _table(
        "attempts",
        "sheet",
        ["sheet_id", "number"],
        {"number": sa.Integer, "at": sa.DateTime, "entered": sa.JSON, "marks": sa.JSON},
        sa.Column("score", sa.Double),
    )
    _table(
        "aids",
        "sheet",
        ["sheet_id", "number"],
        {"number": sa.Integer, "at": sa.DateTime, "kind": sa.String(16), "unsent": sa.JSON},
    )
    _table("visits", "learner", ["learner_id", "lesson"], {"lesson": sa.String(64), "at": sa.DateTime})
    _table(
        "predictions",
        "learner",
        ["learner_id", "prediction", "fingerprint"],
        {"prediction": sa.String(64), "fingerprint": sa.String(64), "at": sa.DateTime, "entered": sa.JSON},
    )
    _table(
        "reviews",
        "learner",
        ["learner_id", "card", "at"],
        {"card": sa.String(64), "at": sa.DateTime, "rating": sa.Integer, "is_imported": sa.Boolean},
        sa.Index("ix_reviews_latest", "learner_id", "is_imported", "at"),
    )
    _table(
        "schedules",
        "learner",
        ["learner_id", "card"],
        {"card": sa.String(64), "reviews": sa.Integer, "memory": sa.JSON},
    )


def _table(name: str, owner: str | None, key: list[str], required: dict[str, Any], *more: Any) -> None:
    columns: list[Any] = [sa.Column(column, kind, nullable=False) for column, kind in required.items()]
    if owner:
        link = sa.ForeignKey(f"{owner}s.id", ondelete="CASCADE", name=f"fk_{name}_{owner}_id")
        columns.append(sa.Column(f"{owner}_id", sa.Integer, link, nullable=False))
    op.create_table(name, *columns, *more, sa.PrimaryKeyConstraint(*key, name=f"pk_{name}"))
