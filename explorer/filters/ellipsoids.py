"""Ellipses in the plane, {centre + P^½ q : ‖q‖ ≤ 1}. Each function takes batches of shapes P."""

import numpy as np

from explorer.mdp.arrays import Floats


def _trace(shapes: Floats) -> Floats:
    return shapes[..., 0, 0] + shapes[..., 1, 1]


def largest_eigenvalue(shapes: Floats) -> Floats:
    """Of matrices whose eigenvalues are real."""
    half = _trace(shapes) / 2
    determinant = shapes[..., 0, 0] * shapes[..., 1, 1] - shapes[..., 0, 1] * shapes[..., 1, 0]
    return np.asarray(half + np.sqrt((half * half - determinant).clip(0)))


def outer_sum(*shapes: Floats) -> Floats:
    """The ellipse of least trace, in the usual family, that holds the Minkowski sum of these."""
    sizes = [np.sqrt(_trace(shape))[..., None, None] + 1e-150 for shape in shapes]
    return np.asarray(sum(sizes) * sum(shape / size for shape, size in zip(shapes, sizes, strict=True)))


def levels(offsets: Floats, shapes: Floats) -> Floats:
    """At most 1 for an offset from the centre that is inside."""
    return np.asarray((offsets * np.linalg.solve(shapes, offsets[..., None])[..., 0]).sum(axis=-1))


def rim(shape: Floats, points: int = 49) -> Floats:
    """Around the origin, and back to the first point."""
    turns = np.linspace(0, 2 * np.pi, points)
    lengths, axes = np.linalg.eigh(shape)
    return np.asarray(np.column_stack([np.cos(turns), np.sin(turns)]) * np.sqrt(lengths.clip(0)) @ axes.T)
