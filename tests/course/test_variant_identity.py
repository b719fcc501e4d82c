"""Which edits of an exercise leave a stored variant the same question."""

import re

import pytest

from explorer.course import practice
from explorer.course.hashing import digest
from explorer.course.stored_variants import restore_variant
from explorer.store.records import Attempt, Sheet
from tests.course.samples import NOW, SUM, documented_parts, exercise, with_part

CHOICE = """
id: choose
title: Choose
level: easy
lesson: ledge
variables:
  rate: 0.9
  a: between(10, 9000)
  place: pick("the left wall", "the right wall")
question: At << place >>, let $a = << a >>$ and $r = << rate >>$.
parts:
  - type: choice
    ask: Which is largest?
    options:
      - {text: Half of it, why: No.}
      - {text: All of it, why: Yes., correct: true}
      - {text: None of it, why: No.}
  - type: number
    ask: What is $ra$?
    answer: rate * a
solution: So.
"""
HALF, NONE = "{text: Half of it, why: No.}", "{text: None of it, why: No.}"
REWORDINGS = {
    "question": [("let $a", "take $a")],
    "option": [("All of it", "The whole")],
    "picked text": [("the left wall", "the west wall"), ("the right wall", "the east wall")],
    "variable name": [("rate", "discount")],
    "formula layout": [("rate * a", "(rate*a)")],
    "a number more": [("question: At", "question: Since << 2 * a >> is even, at")],
    "a helper variable": [("  a: between", "  twice: 2 * rate\n  a: between")],
    "a default written out": [("    answer: rate", "    tolerance: 0.01\n    answer: rate")],
    "a mistake without credit": [
        ("solution:", "    mistakes: [{name: a, answer: a, feedback: No.}]\nsolution:")
    ],
}
OTHER_QUESTIONS = {
    "a given constant": [("rate: 0.9", "rate: 0.8")],
    "a range": [("10, 9000", "9001, 9900")],
    "reordered options": [(HALF, "?"), (NONE, HALF), ("- ?", f"- {NONE}")],
    "an option more": [(NONE, NONE + "\n      - {text: A third, why: No.}")],
}
KEY_CHANGES = {
    "answer": [("answer: rate * a", "answer: rate + a")],
    "tolerance": [("    answer: rate", "    tolerance: 0.02\n    answer: rate")],
    "weight": [("    answer: rate", "    weight: 2\n    answer: rate")],
    "correct option": [
        (", correct: true", ""),
        ("Half of it, why: No.", "Half of it, why: No., correct: true"),
    ],
}


def edit(text, replacements):
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    return exercise(text)


def store_sheet(variant, seed, *, has_draw=True, entered=None):
    """Without a draw, it is a sheet of database format 2."""
    entered = entered or [next(part.wrong_answers(), part) for part in variant.parts]
    entered = [getattr(one, "entered", None) or getattr(one, "model", one) for one in entered]
    marks = variant.marks(practice.read_answers(variant.parts, entered))
    return Sheet(
        uid="0" * 32,
        exercise=variant.exercise.id,
        opened_at=NOW,
        statement=variant.statement,
        attempts=[Attempt(at=NOW, entered=entered, marks=marks, score=variant.score(marks))],
        seed=seed,
        draw=variant.draw if has_draw else None,
    )


@pytest.mark.parametrize("has_draw", [True, False])
@pytest.mark.parametrize("name", REWORDINGS | KEY_CHANGES)
def test_the_variant_keeps_its_values(name, has_draw):
    for seed in range(10):
        original = exercise(CHOICE).variant(seed)
        sheet = store_sheet(original, seed, has_draw=has_draw)
        restored, _ = restore_variant(edit(CHOICE, (REWORDINGS | KEY_CHANGES)[name]), sheet)
        assert restored.drawn_values == original.drawn_values


@pytest.mark.parametrize("name", REWORDINGS)
def test_a_rewording_keeps_the_hash_of_the_rules(name):
    assert edit(CHOICE, REWORDINGS[name]).rules_hash == exercise(CHOICE).rules_hash


@pytest.mark.parametrize("name", KEY_CHANGES)
def test_a_change_of_key_changes_the_hash_of_the_rules(name):
    assert edit(CHOICE, KEY_CHANGES[name]).rules_hash != exercise(CHOICE).rules_hash


def test_swapping_two_variables_of_one_range_changes_the_hash_of_the_rules():
    text = SUM.replace("question:", "  b: between(10, 9000)\nquestion:")
    assert edit(text, [("answer: 2 * a", "answer: 2 * b")]).rules_hash != exercise(text).rules_hash


@pytest.mark.parametrize("name", OTHER_QUESTIONS)
def test_another_question_is_not_mistaken_for_the_stored_one(name):
    for seed in range(10):
        sheet = store_sheet(exercise(CHOICE).variant(seed), seed)
        assert restore_variant(edit(CHOICE, OTHER_QUESTIONS[name]), sheet) is None


@pytest.mark.parametrize("name", ["a given constant", "a range", "reordered options"])
def test_another_question_is_not_mistaken_for_one_of_format_2(name):
    for seed in range(3):
        sheet = store_sheet(exercise(CHOICE).variant(seed), seed, has_draw=False)
        assert restore_variant(edit(CHOICE, OTHER_QUESTIONS[name]), sheet) is None


@pytest.mark.parametrize("has_draw", [True, False])
def test_a_key_that_rejects_other_draws_keeps_the_numbers(has_draw):
    """A draw is rejected where the answer equals the known mistake, a + 2."""
    text = SUM.replace("10, 9000", "2, 3")
    wrong, corrected = edit(text, [("answer: 2 * a", "answer: a + 5 - a")]), exercise(text)
    for seed in range(10):
        original = wrong.variant(seed)
        assert original.question != corrected.variant(seed).question
        restored, _ = restore_variant(corrected, store_sheet(original, seed, has_draw=has_draw))
        assert (restored.question, restored.parts[0].model) == (original.question, ["4"])


def test_a_new_requirement_replaces_only_the_variants_that_fail_it(notebook):
    work = practice.resume(notebook, exercise(), NOW)
    (a,) = work.variant.drawn_values
    kept, replaced = (edit(SUM, [("question:", f"require: [a != {n}]\nquestion:")]) for n in (a + 1, a))
    assert practice.resume(notebook, kept, NOW).sheet.uid == work.sheet.uid
    assert practice.resume(notebook, replaced, NOW).variant.drawn_values != [a]


def test_every_built_in_variant_is_replayed_from_its_offset(course):
    for one in course.exercises.values():
        for seed in range(3):
            variant = one.variant(seed)
            replayed = one.replay_variant(seed, variant.offset)
            assert (replayed.draw, replayed.solution) == (variant.draw, variant.solution), one.id


def test_ticks_survive_a_reworded_checklist(notebook):
    text = with_part(documented_parts()["explain"])
    work = practice.give_up(
        notebook, exercise(text), practice.resume(notebook, exercise(text), NOW).sheet.uid, NOW
    )
    old_point = work.checklist[0]
    practice.assess(notebook, exercise(text), work.sheet.uid, {digest(old_point): True}, NOW)
    reworded = edit(text, [(old_point, "A new point.")])
    assessed = practice.assess(notebook, reworded, work.sheet.uid, {digest("A new point."): True}, NOW)
    assert assessed.sheet.self_assessment == ["A new point.", old_point]


def test_comparing_with_another_phrase_changes_the_hash_of_the_rules():
    text = CHOICE.replace("answer: rate * a", 'answer: a if place == "the left wall" else 2 * a')
    assert edit(text, [('== "the left', '== "the right')]).rules_hash != exercise(text).rules_hash
    assert edit(text, [("the left wall", "the west wall")]).rules_hash == exercise(text).rules_hash


def test_renaming_a_comprehensions_variable_keeps_the_hash_of_the_rules():
    text = SUM.replace("answer: 2 * a", "answer: sum([x * a for x in range(3)])")
    assert edit(text, [("x * a for x", "item * a for item")]).rules_hash == exercise(text).rules_hash


def test_format_2_survives_a_rewording_that_swaps_a_typed_number_for_a_given_one():
    text = CHOICE.replace("question: At", "question: By Theorem 2, at")
    reworded = edit(text, [("By Theorem 2", "With << rate >>")])
    for seed in range(10):
        original = exercise(text).variant(seed)
        restored, _ = restore_variant(reworded, store_sheet(original, seed, has_draw=False))
        assert restored.drawn_values == original.drawn_values


@pytest.mark.parametrize("name", ["compute-p-star", "stay-for-two-steps", "break-the-guarantee"])
def test_format_2_survives_a_tolerance_that_rejects_other_draws(course, name):
    text = course.exercises[name].place.file.read_text("utf-8")
    widened = edit(
        re.sub(r" *tolerance: .*\n", "", text),
        [("- type: number\n", "- type: number\n    tolerance: 0.05\n")],
    )
    for seed in range(25):
        original = course.exercises[name].variant(seed)
        restored, _ = restore_variant(widened, store_sheet(original, seed, has_draw=False))
        assert restored.statement == original.statement
