"""Reads a roster, in XML or JSON, as choices. Its stored costs are only ever compared, never used."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import dropwhile, islice, pairwise
from typing import TypeVar

from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe import markup
from catalog.formats.battlescribe.archives import File, Unpacker
from catalog.formats.battlescribe.json_form import WAS_JSON
from catalog.formats.battlescribe.kinds import Kind, described, kind_of
from catalog.formats.battlescribe.markup import Element, either, number, place_of
from catalog.formats.battlescribe.notes import split_notes
from catalog.formats.list_files import WriteInFields
from catalog.formats.text_files import one_line, printable
from catalog.rules import (
    EMPTY_MENU,
    WRITE_IN,
    Army,
    Code,
    Codex,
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
    changes,
    fresh_copy,
    plain,
)

LARGEST_ROSTER = 20 * 2**20

AmountT = TypeVar("AmountT")

_MOST_TAGS = 700_000  # With attributes. Real rosters have about 70 for each pick.
_LISTED, _MOST_LISTED = ("categories", "costs", "costLimits", "tags"), 1000
_LONGEST_ATTRIBUTE = 10 * bounds.LONGEST_ID  # No more is read of a name or an id, which are cut anyway.
_LONGEST_WRITE_IN = 2**20  # As JSON. All of a list's text fits, with every character escaped.
_SUFFIXES = (".ros", ".json", ".xml")

# The format has no place for house limits or attachments, so they ride in tags, which BattleScribe keeps.
HOUSE_LIMIT_TAG = "house-limit:"
ATTACHMENT_TAG = "attachment:"  # Then the ids of the two selections, as "leader:squad".


@dataclass(frozen=True)
class RosterFile:
    root: Element

    @property
    def system_id(self) -> str:
        return self.root.get("gameSystemId", "")

    @property
    def system_name(self) -> str:
        return _id(self.root.get("gameSystemName") or self.system_id)[:120]

    @property
    def is_new_recruit(self) -> bool:
        """Whether New Recruit saved it. It builds lists on BattleScribe's games too."""
        maker = self.root.get("generatedBy", "").lower().replace(" ", "")
        return "newrecruit" in maker or bool(self.root.get(WAS_JSON))

    def army(self, rulebook: Rulebook) -> Army:
        root, names = self.root, {cost.id: cost.name for cost in rulebook.costs}
        # New Recruit saves a limit of 0 where none was set. One that the game itself sets is real.
        zero_is_unset = self.is_new_recruit or rulebook.is_new_recruit
        forbidden = {cost.id for cost in rulebook.costs if cost.default_limit == 0}
        limits = {
            names.get(key) or name or _id(key) or "unknown": amount
            for key, name, amount in _amounts(root, "costLimits")
            if 0 <= amount <= bounds.HIGHEST_COST and (amount or not zero_is_unset or key in forbidden)
        }
        tags = [(tag.get("id", ""), tag.get("name", "")) for tag in root.iterfind("tags/tag")]
        house_limits = {
            _id(key.removeprefix(HOUSE_LIMIT_TAG)) or "unknown": min(int(most), bounds.HIGHEST_COUNT)
            for key, most in tags
            if key.startswith(HOUSE_LIMIT_TAG) and most.isdecimal() and len(most) < 9
        }
        uids: dict[str, str] = {}
        forces = tuple(_force(rulebook, each, uids) for each in root.iterfind("forces/force"))
        limits, house_limits = _each_once(limits), _each_once(house_limits)
        army = Army(rulebook.id, _name(root, "name"), forces, None, limits, house_limits, note=_note(root))
        if excess := bounds.excess(army) or bounds.excess(army := _with_attachments(army, tags, uids)):
            raise BadInputError(excess)
        return army

    def notes(self) -> Iterator[Finding]:
        for limit in self.root.iterfind("costLimits/*"):
            amount = number(typed := limit.get("value", "").strip())
            if typed and (amount is None or amount > bounds.HIGHEST_COST):
                message = (
                    f"The file's limit on {_name(limit, 'name')} is “{typed[:20]}”, so the list has none."
                )
                yield Finding(Level.NOTE, Code.LEFT_OUT, message)
        for element in filter(_is_negative, self.root.iter("selection")):
            if not any(map(_is_negative, element.iterancestors("selection"))):
                holder = next(element.iterancestors("selection", "force"), self.root)
                message = (
                    f"The file has {element.get('number', '')[:20]} of {_name(element, 'name')} in "
                    f"{_name(holder) or _name(holder, 'name')}, so that was left out."
                )
                yield Finding(Level.NOTE, Code.LEFT_OUT, message)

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
    files = list(Unpacker(_SUFFIXES, LARGEST_ROSTER, _MOST_TAGS).unpack([File(file, data)]))
    rosters = [each for each in files if kind_of(each.data) in (Kind.ROSTER, None)]
    if files and not rosters:
        raise BadInputError(described(files[0].data), file)
    if len(rosters) != 1:
        cure = "" if rosters else ". If it is a game's data, add it with “import” or upload it as a game"
        raise BadInputError(f"a .rosz file holds one .ros roster, and this archive does not{cure}", file)
    root = markup.parse(markup.tidy(rosters[0].data, file), file)
    if root.tag != "roster":
        raise BadInputError("this is other XML, and not a roster", file)
    markup.check_format(root, file)
    if sum(1 for _ in root.iter("selection")) > bounds.MOST_PICKS:
        raise BadInputError(f"a list may have at most {bounds.MOST_PICKS:,} picks", file)
    if next(islice(root.iter("force"), bounds.MOST_FORCES, None), None) is not None:
        raise BadInputError(f"a list may have at most {bounds.MOST_FORCES} forces", file)
    if any(root.xpath(f"boolean((. | //force)[count({part}/*) > {_MOST_LISTED}])") for part in _LISTED):
        raise BadInputError(
            f"a roster may have at most {_MOST_LISTED:,} categories, costs or tags together", file
        )
    if any(
        sum(1 for _ in each.iterancestors()) > 2 * bounds.DEEPEST + 2
        for each in root.iter("selection", "force")
    ):
        raise BadInputError(f"picks may be nested at most {bounds.DEEPEST} deep", file)
    return RosterFile(root)


def _with_attachments(army: Army, tags: list[tuple[str, str]], uids: dict[str, str]) -> Army:
    """A tag outlives its selections where another program removes them, and then means nothing."""
    pairs = [
        (uids[ends[0]], uids[ends[1]], _id(name)[: bounds.LONGEST_NAME])
        for key, name in tags
        if key.startswith(ATTACHMENT_TAG) and len(ends := key.split(":", 3)[1:]) == 2
        if ends[0] != ends[1] and set(ends) <= uids.keys()
    ]
    for uid, other, association in pairs[: bounds.MOST_ATTACHMENTS + 1]:
        army = changes.attach(army, uid, other, association)
    return army


def _amounts(root: Element, section: str) -> Iterator[tuple[str, str, Decimal]]:
    for element in root.iterfind(f"{section}/*"):
        if (amount := number(element.get("value"))) is not None:
            yield (
                either(element, "typeId", "costTypeId"),
                _name(element, "name"),
                Decimal(plain(round(Decimal(amount), 3))),
            )


def _each_once(limits: dict[str, AmountT]) -> dict[str, AmountT]:
    """A list file's names are read in any case, so it could not hold two that differ only so."""
    return dict({name.casefold(): (name, amount) for name, amount in limits.items()}.values())


def _id(text: str) -> str:
    return one_line(text[:_LONGEST_ATTRIBUTE])[: bounds.LONGEST_ID].strip()


def _name(element: Element, attribute: str = "customName") -> str:
    return _id(element.get(attribute, ""))[: bounds.LONGEST_NAME].strip()


def _note(element: Element) -> str:
    return _checked_note(_notes_text(element), element)


def _notes_text(element: Element) -> str:
    return printable(element.findtext("customNotes") or element.get("customNotes") or "")


def _checked_note(note: str, element: Element) -> str:
    if len(note.strip()) > bounds.LONGEST_NOTE:
        cause = f"a note may be at most {bounds.LONGEST_NOTE:,} characters"
        raise BadInputError(cause, place=place_of(element))
    return note.strip()


def _force(rulebook: Rulebook, element: Element, uids: dict[str, str]) -> Force:
    """Notes in `uids` which pick each selection becomes."""
    faction_id, faction_name = element.get("catalogueId", ""), _name(element, "catalogueName")
    faction = rulebook.faction(faction_id) or rulebook.faction(faction_name)
    codex = (faction or rulebook.common).codex
    type_id = element.get("entryId", "")[:_LONGEST_ATTRIBUTE]
    categories = list(element.iterfind("categories/category"))
    # Format 2.00 keeps selections inside their categories.
    selections = [
        each for holder in (element, *categories) for each in holder.iterfind("selections/selection")
    ]
    headings = {_id(each.get("entryId", "")): Heading(_name(each), _note(each)) for each in categories}
    return Force(
        # What the game no longer has is kept under its name, which tells a player more than its id.
        faction=faction.key if faction else faction_name or _id(faction_id)[:200] or "unknown",
        type=_force_type(codex, type_id) or _name(element, "name") or _id(type_id)[:200],
        picks=tuple(pick for each in selections for pick in _picks(each, codex.menu, set(), uids)),
        forces=tuple(_force(rulebook, each, uids) for each in element.iterfind("forces/force")),
        name=_name(element),
        note=_note(element),
        headings={key: heading for key, heading in headings.items() if key and heading != Heading()},
    )


def _force_type(codex: Codex, path: str) -> str:
    """A force that is reached by a link has the path `link::entry`. Its entry alone will do as well."""
    keys = [inner.key for outer in codex.force_types for inner in outer.walk()]
    entry_id = path.split("::")[-1]
    same = (key for key in keys if key.split("::")[-1].casefold() == entry_id.casefold())
    return path if path in keys else entry_id if entry_id in keys else next(same, "")


def _is_negative(selection: Element) -> bool:
    """New Recruit sometimes counts a selection down past 0, and saves it so."""
    return (number(selection.get("number")) or 0) < 0


def _picks(element: Element, menu: Menu, links: set[str], uids: dict[str, str]) -> list[Pick]:
    """The selection as picks whose counts add up to its number, which is multiplied through its parents."""
    total = 0 if _is_negative(element) else number(element.get("number", "1"))
    if not isinstance(total, int) or not 0 <= total <= bounds.MOST_COPIES:
        cause = f"“{element.get('number', '')[:20]}” is not a sensible number of {_name(element, 'name')}"
        raise BadInputError(cause, place=place_of(element))
    if total == 0:
        return []
    path = element.get("entryId", "")[:_LONGEST_ATTRIBUTE].split("::")
    # A path starts with the links that lead to its parent, less any that the selection is written on.
    key = _id("::".join([*dropwhile(links.__contains__, path[:-1]), path[-1]])) or "unknown"
    slot = _resolve(menu, key, element)
    passed = set(path[:-1])
    inner = [
        pick
        for each in element.iterfind("selections/selection")
        for pick in _picks(each, slot.entry.menu if slot else EMPTY_MENU, passed, uids)
    ]
    note, secret = (_checked_note(each, element) for each in split_notes(_notes_text(element)))
    pick = Pick(slot.key if slot else key, total, (), _name(element), note, secret, _write_in(element))
    uids[element.get("id", "")] = pick.uid
    return _per_copy(replace(pick, label=slot.entry.name if slot else _name(element, "name")), inner)


def _per_copy(pick: Pick, inner: list[Pick]) -> list[Pick]:
    """Where five models share two weapons, two of them become a pick of their own that has one each."""
    cuts = sorted({each.count % pick.count for each in inner} | {0, pick.count})
    picks: list[Pick] = []
    size = 0
    for start, end in pairwise(cuts):
        counts = ((each, each.count // pick.count + (start < each.count % pick.count)) for each in inner)
        own = tuple(replace(each, count=count) for each, count in counts if count)
        share = replace(pick, count=end - start, picks=own)
        picks.append(fresh_copy(share) if picks else share)
        # Uneven shares inside uneven shares multiply.
        if (size := size + sum(1 for _ in picks[-1].walk())) > bounds.MOST_PICKS:
            raise BadInputError(f"a list may have at most {bounds.MOST_PICKS:,} picks")
    return picks


def _resolve(menu: Menu, key: str, element: Element) -> Slot | None:
    """By id alone, as stored names have been through modifiers.

    Data moves an entry behind other links and it stays the same entry, so its own id is enough.
    """
    if slot := menu.slots.get(key):
        return slot
    segments, group = key.split("::"), element.get("entryGroupId", "").rpartition("::")[2]

    def likeness(slot: Slot) -> tuple[bool, int, bool]:
        shared = set(slot.key.split("::")).intersection(segments)
        return slot.entry.link in segments, len(shared), group in slot.tags

    same = [slot for slot in menu.slots.values() if slot.entry.id == segments[-1]]
    return max(same, key=likeness, default=None) or menu.find(key)


def _write_in(element: Element) -> WriteIn | None:
    if element.get("entryId") != WRITE_IN:
        return None
    text = element.findtext(f"rules/rule[@id='{WRITE_IN}']/comment") or ""
    try:
        fields = json.loads(text[:_LONGEST_WRITE_IN], parse_float=str)
        return WriteInFields.model_validate(fields).as_write_in()
    except (ValueError, RecursionError):
        return None  # It stays in the list by name, as an entry that the game does not have.
