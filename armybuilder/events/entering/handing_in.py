"""The pages of one list that is built for an event: handing it in, news of the rules, and leaving."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from armybuilder.events import entries, judging
from armybuilder.events.entering.standing import Standing, differs, standing_of
from armybuilder.events.models import LONGEST_PLAYER_NAME, Entry, Event
from armybuilder.events.wording import changed_lines
from armybuilder.lists import following, writer
from armybuilder.lists.access import editable_list_or_404, version_or_404
from armybuilder.lists.differences import compare
from armybuilder.lists.edits.base import NameField
from armybuilder.lists.models import ArmyList, ListVersion
from armybuilder.lists.ruling import under
from catalog.display.amounts import total_text
from catalog.formats.list_texts.writing import write_short
from catalog.games.rulebooks import rulebook_of
from catalog.rules import Evaluation, evaluate_army, without_secrets
from catalog.views.visitors import HtmxRequest

NO_EVENT = "This list is in no event. To enter one, open its invitation."
_OUT_OF_DATE = "That page was out of date, so nothing was handed in. This is the list as it stands."


class HandInForm(forms.Form):
    name = NameField(
        label="Your name",
        required=True,
        max_length=LONGEST_PLAYER_NAME,
        help_text="The organisers see it, and so do the other players once the lists are revealed.",
        widget=forms.TextInput({"autocomplete": "name"}),
    )


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def hand_in(request: HtmxRequest, list_id: UUID) -> HttpResponse:
    army_list = editable_list_or_404(request, list_id)
    newest = army_list.newest()
    standing = standing_of(army_list, newest.army, newest.number)
    if standing is None:
        messages.info(request, NO_EVENT)
        return redirect(army_list)
    data = request.POST if request.method == "POST" else None
    form = HandInForm(data, initial={"name": _usual_name(request, army_list, standing)}, label_suffix="")
    if form.is_valid():
        try:
            return _handed_in(request, army_list, standing, form.cleaned_data["name"])
        except writer.RefusedError as refusal:
            form.add_error(None, str(refusal))
    evaluation = judging.judge(standing.event, without_secrets(newest.army), newest.revision)
    context = {
        "army_list": army_list,
        "event": standing.event,
        "standing": standing,
        "form": form,
        "evaluation": evaluation,
        "total": total_text(evaluation),
        "text": write_short(evaluation).split("\n", 2)[2],  # The page has its name, total and game.
        "replaces": _mark(standing.entry),
    }
    return render(request, "events/entering/hand_in.html", context, status=400 if form.errors else 200)


def _usual_name(request: HtmxRequest, army_list: ArmyList, standing: Standing) -> str:
    own = Entry.objects.filter(player_id=army_list.owner_id).order_by("-handed_in_at")
    entry = standing.entry or own.only("player_name").first()
    return entry.player_name if entry else request.user.get_username()[:LONGEST_PLAYER_NAME]


def _mark(entry: Entry | None) -> str:
    return f"{entry.pk}/{entry.number}" if entry else ""


def _handed_in(request: HtmxRequest, army_list: ArmyList, standing: Standing, name: str) -> HttpResponse:
    """Hands in the version that the page showed, whatever another tab has done to the list since."""
    event, entry = standing.event, standing.entry
    try:
        seen = version_or_404(army_list, request.POST.get("version", ""))
    except Http404:
        raise writer.RefusedError(_OUT_OF_DATE) from None
    is_unseen = request.POST.get("replaces") != _mark(entry)
    if entry and is_unseen and differs(entry, event, judging.on_data_of(event, seen.army, seen.revision)):
        raise writer.RefusedError(
            f"“{entry.list_name}” was handed in from somewhere else meanwhile, and it stands. "
            "To replace it with the list below, hand in again."
        )
    made = entries.hand_in(event, army_list.owner_id, name, seen.army, seen.revision, army_list, seen.number)
    messages.success(request, f"“{made.list_name}” is handed in.")
    if request.POST.get("rules") != str(made.rules_version):
        messages.warning(
            request, "The rules changed while that page was open. The verdict here is by the new ones."
        )
    return redirect("enter:invitation", event.token)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def new_rules(request: HtmxRequest, list_id: UUID) -> HttpResponse:
    army_list = editable_list_or_404(request, list_id)
    if not army_list.has_new_rules:
        return redirect(army_list)
    # Rules that have changed once more are shown again.
    if request.POST.get("rules") == str(army_list.rules_version_now):
        try:
            following.accept_new_rules(army_list)
        except writer.RefusedError as refusal:
            messages.error(request, str(refusal))
        return redirect(army_list)
    now = army_list.newest()
    number = army_list.version_before_new_rules or army_list.version
    before = army_list.versions.filter(number__lte=number).first() or now
    context = {
        "army_list": army_list,
        "event": army_list.event,
        "changes": _changed_rules(before, army_list.event) if army_list.event else [],
        "comparison": compare(writer.load(before).evaluation, _under_the_new_rules(before, now)),
    }
    return render(request, "events/entering/new_rules.html", context)


def _under_the_new_rules(before: ListVersion, now: ListVersion) -> Evaluation:
    """Without the player's own edits since, so that all which differs is the organiser's doing."""
    army = under(before.army, before.revision, now.revision, now.army.rules)
    return evaluate_army(rulebook_of(now.revision, army), army)


def _changed_rules(before: ListVersion, event: Event) -> list[tuple[str, str, str]]:
    """Each rule's label, and its words then and now."""
    if (rules := before.army.rules) is None:
        return []
    former = Event(name=rules.name, revision=before.revision, names=event.names)
    former.rules = rules
    renamed = [("Name", former.name, event.name)] if former.name != event.name else []
    return renamed + changed_lines(former, event)


@require_POST
def leave(request: HtmxRequest, list_id: UUID) -> HttpResponse:
    army_list = editable_list_or_404(request, list_id)
    if (event := army_list.event) is None:
        return redirect(army_list)
    try:
        following.leave_event(army_list)
    except writer.RefusedError as refusal:
        messages.error(request, str(refusal))
    else:
        kept = " The event keeps the copy that you handed in." if army_list.entries.exists() else ""
        messages.success(request, f"This list no longer follows the rules of {event}.{kept}")
    return redirect(army_list)
