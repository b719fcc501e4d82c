"""A file's maps and variables, the functions that they can call, and the draws that make variants."""

import math
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from itertools import chain
from random import Random
from typing import Annotated, Any

from pydantic import Field

from explorer.course.cases import solve_case
from explorer.course.evaluating import check_length
from explorer.course.formulas import Expression, Formula, Map, Scope, written_out
from explorer.course.hashing import FormulaHasher
from explorer.course.lab_cases import LabCase
from explorer.course.sources import Place, Written
from explorer.course.specs import Name, Spec
from explorer.errors import InputError
from explorer.figures import counted

_LONGEST_RANGE = 10_000
_MOST_DIGITS, _MOST_STEPS, _MOST_VARIABLES = 400, 1e27, 1000
_DRAWS = {"between", "pick", "scatter", "shuffled"}


class Dice:
    """Built on `random()` alone, the one method whose stream Python promises to keep."""

    def __init__(self, seed: str, offset: int = 0) -> None:
        """Starts after the first `offset` numbers of the stream of `seed`."""
        self._random, self.offset = Random(seed).random, 0
        self.results: list[float | list[int]] = []
        """What was drawn: a number itself, or the indices of anything else, since text can be reworded."""
        for _ in range(offset):
            self._draw_uniform()

    def _draw_uniform(self) -> float:
        self.offset += 1
        return self._random()

    def pick(self, *options: Any) -> Any:
        choices = options[0] if len(options) == 1 else options
        if not choices:
            raise InputError("There is nothing to pick from.")
        choice = choices[index := int(self._draw_uniform() * len(choices))]
        self.results.append(float(choice) if isinstance(choice, int | float) else [index])
        return choice

    def between(self, low: float, high: float, step: float = 1) -> float:
        """The result is rounded before anything is computed from it."""
        if step <= 0 or high < low or 0 < high - low < step * (1 - 1e-9):
            raise InputError("between(low, high, step) needs low ≤ high, and a step that fits between them.")
        if not (high - low) / step < _MOST_STEPS or not math.isfinite(step):
            raise InputError("between(low, high, step) needs finite numbers, and fewer steps between them.")
        first, last, stride = (Decimal(repr(+number)) for number in (low, high, step))
        value = first + stride * int(self._draw_uniform() * int((last - first) // stride + 1))
        self.results.append(float(value))
        return int(value) if isinstance(low + step, int) else float(value)

    def shuffled[Item](self, items: Sequence[Item]) -> list[Item]:
        order = sorted(enumerate(items), key=lambda _: self._draw_uniform())
        self.results.append([index for index, _ in order])
        return [item for _, item in order]

    def scatter(self, text: str, mark: str, tiles: str) -> str:
        check_length(len(text) + text.count(mark) * (max(map(len, tiles), default=1) - 1))
        return "".join(self.pick(tiles) if character == mark else character for character in text)


def _range(*limits: int) -> list[int]:
    if range(*limits)[_LONGEST_RANGE:]:
        raise InputError(f"A range can hold {_LONGEST_RANGE:,} numbers at most.")
    return list(range(*limits))


def _digits(count: int) -> int:
    if abs(count) > _MOST_DIGITS:
        raise InputError(f"A number can be rounded to {_MOST_DIGITS} digits at most.")
    return count


def _round(number: float, ndigits: int | None = None) -> float:
    return round(number, ndigits and _digits(ndigits))


def _sum(items: Iterable[Any], start: Any = 0) -> Any:
    """Python's own takes quadratic time to join lists."""
    return type(start)(chain(start, *items)) if isinstance(start, list | tuple) else sum(items, start)


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]])) if words else "none"


def _functions(digits: int) -> dict[str, Callable[..., Any]]:
    return {
        **{one.__name__: one for one in (abs, all, any, len, max, min, sorted)},
        **{one.__name__: one for one in (math.ceil, math.exp, math.floor, math.sqrt)},
        "ln": math.log,
        "range": _range,
        "round": _round,
        "sum": _sum,
        "solve": solve_case,
        "lab": LabCase,
        "significant": lambda value, count: float(f"{value:.{_digits(count)}g}"),
        "show": lambda value, count=digits: written_out(value, _digits(count)),
        "operand": lambda value: (
            f"({written_out(value, digits)})" if value < 0 else written_out(value, digits)
        ),
        "counted": counted,
        "listed": _listed,
    }


class Computed(Spec):
    """A file that can have maps and variables."""

    maps: Annotated[dict[Name, Map], Field(max_length=_MOST_VARIABLES)] = {}
    variables: Annotated[dict[Name, Expression], Field(max_length=_MOST_VARIABLES)] = {}

    @property
    def is_random(self) -> bool:
        return any(formula.names & _DRAWS for formula in self.variables.values())

    def hash_rules(self, rules: object) -> str:
        """A hash of `rules` and of the variables and maps that their formulas depend on."""
        return FormulaHasher(self.maps, self.variables, _DRAWS).hash_rules(rules)

    def scope(
        self,
        on_fill: Callable[[Written], None] | None,
        digits: int = 3,
        dice: Dice | None = None,
        requirements: Sequence[Formula] = (),
        rejections: list[Place] | None = None,
    ) -> Scope:
        """Each requirement is tested as soon as it can be, so later variables may rely on it."""
        functions = _functions(digits)
        if dice:
            functions |= {name: getattr(dice, name) for name in _DRAWS}
        scope = Scope(functions, digits, dict(self.maps), on_fill, rejections)
        waiting, unknown = list(requirements), set(self.variables)
        for name, formula in self.variables.items():
            waiting = _untested(waiting, scope, unknown)
            scope.values[name] = scope.value(formula)
            unknown.remove(name)
        _untested(waiting, scope, unknown)
        # Text is filled at any time and in any order, so from here on nothing may draw.
        return Scope(_functions(digits), digits, scope.values, on_fill, rejections)


def _untested(requirements: list[Formula], scope: Scope, unknown: set[str]) -> list[Formula]:
    for requirement in requirements:
        if not requirement.names & unknown and not scope.holds(requirement):
            scope.reject_draw(requirement.place, "this requirement did not hold")
    return [requirement for requirement in requirements if requirement.names & unknown]
