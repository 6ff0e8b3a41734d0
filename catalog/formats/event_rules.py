"""The file of an event's rules, as YAML or JSON, and whether rules fit their game."""

import difflib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field

from catalog.formats.bad_input import BadInputError
from catalog.formats.bans import search_things, thing_called
from catalog.formats.documents import Document, Line, Path, Schema, read_document, write_yaml
from catalog.formats.list_files import HouseLimits, Key, Limits, Name, Year, check_format
from catalog.formats.names import fold
from catalog.formats.text_files import check_size
from catalog.rules import POINTS, SHORTEST_REVISION, CostKind, EventRules, Rulebook, bounds

RULES_FORMAT = 1
LARGEST_RULES_FILE = 2**17
_MOST_VALUES = 4 * bounds.MOST_BANS
_MOST_HINTS = 3
_WHAT = "an event's rules"
# Fields that people give, and for which the nearest spelling would be a wrong hint.
_MISPLACED = {
    "forces": f"this is a list, and not {_WHAT}",
    "name": "the event's name goes in “event”",
    **dict.fromkeys(POINTS, "a limit goes under “limits”, as in “limits: {points: 500}”"),
}


def _hash(text: str) -> str:
    text = text.lower().rstrip("….")  # As a page or a report cuts it short.
    if text and not re.fullmatch(rf"[0-9a-f]{{{SHORTEST_REVISION},64}}", text):
        raise ValueError(
            f"this should be the data's hash, or at least its first {SHORTEST_REVISION} characters"
        )
    return text


def _listed(given: Any) -> Any:
    """One id may stand alone, and several may have commas between them."""
    if isinstance(given, str):
        return [each for each in given.split(",") if each.strip()]
    if isinstance(given, list) and len(given) > bounds.MOST_BANS:
        raise ValueError(f"an event may ban at most {bounds.MOST_BANS:,} things")
    return [] if given is None else given


def _numbered(given: Any) -> Any:
    """Between braces, YAML reads “a:1” as a name with no number, and “a: 1,000” as two names."""
    for name, most in given.items() if isinstance(given, dict) else ():
        if most is None:
            raise ValueError(f"“{name[:80]}” has no number; write “name: 1000”, with a space and no comma")
    return {} if given is None else given


def _yes_or_no(given: Any) -> Any:
    if isinstance(given, str) and given.strip().lower() not in ("true", "false", "yes", "no", "on", "off"):
        raise ValueError("this should be true or false")
    return given.strip() if isinstance(given, str) else given


def _no_truth(given: Any) -> Any:
    if isinstance(given, bool):  # JSON's, which would pass for 1.
        raise ValueError("this should be a whole number")
    return given


class RulesFields(Schema):
    format: float
    event: Name = ""
    game: Key
    revision: Annotated[Line, AfterValidator(_hash)] = ""
    year: Annotated[Year | None, BeforeValidator(_no_truth)] = None
    limits: Annotated[Limits, BeforeValidator(_numbered)] = {}
    house_limits: Annotated[HouseLimits, BeforeValidator(_numbered)] = {}
    banned: Annotated[list[Key], Field(max_length=bounds.MOST_BANS), BeforeValidator(_listed)] = []
    most_copies: Annotated[
        Annotated[int, Field(ge=1, le=bounds.HIGHEST_COUNT)] | None, BeforeValidator(_no_truth)
    ] = None
    write_ins: Annotated[bool, BeforeValidator(_yes_or_no)] = True

    def as_rules(self) -> EventRules:
        return EventRules(
            name=self.event,
            game=self.game.lower(),
            revision=self.revision,
            year=self.year,
            limits=self.limits,
            house_limits=self.house_limits,
            banned=tuple(self.banned),
            most_copies=self.most_copies,
            write_ins=self.write_ins,
        )


@dataclass(frozen=True)
class RulesFile:
    """It knows its lines, for the mistakes that only its game can show."""

    rules: EventRules
    document: Document
    file: str

    def refusal(self, cause: str, *path: str | int) -> BadInputError:
        return BadInputError(cause, self.file, self.document.place(path))

    def for_game(self, rulebook: Rulebook) -> EventRules:
        """The rules as this game spells them."""
        for mistake in mistakes_in(self.rules, rulebook):
            raise self.refusal(mistake.cause, *mistake.path)
        return respell_rules(self.rules, rulebook)


def open_event_rules(data: bytes, file: str = "") -> RulesFile:
    try:
        check_size(data, LARGEST_RULES_FILE, _WHAT)
        document = read_document(data, _WHAT, _MOST_VALUES, json_lines=True)
        check_format(document, "rules", RULES_FORMAT)
        for name, cause in _MISPLACED.items():
            if document.get(name) is not None:
                raise BadInputError(cause, place=document.place([name]))
        return RulesFile(document.as_schema(RulesFields).as_rules(), document, file)
    except BadInputError as error:
        raise error.in_file(file) from None


def read_event_rules(data: bytes, file: str = "") -> EventRules:
    return open_event_rules(data, file).rules


def write_event_rules(rules: EventRules) -> str:
    return write_yaml(rules_data(rules))


def rules_data(rules: EventRules) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "format": RULES_FORMAT,
        "event": rules.name,
        "game": rules.game,
        "revision": rules.revision,
        "year": rules.year,
        "limits": dict(rules.limits),
        "house_limits": dict(rules.house_limits),
        "banned": list(rules.banned),
        "most_copies": rules.most_copies,
        "write_ins": None if rules.write_ins else False,
    }
    return {name: value for name, value in fields.items() if value not in (None, "", [], {})}


# Against the game


class Mistake(NamedTuple):
    path: Path  # The field, then the key or the position in it, as in ("banned", 2).
    cause: str


def mistakes_in(rules: EventRules, rulebook: Rulebook) -> Iterator[Mistake]:
    """What the rules name and the game does not have."""
    costs: dict[object, str] = {}
    for name in rules.limits:
        if (cost := _cost(rulebook, name)) is None:
            known = ", ".join(dict.fromkeys(each.name for each in rulebook.costs if not each.hidden))
            cause = f"{rulebook.name} has no cost “{name[:80]}”; it has {known or 'none'}"
            yield Mistake(("limits", name), cause)
        elif (first := costs.setdefault(cost, name)) != name:
            yield Mistake(("limits", name), f"“{name}” is the same cost as “{first}”")
    categories: dict[str, str] = {}
    for key in rules.house_limits:
        if not (ids := _categories(rulebook, key)):
            hint = _hint(_near_categories(rulebook, key))
            yield Mistake(("house_limits", key), f"{rulebook.name} has no category “{key[:80]}”{hint}")
        elif len(ids) > 1:
            hint = _hint(ids[:_MOST_HINTS])
            yield Mistake(("house_limits", key), f"{len(ids)} categories are called “{key}”{hint}")
        elif (first := categories.setdefault(ids[0], key)) != key:
            yield Mistake(("house_limits", key), f"“{key}” is the same category as “{first}”")
    hints = _MOST_HINTS  # Each is a search of the whole game.
    for place, banned in enumerate(rules.banned):
        if thing_called(rulebook, banned) is None:
            near = search_things(rulebook, banned, _MOST_HINTS) if hints > 0 else []
            hints -= 1
            hint = _hint(f"{each.id} ({each.name}, {each.detail})" for each in near)
            cause = f"{rulebook.name} has no entry, category or faction with the id “{banned[:80]}”{hint}"
            yield Mistake(("banned", place), cause)


def respell_rules(rules: EventRules, rulebook: Rulebook) -> EventRules:
    """With the game's own id, names for costs and ids for categories. What it lacks stays as typed."""
    house = {key: _categories(rulebook, key) for key in rules.house_limits}
    return replace(
        rules,
        game=rulebook.id,
        limits={
            cost.name if (cost := _cost(rulebook, name)) else name: most
            for name, most in rules.limits.items()
        },
        house_limits={
            house[key][0] if len(house[key]) == 1 else key: most for key, most in rules.house_limits.items()
        },
    )


def _cost(rulebook: Rulebook, name: str) -> CostKind | None:
    """One game says "pts" where another says "points"."""
    spellings = (name, *POINTS) if name.casefold() in POINTS else (name,)
    return next(filter(None, map(rulebook.cost_named, spellings)), None)


def _categories(rulebook: Rulebook, key: str) -> list[str]:
    """The ids of those with this id or, failing that, this name."""
    every = rulebook.categories
    by_id = [each.id for each in every if each.id.casefold() == key.casefold()]
    return by_id[:1] or [each.id for each in every if fold(each.name) == fold(key)]


def _near_categories(rulebook: Rulebook, key: str) -> list[str]:
    spelt = {fold(text): each for each in rulebook.categories for text in (each.id, each.name)}
    near = dict.fromkeys(spelt[text] for text in difflib.get_close_matches(fold(key[:80]), spelt))
    return [f"{each.id} ({each.name})" for each in near]


def _hint(options: Iterable[str]) -> str:
    listed = " or ".join(options)
    return f"; is it {listed}?" if listed else ""
