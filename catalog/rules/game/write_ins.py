"""Turns a unit that a player typed in into an entry like any other."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial

from catalog.rules.findings import Code, Level
from catalog.rules.game import primitives as p
from catalog.rules.game.entries import Entry, Kind, Years
from catalog.rules.game.info import Info, Profile, Rule, Source, Stat, Table, Trait
from catalog.rules.game.primitives import Limit, Query, literal
from catalog.rules.game.rulebook import Codex, Columns, Rulebook
from catalog.rules.game.traits import find_trait, split_traits
from catalog.rules.game.years import year_limits
from catalog.rules.lists.army import WriteIn, WriteInWeapon

WRITE_IN = "write-in"
_MODEL = f"{WRITE_IN}/model"
_BLANK = Stat("", "", "?")  # Unknown, though not for want of a source.
BY_THE_PLAYER = Source("Entered by the player")


def fingerprint(unit: WriteIn) -> str:
    return hashlib.sha256(repr(unit).encode()).hexdigest()[:16]


def by_row(stats: Mapping[str, str], columns: Iterable[str]) -> dict[str, dict[str, str]]:
    """A row's name goes before its column's, as in "Front Save". Other stats are in the row with no name."""
    known = {column.casefold() for column in columns}
    rows: dict[str, dict[str, str]] = {}
    for name, value in stats.items():
        words = name.split(" ")
        cut = next((cut for cut in range(len(words)) if " ".join(words[cut:]).casefold() in known), 0)
        rows.setdefault(" ".join(words[:cut]), {})[" ".join(words[cut:])] = value
    return rows


def write_in_entry(rulebook: Rulebook, codex: Codex, unit: WriteIn) -> Entry:
    name, source = literal(unit.name), str(BY_THE_PLAYER)
    here = Query(p.PARENT, WRITE_IN, shared=False)

    def remark(level: Level, code: Code, message: str) -> Limit:
        return Limit(code, True, 0, here, None, level, code, message, source)

    limits = [remark(Level.NOTE, Code.WRITE_IN, f"{name} was entered by the player.")]
    cost = rulebook.main_cost
    if cost and unit.cost is None:
        limits.append(
            remark(Level.UNCHECKED, Code.UNKNOWN_COST, f"{name} has no cost, so the total omits it.")
        )
    if rulebook.has_years and unit.year is None:
        limits.append(remark(Level.UNCHECKED, Code.UNKNOWN_YEAR, f"{name} has no In Service year to check."))
    elif rulebook.has_years:
        limits += year_limits(WRITE_IN, unit.name, Years(unit.year), source)
    category = next((key for key in codex.categories if key.casefold() == unit.category.casefold()), "")
    if codex.categories and not category:
        message = f"{name} has no {literal(rulebook.type_word)} that the game knows, so it fills no slot."
        limits.append(remark(Level.UNCHECKED, Code.UNKNOWN_RULE, message))
    info = partial(_info, rulebook, codex, unit)
    models = Entry(
        _MODEL, _MODEL, unit.name, Kind.MODEL, given=unit.models, load_info=lambda: replace(info(), text="")
    )
    is_squad = unit.models > 1
    return Entry(
        id=WRITE_IN,
        key=WRITE_IN,
        name=unit.name,
        kind=Kind.UNIT,
        aliases=(f"{WRITE_IN}:{unit.name.casefold()}",),
        costs={cost.id: unit.cost} if cost and unit.cost is not None else {},
        cost_unknown=bool(cost) and unit.cost is None,
        categories=(category,) if category else (),
        primary=category,
        limits=tuple(limits),
        years=Years(unit.year) if rulebook.has_years else None,
        source=BY_THE_PLAYER,
        load_children=lambda: [models] if is_squad else [],
        load_info=lambda: Info(text=unit.text) if is_squad else info(),
    )


def _info(rulebook: Rulebook, codex: Codex, unit: WriteIn) -> Info:
    rules = [rule for rule in codex.glossary.values() if isinstance(rule, Rule)] if unit.weapons else []
    tables = [each for each in rulebook.columns if not each.table.for_weapons]
    profiles = [
        replace(profile, row=row)
        for row, stats in by_row(unit.stats, (stat.name for each in tables for stat in each.stats)).items()
        for profile in _profiles(row or unit.name, stats, tables)
    ]
    for weapon in unit.weapons:
        traits = tuple(find_trait(text, rules) for text in split_traits(weapon.traits))
        profiles.append(_weapon(rulebook, weapon, traits))
    granted = rulebook.granted.get(unit.category.casefold(), ())
    carried = {profile.name.casefold() for profile in profiles}
    profiles += [weapon for weapon in granted if weapon.name.casefold() not in carried]
    return Info(tuple(profiles), text=unit.text)


def _profiles(name: str, stats: Mapping[str, str], tables: list[Columns]) -> list[Profile]:
    """One row in each table that the stats touch. A stat of no table gets one of its own, and is not lost."""
    left = {key.casefold(): Stat(key, key, value) for key, value in stats.items()}
    profiles = []
    # The best fit goes first, because two tables may share a column's name.
    for table, columns in sorted(
        tables, key=lambda each: -sum(s.name.casefold() in left for s in each.stats)
    ):
        if any(stat.name.casefold() in left for stat in columns):
            row = tuple(replace(stat, value=left.pop(stat.name.casefold(), _BLANK).value) for stat in columns)
            profiles.append(Profile(WRITE_IN, name, table, row))
    if left:
        profiles.append(Profile(WRITE_IN, name, Table(WRITE_IN, "Profile"), tuple(left.values())))
    return profiles


def _weapon(rulebook: Rulebook, weapon: WriteInWeapon, traits: tuple[Trait, ...]) -> Profile:
    typed = {key.casefold(): value for key, value in weapon.stats.items()}
    for table, columns in rulebook.columns:
        if table.for_weapons and set(typed) <= {stat.name.casefold() for stat in columns}:
            row = tuple(
                replace(stat, value=typed.get(stat.name.casefold(), _BLANK.value)) for stat in columns
            )
            return Profile(WRITE_IN, weapon.name, table, row, traits)
    row = tuple(Stat(key, key, value) for key, value in weapon.stats.items())
    return Profile(
        WRITE_IN, weapon.name, Table(f"{WRITE_IN}-weapon", "Weapon", for_weapons=True), row, traits
    )
