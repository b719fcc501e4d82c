"""Assignments, their extensions and overrides, and what was handed in for them."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, func, select

from explorer.store.class_records import Assignment, Extension, Override, Plan
from explorer.store.class_schema import accounts, assignments, extensions, overrides
from explorer.store.records import Standing
from explorer.store.schema import attempts, sheets
from explorer.store.tables import Tables

_LAST_EXTENSION = select(func.max(extensions.c.due_at)).where(extensions.c.assignment_id == assignments.c.id)
_ALL = select(assignments, _LAST_EXTENSION.scalar_subquery().label("last_extension")).order_by(
    assignments.c.due_at, assignments.c.id
)
_HANDED_IN = sheets.c.score.is_not(None) | (sheets.c.standing == int(Standing.SELF_ASSESSED))
_BY_ID = _ALL.where(assignments.c.id == bindparam("id"))
_EXTENSION = select(extensions).filter_by(assignment_id=bindparam("id"), account_id=bindparam("account"))
_OWN_OVERRIDES = (
    select(overrides)
    .filter_by(assignment_id=bindparam("id"), account_id=bindparam("account"))
    .order_by(overrides.c.id)
)


class Assignments(Tables):
    def get(self, assignment: int) -> Assignment | None:
        return self._first(Assignment, _BY_ID, id=assignment)

    def of_class(self, class_id: int) -> list[Assignment]:
        """By due date."""
        return self._records(Assignment, _ALL.where(assignments.c.class_id == class_id))

    def opened_in_any_class(self, now: datetime) -> list[Assignment]:
        return self._records(
            Assignment, _ALL.where(assignments.c.opens_at.is_(None) | (assignments.c.opens_at <= now))
        )

    def add(self, class_id: int, plan: Plan) -> int:
        return self._new_ids(assignments, [vars(plan) | {"class_id": class_id}])[0]

    def change(self, assignment: int, plan: Plan) -> None:
        self._change(assignments, vars(plan), id=assignment)

    def remove(self, assignment: int) -> None:
        """With all the work that was handed in for it."""
        self._delete(assignments, id=assignment)

    def extension(self, assignment: int, account: int) -> Extension | None:
        return self._first(Extension, _EXTENSION, id=assignment, account=account)

    def extensions(self, of_assignments: Collection[int]) -> list[Extension]:
        query = select(extensions).where(extensions.c.assignment_id.in_(of_assignments))
        return self._records(Extension, query)

    def set_extension(self, extension: Extension) -> None:
        self._delete(extensions, assignment_id=extension.assignment_id, account_id=extension.account_id)
        if extension.due_at or extension.extra_attempts:
            self._insert(extensions, [vars(extension)])

    def overrides(self, of_assignments: Collection[int]) -> list[Override]:
        """Oldest first."""
        query = select(overrides).where(overrides.c.assignment_id.in_(of_assignments))
        return self._records(Override, query.order_by(overrides.c.id))

    def overrides_of(self, assignment: int, account: int) -> list[Override]:
        """Oldest first."""
        return self._records(Override, _OWN_OVERRIDES, id=assignment, account=account)

    def add_override(self, override: Override) -> None:
        self._insert(overrides, [vars(override)])

    def best_scores(self, assignment: int) -> dict[tuple[int, str], float | None]:
        """By learner and exercise, for all that was handed in. It is None if no part is marked."""
        cell = sheets.c.learner_id, sheets.c.exercise
        query = select(*cell, func.max(sheets.c.score)).where(
            sheets.c.assignment_id == assignment, _HANDED_IN
        )
        rows = self._connection.execute(query.group_by(*cell)).all()
        return {(learner, exercise): score for learner, exercise, score in rows}

    def begun_by(self, assignment: int) -> int:
        """How many students have handed anything in."""
        counting = select(func.count(sheets.c.learner_id.distinct()))
        return self._connection.execute(
            counting.where(sheets.c.assignment_id == assignment, _HANDED_IN)
        ).scalar_one()

    def marks(self, class_id: int, assignment: int | None) -> Iterator[tuple[int, str, list[dict[str, Any]]]]:
        """Learner, exercise and marks of each attempt made here: for one assignment, or else all of them."""
        query = (
            select(sheets.c.learner_id, sheets.c.exercise, attempts.c.marks)
            .join_from(accounts, sheets, sheets.c.learner_id == accounts.c.learner_id)
            .join(attempts)
            .where(accounts.c.class_id == class_id, ~sheets.c.is_imported)
        )
        if assignment is not None:
            query = query.where(sheets.c.assignment_id == assignment)
        return iter(self._connection.execute(query.execution_options(yield_per=2000)))
