"""Packs to and from YAML."""

import re
from importlib import resources
from typing import Any

from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.kinds import DATA, described, kind_of
from catalog.formats.documents import read_document, write_yaml
from catalog.formats.packs.draft_files import fits_a_draft
from catalog.formats.packs.extent import check_extent
from catalog.formats.packs.mistakes import find_mistakes
from catalog.formats.packs.references import walk
from catalog.formats.packs.schema import PACK_FORMAT, Pack, Profile, Weapon
from catalog.formats.text_files import check_size, size_text

LARGEST_PACK = 2 * 2**20
# Of a game's frozen data. Its YAML is longer by the indents, and must still fit a pack.
LARGEST_GAME = 2**20
_COMMUNITY_DATA = (
    "this is BattleScribe data, saved as JSON or XML, and not a pack; "
    "add it with “Upload game data” on the home page"
)


def is_pack(data: bytes) -> bool:
    """Whether a file whose name says nothing is meant as one. The NULs are those of UTF-16."""
    return bool(re.search(rb"(?i)\bformat['\"]?\s*:", data.replace(b"\0", b"")))


def read_pack(data: bytes, file: str = "", as_draft: bool = False) -> Pack:
    """`as_draft`, it may have any mistake that a draft can."""
    try:
        if kind := kind_of(data):
            raise BadInputError(_COMMUNITY_DATA if kind in DATA else described(data))
        check_size(data, LARGEST_PACK, "a pack")
        document = read_document(data, "a pack")
        if document.get("forces") is not None:
            raise BadInputError("this is a list file, and not a pack")
        if (version := document.get("format")) not in (f"{PACK_FORMAT}", f"{PACK_FORMAT}.0"):
            cause = f"pack format {version} is not known" if version else "“format: 1” is missing"
            raise BadInputError(f"{cause}; this version reads format 1", place=document.place(["format"]))
        pack = document.as_schema(Pack)
        check_extent(pack)
        for mistake in find_mistakes(pack):
            if not (as_draft and fits_a_draft(pack, mistake)):
                raise BadInputError(mistake.message, place=document.place(mistake.path))
    except BadInputError as error:
        raise error.in_file(file) from None
    return pack


def check_pack_size(pack: Pack) -> None:
    check_extent(pack)
    if len(pack.frozen()) > LARGEST_GAME:
        raise too_big()


def too_big() -> BadInputError:
    return BadInputError(
        f"A game may hold at most {size_text(LARGEST_GAME)} of data, and this would be more."
    )


def write_pack(pack: Pack) -> str:
    pack = pack.model_copy(deep=True)
    for _, item in walk(pack):
        # A revision keeps stats in the alphabet's order, and a reader wants the book's.
        if isinstance(item, Weapon | Profile) and (table := pack.table_of(item)):
            places = {stat.name.casefold(): place for place, stat in enumerate(table.stats)}
            item.stats = dict(sorted(item.stats.items(), key=lambda each: places.get(each[0].casefold(), 0)))
    return write_yaml({"format": pack.format, **_short(pack.model_dump(exclude_defaults=True))})


def _short(data: Any) -> Any:
    """Uses the shorthands, and puts each thing's id and name first."""
    if isinstance(data, list):
        return [_short(item) for item in data]
    if not isinstance(data, dict):
        return data
    fields = {key: data[key] for key in sorted(data, key=lambda key: key not in ("id", "name"))}
    for key, value in fields.items():
        if isinstance(value, list):
            fields[key] = [_bare(item) for item in _short(value)]
    return fields


def _bare(item: Any) -> Any:
    if isinstance(item, dict) and list(item) in (["name"], ["weapon"]) and None not in item.values():
        return next(iter(item.values()))
    return item


def bundled_packs() -> list[Pack]:
    files = sorted(
        (resources.files("catalog.formats.packs") / "bundled").iterdir(), key=lambda file: file.name
    )
    return [read_pack(file.read_bytes(), file.name) for file in files if file.name.endswith(".yaml")]
