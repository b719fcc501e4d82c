"""Single and multiple choice, with a reason for each option."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from explorer.course.formulas import Expression, FilledText, Scope, Text, UnluckyDraw
from explorer.course.questions.base import (
    Conditional,
    Part,
    PartSpec,
    WrongAnswer,
    discernment,
    positions,
    that_apply,
)
from explorer.course.sources import CourseError, Place
from explorer.course.variables import Dice
from explorer.errors import InputError
from explorer.store.records import Entered, Id, Mark


class _OptionSpec(Conditional):
    text: Text
    why: Text
    correct: Expression | None = None
    misconception: Id | None = None


@dataclass(frozen=True)
class Option:
    text: FilledText
    why: str
    is_correct: bool
    misconception: str | None
    place: Place


class ChoiceSpec(PartSpec):
    options: Annotated[list[_OptionSpec], Field(min_length=2, max_length=20)]
    several: bool = False
    shuffle: bool = True

    def pose(self, scope: Scope, dice: Dice) -> Choice:
        return Choice(self, scope, dice)

    def list_grading_rules(self) -> list[object]:
        return [self.several, [(option.when, option.correct) for option in self.options]]


class Choice(Part[ChoiceSpec, frozenset[int]]):
    def __init__(self, spec: ChoiceSpec, scope: Scope, dice: Dice) -> None:
        super().__init__(spec, scope)
        options = [
            Option(
                scope.fill(option.text),
                scope.fill(option.why),
                option.correct is not None and scope.holds(option.correct),
                option.misconception,
                option.place,
            )
            for option in that_apply(spec.options, scope)
        ]
        self.options = dice.shuffled(options) if spec.shuffle else options
        self._right = {i for i, option in enumerate(self.options) if option.is_correct}
        self._wrong = set(range(len(options))) - self._right
        if not spec.several and len(self._right) != 1:
            raise CourseError(
                (spec.place, f"Exactly one option must be correct, but {len(self._right)} are.")
            )
        if not self._right or not self._wrong:
            raise UnluckyDraw((spec.place, "the options were all correct, or all wrong"))
        if len(set(self.offered)) < len(options):
            scope.reject_draw(spec.place, "two options read the same")

    @property
    def option_texts(self) -> list[FilledText]:
        return [option.text for option in self.options]

    @property
    def model(self) -> Entered:
        return [str(i) for i in sorted(self._right)]

    def read(self, entered: Entered) -> frozenset[int]:
        chosen = positions(entered, len(self.options))
        if not chosen or (len(chosen) > 1 and not self.spec.several):
            raise InputError("Tick at least one option." if self.spec.several else "Choose one option.")
        return frozenset(chosen)

    def mark(self, answer: frozenset[int]) -> Mark:
        mistaken = [self.options[i] for i in sorted(answer & self._wrong)]
        feedback = [f"“{one.text}” {one.why}" if self.spec.several else one.why for one in mistaken]
        if self.spec.several and self._right - answer:
            feedback.append("At least one option that belongs is not ticked.")
        return Mark(
            credit=discernment(set(answer), self._right, self._wrong),
            read=" • ".join(self.options[i].text for i in sorted(answer)),
            feedback=feedback,
            misconceptions=[option.misconception for option in mistaken if option.misconception],
        )

    def wrong_answers(self) -> Iterator[WrongAnswer]:
        for i in self._wrong:
            entered = [*(self.model if self.spec.several else []), str(i)]
            yield WrongAnswer(self.options[i].place, entered, self.options[i].misconception)


SPEC = ChoiceSpec
