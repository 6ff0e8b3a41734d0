"""What becomes of a player's events when they sign in, or their account goes."""

from django.db.models import Count

from armybuilder.events import entries
from armybuilder.events.models import Event, EventQuerySet, Organiser


def hand_over(old_player_id: int, new_player_id: int) -> None:
    own = Organiser.objects.filter(player_id=old_player_id)
    own.filter(event__organisers__player_id=new_player_id).delete()
    own.update(player_id=new_player_id)
    entries.hand_over(old_player_id, new_player_id)


def organised_alone(player_id: int) -> EventQuerySet:
    """These go with the player. One that has another organiser stays."""
    counted = Event.objects.filter(pk__in=Event.objects.organised_by(player_id)).annotate(
        n=Count("organisers")
    )
    return Event.objects.filter(pk__in=counted.filter(n=1).values("pk"))


def forget(player_id: int) -> None:
    """Goes before the player's row and games are deleted."""
    organised_alone(player_id).delete()
    entries.forget_player(player_id)
