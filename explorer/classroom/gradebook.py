"""The class's grades, one student's attempts, and overrides."""

from dataclasses import dataclass
from statistics import fmean

from explorer.classroom import students
from explorer.classroom.access import Teaching
from explorer.classroom.terms import Grade, Terms, due_for, has_opened, has_passed, terms_of, total
from explorer.classroom.texts import amount, line
from explorer.classroom.versions import check_version
from explorer.errors import NotFound
from explorer.store.class_records import Account, Assignment, Extension, Override

_MOST_CHARACTERS_IN_A_NOTE = 1000


@dataclass(frozen=True)
class Results:
    """One assignment's grades, by account."""

    assignment: Assignment
    grades: dict[int, list[Grade]]
    totals: dict[int, float | None]
    extensions: dict[int, Extension]
    missing: set[int]
    """The students who are past due with nothing handed in."""
    awaiting_grading: set[int]

    @property
    def mean(self) -> float | None:
        return _mean(list(self.totals.values()))

    def mean_of(self, place: int) -> float | None:
        return _mean([grades[place].points for grades in self.grades.values()])


@dataclass(frozen=True)
class Selection:
    """What the gradebook's page shows, and so what its files hold."""

    assignment_id: int | None = None
    section: str = ""
    query: str = ""
    counts_missing_as_zero: bool = False


@dataclass(frozen=True)
class Gradebook:
    students: list[Account]
    results: list[Results]
    all_students: list[Account]
    all_assignments: list[Assignment]

    @property
    def points(self) -> float:
        return sum(one.assignment.points for one in self.results)

    def awaits_grading(self, student: Account) -> bool:
        return any(student.id in one.awaiting_grading for one in self.results)

    def total(self, student: Account) -> float | None:
        totals = [points for one in self.results if (points := one.totals[student.id]) is not None]
        return round(sum(totals), 2) if totals and not self.awaits_grading(student) else None


def gradebook(me: Teaching, selection: Selection | None = None) -> Gradebook:
    """Unless it is the one selected, a hidden assignment is left out for as long as it has no grades."""
    selection = selection or Selection()
    all_assignments, all_students = me.db.assignments.of_class(me.class_.id), students.everyone(me)
    if selection.assignment_id is None:
        assignments = [one for one in all_assignments if has_opened(one, me.now) or _has_grades(me, one)]
    else:
        assignments = [me.assignment(selection.assignment_id)]
    selected = students.filter_students(all_students, selection.query, selection.section)
    results = [_results(me, one, selected, selection.counts_missing_as_zero) for one in assignments]
    return Gradebook(selected, results, all_students, all_assignments)


def _has_grades(me: Teaching, assignment: Assignment) -> bool:
    return bool(me.db.assignments.begun_by(assignment.id) or me.db.assignments.overrides([assignment.id]))


def record(me: Teaching, number: int, student: int) -> Terms:
    return terms_of(me.db, me.student(student), me.assignment(number), me.now)


def override(
    me: Teaching, number: int, student: int, exercise: str, points: str, note: str, seen: str | None = None
) -> None:
    """With no points, the best attempt counts again. No attempt and no earlier override is changed.

    `seen` is the version of the latest override and the points that the form showed.
    """
    if (item := me.assignment(number).item(exercise)) is None:
        raise NotFound("That exercise is not in this assignment.")
    grade = record(me, number, student).task(item).grade
    score = _share(points.strip(), item.points) if points.strip() else None
    note = line("The note", note, may_be_empty=True, most=_MOST_CHARACTERS_IN_A_NOTE)
    old_score, old_note = (grade.override.score, grade.override.note) if grade.override else (None, "")
    if score is not None and grade.is_overridden and round(score * item.points, 2) == grade.points:
        score = old_score  # The form shows the points rounded, and a comment must not change the share.
    if (score, note) == (old_score, old_note):
        return
    conflict = "This grade, its comment or the exercise's points were changed after you opened the page."
    check_version(seen, [grade.override, item.points], conflict)
    me.db.assignments.add_override(
        Override(
            assignment_id=number,
            account_id=student,
            exercise=exercise,
            score=score,
            out_of=item.points,
            note=note,
            author=me.account.name,
            at=me.now,
        )
    )
    me.log("overrode account %d at %s, assignment %d, with %s", student, exercise, number, score)


def _share(typed: str, points: float) -> float:
    """8/10 and 80% are both shares of the points."""
    if "/" in typed or typed.endswith("%"):
        return amount("A fraction or a percentage of the points", typed, 0, 1)
    return amount("The points", typed, 0, points) / points


def _results(
    me: Teaching, assignment: Assignment, everyone: list[Account], counts_missing_as_zero: bool
) -> Results:
    best = me.db.assignments.best_scores(assignment.id)
    latest = {(one.account_id, one.exercise): one for one in me.db.assignments.overrides([assignment.id])}
    grades = {
        student.id: [
            Grade(
                item,
                (cell := (student.learner_id, item.exercise)) in best,
                best.get(cell),
                latest.get((student.id, item.exercise)),
            )
            for item in assignment.items
        ]
        for student in everyone
    }
    extensions = {one.account_id: one for one in me.db.assignments.extensions([assignment.id])}
    missing = {
        student
        for student, row in grades.items()
        if has_passed(due_for(assignment, extensions.get(student)), me.now)
        and not any(grade.is_handed_in or grade.is_overridden for grade in row)
    }
    totals = {student: total(row) for student, row in grades.items()}
    totals |= dict.fromkeys(missing if counts_missing_as_zero else (), 0.0)
    awaiting = {student for student, row in grades.items() if any(grade.awaits_grading for grade in row)}
    return Results(assignment, grades, totals, extensions, missing, awaiting)


def _mean(points: list[float | None]) -> float | None:
    """Of those who have a grade."""
    given = [one for one in points if one is not None]
    return round(fmean(given), 2) if given else None
