"""The safety measure, learned by a Gaussian process."""

from explorer.labs.lab import Lab, Try, View
from explorer.labs.measure_gp import scenes
from explorer.labs.measure_gp.result import LearnedMeasure, MeasureSettings

LAB = Lab(
    order=110,
    title="A smooth measure",
    question="How few failures does it take to map the viable set?",
    summary="A Gaussian process feels its way to the edge of safety, on a hovership and on a running leg.",
    settings=MeasureSettings,
    result=LearnedMeasure,
    views={
        "run": View(
            "One run",
            ["sample", "system", "caution", "seed"],
            scenes.run_verdict,
            scenes.run_scene,
            [LearnedMeasure.history],
        ),
        "seeds": View(
            "Many runs",
            ["system", "caution", "seeds", "seed"],
            scenes.seeds_verdict,
            scenes.seeds_scene,
            [LearnedMeasure.scores],
        ),
    },
    tries=(
        Try(
            "Play the hovership from the start. How does it find an edge that it has not fallen over?",
            "sample=0",
        ),
        Try(
            "Throw caution away. Does the learner get a better map for its failures?",
            "view=seeds&caution=0.3",
        ),
        Try("Switch to the runner. Along which of its edges do the failures gather?", "system=runner"),
    ),
    scaled_down=(
        "The systems and the algorithm are those of Heim and others. "
        "The learner’s grid has every second node of theirs, "
        "and its priors and confidences are ours. "
        "The runner’s prior mean comes from a model with a 20% softer leg."
    ),
)
