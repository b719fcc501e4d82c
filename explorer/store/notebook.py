"""One learner's records, inside one transaction."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import batched
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, Table, bindparam, func, insert, select, update

from explorer.store.records import Best, Draw, Guess, Record, Retraction, Review, Schedule, Sheet, Visit
from explorer.store.schema import aids, attempts, predictions, retractions, reviews, schedules, sheets, visits
from explorer.store.tables import Tables

_BATCH = 500
_MUTABLE_COLUMNS = ("standing", "score", "self_assessment", "assessed_at", "draw", "rules_hash")
# Building a statement takes longer than running it, so those on the path of a submission are built once.
_EVENTS = {
    table.name: select(table)
    .where(table.c.sheet_id.in_(bindparam("ids", expanding=True)))
    .order_by(table.c.sheet_id, table.c.number)
    for table in (attempts, aids)
}


class Notebook(Tables):
    """The sheets that it deals and works on are those of one assignment, or else those of practice."""

    def __init__(self, connection: Connection, learner: int, assignment: int | None = None) -> None:
        super().__init__(connection)
        self._learner, self._assignment = learner, assignment

    def sheet(self, uid: str) -> Sheet | None:
        return next(iter(self._sheets(self._in_hand(sheets.c.uid == uid))), None)

    def latest_sheets(self, exercise: str, count: int) -> list[Sheet]:
        """The last ones opened here, in practice or in any assignment, newest first."""
        own = self._mine(sheets, sheets.c.exercise == exercise, sheets.c.fingerprint.is_not(None))
        return self._sheets(own.order_by(sheets.c.opened_at.desc()).limit(count))

    def latest_sheet(self, exercise: str) -> Sheet | None:
        """An imported one never is."""
        own = self._in_hand(sheets.c.exercise == exercise, sheets.c.fingerprint.is_not(None))
        return next(iter(self._sheets(own.order_by(sheets.c.opened_at.desc()).limit(1))), None)

    def assigned_sheets(self) -> list[Sheet]:
        """Oldest first."""
        return self._sheets(self._in_hand().order_by(sheets.c.opened_at))

    def history(self, exercise: str, skip: int, count: int) -> list[Sheet]:
        """The sheets that were worked on, newest first."""
        worked = self._mine(sheets, sheets.c.exercise == exercise, sheets.c.standing > 0)
        return self._sheets(worked.order_by(sheets.c.opened_at.desc(), sheets.c.id).offset(skip).limit(count))

    def all_sheets(self) -> Iterator[Sheet]:
        """Oldest first, and only a few in memory at a time."""
        order = sheets.c.opened_at, sheets.c.uid
        ids = self._connection.scalars(
            self._mine(sheets).with_only_columns(sheets.c.id).order_by(*order)
        ).all()
        for start in range(0, len(ids), _BATCH):
            yield from self._sheets(
                select(sheets).where(sheets.c.id.in_(ids[start : start + _BATCH])).order_by(*order)
            )

    def best(self, exercises: Collection[str] | None = None) -> dict[str, Best]:
        """By exercise. Of two that are equally good, it is the one made here."""
        kinds = (sheets.c.exercise, sheets.c.is_imported, sheets.c.standing)
        query = self._mine(sheets).with_only_columns(*kinds, func.max(sheets.c.score).label("score"))
        if exercises is not None:
            query = query.where(sheets.c.exercise.in_(exercises))
        rows = self._connection.execute(query.group_by(*kinds)).mappings()
        ranked = sorted(rows, key=lambda row: (row["standing"], row["score"] or 0, not row["is_imported"]))
        return {row["exercise"]: Best(**row) for row in ranked}

    def add_sheets(self, new: Sequence[Sheet]) -> None:
        if not new:
            return
        rows = [
            self._row(sheet)
            | {"standing": sheet.standing, "score": sheet.score, "assignment_id": self._assignment}
            for sheet in new
        ]
        added = self._connection.execute(insert(sheets).returning(sheets.c.uid, sheets.c.id), rows)
        ids = {row.uid: row.id for row in added}
        for table in (attempts, aids):
            self._insert(table, [row for one in new for row in _event_rows(one, ids[one.uid], table, 0)])

    def extend_sheet(self, old: Sheet, new: Sheet) -> None:
        """Write what `new` adds to `old`. Its earlier attempts and aids are left as they are."""
        sheet_id = self._update_sheet(new)
        for table in (attempts, aids):
            self._insert(table, _event_rows(new, sheet_id, table, len(getattr(old, table.name))))

    def replace_marks(self, sheet: Sheet) -> None:
        """Write the marks and scores of the attempts of `sheet` over the stored ones."""
        sheet_id = self._update_sheet(sheet)
        for number, attempt in enumerate(sheet.attempts, start=1):
            changes = {"marks": attempt.marks, "score": attempt.score}
            self._change(attempts, changes, sheet_id=sheet_id, number=number)

    def set_draw(self, sheet: Sheet, draw: Draw | None, rules_hash: str | None) -> None:
        """Complete a sheet of an earlier database format, unless it has been given a draw meanwhile."""
        query = (
            update(sheets).filter_by(learner_id=self._learner, uid=sheet.uid).where(sheets.c.draw.is_(None))
        )
        self._connection.execute(query.values(draw=draw, rules_hash=rules_hash))

    def _update_sheet(self, sheet: Sheet) -> int:
        changes = {name: getattr(sheet, name) for name in _MUTABLE_COLUMNS}
        query = update(sheets).where(sheets.c.learner_id == self._learner, sheets.c.uid == sheet.uid)
        sheet_id: int = self._connection.execute(query.values(changes).returning(sheets.c.id)).scalar_one()
        return sheet_id

    def visits(self) -> list[Visit]:
        return self._records(Visit, self._mine(visits).order_by(visits.c.at))

    def add_visits(self, new: Iterable[Visit]) -> None:
        self._insert(visits, [self._row(visit) for visit in new])

    def guesses(self) -> list[Guess]:
        return self._records(Guess, self._mine(predictions).order_by(predictions.c.at))

    def add_guesses(self, new: Iterable[Guess]) -> None:
        self._insert(predictions, [self._row(guess) for guess in new])

    def remove_guess(self, prediction: str, fingerprint: str) -> None:
        query = self._mine(predictions).filter_by(prediction=prediction, fingerprint=fingerprint)
        if guess := self._first(Guess, query):
            self._remove(predictions, prediction=prediction, fingerprint=fingerprint)
            self.add_retractions([Retraction(kind="guess", subject=prediction, at=guess.at)])

    def list_retractions(self) -> list[Retraction]:
        order = retractions.c.at, retractions.c.kind, retractions.c.subject
        return self._records(Retraction, self._mine(retractions).order_by(*order))

    def add_retractions(self, new: Iterable[Retraction]) -> None:
        """Those that are stored already are skipped."""
        self._insert(retractions, [self._row(one) for one in set(new).difference(self.list_retractions())])

    def reviews(self, card: str | None = None) -> list[Review]:
        """By card, oldest first."""
        query = self._mine(reviews) if card is None else self._mine(reviews, reviews.c.card == card)
        return self._records(Review, query.order_by(reviews.c.card, reviews.c.at))

    def latest_review(self, cards: Collection[str]) -> Review | None:
        """The last one of any of `cards` that was made here."""
        query = self._mine(reviews, ~reviews.c.is_imported, reviews.c.card.in_(cards))
        return self._first(Review, query.order_by(reviews.c.at.desc()).limit(1))

    def add_reviews(self, new: Iterable[Review]) -> None:
        self._insert(reviews, [self._row(review) for review in new])

    def remove_review(self, card: str, at: datetime) -> None:
        self._remove(reviews, card=card, at=at)
        self.add_retractions([Retraction(kind="review", subject=card, at=at)])

    def schedules(self) -> dict[str, Schedule]:
        return {schedule.card: schedule for schedule in self._records(Schedule, self._mine(schedules))}

    def set_schedule(self, card: str, schedule: Schedule | None) -> None:
        self._remove(schedules, card=card)
        self._insert(schedules, [self._row(schedule)] if schedule else [])

    def _mine(self, table: Table, *conditions: ColumnElement[bool]) -> Select[Any]:
        return select(table).where(table.c.learner_id == self._learner, *conditions)

    def _in_hand(self, *conditions: ColumnElement[bool]) -> Select[Any]:
        return self._mine(sheets, sheets.c.assignment_id == self._assignment, *conditions)

    def _sheets(self, query: Select[Any]) -> list[Sheet]:
        return [sheet for _, sheet in load_sheets(self._connection, query)]

    def _row(self, record: Record) -> dict[str, Any]:
        return vars(record) | {"learner_id": self._learner}

    def _remove(self, table: Table, **keys: object) -> None:
        self._delete(table, learner_id=self._learner, **keys)


def load_sheets(connection: Connection, query: Select[Any]) -> list[tuple[int, Sheet]]:
    """The sheets that `query` selects, with their attempts and aids, each beside its learner's id."""
    rows = connection.execute(query).mappings().all()
    events: dict[int, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for ids in batched((row["id"] for row in rows if row["standing"]), _BATCH, strict=False):
        for name, of_sheets in _EVENTS.items():
            for event in connection.execute(of_sheets, {"ids": ids}).mappings():
                events[event["sheet_id"]][name].append(event)
    return [(row["learner_id"], Sheet.model_validate({**row, **events[row["id"]]})) for row in rows]


def _event_rows(sheet: Sheet, sheet_id: int, table: Table, skip: int) -> list[dict[str, Any]]:
    events = list(enumerate(getattr(sheet, table.name), start=1))[skip:]
    return [vars(event) | {"sheet_id": sheet_id, "number": number} for number, event in events]
