"""What a draft still leaves open, each with the page on which it is filled."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from catalog.editor.draft import Draft, Item, Link
from catalog.editor.parts import PARTS
from catalog.formats.packs import schema as s
from catalog.formats.packs.compile.limits import open_gaps
from catalog.formats.packs.unknowns import find_unknowns


@dataclass
class Opening:
    text: str
    links: list[Link] = field(default_factory=list)


def open_rules(draft: Draft) -> Iterator[Opening]:
    types = [(item, open_gaps(draft.pack, item.data)) for item in draft.items(PARTS["detachment_types"])]
    for item in draft.items(PARTS["gaps"]):
        gap: s.Gap = item.data
        if not (open_in := [each for each, gaps in types if gap in gaps]):
            continue
        links = []
        if gap.kind == "slots" or (gap.kind == "count" and len(open_in) < len(types)):
            links += [
                Link(f"Set the slots of {each.name}", f"{each.url}?back=gaps#slots") for each in open_in
            ]
        elif gap.kind == "count":
            links.append(Link("Set the limit", f"{draft.url('add', 'limits')}?what={gap.category}&back=gaps"))
        remove = "It is dealt with" if gap.kind == "other" else "The book has no such rule"
        yield Opening(gap.text, [*links, Link(remove, f"{draft.url('delete', 'gaps', item.key)}?back=gaps")])


def open_values(draft: Draft, unchecked: bool) -> Iterator[Opening]:
    for unknown in find_unknowns(draft.pack):
        if unknown.unchecked == unchecked and (item := draft.holding(unknown.path)):
            anchor = "stats" if unknown.field == "stats" else f"id_{unknown.field}"
            yield Opening(
                item.full_name, [Link(f"Fill in the {unknown.what}", f"{_page(item).url}?back=gaps#{anchor}")]
            )


def _page(item: Item) -> Item:
    """A unit with one kind of model that comes with it has that model's stats on its own page."""
    is_only_model = isinstance(item.data, s.UnitModel) and item.data.count
    return item.parent if is_only_model and item.parent and len(item.parent.data.models) == 1 else item


def gap_count(draft: Draft) -> int:
    """How many things keep a list from being plainly legal."""
    return len([*open_rules(draft), *(each for each in find_unknowns(draft.pack) if each.unchecked)])
