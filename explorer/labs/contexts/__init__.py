"""A hidden payload: telling contexts apart, and why it matters."""

from explorer.labs.contexts import scenes
from explorer.labs.contexts.result import Contexts, ContextSettings
from explorer.labs.lab import Lab, Try, View

_TEST = ["trajectories", "gusts", "level"]

LAB = Lab(
    order=160,
    title="Hidden contexts",
    question="Which safe set applies today?",
    summary="A hovership carries a load that it cannot weigh. A test flight or a camera must tell which one.",
    settings=ContextSettings,
    result=Contexts,
    views={
        "identify": View(
            "Fly a test", ["payload", *_TEST, "seed"], scenes.identify_verdict, scenes.identify_scene
        ),
        "seeds": View(
            "Many tests",
            [*_TEST, "seeds", "seed"],
            scenes.seeds_verdict,
            scenes.seeds_scene,
            [Contexts.decisions],
        ),
        "camera": View(
            "Ask the camera",
            ["reading", "labelled", "sureness", "confidence", "seed"],
            scenes.camera_verdict,
            scenes.camera_scene,
        ),
        "wrong": View(
            "The wrong safe set",
            ["payload", "assumed", "seed"],
            scenes.wrong_verdict,
            scenes.wrong_scene,
            [Contexts.safe_sets],
        ),
    },
    tries=(
        Try(
            "Hide a load that is close to a known one. How many test flights tell them apart?",
            "payload=0.075&trajectories=5",
        ),
        Try("Show the camera a size that it has never seen. Why is it unsure?", "view=camera&reading=58"),
        Try(
            "Use the heavy ship’s safe set on an empty ship. Which mistake is the harmless one?",
            "view=wrong&payload=0&assumed=heavy",
        ),
    ),
    scaled_down=(
        "A hovership stands in for Baumann and Schön’s pendulum, "
        "and one size in pixels for an image. The test shuffles short, "
        "independent flights. The images come with true labels, "
        "and each safe set is grown by a simpler relative of SafeOpt."
    ),
)
