"""The file of an event's rules, as YAML or JSON."""

from typing import Annotated, Any

from pydantic import Field

from catalog.formats.bad_input import BadInputError
from catalog.formats.documents import Schema, read_document, write_yaml
from catalog.formats.list_files import HouseLimits, Key, Limits, Name, OptionalKey, Year, check_format
from catalog.formats.text_files import check_size
from catalog.rules import EventRules, bounds

RULES_FORMAT = 1
LARGEST_RULES_FILE = 2**17
_MOST_VALUES = 4 * bounds.MOST_BANS


class RulesFields(Schema):
    format: float
    event: Name = ""
    game: Key
    revision: OptionalKey = ""
    year: Year | None = None
    limits: Limits = {}
    house_limits: HouseLimits = {}
    banned: Annotated[list[Key], Field(max_length=bounds.MOST_BANS)] = []
    most_copies: Annotated[int, Field(ge=1, le=bounds.HIGHEST_COUNT)] | None = None
    write_ins: bool = True

    def as_rules(self) -> EventRules:
        return EventRules(
            name=self.event,
            game=self.game.lower(),
            revision=self.revision.lower(),
            year=self.year,
            limits=self.limits,
            house_limits=self.house_limits,
            banned=tuple(self.banned),
            most_copies=self.most_copies,
            write_ins=self.write_ins,
        )


def read_event_rules(data: bytes, file: str = "") -> EventRules:
    try:
        check_size(data, LARGEST_RULES_FILE, "an event's rules")
        document = read_document(data, "an event's rules", _MOST_VALUES)
        check_format(document, "rules", RULES_FORMAT)
        return document.as_schema(RulesFields).as_rules()
    except BadInputError as error:
        raise error.in_file(file) from None


def write_event_rules(rules: EventRules) -> str:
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
    return write_yaml({name: value for name, value in fields.items() if value not in (None, "", [], {})})
