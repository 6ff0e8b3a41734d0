"""Edits to the list as a whole, and to its forces. None of them removes a pick."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import groupby
from typing import Any

from django import forms

from armybuilder.lists.edits.base import (
    AmountField,
    EditForm,
    FieldsForm,
    NameField,
    NoteField,
    YearField,
    key_field,
    uid_field,
)
from armybuilder.lists.ruling import fixed_limit
from armybuilder.lists.writer import GONE, Change, LatestList, RefusedError
from catalog.fields import CountField
from catalog.rules import (
    POINTS,
    Army,
    Category,
    Faction,
    Force,
    ForceNode,
    ForceType,
    Roster,
    Rulebook,
    bounds,
    build,
    changes,
    choices,
    faction_names,
    first_forces,
    force_offers,
    holds_only_settings,
    imagine,
    is_required,
    name_of,
    title_of,
)

Choices = list[tuple[str, str]]


def scenario_choices(rulebook: Rulebook) -> Choices:
    options = [("", "None")]
    for scenario in rulebook.scenarios:
        options += [(f"{scenario.id}/{role.id}", f"{scenario.name}: {role.name}") for role in scenario.roles]
        options.append(
            (f"{scenario.id}/", f"{scenario.name}{': role not decided' if scenario.roles else ''}")
        )
    return options


def limit_label(cost: str) -> str:
    return "Points limit" if cost.casefold() in POINTS else f"{cost[:1].upper()}{cost[1:]} limit"


def faction_choices(rulebook: Rulebook) -> Choices:
    return [(each.faction.key, each.name) for each in faction_names(rulebook)]


def faction_menu(rulebook: Rulebook, without: Collection[Faction] = ()) -> list[Any]:
    """The same under their headings, for a field."""
    menu: list[Any] = []
    listed = (each for each in faction_names(rulebook) if each.faction not in without)
    for group, names in groupby(listed, key=lambda each: each.group):
        options = [(each.faction.key, each.name) for each in names]
        menu += [(group, options)] if group else options
    return menu


def type_choices(types: tuple[ForceType, ...]) -> Choices:
    usable = [each for each in types if not each.entry.hidden or each.entry.effects] or types
    return [(each.key, each.name) for each in usable]


def offered_types(holder: ForceNode | Roster, faction: Faction) -> Choices:
    """Those that the data offers here, with any that the list still needs first, and then the usual one."""
    usual = first_forces(holder.rulebook, faction)[:1] if isinstance(holder, Roster) else []
    keys = [offer.choice.type for offer in usual]
    offers = sorted(
        force_offers(holder, faction),
        key=lambda offer: (not is_required(offer), offer.choice.type not in keys),
    )
    wanted = (offer for offer in offers if is_required(offer) or not _is_spare(offer))
    return [(offer.choice.type, offer.entry.name) for offer in wanted]


def _is_spare(offer: ForceNode) -> bool:
    """One place for the list's settings is enough."""
    return any(each.type is offer.type for each in offer.roster.all_forces()) and holds_only_settings(offer)


def _keeping(options: Choices, value: str, missing: str = "") -> Choices:
    """The list's current value stays on offer, even where the game does not have it."""
    return options if value in dict(options) else [(value, missing or f"{value} (unknown)"), *options]


def _with(mapping: Mapping[str, Any], key: str, value: Any) -> dict[str, Any]:
    return {name: each for name, each in {**mapping, key: value}.items() if each is not None}


class Settings(FieldsForm):
    name = NameField(label="List name")

    def prepare(self, latest: LatestList) -> None:
        rulebook, army = latest.rulebook, latest.army
        self.limit_names = [cost.name for cost in rulebook.costs if not cost.hidden]
        # The data's own limit on a cost that it hides is not the player's to set.
        built_in = {(cost.name, cost.default_limit) for cost in rulebook.costs if cost.hidden}
        own = (name for name, limit in army.limits.items() if (name, limit) not in built_in)
        self.limit_names = list(dict.fromkeys([*self.limit_names, *own]))
        for index, name in enumerate(self.limit_names):
            self.fields[f"limit_{index}"] = AmountField(label=limit_label(name))
        if rulebook.has_years:
            self.fields["year"] = YearField(label="Year")
        if rulebook.scenarios or army.scenario:
            options = _keeping(scenario_choices(rulebook), self._scenario(army))
            self.fields["scenario"] = forms.ChoiceField(label="Scenario", choices=options, required=False)
        self.fields["note"] = NoteField(label="Note")

    def _scenario(self, army: Army) -> str:
        return f"{army.scenario}/{army.role}" if army.scenario else ""

    def current(self, latest: LatestList) -> dict[str, Any]:
        army = latest.army
        limits = {f"limit_{index}": army.limits.get(name) for index, name in enumerate(self.limit_names)}
        return {
            "name": army.name,
            **limits,
            "year": army.year,
            "scenario": self._scenario(army),
            "note": army.note,
        }

    def fixed(self, latest: LatestList) -> dict[str, Any]:
        rulebook, rules = latest.rulebook, latest.army.rules
        values: dict[str, Any] = {
            f"limit_{index}": fixed_limit(rulebook, rules, rulebook.cost_named(name))
            for index, name in enumerate(self.limit_names)
        }
        values["year"] = rules.year if rules else None
        return {name: value for name, value in values.items() if value is not None}

    def change(self, latest: LatestList) -> Change:
        army, done = latest.army, []
        for name, value in self.changed(latest).items():
            label, field = str(self[name].label).lower(), self.fields[name]
            shown = dict(field.choices)[value] if isinstance(field, forms.ChoiceField) else value  # type: ignore[arg-type]
            if name.startswith("limit_"):
                army = replace(army, limits=_with(army.limits, self.limit_names[int(name[6:])], value))
            elif name == "scenario":
                scenario, _, role = value.partition("/")
                army = replace(army, scenario=scenario, role=role)
            else:
                army = replace(army, **{name: value})
            if name == "note":
                done.append("Changed the list's note")
            else:
                done.append(f"Cleared the {label}" if value in (None, "") else f"Set the {label} to {shown}")
        return Change(army, "; ".join(done))


def house_categories(present: LatestList) -> dict[str, Category]:
    """What a house limit can be set on, with any that the list has and the game does not."""
    categories = {key: Category(key, key) for key in present.roster.ruled.house_limits}
    for force in present.roster.all_forces():
        categories |= force.faction.codex.categories
    return categories


class HouseLimit(FieldsForm):
    key = forms.CharField(max_length=1000, widget=forms.HiddenInput)
    most = CountField(label="The house limit", required=False, min_value=0, max_value=bounds.HIGHEST_COUNT)

    def current(self, latest: LatestList) -> dict[str, Any]:
        return {"most": latest.army.house_limits.get(self.cleaned_data["key"])}

    def fixed(self, latest: LatestList) -> dict[str, Any]:
        most = latest.army.rules.house_limits.get(self.cleaned_data["key"]) if latest.army.rules else None
        return {} if most is None else {"most": most}

    def change(self, latest: LatestList) -> Change:
        category = house_categories(latest).get(self.cleaned_data["key"])
        if category is None:
            raise RefusedError("This game has no such category, so nothing was changed.")
        army, changed = latest.army, self.changed(latest)
        if not changed:
            return Change(army, "")
        what, most = category.counted_as or category.name, changed["most"]
        summary = (
            f"Removed the house limit on {what}"
            if most is None
            else f"Set the house limit on {what} to {most}"
        )
        return Change(replace(army, house_limits=_with(army.house_limits, category.id, most)), summary)


def _force(latest: LatestList, uid: str) -> ForceNode:
    node = latest.node(uid)
    if not isinstance(node, ForceNode):
        raise RefusedError(GONE)
    return node


class ChangeForce(FieldsForm):
    changes_forces = True
    uid = uid_field()

    def force(self, latest: LatestList) -> ForceNode:
        return _force(latest, self.data.get("uid", "") if self.is_bound else self.initial["uid"])

    def prepare(self, latest: LatestList) -> None:
        force, now = self.force(latest), self.current(latest)
        outer = force.parent.type if isinstance(force.parent, ForceNode) else None
        types = type_choices(outer.inner if outer and outer.inner else force.faction.codex.force_types)
        if not self.is_bound and isinstance(force.parent, ForceNode | Roster):
            types = offered_types(force.parent, force.faction) or types
        types = _keeping(
            types, now["type"], force.type.name if force.type else "" if now["type"] else "Not chosen"
        )
        factions = _keeping(faction_choices(latest.rulebook), now["faction"])
        self.names = {"faction": dict(factions), "type": dict(types)}
        unlisted = factions[: len(factions) - len(latest.rulebook.playable_factions)]
        label = f"{latest.rulebook.force_word.capitalize()} type"
        self.fields["faction"] = forms.ChoiceField(
            label="Faction", choices=[*unlisted, *faction_menu(latest.rulebook)], required=False
        )
        if len(types) > 1:
            self.fields["type"] = forms.ChoiceField(label=label, choices=types, required=False)

    def current(self, latest: LatestList) -> dict[str, Any]:
        force = self.force(latest)
        return {"faction": force.choice.faction, "type": force.type.key if force.type else force.choice.type}

    def change(self, latest: LatestList) -> Change:
        force = self.force(latest)
        fields = {name: value for name, value in self.changed(latest).items() if value}
        names = [self.names[name][value] for name, value in fields.items()]
        return Change(
            changes.update(latest.army, force.uid, **fields),
            f"Changed {title_of(force)} to {', '.join(names)}",
        )


class AddForce(EditForm):
    holder = uid_field(required=False)
    entry = key_field(required=False)  # A unit from the catalog, which no force of the list takes.

    def prepare(self, latest: LatestList) -> None:
        rulebook, sent = latest.rulebook, self.data if self.is_bound else self.initial
        outer = _force(latest, sent["holder"]) if sent.get("holder") else None
        usual = outer or next(latest.roster.all_forces(), None)
        faction = rulebook.faction(sent.get("faction") or (usual.faction.key if usual else ""))
        faction = faction or faction_names(rulebook)[0].faction
        types = outer.type.inner if outer and outer.type else faction.codex.force_types
        label = f"{rulebook.force_word.capitalize()} type"
        self.initial["faction"] = faction.key
        self.fields["faction"] = forms.ChoiceField(label="Faction", choices=faction_menu(rulebook))
        self.fields["faction"].widget.attrs["hx-get"] = "?"  # Each faction has its own types.
        # A form that was drawn before other edits may name a type that is no longer on offer.
        offered = [] if self.is_bound else offered_types(outer or latest.roster, faction)
        self.fields["type"] = forms.ChoiceField(label=label, choices=offered or type_choices(types))

    def change(self, latest: LatestList) -> Change:
        force = Force(self.cleaned_data["faction"], self.cleaned_data["type"])
        army = choices.add_force(latest.rulebook, latest.army, force, self.cleaned_data["holder"])
        name = dict(self.fields["type"].choices)[force.type]  # type: ignore[attr-defined]
        if key := self.cleaned_data["entry"]:
            added = build(latest.rulebook, army).force_with(force.uid)
            return _with_unit(added, key)
        return Change(army, f"Added a {latest.rulebook.force_word}: {name}", opens=force.uid)


def _with_unit(force: ForceNode, key: str) -> Change:
    slot = force.menu.find(key)
    if slot is None:
        raise RefusedError(f"{title_of(force)} does not offer that, so nothing was changed.")
    army = choices.add(force, slot)
    unit = next(each for each in army.all_forces() if each.uid == force.uid).picks[-1]
    return Change(army, f"Added {name_of(imagine(slot, force))}, in a new {title_of(force)}", opens=unit.uid)
