"""The one module that writes events and their organisers."""

import hashlib
from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from armybuilder.events.entries import lock
from armybuilder.events.models import MOST_EVENTS, MOST_ORGANISERS, Event, Organiser, new_token
from armybuilder.lists.writer import RefusedError
from catalog.games.owners import lock_owner
from catalog.write_lock import delete_in_steps

_SETTINGS = (
    "name",
    "notes",
    "revision_id",
    "stored_rules",
    "time_zone",
    "deadline",
    "reveal",
    "reveal_at",
)


class OvertakenError(RefusedError):
    """The event, or its lists, are no longer as the organiser saw them."""


def settings_mark(event: Event) -> str:
    """Differs once anything on the event's form has changed."""
    return _mark([getattr(event, name) for name in _SETTINGS])


def lists_mark(event: Event) -> str:
    """Differs once a list has been handed in, replaced or withdrawn."""
    return _mark(list(event.entries.order_by("pk").values_list("pk", "number")))


def _mark(values: object) -> str:
    return hashlib.blake2s(repr(values).encode(), digest_size=8).hexdigest()


def judges_otherwise(old: Event, new: Event) -> bool:
    return old.revision_id != new.revision_id or replace(old.rules, name=new.name) != new.rules


@transaction.atomic
def create(player_id: int, event: Event) -> Event:
    lock_owner(player_id)
    _expect_room(player_id)
    event.save()
    event.organisers.create(player_id=player_id)
    return event


@transaction.atomic
def change(event: Event, wanted: Event, seen: str, seen_lists: str) -> Event:
    """New rules apply only to the lists that they were tried on. Their verdicts are then stale."""
    locked = lock(event)
    if settings_mark(locked) != seen:
        raise OvertakenError("The event was changed somewhere else meanwhile, so nothing was saved.")
    is_judged_otherwise = judges_otherwise(locked, wanted)
    if is_judged_otherwise and lists_mark(locked) != seen_lists:
        raise OvertakenError("The lists have changed meanwhile, so nothing was saved.")
    locked.rules_version += is_judged_otherwise or locked.name != wanted.name
    for name in (*_SETTINGS, "names"):
        setattr(locked, name, getattr(wanted, name))
    locked.save()
    return locked


def reveal(event: Event, is_revealed: bool) -> None:
    moment = timezone.now() if is_revealed else None
    Event.objects.filter(pk=event.pk).update(reveal=Event.Reveal.BY_HAND, reveal_at=moment)


@transaction.atomic
def renew_invitation(event: Event) -> None:
    Event.objects.filter(pk=event.pk).update(token=new_token())
    # A list that follows the event leads to its invitation, so only those who are in it keep theirs.
    event.lists.exclude(owner__entries__event=event).exclude(owner__organising__event=event).update(
        event=None
    )


def renew_organiser_link(event: Event) -> None:
    Event.objects.filter(pk=event.pk).update(organiser_token=new_token())


@transaction.atomic
def add_organiser(event: Event, player_id: int, name: str) -> None:
    """By the link that `event` was found with, which then works no more."""
    lock_owner(player_id)
    locked = lock(event)
    if locked.is_organised_by(player_id):
        return
    if locked.organiser_token != event.organiser_token:
        raise RefusedError("Someone else has just used this link. Ask the organiser for a new one.")
    if locked.organisers.count() >= MOST_ORGANISERS:
        raise RefusedError(f"This event has {MOST_ORGANISERS} organisers, which is the most.")
    _expect_room(player_id)
    locked.organisers.create(player_id=player_id, name=name)
    renew_organiser_link(locked)


@transaction.atomic
def remove_organiser(event: Event, organiser: Organiser, by_player_id: int) -> None:
    """Anyone may step down, or remove one who joined after them."""
    organisers = list(lock(event).organisers.all())
    if not any(each.player_id == by_player_id and each.pk <= organiser.pk for each in organisers):
        raise RefusedError("You can remove only yourself, or an organiser who joined after you.")
    if organisers == [organiser]:
        raise RefusedError("An event needs an organiser. Add another first, or delete the event.")
    organiser.delete()
    renew_organiser_link(event)  # They may have copied it.


def delete(event: Event) -> None:
    """Closed first, so that no list arrives while those that it has are going."""
    Event.objects.filter(pk=event.pk).update(deadline=timezone.now(), token=new_token())
    delete_in_steps(event.entries.all())
    with transaction.atomic():
        Event.objects.select_for_update().filter(pk=event.pk).delete()


def _expect_room(player_id: int) -> None:
    if Organiser.objects.filter(player_id=player_id).count() >= MOST_EVENTS:
        raise RefusedError(f"You organise {MOST_EVENTS} events, which is the most. Delete an old one first.")
