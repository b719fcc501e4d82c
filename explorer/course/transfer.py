"""Progress as one JSON file. Anyone can edit such a file, so its attempts are practice, never grades."""

from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta
from operator import attrgetter
from typing import Annotated, Any

import orjson
from pydantic import Field, ValidationError

from explorer.course.catalogue import Course
from explorer.course.reviewing import reschedule
from explorer.errors import InputError, quoted
from explorer.figures import counted
from explorer.store.notebook import Notebook
from explorer.store.records import Guess, Many, Record, Retraction, Review, Sheet, Visit

MOST_BYTES = 100 * 1024 * 1024
FORMAT, VERSION = "safe-rl-explorer progress", 1
_MOST_BRACKETS = 10_000_000
_CLOCKS_DIFFER_BY = timedelta(days=1)


class Export(Record):
    format: Annotated[str, Field(pattern=f"^{FORMAT}$")]
    version: Annotated[int, Field(ge=1, le=VERSION)]
    sheets: Many[Sheet]
    visits: Many[Visit]
    guesses: Many[Guess]
    reviews: Many[Review]
    retractions: Many[Retraction] = []


def export(notebook: Notebook) -> bytes:
    """It holds what the student has been shown, and no seed or answer."""
    records: dict[str, Iterable[Record]] = {
        "sheets": (sheet for sheet in notebook.all_sheets() if sheet.events),
        "visits": notebook.visits(),
        "guesses": notebook.guesses(),
        "reviews": notebook.reviews(),
    }
    if retractions := notebook.list_retractions():
        records["retractions"] = retractions
    lists = {key: [orjson.Fragment(one.model_dump_json()) for one in some] for key, some in records.items()}
    return orjson.dumps({"format": FORMAT, "version": VERSION, **lists})


def read_export(content: bytes) -> Export:
    if FORMAT.encode() not in content:
        raise InputError("This is not a progress file. Choose the .json file as Export saved it, in UTF-8.")
    if content.count(b"{") + content.count(b"[") > _MOST_BRACKETS:
        raise InputError(f"The file holds too much: it has over {_MOST_BRACKETS:,} lists and records.")
    try:
        # Parsed first, since pydantic would copy the JSON around a fault once for each of its errors.
        return Export.model_validate(orjson.loads(content.removeprefix(BOM_UTF8)))
    except orjson.JSONDecodeError as error:
        raise InputError(f"The file is cut short or damaged: {error}. Export it again.") from None
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
    if (first["loc"], first["type"]) == (("version",), "less_than_equal"):
        raise InputError("This file comes from a newer release. Upgrade Safe RL Explorer to import it.")
    where = quoted(".".join(map(str, first["loc"])))
    why = "Input should be an object" if first["type"] == "model_type" else first["msg"]
    raise InputError(f"The file is damaged at {where}: {why}. Nothing was imported.")


def merge(notebook: Notebook, incoming: Export, course: Course, now: datetime) -> str:
    """Adds what is new, and says what that was. Nothing is removed, and nothing retracted is revived."""
    notebook.add_retractions(incoming.retractions)
    retracted = {(one.kind, one.subject, one.at) for one in notebook.list_retractions()}
    standing_guesses = [one for one in incoming.guesses if ("guess", one.prediction, one.at) not in retracted]
    standing_reviews = [one for one in incoming.reviews if ("review", one.card, one.at) not in retracted]
    visits = _new(incoming.visits, notebook.visits(), "lesson")
    guesses = _new(standing_guesses, notebook.guesses(), "prediction", "fingerprint")
    dated = _new(standing_reviews, notebook.reviews(), "card", "at")
    reviews = [review for review in dated if review.at <= now + _CLOCKS_DIFFER_BY]
    notebook.add_visits(visits)
    notebook.add_guesses(guesses)
    notebook.add_reviews(review.model_copy(update={"is_imported": True}) for review in reviews)
    for card in (cards := {review.card for review in reviews}):
        reschedule(notebook, card)
    attempts = _merge_sheets(notebook, incoming.sheets)

    if not (visits or guesses or dated or attempts):
        return "Everything in that file was here already."
    news = [
        f"Imported {counted(sum(attempts.values()), 'attempt')} and {counted(len(reviews), 'card review')}"
    ]
    news[0] += ", with any hints and reading." if visits or guesses or attempts else "."
    if early := len(dated) - len(reviews):
        news.append(f"Left out {counted(early, 'review')} dated in the future: check both computers' clocks.")
    if set(attempts) - set(course.exercises) or cards - set(course.cards):
        news.append(
            "Some of it belongs to another course. That is kept, and shows when you serve that course."
        )
    return " ".join(news)


def _merge_sheets(notebook: Notebook, incoming: list[Sheet]) -> Counter[str]:
    """For each exercise with anything new, its number of new attempts."""
    held = {sheet.uid: sheet for sheet in notebook.all_sheets()}
    as_practice = {"is_imported": True, "seed": None, "fingerprint": None, "draw": None, "rules_hash": None}
    new: list[Sheet] = []
    attempts: Counter[str] = Counter()
    for sheet in {sheet.uid: sheet.model_copy(update=as_practice) for sheet in incoming}.values():
        if (old := held.get(sheet.uid)) is None:
            new.append(sheet)
            attempts[sheet.exercise] += len(sheet.attempts)
        elif old.is_imported and _continues(sheet, old) and (merged := _merge_sheet(old, sheet)) != old:
            notebook.extend_sheet(old, merged)
            attempts[sheet.exercise] += len(sheet.attempts) - len(old.attempts)
    notebook.add_sheets(new)
    return attempts


def _continues(sheet: Sheet, old: Sheet) -> bool:
    """Marks are not compared, since a regrade can have changed them."""
    answers, old_answers = ([(one.at, one.entered) for one in side.attempts] for side in (sheet, old))
    return answers[: len(old_answers)] == old_answers and sheet.aids[: len(old.aids)] == old.aids


def _merge_sheet(old: Sheet, incoming: Sheet) -> Sheet:
    """The later self-assessment stands. Of two without a time, every tick is kept."""
    if old.assessed_at and (incoming.assessed_at is None or incoming.assessed_at <= old.assessed_at):
        assessed_at, ticked = old.assessed_at, old.self_assessment
    elif incoming.assessed_at:
        assessed_at, ticked = incoming.assessed_at, incoming.self_assessment
    else:
        assessed_at, ticked = None, list(dict.fromkeys(old.self_assessment + incoming.self_assessment))
    attempts = old.attempts + incoming.attempts[len(old.attempts) :]
    changes = {"attempts": attempts, "aids": incoming.aids, "self_assessment": ticked}
    return old.model_copy(update=changes | {"assessed_at": assessed_at})


def _new(incoming: list[Any], held: list[Any], *key: str) -> list[Any]:
    by_key, known = ({attrgetter(*key)(one): one for one in records} for records in (incoming, held))
    return [record for identity, record in by_key.items() if identity not in known]
