"""What the catalog needs to know about whoever is asking. The site supplies it."""

from typing import Protocol

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class Visitor(Protocol):
    @property
    def player_id(self) -> int | None:
        """None until the visitor first saves something."""

    def claim(self) -> int:
        """The visitor's player id, made now if need be."""


class HtmxRequest(HttpRequest):
    htmx: HtmxDetails
    visitor: Visitor
