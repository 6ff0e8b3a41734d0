"""The Sheet as plain text and as Markdown. One outline serves both, so they cannot drift apart."""

import re
from collections.abc import Iterator, Sequence

from armybuilder.sheets.sheet import Block, Models, Sheet
from catalog.rules.findings import Finding
from catalog.rules.info import Stat
from catalog.tables import StatTable, cell_text


class PlainText:
    def escape(self, text: str) -> str:
        return text

    def heading(self, level: int, text: str) -> str:
        return f"{text}\n{'=-'[level - 1] * min(len(text), 78)}" if level < 3 else text

    def paragraph(self, text: str) -> str:
        return self.escape(text)

    def items(self, items: Sequence[str]) -> str:
        return "\n".join(f"- {self.escape(item)}".replace("\n", "\n  ") for item in items)

    def table(self, rows: list[list[str]]) -> str:
        rows = [[" ".join(cell.split()) for cell in row] for row in rows]
        widths = [min(max(map(len, column)), 40) for column in zip(*rows, strict=True)]
        return "\n".join("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


class Markdown(PlainText):
    def escape(self, text: str) -> str:
        text = re.sub(r"[\\`*_\[\]<>|#~&$]", r"\\\g<0>", text)
        # These mean something only at the start of a line.
        text = re.sub(r"(?m)^[ \t]*(\d*)([-+=]|(?<=\d)[.)](?=\s|$))", r"\1\\\2", text)
        return re.sub(r"\s*\n\s*", "  \n", text)

    def heading(self, level: int, text: str) -> str:
        return f"{'#' * level} {self.escape(text)}"

    def table(self, rows: list[list[str]]) -> str:
        head, *body = ([self.escape(" ".join(cell.split())) for cell in row] for row in rows)
        return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body))


def as_text(sheet: Sheet) -> str:
    return "\n\n".join(_outline(sheet, PlainText())) + "\n"


def as_markdown(sheet: Sheet) -> str:
    return "\n\n".join(_outline(sheet, Markdown())) + "\n"


def _outline(sheet: Sheet, out: PlainText) -> Iterator[str]:
    yield out.heading(1, sheet.title)
    facts = [("Game", sheet.game), *sheet.facts, ("Total", sheet.total), ("Verdict", sheet.verdict_text)]
    yield out.items(
        [f"{label}: {value}" for label, value in (*facts, ("Data revision", sheet.revision)) if value]
    )
    if sheet.note:
        yield out.paragraph(sheet.note)
    yield out.heading(2, "Summary")
    for force in sheet.forces:
        yield out.paragraph(_priced(f"{force.title}, {force.faction}", force.cost))
        yield out.items(
            [_priced(block.title, block.cost) for block in (*force.units, *force.orders)] or ["No units"]
        )
    yield from _findings(out, "Problems", sheet.problems)
    yield from _findings(out, "To check by hand", sheet.unchecked)
    yield from _findings(out, "Notes", sheet.notes)
    for force in sheet.forces:
        yield out.heading(2, f"{force.title}, {force.faction}")
        yield from map(out.paragraph, filter(None, [force.note]))
        yield from (out.table(_rows(table)) for table in force.tables)
        for unit in force.units:
            yield from _block(out, unit)
    if sheet.orders:
        yield out.heading(2, "Special orders")
        for order in sheet.orders:
            yield from _block(out, order)
    yield from _scenario(out, sheet)
    if sheet.rules or sheet.undefined_rules:
        yield out.heading(2, "Rules")
        yield from (out.paragraph(f"{rule.name}: {rule.text}") for rule in sheet.rules)
    if sheet.undefined_rules:
        yield out.paragraph(
            f"See the rulebook for: {', '.join(rule.name for rule in sheet.undefined_rules)}."
        )
    if sheet.readings:
        yield out.heading(2, "Readings")
        yield out.items([f"{each.source_has}. We use: {each.we_use}. {each.why}" for each in sheet.readings])
    yield out.paragraph(sheet.notice)


def _priced(title: str, cost: str) -> str:
    return f"{title}: {cost}" if cost else title


def _findings(out: PlainText, title: str, findings: list[Finding]) -> Iterator[str]:
    if findings:
        yield out.heading(2, title)
        yield out.items([finding.message for finding in findings])


def _block(out: PlainText, block: Block) -> Iterator[str]:
    yield out.heading(3, _priced(block.title, block.cost))
    own = [block.tags, *_about(block.own), *(f"Problem: {problem}" for problem in block.problems)]
    if block.models and block.own.cost:
        own.insert(1, f"Cost before its models: {block.own.cost}")
    if any(own):
        yield out.paragraph("\n".join(filter(None, own)))
    if block.models:
        titles = (
            _priced(f"{each.title} ({each.role})" if each.role else each.title, each.cost)
            for each in block.models
        )
        yield out.items(
            ["\n".join([title, *_about(each)]) for title, each in zip(titles, block.models, strict=True)]
        )
    for table in block.tables:
        yield out.table(_rows(table))
        yield from map(out.paragraph, filter(None, [table.note]))
    if block.rules:
        yield out.paragraph(f"Rules: {', '.join(rule.name for rule in block.rules)}")


def _about(models: Models) -> Iterator[str]:
    if models.upgrades:
        yield f"With: {', '.join(models.upgrades)}"
    if models.weapons:
        yield f"Weapons: {', '.join(models.weapons)}"
    yield from models.texts
    yield from (f"Note: {note}" for note in models.notes)
    yield from (f"Secret note: {note}" for note in models.secret_notes)


def _rows(table: StatTable) -> list[list[str]]:
    rows = [[table.name, *table.columns, *["Traits"] * table.has_traits]]
    for row in table.rows:
        marks = [row.note, "reading" if row.readings else ""]
        name = f"{row.name} ({'; '.join(filter(None, marks))})" if any(marks) else row.name
        traits = (
            cell_text(row.stats[0]) if row.is_unknown and row.stats else ", ".join(t.text for t in row.traits)
        )
        rows.append([name, *map(_cell, row.stats), *[traits] * table.has_traits])
    return rows


def _cell(stat: Stat) -> str:
    if stat.was is not None:
        return f"{cell_text(stat)} ({stat.cause})"
    return f"{cell_text(stat)} (reading)" if stat.reading else cell_text(stat)


def _scenario(out: PlainText, sheet: Sheet) -> Iterator[str]:
    if scenario := sheet.scenario:
        yield out.heading(2, f"Scenario: {scenario.name}")
        roles = [
            f"{role.name}{' (this list)' if role == sheet.role else ''}: {role.text}"
            for role in scenario.roles
        ]
        rules = f"Scenario rules: {', '.join(scenario.rules)}." if scenario.rules else ""
        yield from map(
            out.paragraph, filter(None, (scenario.kind, scenario.text, *roles, scenario.objective, rules))
        )
