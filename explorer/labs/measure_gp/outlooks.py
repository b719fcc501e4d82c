"""What the learner is given on each system. The numbers were chosen on seeds from 100 on."""

from functools import cache

import numpy as np

from explorer.learning.gaussian_process import Prior
from explorer.learning.measure import Outlook
from explorer.worlds.hovership import hovership
from explorer.worlds.plant import Plant
from explorer.worlds.runner import SPRING, runner

SYSTEMS = {"hovership": "Hovership", "runner": "SLIP runner"}
SAMPLES = {"hovership": 250, "runner": 500}
_WRONG_SPRING = 0.8 * SPRING


def plant_of(system: str) -> Plant:
    return hovership() if system == "hovership" else runner()


@cache
def outlook_of(system: str) -> Outlook:
    if system == "hovership":
        nothing = np.zeros((len(hovership().states), len(hovership().actions)))
        return Outlook(
            Prior((0.4, 1.4), 0.75, 0.1), nothing, (1.8, 0.6, 0.8), (0.85, 0.85), (0.92, 0.95), (0.0, 0.02)
        )
    from scipy.ndimage import gaussian_filter

    guess = 1.6 * gaussian_filter(runner(_WRONG_SPRING).measure, 1.4, mode="nearest") - 0.013
    return Outlook(
        Prior((0.076, 3.3), 0.09, 0.02), guess, (0.45, 38, 0.11), (0.69, 0.93), (0.89, 0.93), (0.104, 0.07)
    )
