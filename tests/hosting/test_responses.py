import gzip
import logging
import shutil
from urllib.robotparser import RobotFileParser

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import StreamingHttpResponse
from django.test import Client

from armybuilder.hosting.addresses import client_network
from armybuilder.hosting.assets import fingerprint
from armybuilder.hosting.headers import CompressionMiddleware
from armybuilder.hosting.logs import DiscreetFormatter
from armybuilder.lists import writer
from tests.factories import ArmyListFactory, GameFactory


def assert_is_error_page(response, status, words):
    assert response.status_code == status
    assert 'class="masthead"' in response.text
    assert words in response.text
    assert "default-src 'self'" in response["Content-Security-Policy"]


def break_lists(monkeypatch, error):
    def broken(*_):
        raise error

    monkeypatch.setattr("armybuilder.lists.access.evaluate_army", broken)


def test_every_error_has_a_page_in_the_sites_look(site, monkeypatch):
    client = Client(raise_request_exception=False)
    assert_is_error_page(client.get("/", HTTP_HOST="elsewhere.example"), 400, "does not answer to")
    assert_is_error_page(client.get("/nowhere/"), 404, "Nothing here")
    assert_is_error_page(Client(enforce_csrf_checks=True).post("/lists/import/"), 403, "out of date")
    shared = writer.share(ArmyListFactory(), frozen=False).get_absolute_url()
    break_lists(monkeypatch, PermissionDenied())
    assert_is_error_page(client.get(shared), 403, "not yours")
    break_lists(monkeypatch, RuntimeError("a detail for the log"))
    assert_is_error_page(failed := client.get(shared), 500, "Something went wrong")
    assert "a detail" not in failed.text


def test_the_error_page_needs_no_database(guest):
    def refuse(*_):
        raise RuntimeError("the database is gone")

    guest.raise_request_exception = False
    with connection.execute_wrapper(refuse):
        assert_is_error_page(guest.get("/lists/"), 500, "Something went wrong")


def test_the_policy_allows_no_inline_script_or_style(client, site):
    policy = client.get("/")["Content-Security-Policy"]
    assert policy.startswith("default-src 'self'; img-src 'self' data:;")
    assert "unsafe" not in policy


def test_crawlers_may_read_the_games_and_no_list(client, site):
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    army_list = ArmyListFactory()
    shared = writer.share(army_list, frozen=False).get_absolute_url()
    assert robots.can_fetch("*", "/games/world-at-war/")
    for path in (army_list.get_absolute_url(), shared, f"{shared}sheet.pdf"):
        assert not robots.can_fetch("*", path)
    assert client.get(shared)["X-Robots-Tag"] == "noindex"


def test_the_log_has_a_line_a_request_and_no_secret_even_after_an_error(site, caplog, monkeypatch):
    caplog.set_level(logging.INFO, "armybuilder")
    caplog.handler.setFormatter(DiscreetFormatter())
    client, game = Client(raise_request_exception=False), GameFactory(visibility="link")
    link = writer.share(ArmyListFactory(), frozen=False)
    shared = link.get_absolute_url()
    for path in (
        f"/shared/{link.token}",
        f"/accounts/sign-in/?next={shared}",
        game.get_absolute_url(),
        "/a%0Ab",
    ):
        client.get(path)
    break_lists(monkeypatch, RuntimeError())
    client.get(shared)

    assert "127.0.0.1 GET /games/club-war-***/ 200" in caplog.text
    assert "GET /a%0Ab 404" in caplog.text
    assert "Internal Server Error: /shared/***/" in caplog.text
    assert link.token not in caplog.text


def test_static_files_get_a_new_address_when_any_of_them_changes(settings, tmp_path):
    folder = shutil.copytree(settings.ASSETS / "static", tmp_path / "static")
    assert f"/static/{fingerprint(folder)}/" == settings.STATIC_URL
    (folder / "js" / "queue.js").write_text("// The next release", encoding="utf-8")
    assert f"/static/{fingerprint(folder)}/" != settings.STATIC_URL


@pytest.mark.parametrize("name", ["js/site.js", "css/site.css", "img/symbols.svg", "fonts/Oswald-Medium.ttf"])
def test_static_files_go_out_compressed_to_those_who_can_read_that(client, settings, name):
    address, content = settings.STATIC_URL + name, (settings.ASSETS / "static" / name).read_bytes()
    packed = client.get(address, HTTP_ACCEPT_ENCODING="gzip, br")
    assert gzip.decompress(packed.content) == content
    assert int(packed["Content-Length"]) == len(packed.content) < len(content)
    assert "Accept-Encoding" in packed["Vary"]
    assert "immutable" in packed["Cache-Control"]
    assert client.get(address).content == content


@pytest.mark.django_db
def test_pictures_and_parts_of_files_go_out_as_they_are(client, settings):
    for name, part in [("img/app-192.png", {}), ("js/site.js", {"Range": "bytes=0-299"})]:
        sent = client.get(settings.STATIC_URL + name, headers={"Accept-Encoding": "gzip", **part})
        content = (settings.ASSETS / "static" / name).read_bytes()
        assert sent.getvalue() == (content[:300] if part else content)


def test_progress_is_streamed_as_it_comes(rf):
    middleware = CompressionMiddleware(lambda request: StreamingHttpResponse(iter([b"one", b"two"])))
    assert list(middleware(rf.get("/", HTTP_ACCEPT_ENCODING="gzip"))) == [b"one", b"two"]


@pytest.mark.parametrize(
    ("proxies", "forwarded", "network"),
    [
        (0, "192.0.2.7", "127.0.0.1"),
        (1, "198.51.100.1, 192.0.2.7", "192.0.2.7"),
        (2, "198.51.100.1, 192.0.2.7, 192.0.2.200", "192.0.2.7"),
        (2, "192.0.2.7", "127.0.0.1"),
        (1, "192.0.2.7:51234", "192.0.2.7"),
        (1, "::ffff:192.0.2.7", "192.0.2.7"),
        (1, "[2001:db8:1:2:3:4:5:6]:443", "2001:db8:1:2::"),
        (1, "nonsense", "127.0.0.1"),
    ],
)
def test_only_the_sites_own_proxies_are_believed(rf, settings, proxies, forwarded, network):
    settings.PROXIES = proxies
    assert client_network(rf.get("/", HTTP_X_FORWARDED_FOR=forwarded)) == network
