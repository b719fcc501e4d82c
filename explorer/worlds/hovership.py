"""The hovership of Heim and others (arXiv 1910.02835): gravity grows as it nears the ground."""

import math
from functools import lru_cache, partial

import numpy as np

from explorer.mdp.arrays import Floats, Mask
from explorer.mdp.jit import compiled, inlined
from explorer.worlds.plant import Plant

CEILING, FULL_THRUST, WEIGHT = 2.0, 0.8, 0.1
KERNEL_START = CEILING - math.atanh(FULL_THRUST - WEIGHT) / 0.75
"""With no payload."""
_SUBSTEPS = 5


@lru_cache(maxsize=64)
def hovership(payload: float = 0.0) -> Plant:
    grids = np.linspace(0, CEILING, 201), np.linspace(0, FULL_THRUST, 161)
    return Plant("height", "thrust", grids, partial(hover, payload=payload))


def hover(heights: Floats, thrusts: Floats, payload: float = 0.0, hold: float = 1.0) -> tuple[Floats, Mask]:
    """For `hold` seconds. It fails below the ground."""
    ends = _hover(np.array(heights, float), thrusts - WEIGHT - payload, hold / _SUBSTEPS)
    return ends, ends < 0


@inlined
def _climb(height: float, lift: float) -> float:
    return lift - max(0.0, math.tanh(0.75 * (CEILING - height)))


@compiled
def _hover(heights: Floats, lifts: Floats, tick: float) -> Floats:
    for i in range(len(heights)):
        height, lift = heights[i], lifts[i]
        for _ in range(_SUBSTEPS):
            first = _climb(height, lift)
            second = _climb(height + tick / 2 * first, lift)
            third = _climb(height + tick / 2 * second, lift)
            fourth = _climb(height + tick * third, lift)
            height = min(CEILING, height + tick / 6 * (first + 2 * second + 2 * third + fourth))
        heights[i] = height
    return heights
