import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from explorer import InputError
from explorer.course import practice, predicting, reviewing
from explorer.course.hashing import digest
from explorer.course.progress import progress
from explorer.errors import Outdated
from explorer.store.records import Standing
from tests.course.samples import NOW, SUM, documented_parts, exercise, with_part

EXERCISE = exercise()


def a_of(work):
    return int(re.search(r"a = (\d+)", work.variant.question)[1])


def answer(notebook, work, text, of=EXERCISE):
    return practice.submit(notebook, of, work.sheet.uid, [[str(text)]], NOW)


@pytest.fixture
def work(notebook):
    return practice.resume(notebook, EXERCISE, NOW)


def test_a_variant_stays_until_another_is_asked_for(notebook, work):
    assert practice.resume(notebook, EXERCISE, NOW).sheet == work.sheet
    second = practice.another(notebook, EXERCISE, work.sheet.uid, NOW - timedelta(days=1))
    assert a_of(second) != a_of(work)
    assert practice.another(notebook, EXERCISE, work.sheet.uid, NOW).sheet == second.sheet
    assert practice.resume(notebook, EXERCISE, NOW).sheet == second.sheet


def test_try_another_works_for_ever_and_never_repeats_at_once(notebook):
    few = exercise(SUM.replace("10, 9000", "10, 12"))
    works = [practice.resume(notebook, few, NOW)]
    for _ in range(12):
        works.append(practice.another(notebook, few, works[-1].sheet.uid, NOW))
        assert a_of(works[-1]) != a_of(works[-2])


def test_a_first_unaided_answer_is_mastery(notebook, work):
    with pytest.raises(practice.InvalidAnswers, match="ambiguous"):
        answer(notebook, work, "1,234")
    assert answer(notebook, work, 2 * a_of(work)).sheet.standing == Standing.MASTERED


def test_a_retry_or_a_hint_is_solving_but_not_mastery(notebook, work):
    tried = answer(notebook, work, a_of(work) + 2).sheet
    assert (tried.standing, tried.score) == (Standing.TRIED, 0.25)
    assert tried.attempts[0].marks[0].misconceptions == ["added-two"]
    assert answer(notebook, work, 2 * a_of(work)).sheet.standing == Standing.SOLVED
    second = practice.another(notebook, EXERCISE, work.sheet.uid, NOW)
    practice.take_hint(notebook, EXERCISE, second.sheet.uid, 1, NOW)
    assert answer(notebook, second, 2 * a_of(second)).sheet.standing == Standing.SOLVED


def test_the_same_answer_again_is_the_same_attempt(notebook, work):
    for text in ("3/4", "1", "0,75", "75%"):
        again = answer(notebook, work, text)
    assert again.repeated == 0
    assert [attempt.entered for attempt in notebook.sheet(work.sheet.uid).attempts] == [[["3/4"]], [["1"]]]


def test_submissions_that_race_are_each_stored_once(store):
    with store.writing(1) as notebook:
        work = practice.resume(notebook, EXERCISE, NOW)

    def submit(text):
        with store.writing(1) as notebook:
            answer(notebook, work, text)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(submit, [1, 1, 2, 2, 3, 3] * 4))
    with store.reading(1) as notebook:
        assert sorted(one.entered[0][0] for one in notebook.sheet(work.sheet.uid).attempts) == ["1", "2", "3"]


def test_hints_come_in_order_and_each_is_recorded_once(notebook, work):
    taken = [
        practice.take_hint(notebook, EXERCISE, work.sheet.uid, n, NOW).sheet.hints_taken
        for n in (2, 1, 1, 2, 3)
    ]
    assert taken == [0, 1, 1, 2, 2]


def test_nothing_is_marked_after_the_solution_was_asked_for(notebook, work):
    practice.give_up(notebook, EXERCISE, work.sheet.uid, NOW)
    with pytest.raises(Outdated):
        answer(notebook, work, 2 * a_of(work))
    sheet = notebook.sheet(work.sheet.uid)
    assert ([aid.kind for aid in sheet.aids], sheet.standing) == (["solution"], Standing.TRIED)


def test_a_variant_has_a_limit_of_attempts(notebook, work, monkeypatch):
    monkeypatch.setattr(practice, "MOST_ATTEMPTS", 2)
    answer(notebook, answer(notebook, work, 1), 2)
    with pytest.raises(InputError, match="2 attempts at most"):
        answer(notebook, work, 3)


def test_self_assessment_is_kept_and_is_no_score(notebook):
    essay = exercise(with_part(documented_parts()["explain"]))
    work = practice.resume(notebook, essay, NOW)
    with pytest.raises(Outdated):
        practice.assess(notebook, essay, work.sheet.uid, {}, NOW)
    answer(notebook, work, "A tie\0 <b>counts</b>.", essay)
    practice.assess(
        notebook, essay, work.sheet.uid, {digest("It mentions a tie."): True, "unknown": True}, NOW
    )
    sheet = notebook.sheet(work.sheet.uid)
    assert (sheet.standing, sheet.score) == (Standing.SELF_ASSESSED, None)
    assert sheet.self_assessment == ["It mentions a tie."]


@pytest.mark.parametrize(
    "edit",
    [
        ("hints:", "  - {type: number, ask: And a., answer: a}\nhints:"),
        ("question:", "  b: between(1, 9)\nquestion:"),
    ],
)
def test_editing_a_question_leaves_earlier_attempts_as_they_were(notebook, work, edit):
    before = answer(notebook, work, a_of(work) + 2).sheet
    edited = exercise(SUM.replace(*edit, 1))
    with pytest.raises(Outdated, match="edited"):
        answer(notebook, work, 1, edited)
    fresh = practice.resume(notebook, edited, NOW)
    assert (fresh.was_edited, a_of(fresh), fresh.sheet.attempts) == (True, a_of(work), [])
    assert (fresh.draft_key, fresh.sheet.is_repeat) == (work.draft_key, True)
    assert notebook.history("sum", 0, 9) == [before]


@pytest.mark.parametrize("words", ["First hint", "A sum", "Multiply", "It is", "Let", "What is"])
def test_rewording_disturbs_nothing(notebook, work, words):
    assert practice.resume(notebook, exercise(SUM.replace(words, "New")), NOW).sheet == work.sheet


def test_a_question_that_was_just_seen_cannot_be_mastered(notebook):
    fixed = exercise(SUM.replace("between(10, 9000)", "50"))
    work = practice.give_up(notebook, fixed, practice.resume(notebook, fixed, NOW).sheet.uid, NOW)
    for days, standing in [(0.5, Standing.SOLVED), (2, Standing.MASTERED)]:
        work = practice.another(notebook, fixed, work.sheet.uid, NOW + timedelta(days=days))
        assert answer(notebook, work, 100, fixed).sheet.standing == standing


def test_a_solved_variant_is_not_dealt_again_after_an_edit(notebook, work):
    practice.give_up(notebook, EXERCISE, work.sheet.uid, NOW)
    edited = exercise(SUM.replace("question:", "  b: between(1, 9)\nquestion:"))
    assert practice.resume(notebook, edited, NOW).sheet.seed != work.sheet.seed


def test_following_the_next_step_finishes_the_course(notebook, course):
    taken = []
    while step := next(progress(notebook, course, NOW).steps(), None):
        taken.append(step.action)
        kind, _, name = step.link.partition(":")
        if kind == "lesson":
            predicting.visit(notebook, course.lessons[name], NOW)
            for one in course.lessons[name].predictions:
                predicting.predict(notebook, one, one.fingerprint, one.part.model, NOW)
        elif kind == "exercise":
            chosen = course.exercises[name]
            work = practice.another(notebook, chosen, practice.resume(notebook, chosen, NOW).sheet.uid, NOW)
            if len(taken) == 2:
                practice.take_hint(notebook, chosen, work.sheet.uid, 1, NOW)
            practice.submit(
                notebook, chosen, work.sheet.uid, [part.model for part in work.variant.parts], NOW
            )
        else:
            for card in course.cards_of(name.partition("=")[2]):
                reviewing.rate(notebook, card, 3, 0, NOW)
    assert taken[:3] == [
        "Read “Failure, viability and the kernel”",
        "Solve “Find the doomed cells”",
        "Learn 8 cards on “Failure, viability and the kernel”",
    ]
    assert taken[-40] == "Master “Find the doomed cells”"
    assert {best.standing for best in notebook.best().values()} == {Standing.MASTERED}
    tomorrow = progress(notebook, course, NOW + timedelta(days=1))
    assert next(tomorrow.steps()).action == f"Review {len(course.cards)} cards"
