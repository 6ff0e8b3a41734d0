import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catalog.formats.rich_text import MOST_COLUMNS, PipeTable, parse, plain


def styled(spans):
    """Such as `a {bc:Hero}`, for bold small capitals."""
    styles = ("b" * span.bold + "i" * span.italic + "c" * span.small_caps for span in spans)
    return "".join(f"{{{s}:{span.text}}}" if s else span.text for s, span in zip(styles, spans, strict=True))


def read(text):
    return [
        [list(map(styled, row)) for row in block.rows] if isinstance(block, PipeTable) else styled(block)
        for block in parse(text)
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a **b** *c* ^^d^^", "a {b:b} {i:c} {c:d}"),
        ("**^^Owl^^** ^^**Owl**^^ ***both***", "{bc:Owl} {bc:Owl} {bi:both}"),
        ("**Anti-^^Owl^^ (+1)**", "{b:Anti-}{bc:Owl}{b: (+1)}"),
        ("*Note: an **^^Owl^^** flies.*", "{i:Note: an }{bic:Owl}{i: flies.}"),
        ("***Swoop*:** go", "{bi:Swoop}{b::} go"),
        # CommonMark would print these marks.
        ("an ^^**Owl^^** unit", "an {bc:Owl} unit"),
        ("**Effect: **go", "{b:Effect: }go"),
        ("non-**[LOUD]**s", "non-{b:[LOUD]}s"),
        ("**two\nlines**", "{b:two\nlines}"),
        # Slips.
        ("an **^^Owl^^* unit", "an {bc:Owl} unit"),
        ("an **^Owl^^** unit", "an {bc:Owl} unit"),
        ("the **[LOUD]* ability", "the {b:[LOUD]} ability"),
        ("a **Sword, it has **Reach**.", "a Sword, it has {b:Reach}."),
        ("it has **^^Reach.\nAnd **Speed**.", "it has Reach.\nAnd {b:Speed}."),
        ("4+**", "4+*"),
        ("a<br>b<BR/>c<br />\nd", "a\nb\nc\nd"),
        (r"\*not italic\*", "*not italic*"),
    ],
)
def test_marks_become_styles(text, expected):
    assert read(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "*",
        "2*D6 or 3*D6, and 2 * 3 * 4",
        "4+* (5+*) and (6+*)",
        "*Only in cover\nSave 4+*",
        "- Scouts*\n- Guards*\n\n*If they have pistols.",
        "  Choose:\n\n\n* one\n* two  ",
        "2^3, snake_case_name, _this_, `that`, a\\b, &amp; # 1. >",
        "<b>x</b> <FACTION> <script>alert(1)</script>*",
        "[a](https://example.org) ![b](c.png) <https://example.org>*",
        "this | that\nhere | there",
        "a | b\n--|--\n1 | 2 | 3",
        "\n".join(["|".join("a" * (MOST_COLUMNS + 1))] * 2),
    ],
)
def test_all_else_is_left_as_it_was_written(text):
    assert (read(text), plain(text)) == ([text], text)


@pytest.mark.parametrize(
    "table",
    [
        "| D6 | Hits | Then |\n|:--|--:|---|\n| 1 | **2** | a<br>b |",
        "D6 | Hits | Then\r\n--- | --- | ---\r\n1 | **2** | a<br>b",
        "**D6 | Hits | Then**\n1 | **2** | a<br>b",
    ],
)
def test_a_pipe_table_is_a_table_with_or_without_blank_lines_around_it(table):
    for gap in ("\n", "\n\n"):
        text = f"Roll:{gap}{table}{gap}Then *stop*."
        assert read(text) == ["Roll:", [["D6", "Hits", "Then"], ["1", "{b:2}", "a\nb"]], "Then {i:stop}."]
        assert plain(text) == "Roll:\nD6 | Hits | Then\n1 | 2 | a\nb\nThen stop."


@settings(max_examples=400)
@given(st.lists(st.sampled_from([*"*^|-ab4 .\n", "**", "^^", "<br>", "\n-|-\n"]), max_size=20).map("".join))
def test_no_mark_is_left_and_no_word_is_lost(text):
    left = plain(text)
    assert "**" not in left
    assert "^^" not in left
    assert list(filter(str.isalnum, left)) == list(filter(str.isalnum, text.replace("<br>", "")))
