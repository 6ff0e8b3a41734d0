"""Which weapons one model ends up with. Its sheet, its swaps' prices and their limits all ask here."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from catalog.formats.packs import schema as s
from catalog.formats.packs.compile.library import Library, faction_id, force_is
from catalog.formats.packs.compile.truths import Truth, as_condition, both, either, outnumber, so_many, unless
from catalog.rules import Effect, Op, Profile, by_field
from catalog.rules import primitives as p

# Of the unit's swaps that each take what the last gave. Each holds the conditions of all before it.
_LONGEST_CHAIN = 4


class Taking(NamedTuple):
    """An option, with the condition that it is taken once, that it is taken twice, and so on."""

    option: s.Option
    times: Sequence[Truth]


@dataclass
class Copy:
    """One weapon that the model has, or could come to have."""

    profile: Profile
    gained: Truth
    note: str = ""
    origin: tuple[str, int] = ("", 0)  # The option that gives it, and which of its weapons it is.
    chain: int = 0  # How many of the unit's swaps lead to it.


def for_faction(*factions: str | None) -> Truth:
    return True if None in factions else force_is(*(faction_id(each or "") for each in factions))


def rows_needed(option: s.Option, weapon: str) -> list[Truth]:
    """That the option names the weapon as given up once, twice and so on, for the force's faction."""
    factions = [each.faction for each in option.weapons if each.replaces == weapon]
    rows = [for_faction(each) for each in factions + [None] * (weapon in option.gives_up)]
    return [
        so_many(rows, number + 1) for number in range(_most_at_once(factions) + len(rows) - len(factions))
    ]


def _most_at_once(factions: list[str | None]) -> int:
    return factions.count(None) + max((factions.count(each) for each in factions if each), default=0)


def copies_in(rows: Iterable[s.ModelWeapon], weapon: str) -> int:
    """The most of the weapon that these rows give to a model of any one faction."""
    return _most_at_once([each.faction for each in rows if each.weapon == weapon])


def most_carried(unit: s.Unit, model: s.UnitModel | None, weapon: str) -> int:
    """As many as the model comes with or, with none, as one option gives it."""
    if model and (carried := copies_in(model.weapons, weapon)):
        return carried
    givers = (each for each in unit.options if each.model in (None, model and model.id))
    return max([1, *(copies_in(each.weapons, weapon) for each in givers)])


class Arms:
    """A model's own swaps come first. The unit's reach only a model that still has the weapon."""

    def __init__(self, library: Library, unit: s.Unit, model: s.UnitModel | None) -> None:
        self.library, self.unit, self.model = library, unit, model
        self.copies: list[Copy] = []
        self.extras: list[Copy] = []  # They come after every swap.
        # By weapon, a condition for each copy that goes.
        self.own_losses: dict[str, list[Truth]] = defaultdict(list)
        self.unit_losses: dict[str, list[Truth]] = defaultdict(list)
        self._claimed: dict[str, list[Truth]] = defaultdict(list)
        self.gain(enumerate(model.weapons if model else ()), True)

    def gain(
        self,
        rows: Iterable[tuple[int, s.ModelWeapon]],
        when: Truth,
        option: s.Option | None = None,
        chain: int = 0,
    ) -> None:
        if when is False:
            return
        for place, row, factions in _each_once(rows):
            weapon = self.library.weapons[row.weapon or ""]
            weapon = replace(weapon, mount=row.mount, traits=weapon.traits + self.library.traits(row.traits))
            names = "; ".join(self.library.faction_names[each] for each in factions if each)
            means = f"with {option.name}" if option else ""
            is_its_own_name = means.casefold() == f"with {weapon.name}".casefold()
            note = ", ".join(filter(None, ("optional" if is_its_own_name else means, names)))
            origin = (option.id if option else "", place)
            self.copies.append(Copy(weapon, both(when, for_faction(*factions)), note, origin, chain))

    def gain_if_lacking(self, weapon: str, when: Truth, note: str, is_last: bool = False) -> None:
        """Heroes and special orders give a weapon, and never a second one."""
        same = [copy for copy in self._copies_of(weapon) if not copy.profile.mount]
        had = [copy.gained for copy in same if self._is_kept(copy) is not False]
        had += [copy.gained for copy in self.extras if copy.profile.id == weapon]
        copy = Copy(self.library.weapons[weapon], both(when, unless(either(*had))), note)
        (self.extras if is_last else self.copies).append(copy)

    def give_up(self, option: s.Option, when: Truth) -> None:
        for weapon in option.replaced:
            self.own_losses[weapon] += [both(when, each) for each in self.needed(option, weapon)]

    def needed(self, option: s.Option, weapon: str) -> list[Truth]:
        """Where two weapons replace one that is carried once, it goes once."""
        return rows_needed(option, weapon)[: most_carried(self.unit, self.model, weapon)]

    def swap_for_unit(self, option: s.Option, taken: Truth) -> dict[str, Truth]:
        """Returns, for each weapon that the option takes away, whether this model gives it up."""
        needs = {weapon: self.needed(option, weapon) for weapon in option.replaced}
        sources = {
            weapon: [copy for copy in self._copies_of(weapon) if copy.chain < _LONGEST_CHAIN]
            for weapon in needs
        }
        enough = {
            weapon: outnumber(
                (copy.gained for copy in sources[weapon]),
                [*self.own_losses[weapon], *self._claimed[weapon], *need],
                by=0,
            )
            for weapon, need in needs.items()
        }
        if option.gives_up:
            enough = dict.fromkeys(needs, both(*enough.values()))
        made = {weapon: both(taken, need[0], enough[weapon]) for weapon, need in needs.items()}
        chain = 1 + max((copy.chain for copies in sources.values() for copy in copies), default=0)
        for weapon, need in needs.items():
            if made[weapon] is not False:
                self.unit_losses[weapon] += [both(each, made[weapon]) for each in need]
                self._claimed[weapon] += [both(taken, each) for each in need]
            rows = ((place, row) for place, row in enumerate(option.weapons) if row.replaces == weapon)
            self.gain(rows, made[weapon], option, chain)
        if option.gives_up:
            self.gain(added_by(option), made[option.gives_up[0]], option, chain)
        return made

    def _copies_of(self, weapon: str) -> list[Copy]:
        return [copy for copy in self.copies if copy.profile.id == weapon]

    def ever_has(self, weapon: str) -> Truth:
        return either(*(copy.gained for copy in self._copies_of(weapon)))

    def is_overdrawn(self, weapon: str) -> Truth:
        """That its own swaps give up more than it ever has."""
        return outnumber(self.own_losses[weapon], [copy.gained for copy in self._copies_of(weapon)])

    def has(self, weapon: str) -> Truth:
        losses = [*self.own_losses[weapon], *self.unit_losses[weapon]]
        kept = outnumber((copy.gained for copy in self._copies_of(weapon)), losses)
        return either(kept, *(copy.gained for copy in self.extras if copy.profile.id == weapon))

    def _is_kept(self, copy: Copy) -> Truth:
        """Of twin weapons, the model gives up the first and the unit the last."""
        weapon = copy.profile.id
        copies = self._copies_of(weapon)
        place = next(index for index, each in enumerate(copies) if each is copy)
        before = outnumber((each.gained for each in copies[:place]), self.own_losses[weapon], by=0)
        after = outnumber((each.gained for each in copies[place + 1 :]), self.unit_losses[weapon], by=0)
        return both(copy.gained, before, after)

    def final(self) -> Iterator[tuple[Copy, Truth]]:
        """Each weapon that it could end up with, and when it does."""
        every = [(copy, self._is_kept(copy)) for copy in self.copies]
        every += [(copy, copy.gained) for copy in self.extras]
        return ((copy, shown) for copy, shown in every if shown is not False)


def added_by(option: s.Option) -> list[tuple[int, s.ModelWeapon]]:
    return [(place, row) for place, row in enumerate(option.weapons) if not row.replaces]


def _each_once(
    rows: Iterable[tuple[int, s.ModelWeapon]],
) -> list[tuple[int, s.ModelWeapon, list[str | None]]]:
    """Rows that give one weapon to several factions are one weapon."""
    found: list[tuple[int, s.ModelWeapon, list[str | None]]] = []
    for place, row in rows:
        for _, other, factions in found if row.faction else ():
            is_alike = (other.weapon, other.mount, other.traits) == (row.weapon, row.mount, row.traits)
            if is_alike and other.faction and row.faction not in factions:
                factions.append(row.faction)
                break
        else:
            found.append((place, row, [row.faction]))
    return found


def shown_when(copy: Copy, shown: Truth, changes: Iterable[Effect]) -> Profile:
    effects = [] if shown is True else [Effect(Op.SET, p.HIDDEN, "false", as_condition(shown))]
    note = "" if copy.gained is True else copy.note
    return replace(copy.profile, hidden=shown is not True, effects=by_field([*effects, *changes]), note=note)


def in_order_of_need(swaps: list[Taking]) -> Iterator[Taking]:
    """A swap that gives a weapon goes before one that takes it, wherever the pack lists them."""
    gives = {each.option.id: {row.weapon for row in each.option.weapons} for each in swaps}
    takes = {each.option.id: each.option.replaced for each in swaps}
    waiting = {each.option.id: each for each in swaps}
    while waiting:
        to_come = {weapon for key in waiting for weapon in gives[key]}
        ready = [key for key in waiting if to_come.isdisjoint(takes[key])]
        for key in ready or list(waiting)[:1]:
            yield waiting.pop(key)
