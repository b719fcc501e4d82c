"""`check`: everything that can be known to be wrong with a course before a student meets it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from explorer.course.catalogue import Course, read_course
from explorer.course.exercises import Exercise, Variant
from explorer.course.proofreading import Proofreader
from explorer.course.questions.base import AnyPart
from explorer.course.sources import CourseError, Place, Written, blaming
from explorer.figures import counted

SEEDS = 100
_FEWEST_VARIANTS = 5


@dataclass(frozen=True)
class Report:
    course: Course
    faults: list[tuple[Place, str]]
    variants: int

    @property
    def counts(self) -> str:
        course = self.course
        counts = {
            "lesson": len(course.path),
            "reference page": len(course.lessons) - len(course.path),
            "exercise": len(course.exercises),
            "card": len(course.cards),
            "term": len(course.terms),
            "variant": self.variants,
            "error": len(self.faults),
        }
        return ", ".join(counted(count, noun) for noun, count in counts.items())


def check_course(folder: Path, seeds: int = SEEDS) -> Report:
    proofreader = Proofreader()
    course, faults = read_course(folder, proofreader.collect)
    if faults:
        return Report(course, sorted(set(faults)), 0)
    variants = 0
    for prediction in course.predictions.values():
        try:
            _check_part(prediction.part)
        except CourseError as error:
            faults += error.faults
    for exercise in course.exercises.values():
        try:
            _check_exercise(exercise, seeds, proofreader.collect)
            variants += seeds
        except CourseError as error:
            faults += error.faults
    faults += proofreader.faults(course)
    return Report(course, sorted(set(faults)), variants)


def _check_exercise(exercise: Exercise, seeds: int, on_fill: Callable[[Written], None]) -> None:
    variants: list[Variant] = []
    for seed in range(seeds):
        try:
            variants.append(exercise.variant(seed, on_fill))
            for part in variants[-1].parts:
                _check_part(part)
        except CourseError as error:
            raise CourseError(*((place, f"{why} (seed {seed})") for place, why in error.faults)) from None
    different = len({variant.essence for variant in variants})
    if exercise.is_random and different < _FEWEST_VARIANTS <= seeds / 10:
        why = f"{seeds} seeds gave only {counted(different, 'different question')}. Let more values vary."
        raise CourseError((exercise.place, why))


def _check_part(part: AnyPart) -> None:
    with blaming(part.spec.place):
        if part.is_graded and part.mark(part.read(part.model)).credit != 1:
            raise CourseError((part.spec.place, "The model answer does not earn full marks."))
    for wrong in part.wrong_answers():
        with blaming(wrong.place):
            mark = part.mark(part.read(wrong.entered))
        if mark.credit == 1:
            raise CourseError((wrong.place, "This wrong answer earns full marks."))
        if wrong.misconception and wrong.misconception not in mark.misconceptions:
            raise CourseError((wrong.place, f"This wrong answer is not recognised as {wrong.misconception}."))
    part.audit()
