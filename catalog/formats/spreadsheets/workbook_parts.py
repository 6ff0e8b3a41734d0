"""The parts of an XLSX file (ECMA-376), read as a stream and within limits.

openpyxl makes an object of every tag, and a cell of every gap, before any of them can be counted.
"""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from typing import NamedTuple
from xml.parsers import expat

from openpyxl.styles.numbers import BUILTIN_FORMATS

from catalog.formats.bad_input import BadInputError
from catalog.formats.text_files import size_text
from catalog.formats.zips import open_zip, read_member

LARGEST_UNPACKED = 16 * 2**20
MOST_SHEETS = 40
MOST_TAGS = 600_000  # A cell is two, or three with a text of its own.
_MOST_PARTS = 2000
_MOST_ATTRIBUTES = 4 * MOST_TAGS
_MOST_STYLES = 140_000  # Excel allows 65,490 of cells, and named ones besides.

Attributes = dict[str, str]


class Tag(NamedTuple):
    name: str  # Without its prefix.
    parent: str
    attributes: Attributes


class Worksheet(NamedTuple):
    title: str
    xml: bytes


class Workbook:
    def __init__(self, data: bytes) -> None:
        self._archive = open_zip(data, _MOST_PARTS)
        self._tags = self._attributes = self._size = 0
        members = self._archive.infolist()
        self._members = {member.filename.lower().lstrip("/"): member for member in members}
        _check_size(sum(member.file_size for member in members))
        for member in members:
            if b"<!ENTITY" in read_member(self._archive, member).replace(b"\0", b""):
                raise BadInputError("the workbook declares XML entities, which no spreadsheet program does")
        main = _of_kind(self._related(""), "officeDocument") or "xl/workbook.xml"
        related = self._related(main)
        # Every part is counted before the big ones are parsed.
        self.sheets = list(self._visible_sheets(main, related))
        strings = self._read(_of_kind(related, "sharedStrings") or "xl/sharedStrings.xml")
        styles = self._read(_of_kind(related, "styles") or "xl/styles.xml")
        self.strings, self.formats = _shared_strings(strings), _number_formats(styles)

    def _read(self, path: str, is_sheet: bool = False) -> bytes:
        """Empty for a part that it lacks. One that several sheets name counts for each."""
        member: zipfile.ZipInfo | None = self._members.get(path.lower())
        xml = read_member(self._archive, member) if member else b""
        self._size += len(xml)
        _check_size(self._size)
        if is_sheet:
            xml = _without_blanks(xml)
        self._tags += xml.count(b"<") - xml.count(b"</")
        self._attributes += xml.count(b"=")
        if self._tags > MOST_TAGS or self._attributes > _MOST_ATTRIBUTES:
            raise BadInputError(
                f"a workbook may have at most {MOST_TAGS:,} XML tags, or about {MOST_TAGS // 2:,} cells; "
                "delete the sheets, rows and columns that are not needed"
            )
        return xml

    def _related(self, part: str) -> dict[str, tuple[str, str]]:
        """By id, the kind and the path of each part that this one names."""
        folder, name = posixpath.split(part)
        links = _tags(self._read(posixpath.join(folder, "_rels", f"{name}.rels")), "Relationship")
        return {
            link.attributes.get("Id", ""): (
                link.attributes.get("Type", "").rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, link.attributes.get("Target", ""))).lstrip("/"),
            )
            for link in links
        }

    def _visible_sheets(self, main: str, related: dict[str, tuple[str, str]]) -> Iterator[Worksheet]:
        sheets = [tag.attributes for tag in _tags(self._read(main), "sheet") if tag.parent == "sheets"]
        if not sheets:
            raise ValueError("it is a zip of something else")
        if len(sheets) > MOST_SHEETS:
            raise BadInputError(f"a workbook may have at most {MOST_SHEETS} sheets")
        for sheet in sheets:
            link = next((value for name, value in sheet.items() if name.endswith(":id")), "")
            kind, path = related.get(link, ("", ""))
            if kind == "worksheet" and sheet.get("state", "visible") == "visible":
                yield Worksheet(sheet.get("name", "")[:200], self._read(path, is_sheet=True))


def _check_size(size: int) -> None:
    if size > LARGEST_UNPACKED:
        raise BadInputError(
            f"the workbook is too large: unpacked, it may be at most {size_text(LARGEST_UNPACKED)}"
        )


def _without_blanks(xml: bytes) -> bytes:
    """Formatting whole columns leaves a tag for each empty cell. They can go if all give their places."""
    text = xml.decode("latin-1")  # In bytes, each cut would take ten times the memory.
    for tag in ("c", "row"):
        if not re.search(rf"(?a)<{tag}(?! r=)[\s/>]", text) and f":{tag}>" not in text:
            text = re.sub(f"<{tag} r=[^<>/]{{3,}}+(?:/>|></{tag}>)", "", text)
    return text.encode("latin-1")


def _of_kind(related: dict[str, tuple[str, str]], wanted: str) -> str:
    return next((path for kind, path in related.values() if kind == wanted), "")


class PartReader:
    """Is told of each tag, and keeps the text of a string's runs, less the readings of Japanese."""

    def __init__(self) -> None:
        self.runs: list[str] = []
        self._is_reading = False
        self._parser = expat.ParserCreate()
        self._parser.buffer_text = True

    def read(self, xml: bytes) -> None:
        self._parser.StartElementHandler, self._parser.EndElementHandler = self._start, self._end
        self._parser.StartDoctypeDeclHandler = self._refuse  # It could give every tag more attributes.
        if xml:
            self._parser.Parse(xml, True)

    def opened(self, name: str, attributes: Attributes) -> None:
        """`name` has no prefix."""

    def closed(self, name: str) -> None:
        """As `opened`."""

    def take_text(self) -> str:
        text = "".join(self.runs)
        self.runs.clear()
        return text

    def _refuse(self, *_: object) -> None:
        raise ValueError("it declares a document type")

    def _start(self, name: str, attributes: Attributes) -> None:
        if ":" in name:
            name = name.rpartition(":")[2]
        if name in ("v", "t"):
            if not self._is_reading:
                self._parser.CharacterDataHandler = self.runs.append
        elif name == "rPh":
            self._is_reading = True
        else:
            self.opened(name, attributes)

    def _end(self, name: str) -> None:
        if ":" in name:
            name = name.rpartition(":")[2]
        if name in ("v", "t"):
            self._parser.CharacterDataHandler = None
        elif name == "rPh":
            self._is_reading = False
        else:
            self.closed(name)


class _Tags(PartReader):
    def __init__(self, names: tuple[str, ...]) -> None:
        super().__init__()
        self.names, self.path = names, [""]
        self.found: list[Tag] = []

    def opened(self, name: str, attributes: Attributes) -> None:
        if name in self.names:
            self.found.append(Tag(name, self.path[-1], attributes))
            if len(self.found) > _MOST_STYLES:
                raise BadInputError(f"a workbook may have at most {_MOST_STYLES:,} styles or parts")
        self.path.append(name)

    def closed(self, name: str) -> None:
        self.path.pop()


def _tags(xml: bytes, *names: str) -> list[Tag]:
    reader = _Tags(names)
    reader.read(xml)
    return reader.found


class _Strings(PartReader):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[str] = []

    def closed(self, name: str) -> None:
        if name == "si":
            self.found.append(self.take_text())


def _shared_strings(xml: bytes) -> list[str]:
    reader = _Strings()
    reader.read(xml)
    return reader.found


def _number_formats(xml: bytes) -> list[str]:
    """The format code of each style that a cell can have."""
    tags = _tags(xml, "numFmt", "xf")
    codes = {str(number): code for number, code in BUILTIN_FORMATS.items()}
    for tag in (each for each in tags if each.parent == "numFmts"):
        codes[tag.attributes.get("numFmtId", "")] = tag.attributes.get("formatCode", "General")
    styles = (each.attributes for each in tags if each.parent == "cellXfs")
    return [codes.get(style.get("numFmtId", "0"), "General") for style in styles]
