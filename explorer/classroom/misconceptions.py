"""The known mistakes that a class makes most."""

from collections import defaultdict
from dataclasses import dataclass

from explorer.classroom.access import Teaching


@dataclass(frozen=True)
class Misconception:
    exercise: str
    name: str
    students: int
    """However often each of them made it."""
    out_of: int
    """Those who made any attempt at the exercise."""
    feedback: list[str]
    """What one of them was told."""


def misconceptions(me: Teaching, assignment: int | None) -> list[Misconception]:
    """Most common first: in one assignment, or else in all assignments and practice."""
    tried: dict[str, set[int]] = defaultdict(set)
    made: dict[tuple[str, str], set[int]] = defaultdict(set)
    told: dict[tuple[str, str], list[str]] = {}
    only = None if assignment is None else me.assignment(assignment).id
    for learner, exercise, marks in me.db.assignments.marks(me.class_.id, only):
        tried[exercise].add(learner)
        for mark in marks:
            for name in mark["misconceptions"]:
                made[exercise, name].add(learner)
                told[exercise, name] = min(
                    told.get((exercise, name), mark["feedback"]), mark["feedback"], key=len
                )
    found = (
        Misconception(*key, len(learners), len(tried[key[0]]), told[key]) for key, learners in made.items()
    )
    return sorted(found, key=lambda one: (-one.students, one.exercise, one.name))
