"""Everything on the builder's page, worked out with no query but one, for what its player owns."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.utils.safestring import SafeString

from armybuilder.collection.spares import Spares, spares_of
from armybuilder.lists.edits.picks import Describe
from armybuilder.lists.edits.settings import AddForce, ChangeForce, Settings, house_categories
from armybuilder.lists.edits.write_ins import WriteInForm
from armybuilder.lists.models import ArmyList
from armybuilder.lists.page import cards
from armybuilder.lists.page.about import About
from armybuilder.lists.page.add_panel import AddSection, add_sections, waits_for_setup
from armybuilder.lists.page.attachments import attachments_of
from armybuilder.lists.page.forces import offers_by_faction
from armybuilder.lists.page.options import OptionTree, needed_choice
from armybuilder.lists.page.pieces import Pieces, digest_of
from armybuilder.lists.page.profiles import profile_of
from armybuilder.lists.page.setup import SETUP, SetupLine, is_for_settings, setting_offers, setup_line
from armybuilder.lists.updates import has_update
from armybuilder.lists.writer import UNTITLED, LatestList, Saved
from catalog.display.amounts import rounded, total_text
from catalog.display.sizes import size_of
from catalog.display.unit_cards import messages_by_uid, problems_by_uid, tags_of, unit_cost
from catalog.formats.text_files import one_line
from catalog.rules import (
    Finding,
    ForceNode,
    Level,
    Node,
    Pricer,
    is_gate,
    is_setting,
    is_switch,
    name_of,
    parts_of,
    points_left,
    scenario_text,
    settings_of,
    title_of,
    told_apart,
)

NEW_FORCE = "new-force"
WRITE_IN = "write-in"
WHAT_FITS = "what-fits"


class DrawnRole(NamedTuple):
    id: str
    heading: SafeString
    cards: SafeString
    lacking: int


@dataclass(frozen=True)
class View:
    """Which panels are open. It lives in the address, so it survives a reload."""

    open: str = ""  # A unit, a force or a form. With none, the list's settings.
    force: str = ""  # The one that the add panel adds to.
    show: str = ""  # The sheet that covers the list on a phone: "add" or "detail".
    faction: str = ""
    holder: str = ""
    q: str = ""
    role: str = ""  # The one that the add panel starts with.
    owned: str = ""  # Set where the player has asked to be offered only what they own.

    @classmethod
    def read(cls, query: Mapping[str, Any]) -> "View":
        return cls(**{name: one_line(query.get(name, ""))[:100] for name in cls.__dataclass_fields__})

    @property
    def query(self) -> str:
        encoded = urlencode({name: value for name, value in vars(self).items() if value})
        return f"?{encoded}" if encoded else ""


def first_view(force: ForceNode) -> View:
    """How a new force opens: at the pick that decides its units, if that is still to be made."""
    unmade = (node for node in force.children if node.menu.top and not node.children)
    gate = next((node for node in unmade if is_gate(node.slot, force)), None)
    if gate:
        return View(open=gate.uid, force=force.uid, show="detail")
    return View(force=(force.forces or [force])[0].uid)


class Builder:
    def __init__(
        self,
        army_list: ArmyList,
        saved: Saved,
        view: View,
        pieces: Pieces | None = None,
        folded: Collection[str] | None = (),
        orders: Mapping[str, str] | None = None,
    ) -> None:
        """`folded` names the parts of the add panel that are out of sight, and is None if all of it is."""
        self.pieces, self.folded, self.orders = pieces or Pieces(), folded, orders
        self.army_list, self.version, self.evaluation = army_list, saved.version, saved.evaluation
        self.army, self.rulebook = self.evaluation.army, self.evaluation.rulebook
        self.game = self.version.revision.game
        self.name = self.army.name or UNTITLED
        self.url = army_list.get_absolute_url()
        self.edit = f"{self.url}edit/"
        self.latest = LatestList(army_list, self.version, self.evaluation.roster)
        self.forces = list(self.evaluation.roster.all_forces())
        self.fielding = [force for force in self.forces if not is_for_settings(force)]
        self.view = self._settled(replace(view, open=saved.opens) if saved.opens else view)
        self.node = self.evaluation.nodes.get(self.view.open)
        self.force = next((force for force in self.forces if force.uid == self.view.force), None)

    def _settled(self, view: View) -> View:
        """Lets go of whatever is no longer in the list."""
        nodes = self.evaluation.nodes
        node = nodes.get(view.open)
        if node and not isinstance(node, ForceNode):
            view = replace(view, open=SETUP if is_setting(node.unit) else node.unit.uid)
        elif node is None and view.open not in ("", NEW_FORCE, WRITE_IN, WHAT_FITS, SETUP):
            view = replace(view, open="", show="" if view.show == "detail" else view.show)
        if nodes.get(view.force) not in self.fielding:
            # An army of regiments keeps its units in those.
            first = min(self.fielding, key=lambda force: bool(force.forces), default=None)
            view = replace(view, force=first.uid if first else "", role="")
        holder = nodes.get(view.holder)
        if not (
            holder if view.open == WHAT_FITS else view.open == NEW_FORCE and isinstance(holder, ForceNode)
        ):
            view = replace(view, holder="", faction=view.faction if view.open == NEW_FORCE else "")
        return replace(view, open="") if view.open == WRITE_IN and not self.fielding else view

    @cached_property
    def pricer(self) -> Pricer:
        return Pricer(self.evaluation.roster)

    @cached_property
    def status(self) -> dict[str, Any]:
        left = points_left(self.evaluation)
        return {
            "total": total_text(self.evaluation),
            "left": None if left is None else rounded(abs(left)),
            "is_over": left is not None and left < 0,
            "scenario": scenario_text(self.evaluation.roster),
            "bar": cards.bar(self.evaluation),
            "has_update": not self.army.rules and has_update(self.version.revision, self.army_list.owner_id),
        }

    @cached_property
    def _problems(self) -> dict[str, list[Finding]]:
        return cards.placed_problems(self.evaluation)

    @cached_property
    def force_cards(self) -> list[cards.ForceCard]:
        return list(cards.force_cards(self.evaluation, self.view.open, self._problems))

    def drawn_forces(self) -> Iterator[tuple[cards.ForceCard, list[DrawnRole]]]:
        """Each force that can hold units, with its roles."""
        for force in self.force_cards:
            if not force.is_for_settings:
                yield force, [self._drawn_group(force, group) for group in force.groups]

    def _drawn_group(self, force: cards.ForceCard, group: cards.RoleGroup) -> DrawnRole:
        group_id = f"{force.uid}-{digest_of(group.role.key)}"
        heading = self.pieces.draw("lists/role.html", id=group_id, force=force.uid, role=group.role)
        drawn = SafeString("".join(card.drawn(self.pieces) for card in group.cards))
        return DrawnRole(group_id, heading, drawn, group.role.span.least - group.role.span.count)

    @cached_property
    def size(self) -> str:
        return cards.size_text(self.force_cards)

    @cached_property
    def setup(self) -> SetupLine | None:
        return setup_line(self.evaluation, [each.message for each in self._problems.get(SETUP, ())])

    @property
    def has_settings(self) -> bool:
        return any(next(setting_offers(force, self.pricer), None) for force in self.forces)

    @property
    def waits_for_setup(self) -> bool:
        return self.force is not None and waits_for_setup(self.force, self.pricer)

    @cached_property
    def checks(self) -> dict[str, list[cards.Check]]:
        return {level.value: cards.checks(self.evaluation, level) for level in Level}

    @cached_property
    def house_limits(self) -> list[tuple[str, str, int]]:
        """The player's own."""
        fixed = self.army.rules.house_limits if self.army.rules else {}
        return [each for each in self._house_limits if each[0] not in fixed]

    @cached_property
    def fixed_house_limits(self) -> list[tuple[str, str, int]]:
        fixed = self.army.rules.house_limits if self.army.rules else {}
        # One on another faction's category has only its id for a name here.
        return [(key, what, most) for key, what, most in self._house_limits if key in fixed and what != key]

    @cached_property
    def _house_limits(self) -> list[tuple[str, str, int]]:
        limits = self.evaluation.roster.ruled.house_limits
        categories = house_categories(self.latest) if limits else {}
        return [
            (key, categories[key].counted_as or categories[key].name, most) for key, most in limits.items()
        ]

    @property
    def allows_write_ins(self) -> bool:
        return self.army.rules is None or self.army.rules.write_ins

    @cached_property
    def spares(self) -> Spares | None:
        return spares_of(self.army_list.owner_id, self.version.revision, self.evaluation.roster)

    @cached_property
    def add_sections(self) -> list[AddSection]:
        if self.force is None:
            return []
        view, folded = self.view, self.folded or ()
        return add_sections(
            self.force, view.q, folded, self.pricer, view.role, self.orders, self.spares, bool(view.owned)
        )

    def offered(self) -> Iterator[tuple[AddSection, list[tuple[str, str]]]]:
        """Each section, with the id and HTML of each run of its rows. One out of sight has no HTML."""
        draw = partial(self.pieces.draw, "lists/add_panel.html#offers", edit=self.edit)
        for section in self.add_sections:
            runs = section.runs(self.folded or ())
            yield section, [(run, draw(run=run, choices=rows) if rows else "") for run, rows in runs]

    @cached_property
    def force_names(self) -> list[tuple[str, str]]:
        return [(force.uid, told_apart(force)) for force in self.fielding]

    @cached_property
    def detail(self) -> dict[str, Any]:
        """The right-hand panel: its template, its title, and what that template shows."""
        if isinstance(self.node, ForceNode):
            return self._force_panel(self.node)
        if self.node:
            return self._unit_panel(self.node)
        if self.view.open == NEW_FORCE:
            form = AddForce(
                initial={"holder": self.view.holder, "faction": self.view.faction}, auto_id="new-%s"
            )
            form.prepare(self.latest)
            for leader in self.evaluation.roster.forces[:1]:
                form.fields["faction"].help_text = leader.faction.allies
            holder = self.evaluation.nodes.get(self.view.holder)
            return {
                "template": "lists/panels/new_force.html",
                "title": f"Add a {self.rulebook.force_word}",
                "form": form,
                "offers": offers_by_faction(holder) if isinstance(holder, ForceNode) else [],
            }
        if self.view.open == SETUP:
            return self._setup_panel()
        if self.view.open == WHAT_FITS:
            return {"template": "lists/panels/what_fits.html", "title": "What fits?"}
        if self.view.open == WRITE_IN:
            form_for_unit = self._write_in_form(self.view.force)
            return {
                "template": "lists/panels/write_in.html",
                "title": "Write in a unit",
                "write_in": form_for_unit,
            }
        settings = Settings(auto_id="list-%s").shown(self.latest)
        return {"template": "lists/panels/settings.html", "title": "List settings", "form": settings}

    def _write_in_form(self, uid: str) -> WriteInForm:
        form = WriteInForm(initial={"uid": uid}, auto_id=f"write-{uid}-%s")
        form.prepare(self.latest)
        return form

    def _words(self, node: Node) -> Describe:
        form = Describe(initial={"uid": node.uid}, auto_id=f"words-{node.uid}-%s")
        form.shown(self.latest)
        form.fields["name"].widget.attrs["placeholder"] = name_of(node)
        if isinstance(node, ForceNode):
            del form.fields["secret_note"]
        elif prompt := node.entry.info.secret_prompt:
            form.fields["secret_note"].widget.attrs["placeholder"] = prompt
        return form

    def _force_panel(self, force: ForceNode) -> dict[str, Any]:
        return {
            "template": "lists/panels/force.html",
            "title": title_of(force),
            "form": ChangeForce(initial={"uid": force.uid}, auto_id=f"force-{force.uid}-%s").shown(
                self.latest
            ),
            "words": self._words(force),
        }

    def _setup_panel(self) -> dict[str, Any]:
        problems = problems_by_uid(self.evaluation)
        sections, strays = [], []
        abouts: dict[str, About] = {}
        for force in self.forces:
            tree = OptionTree(force, problems, self.edit, self.pieces, self.pricer)
            offers = sorted(setting_offers(force, self.pricer), key=lambda offer: is_switch(offer.node))
            if choices := [
                choice for offer in offers for choice in tree.setting(offer, force not in self.fielding)
            ]:
                sections.append((force.uid, told_apart(force), choices))
            abouts |= tree.abouts
            strays += [node for node in tree.strays if is_setting(node.unit)]
        picks = [node for force in self.forces for node in settings_of(force)]
        return {
            "template": "lists/panels/setup.html",
            "title": "Set-up",
            "sections": sections,
            "needs": needed_choice(picks),
            "strays": strays,
            "abouts": list(abouts.values()),
            "problems": self.setup.problems if self.setup else (),
            "messages": [text for node in picks for text in self._messages.get(node.uid, [])],
            **profile_of([part for node in picks for part in parts_of(node)]),
        }

    @cached_property
    def _messages(self) -> dict[str, list[str]]:
        return messages_by_uid(self.evaluation)

    def _unit_panel(self, unit: Node) -> dict[str, Any]:
        problems, parts = problems_by_uid(self.evaluation), parts_of(unit)
        tree = OptionTree(unit, problems, self.edit, self.pieces, self.pricer)
        return {
            "template": "lists/panels/unit.html",
            "title": title_of(unit),
            "heading": told_apart(unit),
            "size": size_of(parts).text,
            "is_gate": is_gate(unit.slot, unit.force),
            "tags": tags_of(unit),
            "cost": unit_cost(unit),
            "problems": dict.fromkeys(problems.get(unit.uid, [])),
            "messages": self._messages.get(unit.uid, []),
            "attachments": attachments_of(unit),
            "choices": tree.choices,
            "abouts": list(tree.abouts.values()),
            "needs": needed_choice([unit]) if unit.uid in problems else "",
            "strays": tree.strays,
            "words": self._words(unit) if unit.pick else None,
            "write_in": self._write_in_form(unit.uid) if unit.pick and unit.pick.write_in else None,
            **profile_of(parts),
        }
