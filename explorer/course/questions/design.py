"""Set the sliders so that a behaviour appears, or declare that impossible. The solver judges."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

import numpy as np

from explorer.cliff.settings import DECLARED
from explorer.course.boards import Board, BoardSpec, Setting
from explorer.course.formulas import Expression, Formula, Scope, Template, Text, UnluckyDraw, written_out
from explorer.course.questions.base import MistakeSpec, Part, PartSpec, WrongAnswer, that_apply
from explorer.course.sources import CourseError
from explorer.course.variables import Dice
from explorer.errors import InputError, quoted
from explorer.store.records import Entered, Mark
from explorer.typed_numbers import read_number

IMPOSSIBLE = "impossible"
_SEARCHED_SETTINGS = 64


class _Mistake(MistakeSpec):
    shows: Expression
    example: dict[Setting, Expression]


class DesignSpec(PartSpec):
    board: BoardSpec
    goal: Expression
    answer: dict[Setting, Expression]
    possible: Expression | None = None
    feedback: Text | None = None
    mistakes: list[_Mistake] = []

    def pose(self, scope: Scope, dice: Dice) -> Design:
        return Design(self, scope)

    def list_grading_rules(self) -> list[object]:
        credits = [(one.when, one.shows, one.credit) for one in self.mistakes if one.credit]
        return [self.board.case, self.goal, self.possible, credits]


@dataclass(frozen=True)
class Proposal:
    """A value for each control, or None for the claim that there is none."""

    settings: dict[str, float] | None


class Design(Part[DesignSpec, Proposal]):
    board: Board

    def __init__(self, spec: DesignSpec, scope: Scope) -> None:
        super().__init__(spec, scope)
        self.board, self._scope = spec.board.pose(scope), scope
        if not self.board.controls or not set(self.board.controls) <= set(DECLARED):
            raise CourseError((spec.board.place, f"Give controls, from among {', '.join(DECLARED)}."))
        self._mistakes = that_apply(spec.mistakes, scope)
        self._is_possible = scope.holds(spec.possible)
        self._model = self._entered(spec.answer) if self._is_possible else [IMPOSSIBLE]
        self._examples = [self._entered(mistake.example) for mistake in self._mistakes]
        if self._is_possible and self.mark(self.read(self._entered({}))).credit == 1:
            scope.reject_draw(spec.goal.place, "the goal was met before any slider had moved")

    @property
    def offered(self) -> list[str]:
        return [self.board.case.link]

    @property
    def model(self) -> Entered:
        return self._model

    def read(self, entered: Entered) -> Proposal:
        if IMPOSSIBLE in entered:
            return Proposal(None)
        if len(entered) != len(self.board.controls):
            raise InputError("Give a value for each slider.")
        pairs = zip(self.board.controls, entered, strict=True)
        return Proposal({name: parse_slider_value(name, text) for name, text in pairs})

    def mark(self, answer: Proposal) -> Mark:
        if answer.settings is None:
            if not self._is_possible:
                return Mark(credit=1, read="It cannot be done.")
            return Mark(
                credit=0, read="It cannot be done.", feedback=["It can."], misconceptions=["gave-up-early"]
            )
        mark, feedback, scope = self._judge(answer.settings)
        with suppress(CourseError):  # A mark must not be lost because its wording fails at odd settings.
            return mark.model_copy(update={"feedback": [str(scope.fill(feedback))] if feedback else []})
        return mark

    def _judge(self, settings: dict[str, float]) -> tuple[Mark, Template | None, Scope]:
        read = ", ".join(
            f"{DECLARED[name].label.lower()} {written_out(settings[name], 6)}" for name in settings
        )
        scope = self._scope.adding(yours=self.board.case.at(**settings))
        if scope.holds(self.spec.goal):
            return Mark(credit=1, read=read), None, scope
        for mistake in self._mistakes:
            if scope.holds(mistake.shows):
                mark = Mark(credit=mistake.credit, read=read, misconceptions=[mistake.name])
                return mark, mistake.feedback, scope
        return Mark(credit=0, read=read), self.spec.feedback, scope

    def wrong_answers(self) -> Iterator[WrongAnswer]:
        yield WrongAnswer(self.spec.goal.place, self._entered({}))
        for mistake, example in zip(self._mistakes, self._examples, strict=True):
            yield WrongAnswer(mistake.place, example, mistake.name)

    def audit(self) -> None:
        """Tries the sliders' ends, and a finer grid where the goal is said to be out of reach."""
        controls = self.board.controls
        count = 2 if self._is_possible else max(3, round(_SEARCHED_SETTINGS ** (1 / len(controls))))
        grid = [
            dict(zip(controls, row, strict=True))
            for row in product(*(_samples(one, count) for one in controls))
        ]
        examples = [self.read(wrong.entered).settings or {} for wrong in self.wrong_answers()]
        for settings in grid + examples:
            mark, feedback, scope = self._judge(settings)
            if feedback:
                scope.fill(feedback)
            if mark.credit == 1 and not self._is_possible:
                raise CourseError(
                    (self.spec.place_of("possible"), f"This is false, yet {mark.read} meets the goal.")
                )

    def _entered(self, changes: dict[str, Formula]) -> Entered:
        if strays := set(changes) - set(self.board.controls):
            raise CourseError(
                (changes[min(strays)].place, f"{min(strays)} is not one of the board's controls.")
            )
        settings = dict(self.board.case.analysis.settings)
        for name, formula in changes.items():
            settings[name] = self._scope.number(formula)
            if not _span(name)[0] <= settings[name] <= _span(name)[1]:
                raise UnluckyDraw((formula.place, f"this {name} was beyond its slider"))
        return [f"{settings[name]:.9g}" for name in self.board.controls]


def parse_slider_value(name: str, text: str) -> float:
    """The value of setting `name`. Every refusal states the same range, which is the slider's."""
    low, high = _span(name)
    expected = f"{DECLARED[name].label} must be a number from {low:g} to {high:g}"
    try:
        value = read_number(text)
    except InputError as error:
        raise InputError(f"{expected}. {error}") from None
    if not low <= value <= high:
        raise InputError(f"{expected}, not {quoted(text)}.")
    return value


def _span(name: str) -> tuple[float, float]:
    """A slider without a step is logarithmic, with a stop at zero."""
    low, high = DECLARED[name].softbounds
    return low if DECLARED[name].step else 0, high


def _samples(name: str, count: int) -> list[float]:
    low, high = DECLARED[name].softbounds
    if DECLARED[name].step:
        return list(map(float, np.linspace(low, high, count)))
    return [0.0, *map(float, np.geomspace(high, low, count - 1))]


SPEC = DesignSpec
