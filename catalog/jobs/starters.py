"""Where a job was asked for from. Anyone can be many guests, so limits must count by address too."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.utils.crypto import salted_hmac

_address: ContextVar[str] = ContextVar("address", default="")


@contextmanager
def asked_from(address: str) -> Iterator[None]:
    """The site puts it round each request."""
    before = _address.set(address)
    try:
        yield
    finally:
        _address.reset(before)


def starter() -> str:
    """A hash, so no address is stored. It is empty for the site's own jobs."""
    return salted_hmac("starter", address).hexdigest() if (address := _address.get()) else ""
