"""Real servers, with workers that are really killed."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.battlescribe_xml import repository
from tests.catalog.battlescribe.games import sample_files
from tests.hosting.remote import RemoteGuest
from tests.hosting.sites import workers_of

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="finds processes in /proc"),
]

# The site's settings, with an import that hangs before its last write for as long as a file is there.
SETTINGS = """
import os, pathlib, time
from django_tasks.signals import task_started
from armybuilder.settings import *

def hang(work, result):
    folder = pathlib.Path(__file__).parent
    if (folder / "hang").exists():
        (folder / f"{os.getpid()}.hung").touch()
        time.sleep(300)
    Work.finish(work, result)

def install(**_):
    global Work
    from catalog.views.uploads import Upload, Work
    Upload.finish = hang

task_started.connect(install)
"""
WSGI_SERVER = """
from datetime import timedelta
from waitress.server import create_server
from armybuilder.wsgi import application
from catalog.jobs import running
running.PATIENCE = timedelta(0)
server = create_server(application, host="127.0.0.1", port=0)
print(server.effective_port, flush=True)
server.run()
"""


def until(look):
    deadline = time.monotonic() + 120
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def has_ended(pid):
    try:
        return "State:\tZ" in Path(f"/proc/{pid}/status").read_text(encoding="utf-8")
    except OSError:
        return True


def test_a_killed_worker_leaves_no_half_game_and_its_job_is_tried_again(new_site, tmp_path):
    (tmp_path / "hanging.py").write_text(SETTINGS, encoding="utf-8")
    (tmp_path / "hang").touch()
    site, guest = new_site(), RemoteGuest()
    server = site.serve(DJANGO_SETTINGS_MODULE="hanging", PYTHONPATH=str(tmp_path))

    answer = guest.upload(server.port, repository(sample_files()))
    [mark] = until(lambda: list(tmp_path.glob("*.hung")))
    assert workers_of(server) == [int(mark.stem)]
    assert b"Border Skirmish" not in guest.ask(server.port, "/editor/").data
    (tmp_path / "hang").unlink()
    os.kill(int(mark.stem), signal.SIGKILL)

    page = guest.outcome(server.port, answer)
    assert "Imported as revision" in page
    units = re.search(r'href="(/games/[^"]*)"', page)[1]
    assert b"Scout squad" in guest.ask(server.port, f"{units}?q=scout").data

    [worker] = workers_of(server)
    assert os.getpriority(os.PRIO_PROCESS, worker) > os.getpriority(os.PRIO_PROCESS, server.pid)
    server.kill()
    until(lambda: has_ended(worker))


def test_another_wsgi_server_imports_though_no_worker_runs(new_site):
    site = new_site()
    variables = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    command, piped = [sys.executable, "-c", WSGI_SERVER], {"stdout": subprocess.PIPE, "text": True}
    site.servers.append(server := subprocess.Popen(command, env=variables | site.variables, **piped))
    port, guest = int(server.stdout.readline()), RemoteGuest()
    assert "Imported as revision" in guest.outcome(port, guest.upload(port, repository(sample_files())))


def test_several_workers_share_the_jobs_and_stop_with_their_command(new_site):
    site, guests = new_site(), [RemoteGuest() for _ in range(4)]
    server = site.serve(ARMYBUILDER_WORKERS="0")
    site.servers.append(command := site.start("worker", "--count", 2))
    workers = until(lambda: len(found := workers_of(command)) == 2 and found)
    answers = [guest.upload(server.port, repository(sample_files())) for guest in guests]
    for guest, answer in zip(guests, answers, strict=True):
        assert "Imported as revision" in guest.outcome(server.port, answer)
    assert not workers_of(server)
    command.terminate()
    assert command.wait(60) == 0
    assert all(map(has_ended, workers))
