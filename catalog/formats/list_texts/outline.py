"""Tells a list as text from a file, and lays its lines out as a tree. It knows layouts, and no game."""

import re
from collections.abc import Container
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto

from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.archives import is_zip
from catalog.formats.battlescribe.kinds import HEAD, kind_of
from catalog.formats.list_texts import own_layout, sheet_layout
from catalog.formats.list_texts.items import Cost, Head, costs_in, head_of
from catalog.formats.list_texts.lines import Line, Role, clean_lines, is_unfinished, rejoined
from catalog.formats.text_files import decode, printable
from catalog.rules import bounds

LONGEST_TEXT = 100_000
MOST_LINES = 3000
MOST_COMMAS = 8000  # Each may part two picks.
_DEEPEST = 8

# A list file or a pack has these fields at the margin. Our own text has "Game:" too, and its mark.
_FIELD = re.compile(rb"(?im)^ {0,4}[\"']?(?:format[\"']? *:|forces[\"']? *: *(?:$|[\[#\r]))")
_MARKUP = re.compile(rb"\{|\[\s*[\[{\]\"]|<(?![@#:])|%PDF|%YAML|\w+: [\[&]")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # Chats show a terminal's colours in a code fence.
_FOOTER = re.compile(
    r"(?i)(?:created|exported|generated|made|built) (?:with|by|using)\b|(?:app|data)(?: version)?: ?v?\d|\W*https?://\S+$"
)
_TOTAL = re.compile(
    r"(?i)(?:(?:army|list|roster) )?total(?: army)?(?: points| pts| cost)? ?[:=-]? ?[\[(]?(?=\d)"
    r"|(?=\d[\d,.]*(?: ?/ ?\d[\d,.]*)? ?(?:pts|points)$)"
)
_LIMIT = re.compile(r"(?i)points? limit ?: ?(?=\d)")
_FORCE = re.compile(r"(?:#+ )?\+\+ ?(.+?) ?\+\+(.*)")
_HEADING = re.compile(r"\+ (.+) \+(?: \[.*)?$|#+ (.+)|(?:={2,}|-{2,}) ?(.+?) ?(?:={2,}|-{2,})$")
_CHARACTER = re.compile(r"(?i)char\d+ ?: ?")
_SHARE = re.compile(r"(?i)\d{1,4} with ")
_COUNTED = re.compile(r"\d{1,4} ?[xX×] ")
_LABELLED = re.compile(r"[^\W\d][^:,()\[\]]{1,30}:")
_OF_A_UNIT = re.compile(
    r"(?i)(?:enhancements?|wargear|selections|attached (?:as|to)|leading|led by|categories|rules) ?:"
)


class Layout(Enum):
    OTHER = auto()
    SHEET = auto()
    SHORT = auto()
    LONG = auto()

    @property
    def is_exact(self) -> bool:
        return self in (Layout.SHORT, Layout.LONG)


@dataclass(frozen=True)
class ListText:
    source: str
    # Its lines as they stand and, where they may have been wrapped, joined up in other ways.
    outlines: tuple[list[Line], ...]
    layout: Layout = Layout.OTHER
    name: str = ""
    stated: Cost | None = None
    game: str = ""  # Its name, where the layout has a place for it.
    revision: str = ""
    counts_each: bool = False  # Whether "2x Model: 2x Gun" is two guns for each model, and not in all.

    @property
    def total(self) -> Decimal | None:
        return self.stated.amount if self.stated else None


def is_list_text(data: bytes) -> bool:
    head = data[:HEAD].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if not head.strip(b"#") or is_zip(data) or kind_of(data) or _MARKUP.match(head):
        return False
    return not _FIELD.search(data[: 4 * LONGEST_TEXT].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe"))


def read_text(data: bytes | str, file: str = "") -> ListText:
    try:
        is_too_long = len(data) > 4 * LONGEST_TEXT  # No character takes more bytes.
        source = (
            "" if is_too_long else printable(_COLOUR.sub("", data if isinstance(data, str) else decode(data)))
        )
        if is_too_long or len(source) > LONGEST_TEXT:
            raise BadInputError(f"the text is too long: a list may have at most {LONGEST_TEXT:,} characters")
        lines = clean_lines(source)
        if sum(line.text.count(",") for line in lines) > MOST_COMMAS:
            raise BadInputError(f"the text is too long: a list may have at most {MOST_COMMAS:,} commas")
        if len(lines) > MOST_LINES:
            raise BadInputError(f"the text is too long: a list may have at most {MOST_LINES:,} lines")
        if all(line.role is Role.ASIDE for line in lines):
            raise BadInputError("there is no list in this text")
    except BadInputError as error:
        raise error.in_file(file) from None
    if mark := own_layout.mark_in(lines):
        outlines = tuple(own_layout.outlines(lines, mark.is_long))
        layout = Layout.LONG if mark.is_long else Layout.SHORT
        return ListText(source, outlines, layout, *own_layout.title_of(outlines[0]), mark.game, mark.revision)
    if sheet := sheet_layout.read_sheet(lines):
        return ListText(
            source, (sheet.lines,), Layout.SHEET, sheet.name, sheet.total, sheet.game, sheet.revision
        )
    outlines = tuple(
        _nested(_with_roles(rejoined(lines, each))) for each in (_surely_goes_on, _seems_to_go_on)
    )
    name, stated = _title_and_total(outlines[0])
    counts_each = any(line.text.startswith("## ") for line in lines)
    return ListText(source, outlines, Layout.OTHER, name, stated, counts_each=counts_each)


def _starts_a_line(line: Line) -> bool:
    text = line.text
    return bool(
        line.bullet
        or line.role is Role.ASIDE
        or text[0] in "+#&"
        or any(each.match(text) for each in (_FOOTER, _TOTAL, _CHARACTER, _SHARE, _OF_A_UNIT))
    )


def _surely_goes_on(last: Line, line: Line, is_full: bool) -> bool:
    if last.text.startswith("++ ") and last.text.count("++") == 1:
        return "++" in line.text and not line.text.startswith("++ ")
    is_in_header = last.text[:2] in ("+ ", "& ") and not last.text.endswith("+")
    if is_in_header and line.text[:1] not in "+&" and (is_unfinished(last.text) or last.text.endswith("-")):
        return True
    if _starts_a_line(line):
        return False
    head, is_priced = head_of(line.text), bool(head_of(last.text).costs)
    if head.costs and not head.name:
        return not is_priced and line.text[0] in "(["
    if is_full and not (is_priced or head.costs) and (is_in_header or _FOOTER.match(last.text)):
        return True
    return is_unfinished(last.text) and not (head.costs and is_priced and "," not in head.name)


def _seems_to_go_on(last: Line, line: Line, is_full: bool) -> bool:
    if _surely_goes_on(last, line, is_full):
        return True
    if not is_full or _starts_a_line(line) or (line.column and _COUNTED.match(line.text)):
        return False
    head = head_of(last.text)
    if head_of(line.text).costs:
        return not head.costs and "," not in last.text
    is_labelled = _LABELLED.match(line.text) or " - " in line.text
    return bool(head.rest) or not (head.costs or (is_labelled and not last.bullet))


def outline_mended(text: ListText, troubled: Container[int]) -> list[Line]:
    """With a line joined to the one before only where one of them, by its number, made no sense alone."""

    def goes_on(last: Line, line: Line, is_full: bool) -> bool:
        if not any(number in troubled for number in (last.number, *last.wrapped, line.number)):
            return _surely_goes_on(last, line, is_full)
        # A list of things may have been broken anywhere.
        return _seems_to_go_on(last, line, is_full or bool(head_of(last.text).rest or "," in last.text))

    return _nested(_with_roles(rejoined(clean_lines(text.source), goes_on)))


def _with_roles(lines: list[Line]) -> list[Line]:
    for line in lines:
        text = line.text
        if line.role is Role.CHAT and (_starts_a_line(line) or head_of(text).costs):
            line.role = Role.PLAIN
        if line.role is not Role.PLAIN:
            continue
        if _FOOTER.match(text) or _TOTAL.match(text.lstrip("+# ")) or _LIMIT.match(text.lstrip("+ ")):
            line.role = Role.ASIDE
        elif text.startswith("+++"):
            line.role, line.text = Role.TITLE, text.strip("+ ")
        elif found := _FORCE.match(text):
            line.role, line.text = Role.FORCE, found[1] + found[2]
        elif found := _HEADING.match(text):
            line.role, line.text = Role.HEADING, found[1] or found[2] or found[3]
        elif text[0] in "+&":
            line.role, line.text = Role.FACT if text[0] == "+" else Role.ASIDE, text.lstrip("+& ")
        elif found := _CHARACTER.match(text):
            line.text = text[found.end() :] or text
    _mark_title(lines)
    return lines


def _mark_title(lines: list[Line]) -> None:
    """The first line that has the list's total, or else the very first, which may yet prove a unit."""
    said = [line for line in lines if line.role not in (Role.ASIDE, Role.CHAT)]
    if len(said) < 2 or any(line.role is Role.TITLE for line in said):
        return
    costs = [
        head_of(line.text).cost() if line.role is Role.PLAIN and not line.bullet else None for line in said
    ]
    first = next((index for index, cost in enumerate(costs[:4]) if cost), 0)
    if any(line.role is not Role.PLAIN for line in said[:first]):
        first = 0
    later = [each for each in costs[first + 1 :] if each]
    has_header = any(not (head_of(line.text).costs or line.bullet) for line in said[first + 1 : first + 2])
    cost, total = costs[first], sum(each.amount for each in later)
    # After other lines, only the very total makes a title.
    sums = (total, total - max((each.amount for each in later), default=0))
    if cost and (cost.limit or (cost.amount in sums if first else _is_total(cost, later, has_header))):
        said[first].role = Role.TITLE
    elif not costs[0] and said[0].role is Role.PLAIN and not said[0].bullet:
        said[0].role = Role.TITLE


def _is_total(cost: Cost, later: list[Cost], has_header: bool) -> bool:
    amounts = sorted(each.amount for each in later)
    if len(amounts) < 3 and not has_header:
        return len(amounts) != 1 and cost.amount >= sum(amounts)
    # The largest may be the size of the game, and a total may be out of date.
    return cost.amount >= max([sum(amounts[:-1]) * Decimal("0.75"), *amounts[:1]])


def _nested(lines: list[Line]) -> list[Line]:
    """Bullets and indentation put a line inside an earlier one."""
    tops: list[Line] = []
    path: list[Line] = []
    for line in lines:
        if line.role is Role.PLAIN:
            path = _holders(line, path)[:_DEEPEST]
            (path[-1].inner if path else tops).append(line)
            if path and line.column <= path[-1].column:
                line.is_loose = not line.bullet
                line.column = path[-1].column + 2  # As it was before it lost its indentation.
            path.append(line)
        else:
            tops.append(line)
            # What seems a title may be a unit, with its own lines.
            path = [line] if line.role is Role.TITLE else path if line.role is Role.ASIDE else []
    return tops


def _holders(line: Line, path: list[Line]) -> list[Line]:
    """Those of the lines above that this one is inside."""
    is_priced = bool(head_of(line.text).costs)
    if not path or (
        path[-1].role is Role.TITLE and (is_priced or not line.bullet or _LABELLED.match(line.text))
    ):
        return []
    outer = [each for each in path if each.column < line.column]
    if _SHARE.match(line.text):
        # Without its indentation, it still belongs to the model above.
        return (
            path[:2]
            if len(path) > 1 and _COUNTED.match(path[1].text) and not line.column
            else outer or path[:1]
        )
    if _OF_A_UNIT.match(line.text):
        return outer or path[:1]
    if not (outer or is_priced or line.bullet) and _COUNTED.match(line.text) and head_of(path[0].text).costs:
        return path[:-1] or path  # A unit would have a price, as the one above has.
    return outer


def _title_and_total(lines: list[Line]) -> tuple[str, Cost | None]:
    name, costs, limit = "", [], None
    for line in lines:
        text = line.text.lstrip("+# ")
        if line.role is Role.TITLE:
            head = head_of(text)
            name = head.name.strip(" -–—")[: bounds.LONGEST_NAME].strip()
            costs.append(head.cost())
        elif line.role is Role.ASIDE and (found := _TOTAL.match(text)):
            costs.append(Head("", costs_in(text[found.end() :].rstrip("+])} "))).cost())
        elif line.role is Role.ASIDE and (found := _LIMIT.match(text)):
            limit = next((cost.amount for cost in costs_in(text[found.end() :])), None)
    if not any(costs):
        forces = [head_of(line.text).cost() for line in lines if line.role is Role.FORCE]
        costs = forces if len(forces) == 1 else []
    stated = [cost for cost in costs if cost]
    limit = limit or next((cost.limit for cost in stated if cost.limit), None)
    return name, stated[-1]._replace(limit=limit) if stated else None
