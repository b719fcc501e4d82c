"""Stored draws, regrades, several sections for a student, retractions and card versions."""

import re
import unicodedata

import sqlalchemy as sa
from alembic import op
from anyascii import anyascii

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("sheets", sa.Column("draw", sa.JSON))
    op.add_column("sheets", sa.Column("rules_hash", sa.String(64)))
    op.add_column("sheets", sa.Column("assessed_at", sa.DateTime))
    op.create_index("ix_sheets_rules", "sheets", ["assignment_id", "exercise", "rules_hash"])
    op.add_column("lectures", sa.Column("session_digest", sa.String))
    _upgrade_accounts()
    op.create_table(
        "regrades",
        sa.Column("id", sa.Integer, nullable=False),
        _make_owner_column("regrades", "assignment"),
        sa.Column("exercise", sa.String, nullable=False),
        sa.Column("author", sa.String, nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("undone_by", sa.String),
        sa.Column("undone_at", sa.DateTime),
        sa.PrimaryKeyConstraint("id", name="pk_regrades"),
        sa.Index("ix_regrades_assignment_id", "assignment_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "grade_changes",
        sa.Column("id", sa.Integer, nullable=False),
        _make_owner_column("grade_changes", "regrade"),
        _make_owner_column("grade_changes", "account"),
        sa.Column("old_score", sa.Double),
        sa.Column("new_score", sa.Double),
        sa.Column("returned_attempts", sa.Integer, nullable=False),
        sa.Column("returned_keys", sa.JSON, nullable=False),
        sa.Column("old_attempts", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_grade_changes"),
        sa.Index("ix_grade_changes_regrade_id", "regrade_id"),
        sa.Index("ix_grade_changes_account_id", "account_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "retractions",
        _make_owner_column("retractions", "learner"),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("subject", sa.String(64), nullable=False),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("learner_id", "kind", "subject", "at", name="pk_retractions"),
    )
    op.create_table(
        "card_versions",
        sa.Column("course", sa.String(64), nullable=False),
        sa.Column("card", sa.String(64), nullable=False),
        sa.Column("content_hash", sa.String(64), nullable=False),
        sa.Column("modified_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("course", "card", name="pk_card_versions"),
    )


def _make_owner_column(table: str, owner: str) -> sa.Column[int]:
    key = sa.ForeignKey(f"{owner}s.id", ondelete="CASCADE", name=f"fk_{table}_{owner}_id")
    return sa.Column(f"{owner}_id", sa.Integer, key, nullable=False)


def _upgrade_accounts() -> None:
    """Split `section`, which joined a student's sections, and fold letters such as ł in `name_key`."""
    op.add_column("accounts", sa.Column("sections", sa.JSON, nullable=False, server_default="[]"))
    columns = [sa.column(name, sa.String) for name in ("name_key", "canvas_id", "section")]
    accounts = sa.table("accounts", sa.column("id", sa.Integer), *columns, sa.column("sections", sa.JSON))
    connection = op.get_bind()
    for account in connection.execute(sa.select(accounts)).all():
        sections = re.split(",? and |, " if account.canvas_id else ", ", account.section)
        folded = "".join(
            anyascii(letter).lower() if unicodedata.name(letter, "").startswith("LATIN") else letter
            for letter in account.name_key
        )
        connection.execute(
            sa.update(accounts)
            .where(accounts.c.id == account.id)
            .values(
                sections=list(dict.fromkeys(filter(None, sections))),
                name_key=" ".join(sorted(folded.split())),
            )
        )
    op.drop_column("accounts", "section")
