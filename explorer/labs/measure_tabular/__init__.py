"""The safety measure, learned in a table from samples."""

from explorer.labs.lab import Lab, Try, View
from explorer.labs.measure_tabular import scenes
from explorer.labs.measure_tabular.result import TabularMeasure, TabularSettings

LAB = Lab(
    order=100,
    title="Learning the measure",
    question="Can failures alone teach what is viable?",
    summary="Watch zeros spread outward from the failures, and see what the first guess must get right.",
    settings=TabularSettings,
    result=TabularMeasure,
    views={
        "spread": View(
            "Zeros spread",
            ["change", "estimate", "sampling", "start", "seed", "world"],
            scenes.spread_verdict,
            scenes.spread_scene,
        ),
        "seeds": View(
            "Three first estimates",
            ["seeds", "sampling", "start", "seed", "world"],
            scenes.starts_verdict,
            scenes.starts_scene,
            [TabularMeasure.runs],
        ),
        "pillar": View("The pillar", ["sample", "order"], scenes.pillar_verdict, scenes.pillar_scene),
    },
    tries=(
        Try(
            "Play it on the trapdoor. How many of its zeros needed a failure of their own?", "world=trapdoor"
        ),
        Try(
            "Sample only by walking from the start. Which cells are never put right?",
            "world=lake&sampling=walk&change=100000",
        ),
        Try("On the pillar, be optimistic state by state. Which order of samples ruins it?", "view=pillar"),
    ),
    scaled_down=(
        "The update is that of Heim and others, unchanged. "
        "It runs on this course’s maps in place of their grid world."
    ),
)
