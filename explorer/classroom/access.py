"""Who may do what. Every action takes an `Instructing`, a `Teaching` or an `Attending`, made only here."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from explorer.classroom.credentials import digest
from explorer.classroom.school import School
from explorer.course.catalogue import Course
from explorer.errors import InputError, NotFound
from explorer.store.class_records import Account, Assignment, Class, Poll, Session
from explorer.store.transaction import Transaction

log = logging.getLogger("explorer")


class SignInNeeded(InputError):  # noqa: N818
    pass


class Forbidden(InputError):  # noqa: N818
    pass


@dataclass(frozen=True)
class SignedIn:
    db: Transaction
    course: Course
    now: datetime
    account: Account
    session_digest: str

    def log(self, deed: str, *details: object) -> None:
        """Accounts appear by number, so the log holds no names."""
        self.db.after_commit.append(lambda: log.info(f"account %d {deed}", self.account.id, *details))


@dataclass(frozen=True)
class Instructing(SignedIn):
    pass


@dataclass(frozen=True)
class _InClass(SignedIn):
    class_: Class

    def assignment(self, number: int) -> Assignment:
        found = self.db.assignments.get(number)
        if found is None or found.class_id != self.class_.id:
            raise NotFound("This class has no such assignment.")
        return found

    def poll(self, number: int, *, hold: bool = False) -> Poll:
        found = self.db.lectures.poll(number, hold=hold)
        if found is None or found.class_id != self.class_.id:
            raise NotFound("This class has no such poll.")
        return found


@dataclass(frozen=True)
class Attending(_InClass):
    """A student in their own class."""


@dataclass(frozen=True)
class Teaching(_InClass):
    """An instructor in one of their classes."""

    is_owner: bool

    def student(self, number: int) -> Account:
        found = self.db.accounts.get(number)
        if found is None or found.class_id != self.class_.id:
            raise NotFound("This class has no such student.")
        return found


@dataclass(frozen=True)
class Caller:
    """Whoever sent a request. Each block is one transaction, which also checks that they may."""

    school: School
    token: str | None
    now: datetime

    def session(self, db: Transaction) -> Session | None:
        return db.accounts.session(digest(self.token), self.now) if self.token else None

    @contextmanager
    def signed_in(self, *, writes: bool = False) -> Iterator[SignedIn]:
        with self.school.store.transaction(writes=writes) as db:
            session = self.session(db)
            if session is None or session.account is None:
                raise SignInNeeded("Sign in first.")
            yield SignedIn(db, self.school.course, self.now, session.account, digest(str(self.token)))

    @contextmanager
    def instructing(self, *, writes: bool = False) -> Iterator[Instructing]:
        with self.signed_in(writes=writes) as me:
            if not me.account.is_instructor:
                raise Forbidden("That is for instructors.")
            yield Instructing(**vars(me))

    @contextmanager
    def teaching(self, class_id: int, *, writes: bool = False) -> Iterator[Teaching]:
        with self.instructing(writes=writes) as me:
            me.db.take_turn("class", class_id)
            teacher = next((one for one in me.db.classes.teachers(class_id) if one.id == me.account.id), None)
            if teacher is None or (class_ := me.db.classes.get(class_id)) is None:
                raise NotFound("You teach no such class.")
            yield Teaching(**vars(me), class_=class_, is_owner=teacher.is_owner)

    @contextmanager
    def attending(self, *, writes: bool = False) -> Iterator[Attending]:
        with self.signed_in(writes=writes) as me:
            yield attending(me)


def attending(me: SignedIn) -> Attending:
    if me.account.class_id is None or (class_ := me.db.classes.get(me.account.class_id)) is None:
        raise Forbidden("That is for students. You can try the same exercises under Practise.")
    return Attending(**vars(me), class_=class_)
