"""Saves a unit that was written into a list into one of the player's own games."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from armybuilder.lists import writer
from armybuilder.lists.access import editable_list_or_404
from armybuilder.lists.models import ArmyList
from catalog.formats.bad_input import BadInputError
from catalog.formats.packs.starter import starter_pack
from catalog.games import own_games
from catalog.games.rulebooks import pack_of
from catalog.models import Game, Revision
from catalog.rules import Node, WriteIn
from catalog.views.visitors import HtmxRequest

NEW = ":new"  # No game's handle has a colon.


class KeepForm(forms.Form):
    """The list's own game and the player's copies of it come first. With neither, a new one is offered."""

    def __init__(self, army_list: ArmyList, data: Any = None) -> None:
        super().__init__(data)
        source = army_list.revision.game
        own = Game.objects.filter(owner_id=army_list.owner_id, origin=Game.Origin.PLAYER)
        games = sorted(own, key=lambda game: (game != source, game.copy_of_id != source.pk))
        self.games = {game.handle: game for game in games}
        choices = [(game.handle, game.draft_title()["name"]) for game in games]
        if not any(source.pk in (game.pk, game.copy_of_id) for game in games):
            is_pack = army_list.revision.format == Revision.Format.PACK
            new = (NEW, f"A new copy of {source}" if is_pack else "A new game")
            choices.insert(0 if is_pack else len(choices), new)
        self.fields["game"] = forms.ChoiceField(
            label="Which game",
            choices=choices,
            initial=choices[0][0],
            widget=forms.RadioSelect,
            error_messages={
                "invalid_choice": "Your games have changed since this page opened. Choose again."
            },
        )


@require_http_methods(["GET", "HEAD", "POST"])
def keep(request: HtmxRequest, list_id: UUID, uid: str) -> HttpResponse:
    army_list = editable_list_or_404(request, list_id)
    node = writer.load(army_list.newest()).evaluation.nodes.get(uid)
    unit = node.pick.write_in if node and node.pick else None
    if node is None or unit is None:
        messages.error(request, writer.GONE)
        return redirect(army_list)
    form = KeepForm(army_list, request.POST if request.method == "POST" else None)
    if form.is_valid():
        game = chosen = form.games.get(form.cleaned_data["game"])
        try:
            game = chosen or _new_game(army_list, node)
            key = own_games.keep_write_in(game, *_in_plain_words(node, unit))
        except BadInputError as error:
            if game and not chosen:
                own_games.delete_game(game)
            form.add_error(None, str(error))
        else:
            messages.success(
                request, f"{unit.name} is in the draft. Publish it, and lists can pick the unit."
            )
            return redirect("editor:edit", game.handle, "units", key)
    context = {"army_list": army_list, "unit": unit, "form": form}
    return render(request, "lists/keep.html", context, status=400 if form.errors else 200)


def _new_game(army_list: ArmyList, node: Node) -> Game:
    revision, owner_id = army_list.revision, army_list.owner_id
    name = f"{revision.game.name[:100]} (my copy)"
    if revision.format != Revision.Format.PACK:
        # BattleScribe data cannot be copied, so the game starts with only what the unit needs.
        name, cost = f"{revision.game.name[:100]} (my units)", node.roster.rulebook.main_cost
        faction = node.force.faction.name[:120]
        game_id = own_games.free_game_id(name, owner_id)
        pack = starter_pack(game_id, name, cost.name[:120] if cost else "", factions=[faction])
        return own_games.start_game(owner_id, pack)
    if revision.game.is_open_to(owner_id) and revision.game.current:
        return own_games.copy_game(revision.game, owner_id, name)
    # Its owner has made it private since, so the copy has only what this list could already see.
    pack = own_games.renamed(pack_of(revision), own_games.free_game_id(name, owner_id), name)
    return own_games.start_game(owner_id, pack, revision.game)


def _in_plain_words(node: Node, unit: WriteIn) -> tuple[WriteIn, str]:
    """The unit and its faction. BattleScribe's ids would mean nothing in a pack, so names stand for them."""
    faction = node.force.faction
    if not node.roster.rulebook.system_id:
        return unit, faction.key
    category = faction.codex.categories.get(unit.category)
    return replace(unit, category=category.name[:120] if category else unit.category), faction.name
