"""Where one student stands with an assignment: what they may still do, and their grades."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import takewhile

from explorer.store.class_records import Account, Assignment, Extension, Item, Override, RegradeNotice
from explorer.store.records import Sheet
from explorer.store.transaction import Transaction

_THE_REST_OF_THE_MINUTE = timedelta(minutes=1)


def has_passed(due_at: datetime, now: datetime) -> bool:
    """23:59 lasts until midnight."""
    return now >= due_at + _THE_REST_OF_THE_MINUTE


def has_opened(assignment: Assignment, now: datetime) -> bool:
    return assignment.opens_at is None or assignment.opens_at <= now


def due_for(assignment: Assignment, extension: Extension | None) -> datetime:
    return max(assignment.due_at, extension.due_at) if extension and extension.due_at else assignment.due_at


def solutions_are_public(assignment: Assignment, now: datetime) -> bool:
    return assignment.solutions != "held" and has_passed(assignment.closes_at, now)


@dataclass(frozen=True, slots=True)
class Grade:
    item: Item
    is_handed_in: bool
    best: float | None
    """The best attempt's score. None if there is none, or if the exercise has no part that is marked."""
    override: Override | None
    """The latest."""

    @property
    def is_overridden(self) -> bool:
        return self.override is not None and self.override.score is not None

    @property
    def score(self) -> float | None:
        return self.override.score if self.override and self.is_overridden else self.best

    @property
    def awaits_grading(self) -> bool:
        return self.is_handed_in and self.score is None

    @property
    def hidden_points(self) -> float | None:
        """The best attempt's, if an override stands below them."""
        return self.best * self.item.points if self.best and self.best > (self.score or 0) else None

    @property
    def points(self) -> float | None:
        """To a hundredth, so that a total is the sum of what is shown."""
        return None if (score := self.score) is None else round(score * self.item.points, 2)


def find_best_score(sheets: Sequence[Sheet]) -> float | None:
    return max((sheet.score for sheet in sheets if sheet.score is not None), default=None)


def total(grades: Sequence[Grade]) -> float | None:
    """None if nothing has a grade, or if anything still awaits one, which a sum would count as 0."""
    points = [points for grade in grades if (points := grade.points) is not None]
    return round(sum(points), 2) if points and not any(grade.awaits_grading for grade in grades) else None


@dataclass(frozen=True)
class Task:
    """One exercise of an assignment. It has several sheets only after an edit, or a reopening."""

    terms: Terms
    item: Item
    sheets: list[Sheet]
    overrides: list[Override]
    regrades: list[RegradeNotice]

    @property
    def attempts_used(self) -> int:
        return sum(len(sheet.attempts) for sheet in self.sheets)

    @property
    def attempts_left(self) -> int | None:
        if self.terms.attempts is None:
            return None
        returned = sum(regrade.returned_attempts for regrade in self.regrades if not regrade.undone_at)
        return max(0, self.terms.attempts + returned - self.attempts_used)

    @property
    def grade(self) -> Grade:
        best = find_best_score(self.sheets)
        return Grade(self.item, self.attempts_used > 0, best, self.overrides[-1] if self.overrides else None)

    @property
    def grader(self) -> str | None:
        """Who set the override that stands. A later comment by someone else does not change that."""
        if not self.grade.is_overridden:
            return None
        *_, first = takewhile(lambda one: one.score == self.overrides[-1].score, reversed(self.overrides))
        return first.author

    @property
    def why_closed(self) -> str | None:
        grade = self.grade
        if grade.is_handed_in and grade.best in (1, None):
            return "You have full marks." if grade.best else "It is handed in."
        if self.terms.is_over:
            return "The due date has passed."
        return "You have no attempts left." if self.attempts_left == 0 else None

    @property
    def solution_is_open(self) -> bool:
        assignment = self.terms.assignment
        is_done = assignment.solutions == "finished" and self.why_closed is not None
        return is_done or solutions_are_public(assignment, self.terms.now)


@dataclass(frozen=True)
class Terms:
    assignment: Assignment
    extension: Extension | None
    now: datetime
    sheets: list[Sheet]
    overrides: list[Override]
    regrades: list[RegradeNotice]

    @property
    def due_at(self) -> datetime:
        return due_for(self.assignment, self.extension)

    @property
    def is_over(self) -> bool:
        return has_passed(self.due_at, self.now)

    @property
    def attempts(self) -> int | None:
        usual = self.assignment.attempts
        return usual and usual + (self.extension.extra_attempts if self.extension else 0)

    @property
    def tasks(self) -> list[Task]:
        return [self.task(item) for item in self.assignment.items]

    @property
    def total(self) -> float | None:
        return total([task.grade for task in self.tasks])

    @property
    def awaits_grading(self) -> bool:
        return any(task.grade.awaits_grading for task in self.tasks)

    def task(self, item: Item) -> Task:
        sheets = [sheet for sheet in self.sheets if sheet.exercise == item.exercise]
        overrides = [one for one in self.overrides if one.exercise == item.exercise]
        regrades = [one for one in self.regrades if one.exercise == item.exercise]
        return Task(self, item, sheets, overrides, regrades)


def terms_of(db: Transaction, student: Account, assignment: Assignment, now: datetime) -> Terms:
    sheets = db.notebook(student.learner_id, assignment.id).assigned_sheets()
    extension = db.assignments.extension(assignment.id, student.id)
    overrides = db.assignments.overrides_of(assignment.id, student.id)
    regrades = db.regrades.list_notices(assignment.id, student.id) if sheets else []
    return Terms(assignment, extension, now, sheets, overrides, regrades)
