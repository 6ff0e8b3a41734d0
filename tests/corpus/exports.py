"""What other tools read in a roster, to compare a player's own file with our export of it.

PrettyScribe and Yellowscribe, which makes Tabletop Simulator's armies, go by names and not by ids.
"""

import re
from collections import Counter
from decimal import Decimal

from catalog.formats.battlescribe.markup import either
from catalog.formats.battlescribe.roster_reader import read_roster
from catalog.formats.battlescribe.roster_writer import is_unit_wargear


def lost(original, exported):
    """Each thing that the first roster says and the second does not, as (what, where, detail)."""
    theirs, ours = read_roster(original).root, read_roster(exported).root
    bare = (lambda name: name or "") if theirs.get("generatedBy") else _without_causes
    return sorted(facts(theirs, bare) - facts(ours, bare), key=str)


def _without_causes(name):
    """BattleScribe puts what set a modifier off in brackets after a name. The data does not, nor do we."""
    return re.sub(r"\s*\(.*", "", name or "")


def facts(root, bare):
    """Amounts are summed by place, since equal selections may be saved as one or as several."""
    found, sums = set(), Counter()
    found |= {(name, "", root.get(name)) for name in ("name", "gameSystemId", "gameSystemName")}
    found |= {("total", "", each) for each in _amounts(root, "costs")}
    found |= {("limit", "", each) for each in _amounts(root, "costLimits") if each[1] > 0}
    found |= set(_notes(root, ""))
    for element in root.iter("force", "selection"):
        holders = [element, *element.iterancestors("force", "selection")]
        if any(int(each.get("number", 1)) < 1 for each in holders):
            continue
        where = " > ".join(each.get("entryId", "").split("::")[-1] for each in reversed(holders))
        found |= {(f"{element.tag} {what}", where, detail) for what, _, detail in _said(element, bare)}
        sums["number", where, ""] += int(element.get("number", 1))
        if element.tag == "selection":  # The tools read a force's own costs in the totals only.
            sums.update({("cost", where, name): value for name, value in _amounts(element, "costs")})
    return found | {(what, where, (name, value)) for (what, where, name), value in sums.items()}


def _said(element, bare):
    yield from _notes(element, "")
    for name in ("name", "type", "catalogueName"):
        if element.get(name):
            yield name, "", element.get(name)
    if element.tag == "selection":  # BattleScribe and New Recruit find the entry by this.
        yield "path", "", element.get("entryId")
    if element.get("from") == "group" and is_unit_wargear(element):
        yield "from", "", "group"
    for rule in element.iterfind("rules/rule"):
        if rule.get("hidden") != "true":
            yield "rule", "", (bare(rule.get("name")), (rule.findtext("description") or "").strip())
    for profile in element.iterfind("profiles/profile"):
        if profile.get("hidden") != "true":
            kind = (bare(profile.get("name")), either(profile, "typeName", "profileTypeName"))
            yield "profile", "", kind
            for stat in profile.iterfind("characteristics/characteristic"):
                yield "stat", "", (*kind, stat.get("name"), (stat.text or stat.get("value", "")).strip())
    if element.tag == "selection":
        for category in element.iterfind("categories/category"):
            yield "category", "", category.get("name")
            if category.get("primary") == "true":
                yield "main category", "", category.get("name")


def _notes(element, where):
    for what, text in (("customName", element.get("customName")), ("note", element.findtext("customNotes"))):
        if text and text.strip():
            yield what, where, text.strip()


def _amounts(element, section):
    amounts = (
        (each.get("name"), round(Decimal(each.get("value")), 2)) for each in element.iterfind(f"{section}/*")
    )
    return [(name, value) for name, value in amounts if value]
