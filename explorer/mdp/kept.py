"""A property that is worked out once."""

from collections.abc import Callable
from typing import Any, Self, overload


class kept[Value]:  # noqa: N801
    """A cached property that knows its own name."""

    def __init__(self, work: Callable[[Any], Value]) -> None:
        self._work, self.__doc__ = work, work.__doc__

    def __set_name__(self, _: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, result: None, _: type) -> Self: ...
    @overload
    def __get__(self, result: object, _: type) -> Value: ...
    def __get__(self, result: object, _: type) -> Self | Value:
        if result is None:
            return self
        value = vars(result)[self.name] = self._work(result)
        return value
