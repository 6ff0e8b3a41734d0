"""Newer data for a list. A list stays on its revision until its owner moves it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from catalog.formats.packs.changes import Change, find_changes
from catalog.formats.packs.renames import followed, renamed_costs, renamed_stats, retitled
from catalog.formats.packs.schema import Pack
from catalog.games.rulebooks import pack_of, rulebook_of
from catalog.models import Game, Revision
from catalog.rules import Army, Pick, Rule, WriteInWeapon, bounds, by_row, changes, respell, split_traits

if TYPE_CHECKING:
    from armybuilder.lists.models import ListVersion


def game_followed(revision: Revision) -> Game:
    """A restore keeps data that the site's game lacks in a copy of it, which it never publishes."""
    game = revision.game
    return (game.current_id is None and revision.published_at and game.copy_of) or game


def has_update(revision: Revision, owner_id: int) -> bool:
    game = game_followed(revision)
    if game.current_id in (None, revision.pk) or not game.is_open_to(owner_id):
        return False
    # A list that tries a draft is ahead of what is published, until something is published after it.
    return (
        revision.published_at is not None
        or Revision.objects.filter(pk=game.current_id, published_at__gt=revision.created_at).exists()
    )


def destinations(revision: Revision, owner_id: int) -> list[Revision]:
    """The game's newest revision if that is another, then those of the owner's copies of the game."""
    games = list(Game.objects.published().filter(owner_id=owner_id, copy_of=revision.game_id))
    if has_update(revision, owner_id):
        games.insert(0, game_followed(revision))
    return [game.current for game in games if game.current]


def moved(version: "ListVersion", revision: Revision) -> Army:
    return moved_from(version.revision, version.army, revision)


def moved_from(made_on: Revision, army: Army, revision: Revision) -> Army:
    """The same choices on other data. Each keeps its old name, in case the new data lacks it."""
    old, new = rulebook_of(made_on), rulebook_of(revision)
    army = respell(old, army)
    forces = tuple(
        # A type that went without saying must be said, where the new data has several.
        replace(force, type=only.key) if not force.type and (only := codex.force_type("")) else force
        for force in army.forces
        for codex in [(old.faction(force.faction) or old.common).codex]
    )
    army = replace(army, forces=forces)
    if packs := _packs(made_on, revision):
        return respell(new, _with_new_names(army, *packs))
    names = {cost.id: cost.name for cost in new.costs}
    renames = {cost.name.casefold(): names[cost.id] for cost in old.costs if cost.id in names}
    limits = {renames.get(name.casefold(), name): most for name, most in army.limits.items()}
    return respell(new, replace(army, limits=limits))


def changes_between(old: Revision, new: Revision) -> list[Change]:
    """All that differs in the game, whether or not a list has it. Community data has no such account."""
    packs = _packs(old, new)
    return find_changes(*packs) if packs else []


def _packs(old: Revision, new: Revision) -> tuple[Pack, Pack] | None:
    return (pack_of(old), pack_of(new)) if old.format == new.format == Revision.Format.PACK else None


def _with_new_names(army: Army, old: Pack, new: Pack) -> Army:
    """A list has its limits by their costs' names, and its write-ins' values by their columns' and rules'."""
    stats, weapon_stats = (renamed_stats(old, new, for_weapons) for for_weapons in (False, True))
    rules, names = (
        [Rule(each.id, each.name, None) for each in old.rules],
        {each.id: each.name for each in new.rules},
    )
    columns = [stat.name for table in old.tables if not table.for_weapons for stat in table.stats]

    def weapon(each: WriteInWeapon) -> WriteInWeapon:
        was = split_traits(each.traits)
        now = [retitled(trait, rules, names) for trait in was]
        traits = each.traits if now == was else ", ".join(now)[: bounds.LONGEST_NOTE]
        return replace(each, stats=followed(each.stats, weapon_stats), traits=traits)

    for pick in list(army.walk()):
        if isinstance(pick, Pick) and (unit := pick.write_in):
            in_rows = {
                f"{row} {was}".strip().casefold(): f"{row} {now}".strip()
                for row in by_row(unit.stats, columns)
                for was, now in stats.items()
            }
            unit = replace(
                unit, stats=followed(unit.stats, in_rows), weapons=tuple(map(weapon, unit.weapons))
            )
            army = changes.update(army, pick.uid, write_in=unit)
    return replace(army, limits=followed(army.limits, renamed_costs(old, new)))
