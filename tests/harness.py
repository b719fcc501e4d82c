"""A real server and a real Chromium, for the tests and the benchmarks."""

import os
import queue
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "explorer"]

_BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]
_SHELL = "chromium-headless-shell"
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Server:
    _READY = re.compile(r"ready (?:at http://localhost:|on port )(\d+)")

    def __init__(self, command=COMMAND, options=(), port=0, data_dir=None, database=None, **popen):
        self._scratch = tempfile.TemporaryDirectory()
        self.process = subprocess.Popen(
            [
                *command,
                "--no-browser",
                "--port",
                str(port),
                *(["--database", database] if database else ["--data-dir", data_dir or self._scratch.name]),
                *options,
            ],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            **{"cwd": ROOT, **popen},
        )
        self.output = []
        ports = queue.Queue()
        threading.Thread(target=self._listen, args=(ports,), daemon=True).start()
        self.port = ports.get(timeout=180)
        assert self.port, "".join(self.output)
        self.url = f"http://localhost:{self.port}/"

    def _listen(self, ports):
        with self.process.stdout as lines:
            for line in lines:
                self.output.append(line)
                if ready := self._READY.search(line):
                    ports.put(int(ready[1]))
        ports.put(None)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._scratch.cleanup()


class Host(Server):
    """The class server, on loopback."""

    def __init__(self, options=(), **more):
        super().__init__([*COMMAND, "host", "--address", "127.0.0.1"], options, **more)

    @property
    def first_link(self):
        return re.search(r"welcome/\w+", "".join(self.output))[0]

    def wait_for(self, text, count=1):
        deadline = time.monotonic() + 60
        while "".join(self.output).count(text) < count:
            assert time.monotonic() < deadline, "".join(self.output)
            time.sleep(0.02)


def find_chromium(playwright, is_light=False):
    """The one named in CHROMIUM, one on the PATH, or Playwright's own; None if there is none."""
    places = [
        os.environ.get("CHROMIUM"),
        *map(shutil.which, [_SHELL, *_BROWSER_NAMES] if is_light else [*_BROWSER_NAMES, _SHELL]),
        playwright.chromium.executable_path,
    ]
    return next((place for place in places if place and Path(place).exists()), None)


def launch_chromium(playwright, is_light=False):
    """Light is without a window's own interface or an emulated GPU, which halves the tests' time."""
    executable = find_chromium(playwright, is_light)
    assert executable, "No Chromium was found. `python manage.py test` installs one."
    return playwright.chromium.launch(
        executable_path=executable, args=[*_QUIET, *["--disable-gpu"] * is_light]
    )
