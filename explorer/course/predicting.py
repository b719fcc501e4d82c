"""Reading a lesson, and committing to its predictions."""

from datetime import datetime

from explorer.course.lessons import Lesson, Prediction
from explorer.course.practice import read_answers
from explorer.errors import InputError, Outdated
from explorer.store.notebook import Notebook
from explorer.store.records import Entered, Guess, Visit


def visit(notebook: Notebook, lesson: Lesson, now: datetime) -> None:
    if all(earlier.lesson != lesson.id for earlier in notebook.visits()):
        notebook.add_visits([Visit(lesson=lesson.id, at=now)])


def guesses(notebook: Notebook, predictions: dict[str, Prediction]) -> dict[str, Entered]:
    """By prediction, for those that are still asked as they were then."""
    return {
        guess.prediction: _if_readable(predictions[guess.prediction], guess.entered)
        for guess in notebook.guesses()
        if guess.prediction in predictions and guess.fingerprint == predictions[guess.prediction].fingerprint
    }


def _if_readable(prediction: Prediction, entered: Entered) -> Entered:
    """An imported guess can hold anything."""
    try:
        prediction.part.read(entered)
    except InputError:
        return []
    return entered


def predict(
    notebook: Notebook, prediction: Prediction, fingerprint: str, entered: Entered | None, now: datetime
) -> None:
    """The first guess stands. None asks for the reveal without guessing."""
    if fingerprint != prediction.fingerprint:
        raise Outdated("This lesson was edited after you opened it. Reload the page.")
    if guesses(notebook, {prediction.id: prediction}):
        return
    if entered is not None:
        read_answers([prediction.part], [entered])
    notebook.add_guesses(
        [Guess(prediction=prediction.id, fingerprint=fingerprint, at=now, entered=entered or [])]
    )
