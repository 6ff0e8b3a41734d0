"""Writes spreadsheets into a game: every row, or none."""

from collections.abc import Sequence

from django.db import transaction

from catalog.formats.bad_input import BadInputError
from catalog.formats.packs import schema as s
from catalog.formats.packs.starter import starter_pack
from catalog.formats.spreadsheets.plan import plan_import
from catalog.games import own_games
from catalog.games.drafts import draft_as_pack, store_draft
from catalog.games.publishing import publish_draft
from catalog.models import Game


@transaction.atomic
def import_spreadsheets(
    files: Sequence[tuple[str, bytes]], game_id: str, copy_of: str = ""
) -> tuple[Game, list[str]]:
    """Creates or updates a game of the site's, and publishes it. Returns it with a summary of each file."""
    if not game_id.strip():
        raise BadInputError("a spreadsheet needs --game, to say which game it goes into", files[0][0])
    game, summaries = _game_to_write(own_games.valid_id(game_id), copy_of.strip().lower()), []
    with own_games.editing(game):
        pack = draft_as_pack(game)
        for name, data in files:
            plan = plan_import(pack, data, name)
            if errors := plan.errors:
                more = f" ({len(errors)} rows have mistakes)" if len(errors) > 1 else ""
                raise BadInputError(errors[0].error + more, name, errors[0].place)
            pack = plan.pack
            summaries.append(plan.summary)
        if not pack.factions:
            pack.factions.append(s.Faction(id="army", name="Army"))
        store_draft(game, pack)
    publish_draft(game)
    return game, summaries


def _game_to_write(game_id: str, source_id: str) -> Game:
    source = own_games.find_game(source_id, None) if source_id else None
    if source_id and source is None:
        known = ", ".join(Game.objects.listed_for(None).values_list("slug", flat=True)[:12])
        raise BadInputError(
            f"the game “{source_id[:80]}” is not installed; these are: {known}", place="--from"
        )
    if game := own_games.find_game(game_id, None):
        if not own_games.is_writable(game, None):
            raise own_games.read_only(
                game, f"use --game with a new id and --from {game.slug} to work on a copy"
            )
        if source and source not in (game, game.copy_of):
            origin = f"is a copy of {game.copy_of}, and not" if game.copy_of else "is not a copy"
            raise BadInputError(
                f"“{game_id}” {origin} of {source}; leave this out to update it, or use a new id",
                place="--from",
            )
        return game
    name = game_id.replace("-", " ").replace("_", " ").title().strip() or game_id
    if source is None:
        return own_games.start_game(None, starter_pack(game_id, name))
    return own_games.start_game(
        None, own_games.renamed(own_games.published_pack(source), game_id, name), source
    )
