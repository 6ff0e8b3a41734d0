from decimal import Decimal

import pytest
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.sheets.sheet import make_sheet
from catalog.editor.draft import Draft
from catalog.editor.parts import PARTS, parts_in
from catalog.formats.packs import files
from catalog.formats.packs import schema as s
from catalog.formats.packs.mistakes import find_mistakes
from catalog.formats.packs.sentences import limit_sentence
from tests.catalog.editor.conftest import Editor, Page, links_of, text_of
from tests.catalog.packs.fen import fen_war
from tests.catalog.packs.orchard import army, judged, orchard
from tests.factories import GameFactory
from tests.games import packs


def every_item(game):
    draft = Draft(game)
    for part in PARTS.values():
        for item in [] if part.parent else draft.items(part):
            yield item
            yield from (inner for each in parts_in(part) for inner in draft.items(each, item))


@pytest.mark.parametrize(
    ("pack", "parts"),
    [
        (orchard(), PARTS),
        (fen_war(), PARTS),
        *((pack, ("units", "models", "options")) for pack in packs().values()),
    ],
    ids=["orchard-war", "fen-war", *packs()],
)
@pytest.mark.slow
def test_saving_any_form_untouched_changes_nothing(guest, pack, parts):
    editor = Editor(guest, GameFactory(owner=guest.player, pack=pack))
    for item in every_item(editor.game):
        if item.part.field in parts:
            editor.save("edit", item.part.key, item.key)
    editor.save("about")
    assert editor.pack == pack


@pytest.mark.slow
def test_every_part_has_a_page_and_a_form_even_in_an_empty_game(guest):
    editor = Editor(guest, GameFactory(owner=guest.player, pack=orchard()))
    editor.client.post("/editor/new/", {"name": "Bare", "factions": "Us"})
    bare = Editor(guest, guest.player.games.get(slug="bare"))
    for part in PARTS.values():
        if not part.parent:
            for each in (editor, bare):
                assert part.blurb in text_of(each.get("part", part.key))
            assert bare.open("add", part.key).send().status_code == 400


def test_one_page_makes_a_unit_with_its_stats_and_weapons(editor):
    changes = {"Name": "Füsiliers", "Troop type": "infantry", "Cost in points": "42.5", "Cost in acorns": "1"}
    changes |= {"Number of models": "5", "Move": '6"', "Aim": "4+", "Weapon 1": "sling", "Weapon 2": "Rake"}
    response = editor.save("add", "units", changes={**changes, "Traits": "Sticky/1, Brave"})
    unit = editor.unit("fusiliers")
    (model,) = unit.models
    assert (unit.cost, unit.other_costs, unit.troop_type) == (Decimal("42.5"), {"acorns": 1}, "infantry")
    assert (model.count, model.traits) == (5, ["Sticky/1", "Brave"])
    assert model.profiles == [s.Profile(table="profile", stats={"Move": '6"', "Aim": "4+"})]
    assert [each.weapon for each in model.weapons] == ["sling", "rake"]
    assert "Rake is a new weapon" in text_of(editor.client.get(response.url))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "changes", "expected"),
    [
        ("add", {"Weapon 1": "Pips"}, {"model": "sprayer", "weapons": ["pips"]}),
        (
            "swap",
            {"Who takes it": "unit", "Weapon 1": "Bow", "In place of": "hose", "Cost in points": "5"},
            {"cost": 5, "weapons": [{"weapon": "bow", "replaces": "hose"}]},
        ),
        ("group", {"Name of the choice": "Hat", "is_default": "on"}, {"group": "Hat", "is_default": True}),
        ("models", {"Up to how many": "4"}, {"adds_model": "sprayer", "most": 4}),
        (
            "stats",
            {"Who takes it": "each", "Aim by": "-1", "Move becomes": "fast"},
            {"per_model": True, "stat_shifts": {"Aim": -1}, "stat_values": {"Move": "fast"}},
        ),
        ("other", {"Training becomes": "ripe", "rules": ["brave"]}, {"training": "ripe", "rules": ["brave"]}),
    ],
)
def test_each_kind_of_option_is_entered_in_plain_words(editor, kind, changes, expected):
    editor.save("add", "options", "sprayer", query=f"?kind={kind}", changes={"Name": "New", **changes})
    assert editor.unit("sprayer").options == [s.Option(id="new", name="New", **expected)]


@pytest.mark.parametrize(("typed", "key", "count"), [("Recon", "recon", 4), ("ARMOUR", "armour", 3)])
def test_a_unit_can_bring_its_troop_type_with_it(editor, typed, key, count):
    editor.save("add", "units", changes={"Name": "Scouts", "Name of the new troop type": typed})
    assert (editor.unit("scouts").troop_type, len(editor.pack.troop_types)) == (key, count)


def test_a_stat_or_a_trait_marked_as_tracked_gets_tick_boxes_on_the_sheet(editor):
    def counters():
        (block,) = make_sheet(judged(army("sprayer"), editor.pack)).blocks
        tracks = block.tracking.tracks if block.tracking.is_from_data else []
        return [(counter.label, counter.boxes) for track in tracks[:1] for counter in track.counters]

    tracked = [("stats", key_of(editor, "Wounds")), ("rules", "sticky")]
    for item in tracked:
        editor.save("edit", *item, changes={"tracked": []})
    assert counters() == []
    for item in tracked:
        editor.save("edit", *item, changes={"tracked": "on"})
    assert counters() == [("Wounds", 1), ("Hose, long", 2)]
    assert "Tracked with tick boxes" in text_of(editor.get("edit", "tables", "profile"))


def test_an_option_ties_only_to_options_of_its_own_unit(editor):
    editor.save("edit", "options", "squad.pips", changes={"requires": ["drill"], "excludes": ["boots"]})
    option = editor.unit("squad").options[2]
    assert (option.requires, option.excludes) == (["drill"], ["boots"])
    assert editor.open("edit", "options", "squad.pips").send({"requires": ["iron"]}).status_code == 400


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "changes", "sentence"),
    [
        ("count", {"what": "infantry", "At least": "1", "At most": "3"}, "1–3 Infantry per patrol"),
        ("share", {"what": "armour", "At most": "25"}, "At most 25% of points on Armour"),
        ("ratio", {"what": "support", "Of": "infantry"}, "At most 1 Support per 2 Infantry in each patrol"),
        ("size", {"what": "rare"}, "At most 1 Rare per 1,000 points"),
        ("once", {"units": "barrow"}, "Barrow: once per list"),
        (
            "count",
            {"what": ["support", "armour"], "At most": "2"},
            "At most 2 Support and Armour together per patrol",
        ),
    ],
)
def test_each_kind_of_limit_reads_as_a_sentence(editor, kind, changes, sentence):
    editor.save("add", "limits", query=f"?kind={kind}", changes=changes)
    assert limit_sentence(editor.pack, editor.pack.limits[-1]) == sentence
    assert sentence in text_of(editor.get("part", "limits"))


def test_a_limit_is_previewed_without_being_saved(editor):
    data = {"what": "armour", "most": "2", "measure": "count", "scope": "list"}
    assert editor.client.post(editor.url("limit-preview"), data).content == b"At most 2 Armour per list"
    assert editor.pack == orchard()


def test_slots_are_added_changed_and_cleared_on_their_detachment_type(editor):
    editor.save(
        "edit", "detachment-types", "foot", changes={"Infantry: at least": "1", "Armour: at most": "0"}
    )
    editor.save("edit", "detachment-types", "wheeled", changes={"Armour: at least": "1"})
    assert [limit_sentence(editor.pack, each) for each in editor.pack.limits if each.detachment_types] == [
        "1–3 Infantry per Foot patrol",
        "At most 0 Armour per Foot patrol",
        "At least 1 Armour per Wheeled patrol",
    ]
    editor.save("edit", "detachment-types", "wheeled", changes={"Armour: at least": ""})
    assert len(editor.pack.limits) == 3


def test_the_eligibility_grid_sets_who_may_take_each_order(editor):
    first, second = editor.open("eligibility"), editor.open("eligibility")
    first.send({"order-harvest": ["wheeled"]})
    assert second.send({"order-harvest": []}).status_code == 409
    assert editor.pack.special_orders[0].detachment_types == ["wheeled"]


def test_a_duplicate_has_its_own_models_and_options(editor):
    editor.client.post(editor.url("duplicate", "squad"))
    original, copy = editor.pack.units[:2]
    assert copy == original.model_copy(update={"id": "squad-copy", "name": "Squad (copy)"})
    editor.save("edit", "options", "squad-copy.bows", changes={"Cost in points": "99"})
    assert editor.unit("squad") == original


def test_a_new_name_keeps_the_id_that_lists_know(editor):
    editor.save("edit", "units", "sprayer", changes={"Name": "Drencher"})
    assert [each.name for each in (editor.unit("sprayer"), *editor.unit("sprayer").models)] == [
        "Drencher"
    ] * 2


def test_an_item_moves_up_and_stops_at_the_top(editor):
    for _ in range(3):
        editor.client.post(editor.url("move", "units", "sprayer"), {"step": "up"})
    assert [unit.id for unit in editor.pack.units] == ["sprayer", "squad", "barrow"]


def key_of(editor, name):
    return next(item.key for item in every_item(editor.game) if item.name == name)


def test_renaming_a_stat_column_or_a_cost_keeps_its_values(editor):
    for part, old, new in (("stats", "Aim", "Shoot"), ("stats", "Rate", "ROF"), ("costs", "acorns", "nuts")):
        editor.save("edit", part, key_of(editor, old), changes={"Name": new})
    expected = orchard().model_dump_json().replace('"Aim"', '"Shoot"').replace('"Rate"', '"ROF"')
    assert editor.pack == s.Pack.model_validate_json(expected.replace("acorns", "nuts"))


def test_deleting_the_first_cost_makes_the_second_the_main_one(editor):
    editor.game.limits.exclude(per=None).delete()
    editor.save("delete", "costs", key_of(editor, "points"))
    assert (editor.unit("sprayer").cost, editor.unit("sprayer").other_costs) == (2, {})
    assert editor.unit("squad").cost == 0
    editor.save("delete", "costs", key_of(editor, "acorns"))
    assert (editor.pack.costs, find_mistakes(editor.pack)) == ([], [])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("part", "key", "needed_by"),
    [
        ("factions", "gnomes", "units/barrow"),
        ("factions", "moles", "models/sprayer.sprayer"),
        ("detachment-types", "foot", "limits/"),
        ("troop-types", "support", "hero-types/elder"),
        ("availabilities", "rare", "limits/"),
        ("weapons", "sling", "options/squad.bows"),
        ("options", "squad.drill", "options/squad.flag"),
        ("models", "squad.gnome", "options/squad.more"),
        ("tables", "weapon", "weapons/sling"),
    ],
)
def test_what_a_rule_depends_on_is_not_deleted_and_the_page_links_to_the_rule(editor, part, key, needed_by):
    response = editor.client.post(editor.url("delete", part, key))
    assert response.status_code == 409
    assert any(f"/edit/{needed_by}" in link for link in links_of(response))
    assert editor.pack == orchard()


@pytest.mark.slow
def test_whatever_can_be_deleted_leaves_no_mistake_but_a_missing_weapon(editor):
    for _ in range(2):
        for item in reversed(list(every_item(editor.game))):
            url = editor.url("delete", item.part.key, item.key)
            if item.part.field != "weapons":
                assert editor.client.post(url).status_code in (302, 409)
                assert [each for each in find_mistakes(editor.pack) if len(each.path) > 1] == [], url
    assert editor.pack.units == []


def test_a_deleted_weapon_leaves_a_hole_that_its_model_can_mend(editor):
    assert "Squad: Boss" in text_of(editor.get("delete", "weapons", "trowel"))
    editor.save("delete", "weapons", "trowel")
    assert "no longer in the game" in text_of(editor.get("edit", "models", "squad.boss"))
    editor.save("edit", "models", "squad.boss", changes={"Weapon 1": "Bow"})
    editor.save("edit", "units", "sprayer")
    assert find_mistakes(editor.pack) == []


def test_a_second_tab_is_shown_the_first_tabs_save_before_it_can_replace_it(editor):
    first, second = (editor.open("edit", "units", "sprayer") for _ in range(2))
    first.send({"Aim": "2+"})
    refused = second.send({"Cost in points": "31"})
    assert refused.status_code == 409
    assert "Aim: 2+" in text_of(refused)
    assert editor.unit("sprayer").cost == 30
    assert Page(editor.client, refused, second.url).send().status_code == 302
    assert editor.unit("sprayer").cost == 31


def test_typing_for_an_item_that_another_tab_deleted_is_handed_back(editor):
    page = editor.open("edit", "rules", "brave")
    editor.save("delete", "rules", "brave")
    assert "Never runs." in text_of(page.send({"What it does": "Never runs."}))


def test_an_edit_that_makes_the_game_too_big_is_undone(editor, monkeypatch):
    monkeypatch.setattr(files, "LARGEST_GAME", len(orchard().frozen()) + 100)
    response = editor.open("edit", "rules", "brave").send({"What it does": "Long. " * 100})
    assert "A game may hold at most" in text_of(response)
    assert "Long. Long." in text_of(response)
    assert editor.pack == orchard()


def test_a_name_stays_text_on_every_page(editor):
    editor.save("edit", "units", "sprayer", changes={"Name": "<img src=x>"})
    for route in (
        ["part", "units"],
        ["edit", "units", "sprayer"],
        ["delete", "units", "sprayer"],
        ["publish"],
    ):
        content = editor.get(*route).content
        assert b"&lt;img src=x&gt;" in content
        assert b"<img" not in content


JUNK = ["", " ", "\x00", "\x01", "-1", "0", "NaN", "1e99", "9" * 30, "0.0001", "x" * 9000, "🙂", "/", "squad"]


@pytest.mark.slow
def test_no_value_in_any_field_breaks_a_page_or_the_draft(editor):
    kinds = {item.part.key: item.key for item in every_item(editor.game)}
    routes = [("edit", *each) for each in kinds.items()] + [("add", "units"), ("add", "limits"), ("about",)]

    @given(st.sampled_from(routes), st.data())
    def check(route, data):
        page = editor.open(*route)
        names = st.sampled_from(sorted(page.form.inputs.keys()))
        changes = data.draw(st.dictionaries(names, st.sampled_from(JUNK), min_size=1, max_size=3))
        with transaction.atomic():
            assert page.send(changes).status_code in (302, 400, 409)
            assert editor.get("publish").status_code == 200
            transaction.set_rollback(True)

    check()
