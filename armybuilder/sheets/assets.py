"""The site's own files that a sheet carries inside it."""

from functools import cache
from pathlib import Path

from django.conf import settings

STATIC: Path = settings.ASSETS / "static"
HEADING_FONT = STATIC / "fonts" / "Oswald-Medium.ttf"


@cache
def symbol_sprite() -> str:
    return (STATIC / "img" / "symbols.svg").read_text("utf-8")
