"""The real program, with no room to write, with its database stopped, and when it is told to stop."""

import socket
import sys
import time
from http.client import HTTPResponse

import pytest

from armybuilder.hosting import server as hosting
from tests.battlescribe_xml import files
from tests.hosting.conftest import needs_postgres, sqlite_only
from tests.hosting.sites import children_of, on_server
from tests.hosting.test_load import ENTRY, Counter

resource = pytest.importorskip("resource")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")]
GAME = files({"forceEntries": [{"id": "a", "name": "Patrol"}]}, {"selectionEntries": []})


def eventually(is_so):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def limit_files(server, size):
    for process in (server.pid, *children_of(server, "armybuilder")):
        resource.prlimit(process, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def assert_edit_waits(counter, port):
    form = {"holder": counter.force, "entry": ENTRY, "number": 1, "request": "once"}
    answer = counter.guest.ask(port, f"{counter.path}edit/step", form, {"HX-Request": "true"})
    assert (answer.status, b"could not save" in answer.data) == (503, True)


def assert_all_works_again(counter, port):
    guest = counter.guest
    eventually(lambda: guest.ask(port, "/healthz").status == 200)
    for _ in range(2):
        counter.add_one(port, "once")
    assert counter.stored(port) == (1, 1)
    assert "Faction 1" in guest.outcome(port, guest.upload(port, *((each.name, each.data) for each in GAME)))


@sqlite_only
def test_with_no_room_for_any_file_the_site_reads_and_then_recovers(new_site):
    server = new_site().serve()
    port, counter = server.port, Counter(server.port)
    guest = counter.guest
    limit_files(server, 0)

    for page in ("", "list.yaml", "advice/", "sheet.pdf", "sheet/options/"):
        assert guest.ask(port, counter.path + page).status == 200, page
    assert guest.ask(port, "/accounts/download/").data.startswith(b"PK")
    assert_edit_waits(counter, port)
    assert guest.ask(port, "/healthz").data.startswith(b"read-only")
    upload = guest.upload(port, ("big.cat", bytes(3_000_000)))
    assert (upload.status, b"could not save" in upload.data) == (503, True)

    limit_files(server, resource.RLIM_INFINITY)
    assert_all_works_again(counter, port)


@needs_postgres
def test_the_site_and_its_worker_outlive_every_connection(new_site):
    site = new_site()
    port = site.serve().port
    counter = Counter(port)
    on_server(f"ALTER DATABASE {site.database} ALLOW_CONNECTIONS false")
    on_server(
        f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{site.database}'"
    )

    assert counter.guest.ask(port, "/healthz").data == b"not ready"
    assert counter.guest.ask(port, counter.path).status == 503
    assert_edit_waits(counter, port)
    assert "the database cannot be used" in site.run("tidy", status=2)

    on_server(f"ALTER DATABASE {site.database} ALLOW_CONNECTIONS true")
    assert_all_works_again(counter, port)
    assert "Traceback" not in site.log.read_text("utf-8")


def is_refusing(port):
    try:
        socket.create_connection(("127.0.0.1", port)).close()
    except ConnectionError:
        return True
    return False


@sqlite_only
def test_on_sigterm_a_slow_request_is_finished_and_a_new_one_refused(new_site):
    server = new_site().serve(ARMYBUILDER_WORKERS="0")
    counter, address = Counter(server.port), ("127.0.0.1", server.port)
    guest, body = counter.guest, b"name=Late&request=1"
    head = (
        f"POST {counter.path}edit/settings HTTP/1.1\r\nHost: localhost\r\nHX-Request: true\r\n"
        f"Cookie: armybuilder_guest={guest.cookie}; csrftoken={guest.csrf}\r\nX-CSRFToken: {guest.csrf}\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    with socket.create_connection(address, 60) as idle, socket.create_connection(address, 60) as slow:
        slow.sendall(head.encode() + body[:4])
        guest.ask(server.port, "/healthz")  # By now both are accepted.
        server.terminate()
        eventually(lambda: is_refusing(server.port))
        assert idle.recv(1) == b""
        time.sleep(5.5)  # Waitress by itself gives up after five seconds.
        slow.sendall(body[4:])
        answer = HTTPResponse(slow)
        answer.begin()
        assert (answer.status, answer.headers["List-Version"]) == (200, "2")
        assert answer.read().rstrip().endswith(b"</main>")
    assert server.wait(60) == 0


@pytest.mark.parametrize(
    ("soft", "hard", "limit", "raised"), [(1024, 4096, 500, 1724), (256, 1024, 266, 1024)]
)
def test_connections_fit_the_limit_of_open_files(monkeypatch, soft, hard, limit, raised):
    asked = []
    monkeypatch.setattr(resource, "getrlimit", lambda _: (soft, hard))
    monkeypatch.setattr(resource, "setrlimit", lambda _, limits: asked.append(limits))
    assert hosting.connection_limit(8) == limit
    assert asked == [(raised, hard)]
