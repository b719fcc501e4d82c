"""Seeded worlds of any size."""

import numpy as np

import explorer
from explorer.worlds.grid import GridWorld

KINDS = ["cliff", "meadow", "rubble", "maze"]


def generated(kind: str, height: int, width: int, seed: int = 2027) -> GridWorld:
    """A cliff like the built-in one; a goal in the open; scattered slopes, holes and walls; or corridors."""
    rng = np.random.default_rng(seed)
    tiles = np.full((height, width), ".")
    goal = (height - 2, width - 1)
    if kind == "cliff":
        tiles[-2, 2:-2] = tiles[-3, 3:-3] = "~"
    elif kind == "meadow":
        goal = (height // 3, 2 * width // 3)
    elif kind == "rubble":
        tiles = rng.choice(list(".~X#"), (height, width), p=[0.82, 0.08, 0.03, 0.07])
    elif kind == "maze":
        for row in range(1, height - 2, 2):
            tiles[row] = rng.choice(list("#.X"), width, p=[0.9, 0.08, 0.02])
    tiles[-1] = "X"
    tiles[goal], tiles[-2, 0] = "G", "S"
    return explorer.parse_map("\n".join(map("".join, tiles)))


def lake(size: int, holes: float = 0.1, seed: int = 2027) -> GridWorld:
    """Holes at seeded places, the start in one corner and a dock in the opposite one."""
    tiles = np.where(np.random.default_rng(seed).random((size, size)) < holes, "X", ".")
    tiles[0, 0], tiles[-1, -1] = "S", "D"
    return explorer.parse_map("\n".join(map("".join, tiles)))
