"""Edits that bring back an earlier version, or move the list to other data."""

from django import forms

from armybuilder.lists.edits.base import EditForm
from armybuilder.lists.updates import destinations, moved
from armybuilder.lists.writer import Change, Present, RefusedError


class SeenForm(EditForm):
    """An edit to the whole list, which must not sweep away one that the player has not seen."""

    seen = forms.IntegerField(required=False)

    def __call__(self, present: Present) -> Change:
        self.prepare(present)
        if self.is_valid():
            present.expect(self.cleaned_data["seen"])
        return super().__call__(present)


class Undo(SeenForm):
    def change(self, present: Present) -> Change:
        newest = present.version
        if newest.undo_to is None:
            raise RefusedError("There is nothing to undo.")
        target = present.earlier(newest.undo_to)
        return Change(
            target.army, f"Undid “{newest.deed}”", target.revision, steps_to=target, redo_to=newest.number
        )


class Redo(SeenForm):
    def change(self, present: Present) -> Change:
        if present.version.redo_to is None:
            raise RefusedError("There is nothing to redo.")
        target = present.earlier(present.version.redo_to)
        return Change(
            target.army, f"Redid “{target.deed}”", target.revision, steps_to=target, redo_to=target.redo_to
        )


class Restore(SeenForm):
    version = forms.IntegerField(min_value=1, max_value=2**31 - 1)

    def change(self, present: Present) -> Change:
        target = present.earlier(self.cleaned_data["version"])
        return Change(target.army, f"Restored version {target.number}", target.revision)


class Update(SeenForm):
    revision = forms.IntegerField()

    def change(self, present: Present) -> Change:
        offered = destinations(present.version.revision, present.army_list.owner_id)
        revision = next((each for each in offered if each.pk == self.cleaned_data["revision"]), None)
        if revision is None:
            raise RefusedError("The game's data has changed again since that preview, so nothing was done.")
        is_same_game = revision.game_id == present.version.revision.game_id
        summary = f"Updated to data revision {revision}" if is_same_game else f"Moved to {revision.game}"
        return Change(moved(present.version, revision), summary, revision)
