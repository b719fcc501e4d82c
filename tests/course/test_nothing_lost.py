"""Card reviews, guesses, self-assessments and a student's edits in Anki are never lost or revived."""

import io
import json
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from itertools import permutations

import pytest

from explorer.course import practice, predicting, reviewing, transfer
from explorer.course.anki import anki_package, update_card_versions
from explorer.course.hashing import digest
from explorer.errors import Outdated
from tests.course.samples import NOW, exercise, with_part

ESSAY = exercise(with_part("type: explain\nask: Why?\nmodel: So.\nchecklist: [A., B., C.]"))


def import_files(store, course, contents):
    with store.writing(1) as notebook:
        for content in contents:
            transfer.merge(notebook, transfer.read_export(content), course, NOW + timedelta(days=1))
        return transfer.read_export(transfer.export(notebook))


def tick_points(notebook, ticks, minutes):
    work = practice.give_up(notebook, ESSAY, practice.resume(notebook, ESSAY, NOW).sheet.uid, NOW)
    by_digest = {digest(point): is_ticked for point, is_ticked in ticks.items()}
    return practice.assess(notebook, ESSAY, work.sheet.uid, by_digest, NOW + timedelta(minutes=minutes))


def test_undo_stays_in_its_deck(notebook, course):
    card, other_deck = next(iter(course.cards.values())), reviewing.list_deck(course, "slip")
    reviewing.rate(notebook, card, 3, 0, NOW)
    assert reviewing.find_undoable_review(notebook, other_deck) is None
    with pytest.raises(Outdated):
        reviewing.undo(notebook, other_deck, card.id, NOW)
    assert len(notebook.reviews()) == 1


def test_undo_skips_later_reviews_of_other_decks(notebook, course):
    deck = reviewing.list_deck(course, "slip")
    reviewing.rate(notebook, deck[0], 3, 0, NOW)
    reviewing.rate(notebook, course.cards["zb-left"], 3, 0, NOW + timedelta(minutes=1))
    reviewing.undo(notebook, deck, deck[0].id, NOW)
    assert [review.card for review in notebook.reviews()] == ["zb-left"]


def test_an_older_file_revives_no_review_or_guess(new_store, course):
    card, prediction, source = course.cards["zb-left"], next(iter(course.predictions.values())), new_store()
    with source.writing(1) as notebook:
        reviewing.rate(notebook, card, 3, 0, NOW)
        predicting.predict(notebook, prediction, prediction.fingerprint, None, NOW)
        older = transfer.export(notebook)
        reviewing.undo(notebook, [card], card.id, NOW)
        notebook.remove_guess(prediction.id, prediction.fingerprint)
        newer = transfer.export(notebook)
    for merged in (import_files(source, course, [older]), import_files(new_store(), course, [newer, older])):
        assert (merged.reviews, merged.guesses) == ([], [])


def test_the_latest_self_assessment_stands_in_any_order_of_import(new_store, course):
    with new_store().writing(1) as notebook:
        files = []
        for minutes, ticks in enumerate([{"A.": True}, {"B.": True, "C.": True}, {"A.": False}]):
            tick_points(notebook, ticks, minutes)
            files.append(transfer.export(notebook))
    for order in list(permutations(files))[::2]:
        assert import_files(new_store(), course, order).sheets[0].self_assessment == ["B.", "C."]


def test_files_without_assessment_times_lose_no_tick(new_store, course):
    with new_store().writing(1) as notebook:
        tick_points(notebook, {"A.": True, "B.": True, "C.": True}, 0)
        newer = json.loads(transfer.export(notebook))
    del newer["sheets"][0]["assessed_at"]
    older = newer | {"sheets": [newer["sheets"][0] | {"self_assessment": ["A."]}]}
    merged = import_files(new_store(), course, [json.dumps(file).encode() for file in (newer, older)])
    assert merged.sheets[0].self_assessment == ["A.", "B.", "C."]


def test_a_tick_in_a_stale_tab_keeps_the_other_tabs_ticks(notebook):
    tick_points(notebook, {"A.": True}, 0)
    assert tick_points(notebook, {"C.": True}, 1).sheet.self_assessment == ["A.", "C."]


def export_modification_times(store, course, days):
    """By note GUID, and for the note type. Anki replaces either only with one that has a later time."""
    with store.transaction(writes=True) as db:
        package = anki_package(course, update_card_versions(db, course, NOW + timedelta(days=days)))
    with zipfile.ZipFile(io.BytesIO(package)) as archive, closing(sqlite3.connect(":memory:")) as collection:
        collection.deserialize(archive.read("collection.anki2"))
        (note_type,) = json.loads(collection.execute("SELECT models FROM col").fetchone()[0]).values()
        return dict(collection.execute("SELECT guid, mod FROM notes")) | {"note type": note_type["mod"]}


def test_an_unchanged_course_exports_nothing_newer_to_anki(new_store, course):
    first = export_modification_times(store := new_store(), course, 0)
    assert (
        first
        == export_modification_times(store, course, 5)
        == export_modification_times(new_store(), course, 9)
    )
    assert max(first.values()) < NOW.timestamp()


def test_only_a_corrected_card_is_newer_in_anki(store, course):
    edited = replace(course, cards=course.cards | {"zb-left": replace(course.cards["zb-left"], back="New.")})
    first, second, third = (
        export_modification_times(store, version, days)
        for days, version in enumerate([course, edited, edited])
    )
    assert [time for _, time in second.items() - first.items()] == [(NOW + timedelta(days=1)).timestamp()]
    assert third == second
