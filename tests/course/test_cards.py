import io
import json
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import fsrs
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from explorer.course import predicting, reviewing
from explorer.course.anki import anki_package
from explorer.course.practice import Outdated
from explorer.ui.course.cards import in_short
from tests.course.samples import NOW


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.integers(1, 4), st.integers(1, 100_000)), min_size=1, max_size=8))
def test_ratings_follow_fsrs_and_their_buttons_and_undo_retraces_them(notebook, course, reviews):
    card, now, before = course.cards["viable-state"], NOW, []
    scheduler, expected = fsrs.Scheduler(enable_fuzzing=False), fsrs.Card(card_id=1)
    for count, (rating, minutes) in enumerate(reviews):
        now += timedelta(minutes=minutes)
        before.append(notebook.schedules())
        promised = reviewing.intervals(before[-1].get(card.id), now)[rating]
        reviewing.rate(notebook, card, rating, count, now)
        expected, _ = scheduler.review_card(expected, fsrs.Rating(rating), now)
        assert reviewing.queue(notebook, course, now).next_due == expected.due == now + promised
    while latest := notebook.latest_review(course.cards):
        reviewing.undo(notebook, course.cards.values(), latest.card, latest.at)
        assert notebook.schedules() == before.pop()
    assert before == []


def test_a_double_press_rates_once_and_undoes_once(notebook, course):
    first, second = list(course.cards.values())[:2]
    for card, seconds in [(first, 0), (second, 1), (second, 2)]:
        reviewing.rate(notebook, card, 3, 0, NOW + timedelta(seconds=seconds))
    latest = notebook.latest_review(course.cards)
    reviewing.undo(notebook, course.cards.values(), latest.card, latest.at)
    with pytest.raises(Outdated):
        reviewing.undo(notebook, course.cards.values(), latest.card, latest.at)
    assert [review.card for review in notebook.reviews()] == [first.id]


def test_due_cards_come_first_and_then_those_of_opened_lessons(notebook, course):
    predicting.visit(notebook, course.lessons["slip"], NOW)
    assert reviewing.queue(notebook, course, NOW).first.lesson == "slip"
    reviewing.rate(notebook, course.cards["zb-left"], 1, 0, NOW)
    assert reviewing.queue(notebook, course, NOW).due == []
    assert reviewing.queue(notebook, course, NOW + timedelta(minutes=1)).first.id == "zb-left"


def test_a_clock_that_was_put_back_keeps_reviews_in_order(notebook, course):
    for count, rating in enumerate([4, 1]):
        reviewing.rate(notebook, course.cards["zb-left"], rating, count, NOW - timedelta(days=count))
    assert [review.rating for review in notebook.reviews()] == [4, 1]


def test_intervals_in_short():
    waits = [timedelta(seconds=5), timedelta(minutes=10), timedelta(hours=5), *map(timedelta, (8, 45, 800))]
    assert list(map(in_short, waits)) == ["1 min", "10 min", "5 h", "8 d", "1.5 mo", "2.2 y"]


def unpacked(package):
    with zipfile.ZipFile(io.BytesIO(package)) as archive, closing(sqlite3.connect(":memory:")) as collection:
        collection.deserialize(archive.read("collection.anki2"))
        notes = collection.execute("SELECT guid, mid, did, flds FROM notes JOIN cards ON nid = notes.id")
        return {note[:3]: note[3] for note in notes}, json.loads(archive.read("media"))


def test_an_edited_card_keeps_its_identity_in_anki(course):
    back = "<b> & $a<b$ [term](term:kernel) ![A cart](images/cart.svg)\n\n$$x$$"
    edited = replace(
        course, title="New", cards=course.cards | {"zb-left": replace(course.cards["zb-left"], back=back)}
    )
    modified_at = dict.fromkeys(course.cards, NOW)
    (first, _), (second, media) = (unpacked(anki_package(one, modified_at)) for one in (course, edited))
    assert first.keys() == second.keys()
    assert len(first) == len(course.cards)
    ((identity, fields),) = second.items() - first.items()
    assert rf'&lt;b&gt; &amp; \(a&lt;b\) term <img src="{media["0"]}"' in fields
    assert r"\[x\]" in fields
    assert identity == ("Qsnq<&jwQT", 1730412905, 1195934968), (
        "Notes that people have imported would be duplicated."
    )
