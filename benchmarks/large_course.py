"""A course ten times the size of the built-in one, through the command and the pages."""

import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.request import urlopen

import numpy as np

from explorer.bundled import COURSE_CONTENT
from tests.harness import COMMAND, ROOT, Server

COPIES = 10
_OWN_ID = re.compile(r"^( {0,2}(?:- )?(?:id|lesson): [a-z0-9-]+)$", re.MULTILINE)


def _write(folder):
    """Each copy has ids of its own, and links to the original."""
    shutil.copytree(COURSE_CONTENT, folder)
    for path in [path for path in folder.glob("*/*") if path.suffix in (".md", ".yaml")]:
        text = re.sub(r"(?m)^lab: .*\n", "", path.read_text("utf-8"))
        for copy in range(1, COPIES):
            path.with_stem(f"x{copy}-{path.stem}").write_text(_OWN_ID.sub(rf"\1-{copy}", text), "utf-8")


def _milliseconds(url):
    began = time.perf_counter()
    size = len(urlopen(url).read())
    return 1e3 * (time.perf_counter() - began), size


def main():
    with tempfile.TemporaryDirectory() as scratch:
        _write(folder := Path(scratch) / "course")
        for title, course in {"built in": COURSE_CONTENT, f"{COPIES} times that": folder}.items():
            began = time.perf_counter()
            checked = subprocess.run([*COMMAND, "check", course], cwd=ROOT, capture_output=True, text=True)
            assert checked.returncode == 0, checked.stdout + checked.stderr
            print(f"{title}: {checked.stdout.strip()}\n  check: {time.perf_counter() - began:.1f} s")
            began = time.perf_counter()
            with Server(options=["--course", str(course)]) as server:
                print(f"  command to ready: {time.perf_counter() - began:.1f} s")
                for path in (
                    "learn",
                    "learn/threshold",
                    "practise",
                    "practise/one-slip",
                    "cards",
                    "progress",
                ):
                    took, size = np.median([_milliseconds(server.url + path) for _ in range(7)], axis=0)
                    print(f"  /{path:<18}{took:5.0f} ms{size / 1e3:5.0f} kB")
