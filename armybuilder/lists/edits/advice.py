"""Edits that take advice. Advice is deterministic, so each works it out again on the list as it is now."""

from armybuilder.lists.edits.base import EditForm, uid_field
from armybuilder.lists.edits.history import SeenForm
from armybuilder.lists.edits.picks import SlotForm
from armybuilder.lists.writer import Change, Present, RefusedError
from catalog.rules.advice.fits import purchase
from catalog.rules.advice.fixes import fixes_for
from catalog.rules.advice.moves import Mover
from catalog.rules.advice.search import make_legal


class TakeFix(EditForm):
    is_slow = True

    problem = uid_field()
    fix = uid_field()

    def change(self, present: Present) -> Change:
        evaluation, data = present.evaluation(), self.cleaned_data
        problem = next((each for each in evaluation.problems if each.id == data["problem"]), None)
        fixes = fixes_for(evaluation, problem) if problem else []
        fix = next((each for each in fixes if each.id == data["fix"]), None)
        if fix is None:
            raise RefusedError("That fix no longer applies, so nothing was changed.")
        return Change(fix.result.army, f"Fixed a problem: {fix.label}")


class MakeLegal(SeenForm):
    is_slow = True

    def change(self, present: Present) -> Change:
        mended = make_legal(present.evaluation())
        if mended is None:
            raise RefusedError("No change to the picks was found that makes this list legal.")
        steps = mended.steps
        done = "; ".join(steps) if len(steps) < 4 else f"{len(steps)} changes"
        return Change(mended.result.army, f"Made it legal: {done}")


class Buy(SlotForm):
    def change(self, present: Present) -> Change:
        holder, slot, name = self.place(present)
        return Change(purchase(Mover(present.roster), holder, slot).make(present.army), f"Added {name}")
