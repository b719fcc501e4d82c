"""Rebuilding the variant of a stored sheet from the exercise as it is now written.

A variant is identified by its drawn values and by what its question shows of them, never by prose.
"""

import math
import re
import threading
from collections import Counter
from contextlib import suppress
from itertools import islice

import cachetools

from explorer.course.exercises import DIGITS, Exercise, Variant
from explorer.course.formulas import written_out
from explorer.course.sources import CourseError
from explorer.errors import InputError
from explorer.store.records import OUTDATED_RULES, Attempt, Draw, Mark, Sheet, Statement

_CACHED_VARIANTS, _CACHED_SHEETS = 500, 6000
_MAX_CANDIDATES = 60
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_BETWEEN_OPTIONS = re.compile(r" • |(?:^|\n)1\. ")
_cache: cachetools.LRUCache[tuple[Exercise, int, int], Variant] = cachetools.LRUCache(_CACHED_VARIANTS)
_cache_lock = threading.Lock()


def draw_variant(exercise: Exercise, seed: int) -> Variant:
    """`exercise.variant(seed)`, which is also cached for the requests that follow."""
    variant = exercise.variant(seed)
    with _cache_lock:
        _cache[exercise, seed, variant.offset] = variant
    return variant


@cachetools.cached(_cache, key=lambda *arguments: arguments, lock=_cache_lock)
def _replay_variant(exercise: Exercise, seed: int, offset: int) -> Variant:
    return exercise.replay_variant(seed, offset)


def restore_variant(exercise: Exercise, sheet: Sheet) -> tuple[Variant, Sheet] | None:
    """The variant of `sheet` under the present wording and rules, or None if the question is now another.

    The returned sheet has its `draw` and `rules_hash` even if it was stored without them.
    """
    if sheet.seed is None:
        return None
    if sheet.draw is None:
        return _recover_variant(exercise, sheet, sheet.seed)
    try:
        variant = _replay_variant(exercise, sheet.seed, sheet.draw.offset)
    except CourseError:
        return None
    return (variant, sheet) if _is_same_question(sheet.draw, variant.draw) else None


def regrade_attempt(variant: Variant, attempt: Attempt) -> Attempt:
    """`attempt` as the rules of `variant` mark it. It is returned unchanged if no credit differs."""
    return _keep_if_same(attempt, _mark_attempt(variant, attempt))


def regrade_sheet(exercise: Exercise, sheet: Sheet) -> tuple[Sheet, bool] | None:
    """`sheet` with each attempt as `regrade_attempt` gives it, and whether its question has been reworded.

    None if the question is now another.
    """
    if (marked := _mark_sheet(exercise, sheet)) is None:
        return None
    draw, attempts, is_reworded = marked
    attempts = list(map(_keep_if_same, sheet.attempts, attempts, strict=True))
    return sheet.model_copy(update={"draw": draw, "attempts": attempts}), is_reworded


@cachetools.cached(
    cachetools.LRUCache(_CACHED_SHEETS),
    key=lambda exercise, sheet: (exercise, sheet.uid, len(sheet.attempts)),
    lock=threading.Lock(),
)
def _mark_sheet(exercise: Exercise, sheet: Sheet) -> tuple[Draw, list[Attempt], bool] | None:
    """A sheet's answers never change, so a preview, its regrade and its undo draw each variant once."""
    if (restored := restore_variant(exercise, sheet)) is None:
        return None
    variant, stored = restored[0], sheet.statement
    is_reworded = (stored.question, stored.asks) != (variant.statement.question, variant.statement.asks)
    attempts = [_mark_attempt(variant, attempt) for attempt in sheet.attempts]
    return sheet.draw or variant.draw, attempts, is_reworded


def _mark_attempt(variant: Variant, attempt: Attempt) -> Attempt:
    graded: list[tuple[object, Mark]] = []
    for part, entered, old in zip(variant.parts, attempt.entered, attempt.marks, strict=True):
        try:
            answer = part.read(entered) if part.is_graded else ""
            graded.append((answer, part.mark_after(answer, graded)))
        except InputError as error:
            graded.append((None, Mark(credit=0, read=old.read, feedback=[str(error)])))
    marks = [mark for _, mark in graded]
    return attempt.model_copy(update={"marks": marks, "score": variant.score(marks)})


def _keep_if_same(attempt: Attempt, regraded: Attempt) -> Attempt:
    is_same = has_same_credits(attempt, regraded) and _is_close(attempt.score, regraded.score)
    return attempt if is_same else regraded


def has_same_credits(first: Attempt, second: Attempt) -> bool:
    return all(_is_close(a.credit, b.credit) for a, b in zip(first.marks, second.marks, strict=True))


def _is_close(first: float | None, second: float | None) -> bool:
    if first is None or second is None:
        return first is second
    return math.isclose(first, second, rel_tol=1e-7, abs_tol=1e-12)


def _is_same_question(stored: Draw, current: Draw) -> bool:
    """A rewording can add or drop a number or a board, but it cannot change one, or move an option."""
    return (
        stored.content_hash == current.content_hash
        and all(_is_close(number, current.numbers.get(key, number)) for key, number in stored.numbers.items())
        and all(board == current.boards.get(key, board) for key, board in stored.boards.items())
        and all(
            len(old) == len(new) and all(a == b or a not in new for a, b in zip(old, new, strict=True))
            for old, new in zip(stored.options, current.options, strict=True)
        )
    )


def _recover_variant(exercise: Exercise, sheet: Sheet, seed: int) -> tuple[Variant, Sheet] | None:
    """Database formats 1 and 2 hold the seed and the statement, but not which of the seed's draws was used.

    It is the first that today's rules accept, unless a correction changed which draws are rejected.
    """
    variant = _find_best_candidate(exercise, sheet, seed)
    if variant is None:
        return None
    is_current = all(regrade_attempt(variant, attempt) is attempt for attempt in sheet.attempts)
    rules_hash = None if not sheet.attempts else exercise.rules_hash if is_current else OUTDATED_RULES
    return variant, sheet.model_copy(update={"draw": variant.draw, "rules_hash": rules_hash})


def _find_best_candidate(exercise: Exercise, sheet: Sheet, seed: int) -> Variant | None:
    """The draw that accounts for most of the stored statement's numbers, unless it contradicts them."""
    stored = _count_numbers(sheet.statement)
    candidates: list[tuple[int, Variant]] = []
    with suppress(CourseError):
        if _has_same_layout(variant := draw_variant(exercise, seed), sheet):
            current = _count_numbers(variant.statement)
            if not stored - current or _list_computed_numbers(variant).isdisjoint(current - stored):
                return variant
            candidates.append(((stored - current).total(), variant))
    for variant in islice(exercise.iterate_possible_variants(seed), _MAX_CANDIDATES):
        if _has_same_layout(variant, sheet):
            if not (missing := stored - _count_numbers(variant.statement)):
                return variant
            candidates.append((missing.total(), variant))
    if not candidates:
        return None
    _, best = min(candidates, key=lambda candidate: candidate[0])
    return best if _list_computed_numbers(best) <= stored.keys() else None


def _count_numbers(statement: Statement) -> Counter[str]:
    return Counter(_NUMBER.findall(" ".join([statement.question, *statement.asks])))


def _list_computed_numbers(variant: Variant) -> set[str]:
    """The numbers in the statement that come from formulas, and not from its prose."""
    texts = (variant.question, *(part.ask for part in variant.parts))
    computed = " ".join(written_out(number, DIGITS) for text in texts for number in text.numbers.values())
    return set(_NUMBER.findall(computed)) & _count_numbers(variant.statement).keys()


def _has_same_layout(variant: Variant, sheet: Sheet) -> bool:
    stored, current = sheet.statement, variant.statement
    is_same_map = (stored.map, {*stored.labels.values()}) == (current.map, {*current.labels.values()})
    return (
        len(stored.asks) == len(current.asks)
        and (is_same_map or not stored.map or not current.map)
        and _has_same_options(variant, sheet)
    )


def _has_same_options(variant: Variant, sheet: Sheet) -> bool:
    """A mark holds the text of the chosen options, which must not stand at another index now."""
    for attempt in sheet.attempts:
        for part, entered, mark in zip(variant.parts, attempt.entered, attempt.marks, strict=True):
            if not part.option_texts:
                continue
            try:
                current = part.mark(part.read(entered)).read
            except InputError:
                return False
            old_texts, new_texts = (_BETWEEN_OPTIONS.split(text) for text in (mark.read, current))
            pairs = zip(old_texts, new_texts, strict=False)
            if any(old != new and old in part.option_texts for old, new in pairs):
                return False
    return True
