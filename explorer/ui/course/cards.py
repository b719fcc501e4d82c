"""Reviewing flashcards."""

from datetime import timedelta
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from explorer.course import reviewing
from explorer.store.notebook import Notebook
from explorer.store.records import Moment
from explorer.ui.requests import Reply, Request, find

_UNITS = {"y": 365 * 86400, "mo": 30 * 86400, "d": 86400, "h": 3600, "min": 60}


class _Rating(BaseModel):
    action: Literal["rate"]
    card: str
    rating: Annotated[int, Field(ge=1, le=4)]
    reviews: int


class _Undo(BaseModel):
    action: Literal["undo"]
    card: str
    at: Moment


class _Move(BaseModel):
    move: Annotated[_Rating | _Undo, Field(discriminator="action")] | None = None


def cards_page(request: Request) -> Reply:
    with request.reading() as notebook:
        context = _context(request, notebook)
    return request.page("cards", **context)


def move(request: Request) -> Reply:
    """With no move, it only brings the page up to date."""
    sent, counted = request.payload(_Move).move, True
    with request.writing() as notebook:
        if isinstance(sent, _Rating):
            card = find("card", sent.card, request.course.cards)
            counted = reviewing.rate(notebook, card, sent.rating, sent.reviews, request.now)
        elif sent:
            deck = reviewing.list_deck(request.course, request.query.get("lesson"))
            reviewing.undo(notebook, deck, sent.card, sent.at)
        context = _context(request, notebook, sent.card if isinstance(sent, _Undo) else None)
    return request.fragment("review", was_rated_already=not counted, **context)


def anki(request: Request) -> Reply:
    from explorer.course.anki import anki_package, update_card_versions  # Spares the start-up.

    with request.site.store.transaction(writes=True) as db:
        modified_at = update_card_versions(db, request.course, request.now)
    package = anki_package(request.course, modified_at)
    return Reply(package, "application/octet-stream", save_as=f"{request.course.id}.apkg")


def _context(request: Request, notebook: Notebook, undone: str | None = None) -> dict[str, Any]:
    course, now, name = request.course, request.now, request.query.get("lesson")
    lesson = find("lesson", name, course.lessons) if name else None
    queue = reviewing.queue(notebook, course, now, name)
    card = course.cards.get(undone or "", queue.first)
    waits = reviewing.intervals(queue.schedules.get(card.id), now) if card else {}
    return {
        "lesson": lesson,
        "queue": queue,
        "card": card,
        "is_unread": card and all(visit.lesson != card.lesson for visit in notebook.visits()),
        "ratings": [(rating, in_short(wait)) for rating, wait in waits.items()],
        "undoable": reviewing.find_undoable_review(notebook, reviewing.list_deck(course, name)),
        "wait": queue.next_due and queue.next_due - now,
        "due": len((reviewing.queue(notebook, course, now) if lesson else queue).due),
    }


def in_short(wait: timedelta) -> str:
    seconds = wait.total_seconds()
    unit = next((unit for unit, length in _UNITS.items() if seconds >= length), "min")
    return f"{max(1, round(seconds / _UNITS[unit], 1 if unit in ('y', 'mo') else 0)):g} {unit}"
