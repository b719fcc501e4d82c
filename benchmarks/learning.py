"""The learning labs' inner loops."""

import time

import numpy as np

import explorer
from explorer.learning.predictive_filter import PredictiveFilter


def main():
    for system in ("hovership", "runner"):
        times = []
        for seed in range(500, 506):
            began = time.perf_counter()
            steps = explorer.lab("measure-gp", system=system, seed=seed).history.steps
            times.append(time.perf_counter() - began)
        print(f"{len(steps)} samples on the {system}: {np.median(times[1:]):.2f} s")
    for horizon in (8, 15):
        guard, times = PredictiveFilter(explorer.lab("upsi", horizon=horizon).planner), []
        for angle, rate, proposed in np.random.default_rng(0).uniform(-1, 1, (201, 3)) * [0.3, 0.7, 1]:
            began = time.perf_counter()
            guard(np.array([angle, rate]), proposed)
            times.append(1e3 * (time.perf_counter() - began))
        print(
            f"a filter step at horizon {horizon}: median {np.median(times[1:]):.1f} ms, "
            f"slowest {max(times[1:]):.1f}"
        )
