"""Where a player stands with an event."""

from dataclasses import dataclass, replace

from armybuilder.events import entries, judging
from armybuilder.events.models import Entry, Event
from armybuilder.lists.models import ArmyList
from catalog.rules import Army, without_secrets


@dataclass(frozen=True)
class Standing:
    """Of one list that is built for the event."""

    event: Event
    entry: Entry | None  # Its player's, which may be a copy of another list.
    is_entered: bool = False
    is_edited: bool = False  # Since it was handed in.

    @property
    def is_returned(self) -> bool:
        return self.entry is not None and self.entry.status == Entry.Status.RETURNED

    @property
    def can_hand_in(self) -> bool:
        """Whether that would change anything."""
        return self.event.is_open and (not self.is_entered or self.is_edited or self.is_returned)


def entry_of(event: Event, player_id: int | None) -> Entry | None:
    """With its verdict and its approval by today's rules."""
    entry = event.entries.filter(player_id=player_id).first() if player_id else None
    if entry and entry.rules_version != event.rules_version:
        # Its turn to be judged again has not come. This is for the page alone, and is not saved.
        entries.take_judgement(entry, judging.judgement(event, judging.evaluation_of(entry, event)))
    return entry


def standing_of(army_list: ArmyList, army: Army, version: int) -> Standing | None:
    """`army` and `version` are the list's newest. In the answer to an edit, `army_list` is from before it."""
    if (event := army_list.event) is None:
        return None
    entry = entry_of(event, army_list.owner_id)
    if entry is None or entry.army_list_id != army_list.pk:
        return Standing(event, entry)
    return Standing(event, entry, True, entry.list_version != version and differs(entry, event, army))


def differs(entry: Entry, event: Event, army: Army) -> bool:
    """An edit that was undone, a secret note and a change of the event's own make no difference."""
    made_on = event.revision if entry.revision_id == event.revision_id else entry.revision
    return judging.on_data_of(event, entry.army, made_on) != replace(without_secrets(army), rules=None)
