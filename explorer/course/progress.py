"""How far a student has come, and what they should do next."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from explorer.course import predicting, reviewing
from explorer.course.catalogue import Course
from explorer.course.exercises import Exercise
from explorer.course.lessons import Lesson
from explorer.figures import counted
from explorer.store.notebook import Notebook
from explorer.store.records import Best, Standing

_UNTOUCHED = Best(standing=Standing.OPENED, score=None, is_imported=False)


@dataclass(frozen=True)
class Chapter:
    """A lesson, with its exercises and cards."""

    lesson: Lesson
    is_opened: bool
    predictions_made: int
    exercises: list[tuple[Exercise, Best]]
    cards: int
    cards_seen: int
    cards_due: int

    @property
    def is_read(self) -> bool:
        return self.is_opened and self.predictions_made == len(self.lesson.predictions)


@dataclass(frozen=True)
class Step:
    action: str
    why: str
    link: str
    """As in a course's Markdown."""


@dataclass(frozen=True)
class Progress:
    chapters: dict[str, Chapter]
    cards: reviewing.Queue

    def exercises(self, *, core: bool) -> list[tuple[Exercise, Best]]:
        everything = (pair for chapter in self.chapters.values() for pair in chapter.exercises)
        return [(exercise, best) for exercise, best in everything if (exercise.level != "practice") == core]

    def steps(self) -> Iterator[Step]:
        """In the order of their worth: cards that are fading, the next new thing, then what is shaky."""
        if due := len(self.cards.due):
            why = "A card is due when you are about to forget it."
            yield Step(f"Review {counted(due, 'card')}", why, "page:cards")
        for chapter in self.chapters.values():
            yield from _unfinished(chapter)
        for exercise, best in self.exercises(core=True):
            if best.standing == Standing.SOLVED:
                why = "You solved it with a hint or a second attempt. Now take new numbers, unaided."
                yield Step(f"Master “{exercise.title}”", why, f"exercise:{exercise.id}")
        for exercise, best in self.exercises(core=False):
            if best.standing <= Standing.TRIED:
                yield Step(f"Try “{exercise.title}”", "Further practice.", f"exercise:{exercise.id}")


def progress(notebook: Notebook, course: Course, now: datetime, only: Lesson | None = None) -> Progress:
    lessons = [only] if only else list(course.lessons.values())
    best = notebook.best([exercise.id for exercise in course.exercises_of(only.id)] if only else None)
    opened = {visit.lesson for visit in notebook.visits()}
    guesses, cards = predicting.guesses(notebook, course.predictions), reviewing.queue(notebook, course, now)
    chapters = {
        lesson.id: Chapter(
            lesson,
            lesson.id in opened,
            sum(prediction.id in guesses for prediction in lesson.predictions),
            [(exercise, best.get(exercise.id, _UNTOUCHED)) for exercise in course.exercises_of(lesson.id)],
            len(course.cards_of(lesson.id)),
            sum(card.id in cards.schedules for card in course.cards_of(lesson.id)),
            sum(card.lesson == lesson.id for card in cards.due),
        )
        for lesson in lessons
    }
    return Progress(chapters, cards)


def _unfinished(chapter: Chapter) -> Iterator[Step]:
    lesson = chapter.lesson
    if not chapter.is_read and (not lesson.is_reference or chapter.exercises or chapter.cards):
        left = counted(len(lesson.predictions) - chapter.predictions_made, "prediction")
        verb, why = (
            ("Finish", f"It has {left} left to make.") if chapter.is_opened else ("Read", lesson.question)
        )
        yield Step(f"{verb} “{lesson.title}”", why, f"lesson:{lesson.id}")
    for exercise, best in chapter.exercises:
        if exercise.level != "practice" and best.standing <= Standing.TRIED:
            why = (
                "You have tried it, without full marks yet."
                if best.standing
                else f"It tests “{lesson.title}”."
            )
            yield Step(f"Solve “{exercise.title}”", why, f"exercise:{exercise.id}")
    if new := chapter.cards - chapter.cards_seen:
        why = "Cards keep a lesson fresh."
        yield Step(f"Learn {counted(new, 'card')} on “{lesson.title}”", why, f"page:cards?lesson={lesson.id}")
