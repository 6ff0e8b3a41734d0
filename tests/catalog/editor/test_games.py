import pytest
from django.urls import reverse

from catalog.editor import urls
from catalog.games import own_games
from catalog.games.importing import import_battlescribe
from catalog.games.rulebooks import pack_of
from catalog.models import Game, Revision
from catalog.rules import Army, Force
from tests.battlescribe_xml import files
from tests.catalog.editor.conftest import Editor, Page, links_of, text_of
from tests.catalog.packs.orchard import army, orchard
from tests.factories import ArmyListFactory, GameFactory, PlayerFactory
from tests.games import packs

ARGUMENTS = {"part": "units", "key": "squad", "within": "squad", "kind": "units", "extension": "csv"}


def addresses(game):
    known = {**ARGUMENTS, "number": game.books.get_or_create(title="A book")[0].pk}
    for route in urls.urlpatterns[-1].url_patterns:
        arguments = {name: known[name] for name in route.pattern.converters}
        if "within" in arguments:
            arguments["part"] = "options"
        yield route.name, reverse(f"editor:{route.name}", kwargs={"handle": game.handle, **arguments})


@pytest.mark.parametrize("visibility", ["private", "link", "listed"])
def test_a_stranger_can_at_most_copy_and_export_a_shared_game(editor, stranger, client, visibility):
    Game.objects.filter(pk=editor.game.pk).update(visibility=visibility)
    for visitor in (stranger, client):
        for name, url in addresses(editor.game):
            statuses = {visitor.get(url).status_code, visitor.post(url).status_code} - {405}
            is_open = visibility != "private" and name in ("copy", "export")
            assert (404 not in statuses) if is_open else statuses == {404}, name
    assert editor.pack == orchard()


def test_a_bundled_game_is_read_only_even_for_staff(site, client):
    client.force_login(PlayerFactory(is_staff=True))
    for name, url in addresses(Game.objects.get(slug="world-at-war")):
        if name not in ("copy", "export"):
            assert {client.get(url).status_code, client.post(url).status_code} - {405} == {404}, name


def test_looking_at_any_page_writes_nothing(editor, django_assert_max_num_queries):
    others = [reverse(f"editor:{name}") for name in ("mine", "new", "import", "read-book", "schema")]
    own = [url for _, url in addresses(editor.game)]
    with django_assert_max_num_queries(2000) as captured:
        for url in others + own:
            assert editor.client.get(url).status_code in (200, 405), url
    writes = [each["sql"] for each in captured if each["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]
    assert [sql for sql in writes if "hosting_tally" not in sql] == []  # Downloads are counted.


@pytest.mark.parametrize(
    "tail",
    [
        "all/options/",
        "all/x/",
        "add/options/",
        "add/units/squad/",
        "edit/limits/x/",
        "edit/options/squad/",
        "edit/units/%00/",
    ],
)
def test_an_address_that_names_nothing_is_not_found(editor, tail):
    assert editor.client.get(editor.url("game") + tail).status_code == 404


def test_a_game_started_from_nothing_can_be_published_at_once(site, client):
    data = {
        "name": "Shed Wars",
        "factions": "Mice, Rats",
        "troop_types": "Infantry",
        "stats": "M, W",
        "cost": "",
    }
    client.post(reverse("editor:new"), data)
    editor = Editor(client, Game.objects.get(slug="shed-wars"))
    editor.save("publish")
    pack = pack_of(Game.objects.get(slug="shed-wars").current)
    assert ([each.id for each in pack.factions], pack.costs) == (["mice", "rats"], [])
    assert [stat.name for stat in pack.tables[0].stats] == ["M", "W"]
    assert "Shed Wars" in text_of(client.get(reverse("editor:mine")))


def test_a_player_has_room_for_only_so_many_games(editor, monkeypatch):
    monkeypatch.setattr(own_games, "MOST_GAMES", 1)
    response = editor.client.post(reverse("editor:copy", args=["ae-wwii"]), {"name": "Mine"})
    assert "at most 1 games" in text_of(response)


def test_the_gaps_of_a_copy_each_link_to_the_page_that_fills_them(guest):
    guest.post(reverse("editor:copy", args=["world-at-war"]), {"name": "Mine"})
    editor = Editor(guest, guest.player.games.get())
    links = links_of(editor.get("gaps"))
    assert editor.url("edit", "detachment-types", "platoon") + "?back=gaps#slots" in links
    assert editor.url("edit", "models", "m12-longstreet.m12a2") + "?back=gaps#id_in_service" in links
    assert editor.url("edit", "models", "m12-longstreet.m12a2") + "?back=gaps#stats" in links
    saved = editor.save("add", "limits", query="?what=support&back=gaps", changes={"At most": "2"})
    assert saved.url == editor.url("gaps")
    assert "How many Support" not in text_of(editor.get("gaps"))
    assert "What Availability C allows" in text_of(editor.get("gaps"))


def test_mistakes_come_first_link_to_their_place_and_stop_publishing(editor):
    editor.save("edit", "models", "barrow.barrow", changes={"Fewest to pick": "3", "Most to pick": "2"})
    response = editor.client.post(editor.url("publish"), {"seen": editor.pack.content_hash()})
    assert "Barrow has a minimum above its maximum (3 and 2)." in text_of(response)
    assert editor.url("edit", "models", "barrow.barrow") + "?back=publish" in links_of(response)
    assert editor.client.post(editor.url("try")).url == editor.url("publish")
    assert editor.game.revisions.count() == 1


def test_publishing_shows_what_changed_and_publishes_only_what_it_showed(editor):
    editor.save("edit", "units", "sprayer", changes={"Cost in points": "35", "Aim": "4+"})
    assert "cost: 30 → 35" in text_of(editor.get("publish"))
    assert "Aim: 5+ → 4+" in text_of(editor.get("publish"))
    shown = editor.open("publish")
    editor.save("delete", "rules", "brave")
    assert shown.send().status_code == 409
    editor.save("publish")
    editor.game.refresh_from_db()
    assert pack_of(editor.game.current) == editor.pack


def test_a_draft_is_tried_without_being_published(editor):
    published = editor.game.current
    editor.save("edit", "units", "sprayer", changes={"Cost in points": "35"})
    url = editor.client.post(editor.url("try")).url
    assert url == f"{reverse('lists:new', args=[editor.game.handle])}?revision={editor.pack.content_hash()}"
    assert editor.client.get(url).status_code == 200
    assert Game.objects.get(pk=editor.game.pk).current == published


def test_only_staff_list_a_game_and_only_one_that_is_shared_with_them(editor, client):
    assert "Only the site’s staff" in text_of(editor.open("sharing").send({"visibility": "listed"}))
    client.force_login(PlayerFactory(is_staff=True))
    staff = Editor(client, editor.game)
    assert staff.get("sharing").status_code == 404
    editor.save("sharing", changes={"visibility": "link"})
    staff.save("sharing", changes={"visibility": "listed"})
    assert editor.game in Game.objects.listed_for(None)
    assert staff.get("game").status_code == 404


def test_a_game_is_not_listed_under_an_id_that_the_site_has(site, client):
    staff = PlayerFactory(is_staff=True)
    client.force_login(staff)
    editor = Editor(client, GameFactory(owner=staff, pack=packs()["ae-wwii"]))
    assert "already listed" in text_of(editor.open("sharing").send({"visibility": "listed"}))


def test_a_game_is_deleted_only_while_no_list_is_built_on_it(editor):
    army_list = ArmyListFactory(army=army("squad"))
    assert "because a list is built on it" in text_of(editor.open("delete-game").send())
    assert editor.pack == orchard()
    type(army_list)._base_manager.all().delete()
    editor.save("delete-game")
    assert not Revision.objects.filter(game=editor.game).exists()


@pytest.fixture
def upload(guest):
    data = files({"forceEntries": [{"id": "patrol", "name": "Patrol"}]}, {})
    (imported,) = import_battlescribe(data, "the test's data", owner=lambda: guest.player.pk)
    return Editor(guest, imported.game)


def test_an_owner_sees_their_upload_and_can_delete_it_once_no_list_uses_it(upload):
    assert upload.url("delete-game") in links_of(upload.client.get(reverse("editor:mine")))
    army_list = ArmyListFactory(army=Army(upload.game.slug, forces=(Force("faction-1", "patrol"),)))
    assert "because a list is built on it" in text_of(upload.open("delete-game").send())
    type(army_list)._base_manager.all().delete()
    upload.save("delete-game")
    assert not Revision.objects.filter(game=upload.game).exists()


def test_an_upload_is_read_only_and_nobody_elses_to_delete(upload, stranger):
    Game.objects.filter(pk=upload.game.pk).update(visibility="listed")
    assert {upload.get(route).status_code for route in ("game", "copy", "export", "publish")} == {404}
    assert stranger.post(upload.url("delete-game")).status_code == 404
    assert "Test Game" not in text_of(stranger.get(reverse("editor:mine")))


def test_a_list_moves_to_its_owners_copy_and_back(guest):
    army_list = ArmyListFactory(owner=guest.player, army="lone-walker")
    before = army_list.total
    guest.post(reverse("editor:copy", args=["world-at-war"]), {"name": "Mine"})
    editor = Editor(guest, guest.player.games.get())
    editor.save("edit", "models", "m12-longstreet.m12a1", changes={"Cost in points": "117"})
    editor.save("publish")
    army_list.refresh_from_db()
    assert army_list.total == before
    url = reverse("lists:update", args=[army_list.pk])
    Page(guest, guest.get(url), url).send()
    army_list.refresh_from_db()
    assert (army_list.revision.game, army_list.total) == (editor.game, before + 7)
    assert army_list.newest().army.game == "mine"
    guest.post(reverse("lists:edit", args=[army_list.pk, "undo"]))
    army_list.refresh_from_db()
    assert (army_list.revision.game.slug, army_list.total) == ("world-at-war", before)


def test_pasted_cells_are_previewed_and_written_only_when_accepted(editor):
    preview = editor.open("spreadsheet").send({"text": "Name\tPoints\nScouts\t20 pts\nSprayer\t33\n"})
    assert "1 unit added, 1 unit changed" in text_of(preview)
    assert "Points: 30 → 33" in text_of(preview)
    assert editor.pack == orchard()
    editor.save("edit", "units", "sprayer", changes={"Cost in points": "31"})
    again = Page(editor.client, preview, editor.url("spreadsheet")).send()
    assert "Points: 31 → 33" in text_of(again)
    assert Page(editor.client, again, editor.url("spreadsheet")).send().status_code == 302
    assert (editor.unit("scouts").cost, editor.unit("sprayer").cost) == (20, 33)


def test_one_bad_row_keeps_every_row_out(editor):
    data = {"text": "Name,Points\nScouts,20\nSpies,lots\n", "seen": editor.pack.content_hash()}
    assert "row 3, column B (Points)" in text_of(editor.client.post(editor.url("spreadsheet"), data))
    assert editor.pack == orchard()


def test_the_template_is_the_games_own_heads(editor):
    assert editor.get("sheet", "weapons", "csv", query="?template=1").content.decode("utf-8-sig").split() == [
        '"Name","Range","Rate","Reach","Traits","Source","Notes"'
    ]
