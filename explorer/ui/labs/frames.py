"""All that a lab's page shows for one set of settings, worked out in steps."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import numpy as np

from explorer.cliff.solution import action_bits
from explorer.course import prose
from explorer.labs.lab import Lab
from explorer.labs.pictures import Board, Chart, Picture, Scene, Words
from explorer.labs.result import Progress, Result
from explorer.labs.settings import Settings
from explorer.ui.json_text import to_json
from explorer.ui.labs.chart_data import chart_data
from explorer.ui.labs.controls import states


def frame_steps(lab: Lab[Any], name: str, result: Result[Any]) -> Iterator[Progress | str]:
    """The last step gives the frame of the view with this name, as JSON."""
    view = lab.views[name]
    yield from view.steps(result)
    yield to_json(
        {
            "view": name,
            "link": lab.link(result.settings, name),
            "settings": states(result),
            "unused": sorted(result.unused(name)),
            "verdict": asdict(view.verdict(result)),
        }
        | _scene(view.scene(result))
    )


def progress_report(lab: Lab[Any], name: str, settings: Settings, step: Progress) -> str:
    """With the link to `settings`, the view's controls, and the scene so far if there is one."""
    waiting = lab.result(settings)
    controls = {
        "view": name,
        "settings": states(waiting, is_done=False),
        "unused": sorted(waiting.unused(name)),
    }
    sketch = {"sketch": _scene(lab.views[name].scene(step.draft()))} if step.draft else {}
    progress = {"doing": step.doing, "share": step.share}
    return to_json({"progress": progress, "link": lab.link(settings, name), "controls": controls} | sketch)


def _scene(scene: Scene) -> dict[str, Any]:
    return {
        "pictures": [_picture(picture) for picture in scene.pictures],
        "figures": list(scene.figures.items()),
        "film": scene.film and asdict(scene.film),
        "sharesKey": scene.shares_key,
    }


def _picture(picture: Picture) -> dict[str, Any]:
    common = {"title": picture.title, "room": picture.room, "isBanner": picture.is_banner}
    if isinstance(picture, Chart):
        return common | {"kind": "chart"} | chart_data(picture)
    if isinstance(picture, Board):
        is_random = picture.world.mdp().has_random_moves
        key = ["atRisk" if entry == "doomed" and is_random else entry for entry in picture.key]
        return common | {
            "kind": "board",
            "scene": _board_scene(picture),
            "key": key,
            "click": picture.click,
        }
    assert isinstance(picture, Words)
    return common | {"kind": "words", "html": str(prose.render(prose.parse(picture.markdown)))}


def _board_scene(board: Board) -> dict[str, Any]:
    world = board.world
    flagged = [] if board.flagged is None else np.flatnonzero(board.flagged).tolist()
    scene = {
        "rows": world.rows,
        "states": world.states,
        "actions": world.actions,
        "timeToFailure": board.time_to_failure,
        "hasRandomMoves": world.mdp().has_random_moves,
        "isEstimate": board.measure_is_estimate,
        "kernelIsFinal": board.kernel_is_final,
        "measure": board.measure,
        "values": board.values,
        "valuesMean": board.values_mean,
        "actionValues": board.action_values,
        "best": None if board.arrows is None else action_bits(board.arrows),
        "bestMeans": board.arrows_mean,
        "chances": board.chances,
        "critical": None if board.critical is None else action_bits(board.critical),
        "flags": {
            str(x): f"Flagged: this cell is viable, but a {board.arrows_mean} move leaves the kernel."
            for x in flagged
        },
        "marks": {
            f"{row},{column}": mark
            for mark, marked in board.marks.items()
            for row, column in world.cells[marked].tolist()
        },
        "path": world.cells[list(board.path)],
    }
    return {key: value for key, value in scene.items() if value is not None}
