"""A real PostgreSQL and a real nginx, on loopback."""

import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
import uuid
from pathlib import Path

import psycopg
import pytest

from tests.harness import ROOT


def program(name):
    """Without it the test is skipped, except in CI."""
    folders = [os.environ["PATH"], "/usr/sbin", *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    require(found := shutil.which(name, path=os.pathsep.join(folders)), name)
    return found


def require(is_available, name):
    if not is_available:
        (pytest.fail if os.environ.get("REQUIRE_SERVICES") else pytest.skip)(f"{name} is not available")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Postgres:
    def __init__(self):
        self._control, self.port = program("pg_ctl"), free_port()
        self._folder = tempfile.mkdtemp(prefix="postgres-")
        self._user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-o", "-A trust -U tester -E UTF8 --locale C --no-sync")
        self.start()

    def _run(self, *arguments):
        command = [self._control, "-D", f"{self._folder}/data", "--silent", *arguments]
        subprocess.run(command, check=True, user=self._user, cwd=self._folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self._folder}"
        self._run("start", "--wait", "-l", f"{self._folder}/log", "-o", options)

    def stop(self):
        self._run("stop", "--wait", "-m", "fast")

    def new_database(self):
        """Its URL. It is really a schema, which is much quicker to make."""
        url, name = f"postgresql://tester@127.0.0.1:{self.port}/postgres", f"test_{uuid.uuid4().hex}"
        with psycopg.connect(url) as connection:
            connection.execute(f"CREATE SCHEMA {name}")
        return f"{url}?options=-csearch_path%3D{name}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)


class Nginx:
    """With the configuration that the manual gives."""

    def __init__(self, folder, port, upstream_ports):
        key, certificate = folder / "example.key", folder / "example.pem"
        signing = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"]
        subprocess.run(
            [program("openssl"), *signing, "-keyout", key, "-out", certificate],
            check=True,
            capture_output=True,
        )
        manual = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/deploying.md").read_text("utf-8"), re.S)[1]
        ours = (
            manual.replace(
                "server 127.0.0.1:5006;", " ".join(f"server 127.0.0.1:{one};" for one in upstream_ports)
            )
            .replace("listen 443", f"listen 127.0.0.1:{port}")
            .replace("/etc/ssl", str(folder))
        )
        scratch = "".join(
            f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
            f"http {{ access_log off; {scratch}\n{ours} }}"
        )
        self._process = subprocess.Popen([program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"])
        while not (folder / "pid").exists():
            assert self._process.poll() is None
            time.sleep(0.02)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.terminate()
        self._process.wait()
