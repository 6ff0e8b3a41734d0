"""Reads a .ros or .rosz roster as choices. Its stored costs are only ever compared, never used."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe import markup
from catalog.formats.battlescribe.archives import File, Unpacker
from catalog.formats.battlescribe.markup import Element, either, number
from catalog.formats.battlescribe.notes import split_notes
from catalog.formats.list_files import WriteInFields
from catalog.formats.text_files import one_line, printable
from catalog.rules import (
    EMPTY_MENU,
    WRITE_IN,
    Army,
    Code,
    Evaluation,
    Finding,
    Force,
    Heading,
    Level,
    Menu,
    Pick,
    Rulebook,
    Slot,
    WriteIn,
    bounds,
    fresh_copy,
    plain,
)

LARGEST_ROSTER = 20 * 2**20

# The format has no place for house limits, so they ride in tags, which BattleScribe keeps.
HOUSE_LIMIT_TAG = "house-limit:"


@dataclass(frozen=True)
class RosterFile:
    root: Element

    @property
    def system_id(self) -> str:
        return self.root.get("gameSystemId", "")

    @property
    def system_name(self) -> str:
        return one_line(self.root.get("gameSystemName") or self.system_id)[:120]

    def army(self, rulebook: Rulebook) -> Army:
        root, names = self.root, {cost.id: cost.name for cost in rulebook.costs}
        limits = {
            names.get(key) or name: amount
            for key, name, amount in _amounts(root, "costLimits")
            if 0 <= amount <= bounds.HIGHEST_COST
        }
        tags = ((tag.get("id", ""), tag.get("name", "")) for tag in root.iterfind("tags/tag"))
        house_limits = {
            key.removeprefix(HOUSE_LIMIT_TAG): min(int(most), bounds.HIGHEST_COUNT)
            for key, most in tags
            if key.startswith(HOUSE_LIMIT_TAG) and most.isdecimal() and len(most) < 9
        }
        forces = tuple(_force(rulebook, each) for each in root.iterfind("forces/force"))
        army = Army(rulebook.id, _name(root, "name"), forces, None, limits, house_limits, note=_note(root))
        if excess := bounds.excess(army):
            raise BadInputError(excess)
        return army

    def total_notes(self, evaluation: Evaluation) -> Iterator[Finding]:
        kinds = {cost.id: cost for cost in evaluation.rulebook.costs}
        for key, name, stored in _amounts(self.root, "costs"):
            kind = kinds.get(key) or evaluation.rulebook.cost_named(name)
            total = evaluation.costs[kind.id] if kind else Decimal(0)
            if abs(total - stored) > Decimal("0.001"):
                message = (
                    f"The file's total is {plain(stored)} {name}. By the game's data it is {plain(total)}."
                )
                yield Finding(Level.NOTE, Code.STORED_TOTAL, message)


def read_roster(data: bytes, file: str = "") -> RosterFile:
    files = list(Unpacker((".ros",), LARGEST_ROSTER).unpack([File(file, data)]))
    if len(files) != 1:
        raise BadInputError("a .rosz file holds one .ros roster, and this archive does not", file)
    root = markup.parse(markup.tidy(files[0].data, file), file)
    if root.tag != "roster":
        what = (
            "game data, which is added with “import”"
            if root.tag in ("gameSystem", "catalogue")
            else "other XML"
        )
        raise BadInputError(f"this is {what}, and not a roster", file)
    markup.check_format(root, file)
    if sum(1 for _ in root.iter("selection")) > bounds.MOST_PICKS:
        raise BadInputError(f"a list may have at most {bounds.MOST_PICKS:,} picks", file)
    if any(
        sum(1 for _ in each.iterancestors()) > 2 * bounds.DEEPEST + 2
        for each in root.iter("selection", "force")
    ):
        raise BadInputError(f"picks may be nested at most {bounds.DEEPEST} deep", file)
    return RosterFile(root)


def _amounts(root: Element, section: str) -> Iterator[tuple[str, str, Decimal]]:
    for element in root.iterfind(f"{section}/*"):
        if (amount := number(element.get("value"))) is not None:
            yield (
                either(element, "typeId", "costTypeId"),
                _name(element, "name"),
                Decimal(plain(round(Decimal(amount), 3))),
            )


def _name(element: Element, attribute: str = "customName") -> str:
    return one_line(element.get(attribute, ""))[: bounds.LONGEST_NAME].strip()


def _note(element: Element) -> str:
    return _checked_note(_notes_text(element), element)


def _notes_text(element: Element) -> str:
    return printable(element.findtext("customNotes") or element.get("customNotes") or "")


def _checked_note(note: str, element: Element) -> str:
    if len(note.strip()) > bounds.LONGEST_NOTE:
        cause = f"a note may be at most {bounds.LONGEST_NOTE:,} characters"
        raise BadInputError(cause, place=f"line {element.sourceline}")
    return note.strip()


def _force(rulebook: Rulebook, element: Element) -> Force:
    faction_id, faction_name = element.get("catalogueId", ""), _name(element, "catalogueName")
    faction = rulebook.faction(faction_id) or rulebook.faction(faction_name)
    codex = (faction or rulebook.common).codex
    type_id = element.get("entryId", "").split("::")[-1]
    categories = list(element.iterfind("categories/category"))
    # Format 2.00 keeps selections inside their categories.
    selections = [
        each for holder in (element, *categories) for each in holder.iterfind("selections/selection")
    ]
    headings = {each.get("entryId", ""): Heading(_name(each), _note(each)) for each in categories}
    return Force(
        # What the game no longer has is kept under its name, which tells a player more than its id.
        faction=faction.key if faction else faction_name or one_line(faction_id)[:200] or "unknown",
        type=type_id if codex.force_type(type_id) else _name(element, "name") or one_line(type_id)[:200],
        picks=tuple(pick for each in selections for pick in _picks(each, codex.menu, "")),
        forces=tuple(_force(rulebook, each) for each in element.iterfind("forces/force")),
        name=_name(element),
        note=_note(element),
        headings={key: heading for key, heading in headings.items() if key and heading != Heading()},
    )


def _picks(element: Element, menu: Menu, prefix: str) -> list[Pick]:
    """The selection as picks whose counts add up to its number, which is multiplied through its parents."""
    total = number(element.get("number", "1"))
    if not isinstance(total, int) or not 0 <= total <= bounds.MOST_COPIES:
        cause = f"“{element.get('number', '')[:20]}” is not a sensible number of {_name(element, 'name')}"
        raise BadInputError(cause, place=f"line {element.sourceline}")
    if total == 0:
        return []
    entry_id = element.get("entryId", "")
    key = one_line(entry_id.removeprefix(prefix))[:1000] or "unknown"
    slot = _resolve(menu, key, element)
    inner_prefix = entry_id[: entry_id.rfind("::") + 2] if "::" in entry_id else ""
    inner = [
        pick
        for each in element.iterfind("selections/selection")
        for pick in _picks(each, slot.entry.menu if slot else EMPTY_MENU, inner_prefix)
    ]
    note, secret = (_checked_note(each, element) for each in split_notes(_notes_text(element)))
    pick = Pick(slot.key if slot else key, total, (), _name(element), note, secret, _write_in(element))
    return _per_copy(replace(pick, label=_name(element, "name")), inner)


def _per_copy(pick: Pick, inner: list[Pick]) -> list[Pick]:
    """Where five models share two weapons, two of them become a pick of their own that has one each."""
    cuts = sorted({each.count % pick.count for each in inner} | {0, pick.count})
    picks, size = [], 0
    for start, end in pairwise(cuts):
        counts = ((each, each.count // pick.count + (start < each.count % pick.count)) for each in inner)
        own = tuple(replace(each, count=count) for each, count in counts if count)
        picks.append(fresh_copy(replace(pick, count=end - start, picks=own)))
        # Uneven shares inside uneven shares multiply.
        if (size := size + sum(1 for _ in picks[-1].walk())) > bounds.MOST_PICKS:
            raise BadInputError(f"a list may have at most {bounds.MOST_PICKS:,} picks")
    return picks


def _resolve(menu: Menu, key: str, element: Element) -> Slot | None:
    """Data moves an entry behind other links and stays the same entry, so its own id is enough."""
    if slot := menu.find(key):
        return slot
    segments, group = key.split("::"), element.get("entryGroupId", "").split("::")[-1]
    same = [slot for slot in menu.slots.values() if slot.entry.id == segments[-1]]
    return max(same, key=lambda slot: (slot.entry.link in segments, group in slot.tags), default=None)


def _write_in(element: Element) -> WriteIn | None:
    if element.get("entryId") != WRITE_IN:
        return None
    try:
        fields = json.loads(element.findtext(f"rules/rule[@id='{WRITE_IN}']/comment") or "", parse_float=str)
        return WriteInFields.model_validate(fields).as_write_in()
    except (ValueError, RecursionError):
        return None  # It stays in the list by name, as an entry that the game does not have.
