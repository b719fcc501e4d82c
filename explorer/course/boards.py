"""A board inside a lesson or a question: which case, which layers, which controls."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from explorer.cliff.settings import DECLARED
from explorer.course.cases import Case
from explorer.course.formulas import Expression, Scope, Text
from explorer.course.sources import CourseError, Place, blaming
from explorer.course.specs import AnyCase, Spec
from explorer.errors import one_of
from explorer.worlds.grid import Cell

Layer = Literal["kernel", "measure", "values", "arrows", "flags", "path", "verdict", "ruler", "zb"]
VIEW_CONTROLS = ("round", "margin")
"""These change what is shown of a case, and not the case."""

Setting = Annotated[str, AfterValidator(lambda name: one_of("setting", name, list(DECLARED)))]
_Control = Annotated[str, AfterValidator(lambda name: one_of("control", name, [*DECLARED, *VIEW_CONTROLS]))]


@dataclass(frozen=True)
class Board:
    case: Case
    show: list[str]
    controls: list[str]
    labels: dict[str, Cell]
    caption: str


class BoardSpec(Spec):
    case: Expression
    show: list[Annotated[Layer, AnyCase]] = []
    controls: list[_Control] = []
    labels: dict[Annotated[str, Field(pattern="^[A-Za-z0-9]{1,2}$")], Expression] = {}
    caption: Text | None = None

    def pose(self, scope: Scope) -> Board:
        if "ruler" in self.show and "penalty" not in self.controls:
            raise CourseError(
                (self.place_of("show"), "The ruler is a slider, so add penalty to the controls.")
            )
        case = scope.case(self.case)
        labels = {
            label: open_cell(case, scope.value(cell), cell.place) for label, cell in self.labels.items()
        }
        caption = scope.fill(self.caption) if self.caption else ""
        return Board(case, list(self.show), list(dict.fromkeys(self.controls)), labels, caption)


def open_cell(case: Case, cell: Any, place: Place) -> Cell:
    with blaming(place):
        case.tile(cell)
    return cell[0], cell[1]
