"""A made-up game in New Recruit's dialect, with leaders, regiments and options that change stats."""

from functools import cache

from catalog.games.importing import import_battlescribe
from catalog.rules import Army, Force, Pick, changes
from tests.battlescribe_xml import at_least, at_most, entry, files, modifier, named, rulebook, slot, when


def _body(key, move):
    stats = [{"name": "Move", "typeId": "move", "value": move}]
    return named(f"{key}-body", name=key.capitalize(), typeId="body", typeName="Body", characteristics=stats)


def _knack(name, text):
    stats = [{"name": "Effect", "typeId": "effect", "value": text}]
    return named(name, typeId="knack", typeName="Knacks", characteristics=stats)


def _association(name, child, scope, **fields):
    return named(name, field="selections", scope=scope, childId=child, **fields)


def _faster(**fields):
    return modifier("increment", "move", 2, affects="self.entries.recursive.profiles.Body", **fields)


LEADING = _association("leading", "foot", "force", min=0, max=1, action="group", label="Led by")
WARDEN = entry(
    "warden",
    60,
    "hero",
    type="model",
    associations=[LEADING],
    profiles=[_body("warden", '6"'), _knack("parry", "Ignores the first blow of each fight.")],
    rules=[named("unseen", description="May arrive late.")],
    selectionEntries=[
        entry("swift-boots", 15, constraints=[at_most(1)], modifiers=[_faster(scope="root-entry")]),
        entry(
            "cursed-ring",
            constraints=[at_most(1)],
            modifiers=[modifier("add", "warning", "Ask your opponent before taking {this}.")],
        ),
    ],
    selectionEntryGroups=[
        named(
            "campaign",
            modifiers=[modifier("set", "hidden", True, when("lessThan", 1, "saga", "roster"))],
            selectionEntries=[
                entry("old-scar", profiles=[_knack("limp", "Moves slowly after a long march.")])
            ],
        )
    ],
)
PIKES = entry(
    "pikes",
    0,
    "foot",
    type="unit",
    selectionEntries=[
        entry(
            "pikeman",
            10,
            type="model",
            sortIndex=2,
            defaultAmount=4,
            constraints=[
                at_least(4),
                at_most(4),
            ],
            modifiers=[
                modifier("set", bound, 8, when("atLeast", 1, "doubled", "parent"))
                for bound in ("least", "most")
            ],
            profiles=[_body("pikeman", '5"')],
        ),
        entry("sergeant", 10, type="model", sortIndex=1, constraints=[at_least(1), at_most(1)]),
        entry("doubled", sortIndex=3, constraints=[at_most(1)]),
        entry(
            "banner",
            5,
            sortIndex=4,
            constraints=[at_most(1)],
            associations=[_association("new-association", "model", "parent", min=1, max=1)],
        ),
    ],
)
SYSTEM = {
    "name": "Marches",
    "costTypes": [{"id": "pts", "name": "pts"}, {"id": "fame", "name": "Fame", "hidden": True}],
    "profileTypes": [
        named("body", characteristicTypes=[named("move")]),
        named("knack", name="Knacks", characteristicTypes=[named("effect")]),
    ],
    "categoryEntries": [named("hero"), named("foot"), named("horse")],
    "forceEntries": [named("host", categoryLinks=[slot("hero"), slot("foot"), slot("horse")])],
}
RIDERS = entry("riders", category="horse", type="unit") | {
    "costs": [{"typeId": "pts", "value": 80}, {"typeId": "fame", "value": 3}]
}
MARCHERS = {"name": "Marchers", "selectionEntries": [WARDEN, PIKES, RIDERS]}


def _is(what, scope):
    return when("instanceOf", 1, what, scope)


# Its forces hold regiments, one of which is hired from another faction.
REGIMENTS = SYSTEM | {
    "forceEntries": [
        named("old-season", sortIndex=2),
        named("unfinished", sortIndex=0, hidden=True, modifiers=[modifier("set", "name", "Soon")]),
        named(
            "this-season",
            sortIndex=1,
            categoryLinks=[slot("setting")],
            forceEntries=[
                named(
                    "regiment",
                    constraints=[at_least(1, field="forces", scope="roster", includeChildForces=True)],
                ),
                named("auxiliaries"),
                named(
                    "never-here",
                    hidden=True,
                    modifiers=[modifier("set", "hidden", False, _is("x", "parent"))],
                ),
                entry(
                    "free-company",
                    200,
                    constraints=[at_most(1, scope="roster", shared=True)],
                    hidden=True,
                    modifiers=[
                        modifier(
                            "set", "hidden", False, _is("faction-1", "parent"), _is("faction-2", "force")
                        )
                    ],
                ),
            ],
        ),
    ],
    "categoryEntries": [*SYSTEM["categoryEntries"], named("setting")],
    "selectionEntries": [
        entry(
            "read-me",
            500,
            defaultAmount=1,
            constraints=[at_least(1)],
            modifiers=[modifier("set", "hidden", True, when("atLeast", 1, "any"))],
        )
    ],
}
SELLSWORDS = {"name": "Sellswords", "selectionEntries": [entry("captain", constraints=[at_least(2)])]}


def imported(system=SYSTEM, *catalogues):
    """The game, published on the site."""
    (one,) = import_battlescribe(files(system, *(catalogues or [MARCHERS])), "test")
    return one.revision


@cache
def game():
    return rulebook(SYSTEM, MARCHERS)


def pikes(*more, **fields):
    return Pick("pikes", picks=(Pick("sergeant"), Pick("pikeman", 4), *more), **fields)


def host(*picks, game_id=None):
    return Army(game_id or game().id, "Border host", (Force(game().playable_factions[0].key, "host", picks),))


def led(*options, game_id=None):
    """A warden who leads the second of two units of pikes."""
    army = host(Pick("warden", picks=options), Pick("riders"), pikes(), pikes(), game_id=game_id)
    warden, *_, second = army.forces[0].picks
    return changes.attach(army, warden.uid, second.uid, "Leading")
