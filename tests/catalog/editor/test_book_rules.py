"""Entering what army books say, and reading it in the catalog."""

import pytest
from django.urls import reverse

from catalog.formats.packs import schema as s
from catalog.formats.packs.mistakes import find_mistakes
from tests.catalog.editor.conftest import Editor, text_of
from tests.catalog.packs.fen import fen_war
from tests.factories import GameFactory


@pytest.fixture
def editor(guest):
    return Editor(guest, GameFactory(owner=guest.player, pack=fen_war()))


def test_an_option_takes_each_term(editor):
    changes = {"Name": "Volley", "Who takes it": "model:guard", "Models in a team": "2"}
    changes |= {"For every so many models": "4", "Counting only": "guard", "Most in the list": "3"}
    changes |= {"Most in the unit": "2", "gives_up": ["pike"], "Weapon 1": "Crossbow"}
    changes |= {"Weapon that it changes": "crossbow", "Its Range becomes": "20", "Its Damage by": "1"}
    editor.save("add", "options", "reed-guard", changes=changes)
    assert editor.unit("reed-guard").options[-1] == s.Option(
        id="volley",
        name="Volley",
        model="guard",
        team=2,
        for_every=4,
        for_every_of="guard",
        most_per_unit=2,
        most_per_list=3,
        weapons=[s.OptionWeapon(weapon="crossbow")],
        gives_up=["pike"],
        weapon_changes=[
            s.WeaponChange(weapon="crossbow", stat_values={"Range": "20"}, stat_shifts={"Damage": 1})
        ],
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("place", "changes", "error"),
    [
        (("options", "reed-guard"), {"Models in a team": "2"}, "forms the team"),
        (("options", "reed-guard"), {"For every so many models": "0"}, "greater than or equal to 1"),
        (("options", "reed-guard"), {"How many of them may be taken": "2"}, "Name the choice"),
        (("options", "reed-guard"), {"Its Range becomes": "20"}, "Choose the weapon"),
        (("options", "reed-guard"), {"Weapon that it changes": "pike"}, "Fill in what changes"),
        (("shared-options", "riders"), {"Option set": "trappings"}, "has this set already"),
        (("alliances",), {"faction": "fenfolk", "allies": ["fenfolk"]}, "only the other factions"),
    ],
)
def test_a_senseless_term_is_refused_at_its_field(editor, place, changes, error):
    name = {"Name": "New"} if place[0] == "options" else {}
    assert error in text_of(editor.open("add", *place).send(name | changes))
    assert editor.pack == fen_war()


def test_a_set_is_made_once_and_given_to_a_unit(editor):
    editor.save("add", "option-sets", changes={"Name": "Armoury"})
    swap = {"Name": "Axe", "Weapon 1": "Great Axe", "In place of": "swivel-gun"}
    editor.save("add", "set-options", "armoury", changes=swap)
    editor.save("add", "shared-options", "bog-cannon", changes={"Option set": "armoury", "model": "cannon"})
    assert editor.unit("bog-cannon").option_sets == [s.SharedOptions(option_set="armoury", model="cannon")]
    assert editor.pack.option_sets[-1].options[0].replaced == ["swivel-gun"]
    assert "Bog Cannon: Armoury" in text_of(editor.get("delete", "option-sets", "armoury"))
    assert editor.client.post(editor.url("delete", "option-sets", "armoury")).status_code == 409


@pytest.mark.slow
def test_a_new_option_never_takes_an_id_that_it_would_meet(editor):
    editor.save("add", "options", "riders", changes={"Name": "Horn"})
    editor.save("add", "set-options", "trappings", changes={"Name": "Thrower"})
    assert find_mistakes(editor.pack) == []


def test_a_limit_may_go_by_several_categories_for_one_faction(editor):
    changes = {"what": ["support"], "At most": "1", "For every": "3", "Of": "infantry"}
    editor.save("add", "limits", changes={**changes, "per_also": ["cavalry"], "factions": ["hillfolk"]})
    assert "At most 1 Support per 3 Infantry or Cavalry in each band, for Hillfolk" in text_of(
        editor.get("part", "limits")
    )


def test_an_alliance_reads_as_a_sentence(editor):
    changes = {"faction": "riverfolk", "allies": ["fenfolk", "hillfolk"], "Most % of points": "40"}
    editor.save("add", "alliances", changes=changes)
    assert "Riverfolk may bring allied bands of Fenfolk or Hillfolk, for at most 40% of points" in text_of(
        editor.get("part", "alliances")
    )


def test_the_catalog_gives_each_rule_beside_its_option(editor):
    page = text_of(editor.client.get(reverse("catalog:unit", args=[editor.game.handle, "reed-guard"])))
    for words in (
        "for Guard · in place of Pike · 1 for every 5 × Guard",
        "for 2 × Guard · in place of each one’s Pike",
        "Crossbow: Range 24, Damage +1",
        "for Reeve · in place of Sabre and Pistol",
        "once per list",
        "Gear up to 2",
    ):
        assert words in page
    about = text_of(editor.client.get(reverse("catalog:about", args=[editor.game.handle])))
    assert "Fenfolk may bring 1 allied band of Riverfolk" in about
    assert "Hillfolk take no allies" in about
