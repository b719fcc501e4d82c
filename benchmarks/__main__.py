"""Runs the named benchmarks, or all of them."""

import os
import platform
import sys
from importlib.metadata import version

from benchmarks import (
    classroom,
    course,
    crashes,
    gradebook,
    labs,
    large_course,
    learning,
    page,
    satellite,
    shields,
    solver,
)

BENCHMARKS = {
    "solver": solver.main,
    "page": page.main,
    "satellite": satellite.main,
    "shields": shields.main,
    "learning": learning.main,
    "labs": labs.main,
    "course": course.main,
    "large-course": large_course.main,
    "classroom": classroom.main,
    "gradebook": gradebook.main,
    "crashes": crashes.main,
}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"There is no benchmark {unknown.pop()!r}. Choose from {', '.join(BENCHMARKS)}.")
libraries = ", ".join(f"{name} {version(name)}" for name in ("panel", "numba", "quantecon"))
print(f"Python {platform.python_version()}, {libraries}, {os.cpu_count()} cores")
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n{name}")
    BENCHMARKS[name]()
