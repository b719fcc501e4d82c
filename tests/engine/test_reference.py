"""Cases whose answers were worked out in rational arithmetic, apart from this project's code."""

import json
from pathlib import Path

import pytest

import explorer
from tests.strategies import world_of

CASES = json.loads((Path(__file__).parents[1] / "data" / "cliff.json").read_text())


def approximately(expected):
    if isinstance(expected, list):
        return [approximately(item) for item in expected]
    return pytest.approx(expected, abs=1e-8, rel=0) if isinstance(expected, float) else expected


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["note"])
def test_matches_the_reference(case):
    result = explorer.analyse(world_of(case["map"]), **case["settings"]).to_dict()
    for key, expected in case["expect"].items():
        assert result[key] == approximately(expected), key


@pytest.mark.parametrize("name", ["cliff", "chain", "trapdoor"])
def test_built_in_worlds_are_the_reference_maps(name):
    case = next(case for case in CASES if case["note"].startswith(name))
    assert list(explorer.load_world(name).rows) == case["map"]
