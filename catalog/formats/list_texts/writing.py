"""Writes a list as a short text for a chat, or in full for a tournament. Both read back as the same list."""

import string
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import product

from catalog.formats.list_texts import notation, own_layout
from catalog.formats.list_texts.differences import item_for, shape, shapes, stacked
from catalog.formats.list_texts.facts import category_names
from catalog.formats.list_texts.finding import factions_by_name
from catalog.formats.list_texts.items import Item
from catalog.formats.list_texts.kits import Kits
from catalog.formats.list_texts.notation import head_written, quoted, tidy, written
from catalog.formats.list_texts.offered import models_in
from catalog.formats.list_texts.own_reading import force_types, standard_settings
from catalog.formats.list_texts.results import Record
from catalog.formats.list_texts.spelling import letters
from catalog.rules import (
    POINTS,
    SHORTEST_REVISION,
    Army,
    Attachment,
    Evaluation,
    Force,
    ForceNode,
    Kind,
    Node,
    Pick,
    Roster,
    build,
    details_of,
    faction_name,
    is_setting,
    is_switch,
    name_of,
    plain,
    total_costs,
    units_of,
)

CHAT_MESSAGE = 2000


def write_short(evaluation: Evaluation) -> str:
    """To fit one message it leaves out the notes, then each "1x", and then writes like units once."""
    has_notes = bool(evaluation.army.note) or any(part.note for part in evaluation.army.walk())
    if has_notes and _fits(text := _Writer(evaluation, with_notes=True).text()):
        return text
    writer = _Writer(evaluation, with_notes=False)
    if _fits(text := writer.text()) or _fits(text := writer.text(with_ones=False)):
        return text
    return writer.text(with_ones=False, like_units_once=True)


def write_long(evaluation: Evaluation, player: str = "") -> str:
    return _Writer(evaluation, with_notes=True, in_full=True).text(player=player)


def _fits(text: str) -> bool:
    # Chats count in UTF-16.
    return len(text.encode("utf-16-le", "replace")) <= 2 * CHAT_MESSAGE


def as_told(roster: Roster, with_notes: bool = True) -> Army:
    """The list as a text has it: with no secrets, the game's own keys, and letters for its attachments."""
    nodes = list(roster.all_picks())
    links = {node: [each for each in node.links if each.source is node and each.is_chosen] for node in nodes}
    names = ("".join(each) for size in (1, 2) for each in product(string.ascii_lowercase, repeat=size))
    marks = dict(
        zip(dict.fromkeys(link.target for each in links.values() for link in each), names, strict=False)
    )

    def pick(node: Node) -> Pick:
        assert node.pick is not None
        is_plain = len(node.entry.associations) < 2
        joins = (
            Attachment(marks[each.target], "" if is_plain else each.association.name) for each in links[node]
        )
        return replace(
            node.pick,
            entry=node.slot.key if node.known else node.pick.entry,
            picks=tuple(map(pick, node.children)),
            note=node.pick.note if with_notes else "",
            secret_note="",
            ref=marks.get(node, ""),
            attachments=tuple(joins),
        )

    def force(node: ForceNode) -> Force:
        picks, forces = tuple(map(pick, node.children)), tuple(map(force, node.forces))
        return replace(node.choice, picks=picks, forces=forces, note=node.choice.note if with_notes else "")

    army = roster.ruled  # A text has an event's year and limits, and none of its other rules.
    return replace(
        army, forces=tuple(map(force, roster.forces)), note=army.note if with_notes else "", rules=None
    )


def _keeping(army: Army, keeps: Callable[[Pick], bool]) -> Army:
    def kept(force: Force) -> Force:
        return replace(force, picks=tuple(filter(keeps, force.picks)), forces=tuple(map(kept, force.forces)))

    return replace(army, forces=tuple(map(kept, army.forces)))


class _Writer:
    def __init__(self, evaluation: Evaluation, with_notes: bool, in_full: bool = False) -> None:
        self._evaluation, self._rulebook, self._in_full = evaluation, evaluation.rulebook, in_full
        self._army = as_told(evaluation.roster, with_notes)
        self._kits = Kits(Record(), in_full)
        self._cost = self._rulebook.main_cost
        # What is standard may rest on the rest of the list, so it is asked just where a reader will ask it.
        self._empty = standard_settings(self._rulebook, _keeping(self._army, lambda _: False))
        set_up = _keeping(self._army, lambda pick: is_setting(evaluation.nodes[pick.uid]))
        self._set_up = {force.uid: force for force in build(self._rulebook, set_up).all_forces()}
        self._forces = {force.uid: force for force in self._army.all_forces()}

    def text(self, with_ones: bool = True, like_units_once: bool = False, player: str = "") -> str:
        lines = list(self._header(player))
        for force in self._evaluation.roster.all_forces():
            lines += [""] * self._in_full + [self._heading(force)]
            for item in (*self._settings(force), *self._units(force, with_ones, like_units_once)):
                lines += self._lines(item)
        return "\n".join(lines) + "\n"

    def _header(self, player: str) -> Iterator[str]:
        army, rulebook, cost, total = self._army, self._rulebook, self._cost, self._evaluation.total
        limits = {
            (known.name if (known := rulebook.cost_named(key)) else key): most
            for key, most in army.limits.items()
        }
        size = ""
        if cost and total is not None:
            limit = limits.pop(cost.name, None)
            size = f" ({_figure(total)}{'' if limit is None else f'/{_figure(limit)}'} {tidy(cost.name)})"
        yield f"{quoted(army.name) if army.name else 'List'}{size}"
        data = f", data {rulebook.revision[:SHORTEST_REVISION]}" if rulebook.revision else ""
        mark = own_layout.MARK + own_layout.IN_FULL * self._in_full
        yield f"{own_layout.GAME}: {tidy(rulebook.name)} ({mark}{data})"
        if self._in_full:
            yield from self._for_readers(player)
        if army.year:
            yield f"{own_layout.YEAR}: {army.year}"
        if army.scenario:
            scenario = rulebook.scenario(army.scenario)
            role = scenario.role(army.role) if scenario else None
            names = (scenario.name if scenario else army.scenario, role.name if role else army.role)
            yield f"{own_layout.SCENARIO}: {' · '.join(tidy(name) for name in names if name)}"
        yield from (f"{own_layout.LIMIT}: {plain(most)} {tidy(name)}" for name, most in limits.items())
        yield from (
            f"{own_layout.HOUSE_LIMIT}: {most} {self._category(key)}"
            for key, most in army.house_limits.items()
        )
        if army.note:
            yield f"{own_layout.NOTE}: {quoted(army.note)}"

    def _for_readers(self, player: str) -> Iterator[str]:
        forces = list(self._evaluation.roster.all_forces())
        units = [unit for force in forces for unit in units_of(force) if not unit.entry.is_order]
        models = sum(models_in(unit) * unit.count for unit in units)
        yield f"Player: {player}".strip()
        yield f"Faction: {', '.join(dict.fromkeys(tidy(force.faction.name) for force in forces))}"
        yield f"Units: {sum(unit.count for unit in units)}" + (
            f" ({models} model{'s' * (models != 1)})" if models else ""
        )
        yield f"Verdict: {self._evaluation.verdict_text}"

    def _category(self, key: str) -> str:
        codexes = (force.faction.codex for force in self._evaluation.roster.all_forces())
        name = next((each.categories[key].name for each in codexes if key in each.categories), key)
        found = category_names(self._army, self._rulebook).exactly(name)
        return notation.numbered(name, found.things.index(key) if found and key in found.things else 0)

    def _heading(self, force: ForceNode) -> str:
        rulebook, choice = self._rulebook, self._forces[force.uid]
        outer = force.parent if isinstance(force.parent, ForceNode) else None
        faction = choice.faction if force.faction is rulebook.common else force.faction.name
        if force.faction is not rulebook.common and not self._in_full:
            short = faction_name(rulebook, force.faction)
            found = factions_by_name(rulebook).exactly(short)
            faction = short if found and found.things == [force.faction] else faction
        kind = tidy(choice.type) if choice.type else ""
        if force.type:
            found_type = force_types(force.faction, outer.type if outer else None).exactly(force.type.name)
            keys = [each.key for each in found_type.things] if found_type else []
            kind = notation.numbered(
                force.type.name, keys.index(force.type.key) if force.type.key in keys else 0
            )
        if (
            outer is None
            and force.type
            and len(force.faction.codex.force_types) == 1
            and force.type is force.faction.codex.force_types[0]
        ):
            kind = ""
        name = kind if outer and outer.faction is force.faction and kind else f"{tidy(faction)} · {kind}"
        item = Item(name.removesuffix(" · ") if outer is None else name.strip(), quoted=choice.name)
        note = f": {written(Item('', word=notation.NOTE, quoted=choice.note))}" if choice.note else ""
        return f"{own_layout.FORCE_MARK * len(list(force.ancestors()))} {head_written(item)}{note}"

    def _settings(self, force: ForceNode) -> Iterator[Item]:
        """Those that are not as the game gives them."""
        empty, standard = self._empty[force.uid]
        picks = self._set_up[force.uid].choice.picks
        for key in dict.fromkeys(pick.entry for pick in (*picks, *standard)):
            own, theirs = ([pick for pick in each if pick.entry == key] for each in (picks, standard))
            is_told = self._in_full and own and not is_switch(self._evaluation.nodes[own[0].uid])
            if not own:
                yield Item(self._kits.name_for(empty.menu.slots[key], empty, True), word=notation.NO)
            elif is_told or shapes(own, empty.menu) != shapes(theirs, empty.menu):
                for pick in own:
                    item = replace(
                        item_for(self._kits, pick, empty), count=None, copies=pick.count, is_setting=True
                    )
                    yield replace(item, price=self._price(self._evaluation.nodes[pick.uid]) or None)

    def _units(self, force: ForceNode, with_ones: bool, like_units_once: bool) -> Iterator[Item]:
        holder = self._set_up[force.uid]
        settings = {pick.uid for pick in holder.choice.picks}
        like: dict[object, list[Pick]] = {}
        for pick in (each for each in self._forces[force.uid].picks if each.uid not in settings):
            price = self._price(self._evaluation.nodes[pick.uid])
            is_folded = like_units_once and pick.count == 1 and price is not None
            like.setdefault((shape(pick, holder.menu), price) if is_folded else pick.uid, []).append(pick)
        for pick, *others in like.values():
            node = self._evaluation.nodes[pick.uid]
            size = models if (models := models_in(node)) > 1 and not pick.write_in else None
            item = item_for(self._kits, pick, holder, size)
            if self._in_full and node.known and not pick.write_in:
                _add_what_is_given(item, node)
            elif with_ones and size and node.known:
                self._count_ones(item, self._kits.standard(node.slot, holder))
            copies = pick.count + len(others)
            yield replace(item, count=size, copies=copies, price=self._price(node), is_each=bool(others))

    def _count_ones(self, unit: Item, standard: Node) -> None:
        """Where one model goes by its kit alone."""
        for item in (each for each in unit.items if not (each.word or each.quoted)):
            is_models = self._kits.slot_for(item, standard, may_guess=False) is None
            item.is_one_of_many = is_models or item.name.casefold().startswith(("w/", "with "))

    def _price(self, node: Node) -> Decimal | None:
        return round(total_costs(node)[self._cost.id], 3) if self._cost else None

    def _lines(self, item: Item) -> list[str]:
        if not self._in_full:
            return [f"• {_inline(item, head_written(item))}"]
        head = head_written(item, "pts" if self._cost and self._cost.name.casefold() in POINTS else "")
        if item.is_setting or item.word:
            return ["", _inline(item, head)]
        return ["", head, *(f"• {_inline(each, head_written(each, with_count=True))}" for each in item.items)]


def _inline(item: Item, head: str) -> str:
    return f"{head}: {', '.join(map(written, item.items))}" if item.items else head


def _figure(amount: Decimal) -> str:
    """Three decimals would read as thousands."""
    text = plain(round(amount, 3))
    return f"{text}0" if len(text.partition(".")[2]) == 3 else text


def _add_what_is_given(item: Item, node: Node) -> None:
    """The models and weapons that a pick has with no pick of their own. They are only for people."""
    picks = stacked([child.pick for child in node.children if child.pick], node.menu)
    nodes = {child.uid: child for child in node.children}
    for inner, pick in zip(item.items, picks, strict=False):
        if nodes[pick.uid].entry.kind is not Kind.UPGRADE and letters(inner.name).startswith(
            letters(nodes[pick.uid].entry.name)
        ):
            _add_what_is_given(inner, nodes[pick.uid])
    for place, given in enumerate(node.given):
        model = Item(tidy(name_of(given)), count=given.count, word=notation.INCLUDES, items=_weapons(given))
        item.items.insert(place, model)
    if weapons := _weapons(node):
        item.items.append(Item("", word=notation.WEAPONS, items=weapons))


def _weapons(node: Node) -> list[Item]:
    names = Counter(each.name for each in details_of(node).profiles if each.table.for_weapons)
    return [Item(tidy(name), count=count) for name, count in names.items()]
