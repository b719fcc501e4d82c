"""The boards in lessons and questions. A frame holds the layers that were asked for, and no others."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, Field

from explorer.cliff.analysis import Analysis, analyse
from explorer.cliff.journeys import intended_path
from explorer.cliff.settings import DECLARED, DEFAULTS, read_setting
from explorer.cliff.state import parse_small_map
from explorer.cliff.verdict import after_round, verdict
from explorer.course.boards import Board, Layer, Setting
from explorer.course.questions.design import parse_slider_value
from explorer.errors import InputError
from explorer.figures import counted
from explorer.mdp.arrays import Mask
from explorer.safety.viability import NEVER, margin_kernel
from explorer.store.records import Statement
from explorer.ui.board import board_scene
from explorer.ui.cliff.formulas import condition
from explorer.ui.cliff.frames import outcome
from explorer.ui.cliff.ruler import ruler
from explorer.ui.cliff.sliders import build_slider_states, slider
from explorer.ui.json_text import to_json
from explorer.ui.requests import Reply, Request, json_reply
from explorer.worlds.grid import ACTIONS, Cell

_NEEDS: dict[str, set[str]] = {
    "timeToFailure": {"kernel"},
    "measure": {"measure"},
    "values": {"values"},
    "actionValues": {"values", "arrows"},
    "best": {"arrows"},
    "critical": {"flags", "arrows"},
    "flags": {"flags"},
    "path": {"path"},
}
_Stage = Annotated[int, Field(ge=0, le=1000)]


class _Wish(BaseModel):
    map: str
    show: list[Layer]
    settings: dict[Setting, str]
    round: _Stage | None = None
    margin: _Stage | None = None
    answer_settings: list[Setting] = []
    """Those that answer a design question, and so must stay within their sliders."""


def frame_view(request: Request) -> Reply:
    wish = request.payload(_Wish)
    settings = dict(DEFAULTS)
    for name, text in wish.settings.items():
        try:
            settings[name] = (parse_slider_value if name in wish.answer_settings else read_setting)(
                name, text
            )
        except InputError as error:
            return json_reply({"notices": [{"key": name, "text": str(error)}]})
    analysis = analyse(parse_small_map(wish.map), **settings)
    return json_reply(_frame(analysis, wish.show, wish.round, wish.margin))


def board_data(board: Board, is_answer: bool = False) -> str:
    """All that <live-board> needs to start."""
    analysis = board.case.analysis
    stages = {name: 0 for name in board.controls if name not in DECLARED}
    wish = {
        "map": str(analysis.world),
        "show": board.show,
        "settings": {name: repr(value) for name, value in analysis.settings.items()},
        "answer_settings": board.controls if is_answer else [],
    }
    return to_json(
        {
            "wish": wish | stages,
            "sliders": [_slider(name, analysis) for name in board.controls],
            "labels": _by_cell(board.labels),
            "frame": _frame(analysis, board.show, stages.get("round"), stages.get("margin")),
        }
    )


def build_static_board_data(board: Board) -> str:
    """`board_data` without the controls, for a question that is only looked back on."""
    return board_data(replace(board, controls=[], show=[layer for layer in board.show if layer != "ruler"]))


def stored_board_data(statement: Statement) -> str | None:
    """A bare map, which needs no solving. None if it is not one, as in an imported file that was edited."""
    try:
        rows = parse_small_map("\n".join(statement.map)).rows
    except InputError:
        return None
    frame = {"scene": {"rows": rows}, "lines": []}
    return to_json({"wish": {}, "sliders": [], "labels": _by_cell(statement.labels), "frame": frame})


def _by_cell(labels: Mapping[str, Cell]) -> dict[str, str]:
    """The board writes a label into its SVG, so an imported one is held to what an author can write."""
    return {f"{row},{column}": label[:2] for label, (row, column) in labels.items() if label.isalnum()}


def _slider(name: str, analysis: Analysis) -> dict[str, Any]:
    if name in DECLARED:
        return slider(name)
    last, hint = {
        "round": (analysis.t_f + 1, "How many times the cells without a way out have been removed."),
        "margin": (len(ACTIONS) - 1, "The number of viable actions to stay above."),
    }[name]
    return {
        "name": name,
        "label": name.capitalize(),
        "help": hint,
        "stops": [(i, str(i)) for i in range(last + 1)],
    }


def _frame(
    analysis: Analysis, show: Collection[str], round_: int | None, margin: int | None
) -> dict[str, Any]:
    path = intended_path(analysis)
    layers = set(show)
    scene = {
        key: value for key, value in board_scene(analysis, path).items() if _NEEDS.get(key, layers) <= layers
    }
    settings, lines = build_slider_states(analysis), []
    if round_ is not None:
        times = analysis.viability.time_to_failure
        scene["timeToFailure"] = np.where(times > round_, NEVER, times)
        lines.append(after_round(times, round_))
    if margin is not None:
        wide, kept = analysis.viability.measure > margin, margin_kernel(analysis.mdp, margin)
        scene["marks"] = _marked(analysis, wide, "lost") | _marked(analysis, kept, "kept")
        cells = counted(int(wide.sum()), "cell")
        lines.append(f"Λ > {margin} holds in {cells}, and from {kept.sum()} of them it can be kept for ever.")
    if "flags" in layers and "verdict" not in layers:
        flagged = len(analysis.unsafe_states)
        lines.append(
            f"Unsafe: {counted(flagged, 'cell')} flagged." if flagged else "Safe: no cell is flagged."
        )
    if "path" in layers:
        lines.append(f"{outcome(analysis.settings, path)}.")
    for name, stage in {"round": round_, "margin": margin}.items():
        settings[name] = {"position": stage, "text": str(stage)}
    frame = {"scene": scene, "settings": settings, "lines": lines, "notices": []}
    extras: dict[str, Any] = {"verdict": verdict, "ruler": ruler, "zb": condition}
    return frame | {layer: draw(analysis) for layer, draw in extras.items() if layer in layers}


def _marked(analysis: Analysis, states: Mask, mark: str) -> dict[str, str]:
    return {f"{row},{column}": mark for row, column in analysis.world.cells[states].tolist()}
