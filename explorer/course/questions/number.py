"""A number, with feedback for each known wrong answer."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from pydantic import Field

from explorer.course.formulas import Expression, Scope, written_out
from explorer.course.questions.base import AnyPart, MistakeSpec, Part, PartSpec, WrongAnswer, that_apply
from explorer.course.sources import CourseError
from explorer.course.variables import Dice
from explorer.errors import InputError
from explorer.store.records import Entered, Mark
from explorer.typed_numbers import read_number

_NEAR = 4
"""Within this many tolerances, rounding may be the cause."""
_FOLLOWED_THROUGH, _PLAUSIBLE_FACTOR = 0.5, 4
"""Without a limit on how far off it may be, a row of zeros would follow from itself."""
_ROUNDING = 1 + 1e-9


class _Mistake(MistakeSpec):
    answer: Expression


class NumberSpec(PartSpec):
    answer: Expression
    follows: Expression | None = None
    whole: bool = False
    probability: bool = False
    tolerance: Annotated[float, Field(gt=0, le=0.5)] = 0.01
    floor: Annotated[float, Field(ge=0, le=1e6)] = 0.001
    mistakes: list[_Mistake] = []

    def pose(self, scope: Scope, dice: Dice) -> Number:
        return Number(self, scope)

    def list_grading_rules(self) -> list[object]:
        credits = [(one.when, one.answer, one.credit) for one in self.mistakes if one.credit]
        return [self.answer, self.follows, self.whole, self.probability, self.tolerance, self.floor, credits]


class Number(Part[NumberSpec, float]):
    def __init__(self, spec: NumberSpec, scope: Scope) -> None:
        super().__init__(spec, scope)
        self._value, self._scope = scope.number(spec.answer), scope
        self._mistakes = [
            (mistake, scope.number(mistake.answer), scope.fill(mistake.feedback))
            for mistake in that_apply(spec.mistakes, scope)
        ]
        if spec.whole and not self._value.is_integer():
            raise CourseError((spec.answer.place, f"The answer, {self._value:g}, is not a whole number."))
        if spec.probability and not 0 <= self._value <= 1:
            raise CourseError((spec.answer.place, f"The answer, {self._value:g}, is not a probability."))
        if not spec.whole and 1e-12 < abs(self._value) < 10 * spec.floor:
            scope.reject_draw(spec.answer.place, "the answer was too close to 0 for its floor")
        known = [self._value]
        for mistake, value, _ in self._mistakes:
            if any(abs(value - other) <= self._slack(value) + self._slack(other) for other in known):
                why = f"the mistake {mistake.name} gave the same number as the answer, or as another mistake"
                scope.reject_draw(mistake.answer.place, why)
            known.append(value)

    @property
    def rule(self) -> str:
        spec = self.spec
        if spec.whole:
            return "A whole number."
        floor = f", or {spec.floor:g} if that is more" if spec.floor else ""
        return f"Counts as right within {100 * spec.tolerance:g}%{floor}. You can type a sum, like 2/0.9^3."

    @property
    def model(self) -> Entered:
        return [f"{self._value:.9g}"]

    @property
    def model_in_words(self) -> str:
        return written_out(self._value, self._scope.digits)

    def read(self, entered: Entered) -> float:
        value = float(f"{read_number(' '.join(entered)):.12g}")
        if self.spec.whole and not value.is_integer():
            raise InputError("The answer is a whole number.")
        if self.spec.probability and not 0 <= value <= 1:
            raise InputError("A probability is from 0 to 1. If you mean a percentage, end it with %.")
        return value

    def mark(self, answer: float) -> Mark:
        read = written_out(answer, 6)
        if self._is_within(answer, self._value):
            return Mark(credit=1, read=read)
        for mistake, value, feedback in self._mistakes:
            if self._is_within(answer, value):
                return Mark(
                    credit=mistake.credit, read=read, feedback=[feedback], misconceptions=[mistake.name]
                )
        if self._is_within(-answer, self._value):
            return Mark(credit=0, read=read, feedback=["Check the sign."], misconceptions=["wrong-sign"])
        if self._is_within(answer, self._value, _NEAR):
            return Mark(
                credit=0, read=read, feedback=["Close. Check your method, and round only at the end."]
            )
        return Mark(credit=0, read=read)

    def mark_after(self, answer: float, earlier: Sequence[tuple[Any, Mark]]) -> Mark:
        mark = self.mark(answer)
        if mark.credit == 1 or self.spec.follows is None:
            return mark
        try:
            expected = self._scope.adding(given=[given for given, _ in earlier]).number(self.spec.follows)
        except CourseError:  # A wild earlier answer, such as a divisor of 0.
            return mark
        low, high = sorted([self._value / _PLAUSIBLE_FACTOR, self._value * _PLAUSIBLE_FACTOR])
        if not (low <= expected <= high and self._is_within(answer, expected)):
            return mark
        if all(theirs.credit in (1, None) for _, theirs in earlier):
            return Mark(credit=1, read=mark.read)
        credit, why = max(mark.credit or 0, _FOLLOWED_THROUGH), "This follows from your earlier answer."
        return Mark(credit=credit, read=mark.read, feedback=[why])

    def check_after(self, earlier: Sequence[AnyPart]) -> None:
        if (follows := self.spec.follows) is not None:
            given = [part.read(part.model) for part in earlier]
            if not self._is_within(found := self._scope.adding(given=given).number(follows), self._value):
                why = f"From the right earlier answers, this gives {found:g}, and not {self._value:g}."
                raise CourseError((follows.place, why))

    def wrong_answers(self) -> Iterator[WrongAnswer]:
        for mistake, value, _ in self._mistakes:
            yield WrongAnswer(mistake.place, [repr(value)], mistake.name)

    def _slack(self, target: float) -> float:
        return 0.0 if self.spec.whole else max(self.spec.tolerance * abs(target), self.spec.floor)

    def _is_within(self, answer: float, target: float, tolerances: float = 1) -> bool:
        return abs(answer - target) <= tolerances * self._slack(target) * _ROUNDING


SPEC = NumberSpec
