import lxml.html
import pytest

from catalog.models import DraftStep
from tests.catalog.packs.orchard import orchard


def words(html):
    return " ".join(lxml.html.fromstring(f"<div>{html}</div>").text_content().split())


def typed(editor, *page, **changes):
    form = editor.open(*page)
    form.form.append(lxml.html.fromstring('<input type="hidden" name="card" value="1">'))
    return form.send(changes)


def test_a_units_page_comes_with_its_card(editor):
    card = editor.open("edit", "options", "squad.flag").html.get_element_by_id("card")
    assert "Squad 50 points Every faction" in " ".join(card.text_content().split())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("page", "changes", "shown"),
    [
        (("edit", "units", "sprayer"), {"Name": "<b>Mister", "Cost in points": "44"}, "<b>Mister 44 points"),
        (("edit", "units", "sprayer"), {"Weapon 3": "Bow"}, 'Bow 24"'),
        (("edit", "models", "squad.boss"), {"Aim": "2+"}, 'Boss 5" 2+ 2'),
        (("edit", "options", "squad.flag"), {"Cost in points": "77"}, "+77 points"),
        (("add", "options", "squad"), {"Name": "Drum"}, "Drum"),
        (("add", "units"), {"Name": "Scouts", "Weapon 1": "Catapult", "new_type": "Spies"}, "Catapult"),
    ],
)
def test_the_card_follows_the_form_and_saves_nothing(editor, page, changes, shown):
    assert shown in words(typed(editor, *page, **changes).text)
    assert (editor.pack, DraftStep.objects.count()) == (orchard(), 0)


@pytest.mark.parametrize(
    ("changes", "why"),
    [({"Cost in points": "x"}, "Cost in points: Enter a number"), ({"Most models": "1"}, "at most 1")],
)
def test_the_last_card_stays_while_the_form_cannot_make_one(editor, changes, why):
    response = typed(editor, "edit", "units", "sprayer", **changes)
    assert response["HX-Retarget"] == "#card-note"
    assert why in words(response.text)


def test_a_mistake_elsewhere_hides_no_card(editor):
    editor.game.units.filter(slug="squad").update(most_models=1)
    editor.game.limits.update(least=99)
    assert "Sprayer 30 points" in words(typed(editor, "edit", "units", "sprayer").text)
