"""The names that a book is read by: those of the game, and those that the book itself brings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from rapidfuzz import fuzz, process

from catalog.formats.books.labels import TRAINING_WORDS, TYPE_WORDS
from catalog.formats.books.values import shape_of
from catalog.formats.books.words import is_same, key_of, squeezed
from catalog.formats.packs import schema as s
from catalog.formats.packs.references import walk

NAMED_PARTS = (
    "factions",
    "troop_types",
    "availabilities",
    "training_levels",
    "detachment_types",
    "weapons",
    "rules",
)
# Too many factions have these in their names for them to tell one from another.
_COMMON = {"army", "force", "the", "of", "only", "unit", "and", "troop", "list"}


class Guide:
    def __init__(self, game: s.Pack, faction: str = "") -> None:
        self.game = game
        self.costs = tuple(cost.name for cost in game.costs) or ("points",)
        self.names: dict[str, dict[str, str]] = {part: {} for part in NAMED_PARTS}
        self.joined: list[str] = []  # Names with a comma or an "and", which a list must not part.
        for part in NAMED_PARTS:
            for each in getattr(game, part):
                self.learn(part, each.name)
        self._in_game = {part: set(names) for part, names in self.names.items()}
        self.price_lists: dict[str, tuple[str, list[str]]] = {}  # Each one's title and lines.
        self.other_names: dict[str, str] = {}  # Of factions, as their kit has shown.
        self.weapon_columns: list[str] = []  # The book's own.
        self.model_columns: list[str] = []
        self.traits = {_stem(rule.name) for rule in game.rules}
        self.has_prices = False
        self.faction = faction and (self.faction_in(faction) or faction)
        if self.faction:
            self.learn("factions", self.faction)
        self.stats: dict[bool, dict[str, str]] = {False: {}, True: {}}  # By whether they are a weapon's.
        for table in game.tables:
            self.stats[table.for_weapons] |= {squeezed(stat.name): stat.name for stat in table.stats}
        self.armed = {squeezed(weapon.name) for weapon in game.weapons if weapon.stats}
        self.shapes: dict[tuple[bool, str], Counter[str]] = defaultdict(Counter)
        self.issued: dict[str, set[str]] = defaultdict(set)  # The factions that have each weapon as theirs.
        weapons = {each.id: each.name for each in game.weapons}
        factions = {each.id: each.name for each in game.factions}
        for _, item in walk(game):
            if isinstance(item, s.Stats):
                self.count(item.stats, isinstance(item, s.Weapon))
            elif isinstance(item, s.ModelWeapon) and item.weapon in weapons and item.faction in factions:
                self.issued[squeezed(weapons[item.weapon])].add(factions[item.faction])

    def learn(self, part: str, name: str) -> None:
        if squeezed(name) not in self.names[part] and re.search(r"(?i),|&|\b(?:and|or|plus)\b", name):
            self.joined.append(name)
        self.names[part].setdefault(squeezed(name), name)

    def count(self, stats: dict[str, str], for_weapons: bool) -> None:
        for name, value in stats.items():
            self.shapes[for_weapons, squeezed(name)][shape_of(value)] += 1

    def known(self, part: str, name: str) -> str | None:
        return self.names[part].get(squeezed(name))

    def is_in_game(self, part: str, name: str) -> bool:
        return squeezed(name) in self._in_game[part]

    def is_first_news(self, part: str, name: str) -> bool:
        """Whether a game with units lacks this, the first time that it is asked."""
        is_new = not self.is_in_game(part, name) and not is_same(name, self.faction)
        self._in_game[part].add(squeezed(name))
        return is_new and bool(self.game.units)

    def near(self, part: str, name: str) -> str | None:
        """A known name that this one may be, scanned badly."""
        return nearest(name, self.names[part])

    def stat(self, name: str) -> str | None:
        return self.stats[False].get(squeezed(name)) or self.stats[True].get(squeezed(name))

    def learn_trait(self, trait: str) -> None:
        self.traits.add(_stem(trait))

    def is_trait(self, name: str) -> bool:
        return len(_stem(name)) > 2 and _stem(name) in self.traits

    def is_type(self, name: str) -> bool:
        return key_of(name) in TYPE_WORDS or bool(self.known("troop_types", name))

    def is_training(self, name: str) -> bool:
        return key_of(name) in TRAINING_WORDS or bool(self.known("training_levels", name))

    def faction_in(self, words: str, among: Iterable[str] | None = None) -> str | None:
        """The one faction that these words are short for."""
        names = list(self.names["factions"].values() if among is None else among)
        said = set(key_of(words).split()) - _COMMON
        other = self.other_names.get(squeezed(words))
        found = [name for name in names if squeezed(name) == squeezed(words) or name == other]
        found = found or [name for name in names if said and said <= set(key_of(name).split())]
        # An adjective starts as its noun does.
        stems = {word[:5] for word in said}
        found = found or [name for name in names if said and stems <= {w[:5] for w in key_of(name).split()}]
        return found[0] if len(found) == 1 else None


def nearest(name: str, names: dict[str, str]) -> str | None:
    """`names` are by their squeezed forms. A mark or a calibre that differs makes another thing."""
    key = squeezed(name)
    for close, _, _ in process.extract(key, list(names), scorer=fuzz.ratio, score_cutoff=78, limit=4):
        if _unscanned(close) == _unscanned(key):
            return names[close]
        differs = set(key_of(name).split()) ^ set(key_of(names[close]).split())
        is_mark = any(len(word) < 4 or re.search(r"\d", word) for word in differs)
        if not is_mark and len(key) > 5 and abs(len(close) - len(key)) < 2 and fuzz.ratio(key, close) >= 88:
            return names[close]
    return None


def _stem(trait: str) -> str:
    """Hits/2 and Hits/X are one trait."""
    return squeezed(re.split(r"[/(]", trait)[0])


def _unscanned(key: str) -> str:
    return key.replace("rn", "m").translate(str.maketrans("1i05", "llos"))
