"""The exercises: the list, one exercise, and its history."""

from typing import Literal

from pydantic import BaseModel

from explorer.classroom.access import Forbidden
from explorer.course import practice
from explorer.course.formulas import written_out
from explorer.course.progress import progress
from explorer.errors import InputError, quoted
from explorer.store.records import Entered, Uid
from explorer.typed_numbers import read_number
from explorer.ui.requests import Reply, Request, find, json_reply

_SHEETS_ON_A_PAGE = 20


class Move(BaseModel):
    action: Literal["submit", "hint", "solution", "assess", "another"]
    sheet: Uid
    entered: list[Entered] = []
    hint: int = 0
    ticks: dict[str, bool] = {}


class _Typed(BaseModel):
    text: str


def exercise_list(request: Request) -> Reply:
    with request.reading() as notebook:
        made = progress(notebook, request.course, request.now)
    return request.page("exercises", progress=made, withheld=request.withheld(), due=len(made.cards.due))


def exercise_page(request: Request, name: str) -> Reply:
    exercise = find("exercise", name, request.course.exercises)
    if assignment := request.withheld(name).get(name):
        return request.page("classroom/withheld", exercise=exercise, assignment=assignment)
    with request.writing() as notebook:
        work = practice.resume(notebook, exercise, request.now)
    return request.page("exercise", work=work, following=request.course.exercise_after(exercise))


def move(request: Request, name: str) -> Reply:
    exercise, sent = find("exercise", name, request.course.exercises), request.payload(Move)
    if name in request.withheld(name):
        raise Forbidden(
            "This exercise has been set in an assignment, so practice is shut until its solutions open."
        )
    with request.writing() as notebook:
        match sent.action:
            case "submit":
                work = practice.submit(notebook, exercise, sent.sheet, sent.entered, request.now)
            case "hint":
                work = practice.take_hint(notebook, exercise, sent.sheet, sent.hint, request.now)
            case "solution":
                work = practice.give_up(notebook, exercise, sent.sheet, request.now, sent.entered)
            case "assess":
                work = practice.assess(notebook, exercise, sent.sheet, sent.ticks, request.now)
            case "another":
                work = practice.another(notebook, exercise, sent.sheet, request.now)
    return request.fragment("sheet", work=work, following=request.course.exercise_after(exercise))


def history(request: Request, name: str) -> Reply:
    exercise, text = find("exercise", name, request.course.exercises), request.query.get("page", "1")
    if not (text.isdecimal() and len(text) < 7 and (page := int(text)) > 0):
        raise InputError(f"There is no page {quoted(text)}.")
    with request.reading() as notebook:
        sheets = notebook.history(name, (page - 1) * _SHEETS_ON_A_PAGE, _SHEETS_ON_A_PAGE + 1)
    older = page + 1 if len(sheets) > _SHEETS_ON_A_PAGE else None
    sheets = sheets[:_SHEETS_ON_A_PAGE]
    works = (practice.as_dealt(exercise, sheet) for sheet in sheets if sheet.statement.map)
    variants = {work.sheet.uid: work.variant for work in works if work}
    return request.page("history", exercise=exercise, sheets=sheets, variants=variants, older=older)


def preview(request: Request) -> Reply:
    text = request.payload(_Typed).text
    try:
        return json_reply({"read": written_out(read_number(text), 6)})
    except InputError as error:
        return json_reply({"why": str(error)})
