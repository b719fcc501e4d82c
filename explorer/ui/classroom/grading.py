"""The gradebook and its files, one student's attempts, and the class's misconceptions."""

from collections import Counter
from typing import Any

from explorer.classroom import assignments, grade_files, gradebook, regrading, students
from explorer.classroom.misconceptions import misconceptions
from explorer.classroom.terms import Terms
from explorer.course.catalogue import Course
from explorer.course.practice import OpenSheet, as_dealt
from explorer.errors import NotFound
from explorer.ui.classroom.forms import VersionedForm, leaf, number_in
from explorer.ui.requests import Reply, Request

_MOST_MISCONCEPTIONS = 30
_CONTENT_TYPES = {"csv": "text/csv; charset=utf-8", "zip": "application/zip"}


class _Override(VersionedForm):
    exercise: str
    points: str
    note: str = ""


class _Extension(VersionedForm):
    due: str = ""
    extra_attempts: str = ""


def _parse_selection(request: Request) -> gradebook.Selection:
    query = request.query
    return gradebook.Selection(
        number_in(request, "assignment"),
        query.get("section", ""),
        query.get("q", ""),
        bool(query.get("zeros")),
    )


def grades(request: Request, class_id: int) -> Reply:
    with request.caller.teaching(class_id) as me:
        book = gradebook.gradebook(me, selection := _parse_selection(request))
        outdated_items = regrading.list_outdated_items(me, [one.assignment for one in book.results])
    rows, order = book.students, request.query.get("order", "")
    if order == "total":
        rows = sorted(rows, key=lambda student: -1 if (total := book.total(student)) is None else total)
    lacking = {
        key: sum(not getattr(one, key) for one in book.students)
        for key in ("canvas_id", *grade_files.MOODLE_KEYS)
    }
    return request.page(
        "classroom/grades",
        class_=me.class_,
        book=book,
        leaf=leaf(request, rows),
        selection=selection,
        sections=students.list_sections(book.all_students),
        outdated_items=outdated_items,
        order=order,
        lacking=lacking,
        shared_names={
            key for key, count in Counter(one.name_key for one in book.all_students).items() if count > 1
        },
        moodle_keys=grade_files.MOODLE_KEYS,
    )


def export(request: Request, class_id: int) -> Reply:
    form, _, key = request.query.get("form", "plain").partition("-")
    with request.caller.teaching(class_id) as me:
        book = gradebook.gradebook(me, selection := _parse_selection(request))
        if form != "plain":
            regrading.check_grades_are_current(me, [one.assignment for one in book.results])
        me.log("exported the grades of class %d", class_id)
    if form == "moodle" and key in grade_files.MOODLE_KEYS:
        file = grade_files.export_moodle(book, key, in_points=bool(request.query.get("points")))
    elif form in ("plain", "canvas"):
        file = (grade_files.export_plain if form == "plain" else grade_files.export_canvas)(book)
    else:
        raise NotFound("Grades are exported as plain, canvas, or moodle with the column to match on.")
    stems = (
        grade_files.make_file_stem(me.class_.title) or "class",
        grade_files.make_file_stem(selection.section),
    )
    name = f"{'-'.join(filter(None, stems))}-{form}-{request.now:%Y-%m-%d}.{file.extension}"
    return Reply(file.content, _CONTENT_TYPES[file.extension], save_as=name)


def record(request: Request, class_id: int, assignment_id: int, student_id: int, **context: Any) -> Reply:
    with request.caller.teaching(class_id) as me:
        terms, student = gradebook.record(me, assignment_id, student_id), me.student(student_id)
    works = _restore_sheets(request.course, terms)
    return request.page(
        "classroom/record", class_=me.class_, terms=terms, student=student, works=works, **context
    )


def next_record(request: Request, class_id: int, assignment_id: int, student_id: int) -> Reply:
    with request.caller.teaching(class_id) as me:
        everyone, assignment = students.everyone(me), me.assignment(assignment_id)
        later = everyone[everyone.index(me.student(student_id)) + 1 :]
    base = f"class/{class_id}/grades"
    return request.go(
        f"{base}/{assignment.id}/{later[0].id}" if later else f"{base}?assignment={assignment.id}"
    )


def override(request: Request, class_id: int, assignment_id: int, student_id: int) -> Reply:
    with request.caller.teaching(class_id, writes=True) as me:
        sent = request.payload(_Override)
        gradebook.override(me, assignment_id, student_id, sent.exercise, sent.points, sent.note, sent.seen)
    return record(request, class_id, assignment_id, student_id, news="The grade is saved.")


def extend(request: Request, class_id: int, assignment_id: int, student_id: int) -> Reply:
    with request.caller.teaching(class_id, writes=True) as me:
        sent = request.payload(_Extension)
        assignments.extend(me, assignment_id, student_id, sent.due, sent.extra_attempts, sent.seen)
    return record(request, class_id, assignment_id, student_id, news="The extension is saved.")


def common_mistakes(request: Request, class_id: int) -> Reply:
    with request.caller.teaching(class_id) as me:
        found = misconceptions(me, only := number_in(request, "assignment"))
        context = {"assignments": me.db.assignments.of_class(class_id), "only": only, "class_": me.class_}
    return request.page("classroom/misconceptions", found=found[:_MOST_MISCONCEPTIONS], **context)


def _restore_sheets(course: Course, terms: Terms) -> dict[str, OpenSheet]:
    """By uid, each sheet whose question is still the same, with its variant."""
    known = (sheet for sheet in terms.sheets if sheet.exercise in course.exercises)
    works = (as_dealt(course.exercises[sheet.exercise], sheet) for sheet in known)
    return {work.sheet.uid: work for work in works if work}
