"""How a poll's answers fell."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from statistics import median

from explorer.classroom.poll_questions import NONE
from explorer.figures import figure
from explorer.store.class_records import PollQuestion
from explorer.store.records import Entered

CLOSE_ENOUGH = 0.2
_MOST_EDGES = 8
_OUTLIERS_AT_EACH_END = 0.05
_SCALES = [(1, 1.5, 2, 3, 4, 5, 7), (1, 2, 5), (1, 3), (1,)]


@dataclass(frozen=True)
class Bar:
    label: str
    count: int
    is_true: bool


@dataclass(frozen=True)
class Tally:
    """Before the truth is out, nothing in it depends on the truth."""

    answers: int
    bars: list[Bar]
    truth: Entered | None
    right: int
    """A penalty counts if it is close enough."""
    cells: Counter[str] = field(default_factory=Counter)
    median: float | None = None
    first_round: Tally | None = None
    """It has the same bars."""

    @property
    def shares(self) -> dict[str, float]:
        return {cell: count / self.answers for cell, count in self.cells.items()}


def tally(
    question: PollQuestion, answers: list[Entered], *, with_truth: bool, at_first: list[Entered] | None = None
) -> Tally:
    of_both = [one for entered in answers + (at_first or []) for one in entered]
    guesses = sorted(float(one) for one in of_both if one != NONE) if question.kind == "penalty" else []
    count = partial(_one_round, question, with_truth, _edges(guesses), NONE in of_both)
    return replace(count(answers), first_round=None if at_first is None else count(at_first))


def _one_round(
    question: PollQuestion, with_truth: bool, edges: list[float], shows_none: bool, answers: list[Entered]
) -> Tally:
    truth = question.truth if with_truth else []
    shown, counts = (
        question.truth if with_truth else None,
        Counter(one for entered in answers for one in entered),
    )
    if question.kind == "choice":
        bars = [Bar(option, counts[str(i)], str(i) in truth) for i, option in enumerate(question.options)]
        return Tally(len(answers), bars, shown, sum(counts[one] for one in truth))
    nones = counts.pop(NONE, 0)
    words = "No cell" if question.kind == "cells" else "None will do"
    last = [Bar(words, nones, NONE in truth)] if shows_none or NONE in truth else []
    if question.kind == "cells":
        return Tally(
            len(answers), last, shown, sum(set(entered) == set(truth) for entered in answers), counts
        )
    guesses = sorted(map(float, counts.elements()))
    target = float(truth[0]) if truth and NONE not in truth else None
    close = (
        sum(abs(guess - target) <= CLOSE_ENOUGH * target for guess in guesses) if target is not None else 0
    )
    right = nones if NONE in truth else close
    return Tally(
        len(answers),
        _histogram(edges, guesses, target) + last,
        shown,
        right,
        median=median(guesses) if guesses else None,
    )


def _edges(guesses: list[float]) -> list[float]:
    """Round bins on a logarithmic scale, with open ends, so that a wild guess does not squash the rest."""
    if not guesses:
        return []
    positive = [guess for guess in guesses if guess > 0] or [1.0]
    spare = int(_OUTLIERS_AT_EACH_END * len(positive))
    for scale in _SCALES:
        marks = [float(f"{step}e{power}") for power in range(-3, 13) for step in scale]
        first, last = (bisect_right(marks, guess) for guess in (positive[spare], positive[-1 - spare]))
        if len(edges := marks[max(0, first - 1) : last + 1]) <= _MOST_EDGES:
            break
    return edges[:_MOST_EDGES]


def _histogram(edges: list[float], guesses: list[float], target: float | None) -> list[Bar]:
    if not edges:
        return []
    between = (f"{figure(low)} to {figure(high)}" for low, high in pairwise(edges))
    labels = [f"under {figure(edges[0])}", *between, f"{figure(edges[-1])} or more"]
    counts = Counter(bisect_right(edges, guess) for guess in guesses)
    true_bin = None if target is None else bisect_right(edges, target)
    return [Bar(label, counts[i], i == true_bin) for i, label in enumerate(labels)]
