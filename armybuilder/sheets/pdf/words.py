"""A rule's text or a stat's value as data for `styled` in `style.typ`: a string, or pieces with styles."""

from armybuilder.sheets.pdf.fitting import Data, tight
from catalog.display.rich_text import as_written
from catalog.formats.rich_text import PipeTable, Span, Spans, parse
from catalog.rules import Rule, Stat

Words = str | list[Data]


def words_of(item: Rule | Stat) -> Words:
    if not item.has_marks:
        return tight(as_written(item))
    pieces: list[Data] = []
    for block in parse(as_written(item), tight):
        if isinstance(block, PipeTable):
            pieces.append({"rows": [[_pieces(cell) for cell in row] for row in block.rows]})
        else:
            pieces += _pieces(block)
    return pieces if any(piece.keys() != {"span"} for piece in pieces) else bare(pieces)


def _pieces(spans: Spans) -> list[Data]:
    return [{"span": span.text} | dict.fromkeys(_styles(span), True) for span in spans]


def _styles(span: Span) -> list[str]:
    return [style for style in ("bold", "italic", "small_caps") if getattr(span, style)]


def bare(words: Words) -> str:
    """For measuring. A table's cell counts as a line, which errs on the tall side."""
    if isinstance(words, str):
        return words
    return "".join(
        piece["span"] if "span" in piece else "".join(f"\n{bare(c)}\n" for row in piece["rows"] for c in row)
        for piece in words
    )
