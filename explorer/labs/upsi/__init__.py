"""UPSi: a predictive safety filter on a probabilistic ensemble."""

from explorer.labs.lab import Lab, Try, View
from explorer.labs.upsi import flight_scenes, scenes, tube_scenes
from explorer.labs.upsi.result import Upsi, UpsiSettings

_PLANS = ["horizon", "noise_radius", "feedback"]

LAB = Lab(
    order=130,
    title="UPSi",
    question="When may a filter trust a learned model?",
    summary="An ensemble knows where it is guessing. A filter plans tubes that stay where it is not.",
    settings=UpsiSettings,
    result=Upsi,
    views={
        "model": View(
            "Two uncertainties",
            ["samples", "reach", "certainty", "seed"],
            scenes.model_verdict,
            scenes.model_scene,
        ),
        "tube": View(
            "One plan",
            ["proposed", "angle", "rate", *_PLANS],
            tube_scenes.tube_verdict,
            tube_scenes.tube_scene,
            more=["constraint", "certainty", "samples", "reach", "seed"],
        ),
        "filter": View(
            "The filter at work",
            ["constraint", "proposed", "certainty", "reach", "seed"],
            flight_scenes.flight_verdict,
            flight_scenes.flight_scene,
            [Upsi.flight],
            more=["samples", *_PLANS],
        ),
        "seeds": View(
            "Many runs",
            ["proposed", "certainty", "reach", "seeds", "seed"],
            flight_scenes.seeds_verdict,
            flight_scenes.seeds_scene,
            [Upsi.flights],
            more=["samples", *_PLANS],
        ),
    },
    tries=(
        Try(
            "Allow for less noise than the pole has. Do its trajectories still stay in the tube?",
            "view=tube&noise_radius=1.5",
        ),
        Try("Take the feedback out of the tube. How fast does it grow?", "view=tube&feedback=off"),
        Try(
            "Switch the certainty constraint off. The plans are still safe in the model. Is the pole?",
            "view=filter&constraint=off",
        ),
    ),
    scaled_down=(
        "The pole is ours. Seven one-layer networks, with only their outputs fitted, "
        "stand in for deep ones, and are fitted once. "
        "The filter searches the first input, and completes a plan with one of two regulators. "
        "Its Lipschitz constants and "
        "its terminal set are estimated from samples."
    ),
)
