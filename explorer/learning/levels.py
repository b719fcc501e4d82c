"""What is known of an opponent's level: a belief, which moves both ways, and a floor, which only rises."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from explorer.mdp.arrays import Floats


@dataclass(frozen=True, eq=False)
class Knowledge:
    belief: Floats
    floor: int = 0

    @classmethod
    def none(cls, levels: int) -> Self:
        return cls(np.full(levels, 1 / levels))

    def after(self, likelihoods: Floats, confidence: float) -> Knowledge:
        """The floor leaves a level once the higher ones average 1/(1 − confidence) times its likelihood.

        By Ville's inequality, it ever passes the true level with a probability of 1 − confidence at most.
        """
        belief, floor = self.belief * likelihoods / (self.belief @ likelihoods), self.floor
        while floor + 1 < len(belief) and belief[floor] <= (1 - confidence) * belief[floor + 1 :].mean():
            floor += 1
        return Knowledge(belief, floor)
