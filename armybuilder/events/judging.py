"""Judges a list by an event's rules, on the event's data."""

from collections import Counter
from dataclasses import replace
from typing import Any

from armybuilder.events.models import Entry, Event
from armybuilder.lists.models import ListVersion
from armybuilder.lists.stored import army_to_data
from armybuilder.lists.updates import moved
from armybuilder.lists.writer import UNTITLED
from catalog.display.amounts import total_text
from catalog.games.rulebooks import rulebook_of
from catalog.models import Revision
from catalog.rules import Army, Evaluation, Finding, evaluate_army, faction_name, name_of, units_of

KEPT_FINDINGS = 20  # Of each level, for the table. A list's own page has them all.
_LONGEST_FINDING = 500


def on_data_of(event: Event, army: Army, revision: Revision) -> Army:
    """The choices, made on `revision`, as the event's data names them."""
    if revision.pk != event.revision_id:
        army = moved(ListVersion(revision=revision, choices=army_to_data(army)), event.revision)
    return replace(army, game=event.revision.game.slug)


def judge(event: Event, army: Army, revision: Revision) -> Evaluation:
    """The event need not be saved, which is how a change of rules is tried."""
    army = replace(on_data_of(event, army, revision), rules=event.rules)
    evaluation = evaluate_army(rulebook_of(event.revision, army), army)
    return replace(evaluation, findings=(*evaluation.findings, *_gaps_closed_by_player(evaluation, event)))


def _gaps_closed_by_player(evaluation: Evaluation, event: Event) -> list[Finding]:
    """A player's own house limit takes a gap's place. For the organiser, that is still to check by hand."""
    if evaluation.army.house_limits.keys() <= event.rules.house_limits.keys():
        return []
    bare = evaluate_army(evaluation.rulebook, replace(evaluation.army, house_limits={}))
    return [each for each in bare.unchecked if each.house_key in evaluation.army.house_limits]


def evaluation_of(entry: Entry, event: Event) -> Evaluation:
    is_same = entry.revision_id == event.revision_id
    return judge(event, entry.army, event.revision if is_same else entry.revision)


def judgement(event: Event, evaluation: Evaluation) -> dict[str, Any]:
    """The columns of an entry that say how it fares."""
    rulebook, total = evaluation.rulebook, evaluation.total
    factions: dict[str, None] = {}
    units: Counter[tuple[str, str]] = Counter()
    for force in evaluation.roster.all_forces():
        faction = "" if force.faction is rulebook.common else faction_name(rulebook, force.faction)
        factions[faction] = None
        for unit in units_of(force):
            if not unit.entry.is_order:
                units[faction, name_of(unit)] += unit.count
    return {
        "rules_version": event.rules_version,
        "list_name": evaluation.army.name or UNTITLED,
        "factions": list(filter(None, factions)),
        "total": round(total, 3) if total is not None and abs(total) < 10**18 else None,
        "total_text": total_text(evaluation),
        "problems": len(evaluation.problems),
        "unchecked": len(evaluation.unchecked),
        "problem_texts": _texts(evaluation.problems),
        "unchecked_texts": _texts(evaluation.unchecked),
        "units": [[*key, count] for key, count in units.items()],
    }


def is_worse(entry: Entry, new: dict[str, Any]) -> bool:
    """Whether it has a problem that it had not. An approval does not cover that."""
    return new["problems"] > entry.problems or not set(new["problem_texts"]) <= set(entry.problem_texts)


def _texts(findings: list[Finding]) -> list[str]:
    return [each.message[:_LONGEST_FINDING] for each in findings[:KEPT_FINDINGS]]
