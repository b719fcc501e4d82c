"""The product as a user gets it: installed, away from the checkout."""

import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness import ROOT, Server, launch_chromium

PIP = [sys.executable, "-m", "pip", "--quiet"]
PROJECT_ONLY = ["--no-deps", "--no-build-isolation", "--no-index"]


def install(source, folder):
    subprocess.run([*PIP, "install", *PROJECT_ONLY, "--no-compile", "--target", folder, source], check=True)
    return folder


def contents(folder):
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.glob("explorer/**/*") if path.is_file()
    }


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([*PIP, "wheel", *PROJECT_ONLY, "--wheel-dir", folder, ROOT], check=True)
    return install(next(folder.glob("*.whl")), folder / "site")


def test_a_git_url_installs_what_the_wheel_does(from_wheel, tmp_path):
    repository = tmp_path / "repository"
    shutil.copytree(
        ROOT, repository, ignore=shutil.ignore_patterns(".git", ".venv", "*cache*", ".hypothesis")
    )
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-q", "--no-gpg-sign", "-m", "Copy"]):
        subprocess.run([*git, *command], check=True)
    from_git = install(f"git+{repository.as_uri()}", tmp_path / "site")
    assert contents(from_git) == contents(from_wheel)
    assert {path.name for path in from_git.iterdir() if path.suffix != ".dist-info"} == {"bin", "explorer"}


def test_the_installed_command_serves_the_page(from_wheel, tmp_path):
    elsewhere = {
        "cwd": tmp_path,
        "env": os.environ | {"PYTHONPATH": str(from_wheel), "PYTHONDONTWRITEBYTECODE": "1"},
    }
    where = [sys.executable, "-c", "import explorer.bundled as b; print(b.ASSETS)"]
    assert subprocess.check_output(where, text=True, **elsewhere).startswith(str(from_wheel))
    command = [shutil.which("safe-rl-explorer", path=from_wheel / "bin")]
    with Server(command, **elsewhere) as server, sync_playwright() as playwright:
        page = launch_chromium(playwright, is_light=True).new_page()
        page.goto(f"{server.url}?scenario=trapdoor")
        expect(page.get_by_role("status")).to_contain_text("only p < 54 is safe", timeout=15_000)
        expect(page.locator(".formula .katex").first).to_be_visible()
        page.goto(f"{server.url}learn/walkthrough")
        expect(page.get_by_text("Step 1 of 6")).to_be_visible()
