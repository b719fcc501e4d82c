"""The solver through Python and the command line, beside QuantEcon."""

import itertools
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

import explorer
from benchmarks.peer import Peer
from benchmarks.worlds import KINDS, generated
from explorer.cliff.settings import DECLARED
from tests.harness import COMMAND, ROOT

SCAN = np.geomspace(0.01, 1000, 75)


def milliseconds(work, *arguments, repeats=3, **keywords):
    """The quickest of a few runs."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work(*arguments, **keywords)
        times.append(time.perf_counter() - began)
    return 1e3 * min(times)


def slider_settings(draws):
    """Every corner of the sliders' ranges, and random points within them."""
    rng, ranges = np.random.default_rng(0), [setting.softbounds for setting in DECLARED.values()]
    points = [*itertools.product(*ranges), *([rng.uniform(*ends) for ends in ranges] for _ in range(draws))]
    return [dict(zip(DECLARED, point, strict=True)) for point in points]


def model_of(world, settings):
    return world.mdp(**{name: settings[name] for name in ("slip", "living_cost", "goal_reward")})


def thresholds():
    def ours(settings):
        analysis = explorer.analyse(world, **settings)
        return analysis.p_min, analysis.p_z, analysis.p_star, analysis.unsafe_states

    def scan(peer):
        # Rounding makes tied policies alternate, so the peer is spared its 250 rounds of that.
        values = None
        for penalty in SCAN:
            values = peer.at(penalty).solve("policy_iteration", v_init=values, max_iter=10).v

    world = explorer.load_world("cliff")
    cases = slider_settings(100)
    peers = [Peer(model_of(world, case), case["discount"], sparse=False) for case in cases]
    mine = np.array([milliseconds(ours, case, repeats=20) for case in cases])
    theirs = np.array([milliseconds(scan, peer, repeats=2) for peer in peers])
    print(
        f"analyse on cliff, {len(cases)} settings: median {np.median(mine):.3f} ms, "
        f"slowest {mine.max():.3f}; QuantEcon's scan: median {np.median(theirs):.1f} ms, "
        f"quickest {theirs.min():.1f}; least ratio {(theirs / mine).min():.0f}×"
    )


def large_worlds():
    print("solve, 200×200, discount 0.98, slip 0.1: ours from the map, QuantEcon from its finished matrix")
    for kind, penalty in itertools.product(KINDS, (1, 100)):
        text, settings = str(generated(kind, 200, 200)), {"penalty": penalty, "discount": 0.98, "slip": 0.1}

        def ours(text=text, settings=settings):
            return explorer.solve(explorer.parse_map(text), **settings).optimum.values

        solution = explorer.solve(explorer.parse_map(text), **settings)
        peer = Peer(solution.mdp, 0.98).at(penalty)
        accuracy = {"epsilon": 2e-8, "max_iter": 10_000}  # QuantEcon's values are within epsilon / 2.
        assert np.abs(peer.solve("mpi", **accuracy).v - ours()).max() < 1e-8
        methods = {f"modified policy iteration, k={k}": {"method": "mpi", "k": k} for k in (10, 20, 50, 100)}
        times = {name: milliseconds(peer.solve, **method, **accuracy) for name, method in methods.items()}
        times["value iteration"] = milliseconds(peer.solve, "vi", repeats=1, **accuracy)
        times["policy iteration"] = milliseconds(peer.solve, "pi", repeats=1, max_iter=20)
        best, mine = min(times, key=times.get), milliseconds(ours, repeats=5)
        theirs = times[best]
        print(
            f"  {kind:<7} p={penalty:<4}{mine:4.0f} ms against {theirs:4.0f}: {theirs / mine:.1f}× ({best})"
        )


def penalty_paths():
    for height, width, draws in [(20, 30, 30), (50, 50, 0)]:
        cases = [case for case in slider_settings(draws) if case["slip"] > 0 and case["penalty"] > 1]
        worlds = [generated(kind, height, width) for kind in KINDS]
        times = [
            milliseconds(explorer.analyse, world, repeats=1, **case) for world in worlds for case in cases
        ]
        print(
            f"analyse, {width}×{height} with slip, {len(times)} cases: "
            f"median {np.median(times):.0f} ms, slowest {max(times):.0f}"
        )


def hardest_sweeps():
    for slip in (0.1, 0.5, 0.95):
        worlds = [generated(kind, 200, 200) for kind in KINDS]
        settings = {"discount": 0.999, "penalty": 1e4, "slip": slip}
        slowest = max(milliseconds(explorer.solve, world, repeats=1, **settings) for world in worlds)
        print(f"solve, 200×200, discount 0.999, slip {slip}: slowest {slowest / 1e3:.1f} s")


def command_line():
    def seconds(*arguments):
        command = [*COMMAND, "solve", *map(str, arguments)]
        return (
            milliseconds(subprocess.run, command, repeats=1, check=True, stdout=subprocess.DEVNULL, cwd=ROOT)
            / 1e3
        )

    print(f"solve cliff, as a command: {seconds('cliff'):.2f} s")
    with tempfile.TemporaryDirectory() as folder:
        for kind in KINDS:
            path = Path(folder, f"{kind}.txt")
            path.write_text(str(generated(kind, 1000, 1000)))
            plain, slipping = (
                seconds(path, "--json"),
                seconds(path, "--json", "--slip", 0.1, "--discount", 0.98),
            )
            print(f"solve --json, 1000×1000 {kind}: {plain:.1f} s; slip 0.1, discount 0.98: {slipping:.1f} s")


def main():
    for part in (thresholds, large_worlds, hardest_sweeps, penalty_paths, command_line):
        part()
