"""Random small models with whole-number odds, and their risks in rational arithmetic."""

from fractions import Fraction
from itertools import product

import numpy as np
from hypothesis import strategies as st

from explorer.mdp.model import FiniteMDP


class Exact:
    """`odds[x][a]` lists (weight, state). State 0 is the failure."""

    def __init__(self, odds, slip):
        self.states = range(len(odds))
        own = [[self._row(pair) for pair in pairs] for pairs in odds]
        self.rows = [
            [
                [(1 - slip) * row[y] + slip * sum(one[y] for one in rows) / len(rows) for y in self.states]
                for row in rows
            ]
            for rows in own
        ]
        shape = len(odds), max(map(len, odds)), max(len(pair) for pairs in odds for pair in pairs)
        successors, chances = np.zeros(shape, int), np.zeros(shape)
        for x, pairs in enumerate(odds):
            for a, pair in enumerate(pairs):
                for i, (weight, y) in enumerate(pair):
                    successors[x, a, i], chances[x, a, i] = y, weight / sum(weight for weight, _ in pair)
        self.mdp = FiniteMDP.build(
            successors,
            0,
            np.arange(len(odds)) == 0,
            probabilities=chances,
            available=chances.any(axis=2),
            slip=float(slip),
        )

    def _row(self, pair):
        total = sum(weight for weight, _ in pair)
        return [Fraction(sum(weight for weight, to in pair if to == y), total) for y in self.states]

    def eventual(self, policy):
        chain = [rows[a] for rows, a in zip(self.rows, policy, strict=True)]
        reach = {0}
        for _ in self.states:
            reach |= {x for x in self.states if any(chain[x][y] for y in reach)}
        inner = sorted(reach - {0})
        system = [[int(x == y) - chain[x][y] for y in inner] + [chain[x][0]] for x in inner]
        for i in range(len(inner)):
            pivot = [entry / system[i][i] for entry in system[i]]
            system = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in system]
            system[i] = pivot
        solved = {0: Fraction(1)} | {x: row[-1] for x, row in zip(inner, system, strict=True)}
        return [solved.get(x, Fraction(0)) for x in self.states]

    def policies(self, allowed=None):
        return product(
            *(
                [a for a in range(len(rows)) if allowed is None or allowed[x, a]] if x else [0]
                for x, rows in enumerate(self.rows)
            )
        )

    def least_eventual(self):
        return [min(risks) for risks in zip(*map(self.eventual, self.policies()), strict=True)]

    def within(self, steps):
        risks = [Fraction(x == 0) for x in self.states]
        for _ in range(steps):
            risks = [min(np.dot(row, risks) for row in self.rows[x]) if x else 1 for x in self.states]
        return risks


@st.composite
def exact_models(draw, weights=(1, 1, 2, 3, 7, 1000)):
    random, count = draw(st.randoms(use_true_random=True)), draw(st.integers(3, 6))

    def pair():
        return [(random.choice(weights), random.randrange(count)) for _ in range(random.choice([1, 2, 3, 3]))]

    odds = [[pair() for _ in range(random.choice([1, 2, 2]))] for _ in range(count)]
    if random.random() < 0.8:
        odds[-1] = [[(1, count - 1)]]
    return Exact(odds, random.choice([0, 0, Fraction(1, 10), Fraction(1, 10**9)]))
