"""Regrading an assignment's stored answers after a key, a tolerance or a weight has been corrected.

Planning draws every student's variant, so it runs outside any transaction, between `load_submissions` and
`apply_regrade`. Overrides, extensions and deadlines are never touched.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile

from explorer.classroom import students
from explorer.classroom.access import Teaching
from explorer.classroom.school import School
from explorer.classroom.terms import find_best_score, has_passed
from explorer.classroom.versions import compute_version
from explorer.course.exercises import Exercise
from explorer.course.stored_variants import has_same_credits, regrade_sheet, restore_variant
from explorer.errors import NotFound, Outdated
from explorer.store.class_records import Account, Assignment, GradeChange, Item, Override, Regrade
from explorer.store.notebook import Notebook
from explorer.store.records import OUTDATED_RULES, Aid, Attempt, Sheet

_UPGRADE_BATCH_SIZE = 25
_CHANGED_SINCE_PREVIEW = (
    "The answers or the key have changed since this preview, so nothing was saved. Reload the page."
)


@dataclass(frozen=True)
class Submission:
    """One student's work on one exercise of an assignment."""

    student: Account
    sheets: list[Sheet]
    override: Override | None
    returned_keys: set[str]
    """The attempts that earlier regrades gave back."""


@dataclass(frozen=True)
class Submissions:
    assignment: Assignment
    item: Item
    exercise: Exercise
    by_student: list[Submission]


@dataclass(frozen=True)
class RegradedSubmission:
    old: Submission
    sheets: list[Sheet]
    is_complete: bool
    """False if a sheet's question has changed so much that its answers cannot be graded again."""
    is_reworded: bool

    @property
    def old_score(self) -> float | None:
        return find_best_score(self.old.sheets)

    @property
    def new_score(self) -> float | None:
        return find_best_score(self.sheets)

    @property
    def is_lowered(self) -> bool:
        return (self.new_score or 0) < (self.old_score or 0)

    @property
    def attempts(self) -> list[tuple[Attempt, Attempt]]:
        """Each as it is marked now and as it will be, oldest first."""
        return list(self._attempts_by_key.values())

    @property
    def is_changed(self) -> bool:
        return any(old is not new for old, new in self.attempts)

    @property
    def returned_keys(self) -> list[str]:
        """Attempts after the first wrongly marked one rested on false feedback. Each is returned once."""
        from_first_error = dropwhile(lambda item: has_same_credits(*item[1]), self._attempts_by_key.items())
        return [key for key, _ in list(from_first_error)[1:] if key not in self.old.returned_keys]

    @property
    def returned_attempts(self) -> int:
        return len(self.returned_keys)

    @cached_property
    def _attempts_by_key(self) -> dict[str, tuple[Attempt, Attempt]]:
        pairs = {
            f"{old.uid} {index}": pair
            for old, new in zip(self.old.sheets, self.sheets, strict=True)
            for index, pair in enumerate(zip(old.attempts, new.attempts, strict=True))
        }
        return dict(sorted(pairs.items(), key=lambda item: item[1][0].at))


@dataclass(frozen=True)
class RegradePlan:
    submissions: Submissions
    regraded: list[RegradedSubmission]

    @property
    def changes(self) -> list[RegradedSubmission]:
        return [one for one in self.regraded if one.is_changed]

    @property
    def version(self) -> str:
        """Of what the preview shows. Attempts by students whom the regrade does not affect leave it valid."""
        return compute_version(
            [
                self.submissions.exercise.rules_hash,
                *((one.old.student.id, one.attempts) for one in self.changes),
            ]
        )


def list_outdated_items(me: Teaching, assignments: list[Assignment]) -> list[tuple[Assignment, Item]]:
    """The exercises of `assignments` that have attempts marked by other rules than the course has now."""
    outdated = {
        (assignment_id, name)
        for assignment_id, name, rules_hash in me.db.regrades.list_rules_hashes(me.class_.id)
        if name in me.course.exercises and rules_hash != me.course.exercises[name].rules_hash
    }
    return [(one, item) for one in assignments for item in one.items if (one.id, item.exercise) in outdated]


def check_grades_are_current(me: Teaching, assignments: list[Assignment]) -> None:
    """Raise Outdated if any of `assignments` awaits the decision to regrade it or to keep its grades."""
    if outdated := list_outdated_items(me, assignments):
        assignment, item = outdated[0]
        raise Outdated(
            f"The answer key of “{item.title}” in {assignment.title} has changed, so nothing was exported. "
            "On the Grades page, preview the regrade, and then apply it or keep the grades."
        )


def load_submissions(me: Teaching, assignment_id: int, name: str) -> Submissions:
    assignment = me.assignment(assignment_id)
    if (item := assignment.item(name)) is None or name not in me.course.exercises:
        raise NotFound("That exercise is not in this assignment, or not in the course that is being served.")
    sheets = me.db.regrades.list_attempted_sheets(assignment_id, name)
    returned = me.db.regrades.list_returned_keys(assignment_id, name)
    overrides = me.db.assignments.overrides([assignment_id])
    latest = {override.account_id: override for override in overrides if override.exercise == name}
    by_student = [
        Submission(
            student, sheets[student.learner_id], latest.get(student.id), returned.get(student.id, set())
        )
        for student in students.everyone(me)
        if student.learner_id in sheets
    ]
    return Submissions(assignment, item, me.course.exercises[name], by_student)


def plan_regrade(submissions: Submissions) -> RegradePlan:
    regraded = [_regrade_submission(submissions.exercise, one) for one in submissions.by_student]
    return RegradePlan(submissions, regraded)


def apply_regrade(me: Teaching, plan: RegradePlan, seen: str, *, may_lower: bool = True) -> int:
    """Store `plan`, whose preview had the version `seen`. Returns the number of students regraded.

    Without `may_lower`, a student whose best score would fall keeps their marks.
    """
    assignment, exercise = plan.submissions.assignment, plan.submissions.exercise
    changes = []
    for one in plan.changes:
        if one.is_lowered and not may_lower:
            continue
        notebook = me.db.notebook(one.old.student.learner_id, assignment.id)
        stored = [sheet for sheet in notebook.assigned_sheets() if sheet.exercise == exercise.id]
        stored = [sheet for sheet in stored if sheet.attempts]
        if [sheet.attempts for sheet in stored] != [sheet.attempts for sheet in one.old.sheets]:
            raise Outdated(_CHANGED_SINCE_PREVIEW)
        for sheet, regraded in zip(stored, one.sheets, strict=True):
            _replace_marks(me, assignment, notebook, sheet, attempts=regraded.attempts, draw=regraded.draw)
        changes.append(
            GradeChange(
                account_id=one.old.student.id,
                old_score=one.old_score,
                new_score=one.new_score,
                returned_attempts=one.returned_attempts,
                returned_keys=one.returned_keys,
                old_attempts={sheet.uid: sheet.attempts for sheet in stored},
            )
        )
    keep_grades(me, plan, seen)  # It raises for a stale preview, which rolls the changes back.
    if changes:
        number = me.db.regrades.add_regrade(assignment.id, exercise.id, me.account.name, me.now, changes)
        me.log("applied regrade %d to %d students at %s", number, len(changes), exercise.id)
    return len(changes)


def keep_grades(me: Teaching, plan: RegradePlan, seen: str) -> None:
    """Accept the stored marks under the present rules, which ends the notice about them."""
    if seen != plan.version:
        raise Outdated(_CHANGED_SINCE_PREVIEW)
    submissions = plan.submissions
    assignment, exercise = submissions.assignment, submissions.exercise
    learner_ids = [one.student.learner_id for one in submissions.by_student]
    me.db.regrades.set_rules_hash(assignment.id, exercise.id, exercise.rules_hash, learner_ids)
    me.log("accepted the grades at %s, assignment %d", exercise.id, assignment.id)


def list_regrades(me: Teaching, assignment_id: int, name: str) -> list[tuple[Regrade, list[GradeChange]]]:
    """Newest first."""
    regrades = me.db.regrades.list_regrades(me.assignment(assignment_id).id, name)
    return [(regrade, me.db.regrades.list_changes(regrade.id)) for regrade in reversed(regrades)]


def undo_regrade(me: Teaching, assignment_id: int, name: str, regrade_id: int) -> None:
    """Restore the marks from before the latest regrade. Attempts made since then keep theirs."""
    assignment = me.assignment(assignment_id)
    regrades = me.db.regrades.list_regrades(assignment.id, name)
    if any(regrade.id == regrade_id and regrade.undone_at for regrade in regrades):
        return
    if regrade_id != max((regrade.id for regrade in regrades if not regrade.undone_at), default=None):
        raise Outdated("Only the latest regrade can be undone. Reload the page.")
    for change in me.db.regrades.list_changes(regrade_id):
        notebook = me.db.notebook(me.student(change.account_id).learner_id, assignment_id)
        for sheet in notebook.assigned_sheets():
            if old_attempts := change.old_attempts.get(sheet.uid):
                attempts = old_attempts + sheet.attempts[len(old_attempts) :]
                _replace_marks(me, assignment, notebook, sheet, attempts=attempts, rules_hash=OUTDATED_RULES)
    me.db.regrades.mark_undone(regrade_id, me.account.name, me.now)
    me.log("undid regrade %d", regrade_id)


def upgrade_stored_variants(school: School, after_uid: str = "") -> str | None:
    """Give one batch of assigned sheets from database format 2 their draw, and check their marks.

    Returns the `after_uid` of the next batch, or None after the last.
    """
    with school.store.transaction(writes=False) as db:
        batch = db.regrades.list_sheets_without_draw(after_uid, _UPGRADE_BATCH_SIZE)
    for learner_id, sheet in batch:
        if (exercise := school.course.exercises.get(sheet.exercise)) is None:
            continue
        if restored := restore_variant(exercise, sheet):
            draw, rules_hash = restored[1].draw, restored[1].rules_hash
        elif sheet.attempts and sheet.rules_hash is None:
            draw, rules_hash = None, OUTDATED_RULES  # Its marks cannot be checked, which is reported.
        else:
            continue
        with school.store.writing(learner_id) as notebook:
            notebook.set_draw(sheet, draw, rules_hash)
    return batch[-1][1].uid if batch else None


def _replace_marks(
    me: Teaching, assignment: Assignment, notebook: Notebook, sheet: Sheet, **changes: object
) -> None:
    """A sheet that loses full marks is closed, for new numbers, if its solution may have been seen."""
    notebook.replace_marks(updated := sheet.model_copy(update=changes))
    may_be_seen = assignment.solutions == "finished" or has_passed(assignment.due_at, me.now)
    if may_be_seen and sheet.is_finished and not updated.is_finished:
        aids = [*updated.aids, Aid(at=me.now, kind="solution")]
        notebook.extend_sheet(updated, updated.model_copy(update={"aids": aids}))


def _regrade_submission(exercise: Exercise, submission: Submission) -> RegradedSubmission:
    results = [regrade_sheet(exercise, sheet) for sheet in submission.sheets]
    sheets = [result[0] if result else old for result, old in zip(results, submission.sheets, strict=True)]
    return RegradedSubmission(
        submission, sheets, all(results), any(result[1] for result in results if result)
    )
