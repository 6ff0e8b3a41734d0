"""Real sites, run by the real program, for tests that need more than one process."""

import os
import re
import secrets
import shutil
import subprocess
import sys
from mmap import PAGESIZE
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

POSTGRES = os.environ.get("DATABASE_URL")
ON_POSTGRES = bool(POSTGRES)
SECRET_KEY = secrets.token_urlsafe(50)


def on_server(statement):
    with psycopg.connect(POSTGRES, autocommit=True) as connection:
        connection.execute(statement)


def children_of(process, module=""):
    """Their process ids, as Linux lists them."""
    lists = Path(f"/proc/{process.pid}/task").glob("*/children")
    found = [int(each) for path in lists for each in path.read_text(encoding="ascii").split()]
    return [each for each in found if module.encode() in _command_of(each)]


def _command_of(pid):
    try:
        return Path(f"/proc/{pid}/cmdline").read_bytes()
    except OSError:
        return b""


def megabytes_of(pid):
    """The memory that it has now."""
    try:
        return int(Path(f"/proc/{pid}/statm").read_text(encoding="ascii").split()[1]) * PAGESIZE / 2**20
    except OSError:
        return 0


def workers_of(process):
    return children_of(process, "armybuilder.hosting.worker")


class Site:
    """Starts as a copy of the site `like`, or else with no tables at all."""

    def __init__(self, home, is_postgres, like=None):
        self.home, self.database, self.servers = home, None, []
        self.variables = {"ARMYBUILDER_HOME": str(home), "ARMYBUILDER_SECRET_KEY": SECRET_KEY}
        if is_postgres:
            self.database = f"armybuilder_{secrets.token_hex(6)}"
            on_server(f"CREATE DATABASE {self.database} TEMPLATE {like.database if like else 'template0'}")
            self.variables["DATABASE_URL"] = urlsplit(POSTGRES)._replace(path=f"/{self.database}").geturl()
        elif like:
            shutil.copytree(like.home, home)

    def start(self, *arguments, stderr=subprocess.PIPE, **variables):
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("DJANGO_SETTINGS_MODULE", "DATABASE_URL")
        }
        return subprocess.Popen(
            [sys.executable, "-m", "armybuilder", *map(str, arguments)],
            env=inherited | self.variables | variables,
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
            encoding="utf-8",
        )

    def run(self, *arguments, status=0, **variables):
        """What the command printed: its result or, for a refusal, the one line that says why."""
        process = self.start(*arguments, **variables)
        self.servers.append(process)  # One that never ends must not outlive the test.
        printed, complaints = process.communicate(timeout=300)
        self.servers.pop()
        assert process.returncode == status, complaints
        if status:
            [line] = complaints.splitlines()
            return line
        return printed

    def python(self, code):
        return self.run("manage", "shell", "--verbosity=0", "--command", code)

    @property
    def log(self):
        return self.home.with_suffix(".log")

    def serve(self, port=0, **variables):
        with self.log.open("a", encoding="utf-8") as log:
            server = self.start("serve", "--port", port, stderr=log, **variables)
        self.servers.append(server)
        address = re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())
        assert address, self.log.read_text(encoding="utf-8")
        server.port = int(address[1])
        return server

    def work(self):
        with self.log.open("a", encoding="utf-8") as log:
            self.servers.append(self.start("worker", stderr=log))

    def close(self):
        for server in self.servers:
            server.kill()
            server.communicate()
        if self.database:
            on_server(f"DROP DATABASE {self.database} WITH (FORCE)")
