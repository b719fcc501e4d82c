"""An independent solver in exact rational arithmetic. It shares no code with the product.

It is written straight from the definitions: dense linear systems, and no tolerance anywhere.
"""

import math
from fractions import Fraction
from functools import cache

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1), "stay": (0, 0)}


def exact(number):
    return number if isinstance(number, Fraction) else Fraction(str(number))


class Oracle:
    def __init__(self, rows, discount=0.9, slip=0, living_cost=1, goal_reward=1):
        self.tiles = {(r, c): t for r, row in enumerate(rows) for c, t in enumerate(row) if t != "#"}
        self.live = [cell for cell, tile in self.tiles.items() if tile != "X"]
        self.discount, self.slip = exact(discount), exact(slip)
        self.reward = {
            x: exact(goal_reward) if self.tiles[x] in "GD" else -exact(living_cost) for x in self.live
        }
        self.moves = {
            x: {a: self._move(x, a) for a in STEPS if (self.tiles[x], a) != ("~", "up")} for x in self.live
        }
        self.kernel = set(self.live)
        while lost := {x for x in self.kernel if not self.kernel & set(self.moves[x].values())}:
            self.kernel -= lost
        self.doomed = set(self.tiles) - self.kernel
        self.lines = cache(self._optimal_lines)

    def _move(self, x, action):
        def step(cell, by):
            target = (cell[0] + by[0], cell[1] + by[1])
            return target if target in self.tiles else cell

        if self.tiles[x] == "D":
            return x
        y = step(x, STEPS[action])
        return step(y, STEPS["down"]) if self.tiles[x] == "~" and self.tiles[y] != "X" else y

    def time_to_failure(self, x):
        return 0 if self.tiles[x] == "X" else 1 + max(map(self.time_to_failure, self.moves[x].values()))

    def _outcomes(self, x, action, moves, slip):
        return [(y, slip / len(moves[x]) + (1 - slip) * (a == action)) for a, y in moves[x].items()]

    def _evaluate(self, policy, moves, slip):
        """Gain and risk of every cell, by Gauss-Jordan elimination."""
        rows = {}
        for x, action in policy.items():
            row = rows[x] = {x: Fraction(1), "gain": self.reward[x], "risk": Fraction(0)}
            for y, chance in self._outcomes(x, action, moves, slip):
                if y in policy:
                    row[y] = row.get(y, 0) - self.discount * chance
                else:
                    row["risk"] += self.discount * chance
        for x, row in rows.items():
            pivot = row.pop(x)
            for key in row:
                row[key] /= pivot
            for other in rows.values():
                if factor := other.pop(x, 0):
                    for key, value in row.items():
                        other[key] = other.get(key, 0) - factor * value
        return {x: (rows[x]["gain"], rows[x]["risk"]) if x in rows else (0, 1) for x in self.tiles}

    def _action_value(self, x, action, values, moves, slip):
        ahead = sum(chance * values[y] for y, chance in self._outcomes(x, action, moves, slip))
        return self.reward[x] + self.discount * ahead

    def _optimise(self, worth, moves, slip):
        policy = {x: "stay" if "stay" in moves[x] else next(iter(moves[x])) for x in moves}
        while True:
            lines = self._evaluate(policy, moves, slip)
            better = {
                x: max(moves[x], key=lambda a: (worth(*lines[moves[x][a]]), a == policy[x])) for x in moves
            }
            if better == policy:
                return lines
            policy = better

    def _optimal_lines(self, penalty):
        """At an infinite penalty, the least risk comes first and the gain breaks ties."""
        if penalty == math.inf:
            return self._optimise(lambda gain, risk: (-risk, gain), self.moves, self.slip)
        return self._optimise(lambda gain, risk: gain - penalty * risk, self.moves, self.slip)

    def values(self, penalty):
        penalty = exact(penalty)
        return {x: gain - penalty * risk for x, (gain, risk) in self.lines(penalty).items()}

    def action_values(self, penalty):
        values = self.values(penalty)
        return {
            x: {a: self._action_value(x, a, values, self.moves, self.slip) for a in self.moves[x]}
            for x in self.live
        }

    def optimal_actions(self, penalty):
        return {x: [a for a in q if q[a] == max(q.values())] for x, q in self.action_values(penalty).items()}

    def flagged(self, penalty):
        best = self.optimal_actions(penalty)
        return sorted(x for x in self.kernel if any(self.moves[x][a] in self.doomed for a in best[x]))

    def constrained_values(self):
        fenced = {x: {a: y for a, y in self.moves[x].items() if y in self.kernel} for x in self.kernel}
        lines = self._optimise(lambda gain, _: gain, fenced, 0)
        return {x: lines[x][0] for x in self.kernel}

    def breakpoints(self):
        """Every kink of the summed values, by intersecting tangents (Eisner and Severance)."""

        def tangent(penalty):
            return tuple(map(sum, zip(*self.lines(penalty).values(), strict=True)))

        def between(left, right):
            if left[1] == right[1]:
                return set()
            penalty = Fraction(left[0] - right[0]) / (left[1] - right[1])
            middle = tangent(penalty)
            if middle[0] - penalty * middle[1] == left[0] - penalty * left[1]:
                return {penalty}
            return between(left, middle) | between(middle, right)

        return sorted({Fraction(0)} | between(tangent(Fraction(0)), tangent(math.inf)))

    def unsafe_penalties(self):
        """Between kinks all action values are lines, so the middle of each piece speaks for it."""
        points = self.breakpoints()
        intervals = []
        for start, end in zip(points, [*points[1:], math.inf], strict=True):
            if self.flagged(start):
                inside = 2 * start + 1 if end == math.inf else (start + end) / 2
                reach = end if self.flagged(inside) else start
                first = intervals.pop()[0] if intervals and intervals[-1][1] == start else start
                intervals.append((first, reach))
        return intervals
