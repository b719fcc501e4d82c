from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import InputError
from explorer.course.practice import read_answers
from explorer.course.questions import TYPES
from explorer.course.sources import CourseError
from tests.course.samples import documented_parts, exercise, with_part

EXAMPLES = documented_parts()


def posed(text, seed=0):
    return exercise(with_part(text)).variant(seed).parts[0]


def marked(part, *entered):
    return part.mark(part.read([str(one) for one in entered]))


def test_the_manual_and_the_built_in_course_each_use_every_type(course):
    used = {part.type for one in course.exercises.values() for part in one.parts}
    assert set(EXAMPLES) == used == set(TYPES)


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("200", ["198", "202", "2e2", "400/2"], ["197.9", "202.1", "-200"]),
        ("0", ["0", "0.001", "-0.001"], ["0.0011"]),
        ("0.02", ["2%", "0.021"], ["0.0211", "0"]),
        ("300\nwhole: true", ["300", "300.0", "0.1*3000"], ["299", "301"]),
    ],
)
def test_a_number_is_right_within_its_tolerance(answer, right, wrong):
    part = posed(f"type: number\nask: A\nanswer: {answer}")
    assert [marked(part, text).credit for text in right + wrong] == [1] * len(right) + [0] * len(wrong)


def test_a_known_wrong_number_is_named():
    part = posed(EXAMPLES["number"])
    assert marked(part, "7.34").credit == 1
    assert marked(part, "7.34*0.9^2").misconceptions == ["delay-forgotten"]
    assert marked(part, "-7.34").feedback == ["Check the sign."]
    assert marked(part, "7.5").feedback[0].startswith("Close")
    assert marked(part, "70").feedback == []


def test_a_fraction_is_no_answer_to_a_count():
    with pytest.raises(InputError, match="whole number"):
        marked(posed("type: number\nask: A\nanswer: 3\nwhole: true"), "2.5")


def test_multiple_choice_gives_part_credit_and_none_for_ticking_everything():
    options = "".join(f"\n  - {{text: o{i}, why: w{i}, correct: {i < 2}}}" for i in range(5))
    part = posed(f"type: choice\nask: A\nseveral: true\nshuffle: false\noptions:{options}")
    credits = [marked(part, *ticks).credit for ticks in [(0, 1), (0,), (0, 1, 2), (2,), range(5)]]
    assert credits == pytest.approx([1, 1 / 2, 2 / 3, 0, 0])
    assert "w1" not in str(marked(part, 0, 2))
    assert "w2" in str(marked(part, 0, 2))


@pytest.mark.parametrize("entered", [[], ["0", "1"], ["2"], ["-1"], ["0", "0"], ["x"]])
def test_a_single_choice_takes_one_of_its_options(entered):
    part = posed("type: choice\nask: A\noptions: [{text: a, why: b, correct: true}, {text: c, why: d}]")
    with pytest.raises(InputError):
        part.read(entered)


def test_the_right_option_is_not_always_in_one_place():
    assert len({tuple(posed(EXAMPLES["choice"], seed).model) for seed in range(20)}) == 3


PAINT = posed(EXAMPLES["paint"])


@given(st.sets(st.sampled_from(sorted(PAINT.paintable)), min_size=1))
def test_only_the_exact_painting_earns_full_marks(cells):
    assert (marked(PAINT, *cells).credit == 1) == (cells == {"3,0", "3,1"})


def test_a_painting_gets_part_credit_and_counts_but_no_places():
    assert marked(PAINT, "3,0").credit == 0.5
    assert marked(PAINT, *PAINT.paintable).credit == 0
    assert marked(PAINT, "3,0", "0,0").feedback == ["1 cell missing and 1 too many."]
    assert PAINT.difference(["3,0", "0,0"]) == {"3,0": "right", "3,1": "missed", "0,0": "extra"}
    with pytest.raises(InputError, match="cannot be painted"):
        marked(PAINT, "4,0")


def test_every_order_that_respects_the_graph_is_right_and_no_other():
    part = posed(EXAMPLES["order"])
    name = {str(i): text.split()[0] for i, text in enumerate(part.offered)}
    answers = [answer for size in range(1, 5) for answer in permutations(name, size)]
    right = {tuple(map(name.get, answer)) for answer in answers if marked(part, *answer).credit == 1}
    assert right == {("Staying", "S", "So"), ("S", "Staying", "So")}
    position = {word: i for i, word in name.items()}
    assert marked(part, position["S"], position["So"], position["Staying"]).credit == pytest.approx(2 / 3)
    assert marked(part, *part.model, position["The"]).misconceptions == ["reward-for-viability"]


def test_the_solver_judges_a_design():
    part = posed(EXAMPLES["design"])
    assert [marked(part, p).credit for p in ("3.02", "3,03", "5.9", "6")] == [0, 1, 1, 0]
    assert marked(part, "6").misconceptions == ["already-proved"]
    assert marked(part, "1").feedback == ["At your penalty, 2 cells are flagged."]
    assert marked(part, "4", "impossible").credit == 0
    with pytest.raises(InputError, match="from 0 to 1000"):
        marked(part, "2000")


def test_a_mark_outlives_feedback_that_cannot_be_worded():
    part = posed(EXAMPLES["design"].replace("len(yours.flagged)", "1 / yours.penalty"))
    assert (marked(part, "0").credit, marked(part, "0").feedback) == (0, [])
    with pytest.raises(InputError, match="division by zero"):
        part.audit()


def test_a_value_in_an_exponent_is_raised_whole():
    assert posed("type: number\nanswer: 1\nask: $x^<< 10 >>$ _<< 2 >>_").ask == "$x^{10}$ _2_"


def test_a_design_can_be_impossible(course):
    parts = [course.exercises["break-the-guarantee"].variant(seed).parts[1] for seed in range(20)]
    for part in parts:
        case = part.board.case
        assert marked(part, "1", "impossible").credit == (case.p_min < case.p_star)
    assert {part.model == ["impossible"] for part in parts} == {True, False}


def test_free_text_stays_out_of_the_score(course):
    variant = course.exercises["prove-theorem-1"].variant(0)
    order, number, words = variant.parts
    assert marked(words, "anything").credit is None
    assert variant.score([marked(order, *order.model), marked(number, "1e6"), marked(words, "x")]) == 2 / 3


def two_parts(follows):
    first = "type: number\nask: A\nanswer: 10"
    second = f"  - type: number\n    ask: B\n    answer: 1000\n    follows: {follows}\n"
    return exercise(with_part(first) + second).variant(0)


@pytest.mark.parametrize(
    ("answers", "credits"),
    [
        ([10, 1000], [1, 1]),
        ([10.09, 10.09**3], [1, 1]),
        ([12, 1728], [0, 0.5]),
        ([12, 1000], [0, 1]),
        ([12, 1500], [0, 0]),
        ([0, 0], [0, 0]),
        ([1e200, 5], [0, 0]),
    ],
)
def test_one_mistake_costs_once_but_nonsense_earns_nothing(answers, credits):
    assert [mark.credit for mark in two_parts("given[0] ** 3").marks(answers)] == credits


def test_what_follows_from_the_right_answers_must_be_right():
    with pytest.raises(CourseError, match="gives 100, and not 1000"):
        two_parts("given[0] ** 2")


def test_a_percentage_without_its_sign_is_no_probability():
    part = posed("type: number\nask: A\nanswer: 0.12\nprobability: true")
    assert marked(part, "12%").credit == 1
    with pytest.raises(InputError, match="end it with %"):
        marked(part, "12")


def test_free_text_can_be_left_blank_only_beside_a_graded_part():
    number, text = posed(EXAMPLES["number"]), posed(EXAMPLES["explain"])
    assert read_answers([number, text], [["2"], [" "]]) == [2, ""]
    with pytest.raises(InputError, match="Write a sentence"):
        read_answers([text], [[" "]])
