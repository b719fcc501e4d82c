"""The lessons, their predictions, and the glossary."""

from contextlib import suppress
from typing import Literal

from pydantic import BaseModel

from explorer.course import predicting
from explorer.course.catalogue import GLOSSARY, Term
from explorer.course.progress import progress
from explorer.errors import StorageError
from explorer.store.records import Entered
from explorer.ui.lanes import Busy
from explorer.ui.requests import Reply, Request, find
from explorer.ui.site import OwnSite


class _Guess(BaseModel):
    action: Literal["predict", "skip", "forget"]
    fingerprint: str
    entered: tuple[Entered] = ([],)


def contents(request: Request) -> Reply:
    with request.reading() as notebook:
        made = progress(notebook, request.course, request.now)
    return request.page("contents", progress=made, due=len(made.cards.due))


def lesson_page(request: Request, name: str) -> Reply:
    course = request.course
    if name == GLOSSARY:
        return request.page("glossary", terms=sorted(course.terms.values(), key=_alphabetical))
    lesson = find("lesson", name, course.lessons)
    # A lesson can be read with a full disk, and by a visitor who has stored nothing.
    if request.badge or isinstance(request.site, OwnSite):
        with suppress(StorageError, Busy), request.writing() as notebook:
            predicting.visit(notebook, lesson, request.now)
    with request.reading() as notebook:
        made = progress(notebook, course, request.now, only=lesson)
        guesses = predicting.guesses(notebook, course.predictions)
    later = [] if lesson.is_reference else course.path[course.path.index(lesson) + 1 :]
    context = {"chapter": made.chapters[name], "guesses": guesses, "following": next(iter(later), None)}
    return request.page("lesson", lesson=lesson, due=len(made.cards.due), **context)


def guess(request: Request, name: str) -> Reply:
    prediction, sent = find("prediction", name, request.course.predictions), request.payload(_Guess)
    with request.writing() as notebook:
        if sent.action == "forget":
            notebook.remove_guess(prediction.id, prediction.fingerprint)
        else:
            entered = sent.entered[0] if sent.action == "predict" else None
            predicting.predict(notebook, prediction, sent.fingerprint, entered, request.now)
        guesses = predicting.guesses(notebook, request.course.predictions)
    return request.fragment("prediction", prediction=prediction, guesses=guesses)


def _alphabetical(term: Term) -> str:
    return "".join(filter(str.isalnum, term.term)).lower()
