"""Dyna-SAuR: a half-space filter, learned inside a Dyna loop."""

from explorer.labs.dyna_saur import half_space_scenes, scenes
from explorer.labs.dyna_saur.result import DynaSaur, DynaSettings
from explorer.labs.lab import Lab, Try, View

LAB = Lab(
    order=140,
    title="Dyna-SAuR",
    question="Can the safety filter itself be learned?",
    summary="One point in a ball names a half-space of actions. A loop learns it, with a model and a policy.",
    settings=DynaSettings,
    result=DynaSaur,
    views={
        "half-space": View(
            "The half-space",
            ["u1", "u2", "a1", "a2"],
            half_space_scenes.projection_verdict,
            half_space_scenes.projection_scene,
        ),
        "gap": View("What it cannot say", ["u"], half_space_scenes.gap_verdict, half_space_scenes.gap_scene),
        "loop": View(
            "The Dyna loop",
            ["round", "tolerance", "exploration", "seed"],
            scenes.loop_verdict,
            scenes.loop_scene,
            [DynaSaur.rounds],
        ),
        "seeds": View(
            "Against no filter",
            ["tolerance", "exploration", "seeds", "seed"],
            scenes.seeds_verdict,
            scenes.seeds_scene,
            [DynaSaur.runs],
        ),
    },
    tries=(
        Try(
            "Drag the action down the left side of its box. When does it start to move straight to the line?",
            "u1=0.4&u2=0.7&a1=-0.9&a2=0.9",
        ),
        Try("Play the rounds. On which side does the certain set grow, and why there?", "view=loop&round=1"),
        Try(
            "Call every forecast certain. How much of the protection was the certain set’s?",
            "view=seeds&tolerance=10",
        ),
    ),
    scaled_down=(
        "The pole and its one input stand in for CartPole and Walker, "
        "and seven one-layer networks for a deep ensemble. "
        "The filter and the policy are tables, learned by value iteration on the model’s mean. "
        "The filter trains against evenly random proposals."
    ),
)
