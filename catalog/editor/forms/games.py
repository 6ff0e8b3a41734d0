"""Starting a game, and saying who may see it."""

from typing import Any

from django import forms

from catalog.editor.forms.fields import LineField, NamesField
from catalog.formats.packs.schema import LONGEST_NAME
from catalog.models import Game


class CopyForm(forms.Form):
    name = LineField(label="Name of your game", max_length=LONGEST_NAME, required=True)


class StartForm(CopyForm):
    factions = NamesField(
        required=True, help_text="With commas between them. Everything here can change later."
    )
    troop_types = NamesField(initial="Command, Infantry, Support, Armour")
    stats = NamesField(label="A model’s stats", help_text="The column heads of a profile, as in the book.")
    weapon_stats = NamesField(label="A weapon’s stats", initial="Range, Damage")
    cost = LineField(
        label="Units are paid for in",
        initial="points",
        max_length=LONGEST_NAME,
        help_text="Leave it blank if the game has no costs.",
    )
    has_years = forms.BooleanField(label="Units have In Service years", required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        for field in ("factions", "troop_types", "stats", "weapon_stats"):
            names = [name.casefold() for name in data.get(field, ())]
            if twice := next(
                (name for name in data.get(field, ()) if names.count(name.casefold()) > 1), None
            ):
                self.add_error(field, f"“{twice}” is there twice.")
        return data


class SharingForm(forms.Form):
    def __init__(self, game: Game, is_staff: bool, data: Any = None) -> None:
        super().__init__(data, initial={"visibility": game.visibility})
        self.game = game
        choices = [("private", "Private: only its owner"), ("link", "Shared: anyone with the link")]
        if is_staff or game.visibility == Game.Visibility.LISTED:
            choices.append(("listed", "Listed for the whole site"))
        self.fields["visibility"] = forms.ChoiceField(
            label="Who can see it",
            choices=choices,
            widget=forms.RadioSelect,
            error_messages={"invalid_choice": "Only the site’s staff can list a game for everyone."},
        )

    def clean_visibility(self) -> str:
        visibility: str = self.cleaned_data["visibility"]
        listed = Game.objects.filter(slug=self.game.slug, visibility="listed").exclude(pk=self.game.pk)
        if visibility == "listed" and self.game.current is None:
            raise forms.ValidationError("Publish the game before listing it.")
        if visibility == "listed" and (other := listed.first()):
            raise forms.ValidationError(
                f"{other} is already listed with the id “{other.slug}”. List a copy under another name."
            )
        if visibility != "listed" and self.game.owner_id is None:
            raise forms.ValidationError("This game has no owner, so nobody could find it again.")
        return visibility
