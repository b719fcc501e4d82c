"""Probabilistic controlled invariant sets: exact, learned, and on a lattice."""

from explorer.labs.lab import Lab, Try, View
from explorer.labs.pcis import hill_scenes, repeat_scenes, scenes
from explorer.labs.pcis.result import InvariantSets
from explorer.labs.pcis.settings import InvariantSettings

_DEMAND = ["samples", "steps", "risk", "confidence"]
_LEARNED = (InvariantSets.history, InvariantSets.attempt)

LAB = Lab(
    order=70,
    title="Invariant sets",
    question="What can data certify?",
    summary="Grow a safe set from samples, check it on fresh ones, and count how often the check is fooled.",
    settings=InvariantSettings,
    result=InvariantSets,
    views={
        "exact": View(
            "The exact set",
            ["round", "steps", "risk", "slip", "world"],
            scenes.exact_verdict,
            scenes.exact_scene,
            [InvariantSets.history],
        ),
        "certify": View(
            "Grow and certify",
            [*_DEMAND, "bound", "seed"],
            scenes.certify_verdict,
            scenes.certify_scene,
            _LEARNED,
            more=["slip", "world"],
        ),
        "actions": View(
            "Safe moves",
            ["stage", *_DEMAND],
            scenes.actions_verdict,
            scenes.actions_scene,
            _LEARNED,
            more=["bound", "seed", "slip", "world"],
        ),
        "lattice": View(
            "On a lattice",
            ["cells", "samples", "steps", "lattice_risk", "lipschitz", "seed"],
            hill_scenes.hill_verdict,
            hill_scenes.hill_scene,
            [InvariantSets.hill],
            more=["confidence"],
        ),
        "repeat": View(
            "Repeat it",
            [*_DEMAND, "bound", "seed"],
            repeat_scenes.repeat_verdict,
            repeat_scenes.repeat_scene,
            [InvariantSets.trials],
            more=["slip", "world"],
        ),
    },
    tries=(
        Try(
            "Allow a risk of just 0.01, and play the rounds. Why can even the top row not stay?",
            "risk=0.01&steps=1",
        ),
        Try(
            "The data certify only part of the exact set. How many samples does the rest take?",
            "view=certify&risk=0.05",
        ),
        Try(
            "Leave out the Lipschitz margin on a coarse lattice. Where is the certificate wrong?",
            "view=lattice&cells=10&lipschitz=left-out&samples=1000000",
        ),
    ),
)
