"""Finds the opponent's list from what the player gives: its link, or its text."""

import re
from collections.abc import Iterator
from uuid import UUID

from django.http import Http404

from armybuilder.events.access import linked_or_404
from armybuilder.events.models import Entry
from armybuilder.lists.access import Viewed, editable_list_or_404, shared_or_none
from armybuilder.lists.models import ArmyList
from armybuilder.lists.opening import OpenedList, open_list
from catalog.formats.bad_input import BadInputError
from catalog.formats.list_texts.results import Outcome
from catalog.models import Game
from catalog.rules import Evaluation
from catalog.views.visitors import HtmxRequest

_MOST_OFFERED = 30
_LONGEST_MESSAGE = 3  # In lines. A longer text is a list, whatever links are in it.
_PRIVATE = re.compile(r"/lists/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})")
_ANY_LINK = re.compile(r"<?(?:https?://|www\.)\S+", re.IGNORECASE)


def own_lists_against(request: HtmxRequest, game: Game) -> list[ArmyList]:
    """The player's latest, with those of that game first."""
    lists = ArmyList.objects.of(request.visitor.player_id).select_related("revision__game")
    return sorted(lists[:200], key=lambda each: each.revision.game.slug != game.slug)[:_MOST_OFFERED]


def entered(request: HtmxRequest, text: str) -> Entry | None:
    """The event's list that the text is a link to, if the visitor may read it."""
    if "/events/" not in text or len(text.strip().splitlines()) > _LONGEST_MESSAGE:
        return None
    try:
        return linked_or_404(request, text)
    except Http404:
        raise BadInputError(
            "That link opens no list of an event. Once the lists are revealed, open your opponent's there, "
            "and choose “Play against it”."
        ) from None


def linked(request: HtmxRequest, text: str) -> Viewed | None:
    """The list that the text is a link to. Only this site's are looked up: nothing is fetched."""
    if len(text.strip().splitlines()) > _LONGEST_MESSAGE:
        return None
    if viewed := shared_or_none(text):
        return viewed
    if "/shared/" in text:
        raise BadInputError(
            "That link opens no list here. It was revoked, or is cut short, or is of another site. "
            "Ask for a new link, or for the list as text."
        )
    if found := _PRIVATE.search(text):
        try:
            own = editable_list_or_404(request, UUID(found[1]))
        except Http404:
            raise BadInputError(
                "That address opens only for the list's owner. Ask them for the link under Share."
            ) from None
        return Viewed(own, own.newest())
    if _ANY_LINK.fullmatch(text.strip()):
        raise BadInputError(
            "That is not a link to a list on this site. Ask for the list as text, and paste it."
        )
    return None


def pasted(request: HtmxRequest, text: str) -> tuple[Evaluation, list[str]]:
    """The list, and what its reader has to say of it."""
    if not text.strip():
        raise BadInputError("Paste their link, or their list.")
    # The mark overrules any encoding that pasted XML declares.
    opened = open_list(text.encode("utf-8-sig", "replace"), "The pasted text", request.visitor.player_id)
    return opened.evaluate(), remarks_on(opened)


def remarks_on(opened: OpenedList) -> list[str]:
    return list(dict.fromkeys(_remarks(opened)))


def _remarks(opened: OpenedList) -> Iterator[str]:
    """The notes say what was assumed, but not what was left unmatched."""
    for line in opened.text.lines if opened.text else ():
        if line.outcome is Outcome.UNMATCHED:
            for name in [each.written for each in line.doubts if not each.taken] or [line.text]:
                yield f"“{name}” matches nothing in the game."
    yield from (note.message for note in opened.notes)
