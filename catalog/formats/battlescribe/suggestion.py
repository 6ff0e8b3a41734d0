"""The community game that the home page uses as its example. Like every game's name, it is data."""

import json
from functools import cache
from importlib import resources

from catalog.formats.battlescribe.fetch import address_of


@cache
def suggestion() -> dict[str, str]:
    game = json.loads(
        resources.files("catalog.formats.battlescribe").joinpath("suggestion.json").read_text("utf-8")
    )
    return {**game, "download": address_of(f"github:{game['repository']}")}
