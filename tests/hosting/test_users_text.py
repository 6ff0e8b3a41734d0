"""Whatever a player types stays text, in every page, file name and header."""

import re
from collections import Counter, deque
from dataclasses import replace
from decimal import Decimal
from io import BytesIO
from urllib.parse import parse_qs, unquote, urlencode, urljoin, urlsplit
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import Resolver404, resolve
from lxml import html

from armybuilder.lists import writer
from catalog.formats.packs.schema import Pack
from catalog.games.importing import import_battlescribe
from catalog.rules import WRITE_IN, Army, Force, Heading, Pick, WriteIn, WriteInWeapon
from tests.battlescribe_xml import files
from tests.factories import ArmyListFactory, BookFactory, EntryFactory, EventFactory, GameFactory
from tests.games import example, packs
from tests.hosting.test_routes import OURS, Owner, send, undone

# Unescaped anywhere, it makes an element or an attribute named zq.
LINE = "\" zq ' zq ></title></textarea><zq>&amp;Ж中🎲"
LINES = f"{LINE}\r\nZq: 1\n\n../..\\;"
ESCAPED_TWICE = "&lt;zq"
PAGES_OF_A_KIND = 3
PACK_TEXT = {
    *("name", "summary", "source", "covers", "lacks", "force_word", "type_word", "note", "text", "traits"),
    *("source_has", "we_use", "why", "remark", "row", "mount", "group", "background", "use_choices"),
    *("secret_prompt", "kind", "objective", "scenario_rules"),
}
BY_NAME = {"stats", "stat_readings", "stat_shifts", "stat_values", "other_costs"}


def marked(data, field=""):
    """A pack's data, with LINE after each name and text."""
    if isinstance(data, list):
        return [marked(each, field if isinstance(each, str) else "") for each in data]
    if isinstance(data, dict) and field in BY_NAME:
        return {name + LINE: value + LINE if field == "stats" else value for name, value in data.items()}
    if isinstance(data, dict):
        return {name: marked(value, name) for name, value in data.items()}
    is_keyword = field == "kind" and data in ("count", "slots", "other")
    return data + LINE if field in PACK_TEXT and not is_keyword else data


def marked_pick(pick):
    return replace(pick, name=LINE, note=LINES, secret_note=LINES, picks=tuple(map(marked_pick, pick.picks)))


def marked_army(army):
    weapon = WriteInWeapon(LINE, {LINE: LINE}, LINE)
    written = Pick(WRITE_IN, write_in=WriteIn(LINE, LINE, stats={LINE: LINE}, weapons=(weapon,), text=LINES))
    force = army.forces[0]
    picks = (*map(marked_pick, force.picks), written, Pick(LINE, label=LINE))
    force = replace(force, name=LINE, note=LINES, picks=picks, headings={LINE: Heading(LINE, LINES)})
    forces = (force, Force(LINE, LINE))
    return replace(
        army, name=LINE, note=LINES, forces=forces, limits={LINE: Decimal(5)}, house_limits={LINE: 1}
    )


def marked_community_game():
    def named(key, **fields):
        return {"id": key, "name": LINE, **fields}

    stat = {"name": LINE, "typeId": "stat", "value": LINES}
    scout = named(
        "scout",
        type="unit",
        costs=[{"name": LINE, "typeId": "cost", "value": 5}],
        rules=[named("rule", description=LINES)],
        profiles=[named("profile", typeId="table", typeName=LINE, characteristics=[stat])],
        categoryLinks=[named("link", targetId="category", primary=True)],
        selectionEntryGroups=[named("group", selectionEntries=[named("option")])],
    )
    system = named(
        "marked",
        authorName=LINE,
        costTypes=[named("cost")],
        categoryEntries=[named("category")],
        profileTypes=[named("table", characteristicTypes=[named("stat")])],
        forceEntries=[named("patrol")],
    )
    return files(system, {"name": LINE, "selectionEntries": [scout]})


@pytest.fixture(params=["veteran-sappers", "mixed-troop", "battlescribe"])
def owner(request, site):
    """One whose game, lists and history have LINE in every name and note."""
    owner = Owner()
    player = owner.player
    [imported] = import_battlescribe(marked_community_game(), LINE, lambda: player.pk)
    scouts = Army(imported.game.slug, forces=(Force("faction-1", "patrol", (Pick("scout"),)),))
    if request.param == "battlescribe":
        owner.game, army = imported.game, scouts
    else:
        army = example(request.param)
        data = marked(packs()[army.game].model_dump(mode="json", exclude_defaults=True))
        owner.game = GameFactory(owner=player, pack=Pack.model_validate({**data, "id": "marked"}))
        owner.book = BookFactory(game=owner.game, title=LINE)
    army = marked_army(replace(army, game=owner.game.slug))
    player.lists.all().delete()
    owner.list, owner.binned = ArmyListFactory.create_batch(2, owner=player, army=army)
    owner.roster = ArmyListFactory(owner=player, army=marked_army(scouts))
    owner.link, owner.roster_link = (writer.share(each, frozen=False) for each in (owner.list, owner.roster))
    writer.move_to_bin(owner.binned)
    owner.event = EventFactory(organiser=player, revision=owner.list.revision, name=LINE, notes=LINES)
    owner.entry = EntryFactory(event=owner.event, player=player, player_name=LINE, army=army)
    owner.event.entries.update(comment=LINES)
    return owner


def texts_of(response, where):
    """Checks the response, and returns what a page says and where it leads."""
    assert response.status_code < 500, where
    for name, value in response.headers.items():
        assert value.isascii(), (where, name)
        assert not re.search("[\r\n]|<zq", value), (where, name)
    if disposition := response.get("Content-Disposition"):
        form = re.fullmatch(r"""(?:inline|attachment); filename(?:="(.*)"|\*=utf-8''(.*))""", disposition)
        assert re.fullmatch(r"[\w-]+\.\w+", form[1] or unquote(form[2])), (where, disposition)
    if response.get("Content-Type") == "application/zip":
        for member in ZipFile(BytesIO(response.getvalue())).namelist():
            assert re.fullmatch(r"([\w-]+/)*[\w-]+\.\w+", member), (where, member)
    if not response.get("Content-Type", "").startswith("text/html"):
        assert response["X-Content-Type-Options"] == "nosniff", where
        return "", []
    page = html.document_fromstring(f"{response.getvalue().decode()}<i></i>")
    assert not page.xpath("//zq | //@zq"), where
    said = " ".join(page.xpath("//text() | //@*"))
    assert ESCAPED_TWICE not in said, where
    return said, page.xpath("//a/@href | //@hx-get")


def crawl(client, starts):
    """Follows links from the start pages, and returns the routes that showed the player's text."""
    waiting, seen, kinds, showing = deque(starts), set(), Counter(), set()
    while waiting:
        address = urlsplit(waiting.popleft())._replace(fragment="")
        try:
            match = resolve(unquote(address.path))
        except Resolver404:
            continue
        kind = (match.view_name, match.kwargs.get("part"), *sorted(parse_qs(address.query)))
        is_spare = kinds[kind] >= PAGES_OF_A_KIND or match.view_name.endswith("pdf")
        if address.netloc or address in seen or (is_spare and address.geturl() not in starts):
            continue
        seen.add(address)
        kinds[kind] += 1
        said, links = texts_of(client.get(address.geturl(), follow=True), address.geturl())
        waiting.extend(urljoin(address.geturl(), link) for link in links)
        if LINE in said:
            showing.add(match.view_name)
    return showing


@pytest.mark.slow
def test_text_stays_text_in_every_page_file_name_and_header(owner, settings):
    settings.RATE_FACTOR = 100
    builder = owner.list.get_absolute_url()
    parts = list(owner.list.newest().army.walk())
    for part in parts:
        edit = {"uid": part.uid, "name": f"New {LINES}", "note": f"New {LINES}"}
        said, _ = texts_of(owner.client.post(f"{builder}edit/describe", edit, HTTP_HX_REQUEST="true"), "edit")
        assert f"New {LINE}" in said
    starts = [
        *(owner.address(name, each) for name, each in OURS),
        *(f"{builder}?open={part.uid}" for part in parts),
        *(f"{path}?{urlencode({'q': LINES})}" for path in ("/search/", "/lists/", builder, f"{builder}add/")),
    ]
    assert crawl(owner.client, starts) >= {
        *("home", "catalog:game", "catalog:unit", "catalog:glossary", "catalog:search"),
        *("lists:mine", "lists:bin", "lists:builder", "lists:history", "lists:version", "lists:share"),
        *("sheets:sheet", "sheets:table"),
        *("events:mine", "events:event", "events:edit", "events:review", "events:revealed", "events:list"),
    }
    assert "shared:sheet" in crawl(Client(), [owner.link.get_absolute_url()])

    # Every form, filled with it: what is refused comes back in the form, and what is done in a message.
    for name, each in OURS:
        address = owner.address(name, each)
        page = owner.client.get(address).getvalue().decode(errors="replace")
        fields = re.findall(r'<(?:input|select|textarea)[^>]* name="([^"]+)"', page)
        form = dict.fromkeys([*fields, "name"], LINES)
        if 'type="file"' in page:
            form |= {field: SimpleUploadedFile(f"{LINE}.yaml", LINES.encode()) for field in ("file", "files")}
        with undone():
            texts_of(send(owner.client, "post", address, form, follow=True), f"POST {address}")


@pytest.mark.parametrize("leak", ["<p>{}</p>", '<a title="{}">', "<a title='{}'>", "<textarea>{}</textarea>"])
def test_the_check_notices_text_that_is_not_escaped(client, site, leak):
    response = client.get("/")
    response.content = leak.format(LINE)
    with pytest.raises(AssertionError):
        texts_of(response, "a leak")
