"""Classes, and who teaches them."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import bindparam, delete, select

from explorer.store.class_records import Class, Teacher
from explorer.store.class_schema import accounts, classes, teachers
from explorer.store.schema import learners
from explorer.store.tables import Tables

_BY_ID = select(classes).where(classes.c.id == bindparam("id"))


class Classes(Tables):
    def get(self, class_id: int) -> Class | None:
        return self._first(Class, _BY_ID, id=class_id)

    def with_code(self, code: str) -> Class | None:
        return self._first(Class, select(classes).filter_by(code=code))

    def taught_by(self, account: int) -> list[Class]:
        """Newest first."""
        query = select(classes).join(teachers).where(teachers.c.account_id == account)
        return self._records(Class, query.order_by(classes.c.id.desc()))

    def add(self, **columns: Any) -> int:
        return self._new_ids(classes, [columns])[0]

    def change(self, class_id: int, changes: Mapping[str, Any]) -> None:
        self._change(classes, changes, id=class_id)

    def remove(self, class_id: int) -> None:
        """With its students, and all their work."""
        students = select(accounts.c.learner_id).filter_by(class_id=class_id)
        self._connection.execute(delete(learners).where(learners.c.id.in_(students)))
        self._delete(classes, id=class_id)

    def teachers(self, class_id: int) -> list[Teacher]:
        query = select(accounts, teachers.c.is_owner).join(teachers).where(teachers.c.class_id == class_id)
        return self._records(Teacher, query.order_by(accounts.c.id))

    def add_teacher(self, class_id: int, account: int, *, is_owner: bool) -> None:
        self._insert(teachers, [{"class_id": class_id, "account_id": account, "is_owner": is_owner}])

    def remove_teacher(self, class_id: int, account: int) -> None:
        self._delete(teachers, class_id=class_id, account_id=account)
