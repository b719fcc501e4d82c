"""Set up a virtual environment in .venv/, then run, test or time the project in it.

python manage.py run [ARGUMENTS]     the safe-rl-explorer command
python manage.py test [ARGUMENTS]    ruff, mypy, import-linter and pytest; with arguments, pytest alone
python manage.py bench [NAME ...]    the benchmarks
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv" / f"{sys.version_info.major}.{sys.version_info.minor}"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

_HAS_CHROMIUM = """
from playwright.sync_api import sync_playwright
from tests.harness import find_chromium
with sync_playwright() as playwright:
    found = find_chromium(playwright)
raise SystemExit(not found)
"""


def python(*arguments: str) -> None:
    subprocess.run([PYTHON, *arguments], cwd=ROOT, check=True)


def install(target: str) -> None:
    """Does nothing if this target was installed from the present pyproject.toml."""
    digest = hashlib.sha256(f"{ROOT}{target}".encode() + (ROOT / "pyproject.toml").read_bytes())
    receipt = ENVIRONMENT / f"installed-{digest.hexdigest()[:12]}"
    if not receipt.exists():
        print(f"Installing into {ENVIRONMENT.relative_to(ROOT)}, which takes a minute...", file=sys.stderr)
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        python("-m", "pip", "install", "--quiet", "--editable", target)
        receipt.touch()


def install_chromium() -> None:
    if subprocess.run([PYTHON, "-c", _HAS_CHROMIUM], cwd=ROOT).returncode == 0:
        return
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        if (
            subprocess.run(
                ["apt-get", "install", "-qq", "-y", "chromium", "chromium-headless-shell"]
            ).returncode
            == 0
        ):
            return
    python("-m", "playwright", "install", "chromium")


def main(task: str = "", *arguments: str) -> int:
    if task == "run":
        install(".")
        command = [str(PYTHON.with_name("safe-rl-explorer")), *arguments]
        if os.name != "nt":
            os.execv(command[0], command)  # So that stopping this process stops the server.
        return subprocess.run(command).returncode
    if task not in ("test", "bench"):
        print(__doc__, file=sys.stderr)
        return 2
    install(".[dev]")
    install_chromium()
    if task == "bench":
        python("-m", "benchmarks", *arguments)
        return 0
    if not arguments:
        python("-m", "ruff", "check")
        python("-m", "ruff", "format", "--check")
        python("-m", "mypy")
        subprocess.run([PYTHON.with_name("lint-imports"), "--no-logo"], cwd=ROOT, check=True)
    python("-m", "pytest", *(arguments or ["--numprocesses=logical", "--maxprocesses=6", "--dist=loadfile"]))
    return 0


if __name__ == "__main__":
    if sys.version_info < (3, 15):  # noqa: UP036
        sys.exit("Safe RL Explorer needs Python 3.15 or later.")
    try:
        sys.exit(main(*sys.argv[1:]))
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
