"""Newer data for a list. A list stays on its revision until its owner moves it."""

from dataclasses import replace

from armybuilder.lists.models import ListVersion
from catalog.games.rulebooks import rulebook_of
from catalog.models import Game, Revision
from catalog.rules import Army, respell


def has_update(revision: Revision, owner_id: int) -> bool:
    game = revision.game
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
        games.insert(0, revision.game)
    return [game.current for game in games if game.current]


def moved(version: ListVersion, revision: Revision) -> Army:
    """The same choices on other data. Each keeps its old name, in case the new data lacks it."""
    old, new = rulebook_of(version.revision), rulebook_of(revision)
    army = respell(old, version.army)
    forces = tuple(
        # A type that went without saying must be said, where the new data has several.
        replace(force, type=only.key) if not force.type and (only := codex.force_type("")) else force
        for force in army.forces
        for codex in [(old.faction(force.faction) or old.common).codex]
    )
    return respell(new, replace(army, forces=forces))
