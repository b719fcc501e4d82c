"""Flashcards, scheduled by FSRS. The reviews are the record, and a schedule is their sum."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, cast

import fsrs

from explorer.course.catalogue import Card, Course
from explorer.errors import Outdated
from explorer.store.notebook import Notebook
from explorer.store.records import Review, Schedule

# Fuzzing would make the interval on a button differ from the one that it gives.
_SCHEDULER = fsrs.Scheduler(enable_fuzzing=False)
RATINGS = list(fsrs.Rating)


@dataclass(frozen=True)
class Queue:
    due: list[Card]
    new: list[Card]
    next_due: datetime | None
    """When the first card that is resting comes back."""
    schedules: dict[str, Schedule]

    @property
    def first(self) -> Card | None:
        return next(iter(self.due + self.new), None)

    def reviews_of(self, card: Card) -> int:
        return self.schedules[card.id].reviews if card.id in self.schedules else 0


def list_deck(course: Course, lesson: str | None) -> list[Card]:
    return course.cards_of(lesson) if lesson else list(course.cards.values())


def find_undoable_review(notebook: Notebook, deck: Iterable[Card]) -> Review | None:
    return notebook.latest_review([card.id for card in deck])


def queue(notebook: Notebook, course: Course, now: datetime, lesson: str | None = None) -> Queue:
    """Due cards come longest overdue first. New ones follow, those of opened lessons first."""
    cards = list_deck(course, lesson)
    schedules, opened = notebook.schedules(), {visit.lesson for visit in notebook.visits()}
    dates = {card.id: _memory(schedules[card.id], now).due for card in cards if card.id in schedules}
    due = sorted(
        (card for card in cards if dates.get(card.id, now) <= now), key=lambda one: dates.get(one.id, now)
    )
    return Queue(
        [card for card in due if card.id in dates],
        sorted((card for card in due if card.id not in dates), key=lambda card: card.lesson not in opened),
        min((date for date in dates.values() if date > now), default=None),
        schedules,
    )


def intervals(schedule: Schedule | None, now: datetime) -> dict[fsrs.Rating, timedelta]:
    memory = _memory(schedule, now)
    now = _not_before(memory, now)
    return {rating: _SCHEDULER.review_card(memory, rating, now)[0].due - now for rating in RATINGS}


def rate(notebook: Notebook, card: Card, rating: int, reviews_seen: int, now: datetime) -> bool:
    """Whether it counted. It does not if the card has been rated since it was shown."""
    schedule = notebook.schedules().get(card.id)
    if reviews_seen != (schedule.reviews if schedule else 0):
        return False
    review = Review(card=card.id, rating=rating, at=_not_before(_memory(schedule, now), now))
    notebook.add_reviews([review])
    notebook.set_schedule(card.id, _after(schedule, [review]))
    return True


def undo(notebook: Notebook, deck: Iterable[Card], card: str, at: datetime) -> None:
    """Take back the latest review in `deck`, if it is still this one."""
    latest = find_undoable_review(notebook, deck)
    if latest is None or (latest.card, latest.at) != (card, at):
        raise Outdated("That review is no longer the latest, so nothing was undone.")
    notebook.remove_review(card, at)
    reschedule(notebook, card)


def reschedule(notebook: Notebook, card: str) -> None:
    notebook.set_schedule(card, _after(None, notebook.reviews(card)))


def _after(schedule: Schedule | None, reviews: Iterable[Review]) -> Schedule | None:
    if not (reviews := list(reviews)):
        return schedule
    memory = _memory(schedule, reviews[0].at)
    for review in reviews:
        memory, _ = _SCHEDULER.review_card(memory, fsrs.Rating(review.rating), review.at)
    count = len(reviews) + (schedule.reviews if schedule else 0)
    return Schedule(card=reviews[0].card, reviews=count, memory=cast(Any, memory.to_dict()))


def _memory(schedule: Schedule | None, now: datetime) -> fsrs.Card:
    # Without a card_id, fsrs sleeps for a millisecond to make one.
    return fsrs.Card.from_dict(cast(Any, schedule.memory)) if schedule else fsrs.Card(card_id=0, due=now)


def _not_before(memory: fsrs.Card, now: datetime) -> datetime:
    """A card's reviews stay in order even if the clock has been put back."""
    return max(now, memory.last_review + timedelta(microseconds=1)) if memory.last_review else now
