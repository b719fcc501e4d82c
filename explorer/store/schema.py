"""The tables of a learner's progress. A change needs a migration, and a test holds the two together."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    String,
    Table,
    UniqueConstraint,
)

from explorer.store.columns import UtcTime, metadata, owner

learners = Table("learners", metadata, Column("id", Integer, primary_key=True))

sheets = Table(
    "sheets",
    metadata,
    Column("id", Integer, primary_key=True),
    owner("learner"),
    Column("uid", String(32), nullable=False),
    Column("exercise", String(64), nullable=False),
    Column("opened_at", UtcTime, nullable=False),
    Column("statement", JSON, nullable=False),
    Column("is_repeat", Boolean, nullable=False),
    Column("is_imported", Boolean, nullable=False),
    Column("seed", BigInteger),
    Column("fingerprint", String(64)),
    Column("self_assessment", JSON, nullable=False),
    Column("standing", Integer, nullable=False),
    Column("score", Double),
    owner("assignment", nullable=True),
    Column("draw", JSON(none_as_null=True)),
    Column("rules_hash", String(64)),
    Column("assessed_at", UtcTime),
    UniqueConstraint("learner_id", "uid"),
    Index("ix_sheets_latest", "learner_id", "exercise", "opened_at"),
    Index("ix_sheets_best", "learner_id", "exercise", "is_imported", "standing", "score"),
    Index("ix_sheets_assigned", "assignment_id", "learner_id", "exercise", "standing", "score"),
    Index("ix_sheets_rules", "assignment_id", "exercise", "rules_hash"),
)

attempts = Table(
    "attempts",
    metadata,
    owner("sheet", primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("at", UtcTime, nullable=False),
    Column("entered", JSON, nullable=False),
    Column("marks", JSON, nullable=False),
    Column("score", Double),
)

aids = Table(
    "aids",
    metadata,
    owner("sheet", primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("at", UtcTime, nullable=False),
    Column("kind", String(16), nullable=False),
    Column("unsent", JSON, nullable=False),
)

visits = Table(
    "visits",
    metadata,
    owner("learner", primary_key=True),
    Column("lesson", String(64), primary_key=True),
    Column("at", UtcTime, nullable=False),
)

predictions = Table(
    "predictions",
    metadata,
    owner("learner", primary_key=True),
    Column("prediction", String(64), primary_key=True),
    Column("fingerprint", String(64), primary_key=True),
    Column("at", UtcTime, nullable=False),
    Column("entered", JSON, nullable=False),
)

reviews = Table(
    "reviews",
    metadata,
    owner("learner", primary_key=True),
    Column("card", String(64), primary_key=True),
    Column("at", UtcTime, primary_key=True),
    Column("rating", Integer, nullable=False),
    Column("is_imported", Boolean, nullable=False),
    Index("ix_reviews_latest", "learner_id", "is_imported", "at"),
)

schedules = Table(
    "schedules",
    metadata,
    owner("learner", primary_key=True),
    Column("card", String(64), primary_key=True),
    Column("reviews", Integer, nullable=False),
    Column("memory", JSON, nullable=False),
)

retractions = Table(
    "retractions",
    metadata,
    owner("learner", primary_key=True),
    Column("kind", String(16), primary_key=True),
    Column("subject", String(64), primary_key=True),
    Column("at", UtcTime, primary_key=True),
)

card_versions = Table(
    "card_versions",
    metadata,
    Column("course", String(64), primary_key=True),
    Column("card", String(64), primary_key=True),
    Column("content_hash", String(64), nullable=False),
    Column("modified_at", UtcTime, nullable=False),
)
