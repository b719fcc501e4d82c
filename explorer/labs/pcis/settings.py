from explorer.labs.demands import BOUNDS, DemandSettings, allowed_risk
from explorer.labs.settings import Choice, Stepper, Whole


class InvariantSettings(DemandSettings):
    round = Stepper(0, "Round", "k", "How many times the predecessor has been taken.", bounds=(0, 10**5))
    bound = Choice(BOUNDS, "Bound", "Where β comes from.")
    stage = Stepper(0, "Stage", "j", "How many of the N steps have been taken.", bounds=(0, 9))
    cells = Whole(
        100,
        "Lattice cells",
        "",
        "How finely the hilltop is divided.",
        bounds=(2, 2000),
        softbounds=(10, 1000),
    )
    lattice_risk = allowed_risk(0.25, 0.6, 0.01)
    lipschitz = Choice(
        {"subtracted": "Subtracted", "left-out": "Left out"},
        "Lipschitz margin",
        "Whether a cell allows for its edges being worse than its centre.",
    )
