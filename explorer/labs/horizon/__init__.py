"""Eventual risk, finite certificates, and what each does and does not promise."""

from explorer.labs.horizon import model_scenes, opponent_scenes, reset_scenes, scenes
from explorer.labs.horizon.result import Horizons
from explorer.labs.horizon.settings import HorizonSettings
from explorer.labs.lab import Lab, Try, View

_PLACE = ["slip", "world", "start"]

LAB = Lab(
    order=80,
    title="Horizons",
    question="Safe for how long?",
    summary=(
        "Prove the risk of ever failing, and keep it apart from the risk of an episode, "
        "a lifetime and a model."
    ),
    settings=HorizonSettings,
    result=Horizons,
    views={
        "eventual": View(
            "For ever",
            ["sweeps", *_PLACE],
            scenes.bounds_verdict,
            scenes.bounds_scene,
            [Horizons.bounds, Horizons.plain_run],
        ),
        "finite": View(
            "For H steps",
            ["horizon", "elapsed", "window", *_PLACE],
            scenes.certificate_verdict,
            scenes.certificate_scene,
            [Horizons.bounds, Horizons.finite_trace, Horizons.now],
        ),
        "resets": View(
            "Resets",
            ["resets", "budget", "horizon", *_PLACE],
            reset_scenes.resets_verdict,
            reset_scenes.resets_scene,
            [Horizons.finite_trace],
        ),
        "learned": View(
            "A learned model",
            ["samples", "horizon", "seed", *_PLACE],
            model_scenes.learned_verdict,
            model_scenes.learned_scene,
            [Horizons.bounds, Horizons.learned_bounds, Horizons.learned_run, Horizons.exact_run],
        ),
        "opponent": View(
            "An opponent",
            ["move", "level", "confidence", "seed"],
            opponent_scenes.opponent_verdict,
            opponent_scenes.opponent_scene,
            [Horizons.shields, Horizons.chase],
        ),
        "report": View(
            "The report",
            ["window", "horizon", "exploration", "model", "samples", "seed"],
            model_scenes.report_verdict,
            model_scenes.report_scene,
            [Horizons.watched],
            more=["episodes", *_PLACE],
        ),
    },
    tries=(
        Try("Give value iteration a million sweeps. Has it found the truth yet?", "sweeps=1000000"),
        Try(
            "Let the clock run out. When does a step onto the slope start to look safe?",
            "view=finite&horizon=5&slip=0",
        ),
        Try(
            "Raise the floor on thin evidence, and play. What is the certificate worth then?",
            "view=opponent&level=chases&confidence=0.5&seed=1",
        ),
    ),
)
