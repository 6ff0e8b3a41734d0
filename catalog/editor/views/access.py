"""The one gate that every page of the editor goes through."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404
from django.shortcuts import get_object_or_404

from catalog.editor.draft import Draft, Item
from catalog.editor.parts import PARTS, Part
from catalog.formats.bad_input import BadInputError
from catalog.models import Game, Revision
from catalog.views.visitors import HtmxRequest


def may_edit(request: HtmxRequest, game: Game) -> bool:
    """Its owner may. Staff look after the site's own games, which have none."""
    is_the_sites = game.owner_id is None and game.visibility == Game.Visibility.LISTED
    is_theirs = game.is_owned_by(request.visitor.player_id) or (is_the_sites and request.user.is_staff)
    return game.origin == Game.Origin.PLAYER and is_theirs


def is_own_upload(request: HtmxRequest, game: Game) -> bool:
    """BattleScribe data has no draft, so all that its owner can do here is delete it."""
    return game.origin == Game.Origin.BATTLESCRIBE and game.is_owned_by(request.visitor.player_id)


def own_and_copyable(request: HtmxRequest) -> tuple[list[Game], list[Game]]:
    games = Game.objects.listed_for(request.visitor.player_id).select_related("current", "copy_of")
    own = [game for game in games if may_edit(request, game)]
    others = [game for game in games if game not in own]
    return own, [game for game in others if game.current and game.current.format == Revision.Format.PACK]


def draft_or_404(request: HtmxRequest, handle: str) -> Draft:
    game = get_object_or_404(Game.objects.select_related("current"), handle=handle)
    if not may_edit(request, game):
        raise Http404
    return Draft(game)


def gone_if_deleted(view: Callable[..., Any]) -> Callable[..., Any]:
    """No lock spans a request, so another tab may delete the game between any two of its queries."""

    @wraps(view)
    def guarded(request: HtmxRequest, handle: str, **named: Any) -> Any:
        try:
            return view(request, handle, **named)
        except (ObjectDoesNotExist, BadInputError):
            get_object_or_404(Game, handle=handle)
            raise

    return guarded


def part_or_404(key: str) -> Part:
    if part := next((part for part in PARTS.values() if part.key == key), None):
        return part
    raise Http404


def item_or_404(draft: Draft, part: Part, key: str) -> Item:
    if item := draft.find(part, key):
        return item
    raise Http404
