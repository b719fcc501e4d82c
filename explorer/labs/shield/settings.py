from explorer.labs.demands import DemandSettings, allowed_risk, samples_of_each
from explorer.labs.settings import (
    Choice,
    Count,
    Seeds,
    Slider,
    Stepper,
    Whole,
    WorldSettings,
    from_the_explorer,
)
from explorer.learning.q_learning import Schooling

AGENTS = {
    "penalty": "Penalty alone",
    "preemptive": "Kernel, preemptive",
    "post_posed": "Kernel, post-posed",
    "pcis": "Certified set",
    "budget": "Risk budget",
}
BACKUPS = {
    "cautious": "The most cautious",
    "best": "The learner’s best",
    "random": "A random one",
    "fixed": "A fixed one",
}
MOST_EPISODES = 5000


class ShieldSettings(DemandSettings, WorldSettings):
    penalty = from_the_explorer("penalty", 10)
    horizon = Count(30, "Episode length", "H", "The step at which an episode is cut off.", bounds=(1, 200))
    episodes = Whole(
        500,
        "Episodes",
        "",
        "How long each agent learns.",
        bounds=(1, MOST_EPISODES),
        softbounds=(10, MOST_EPISODES),
    )
    episode = Stepper(1, "Episode", "", "How many episodes have been played.", bounds=(1, MOST_EPISODES))
    seeds = Seeds(20, 50)
    learning_rate = Slider(
        0.3, "Learning rate", "α", "The share of each surprise that is learned.", bounds=(0.01, 1), step=0.01
    )
    exploration = Slider(
        0.1, "Exploration", "", "The chance of proposing a random move.", bounds=(0, 1), step=0.01
    )
    budget = Slider(
        0.2, "Budget", "δ", "The chance of failing that each episode is allowed.", bounds=(0, 1), step=0.01
    )
    promise = Choice(
        {"episode": "For the H steps of an episode", "for-ever": "For ever"},
        "Promise",
        "How long the budget must hold.",
    )
    backup = Choice(
        BACKUPS,
        "Backup move",
        "Which safe move replaces a refused one. On a map, the fixed one is to stay if it can.",
    )
    shield = Choice(
        {"kernel": "Kernel", "pcis": AGENTS["pcis"], "budget": AGENTS["budget"]},
        "Shield",
        "The post-posed shield whose backups are compared.",
        "pcis",
    )
    risk = allowed_risk(0.05)
    samples = samples_of_each(100_000)

    @property
    def schooling(self) -> Schooling:
        numbers = self.discount, self.penalty, self.learning_rate, self.exploration
        return Schooling(self.world.start_state, self.horizon, *map(float, numbers))
