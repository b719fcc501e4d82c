"""Setting an assignment, and extending it for a student."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from explorer.classroom.access import Teaching
from explorer.classroom.school import School
from explorer.classroom.terms import has_passed
from explorer.classroom.texts import amount, confirm, line
from explorer.classroom.times import in_words, read_time
from explorer.classroom.versions import check_version
from explorer.course.practice import MOST_ATTEMPTS
from explorer.course.sources import unknown
from explorer.errors import InputError, quoted
from explorer.store.class_records import Assignment, Extension, Item, Plan, Solutions

MOST_ASSIGNMENTS, MOST_EXERCISES, MOST_POINTS = 200, 100, 1000
_LATELY = timedelta(hours=1)


@dataclass(frozen=True)
class Draft:
    """An assignment as it was typed."""

    title: str
    points: Mapping[str, str]
    """By exercise, in order."""
    due: str
    opens: str = ""
    attempts: str = ""
    allows_hints: bool = True
    solutions: Solutions = "closed"


def create(me: Teaching, draft: Draft) -> int:
    plan = _plan(me, draft, None)
    if plan.due_at < me.now:
        raise InputError(f"The due date, {in_words(plan.due_at, me.class_.time_zone)}, has passed.")
    number = me.db.assignments.add(me.class_.id, plan)
    me.log("set assignment %d in class %d", number, me.class_.id)
    return number


def change(me: Teaching, number: int, draft: Draft, seen: str | None = None) -> None:
    """The work on an exercise that is taken out is kept, and counts again if it is put back.

    `seen` is the version that the form showed.
    """
    old = me.assignment(number)
    plan = _plan(me, draft, old)
    if plan == old.plan:
        return
    check_version(seen, old.plan, "This assignment was changed after you opened it.")
    if plan.due_at < min(old.due_at, me.now - _LATELY):
        raise InputError(
            f"{in_words(plan.due_at, me.class_.time_zone)} has passed, and solutions cannot be taken back. "
            "To close the assignment now, give the present time."
        )
    me.db.assignments.change(number, plan)
    me.log("changed assignment %d", number)


def delete(me: Teaching, number: int, typed_title: str) -> None:
    confirm(typed_title, me.assignment(number).title)
    me.db.assignments.remove(number)
    me.db.erases_personal_data = True
    me.log("deleted assignment %d", number)


def extend(
    me: Teaching, number: int, student: int, due: str, extra_attempts: str, seen: str | None = None
) -> None:
    """With both empty, it takes the extension back."""
    assignment, zone = me.assignment(number), me.class_.time_zone
    extension = Extension(
        assignment_id=assignment.id,
        account_id=me.student(student).id,
        due_at=read_time("The extension", due, zone) if due else None,
        extra_attempts=int(
            amount("Extra attempts", extra_attempts.strip() or "0", 0, MOST_ATTEMPTS, whole=True)
        ),
    )
    old = me.db.assignments.extension(number, student)
    if extension == old:
        return
    check_version(seen, old, "This student's extension was changed after you opened the page.")
    if extension.due_at and has_passed(extension.due_at, me.now):
        raise InputError(f"{in_words(extension.due_at, zone)} has passed, so that would reopen nothing.")
    if extension.due_at and extension.due_at <= assignment.due_at:
        raise InputError(
            f"An extension must end after the class's due date, {in_words(assignment.due_at, zone)}."
        )
    if extension.extra_attempts and not extension.due_at and has_passed(assignment.due_at, me.now):
        raise InputError("The due date has passed, so extra attempts need a later date too.")
    me.db.assignments.set_extension(extension)
    me.log("set the extension of account %d on assignment %d", student, number)


def lacking_exercises(school: School, now: datetime) -> list[str]:
    """Those of open assignments that the course does not have, as when `--course` is forgotten."""
    with school.store.transaction(writes=False) as db:
        running = [
            one for one in db.assignments.opened_in_any_class(now) if not has_passed(one.closes_at, now)
        ]
    return sorted({item.exercise for one in running for item in one.items} - set(school.course.exercises))


def _plan(me: Teaching, draft: Draft, old: Assignment | None) -> Plan:
    title, zone = line("The title", draft.title), me.class_.time_zone
    others = [one for one in me.db.assignments.of_class(me.class_.id) if one != old]
    if any(other.title.casefold() == title.casefold() for other in others):
        raise InputError(
            f"Another assignment is called {quoted(title)}, and each needs its own column of grades."
        )
    if len(others) >= MOST_ASSIGNMENTS:
        raise InputError(f"A class takes {MOST_ASSIGNMENTS} assignments at most.")
    if not 0 < len(draft.points) <= MOST_EXERCISES:
        raise InputError(f"Tick at least one exercise, and {MOST_EXERCISES} at most.")
    attempts = draft.attempts.strip()
    plan = Plan(
        title=title,
        items=[_item(me, exercise, points, old) for exercise, points in draft.points.items()],
        opens_at=read_time("The opening date", draft.opens, zone) if draft.opens else None,
        due_at=read_time("The due date", draft.due, zone),
        attempts=int(amount("Attempts", attempts, 1, MOST_ATTEMPTS, whole=True)) if attempts else None,
        allows_hints=draft.allows_hints,
        solutions=draft.solutions,
    )
    if plan.opens_at and plan.opens_at >= plan.due_at:
        raise InputError("It must open before it is due.")
    return plan


def _item(me: Teaching, exercise: str, points: str, old: Assignment | None) -> Item:
    known = me.course.exercises.get(exercise) or (old and old.item(exercise))
    if not known:
        raise InputError(unknown("exercise", exercise, list(me.course.exercises)))
    worth = amount(f"The points for “{known.title}”", points, 0.01, MOST_POINTS)
    return Item(exercise=exercise, title=known.title, points=round(worth, 2))
