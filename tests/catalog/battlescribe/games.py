"""A small game of our own in BattleScribe's format, and ways to play any such game."""

import json
import re

from lxml import etree

from catalog.formats.battlescribe.archives import File
from catalog.formats.battlescribe.loading import load_datasets
from catalog.rules import Army, Force, Pick, choices, evaluate_army
from tests.battlescribe_xml import (
    at_least,
    at_most,
    entry,
    files,
    for_every,
    link,
    modifier,
    named,
    rulebook,
    slot,
    when,
)

BARE = {"costTypes": [{"id": "pts", "name": "pts"}], "forceEntries": [named("patrol"), named("raid")]}


def _weapon(key, reach):
    stats = [{"name": "Range", "typeId": "range", "value": reach}]
    return named(f"{key}-profile", typeId="weapon", typeName="Weapon", characteristics=stats)


SYSTEM = {
    "name": "Border Skirmish",
    "revision": 3,
    "publications": [named("core-rules")],
    "costTypes": [{"id": "pts", "name": "pts"}, {"id": "fuel", "name": "Fuel"}],
    "profileTypes": [named("weapon", characteristicTypes=[named("range")])],
    "categoryEntries": [named("command"), named("troops")],
    "forceEntries": [
        named(
            "company",
            categoryLinks=[slot("command", at_most(1)), slot("troops", at_least(1))],
            forceEntries=[named("reserve")],
        )
    ],
    "sharedSelectionEntries": [
        entry("rifle", 1, collective=True, profiles=[_weapon("rifle", '24"')]),
        entry("carbine", 2, collective=True, profiles=[_weapon("carbine", '12"')]),
    ],
    "sharedRules": [named("steady", description="Rerolls morale.", publicationId="core-rules", page="7")],
    "sharedInfoGroups": [named("drill", infoLinks=[named("drill-steady", targetId="steady", type="rule")])],
}


def highlanders(scout_cost=10):
    arms = named(
        "arms",
        defaultSelectionEntryId="rifle-link",
        constraints=[at_least(1), at_most(1)],
        entryLinks=[link("rifle-link", "rifle"), link("carbine-link", "carbine", 3)],
    )
    scout = entry("scout", scout_cost, type="model", constraints=[at_least(2)], selectionEntryGroups=[arms])
    per_scout = modifier("increment", "pts", 2, repeats=[for_every(1, "scout", "parent")])
    with_captain = {"type": "or", "conditions": [when("atLeast", 1, "captain")]}
    squad = entry(
        "scout-squad",
        type="unit",
        selectionEntries=[scout, entry("grenades", 0, modifiers=[per_scout], constraints=[at_most(1)])],
        infoLinks=[named("squad-drill", targetId="drill", type="infoGroup")],
        modifierGroups=[
            {"conditionGroups": [with_captain], "modifiers": [modifier("append", "name", "(led)")]}
        ],
    )
    return {
        "id": "highlanders",
        "name": "Highlanders",
        "revision": 1,
        "sharedSelectionEntries": [squad],
        "selectionEntries": [entry("captain", 50, "command", type="model")],
        "entryLinks": [link("squad-link", "scout-squad", category="troops")],
    }


LOWLANDERS = {"id": "lowlanders", "name": "Lowlanders", "selectionEntries": [entry("militia", 30, "troops")]}
# A captain at 50, and three scouts at 10 with carbines at 3 and grenades at 2 each: 95.
ROSTER = b"""<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<roster id="r" name="Hill patrol" battleScribeVersion="2.03" gameSystemId="system"
 gameSystemName="Border Skirmish" xmlns="http://www.battlescribe.net/schema/rosterSchema">
 <costs><cost name="pts" typeId="pts" value="95.0"/></costs>
 <costLimits><costLimit name="pts" typeId="pts" value="100.0"/></costLimits>
 <forces>
  <force id="f" name="Company" entryId="company" catalogueId="highlanders" catalogueName="Highlanders">
   <selections>
    <selection id="1" name="Captain" entryId="captain" number="1" type="model" customName="Moira"/>
    <selection id="2" name="Scout squad" entryId="squad-link::scout-squad" number="1" type="unit">
     <selections>
      <selection id="3" name="Scout" entryId="squad-link::scout" number="3" type="model">
       <selections>
        <selection id="4" name="Carbine" entryId="squad-link::carbine-link::carbine" number="3"
         entryGroupId="squad-link::arms" type="upgrade"/>
       </selections>
       <costs><cost name="pts" typeId="pts" value="30.0"/></costs>
      </selection>
      <selection id="5" name="Grenades" entryId="squad-link::grenades" number="1" type="upgrade"/>
     </selections>
    </selection>
   </selections>
  </force>
 </forces>
</roster>
"""


def sample_files(scout_cost=10):
    return files(SYSTEM, highlanders(scout_cost), LOWLANDERS)


def as_json(data):
    """The XML as New Recruit would save it, with whatever looks like a number or a truth value as one."""

    def scalar(text):
        return json.loads(text) if re.fullmatch(r"true|false|-?\d+(\.\d+)?", text) else text

    def fields(element):
        made = {name: scalar(value) for name, value in element.items()}
        for child in element:
            made[etree.QName(child).localname] = list(map(fields, child)) or child.text
        return made | ({"$text": element.text} if (element.text or "").strip() else {})

    root = etree.fromstring(data)
    return json.dumps({etree.QName(root).localname: fields(root)}, indent=2, ensure_ascii=False).encode()


def json_files():
    return [File(f"{name[:-4]}.json", as_json(data)) for name, data in sample_files()]


def only_game(given):
    (dataset,), left_out = load_datasets(given, "test")
    assert left_out == []
    return dataset


def sample():
    return rulebook(SYSTEM, highlanders(), LOWLANDERS)


def rewritten(given, *pairs):
    for old, new in pairs:
        assert any(old in file.data for file in given)
        given = [File(name, data.replace(old, new)) for name, data in given]
    return given


def game(*entries, system=None, **catalogue):
    """One faction with these entries, in a game with points and two kinds of force."""
    return rulebook({**BARE, **(system or {})}, {"selectionEntries": list(entries), **catalogue})


def pick(key, *picks, count=1):
    return Pick(key, count, tuple(pick(each) if isinstance(each, str) else each for each in picks))


def force(*picks, kind="patrol", forces=()):
    return Force("faction-1", kind, pick("", *picks).picks, tuple(forces))


def played(book, *picks, kind="patrol", **fields):
    """`picks` are those of one force, or else whole forces."""
    forces = picks if picks and isinstance(picks[0], Force) else (force(*picks, kind=kind),)
    return evaluate_army(book, Army(book.id, forces=forces, **fields))


def added(book, key):
    holder = played(book).roster.forces[0]
    return evaluate_army(book, choices.add(holder, holder.menu.find(key)))


def codes(evaluation):
    return [finding.code.value for finding in evaluation.findings]
