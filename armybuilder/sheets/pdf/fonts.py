"""The PDF's fonts: our heading face and Typst's own. None is the system's, so every machine prints alike."""

from functools import cache, lru_cache

import typst

from armybuilder.sheets.assets import HEADING_FONT

_PROBE = b'#set text(font: "Libertinus Serif")\n#sys.inputs.text'


@cache
def fonts() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False, font_paths=[HEADING_FONT.parent])


def can_print(text: str) -> bool:
    """Whether the fonts have every character. One that they lack prints as an empty box."""
    unusual = sorted(char for char in set(text) if char > "ÿ" and char.isprintable())
    return not unusual or _have(" ".join(unusual))


@lru_cache(maxsize=64)
def _have(characters: str) -> bool:
    # Typst's fonts are inside its library, where they cannot be read. But PDF/A forbids a missing glyph.
    probe = typst.Compiler(_PROBE, font_paths=fonts(), ignore_system_fonts=True)
    try:
        probe.compile(sys_inputs={"text": characters}, pdf_standards="a-2b", timestamp=0)
    except typst.TypstError:
        return False
    return True
