"""What a player can do with all that is theirs. A guest may download and delete it too."""

from tempfile import SpooledTemporaryFile

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import FileResponse, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from armybuilder.accounts import belongings
from armybuilder.accounts.archive import write_archive
from armybuilder.accounts.archive.layout import LARGEST_ARCHIVE
from armybuilder.accounts.forms import ConfirmForm, EmailForm
from armybuilder.accounts.models import Player
from armybuilder.accounts.views.signing import leave
from armybuilder.events.belongings import organised_alone
from armybuilder.events.models import Event
from catalog.views.visitors import HtmxRequest

# With a full disk, a player may want this most of all.
LARGEST_IN_MEMORY = LARGEST_ARCHIVE


def _player(request: HtmxRequest) -> Player | None:
    return Player.objects.filter(pk__in=[request.visitor.player_id]).first()


@never_cache
@require_safe
def account(request: HtmxRequest) -> HttpResponse:
    if (player := _player(request)) is None:
        return redirect("accounts:sign-in")
    context = {"player": player, "has": belongings.in_words(player), "sends_email": settings.SENDS_EMAIL}
    return render(request, "accounts/account.html", context)


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def change_email(request: HtmxRequest) -> HttpResponse:
    player = request.user
    assert isinstance(player, Player)
    form = EmailForm(
        player, request.POST if request.method == "POST" else None, initial={"email": player.email}
    )
    if form.is_valid():
        player.email = form.cleaned_data["email"]
        player.save(update_fields=["email"])
        messages.success(request, "Your email is saved." if player.email else "Your email is removed.")
        return redirect("accounts:account")
    return render(request, "accounts/email.html", {"form": form})


@never_cache
@require_safe
def download(request: HtmxRequest) -> HttpResponseBase:
    if (player := _player(request)) is None:
        return redirect("accounts:sign-in")
    stream = SpooledTemporaryFile(LARGEST_IN_MEMORY)  # noqa: SIM115 (the response closes it)
    write_archive(player, stream)
    stream.seek(0)
    name = f"army-builder-{timezone.now():%Y-%m-%d}.zip"
    return FileResponse(stream, as_attachment=True, filename=name, content_type="application/zip")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HtmxRequest) -> HttpResponse:
    if (player := _player(request)) is None:
        return redirect("accounts:sign-in")
    form = ConfirmForm(player, request.POST if request.method == "POST" else None)
    if form.is_valid():
        belongings.remove(player)
        return leave(request, "Everything is deleted." if player.is_guest else "Your account is deleted.")
    alone = organised_alone(player.pk)
    context = {
        "form": form,
        "player": player,
        "has": belongings.doomed_in_words(player),
        "kept": belongings.games_in_use(player),
        "own_events": alone.annotate(lists_in=Count("entries")).order_by("-created_at"),
        "shared_events": Event.objects.organised_by(player.pk).exclude(pk__in=alone),
        "entered": Event.objects.filter(entries__player=player).exclude(pk__in=alone),
    }
    return render(request, "accounts/delete.html", context)
