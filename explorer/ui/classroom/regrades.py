"""The page that previews, applies and undoes a regrade of one exercise of an assignment."""

from typing import Literal

from pydantic import BaseModel

from explorer.classroom import regrading, students
from explorer.figures import counted
from explorer.ui.classroom.forms import VersionedForm
from explorer.ui.requests import Reply, Request


class _RegradeForm(VersionedForm):
    action: Literal["regrade", "keep"]
    never_lower: bool = False


class _UndoForm(BaseModel):
    regrade_id: int


def show_preview(request: Request, class_id: int, assignment_id: int, name: str, news: str = "") -> Reply:
    with request.caller.teaching(class_id) as me:
        submissions = regrading.load_submissions(me, assignment_id, name)
        outdated_items = regrading.list_outdated_items(me, [submissions.assignment])
        history = regrading.list_regrades(me, assignment_id, name)
        names = {student.id: student.name for student in students.everyone(me)}
    return request.page(
        "classroom/regrade",
        class_=me.class_,
        plan=regrading.plan_regrade(submissions),
        is_outdated=any(item.exercise == name for _, item in outdated_items),
        history=history,
        names=names,
        news=news,
    )


def submit_decision(request: Request, class_id: int, assignment_id: int, name: str) -> Reply:
    with request.caller.teaching(class_id) as me:
        submissions = regrading.load_submissions(me, assignment_id, name)
    sent = request.payload(_RegradeForm)
    plan = regrading.plan_regrade(submissions)
    with request.caller.teaching(class_id, writes=True) as me:
        if sent.action == "regrade":
            count = regrading.apply_regrade(me, plan, sent.seen, may_lower=not sent.never_lower)
            news = f"Regraded {counted(count, 'student')}. Each sees that on their class page."
        else:
            regrading.keep_grades(me, plan, sent.seen)
            news = "The grades stay as they are."
    return show_preview(request, class_id, assignment_id, name, news)


def undo_regrade(request: Request, class_id: int, assignment_id: int, name: str) -> Reply:
    with request.caller.teaching(class_id, writes=True) as me:
        regrading.undo_regrade(me, assignment_id, name, request.payload(_UndoForm).regrade_id)
    return show_preview(request, class_id, assignment_id, name, "The regrade is undone.")
