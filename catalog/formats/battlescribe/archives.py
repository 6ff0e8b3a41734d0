"""Finds the BattleScribe files in what a player brings: zips, folders, bundles and loose files."""

import lzma
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.kinds import DATA, HEAD, Kind, is_xml, kind_of
from catalog.formats.text_files import size_text
from catalog.formats.zips import open_zip, read_member

LARGEST_ARCHIVE = 100 * 2**20
MOST_UNPACKED = 300 * 2**20
LARGEST_FILE = 50 * 2**20
MOST_MEMBERS = 20_000
MOST_FILES = 1000  # Of data. The largest real games have under 200.
MOST_TAGS_IN_A_FILE = 1_000_000  # The largest real files have under 200,000.

# Parsing takes memory for each tag and attribute. Real files spend over 20 bytes on one.
_BYTES_TO_A_TAG = 16
# A small file must not cost what a big game does. Past an allowance, data is held to limits far from
# the densest real files, which zip to a twentieth, and to over a byte for each tag or attribute.
_FREE_TAGS, _LEAST_BYTES_TO_A_TAG, _TAGS_TO_A_PACKED_BYTE = 200_000, 12, 5
_FREE_SIZE, _MOST_SHRUNK = 20 * 2**20, 100
_TAGS = "XML tags and attributes, or JSON values"
_ALL_BUT_XML_MARKS = bytes(set(range(256)) - set(b"<="))
_ALL_BUT_JSON_MARKS = bytes(set(range(256)) - set(b"{[,"))
# A download holds much else with these endings, so such a file is taken only if it starts as one of ours.
_BY_CONTENT = (".json", ".xml")
_PLAIN = (".gst", ".cat", *_BY_CONTENT)
_ZIPPED = (".gstz", ".catz", ".bsr")
_DEEPEST = 3  # A repository's zip may hold a .bsr, which holds .catz files.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    OverflowError,
)


class File(NamedTuple):
    name: str
    data: bytes

    @property
    def path(self) -> str:
        return self.name


class _Found(File):
    """In a folder or an archive, where another file may have its name."""

    _path: str

    @classmethod
    def at(cls, path: str, data: bytes) -> File:
        file = cls(re.split(r"[/\\]", path)[-1], data)
        file._path = path.replace("\\", "/")
        return file

    @property
    def path(self) -> str:
        return self._path


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK")


def is_community_file(data: bytes) -> bool:
    """Whether it is for the readers of BattleScribe's and New Recruit's files, as data or as a roster."""
    return is_zip(data) or is_xml(data) or bool(kind_of(data))


class Unpacker:
    """Nothing is written to disk. One budget covers all of an import's archives, however they nest."""

    def __init__(
        self, suffixes: tuple[str, ...] = _PLAIN + _ZIPPED, most: int = MOST_UNPACKED, most_tags: int = 0
    ) -> None:
        self.suffixes, self.most, self.left = suffixes, most, most
        self.most_tags = most_tags or most // _BYTES_TO_A_TAG
        self.brought = self.tags = self.members = self.files = 0

    def unpack(self, files: Iterable[File], depth: int = 0) -> Iterator[File]:
        for file in files:
            if depth == 0:
                self.brought += len(file.data)
            if not is_zip(file.data):
                if depth == 0:  # An archive's members were counted before they were read.
                    self._spend(len(file.data), file.name)
                self._count(file)
                yield file
            elif depth == _DEEPEST:
                raise BadInputError("archives are nested too deeply", file.name)
            elif len(file.data) > LARGEST_ARCHIVE:
                raise BadInputError(f"an archive may be at most {size_text(LARGEST_ARCHIVE)}", file.name)
            else:
                yield from self.unpack(self._members(file), depth + 1)

    def _spend(self, size: int, name: str, member: str = "") -> None:
        if size > (largest := min(LARGEST_FILE, self.most)):
            raise BadInputError(f"one file may be at most {size_text(largest)} unpacked", name, member)
        self.left -= size
        if self.left < 0:
            raise BadInputError(f"the data may be at most {size_text(self.most)} unpacked", name, member)

    def _count(self, file: File) -> None:
        self.files += 1
        if self.files > MOST_FILES:
            raise BadInputError(f"the data may have at most {MOST_FILES:,} files", file.name)
        tags = len(
            file.data.translate(None, _ALL_BUT_XML_MARKS if is_xml(file.data) else _ALL_BUT_JSON_MARKS)
        )
        self.tags += tags
        if self.tags > self.most_tags:
            raise BadInputError(f"the data may have at most {self.most_tags:,} {_TAGS}", file.name)
        if tags > MOST_TAGS_IN_A_FILE:
            raise BadInputError(f"one file may have at most {MOST_TAGS_IN_A_FILE:,} {_TAGS}", file.name)
        usual = min((self.most - self.left) // _LEAST_BYTES_TO_A_TAG, self.brought * _TAGS_TO_A_PACKED_BYTE)
        if self.tags > (most := _FREE_TAGS + usual):
            raise BadInputError(f"data of this size may have at most {most:,} {_TAGS}", file.name)

    def _members(self, file: File) -> Iterator[File]:
        try:
            archive = open_zip(file.data, MOST_MEMBERS)
            members = archive.infolist()
            self.members += len(members)
            if self.members > MOST_MEMBERS:
                raise BadInputError(f"the archives may hold at most {MOST_MEMBERS:,} files in all")
            for member in members:
                if re.search(r"^([/\\]|[A-Za-z]:)|(^|[/\\])\.\.([/\\]|$)", member.filename):
                    raise BadInputError(f"the path “{member.filename[:100]}” climbs out of the archive")
            wanted = [
                member
                for member in members
                if is_wanted(member.filename, self.suffixes) and _is_ours(archive, member)
            ]
            for member in wanted:
                self._spend(member.file_size, file.name, member.filename)
            if self.most - self.left > (most := _FREE_SIZE + _MOST_SHRUNK * self.brought):
                raise BadInputError(f"an archive of this size may be at most {size_text(most)} unpacked")
            for member in wanted:
                yield _Found.at(f"{file.path}/{member.filename}", read_member(archive, member))
        except BadInputError as error:
            raise error.in_file(file.name) from None
        except _DAMAGE as error:
            raise BadInputError(f"the archive is damaged or locked ({error})", file.name) from None


def _is_ours(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bool:
    if not member.filename.lower().endswith(_BY_CONTENT):
        return True
    return _starts_as_ours(member.filename, read_member(archive, member, HEAD))


def _starts_as_ours(name: str, head: bytes) -> bool:
    kind = kind_of(head)
    # Data that was saved as .xml is somebody's copy or test, and BattleScribe does not load it either.
    return kind is not None and not (kind in DATA and name.lower().endswith(".xml"))


def is_wanted(path: str, suffixes: tuple[str, ...] = _PLAIN + _ZIPPED) -> bool:
    """Leaves out what editors and file managers drop beside the data."""
    parts = re.split(r"[/\\]", path)
    is_litter = any(
        part in ("__MACOSX", "backups") or (part.startswith(".") and part != ".") for part in parts
    )
    return parts[-1].lower().endswith(suffixes) and not is_litter


def read_folder(folder: Path) -> Iterator[File]:
    for path in sorted(folder.rglob("*")):
        if is_wanted(str(path.relative_to(folder))) and path.is_file():
            try:
                with path.open("rb") as stream:
                    head = stream.read(HEAD)
                    is_ours = _starts_as_ours(path.name, head) and kind_of(head) is not Kind.ROSTER
                    if is_ours or path.suffix.lower() not in _BY_CONTENT:
                        yield _Found.at(str(path), head + stream.read(LARGEST_ARCHIVE + 1 - len(head)))
            except OSError as error:
                raise BadInputError(f"cannot be read: {error.strerror}", str(path)) from None
