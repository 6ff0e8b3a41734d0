"""The one module that writes entries. A write takes its turn on the event's row, then reads the clock."""

import json
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from armybuilder.events import judging
from armybuilder.events.models import LONGEST_PLAYER_NAME, MOST_ENTRIES, MOST_STORED, Entry, Event
from armybuilder.lists.models import ArmyList
from armybuilder.lists.stored import army_to_data
from armybuilder.lists.writer import RefusedError
from catalog.formats.text_files import one_line, size_text
from catalog.models import Game, Revision
from catalog.rules import Army, bounds, without_secrets

DELETED = "This event has been deleted."
_TRIES = 3

# Gives the entry to fill in, once the event is locked, or refuses.
_Finder = Callable[[Event, datetime], Entry]


def is_for(event: Event, game: Game) -> bool:
    """Whether a list of that game can be entered. Many players may each have brought the same game."""
    own = event.revision.game
    return (
        game.pk in (own.pk, own.copy_of_id)
        or game.copy_of_id == own.pk
        or game.slug == own.slug
        or (game.system_id != "" and game.system_id == own.system_id)
    )


def hand_in(
    event: Event,
    player_id: int,
    name: str,
    army: Army,
    revision: Revision,
    army_list: ArmyList | None = None,
    list_version: int | None = None,
) -> Entry:
    """Enters the list, or replaces the player's last. A list with problems is taken, and flagged."""

    def own(locked: Event, now: datetime) -> Entry:
        _expect_open(locked, now, "this list was not handed in")
        entry = locked.entries.filter(player_id=player_id).first() or _new(locked, player_id)
        # It may have been deleted for good since it was read.
        entry.army_list = army_list and ArmyList.objects.filter(pk=army_list.pk).first()
        entry.list_version, entry.is_by_organiser = list_version, False
        return entry

    return _enter(event, name, army, revision, own)


def enter_for(
    event: Event, name: str, army: Army, revision: Revision, replacing: Entry | None = None
) -> Entry:
    """An organiser's own entry for a player, which the deadline does not bind."""

    def theirs(locked: Event, _: datetime) -> Entry:
        entry = _as_seen(locked, replacing, replacing.number) if replacing else _new(locked, None)
        entry.army_list, entry.list_version, entry.is_by_organiser = None, None, True
        return entry

    return _enter(event, name, army, revision, theirs)


def _enter(event: Event, name: str, army: Army, revision: Revision, find: _Finder) -> Entry:
    name = _checked_name(name)
    if not is_for(event, revision.game):
        raise RefusedError(f"That list is for {revision.game}, and this event plays {event.revision.game}.")
    if excess := bounds.excess(army):
        raise RefusedError(f"That list is too big: {excess}.")
    _expect_room(event)
    army = replace(without_secrets(army), rules=None)
    for _ in range(_TRIES):
        # Judged before the lock, so that nobody waits on it, and again if the rules changed meanwhile.
        frozen = judging.on_data_of(event, army, revision)
        judgement = judging.judgement(event, judging.judge(event, frozen, event.revision))
        with transaction.atomic():
            locked = lock(event)
            if locked.rules_version == event.rules_version:
                now = timezone.now()
                entry = find(locked, now)
                entry.player_name = name
                return _save(entry, frozen, event.revision, judgement, now)
        event = locked
    raise RefusedError("The event's rules are being changed just now. Try again in a moment.")


def _save(entry: Entry, army: Army, revision: Revision, judgement: dict[str, Any], now: datetime) -> Entry:
    is_new = entry._state.adding
    # The same list again, as from a double tap, keeps its time and its approval.
    is_repeat = not is_new and entry.revision_id == revision.pk and entry.army == army
    if not is_repeat or entry.status == Entry.Status.RETURNED:
        entry.number += not is_new
        entry.handed_in_at, entry.status, entry.comment = now, Entry.Status.WAITING, ""
    entry.revision, entry.choices = revision, army_to_data(army)
    entry.size = len(json.dumps([entry.choices, judgement], default=str))
    take_judgement(entry, judgement)
    entry.save()
    return entry


def take_judgement(entry: Entry, judgement: dict[str, Any]) -> None:
    if entry.status == Entry.Status.APPROVED and judging.is_worse(entry, judgement):
        entry.status = Entry.Status.WAITING
    for column, value in judgement.items():
        setattr(entry, column, value)


@transaction.atomic
def withdraw(event: Event, player_id: int) -> bool:
    """Whether the player had a list in."""
    locked = lock(event)
    _expect_open(locked, timezone.now(), "your list stays in. Ask an organiser to take it out")
    return bool(locked.entries.filter(player_id=player_id).delete()[0])


@transaction.atomic
def decide(entry: Entry, number: int, rules_version: int, status: Entry.Status, comment: str = "") -> None:
    """An organiser's word on the list that they saw, under the rules that they saw it by."""
    locked = lock(entry.event)
    entry = _as_seen(locked, entry, number)
    if status == Entry.Status.APPROVED and not rules_version == entry.rules_version == locked.rules_version:
        raise RefusedError(f"The rules have changed since that verdict, so {entry}’s list was not approved.")
    entry.status, entry.comment = status, comment
    entry.save(update_fields=["status", "comment"])


@transaction.atomic
def remove(entry: Entry, number: int) -> None:
    _as_seen(lock(entry.event), entry, number).delete()


def judge_again(event: Event, entry: Entry) -> None:
    """Brings the verdict up to the event's rules. A list that is replaced meanwhile has its own."""
    judgement = judging.judgement(event, judging.evaluation_of(entry, event))
    with transaction.atomic():
        stale = Entry.objects.filter(pk=entry.pk, number=entry.number, rules_version__lt=event.rules_version)
        if found := stale.select_for_update().defer("choices").first():
            take_judgement(found, judgement)
            found.save(update_fields=["status", *judgement])


def restore(
    entry: Entry,
    player_id: int | None,
    handed_in_at: datetime,
    status: str,
    comment: str,
    is_by_organiser: bool,
) -> None:
    """What an archive says of a list that has just been entered from it."""
    own = Entry.objects.filter(pk=entry.pk)
    own.update(handed_in_at=handed_in_at, status=status, comment=comment, is_by_organiser=is_by_organiser)
    if player_id and not Entry.objects.filter(event=entry.event_id, player=player_id).exists():
        own.update(player=player_id)


def hand_over(old_player_id: int, new_player_id: int) -> None:
    """Where both have a list in one event, each stays whose it was: two people may share a computer."""
    taken = Entry.objects.filter(player_id=new_player_id).values("event")
    Entry.objects.filter(player_id=old_player_id).exclude(event__in=taken).update(player_id=new_player_id)


def forget_player(player_id: int) -> None:
    """The event keeps the list, but not who brought it, nor what was said to them."""
    Entry.objects.filter(player_id=player_id).update(player=None, player_name="", comment="", army_list=None)


def lock(event: Event) -> Event:
    """The event as it is now, until the transaction ends."""
    locked = Event.objects.select_for_update(no_key=True).filter(pk=event.pk).order_by().first()
    if locked is None:
        raise RefusedError(DELETED)
    if locked.revision_id == event.revision_id:
        locked.revision = event.revision
    return locked


def _expect_open(event: Event, now: datetime, outcome: str) -> None:
    if not event.is_open_at(now):
        raise RefusedError(f"The deadline was {event.deadline_text}, so {outcome}.")


def _expect_room(event: Event) -> None:
    first = event.organisers.values_list("player", flat=True).first()
    held = Entry.objects.filter(event__in=Event.objects.organised_by(first))
    if held.aggregate(size=Sum("size", default=0))["size"] >= MOST_STORED:
        raise RefusedError(
            f"The lists in this organiser’s events come to {size_text(MOST_STORED)}, which is the most. "
            "They must delete an old event first."
        )


def _new(event: Event, player_id: int | None) -> Entry:
    if event.entries.count() >= MOST_ENTRIES:
        raise RefusedError(f"This event has {MOST_ENTRIES} lists, which is the most.")
    return Entry(event=event, player_id=player_id)


def _as_seen(event: Event, entry: Entry, number: int) -> Entry:
    now = event.entries.select_for_update().filter(pk=entry.pk).first()
    if now is None:
        raise RefusedError(f"{entry}’s list has been withdrawn, so nothing was done.")
    if now.number != number:
        raise RefusedError(f"{now}’s list was replaced meanwhile, so nothing was done. Look at the new one.")
    return now


def _checked_name(name: str) -> str:
    name = one_line(name)
    if not name:
        raise RefusedError("Give the player’s name.")
    if len(name) > LONGEST_PLAYER_NAME:
        raise RefusedError(f"A player’s name may have at most {LONGEST_PLAYER_NAME} characters.")
    return name
