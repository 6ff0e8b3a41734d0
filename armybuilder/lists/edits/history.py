"""Edits that bring back an earlier version, or move the list to other data."""

from django import forms

from armybuilder.lists.edits.base import EditForm
from armybuilder.lists.models import ListVersion
from armybuilder.lists.updates import destinations, moved
from armybuilder.lists.writer import MOVED_ON, Change, LatestList, RefusedError


class SeenForm(EditForm):
    """An edit to the whole list, which must not sweep away one that the player has not seen."""

    seen = forms.IntegerField(required=False)

    def check(self, latest: LatestList) -> None:
        seen = self.cleaned_data["seen"]
        if seen is not None and not latest.knows(seen, self.first_at_stake(latest)):
            raise RefusedError(MOVED_ON)

    def first_at_stake(self, latest: LatestList) -> int:
        """The oldest version whose edit this one could take back."""
        return 0


class Undo(SeenForm):
    def first_at_stake(self, latest: LatestList) -> int:
        return (latest.version.undo_to or 0) + 1

    def change(self, latest: LatestList) -> Change:
        newest = latest.version
        if newest.undo_to is None:
            raise RefusedError("There is nothing to undo.")
        try:
            target, summary = latest.earlier(newest.undo_to), f"Undid “{newest.original_summary}”"
        except RefusedError:
            target = self._nearest_kept(latest, newest.undo_to)
            summary = f"Went back to version {target.number}, as the steps since are no longer kept"
        return Change(target.army, summary, target.revision, steps_to=target, redo_to=newest.number)

    def _nearest_kept(self, latest: LatestList, number: int) -> ListVersion:
        target = latest.army_list.versions.filter(number__lt=number).first()
        if target is None:
            raise RefusedError("There is nothing to undo.")
        seen = self.cleaned_data["seen"]
        if seen is not None and not latest.knows(seen, target.number + 1):
            raise RefusedError(MOVED_ON)
        return target


class Redo(SeenForm):
    def first_at_stake(self, latest: LatestList) -> int:
        return latest.version.redo_to or 0

    def change(self, latest: LatestList) -> Change:
        if latest.version.redo_to is None:
            raise RefusedError("There is nothing to redo.")
        target = latest.earlier(latest.version.redo_to)
        return Change(
            target.army,
            f"Redid “{target.original_summary}”",
            target.revision,
            steps_to=target,
            redo_to=target.redo_to,
        )


class Restore(SeenForm):
    version = forms.IntegerField(min_value=1, max_value=2**31 - 1)

    def change(self, latest: LatestList) -> Change:
        target = latest.earlier(self.cleaned_data["version"])
        return Change(target.army, f"Restored version {target.number}", target.revision)


class Update(SeenForm):
    revision = forms.IntegerField()

    def change(self, latest: LatestList) -> Change:
        if event := latest.army_list.event:
            raise RefusedError(f"{event} sets the data for this list, so nothing was done.")
        offered = destinations(latest.version.revision, latest.army_list.owner_id)
        revision = next((each for each in offered if each.pk == self.cleaned_data["revision"]), None)
        if revision is None:
            raise RefusedError("The game's data has changed again since that preview, so nothing was done.")
        is_same_game = revision.game_id == latest.version.revision.game_id
        summary = f"Updated to data revision {revision}" if is_same_game else f"Moved to {revision.game}"
        return Change(moved(latest.version, revision), summary, revision)
