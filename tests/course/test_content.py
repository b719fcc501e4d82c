"""The built-in course. Each answer is worked out again from what the student is shown, without the solver."""

import math
import re
from collections import Counter

import pytest

from explorer.course.boards import Board
from explorer.course.cases import solve_case
from tests.course.by_hand import Grid, geometric, threshold

SEEDS = range(1000, 1012)


class Shown:
    """A variant's statement, as a student reads it."""

    def __init__(self, variant):
        statement = variant.statement
        self.text = " ".join(" ".join([statement.question, *statement.asks]).replace("−", "-").split())
        self.rows, self.cell = statement.map, statement.labels

    def __call__(self, before):
        return float(re.search(rf"(?<![a-z_]){re.escape(before)}\s*\$?(-?\d+\.?\d*)", self.text)[1])

    @property
    def settings(self):
        return self(r"\gamma ="), self("c ="), self("R_g =") if "R_g =" in self.text else 0

    def grid(self, *settings):
        return Grid(self.rows, *settings)


def painted(cells):
    return [f"{row},{column}" for row, column in cells]


def doomed_cells(it):
    return [painted(it.grid().doomed)]


def count_the_exits(it):
    return [it.grid().measure(it.cell[label]) for label in "AB"]


def price_a_fall(it):
    return [it.grid(*it.settings).values(it("p ="))[it.cell["A"]]]


def one_slip(it):
    return [it(r"\varepsilon =") * (1 - it.grid().measure(it.cell["A"]) / 5)]


def break_even(it):
    grid = it.grid(*it.settings)
    return [grid.values(1e9)[0, 0], threshold(lambda p: not grid.flagged(p))]


def the_condition(it):
    grid = it.grid(*it.settings)
    return list(grid.sides_of_zb(it("p =")))


def compute_p_star(it):
    grid = it.grid(*it.settings)
    return [grid.longest_fall, grid.p_star(it("V ="))]


def certify_from_bounds(it):
    gamma, c, _ = it.settings
    worst, fall = -c * geometric(gamma, it("at most")), int(re.search(r"to (\d+) steps", it.text)[1])
    return [worst, (c / gamma - worst) / gamma**fall]


def prove_theorem_1(it):
    futures = it(r"\inf V =") - it(r"\sup V_p =")
    return [None, it("R_{Q_V} =") - it("R_{Q_U} =") + it(r"\gamma =") * futures]


def prove_lemma_2(it):
    gamma, pay, p = it(r"\gamma ="), it("**earns**"), it("p =")
    grid = it.grid(gamma, -pay)
    bound = pay * geometric(gamma, grid.longest_fall + 1) - p * gamma**grid.longest_fall
    return [None, bound, max(-p, *(grid.values(p)[cell] for cell in grid.doomed))]


def between_the_thresholds(it):
    grid = it.grid(*it.settings)
    p_z = threshold(lambda p: float.__lt__(*grid.sides_of_zb(p)))
    return [p_z, p_z * 0.99]


def break_the_guarantee(it):
    grid = it.grid(*it.settings)
    p_star = grid.p_star(it("V ="))
    return [p_star, p_star * 1.01 if grid.flagged(p_star * 1.01, it(r"\varepsilon =")) else ["impossible"]]


def cart_and_wall(it):
    u, wall, x = it("b ="), it("L ="), it("At $x =")

    def time_to_wall(v):
        times = (step * v / u / 20_000 for step in range(20_001))
        return next((t for t in times if x + v * t - u * t * t / 2 >= wall), None)

    return [threshold(lambda v: time_to_wall(v) is not None), time_to_wall(it(f"({x:g},"))]


def keep_a_margin(it):
    grid = it.grid()
    return [painted(grid.invariant({x for x in grid.kernel if grid.measure(x) > it(r"\Lambda >")}))]


def spot_the_flags(it):
    return [painted(it.grid(it(r"\gamma ="), it("c ="), 1).flagged(it("p =")))]


def multiplier(it):
    gamma, walk, fall = it(r"\gamma ="), it("walk to the dock |"), it("step off the ledge |")
    budget, p = it(r"\eta ="), it("p =")
    lotteries = (q / 1e4 for q in range(10_001) if q / 1e4 * gamma <= budget)
    risk = gamma if fall - p * gamma > walk else 0
    return [
        p + it("s =") * (risk - budget),
        (fall - walk) / gamma,
        max(q * fall + (1 - q) * walk for q in lotteries),
    ]


def shelf(it):
    tau, rest, fall = it(r"\tau ="), it("L =") / it("v ="), it("T_f =")
    return [tau * math.expm1(-rest / tau), tau * (2 - math.exp(-rest / tau)) * math.exp(fall / tau) - tau]


def chain(it):
    grid = it.grid(*it.settings)
    worst = min(grid.values(1e9)[cell] for cell in grid.kernel)
    return [threshold(lambda p: not grid.flagged(p)), grid.p_star(worst)]


def change_the_reward(it):
    p_min = it(r"p_{\min} =")
    return [p_min * it("multiplied by"), p_min - it("b =") / (1 - it(r"\gamma ="))]


@pytest.mark.parametrize("number", range(19))
def test_an_answer_worked_out_by_hand_earns_full_marks(course, number):
    without_labs = [one for one in course.exercises.values() if not course.lessons[one.lesson].lab]
    assert len(without_labs) == 19
    exercise = without_labs[number]
    solve = globals()[exercise.id.removeprefix("test-").replace("-", "_")]
    for seed in SEEDS:
        variant = exercise.variant(seed)
        for part, answer in zip(variant.parts, solve(Shown(variant)), strict=False):
            if answer is not None:
                entered = answer if isinstance(answer, list) else [repr(answer)]
                assert part.mark(part.read(entered)).credit == 1, (seed, part.ask, answer, part.model)


def test_the_course_has_its_shape(course):
    levels = Counter(exercise.level for exercise in course.exercises.values())
    assert levels == {"easy": 4, "medium": 4, "hard": 4, "practice": 39}
    assert len(course.cards) >= 40
    assert [bool(lesson.lab) for lesson in course.path] == [False] * 6 + [True] * 16
    for lesson in course.path[:6]:
        blocks = [*lesson.body, *(block for one in lesson.predictions for block in one.reveal)]
        assert lesson.question.endswith("?")
        assert lesson.predictions
        assert any(isinstance(block, Board) and block.controls for block in blocks)
        assert course.cards_of(lesson.id)
        assert any(exercise.level != "practice" for exercise in course.exercises_of(lesson.id))
    assert all(exercise.hints for exercise in course.exercises.values())


def test_two_students_get_different_numbers_and_a_seed_gives_the_same(course):
    for exercise in course.exercises.values():
        assert len({exercise.variant(seed).essence for seed in SEEDS}) >= 9
        assert exercise.variant(5).draw == exercise.variant(5).draw


@pytest.mark.parametrize("slip", [0, 0.2])
def test_a_cases_risk_is_the_slope_of_its_value_and_sums_its_chances_of_failing(slip):
    case = solve_case("lake", slip=slip, penalty=0.7, living_cost=2, discount=0.8)
    slope = (case.value(case.start) - case.at(penalty=0.7001).value(case.start)) / 0.0001
    chances = [case.chance_of_failure(case.start, steps) for steps in range(120)]
    assert case.risk(case.start) == pytest.approx(slope, rel=1e-6)
    assert sum(0.2 * 0.8**t * chance for t, chance in enumerate(chances)) == pytest.approx(slope, rel=1e-6)


def test_with_nothing_to_fail_on_zb_has_no_left_side():
    assert solve_case(["S.G"]).zb_left is None
