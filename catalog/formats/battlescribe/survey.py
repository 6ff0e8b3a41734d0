"""Looks a whole dataset over before it is imported: what cannot be loaded, and what is not understood."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.dataset import DataFile, Dataset
from catalog.formats.battlescribe.markup import Element, place_of
from catalog.formats.battlescribe.profiles import InfoReader
from catalog.formats.battlescribe.vocabulary import CHECKED_ELEMENTS, extensions

# Links let a small file stand for a huge tree. Real data stays far below both.
_DEEPEST = 40
_MOST_CHOICES = 200_000  # In one entry, at every depth.
_MOST_IN_A_FILE = 2_000_000
# Each faction is looked over with all that it draws on, so many small ones can cost more than a big game.
_FREE_OFFERS, _BYTES_TO_AN_OFFER = 10_000, 200

_CHOICES = ("selectionEntries", "selectionEntryGroups", "entryLinks")
_FORCES = ("forceEntries", "forceEntryLinks")
_INFO = ("infoGroups", "infoLinks")
_SHARED = ("sharedSelectionEntries", "sharedSelectionEntryGroups")
_LINKS = {
    "entryLink": "entry",
    "infoLink": "info",
    "categoryLink": "category",
    "forceEntryLink": "force",
    "associationLink": "association",
}


@dataclass
class Survey:
    unsupported: Counter[str] = field(default_factory=Counter)
    cosmetic: Counter[str] = field(default_factory=Counter)
    broken_links: Counter[str] = field(default_factory=Counter)  # By file.
    missing_catalogues: list[str] = field(default_factory=list)
    offers: int = 0  # Entries at the top of a catalogue, counted again for each that draws on them.


def survey(dataset: Dataset, progress: Callable[[str], None] = lambda step: None) -> Survey:
    found = Survey()
    for file in dataset.one_at_a_time():
        progress(f"Reading {file.file_name}")
        survey_file(dataset, file, found)
    return found


def survey_file(dataset: Dataset, file: DataFile, found: Survey) -> None:
    """Refuses a file that cannot be compiled, so it goes before anything that compiles this one."""
    _count_offers(dataset, file, found)
    is_defined, clean = InfoReader(dataset).context.is_defined, set()
    for element in file.root.iter(*CHECKED_ELEMENTS):
        tag = element.tag
        # A game has a hundred thousand conditions, and a few thousand kinds of them.
        same = tuple(element.items()) if tag == "condition" and not len(element) else None
        if same in clean:
            continue
        for what, matters in (odd := list(extensions(element, is_defined))):
            (found.unsupported if matters else found.cosmetic)[what] += 1
        if same and not odd:
            clean.add(same)
        kind = _LINKS.get(str(tag))
        if kind and not dataset.find(file, kind, element.get("targetId", "")):
            found.broken_links[file.file_name] += 1
    for link in dataset.missing_links(file):
        found.missing_catalogues.append(f"{link.get('name') or link.get('targetId')}, for {file.name}")
    _Walker(dataset).check(file)


def _count_offers(dataset: Dataset, file: DataFile, found: Survey) -> None:
    # A file that it links to costs about what five entries do, and one that it does not, a twentieth of one.
    found.offers += 5 * len(dataset.visible(file)) + len(dataset.catalogues) // 20
    for each in {dataset.system, *dataset.linked(file, only_imports=True)}:
        found.offers += sum(len(section) for section in each.root.iterchildren(*_CHOICES, *_FORCES))
    if found.offers > (most := _FREE_OFFERS + dataset.size // _BYTES_TO_AN_OFFER):
        cause = f"the catalogues of data of this size may offer at most {most:,} entries and links in all"
        raise BadInputError(cause, file.file_name)


def check_links(dataset: Dataset) -> None:
    for file in dataset.one_at_a_time():
        _Walker(dataset).check(file)


class _Walker:
    """Follows every link once, to refuse those that never end."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.path: list[Element] = []

    def check(self, file: DataFile) -> None:
        for each in self.dataset.visible(file):
            if not each.compiled["checked"]:
                self._check(each)
                each.compiled["checked"][each] = True

    def _check(self, file: DataFile) -> None:
        offered = (element for section in _CHOICES for element in file.listed(section))
        if sum(self._measure(file, element)[1] for element in offered) > _MOST_IN_A_FILE:
            raise BadInputError("its links multiply too far", file.file_name)
        for section in (*_SHARED, *_FORCES):
            for element in file.listed(section):
                self._measure(file, element)
        for element in file.root.iter("infoGroup"):  # Forces and categories hold these too.
            self._measure(file, element)

    def _measure(self, file: DataFile, element: Element) -> tuple[int, int]:
        """How deep the element goes, and how many elements it stands for with its links followed."""
        measured: dict[Element, tuple[int, int]] = file.compiled["sizes"]
        if element in measured:
            return measured[element]
        if element in self.path:
            names = [
                each.get("name", "")
                for each in self.path[self.path.index(element) :]
                if "Link" not in str(each.tag)
            ]
            cycle = " → ".join([*names, *names[:1]][:8]) or element.get("name", "")
            raise BadInputError(f"its links go round in a cycle: {cycle}", file.file_name, place_of(element))
        depth, size = 0, 0
        if len(self.path) <= _DEEPEST:
            self.path.append(element)
            for inner_depth, inner_size in [self._measure(*inner) for inner in self._inside(file, element)]:
                depth, size = max(depth, inner_depth), size + inner_size
            self.path.pop()
        if max(depth, len(self.path)) > _DEEPEST or size > _MOST_CHOICES:
            cause = f"“{element.get('name', '')}” is nested too deeply, or its links multiply too far"
            raise BadInputError(cause, file.file_name, place_of(element))
        measured[element] = (depth + 1, size + 1)
        return measured[element]

    def _inside(self, file: DataFile, element: Element) -> Iterator[tuple[DataFile, Element]]:
        kind = _LINKS.get(str(element.tag))
        if kind and (target := self.dataset.find(file, kind, element.get("targetId", ""))):
            yield target
        for section in element.iterchildren(*_CHOICES, *_INFO, *_FORCES):
            yield from ((file, child) for child in section)
