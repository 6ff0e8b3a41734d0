from argparse import Namespace
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from armybuilder.accounts.models import Player
from armybuilder.commands import tidy as command
from armybuilder.hosting.tidying import tidy
from armybuilder.lists.models import ArmyList
from catalog.games.publishing import freeze_draft, publish_draft
from catalog.models import Revision
from tests.accounts.test_deletion import list_on
from tests.conftest import new_guest
from tests.factories import ArmyListFactory, GameFactory, PlayerFactory


def ago(days):
    return timezone.now() - timedelta(days=days)


def guest_last_seen(days, has_list):
    guest = new_guest()
    Player.objects.filter(pk=guest.player.pk).update(last_seen=ago(days))
    if has_list:
        ArmyListFactory(owner=guest.player)
    return guest


def test_a_guest_stays_for_as_long_as_their_cookie_can_and_an_account_for_ever(site):
    returned = guest_last_seen(500, True)
    returned.get("/lists/")
    kept = {guest_last_seen(401, True).player, guest_last_seen(29, False).player, returned.player}
    kept.add(PlayerFactory(last_seen=ago(5000)))
    GameFactory(owner=guest_last_seen(431, True).player)
    guest_last_seen(31, False)
    assert tidy()["Abandoned guests"] == 2
    assert set(Player.objects.all()) == kept


def test_a_guest_who_comes_back_while_it_runs_stays(site, monkeypatch):
    guests = [guest_last_seen(31, False).player for _ in range(2)]

    def come_back():
        ArmyListFactory(owner=Player.objects.get(pk__in=[each.pk for each in guests]))

    monkeypatch.setattr("armybuilder.hosting.tidying.let_others_write", come_back)
    assert tidy()["Abandoned guests"] == 1
    assert ArmyList.objects.exists()


def test_only_expired_bins_and_sessions_go_and_a_dry_run_only_counts_them(site, capsys):
    for days in (29, 31):
        ArmyList.objects.filter(pk=ArmyListFactory().pk).update(deleted_at=ago(days))
        Session.objects.create(session_key=str(days), expire_date=ago(days - 30))
    for is_dry, left in ((True, 2), (False, 1)):
        command.run(Namespace(dry_run=is_dry))
        assert {"Lists from expired bins: 1", "Expired sessions: 1"} < set(
            capsys.readouterr().out.splitlines()
        )
        assert (ArmyList.objects.count(), Session.objects.count()) == (left, left)
    assert ArmyList.objects.get().deleted_at > ago(30)


def test_a_revision_goes_only_if_nothing_can_need_it(site):
    game = GameFactory()

    def changed(name):
        game.units.update(name=name)
        return game

    tried, _ = freeze_draft(changed("Tried")), list_on(game, game.owner, freeze_draft(changed("Built on")))
    imported = publish_draft(changed("Superseded import"))
    current = publish_draft(changed("Current"))
    Revision.objects.filter(pk__in=[imported.pk, current.pk]).update(
        format="battlescribe", published_at=ago(31)
    )
    Revision.objects.update(created_at=ago(31))
    freeze_draft(changed("Tried today"))

    before = set(Revision.objects.all())
    assert tidy()["Unused revisions"] == 2
    assert before - set(Revision.objects.all()) == {tried, imported}
