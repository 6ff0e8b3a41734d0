"""All that community data has an id for. It is read off the files, since compiling every faction is slow."""

from collections.abc import Iterator

from catalog.formats.battlescribe import markup
from catalog.formats.battlescribe.dataset import DataFile, Dataset
from catalog.formats.battlescribe.markup import Element
from catalog.formats.battlescribe.profiles import name_of
from catalog.rules import Sort, Thing

_SORTS = {
    "selectionEntry": Sort.OPTION,
    "selectionEntryGroup": Sort.GROUP,
    "entryLink": Sort.EXACT,
    "categoryEntry": Sort.CATEGORY,
    "forceEntry": Sort.FORCE,
}


def things_of(dataset: Dataset) -> list[Thing]:
    things: list[Thing] = []
    offered: set[str] = set()  # Directly to a force.
    for file in dataset.files:
        # A tree is ten times its file's size, so none is kept for this.
        root = file.root if file.is_parsed else markup.parse(file.data, file.file_name)
        things += _things_in(file, root)
        offered.update(each.get("id", "") for each in root.iterfind("selectionEntries/*"))
        offered.update(each.get("targetId", "") for each in root.iterfind("entryLinks/*"))
    pickable = (Sort.MODEL, Sort.OPTION)
    return [
        each._replace(sort=Sort.UNIT) if each.sort in pickable and each.id in offered else each
        for each in things
    ]


def _things_in(file: DataFile, root: Element) -> Iterator[Thing]:
    own = "" if file.is_system else file.name
    for top in root.iterfind("*/*"):
        inside = f"{name_of(top)} ({own})" if own else name_of(top)
        for each in top.iter(*_SORTS):
            sort = _SORTS[str(each.tag)]
            if sort is Sort.OPTION:
                sort = {"unit": Sort.UNIT, "model": Sort.MODEL}.get(each.get("type", ""), sort)
            if key := each.get("id"):
                yield Thing(key, name_of(each), sort, own if each is top else inside)
