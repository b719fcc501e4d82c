"""Put a proof's steps in order. Any order in which each step follows what it needs is right."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Self

from pydantic import Field, model_validator

from explorer.course.formulas import FilledText, Scope, Text
from explorer.course.questions.base import Conditional, Part, PartSpec, WrongAnswer, positions, that_apply
from explorer.course.sources import CourseError, unknown
from explorer.course.specs import Spec
from explorer.course.variables import Dice
from explorer.errors import InputError
from explorer.store.records import Entered, Id, Mark


class _Step(Spec):
    id: Id
    text: Text
    after: list[Id] = []


class _Distractor(Conditional):
    name: Id
    text: Text
    why: Text


class OrderSpec(PartSpec):
    steps: Annotated[list[_Step], Field(min_length=2, max_length=20)]
    distractors: Annotated[list[_Distractor], Field(max_length=20)] = []

    @model_validator(mode="after")
    def _check_graph(self) -> Self:
        ids = [step.id for step in self.steps]
        for i, step in enumerate(self.steps):
            if step.id in ids[:i]:
                raise CourseError((step.place, f"The step id {step.id} is used twice."))
            if strays := set(step.after) - set(ids):
                raise CourseError((step.place, unknown("step", min(strays), ids)))
        if not any(step.after for step in self.steps):
            raise InputError("No step comes after another, so every order would be right.")
        try:
            self.one_order()
        except CycleError as error:
            raise InputError(f"These steps wait for each other: {', '.join(error.args[1])}.") from None
        return self

    def one_order(self) -> list[str]:
        """The author's own, if that is a right one."""
        ids = [step.id for step in self.steps]
        if all(set(step.after) <= set(ids[:i]) for i, step in enumerate(self.steps)):
            return ids
        return list(TopologicalSorter({step.id: step.after for step in self.steps}).static_order())

    def pose(self, scope: Scope, dice: Dice) -> Order:
        return Order(self, scope, dice)

    def list_grading_rules(self) -> list[object]:
        ids = [step.id for step in self.steps]
        return [sorted(map(ids.index, step.after)) for step in self.steps]


class Order(Part[OrderSpec, tuple[int, ...]]):
    def __init__(self, spec: OrderSpec, scope: Scope, dice: Dice) -> None:
        super().__init__(spec, scope)
        lines: list[_Step | _Distractor] = [*spec.steps, *that_apply(spec.distractors, scope)]
        self._lines = dice.shuffled(lines)
        self._texts = [scope.fill(line.text) for line in self._lines]
        self._where = {line.id: i for i, line in enumerate(self._lines) if isinstance(line, _Step)}
        self.flaws = {
            i: scope.fill(line.why) for i, line in enumerate(self._lines) if isinstance(line, _Distractor)
        }
        if self.mark(tuple(sorted(self._where.values()))).credit == 1:
            scope.reject_draw(spec.place, "the steps were offered in a right order")

    @property
    def option_texts(self) -> list[FilledText]:
        return self._texts

    @property
    def model(self) -> Entered:
        return [str(self._where[step]) for step in self.spec.one_order()]

    def read(self, entered: Entered) -> tuple[int, ...]:
        if not entered:
            raise InputError("Move at least one step into your proof.")
        return tuple(positions(entered, len(self._lines)))

    def mark(self, answer: tuple[int, ...]) -> Mark:
        feedback, misconceptions, early = [], [], []
        for number, position in enumerate(answer, start=1):
            line = self._lines[position]
            if isinstance(line, _Distractor):
                feedback.append(f"Line {number} does not belong. {self.flaws[position]}")
                misconceptions.append(line.name)
            elif not {self._where[step] for step in line.after} <= set(answer[:number]):
                early.append(number)
        if early:
            feedback.append(f"Line {early[0]} relies on something that no line above it has shown.")
        if len(answer) - len(misconceptions) < len(self._where):
            feedback.append("The proof is not complete.")
        sound = len(answer) - len(misconceptions) - len(early)
        return Mark(
            credit=max(0, sound - len(misconceptions)) / len(self._where),
            read="\n".join(f"1. {' '.join(self._texts[position].split())}" for position in answer),
            feedback=feedback,
            misconceptions=misconceptions,
        )

    def wrong_answers(self) -> Iterator[WrongAnswer]:
        yield WrongAnswer(self.spec.place, self.model[::-1])
        for i, line in enumerate(self._lines):
            if isinstance(line, _Distractor):
                yield WrongAnswer(line.place, [*self.model, str(i)], line.name)


SPEC = OrderSpec
