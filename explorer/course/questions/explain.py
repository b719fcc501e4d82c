"""Free text. The student judges it against a model and a checklist, and it stays out of the score."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from explorer.course.formulas import Scope, Text
from explorer.course.questions.base import Part, PartSpec, WrongAnswer
from explorer.course.sources import CourseError
from explorer.course.variables import Dice
from explorer.errors import InputError
from explorer.store.records import Entered, Mark

MOST_CHARACTERS = 10_000


class ExplainSpec(PartSpec):
    model: Text
    checklist: Annotated[list[Text], Field(min_length=1, max_length=20)]

    def pose(self, scope: Scope, dice: Dice) -> Explain:
        return Explain(self, scope)

    def list_grading_rules(self) -> list[object]:
        return []


class Explain(Part[ExplainSpec, str]):
    is_graded = False

    def __init__(self, spec: ExplainSpec, scope: Scope) -> None:
        super().__init__(spec, scope)
        self._model = scope.fill(spec.model)
        self.checklist = [scope.fill(point) for point in spec.checklist]

    @property
    def model(self) -> Entered:
        return [self._model]

    @property
    def model_in_words(self) -> str:
        return self._model

    def read(self, entered: Entered) -> str:
        text = " ".join(" ".join(entered).split())
        if not text:
            raise InputError("Write a sentence or two.")
        if len(text) > MOST_CHARACTERS:
            raise InputError(f"That is {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}.")
        return text

    def mark(self, answer: str) -> Mark:
        return Mark(credit=None, read="")

    def audit(self) -> None:
        if "weight" in self.spec.model_fields_set:
            reason = "An explain part is not graded automatically, so weight has no effect. Remove it."
            raise CourseError((self.spec.place_of("weight"), reason))

    def wrong_answers(self) -> Iterator[WrongAnswer]:
        return iter(())


SPEC = ExplainSpec
