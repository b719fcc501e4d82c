"""A ball on a hilltop: a linear MDP with a continuous state.

The slope and a push aim it at GROWTH·x + u. It lands near one of the two knots around that aim, picked in
proportion to their hat functions φ, with Gaussian noise. So E[p(x')] = φ(x, u)·θ for every p, exactly.
"""

import numpy as np

from explorer.mdp.arrays import Floats

EDGE = 1.0
"""It falls off past ±EDGE."""
GROWTH = 1.2
PUSHES = {"left": -0.25, "none": 0.0, "right": 0.25}
NOISE = 0.08
_SPACING = 0.25
KNOTS = _SPACING * np.arange(-6, 7)
LIPSCHITZ = GROWTH / _SPACING
"""Of φ(x, u)·θ in x, for any θ between 0 and 1. It follows from the features alone."""


def features(places: Floats) -> Floats:
    """By place, push and knot."""
    aims = GROWTH * places[:, None] + np.array(list(PUSHES.values()))
    hats: Floats = (1 - np.abs(aims[:, :, None] - KNOTS) / _SPACING).clip(0)
    return hats


def lattice(cells: int) -> Floats:
    """The centres of equal cells that cover the safe states."""
    return EDGE * ((2 * np.arange(cells) + 1) / cells - 1)


def landings(cells: int) -> Floats:
    """From each knot, the chance of landing in each cell, and last of all off the hill."""
    from scipy.special import ndtr

    below = ndtr((np.linspace(-EDGE, EDGE, cells + 1) - KNOTS[:, None]) / NOISE)
    return np.column_stack([np.diff(below, axis=1), below[:, 0] + (1 - below[:, -1])])
