"""The Sheet: everything that a roster says, in the order that it says it. Every format renders this."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from armybuilder.sheets.blocks import Block, Said, blocks_of, each_once, each_text_once
from armybuilder.sheets.cards import cards_of
from armybuilder.sheets.choices import USUAL, Choices
from armybuilder.sheets.like_units import like_units_once
from armybuilder.sheets.set_up import SetUp, set_up_of
from armybuilder.sheets.tables import SheetTable, sheet_tables
from catalog import old_names
from catalog.display.amounts import cost_text, total_text
from catalog.display.attachments import attached_units
from catalog.display.tables import readings_in, rules_in
from catalog.display.unit_cards import messages_by_uid, problems_by_uid
from catalog.rules import (
    SHORTEST_REVISION,
    Evaluation,
    Finding,
    ForceNode,
    Reading,
    Role,
    Roster,
    Rule,
    Scenario,
    Verdict,
    details_of,
    evaluate_army,
    faction_name,
    final_rule,
    force_type_name,
    holds_only_settings,
    is_setting,
    scenario_text,
    settings_of,
    total_costs,
    units_of,
    without_secrets,
)

NOTICE = "Unofficial. The games belong to their publishers."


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
    paid_settings: list[tuple[str, str]] = field(default_factory=list)
    secret_notes: list[str] = field(default_factory=list)
    has_forces: bool = False
    printed_units: list[Block] = field(default_factory=list)  # As `units`, with like units once.

    @property
    def is_empty(self) -> bool:
        return not (self.blocks or self.has_forces)

    @property
    def blocks(self) -> list[Block]:
        return [*self.units, *self.orders]

    @property
    def printed(self) -> list[Block]:
        return [*self.printed_units, *self.orders]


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

    @cached_property
    def cards(self) -> list[Block]:
        return cards_of(self)

    @property
    def every_rule(self) -> list[Rule]:
        """All that a tap can open, including the variants that `rules` lists once."""
        holders: list[Block | SheetForce] = [*self.blocks, *self.forces]
        tables = [table for holder in holders for table in holder.tables]
        named = [rule for block in self.blocks for rule in block.rules_used]
        return rules_in(tables, [*named, *(rule for force in self.forces for rule in force.rules)])

    @property
    def has_secrets(self) -> bool:
        models = (each for block in self.blocks for each in (block.own, *block.models) if each)
        return any(each.secret_notes for each in models) or any(each.secret_notes for each in self.forces)

    @property
    def units(self) -> list[Block]:
        return [unit for force in self.forces for unit in force.units]

    @property
    def orders(self) -> list[Block]:
        return [order for force in self.forces for order in force.orders]


def make_sheet(evaluation: Evaluation, choices: Choices = USUAL, link: str = "", frozen: str = "") -> Sheet:
    """`frozen` says when, for a list that is read by a frozen link."""
    if choices.opponent:
        evaluation = _without_secrets(evaluation)
    army, rulebook = evaluation.army, evaluation.rulebook
    said = Said(problems_by_uid(evaluation), messages_by_uid(evaluation))
    set_ups = _set_ups(evaluation.roster)
    forces = [_force(force, set_up, said) for force, set_up in set_ups.items()]
    blocks = [block for force in forces for block in force.blocks]
    used = [rule for block in blocks for rule in block.rules_used]
    used += [rule for force in forces for rule in rules_in(force.tables, force.rules)]
    rules = each_once(used)
    scenario = rulebook.scenario(army.scenario)
    return Sheet(
        title=army.name or "Untitled list",
        game=rulebook.name,
        facts=[*_facts(evaluation, forces, list(set_ups.values())), *[("Frozen", frozen)] * bool(frozen)],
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
        rules=each_text_once(rules),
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


def _set_ups(roster: Roster) -> dict[ForceNode, SetUp]:
    """By the forces that a sheet shows. One that is only a place for settings lends them to the first."""
    settings = {force: settings_of(force) for force in roster.all_forces()}
    bare = [force for force in settings if _is_only_a_place(force)]
    if first := next((force for force in settings if force not in bare), None):
        settings[first] += [setting for force in bare for setting in settings.pop(force)]
    return {force: set_up_of(each) for force, each in settings.items()}


def _is_only_a_place(force: ForceNode) -> bool:
    has_more = units_of(force) or force.choice.name or force.choice.note or any(total_costs(force).values())
    return not (has_more or force.forces) and holds_only_settings(force) and not details_of(force).profiles


def _facts(
    evaluation: Evaluation, forces: list[SheetForce], set_ups: list[SetUp]
) -> Iterator[tuple[str, str]]:
    army, rulebook = evaluation.roster.ruled, evaluation.rulebook
    if army.rules and army.rules.name:
        yield "Built for", army.rules.name
    if forces:
        yield "Faction", ", ".join(dict.fromkeys(force.faction for force in forces))
    values: dict[str, dict[str, None]] = {}
    for label, value in (fact for each in set_ups for fact in each.facts):
        values.setdefault(label, {})[value] = None
    yield from ((label, "; ".join(each)) for label, each in values.items())
    if rulebook.has_years:
        yield "Year", str(army.year or rulebook.default_year or "not set")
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


def _force(force: ForceNode, set_up: SetUp, said: Said) -> SheetForce:
    rulebook, final = force.roster.rulebook, details_of(force)
    general = [rule for each in force.faction.codex.rules if not (rule := final_rule(force, each)).hidden]
    named = f"{force.choice.name} ({force_type_name(force)})" if force.choice.name else force_type_name(force)
    groups = [group for group in attached_units(force) if not is_setting(group[-1])]
    units = [block for group in groups if not group[0].entry.is_order for block in blocks_of(group, said)]
    return SheetForce(
        title=named,
        faction=force.choice.faction
        if force.faction is rulebook.common
        else faction_name(rulebook, force.faction),
        cost=cost_text(rulebook, total_costs(force), with_zero=True),
        note="\n".join(filter(None, (force.choice.note, *set_up.notes))),
        units=units,
        printed_units=like_units_once(units, rulebook),
        orders=[block for group in groups if group[0].entry.is_order for block in blocks_of(group, said)],
        tables=[*sheet_tables(("", profile) for profile in final.profiles), *set_up.tables],
        rules=each_once([*final.rules, *general, *set_up.rules]),
        paid_settings=set_up.paid,
        secret_notes=set_up.secret_notes,
        has_forces=bool(force.forces),
    )


__getattr__ = old_names.finder_for(__name__)
