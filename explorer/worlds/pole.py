"""A pole on a motor, which loses its grip as the pole leans. A state is the angle and its rate."""

import numpy as np

from explorer.mdp.arrays import Floats, Mask

LIMIT = 0.8
"""It fails past this angle, in radians."""
TICK, GRIP = 0.1, 0.48
NOISE_RADIUS = 2.0
"""The noise is even on a disc of so many standard deviations."""
RANGES = np.array([LIMIT, 2.0, 1.0])
"""Of the angle, the rate and the input, each way."""


def drift(states: Floats, inputs: Floats) -> Floats:
    angle, rate = states[..., 0], states[..., 1]
    rate = rate + TICK * (6 * np.sin(angle) + 4 * inputs / (1 + (angle / GRIP) ** 12))
    return np.stack([angle + TICK * rate, rate], axis=-1)


def noise_scales(states: Floats) -> Floats:
    """It shakes more at speed."""
    return np.asarray(np.array([0.0015, 0.004]) * np.sqrt(1 + states[..., 1:] ** 2))


def in_a_disc(count: int, rng: np.random.Generator) -> Floats:
    turn = 2 * np.pi * rng.random(count)
    return np.asarray(np.sqrt(rng.random((count, 1))) * np.column_stack([np.cos(turn), np.sin(turn)]))


def swing(states: Floats, inputs: Floats, rng: np.random.Generator) -> tuple[Floats, Mask]:
    ends = drift(states, inputs) + noise_scales(states) * NOISE_RADIUS * in_a_disc(len(states), rng)
    return ends, np.abs(ends[:, 0]) > LIMIT
