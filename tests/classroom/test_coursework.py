from datetime import UTC, datetime, timedelta

import pytest

from explorer import InputError
from explorer.classroom import assignments, coursework, gradebook
from explorer.classroom.access import Forbidden
from explorer.classroom.versions import compute_version
from explorer.course import practice, transfer
from explorer.errors import NotFound, Outdated
from tests.classroom.term import DUE, EXERCISES
from tests.classroom.test_accounts import at_once
from tests.course.samples import SUM, exercise

MIDNIGHT_IN_BERLIN = datetime(2027, 3, 8, 23, tzinfo=UTC)


@pytest.fixture
def ada(term):
    return term.join("Ada Example")


def test_the_best_attempt_counts_and_the_limit_holds(term, ada):
    number = term.assign(attempts="2")
    with pytest.raises(practice.InvalidAnswers):
        term.answer(ada, number, "no number")
    assert [term.answer(ada, number, how).task.attempts_left for how in ("partly", "partly", "-1")] == [
        1,
        1,
        0,
    ]
    with pytest.raises(Outdated, match="no attempts left"):
        term.answer(ada, number, "right")
    resent = term.answer(ada, number, "-1")
    assert (resent.work.repeated, resent.task.grade.points, resent.shows_solution) == (1, 2.5, False)
    term.teach(assignments.extend, number, ada.account.id, "", "1")
    assert term.answer(ada, number, "right").task.grade.points == 10


def test_answers_sent_at_once_cannot_pass_the_limit(term, ada):
    number = term.assign(attempts="2")
    assert len({done.work.sheet.uid for done in at_once(lambda _: term.open(ada, number))}) == 1
    assert len(at_once(lambda i: term.answer(ada, number, str(-i)))) == 2
    assert len(term.rows()["attempts"]) == 2


def test_it_is_due_at_the_end_of_the_minute_in_the_classs_zone(term, ada):
    number = term.assign()
    term.now = MIDNIGHT_IN_BERLIN - timedelta(microseconds=1)
    assert not term.answer(ada, number, "partly").shows_solution
    term.now = MIDNIGHT_IN_BERLIN
    with pytest.raises(Outdated, match="due date has passed"):
        term.answer(ada, number, "right")
    assert term.open(ada, number).shows_solution
    assert term.open(ada, number).task.grade.points == 2.5


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"due": "2027-03-28T02:30"}, "clocks change"),
        ({"due": "2027-10-31T02:30"}, "clocks change"),
        ({"due": "2027-02-01T12:00"}, "has passed"),
        ({"due": "soon"}, "a day and a time"),
        ({"opens": "2027-04-01T00:00"}, "open before"),
        ({"attempts": "1.5"}, "whole number"),
        ({"points": {"sum": "0"}}, "points"),
        ({"points": {"summ": "1"}}, "Did you mean sum"),
        ({"title": " taken "}, "Another assignment"),
    ],
)
def test_poor_terms_are_refused(term, terms, message):
    term.assign("Taken")
    with pytest.raises(InputError, match=message):
        term.assign(**terms)


def test_an_edit_neither_undoes_anothers_nor_opens_solutions_by_a_slip(term, ada):
    number = term.assign(attempts="1")
    seen = term.teach(lambda me: compute_version(me.assignment(number).plan))

    def change(due, *more):
        term.teach(
            assignments.change, number, assignments.Draft("Set 1", {"sum": "10"}, due, attempts="1"), *more
        )

    change("2027-03-11T12:00", seen)
    with pytest.raises(Outdated):
        change(DUE, seen)
    with pytest.raises(InputError, match="has passed"):
        change("2026-03-11T12:00")
    change("2027-03-01T09:58")
    assert term.open(ada, number).shows_solution
    with pytest.raises(InputError, match="later date too"):
        term.teach(assignments.extend, number, ada.account.id, "", "1")


def test_an_assignment_is_hidden_until_it_opens(term, ada):
    number = term.assign(opens="2027-03-02T10:00")
    with pytest.raises(NotFound):
        term.open(ada, number)
    assert (term.attend(ada, coursework.my_assignments), term.withheld(ada), term.withheld()) == (
        [],
        set(),
        set(),
    )
    term.wait(days=1)
    assert term.withheld(ada) == term.withheld() == {"sum"}


def test_solutions_wait_for_the_last_extension(term, ada):
    late, outsider, number = (
        term.join("Late One"),
        term.join("Out Sider", class_=term.found("Two")),
        term.assign(),
    )
    term.teach(assignments.extend, number, late.account.id, "2027-03-10T12:00", "")
    assert not term.answer(ada, number, "right").shows_solution
    term.now = MIDNIGHT_IN_BERLIN
    assert not term.open(ada, number).shows_solution
    assert [term.withheld(who) for who in (ada, None, outsider, term.instructor)] == [
        {"sum"},
        {"sum"},
        set(),
        set(),
    ]
    assert term.answer(late, number, "right").task.grade.points == 10
    term.wait(days=2)
    assert term.open(ada, number).shows_solution
    assert term.withheld(ada) == term.withheld() == set()


def test_the_other_two_rules_for_solutions(term, ada):
    each, held = term.assign(solutions="finished"), term.assign("Held", {"other": "1"}, solutions="held")
    assert not term.answer(ada, each, "partly").shows_solution
    assert term.answer(ada, each, "right").shows_solution
    assert (term.withheld(ada), term.withheld()) == ({"other"}, {"sum", "other"})
    term.wait(days=20)
    assert not term.open(ada, held, "other").shows_solution
    term.teach(assignments.change, held, assignments.Draft("Held", {"other": "1"}, DUE))
    assert term.open(ada, held, "other").shows_solution


def test_one_assignment_does_not_give_away_anothers_solution(term, ada):
    first = term.assign(solutions="finished")
    term.assign("Resit", due="2027-03-20T12:00")
    assert not term.answer(ada, first, "right").shows_solution
    with pytest.raises(Forbidden):
        term.attend(ada, coursework.assess, first, "sum", term.open(ada, first).work.sheet.uid, {})


def test_after_a_solution_an_extension_brings_new_numbers(term, ada):
    number = term.assign(attempts="2")
    term.answer(ada, number, "partly")
    term.now = MIDNIGHT_IN_BERLIN
    seen = term.open(ada, number).work
    term.teach(assignments.extend, number, ada.account.id, "2027-03-10T12:00", "")
    with pytest.raises(Outdated):
        term.attend(ada, coursework.submit, number, "sum", seen.sheet.uid, [seen.variant.parts[0].model])
    fresh = term.open(ada, number)
    assert fresh.work.variant.question != seen.variant.question
    assert (fresh.shows_solution, fresh.task.attempts_left, fresh.task.grade.points) == (False, 1, 2.5)


def test_practice_and_imports_are_no_grade_and_no_way_in(term, ada):
    learner, sum_ = ada.account.learner_id, EXERCISES["sum"]
    with term.store.writing(learner) as notebook:
        own = practice.resume(notebook, sum_, term.now)
        practice.submit(notebook, sum_, own.sheet.uid, [own.variant.parts[0].model], term.now)
    number = term.assign()
    assigned = term.answer(ada, number, "partly").work.sheet
    with term.store.writing(learner) as notebook:
        forged = transfer.export(notebook).replace(b'"score":0.25', b'"score":1.0')
        for content in (forged, forged.replace(assigned.uid.encode(), b"f" * 32)):
            transfer.merge(notebook, transfer.read_export(content), term.school.course, term.now)
        with pytest.raises(Outdated):
            practice.give_up(notebook, sum_, assigned.uid, term.now)
    with pytest.raises(Outdated):
        term.attend(ada, coursework.submit, number, "sum", own.sheet.uid, [own.variant.parts[0].model])
    assert term.teach(gradebook.gradebook).total(ada.account) == 2.5


def test_another_students_sheet_cannot_be_answered(term, ada):
    other, number = term.join("Other Student"), term.assign()
    sheet = term.open(ada, number).work.sheet.uid
    for action, argument in [(coursework.submit, [["1"]]), (coursework.take_hint, 1)]:
        with pytest.raises(Outdated):
            term.attend(other, action, number, "sum", sheet, argument)


def test_hints_can_be_turned_off(term, ada):
    with_hints, without = term.assign(), term.assign("Exam", {"other": "1"}, allows_hints=False)
    sheet = term.open(ada, with_hints).work.sheet.uid
    assert term.attend(ada, coursework.take_hint, with_hints, "sum", sheet, 1).work.sheet.hints_taken == 1
    with pytest.raises(Forbidden):
        term.attend(
            ada, coursework.take_hint, without, "other", term.open(ada, without, "other").work.sheet.uid, 1
        )


def test_editing_or_removing_an_exercise_loses_no_grade(term, ada):
    number = term.assign(points={"sum": "10", "other": "4"}, attempts="3")
    term.answer(ada, number, "partly")
    term.school.course.exercises["sum"] = exercise(SUM.replace("between(10, 9000)", "between(9001, 9900)"))
    edited = term.open(ada, number)
    assert (edited.work.was_edited, edited.task.attempts_left, edited.task.grade.points) == (True, 2, 2.5)
    del term.school.course.exercises["sum"]
    assert assignments.lacking_exercises(term.school, term.now) == ["sum"]
    term.teach(assignments.change, number, assignments.Draft("Set 1", {"sum": "20"}, DUE))
    assert term.teach(gradebook.gradebook).total(ada.account) == 5


def test_an_extension_to_a_past_time_is_refused(term, ada):
    number = term.assign()
    term.wait(days=20)
    with pytest.raises(InputError, match="would reopen nothing"):
        term.teach(assignments.extend, number, ada.account.id, "2027-03-10T12:00", "")
