"""A whole course, read from its folder."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Protocol

from explorer.bundled import COURSE_CONTENT
from explorer.course.exercises import LEVELS, Exercise
from explorer.course.formulas import Text, Title
from explorer.course.lessons import Lesson, Prediction, read_lesson
from explorer.course.sources import CourseError, Place, Written, read_text, unknown
from explorer.course.specs import Spec, read_spec
from explorer.course.variables import Computed
from explorer.errors import InputError
from explorer.store.records import Id

MOST_FILES = 2000
GLOSSARY = "glossary"
IMAGE_TYPES = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp")
_FOLDERS = {"lessons": (".md",), "exercises": (".yaml", ".yml"), "cards": (".yaml", ".yml")}
_FOLDERS |= {GLOSSARY: _FOLDERS["cards"]}
_Listener = Callable[[Written], None] | None


class _Manifest(Spec):
    id: Id
    title: Title
    include_built_in: bool = False


class _CardSpec(Spec):
    id: Id
    front: Text
    back: Text


class _Deck(Computed):
    lesson: Id
    cards: list[_CardSpec]


class _TermSpec(Spec):
    id: Id
    term: Text
    meaning: Text
    lesson: Id | None = None


class _Glossary(Computed):
    terms: list[_TermSpec]


@dataclass(frozen=True)
class Card:
    id: str
    place: Place
    lesson: str
    front: str
    back: str


@dataclass(frozen=True)
class Term:
    id: str
    place: Place
    lesson: str | None
    term: str
    meaning: str


@dataclass(frozen=True, eq=False)
class Course:
    """Everything is by its permanent id, in teaching order."""

    id: str
    title: str
    lessons: dict[str, Lesson] = field(default_factory=dict)
    predictions: dict[str, Prediction] = field(default_factory=dict)
    exercises: dict[str, Exercise] = field(default_factory=dict)
    cards: dict[str, Card] = field(default_factory=dict)
    terms: dict[str, Term] = field(default_factory=dict)
    images: dict[str, Path] = field(default_factory=dict)

    @cached_property
    def path(self) -> list[Lesson]:
        """The lessons to take, without the reference pages."""
        return [lesson for lesson in self.lessons.values() if not lesson.is_reference]

    def lesson_of_lab(self, lab: str) -> Lesson | None:
        return next((lesson for lesson in self.lessons.values() if lesson.lab == lab), None)

    def exercises_of(self, lesson: str) -> list[Exercise]:
        found = (exercise for exercise in self.exercises.values() if exercise.lesson == lesson)
        return sorted(found, key=lambda exercise: LEVELS.index(exercise.level))

    def exercise_after(self, exercise: Exercise) -> Exercise | None:
        in_order = [one for lesson in self.lessons for one in self.exercises_of(lesson)]
        return next((later for earlier, later in pairwise(in_order) if earlier is exercise), None)

    def cards_of(self, lesson: str) -> list[Card]:
        return [card for card in self.cards.values() if card.lesson == lesson]


class _Entry(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def place(self) -> Place: ...


_Member = Exercise | _Deck | _TermSpec


def load_course(folder: Path = COURSE_CONTENT) -> Course:
    course, faults = read_course(folder)
    if faults:
        raise CourseError(*faults)
    return course


def read_course(folder: Path, on_fill: _Listener = None) -> tuple[Course, list[tuple[Place, str]]]:
    """As much of the course as can be read, and what is wrong with the rest."""
    if not (folder / "course.yaml").is_file():
        raise InputError(
            f"{folder} is not a course: it has no course.yaml. That file needs an id and a title, "
            "and include_built_in: true if the folder only adds to the built-in course."
        )
    manifest = read_spec(_Manifest, read_text(folder / "course.yaml"))
    roots = [COURSE_CONTENT, folder] if manifest.include_built_in else [folder]
    course, faults = Course(manifest.id, manifest.title), _misplaced(folder)
    course.images.update(_files(roots, "images"))
    members: list[_Member] = []

    def add[Kind: _Entry](found: dict[str, Kind], entry: Kind) -> None:
        if (first := found.setdefault(entry.id, entry)) is not entry:
            faults.append((entry.place, f"The id {entry.id} is already used at {first.place}."))

    def read(kind: str, text: Written) -> None:
        if kind == "lessons":
            add(course.lessons, lesson := read_lesson(text, on_fill))
            for prediction in lesson.predictions:
                add(course.predictions, prediction)
        elif kind == "exercises":
            add(course.exercises, exercise := read_spec(Exercise, text))
            members.append(exercise)
        elif kind == "cards":
            members.append(deck := read_spec(_Deck, text))
            for card in _cards(deck, on_fill):
                add(course.cards, card)
        else:
            members.extend((glossary := read_spec(_Glossary, text)).terms)
            for term in _terms(glossary, on_fill):
                add(course.terms, term)

    for kind, suffixes in _FOLDERS.items():
        for path in _files(roots, kind).values():
            try:
                if path.suffix.lower() not in suffixes:
                    raise CourseError((Place(path), f"A file in {kind} must end in {' or '.join(suffixes)}."))
                read(kind, read_text(path))
            except CourseError as error:
                faults += error.faults
    return course, faults or list(_orphans(course, members))


def _files(roots: list[Path], kind: str) -> dict[str, Path]:
    """By name, in which order they are taught. A later root's file replaces an earlier one's."""
    found = {}
    for folder in (root / kind for root in roots):
        for path in folder.rglob("*"):
            name = path.relative_to(folder).as_posix()
            if path.is_file() and not (re.search("(^|/)[._]", name) or name.endswith(("~", "Thumbs.db"))):
                found[name] = path
            if len(found) > MOST_FILES:
                raise InputError(f"{folder} has more than the limit of {MOST_FILES:,} files.")
    return dict(sorted(found.items()))


def _misplaced(folder: Path) -> list[tuple[Place, str]]:
    """A file that is never read would be work lost in silence."""
    read = [folder / name for name in ("course.yaml", "images", *_FOLDERS)]
    return [
        (Place(path), f"This is not read here. Put it in one of {', '.join(_FOLDERS)}.")
        for entry in folder.iterdir()
        if entry not in read and not entry.name.lower().startswith((".", "_", "readme"))
        for path in [entry, *entry.glob("*")]
        if path.suffix.lower() in (".md", ".yaml", ".yml")
    ]


def _cards(deck: _Deck, on_fill: _Listener) -> list[Card]:
    fill = deck.scope(on_fill).fill
    return [Card(card.id, card.place, deck.lesson, fill(card.front), fill(card.back)) for card in deck.cards]


def _terms(glossary: _Glossary, on_fill: _Listener) -> list[Term]:
    fill = glossary.scope(on_fill).fill
    return [Term(one.id, one.place, one.lesson, fill(one.term), fill(one.meaning)) for one in glossary.terms]


def _orphans(course: Course, members: list[_Member]) -> Iterator[tuple[Place, str]]:
    if GLOSSARY in course.lessons:
        yield course.lessons[GLOSSARY].place, "The id glossary is taken by the page of terms."
    for member in members:
        if member.lesson is not None and member.lesson not in course.lessons:
            yield member.place_of("lesson"), unknown("lesson", member.lesson, list(course.lessons))
