"""Downloads a game's data, from GitHub or from a mirror of it."""

import http.client
import ipaddress
import math
import re
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, urlsplit

from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.archives import LARGEST_ARCHIVE, File
from catalog.formats.meters import Meter, unmetered
from catalog.formats.text_files import size_text

GITHUB = "https://github.com"
_PATIENCE = 30
_LONGEST = 600
# Dots alone would climb out of a mirror's folder.
_REPOSITORY = r"(?P<repository>[a-z0-9][\w-]{0,38}/(?!\.+(?:[/?#]|$))[\w.-]{1,100}?)(?:\.git)?"
_PAGE = r"(?:/tree/(?P<branch>[^\s?#]{1,300}?))?/?(?:[?#].*)?"
_COMMIT = re.compile(r"[0-9a-f]{7,40}")


class NoConnectionError(BadInputError):
    """Nothing answered, or the answer broke off."""


class MissingError(BadInputError):
    """The place answered that it has no such file."""


class BusyError(BadInputError):
    """The place asks for no more requests, for `wait` seconds."""

    wait = 60  # What GitHub asks of a client that it gives no figure.


class Download(NamedTuple):
    file: File | None  # None if it has not changed.
    etag: str = ""

    def whole(self) -> File:
        """Of a download that was asked for with no `etag`."""
        assert self.file is not None
        return self.file


def is_address(source: str) -> bool:
    return bool(re.match(r"(?i)(github:|[a-z][a-z0-9+]+://)", source))


def _parts_of(source: str) -> re.Match[str] | None:
    site = rf"(?:github:|{re.escape(GITHUB)}/|https?://(?:www\.)?github\.com/)"
    return re.fullmatch(f"(?ia){site}{_REPOSITORY}{_PAGE}", source)


def repository_of(source: str) -> str | None:
    """OWNER/REPO, if the source names a repository, its page, or the page of one of its branches."""
    found = _parts_of(source)
    return found["repository"] if found else None


def branch_of(source: str) -> str:
    """What follows /tree/, which may be a tag or a commit too. Empty for the repository's usual branch."""
    found = _parts_of(source)
    branch = unquote(found["branch"] or "") if found else ""
    if branch and any(not step or step.startswith(".") for step in branch.split("/")):
        raise BadInputError(f"“{branch}” cannot be the name of a branch", source)
    return "" if branch == "HEAD" else branch


def followed_repository(source: str, mirror: str) -> str | None:
    """Updates come from the usual branch, which must not replace the data of another one."""
    return repository_of(source) if mirror or branch_of(source) in ("", "main", "master") else None


def address_of(source: str) -> str:
    """A repository's page stands for its newest zip."""
    return _addresses_of(source)[0]


def _addresses_of(source: str) -> list[str]:
    """The likeliest first. A page's address does not say whether it shows a branch, a tag or a commit."""
    repository, branch = repository_of(source), quote(branch_of(source))
    if not repository:
        if source.lower().startswith("github:"):
            raise BadInputError("this should be github:OWNER/REPO", source)
        return [source]
    refs = [f"refs/heads/{branch}", f"refs/tags/{branch}"] if branch else ["HEAD"]
    if branch.startswith(("refs/heads/", "refs/tags/")):
        refs = [branch]
    elif _COMMIT.fullmatch(branch):
        refs = [branch] if len(branch) == 40 else [*refs, branch]
    return [f"{GITHUB}/{repository}/archive/{ref}.zip" for ref in refs]


def fetch(
    address: str, progress: Callable[[str], None] = lambda step: None, meter: Meter = unmetered
) -> File:
    _check(address)
    progress(f"Downloading {address}")
    return _download(address, meter).whole()


def fetch_source(source: str, mirror: str, progress: Callable[[str], None], meter: Meter = unmetered) -> File:
    """What the host names on the command line: an address, or a repository, which a mirror stands in for."""
    repository, branch = repository_of(source), branch_of(source)
    if mirror and repository:
        other = f", which has one zip of it for every branch, so this may not be {branch}" if branch else ""
        progress(f"Reading {repository} from the mirror{other}")
        return fetch_repository(repository, mirror, meter).whole()
    for address in _addresses_of(source):
        try:
            return fetch(address, progress, meter)
        except MissingError:
            if not branch:
                raise
    cure = ". If its end is a folder, leave that off" if "/" in branch else ""
    raise MissingError(
        f"GitHub has no such repository, or no branch, tag or commit “{branch}” in it{cure}", source
    )


def fetch_repository(repository: str, mirror: str = "", meter: Meter = unmetered, etag: str = "") -> Download:
    """Its newest zip, unless that still has this `etag`. With a mirror, GitHub is never asked."""
    if mirror:
        return from_mirror(mirror, f"{repository}.zip", meter, etag)
    return _download(address_of(f"github:{repository}"), meter, etag)


def from_mirror(mirror: str, name: str, meter: Meter = unmetered, etag: str = "") -> Download:
    if is_address(mirror):
        # The host chose it, so it may be plain http: a club's own network has no certificates.
        return _download(f"{mirror.rstrip('/')}/{name}", meter, etag)
    path = mirrored_files(mirror).get(name.lower())
    if path is None:
        raise MissingError(f"the mirror has no {name}", mirror)
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_ARCHIVE + 1)
    except OSError as error:
        raise BadInputError(f"cannot be read: {error.strerror}", str(path)) from None
    _check_size(data, str(path))
    return Download(File(path.name, data))


def mirrored_files(folder: str) -> dict[str, Path]:
    """By their names in lower case, since GitHub's are the same in any."""
    root = Path(folder).expanduser()
    paths = (*root.glob("*"), *root.glob("*/*"))
    return {path.relative_to(root).as_posix().lower(): path for path in paths}


def _check(address: str) -> None:
    try:
        parts = urlsplit(address)
    except ValueError as error:
        raise BadInputError(f"cannot be downloaded: {error}", address) from None
    if parts.scheme == "https" or (parts.scheme == "http" and _is_this_machine(parts.hostname or "")):
        return
    raise BadInputError("only https addresses are fetched", address)


def _is_this_machine(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


class _SafeRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, req: Any, fp: Any, code: int, msg: str, headers: Any, newurl: str) -> Any:
        old, new = urlsplit(req.full_url), urlsplit(newurl)
        if new.scheme not in ("https", old.scheme):
            raise BadInputError("it redirects to an address that is not https", req.full_url)
        if new.netloc != old.netloc:
            _check(newurl)
        return super().redirect_request(req, fp, code, msg, headers, newurl)


def _download(address: str, meter: Meter, etag: str = "") -> Download:
    meter(0, "Downloading")
    try:
        request = urllib.request.Request(address, headers={"If-None-Match": etag} if etag else {})
        with urllib.request.build_opener(_SafeRedirects).open(request, timeout=_PATIENCE) as response:
            name = unquote(urlsplit(address).path.rpartition("/")[2]) or address
            return Download(File(name, _body(response, address, meter)), response.headers.get("ETag", ""))
    except urllib.error.HTTPError as error:
        with error:
            if etag and error.code == HTTPStatus.NOT_MODIFIED:
                return Download(None, etag)
            raise _refusal(error, address) from None
    except (ValueError, http.client.InvalidURL) as error:
        raise BadInputError(f"cannot be downloaded: {error}", address) from None
    except (OSError, http.client.HTTPException) as error:
        raise NoConnectionError(f"cannot be downloaded: {getattr(error, 'reason', error)}", address) from None


def _body(response: http.client.HTTPResponse, address: str, meter: Meter) -> bytes:
    """GitHub makes a zip as it sends it, and need not say its length."""
    data, started, size = bytearray(), time.monotonic(), response.length
    while chunk := response.read1(2**20):
        data += chunk
        _check_size(data, address)
        meter(len(data) / size if size else 0, f"Downloading: {size_text(len(data))} so far")
        if time.monotonic() - started > _LONGEST:
            raise NoConnectionError(f"the download took more than {_LONGEST // 60} minutes", address)
    if response.length:  # What was promised, and has not come.
        raise NoConnectionError("the download broke off", address)
    return bytes(data)


def _check_size(data: bytes | bytearray, place: str) -> None:
    if len(data) > LARGEST_ARCHIVE:
        raise BadInputError(f"a download may be at most {size_text(LARGEST_ARCHIVE)}", place)


def _refusal(error: urllib.error.HTTPError, address: str) -> BadInputError:
    cause = f"the server answered {error.code} {error.reason}"
    if error.code in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE, HTTPStatus.UNAVAILABLE_FOR_LEGAL_REASONS):
        return MissingError(cause, address)
    after, reset = (error.headers.get(name, "") for name in ("Retry-After", "X-RateLimit-Reset"))
    is_spent = error.headers.get("X-RateLimit-Remaining") == "0"
    # GitHub gives 403 as well as 429 for too many requests.
    if error.code == HTTPStatus.TOO_MANY_REQUESTS or error.code >= 500 or after or is_spent:
        busy = BusyError(cause, address)
        if after.isdecimal():
            busy.wait = int(after)
        elif is_spent and reset.isdecimal():
            busy.wait = max(math.ceil(int(reset) - time.time()), 1)
        return busy
    return BadInputError(cause, address)
