"""Writes spreadsheets into a game: every row, or none."""

from collections.abc import Callable, Sequence
from pathlib import PurePath

from catalog.formats.bad_input import BadInputError
from catalog.formats.packs import schema as s
from catalog.formats.packs.mistakes import find_mistakes
from catalog.formats.packs.starter import starter_pack
from catalog.formats.spreadsheets.plan import plan_files
from catalog.formats.spreadsheets.planned import MOST_ERRORS
from catalog.games import own_games
from catalog.games.drafts import draft_as_pack
from catalog.games.history import mark_of
from catalog.games.publishing import publish_draft
from catalog.models import Game


def import_spreadsheets(
    files: Sequence[tuple[str, bytes]],
    game_id: str,
    copy_of: str = "",
    say: Callable[[str], None] = lambda line: None,
) -> tuple[Game, list[str]]:
    """Creates or updates a game of the site's, and publishes it. Returns it with a summary of each file.

    `say` is told what each sheet and column was taken for. Nothing is locked while the files are read.
    """
    if not game_id.strip():
        raise BadInputError("a spreadsheet needs --game, to say which game it goes into", files[0][0])
    game_id = own_games.valid_id(game_id)
    game, source = _game_to_write(game_id, copy_of.strip().lower())
    mark = mark_of(game) if game else ""
    pack = draft_as_pack(game) if game else _first_pack(game_id, source)
    plan = plan_files(pack, files)
    if errors := plan.errors:
        count = f"at least {MOST_ERRORS}" if len(errors) >= MOST_ERRORS else len(errors)
        more = f" ({count} rows have mistakes)" if len(errors) > 1 else ""
        raise BadInputError(errors[0].error + more, errors[0].file, errors[0].place)
    if not plan.pack.factions:
        plan.pack.factions.append(s.Faction(id="army", name="Army"))
    proposal = own_games.propose(mark, pack, plan.pack)
    names = list(dict.fromkeys(name for name, _ in files))
    if game is None:
        with own_games.starting_game(None, plan.pack, source, is_published=True) as game:
            pass
    else:
        for mistake in find_mistakes(plan.pack):  # It could not be published, so the draft stays as it is.
            raise BadInputError(mistake.message, game.name)
        if not own_games.accept(game, proposal, f"Imported {', '.join(PurePath(e).name for e in names)}"):
            raise BadInputError("someone edited the game while this was being read; try again", names[0])
        publish_draft(game)
    for sheet in plan.sheets:
        say(str(sheet))
    return game, [plan.summary] if plan.is_whole else [plan.summary_of(name) for name in names]


def _game_to_write(game_id: str, source_id: str) -> tuple[Game | None, Game | None]:
    """With the game that it is a copy of. There is none yet, if it is new."""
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
    return game, source


def _first_pack(game_id: str, source: Game | None) -> s.Pack:
    name = game_id.replace("-", " ").replace("_", " ").title().strip() or game_id
    if source is None:
        return starter_pack(game_id, name)
    return own_games.renamed(own_games.published_pack(source), game_id, name)
