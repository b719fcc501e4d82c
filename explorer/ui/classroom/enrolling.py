"""A class's students: the list, the roster, and one student's account."""

from typing import Any

from pydantic import BaseModel, ValidationError

from explorer.classroom import classes, links, rosters, students
from explorer.classroom.roster_files import (
    MOST_BYTES,
    WORDS,
    RosterOptions,
    RosterTable,
    read_roster,
    read_table,
)
from explorer.classroom.spreadsheets import ENCODINGS
from explorer.classroom.terms import terms_of
from explorer.errors import InputError
from explorer.figures import counted
from explorer.store.class_records import Details
from explorer.ui.classroom.forms import Confirmation, VersionedForm, leaf, welcome_url
from explorer.ui.requests import Reply, Request, json_reply


class _Other(BaseModel):
    other: int


class _DetailsForm(VersionedForm):
    name: str
    student_id: str = ""
    login: str = ""
    email: str = ""
    canvas_id: str = ""
    sections: str = ""
    """One to a line."""

    @property
    def details(self) -> Details:
        return Details(
            **self.model_dump(exclude={"seen", "sections"}), sections=tuple(self.sections.splitlines())
        )


def student_list(request: Request, class_id: int, **context: Any) -> Reply:
    with request.caller.teaching(class_id) as me:
        everyone = students.everyone(me)
    query, section = request.query.get("q", ""), request.query.get("section", "")
    context |= {
        "leaf": leaf(request, students.filter_students(everyone, query, section)),
        "everyone": everyone,
        "query": query,
        "chosen_section": section,
        "sections": students.list_sections(everyone),
    }
    return request.page("classroom/students", class_=me.class_, most_bytes=MOST_BYTES, words=WORDS, **context)


def _preview_roster(request: Request, class_id: int, table: RosterTable) -> Reply:
    """A roster that cannot be read comes back with its cells, so that the columns can be corrected."""
    with request.caller.teaching(class_id) as me:
        try:
            preview, problem = rosters.preview(me, read_roster(table)), None
        except InputError as error:
            preview, problem = None, str(error)
    context = {
        "table": table,
        "preview": preview,
        "class_": me.class_,
        "words": WORDS,
        "encodings": ENCODINGS,
    }
    sections = students.list_sections([entry.details for entry in preview.entries]) if preview else []
    reply = request.fragment("classroom/roster_preview", sections=sections, **context)
    return json_reply({"error": problem, "html": reply.body}, 400) if problem else reply


def roster(request: Request, class_id: int) -> Reply:
    """The file is sent for each preview, and again with the last preview's fingerprint."""
    with request.caller.teaching(class_id):
        try:
            options = RosterOptions.model_validate_json(request.query.get("options", "{}"))
        except ValidationError:
            raise InputError("The choice of columns could not be read. Choose the file again.") from None
    table = read_table(request.body, options)
    if "confirm" not in request.query:
        return _preview_roster(request, class_id, table)
    read = read_roster(table)
    with request.caller.teaching(class_id, writes=True) as me:
        counts = rosters.take_in(me, read, request.query["confirm"]).counts
        if request.query.get("only") == "true" and me.class_.enrolment == "open":
            classes.set_enrolment(me, "roster")
    news = (
        f"Imported {counted(counts['new'], 'new student')}. {counts['updated']:,} had their details updated."
    )
    return student_list(request, class_id, news=news)


def student_page(request: Request, class_id: int, student_id: int, **context: Any) -> Reply:
    with request.caller.teaching(class_id) as me:
        student = me.student(student_id)
        context |= {
            "records": [
                terms_of(me.db, student, one, me.now) for one in me.db.assignments.of_class(class_id)
            ],
            "others": [other for other in students.everyone(me) if other.id != student.id],
        }
    return request.page("classroom/student", class_=me.class_, student=student, words=WORDS, **context)


def edit(request: Request, class_id: int, student_id: int) -> Reply:
    with request.caller.teaching(class_id, writes=True) as me:
        sent = request.payload(_DetailsForm)
        students.edit(me, student_id, sent.details, sent.seen)
    return student_page(request, class_id, student_id, news="Saved.")


def merge(request: Request, class_id: int, student_id: int) -> Reply:
    with request.caller.teaching(class_id, writes=True) as me:
        students.merge(me, student_id, request.payload(_Other).other)
    return student_page(
        request, class_id, student_id, news="Merged. They sign in with the name above, and this password."
    )


def reset_password(request: Request, class_id: int, student_id: int) -> Reply:
    with request.caller.teaching(class_id, writes=True) as me:
        token = links.reset_password(me, student_id)
    return student_page(request, class_id, student_id, link=welcome_url(request, token))


def export(request: Request, class_id: int, student_id: int) -> Reply:
    with request.caller.teaching(class_id) as me:
        return Reply(
            students.export(me, student_id), "application/json", save_as=f"student-{student_id}.json"
        )


def delete(request: Request, class_id: int, student_id: int) -> Reply:
    with request.caller.teaching(class_id, writes=True) as me:
        students.delete(me, student_id, request.payload(Confirmation).name)
    return request.go(f"class/{class_id}/students")
