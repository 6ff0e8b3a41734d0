"""A player's holdings, laid over the units of one revision."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from django.template.defaultfilters import pluralize

from armybuilder.collection.models import HIGHEST_COUNT, Holding
from armybuilder.collection.units import Unit, Units, units_of
from catalog.models import Revision


def amount_text(count: int, in_units: bool) -> str:
    return f"{count:,} {'unit' if in_units else 'model'}{pluralize(count)}"


@dataclass(frozen=True)
class Line:
    unit: Unit
    owned: int = 0
    painted: int = 0
    in_units: bool = False

    def with_counts(self, owned: int, painted: int) -> "Line":
        owned = max(0, min(owned, HIGHEST_COUNT))
        return replace(self, owned=owned, painted=max(0, min(painted, owned)))

    def plus(self, other: "Line") -> "Line":
        return self.with_counts(self.owned + other.owned, self.painted + other.painted)

    def at_least(self, other: "Line") -> "Line":
        """For two counts of the same models, which must not be added up."""
        if self.in_units != other.in_units:
            return self
        return self.with_counts(max(self.owned, other.owned), max(self.painted, other.painted))


class Stock:
    """Nothing is rewritten when a game's data changes: each holding finds its unit again here."""

    def __init__(self, units: Units, holdings: Iterable[Holding] = ()) -> None:
        self.units = units
        self._lines: dict[tuple[str, str], Line] = {}
        self.rows: dict[tuple[str, str], list[int]] = {}  # The holdings behind each line.
        self.outdated: set[tuple[str, str]] = set()  # The lines whose holdings have an older key or name.
        for each in holdings:
            unit = units.find(each.key, each.name, each.faction)
            line = Line(unit, each.owned, each.painted, each.in_units)
            # An update may make two units one.
            earlier = self.line(unit)
            self._lines[unit.identity] = earlier.plus(line) if earlier else line
            self.rows.setdefault(unit.identity, []).append(each.pk)
            if (each.key, each.name) != (unit.key, unit.name):
                self.outdated.add(unit.identity)

    def __iter__(self) -> Iterator[Line]:
        return iter(self._lines.values())

    def __len__(self) -> int:
        return len(self._lines)

    def line(self, unit: Unit) -> Line | None:
        return self._lines.get(unit.identity)


def stock_of(player_id: int | None, revision: Revision) -> Stock:
    """In one query, beside the one that a process makes once for each revision's units."""
    return Stock(units_of(revision), Holding.objects.of(player_id, revision))
