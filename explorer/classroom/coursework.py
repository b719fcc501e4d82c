"""A student's work on an assignment, and keeping its solutions back until they open."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from explorer.classroom.access import Attending, Forbidden
from explorer.classroom.terms import Task, Terms, has_opened, solutions_are_public, terms_of
from explorer.course import practice
from explorer.course.exercises import Exercise
from explorer.errors import NotFound
from explorer.store.class_records import Account, Assignment
from explorer.store.notebook import Notebook
from explorer.store.records import Entered
from explorer.store.transaction import Transaction


@dataclass(frozen=True)
class SetWork:
    task: Task
    work: practice.OpenSheet
    shows_solution: bool


def my_assignments(me: Attending) -> list[Terms]:
    set_work = (one for one in me.db.assignments.of_class(me.class_.id) if has_opened(one, me.now))
    return [terms_of(me.db, me.account, assignment, me.now) for assignment in set_work]


def my_terms(me: Attending, number: int) -> Terms:
    if not has_opened(assignment := me.assignment(number), me.now):
        raise NotFound("This class has no such assignment.")
    return terms_of(me.db, me.account, assignment, me.now)


def withheld(
    db: Transaction, account: Account | None, now: datetime, only: str | None = None
) -> dict[str, Assignment]:
    """By exercise, an assignment that keeps its solution from this person.

    Practice on other numbers would give it away, so that is shut too. A visitor could be any class's student.
    """
    if account is None:
        shut = (one for one in db.assignments.opened_in_any_class(now) if not solutions_are_public(one, now))
        return {item.exercise: assignment for assignment in shut for item in assignment.items}
    found: dict[str, Assignment] = {}
    for assignment in db.assignments.of_class(account.class_id) if account.class_id else ():
        is_of_interest = only is None or assignment.item(only)
        if is_of_interest and has_opened(assignment, now) and not solutions_are_public(assignment, now):
            tasks = terms_of(db, account, assignment, now).tasks
            found |= {task.item.exercise: assignment for task in tasks if not task.solution_is_open}
    return found


def resume(me: Attending, number: int, name: str) -> SetWork:
    task, notebook, exercise = _find(me, number, name)
    work = practice.resume(notebook, exercise, me.now)
    if work.sheet.gave_up and task.why_closed is None:
        # They have seen these numbers' solution, and have since been given more time or attempts.
        work = practice.another(notebook, exercise, work.sheet.uid, me.now)
    return _shown(me, task, work)


def submit(me: Attending, number: int, name: str, sheet: str, entered: list[Entered]) -> SetWork:
    task, notebook, exercise = _find(me, number, name)
    refusal = task.why_closed and f"{task.why_closed} This answer was not marked."
    work = practice.submit(notebook, exercise, sheet, entered, me.now, refusal=refusal)
    if work.repeated is None:
        me.log("handed in attempt %d at %s, assignment %d", task.attempts_used + 1, name, number)
    return _shown(me, task, work)


def take_hint(me: Attending, number: int, name: str, sheet: str, hint: int) -> SetWork:
    task, notebook, exercise = _find(me, number, name)
    if not task.terms.assignment.allows_hints or task.why_closed:
        raise Forbidden(task.why_closed or "This assignment gives no hints.")
    return _shown(me, task, practice.take_hint(notebook, exercise, sheet, hint, me.now))


def assess(me: Attending, number: int, name: str, sheet: str, ticks: Mapping[str, bool]) -> SetWork:
    task, notebook, exercise = _find(me, number, name)
    if not _may_see_solution(me, task):
        raise Forbidden("The checklist opens with the solution.")
    return _shown(me, task, practice.assess(notebook, exercise, sheet, ticks, me.now))


def _find(me: Attending, number: int, name: str) -> tuple[Task, Notebook, Exercise]:
    terms = my_terms(me, number)
    if (item := terms.assignment.item(name)) is None:
        raise NotFound("That exercise is not in this assignment.")
    if name not in me.course.exercises:
        raise NotFound(
            "That exercise is no longer in the course. Your attempts are kept; tell your instructor."
        )
    return terms.task(item), me.db.notebook(me.account.learner_id, number), me.course.exercises[name]


def _may_see_solution(me: Attending, task: Task) -> bool:
    name = task.item.exercise
    return task.solution_is_open and name not in withheld(me.db, me.account, me.now, only=name)


def _shown(me: Attending, before: Task, work: practice.OpenSheet) -> SetWork:
    """Notes on the sheet when its solution is shown, so that it can never be handed in afterwards."""
    sheets = [*(sheet for sheet in before.terms.sheets if sheet.uid != work.sheet.uid), work.sheet]
    task = replace(before.terms, sheets=sheets).task(before.item)
    if shows_solution := _may_see_solution(me, task):
        notebook = me.db.notebook(me.account.learner_id, task.terms.assignment.id)
        closed = practice.give_up(notebook, work.variant.exercise, work.sheet.uid, me.now)
        work = replace(work, sheet=closed.sheet)
    return SetWork(task, work, shows_solution)
