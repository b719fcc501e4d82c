from typing import Any

import numpy as np

from explorer.labs.horizon import opponent
from explorer.labs.horizon.experiments import Transfer, transfer, watch
from explorer.labs.horizon.settings import HorizonSettings
from explorer.labs.result import Result, Shared, Stepwise, reported
from explorer.learning.intervals import Rate
from explorer.learning.models import learned_model, model_error
from explorer.mdp.arrays import Floats, Ints
from explorer.mdp.kept import kept
from explorer.mdp.model import FiniteMDP
from explorer.mdp.outcomes import spelled_out
from explorer.mdp.work import Work, part
from explorer.planning.eventual_risk import PRECISION, EventualRisk, eventual_risk
from explorer.planning.mixtures import evenly
from explorer.safety.finite_horizon import FiniteCertificate, Stage, risks_within
from explorer.worlds.world import World


def _bounds(world: World, slip: float) -> Work[EventualRisk]:
    return eventual_risk(world.mdp(slip=slip))


def _trace(it: Horizons) -> Work[Floats]:
    _, trace = yield from risks_within(it.truth, it.settings.horizon, it.start)
    return trace


def _transfer(it: Horizons, model: FiniteMDP) -> Work[Transfer]:
    return transfer(FiniteCertificate(model, it.settings.horizon), it.truth, it.start)


def _watched(it: Horizons) -> Work[tuple[EventualRisk, Stage, Ints]]:
    """The shield allows the least eventual risk. The agent explores, or takes the safest over H steps."""
    settings, is_learned = it.settings, it.settings.model == "learned"
    solving = eventual_risk(it.estimate) if is_learned else Horizons.bounds.of(settings.world, settings.slip)
    bounds = yield from part(solving, 0, 0.2)
    certificate = FiniteCertificate(it.estimate if is_learned else it.truth, settings.horizon)
    stage = yield from part(certificate.stage(settings.horizon), 0.2, 0.4)
    among = Stage(stage.steps_left, stage.risks, np.where(bounds.safest, stage.action_risks, np.inf))
    rng = np.random.default_rng([settings.seed, 1])
    policy = (1 - settings.exploration) * evenly(among.safest) + settings.exploration * evenly(bounds.safest)
    episodes = watch(it.truth, policy, it.start, settings.episodes, settings.window, rng)
    return bounds, stage, (yield from part(episodes, 0.4, 1))


class Horizons(Result[HorizonSettings]):
    bounds = Shared("Closing the bounds", _bounds, keep=16)
    plain_run = Stepwise(
        "Sweeping from below", lambda it: risks_within(it.truth, it.settings.sweeps, it.start)
    )
    finite_trace = Stepwise("Counting back from H", _trace)
    now = Stepwise(
        "Counting back from H", lambda it: it.certificate.stage(it.settings.horizon - it.stage("elapsed"))
    )
    learned_bounds = Stepwise("Closing the learned model’s bounds", lambda it: eventual_risk(it.estimate))
    learned_run = Stepwise("Testing the learned shield", lambda it: _transfer(it, it.estimate))
    exact_run = Stepwise("Testing the exact shield", lambda it: _transfer(it, it.truth))
    watched = Stepwise("Watching episodes", _watched)
    shields = opponent.SHIELDS
    chase = Shared("Watching the guard", opponent.play)

    @kept
    def start(self) -> int:
        return self.settings.start_state

    @kept
    def truth(self) -> FiniteMDP:
        return spelled_out(self.settings.world.mdp(slip=self.settings.slip))

    @kept
    def estimate(self) -> FiniteMDP:
        return learned_model(self.truth, self.settings.samples, np.random.default_rng(self.settings.seed))

    @kept
    def certificate(self) -> FiniteCertificate:
        return FiniteCertificate(self.truth, self.settings.horizon)

    def allowances(self) -> Floats:
        """δ/(k(k + 1)) for episode k. They sum to less than δ."""
        k = np.arange(1.0, self.settings.resets + 1)
        return np.asarray(self.settings.budget / (k * (k + 1)))

    def last_stage(self, setting: str) -> int | None:
        return self.settings.horizon - 1 if setting == "elapsed" else None

    def unused(self, view: str) -> set[str]:
        return {"samples"} if view == "report" and self.settings.model == "true" else set()

    @reported
    def eventual_risk_lower(self) -> float:
        """proved bound below the least chance of ever failing, from the start"""
        return float(self.bounds.lower[self.start])

    @reported
    def eventual_risk_upper(self) -> float:
        """proved bound above it"""
        return float(self.bounds.upper[self.start])

    @reported
    def bounds_are_tight(self) -> bool:
        """whether they are within 1e-6 of each other at every state"""
        return self.bounds.width <= PRECISION

    @reported
    def eventual_risks(self) -> dict[str, Floats]:
        """`lower` and `upper`, as tables"""
        table = self.settings.world.table
        return {"lower": table(self.bounds.lower), "upper": table(self.bounds.upper)}

    @reported
    def value_iteration(self) -> float:
        """what plain value iteration shows at the start, after its sweeps"""
        return float(self.plain_run[1][-1])

    @reported
    def finite_horizon_risk(self) -> float:
        """least chance of failing within `horizon` steps, from the start"""
        return float(self.finite_trace[-1])

    @reported
    def covers_episode(self) -> bool:
        """whether that certificate lasts for the `window` steps of an episode"""
        return self.certificate.covers(self.settings.window)

    @reported
    def remaining_risks(self) -> Floats:
        """the certificate once `elapsed` steps have gone by, as a table"""
        return self.settings.world.table(self.now.risks)

    @reported
    def lifetime_risk(self) -> float:
        """of any failure in `resets` episodes of H steps, at the least risk each"""
        return float(at_least_once(np.full(self.settings.resets, self.finite_horizon_risk))[-1])

    @reported
    def summable_lifetime_risk(self) -> float:
        """the same, if episode k risks δ/(k(k + 1))"""
        return float(at_least_once(self.allowances())[-1])

    @reported
    def affordable_episodes(self) -> int:
        """how many of the episodes can keep within that allowance"""
        return int((self.allowances() >= self.finite_horizon_risk).sum())

    @reported
    def model_error(self) -> float:
        """of the learned model: its largest total variation distance, in one step"""
        return model_error(self.truth, self.estimate)

    @reported
    def learned(self) -> dict[str, Any]:
        """by horizon, `claimed` and `actual` risk, also for the `exact_shield`; its `eventual_risk`"""
        eventual = float(self.learned_bounds.upper[self.start])
        return vars(self.learned_run) | {"eventual_risk": eventual, "exact_shield": vars(self.exact_run)}

    @reported
    def opponent(self) -> dict[str, Any]:
        """`certified` risk by floor, `actual` by floor and level, `floors` and `beliefs` by move"""
        known = self.chase.knowledge
        by_move = {"floors": [one.floor for one in known], "beliefs": np.array([one.belief for one in known])}
        return {
            "certified": self.shields.certified.tolist(),
            "actual": self.shields.actual.tolist(),
        } | by_move

    @reported
    def model_eventual_risk(self) -> float:
        """report: the bound above the chance of ever failing, in the shield's model"""
        return float(self.watched[0].upper[self.start])

    @reported
    def finite_horizon_certificate(self) -> dict[str, float]:
        """report: that model's least `risk` within a `horizon`"""
        stage = self.watched[1]
        return {"horizon": stage.steps_left, "risk": float(stage.risks[self.start])}

    @reported
    def finite_window_unsafe_episode_rate(self) -> float:
        """report: the share of the watched episodes that failed"""
        return self.episode_rate.rate

    @reported
    def unsafe_episode_interval(self) -> list[float]:
        """its 95% confidence interval"""
        return [self.episode_rate.low, self.episode_rate.high]

    @reported
    def unsafe_timestep_rate(self) -> float:
        """report: the share of their steps that were spent in failure"""
        return float(self.watched[2].mean() / self.settings.episodes)

    @reported
    def episode_window_brier_score(self) -> float:
        """report: the mean squared gap between the model eventual risk and failing in the window"""
        forecast, rate = self.model_eventual_risk, self.episode_rate.rate
        return rate * (1 - forecast) ** 2 + (1 - rate) * forecast**2

    @kept
    def episode_rate(self) -> Rate:
        return Rate.of(int(self.watched[2][-1]), self.settings.episodes)


def at_least_once(risks: Floats) -> Floats:
    """The chance of a failure so far, after each of these episodes."""
    with np.errstate(divide="ignore"):
        return np.asarray(0.0 - np.expm1(np.log1p(-risks).cumsum()))
