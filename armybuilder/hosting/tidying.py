"""Clears out what nobody can reach any more."""

from datetime import timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Q
from django.utils import timezone

from armybuilder.accounts import belongings
from armybuilder.accounts.models import Player
from armybuilder.accounts.visitors import COOKIE_LIFE
from armybuilder.hosting.models import Tally
from armybuilder.hosting.receipts import forget_old_receipts
from armybuilder.lists import writer
from catalog.games import contents
from catalog.games.loose_games import drop_abandoned_games
from catalog.jobs.upkeep import forget_old_jobs, rescue_abandoned
from catalog.models import Game, Revision
from catalog.write_lock import delete_in_steps, let_others_write

GRACE = timedelta(days=30)


def tidy() -> dict[str, int]:
    """How many of each kind went. The order matters, since each step can free something for the next."""
    now = timezone.now()
    delete_in_steps(Tally.objects.filter(ends_at__lt=now))
    forget_old_receipts()
    rescue_abandoned()
    delete_in_steps(AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME))
    return {
        "Lists from expired bins": writer.empty_expired_bins(),
        "Abandoned guests": _remove_abandoned_guests(),
        "Games of deleted players": _remove_leftover_games(),
        "Unused revisions": _remove_unused_revisions(),
        "Leftovers of imports": drop_abandoned_games() + contents.drop_abandoned(),
        "Finished jobs": forget_old_jobs(),
        "Expired sessions": delete_in_steps(Session.objects.filter(expire_date__lt=now), at_once=50),
    }


def _remove_abandoned_guests() -> int:
    """Those whose cookie has expired, and those who left nothing behind."""
    long_ago = timezone.now() - GRACE
    gone = Q(last_seen__lt=long_ago - COOKIE_LIFE) | Q(
        last_seen__lt=long_ago, lists=None, games=None, collections=None, organising=None, entries=None
    )
    real_guests = Player.objects.exclude(guest_key=None).exclude(username__startswith=belongings.KEEPER)
    abandoned, removed = real_guests.filter(gone).distinct(), 0
    for guest in list(abandoned):
        if abandoned.filter(pk=guest.pk).exists():  # They may have come back while others were removed.
            belongings.remove(guest)
            removed += 1
        let_others_write()
    return removed


def _remove_leftover_games() -> int:
    return sum(map(belongings.clear_out, Player.objects.filter(username__startswith=belongings.KEEPER)))


def _remove_unused_revisions() -> int:
    """Drafts that were only tried, and superseded BattleScribe data. A published pack is small, and stays."""
    long_ago = timezone.now() - GRACE
    unused = Revision.objects.filter(
        Q(published_at=None) | Q(format=Revision.Format.BATTLESCRIBE, published_at__lt=long_ago),
        created_at__lt=long_ago,
        list_versions=None,
        events=None,
        entries=None,
    ).exclude(pk__in=Game.objects.filter(current__isnull=False).values("current"))
    return contents.delete_revisions(unused)
