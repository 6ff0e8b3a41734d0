"""Opens an uploaded archive, also one that a Mac or Windows has unzipped and zipped again."""

import io
import lzma
import re
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar
from zipfile import BadZipFile, ZipInfo

from pydantic import BaseModel, ValidationError

from armybuilder.accounts.archive import layout
from armybuilder.hosting.backups.layout import MANIFEST as SITE_BACKUP
from catalog.formats.bad_input import BadInputError
from catalog.formats.documents import Document, cause_of
from catalog.formats.text_files import size_text
from catalog.formats.zips import open_zip, read_member

NOT_AN_ARCHIVE = "This is not a zip from “Download everything”."
NOT_A_ZIP = f"{NOT_AN_ARCHIVE} If your computer has unzipped that, zip its folder again."
_DAMAGE = (BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError, OverflowError)
_LITTER = re.compile(r"(^|/)(__MACOSX/|\._)")
# What an archive from before there was a manifest has at its top.
_EARLIER = re.compile(r"(.*?/)??(?:account\.json|(?:lists|bin|drafts)/[^/]+\.yaml|games/[^/]+\.(?:yaml|zip))")

RecordT = TypeVar("RecordT", bound=BaseModel)


@contextmanager
def _undamaged(file: str = "") -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        cause = "the file is damaged or locked" if file else "This zip is damaged or cut short."
        raise BadInputError(cause, file) from None


class Opened:
    """Nothing is written to disk, and one budget covers all that is read."""

    def __init__(self, data: bytes) -> None:
        with _undamaged():
            self._zip = open_zip(data, layout.MOST_FILES)
        self._left = layout.MOST_READ
        named = {each.filename.replace("\\", "/"): each for each in self._zip.infolist()}
        self.members = {name: each for name, each in named.items() if not _LITTER.search(name)}
        if SITE_BACKUP in self.members:
            raise BadInputError(f"{NOT_AN_ARCHIVE} It is a whole site’s backup, for whoever runs the site.")
        roots = {name.removesuffix(layout.MANIFEST) for name in self.members if _is_manifest(name)}
        roots = roots or {found[1] or "" for name in self.members if (found := _EARLIER.fullmatch(name))}
        if len(roots) > 1:
            raise BadInputError("This zip holds more than one archive. Restore one at a time.")
        if not roots:
            raise BadInputError(f"{NOT_AN_ARCHIVE} It has none of the files that one has.")
        [root] = roots
        self.members = {
            name[len(root) :]: each for name, each in self.members.items() if name.startswith(root)
        }

    def manifest(self) -> layout.Manifest | None:
        """None for an archive from before there was one."""
        if layout.MANIFEST not in self.members:
            return None
        data = self.read(layout.MANIFEST, layout.LONGEST_LINE)
        head = parsed(_Head, data, layout.MANIFEST)
        if head.kind != layout.KIND:
            raise BadInputError(NOT_AN_ARCHIVE)
        if head.format != layout.FORMAT:
            raise BadInputError(
                "A newer Army Builder made this archive. Ask whoever runs this site to upgrade."
            )
        manifest = parsed(layout.Manifest, data, layout.MANIFEST)
        if sum(len(game.revisions) for game in manifest.games) > layout.MOST_REVISIONS:
            raise BadInputError(f"An archive may hold at most {layout.MOST_REVISIONS:,} revisions of games.")
        return manifest

    def read(self, file: str, most: int, crc: int | None = None) -> bytes:
        member = self.members.get(file) or self._with_crc(crc)
        if member is None:
            raise BadInputError("this file is missing from the zip", file)
        if member.file_size > most:
            raise BadInputError(f"this file may be at most {size_text(most)}", file)
        if member.file_size > self._left:
            raise BadInputError(f"one restore unpacks at most {size_text(layout.MOST_READ)}", file)
        self._left -= member.file_size
        try:
            with _undamaged(file):
                return read_member(self._zip, member).removeprefix(BOM_UTF8)
        except BadInputError as error:
            raise error.in_file(file) from None

    def _with_crc(self, crc: int | None) -> ZipInfo | None:
        return next((each for each in self.members.values() if crc == each.CRC), None) if crc else None

    def lines(self, file: str) -> "Lines":
        data = self.read(file, layout.LARGEST_PART)
        if data.count(b"\n") > layout.MOST_LINES:
            raise BadInputError(f"this file may have at most {layout.MOST_LINES:,} lines", file)
        return Lines(file, [line for line in io.BytesIO(data) if line.strip()])


class Lines:
    """A file with one record on each line, each read when it is asked for."""

    def __init__(self, file: str, lines: list[bytes]) -> None:
        self.file, self._lines = file, lines

    def __len__(self) -> int:
        return len(self._lines)

    def record(self, number: int, kind: type[RecordT]) -> RecordT:
        if number > len(self._lines):
            raise BadInputError("the file is cut short", self.file)
        return parsed(kind, self._lines[number - 1], f"{self.file}, line {number}")


class _Head(BaseModel):
    kind: str = ""
    format: int = 0


def _is_manifest(name: str) -> bool:
    return name.rpartition("/")[2] == layout.MANIFEST


def parsed(kind: type[RecordT], data: bytes, file: str) -> RecordT:
    if len(data) > layout.LONGEST_LINE:
        raise BadInputError(f"this may be at most {size_text(layout.LONGEST_LINE)}", file)
    if sum(map(data.count, b"{[,")) > layout.MOST_VALUES:
        raise BadInputError(f"this may have at most {layout.MOST_VALUES:,} values", file)
    try:
        return kind.model_validate_json(data)
    except ValidationError as error:
        first = error.errors(include_url=False)[0]
        if first["type"] == "json_invalid":
            raise BadInputError("this is damaged or cut short", file) from None
        raise BadInputError(cause_of(first), file, Document(None, {}).place(first["loc"])) from None
