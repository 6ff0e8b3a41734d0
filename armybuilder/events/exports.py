"""An event's lists as files, for pairing software, printers and archives."""

import io
import zipfile
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from typing import Any

import pypdfium2

from armybuilder.downloads import file_name
from armybuilder.events import judging
from armybuilder.events.models import Entry, Event
from armybuilder.sheets.choices import Choices
from armybuilder.sheets.pdf import make_booklet
from armybuilder.sheets.pdf.data import booklet_data
from armybuilder.sheets.pdf.size import TooLongError
from armybuilder.sheets.sheet import Sheet, make_sheet
from catalog.formats.event_rules import write_event_rules
from catalog.formats.list_files import write_list_file
from catalog.formats.list_texts.writing import write_long
from catalog.formats.names import fold
from catalog.formats.spreadsheets.cells import Number
from catalog.formats.spreadsheets.exporting import write_rows
from catalog.games.rulebooks import rulebook_of
from catalog.rules import Army, as_ruled, natural_order, plain

_RULE = "=" * 60
_LONG_PARTS = ("forces", "problems", "unchecked", "notes", "rules", "undefined_rules", "readings")


def by_name(found: Iterable[Entry]) -> list[Entry]:
    return sorted(found, key=lambda entry: natural_order(fold(str(entry))))


def name_of(event: Event, extension: str) -> str:
    return file_name(f"{event.name[:50]} lists", extension)


def sheet_of(entry: Entry, event: Event, choices: Choices) -> Sheet:
    evaluation = judging.evaluation_of(entry, event)
    title = f"{entry}: {evaluation.army.name}" if evaluation.army.name else str(entry)
    return replace(make_sheet(evaluation, choices), title=title)


def booklet_of(sheets: list[Sheet], title: str) -> bytes:
    try:
        return make_booklet(sheets, title).content
    except TooLongError:
        return make_booklet(list(map(_printable, sheets)), title).content


def _printable(sheet: Sheet) -> Sheet:
    """One list that is too long must not cost the organiser all the others."""
    try:
        booklet_data([sheet], "")
    except TooLongError:
        nothing: dict[str, Any] = {name: [] for name in _LONG_PARTS}
        return replace(
            sheet, note="This list is too long for a PDF. The text of all lists has it.", **nothing
        )
    return sheet


def joined_pdf(booklets: list[bytes]) -> bytes:
    if len(booklets) == 1:
        return booklets[0]
    stream = io.BytesIO()
    with closing(pypdfium2.PdfDocument.new()) as whole:
        for booklet in booklets:
            with closing(pypdfium2.PdfDocument(booklet)) as part:
                whole.import_pages(part)
        whole.save(stream)
    return stream.getvalue()


def text_of(entry: Entry, event: Event) -> str:
    text = write_long(judging.evaluation_of(entry, event), str(entry))
    return f"{_RULE}\n{entry}\n{_RULE}\n\n{text}"


def joined_text(event: Event, texts: list[str]) -> bytes:
    return "\n\n".join([event.name, *texts]).encode()


def army_of(entry: Entry, event: Event) -> Army:
    """With the event's year and limits for its own, so that it is judged alone as nearly as can be."""
    army = replace(judging.on_data_of(event, entry.army, entry.revision), rules=event.rules)
    return replace(as_ruled(rulebook_of(event.revision, army), army), rules=None)


def file_of(entry: Entry, event: Event) -> str:
    return write_list_file(army_of(entry, event), event.revision.content_hash)


def zip_of(event: Event, files: list[tuple[Entry, str]]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("rules.yaml", write_event_rules(event.rules))
        for place, (entry, text) in enumerate(files, 1):
            # The number tells namesakes apart, and keeps a name such as CON from meaning a device.
            archive.writestr(f"lists/{place:03}-{file_name(str(entry), 'yaml')}", text)
    return stream.getvalue()


def table_of(event: Event, found: Iterable[Entry]) -> bytes:
    heads = ["Player", "List", "Faction", "Total", "Costs", "Verdict", "Problems", "To check by hand"]
    rows = [[*heads, "Status", "Comment", f"Handed in ({event.time_zone})"]]
    for entry in by_name(found):
        rows.append(
            [
                str(entry),
                entry.list_name,
                ", ".join(entry.factions),
                "" if entry.total is None else Number(plain(entry.total)),
                entry.total_text,
                entry.verdict_text,
                "\n".join(entry.problem_texts),
                "\n".join(entry.unchecked_texts),
                entry.get_status_display(),
                entry.comment,
                f"{entry.handed_in_at.astimezone(event.zone):%Y-%m-%d %H:%M:%S}",
            ]
        )
    return write_rows(rows, "csv")
