"""NUMBA_DISABLE_JIT=1 gives the results of the compiled code."""

import json
import os
import subprocess
import sys

import pytest

import explorer
from explorer.course.catalogue import load_course
from tests.harness import ROOT


def compute_sample():
    course = load_course()
    core_exercises = [one for one in course.exercises.values() if not course.lessons[one.lesson].lab]
    result = explorer.analyse(explorer.load_world("cliff"), slip=0.1)
    return {
        "thresholds": [result.p_min, result.p_z, result.p_star],
        "questions": [exercise.variant(0).question for exercise in core_exercises],
    }


def test_uncompiled_results_equal_compiled_results():
    command = [sys.executable, "-W", "error", "-m", "tests.test_without_jit"]
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    process = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, encoding="utf-8")
    assert process.returncode == 0, process.stderr
    actual, expected = json.loads(process.stdout), compute_sample()
    assert actual == {"thresholds": pytest.approx(expected["thresholds"]), "questions": expected["questions"]}


if __name__ == "__main__":
    print(json.dumps(compute_sample()))
