"""An entry's part of the pages."""

from dataclasses import dataclass, field

from catalog.formats.books.guide import Guide
from catalog.formats.books.labels import Field, Kind
from catalog.formats.books.layout.blocks import Block, Fact
from catalog.formats.books.layout.lines import Line
from catalog.formats.books.layout.tables import Table


@dataclass
class Section:
    kind: Kind
    title: str
    title_lines: list[Line]
    faction: str = ""
    troop_type: str = ""
    is_filed: bool = False  # Whether a heading of its own gives that type.
    blocks: list[Block] = field(default_factory=list)
    fields: set[Field] = field(default_factory=set)

    @property
    def lines(self) -> list[Line]:
        return list(
            dict.fromkeys([*self.title_lines, *(line for each in self.blocks for line in each.lines)])
        )

    def add(self, block: Block) -> None:
        self.blocks.append(block)
        self.fields |= fields_of(block)


def fields_of(block: Block) -> set[Field]:
    if isinstance(block, Table):
        return set() if block.for_weapons else {Field.STATS}
    return {block.field} if isinstance(block, Fact) else set()


def is_type_line(text: str, guide: Guide) -> bool:
    words = text.split()
    return guide.is_type(text) or (
        len(words) > 1 and guide.is_training(words[0]) and guide.is_type(" ".join(words[1:]))
    )
