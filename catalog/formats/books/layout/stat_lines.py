"""Stats that are printed in a line, each after its name."""

import re

from catalog.formats.books.guide import Guide
from catalog.formats.books.labels import field_of
from catalog.formats.books.layout.columns import is_for_weapons, is_head_word, is_stat_name
from catalog.formats.books.layout.lines import Line
from catalog.formats.books.layout.tables import Row, Table
from catalog.formats.books.values import likeness, tokens_of
from catalog.formats.books.words import is_title_case, prices_in, trimmed


def stats_in(text: str, line: Line, guide: Guide) -> Table | None:
    """Words before them are a name, and those after them are traits."""
    if len(text) > 300 or not re.search(r"\d", text):
        return None
    # Such as M4 or Ld7, where the game has that stat.
    spaced = re.sub(
        r"\b([A-Za-z]{1,3})(?=\d)", lambda each: each[0] + " " * (bool(guide.stat(each[0]))), text
    )
    tokens = tokens_of(
        re.sub(r"(?<=[A-Za-z])\s?[:=]|[;|•·]|,(?=\s[A-Za-z]+[\s:])", lambda each: f" {each[0]} ", spaced)
    )
    stats: dict[str, str] = {}
    first = index = end = 0
    while index < len(tokens):
        name, at = _stat_at(tokens, index, guide)
        if name and name not in stats:
            first = first if stats else index
            stats[name], index = tokens[at].rstrip(",."), at + 1
            end = index
        elif stats and tokens[index] not in ";|•·,/":
            if len(stats) > 1 or tokens[index].startswith("("):
                break
            stats, index = {}, index + 1
        else:
            index += 1
    before = trimmed(" ".join(tokens[:first]).replace(" :", ":")).strip("( ")
    after = trimmed(" ".join(tokens[end:]).replace(" :", ":")).strip(";|•·,) ")
    known = sum(is_stat_name(name, guide) for name in stats)
    is_alone = (
        len(stats) == 1
        and not before
        and "".join(tokens[end : end + 1])[:1] in ("", "(")
        and ":" in text
        and not (field_of(next(iter(stats))) and not guide.stat(next(iter(stats))))
    )
    is_sentence = len(before.split()) > 6 or re.search(
        r"(?i)\b(?:may|can|ha(?:s|ve)|gains?|gives?|with|is|are)\b", before
    )
    if is_sentence or not (len(stats) > 2 or known > 1 or is_alone) or prices_in(before):
        return None
    name = "" if field_of(before) else before
    traits = [re.sub(r"^[\w ]{3,20}:\s*", "", after).lstrip("(")] if after else []
    return Table([line], [Row(name, [line], {"": stats}, traits)], is_for_weapons(list(stats), guide))


def _stat_at(tokens: list[str], index: int, guide: Guide) -> tuple[str, int]:
    """The name of the stat that starts here, and where its value is."""
    for size in (3, 2, 1):
        name, at = " ".join(tokens[index : index + size]), index + size
        has_colon = tokens[at : at + 1] in ([":"], ["="])
        at += has_colon
        if at >= len(tokens) or not re.fullmatch(r"[A-Za-z][A-Za-z .]*", name):
            continue
        is_known = is_stat_name(name, guide)
        if field_of(name) and not is_known:
            continue
        is_free = has_colon and is_title_case(name) and (size == 1 or (size == 2 and not index))
        is_word = has_colon and is_known and tokens[at + 1 : at + 2] in ([";"], [","], ["|"])
        if (is_known or is_free or (size == 1 and is_head_word(name, guide))) and (
            likeness(tokens[at].rstrip(".")) > (0 if has_colon or (guide.stat(name) and index > 3) else 0.5)
            or is_word
            or (is_known and index > 3 and tokens[at] in ("l", "I"))
        ):
            return guide.stat(name) or name, at
    return "", index


def join_stats(above: Table, more: Table, guide: Guide) -> bool:
    """Joins stats that go on in the next line."""
    row, added = above.rows[-1], more.rows[0]
    if added.name or row.traits or len(above.rows) > 1 or set(row.stats[""]) & set(added.stats[""]):
        return False
    if len(added.stats[""]) > 2 and above.for_weapons != more.for_weapons:
        return False
    row.stats[""] |= added.stats[""]
    row.traits, row.lines, above.lines = added.traits, row.lines + more.lines, above.lines + more.lines
    above.for_weapons = is_for_weapons(list(row.stats[""]), guide)
    return True
