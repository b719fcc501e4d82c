"""Making a given policy safe, by learning only the constraint that it needs."""

from explorer.labs.greedy_constraints import scenes
from explorer.labs.greedy_constraints.result import Greedy, GreedySettings
from explorer.labs.lab import Lab, Try, View

_POLICY = ["low", "bend_height", "bend_thrust", "high"]

LAB = Lab(
    order=120,
    title="Greedy constraints",
    question="How much must be learned to make one policy safe?",
    summary=(
        "Draw a policy for the hovership, find the few mistakes that tempt it, and let it learn just those."
    ),
    settings=GreedySettings,
    result=Greedy,
    views={
        "critical": View("The critical set", _POLICY, scenes.critical_verdict, scenes.critical_scene),
        "learn": View(
            "Learn greedily",
            ["episode", "starts", "start_height", "caution", "last_resort", "seed"],
            scenes.learn_verdict,
            scenes.learn_scene,
            [Greedy.history],
            more=_POLICY,
        ),
        "seeds": View(
            "Many runs",
            ["start_height", "caution", "last_resort", "seeds", "seed"],
            scenes.seeds_verdict,
            scenes.seeds_scene,
            [Greedy.outcomes],
            more=_POLICY,
        ),
    },
    tries=(
        Try(
            "Drag the bend upward. Can you draw a policy for which nothing is critical?",
            "low=0.8&bend_height=1.2&bend_thrust=0.5",
        ),
        Try(
            "Lower the caution, and play. Nothing asks it to explore, so which unviable pairs does it try?",
            "view=learn&caution=0.3&episode=0",
        ),
        Try(
            "Start every episode at the ceiling. What does the learner never find out?",
            "view=learn&starts=fixed",
        ),
    ),
    scaled_down=(
        "The hovership, the first nominal policy and the 20 episodes of 10 steps are those of "
        "Massiani, Heim and Trimpe. "
        "The grid has every second node, and the prior and the confidences are ours."
    ),
)
