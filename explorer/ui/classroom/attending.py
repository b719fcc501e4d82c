"""A student's class page, and their work on an assignment."""

from collections.abc import Callable

from explorer.classroom import coursework, polls
from explorer.classroom.access import Attending, Forbidden
from explorer.classroom.coursework import SetWork
from explorer.errors import Outdated
from explorer.ui.classroom.polling import student_fragment
from explorer.ui.course.practise import Move
from explorer.ui.requests import Reply, Request, json_reply


def my_class(request: Request) -> Reply:
    with request.caller.attending() as me:
        set_work, poll = coursework.my_assignments(me), polls.on_show(me)
        outcome, vote = (polls.outcome(me.db, poll), polls.my_vote(me, poll)) if poll else (None, [])
        withheld = coursework.withheld(me.db, me.account, me.now)
    poll_page = student_fragment(request.site, poll, outcome, vote)
    return request.page(
        "classroom/my_class", class_=me.class_, set_work=set_work, poll_page=poll_page, withheld=withheld
    )


def task_page(request: Request, assignment_id: int, name: str) -> Reply:
    with request.caller.attending(writes=True) as me:
        done = coursework.resume(me, assignment_id, name)
    return request.page("classroom/task", class_=me.class_, **vars(done))


def move(request: Request, assignment_id: int, name: str) -> Reply:
    try:
        return _sheet(request, lambda me: _moved(me, assignment_id, name, request.payload(Move)))
    except Outdated as refusal:
        reply = _sheet(request, lambda me: coursework.resume(me, assignment_id, name), if_closed=True)
        return json_reply({"error": str(refusal), "html": reply.body}, 409)


def _sheet(request: Request, work: Callable[[Attending], SetWork], *, if_closed: bool = False) -> Reply:
    """After a refusal, only a closed sheet is redrawn. An open one still holds what the student typed."""
    with request.caller.attending(writes=True) as me:
        done = work(me)
    if if_closed and done.task.why_closed is None:
        return Reply("")
    return request.fragment("classroom/sheet", class_=me.class_, account=me.account, **vars(done))


def _moved(me: Attending, number: int, name: str, sent: Move) -> SetWork:
    match sent.action:
        case "submit":
            return coursework.submit(me, number, name, sent.sheet, sent.entered)
        case "hint":
            return coursework.take_hint(me, number, name, sent.sheet, sent.hint)
        case "assess":
            return coursework.assess(me, number, name, sent.sheet, sent.ticks)
    raise Forbidden("In an assignment you keep your numbers, and solutions open when your instructor says.")
