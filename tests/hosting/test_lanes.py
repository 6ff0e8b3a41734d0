"""Heavy requests wait without a thread, take turns, and are answered with "busy" when too many wait."""

import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase
from http.client import HTTPConnection

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import get_resolver
from waitress.server import create_server

from armybuilder.hosting import dispatching, queues
from armybuilder.hosting.busy import IS_BUSY
from armybuilder.hosting.dispatching import Dispatcher, in_lanes
from armybuilder.hosting.lanes import LANES, lane_for
from armybuilder.hosting.queues import FairQueue, Ticket
from armybuilder.lists.models import ArmyList
from tests.big_lists import long_list
from tests.factories import ArmyListFactory
from tests.hosting.conftest import linux_only, sqlite_only
from tests.hosting.forms import Form
from tests.hosting.remote import RemoteGuest
from tests.hosting.sites import children_of, megabytes_of
from tests.shared import LISTS

PDF = "/shared/token/sheet.pdf"
BUSY = {IS_BUSY: True}


@pytest.mark.parametrize(
    ("method", "route", "lane"),
    [
        ("POST", "lists:edit/number", None),
        ("GET", "lists:builder", None),
        ("GET", "editor:mine", None),
        ("GET", "shared:pdf", "pdfs"),
        ("GET", "lists:advice", "lists"),
        ("POST", "lists:edit/make-legal", "lists"),
        ("POST", "lists:import", "lists"),
        ("POST", "editor:import", "files"),
        ("POST", "catalog:import", "uploads"),
        ("POST", "lists:copy", "forms"),
        ("HEAD", "health", "health"),
    ],
)
def test_routes_have_their_lanes(method, route, lane):
    assert getattr(lane_for(method, route), "name", None) == lane


def test_lanes_name_only_routes_that_there_are():
    root = get_resolver()
    spaces = {f"{name}:": resolver for name, (_, resolver) in root.namespace_dict.items()} | {"": root}
    routes = [
        start + name for start, each in spaces.items() for name in each.reverse_dict if type(name) is str
    ]
    for pattern in (each for lane in LANES for each in (*lane.posts, *lane.routes, *lane.near)):
        assert any(fnmatchcase(route, pattern.partition("/")[0]) for route in routes), pattern


def filled(queue, *names):
    """Each name is an address, a browser and a number."""
    return [queue.put(Ticket(name, name[0], name[:2])) for name in names]


def test_addresses_take_turns_and_so_do_the_browsers_of_one():
    queue, order = FairQueue(most_own=8), []
    filled(queue, "Aa1", "Aa2", "Ab1", "Ac1", "Bd1", "Bd2")
    while ticket := queue.take(within=0):
        order.append(ticket.task)
        queue.done(ticket)
    assert order == ["Aa1", "Bd1", "Ab1", "Bd2", "Ac1", "Aa2"]


def test_a_browser_has_one_request_in_hand():
    queue = FairQueue(most_own=8)
    filled(queue, "Aa1", "Aa2")
    first = queue.take(within=0)
    assert queue.take(within=0) is None
    queue.done(first)
    assert queue.take(within=0, waited=60) is None
    assert queue.take(within=0).task == "Aa2"


def test_neither_a_browser_nor_an_address_can_fill_a_queue(monkeypatch):
    monkeypatch.setattr(queues, "MOST_OF_ONE_ADDRESS", 3)
    monkeypatch.setattr(queues, "MOST_WAITING", 4)
    taken = filled(FairQueue(most_own=2), "Aa1", "Aa2", "Aa3", "Ab1", "Ac1", "Bd1", "Ce1")
    assert taken == [True, True, False, True, False, True, False]


@pytest.fixture
def slow_server():
    """Waitress with one thread, round a site whose PDFs and forms wait until they are let go."""
    let_go, in_hand = threading.Event(), []

    def site(environ, start_response):
        is_busy = environ.get(IS_BUSY)
        if not is_busy and (environ["PATH_INFO"] == PDF or environ["REQUEST_METHOD"] == "POST"):
            in_hand.append(environ["PATH_INFO"])
            let_go.wait(60)
        start_response("503 Busy" if is_busy else "200 OK", [("Content-Length", "0")])
        return []

    server = create_server(in_lanes(site), host="127.0.0.1", port=0, _dispatcher=Dispatcher(1, False))
    threading.Thread(target=server.run, daemon=True).start()
    sent = []

    def send(path, method="GET"):
        sent.append(HTTPConnection("127.0.0.1", server.effective_port, timeout=30))
        sent[-1].request(method, path)
        return sent[-1]

    yield send, let_go, in_hand
    let_go.set()
    for each in sent:
        each.close()
    server.trigger.pull_trigger(server.close)


def test_requests_that_wait_hold_no_thread(slow_server):
    send, let_go, in_hand = slow_server
    waiting = [send(PDF), send("/lists/compare/", "POST")]
    while len(in_hand) < 2:
        time.sleep(0.01)
    waiting += [send(PDF) for _ in range(12)]
    assert [send(path).getresponse().status for path in ("/", "/healthz")] == [200, 200]
    assert len(in_hand) == 2
    let_go.set()
    assert sorted(each.getresponse().status for each in waiting) == [200] * 10 + [503] * 4


def test_a_repeated_form_waits_in_its_lane_but_not_for_ever(slow_server, monkeypatch):
    monkeypatch.setattr(dispatching, "LONGEST_WAIT", 0.2)
    send, _, in_hand = slow_server
    send("/examples/a/", "POST")
    while not in_hand:
        time.sleep(0.01)
    assert send("/examples/a/", "POST").getresponse().status == 503
    assert len(in_hand) == 1


def test_a_busy_page_asks_again_by_itself_and_touches_no_table(client, django_assert_num_queries, db):
    with django_assert_num_queries(0):
        response = client.get(PDF, **BUSY)
    assert response.status_code == 503
    assert 4 <= int(response["Retry-After"]) == int(response["Refresh"]) <= 8
    assert "The site is busy" in response.text


def test_a_form_that_was_turned_away_is_carried_and_still_counts_once(guest):
    ArmyListFactory(owner=guest.player)
    form = Form(guest, "/lists/", "Copy")
    form.send(guest)
    guest.defaults = BUSY
    busy = form.send(guest)
    guest.defaults = {}
    assert (busy.status_code, "Refresh" in busy) == (503, False)
    again = BeautifulSoup(busy.text, "lxml").select_one("form[data-again-in]")
    fields = {each["name"]: each["value"] for each in again.select("input")}
    assert guest.post(again["action"], fields).status_code == 302
    assert ArmyList.objects.count() == 2


@pytest.mark.parametrize(
    ("fields", "headers"),
    [
        ({"password": "olive drab"}, {}),
        ({"file": SimpleUploadedFile("a.yaml", b"a")}, {}),
        ({"text": "a"}, {"Sec-Fetch-Site": "cross-site"}),
    ],
)
def test_some_forms_are_only_sent_again_by_the_browser(client, fields, headers):
    page = client.post("/lists/import/", fields, headers=headers, **BUSY).text
    assert not BeautifulSoup(page, "lxml").select("main form")
    assert "Reload this page" in page


@linux_only
@pytest.mark.slow
def test_two_players_print_at_once_beside_the_server_even_after_its_side_process_is_killed(new_site):
    site = new_site()
    server, players = site.serve(ARMYBUILDER_WORKERS="0"), [RemoteGuest(), RemoteGuest()]
    text = (LISTS / "mixed-troop.yaml").read_text(encoding="utf-8")
    paths = [each.open_list(server.port, text) for each in players]
    [side] = children_of(server)
    os.kill(side, signal.SIGKILL)
    with ThreadPoolExecutor(2) as pool:
        files = list(pool.map(lambda each, path: each.ask(server.port, f"{path}sheet.pdf"), players, paths))
    assert [(each.status, each.data[:4]) for each in files] == [(200, b"%PDF")] * 2
    # A body that the site refuses to read must not be taken for the next request.
    assert players[0].ask(server.port, "/lists/import/", b"x" * 22 * 2**20).status == 413
    assert players[0].open_list(server.port, text)
    assert "ERROR" not in site.log.read_text(encoding="utf-8")


@linux_only
@sqlite_only
@pytest.mark.slow
def test_printing_list_after_list_does_not_take_ever_more_memory(new_site):
    server, guest = new_site().serve(ARMYBUILDER_WORKERS="0", ARMYBUILDER_SIDE_PROCESSES="0"), RemoteGuest()
    sizes = []
    for number in range(6):
        path = guest.open_list(server.port, long_list(number, units=15))
        assert guest.ask(server.port, f"{path}sheet.pdf?layout=cards").status == 200
        sizes.append(megabytes_of(server.pid))
    assert sizes[-1] - sizes[1] < 100
