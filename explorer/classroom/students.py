"""An instructor's dealings with one student's account."""

from collections.abc import Iterable

import orjson
from pydantic_core import to_jsonable_python

from explorer.classroom.access import Teaching
from explorer.classroom.roster_files import KEYS, tidy_details
from explorer.classroom.terms import has_opened, terms_of
from explorer.classroom.texts import compute_sort_key, confirm, name_key, tidied
from explorer.classroom.versions import check_version
from explorer.course import transfer
from explorer.errors import InputError
from explorer.store.class_records import Account, Assignment, Details, Extension, Override


def everyone(me: Teaching) -> list[Account]:
    """By name."""
    return sorted(me.db.accounts.of_class(me.class_.id), key=lambda student: compute_sort_key(student.name))


def list_sections(students: Iterable[Details]) -> list[str]:
    return sorted({section for student in students for section in student.sections}, key=compute_sort_key)


def filter_students(students: list[Account], query: str = "", section: str = "") -> list[Account]:
    """Those in exactly `section`, if given, whose name or identifiers contain every word of `query`.

    A `query` that is a section's whole name selects that section.
    """
    query = tidied(query[:200])
    is_section = any(_is_in_section(student, query) for student in students)
    words = name_key(query).split() if query and not is_section else []
    for name in filter(None, (section, query if is_section else "")):
        students = [student for student in students if _is_in_section(student, name)]
    if not words:
        return students
    texts = (name_key(" ".join(getattr(one, key) for key in ("name", *KEYS))) for one in students)
    return [one for one, text in zip(students, texts, strict=True) if all(word in text for word in words)]


def _is_in_section(student: Account, name: str) -> bool:
    return name.casefold() in map(str.casefold, student.sections)


def edit(me: Teaching, number: int, typed: Details, seen: str | None = None) -> None:
    student = me.student(number)
    details = tidy_details(typed.model_dump(exclude={"sections"}), typed.sections)
    if details != student.details:
        check_version(seen, student.details, "This student's details were changed after you opened the page.")
    for other in me.db.accounts.of_class(me.class_.id):
        for key, words in KEYS.items():
            if (
                other.id != student.id
                and (mine := getattr(details, key).lower())
                and mine == getattr(other, key).lower()
            ):
                raise InputError(f"{other.name} has that {words} already.")
    rewrite(me, student, details)


def rewrite(me: Teaching, student: Account, details: Details) -> None:
    me.db.accounts.change(student.id, vars(details) | {"name_key": name_key(details.name)})


def merge(me: Teaching, number: int, other_number: int) -> None:
    """For a student who joined twice, or missed their row of the roster. They keep this account's password.

    It gets the other's work and grades, and the other's details wherever that has any from a roster.
    """
    student, other = me.student(number), me.student(other_number)
    if student.id == other.id or student.joined_at is None:
        raise InputError("Merge another account into one that its student has joined with.")
    for key, words in KEYS.items():
        if len({getattr(student, key).lower(), getattr(other, key).lower()} - {""}) > 1:
            raise InputError(
                f"The two have a different {words}. If they are one person, clear one of those first."
            )
    notebook = me.db.notebook(student.learner_id)
    studied = transfer.read_export(transfer.export(me.db.notebook(other.learner_id)))
    transfer.merge(notebook, studied.model_copy(update={"sheets": []}), me.course, me.now)
    decisions = [
        _merge_decisions(me, one, student, other) for one in me.db.assignments.of_class(me.class_.id)
    ]
    me.db.accounts.absorb(student, other)
    for extension, overrides in decisions:
        me.db.assignments.set_extension(extension)
        _reinstate_overrides(me, overrides, student)
    first, second = (other, student) if any(getattr(other, key) for key in KEYS) else (student, other)
    merged = {key: getattr(first, key) or getattr(second, key) for key in Details.model_fields}
    merged["sections"] = tuple(dict.fromkeys(first.sections + second.sections))
    rewrite(me, student, Details(**merged))
    me.log("merged account %d into account %d", other.id, student.id)


def _merge_decisions(
    me: Teaching, assignment: Assignment, student: Account, other: Account
) -> tuple[Extension, list[Override]]:
    """The more generous of the two accounts' extensions, and the overrides that stand on either."""
    pair = [terms_of(me.db, account, assignment, me.now) for account in (student, other)]
    extensions = [terms.extension for terms in pair if terms.extension]
    standing: dict[str, Override] = {}
    for task in (task for terms in pair for task in terms.tasks if task.grade.is_overridden):
        if standing.setdefault(task.item.exercise, task.overrides[-1]).score != task.overrides[-1].score:
            raise InputError(
                f"The two have different overrides for “{task.item.title}” in {assignment.title}. "
                "Remove one of those first."
            )
    extension = Extension(
        assignment_id=assignment.id,
        account_id=student.id,
        due_at=max((one.due_at for one in extensions if one.due_at), default=None),
        extra_attempts=max((one.extra_attempts for one in extensions), default=0),
    )
    return extension, list(standing.values())


def _reinstate_overrides(me: Teaching, overrides: list[Override], student: Account) -> None:
    """Repeat each of `overrides` that a later comment or removal on the other account would now hide."""
    for override in overrides:
        log = me.db.assignments.overrides_of(override.assignment_id, student.id)
        if [one for one in log if one.exercise == override.exercise][-1].score != override.score:
            me.db.assignments.add_override(override.model_copy(update={"account_id": student.id}))


def export(me: Teaching, number: int) -> bytes:
    """Everything that is kept about them, but for the hash of their password. It is also a progress file."""
    student, db = me.student(number), me.db
    assigned = [
        {
            "assignment": assignment.model_dump(exclude={"last_extension"}),
            "sheets": [
                sheet.uid for sheet in db.notebook(student.learner_id, assignment.id).assigned_sheets()
            ],
            "extension": db.assignments.extension(assignment.id, student.id),
            "overrides": db.assignments.overrides_of(assignment.id, student.id),
            "regrades": db.regrades.list_notices(assignment.id, student.id),
        }
        for assignment in db.assignments.of_class(me.class_.id)
        if has_opened(assignment, me.now)
    ]
    polls = [
        {
            "question": me.poll(vote.poll_id).question.model_dump(include={"ask", "link", "options"}),
            "vote": vote,
        }
        for vote in db.lectures.votes(account_id=student.id)
    ]
    more = {"account": student, "class": me.class_.title, "assignments": assigned, "polls": polls}
    me.log("exported the data of account %d", student.id)
    return orjson.dumps(
        orjson.loads(transfer.export(db.notebook(student.learner_id))) | to_jsonable_python(more)
    )


def delete(me: Teaching, number: int, typed_name: str) -> None:
    student = me.student(number)
    confirm(typed_name, student.name)
    me.db.accounts.remove(student)
    me.db.erases_personal_data = True
    me.log("deleted account %d", student.id)
