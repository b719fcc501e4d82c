"""The exercises that go with the labs, each worked out again from its statement by brute force."""

import math
import re
from itertools import count, product

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.optimize import brentq, linprog

from tests.course.test_content import SEEDS, Shown, painted


def row(it, name):
    return [
        float(cell)
        for cell in re.search(rf"\| {name} \| (\S+) \| (\S+)", it.text).groups()
        if cell[-1].isdigit()
    ]


def kernel_rounds(it):
    grid = it.grid()
    sets = [set(grid.next)]
    while len(sets) < 2 or sets[-1] != sets[-2]:
        sets.append({x for x in sets[-1] if sets[-1].intersection(grid.next[x])})
    k = int(it("that round"))
    return [painted(sets[k - 1] - sets[k]), len(sets) - 1]


def sweep_by_hand(it):
    grid = it.grid(*it.settings)

    def value(x, steps):
        if x not in grid.next or not steps:
            return 0 if x in grid.next else -it("p =")
        return grid.reward[x] + grid.gamma * max(value(y, steps - 1) for y in grid.next[x])

    return [value(it.cell["A"], 3), next(k for k in range(999) if grid.gamma**k <= it("at most"))]


def plans_on_the_shelf(it, x, fall_time, tau):
    def worth(begin, end):
        return quad(lambda t: math.exp(-t / tau), begin, end)[0]

    edge = x / it("v =")
    fall = worth(edge, edge + fall_time) - worth(0, edge) - it("p =") * math.exp(-(edge + fall_time) / tau)
    return -worth(0, it("L =") / it("v =") - edge), fall


def stay_or_fall(it):
    stay, fall = plans_on_the_shelf(it, it("x ="), it("T_f ="), it(r"\tau ="))
    return [stay, fall, [str(int(fall > stay))]]


def longest_safe_fall(it):
    stay, fall = plans_on_the_shelf(it, 0, 2, 1e9)
    longest = brentq(lambda time: np.subtract(*plans_on_the_shelf(it, 0, time, it(r"\tau ="))), 0, 99)
    return [longest, fall + it("p =") - stay]


def whose_penalty(it):
    gamma = it(r"\gamma =")
    for_ever = sum(gamma**t for t in range(999))
    return [it("q =") * for_ever, (it("q =") - it("r_F =")) * for_ever, 1 / gamma ** it("lasts")]


def find_the_gap(it):
    def best(p):
        return max(gain - p * it(r"\gamma =") ** step for gain, step in (row(it, "rich"), row(it, "slow")))

    return [brentq(lambda p: best(p) - it(r"\inf V ="), 0, 1e6), best(it("At $p ="))]


def soft_backup(it):
    alpha, worths = it(r"\alpha ="), np.array([row(it, name)[0] for name in ("left", "stay", "right")])

    def earned(q):
        policy = np.exp(q / alpha) / np.exp(q / alpha).sum()
        return float(policy @ (q - alpha * np.log(policy))), float(policy[-1])

    return [*earned(worths), earned(worths[:2])[0]]


def price_of_delta(it):
    def penalty(steps, chance):
        def excess(p):
            odds = math.exp(
                (it("G =") - it(r"\gamma =") ** steps * p - it(r"Q_{\text{safe}} =")) / it(r"\alpha =")
            )
            return odds / (odds + it("n =")) - chance

        return brentq(excess, 0, 1e4)

    delta = it(r"\delta =")
    return [penalty(it("t ="), 1 / (1 + it("n ="))), penalty(it("t ="), delta), penalty(1, delta)]


def read_the_dual(it):
    gains, risks = np.array([row(it, name) for name in ("bold", "wary", "safe")]).T
    budget, p = it(r"\eta ="), it("at $p =")
    found = linprog(-gains, [risks], [budget], [[1, 1, 1]], [1])
    return [float((gains - p * (risks - budget)).max()), float(-found.ineqlin.marginals[0]), -found.fun]


def tune_by_hand(it):
    before, now = map(float, re.search(r"from (\S+) to (\S+)\. ", it.text).groups())
    total = it("I =") + it("s =") * (now - it(r"\eta ="))
    return [total, total + it("K_P =") * (now - it(r"\eta =")) + it("K_D =") * max(0, now - before)]


def filter_the_push(it):
    x, v, most = it("x ="), it("v ="), it(r"u_{\max} =")

    def h(x, v, braking=most):
        return it("L =") - x - v * v / (2 * braking)

    push = brentq(
        lambda u: (h(x + 1e-7 * v, v + 1e-7 * u) - h(x, v)) / 1e-7 + it(r"\kappa =") * h(x, v), -most, most
    )
    return [h(x, v), push, brentq(lambda wind: h(x, v, most - wind), 0, most - 1e-9)]


def forgiven_crash(it):
    distances = np.array([it(rf"\ell_{state} =") for state in "ABC"])

    def value(gamma):
        values = distances
        for _ in range(9):
            values = (1 - gamma) * distances + gamma * np.minimum(distances, values[[1, 2, 2]])
        return float(values[0])

    return [value(1), (discounted := value(it(r"\gamma ="))), [str(int(discounted < 0))]]


def numbers_after(it, start):
    return [
        float(cell) for cell in re.findall(r"-?\d+\.?\d*", re.search(rf"{start} \|([-\d.| ]+)", it.text)[1])
    ]


def stay_for_two_steps(it):
    moves = [
        [numbers_after(it, "wait")[:2]] * 2,
        [numbers_after(it, name)[:2] for name in ("cling", "climb")],
    ]
    plans = [np.array([moves[0][a], moves[1][a]]) for a in range(2)]
    a, b = np.max([(first @ second).sum(axis=1) for first, second in product(plans, plans)], axis=0).tolist()
    return [b, a]


def enough_samples(it):
    def margin(n):
        return brentq(lambda gap: it("d =") * math.exp(-2 * n * gap**2) - (1 - it(r"\eta =")), 0, 9)

    room = it(r"\varepsilon =") - it("left the set") / it("n =")
    return [margin(it("n =")), brentq(lambda n: margin(n) - room, 1, 1e9)]


def wait_or_dash(it):
    moves = [numbers_after(it, name) for name in ("wait", "dash")]

    def swept(risk, sweeps):
        for _ in range(sweeps):
            risk = min(fails + stays * risk for fails, _, stays in moves)
        return risk

    return [swept(0, int(it("H ="))), swept(1, 999)]


def label_the_figures(it):
    unsafe = np.zeros((int(it("You watch")), int(it("episodes, for"))))
    for episode, step in enumerate(re.search(r"at steps (\d+) and (\d+)", it.text).groups()):
        unsafe[episode, int(step) - 1 :] = 1
    failed = unsafe.max(axis=1)
    again = sum((1 - failed.mean()) ** k * failed.mean() for k in range(int(it("a failure in"))))
    return [float(figure) for figure in (unsafe.mean(), np.mean((it("q =") - failed) ** 2), again)]


def who_gets_the_credit(it):
    values = {name: numbers_after(it, rf"\| {name}")[0] for name in ("down", "up", "jump", "walk")}

    def updated(here, there):
        old, target = max(map(values.get, here)), -1 + it(r"\gamma =") * max(map(values.get, there))
        return (1 - it(r"\alpha =")) * old + it(r"\alpha =") * target

    return [updated(["down", "up"], ["jump", "walk"]), updated(["up"], ["walk"])]


def spend_the_budget(it):
    leave, stay = it("*leave* fails with probability"), it("a step fails with probability")

    def risk(stays):
        return stay + (1 - stay) * risk(stays - 1) if stays else leave

    regret = risk(1) - risk(0)
    allowed = next(k for k in count() if leave + (k + 1) * regret > it(r"\delta ="))
    assert risk(allowed) <= it(r"\delta =")
    return [regret, allowed, risk(allowed)]


def earns_full_marks(course, number, solvers):
    with_labs = [one for one in course.exercises.values() if course.lessons[one.lesson].lab]
    assert len(with_labs) == 32
    exercise = with_labs[number]
    for seed in SEEDS:
        variant = exercise.variant(seed)
        answers = solvers[exercise.id.replace("-", "_")](Shown(variant))
        for part, answer in zip(variant.parts, answers, strict=False):
            entered = answer if isinstance(answer, list) else [repr(answer)]
            assert part.mark(part.read(entered)).credit == 1, (seed, part.ask, answer, part.model)


@pytest.mark.parametrize("number", range(18))
def test_an_answer_found_another_way_earns_full_marks(course, number):
    earns_full_marks(course, number, globals())
