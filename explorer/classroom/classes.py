"""Making a class, and its settings and instructors."""

from explorer.classroom.access import Forbidden, Instructing, Teaching
from explorer.classroom.joining import new_code
from explorer.classroom.texts import confirm, line
from explorer.classroom.times import read_zone
from explorer.classroom.versions import check_version
from explorer.errors import InputError, NotFound, quoted
from explorer.store.class_records import Class, Enrolment


def taught(me: Instructing) -> list[Class]:
    return me.db.classes.taught_by(me.account.id)


def create(me: Instructing, title: str, time_zone: str) -> int:
    title = line("The class's name", title)
    me.db.take_turn("instructors")
    if any(other.title == title for other in taught(me)):
        raise InputError(f"You have a class called {quoted(title)} already.")
    class_id = me.db.classes.add(
        title=title, time_zone=read_zone(time_zone), code=new_code(), enrolment="open"
    )
    me.db.classes.add_teacher(class_id, me.account.id, is_owner=True)
    me.log("created class %d", class_id)
    return class_id


def change(me: Teaching, title: str, time_zone: str, seen: str | None = None) -> None:
    """Due dates stay the same instants. `seen` is the version of the title and the time zone."""
    changes = {"title": line("The class's name", title), "time_zone": read_zone(time_zone)}
    if list(changes.values()) != (current := [me.class_.title, me.class_.time_zone]):
        check_version(seen, current, "The name or the time zone was changed after you opened the page.")
        me.db.classes.change(me.class_.id, changes)


def set_enrolment(me: Teaching, enrolment: Enrolment, seen: str | None = None) -> None:
    if enrolment != me.class_.enrolment:
        check_version(seen, me.class_.enrolment, "Who can join was changed after you opened the page.")
        me.db.classes.change(me.class_.id, {"enrolment": enrolment})
        me.log("set the enrolment of class %d to %s", me.class_.id, enrolment)


def renew_code(me: Teaching) -> None:
    me.db.classes.change(me.class_.id, {"code": new_code()})


def dismiss(me: Teaching, account: int) -> None:
    """The owner can remove any other instructor, and they themselves. Open invitations end too."""
    teacher = next((one for one in me.db.classes.teachers(me.class_.id) if one.id == account), None)
    if teacher is None:
        raise NotFound("This class has no such instructor.")
    if teacher.is_owner or not (me.is_owner or account == me.account.id):
        raise Forbidden(
            "Only the instructor who created the class can remove another, and cannot be removed."
        )
    me.db.classes.remove_teacher(me.class_.id, account)
    me.db.accounts.remove_links(class_id=me.class_.id)
    me.log("removed instructor %d from class %d", account, me.class_.id)


def delete(me: Teaching, typed_title: str) -> None:
    if not me.is_owner:
        raise Forbidden("Only the instructor who created the class can delete it.")
    confirm(typed_title, me.class_.title)
    me.db.classes.remove(me.class_.id)
    me.db.erases_personal_data = True
    me.log("deleted class %d", me.class_.id)
