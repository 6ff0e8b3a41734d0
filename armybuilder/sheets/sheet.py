"""The Sheet: everything that a roster says, in the order that it says it. Every format renders this."""

from collections.abc import Iterator
from dataclasses import dataclass

from armybuilder.lists.cards import category_of, problems_by_uid, tags_of
from catalog.amounts import cost_text, total_text
from catalog.rules.costs import total_costs
from catalog.rules.details import Details, details, final_rule
from catalog.rules.effects import name_of
from catalog.rules.evaluate import Evaluation
from catalog.rules.findings import Finding, Verdict
from catalog.rules.info import Profile, Reading, Rule, Tally
from catalog.rules.itemise import Part, itemise
from catalog.rules.nodes import ForceNode, Node
from catalog.rules.rulebook import Role, Scenario
from catalog.rules.wording import force_type_name, title_of
from catalog.tables import StatTable, readings_in, rules_in, stat_tables

NOTICE = "Unofficial. The games belong to their publishers."


@dataclass(frozen=True)
class Models:
    """Identical models, or what the unit has as a whole."""

    title: str
    count: int
    role: str  # "leader", "one leads", or nothing.
    upgrades: list[str]  # Each with its price for one model.
    weapons: list[str]
    cost: str
    texts: list[str]
    notes: list[str]
    secret_notes: list[str]
    tallies: list[Tally]  # For one model.


@dataclass(frozen=True)
class Block:
    """A unit or a special order."""

    uid: str
    title: str
    tags: str
    symbol: str
    cost: str
    own: Models
    models: list[Models]
    tables: list[StatTable]
    rules: list[Rule]  # Those that it has by name.
    rules_used: list[Rule]  # With those of its traits, and all that they refer to.
    readings: list[Reading]
    problems: list[str]


@dataclass(frozen=True)
class SheetForce:
    title: str
    faction: str
    cost: str
    note: str
    units: list[Block]
    orders: list[Block]
    tables: list[StatTable]
    rules: list[Rule]


@dataclass(frozen=True)
class Sheet:
    title: str
    game: str
    facts: list[tuple[str, str]]
    total: str  # Empty in a game that has no costs.
    verdict: Verdict
    verdict_text: str
    revision: str
    note: str
    forces: list[SheetForce]
    scenario: Scenario | None
    role: Role | None
    problems: list[Finding]
    unchecked: list[Finding]
    notes: list[Finding]
    rules: list[Rule]
    undefined_rules: list[Rule]
    readings: list[Reading]
    notice: str = NOTICE

    @property
    def units(self) -> list[Block]:
        return [unit for force in self.forces for unit in force.units]

    @property
    def orders(self) -> list[Block]:
        return [order for force in self.forces for order in force.orders]


def make_sheet(evaluation: Evaluation) -> Sheet:
    army, rulebook = evaluation.army, evaluation.rulebook
    problems = problems_by_uid(evaluation)
    forces = [_force(force, problems) for force in evaluation.roster.all_forces()]
    blocks = [block for force in forces for block in (*force.units, *force.orders)]
    used = [rule for block in blocks for rule in block.rules_used] + [
        r for force in forces for r in force.rules
    ]
    rules = sorted(rules_in([], used), key=lambda rule: rule.name.casefold())
    scenario = rulebook.scenario(army.scenario)
    return Sheet(
        title=army.name or "Untitled list",
        game=rulebook.name,
        facts=list(_facts(evaluation, forces)),
        total=total_text(evaluation),
        verdict=evaluation.verdict,
        verdict_text=evaluation.verdict_text,
        revision=rulebook.revision[:8],
        note=army.note,
        forces=forces,
        scenario=scenario,
        role=scenario.role(army.role) if scenario else None,
        problems=evaluation.problems,
        unchecked=evaluation.unchecked,
        notes=evaluation.notes,
        rules=[rule for rule in rules if rule.text],
        undefined_rules=[rule for rule in rules if not rule.text],
        readings=readings_in([], rules, (reading for block in blocks for reading in block.readings)),
    )


def _facts(evaluation: Evaluation, forces: list[SheetForce]) -> Iterator[tuple[str, str]]:
    army, rulebook = evaluation.army, evaluation.rulebook
    if forces:
        yield "Faction", ", ".join(dict.fromkeys(force.faction for force in forces))
    if rulebook.has_years:
        yield "Year", str(army.year or "not set")
    if scenario := rulebook.scenario(army.scenario):
        role = scenario.role(army.role)
        yield "Scenario", f"{scenario.name}, {role.name}" if role else scenario.name
    if army.house_limits:
        known = {
            key: each
            for f in evaluation.roster.all_forces()
            for key, each in f.faction.codex.categories.items()
        }
        limits = (
            f"{known[key].name if key in known else key} {most}" for key, most in army.house_limits.items()
        )
        yield "House limits", ", ".join(limits)


def _force(force: ForceNode, problems: dict[str, list[str]]) -> SheetForce:
    rulebook, final = force.roster.rulebook, details(force)
    general = [rule for each in force.faction.codex.rules if not (rule := final_rule(force, each)).hidden]
    named = f"{force.choice.name} ({force_type_name(force)})" if force.choice.name else force_type_name(force)
    return SheetForce(
        title=named,
        faction=force.choice.faction if force.faction is rulebook.common else force.faction.name,
        cost=cost_text(rulebook, total_costs(force), with_zero=True),
        note=force.choice.note,
        units=[_block(node, problems) for node in force.contents() if not node.entry.is_order],
        orders=[_block(node, problems) for node in force.contents() if node.entry.is_order],
        tables=stat_tables(("", profile) for profile in final.profiles),
        rules=[*final.rules, *general],
    )


def _block(unit: Node, problems: dict[str, list[str]]) -> Block:
    parts = itemise(unit)
    finals = {node: details(node) for part in parts for node in part.nodes}
    tables = stat_tables(
        (name_of(node), profile) for node, final in finals.items() for profile in final.profiles
    )
    rules = list({(rule.name, rule.text): rule for final in finals.values() for rule in final.rules}.values())
    used = rules_in(tables, rules)
    own, *models = (_models(part, [finals[node] for node in part.nodes], part.node is unit) for part in parts)
    category = category_of(unit)
    cost = cost_text(
        unit.roster.rulebook, total_costs(unit), with_zero=not (unit.entry.is_order or unit.is_given)
    )
    return Block(
        uid=unit.uid,
        title=own.title,
        tags=tags_of(unit),
        symbol=category.symbol if category else "",
        cost="unknown" if unit.entry.cost_unknown and cost == "0" else cost,
        own=own,
        models=models,
        tables=tables,
        rules=rules,
        rules_used=used,
        readings=readings_in(
            tables, used, (reading for node in finals for reading in node.entry.info.readings)
        ),
        problems=problems.get(unit.uid, []),
    )


def _models(part: Part, finals: list[Details], is_unit: bool) -> Models:
    node, rulebook = part.node, part.node.roster.rulebook
    profiles = [profile for final in finals for profile in final.profiles]
    picks = [each.pick for each in part.nodes if each.pick]
    # A catalog unit's own text says how to build it, which is no use at the table.
    is_guidance = is_unit and not node.entry.is_order and not (node.pick and node.pick.write_in)
    texts = [each.entry.info.text for each in part.nodes if not (each is node and is_guidance)]
    if node.entry.info.unknown:
        texts.append(f"{' and '.join(node.entry.info.unknown).capitalize()}: not in source.")
    title = part.title if is_unit or title_of(node) == name_of(node) else f"{part.title} ({name_of(node)})"
    return Models(
        title=title,
        count=part.count,
        role="" if not part.leads else "leader" if part.count == 1 else "one leads",
        upgrades=[
            f"{upgrade} ({price})"
            if (price := cost_text(rulebook, upgrade.costs, change=True))
            else str(upgrade)
            for upgrade in part.upgrades
        ],
        weapons=[
            f"{profile.name} ({profile.mount})" if profile.mount else profile.name
            for profile in finals[0].profiles
            if profile.table.for_weapons
        ],
        cost="unknown" if node.entry.cost_unknown else cost_text(rulebook, part.costs),
        texts=list(filter(None, texts)),
        notes=[pick.note for pick in picks if pick.note],
        secret_notes=[pick.secret_note for pick in picks if pick.secret_note],
        tallies=[
            *_tallies(profiles),
            *(each.entry.info.tally for each in part.nodes if each.entry.info.tally),
        ],
    )


def _tallies(profiles: list[Profile]) -> Iterator[Tally]:
    for profile in profiles:
        for stat in profile.stats:
            if stat.tracked and stat.value and stat.value.isdecimal():
                yield Tally(stat.name, int(stat.value))
        for trait in profile.traits:
            if trait.rule and trait.rule.tracked:
                label = profile.name if profile.table.for_weapons else trait.text
                yield Tally(label, int(trait.value) if trait.value.isdecimal() else 1)
