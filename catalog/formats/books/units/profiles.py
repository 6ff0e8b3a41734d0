"""Gives each of a unit's models its row of stats."""

from catalog.formats.books.fragments import Fragment
from catalog.formats.books.items import best_match
from catalog.formats.books.layout.tables import Row
from catalog.formats.books.words import (
    squeezed,
)
from catalog.formats.packs import schema as s


class Profiles:
    def __init__(self, unit: s.Unit, rows: list[Row], fragment: Fragment) -> None:
        self.unit, self.fragment = unit, fragment
        self.rows = {str(index): row for index, row in enumerate(rows)}
        self.profiles = {key: self._read(row) for key, row in self.rows.items()}
        if not rows:
            fragment.doubt(f"{unit.name} has no stats in these pages.")

    def _read(self, row: Row) -> list[s.Profile]:
        owner = row.name or self.unit.name
        faces = [facing for facing, stats in row.stats.items() if stats]
        return [s.Profile(row=facing, **self.fragment.stats(row, facing, owner, False)) for facing in faces]

    def place(self, traits: list[str]) -> None:
        """Called once the options are read, since they may add models, and a row may be that of a version."""
        unit, fragment, versions = self.unit, self.fragment, self._versions()
        free = {key: row.name for key, row in self.rows.items() if key not in versions.values()}
        own = {model.id: _row_named(model.name, free) for model in unit.models}
        spare = [key for key in free if key not in own.values()]
        used = {*versions.values(), *own.values()}
        for model in unit.models:
            key = own[model.id] or self._stand_in(model, free, spare)
            if key:
                used.add(key)
                row = self.rows[key]
                model.profiles = [each.model_copy(deep=True) for each in self.profiles[key]]
                model.traits = fragment.traits(row.traits, row.lines[1:])
                model.leads |= row.leads and key == own[model.id]
            model.traits += [each for each in fragment.traits(traits) if each not in model.traits]
            for option in unit.options:
                if option.model == model.id and option.id in versions:
                    self._differences(option, model, self.profiles[versions[option.id]])
        for name in (name for key, name in free.items() if key not in used):
            fragment.doubt(f"The row {name} is for no model of the unit, and is left out.", name)

    def _versions(self) -> dict[str, str]:
        """The rows of the options that are versions."""
        models = {squeezed(model.name) for model in self.unit.models}
        names = {key: row.name for key, row in self.rows.items() if squeezed(row.name) not in models}
        found = {each.id: best_match(each.name, names) for each in self.unit.options if each.is_version}
        return {option: keys[0] for option, keys in found.items() if keys and len(self.rows) > 1}

    def _stand_in(self, model: s.UnitModel, free: dict[str, str], spare: list[str]) -> str:
        """A unit's only row is every model's, but for a vehicle that joins it under another name."""
        is_other = model.most is None and not model.count and not model.least
        if len(free) == 1 and not is_other and (spare or model.count or model.least):
            return next(iter(free))
        key = "" if is_other else next(reversed(spare or (list(free) if len(free) == 1 else [])), "")
        if free:
            told = f"is given the stats of {free[key]}" if key else "has no row of stats"
            self.fragment.doubt(f"{model.name} {told}.", model.name)
        return key

    def _differences(self, option: s.Option, model: s.UnitModel, profiles: list[s.Profile]) -> None:
        own = {(each.row, name): value for each in model.profiles for name, value in each.stats.items()}
        for profile in profiles:
            for name, value in profile.stats.items():
                if own.get((profile.row, name)) != value and profile.row:
                    self.fragment.doubt(
                        f"{option.name} differs in its {profile.row} {name}, which an option cannot say.",
                        value,
                    )
                elif own.get((profile.row, name)) != value and name not in option.stat_shifts:
                    option.stat_values[name] = value


def _row_named(name: str, rows: dict[str, str]) -> str:
    # A foreign plural is longer than its row's name.
    longer = [key for key, row in rows.items() if row and squeezed(name).startswith(squeezed(row))]
    return min(best_match(name, rows) or longer, key=lambda key: len(rows[key]), default="")
