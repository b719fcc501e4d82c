"""Backups, upgrades and starts on a nearly full disk: a small tmpfs in a mount namespace of its own."""

import json
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from explorer import InputError
from explorer.classroom.school import FILE_NAME, Database
from explorer.cli.main import main
from tests.classroom.term import all_rows
from tests.harness import ROOT
from tests.services import require

ROOM_FACTORS = [0, 0.1, 0.5, 0.9, 1.0, 1.1, 1.3, 1.5, 1.7, 1.9, 2.5]
"""The free space, as a multiple of the database's size."""


def create_old_database(directory):
    directory.mkdir()
    with closing(sqlite3.connect(directory / FILE_NAME)) as database:
        database.executescript(
            "PRAGMA journal_mode = WAL;" + (ROOT / "tests/data/all-exercises-2.sql").read_text("utf-8")
        )
    return directory / FILE_NAME


def fill_disk(disk, free_bytes):
    (disk / "filler").unlink(missing_ok=True)
    (disk / "filler").write_bytes(bytes(shutil.disk_usage(disk).free - free_bytes))


def read_rows(directory):
    with closing(Database(directory, None).open()) as store:
        return all_rows(store)


def try_backup(disk, source, free_bytes):
    fill_disk(disk, free_bytes)
    result = CliRunner().invoke(main, ["backup", str(disk / "backup"), "--data-dir", str(source)])
    if result.exit_code:
        return {"error": result.output, "files": sorted(path.name for path in disk.iterdir())}
    with tempfile.TemporaryDirectory() as target:
        CliRunner().invoke(main, ["restore", str(disk / "backup"), "--data-dir", target])
        (disk / "backup").unlink()
        return {"is_restored": read_rows(Path(target)) == read_rows(source)}


def try_upgrade(disk, source, free_bytes):
    (disk / "filler").unlink()
    create_old_database(directory := disk / "data")
    fill_disk(disk, free_bytes)
    try:
        Database(directory, None).open().close()
        outcome = {"has_backup": (directory / "class-format-2.sqlite3").exists()}
    except InputError as error:
        outcome = {"error": str(error)}
    fill_disk(disk, shutil.disk_usage(disk).free + (disk / "filler").stat().st_size)
    outcome["is_whole"] = read_rows(directory) == read_rows(source)
    shutil.rmtree(directory)
    return outcome


def run_trials(disk):
    with tempfile.TemporaryDirectory() as directory:
        file = create_old_database(source := Path(directory, "data"))
        read_rows(source)
        sizes = [int(factor * file.stat().st_size) for factor in ROOM_FACTORS]
        return {
            "backups": [try_backup(disk, source, size) for size in sizes],
            "upgrades": [try_upgrade(disk, source, size) for size in sizes],
        }


@pytest.fixture(scope="module")
def trials(tmp_path_factory):
    disk = tmp_path_factory.mktemp("disk")
    mount = [
        "unshare",
        "--map-root-user",
        "--mount",
        "sh",
        "-c",
        'mount -t tmpfs -o size=8m tmpfs "$0" && "$@"',
        disk,
    ]
    can_mount = (
        shutil.which("unshare") and subprocess.run([*mount, "true"], capture_output=True).returncode == 0
    )
    require(can_mount, "a mount namespace")
    command = [*mount, sys.executable, "-m", "tests.classroom.test_full_disk", disk]
    process = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert process.returncode == 0, process.stderr
    return json.loads(process.stdout)


def test_a_backup_that_reports_success_restores(trials):
    successes = [trial for trial in trials["backups"] if "error" not in trial]
    assert len(successes) >= 5
    assert all(trial["is_restored"] for trial in successes)


def test_a_failed_backup_says_that_the_disk_is_full(trials):
    failures = [trial for trial in trials["backups"] if "error" in trial]
    assert len(failures) >= 3
    for trial in failures:
        assert ("disk is full" in trial["error"] or "No space left" in trial["error"], trial["files"]) == (
            True,
            ["filler"],
        )


def test_a_start_on_a_full_disk_says_so(trials):
    errors = [trial["error"] for trial in trials["upgrades"] if "error" in trial]
    assert len(errors) >= 3
    assert all("disk is full" in error for error in errors), errors


def test_no_upgrade_goes_ahead_without_its_backup(trials):
    upgraded = [trial["has_backup"] for trial in trials["upgrades"] if "error" not in trial]
    assert upgraded
    assert all(upgraded)


def test_a_failed_upgrade_loses_nothing(trials):
    assert all(trial["is_whole"] for trial in trials["upgrades"])


if __name__ == "__main__":
    print(json.dumps(run_trials(Path(sys.argv[1]))))
