"""The lines of our roster sheet, as text or Markdown. Most of it is stats and rules, which are set aside."""

import re
from dataclasses import dataclass, replace

from catalog.formats.list_texts.items import Cost, costs_in, split
from catalog.formats.list_texts.lines import Line, Role

_FACTS = re.compile(r"(Game|Built for|Total|Verdict|Data revision|Shared at): (.*)")
_COST = r"(?:unknown|[-+−]?[\d.]+(?: [^·:\[\]]{1,30}?)?(?: · [-+−]?[\d.]+ [^·:\[\]]{1,30}?)*)"
_PRICED = re.compile(rf"(.+?)(?:: ({_COST}))?")
_UPGRADE_PRICE = re.compile(r" \([+−][\d.]+[^()]{0,80}\)")
_REMARK = re.compile(r" \((?:#[\d–]+|(?:#[\d–]+, )?(?:leader|one (?:in each )?leads))\)$")
_ROW = re.compile(r"No\. \d+, (.+?)(?: \(((?:[^()]|\([^()]*\))*)\))?")
# Stats, rules and sentences.
_NO_KIT = re.compile(
    r"^(?:Rules|Keywords|Note|Secret note|Problem):|not in source|\.$|(?: [\d-][^ ,]*(?: \(.*?\))?, .*){2}"
)
_GIVEN = "Free with the scenario"
_SUMMARY, _ORDERS, _ITSELF = "Summary", "Special orders", "The unit itself"


@dataclass(frozen=True)
class Sheet:
    lines: list[Line]
    name: str
    game: str
    revision: str
    total: Cost | None


def read_sheet(lines: list[Line]) -> Sheet | None:
    sections = _sections(lines)
    summary = next((body for title, body in sections if title.text == _SUMMARY), None)
    facts = {
        found[1]: found[2]
        for line in (sections[0][1] if sections else ())
        if (found := _FACTS.match(line.text))
    }
    if "Game" not in facts or "Verdict" not in facts:
        return None
    title, header = sections[0]
    used = [replace(title, role=Role.TITLE)]
    used += [replace(line, role=Role.FACT) for line in header if line.bullet and not _FACTS.match(line.text)]
    orders = next((body for heading, body in sections if heading.text == _ORDERS), [])
    waiting = sections[1:]
    for name, rows in _forces(summary or []):
        titles = [line.text for line in rows]
        place = next((index for index, (heading, _) in enumerate(waiting) if heading.text == name), None)
        if place is not None:
            heading, body = waiting.pop(place)
            used.append(replace(heading, role=Role.FORCE))
            used += _units(body, titles) + _units(orders, titles)
        # Where the text has been cut short, its summary is all that there is of the rest.
        for line in reversed(rows):
            if line.text in titles and line.text != "No units":
                titles.remove(line.text)
                used.append(_unit(line, *_title(line.text), []))
    for heading, body in waiting if summary is None else ():
        if units := _rows(body):
            used += [replace(heading, text=_title(heading.text)[0], role=Role.FORCE), *units]
    taken = {line.number for top in used for line, _ in top.walk()}
    taken |= {number for top in used for line, _ in top.walk() for number in line.wrapped}
    aside = [replace(line, role=Role.ASIDE) for line in lines if line.number not in taken]
    total = next(
        iter(costs_in(facts.get("Total", "").partition(" · ")[0].removesuffix(" (uncertain)"))), None
    )
    return Sheet(used + aside, title.text, facts["Game"], facts.get("Data revision", "")[:8], total)


def _sections(lines: list[Line]) -> list[tuple[Line, list[Line]]]:
    """A heading is underlined, or starts with one or two hashes."""
    sections: list[tuple[Line, list[Line]]] = []
    for line, below in zip(lines, [*lines[1:], None], strict=True):
        is_underlined = below and not below.follows_gap and re.fullmatch(r"=+|-+", below.text or below.bullet)
        if is_underlined or re.match(r"##? ", line.text):
            sections.append((replace(line, text=line.text if is_underlined else line.text.lstrip("# ")), []))
        elif sections and line.role is not Role.ASIDE:
            sections[-1][1].append(replace(line, text=line.text.removeprefix("### "), role=Role.PLAIN))
    return sections


def _forces(summary: list[Line]) -> list[tuple[str, list[Line]]]:
    """Each with the headings of its units."""
    forces: list[tuple[str, list[Line]]] = []
    for line in summary:
        if not line.bullet:
            forces.append((_title(line.text)[0], []))
        elif forces:
            forces[-1][1].append(line)
    return forces


def _title(text: str) -> tuple[str, str]:
    found = _PRICED.fullmatch(text)
    return (found[1], found[2] or "") if found else (text, "")


def _units(body: list[Line], titles: list[str]) -> list[Line]:
    """Takes the blocks that have these headings out of `body` and `titles`."""
    blocks: list[list[Line]] = []
    for line in list(body):
        if line.follows_gap and not line.bullet and not line.column and line.text in titles:
            titles.remove(line.text)
            body.remove(line)
            blocks.append([line])
        elif blocks:
            blocks[-1].append(line)
    return [unit for block in blocks for unit in _block(block)]


def _unit(head: Line, title: str, cost: str, tags: list[str]) -> Line:
    cost = "" if cost == "unknown" else cost.replace(" · ", ", ")
    title, cost = title.removesuffix(" (unknown)"), cost.replace("(s)", "s")
    text = f"{title} [{cost}]" if cost else title
    return replace(head, text=text, bullet="", inner=[], other_name=tags[0] if tags else "", is_copies=True)


def _share(line: Line, model: str, kit: str) -> Line:
    """A model with what each of its copies has."""
    model = model if re.match(r"\d+ × ", model) else f"1 × {model}"
    count = model.partition(" ")[0]
    kit = _UPGRADE_PRICE.sub("", kit).replace(" (unknown)", "")
    return replace(line, text=f"{model}: {count} with {kit}" if kit else model, inner=[])


def _block(lines: list[Line]) -> list[Line]:
    """A unit, or a unit with its leaders, whose names are then among its bullets."""
    head, *rest = lines
    title, cost = _title(head.text)
    tags = rest[0].text.split(" · ") if rest and not (rest[0].bullet or rest[0].column) else []
    if _GIVEN in tags:
        return []
    copies = found[0] if (found := re.match(r"\d+ × ", title)) else ""
    members = title.removeprefix(copies).split(" + ") if " + " in title else []
    units, model = [_unit(head, title, cost, tags)], None
    for index, line in enumerate(rest):
        # Its own lines and its models come first, and a table or a labelled paragraph ends them.
        if line.follows_gap and not line.bullet and (index or line.column or line.text.endswith(":")):
            break
        name = _REMARK.sub("", _title(line.text)[0])
        if line.bullet and name in members:
            members.remove(name)
            units = [
                *(each for each in units if each.number != head.number),
                _unit(line, copies + name, "", []),
            ]
            model = None
        elif line.bullet:
            model = None if name == _ITSELF else _share(line, name, "")
            units[-1].inner += [model] if model else []
        elif (kit := line.text.removeprefix("With: ")) != line.text and model:
            units[-1].inner[-1] = replace(_share(model, model.text, kit), wrapped=(line.number,))
        elif kit != line.text:
            units[-1].inner.append(replace(line, text=f"1 with {_UPGRADE_PRICE.sub('', kit)}", inner=[]))
        elif (
            re.match(r"(?:Leading|Supporting|Attached to) .*\.$", line.text)
            and units[-1].number != head.number
        ):
            units[-1].inner.append(line)
    return units


def _rows(body: list[Line]) -> list[Line]:
    """The units of a compact sheet. It gives weapons and not the options that bought them."""
    units: list[Line] = []
    is_given = False
    for line in body:
        if line.bullet and (row := _ROW.fullmatch(_title(line.text)[0])):
            size, *tags = (row[2] or "").split(" · ")
            tags = tags if re.match(r"\d+ .*models?$", size) else [size, *tags]
            is_given = _GIVEN in tags
            units += [] if is_given else [_unit(line, row[1], _title(line.text)[1], tags)]
        elif units and not (is_given or line.bullet or _NO_KIT.search(line.text)):
            line = replace(line, may_be_stats=True)
            shares = _shares(line.text)
            common = [kit for who, kit in shares if who == "Each"]
            for who, kit in shares:
                models = [] if who in ("", "Each") else split(who, ",")
                units[-1].inner += [
                    _share(line, each, ", ".join(filter(None, [kit, *common]))) for each in models
                ]
                units[-1].inner += [] if who else [replace(line, text=kit, inner=[])]
    return units


def _shares(text: str) -> list[tuple[str, str]]:
    """Who has what. It is the unit's own where it says nobody."""
    shares: list[tuple[str, str]] = []
    stack = None  # Like models, some of which have more, as in "4 × Scout: Knife; 1 with Rifle".
    for index, piece in enumerate(split(text, ";")):
        who, _, kit = piece.rpartition(": ")
        if stack and (some := re.fullmatch(r"(\d{1,4}) with (.+)", piece)):
            place, count, name, shared = stack
            stack = place, count - int(some[1]), name, shared
            shares[place] = f"{max(stack[1], 0)} × {name}", shared
            shares.append((f"{some[1]} × {name}", ", ".join(filter(None, (shared, some[2])))))
            continue
        # Only the first may be the unit's own kit. Any other without a colon is models that have none.
        who, kit = (
            (kit, "")
            if not who and (index or (re.search(r"; \d+ with ", text) and " × " in kit))
            else (who, kit)
        )
        found = re.fullmatch(r"(\d{1,4}) × (.+)", who)
        stack = (len(shares), int(found[1]), found[2], kit) if found else None
        shares.append((who, kit))
    return [each for each in shares if not each[0].startswith("0 × ")]
