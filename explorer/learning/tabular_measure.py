"""Learning the safety measure in a table, after Heim and others (arXiv 1910.02835)."""

from dataclasses import dataclass

import numpy as np

from explorer.mdp.arrays import Ints, Mask
from explorer.mdp.jit import compiled
from explorer.mdp.model import FiniteMDP


@dataclass(frozen=True, eq=False)
class Flips:
    """Only the sign of an estimate is ever read, so a run is the samples at which one changed."""

    first: Mask
    samples: Ints
    pairs: Ints
    """Each as one number: state × actions + action."""
    is_failure: Mask
    """Whether the sample itself failed."""

    def positive(self, flips: int) -> Mask:
        odd = np.bincount(self.pairs[:flips], minlength=self.first.size) % 2 == 1
        return np.asarray(self.first ^ odd.reshape(self.first.shape))


def learn_measure(mdp: FiniteMDP, first: Mask, tries: Ints, start: int | None, length: int) -> Flips:
    """`tries` are the pairs to sample. With a `start` they only pick actions, in walks of that `length`."""
    found = _learn(
        np.ascontiguousarray(mdp.successors[:, :, 0]),
        mdp.available,
        mdp.failure,
        first.copy(),
        tries,
        -1 if start is None else start,
        length,
    )
    return Flips(first, found[:, 0], found[:, 1], found[:, 2] > 0)


@compiled
def _learn(
    successors: Ints, available: Mask, failure: Mask, positive: Mask, tries: Ints, start: int, length: int
) -> Ints:
    actions = positive.shape[1]
    flips, count, here, age = np.empty((len(tries), 3), np.int32), 0, start, 0
    for sample in range(len(tries)):
        x, a = divmod(tries[sample], actions)
        x = x if start < 0 else here
        if available[x, a]:
            y = successors[x, a]
            # After a failure 0, and otherwise the count of positive actions at the next state.
            estimate = 0 if failure[y] else positive[y].sum()
            if (estimate > 0) != positive[x, a]:
                positive[x, a] = estimate > 0
                flips[count, 0], flips[count, 1], flips[count, 2] = sample + 1, x * actions + a, failure[y]
                count += 1
            here, age = (start, 0) if failure[y] or age + 1 == length else (y, age + 1)
    return flips[:count].copy()
