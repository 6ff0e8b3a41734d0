"""Walks every route of the site."""

import io
import re
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from fnmatch import filter as matching
from urllib.parse import quote
from zipfile import ZipFile, is_zipfile

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from armybuilder.events.jobs import Trial
from armybuilder.hosting.backups.layout import saved_models
from armybuilder.hosting.rates import RATES, rate_for
from armybuilder.hosting.screening import LARGEST_UPLOADS
from armybuilder.lists import writer
from armybuilder.lists.edits import EDITS
from armybuilder.lists.models import ListVersion, ShareLink
from catalog.games.drafts import draft_as_pack
from catalog.games.importing import import_battlescribe
from catalog.jobs.starting import start
from catalog.rules import Army, Force, Pick
from tests.accounts.conftest import PASSWORD, signed_in
from tests.battlescribe_xml import files
from tests.conftest import new_guest
from tests.factories import (
    ArmyListFactory,
    BookFactory,
    CollectionFactory,
    EntryFactory,
    EventFactory,
    GameFactory,
    PlayerFactory,
)
from tests.games import example, packs
from tests.hosting import routes
from tests.hosting.rows import row_counts
from tests.jobs.kinds import Echo
from tests.shared import slow_but
from tests.sheets.pdf_pages import pages_of

WALKED = sorted(set(routes.every_route()))
OURS = [route for route in WALKED if not route[0].startswith("admin:")]
# In the name of everything that is private, and nowhere else.
PRIVATE = "zqprivate"
FORM = {"name": "Mine now", "password": PASSWORD, "visibility": "link", "unit": "combat-engineers", "q": "zq"}
COMMUNITY_GAME = files(
    {"forceEntries": [{"id": "patrol", "name": "Patrol"}]},
    {"selectionEntries": [{"id": "scout", "name": "Scout", "type": "unit"}]},
)


class Owner:
    """A player with a private game, book and list, a binned list and a shared list with a secret note."""

    def __init__(self):
        self.player = PlayerFactory(username=PRIVATE)
        self.client = signed_in(self.player)
        pack = packs()["ae-wwii"].model_copy(update={"id": "club-war", "name": f"Game {PRIVATE}"})
        self.game = GameFactory(owner=self.player, pack=pack)
        self.book = BookFactory(game=self.game, title=PRIVATE)
        self.collection = CollectionFactory(owner=self.player, game=self.game, unit=PRIVATE)
        self.job = start(Echo, PRIVATE, {"refuse": PRIVATE}, self.player.pk)
        army = example("veteran-sappers")
        force = army.forces[0]
        force = replace(force, picks=(replace(force.picks[0], secret_note=PRIVATE), *force.picks[1:]))
        army = replace(army, forces=(force,))
        self.list, self.binned = ArmyListFactory.create_batch(
            2, owner=self.player, army=replace(army, name=PRIVATE)
        )
        writer.move_to_bin(self.binned)
        self.link = writer.share(ArmyListFactory(owner=self.player, army=army), frozen=False)

        # Only a list of a BattleScribe game can be written as a roster.
        [imported] = import_battlescribe(COMMUNITY_GAME, "the test's data")
        army = Army(
            imported.game.slug, forces=(Force("faction-1", "patrol", (Pick("scout", secret_note=PRIVATE),)),)
        )
        self.roster, shared = (
            ArmyListFactory(owner=self.player, army=replace(army, name=name)) for name in (PRIVATE, "Scouts")
        )
        self.roster_link = writer.share(shared, frozen=False)

        # Its name and rules are for anyone who has the invitation, and its list is not.
        self.event = EventFactory(organiser=self.player)
        entered = replace(example("mixed-troop"), name=PRIVATE)
        self.entry = EntryFactory(event=self.event, player=self.player, player_name=PRIVATE, army=entered)
        self.for_event = writer.create(
            self.player.pk, self.event.revision, entered, "Started", event=self.event
        )
        tried = {"event": str(self.event.pk), "revision": self.event.revision_id, "rules": {}, "form": {}}
        self.trial = start(Trial, PRIVATE, tried, self.player.pk)

    def address(self, name, parts, **others):
        is_roster = name.endswith("rosz")
        army_list = self.roster if is_roster else self.list
        values = {
            **routes.PARTS,
            **routes.OWN_PARTS.get((name, *parts[-1:]), {}),
            "list_id": (self.binned if name in ("lists:undelete", "lists:destroy") else army_list).pk,
            "token": (self.roster_link if is_roster else self.link).token,
            "handle": "ae-wwii" if name == "example" else self.game.handle,
            "collection_id": self.collection.pk,
            "job_id": self.job.pk,
            **({"number": self.book.pk} if name == "editor:book" else {}),
            **({"token": self.event.token} if name.startswith(("events:", "enter:")) else {}),
            **({"job_id": self.trial.pk} if name == "events:trial" else {}),
            **({"list_id": self.for_event.pk} if name.startswith("enter:") else {}),
            "event_id": self.event.pk,
            "entry_id": self.entry.pk,
            "organiser_token": self.event.organiser_token,
            "app_label": "accounts",
            "object_id": self.player.pk,
            "id": self.player.pk,
            "content_type_id": 1,
            **others,
        }
        return reverse(name, kwargs={part: values[part] for part in parts})

    def holdings(self):
        """New rows can change these without touching an old one."""
        return (
            ListVersion.objects.filter(army_list__owner=self.player).count(),
            ShareLink.objects.filter(army_list__owner=self.player).count(),
            self.player.games.count(),
            self.game.revisions.count(),
            draft_as_pack(self.game),
        )


@pytest.fixture
def owner(site):
    return Owner()


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def send(client, method, address, form=FORM, **options):
    """Leaves the client's cookies as they were, so that one route's sign-out does not excuse the next."""
    cookies = deepcopy(client.cookies)
    response = getattr(client, method)(address, form, **options)
    client.cookies = cookies
    return response


def readable(response):
    data = response.getvalue()
    if data.startswith(b"%PDF"):
        data = " ".join(page.text for page in pages_of(data)).encode()
    elif is_zipfile(io.BytesIO(data)):
        archive = ZipFile(io.BytesIO(data))
        data = b" ".join(name.encode() + archive.read(name) for name in archive.namelist())
    return f"{response.headers} {data.decode(errors='replace')}".lower()


def every_row():
    return {
        (name, repr(row)) for name, model in saved_models().items() for row in model._base_manager.values()
    }


def test_the_table_of_routes_has_every_route_and_no_other():
    names = {name for name, _ in WALKED}
    assert {name for name in names if routes.audience(name) is None} == set(), "add these to routes.ROUTES"
    assert routes.ROUTES.keys() - names == set()


def test_every_limit_names_a_real_route():
    names = [*(name for name, _ in WALKED), *(f"lists:edit/{action}" for action in EDITS)]
    patterns = [*LARGEST_UPLOADS, *(each for rate in RATES for each in (*rate.routes, *rate.posts))]
    assert [each for each in patterns if not matching(names, each)] == []


@pytest.mark.slow
def test_the_walk_uses_addresses_that_show_the_owner_their_private_things(owner):
    """Without this, a mistyped address would pass for a refusal."""
    showing = set()
    for name, parts in OURS:
        with undone():
            responses = [send(owner.client, method, owner.address(name, parts)) for method in ("get", "post")]
        assert {response.status_code for response in responses} - {404, 405}, name
        showing |= {name for response in responses if PRIVATE in readable(response)}
    assert showing >= {"lists:builder", "sheets:pdf", "accounts:download", "catalog:game", "editor:book"}


@pytest.mark.parametrize("who", slow_but(["a stranger", "a guest", "another user"], "a guest"))
def test_nobody_reads_or_changes_what_is_not_theirs(owner, who):
    rows, holdings = every_row(), owner.holdings()
    client = (
        Client() if who == "a stranger" else new_guest() if who == "a guest" else signed_in(PlayerFactory())
    )
    for name, parts in WALKED:
        audience, address = routes.audience(name), owner.address(name, parts)
        if audience == routes.NEXT_ORGANISER:
            continue
        with undone():
            if audience == routes.GAME_EDITOR:
                owner.player.games.update(visibility="link")
            for method in ("get", "post"):
                response = send(client, method, address, follow=audience != routes.STAFF)
                if audience == routes.STAFF:
                    assert response.url.startswith("/admin/login/"), name
                elif audience not in (routes.ANYONE, routes.LINK_HOLDER, routes.INVITED):
                    assert response.status_code in (404, 405), name
                assert PRIVATE not in readable(response), name
            if audience != routes.STAFF:
                owner.player.games.update(visibility="private")
                assert rows <= every_row(), name
                assert owner.holdings() == holdings, name


def test_a_revoked_link_opens_nothing(owner, client):
    for link in (owner.link, owner.roster_link):
        writer.revoke(link.army_list, link.token)
    for name, parts in OURS:
        if routes.audience(name) == routes.LINK_HOLDER:
            statuses = {
                send(client, method, owner.address(name, parts)).status_code for method in ("get", "post")
            }
            assert statuses <= {404, 405}, name


@pytest.mark.slow
def test_browsing_creates_no_rows_and_a_costly_page_only_a_tally(owner, client):
    owner.player.games.update(visibility="listed")
    before = row_counts()
    for is_costly in (False, True):
        for name, parts in OURS:
            if bool(rate_for("GET", name)) == is_costly:
                client.get(owner.address(name, parts))
                owner.client.get(owner.address(name, parts))
        after = row_counts()
        assert {table for table in before if before[table] != after[table]} == (
            {"hosting_tally"} if is_costly else set()
        )


MALFORMED = ["", "a\0b", "-1", "9" * 30, "²", "NaN", "1e999", "'\"<%_\\\r\n🎲", "a " * 100]
QUERY_FIELDS = "q page version revision to unit units open force show holder faction next sort game year cost"


@pytest.mark.slow
@pytest.mark.parametrize("value", MALFORMED, ids=lambda value: repr(value[:8]))
def test_malformed_input_never_gives_a_server_error(owner, value):
    """The test client raises whatever a view raises."""
    for name, parts in OURS:
        address = owner.address(name, parts)
        with undone():
            page = send(owner.client, "get", address).getvalue().decode(errors="replace")
            fields = re.findall(r'<(?:input|select|textarea|button)[^>]* name="([^"]+)"', page)
            query = dict.fromkeys(QUERY_FIELDS.split(), value)
            sent = [("get", address, query), ("post", address, query | dict.fromkeys(fields, value))]
            for piece in set(address.split("/")[2:]) - {""} if parts and value else ():
                spoiled = address.replace(f"/{piece}", f"/{quote(value, safe='')}")
                sent += [("get", spoiled, {}), ("post", spoiled, {})]
            if name == "lists:edit":
                for action, form in EDITS.items():
                    fields = [*getattr(form, "base_fields", ()), "seen", "request"]
                    sent.append(
                        ("post", owner.address(name, parts, action=action), dict.fromkeys(fields, value))
                    )
            for method, path, form in sent:
                assert send(owner.client, method, path, form).status_code < 500, (method, path)
