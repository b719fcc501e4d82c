"""Follow me. What the lecturer shows is in the database, so every process and machine can pass it on."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from explorer.classroom import polls
from explorer.classroom.access import Teaching
from explorer.classroom.credentials import digest
from explorer.classroom.school import School
from explorer.cliff.state import state_from
from explorer.errors import Outdated
from explorer.store.class_records import Lecture, Poll

ENDS_AFTER_SILENCE = timedelta(minutes=5)
_EVER = timedelta(days=3650)


@dataclass(frozen=True)
class Room:
    lecture: Lecture | None = None
    poll: Poll | None = None


def lead(me: Teaching, leader: str, link: str, runs: int, *, takes_over: bool) -> None:
    """One browser tab leads a class at a time. Moving on from a revealed poll ends that poll."""
    state_from(link)
    last = _latest(me)
    if not takes_over and (last is None or last.leader != leader):
        raise Outdated("Another tab or instructor has taken over, or ended it.")
    has_moved = last is not None and (last.link, last.runs) != (link, runs)
    if has_moved and (poll := polls.on_show(me)) and poll.phase == "revealed":
        polls.advance(me, poll.id, "ended")
    me.db.lectures.put(
        Lecture(
            class_id=me.class_.id,
            leader=leader,
            link=link,
            runs=runs,
            heard_at=me.now,
            session_digest=me.session_digest,
        )
    )


def stop(me: Teaching, leader: str | None = None) -> None:
    if (last := _latest(me)) and leader in (None, last.leader):
        me.db.lectures.remove(me.class_.id)


def is_on(me: Teaching) -> bool:
    return bool(me.db.lectures.heard_since(me.now - ENDS_AFTER_SILENCE, [me.class_.id]))


def rooms(school: School, classes: Collection[int], now: datetime) -> dict[int, Room]:
    """For the classes of listeners who have been let in as `Attending`."""
    with school.store.transaction(writes=False) as db:
        lectures = db.lectures.heard_since(now - ENDS_AFTER_SILENCE, classes)
        on_show = db.lectures.polls_on_show(now - polls.ENDS_AFTER, classes)
    return {class_id: Room(lectures.get(class_id), on_show.get(class_id)) for class_id in classes}


def signed_out(school: School, tokens: Collection[str], now: datetime) -> set[str]:
    with school.store.transaction(writes=False) as db:
        lasting = db.accounts.lasting_sessions(list(map(digest, tokens)), now)
    return {token for token in tokens if digest(token) not in lasting}


def _latest(me: Teaching) -> Lecture | None:
    return me.db.lectures.heard_since(me.now - _EVER, [me.class_.id]).get(me.class_.id)
