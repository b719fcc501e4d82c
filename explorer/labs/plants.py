"""What the labs on the hovership and the runner share."""

from collections.abc import Sequence

import numpy as np

from explorer.labs.pictures import (
    Axis,
    Chart,
    Dots,
    Field,
    Mark,
    Region,
    outline,
)
from explorer.labs.settings import Slider
from explorer.learning.measure import History
from explorer.worlds.plant import Plant


def plant_chart(title: str, plant: Plant, regions: Sequence[Region], marks: Sequence[Mark]) -> Chart:
    """Over the states and the actions, with the edge of the true viable set."""
    grids = plant.states, plant.actions
    x, y = (
        Axis(name, grid[0] - 0.01 * np.ptp(grid), grid[-1] + 0.01 * np.ptp(grid))
        for name, grid in zip((plant.state_name, plant.action_name), grids, strict=True)
    )
    return Chart(
        title,
        x,
        y,
        [outline(plant.fine, plant.finely_viable, "ink", "truly viable"), *marks],
        Field(grids, regions),
        room=1.7,
    )


def sample_marks(history: History, count: int) -> list[Mark]:
    states, actions, failed = history.samples(count)
    return [
        Dots(states[~failed], actions[~failed], "accent", "sample", size=6),
        Dots(states[failed], actions[failed], "p-min", "failure", "square", 10),
    ]


def caution_slider() -> Slider:
    doc = "Multiplies the standard deviations that each confidence asks for."
    return Slider(1.0, "Caution", "", doc, bounds=(0, 3), softbounds=(0, 2), step=0.05)
