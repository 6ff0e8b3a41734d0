"""Attaches a leader to a unit, or an icon to the model that carries it."""

from django import forms

from armybuilder.lists.edits.base import uid_field
from armybuilder.lists.edits.picks import PartForm
from armybuilder.lists.writer import Change, LatestList, RefusedError
from catalog.rules import candidates, changes, links_from, title_of, told_apart


class Detach(PartForm):
    """From one pick, or else from all that one of its associations has, or else from all."""

    to = uid_field(required=False)
    association = forms.CharField(max_length=1000, required=False, widget=forms.HiddenInput)

    def change(self, latest: LatestList) -> Change:
        node, sent = self.node(latest), self.cleaned_data
        links = [
            link
            for link in links_from(node)
            if sent["to"] in ("", link.target.uid) and sent["association"] in ("", link.association.id)
        ]
        army = latest.army
        for link in links:
            if not link.is_chosen:
                raise RefusedError(
                    f"{title_of(node)} must be attached to something. Attach it elsewhere, or remove it."
                )
            army = changes.detach(army, node.uid, link.target.uid)
        names = ", ".join(told_apart(link.target) for link in links)
        return Change(army, f"Detached {title_of(node)} from {names}")


class Attach(Detach):
    """Where there is room for one attachment only, it takes the place of the last."""

    to = uid_field()
    attached = forms.IntegerField(required=False, min_value=0, max_value=1)  # A cleared tick box sends 0.

    def change(self, latest: LatestList) -> Change:
        if self.cleaned_data["attached"] == 0:
            return super().change(latest)
        node, other = self.node(latest), latest.node(self.cleaned_data["to"])
        named = (
            each for each in node.entry.associations if self.cleaned_data["association"] in ("", each.id)
        )
        association = next((each for each in named if other in candidates(node, each)), None)
        if association is None or node.pick is None:
            raise RefusedError(
                f"{title_of(node)} cannot be attached to {told_apart(other)}, so nothing was changed."
            )
        if any(link.is_chosen and link.target is other for link in links_from(node, association)):
            return Change(latest.army, "")
        army = latest.army
        for link in links_from(node):
            if link.target is other or (link.association is association and association.most == 1):
                army = changes.detach(army, node.uid, link.target.uid)
        # Its name reads better in a file than its id does.
        army = changes.attach(army, node.uid, other.uid, association.name or association.id)
        return Change(army, f"Attached {title_of(node)} to {told_apart(other)}")
