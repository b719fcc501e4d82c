"""The formulas that course files compute with, and text that has formulas in << >>."""

import ast
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any

import numpy as np
from pydantic import PlainValidator
from simpleeval import FunctionNotDefined, InvalidExpression, NameNotDefined

from explorer.course.cases import CASE_ATTRIBUTES, Case
from explorer.course.evaluating import Evaluator
from explorer.course.lab_cases import LabCase, PublicNames
from explorer.course.sources import MOST_FILE_BYTES, CourseError, Place, Written, unknown
from explorer.course.yaml_reading import Scalar
from explorer.errors import quoted
from explorer.figures import figure

_GAP = re.compile(r"<<(.*?)>>|<<")
_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LONGEST_FORMULA, _LONGEST_TITLE = 2000, 200
_LONGEST_FILLED = 2 * MOST_FILE_BYTES
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_LESSON_BLOCK = re.compile(r"^ *(?::{3,}|`{3,}) *(reveal|board|predict)\b", re.MULTILINE)
_FAILURES = (InvalidExpression, ArithmeticError, LookupError, TypeError, ValueError, RuntimeError)
_REFUSED_ATTRIBUTE = re.compile(r"['`]\.(\w+)(?:' access|`)")
_SYNTAX = "Write * for every product, a point in decimals, and TeX only outside formulas."
_ATTRIBUTES = {
    Case: CASE_ATTRIBUTES,
    LabCase: PublicNames(),
    list: {"count", "index"},
    str: {"join", "replace", "split", "count", "capitalize"},
}


class Formula:
    """One Python expression. It can call the scope's functions and read a case, and nothing else."""

    def __init__(self, text: str, place: Place) -> None:
        self.text, self.place = text.strip(), place
        if len(text) > _LONGEST_FORMULA:
            raise CourseError((place, f"A formula can have {_LONGEST_FORMULA:,} characters at most."))
        try:
            self.tree = ast.parse(f"({self.text}\n)", mode="eval").body
        except (SyntaxError, RecursionError, MemoryError) as error:
            why = getattr(error, "msg", "it is nested too deep")
            raise CourseError(
                (place, f"Cannot read the formula {quoted(self.text)}: {why}. {_SYNTAX}")
            ) from None
        if not self.text:
            raise CourseError((place, "The formula is empty."))
        if any(isinstance(node, ast.BitXor) for node in ast.walk(self.tree)):
            raise CourseError((place, f"In the formula {quoted(self.text)}, write a power as **, not ^."))
        stored = (node for node in ast.walk(self.tree) if isinstance(getattr(node, "ctx", None), ast.Store))
        if not all(isinstance(node, ast.Name | ast.Tuple | ast.List) for node in stored):
            raise CourseError((place, f"In the formula {quoted(self.text)}, only names can follow a for."))

    @cached_property
    def names(self) -> set[str]:
        return {node.id for node in ast.walk(self.tree) if isinstance(node, ast.Name)}


class Template:
    """Markdown, in which each << formula >> stands for its value."""

    def __init__(self, text: Written) -> None:
        self.place = text.place
        self.pieces: list[str | Formula] = []
        end = line = 0
        for gap in _GAP.finditer(text):
            before = text[end : gap.start()]
            line, end = line + before.count("\n"), gap.end()
            if gap[1] is None:
                raise CourseError((self.place.down(line), "This << has no >> on its line."))
            formula = Formula(gap[1], self.place.down(line))
            # TeX would raise or lower the value's first digit alone.
            is_script = re.search(r"\^ *$|\S_$", before)
            self.pieces += [before, "{", formula, "}"] if is_script else [before, formula]
        self.pieces.append(text[end:])


def _scalar(value: Any, kind: str) -> Scalar:
    if not isinstance(value, Scalar):
        raise ValueError(f"Expected {kind}. If it starts with [ or {{, or holds ': ', put it under a | line.")
    return value


def _whole(value: Any) -> Scalar:
    if (text := _scalar(value, "text")).was_cut:
        raise ValueError("YAML drops all that follows a #. Put the text under a | line, or move the comment.")
    if not text.strip():
        raise ValueError("The text is empty.")
    return text


def _text(value: Any) -> Template:
    if block := _LESSON_BLOCK.search(text := _whole(value)):
        place = text.place.down(text.count("\n", 0, block.start()))
        raise CourseError((place, f"A {block[1]} block can stand only in the body of a lesson."))
    return Template(text)


def _title(value: Any) -> str:
    if "<<" in (text := _whole(value)) or len(text) > _LONGEST_TITLE:
        raise ValueError(f"A title can have no formula, and {_LONGEST_TITLE} characters at most.")
    return text.strip()


def _map(value: Any) -> str:
    if (text := _whole(value)).was_folded:
        raise ValueError("YAML would join these rows into one. Put a | after the map's name.")
    rows = [(i, len("".join(line.split()))) for i, line in enumerate(text.split("\n")) if line.strip()]
    if uneven := [i for i, cells in rows if cells != rows[0][1]]:
        raise CourseError((text.place.down(uneven[0]), "This row is not as long as the map's first."))
    return str(text)


Expression = Annotated[Formula, PlainValidator(lambda it: Formula(_scalar(it, "a formula"), it.place))]
Text = Annotated[Template, PlainValidator(_text)]
Title = Annotated[str, PlainValidator(_title)]
Map = Annotated[str, PlainValidator(_map)]


class FilledText(Written):
    numbers: dict[str, float]
    """The numbers that it shows or was computed from, by formula or variable name."""


class UnluckyDraw(CourseError):  # noqa: N818
    """These random values make a poor question. Others may not."""


@dataclass(frozen=True)
class Scope:
    functions: Mapping[str, Callable[..., Any]]
    digits: int
    """How many significant digits a value gets in text, or one more if that makes it exact."""
    values: dict[str, Any] = field(default_factory=dict)
    on_fill: Callable[[Written], None] | None = None
    """`check` listens here, to proofread all that a student could be shown."""

    rejections: list[Place] | None = None
    """Given when a stored variant is replayed, which no edit of the exercise may reject."""

    def reject_draw(self, place: Place, reason: str) -> None:
        """Reject values that make a poor question, though one that can still be graded."""
        if self.rejections is None:
            raise UnluckyDraw((place, reason))
        self.rejections.append(place)

    def adding(self, **values: Any) -> Scope:
        return replace(self, values=self.values | values)

    def value(self, formula: Formula) -> Any:
        names = {"true": True, "false": False, "pi": math.pi, "inf": math.inf} | self.values
        evaluator = Evaluator(dict(self.functions), names, _ATTRIBUTES)
        try:
            value = evaluator.eval(formula.text, formula.tree)
            return value.item() if isinstance(value, np.generic) else value
        except NameNotDefined as error:
            why = unknown("variable", error.name, list(self.values))
            why += " Write true or false." if error.name.lower() in ("yes", "no") else ""
        except FunctionNotDefined as error:
            why = unknown("function", error.func_name, list(self.functions))
        except RecursionError:
            why = "It is nested too deep, or has too many terms. Split it into variables."
        except _FAILURES as error:
            refused = _REFUSED_ATTRIBUTE.search(str(error))
            why = unknown("property", refused[1], [*CASE_ATTRIBUTES]) if refused else str(error)
        raise CourseError((formula.place, f"The formula {quoted(formula.text)} failed. {why}"))

    def typed[Value](self, formula: Formula, kind: type[Value], name: str) -> Value:
        if not isinstance(value := self.value(formula), kind):
            raise _not_a(name, formula, value)
        return value

    def number(self, formula: Formula) -> float:
        value = self.value(formula)
        if not _is_finite_number(value):
            raise _not_a("a finite number", formula, value)
        return float(value)

    def holds(self, formula: Formula | None) -> bool:
        """A condition that is left out holds."""
        return formula is None or self.typed(formula, bool, "true or false")

    def case(self, formula: Formula) -> Case:
        return self.typed(formula, Case, "a case from solve(…)")

    def fill(self, template: Template) -> FilledText:
        pieces, length = [], 0
        values: dict[str, Any] = {}
        for piece in template.pieces:
            if isinstance(piece, Formula):
                values |= {name: self.values.get(name) for name in sorted(piece.names)}
                values[piece.text] = self.value(piece)
            pieces.append(piece if isinstance(piece, str) else self._shown(piece, values[piece.text]))
            if (length := length + len(pieces[-1])) > _LONGEST_FILLED:
                why = f"With its formulas filled in, this text has over {_LONGEST_FILLED:,} characters."
                raise CourseError((template.place, why))
        filled = FilledText("".join(pieces).rstrip(), template.place)
        filled.numbers = {key: float(value) for key, value in values.items() if _is_finite_number(value)}
        if self.on_fill:
            self.on_fill(filled)
        return filled

    def _shown(self, formula: Formula, value: Any) -> str:
        if isinstance(value, str):
            if found := _NOT_TEXT.search(value):
                raise _not_a("text that can be shown", formula, found[0])
            return value
        if not _is_finite_number(value):
            raise _not_a("a finite number or text", formula, value)
        return written_out(value, self.digits)


def _is_finite_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e300


def written_out(value: float, digits: int) -> str:
    """A number as it stands in prose or in TeX."""
    is_exact = math.isclose(value, float(f"{value:.{digits + 1}g}"), rel_tol=1e-11)
    mantissa, _, exponent = figure(value, digits + is_exact).partition("e")
    return f"{mantissa}×10{exponent.replace('−', '-').translate(_RAISED)}" if exponent else mantissa


def _not_a(kind: str, formula: Formula, value: Any) -> CourseError:
    given = "a function. Add its (…)" if callable(value) else quoted(value)
    message = f"The formula {quoted(formula.text)} must give {kind}, but gave {given}."
    return CourseError((formula.place, message))
