"""Paint cells on the board."""

from collections.abc import Iterator

from explorer.course.boards import Board, BoardSpec, open_cell
from explorer.course.formulas import Expression, Formula, Scope, UnluckyDraw
from explorer.course.questions.base import MistakeSpec, Part, PartSpec, WrongAnswer, discernment, that_apply
from explorer.course.sources import CourseError
from explorer.course.variables import Dice
from explorer.errors import InputError
from explorer.figures import counted
from explorer.store.records import Entered, Mark
from explorer.worlds.grid import Cell, GridWorld, Tile


class _Mistake(MistakeSpec):
    answer: Expression


class PaintSpec(PartSpec):
    board: BoardSpec
    answer: Expression
    mistakes: list[_Mistake] = []

    def pose(self, scope: Scope, dice: Dice) -> Paint:
        return Paint(self, scope)

    def list_grading_rules(self) -> list[object]:
        return [self.answer, [(one.when, one.answer, one.credit) for one in self.mistakes if one.credit]]


class Paint(Part[PaintSpec, frozenset[Cell]]):
    board: Board

    def __init__(self, spec: PaintSpec, scope: Scope) -> None:
        super().__init__(spec, scope)
        self.board = spec.board.pose(scope)
        if self.board.controls:
            raise CourseError((spec.board.place, "A board that is painted on cannot have controls."))
        self.paintable = paintable(self.board.case.analysis.world)
        self._right = self._cells(spec.answer, scope)
        self._wrong = set(self.paintable.values()) - self._right
        if not self._right or not self._wrong:
            raise UnluckyDraw((spec.answer.place, "the answer was no cell, or every cell"))
        self._mistakes: dict[frozenset[Cell], tuple[_Mistake, str]] = {}
        for mistake in that_apply(spec.mistakes, scope):
            if (cells := self._cells(mistake.answer, scope)) in (frozenset(), self._right, *self._mistakes):
                why = f"the mistake {mistake.name} gave no cell, or the same as the answer or another mistake"
                scope.reject_draw(mistake.answer.place, why)
            else:
                self._mistakes[cells] = mistake, scope.fill(mistake.feedback)

    @property
    def offered(self) -> list[str]:
        return [str(self.board.case.analysis.world)]

    @property
    def model(self) -> Entered:
        return [_name(cell) for cell in sorted(self._right)]

    def difference(self, entered: Entered) -> dict[str, str]:
        """By cell, whether it was rightly painted, missed, or painted in excess."""
        model = set(self.model)
        verdicts = {(True, True): "right", (True, False): "missed", (False, True): "extra"}
        return {name: verdicts[name in model, name in entered] for name in sorted(model | set(entered))}

    def read(self, entered: Entered) -> frozenset[Cell]:
        if not entered:
            raise InputError("Paint at least one cell.")
        if not set(entered) <= set(self.paintable):
            raise InputError("Failure cells and walls cannot be painted.")
        return frozenset(self.paintable[name] for name in entered)

    def mark(self, answer: frozenset[Cell]) -> Mark:
        overlap = len(answer & self._right) / len(answer | self._right)
        credit = min(overlap, discernment(set(answer), set(self._right), self._wrong))
        read = f"{counted(len(answer), 'cell')}: " + " ".join(
            f"({row}, {column})" for row, column in sorted(answer)
        )
        missing, extra = len(self._right - answer), len(answer - self._right)
        counts = [f"{counted(missing, 'cell')} missing"] * bool(missing) + [f"{extra} too many"] * bool(extra)
        feedback = [" and ".join(counts) + "."] * bool(counts)
        if answer not in self._mistakes:
            return Mark(credit=credit, read=read, feedback=feedback)
        mistake, advice = self._mistakes[answer]
        credit = max(credit, mistake.credit)
        return Mark(credit=credit, read=read, feedback=[advice, *feedback], misconceptions=[mistake.name])

    def wrong_answers(self) -> Iterator[WrongAnswer]:
        yield WrongAnswer(self.spec.place, list(self.paintable))
        for cells, (mistake, _) in self._mistakes.items():
            yield WrongAnswer(mistake.place, [_name(cell) for cell in cells], mistake.name)

    def _cells(self, formula: Formula, scope: Scope) -> frozenset[Cell]:
        listed = scope.typed(formula, list, "a list of cells")
        cells = frozenset(open_cell(self.board.case, cell, formula.place) for cell in listed)
        if not cells <= set(self.paintable.values()):
            raise CourseError((formula.place, "This holds a failure cell, which cannot be painted."))
        return cells


def paintable(world: GridWorld) -> dict[str, Cell]:
    """By the name that the browser sends."""
    tiles = (((i, j), tile) for i, row in enumerate(world.rows) for j, tile in enumerate(row))
    return {_name(cell): cell for cell, tile in tiles if tile not in (Tile.WALL, Tile.FAILURE)}


def _name(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


SPEC = PaintSpec
