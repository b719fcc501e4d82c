"""A poll takes answers, then shows how they fell, and then the truth.

A further round is a further row, with the question and the time of asking of the first.
"""

from datetime import timedelta
from itertools import groupby

from explorer.classroom.access import Attending, Teaching
from explorer.classroom.poll_questions import NONE
from explorer.classroom.tallies import Tally, tally
from explorer.classroom.texts import amount
from explorer.cliff.settings import DECLARED
from explorer.cliff.state import state_from
from explorer.course.questions.base import positions
from explorer.course.questions.paint import paintable
from explorer.errors import InputError, Outdated
from explorer.store.class_records import Phase, Poll, PollQuestion, Vote
from explorer.store.records import Entered
from explorer.store.transaction import Transaction

ENDS_AFTER = timedelta(hours=3)
_ROWS_LOOKED_AT = 60
_STEPS: set[tuple[Phase, Phase]] = {("open", "closed"), ("closed", "open"), ("closed", "revealed")}


def ask(me: Teaching, question: PollQuestion) -> int:
    number = me.db.lectures.add_poll(me.class_.id, question, me.now)
    me.log("opened poll %d in class %d", number, me.class_.id)
    return number


def advance(me: Teaching, number: int, phase: Phase) -> int:
    """Returns the number of its latest round. Opening a poll that has been answered starts a new one."""
    poll = rounds(me.db, me.poll(number))[-1]
    if phase not in (poll.phase, "ended") and (poll.phase, phase) not in _STEPS:
        raise Outdated("This poll has moved on. Reload the page.")
    if (poll.phase, phase) == ("closed", "open") and me.db.lectures.turnout([poll.id]):
        return me.db.lectures.add_poll(poll.class_id, poll.question, poll.asked_at)
    me.db.lectures.set_phase(poll.id, phase)
    return poll.id


def recent(db: Transaction, class_id: int) -> list[list[Poll]]:
    """The newest poll comes first, and each is its rounds in order."""
    rows = db.lectures.latest_polls(class_id, _ROWS_LOOKED_AT)
    return [list(same)[::-1] for _, same in groupby(rows, lambda row: (row.asked_at, row.question))]


def rounds(db: Transaction, poll: Poll) -> list[Poll]:
    return next(
        (found for found in recent(db, poll.class_id) if poll.id in {one.id for one in found}), [poll]
    )


def on_show(me: Attending | Teaching) -> Poll | None:
    return me.db.lectures.polls_on_show(me.now - ENDS_AFTER, [me.class_.id]).get(me.class_.id)


def vote(me: Attending, number: int, entered: Entered) -> Entered:
    """While the poll is open, a later answer replaces an earlier one. Returns it as it was read."""
    me.db.take_turn("learner", me.account.learner_id)
    poll = me.poll(number, hold=True)
    if poll.phase != "open" or poll.asked_at <= me.now - ENDS_AFTER:
        raise Outdated("The poll has closed, so that answer was not counted.")
    answer = _read(poll.question, entered)
    me.db.lectures.put_vote(Vote(poll_id=number, account_id=me.account.id, entered=answer, at=me.now))
    return answer


def my_vote(me: Attending, poll: Poll) -> Entered:
    return next((one.entered for one in me.db.lectures.votes(poll_id=poll.id, account_id=me.account.id)), [])


def outcome(db: Transaction, poll: Poll) -> Tally | None:
    """All that may be shown of it by now. No answer is tied to a name."""
    if poll.phase == "open":
        return None
    first = rounds(db, poll)[0]
    at_first = None if first.id == poll.id else _answers(db, first)
    return tally(poll.question, _answers(db, poll), with_truth=poll.phase != "closed", at_first=at_first)


def _answers(db: Transaction, poll: Poll) -> list[Entered]:
    return [one.entered for one in db.lectures.votes(poll_id=poll.id)]


def _read(question: PollQuestion, entered: Entered) -> Entered:
    if question.kind == "choice":
        if len(positions(entered, len(question.options))) != 1:
            raise InputError("Choose one option.")
        return entered
    if NONE in entered:
        if any(text.strip() for text in entered if text != NONE):
            raise InputError("Give an answer, or tick that there is none, but not both.")
        return [NONE]
    if question.kind == "penalty":
        return [repr(amount("The penalty", " ".join(entered), *DECLARED["penalty"].bounds))]
    if not entered or not set(entered) <= set(paintable(state_from(str(question.link)).world)):
        raise InputError("Paint at least one open cell, or tick that there is none.")
    return sorted(set(entered))
