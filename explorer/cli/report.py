"""An analysis as text for a terminal."""

import textwrap
from typing import cast

from explorer.cliff.analysis import Analysis, Uncertified
from explorer.cliff.journeys import intended_path
from explorer.cliff.verdict import count_penalty_digits, verdict
from explorer.figures import counted, figure
from explorer.worlds.grid import Cell, GridWorld, Tile
from explorer.worlds.world import World

type _Found = Analysis[World] | Uncertified
_MOST_DRAWN_ROWS, _MOST_DRAWN_COLUMNS = 60, 30
_MOST_LISTED_CELLS = 12
_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "stay": "o"}


def report(analysis: _Found) -> str:
    world = analysis.world
    settings = ", ".join(
        f"{name.replace('_', ' ')} {figure(value, 10)}"
        for name, value in analysis.settings.items()
        if isinstance(world, GridWorld) or name not in ("living_cost", "goal_reward")
    )
    paragraphs = [*_verdict(analysis), *analysis.notes]
    parts = [f"{world.title}; {settings}", "\n".join(textwrap.fill(text, 100) for text in paragraphs)]
    if world.rows and len(world.rows) <= _MOST_DRAWN_ROWS and len(world.rows[0]) <= _MOST_DRAWN_COLUMNS:
        parts.append(_board(analysis))
        if isinstance(world, GridWorld):
            parts.append(f"From S the agent {intended_path(cast(Analysis, analysis)).outcome}.")
    else:
        why = "is too large to draw" if world.rows else "cannot be drawn"
        parts.append(f"The board {why} here; --json has every cell.")
    return "\n\n".join([*parts, _table(analysis)])


def _verdict(analysis: _Found) -> list[str]:
    if isinstance(analysis, Analysis):
        words = verdict(analysis)
        return [f"{words.headline} {words.reason}", words.remark]
    flagged = len(analysis.unsafe_states)
    penalty = figure(analysis.settings["penalty"], count_penalty_digits(analysis))
    if flagged:
        return [
            f"Unsafe at p = {penalty}. "
            f"From {counted(flagged, 'viable cell')} a best move can leave the kernel."
        ]
    return [f"At p = {penalty}, no best move can leave the kernel."] if analysis.kernel_size else []


def _board(analysis: _Found) -> str:
    flagged = set(analysis.unsafe_states)
    lines = [["", *map(str, range(analysis.world.shape[1]))]]
    for r, row in enumerate(analysis.world.rows):
        moves = [
            f"{tile}{'!' if (r, c) in flagged else ' '}{''.join(_ARROWS[action] for action in actions or [])}"
            for c, (tile, actions) in enumerate(zip(row, analysis.optimal_actions[r], strict=True))
        ]
        values = ["" if tile == Tile.WALL else figure(analysis.values[r, c]) for c, tile in enumerate(row)]
        lines += [[str(r), *moves], ["", *values]]
    width = 2 + max(len(entry) for line in lines for entry in line)
    drawn = [
        f"{label:>2}  {''.join(entry.ljust(width) for entry in line)}".rstrip() for label, *line in lines
    ]
    return "\n".join(
        [*drawn, "", "Each cell: its tile, ! if flagged, every best move (o is stay), and its value."]
    )


def _table(analysis: _Found) -> str:
    computed = analysis.unsafe_penalties is not None
    intervals = " and ".join(
        f"[{_number(start)}, {_number(end)}]".replace("∞]", "∞)")
        for start, end in analysis.unsafe_penalties or []
    )
    rows = [
        ("p_min", _number(analysis.p_min) if computed else "not computed", "infimum of the safe penalties"),
        ("p_Z", _number(analysis.p_z), "(Zb) holds above it, without slip"),
        ("p*", _number(analysis.p_star), "the theorem's bound, without slip"),
        ("p_sep", _number(analysis.p_separation), "V_p marks off the kernel above it, without slip"),
        ("T_f", str(analysis.t_f), "longest time to failure"),
        ("R_XU", _number(analysis.r_xu), "best reward while doomed, at least 0"),
        ("R_QU", _number(analysis.r_qu), "best reward of an unviable move"),
        ("R_QV", _number(analysis.r_qv), "worst reward of a viable move"),
        ("inf V", _number(analysis.inf_v), "worst constrained value in the kernel"),
        ("sup V_p", _number(analysis.sup_vp), "best value outside the kernel, without slip"),
        ("kernel", f"{analysis.kernel_size:,}", "viable cells"),
    ]
    width = max(len(value) for _, value, _ in rows)
    return "\n".join(
        [
            *(f"{name:<8} {value:>{width}}  {meaning}" for name, value, meaning in rows),
            "",
            f"Unsafe penalties: {(intervals or 'none') if computed else 'not computed'}",
            f"Flagged cells (row, column): {_cells(analysis.unsafe_states)}",
        ]
    )


def _number(value: float | None) -> str:
    return "none" if value is None else figure(value, 7)


def _cells(cells: list[Cell]) -> str:
    listed = " ".join(map(str, cells[:_MOST_LISTED_CELLS])) or "none"
    return f"{listed} and {len(cells) - _MOST_LISTED_CELLS:,} more" if cells[_MOST_LISTED_CELLS:] else listed
