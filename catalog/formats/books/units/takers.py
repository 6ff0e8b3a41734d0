"""Reads the subject of an option's sentence: who may take it, and how many of them."""

import re
from dataclasses import dataclass

from catalog.formats.books.items import best_match
from catalog.formats.books.units.kit import ANYONE, Crew, is_person
from catalog.formats.books.words import NUMBER, key_of, number_of, split_list, trimmed
from catalog.formats.packs import schema as s

UNIT_WORDS = {
    "",
    "unit",
    "squad",
    "section",
    "team",
    "party",
    "it",
    "they",
    "he",
    "she",
    "you",
    "group",
    "this",
}
UNIT_WORDS |= {
    "vehicle",
    "tank",
    "walker",
    "regiment",
    "platoon",
    "mob",
    "band",
    "battery",
    "patrol",
    "troop",
}


class NotUnderstoodError(Exception):
    """The option is then kept as text, and as a gap."""


@dataclass
class Taker:
    model: s.UnitModel | None = None  # With none, the unit takes it.
    most: int = 1
    is_all: bool = False
    team: int = 1
    is_counted: bool = False  # Whether the sentence gives the number.


def takers_in(crew: Crew, subject: str) -> list[Taker]:
    subject = re.sub(
        r"(?i)\s+(?:in|of|from) (?:the|this|each|a) (?:unit|squad|section|team|mob|band)\b",
        "",
        trimmed(subject),
    )
    if re.fullmatch(r"(?i)(?:any|each|any number of) (?:model|figure)s?", subject):
        return [Taker(model, most_of(crew.unit, model)) for model in crew.unit.models]
    return [_taker(crew, part) for part in split_list(subject, [crew.unit.name], "and(?:/or)?") or [""]]


def _taker(crew: Crew, text: str) -> Taker:
    found = re.match(
        rf"(?i)(?:(?P<all>(?:the )?(?:whole|entire)|all(?: of)?|every|both)|"
        rf"(?P<any>any(?: number of)?(?! {NUMBER})|each(?: of)?)|"
        rf"(?:any |up to |at most |a further |another )*(?P<count>{NUMBER}|an?|another)(?: of)?|"
        rf"the|this|its)(?:\s+|$)",
        text,
    )
    noun = re.sub(
        r"(?i)^(?:(?:the|other|further|additional|more|different)(?:\s+|$))+",
        "",
        text[found.end() :] if found else text,
    )
    count = number_of(found["count"]) if found and found["count"] else 0
    is_any, is_all = bool(found and found["any"]), bool(found and found["all"])
    is_alone = crew.is_lone and not (count and not crew.unit.models[0].count)
    models = crew.find(noun) or _carrier_of(crew, noun)
    is_own_name = bool(best_match(noun, {"": crew.unit.name}))
    is_unit = key_of(noun) in UNIT_WORDS or (is_own_name and not models)
    if is_alone and (
        models
        or key_of(noun) in ANYONE
        or (is_unit and (len(crew.unit.models) == 1 or key_of(noun) != "unit"))
    ):
        return Taker(models[0] if models else crew.unit.models[0])
    if (is_unit and not count and not (is_any and not noun)) or (is_unit and noun and count == 1):
        return Taker(is_all=is_all)
    if not models and key_of(noun) not in ANYONE | {""} and not is_own_name:
        if not is_person(noun):
            raise NotUnderstoodError
        crew.fragment.doubt(f"The unit has no “{noun}”, so that option goes to its {crew.main.name}.", noun)
    model = max(models, key=lambda each: (each.count, not each.weapons)) if models else crew.main
    if is_all or (not count and not is_any and model.count + model.least > 1):
        is_everyone = not models or len(crew.unit.models) == 1
        return Taker(is_all=is_all) if is_everyone else Taker(model, most_of(crew.unit, model), is_all=True)
    return Taker(model, most_of(crew.unit, model) if is_any else count or 1, is_counted=bool(count))


def _carrier_of(crew: Crew, weapon: str) -> list[s.UnitModel]:
    """As in "The MG may be mounted on a tripod"."""
    carriers = [each for each in crew.unit.models if best_match(weapon, crew.carried([each]))]
    return carriers if [each.count for each in carriers] == [1] and not is_person(weapon) else []


def most_of(unit: s.Unit, model: s.UnitModel) -> int:
    added = sum(option.most for option in unit.options if option.adds_model == model.id)
    return min(max(model.count + added, 1), s.HIGHEST_COUNT)
