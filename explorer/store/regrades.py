"""Regrades, and the attempts that they read and rewrite."""

from collections.abc import Collection, Iterable
from datetime import datetime

from sqlalchemy import bindparam, select, update

from explorer.store.class_records import GradeChange, Regrade, RegradeNotice
from explorer.store.class_schema import assignments, grade_changes, regrades
from explorer.store.notebook import load_sheets
from explorer.store.records import Sheet
from explorer.store.schema import attempts, sheets
from explorer.store.tables import Tables

_NOTICES = (
    select(regrades, grade_changes.c.old_score, grade_changes.c.new_score, grade_changes.c.returned_attempts)
    .join_from(grade_changes, regrades)
    .where(grade_changes.c.account_id == bindparam("account"), regrades.c.assignment_id == bindparam("id"))
    .order_by(regrades.c.id)
)
_IS_ATTEMPTED = select(attempts.c.sheet_id).where(attempts.c.sheet_id == sheets.c.id).exists()


class Regrades(Tables):
    def list_regrades(self, assignment_id: int, exercise: str) -> list[Regrade]:
        """Oldest first."""
        query = select(regrades).filter_by(assignment_id=assignment_id, exercise=exercise)
        return self._records(Regrade, query.order_by(regrades.c.id))

    def list_changes(self, regrade_id: int) -> list[GradeChange]:
        query = select(grade_changes).filter_by(regrade_id=regrade_id)
        return self._records(GradeChange, query.order_by(grade_changes.c.id))

    def list_notices(self, assignment_id: int, account_id: int) -> list[RegradeNotice]:
        """Oldest first."""
        return self._records(RegradeNotice, _NOTICES, id=assignment_id, account=account_id)

    def list_returned_keys(self, assignment_id: int, exercise: str) -> dict[int, set[str]]:
        """By account, the attempts given back by the regrades that have not been undone."""
        query = (
            select(grade_changes.c.account_id, grade_changes.c.returned_keys)
            .join(regrades)
            .filter_by(assignment_id=assignment_id, exercise=exercise, undone_at=None)
        )
        by_account: dict[int, set[str]] = {}
        for account_id, keys in self._connection.execute(query):
            by_account.setdefault(account_id, set()).update(keys)
        return by_account

    def add_regrade(
        self, assignment_id: int, exercise: str, author: str, now: datetime, changes: Iterable[GradeChange]
    ) -> int:
        row = {"assignment_id": assignment_id, "exercise": exercise, "author": author, "at": now}
        (regrade_id,) = self._new_ids(regrades, [row])
        self._insert(grade_changes, [vars(change) | {"regrade_id": regrade_id} for change in changes])
        return regrade_id

    def mark_undone(self, regrade_id: int, author: str, now: datetime) -> None:
        self._change(regrades, {"undone_by": author, "undone_at": now}, id=regrade_id)

    def list_attempted_sheets(self, assignment_id: int, exercise: str) -> dict[int, list[Sheet]]:
        """By learner, oldest first."""
        query = select(sheets).filter_by(assignment_id=assignment_id, exercise=exercise).where(_IS_ATTEMPTED)
        by_learner: dict[int, list[Sheet]] = {}
        for learner_id, sheet in load_sheets(self._connection, query.order_by(sheets.c.opened_at)):
            by_learner.setdefault(learner_id, []).append(sheet)
        return by_learner

    def list_rules_hashes(self, class_id: int) -> list[tuple[int, str, str]]:
        """Each assignment, exercise and hash of grading rules by which an attempt of the class was marked."""
        query = (
            select(sheets.c.assignment_id, sheets.c.exercise, sheets.c.rules_hash)
            .where(sheets.c.assignment_id.in_(select(assignments.c.id).filter_by(class_id=class_id)))
            .where(sheets.c.rules_hash.is_not(None))
        )
        return [(row[0], row[1], row[2]) for row in self._connection.execute(query.distinct())]

    def set_rules_hash(
        self, assignment_id: int, exercise: str, rules_hash: str, learner_ids: Collection[int]
    ) -> None:
        """On the attempted sheets of `learner_ids`."""
        query = update(sheets).filter_by(assignment_id=assignment_id, exercise=exercise)
        self._connection.execute(
            query.where(_IS_ATTEMPTED, sheets.c.learner_id.in_(learner_ids)).values(rules_hash=rules_hash)
        )

    def list_sheets_without_draw(self, after_uid: str, count: int) -> list[tuple[int, Sheet]]:
        """The next `count` assigned sheets of an earlier database format, by uid, each with its learner."""
        query = select(sheets).where(
            sheets.c.assignment_id.is_not(None), sheets.c.draw.is_(None), sheets.c.uid > after_uid
        )
        return load_sheets(self._connection, query.order_by(sheets.c.uid).limit(count))
