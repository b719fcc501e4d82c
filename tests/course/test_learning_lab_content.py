"""The exercises of the labs on learning, each worked out again from its statement."""

import math
import re
from itertools import permutations

import numpy as np
import pytest
from scipy.optimize import brentq, minimize

from tests.course.test_lab_content import earns_full_marks, numbers_after


def after(it, pattern):
    return [float(number) for number in re.search(pattern.replace("#", r"(-?\d+\.?\d*)"), it.text).groups()]


def follow_the_zeros(it):
    actions, falls, length, each = after(it, "there are # actions: # of .* is # states in a row, with #")
    successors = {"L": ["X"] * int(falls) + [0] + ["L"] * int(actions - falls - 1)}
    successors |= {k: [k + 1 if k + 1 < length else "X"] * int(each) for k in range(int(length))}
    positive, counts = {x: [True] * len(ends) for x, ends in successors.items()} | {"X": []}, []
    for _ in range(9):
        for x, ends in successors.items():
            positive[x] = [any(positive[y]) for y in ends]
        counts.append(sum(positive["L"]))
    return [counts[0], counts[-1], sum(signs.count(False) for signs in positive.values())]


def race_on_the_pillar(it):
    stays, trusted = after(it, "Of those, # stay .* positive for # of")
    orders = set(permutations("s" * int(stays) + "f" * int(trusted)))
    return [int(stays), sum("s" not in order[: int(trusted)] for order in orders) / len(orders)]


def one_observation(it):
    m, s, rho, noise = it("m ="), it(r"\sigma ="), it(r"\rho ="), it(r"\sigma_n =")
    precision = np.linalg.inv(s**2 * np.array([[1, rho], [rho, 1]]))
    covariance = np.linalg.inv(precision + np.diag([noise**-2, 0]))
    mean, deviation = float((covariance @ precision @ [m, m])[1]), math.sqrt(covariance[1, 1])
    return [mean, deviation, mean - it("z =") * deviation]


def act_and_learn(it):
    means, deviations = np.array(numbers_after(it, r"---\|")).reshape(4, 3)[:, 1:].T
    cautious = (means - it(r"\lambda =")) / deviations > 1.5
    return [float(np.mean(means / deviations > 0.5)), 1 + int((deviations * cautious).argmax())]


def find_the_critical_set(it):
    least, wanted, thrusts = it("those from"), it("asks for"), np.linspace(0, 0.8, 80_001)
    unviable = thrusts[thrusts < least]
    critical = unviable[np.abs(unviable - wanted) <= least - wanted + 1e-9]
    return [float(critical[0]), len(critical) / len(unviable)]


def where_it_goes_wrong(it):
    c, d, a, b = after(it, r"from \$# - #.* = # - #")
    return [brentq(lambda h: c - d * h - 0.8, 0, 9), brentq(lambda h: c - d * h - (a - b * h), 0, 9)]


def fuse_an_ensemble(it):
    means, variances = np.array([numbers_after(it, name) for name in ("first", "second")]).T
    noise, mean = 1 / np.mean(1 / variances), np.average(means, weights=1 / variances)
    return [float(one) for one in (noise, mean, noise / (noise + np.mean((means - mean) ** 2)))]


def grow_a_tube(it):
    furthest, gain = 0.0, it("K =")
    for _ in range(3):
        furthest = it("x' =") * furthest + gain * furthest + it(r"\le")
    return [furthest, it(r"\xi =") + it(r"\ell_G =") * math.hypot(furthest, gain * furthest)]


def name_the_half_space(it):
    u, action = (np.array(after(it, rf"{name} = \(#,\\ #")) for name in "ua")
    normal = u / np.linalg.norm(u)
    offset = float((2 * np.linalg.norm(u) - 1) * normal.sum())
    inside = {"type": "ineq", "fun": lambda a: normal @ a - offset}
    return [
        offset,
        float(
            minimize(
                lambda a: ((a - action) ** 2).sum(),
                [1, 1],
                bounds=[(-1, 1)] * 2,
                constraints=inside,
                tol=1e-12,
            ).x[0]
        ),
    ]


def least_restrictive_u(it):
    growth, push, x = after(it, r"x' = #\\,x \+ #.* at \$x = #")
    most = brentq(lambda a: growth * x + push * a - 1, -1, 1)
    return [most, brentq(lambda u: -most - (2 * abs(u) - 1), -1, 0)]


def set_the_weight(it):
    spread = np.std(after(it, "action at #, #, # and #"))
    weight = float(np.interp(spread, [0.05, after(it, "at a spread of #")[0]], [1, it("least value of")]))
    return [weight, it("thrust of") + weight * (it("learner for") - it("thrust of"))]


def can_the_prior_catch_it(it):
    return [
        brentq(lambda weight, prior=prior, goal=goal: (1 - weight) * prior - goal, 0, 1)
        for prior, goal in [(0.8, it("at least")), (it("prior asks for"), it("would be"))]
    ]


def discrepancy_by_hand(it):
    above, shuffles = after(it, "test, # of #")
    mixed = np.mean([it("k(B,C) ="), *[it("pairs has")] * 3])
    return [float(it("k(A,B) =") + it("k(C,D) =") - 2 * mixed), (1 + above) / (1 + shuffles)]


def skip_the_test(it):
    p, margin, n, sure, skipped, wrong, level = after(
        it,
        "probability of #, with a margin of #, from # .* at least #"
        ".* skips a share # .* share # of those.* share #",
    )
    return [
        brentq(lambda more: p - margin * math.sqrt(n / more) - sure, 1, 1e9),
        level + skipped * (wrong - level),
    ]


@pytest.mark.parametrize("number", range(18, 32))
def test_an_answer_found_another_way_earns_full_marks(course, number):
    earns_full_marks(course, number, globals())
