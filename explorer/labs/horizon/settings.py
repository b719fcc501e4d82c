from explorer.labs.settings import (
    Choice,
    Seed,
    Slider,
    SlipperySettings,
    StartSettings,
    Stepper,
    Whole,
    WorldChoice,
)
from explorer.worlds.pursuit import LEVELS

MOVES = 60


class HorizonSettings(SlipperySettings, StartSettings):
    world = WorldChoice(most_states=250_000)
    sweeps = Whole(1000, "Sweeps", "k", "How long plain value iteration runs.", bounds=(1, 10**6))
    horizon = Whole(
        100,
        "Horizon",
        "H",
        "The steps that the finite certificate covers.",
        bounds=(1, 10**4),
        softbounds=(1, 1000),
    )
    elapsed = Stepper(0, "Steps taken", "t", "How many of the H steps have gone by.", bounds=(0, 10**4))
    window = Whole(50, "Episode length", "", "The step at which an episode is cut off.", bounds=(1, 1000))
    resets = Whole(
        200,
        "Episodes",
        "n",
        "How many episodes of H steps follow each other.",
        bounds=(1, 10**6),
        softbounds=(1, 10**4),
    )
    budget = Slider(0.2, "Budget", "δ", "The chance of failing that is allowed.", bounds=(0, 1), step=0.01)
    samples = Whole(
        30,
        "Samples",
        "n",
        "How often each move is tried, to learn the model.",
        bounds=(1, 10**9),
        softbounds=(1, 10**5),
    )
    model = Choice(
        {"true": "The true one", "learned": "Learned from samples"}, "Model", "What the shield is built on."
    )
    episodes = Whole(
        1000,
        "Episodes",
        "",
        "How many episodes the report watches.",
        bounds=(1, 10**4),
        softbounds=(10, 10**4),
    )
    exploration = Slider(
        0.0,
        "Exploration",
        "",
        "The chance of a random move, among those that the shield allows.",
        bounds=(0, 1),
        step=0.01,
    )
    level = Choice(
        {name: f"{i}: {name}" for i, name in enumerate(LEVELS)},
        "True level",
        "What the guard really does.",
        LEVELS[-1],
    )
    confidence = Slider(
        0.95,
        "Confidence",
        "η",
        "The least chance that the floor, the lowest level still guarded against, never passes the true one.",
        bounds=(0, 0.999999),
        softbounds=(0, 0.99),
        step=0.01,
    )
    move = Stepper(0, "Move", "t", "How many moves of the guard have been seen.", bounds=(0, MOVES))
    seed = Seed()
