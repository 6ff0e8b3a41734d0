"""The PDF's fonts: our heading face and Typst's own, so that every machine prints alike."""

from enum import StrEnum
from functools import cache, lru_cache

import typst

from armybuilder.sheets.assets import HEADING_FONT

_PROBE = b'#set text(font: "Libertinus Serif")\n#sys.inputs.text'


class FontSet(StrEnum):
    OWN = "own"
    WITH_SYSTEM = "with-system"  # For a script or a symbol that our own lack.


@cache
def fonts(font_set: FontSet) -> typst.Fonts:
    with_system = font_set == FontSet.WITH_SYSTEM
    return typst.Fonts(include_system_fonts=with_system, font_paths=[HEADING_FONT.parent])


def font_set_for(text: str) -> FontSet | None:
    """The first that has every character. With none, some will print as empty boxes."""
    unusual = " ".join(sorted(char for char in set(text) if char > "ÿ" and char.isprintable()))
    return next((each for each in FontSet if not unusual or _has(each, unusual)), None)


@lru_cache(maxsize=64)
def _has(font_set: FontSet, characters: str) -> bool:
    # Typst's fonts are inside its library, where they cannot be read. But PDF/A forbids a missing glyph.
    probe = typst.Compiler(_PROBE, font_paths=fonts(font_set), ignore_system_fonts=True)
    try:
        probe.compile(sys_inputs={"text": characters}, pdf_standards="a-2b", timestamp=0)
    except typst.TypstError:
        return False
    return True
