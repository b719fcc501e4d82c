"""An exercise as it is written, and the variants that are drawn from it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal, get_args

from pydantic import Field

from explorer.course.boards import Board, BoardSpec
from explorer.course.formulas import Expression, FilledText, Text, Title, UnluckyDraw
from explorer.course.hashing import digest
from explorer.course.questions import AnyPartSpec
from explorer.course.questions.base import AnyPart
from explorer.course.sources import CourseError, Place, Written
from explorer.course.specs import AnyCase
from explorer.course.variables import Computed, Dice
from explorer.store.records import Draw, Id, Mark, Statement

Level = Literal["easy", "medium", "hard", "practice"]
LEVELS: tuple[str, ...] = get_args(Level)
MOST_DRAWS = 400
DIGITS = 4
_OPTION_HASH_LENGTH = 8


class Exercise(Computed):
    id: Id
    title: Title
    level: Annotated[Level, AnyCase]
    lesson: Id
    require: list[Expression] = []
    question: Text
    board: BoardSpec | None = None
    parts: Annotated[list[AnyPartSpec], Field(min_length=1, max_length=12)]
    hints: Annotated[list[Text], Field(max_length=10)] = []
    solution: Text
    explorer: Expression | None = None
    explorer_shows: Annotated[Literal["all", "some", "nothing"], AnyCase] | None = None

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def can_be_read_off(self) -> str:
        """How much of the answer the explorer or a lab gives away: the author's word, or else a guess."""
        is_solved = any(formula.names & {"solve", "lab"} for formula in self.variables.values())
        return self.explorer_shows or ("perhaps" if is_solved else "nothing")

    @property
    def is_marked(self) -> bool:
        return any(part.type != "explain" for part in self.parts)

    @cached_property
    def rules_hash(self) -> str:
        """It changes with a key, a tolerance or a weight, and not with prose or the names of variables."""
        graded = [part for part in self.parts if part.type != "explain"]
        return self.hash_rules([(part.type, part.weight, part.list_grading_rules()) for part in graded])

    def variant(self, seed: int, on_fill: Callable[[Written], None] | None = None) -> Variant:
        """The seed's first draw that meets the requirements, and in which every answer can be told apart."""
        dice = Dice(f"{self.id} {seed}")
        refusals: Counter[tuple[Place, str]] = Counter()
        for _ in range(MOST_DRAWS):
            try:
                return self._draw(dice, on_fill)
            except UnluckyDraw as refusal:
                refusals.update(refusal.faults)
        (place, why), count = refusals.most_common(1)[0]
        raise CourseError((place, f"None of {MOST_DRAWS} draws made a sound variant. In {count}, {why}."))

    def replay_variant(self, seed: int, offset: int) -> Variant:
        """The draw at `offset` in the stream of `seed`, even if the present rules would reject it.

        Raises CourseError if no question can be built from those values.
        """
        return self._draw(Dice(f"{self.id} {seed}", offset), None, rejections=[])

    def iterate_possible_variants(self, seed: int) -> Iterator[Variant]:
        """Each draw of `seed` that meets the requirements, and that another key could have accepted.

        A rejection can come after any part, and the next draw starts wherever the stream then stands.
        """
        pending = {0}
        for _ in range(MOST_DRAWS):
            offset = min(pending)
            dice, ends = Dice(f"{self.id} {seed}", offset), set()
            with suppress(CourseError):
                scope = replace(self.scope(None, DIGITS, dice, self.require), rejections=[])
                for part in self.parts:
                    part.pose(scope, dice)
                    ends.add(dice.offset)
                yield self.replay_variant(seed, offset)
            if not (pending := {end for end in pending | ends | {dice.offset} if end > offset}):
                return

    def _draw(
        self, dice: Dice, on_fill: Callable[[Written], None] | None, rejections: list[Place] | None = None
    ) -> Variant:
        offset = dice.offset
        dice.results.clear()
        scope = self.scope(on_fill, DIGITS, dice, self.require, rejections)
        meets_requirements = not rejections
        parts = [part.pose(scope, dice) for part in self.parts]
        for i, part in enumerate(parts):
            part.check_after(parts[:i])
        return Variant(
            self,
            scope.fill(self.question),
            self.board.pose(scope) if self.board else None,
            parts,
            [scope.fill(hint) for hint in self.hints],
            scope.fill(self.solution),
            scope.case(self.explorer).link if self.explorer else None,
            offset,
            list(dice.results),
            meets_requirements,
        )


@dataclass(frozen=True)
class Variant:
    exercise: Exercise
    question: FilledText
    board: Board | None
    parts: list[AnyPart]
    hints: list[str]
    solution: str
    link: str | None
    offset: int
    drawn_values: list[float | list[int]]
    meets_requirements: bool

    @cached_property
    def boards(self) -> dict[str, Board]:
        """By the index of their part, after the question's own."""
        boards = {"question": self.board} | {str(index): part.board for index, part in enumerate(self.parts)}
        return {key: board for key, board in boards.items() if board}

    @property
    def first_board(self) -> Board | None:
        return next(iter(self.boards.values()), None)

    @cached_property
    def statement(self) -> Statement:
        board = self.first_board
        return Statement(
            title=self.exercise.title,
            question=self.question,
            map=list(board.case.analysis.world.rows) if board else [],
            labels=board.labels if board else {},
            asks=[part.ask for part in self.parts],
        )

    @cached_property
    def essence(self) -> str:
        """The same for variants that differ only in how their options are shuffled."""
        shown, board = self.statement, self.board
        layers = board and board.show and (board.case.link, board.show)
        offered = [sorted(part.offered) for part in self.parts]
        return digest(shown.question, shown.map, shown.labels, layers, shown.asks, offered)

    @cached_property
    def draw(self) -> Draw:
        texts = [self.question, *(text for part in self.parts for text in (part.ask, *part.option_texts))]
        return Draw(
            offset=self.offset,
            content_hash=digest(self.drawn_values, [part.spec.type for part in self.parts]),
            numbers={key: number for text in texts for key, number in text.numbers.items()},
            boards={key: _hash_board(board) for key, board in self.boards.items()},
            options=[
                [digest(text)[:_OPTION_HASH_LENGTH] for text in part.option_texts] for part in self.parts
            ],
        )

    def marks(self, answers: Sequence[object]) -> list[Mark]:
        done: list[tuple[object, Mark]] = []
        for part, answer in zip(self.parts, answers, strict=True):
            done.append((answer, part.mark_after(answer, done)))
        return [mark for _, mark in done]

    def score(self, marks: Sequence[Mark]) -> float | None:
        """None if no part is graded. It is 1 only if every graded part is right."""
        weights = [part.spec.weight for part in self.parts]
        graded = [(w, mark.credit) for w, mark in zip(weights, marks, strict=True) if mark.credit is not None]
        return sum(w * credit for w, credit in graded) / sum(w for w, _ in graded) if graded else None


def _hash_board(board: Board) -> str:
    """Its settings count only if they affect what it shows."""
    analysis = board.case.analysis
    settings = list(map(float, analysis.settings.values())) if board.show or board.controls else None
    return digest(analysis.world.rows, sorted(board.labels.values()), settings)
