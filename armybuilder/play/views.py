"""The table view, what it asks of the server, and a list's record."""

from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from armybuilder.events.judging import evaluation_of
from armybuilder.lists import following, writer
from armybuilder.lists.access import Viewed, editable_list_or_404, viewed_or_404
from armybuilder.lists.models import ArmyList, ShareLink
from armybuilder.play import opponents, results
from armybuilder.play.following import moves_up_to
from armybuilder.play.models import record_text
from armybuilder.play.sides import side_of
from armybuilder.qr import qr_svg
from armybuilder.sheets.preferences import choices_of, query
from catalog.formats.bad_input import BadInputError
from catalog.rules import Evaluation
from catalog.views.visitors import HtmxRequest

PAGE_SIZE = 30


@require_safe
@ensure_csrf_cookie  # Its script posts long after the page was made, with the token of that moment.
def table(request: HtmxRequest, list_id: UUID | None = None, token: str | None = None) -> HttpResponse:
    viewed = viewed_or_404(request, list_id, token)
    # Every link on the page starts from this, so that a shared page cannot give away the private address.
    home = request.path.removesuffix("table/")
    context = _side(viewed, with_secrets=not choices_of(request).opponent) | {
        "list_home": home,
        "query": query(request, "version", "copy"),
        **_code(request, viewed.public_link()),
    }
    return render(request, "sheets/table.html", context)


def _side(viewed: Viewed, with_secrets: bool) -> dict[str, object]:
    is_frozen = viewed.link and viewed.link.frozen_id
    moves = [] if is_frozen else moves_up_to(viewed.version)
    side = side_of(viewed.evaluation, with_secrets, viewed.version.number, moves)
    return {"viewed": viewed, "side": side, "sheet": side.sheet, "symbols": static("img/symbols.svg")}


def _their_side(evaluation: Evaluation) -> dict[str, object]:
    side = side_of(evaluation, with_secrets=False)
    return {"side": side, "sheet": side.sheet, "symbols": static("img/symbols.svg")}


def _code(request: HtmxRequest, link: ShareLink | None) -> dict[str, object]:
    address = request.build_absolute_uri(reverse("play:against", args=[link.token])) if link else ""
    return {"qr": qr_svg(address) if link else ""}


def _refused(cause: object) -> HttpResponse:
    return HttpResponse(str(cause), "text/plain; charset=utf-8", HTTPStatus.UNPROCESSABLE_ENTITY)


@require_POST
def opponent(request: HtmxRequest) -> HttpResponse:
    """Their army, for the page to keep on the device. Nothing is saved here, and no secret note is sent."""
    text = request.POST.get("text", "")
    try:
        if entry := opponents.entered(request, text):
            context = _their_side(evaluation_of(entry, entry.event)) | {"entry": entry}
        elif viewed := opponents.linked(request, text):
            context = _side(viewed, with_secrets=False)
        else:
            evaluation, remarks = opponents.pasted(request, text)
            context = _their_side(evaluation) | {"remarks": remarks}
    except BadInputError as error:
        return _refused(error)
    return render(request, "play/side.html", context | {"fetched_at": timezone.now()})


@require_POST
def code(request: HtmxRequest, list_id: UUID) -> HttpResponse:
    """The QR code of a frozen link, which is made if the list has none as it stands."""
    army_list = editable_list_or_404(request, list_id)
    try:
        following.catch_up(army_list)
        link = writer.share(army_list, frozen=True)
    except writer.RefusedError as refusal:
        return _refused(refusal)
    return render(request, "play/opponent.html#code", _code(request, link))


@require_safe
def against(request: HtmxRequest, token: str) -> HttpResponse:
    """Where a phone's own camera leads. The player says which of their lists faces this one."""
    viewed = viewed_or_404(request, token=token)
    game = viewed.version.revision.game
    context = {
        "name": viewed.version.army.name or writer.UNTITLED,
        "game": game,
        "token": token,
        "lists": opponents.own_lists_against(request, game),
    }
    return render(request, "play/against.html", context)


@require_POST
def add_result(request: HtmxRequest, list_id: UUID) -> HttpResponse:
    # A result that waited for a signal may find its list in the bin, and comes out of the bin with it.
    army_list = get_object_or_404(ArmyList, pk=list_id, owner_id=request.visitor.player_id)
    form = results.ResultForm(army_list, request.POST)
    if not form.is_valid():
        return _refused(form.refusal)
    try:
        results.keep(form.instance)
    except results.RecordFullError as refusal:
        return _refused(refusal)
    outcomes = army_list.results.values_list("outcome", flat=True)
    return HttpResponse(record_text(outcomes), "text/plain; charset=utf-8")


@require_safe
def record(request: HtmxRequest, list_id: UUID) -> HttpResponse:
    army_list = editable_list_or_404(request, list_id)
    games = army_list.results.select_related("version").defer("version__choices")
    context = {"army_list": army_list, "page": Paginator(games, PAGE_SIZE).get_page(request.GET.get("page"))}
    return render(request, "play/record.html", context)


@require_POST
def remove_result(request: HtmxRequest, list_id: UUID) -> HttpResponse:
    editable_list_or_404(request, list_id).results.filter(key=request.POST.get("key", "")).delete()
    messages.success(request, "That game is off the record.")
    return redirect("play:record", list_id)
