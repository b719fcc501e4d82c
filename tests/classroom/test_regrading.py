"""A corrected key: the notice, the preview, the regrade and its undo."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from explorer.classroom import assignments, coursework, gradebook, regrading, students
from explorer.errors import Outdated

WRONG_KEY = ("answer: 2 * a", "answer: 3 * a")
TWO_PARTS = ("hints:", "  - {type: number, ask: What is $5a$, answer: 5 * a}\nhints:")


def submit_multiples(term, student, number, *factors):
    """Answer each part with a multiple of the student's own number."""
    work = term.open(student, number).work
    a = int(re.search(r"\d+", work.variant.question)[0])
    entered = [[str(factor * a)] for factor in factors]
    return term.attend(student, coursework.submit, number, "sum", work.sheet.uid, entered)


def plan_regrade(term, number):
    return regrading.plan_regrade(term.teach(regrading.load_submissions, number, "sum"))


def regrade(term, number, **options):
    plan = plan_regrade(term, number)
    return term.teach(regrading.apply_regrade, plan, plan.version, **options)


def undo_latest(term, number):
    latest = next(one for one, _ in term.teach(regrading.list_regrades, number, "sum") if not one.undone_at)
    term.teach(regrading.undo_regrade, number, "sum", latest.id)


def list_outdated(term):
    found = term.teach(lambda me: regrading.list_outdated_items(me, me.db.assignments.of_class(me.class_.id)))
    return [(assignment.id, item.exercise) for assignment, item in found]


def get_points(term, *accounts):
    book = term.teach(gradebook.gradebook)
    return [book.total(student.account) for student in accounts]


@pytest.fixture
def scenario(term):
    """Ada was right and used up her attempts. Bo matched the wrong key. The key is now corrected."""
    term.edit_exercise(WRONG_KEY)
    ada, bo, number = term.join("Ada Example"), term.join("Bo Sample"), term.assign(attempts="3")
    for factor in (2, 4, 5):
        submit_multiples(term, ada, number, factor)
    submit_multiples(term, bo, number, 3)
    assert list_outdated(term) == []
    term.edit_exercise()
    return ada, bo, number


def test_the_instructor_is_told_of_a_changed_key(term, scenario):
    assert list_outdated(term) == [(scenario[2], "sum")]


def test_a_preview_lists_every_change_without_storing_it(term, scenario):
    before = term.rows()
    changes = plan_regrade(term, scenario[2]).changes
    assert [
        (one.old.student.name, one.old_score, one.new_score, one.returned_attempts) for one in changes
    ] == [
        ("Ada Example", 0, 1, 2),
        ("Bo Sample", 1, 0, 0),
    ]
    assert term.rows() == before


def test_a_regrade_corrects_the_grades(term, scenario):
    ada, bo, number = scenario
    assert get_points(term, ada, bo) == [0, 10]
    assert regrade(term, number) == 2
    assert get_points(term, ada, bo) == [10, 0]
    assert (list_outdated(term), plan_regrade(term, number).changes) == ([], [])


def test_a_student_keeps_their_numbers_after_the_correction(term, scenario):
    ada, _, number = scenario
    work = term.open(ada, number).work
    assert (len(work.sheet.attempts), work.was_edited, work.has_outdated_marks) == (3, False, True)
    assert work.variant.question == work.sheet.statement.question


def test_a_student_is_told_of_the_regrade(term, scenario):
    ada, _, number = scenario
    regrade(term, number)
    (notice,) = term.open(ada, number).task.regrades
    assert (notice.old_score, notice.new_score, notice.author) == (0, 1, "First Instructor")


def test_a_student_whose_grade_fell_can_go_on(term, scenario):
    _, bo, number = scenario
    regrade(term, number)
    assert submit_multiples(term, bo, number, 2).task.grade.points == 10


def test_a_regrade_can_leave_out_falling_grades(term, scenario):
    ada, bo, number = scenario
    assert regrade(term, number, may_lower=False) == 1
    assert (get_points(term, ada, bo), list_outdated(term)) == ([10, 10], [])


def test_keeping_the_grades_ends_the_notice(term, scenario):
    ada, bo, number = scenario
    plan = plan_regrade(term, number)
    term.teach(regrading.keep_grades, plan, plan.version)
    assert (get_points(term, ada, bo), list_outdated(term)) == ([0, 10], [])


def test_an_override_stands(term, scenario):
    ada, _, number = scenario
    term.teach(gradebook.override, number, ada.account.id, "sum", "7", "")
    regrade(term, number)
    assert get_points(term, ada) == [7]


def test_the_deadline_stands(term, scenario):
    _, bo, number = scenario
    term.wait(days=10)
    regrade(term, number)
    with pytest.raises(Outdated, match="due date has passed"):
        submit_multiples(term, bo, number, 2)


def test_an_undo_restores_every_mark(term, scenario):
    ada, bo, number = scenario
    before = term.rows()["attempts"]
    regrade(term, number)
    undo_latest(term, number)
    assert term.rows()["attempts"] == before
    assert (get_points(term, ada, bo), list_outdated(term)) == ([0, 10], [(number, "sum")])
    assert term.open(ada, number).task.attempts_left == 0


def test_an_undo_keeps_attempts_made_since(term, scenario):
    _, bo, number = scenario
    regrade(term, number)
    submit_multiples(term, bo, number, 2)
    undo_latest(term, number)
    assert [attempt.score for attempt in term.open(bo, number).work.sheet.attempts] == [1, 1]


def test_only_the_latest_regrade_can_be_undone(term, scenario):
    number = scenario[2]
    regrade(term, number)
    term.edit_exercise(("answer: 2 * a", "answer: 4 * a"))
    regrade(term, number)
    first, _ = term.teach(regrading.list_regrades, number, "sum")[-1]
    with pytest.raises(Outdated, match="latest"):
        term.teach(regrading.undo_regrade, number, "sum", first.id)


def test_attempts_that_the_wrong_key_cost_are_given_back(term):
    term.edit_exercise(WRONG_KEY, TWO_PARTS)
    ada, number = term.join("Ada Example"), term.assign(attempts="3")
    for factors in [(2, 7), (4, 7), (6, 7)]:
        submit_multiples(term, ada, number, *factors)
    term.edit_exercise(TWO_PARTS)
    regrade(term, number)
    assert term.open(ada, number).task.attempts_left == 2
    assert submit_multiples(term, ada, number, 2, 5).task.grade.points == 10


def test_a_wider_tolerance_is_regraded(term):
    ada, number = term.join("Ada Example"), term.assign()
    submit_multiples(term, ada, number, 2.06)
    term.edit_exercise(("answer: 2 * a", "tolerance: 0.05\n    answer: 2 * a"))
    assert list_outdated(term) == [(number, "sum")]
    regrade(term, number)
    assert get_points(term, ada) == [10]


def test_a_changed_weight_costs_no_attempt(term):
    term.edit_exercise(TWO_PARTS)
    ada, number = term.join("Ada Example"), term.assign(attempts="2")
    submit_multiples(term, ada, number, 2, 7)
    submit_multiples(term, ada, number, 2, 8)
    term.edit_exercise(TWO_PARTS, ("answer: 2 * a", "weight: 3\n    answer: 2 * a"))
    regrade(term, number)
    assert (get_points(term, ada), term.open(ada, number).task.attempts_left) == ([7.5], 0)


def test_the_same_answer_counts_again_once_the_key_is_corrected(term):
    term.edit_exercise(WRONG_KEY)
    ada, number = term.join("Ada Example"), term.assign()
    submit_multiples(term, ada, number, 2)
    term.edit_exercise()
    first, resent = (submit_multiples(term, ada, number, 2) for _ in range(2))
    assert (first.task.grade.points, resent.task.attempts_used) == (10, 2)


def test_a_stale_preview_regrades_nothing(term):
    term.edit_exercise(WRONG_KEY)
    ada, number = term.join("Ada Example"), term.assign()
    submit_multiples(term, ada, number, 2)
    term.edit_exercise()
    stale = plan_regrade(term, number)
    submit_multiples(term, ada, number, 9)
    before = term.rows()
    for plan in (stale, plan_regrade(term, number)):
        with pytest.raises(Outdated, match="since this preview"):
            term.teach(regrading.apply_regrade, plan, stale.version)
    assert term.rows() == before


def test_answers_to_other_numbers_are_not_regraded(term, scenario):
    term.edit_exercise(("between(10, 9000)", "between(9001, 9900)"))
    plan = plan_regrade(term, scenario[2])
    assert (plan.changes, [one.is_complete for one in plan.regraded]) == ([], [False, False])


def test_a_merged_account_keeps_its_regrade(term, scenario):
    ada, _, number = scenario
    regrade(term, number)
    second = term.join("Ada Again")
    term.teach(students.merge, second.account.id, ada.account.id)
    undo_latest(term, number)
    assert get_points(term, second) == [0]


def test_deleting_the_assignment_deletes_its_regrades(term, scenario):
    regrade(term, scenario[2])
    term.teach(assignments.delete, scenario[2], "Set 1")
    assert term.rows()["regrades"] == term.rows()["grade_changes"] == []


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.integers(2, 4), st.integers(5, 6)), min_size=1, max_size=4, unique=True))
def test_a_regrade_equals_grading_by_the_right_key(term, answers):
    term.edit_exercise(WRONG_KEY, TWO_PARTS)
    label = str(len(term.rows()["assignments"]))
    student, number = term.join(f"Student {label}"), term.assign(f"Set {label}")
    answers = answers[: answers.index((3, 5)) + 1] if (3, 5) in answers else answers
    for factors in answers:
        submit_multiples(term, student, number, *factors)
    term.edit_exercise(TWO_PARTS)
    regrade(term, number)
    expected = [((first == 2) + (second == 5)) / 2 for first, second in answers]
    assert [attempt.score for attempt in term.open(student, number).work.sheet.attempts] == expected


def test_the_page_shows_the_attempt_that_now_has_full_marks(term, scenario):
    ada, _, number = scenario
    regrade(term, number)
    work = term.open(ada, number).work
    assert (work.shown_index, work.shown_attempt.score) == (0, 1)


def test_a_stale_preview_cannot_dismiss_a_later_correction(term, scenario):
    stale = plan_regrade(term, scenario[2])
    term.edit_exercise(("answer: 2 * a", "tolerance: 0.02\n    answer: 2 * a"))
    with pytest.raises(Outdated):
        term.teach(regrading.keep_grades, plan_regrade(term, scenario[2]), stale.version)


def test_a_student_who_saw_the_solution_gets_new_numbers(term):
    term.edit_exercise(WRONG_KEY)
    bo, number = term.join("Bo Sample"), term.assign(solutions="finished")
    seen = submit_multiples(term, bo, number, 3)
    term.edit_exercise()
    regrade(term, number)
    assert seen.shows_solution
    assert term.open(bo, number).work.variant.question != seen.work.variant.question


def test_a_second_correction_returns_the_attempts_that_it_cost(term):
    second_wrong_key = ("answer: 5 * a", "answer: 6 * a")
    term.edit_exercise(WRONG_KEY, TWO_PARTS, second_wrong_key)
    ada, number = term.join("Ada Example"), term.assign(attempts="3")
    for factors in [(2, 7), (4, 7), (6, 7)]:
        submit_multiples(term, ada, number, *factors)
    term.edit_exercise(TWO_PARTS, second_wrong_key)
    regrade(term, number)
    for factors in [(9, 5), (9, 8)]:
        submit_multiples(term, ada, number, *factors)
    term.edit_exercise(TWO_PARTS)
    regrade(term, number)
    assert term.open(ada, number).task.attempts_left == 1
