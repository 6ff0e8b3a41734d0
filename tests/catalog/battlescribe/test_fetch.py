import pytest

from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe import fetch as fetching
from catalog.formats.battlescribe.fetch import address_of, fetch, is_address
from tests.catalog.battlescribe.servers import make_certificate, serving


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("tls"))


@pytest.fixture
def server(certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    monkeypatch.setenv("no_proxy", "*")
    with serving(certificate) as running:
        monkeypatch.setattr(fetching, "GITHUB", running.url)
        running.pages["/My%20Game.zip"] = b"PK the data"
        yield running


def test_an_https_address_is_downloaded_under_its_files_name(server):
    steps = []
    assert fetch(f"{server.url}/My%20Game.zip", steps.append) == ("My Game.zip", b"PK the data")
    assert steps == [f"Downloading {server.url}/My%20Game.zip"]


@pytest.mark.parametrize("source", ["github:club/game", "{}/club/game", "{}/club/game.git", "{}/club/game/"])
def test_a_repository_stands_for_its_newest_zip_and_redirects_are_followed(server, source):
    server.pages["/club/game/archive/HEAD.zip"] = "/My%20Game.zip"
    assert fetch(address_of(source.format(server.url))).data == b"PK the data"


@pytest.mark.parametrize(
    ("page", "zip_of"),
    [
        ("tree/next", "refs/heads/next"),
        ("tree/next/?tab=readme-ov-file#top", "refs/heads/next"),
        ("tree/fix/n%C3%A9e", "refs/heads/fix/n%C3%A9e"),
        ("tree/v1.2", "refs/tags/v1.2"),
        ("tree/aef66c4", "aef66c4"),
        (f"tree/{'a1' * 20}", "a1" * 20),
        ("?tab=readme-ov-file", "HEAD"),
    ],
)
def test_the_page_of_a_branch_stands_for_that_branchs_zip(server, page, zip_of):
    server.pages[f"/club/game/archive/{zip_of}.zip"] = b"PK the branch"
    source = f"{server.url}/club/game/{page}"
    assert fetching.repository_of(source) == "club/game"
    assert fetching.fetch_source(source, "", print).data == b"PK the branch"


def test_a_branch_that_is_not_there_is_never_taken_for_the_usual_one(server):
    server.pages["/club/game/archive/HEAD.zip"] = b"PK the data"
    with pytest.raises(
        BadInputError, match=r"no branch, tag or commit “next/data” in it\. If its end is a folder"
    ):
        fetching.fetch_source("github:club/game/tree/next/data", "", print)
    with pytest.raises(BadInputError, match="cannot be the name of a branch"):
        fetching.fetch_source("github:club/game/tree/%2e%2e/other", "", print)


def test_a_mirror_stands_in_for_any_branch_and_says_so(tmp_path):
    (tmp_path / "club").mkdir()
    (tmp_path / "club" / "game.zip").write_bytes(b"PK mirrored")
    source, steps = "https://github.com/club/game/tree/next", []
    assert fetching.fetch_source(source, str(tmp_path), steps.append).data == b"PK mirrored"
    assert steps[0].endswith("so this may not be next")


def test_another_branchs_data_is_not_updated_from_the_usual_one():
    sources = [f"github:club/game{page}" for page in ("", "/tree/main", "/tree/next")]
    assert [fetching.followed_repository(each, "") for each in sources] == ["club/game", "club/game", None]


def test_a_repository_needs_its_owner():
    with pytest.raises(BadInputError, match="github:game: this should be github:OWNER/REPO"):
        address_of("github:game")


def test_paths_are_not_taken_for_addresses():
    assert not any(map(is_address, ["game.zip", "C://data", "C:\\data", "./github:x"]))


def test_a_missing_page_is_reported_with_its_address(server):
    with pytest.raises(BadInputError, match=f"{server.url}/gone: the server answered 404"):
        fetch(f"{server.url}/gone")


def test_a_certificate_that_is_not_trusted_is_refused(server, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(BadInputError, match=r"cannot be downloaded: .*certificate"):
        fetch(f"{server.url}/My%20Game.zip")


def test_a_redirect_away_from_https_is_not_followed(server):
    with serving() as plain:
        server.pages["/moved"] = f"{plain.url}/game.zip"
        with pytest.raises(BadInputError, match="redirects to an address that is not https"):
            fetch(f"{server.url}/moved")
        assert plain.asked == []


def test_plain_http_is_for_this_machine_only(server, monkeypatch):
    with serving() as plain:
        plain.pages["/game.zip"] = b"PK"
        assert fetch(f"{plain.url}/game.zip").data == b"PK"
        monkeypatch.setattr(fetching, "_is_this_machine", lambda host: False)
        with pytest.raises(BadInputError, match="only https addresses are fetched"):
            fetch(f"{plain.url}/game.zip")
        assert len(plain.asked) == 1


def test_a_file_address_is_not_read(certificate):
    with pytest.raises(BadInputError, match="only https addresses are fetched"):
        fetch(certificate.as_uri())


def test_a_download_past_the_limit_is_stopped(server, monkeypatch):
    monkeypatch.setattr(fetching, "LARGEST_ARCHIVE", 2048)
    server.pages["/big.zip"] = bytes(3000)
    with pytest.raises(BadInputError, match="a download may be at most 2 KB"):
        fetch(f"{server.url}/big.zip")
