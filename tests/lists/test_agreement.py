"""Every form of a list shows the one result."""

from hypothesis import given, settings

from armybuilder.lists.models import ArmyList
from armybuilder.lists.opening import open_list
from catalog.display.amounts import total_text
from tests.games import evaluated
from tests.generated import any_army, bundled_game, randoms
from tests.lists.tabs import Tab


@given(randoms)
@settings(max_examples=25)
def test_builder_copy_export_and_sheet_agree_on_the_total_and_the_verdict(guest, random):
    army = any_army(random, bundled_game(random))
    expected = evaluated(army)
    result = (total_text(expected), expected.verdict_text)
    tab = Tab(guest, army)

    copy = ArmyList.objects.get(pk=guest.post(f"{tab.url}copy/").url.split("/")[2])
    exports = [open_list(tab.text(name).encode(), name).evaluate() for name in ("list.yaml", "list.json")]

    assert [(each.total_text, each.verdict_text) for each in (tab.list, copy)] == [result] * 2
    assert [(total_text(each), each.verdict_text) for each in exports] == [result] * 2
    assert [each.army for each in exports] == [army] * 2
    for page in ("", "sheet/", "sheet.txt", "sheet.md"):
        assert all(part in tab.text(page) for part in result)
