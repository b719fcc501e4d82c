"""An instructor's classes: the list, a class's front page, and its settings."""

from typing import Any

from pydantic import BaseModel

from explorer.classroom import classes, lectures, links, polls, regrading
from explorer.classroom.times import time_zones
from explorer.store.class_records import Enrolment
from explorer.ui.classroom import attending, entering
from explorer.ui.classroom.forms import Confirmation, VersionedForm, students_url, welcome_url
from explorer.ui.requests import Reply, Request, json_reply


class _Settings(BaseModel):
    title: str
    time_zone: str


class _ChangedSettings(_Settings, VersionedForm):
    pass


class _Enrolment(VersionedForm):
    enrolment: Enrolment


class _Teacher(BaseModel):
    account: int


def home(request: Request) -> Reply:
    if (account := request.account()) is None:
        return entering.entrance(request)
    return class_list(request) if account.is_instructor else attending.my_class(request)


def class_list(request: Request, **context: Any) -> Reply:
    with request.caller.instructing() as me:
        taught = [(class_, me.db.accounts.count(class_.id)) for class_ in classes.taught(me)]
    return request.page("classroom/classes", taught=taught, zones=time_zones().values(), **context)


def class_names(request: Request) -> Reply:
    with request.caller.instructing() as me:
        return json_reply([{"id": class_.id, "title": class_.title} for class_ in classes.taught(me)])


def create(request: Request) -> Reply:
    sent = request.payload(_Settings)
    with request.caller.instructing(writes=True) as me:
        return request.go(f"class/{classes.create(me, sent.title, sent.time_zone)}")


def invite_colleague(request: Request) -> Reply:
    with request.caller.instructing(writes=True) as me:
        token = links.invite_colleague(me)
    return class_list(request, link=welcome_url(request, token))


def overview(request: Request, class_id: int, template: str = "overview", **context: Any) -> Reply:
    with request.caller.teaching(class_id) as me:
        assignments = me.db.assignments.of_class(class_id)
        context |= {
            "class_": me.class_,
            "assignments": [(one, me.db.assignments.begun_by(one.id)) for one in assignments],
            "students": me.db.accounts.count(class_id),
            "waiting": me.db.accounts.count(class_id, joined_at=None),
            "outdated_items": regrading.list_outdated_items(me, assignments),
            "is_lecturing": lectures.is_on(me),
            "poll": polls.on_show(me),
        }
    return request.page(f"classroom/{template}", url=students_url(request), **context)


def door(request: Request, class_id: int) -> Reply:
    return overview(request, class_id, "door")


def set_enrolment(request: Request, class_id: int) -> Reply:
    with request.caller.teaching(class_id, writes=True) as me:
        sent = request.payload(_Enrolment)
        classes.set_enrolment(me, sent.enrolment, sent.seen)
    return overview(request, class_id, news="Enrolment is changed.")


def settings(request: Request, class_id: int, **context: Any) -> Reply:
    with request.caller.teaching(class_id) as me:
        context |= {
            "class_": me.class_,
            "teachers": me.db.classes.teachers(class_id),
            "is_owner": me.is_owner,
        }
    return request.page("classroom/settings", zones=time_zones().values(), **context)


def change(request: Request, class_id: int) -> Reply:
    with request.caller.teaching(class_id, writes=True) as me:
        sent = request.payload(_ChangedSettings)
        classes.change(me, sent.title, sent.time_zone, sent.seen)
    return settings(request, class_id, news="Saved.")


def renew_code(request: Request, class_id: int) -> Reply:
    with request.caller.teaching(class_id, writes=True) as me:
        classes.renew_code(me)
    return settings(request, class_id, news="The class has a new code, and the old one no longer works.")


def invite(request: Request, class_id: int) -> Reply:
    with request.caller.teaching(class_id, writes=True) as me:
        token = links.invite_to_teach(me)
    return settings(request, class_id, link=welcome_url(request, token))


def dismiss(request: Request, class_id: int) -> Reply:
    with request.caller.teaching(class_id, writes=True) as me:
        classes.dismiss(me, account := request.payload(_Teacher).account)
    return request.go("class") if account == me.account.id else settings(request, class_id, news="Removed.")


def delete(request: Request, class_id: int) -> Reply:
    with request.caller.teaching(class_id, writes=True) as me:
        classes.delete(me, request.payload(Confirmation).name)
    return request.go("class")
