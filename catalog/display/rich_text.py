"""A rule's text or a stat's value with its marks followed: as HTML, or as bare words."""

from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString

from catalog.formats.rich_text import PipeTable, Span, Spans, parse, plain
from catalog.rules import Rule, Stat


def as_written(item: Rule | Stat) -> str:
    return (item.text if isinstance(item, Rule) else item.value) or ""


def as_words(item: Rule | Stat) -> str:
    return plain(as_written(item)) if item.has_marks else as_written(item)


def as_html(item: Rule | Stat) -> SafeString:
    """It may hold a table, so it cannot stand inside a `<p>`."""
    text = as_written(item)
    blocks = parse(text) if item.has_marks else [(Span(text),)]
    return _joined([_table(each) if isinstance(each, PipeTable) else _spans(each) for each in blocks])


def _joined(parts: list[SafeString]) -> SafeString:
    return format_html_join("", "{}", zip(parts))


def _spans(spans: Spans) -> SafeString:
    html = _joined(list(map(_span, spans)))
    return format_html('<span class="prose">{}</span>', html) if "\n" in html else html


def _span(span: Span) -> SafeString:
    html = escape(span.text)
    if span.small_caps:
        html = format_html('<span class="small-caps">{}</span>', html)
    if span.italic:
        html = format_html("<em>{}</em>", html)
    return format_html("<strong>{}</strong>", html) if span.bold else html


def _table(table: PipeTable) -> SafeString:
    head, *body = ([[_spans(cell)] for cell in row] for row in table.rows)
    return format_html(
        '<table class="text-table"><thead><tr>{}</tr></thead><tbody>{}</tbody></table>',
        format_html_join("", '<th scope="col">{}</th>', head),
        format_html_join("", "<tr>{}</tr>", ([format_html_join("", "<td>{}</td>", row)] for row in body)),
    )
