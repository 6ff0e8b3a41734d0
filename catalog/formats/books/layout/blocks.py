"""Sorts lines into titles, labelled facts, tables and prose, and mends the lines that a page broke."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from catalog.formats.books.guide import Guide
from catalog.formats.books.labels import Field, field_of, field_of_phrase, kind_of, split_title
from catalog.formats.books.layout.columns import is_stat_name
from catalog.formats.books.layout.lines import Line
from catalog.formats.books.layout.stat_lines import join_stats, stats_in
from catalog.formats.books.layout.tables import Table, table_at, with_rows_joined
from catalog.formats.books.values import is_scrap
from catalog.formats.books.words import is_title_case, key_of, prices_in, trimmed, without

_LONGEST_BLOCK = 6000
_FULL_LINE = 42  # A line as long as this may have been broken by its column.
_OPEN_END = re.compile(
    r"(?i)(?:[,&(+/]|\b(?:and|or|with|an?|the|of|for|to|at|may|can|one|two|his|its|by|per))$"
)
_BARE_LABEL = re.compile(
    r"^(Composition|Team|Weapons|Equipment|Wargear|Options|Special Rules) (?=[-•A-Z\d])(?!Team)"
)
_LISTS = (Field.EQUIPMENT, Field.MODELS, Field.OPTIONS, Field.RULES, Field.TRAITS, Field.TEXT, Field.STATS)


@dataclass
class Title:
    """A short line that may be a heading, a name, or one item of a list."""

    lines: list[Line]
    text: str


@dataclass
class Fact:
    lines: list[Line]
    text: str
    field: Field
    label: str
    scrap: str = ""  # What stood before the label.


@dataclass
class Prose:
    lines: list[Line]
    text: str

    @property
    def depth(self) -> int:
        return self.lines[0].depth


Block = Title | Fact | Prose | Table


def read_blocks(lines: list[Line], guide: Guide) -> list[Block]:
    lines = list(with_rows_joined(lines, guide))
    blocks: list[Block] = []
    index = 0
    while index < len(lines):
        line, last = lines[index], blocks[-1] if blocks else None
        if found := table_at(lines, index, guide):
            blocks.append(found[0])
            index = found[1]
            continue
        index += 1
        if index < len(lines) and (facts := _facts_under_heads(line, lines[index])):
            blocks += facts
            index += 1
            continue
        read = list(_read_line(_with_colon(line, last), guide))
        if isinstance(last, Table) and isinstance(read[0], Table) and join_stats(last, read[0], guide):
            read.pop(0)
        elif isinstance(last, Table) and _is_weapons_note(last, read[0]):
            last.rows[0].traits.append(line.text.partition(":")[2])
            last.rows[0].lines.append(line)
            last.lines.append(line)
            continue
        elif (
            last
            and not isinstance(last, Table)
            and (_ends_a_name(last, line, guide) or _goes_on(last, read[0], line, lines[index : index + 1]))
        ):
            last = blocks[-1] = Prose(last.lines, last.text) if isinstance(last, Title) else last
            last.text = _joined(last.text, line.text)
            last.lines.append(line)
            if isinstance(last, Fact) and ":" in line.text:
                blocks[-1:] = _with_further_labels(last, guide)
            continue
        blocks += read
    return blocks


def _is_weapons_note(table: Table, block: Block) -> bool:
    is_note = isinstance(block, Fact) and key_of(block.label) in ("note", "trait") and bool(block.text)
    return is_note and table.for_weapons and len(table.rows) == 1 and not table.rows[0].traits


def _ends_a_name(last: Title | Fact | Prose, line: Line, guide: Guide) -> bool:
    start = re.split(r",|\band\b|\bwith\b", last.text[-60:])[-1]
    is_broken = isinstance(last, Fact) and start.strip() and not line.depth
    return bool(is_broken and guide.known("weapons", f"{start} {line.text.partition(',')[0]}"))


def _with_colon(line: Line, last: Block | None) -> Line:
    """Copied from a table of labels and values, a line has only a space between the two."""
    is_among_labels = isinstance(last, Fact) or (last is not None and last.lines[0].depth)
    if not is_among_labels or line.after_gap or line.level or line.depth or ":" in line.text:
        return line
    return replace(line, text=_BARE_LABEL.sub(r"\1: ", line.text))


def _with_further_labels(fact: Fact, guide: Guide) -> list[Block]:
    """Labels that were run together may be broken anywhere."""
    first, *more = _facts_in(f"{fact.label}: {fact.text}", fact.lines[-1], guide) or [fact]
    fact.text = first.text if more and isinstance(first, Fact) else fact.text
    return [fact, *more]


def _read_line(line: Line, guide: Guide) -> Iterator[Block]:
    cells = list(dict.fromkeys(filter(None, line.text.replace("\n", " ").split("\t"))))
    text = "\t".join(cells) if line.is_row else line.text.strip()
    if len(cells) > 1 and (field_of(cells[0]) or is_stat_name(cells[0], guide)) and not prices_in(cells[0]):
        is_priced_name = (
            line.text.count("\t") == 1 and ".." in line.printed and field_of(cells[0]) != Field.COST
        )
        if not is_priced_name:
            text = "\t".join(
                f"{cell.rstrip(':')}:" if _is_label(cells, at) else cell for at, cell in enumerate(cells)
            )
    if table := stats_in(text, line, guide):
        yield table
    elif facts := _facts_in(text, line, guide):
        yield from facts
    elif (
        (prices := prices_in(text, guide.costs)) and not line.depth and _is_only_price(text, prices[0].start)
    ):
        yield Fact([line], text, Field.COST, "")
    else:
        yield Title([line], text) if _is_title(text, line, guide) else Prose([line], text)


def _is_label(cells: list[str], at: int) -> bool:
    return not at or (at % 2 == 0 and at + 1 < len(cells) and bool(field_of(cells[at])))


def _is_only_price(text: str, start: int) -> bool:
    before = re.sub(r"(?i)^\d+ (?:models?|men|figures)\b", "", text[:start])
    return not trimmed(before).strip("([") and len(text) < 60 and not text.startswith("+")


def _is_title(text: str, line: Line, guide: Guide) -> bool:
    if line.level:
        return len(text) < 140
    if line.depth or len(text) > 110 or (text.endswith((",", ".", "!", "?")) and not prices_in(text[-12:])):
        return False
    if split_title(text)[0]:
        return len(text.split()) < 11
    prices = prices_in(text, guide.costs)
    name = without(text[: prices[0].start]) if prices else text.rstrip(":")
    name = re.sub(r"\([^()]*\)?", "", name).strip()
    if prices and (re.search(r"\b(?:for|at)$", name) or re.search(r"\.\s+\w", text[prices[0].end :])):
        return False
    if ":" in name or not 0 < len(name.split()) < 11 or re.search(r"(?i)\b(?:may|can|must|are|is)\b", name):
        return False
    return is_title_case(name) or (len(name.split()) < 6 and name[0].isupper() and "," not in name)


def _facts_in(text: str, line: Line, guide: Guide) -> list[Block]:
    """A line may hold several labels, and a title before them."""
    if split_title(text)[0] and not field_of(text.partition(":")[0]):
        return []
    labels = [
        label
        for colon in list(re.finditer(r":(?!\d\b)|:(?<=[a-z]:)", text[:400]))[:8]
        if (label := _label_before(text, colon.start()))
    ]
    if not labels:
        # With no colon, a label is known by its plain value.
        found = re.fullmatch(
            r"([A-Z][A-Za-z ]{3,23}?)\s*(?:\s[-–—]\s|[;.=]\s|\s(?=[\dlI]\d|[A-Z]$|.*\d ?pts))\s*(\S.{0,200})",
            text,
        )
        field = found and not line.depth and field_of(found[1])
        if (
            found
            and field
            and (field is Field.COST or not prices_in(text))
            and (field not in _LISTS or found.start(2) - found.end(1) > 1)
        ):
            return [Fact([line], found[2], field, found[1])]
        return []
    before = text[: labels[0][0]].strip(" \t,;|–—-")
    is_titled = bool(before) and not is_scrap(before)
    if is_titled and not (_is_title(before, line, guide) and labels[0][2] not in _LISTS):
        return []
    # Within a list or a text, a later colon belongs to it, unless a sentence or a cell ends there.
    kept = labels[:1]
    for label in labels[1:]:
        if kept[-1][2] not in (Field.OPTIONS, Field.RULES, Field.TEXT) or re.search(
            r"[.\t]\s*$", text[: label[0]]
        ):
            kept.append(label)
    ends = [label[0] for label in kept[1:]] + [len(text)]
    facts = [
        Fact(
            [line],
            re.sub(r"^\s*[-–*]\s+(?=[A-Z])", "", text[colon + 1 : end]).strip(
                " \t|•·" + ",;" * (end < len(text))
            ),
            field,
            text[start:colon],
        )
        for (start, colon, field), end in zip(kept, ends, strict=True)
    ]
    facts[0].scrap = "" if is_titled else before
    return [Title([line], before), *facts] if is_titled else [*facts]


def _label_before(text: str, colon: int) -> tuple[int, int, Field] | None:
    words = list(re.finditer(r"[^\s,;|]+", text[:colon]))
    for word in words[-4:]:
        label = text[word.start() : colon]
        is_start = word is words[0]
        if (is_start or label[0].isupper()) and "\t" not in label and (field := field_of(label)):
            # The last word of a rule's name is no label, as in "Heavy Weapon:".
            before = text[: word.start()]
            if (
                is_start
                or (field is Field.COST and key_of(label) != "value")
                or ":" in before
                or is_scrap(before)
                or re.search(r"(?:\t|\d|\)|p(?:oin)?ts\.?|[–—|-])\s*$", before)
            ):
                return word.start(), colon, field
    field = field_of_phrase(text[:colon]) if len(words) < 14 and not re.search("[:.]", text[:colon]) else None
    return (0, colon, field) if field else None


def _facts_under_heads(head: Line, values: Line) -> list[Block]:
    labels, cells = head.text.split("\t"), values.text.split("\t")
    fields = [field_of(label.rstrip(":")) for label in labels]
    if len(labels) < 2 or len(labels) != len(cells) or not all(fields) or Field.OPTIONS in fields[:1]:
        return []
    if fields[0] is Field.EQUIPMENT and Field.COST in fields:
        return []  # A price list.
    return [
        Fact([head, values], cell.replace("\n", ", "), field, label)
        for label, field, cell in zip(labels, fields, cells, strict=True)
        if field
    ]


def _goes_on(last: Title | Fact | Prose, block: Block, line: Line, below: list[Line]) -> bool:
    above = last.lines[-1]
    if line.level or line.is_row or len(last.text) > _LONGEST_BLOCK:
        return False
    is_price = isinstance(block, Fact) and not block.label
    if isinstance(last, Fact) and not last.text:
        is_plain = isinstance(block, Title | Prose) or is_price
        return (
            is_plain
            and last.field not in _LISTS
            and (not line.depth or last.field in (Field.TYPE, Field.COST))
        )
    if line.depth or above.level or above.is_row:
        return False
    if last.text.endswith(":") and re.fullmatch(r"\d{4}\.?", line.text):
        return True
    is_open = bool(_OPEN_END.search(last.text[-12:])) or (
        last.text.count("(") > last.text.count(")") and not line.after_gap
    )
    is_open &= not (last.text.endswith(("+", " A")) and not last.text.endswith(" +"))
    if isinstance(block, Table) or (isinstance(block, Fact) and not is_price):
        is_in_brackets = last.text.count("(") > last.text.count(")") and ")" in line.text.partition("(")[0]
        is_unfinished = isinstance(last, Prose) and not last.text.endswith((".", "!", "?"))
        return is_in_brackets or (is_unfinished and line.text[0].islower())
    if isinstance(last, Title) and last.text.endswith(":"):
        return False
    if isinstance(last, Title):
        return (line.text[0].islower() and not line.after_gap and not is_title_case(last.text)) or (
            is_open and not is_price
        )
    if is_open or (line.text[0].islower() and (not last.text.endswith(":") or above.text == last.text)):
        return True
    if last.text.endswith((".", "!", "?", ":", '."', ".)")) or line.after_gap:
        return _is_same_paragraph(last, block, line)
    is_only_price = not trimmed(
        without(line.text, *((each.start, each.end) for each in prices_in(line.text)))
    )
    if line.text[0] == "(" or (is_only_price and (isinstance(last, Prose) or not is_price)):
        return True
    if isinstance(last, Fact) and last.field in (Field.DETACHMENTS, Field.FACTION, Field.OPEN_TO):
        return (
            len(above.text) >= _FULL_LINE
            and bool(re.search(r",| and |\.$", line.text))
            and len(line.text) < 60
        )
    if isinstance(block, Title) and _stands_alone(line, below):
        return False
    if (
        line.text.endswith(".")
        and len(above.text) >= _FULL_LINE
        and (len(line.text.split()) < 4 or isinstance(block, Title))
    ):
        return True
    if (
        last.text.startswith("+")
        or prices_in(last.text[-24:])
        or re.match(r"[A-Z][\w' -]{2,30}:\s", line.text)
    ):
        return False
    return (
        len(above.text) >= _FULL_LINE
        and (isinstance(last, Prose) or last.field in _LISTS)
        and not (isinstance(block, Title) and prices_in(line.text) and isinstance(last, Fact))
    )


def _stands_alone(line: Line, below: list[Line]) -> bool:
    """Whether a short line is a heading, and not the end of the full line above."""
    text = below[0].text if below else ""
    label = field_of(re.split(r"[:\t]", text)[0])
    is_over_entry = label in (Field.FACTION, Field.TYPE, Field.COST, Field.YEAR) or (
        len(text) > _FULL_LINE and not label and ":" not in text
    )
    is_heading = field_of(line.text.rstrip(":")) or kind_of(line.text) or split_title(line.text)[0]
    return bool(is_heading or is_over_entry) or (line.text.isupper() and len(line.text) > 4)


def _is_same_paragraph(last: Prose | Fact, block: Block, line: Line) -> bool:
    """A paragraph or a list's item may go on with a new sentence."""
    hangs = line.printed[:1].isspace() or (
        len(last.lines[-1].text) >= _FULL_LINE and not prices_in(line.text)
    )
    is_labelled = re.match(r"[A-Z][\w' -]{2,30}:\s|\d", line.text)
    is_text = last.lines[0].depth or (isinstance(last, Prose) and not last.text.endswith(":"))
    return bool(is_text and hangs and not line.after_gap and isinstance(block, Prose) and not is_labelled)


def _joined(text: str, more: str) -> str:
    more = more.strip()
    if re.search(r"[a-z]{2}-$", text[-3:]) and more[0].islower():
        is_compound = re.search(
            r"(?i)\b(?:anti|non|semi|half|one|two|twin|hull|turret|pintle|co|forward|rear)-$", text[-12:]
        )
        return (text if is_compound else text[:-1]) + more
    return f"{text} {more}".strip()
