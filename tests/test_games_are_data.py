import re

from tests.games import packs
from tests.shared import ROOT


def test_no_game_unit_or_faction_is_named_in_code_or_in_a_template():
    named = [part for pack in packs().values() for part in (pack, *pack.factions, *pack.units)]
    names = [text for part in named for text in (part.id, part.name)]
    names += ["World at War", "Longstreet", "Konflikt", "Bolt Action", "Flames of War"]
    pattern = re.compile("|".join(map(re.escape, names)), re.IGNORECASE)
    sources = [
        path
        for folder in ("armybuilder", "catalog", "templates", "static")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".html", ".js", ".typ")
    ]

    assert len(sources) > 100
    assert [
        (path.name, found[0])
        for path in sources
        if (found := pattern.search(path.read_text(encoding="utf-8")))
    ] == []
