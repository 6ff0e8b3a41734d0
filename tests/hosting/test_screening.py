import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from armybuilder.hosting.screening import MB
from tests.factories import ArmyListFactory
from tests.hosting.test_responses import assert_is_error_page
from tests.shared import LISTS

TROOP = (LISTS / "mixed-troop.yaml").read_bytes()


def test_a_pasted_nul_is_dropped_and_the_rest_is_kept(guest):
    army_list = ArmyListFactory(owner=guest.player)
    guest.post(f"{army_list.get_absolute_url()}rename/", {"name": "First\0 troop"})
    assert "First troop" in guest.get("/lists/", {"q": "fir\0st"}).text


def test_a_nul_in_a_path_or_a_cookie_finds_nothing(client, site):
    assert client.get("/games/world%00/").status_code == 404
    assert client.get("/lists/", HTTP_COOKIE=r'sessionid="abcdefgh\000"').status_code == 200


@pytest.mark.parametrize(
    ("path", "length", "cause"),
    [
        ("/accounts/sign-in/", 5 * MB, "text may come to at most 4 MB"),
        ("/lists/import/", 22 * MB, "may be at most 20 MB"),
    ],
)
def test_an_oversized_request_is_refused_without_being_read(client, site, path, length, cause):
    assert_is_error_page(client.post(path, CONTENT_LENGTH=str(length)), 413, cause)


def test_an_upload_may_be_larger_than_a_form_and_pasted_text_may_not(client, site):
    file = SimpleUploadedFile("troop.yaml", TROOP)
    padding = SimpleUploadedFile("padding", bytes(5 * MB))
    assert client.post("/lists/import/", {"file": file, "other": padding}).status_code == 302
    assert_is_error_page(client.post("/lists/import/", {"text": "x" * 5 * MB}), 413, "at most 4 MB")


def test_too_many_fields_or_files_are_refused_with_the_limit(client, site):
    fields = client.post("/lists/import/", "a=1&" * 10_001, "application/x-www-form-urlencoded")
    assert_is_error_page(fields, 413, "at most 10,000 fields")
    files = client.post("/lists/import/", {"file": [SimpleUploadedFile("a", b"a") for _ in range(501)]})
    assert_is_error_page(files, 413, "At most 500 files")


def test_a_malformed_request_is_refused_with_its_cause(client, site):
    assert_is_error_page(client.get("/search/", {"q": "a" * 8000}), 400, "at most 8,000 characters")
    assert_is_error_page(client.post("/lists/import/", CONTENT_LENGTH="-1"), 400, "how long it is")
    no_boundary = client.generic("POST", "/lists/import/", "x", "multipart/form-data")
    assert_is_error_page(no_boundary, 400, "arrived damaged")
