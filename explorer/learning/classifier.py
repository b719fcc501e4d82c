"""A kernel classifier with a confidence bound, after Baumann and Schön (arXiv 2401.05876).

It is a conditional mean embedding: kernel ridge regression on each class's indicator, which is a Gaussian
process's mean. A reading is a whole number from 0.
"""

import math
from dataclasses import dataclass

import numpy as np

from explorer.learning.gaussian_process import GaussianProcess, Prior
from explorer.mdp.arrays import Floats, Ints

PRIOR = Prior((6.0, 1.0), 1.0, 0.5)
NORM = 2.0
"""What is assumed of each class's probability, as a function of the reading: a bound on its kernel norm."""


@dataclass(frozen=True, eq=False)
class Classifier:
    chances: Floats
    """By class and reading."""
    margins: Floats
    """By reading. With the stated confidence, no chance is further than this from the truth."""

    def sure_of(self, least: float) -> Ints:
        """By reading, the class whose chance is surely `least` or more, and otherwise −1."""
        is_sure = self.chances.max(axis=0) - self.margins >= least
        return np.where(is_sure, self.chances.argmax(axis=0), -1).astype(np.int32)


def classifier(counts: Ints, confidence: float) -> Classifier:
    """From how often each class gave each reading."""
    totals, axes = counts.sum(axis=0), (np.arange(counts.shape[1], dtype=float), np.zeros(1))
    processes = [GaussianProcess(PRIOR, axes, len(totals)) for _ in counts]
    for process, hits in zip(processes, counts, strict=True):
        for reading in np.flatnonzero(totals):
            process.observe((float(reading), 0.0), hits[reading] / totals[reading], int(totals[reading]))
    # An indicator's noise is ½-sub-Gaussian, which is the prior's noise, so the two cancel in β.
    beta = NORM + math.sqrt(processes[0].log_determinant + 2 * math.log(len(counts) / (1 - confidence)))
    return Classifier(np.array([one.mean[:, 0] for one in processes]), beta * processes[0].deviation[:, 0])
