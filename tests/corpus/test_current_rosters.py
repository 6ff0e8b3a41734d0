"""New Recruit's own rosters, with their stored costs zeroed, against all that it stored in them."""

import pytest

from catalog.rules import Code
from tests.corpus.current import differences, evaluated, roster_index
from tests.corpus.rosters import mispriced
from tests.shared import current

# One with costs that are multiplied, one of Horus Heresy, and two in JSON with changed weapons.
QUICK = ("009.ros", "011.ros", "017.json", "018.json")


def case(line):
    return pytest.param(line, id=line["roster"], marks=() if line["roster"] in QUICK else pytest.mark.slow)


# With no data there is one test, which says so.
@pytest.mark.parametrize("line", [case(line) for line in roster_index()] or [None])
def test_a_roster_has_its_stored_totals_costs_names_categories_and_characteristics(line):
    current()
    root, evaluation = evaluated(line)
    stored, missing = differences(root, evaluation)

    assert mispriced(line, evaluation) == {}
    assert stored["name"] > 0
    assert stored["characteristic"] > 0 or line["roster"] == "026.ros"  # It was saved with no profiles.
    assert missing == []
    assert {Code.UNSUPPORTED, Code.UNKNOWN_ENTRY}.isdisjoint(each.code for each in evaluation.findings)
