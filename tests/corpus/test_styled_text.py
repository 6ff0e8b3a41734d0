"""No mark reaches a player from any text of today's editions."""

import pytest
from lxml import html

from catalog.display.rich_text import as_html, as_words
from catalog.formats.battlescribe.archives import File
from catalog.formats.battlescribe.loading import load_datasets
from catalog.rules import Rule
from tests.shared import current

GAMES = ["age-of-sigmar-4", "bolt-action-3", "wh40k-10e", "wh40k-11e-leaders"]


def texts_of(game):
    file = File(f"{game}.zip", current("games", f"{game}.zip").read_bytes())
    [dataset], _ = load_datasets([file], game)
    for root in (each.root for each in dataset.files):
        yield from root.itertext()
        yield from root.xpath("//modifier/@value | //@name")


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_no_mark_is_left_and_no_word_is_lost(game):
    texts = set(map(str, texts_of(game)))
    assert len(texts) > 500
    for text in texts:
        rule = Rule("", "", text, has_marks=True)
        for shown in (as_words(rule), html.fromstring(f"<div>{as_html(rule)}</div>").text_content()):
            assert "**" not in shown, text
            assert "^^" not in shown, text
            assert [*filter(str.isalnum, shown)] == [*filter(str.isalnum, text.replace("<br>", ""))]
