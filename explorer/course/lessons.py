"""A lesson: Markdown under a YAML heading, with live boards and predictions in it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import Annotated, Literal

from markdown_it.token import Token
from markupsafe import Markup

from explorer.course import prose
from explorer.course.boards import Board, BoardSpec
from explorer.course.exercises import MOST_DRAWS
from explorer.course.formulas import Scope, Template, Text, Title, UnluckyDraw
from explorer.course.hashing import digest
from explorer.course.questions import AnyPartSpec
from explorer.course.questions.base import AnyPart
from explorer.course.sources import CourseError, Place, Written, unknown
from explorer.course.specs import AnyCase, Spec, read_spec
from explorer.course.variables import Computed, Dice
from explorer.labs import catalogue
from explorer.store.records import Id

_HEADING = re.compile(r"(\s*---[ \t]*\n)(.*?\n)---[ \t]*(?:\n|$)", re.DOTALL)
_DIRECTIVES = ("board", "predict")


class _Heading(Computed):
    id: Id
    title: Title
    kind: Annotated[Literal["lesson", "reference"], AnyCase] = "lesson"
    question: Text
    lab: Id | None = None


class _PredictionSpec(Spec):
    id: Id
    question: AnyPartSpec


@dataclass(frozen=True)
class Prediction:
    id: str
    place: Place
    part: AnyPart
    reveal: list[Markup | Board]

    @cached_property
    def fingerprint(self) -> str:
        return digest(self.part.spec.type, self.part.ask, self.part.offered)


Block = Markup | Board | Prediction


@dataclass(frozen=True)
class Lesson:
    id: str
    place: Place
    title: str
    is_reference: bool
    question: str
    """What the page opens with."""
    body: list[Block]
    lab: str | None = None
    """The lab that it goes with."""

    @cached_property
    def predictions(self) -> list[Prediction]:
        return [block for block in self.body if isinstance(block, Prediction)]


def read_lesson(text: Written, on_fill: Callable[[Written], None] | None) -> Lesson:
    if not (found := _HEADING.match(text)):
        raise CourseError(
            (text.place, "A lesson starts with its id, title and question, between two --- lines.")
        )
    heading = read_spec(_Heading, Written(found[2], text.place.down(found[1].count("\n"))))
    if heading.lab is not None and heading.lab not in catalogue.NAMES:
        raise CourseError((heading.place_of("lab"), unknown("lab", heading.lab, catalogue.NAMES)))
    scope = heading.scope(on_fill)
    body = scope.fill(Template(Written(text[found.end() :], text.place.down(found[0].count("\n")))))
    blocks = list(_blocks(prose.parse(body), body.place, scope))
    question = scope.fill(heading.question)
    is_reference = heading.kind == "reference"
    return Lesson(heading.id, heading.place, heading.title, is_reference, question, blocks, heading.lab)


def _blocks(tokens: list[Token], top: Place, scope: Scope) -> Iterator[Block]:
    start = i = 0
    while i < len(tokens):
        token, i = tokens[i], i + 1
        place = top.down(token.map[0] if token.map else 0)
        if token.type == "container_reveal_open":
            raise CourseError((place, "A reveal must come straight after a predict block."))
        language = token.info.strip().lower() if token.type == "fence" else ""
        if language not in _DIRECTIVES:
            if meant := get_close_matches(language, _DIRECTIVES, 1, 0.75):
                raise CourseError((place, f"There is no block {language!r}. Did you mean {meant[0]}?"))
            continue
        yield prose.render(tokens[start : i - 1])
        source = Written(token.content, place.down(1))
        if language == "board":
            yield read_spec(BoardSpec, source).pose(scope)
        else:
            inside = _reveal_at(tokens[i:], place)
            yield _prediction(read_spec(_PredictionSpec, source), list(_blocks(inside, top, scope)), scope)
            i += len(inside) + 2
        start = i
    yield prose.render(tokens[start:])


def _reveal_at(tokens: list[Token], place: Place) -> list[Token]:
    if not tokens or tokens[0].type != "container_reveal_open":
        raise CourseError((place, "A predict block must be closed by ```, and followed by a ::: reveal."))
    end = next(i for i, token in enumerate(tokens) if i and token.level == tokens[0].level)
    if not tokens[end].markup.startswith(":"):
        raise CourseError(
            (place, "The reveal after this is never closed by a line of colons, or a ::: block above is not.")
        )
    return tokens[1:end]


def _prediction(spec: _PredictionSpec, blocks: list[Block], scope: Scope) -> Prediction:
    reveal = [block for block in blocks if not isinstance(block, Prediction)]
    if len(reveal) < len(blocks):
        raise CourseError((spec.place, "The reveal of this prediction holds another. Close it first."))
    dice = Dice(spec.id)
    for _ in range(MOST_DRAWS):
        try:
            return Prediction(spec.id, spec.place, spec.question.pose(scope, dice), reveal)
        except UnluckyDraw as refusal:
            place, why = refusal.faults[0]
    raise CourseError((place, f"This prediction cannot be asked: {why}."))
