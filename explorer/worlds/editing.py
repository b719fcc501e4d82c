"""Edits to a map. Each returns a new world, which still has exactly one start."""

from explorer.errors import InputError
from explorer.worlds.grid import Cell, GridWorld, Tile


def painted(world: GridWorld, tile: Tile, cell: Cell) -> GridWorld:
    """Painting the start moves it, and nothing else can cover it."""
    if not all(0 <= index < size for index, size in zip(cell, world.shape, strict=True)):
        raise InputError(f"Cell {cell} is outside the map.")
    if cell == world.start and tile not in (Tile.START, Tile.FLOOR):
        raise InputError("The start cannot be painted over. Paint it somewhere else first.")
    if tile == Tile.START:
        return GridWorld(_with(_with(world.rows, world.start, Tile.FLOOR), cell, tile))
    return world if cell == world.start else GridWorld(_with(world.rows, cell, tile))


def resized(world: GridWorld, height: int, width: int) -> GridWorld:
    """Rows come and go at the top and columns at the right, since slopes lead to the bottom."""
    if height < 1 or width < 1:
        raise InputError("A map needs at least one row and one column.")
    added = height - world.shape[0]
    rows = tuple(row[:width].ljust(width, Tile.FLOOR) for row in ("",) * added + world.rows[-height:])
    start = max(0, world.start[0] + added), min(width - 1, world.start[1])
    return GridWorld(_with(rows, start, Tile.START))


def _with(rows: tuple[str, ...], cell: Cell, tile: Tile) -> tuple[str, ...]:
    row, column = cell
    return (*rows[:row], rows[row][:column] + tile + rows[row][column + 1 :], *rows[row + 1 :])
