"""The organisers' small forms."""

from django import forms

from armybuilder.events.models import LONGEST_COMMENT, LONGEST_PLAYER_NAME
from armybuilder.lists.edits.base import NameField
from catalog.formats.text_files import printable


def _name_field(label: str) -> NameField:
    return NameField(label=label, required=True, max_length=LONGEST_PLAYER_NAME)


class OrganiserForm(forms.Form):
    name = _name_field("Your name")


class ListForm(forms.Form):
    """A list that an organiser enters for a player."""

    name = _name_field("Player’s name")
    text = forms.CharField(
        label="Paste their list",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "autocapitalize": "off"}),
    )
    file = forms.FileField(
        label="Or choose a file",
        required=False,
        help_text="A text, a list file, or a roster from BattleScribe or New Recruit.",
    )
    number = forms.IntegerField(required=False, widget=forms.HiddenInput)  # Of the list that it replaces.

    def clean(self) -> None:
        has_text, has_file = bool(self.cleaned_data.get("text", "").strip()), self.cleaned_data.get("file")
        if has_text and has_file:
            self.add_error("text", "Paste a list or choose a file, but not both.")
        elif not (has_text or has_file or "file" in self.errors):
            self.add_error("text", "Paste their list, or choose a file.")


class DecisionForm(forms.Form):
    number = forms.IntegerField(widget=forms.HiddenInput)
    rules_version = forms.IntegerField(widget=forms.HiddenInput)
    decision = forms.ChoiceField(
        choices=[(each, each) for each in ("approved", "returned", "waiting", "remove")]
    )
    comment = forms.CharField(
        label="Comment for the player",
        required=False,
        widget=forms.Textarea({"rows": 2, "maxlength": LONGEST_COMMENT}),
    )

    def clean_comment(self) -> str:
        comment = printable(self.cleaned_data["comment"]).strip()
        if len(comment) > LONGEST_COMMENT:
            raise forms.ValidationError(f"A comment may have at most {LONGEST_COMMENT:,} characters.")
        if not comment and self.cleaned_data.get("decision") == "returned":
            raise forms.ValidationError("Say what the player must change.")
        return comment
