"""The Sheet: everything that a roster says, in the order that it says it. Every format renders this."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from textwrap import shorten

from armybuilder.sheets.choices import USUAL, Choices
from armybuilder.sheets.counters import Tracking, numbers_of, tracking_of
from armybuilder.sheets.formations import split_up
from armybuilder.sheets.tables import SheetTable, sheet_tables
from catalog.display.amounts import cost_text, total_text
from catalog.display.tables import readings_in, rules_in
from catalog.display.unit_cards import category_of, problems_by_uid, tags_of, unit_cost
from catalog.rules import (
    SHORTEST_REVISION,
    Category,
    Details,
    Evaluation,
    Finding,
    ForceNode,
    Kind,
    Node,
    Part,
    Reading,
    Role,
    Rule,
    Scenario,
    Upgrade,
    Verdict,
    counted,
    details_of,
    evaluate_army,
    final_rule,
    force_type_name,
    is_gate,
    name_of,
    parts_of,
    scenario_text,
    title_of,
    total_costs,
    without_secrets,
)

NOTICE = "Unofficial. The games belong to their publishers."
_LONGEST_MAKEUP = 110


@dataclass(frozen=True)
class Models:
    """Identical models, or what the unit has as a whole."""

    title: str
    count: int
    remark: str  # Such as "#1, leader". The number is that of its tick boxes.
    upgrades: list[str]  # Each with its price for one model.
    weapons: list[str]
    cost: str
    texts: list[str]
    notes: list[str]
    secret_notes: list[str]

    @property
    def says_something(self) -> bool:
        return any((self.upgrades, self.weapons, self.texts, self.notes, self.secret_notes))


@dataclass(frozen=True)
class Block:
    """A unit or a special order."""

    uid: str
    title: str
    tags: str
    symbol: str
    cost: str
    own: Models | None  # None where the unit has a price of its own, and so is the first of `models`.
    models: list[Models]
    tables: list[SheetTable]
    rules: list[Rule]  # Those that it has by name.
    rules_used: list[Rule]  # With those of its traits, and all that they refer to.
    readings: list[Reading]
    problems: list[str]
    keywords: str
    makeup: str  # One line, for the summary.
    tracking: Tracking
    is_setting: bool  # A free pick that only sets the force up, as a theatre of war does in community data.

    @property
    def is_bare(self) -> bool:
        """Whether its heading is all that there is to it."""
        holds = (self.models, self.tables, self.rules, self.problems, self.keywords, self.tracking.tracks)
        return not any(holds) and not (self.own and self.own.says_something)

    @property
    def defined_rules(self) -> list[Rule]:
        return _each_text_once(self.rules_used)

    @property
    def rules_to_look_up(self) -> list[Rule]:
        """A trait that has no text is left to its table."""
        return [rule for rule in self.rules_used if rule.text or rule in self.rules]

    @property
    def undefined_rules(self) -> list[Rule]:
        return [rule for rule in self.rules_used if not rule.text]


@dataclass(frozen=True)
class SheetForce:
    title: str
    faction: str
    cost: str
    note: str
    units: list[Block]
    orders: list[Block]
    tables: list[SheetTable]
    rules: list[Rule]

    @property
    def blocks(self) -> list[Block]:
        return [*self.units, *self.orders]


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
    choices: Choices
    link: str  # Where anyone can read the list, if it is shared.
    notice: str = NOTICE

    @property
    def blocks(self) -> list[Block]:
        return [*self.units, *self.orders]

    @property
    def cards(self) -> list[Block]:
        return [block for block in self.blocks if not block.is_setting]

    @property
    def every_rule(self) -> list[Rule]:
        """All that a tap can open, including the variants that `rules` lists once."""
        holders: list[Block | SheetForce] = [*self.blocks, *self.forces]
        tables = [table for holder in holders for table in holder.tables]
        named = [rule for block in self.blocks for rule in block.rules_used]
        return rules_in(tables, [*named, *(rule for force in self.forces for rule in force.rules)])

    @property
    def has_secrets(self) -> bool:
        return any(each and each.secret_notes for block in self.blocks for each in (block.own, *block.models))

    @property
    def units(self) -> list[Block]:
        return [unit for force in self.forces for unit in force.units]

    @property
    def orders(self) -> list[Block]:
        return [order for force in self.forces for order in force.orders]


def make_sheet(evaluation: Evaluation, choices: Choices = USUAL, link: str = "") -> Sheet:
    if choices.opponent:
        evaluation = _without_secrets(evaluation)
    army, rulebook = evaluation.army, evaluation.rulebook
    problems = problems_by_uid(evaluation)
    forces = [_force(force, problems) for force in evaluation.roster.all_forces()]
    blocks = [block for force in forces for block in force.blocks]
    used = [rule for block in blocks for rule in block.rules_used]
    used += [rule for force in forces for rule in rules_in(force.tables, force.rules)]
    rules = _each_once(used)
    scenario = rulebook.scenario(army.scenario)
    return Sheet(
        title=army.name or "Untitled list",
        game=rulebook.name,
        facts=list(_facts(evaluation, forces)),
        total=total_text(evaluation),
        verdict=evaluation.verdict,
        verdict_text=evaluation.verdict_text,
        revision=rulebook.revision[:SHORTEST_REVISION],
        note=army.note,
        forces=forces,
        scenario=scenario,
        role=scenario.role(army.role) if scenario else None,
        problems=evaluation.problems,
        unchecked=evaluation.unchecked,
        notes=evaluation.notes,
        rules=_each_text_once(rules),
        undefined_rules=[rule for rule in rules if not rule.text],
        readings=readings_in([], rules, (reading for block in blocks for reading in block.readings)),
        choices=choices,
        link=link,
    )


def _without_secrets(evaluation: Evaluation) -> Evaluation:
    """Secrets go before anything is worked out, so that no format can let one slip."""
    bare = evaluate_army(evaluation.rulebook, without_secrets(evaluation.army))
    # Notes on the list's file come from outside the engine.
    return bare.with_notes(*(note for note in evaluation.notes if note not in bare.notes))


def _each_once(rules: list[Rule]) -> list[Rule]:
    """By name. Community data repeats a rule with other spacing, and names one that it defines elsewhere."""
    found = {(rule.name.casefold(), "".join((rule.text or "").split())): rule for rule in reversed(rules)}
    defined = {name for name, text in found if text}
    return [found[name, text] for name, text in sorted(found) if text or name not in defined]


def _each_text_once(rules: list[Rule]) -> list[Rule]:
    """Those that have a text. Community data has a copy of a rule for each value, and those share one."""
    copies: dict[object, list[Rule]] = {}
    for rule in rules:
        if rule.text:
            copies.setdefault(("".join(rule.text.split()), rule.readings), []).append(rule)
    return [replace(same[0], name=", ".join(rule.name for rule in same)) for same in copies.values()]


def _facts(evaluation: Evaluation, forces: list[SheetForce]) -> Iterator[tuple[str, str]]:
    army, rulebook = evaluation.army, evaluation.rulebook
    if forces:
        yield "Faction", ", ".join(dict.fromkeys(force.faction for force in forces))
    if rulebook.has_years:
        yield "Year", str(army.year or "not set")
    if scenario := scenario_text(evaluation.roster):
        yield "Scenario", scenario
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
    rulebook, final = force.roster.rulebook, details_of(force)
    general = [rule for each in force.faction.codex.rules if not (rule := final_rule(force, each)).hidden]
    named = f"{force.choice.name} ({force_type_name(force)})" if force.choice.name else force_type_name(force)
    return SheetForce(
        title=named,
        faction=force.choice.faction if force.faction is rulebook.common else force.faction.name,
        cost=cost_text(rulebook, total_costs(force), with_zero=True),
        note=force.choice.note,
        units=[
            _block(parts, problems)
            for node in force.contents()
            if not node.entry.is_order
            for parts in split_up(node)
        ],
        orders=[_block(parts_of(node), problems) for node in force.contents() if node.entry.is_order],
        tables=sheet_tables(("", profile) for profile in final.profiles),
        rules=_each_once([*final.rules, *general]),
    )


def _block(parts: list[Part], problems: dict[str, list[str]]) -> Block:
    unit = parts[0].node
    finals = {node: details_of(node) for part in parts for node in part.nodes}
    tables = sheet_tables(
        (name_of(node), profile) for node, final in finals.items() for profile in final.profiles
    )
    rules = [rule for final in finals.values() for rule in final.rules]
    used = _each_once(rules_in(tables, rules))
    tracking = tracking_of(parts, finals)
    numbers = numbers_of(parts) if tracking.is_from_data else {}
    own, *models = (_models(part, finals, part.node is unit, numbers.get(part.node)) for part in parts)
    is_itemised = bool(own.cost) and any(each.cost for each in models)
    category = category_of(unit)
    costs = {key: sum((part.costs[key] for part in parts), Decimal(0)) for key in parts[0].costs}
    is_formation = costs != total_costs(unit)
    formation = [] if unit is unit.unit else [f"In {title_of(unit.unit)}"]
    return Block(
        uid=unit.uid,
        title=own.title,
        tags=" · ".join(filter(None, (tags_of(unit), *formation))),
        symbol=category.symbol if category else "",
        cost=cost_text(unit.roster.rulebook, costs) if is_formation else unit_cost(unit),
        own=None if is_itemised else own,
        models=[replace(own, title="The unit itself"), *models] if is_itemised else models,
        tables=tables,
        rules=_each_once(rules),
        rules_used=used,
        readings=readings_in(
            tables, used, (reading for node in finals for reading in node.entry.info.readings)
        ),
        problems=problems.get(unit.uid, []),
        keywords=_keywords(unit),
        makeup=_makeup(parts),
        tracking=tracking,
        is_setting=(is_formation or _is_setting(unit)) and not (tables or used or any(costs.values())),
    )


def _is_setting(pick: Node) -> bool:
    is_no_unit = pick.entry.kind is Kind.UPGRADE or is_gate(pick.slot, pick.force)
    return is_no_unit and pick.known and not pick.entry.is_order


def _keywords(unit: Node) -> str:
    """The categories that its tags leave out. Community games' rules refer to these."""
    known = unit.force.faction.codex.categories
    others = (known[key] for key in unit.categories if key in known and key != unit.primary)
    words = (each.name for each in others if not (each.role or _lists_its_members(each, unit.force)))
    return " · ".join(dict.fromkeys(words))


def _lists_its_members(category: Category, force: ForceNode) -> bool:
    """A slot that is named by what may fill it is for building the list, and is no keyword."""
    types = force.faction.codex.force_types
    return ", " in category.name and any(category.id in each.category_slots for each in types)


def _makeup(parts: list[Part]) -> str:
    own, *models = parts
    counts: dict[str, int] = {}
    for part in models:
        counts[part.name] = counts.get(part.name, 0) + part.count
    outer = [each for node, each in zip(own.nodes[1:], own.upgrades, strict=True) if node.parent is own.node]
    names = ", ".join(filter(None, [*counted(counts), replace(own, upgrades=outer).upgrade_names]))
    return shorten(names, _LONGEST_MAKEUP, placeholder=" …")


def _upgrades(holder: Node, upgrades: dict[Node, Upgrade]) -> list[str]:
    """Each with its price, and its own in brackets: community data often makes a soldier an upgrade."""
    found: Counter[str] = Counter()
    for node in filter(upgrades.__contains__, holder.contents()):
        price = cost_text(node.roster.rulebook, upgrades[node].costs, change=True)
        inner = ", ".join(_upgrades(node, upgrades))
        if price or inner:
            found[f"{upgrades[node]}{price and f' ({price})'}{inner and f' [{inner}]'}"] += 1
        elif not upgrades[node].repeats_holder:
            found[upgrades[node].name] += upgrades[node].count
    return counted(found)


def _remark(part: Part, numbers: range | None) -> str:
    number = "" if not numbers else f"#{numbers[0]}" + (f"–{numbers[-1]}" if part.count > 1 else "")
    role = "leader" if part.count == 1 else "one leads" if part.node.unit.count == 1 else "one in each leads"
    role = role if part.leads else ""
    return ", ".join(filter(None, (number, role)))


def _models(part: Part, finals: dict[Node, Details], is_unit: bool, numbers: range | None) -> Models:
    node, rulebook = part.node, part.node.roster.rulebook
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
        remark=_remark(part, numbers),
        upgrades=_upgrades(node, dict(zip(part.nodes[1:], part.upgrades, strict=True))),
        weapons=counted(
            f"{profile.mount} {profile.name}".strip()
            for profile in finals[node].profiles
            if profile.table.for_weapons
        ),
        cost="unknown" if node.entry.cost_unknown else cost_text(rulebook, part.costs),
        texts=list(filter(None, texts)),
        notes=[pick.note for pick in picks if pick.note],
        secret_notes=[pick.secret_note for pick in picks if pick.secret_note],
    )
