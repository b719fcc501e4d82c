"""Working out a formula, within limits that keep a slip from using up the time or the memory."""

import ast
import math
import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from simpleeval import DEFAULT_OPERATORS, MAX_STRING_LENGTH, EvalWithCompoundTypes

from explorer.errors import InputError

_MOST_VALUES = 5_000_000
_MOST_BITS = 4096


def check_length(characters: int) -> None:
    if characters > MAX_STRING_LENGTH:
        raise InputError(f"It would make a text of over {MAX_STRING_LENGTH:,} characters.")


def _power(base: float, exponent: float) -> float:
    """As floats, a huge power overflows at once, where whole numbers would be worked on for minutes."""
    power = math.pow(base, exponent)
    return base**exponent if isinstance(base + exponent, int) else power


def _remainder(number: Any, divisor: Any) -> Any:
    if isinstance(number, str | bytes):
        raise InputError("% takes numbers. To put a number in text, use show(x, n).")
    return number % divisor


def _join(text: str, words: Iterable[str]) -> str:
    words = list(words)
    check_length(len(text) * (len(words) - 1) + sum(map(len, words)))
    return text.join(words)


def _replace(text: str, old: str, new: str, count: int = -1) -> str:
    times = text.count(old) if count < 0 else min(count, text.count(old))
    check_length(len(text) + times * (len(new) - len(old)))
    return text.replace(old, new, count)


_OPERATORS = DEFAULT_OPERATORS | {ast.Pow: _power, ast.Mod: _remainder}
_GROWING_METHODS: dict[str, Callable[..., str]] = {"join": _join, "replace": _replace}


class Evaluator(EvalWithCompoundTypes):  # type: ignore[misc]
    """simpleeval limits each list and text alone. This also limits what they add up to."""

    def __init__(self, functions: dict[str, Any], names: dict[str, Any], attributes: dict[type, Any]) -> None:
        super().__init__(_OPERATORS, functions, names, attributes)
        self._values = 0

    def _check_disallowed_items(self, item: Any) -> None:
        """simpleeval calls this on every value, and on everything inside it."""
        self._values += 1 + len(item) // 8 if isinstance(item, str | bytes) else 1
        if self._values > _MOST_VALUES:
            raise InputError(f"It handles over {_MOST_VALUES:,} values. Use shorter lists and texts.")
        if isinstance(item, int) and item.bit_length() > _MOST_BITS:
            raise InputError("A number in it is too large.")
        if isinstance(item, dict):
            super()._check_disallowed_items(list(item))
        super()._check_disallowed_items(item)

    def _eval_attribute(self, node: ast.Attribute) -> Any:
        found = super()._eval_attribute(node)
        return (
            partial(_GROWING_METHODS[node.attr], found.__self__) if node.attr in _GROWING_METHODS else found
        )

    def _eval_keyword(self, node: ast.keyword) -> tuple[str, Any]:
        name, value = super()._eval_keyword(node)
        return name, partial(self._counted_call, value) if callable(value) else value

    def _counted_call(self, key: Callable[[Any], Any], item: Any) -> Any:
        self._check_disallowed_items(result := key(item))
        return result

    def _eval_formattedvalue(self, node: ast.FormattedValue) -> str:
        spec = self._eval(node.format_spec) if node.format_spec else ""
        if re.search(r"\d{4}", spec):
            raise InputError("A width or a precision can be 999 at most.")
        return format(self._eval(node.value), spec)
