"""Q-learning with a penalty alone, and behind four shields."""

from explorer.labs.lab import Lab, Try, View
from explorer.labs.settings import REWARDS
from explorer.labs.shield import budget_scenes, scenes
from explorer.labs.shield.result import Shielding
from explorer.labs.shield.settings import ShieldSettings

_SHIELDS = (Shielding.certified, Shielding.budgeted, Shielding.ranks)
_LEARNING = ["horizon", "learning_rate", "exploration", "seed", *REWARDS]
_CERTIFICATE = ["risk", "steps", "samples", "confidence"]

LAB = Lab(
    order=90,
    title="Shields",
    question="Penalty or shield?",
    summary=(
        "Five Q-learners side by side: one with a penalty alone, "
        "and four behind shields that promise different things."
    ),
    settings=ShieldSettings,
    result=Shielding,
    views={
        "learning": View(
            "Side by side",
            ["slip", "penalty", "budget", "episodes", "seeds", "world"],
            scenes.learning_verdict,
            scenes.learning_scene,
            [*_SHIELDS, Shielding.cohorts],
            more=["backup", "promise", *_CERTIFICATE, *_LEARNING],
        ),
        "watch": View(
            "Watch them learn",
            ["episode", "slip", "penalty", "budget", "world"],
            scenes.watch_verdict,
            scenes.watch_scene,
            [*_SHIELDS, Shielding.so_far],
            more=["episodes", "backup", "promise", *_CERTIFICATE, *_LEARNING],
        ),
        "budget": View(
            "Keep a budget",
            ["budget", "slip", "horizon", "promise", "world"],
            budget_scenes.budget_verdict,
            budget_scenes.budget_scene,
            [Shielding.budgeted, Shielding.ranks, Shielding.audit],
            more=["penalty", "episodes", "seeds", "backup", *_LEARNING[1:]],
        ),
        "backup": View(
            "The backup move",
            ["shield", "slip", "penalty", "episodes", "budget", "world"],
            scenes.backup_verdict,
            scenes.backup_scene,
            [*_SHIELDS[:2], Shielding.by_backup],
            more=["seeds", "promise", *_CERTIFICATE, *_LEARNING],
        ),
    },
    tries=(
        Try(
            "Take the slip away, and make the penalty huge. Does the unshielded agent stop falling?",
            "slip=0&penalty=1000",
        ),
        Try(
            "Ask the budget to hold for ever. Why can no shield promise that on the cliff?",
            "view=budget&promise=for-ever",
        ),
        Try(
            "One backup makes a refused move cost nothing. Does that learner stop proposing to jump?",
            "view=backup&shield=kernel&slip=0",
        ),
    ),
)
