"""What happens live in a class: the lecturer's explorer, and polls."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import BindParameter, bindparam, func, select

from explorer.store.class_records import Lecture, Phase, Poll, PollQuestion, Vote
from explorer.store.class_schema import lectures, polls, votes
from explorer.store.tables import Tables

_CLASSES: BindParameter[int] = bindparam("classes", expanding=True)
_LECTURES = select(lectures).where(
    lectures.c.class_id.in_(_CLASSES), lectures.c.heard_at > bindparam("since")
)
_POLLS = select(polls).where(
    polls.c.class_id.in_(_CLASSES), polls.c.phase != "ended", polls.c.asked_at > bindparam("since")
)


class Lectures(Tables):
    def heard_since(self, since: datetime, classes: Collection[int]) -> dict[int, Lecture]:
        found = self._records(Lecture, _LECTURES, since=since, classes=list(classes))
        return {lecture.class_id: lecture for lecture in found}

    def put(self, lecture: Lecture) -> None:
        self._put(lectures, lecture.model_dump(exclude={"class_id"}), class_id=lecture.class_id)

    def remove(self, class_id: int) -> None:
        self._delete(lectures, class_id=class_id)

    def remove_led_by(self, session_digest: str) -> None:
        self._delete(lectures, session_digest=session_digest)

    def poll(self, poll: int, *, hold: bool = False) -> Poll | None:
        """With `hold`, its phase cannot change until this transaction ends."""
        query = select(polls).filter_by(id=poll)
        return self._first(Poll, query.with_for_update(read=True) if hold else query)

    def polls_on_show(self, since: datetime, classes: Collection[int]) -> dict[int, Poll]:
        return {
            poll.class_id: poll for poll in self._records(Poll, _POLLS, since=since, classes=list(classes))
        }

    def latest_polls(self, class_id: int, count: int) -> list[Poll]:
        query = select(polls).filter_by(class_id=class_id).order_by(polls.c.id.desc()).limit(count)
        return self._records(Poll, query)

    def add_poll(self, class_id: int, question: PollQuestion, now: datetime) -> int:
        """It ends the class's other polls."""
        self._change(polls, {"phase": "ended"}, class_id=class_id)
        return self._new_ids(
            polls, [{"class_id": class_id, "question": question, "phase": "open", "asked_at": now}]
        )[0]

    def set_phase(self, poll: int, phase: Phase) -> None:
        self._change(polls, {"phase": phase}, id=poll)

    def votes(self, **keys: int) -> list[Vote]:
        return self._records(Vote, select(votes).filter_by(**keys))

    def turnout(self, of_polls: Collection[int]) -> dict[int, int]:
        query = select(votes.c.poll_id, func.count()).where(votes.c.poll_id.in_(of_polls))
        return dict(self._connection.execute(query.group_by(votes.c.poll_id)).all())

    def put_vote(self, vote: Vote) -> None:
        self._put(
            votes, {"entered": vote.entered, "at": vote.at}, poll_id=vote.poll_id, account_id=vote.account_id
        )
