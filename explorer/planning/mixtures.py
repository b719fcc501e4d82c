"""Policies that choose at random: what they are worth, and how likely they are to fail."""

import numpy as np

from explorer.mdp.arrays import Floats, Ints, Mask
from explorer.mdp.jit import compiled, fused
from explorer.mdp.model import FiniteMDP
from explorer.planning.evaluation import blank_evaluation, evaluate
from explorer.planning.problem import Problem


def evenly(pairs: Mask) -> Floats:
    """The policy that picks evenly among these pairs."""
    chances: Floats = pairs / np.maximum(1, pairs.sum(axis=1, keepdims=True))
    return chances


def executed(policy: Floats, available: Mask, slip: float) -> Floats:
    """The chance that each action runs."""
    return (1 - slip) * policy + slip * evenly(available) if slip else policy


@compiled
def gain_and_risk(problem: Problem, shares: Floats, bonus: Floats) -> tuple[Floats, Floats]:
    """The value is the line gain − charge · risk, if the actions run with these `shares`.

    `bonus` is a further reward, by state.
    """
    successors, probabilities, rewards, _, terminal, _, discount, baseline = problem
    states, actions, outcomes = successors.shape
    # The policy and the world together are a model with one action, whose outcomes are all of theirs.
    chances, pay = np.empty((states, 1, actions * outcomes)), np.empty((states, 1))
    acts = np.empty((states, 1), np.bool_)
    for x in range(states):
        pay[x, 0], acts[x, 0] = bonus[x], not terminal[x]
        for a in range(actions):
            pay[x, 0] += shares[x, a] * rewards[x, a]
            for i in range(outcomes):
                chances[x, 0, a * outcomes + i] = shares[x, a] * probabilities[x, a, i]
    chain = Problem(successors.reshape(chances.shape), chances, pay, acts, terminal, 0.0, discount, baseline)
    lines = blank_evaluation(chain)
    evaluate(chain, np.zeros(states, np.int32), lines, int(np.int64(0)))
    return lines.gain, lines.risk


def look_ahead(problem: Problem, values: Floats) -> Floats:
    """The reward and the discounted value that executing each action brings; −∞ where it is not available."""
    ahead = (problem.probabilities * values[problem.successors]).sum(axis=2)
    return np.where(problem.available, problem.rewards + problem.discount * ahead, -np.inf)


def chance_of_failure(mdp: FiniteMDP, policy: Floats, start: int, steps: int) -> float:
    """Of failing within so many steps."""
    return float(chances_of_failure(mdp, policy, start, steps, np.array([mdp.slip], float))[0])


def chances_of_failure(mdp: FiniteMDP, policy: Floats, start: int, steps: int, slips: Floats) -> Floats:
    """The same at each of several slips, in one pass over the model."""
    even = evenly(mdp.available)
    return _fail_within(mdp.successors, mdp.probabilities, mdp.failure, policy, even, slips, start, steps)


@fused
def _fail_within(
    successors: Ints,
    probabilities: Floats,
    failure: Mask,
    policy: Floats,
    even: Floats,
    slips: Floats,
    start: int,
    steps: int,
) -> Floats:
    here, later = np.zeros((len(failure), len(slips))), np.zeros((len(failure), len(slips)))
    here[start] = 1.0
    failed, meant, slipped = np.zeros(len(slips)), np.empty(len(slips)), np.empty(len(slips))
    for step in range(steps + 1):
        for x in range(len(failure)):
            total = 0.0
            for k in range(len(slips)):
                total += here[x, k]
                slipped[k] = here[x, k] * slips[k]
                meant[k], here[x, k] = here[x, k] - slipped[k], 0.0
            if total > 0 and failure[x]:
                failed += meant + slipped
            elif total > 0 and step < steps:
                for a in range(policy.shape[1]):
                    for i in range(successors.shape[2]):
                        chance, arrivals = probabilities[x, a, i], later[successors[x, a, i]]
                        own, stray = chance * policy[x, a], chance * even[x, a]
                        for k in range(len(slips)):
                            arrivals[k] += own * meant[k] + stray * slipped[k]
        here, later = later, here
    return np.minimum(failed, 1.0)
