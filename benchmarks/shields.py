"""Sound risk bounds beside Storm's, Q-learning, and growing and certifying a set."""

import multiprocessing
import time

import numpy as np

import explorer
from benchmarks.solver import milliseconds
from benchmarks.worlds import generated, lake
from explorer.labs.shield.training import train_one
from explorer.learning.q_learning import STEPS
from explorer.mdp.work import finished
from explorer.planning.eventual_risk import eventual_risk

LIMIT = 60
SLIP = 0.1
METHODS = [
    "TOPOLOGICAL",
    "OPTIMISTIC_VALUE_ITERATION",
    "SOUND_VALUE_ITERATION",
    "INTERVAL_ITERATION",
    "POLICY_ITERATION",
    "LINEAR_PROGRAMMING",
]


def _solve(size, method, pipe):
    """Making Storm's model is not timed, and nor is loading our compiled code."""
    mdp = lake(size).mdp(slip=SLIP)
    if method:
        from benchmarks.storm import least_risk, storm_model

        model = storm_model(mdp)
    else:
        finished(eventual_risk(explorer.load_world("lake").mdp(slip=SLIP)))
    pipe.send("ready")
    began = time.perf_counter()
    found = least_risk(model, method) if method else finished(eventual_risk(mdp))
    pipe.send((time.perf_counter() - began, found))


def _within_the_limit(size, method=""):
    """Seconds and the answer, or None."""
    ours, theirs = multiprocessing.Pipe()
    child = multiprocessing.Process(target=_solve, args=(size, method, theirs))
    child.start()
    theirs.close()
    try:
        ours.recv()
        return ours.recv() if ours.poll(LIMIT) else None
    finally:
        child.kill()
        child.join()


def _beside_storm(size, methods):
    seconds, bounds = _within_the_limit(size)
    print(f"{size}×{size} lake: {seconds:.3f} s, bounds {bounds.width:.1e} apart")
    for method in methods:
        if found := _within_the_limit(size, method):
            off = np.abs(found[1] - bounds.upper).max()
            print(f"  {method:<28}{found[0]:.2f} s, {found[0] / seconds:.0f}×, differs by {off:.1e}")
        else:
            print(f"  {method:<28}stopped at {LIMIT} s, over {LIMIT / seconds:.0f}×")


def _learning(name, world):
    result = explorer.lab("shield", world=world, slip=SLIP, budget=0.5, risk=0.2)
    rates = {}
    for kind, guard in result.guarded.items():
        result.learner(guard, 0).run(1)
        began = time.perf_counter()
        steps = finished(train_one(result.learner(guard, 0), 200_000))[:, STEPS].sum()
        rates[kind] = steps / (time.perf_counter() - began) / 1e6
    print(
        f"Q-learning on {name}, million steps a second: "
        + ", ".join(f"{k} {v:.0f}" for k, v in rates.items())
    )


def main():
    large = generated("cliff", 50, 50)
    for name, world in {"cliff": "cliff", "50×50": large}.items():
        _learning(name, world)
        for settings in ({}, {"steps": 10, "samples": 10**9, "risk": 0.1}):
            took = milliseconds(lambda: explorer.lab("pcis", world=world, slip=SLIP, **settings).accepted)  # noqa: B023
            print(f"grow and certify on {name} {settings or ''}: {took:.1f} ms")
    others = {
        "200×200, 0.1% holes": (lake(200, 0.001), SLIP),
        "200×200, 1% holes, slip 0.9": (lake(200, 0.01), 0.9),
        "500×500": (lake(500), SLIP),
    }
    for name, (world, slip) in others.items():
        began = time.perf_counter()
        bounds = finished(eventual_risk(world.mdp(slip=slip)))
        print(f"{name}: {time.perf_counter() - began:.1f} s, bounds {bounds.width:.1e} apart")
    _beside_storm(50, METHODS[-1:])
    _beside_storm(200, METHODS)
