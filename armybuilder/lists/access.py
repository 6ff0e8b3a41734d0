"""The gates that every page of a list goes through. Someone else's list is simply not found."""

import re
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404

from armybuilder.lists.headline import Headline, headline_of
from armybuilder.lists.models import ArmyList, ListVersion, ShareLink
from catalog.games.rulebooks import rulebook_of
from catalog.rules import Evaluation, evaluate_army, without_secrets
from catalog.views.visitors import HtmxRequest

NOT_SHARED = "That link opens no list on this site. It may have been revoked, or cut short."
_SHARE_ADDRESS = re.compile(r"/shared/([\w-]{16,32})(?![\w-])|^([\w-]{16,32})$", re.ASCII)


def editable_list_or_404(request: HtmxRequest, list_id: UUID, binned: bool = False) -> ArmyList:
    lists = ArmyList.objects.of(request.visitor.player_id, binned)
    return get_object_or_404(
        lists.select_related("revision__game", "event").defer("revision__report"), pk=list_id
    )


def version_or_404(army_list: ArmyList, number: int | str) -> ListVersion:
    if not (str(number).isdecimal() and len(str(number)) < 10):
        raise Http404
    try:
        return army_list.version_numbered(int(number))
    except ListVersion.DoesNotExist:
        raise Http404 from None


@dataclass
class Viewed:
    """A version of a list, as its owner or the holder of a link may see it."""

    army_list: ArmyList
    version: ListVersion
    link: ShareLink | None = None  # The link that it was reached by.

    @property
    def is_shared(self) -> bool:
        return self.link is not None

    @property
    def is_newest(self) -> bool:
        return self.version.number == self.army_list.version

    @cached_property
    def evaluation(self) -> Evaluation:
        # Secrets go before anything is worked out, so that no format can let one slip.
        army = without_secrets(self.version.army) if self.is_shared else self.version.army
        return evaluate_army(rulebook_of(self.version.revision, army), army)

    @cached_property
    def headline(self) -> Headline:
        return headline_of(self.evaluation)

    def public_link(self) -> ShareLink | None:
        """The link that shows what this shows, if the list is shared."""
        if self.link:
            return self.link
        links = list(self.army_list.links.all())
        live = (link for link in links if link.frozen_id is None and self.is_newest)
        return next(live, None) or next((link for link in links if link.frozen_id == self.version.pk), None)


def viewed_or_404(request: HtmxRequest, list_id: UUID | None = None, token: str | None = None) -> Viewed:
    """By a link's token, or else the visitor's own list, at the version that `?version=` names."""
    if list_id is None:
        if viewed := _shared(token or ""):
            return viewed
        raise Http404
    army_list = editable_list_or_404(request, list_id)
    return Viewed(army_list, version_or_404(army_list, request.GET.get("version") or army_list.version))


def shared_or_none(address: str) -> Viewed | None:
    """By a link as a player pastes it, or its bare token. Nothing is fetched, so its host does not matter."""
    found = _SHARE_ADDRESS.search(address.strip())
    return _shared(found[1] or found[2]) if found else None


def _shared(token: str) -> Viewed | None:
    links = ShareLink.objects.select_related("army_list", "frozen__revision__game")
    link = links.filter(token=token, army_list__deleted_at=None).first()
    return Viewed(link.army_list, link.frozen or link.army_list.newest(), link) if link else None
