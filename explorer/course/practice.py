"""Working on an exercise: getting a variant, answering, and asking for hints or the solution."""

import secrets
import uuid
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from explorer.course.exercises import Exercise, Variant
from explorer.course.hashing import digest
from explorer.course.questions.base import AnyPart
from explorer.course.sources import CourseError
from explorer.course.stored_variants import draw_variant, regrade_attempt, restore_variant
from explorer.errors import InputError, Outdated
from explorer.store.notebook import Notebook
from explorer.store.records import OUTDATED_RULES, Aid, Attempt, Entered, Sheet

MOST_ATTEMPTS = 100
_SEEDS_TO_TRY = 20
_VARIANTS_REMEMBERED = 50
_FORGOTTEN_AFTER = timedelta(days=1)


class InvalidAnswers(InputError):  # noqa: N818
    """Nothing was marked or stored. `by_part` says what to mend."""

    def __init__(self, by_part: dict[int, str]) -> None:
        super().__init__(" ".join(by_part.values()))
        self.by_part = by_part


@dataclass(frozen=True)
class OpenSheet:
    variant: Variant
    sheet: Sheet
    repeated: int | None = None
    """The index of the attempt that was just given again, if one was."""
    was_edited: bool = False

    @property
    def shown_index(self) -> int:
        """Of the attempt on the page. After a regrade, the one with full marks need not be the latest."""
        scores = [attempt.score for attempt in self.sheet.attempts]
        if self.repeated is not None:
            return self.repeated
        return scores.index(1) if 1 in scores else len(scores) - 1

    @property
    def shown_attempt(self) -> Attempt | None:
        return self.sheet.attempts[self.shown_index] if self.sheet.attempts else None

    @property
    def has_outdated_marks(self) -> bool:
        """Whether the present key or tolerance would mark any of its attempts differently."""
        if self.sheet.rules_hash == self.variant.exercise.rules_hash:
            return False
        return any(regrade_attempt(self.variant, attempt) is not attempt for attempt in self.sheet.attempts)

    @property
    def checklist(self) -> list[str]:
        """The points of all parts, and then any that were ticked under an earlier wording."""
        points = [point for part in self.variant.parts for point in part.checklist]
        return points + [point for point in self.sheet.self_assessment if point not in points]

    def entered(self, part: int) -> Entered:
        """What its fields last held."""
        unsent = [text for aid in self.sheet.aids for texts in aid.unsent[part : part + 1] for text in texts]
        return unsent or (self.shown_attempt.entered[part] if self.shown_attempt else [])

    @property
    def draft_key(self) -> str:
        """It names these numbers, so that an unsent answer outlives an edit to the exercise."""
        return digest(self.sheet.exercise, self.sheet.seed)


def resume(notebook: Notebook, exercise: Exercise, now: datetime) -> OpenSheet:
    """The variant in hand, or a first one. An edit that makes it another question starts a new sheet."""
    sheet = notebook.latest_sheet(exercise.id)
    if sheet is None:
        return _deal(notebook, exercise, now)
    if (work := as_dealt(exercise, sheet)) and (work.variant.meets_requirements or sheet.is_finished):
        if sheet.draw is None:
            notebook.set_draw(sheet, work.variant.draw, work.sheet.rules_hash)
        return work
    work = _deal(notebook, exercise, _after(sheet, now), None if sheet.is_finished else sheet.seed)
    return OpenSheet(work.variant, work.sheet, was_edited=bool(sheet.events))


def another(notebook: Notebook, exercise: Exercise, uid: str, now: datetime) -> OpenSheet:
    """A new variant in place of sheet `uid`. If that has been replaced already, the replacement."""
    sheet = notebook.latest_sheet(exercise.id)
    if sheet is None or sheet.uid != uid:
        return resume(notebook, exercise, now)
    return _deal(notebook, exercise, _after(sheet, now))


def submit(
    notebook: Notebook,
    exercise: Exercise,
    uid: str,
    entered: list[Entered],
    now: datetime,
    *,
    refusal: str | None = None,
) -> OpenSheet:
    """An answer that was given before on this sheet is that attempt again, unless its credit has changed.

    Only a new attempt meets `refusal`.
    """
    work = _work(notebook, exercise, uid)
    variant, sheet = work.variant, work.sheet
    answers = read_answers(variant.parts, entered)
    for i, attempt in enumerate(sheet.attempts):
        with suppress(InvalidAnswers):  # An earlier release may have read more than this one does.
            is_same = read_answers(variant.parts, attempt.entered) == answers
            if is_same and regrade_attempt(variant, attempt) is attempt:
                return OpenSheet(variant, sheet, repeated=i)
    if refusal or sheet.is_finished:
        raise Outdated(refusal or "This variant is finished, so that answer was not marked. Reload the page.")
    if len(sheet.attempts) >= MOST_ATTEMPTS:
        raise InputError(f"A variant takes {MOST_ATTEMPTS} attempts at most. Try another.")
    marks = variant.marks(answers)
    attempt = Attempt(at=now, entered=entered, marks=marks, score=variant.score(marks))
    is_uniform = not sheet.attempts or sheet.rules_hash == exercise.rules_hash
    rules_hash = exercise.rules_hash if is_uniform else OUTDATED_RULES
    return _extended(notebook, work, attempts=[*sheet.attempts, attempt], rules_hash=rules_hash)


def take_hint(notebook: Notebook, exercise: Exercise, uid: str, number: int, now: datetime) -> OpenSheet:
    """Hint `number`, from 1, if it is the next. So a double click takes one."""
    work = _work(notebook, exercise, uid)
    if work.sheet.is_finished or not work.sheet.hints_taken + 1 == number <= len(work.variant.hints):
        return work
    return _extended(notebook, work, aids=[*work.sheet.aids, Aid(at=now, kind="hint")])


def give_up(
    notebook: Notebook, exercise: Exercise, uid: str, now: datetime, entered: Sequence[Entered] = ()
) -> OpenSheet:
    """Free text among what is `entered` is kept, since the student is about to assess it."""
    work = _work(notebook, exercise, uid)
    if work.sheet.is_finished:
        return work
    pairs = zip(work.variant.parts, entered, strict=False)
    unsent = [[] if part.is_graded else [text for text in texts if text.strip()] for part, texts in pairs]
    return _extended(notebook, work, aids=[*work.sheet.aids, Aid(at=now, kind="solution", unsent=unsent)])


def assess(
    notebook: Notebook, exercise: Exercise, uid: str, ticks: Mapping[str, bool], now: datetime
) -> OpenSheet:
    """`ticks` holds only the points that were changed, by `digest`, so a stale page undoes no other tick."""
    work = _work(notebook, exercise, uid)
    if not work.sheet.is_finished:
        raise Outdated("The checklist opens with the solution.")
    ticked = [one for one in work.checklist if ticks.get(digest(one), one in work.sheet.self_assessment)]
    return _extended(notebook, work, self_assessment=ticked, assessed_at=now)


def read_answers(parts: Sequence[AnyPart], entered: Sequence[Entered]) -> list[Any]:
    if len(entered) != len(parts):
        raise Outdated("The answer does not have this question's parts. Reload the page.")
    answers, faults, has_graded = [], {}, any(part.is_graded for part in parts)
    for i, part in enumerate(parts):
        try:
            is_skipped = has_graded and not part.is_graded and not "".join(entered[i]).strip()
            answers.append("" if is_skipped else part.read(entered[i]))
        except InputError as error:
            faults[i] = str(error)
    if faults:
        raise InvalidAnswers(faults)
    return answers


def _work(notebook: Notebook, exercise: Exercise, uid: str) -> OpenSheet:
    sheet = notebook.sheet(uid)
    if sheet is None or sheet.exercise != exercise.id or sheet.is_imported:
        raise Outdated("This variant is not open here. Reload the page for your current one.")
    if not (work := as_dealt(exercise, sheet)):
        raise Outdated(
            "This exercise was edited after you opened it, so nothing was marked. Reload the page."
        )
    return work


def as_dealt(exercise: Exercise, sheet: Sheet) -> OpenSheet | None:
    restored = restore_variant(exercise, sheet)
    return OpenSheet(*restored) if restored else None


def _deal(notebook: Notebook, exercise: Exercise, now: datetime, kept_seed: int | None = None) -> OpenSheet:
    seen = notebook.latest_sheets(exercise.id, _VARIANTS_REMEMBERED)
    seed, variant = _unseen_variant(exercise, seen, kept_seed)
    twins = (old for old in seen if old.seed == seed or _asks_the_same(old, variant))
    sheet = Sheet(
        uid=uuid.uuid4().hex,
        exercise=exercise.id,
        opened_at=now,
        statement=variant.statement,
        is_repeat=any(now - event.at < _FORGOTTEN_AFTER for old in twins for event in old.events),
        seed=seed,
        fingerprint=variant.essence,
        draw=variant.draw,
    )
    notebook.add_sheets([sheet])
    return OpenSheet(variant, sheet)


def _unseen_variant(exercise: Exercise, seen: list[Sheet], kept_seed: int | None) -> tuple[int, Variant]:
    """If every one that comes up has been seen, the one seen longest ago."""
    repeats: list[tuple[int, int, Variant]] = []
    fresh = [secrets.randbits(48) for _ in range(_SEEDS_TO_TRY)]
    for seed in fresh if kept_seed is None else [kept_seed, *fresh]:
        try:
            variant = draw_variant(exercise, seed)
        except CourseError as error:
            fault = error
            continue
        age = next((i for i, old in enumerate(seen) if _asks_the_same(old, variant)), None)
        if age is None or seed == kept_seed:
            return seed, variant
        repeats.append((age, seed, variant))
    if not repeats:
        raise fault
    return max(repeats, key=lambda repeat: repeat[0])[1:]


def _asks_the_same(sheet: Sheet, variant: Variant) -> bool:
    has_same_values = sheet.draw is not None and sheet.draw.content_hash == variant.draw.content_hash
    return has_same_values or str(sheet.fingerprint).startswith(variant.essence)


def _after(sheet: Sheet, now: datetime) -> datetime:
    """The latest sheet is the current one, even if the clock has been put back."""
    return max(now, sheet.opened_at + timedelta(microseconds=1))


def _extended(notebook: Notebook, work: OpenSheet, **changes: Any) -> OpenSheet:
    sheet = work.sheet.model_copy(update=changes)
    notebook.extend_sheet(work.sheet, sheet)
    return OpenSheet(work.variant, sheet)
