"""What differs between two states of a list: for history, data updates and proposed fixes.

`side_by_side.py` compares two lists that share no past.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from catalog.display.amounts import cost_text, total_text
from catalog.display.attachments import attachment_texts
from catalog.display.rich_text import as_words
from catalog.display.tables import cell_text, rules_in, stat_tables
from catalog.rules import (
    Evaluation,
    Finding,
    ForceNode,
    Node,
    details_of,
    force_type_name,
    name_of,
    own_costs,
    title_of,
    total_costs,
)


@dataclass(frozen=True)
class Difference:
    subject: str
    what: str
    before: str
    after: str


@dataclass(frozen=True)
class Comparison:
    before: Evaluation
    after: Evaluation
    differences: list[Difference]
    raised: list[Finding]
    cleared: list[Finding]

    @property
    def totals(self) -> tuple[str, str]:
        return total_text(self.before), total_text(self.after)


def compare(before: Evaluation, after: Evaluation) -> Comparison:
    differences = [
        *_between("The list", list_facts(before), list_facts(after)),
        *_nodes(before, after),
        *_rules(before, after),
    ]
    old, new = ({finding.message for finding in each.findings} for each in (before, after))
    raised = [finding for finding in after.findings if finding.message not in old]
    cleared = [finding for finding in before.findings if finding.message not in new]
    return Comparison(before, after, _merged(differences), raised, cleared)


def _merged(differences: list[Difference]) -> list[Difference]:
    """Like units give like rows, which are shown once and counted."""
    return [
        each if times == 1 else replace(each, what=f"{each.what} ({times} alike)")
        for each, times in Counter(differences).items()
    ]


def _between(subject: str, before: dict[str, str], after: dict[str, str]) -> Iterator[Difference]:
    for what in {**before, **after}:
        if before.get(what, "") != after.get(what, ""):
            yield Difference(subject, what, before.get(what, ""), after.get(what, ""))


def list_facts(evaluation: Evaluation) -> dict[str, str]:
    army, rulebook = evaluation.roster.ruled, evaluation.rulebook
    scenario = rulebook.scenario(army.scenario)
    known = {
        key: each.name
        for force in evaluation.roster.all_forces()
        for key, each in force.faction.codex.categories.items()
        if key in army.house_limits and rulebook.system_id
    }
    return {
        "Game": rulebook.name,
        "Name": army.name,
        "Year": str(army.year or ""),
        "Scenario": ", ".join(filter(None, (scenario.name if scenario else army.scenario, army.role))),
        "Note": army.note,
        **{f"Limit on {name}": str(limit) for name, limit in army.limits.items()},
        **{f"House limit on {known.get(key, key)}": str(most) for key, most in army.house_limits.items()},
    }


def _everything(evaluation: Evaluation) -> dict[str, Node]:
    def walk(node: Node) -> Iterator[Node]:
        yield node
        for child in node.contents():
            yield from walk(child)

    return {node.uid: node for force in evaluation.roster.all_forces() for node in walk(force)}


def _nodes(before: Evaluation, after: Evaluation) -> Iterator[Difference]:
    old, new = _everything(before), _everything(after)
    for uid in {**old, **new}:
        was, now = old.get(uid), new.get(uid)
        if was and now and was.known != now.known:
            states = ("In the game's data", "Not in the game's data: kept, and costs nothing")
            yield Difference(_subject(was), "Entry", states[not was.known], states[not now.known])
            yield from _between(_subject(was), _price(was), _price(now))
        elif was and now:
            yield from _between(_subject(was), _facts(was), _facts(now))
            yield from _stats(was, now)
            yield from _order(was, now)
        elif (
            (node := was or now)
            and node.parent
            and (node.parent.uid in (old if now else new) or not node.parent.uid)
        ):
            # What comes or goes with its parent is not listed again.
            price = cost_text(node.roster.rulebook, total_costs(node))
            text = f"{node.count} × {title_of(node)}" + (f" ({price})" if price else "")
            yield Difference(
                _subject(node.parent), "Added" if now else "Removed", text if was else "", text if now else ""
            )


def _subject(node: Node) -> str:
    if node is node.roster:
        return "The list"
    is_inner = not isinstance(node, ForceNode) and node.unit is not node
    return f"{title_of(node.unit)}: {title_of(node)}" if is_inner else title_of(node)


def _price(node: Node) -> dict[str, str]:
    each = {key: cost / node.number for key, cost in own_costs(node).items()}
    return {
        "Price": "unknown"
        if node.entry.cost_unknown
        else cost_text(node.roster.rulebook, each, with_zero=True)
    }


def _facts(node: Node) -> dict[str, str]:
    if isinstance(node, ForceNode):
        choice = node.choice
        return {
            "Faction": node.faction.name,
            "Type": force_type_name(node),
            "Name": choice.name,
            "Note": choice.note,
        }
    categories = node.force.faction.codex.categories
    facts = {"Called": name_of(node), "Count": str(node.count), **_price(node)}
    facts["Categories"] = ", ".join(
        sorted({categories[key].name for key in node.categories if key in categories})
    )
    if years := node.entry.years:
        facts["In Service"] = f"{years.start or 'unknown'}{f'–{years.until}' if years.until else ''}"
    if node.pick:
        facts |= {"Name": node.pick.name, "Note": node.pick.note, "Secret note": node.pick.secret_note}
    facts["Attachment"] = ", ".join(attachment_texts(node))
    final = details_of(node)
    facts["Text"] = node.entry.info.text
    facts["Weapons"] = ", ".join(profile.name for profile in final.profiles if profile.table.for_weapons)
    facts["Rules"] = ", ".join(rule.name for rule in final.rules)
    return facts


def _stats(was: Node, now: Node) -> Iterator[Difference]:
    old, new = _profiles(was), _profiles(now)
    for key in {**old, **new}:
        # A weapon that comes or goes is named under "Weapons", and its stats are no change.
        if (key in old and key in new) or not key[0]:
            yield from _between(_subject(was), old.get(key, {}), new.get(key, {}))


def stat_differences(was: Node, now: Node) -> Iterator[Difference]:
    """Of the profiles that both have."""
    old, new = _profiles(was), _profiles(now)
    for key in filter(new.__contains__, old):
        yield from _between(_subject(was), old[key], new[key])


def _profiles(node: Node) -> dict[tuple[bool, str, str], dict[str, str]]:
    profiles = {}
    for profile in details_of(node).profiles:
        label = "" if profile.names_its_holder else f"{profile.name}: "
        stats = {f"{label}{stat.name}": cell_text(stat) for stat in profile.stats}
        stats[f"{label}Traits"] = ", ".join(trait.text for trait in profile.traits)
        profiles[profile.table.for_weapons, profile.id, profile.row] = stats
    return profiles


def _order(was: Node, now: Node) -> Iterator[Difference]:
    kept = {child.uid for child in was.children} & {child.uid for child in now.children}
    old, new = ([child for child in node.children if child.uid in kept] for node in (was, now))
    if [child.uid for child in old] != [child.uid for child in new]:
        yield Difference(_subject(was), "Order", *(", ".join(map(title_of, row)) for row in (old, new)))


def _rules(before: Evaluation, after: Evaluation) -> Iterator[Difference]:
    if before.rulebook is after.rulebook:
        return
    old, new = _rule_texts(before), _rule_texts(after)
    for name in old:
        if name in new and old[name] != new[name]:
            yield Difference(name, "Rule text", old[name], new[name])
    # Any other rule that comes or goes is named under its unit.
    was, now = _general_rules(before), _general_rules(after)
    for name in {**was, **now}:
        if (name in was) != (name in now):
            yield Difference(name, "General rule", was.get(name, ""), now.get(name, ""))


def _general_rules(evaluation: Evaluation) -> dict[str, str]:
    rules = (rule for force in evaluation.roster.all_forces() for rule in force.faction.codex.rules)
    return {rule.name: as_words(rule) or "See the rulebook" for rule in rules}


def _rule_texts(evaluation: Evaluation) -> dict[str, str]:
    finals = [details_of(node) for node in _everything(evaluation).values()]
    tables = stat_tables(("", profile) for final in finals for profile in final.profiles)
    rules = [rule for final in finals for rule in final.rules]
    rules += [rule for force in evaluation.roster.all_forces() for rule in force.faction.codex.rules]
    return {rule.name: as_words(rule) for rule in rules_in(tables, rules)}
