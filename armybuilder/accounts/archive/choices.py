"""A saved army in an archive. It comes back through the list file's reader, under all of its limits."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeVar

from armybuilder.accounts.archive.layout import Choices
from catalog.formats.event_rules import read_event_rules, rules_data
from catalog.formats.list_files import list_data, read_list_file
from catalog.rules import Army, EventRules, Force, Pick

PartT = TypeVar("PartT", Force, Pick)


def choices_data(army: Army) -> dict[str, Any]:
    marks = [(part.uid, getattr(part, "label", "")) for part in army.walk()]
    data = {"list_file": list_data(army, ""), "marks": marks}
    return data | {"rules": rules_data(army.rules)} if army.rules else data


def army_in(choices: Choices) -> Army:
    army = read_list_file(json.dumps(choices.list_file).encode()).army
    # With its uids, one version can be compared with the next.
    if len(dict(choices.marks)) == len(choices.marks) == sum(1 for _ in army.walk()):
        marks = iter(choices.marks)
        army = replace(army, forces=tuple(_marked(force, marks) for force in army.forces))
    return replace(army, rules=rules_in(choices.rules)) if choices.rules else army


def rules_in(data: dict[str, Any]) -> EventRules:
    return read_event_rules(json.dumps(data).encode())


def _marked(part: PartT, marks: Iterator[tuple[str, str]]) -> PartT:
    uid, label = next(marks)
    picks = tuple(_marked(pick, marks) for pick in part.picks)
    if isinstance(part, Pick):
        return replace(part, uid=uid, label=label, picks=picks)
    return replace(part, uid=uid, picks=picks, forces=tuple(_marked(force, marks) for force in part.forces))
