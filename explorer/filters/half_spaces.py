"""Dyna-SAuR's filter (arXiv 2604.25508): the closest action in a box that lies in a half-space."""

import numpy as np

from explorer.mdp.arrays import Floats


def half_space(u: Floats) -> tuple[Floats, float]:
    """The w and b of wᵀa ≥ b, for u in the unit ball without its centre."""
    length = float(np.hypot.reduce(np.abs(u)))
    normal = u / length
    return normal, (2 * length - 1) * float(np.abs(normal).sum())


def project(action: Floats, normal: Floats, offset: float) -> Floats:
    """Exactly. The answer is clip(a + τw) for some τ ≥ 0, and wᵀ of that is piecewise linear in τ."""
    moves = np.abs(normal) > 1e-15
    corners = np.unique(np.append(0.0, ((np.sign(normal) - action)[moves] / normal[moves])))
    path = (action + corners[:, None] * normal).clip(-1, 1)
    return np.array([np.interp(offset, path @ normal, coordinate) for coordinate in path.T])
