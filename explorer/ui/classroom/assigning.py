"""The form that sets or changes an assignment."""

from pydantic import BaseModel

from explorer.classroom import assignments
from explorer.classroom.times import a_week_on
from explorer.store.class_records import Solutions
from explorer.ui.classroom.forms import Confirmation
from explorer.ui.requests import Reply, Request


class _Form(BaseModel):
    title: str
    exercises: list[str] = []
    points: dict[str, str] = {}
    due: str
    seen: str = ""
    opens: str = ""
    attempts: str = ""
    allows_hints: bool = True
    solutions: Solutions = "closed"

    @property
    def draft(self) -> assignments.Draft:
        points = {exercise: self.points.get(exercise, "1") for exercise in self.exercises}
        return assignments.Draft(**self.model_dump(exclude={"exercises", "points", "seen"}), points=points)


def form(request: Request, class_id: int, assignment_id: int | None = None) -> Reply:
    with request.caller.teaching(class_id) as me:
        assignment = None if assignment_id is None else me.assignment(assignment_id)
        begun = me.db.assignments.begun_by(assignment.id) if assignment else 0
    return request.page(
        "classroom/assignment_form",
        class_=me.class_,
        assignment=assignment,
        begun=begun,
        usual_due=a_week_on(request.now, me.class_.time_zone),
    )


def save(request: Request, class_id: int, assignment_id: int | None = None) -> Reply:
    with request.caller.teaching(class_id, writes=True) as me:
        sent = request.payload(_Form)
        if assignment_id is None:
            assignments.create(me, sent.draft)
        else:
            assignments.change(me, assignment_id, sent.draft, sent.seen)
    return request.go(f"class/{class_id}")


def delete(request: Request, class_id: int, assignment_id: int) -> Reply:
    with request.caller.teaching(class_id, writes=True) as me:
        assignments.delete(me, assignment_id, request.payload(Confirmation).name)
    return request.go(f"class/{class_id}")
