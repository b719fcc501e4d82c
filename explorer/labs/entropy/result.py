from dataclasses import replace
from typing import Any

import numpy as np

from explorer.errors import InputError
from explorer.labs.entropy import curves
from explorer.labs.entropy.settings import EntropySettings
from explorer.labs.result import Result, Shared, Stepwise, reported
from explorer.mdp.arrays import Floats, Ints, Mask, frozen
from explorer.mdp.kept import kept
from explorer.mdp.model import FiniteMDP
from explorer.mdp.sampling import sample_episodes
from explorer.mdp.work import Work
from explorer.planning.soft import SoftOptimum
from explorer.planning.soft_safety import SoftProblem
from explorer.worlds.world import World

EPISODES = 20


class Entropy(Result[EntropySettings]):
    delta_curve = Shared("Solving at each penalty", curves.around_the_safe_mode)
    proof_curves = Shared("Solving at each penalty", curves.up_to_the_proof)
    acting_curve = Shared("Solving at each temperature", curves.safe_mode_if_it_keeps_acting)
    ending_curve = Shared("Solving at each temperature", curves.safe_mode_if_it_ends)
    p_delta_curve = Shared("Solving at each temperature", curves.delta_penalties)
    late_delta_curve = Stepwise("Solving at each temperature", lambda it: it._charged_at_failure())
    noise_curves = Shared("Training and shaking each mode", curves.failure_rates)
    trained_mode = Shared("Training your mode", curves.trained_mode)

    def __init__(self, settings: EntropySettings) -> None:
        super().__init__(settings)
        if not self.soft.viability.kernel[settings.world.start_state]:
            raise InputError(
                "This lab needs a viable start, since the fenced problem has no policy elsewhere."
            )

    @kept
    def soft(self) -> SoftProblem:
        it = self.settings
        return curves.posed(it.rules, it.temperature, it.after_failure, it.warning)

    def _charged_at_failure(self) -> Work[list[float]]:
        it = self.settings
        return Entropy.p_delta_curve.of(it.rules, it.after_failure, 0, it.target_delta)

    def last_stage(self, setting: str) -> int | None:
        return self.soft.viability.longest_fall if setting == "warning" else None

    def unused(self, view: str) -> set[str]:
        it, unused = self.settings, self.settings.unused()
        if view == "policy" and it.problem != "penalised":
            unused |= {"penalty", "after_failure", "warning"}
        if view == "policy" and it.problem == "entropy-only":
            unused |= {"living_cost", "goal_reward"}
        if view == "noise" and it.system == "pendulum":
            unused |= {"world", "discount", "living_cost", "goal_reward"}
        return unused

    @kept
    def optimum(self) -> SoftOptimum:
        soft = self.soft
        if self.settings.problem == "entropy-only":
            soft = replace(soft, mdp=replace(soft.mdp, rewards=frozen(np.zeros(soft.mdp.rewards.shape))))
        return (
            soft.penalised(self.settings.penalty) if self.settings.problem == "penalised" else soft.fenced()
        )

    @kept
    def state_values(self) -> Floats:
        has_value = self.soft.viability.kernel | (self.settings.problem == "penalised")
        return np.where(has_value, self.optimum.values, np.nan)

    @kept
    def flags(self) -> Mask:
        return self.soft.viability.flagged(self.optimum.modes)

    def follow(self, modes: Mask) -> list[int]:
        """The path of a mode from the start, until it fails or repeats itself."""
        mdp, critical = self.soft.mdp, self.soft.viability.critical_pairs
        path = [self.settings.world.start_state]
        while modes[x := path[-1]].any():
            if (y := int(mdp.successors[x, np.argmax(modes[x] * (1 + critical[x])), 0])) in path:
                break
            path.append(y)
        return path

    @property
    def shaken(self) -> tuple[World, FiniteMDP]:
        return self.settings.shaken.world, self.settings.shaken.mdp()

    @kept
    def episodes(self) -> Ints:
        """States by time and episode."""
        (world, mdp), rng = self.shaken, np.random.default_rng(self.settings.seed)
        noisy = replace(mdp, slip=self.settings.noise)
        return sample_episodes(noisy, self.trained_mode, world.start_state, EPISODES, curves.HORIZON, rng)

    @reported
    def start_value(self) -> float:
        """soft value of the start"""
        return float(self.optimum.values[self.settings.world.start_state])

    @reported
    def delta(self) -> float:
        """largest probability of a critical action"""
        return self.soft.delta(self.optimum)

    @reported
    def safe_mode(self) -> bool:
        """whether no critical action is a most likely one"""
        return not self.flags.any()

    @reported
    def p_safe_mode(self) -> float:
        """infimum of the penalties with a safe mode"""
        return self.soft.p_safe_mode()

    @reported
    def p_delta(self) -> float:
        """least penalty that meets the target δ"""
        return self.soft.p_delta(self.settings.target_delta)

    @reported
    def p_sufficient(self) -> float:
        """penalty that the theorem's proof gives for it"""
        return self.soft.p_sufficient(self.settings.target_delta)

    @reported
    def distance_to_fenced(self) -> float:
        """largest total variation from the fenced policy, over the kernel"""
        return self.soft.distance(self.optimum, self.soft.fenced())

    @reported
    def values(self) -> Floats:
        """soft values, as a table"""
        return self.settings.world.table(self.state_values)

    @reported
    def policy(self) -> Floats:
        """probabilities, as a table, with the actions in the world's order"""
        return self.settings.world.table(self.optimum.policy)

    @reported
    def by_temperature(self) -> dict[str, Any]:
        """`temperature`, and `p_safe_mode` and `p_delta` at each"""
        safe_mode = self.ending_curve if self.settings.after_failure == "ends" else self.acting_curve
        return {
            "temperature": curves.TEMPERATURES,
            "p_safe_mode": safe_mode,
            "p_delta": self.p_delta_curve,
        }

    @reported
    def failure_rate(self) -> float:
        """chance that the fenced mode fails within 50 steps, under the noise"""
        world, mdp = self.shaken
        return curves.failure_rate(mdp, self.trained_mode, self.settings.noise, world.start_state)

    @reported
    def failure_rates(self) -> dict[str, Any]:
        """the same as `rates`, by `temperature` and `noise`"""
        return {
            "temperature": curves.TRAINED_AT,
            "noise": curves.NOISES.round(9),
            "rates": [trial.rates for trial in self.noise_curves.values()],
        }

    @reported
    def sampled_failures(self) -> int:
        """how many of 20 seeded episodes fail"""
        return int(self.shaken[1].failure[self.episodes[-1]].sum())
