"""The one module that writes lists. Each edit is one transaction that adds a version."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from armybuilder.lists import storage, thinning
from armybuilder.lists.models import BIN_LIFE, CONDEMNED, ArmyList, ListVersion, ShareLink
from armybuilder.lists.ruling import set_free, under
from armybuilder.lists.stored import army_to_data
from catalog import old_names
from catalog.display.amounts import cost_text, total_text
from catalog.formats.names import fold
from catalog.formats.text_files import size_text
from catalog.games.owners import lock_owner
from catalog.games.rulebooks import rulebook_of
from catalog.models import Revision
from catalog.rules import (
    Army,
    Evaluation,
    GoneError,
    Node,
    Roster,
    bounds,
    build,
    choices,
    evaluate_army,
    respell,
    total_costs,
)
from catalog.write_lock import delete_in_steps

if TYPE_CHECKING:
    from armybuilder.events.models import Event

MOST_LISTS = 2000
UNTITLED = "Untitled list"
GONE = "That is no longer in the list, so nothing was changed. This is the list as it stands."
MOVED_ON = "The list was changed somewhere else first, so nothing was done. This is the list as it stands."
LONG_AGO = (
    "The list has changed too much since then to tell whether this was saved, so nothing was done. "
    "This is the list as it stands."
)


class RefusedError(Exception):
    """An edit that cannot be applied, with the reason in a player's words."""


class ClashError(RefusedError):
    """An edit that would overwrite what was changed somewhere else. The player may insist."""


@dataclass(frozen=True)
class Sender:
    """The browser tab that an edit comes from. It may make several before it hears of the first."""

    tab: str
    turn: int  # Rises with each of the tab's edits.
    seen: int  # The version that it showed.


class LatestList:
    """The newest version of a list, laid over its rulebook for an edit to read."""

    def __init__(
        self,
        army_list: ArmyList,
        version: ListVersion,
        roster: Roster | None = None,
        sender: Sender | None = None,
    ) -> None:
        self.army_list, self.version, self.sender = army_list, version, sender
        if roster is None:
            army = version.army
            roster = build(rulebook_of(version.revision, army), army)
        self.roster = roster
        self.army, self.rulebook = self.roster.army, self.roster.rulebook

    def evaluation(self) -> Evaluation:
        return evaluate_army(self.rulebook, self.army)

    def node(self, uid: str) -> Node:
        for node in (*self.roster.all_forces(), *self.roster.all_picks()):
            if node.uid == uid:
                return node
        raise RefusedError(GONE)

    def earlier(self, number: int) -> ListVersion:
        try:
            return self.army_list.version_numbered(number)
        except ListVersion.DoesNotExist:
            if 0 < number < self.version.number:
                raise RefusedError(f"Version {number} is no longer kept.") from None
            raise RefusedError("This list has no such version.") from None

    def expect(self, seen: int | None) -> None:
        """For an edit that only makes sense on the version that the player was looking at."""
        if seen is not None and seen != self.version.number:
            raise RefusedError(MOVED_ON)

    def knows(self, seen: int, since: int = 0) -> bool:
        """Whether the sender saw, or itself made, each version from `since` on."""
        if self.sender is None or seen >= self.version.number:
            return seen == self.version.number
        if max(seen + 1, since) <= self.army_list.forgotten_to:
            return False
        unseen = self.army_list.versions.filter(number__gte=max(seen + 1, since))
        return not unseen.exclude(tab=self.sender.tab).exists()


@dataclass(frozen=True)
class Change:
    army: Army
    summary: str
    revision: Revision | None = None  # Where the list moves to another.
    opens: str = ""  # The uid of what the edit made.
    steps_to: ListVersion | None = None  # The version that an undo or a redo returns to.
    redo_to: int | None = None
    follows_limits: bool = False  # Whether counts move to meet the automatic limits that it moves.
    leaves_event: bool = False


Edit = Callable[[LatestList], Change]


@dataclass(frozen=True)
class Saved:
    version: ListVersion
    evaluation: Evaluation
    is_new: bool = False
    opens: str = ""
    summary: str = ""  # What the request did, now or when it first came.


@dataclass(frozen=True)
class _Outcome:
    """What an edit makes of one version, before anything is saved."""

    of: ListVersion
    change: Change | None  # None where it leaves the list as it was.
    evaluation: Evaluation
    summary: str = ""
    rules_version: int = 0  # The event's, that it was judged by.


def load(version: ListVersion) -> Saved:
    army = version.army
    return Saved(version, evaluate_army(rulebook_of(version.revision, army), army))


def apply(army_list: ArmyList, edit: Edit, request_key: str = "", sender: Sender | None = None) -> Saved:
    """Applies the edit to the list as it is now. A repeated request is applied once."""
    has_room = storage.admit_edit(army_list.owner_id)
    # Compiling and evaluating are done before the lock, and again under it only if that try does not stand.
    try:
        outcome = _outcome(army_list, edit, sender)
    except RefusedError:
        outcome = None
    with transaction.atomic():
        army_list = _locked(army_list)
        done = _done_before(army_list, request_key, sender)
        if done is None:
            if outcome is None or outcome.of.number != army_list.version:
                outcome = _outcome(army_list, edit, sender)
            if outcome.change and not has_room:
                raise _no_room()
            saved = _commit(army_list, outcome, request_key, sender)
    if done is not None:
        return replace(load(army_list.newest()), summary=done)
    if saved.is_new and thinning.is_due(army_list):
        thinning.thin(army_list, thinning.USUAL)
    return saved


def _no_room() -> RefusedError:
    return RefusedError(
        f"Your lists take {size_text(storage.MOST_STORED)}, counting the bin, which is the most. "
        "Delete some for good first."
    )


def _outcome(army_list: ArmyList, edit: Edit, sender: Sender | None) -> _Outcome:
    newest = army_list.newest()
    latest = LatestList(army_list, newest, sender=sender)
    try:
        change = _under_the_present_rules(latest, edit(latest))
    except GoneError:
        raise RefusedError(GONE) from None
    revision = change.revision or newest.revision
    # Equal armies may still differ in their uids and labels, as when twins trade places.
    is_alike = revision == newest.revision and not change.steps_to and change.army == latest.army
    if is_alike and army_to_data(change.army) == newest.choices:
        return _Outcome(newest, None, latest.evaluation())
    evaluation = _checked(revision, change.army, latest.army)
    if change.follows_limits and evaluation.problems and latest.rulebook.is_new_recruit:
        followed = choices.follow_limits(latest.roster, evaluation.roster)
        evaluation = evaluation if followed is change.army else _checked(revision, followed)
    summary = change.summary + _cost_change(latest, evaluation)
    return _Outcome(
        newest, change, evaluation, summary, 0 if change.leaves_event else army_list.rules_version_now
    )


def _under_the_present_rules(latest: LatestList, change: Change) -> Change:
    """An earlier version may have had other rules, or other data."""
    rules, made_on = (
        None if change.leaves_event else latest.army.rules,
        change.revision or latest.version.revision,
    )
    revision = latest.version.revision if rules else made_on
    return replace(change, army=under(change.army, made_on, revision, rules), revision=revision)


def _commit(army_list: ArmyList, outcome: _Outcome, request_key: str, sender: Sender | None) -> Saved:
    newest, change = outcome.of, outcome.change
    if change is None:
        return Saved(newest, outcome.evaluation)
    version = ListVersion(
        army_list=army_list,
        number=newest.number + 1,
        revision=change.revision or newest.revision,
        summary=outcome.summary,
        original_summary=change.steps_to.original_summary if change.steps_to else change.summary,
        undo_to=change.steps_to.undo_to if change.steps_to else newest.number,
        redo_to=change.redo_to,
        request_key=request_key or None,
        tab=sender.tab if sender else "",
        turn=sender.turn if sender else 0,
    )
    if change.leaves_event:
        army_list.event, army_list.version_before_new_rules = None, None
    elif outcome.rules_version != army_list.rules_version:
        army_list.version_before_new_rules = army_list.version_before_new_rules or newest.number
    army_list.rules_version = outcome.rules_version
    _save(army_list, version, outcome.evaluation)
    return Saved(version, outcome.evaluation, True, change.opens, outcome.summary)


def apply_slow(army_list: ArmyList, edit: Edit, request_key: str = "", sender: Sender | None = None) -> Saved:
    """For an edit that searches, which is done before the lock so that other writers never wait on it."""
    before = LatestList(army_list, army_list.newest(), sender=sender)
    if _done_before(army_list, request_key, sender) is not None:
        return apply(army_list, edit, request_key, sender)
    change = edit(before)

    def same_change(latest: LatestList) -> Change:
        latest.expect(before.version.number)
        return change

    return apply(army_list, same_change, request_key, sender)


def _done_before(army_list: ArmyList, request_key: str, sender: Sender | None) -> str | None:
    """The summary of what this request did when it first came. None if it is new."""
    if sender and sender.seen < army_list.version:
        # A tab sends in order, so a later turn of its own shows that this one has been answered.
        own = army_list.versions.filter(number__gt=sender.seen, tab=sender.tab)
        done = own.filter(turn__gte=sender.turn).order_by("number").values_list("summary", flat=True).first()
        may_be_lost = done is None and sender.seen < army_list.forgotten_to
        if may_be_lost and not own.filter(number__gt=army_list.forgotten_to).exists():
            raise RefusedError(LONG_AGO)
        return done
    if request_key:
        made = army_list.versions.filter(request_key=request_key).order_by()
        return next(iter(made.values_list("summary", flat=True)), None)
    return None


def _locked(army_list: ArmyList) -> ArmyList:
    locked = ArmyList.objects.select_for_update().filter(pk=army_list.pk, deleted_at=None).order_by().first()
    if locked is None:
        raise RefusedError("This list has been deleted.")
    if locked.revision_id == army_list.revision_id:
        locked.revision = army_list.revision
    if locked.event_id == army_list.event_id and locked.rules_version <= army_list.rules_version_now:
        locked.event = army_list.event
    return locked


def _checked(revision: Revision, army: Army, before: Army | None = None) -> Evaluation:
    excess = bounds.excess(army)
    # A list that was saved before a bound was set can still be cut down to it, a step at a time.
    if excess and not (before and bounds.excess(before) == excess and len(repr(army)) < len(repr(before))):
        raise RefusedError(f"Nothing was changed: {excess}.")
    return evaluate_army(rulebook_of(revision, army), army)


def _cost_change(before: LatestList, after: Evaluation) -> str:
    old = total_costs(before.roster)
    if old.keys() != after.costs.keys():
        return ""
    moved = cost_text(
        after.rulebook, {key: after.costs[key] - cost for key, cost in old.items()}, change=True
    )
    return f", {moved}" if moved else ""


def _save(army_list: ArmyList, version: ListVersion, evaluation: Evaluation) -> None:
    version.choices = army_to_data(evaluation.army)
    storage.count(army_list, version)
    army_list.version = version.number
    army_list.revision = version.revision
    army_list.name = evaluation.army.name or UNTITLED
    army_list.folded_name = fold(army_list.name)
    total = evaluation.total
    army_list.total = round(total, 3) if total is not None and abs(total) < 10**18 else None
    army_list.total_text = total_text(evaluation)
    army_list.problems = len(evaluation.problems)
    army_list.unchecked = len(evaluation.unchecked)
    army_list.updated_at = timezone.now()
    army_list.save()
    version.save()


def create(
    owner_id: int,
    revision: Revision,
    army: Army,
    summary: str,
    list_id: UUID | None = None,
    event: "Event | None" = None,
    then: Callable[[ArmyList], None] | None = None,
) -> ArmyList:
    """With a `list_id` from the form, the same answers again find the list that they made, if untouched.

    `then` finishes the new list, in the transaction that makes it.
    """
    if event:
        army, revision = under(army, revision, event.revision, event.rules), event.revision
    else:
        army = set_free(army, revision)
    evaluation = _checked(revision, respell(rulebook_of(revision, army), army))
    if not storage.find_room(owner_id):
        raise _no_room()
    with transaction.atomic():
        lock_owner(owner_id)
        if list_id and (taken := ArmyList.objects.filter(pk=list_id).first()):
            is_untouched = taken.owner_id == owner_id and taken.version == 1 and taken.deleted_at is None
            if is_untouched and taken.event == event and taken.newest().army == evaluation.army:
                return taken
            list_id = None
        if ArmyList.objects.filter(owner_id=owner_id).count() >= MOST_LISTS:
            raise RefusedError(
                f"You have {MOST_LISTS:,} lists, counting the bin, which is the most. Delete some first."
            )
        army_list = ArmyList(id=list_id or uuid4(), owner_id=owner_id, event=event)
        army_list.rules_version = army_list.rules_version_now
        version = ListVersion(
            army_list=army_list, number=1, revision=revision, summary=summary, original_summary=summary
        )
        _save(army_list, version, evaluation)
        if then:
            then(army_list)
    return army_list


def copy(owner_id: int, revision: Revision, army: Army, event: "Event | None" = None) -> ArmyList:
    name = army.name or UNTITLED
    renamed = replace(army, name=f"{name[: bounds.LONGEST_NAME - 7]} (copy)")
    return create(owner_id, revision, renamed, f"Copied from “{name}”", event=event)


def move_to_bin(army_list: ArmyList) -> None:
    ArmyList.objects.filter(pk=army_list.pk).exclude(deleted_at=CONDEMNED).update(deleted_at=timezone.now())


def take_from_bin(army_list: ArmyList) -> None:
    ArmyList.objects.filter(pk=army_list.pk).exclude(deleted_at=CONDEMNED).update(deleted_at=None)


def destroy(army_list: ArmyList) -> None:
    condemn(ArmyList.objects.filter(pk=army_list.pk, deleted_at__isnull=False))
    delete_in_steps(ArmyList.objects.filter(pk=army_list.pk, deleted_at=CONDEMNED))


def condemn(lists: QuerySet[ArmyList]) -> None:
    """A long history is deleted in steps, and must not be brought back with some of them gone."""
    lists.update(deleted_at=CONDEMNED)


@transaction.atomic
def share(army_list: ArmyList, frozen: bool) -> ShareLink:
    """A frozen link shows what is saved, so `following.catch_up` comes first."""
    army_list = _locked(army_list)
    return army_list.links.get_or_create(frozen=army_list.newest() if frozen else None)[0]


def revoke(army_list: ArmyList, token: str) -> None:
    army_list.links.filter(token=token).delete()


def hand_over(old_owner_id: int, new_owner_id: int) -> None:
    ArmyList.objects.filter(owner_id=old_owner_id).update(owner_id=new_owner_id)


def empty_expired_bins() -> int:
    condemn(ArmyList.objects.filter(deleted_at__lt=timezone.now() - BIN_LIFE))
    return delete_in_steps(ArmyList.objects.filter(deleted_at=CONDEMNED))


__getattr__ = old_names.finder_for(__name__)
