"""Downloads a game's data. Only the command line does this: the website never fetches an address."""

import http.client
import ipaddress
import re
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote, urlsplit

from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.archives import LARGEST_ARCHIVE, File
from catalog.formats.text_files import size_text

GITHUB = "https://github.com"
_PATIENCE = 30
_LONGEST = 600


def is_address(source: str) -> bool:
    return bool(re.match(r"(?i)(github:|[a-z][a-z0-9+]+://)", source))


def address_of(source: str) -> str:
    """A repository's page stands for its newest zip."""
    repository = r"([\w.-]+/[\w.-]+?)(?:\.git)?/?"
    if found := re.fullmatch(f"(?i)(?:github:|{re.escape(GITHUB)}/){repository}", source):
        return f"{GITHUB}/{found[1]}/archive/HEAD.zip"
    if source.lower().startswith("github:"):
        raise BadInputError("this should be github:OWNER/REPO", source)
    return source


def _check(address: str) -> None:
    parts = urlsplit(address)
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
        if urlsplit(newurl).scheme not in ("https", urlsplit(req.full_url).scheme):
            raise BadInputError("it redirects to an address that is not https", req.full_url)
        _check(newurl)
        return super().redirect_request(req, fp, code, msg, headers, newurl)


def fetch(address: str, progress: Callable[[str], None] = lambda step: None) -> File:
    data, started = bytearray(), time.monotonic()
    try:
        _check(address)
        progress(f"Downloading {address}")
        with urllib.request.build_opener(_SafeRedirects).open(address, timeout=_PATIENCE) as response:
            while chunk := response.read1(2**20):
                data += chunk
                if len(data) > LARGEST_ARCHIVE:
                    raise BadInputError(f"a download may be at most {size_text(LARGEST_ARCHIVE)}", address)
                if time.monotonic() - started > _LONGEST:
                    raise BadInputError(f"the download took more than {_LONGEST // 60} minutes", address)
    except urllib.error.HTTPError as error:
        raise BadInputError(f"the server answered {error.code} {error.reason}", address) from None
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise BadInputError(f"cannot be downloaded: {getattr(error, 'reason', error)}", address) from None
    return File(unquote(urlsplit(address).path.rpartition("/")[2]) or address, bytes(data))
