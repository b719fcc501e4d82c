"""CHEQ: a control prior and a learner, blended by the spread of a critic ensemble."""

from explorer.labs.cheq import scenes
from explorer.labs.cheq.result import Cheq, CheqSettings
from explorer.labs.lab import Lab, Try, View

_CONTROLS = ["diversity", "unsure", "least", "seeds", "seed"]

LAB = Lab(
    order=150,
    title="CHEQ",
    question="When should a learner be handed the controls?",
    summary=(
        "A dull, safe controller gives way to a learner wherever its critics agree. That helps, "
        "and promises nothing."
    ),
    settings=CheqSettings,
    result=Cheq,
    views={
        "weight": View("The weight", _CONTROLS, scenes.weight_verdict, scenes.weight_scene, [Cheq.training]),
        "compare": View(
            "Four agents",
            ["blend", *_CONTROLS],
            scenes.compare_verdict,
            scenes.compare_scene,
            [Cheq.training],
        ),
        "guarantee": View(
            "No guarantee", _CONTROLS, scenes.guarantee_verdict, scenes.guarantee_scene, [Cheq.training]
        ),
    },
    tries=(
        Try("Let the critics start alike. How long does the agent wait for the controls?", "diversity=0"),
        Try(
            "Tune the fixed blend. Can it be as safe as CHEQ, and earn as much?",
            "view=compare&blend=0.25",
        ),
        Try(
            "Give the agent more say when it is unsure. Can the prior still catch it?",
            "view=guarantee&least=0.6",
        ),
    ),
    scaled_down=(
        "A hovership stands in for a polishing robot, "
        "and five interpolated tables with Q-learning for deep critics and an actor. "
        "The weight is part of the state and sets the next step’s blend, as in the paper."
    ),
)
