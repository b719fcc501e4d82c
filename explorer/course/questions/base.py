"""What every question type provides. Posing, reading and marking are separate steps."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from explorer.course.boards import Board
from explorer.course.formulas import Expression, FilledText, Scope, Text
from explorer.course.sources import Place
from explorer.course.specs import AnyCase, Spec
from explorer.course.variables import Dice
from explorer.errors import InputError
from explorer.store.records import Entered, Id, Mark


class Conditional(Spec):
    when: Expression | None = None


class MistakeSpec(Conditional):
    name: Id
    feedback: Text
    credit: Annotated[float, Field(ge=0, lt=1)] = 0


def that_apply[ConditionalT: Conditional](specs: Sequence[ConditionalT], scope: Scope) -> list[ConditionalT]:
    return [spec for spec in specs if scope.holds(spec.when)]


@dataclass(frozen=True)
class WrongAnswer:
    place: Place
    entered: Entered
    misconception: str | None = None
    """The one that marking must name."""


class PartSpec(Spec):
    type: Annotated[str, AnyCase]
    ask: Text
    weight: Annotated[float, Field(gt=0, le=100)] = 1

    @abstractmethod
    def pose(self, scope: Scope, dice: Dice) -> AnyPart: ...

    @abstractmethod
    def list_grading_rules(self) -> list[object]:
        """The formulas and values that decide an answer's credit, without prose. Their hash is stored."""


class Part[SpecT: "PartSpec", Answer](ABC):
    """One question with its numbers filled in. It holds the key, and never leaves the server."""

    is_graded = True
    board: Board | None = None
    checklist: Sequence[str] = ()
    """The points that students tick for themselves, once they have seen the model answer."""

    def __init__(self, spec: SpecT, scope: Scope) -> None:
        self.spec, self.ask = spec, scope.fill(spec.ask)

    @property
    def offered(self) -> list[str]:
        """Whatever the student is shown beside `ask`, in order."""
        return list(self.option_texts)

    @property
    def option_texts(self) -> list[FilledText]:
        """The texts that an answer refers to by index."""
        return []

    @property
    @abstractmethod
    def model(self) -> Entered:
        """An answer that earns full marks."""

    @abstractmethod
    def read(self, entered: Entered) -> Answer:
        """Raises InputError if it is no answer at all. Answers that mean the same compare equal."""

    @abstractmethod
    def mark(self, answer: Answer) -> Mark:
        """The feedback must not give the right answer away."""

    def mark_after(self, answer: Answer, earlier: Sequence[tuple[Any, Mark]]) -> Mark:
        """With the answers to the parts before it, and their marks."""
        return self.mark(answer)

    @abstractmethod
    def wrong_answers(self) -> Iterator[WrongAnswer]: ...

    def check_after(self, earlier: Sequence[AnyPart]) -> None:  # noqa: B027
        """Raises CourseError if it does not fit the parts before it."""

    def audit(self) -> None:  # noqa: B027
        """Tests that are too slow for anything but `check`. Raises CourseError."""

    @property
    def model_in_words(self) -> str:
        return self.mark(self.read(self.model)).read


AnyPart = Part[Any, Any]


def positions(entered: Entered, count: int) -> list[int]:
    """Which of `count` offered things were chosen. Their order on the page is all that the browser knows."""
    if not set(entered) <= set(map(str, range(count))) or len(set(entered)) < len(entered):
        raise InputError("That is not among the choices. Reload the page.")
    return [int(position) for position in entered]


def discernment[Answer](chosen: set[Answer], right: set[Answer], wrong: set[Answer]) -> float:
    """The share of the right things chosen, less the share of the wrong ones. Choosing all earns nothing."""
    return max(0.0, len(chosen & right) / len(right) - len(chosen & wrong) / len(wrong))
