"""A whole pack."""

from dataclasses import replace

from catalog.formats.packs import schema as s
from catalog.formats.packs.compile.library import (
    Library,
    faction_id,
    forbid,
    force_id,
    force_is,
    has,
    order_id,
)
from catalog.formats.packs.compile.limits import alliance_limits, force_type
from catalog.formats.packs.compile.units import UnitCompiler
from catalog.formats.packs.sentences import allies_text
from catalog.rules import (
    Category,
    Codex,
    Comparison,
    CostKind,
    Effect,
    Entry,
    Faction,
    Info,
    Kind,
    Limit,
    Menu,
    Op,
    Profile,
    Query,
    Role,
    Rulebook,
    Scenario,
    Tally,
    Test,
    by_field,
    literal,
)
from catalog.rules import primitives as p


def compile_pack(pack: s.Pack) -> Rulebook:
    library = Library(pack)
    scenarios = tuple(_scenario(library, scenario) for scenario in pack.scenarios)
    codex = _codex(library, scenarios)
    return Rulebook(
        id=pack.id,
        name=pack.name,
        revision=pack.content_hash(),
        # Every faction sees every entry, so that changing faction flags a pick and never loses it.
        factions=tuple(
            Faction(
                faction_id(each.id),
                each.id,
                each.name,
                lambda: codex,
                as_leader=tuple(alliance_limits(library, each)),
                allies=allies_text(pack, each),
            )
            for each in pack.factions
        ),
        common=Faction("", "", "this game", lambda: codex),
        costs=tuple(CostKind(key, cost.name) for key, cost in zip(library.cost_ids, pack.costs, strict=True)),
        first_cost_is_main=True,
        has_years=pack.has_years,
        default_year=pack.default_year if pack.has_years else None,
        force_word=pack.force_word,
        type_word=pack.type_word,
        scenarios=scenarios,
        columns=tuple(library.columns.values()),
        readings=tuple(library.readings.values()),
        granted=_granted(library),
        summary=pack.summary,
        covers=tuple(pack.covers),
        lacks=tuple(pack.lacks),
    )


def _codex(library: Library, scenarios: tuple[Scenario, ...]) -> Codex:
    pack = library.pack
    units = {unit.id: UnitCompiler(library, unit) for unit in pack.units}
    entries = [unit.entry() for unit in units.values()]
    entries += [_order(library, order) for order in pack.special_orders]
    entries += [
        units[unit].free_entry(Comparison(Query(p.ROSTER, compiled.tag(role.id)), Test.IS))
        for scenario, compiled in zip(pack.scenarios, scenarios, strict=True)
        for role in scenario.roles
        for unit in role.free_units
    ]
    categories = _categories(pack)
    return Codex(
        menu=Menu(entries),
        force_types=tuple(force_type(library, each, list(categories)) for each in pack.detachment_types),
        categories=categories,
        load_rules=lambda: [library.rules[rule.id] for rule in pack.rules if rule.general],
        load_glossary=lambda: [*library.rules.values(), *library.weapons.values()],
    )


def _categories(pack: s.Pack) -> dict[str, Category]:
    categories = [
        Category(each.id, each.name, "type", each.symbol, f"{each.name} units") for each in pack.troop_types
    ]
    categories += [
        Category(each.id, each.name, "availability", "", f"{each.name} units") for each in pack.availabilities
    ]
    categories += [
        Category(s.training_category(level.id), level.name, "training", "", f"{level.name} units")
        for level in pack.training_levels
    ]
    if pack.special_orders:
        categories.append(Category(s.SPECIAL_ORDERS, "Special orders", "orders", "order", "special orders"))
    if pack.hero_types:
        categories.append(Category(s.HEROES, "Heroes", "heroes", "command", "heroes"))
    return {category.id: category for category in categories}


def _order(library: Library, order: s.SpecialOrder) -> Entry:
    entry_id, name, source = order_id(order.id), literal(order.name), library.source(order)
    limits = []
    barred = [
        force_id(each.id) for each in library.pack.detachment_types if each.id not in order.detachment_types
    ]
    if barred:
        limits.append(
            forbid(entry_id, "eligible", force_is(*barred), f"{name} is not open to $a_force.", str(source))
        )
    if order.most_per_list is not None:
        often = "once" if order.most_per_list == 1 else f"{order.most_per_list} times"
        message = f"{name} may be taken only {often} per list."
        query = Query(p.ROSTER, entry_id, child_forces=True)
        limits.append(Limit(f"{entry_id}/most", True, order.most_per_list, query, message=message))
    if library.lacks_cost(order):
        limits.append(library.unknown_cost(entry_id, order.name, source))
    info = Info(
        rules=tuple(library.rules[key] for key in order.rules),
        text=order.text,
        readings=library.readings_of(order),
        tally=Tally(order.name, order.uses, tuple(order.use_choices)) if order.uses else None,
        secret_prompt=order.secret_prompt,
    )
    return Entry(
        id=entry_id,
        key=order.id,
        name=order.name,
        kind=Kind.UPGRADE,
        costs=library.costs(order),
        cost_unknown=library.lacks_cost(order),
        categories=(s.SPECIAL_ORDERS,),
        primary=s.SPECIAL_ORDERS,
        limits=tuple(limits),
        is_order=True,
        source=source,
        load_info=lambda: info,
    )


def _granted(library: Library) -> dict[str, tuple[Profile, ...]]:
    granted: dict[str, tuple[Profile, ...]] = {}
    for order in library.pack.special_orders:
        shown = by_field([Effect(Op.SET, p.HIDDEN, "false", has(p.ROSTER, order_id(order.id)))])
        weapons = tuple(replace(library.weapons[key], hidden=True, effects=shown) for key in order.weapons)
        for troop_type in order.troop_types:
            granted[troop_type] = granted.get(troop_type, ()) + weapons
    return granted


def _scenario(library: Library, scenario: s.Scenario) -> Scenario:
    return Scenario(
        id=scenario.id,
        name=scenario.name,
        text=scenario.text,
        kind=scenario.kind,
        roles=tuple(Role(role.id, role.name, role.text) for role in scenario.roles),
        objective=scenario.objective,
        rules=tuple(scenario.scenario_rules),
        source=library.source(scenario),
    )
