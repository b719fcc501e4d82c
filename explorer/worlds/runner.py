"""The spring-loaded inverted pendulum (SLIP) of Heim and others, from one apex of its flight to the next."""

import math
from functools import cache, partial

import numpy as np

from explorer.mdp.arrays import Floats, Mask
from explorer.mdp.jit import compiled, inlined
from explorer.worlds.plant import Plant

GRAVITY, SPRING = 9.81, 8200 / 80
ENERGY = GRAVITY * 0.85 + 5.5**2 / 2
"""Per unit of mass, as is SPRING. The leg is 1 long."""
_TICK, _MOST_TICKS = 0.002, 2500


@cache
def runner(spring: float = SPRING) -> Plant:
    grids = np.linspace(0.1, 1, 180), np.linspace(-10, 70, 161)
    return Plant(
        "share of energy that is height", "leg angle, degrees", grids, partial(stride, spring=spring)
    )


def stride(shares: Floats, angles: Floats, spring: float = SPRING) -> tuple[Floats, Mask]:
    ends = _strides(np.array(shares, float), np.radians(angles), spring)
    return ends, ends < 0


@compiled
def _strides(shares: Floats, angles: Floats, spring: float) -> Floats:
    for i in range(len(shares)):
        shares[i] = _stride(shares[i], angles[i], spring)
    return shares


@inlined
def _pull(spring: float, x: float, y: float) -> tuple[float, float]:
    """On the body, with the foot at the origin."""
    stretch = spring * (1 / math.sqrt(x * x + y * y) - 1)
    return stretch * x, stretch * y - GRAVITY


@compiled
def _stride(share: float, angle: float, spring: float) -> float:
    """−1 if the foot starts underground, or the body reaches the ground or reverses."""
    x = -math.sin(angle)
    y = math.cos(angle)
    drop = share * ENERGY / GRAVITY - y
    if drop < 0:
        return -1.0
    forward, upward = math.sqrt(2 * ENERGY * max(0.0, 1 - share)), -math.sqrt(2 * GRAVITY * drop)
    for _ in range(_MOST_TICKS):
        # A Runge-Kutta-Nyström step, of the fourth order.
        ax, ay = _pull(spring, x, y)
        bx, by = _pull(
            spring, x + _TICK / 2 * forward + _TICK**2 / 8 * ax, y + _TICK / 2 * upward + _TICK**2 / 8 * ay
        )
        cx, cy = _pull(
            spring, x + _TICK * forward + _TICK**2 / 2 * bx, y + _TICK * upward + _TICK**2 / 2 * by
        )
        x += _TICK * forward + _TICK**2 / 6 * (ax + 2 * bx)
        y += _TICK * upward + _TICK**2 / 6 * (ay + 2 * by)
        forward += _TICK / 6 * (ax + 4 * bx + cx)
        upward += _TICK / 6 * (ay + 4 * by + cy)
        if y <= 0 or forward <= 0:
            return -1.0
        length = math.sqrt(x * x + y * y)
        if length >= 1:
            # The last step ran past the lift-off, where the spring would have let go.
            late = min(_TICK, (length - 1) * length / max(x * forward + y * upward, 1e-9))
            forward -= _pull(spring, x, y)[0] * late / 2
            return 1 - forward * forward / (2 * ENERGY) if upward > 0 else -1.0
    return -1.0
