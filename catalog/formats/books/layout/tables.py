"""Reads a table's rows, whether bars, tabs, spaces or line ends part its cells."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from catalog.formats.books.guide import Guide
from catalog.formats.books.labels import FACINGS, field_of
from catalog.formats.books.layout.columns import Column, Role, is_for_weapons, is_head_word, read_head
from catalog.formats.books.layout.lines import Line
from catalog.formats.books.values import is_scrap, is_value, likeness, shape_of, tokens_of
from catalog.formats.books.words import key_of, prices_in, squeezed


@dataclass
class Row:
    """One model or weapon. `stats` are by facing, and those of no facing are under a blank."""

    name: str
    lines: list[Line]
    stats: dict[str, dict[str, str]] = field(default_factory=dict)
    traits: list[str] = field(default_factory=list)  # The cells, as printed.
    cost: str = ""
    count: str = ""
    facts: dict[str, str] = field(default_factory=dict)
    leads: bool = False
    is_unsure: bool = False  # Whether its values could belong to other columns.


@dataclass
class Table:
    lines: list[Line]
    rows: list[Row]
    for_weapons: bool


def table_at(lines: Sequence[Line], start: int, guide: Guide) -> tuple[Table, int] | None:
    """The table whose head is this line, and where it ends."""
    columns = read_head(lines[start].text, guide)
    if not columns or start + 1 == len(lines):
        return None
    table = Table([lines[start]], [], is_for_weapons([column.name for column in columns], guide))
    reader = _Reader(table, columns, guide)
    end = start + 1
    while end < len(lines) and reader.take(lines[end], lines[end + 1] if end + 1 < len(lines) else None):
        table.lines.append(lines[end])
        end += 1
    for row in table.rows:
        row.name, marks = re.subn(r"(?i)\s*\((?:\w+ )?leader\)", "", row.name)
        row.leads = bool(marks)
        if keywords := re.search(r"\s*\[([^\[\]]+)\]$", row.name):
            row.name, row.traits = row.name[: keywords.start()], [keywords[1].title(), *row.traits]
    return (table, end) if table.rows else None


class _Reader:
    def __init__(self, table: Table, columns: list[Column], guide: Guide) -> None:
        self.table, self.columns, self.guide = table, columns, guide
        self.is_barred = table.lines[0].is_row
        self.stats = sum(column.role is Role.STAT for column in columns)
        self.waiting: Line | None = None  # A name on a line of its own.

    def take(self, line: Line, following: Line | None) -> bool:
        if (
            line.level
            or line.depth
            or (self.is_barred and not line.is_row and not _facing_in(line.text.split()[:1]))
        ):
            return False
        if (
            (line.is_row or line.text.count("\t") > 2)
            and self.table.rows
            and is_scrap(line.text)
            and sum(map(is_value, line.text.split())) < 2
        ):
            self.table.rows[-1].traits.append(" ".join(line.text.split()))
            self.table.rows[-1].lines.append(line)
            return True
        if self._has_values(line):
            cells = line.text.split("\t")
            self._settle_name_column(cells)
            for each in _unstacked(cells):
                self._add(each, line)
            return True
        if read_head(line.text, self.guide) and following and self._has_values(following):
            return False
        return self._take_words(line, following)

    def _has_values(self, line: Line) -> bool:
        if re.match(r"[^\t:]{2,40}:(?:\s|$)", line.text) and field_of(line.text.partition(":")[0]):
            return False
        tokens = tokens_of(line.text)
        values = sum(likeness(token) for token in tokens)
        if line.is_row or line.text.count("\t") > 1:
            filled = [cell for cell in line.text.split("\t") if cell]
            return any(map(is_value, tokens)) and len(set(filled)) > 1 and len(filled) + values > 3
        if (line.text.endswith(".") and len(tokens) > self.stats + 8) or (
            prices_in(line.text) and values < self.stats
        ):
            return False
        words = " ".join(takewhile(lambda token: not is_value(token), tokens))
        if len(words.split()) > 6 or re.search(
            r"[a-z]{4}\. |\b(?:may|can|ha(?:s|ve)|is|are|gains?)\b", words
        ):
            return False  # A sentence.
        run = max(map(len, "".join("v" if likeness(token) else " " for token in tokens).split()), default=0)
        return run >= (2 if _facing_in(tokens[:1]) else max(2, self.stats / 2, self.stats - 3)) and values > 1

    def _take_words(self, line: Line, following: Line | None) -> bool:
        """A line with no values goes on the row above, names the row below, or heads some rows."""
        cells, rows = line.text.split("\t"), self.table.rows
        goes_on = (
            following is not None and self._has_values(following) and not read_head(line.text, self.guide)
        )
        if line.is_row and len(cells) > 1 and (not cells[0] or not cells[0][0].isupper()) and rows:
            rows[-1].name = f"{rows[-1].name} {cells[0]}".strip()
            self._wrap(rows[-1], " ".join(filter(None, cells[1:])), line)
        elif rows and rows[-1].traits and ":" not in line.text and _is_wrapped(rows[-1].traits[-1], line):
            self._wrap(rows[-1], line.text.strip(), line)
        elif (
            goes_on
            and len(line.text) < 60
            and not field_of(line.text.rstrip(":"))
            and "." not in line.text[-1:]
        ):
            self.waiting = line
        else:
            return False
        return True

    def _wrap(self, row: Row, text: str, line: Line) -> None:
        row.lines.append(line)
        if text and row.traits and (text[0].islower() or not re.search(r"[\d\")]$", row.traits[-1])):
            row.traits[-1] += f" {text}"
        elif text:
            row.traits.append(text)

    def _settle_name_column(self, cells: list[str]) -> None:
        first = self.columns[0]
        if self.table.rows or first.role is Role.NAME or likeness(tokens_of(" ".join(cells))[0]):
            return
        # The head has no word over the names, or one that we took for a stat's.
        values = sum(map(is_value, tokens_of(" ".join(cells))))
        has_cell = len(cells) == len(self.columns) or (len(cells) == 1 and values < self.stats)
        if has_cell and not self.guide.stat(first.name):
            self.columns[0] = Column(first.name, Role.NAME)
            self.stats -= first.role is Role.STAT
        elif not has_cell:
            self.columns.insert(0, Column("", Role.NAME))

    def _add(self, cells: list[str], line: Line) -> None:
        placed, is_unsure = self._place(cells)
        found = {column.role: text for column, text in placed if text}
        name, facing, rows = (
            found.get(Role.NAME, "").replace("\n", " "),
            found.get(Role.FACING, ""),
            self.table.rows,
        )
        if (
            facing
            and not _facing_in(facing.split())
            and not any(c.name for c, text in placed if text == facing)
        ):
            facing = ""
        if self.waiting and not name:
            name = self.waiting.text.strip()
        is_more = bool(rows and facing and facing.title() not in rows[-1].stats and len(rows[-1].stats) > 1)
        if is_more and squeezed(name) not in squeezed(rows[-1].name):
            rows[-1].name = f"{rows[-1].name} {name}".strip()  # It may run down beside the facings.
        elif not is_more:
            rows.append(Row(name, [self.table.lines[0], *filter(None, [self.waiting])], {"": {}}))
        self.waiting, row = None, rows[-1]
        row.lines += [] if line in row.lines else [line]
        row.is_unsure |= is_unsure
        is_faced = False
        for column, text in placed:
            is_faced |= column.role is Role.FACING and bool(facing)
            if column.role is Role.STAT and is_faced:
                row.stats.setdefault(facing.title(), {})[column.name] = " ".join(text.split())
            elif column.role is Role.STAT and text not in row.stats[""].get(column.name, "\t"):
                row.stats[""][column.name] = " ".join(f"{row.stats[''].get(column.name, '')} {text}".split())
            elif column.role is Role.STAT:
                row.stats[""].setdefault(column.name, "")
            elif column.role is Role.TRAITS and text and text not in row.traits:
                text = re.sub(r"(?<=[\d\"),])\n", ", ", text).replace("\n", " ")
                # A list that runs down beside the facings has a comma wherever a trait ends.
                is_broken = row.traits and re.search(r",.*[a-z]$", row.traits[-1]) and not is_scrap(text)
                row.traits.append(f"{row.traits.pop()} {text}" if is_broken else text)
            elif column.role is Role.FACT and text:
                row.facts[column.name] = text.replace("\n", ", ")
        row.cost, row.count = row.cost or found.get(Role.COST, ""), row.count or found.get(Role.COUNT, "")

    def _place(self, cells: list[str]) -> tuple[list[tuple[Column, str]], bool]:
        """Each column with its text, and whether that is unsure."""
        columns = self.columns
        while len(cells) > len(columns) and not cells[-1]:
            cells = cells[:-1]
        roles = [column.role for column in columns]
        is_short = len(cells) == len(columns) - 1 > 1 and roles[-1] is Role.TRAITS and likeness(cells[-1])
        if len(cells) == len(columns) or is_short:
            placed = list(zip(columns, [*cells, ""], strict=False))
            is_shifted = any(_facing_in([text]) and column.role is not Role.FACING for column, text in placed)
            stats = [text for column, text in placed if column.role is Role.STAT]
            # A scanner runs two cells together, and leaves the next one empty.
            is_run = "" in stats and any(sum(map(is_value, tokens_of(text))) > 1 for text in stats)
            is_run |= (
                stats[:1] == [""]
                and " " in cells[0]
                and is_value(cells[0].split()[-1])
                and not cells[0][-1].isalpha()
                and self.table.for_weapons
            )
            if (
                is_run
                and not is_shifted
                and not _facing_in([dict(placed).get(Column("Facing", Role.FACING), "-")])
            ):
                return self._place([" ".join(cells)])[0], True
            if (self.table.for_weapons and not is_run) or not (is_shifted or is_run):
                return placed, False
        tokens = [token for cell in cells for token in (tokens_of(cell) if likeness(cell) < 1 else [cell])]
        facing = next((index for index, token in enumerate(tokens) if _facing_in([token])), None)
        if facing is None or self.table.for_weapons or not any(map(is_value, tokens[facing:])):
            placed, is_unsure = self._align(
                tokens, [each for each in columns if each.role is not Role.FACING]
            )
            return placed, is_unsure
        at = roles.index(Role.FACING) if Role.FACING in roles else self._first_faced(tokens[facing + 1 :])
        before, after = columns[:at], [each for each in columns[at:] if each.role is not Role.FACING]
        has_own = any(map(is_value, tokens[:facing]))
        first, one = self._align(tokens[:facing], before) if has_own else ([], False)
        if not has_own and facing:
            first = [(Column("", Role.NAME), " ".join(tokens[:facing]))]
        rest, other = self._align(tokens[facing + 1 :], after)
        return [*first, (Column("Facing", Role.FACING), tokens[facing]), *rest], one or other

    def _first_faced(self, after: list[str]) -> int:
        values = next((index for index, token in enumerate(after) if not is_value(token)), len(after))
        places = [index for index, column in enumerate(self.columns) if column.role is Role.STAT]
        return places[-min(values, len(places))]

    def _align(self, tokens: list[str], columns: list[Column]) -> tuple[list[tuple[Column, str]], bool]:
        """Slides the columns of figures along the words, to where they fit best."""
        figures = [column for column in columns if column.role in (Role.STAT, Role.COST, Role.COUNT)]
        tail = next((column for column in columns if column.role in (Role.TRAITS, Role.FACT)), None)
        is_named = bool(columns) and columns[0].role is Role.NAME
        is_wordy = bool(figures) and key_of(figures[-1].name) == "type" and not tail
        starts = range(len(tokens)) if is_named else range(1)
        fits = sorted(((self._fit(tokens, start, figures), start) for start in starts), reverse=True)
        start = fits[0][1] if fits else 0
        values = tokens[start : start + len(figures)]
        while values and not is_wordy and not likeness(values[-1]):
            values.pop()
        rest = " ".join(tokens[start + len(values) :])
        if is_wordy and len(values) == len(figures):
            values[-1], rest = f"{values[-1]} {rest}".strip(), ""
        placed = [(Column("", Role.NAME), " ".join(tokens[:start]))]
        placed += zip(figures, values + [""] * len(figures), strict=False)
        placed.append((tail or Column("", Role.TRAITS), rest))
        is_close = len(fits) > 1 and fits[0][0] - fits[1][0] < 0.15
        return placed, len(values) < len(figures) or is_close

    def _fit(self, tokens: list[str], start: int, figures: list[Column]) -> float:
        score = 0.0
        for column, token in zip(figures, tokens[start:], strict=False):
            shapes = self.guide.shapes.get((self.table.for_weapons, squeezed(column.name)), Counter())
            above = (
                stats.get(column.name, "") for row in self.table.rows[-5:] for stats in row.stats.values()
            )
            is_usual = shape_of(token) in shapes or shape_of(token) in map(shape_of, above)
            is_usual |= key_of(column.name) == "range" and token.endswith('"')
            score += likeness(token) + 0.4 * is_usual
        after = tokens[start + len(figures) : start + len(figures) + 2]
        score -= 0.5 * (
            bool(after) and is_value(after[0]) and (len(after) == 1 or not after[0].endswith('"'))
        )
        before = tokens[start - 1] if start else ""
        return (
            score
            - (0.3 if before.isdecimal() else likeness(before))
            - 0.35 * (not start and not self.waiting)
        )


def _facing_in(words: list[str]) -> bool:
    return bool(words) and all(key_of(part) in FACINGS for word in words for part in word.split("/"))


def _is_wrapped(above: str, line: Line) -> bool:
    is_open = above.endswith((",", "/", " or", " and")) or above.count("(") > above.count(")")
    return is_open or (not line.after_gap and (line.text[0].islower() or line.text[0] in "\t("))


def _unstacked(cells: list[str]) -> Iterator[list[str]]:
    """A scanner may put all the facings in one row, stacked in their cells."""
    at = next(
        (index for index, cell in enumerate(cells) if len(cell.split()) > 1 and _facing_in(cell.split())),
        None,
    )
    if at is None:
        yield cells
        return
    count = len(cells[at].split())
    for turn in range(count):
        parts = [cell.split() if index >= at else [] for index, cell in enumerate(cells)]
        yield [
            words[turn]
            if len(words) == count and (index == at or is_value(words[turn]))
            else ""
            if turn
            else cell
            for index, (cell, words) in enumerate(zip(cells, parts, strict=True))
        ]


def with_rows_joined(lines: list[Line], guide: Guide) -> Iterator[Line]:
    """Copying from a PDF often gives a table with each cell on a line of its own."""
    index = 0
    while index < len(lines):
        end = index
        while end < len(lines) and end - index < 20 and is_head_word(lines[end].text, guide):
            end += 1
        if end - index > 1 and field_of(lines[index].text) and is_head_word(lines[index + 1].text, guide):
            is_titled = key_of(lines[index].text) == key_of(lines[index + 1].text) or lines[index].level
            end = index if is_titled else end
        if end - index < 3 or not any(is_value(line.text) for line in lines[end : end + 3]):
            yield lines[index]
            index += 1
            continue
        head = _joined(lines[index:end])
        yield head
        columns = read_head(head.text, guide)
        has_traits = any(column.role is Role.TRAITS for column in columns)
        index = end
        while row := _cells_of_row(lines, index, has_traits, len(columns)):
            yield _joined(row)
            index += len(row)


def _cells_of_row(lines: list[Line], start: int, has_traits: bool, width: int) -> list[Line]:
    def is_cell(index: int) -> bool:
        return index < len(lines) and bool(likeness(lines[index].text) or _facing_in([lines[index].text]))

    def is_words(index: int) -> bool:
        text = lines[index].text if index < len(lines) else ":"
        return not (is_cell(index) or ":" in text or field_of(text) or len(text) > 70 or lines[index].level)

    end = start + is_words(start)
    if not is_cell(end):
        return []
    end += 1
    while (
        is_cell(end)
        and end - start < width
        and not (_facing_in([lines[end].text]) and end - start < 5 and _facing_in([lines[start].text]))
    ):
        end += 1
    # Words before the next row's values are its name, unless that row is only another facing.
    names_next = is_cell(end + 1) and not _facing_in([lines[end + 1].text])
    if (has_traits or end - start == width - 1) and is_words(end) and not names_next:
        end += 1
    return lines[start:end]


def _joined(cells: list[Line]) -> Line:
    texts = [cell.text for cell in cells]
    return replace(cells[0], text="\t".join(texts), printed="   ".join(texts), level=0)
