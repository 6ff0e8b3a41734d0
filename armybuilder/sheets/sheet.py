"""The Sheet: everything that a roster says, in the order that it says it. Every format renders this."""

from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import shorten

from armybuilder.lists.cards import category_of, problems_by_uid, tags_of
from armybuilder.sheets.choices import USUAL, Choices
from armybuilder.sheets.counters import Track, tracks_of
from armybuilder.sheets.tables import SheetTable, sheet_tables
from catalog.amounts import cost_text, total_text
from catalog.rules.changes import without_secrets
from catalog.rules.costs import total_costs
from catalog.rules.details import Details, details, final_rule
from catalog.rules.effects import name_of
from catalog.rules.evaluate import Evaluation, evaluate
from catalog.rules.findings import Finding, Verdict
from catalog.rules.info import Reading, Rule
from catalog.rules.itemise import Part, itemise
from catalog.rules.nodes import ForceNode, Node
from catalog.rules.rulebook import Role, Scenario
from catalog.rules.wording import force_type_name, title_of
from catalog.tables import readings_in, rules_in

NOTICE = "Unofficial. The games belong to their publishers."
_LONGEST_MAKEUP = 110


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
    tables: list[SheetTable]
    rules: list[Rule]  # Those that it has by name.
    rules_used: list[Rule]  # With those of its traits, and all that they refer to.
    readings: list[Reading]
    problems: list[str]
    keywords: list[str]
    makeup: str  # One line, for the summary.
    tracks: list[Track]
    untracked: int  # The models past the most that are given tick boxes.

    @property
    def own_cost(self) -> str:
        """What the unit costs apart from its models, where they have costs too."""
        return self.own.cost if any(models.cost for models in self.models) else ""

    @property
    def defined_rules(self) -> list[Rule]:
        return [rule for rule in self.rules_used if rule.text]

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
    def every_rule(self) -> list[Rule]:
        """All that a tap can open, including the variants that `rules` lists once."""
        holders: list[Block | SheetForce] = [*self.blocks, *self.forces]
        tables = [table for holder in holders for table in holder.tables]
        named = [rule for block in self.blocks for rule in block.rules_used]
        return rules_in(tables, [*named, *(rule for force in self.forces for rule in force.rules)])

    @property
    def has_secrets(self) -> bool:
        return any(models.secret_notes for block in self.blocks for models in (block.own, *block.models))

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
        choices=choices,
        link=link,
    )


def _without_secrets(evaluation: Evaluation) -> Evaluation:
    """Secrets go before anything is worked out, so that no format can let one slip."""
    bare = evaluate(evaluation.rulebook, without_secrets(evaluation.army))
    # Notes on the list's file come from outside the engine.
    return bare.with_notes(*(note for note in evaluation.notes if note not in bare.notes))


def _each_once(rules: list[Rule]) -> list[Rule]:
    """By name. Community data repeats a rule with other spacing, and names one that it defines elsewhere."""
    found = {(rule.name.casefold(), "".join((rule.text or "").split())): rule for rule in reversed(rules)}
    defined = {name for name, text in found if text}
    return [found[name, text] for name, text in sorted(found) if text or name not in defined]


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
        tables=sheet_tables(("", profile) for profile in final.profiles),
        rules=_each_once([*final.rules, *general]),
    )


def _block(unit: Node, problems: dict[str, list[str]]) -> Block:
    parts = itemise(unit)
    finals = {node: details(node) for part in parts for node in part.nodes}
    tables = sheet_tables(
        (name_of(node), profile) for node, final in finals.items() for profile in final.profiles
    )
    rules = [rule for final in finals.values() for rule in final.rules]
    used = _each_once(rules_in(tables, rules))
    tracks, untracked = tracks_of(parts, finals)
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
        rules=_each_once(rules),
        rules_used=used,
        readings=readings_in(
            tables, used, (reading for node in finals for reading in node.entry.info.readings)
        ),
        problems=problems.get(unit.uid, []),
        keywords=_keywords(unit),
        makeup=_makeup(parts),
        tracks=tracks,
        untracked=untracked,
    )


def _keywords(unit: Node) -> list[str]:
    """The categories that its tags leave out. Community games' rules refer to these."""
    known = unit.force.faction.codex.categories
    others = (known[key] for key in unit.categories if key in known and key != unit.primary)
    return list(dict.fromkeys(category.name for category in others if not category.role))


def _makeup(parts: list[Part]) -> str:
    own, *models = parts
    counts: dict[str, int] = {}
    for part in models:
        counts[part.name] = counts.get(part.name, 0) + part.count
    titles = [f"{count} × {name}" if count > 1 else name for name, count in counts.items()]
    return shorten(", ".join(filter(None, [*titles, own.upgrade_names])), _LONGEST_MAKEUP, placeholder=" …")


def _models(part: Part, finals: list[Details], is_unit: bool) -> Models:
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
    )
