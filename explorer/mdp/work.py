"""Slow computations as generators, so that a page can show their progress and stop them."""

from collections.abc import Callable, Generator
from contextlib import AbstractContextManager

from threadpoolctl import threadpool_limits

type Work[Value] = Generator[float, None, Value]
"""Yields the share that is done, often enough that others can take turns, and returns the value."""


def one_blas_thread() -> AbstractContextManager[object]:
    """From now on, or for a `with` block.

    Our matrices are small. On a busy machine, threads that wait for each other make them ten times slower.
    """
    limit: AbstractContextManager[object] = threadpool_limits(1, "blas")
    return limit


def finished[Value](work: Work[Value]) -> Value:
    try:
        while True:
            next(work)
    except StopIteration as end:
        value: Value = end.value
        return value


def part[Value](work: Work[Value], start: float, end: float) -> Work[Value]:
    """`work` as the stretch from `start` to `end` of a larger whole."""
    return retold(work, lambda share: start + (end - start) * share)


def retold[Value](work: Work[Value], told: Callable[[float], float]) -> Work[Value]:
    try:
        while True:
            yield told(next(work))
    except StopIteration as stop:
        value: Value = stop.value
        return value
