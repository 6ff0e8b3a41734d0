"""The pages on hosting and limits say what the code does."""

import re

from armybuilder.hosting.rates import RATES
from tests.shared import ROOT

PAGE = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
LIMITS = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")


def test_it_lists_every_setting_and_no_other():
    source = " ".join(path.read_text(encoding="utf-8") for path in (ROOT / "armybuilder").rglob("*.py"))
    read = re.findall(r'(?:text|whole_number|choice|os\.environ\.get)\(\s*"([A-Z_]+)"', source)
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", PAGE, re.MULTILINE)) == set(read)


def test_it_states_every_rate():
    for rate in RATES:
        assert f"| {rate.what} | {rate.per_player:,} | {rate.per_address:,} |".lower() in LIMITS.lower()
