"""What is kept about accounts, classes, assignments and polls."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from explorer.store.records import Attempt, Entered, Record

Enrolment = Literal["open", "roster", "closed"]
Solutions = Literal["closed", "finished", "held"]
Purpose = Literal["first", "instructor", "password"]
PollKind = Literal["choice", "penalty", "cells"]
Phase = Literal["open", "closed", "revealed", "ended"]


class Details(Record):
    """Who someone is, as a roster says it. What is not known is empty."""

    name: str
    student_id: str = ""
    login: str = ""
    email: str = ""
    canvas_id: str = ""
    sections: tuple[str, ...] = ()


class Account(Details):
    """A student's account belongs to one class, so that no instructor has power over another's students."""

    id: int
    learner_id: int = Field(exclude=True)
    class_id: int | None
    """None for an instructor."""
    name_key: str = Field(exclude=True)
    password_hash: str | None = Field(exclude=True, repr=False)
    joined_at: datetime | None
    """None for a row of the roster that nobody has claimed."""

    @property
    def details(self) -> Details:
        return Details(**{name: getattr(self, name) for name in Details.model_fields})

    @property
    def is_instructor(self) -> bool:
        return self.class_id is None


class Teacher(Account):
    is_owner: bool


class Session(Record):
    learner_id: int
    account: Account | None
    """None for a guest."""
    expires_at: datetime | None = None


class Link(Record):
    """It works once: to become an instructor, perhaps of a class, or to set an account's password."""

    purpose: Purpose
    class_id: int | None = None
    account_id: int | None = None
    expires_at: datetime


class Class(Record):
    id: int
    title: str
    code: str
    time_zone: str
    enrolment: Enrolment


class Item(Record):
    exercise: str
    title: str
    """As it was when set, for the gradebook of an exercise that has since left the course."""
    points: float


class Plan(Record):
    """What an instructor decides about an assignment."""

    title: str
    items: list[Item]
    opens_at: datetime | None = None
    due_at: datetime
    attempts: int | None = None
    """For each exercise. None sets no limit."""
    allows_hints: bool = True
    solutions: Solutions = "closed"

    @property
    def points(self) -> float:
        return sum(item.points for item in self.items)

    def item(self, exercise: str) -> Item | None:
        return next((item for item in self.items if item.exercise == exercise), None)


class Assignment(Plan):
    id: int
    class_id: int
    last_extension: datetime | None = None

    @property
    def plan(self) -> Plan:
        return Plan(**{name: getattr(self, name) for name in Plan.model_fields})

    @property
    def closes_at(self) -> datetime:
        """For everyone."""
        return max(self.due_at, self.last_extension or self.due_at)


class Extension(Record):
    assignment_id: int
    account_id: int
    due_at: datetime | None
    extra_attempts: int


class Override(Record):
    """They are only ever added. The latest stands, and one without a score takes the override back."""

    assignment_id: int
    account_id: int
    exercise: str
    score: float | None
    out_of: float
    """What the exercise was worth then. The score is a share, and follows a change of points."""
    note: str
    author: str
    at: datetime


class Regrade(Record):
    id: int
    assignment_id: int
    exercise: str
    author: str
    at: datetime
    undone_by: str | None
    undone_at: datetime | None


class GradeChange(Record):
    """What one regrade did to one student's attempts at its exercise."""

    account_id: int
    old_score: float | None
    """Of the best attempt, like `new_score`."""
    new_score: float | None
    returned_attempts: int
    returned_keys: list[str]
    """Which attempts those were, each as its sheet's uid and its index."""
    old_attempts: dict[str, list[Attempt]] = Field(exclude=True)
    """By sheet uid, the attempts as they were marked before, which an undo restores."""


class RegradeNotice(Record):
    """A regrade as it concerns one student."""

    exercise: str
    author: str
    at: datetime
    undone_at: datetime | None
    old_score: float | None
    new_score: float | None
    returned_attempts: int


class Lecture(Record):
    class_id: int
    leader: str
    """Names the browser tab that leads."""
    link: str
    """The explorer's query."""
    runs: int
    """The seed of the latest Run, so that every screen plays the same episodes."""
    heard_at: datetime
    session_digest: str | None = None
    """Of the leader's session. Signing out of that session ends the lecture."""


class PollQuestion(Record):
    kind: PollKind
    ask: str
    link: str | None
    """The explorer's query for the case that is asked about."""
    options: list[str] = []
    truth: Entered
    """The right answer as a student would enter it. It is empty if there is none."""
    why: str


class Poll(Record):
    id: int
    class_id: int
    question: PollQuestion
    phase: Phase
    asked_at: datetime


class Vote(Record):
    poll_id: int
    account_id: int
    entered: Entered
    at: datetime
