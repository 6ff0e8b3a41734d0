"""Moves and removes what a player owns."""

import secrets
from collections import Counter
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest

from armybuilder.accounts.counts import counted
from armybuilder.accounts.models import Player, new_guest_fields
from armybuilder.accounts.traces import Traces
from armybuilder.accounts.visitors import CookieVisitor
from armybuilder.collection import writer as collections
from armybuilder.events import belongings as events
from armybuilder.events import organising
from armybuilder.events.models import Entry, Event
from armybuilder.lists import writer
from armybuilder.lists.models import ListVersion
from catalog.formats.bad_input import BadInputError
from catalog.games.contents import delete_revisions
from catalog.games.drafts import clear_draft
from catalog.games.own_games import delete_game
from catalog.jobs.models import Job
from catalog.models import Game
from catalog.write_lock import delete_in_steps

ENTRY = "entry to an event"
KEEPER = "deleted:"  # Starts the name of the stand-in who owns what a deleted player's games left behind.


def in_words(player: Player | None) -> str:
    """Such as “2 lists and 1 game”, counting the bin. Empty for a player who has nothing."""
    return counted(_counts(player)) if player else ""


def doomed_in_words(player: Player) -> str:
    """What goes with the player. An entry stays, and so does an event that has another organiser."""
    return counted(_counts(player) | {"event": events.organised_alone(player.pk).count(), ENTRY: 0})


def _counts(player: Player) -> Counter[str]:
    rows = {
        "list": player.lists,
        "game": player.games,
        "collection": player.collections,
        "event": player.organising,
        ENTRY: player.entries,
    }
    return Counter({noun: each.count() for noun, each in rows.items()})


def after_the(words: str) -> str:
    """“The list and 2 games” reads better than “the 1 list and 2 games”."""
    return words.removeprefix("1 ")


def bring_along(request: HttpRequest, user: Player, **_: Any) -> None:
    """The guest's row stays, so that a list being saved from another tab just now still has an owner."""
    guest = CookieVisitor(request).guest
    if guest is None:
        return
    with transaction.atomic():
        # First, so that a game which one of them is saving just now comes too.
        Job.objects.owned_by(guest.pk).update(owner=user)
        if not (had := +_counts(guest)):
            return
        writer.hand_over(guest.pk, user.pk)
        guest.games.update(owner=user)
        events.hand_over(guest.pk, user.pk)
    collections.hand_over(guest.pk, user.pk)
    # An entry stays behind where the account has one of its own in that event.
    if brought := counted(had - _counts(guest)):
        news = f"Your account now has the {after_the(brought)} from this browser."
        messages.success(request, news, fail_silently=True)


def games_in_use(player: Player) -> list[Game]:
    """Their games that other people's events or lists are on, or were in a version that undo can reach."""
    doomed, in_use = events.organised_alone(player.pk), Q()
    for others in (
        ListVersion.objects.exclude(army_list__owner=player),
        Event.objects.exclude(pk__in=doomed),
        Entry.objects.exclude(event__in=doomed),
    ):
        in_use |= Q(pk__in=others.filter(revision__game__owner=player).values("revision__game"))
    return list(player.games.filter(in_use))


def remove(player: Player) -> None:
    """Deletes the player and all that is theirs, but for the revisions that other people's lists need."""
    traces = None if player.is_guest else Traces(player)
    kept = [game.pk for game in games_in_use(player)]
    delete_in_steps(player.jobs.all())
    # The account goes at once. What is big goes to a keeper, to be deleted in steps: now, or else by `tidy`.
    with transaction.atomic():
        keeper = _new_keeper()
        player.organising.filter(event__in=events.organised_alone(player.pk)).update(player=keeper, name="")
        events.forget(player.pk)
        writer.condemn(player.lists.all())
        writer.hand_over(player.pk, keeper.pk)
        player.collections.update(owner=keeper)
        player.games.exclude(pk__in=kept).update(visibility=Game.Visibility.PRIVATE)
        player.games.filter(visibility=Game.Visibility.LISTED).update(visibility=Game.Visibility.LINK)
        player.games.update(owner=keeper)
        player.delete()
        if traces:
            traces.forget()
    clear_out(keeper)


def clear_out(keeper: Player) -> int:
    """Deletes what nobody needs any more, and with the last of it the keeper. Counts the games."""
    delete_in_steps(keeper.lists.all())
    for event in events.organised_alone(keeper.pk):
        organising.delete(event)
    delete_in_steps(keeper.collections.all())
    deleted = 0
    for game in keeper.games.all():
        try:
            delete_game(game)
            deleted += 1
        except BadInputError:  # Somebody needs it.
            clear_draft(game)
            delete_revisions(game.revisions.exclude(pk=game.current_id or 0))
    Player.objects.filter(pk=keeper.pk, games=None).delete()
    return deleted


def _new_keeper() -> Player:
    """A guest whose cookie nobody has. With no owner at all, a game would pass for the site's own."""
    return Player.objects.create(guest_key=secrets.token_hex(32), **new_guest_fields(KEEPER))
