"""Makes an option from what its sentence gives, takes away and changes."""

import re
from dataclasses import dataclass, field, replace

from catalog.formats.books.clauses import Changes, Terms, take_changes, take_terms
from catalog.formats.books.items import best_match, read_item
from catalog.formats.books.units.kit import ANYONE, Crew
from catalog.formats.books.units.takers import UNIT_WORDS, NotUnderstoodError, Taker
from catalog.formats.books.words import (
    Price,
    as_name,
    key_of,
    prices_in,
    split_list,
    trimmed,
    without,
)
from catalog.formats.packs import schema as s
from catalog.formats.packs.ids import new_id

# In a thing's name, these show that the sentence says more than we have read.
_CLAUSE = re.compile(
    r"(?i)\b(?:if|unless|but|when|while|only|provided|may|must|can|cannot|not|no|than|that|which|who|"
    r"is|are|per|"
    r"each|every|any|all|as|for|from|to|into|in|on|at|by|instead|until|during|before|after|it|them|"
    r"with)\b|[:?]"
)


@dataclass
class Deal:
    """One thing that a sentence offers."""

    gets: str = ""
    gives: str = ""
    price: Price | None = None
    name: str = ""
    effects: list[str] = field(default_factory=list)  # Further clauses, on what it does.
    terms: Terms = field(default_factory=Terms)


def _without_its_place(text: str) -> str:
    """As in "a turret rack of rockets", or "rockets on the turret"."""
    text = re.sub(r"(?i)^an? (?:[\w-]+ ){0,2}(?:rack|set|battery|bank|supply|load) of ", "", text)
    return re.sub(
        r"(?i) (?:mounted )?(?:to|on|in) (?:the|its|a) (?:turret|hull|roof|pintle|arm|rear|back)$", "", text
    )


def _unbracketed(text: str) -> str:
    text = text.removeprefix("(")
    return text.removesuffix(")") if text.count(")") > text.count("(") else text


class Options:
    """Makes a unit's options."""

    def __init__(self, crew: Crew) -> None:
        self.crew, self.unit, self.fragment, self.guide = crew, crew.unit, crew.fragment, crew.fragment.guide
        self.text = ""  # Of the option that is being read.
        self.ties: list[tuple[s.Option, Terms]] = []  # To other options, which may come later.

    def new(self, name: str, price: Price | None, **fields: object) -> s.Option:
        name = as_name(name)[: s.LONGEST_NAME]
        option = s.Option.model_validate(
            {"id": self._free_id(name, self.unit.options), "name": name, **fields}
        )
        if price:
            self.fragment.set_price(option, price)
        self.unit.options.append(option)
        return option

    def offer(self, taker: Taker, deal: Deal) -> s.Option:
        """Something to carry, in place of something else or as well."""
        terms = replace(deal.terms, needs=list(deal.terms.needs), not_with=list(deal.terms.not_with))
        gets, *effects = re.split(
            r"(?i)\s*[,;(]?\s+(?=(?:which|giving|gaining|granting|making|raising|increasing|improving|"
            r"reducing|adding|replacing|losing)\b)",
            take_terms(deal.gets, terms),
        )
        option = self.new(deal.name or "Option", deal.price)
        self.place(option, taker, deal.price, terms)
        names = self.give(option, gets, deal.gives, is_gear=bool(effects))
        for effect in (*effects, *deal.effects):
            self.apply(option, effect)
        self.rename(option, deal.name or " and ".join(names))
        return option

    def rename(self, option: s.Option, name: str) -> None:
        if not name:
            raise NotUnderstoodError
        others = [each for each in self.unit.options if each is not option]
        option.name = as_name(name)[: s.LONGEST_NAME]
        option.id = self._free_id(option.name, others)

    def _free_id(self, name: str, others: list[s.Option]) -> str:
        taken = [each.id for each in (*self.unit.models, *others, *self.guide.game.hero_types)]
        return new_id(name, taken, "option")

    def place(self, option: s.Option, taker: Taker, price: Price | None, terms: Terms) -> None:
        """Says who takes the option, and how often."""
        model, is_each = (
            taker.model,
            bool(price and price.is_each and key_of(price.per) not in UNIT_WORDS - {""}),
        )
        if model is None and terms.for_every:
            model = self.crew.main
        option.model = model.id if model else None
        option.per_model = model is None and (is_each or (taker.is_all and not option.cost))
        option.team, option.for_every = taker.team, terms.for_every
        is_picked = model is not None and not model.count
        option.most = 1 if is_picked and not terms.for_every and taker.is_counted else taker.most
        if is_picked and taker.is_counted and not terms.for_every:
            option.most_per_unit = taker.most
        kinds = self.crew.find(terms.for_every_of) if key_of(terms.for_every_of) not in ANYONE else []
        option.for_every_of = kinds[0].id if kinds and len(self.unit.models) > 1 else None
        if model and taker.is_all and option.cost and not is_each:
            raise NotUnderstoodError  # One price for all models of one kind.
        option.in_service, option.most_per_list = terms.year, terms.per_list
        self.fragment.pack.has_years |= bool(terms.year)
        self.ties.append((option, terms))

    def give(self, option: s.Option, gets: str, gives: str = "", is_gear: bool = False) -> list[str]:
        """Returns the names of what the option brings. With `is_gear`, an unknown thing is no weapon."""
        fragment, names, weapons = self.fragment, [], []
        changes = Changes()
        gets = take_changes(gets, self.model_stats(), changes)
        option.stat_shifts |= changes.shifts
        option.stat_values |= changes.values
        for part in split_list(gets, self.guide.joined):
            rule = re.fullmatch(
                r"(?i)(?:the |an? )?\"?(.+?)\"?\s+(?:special )?(?:rules?|traits?|ability|skill)", part
            )
            item = read_item(rule[1] if rule else _without_its_place(part), fragment)
            is_known = self.guide.known("weapons", item.name)
            if not is_known and (_CLAUSE.search(item.name) or not 0 < len(item.name.split()) < 7):
                raise NotUnderstoodError
            if any(_CLAUSE.search(note) for note in item.notes):
                raise NotUnderstoodError
            if rule or (not is_known and self.guide.known("rules", item.name)):
                option.rules.append(fragment.rule(item.name))
                names.append(fragment.name_of("rules", option.rules[-1]))
            elif is_known or gives or (self.is_weapon(item.name) and not is_gear):
                key, traits = fragment.weapon(item.name), fragment.traits(item.notes)
                count = min(item.count or 1, 12)
                weapons += [s.OptionWeapon(weapon=key, mount=item.mount, traits=traits) for _ in range(count)]
                names.append(f"{count} × " * (count > 1) + fragment.name_of("weapons", key))
            else:
                names.append(item.name)  # Gear with no stats shows by the option's name.
        option.weapons += weapons
        if gives:
            self.take_away(option, gives, weapons)
        return names or [f"{name} {value}" for name, value in changes.values.items()] + [
            f"{shift:+} {name}" for name, shift in changes.shifts.items()
        ]

    def is_weapon(self, name: str) -> bool:
        kinds = (
            "gun|rifle|pistol|carbine|cannon|mortar|grenade|mine|launcher|thrower|flamer|sword|axe|"
            "spear|bow|lance|bomb|charge|rocket|missile|mg|blade|knife|weapon|halberd|hammer|maul|"
            "mace|club|dagger|pike|sabre|howitzer|shotgun|explosive|fist|claw"
        )
        return bool(self.guide.near("weapons", name) or re.search(rf"(?:{kinds})$", key_of(name)))

    def take_away(self, option: s.Option, gives: str, gained: list[s.OptionWeapon]) -> None:
        gone: list[str] = []
        for part in split_list(gives, self.guide.joined):
            item = read_item(
                re.sub(r"(?i)^(?:all |both |one of |any of )?(?:the \w+'s )?", "", part), self.fragment
            )
            found = self.carried(option, item.name)
            by_faction = {
                each.weapon: each.faction
                for model in self.unit.models
                for each in model.weapons
                if each.faction
            }
            if not found and key_of(item.name) in ("rifle", "weapon", "gun") and by_faction:
                found = [key for key in by_faction if key]
            if found and all(key in by_faction for key in found) and len(gained) == 1:
                # Each faction gives up its own.
                option.weapons.remove(gained[0])
                carried = [
                    each for model in self.unit.models for each in model.weapons if each.weapon in found
                ]
                pairs = dict.fromkeys((each.weapon, each.faction) for each in carried)
                option.weapons += [
                    gained[0].model_copy(update={"replaces": key, "faction": faction})
                    for key, faction in pairs
                ]
                return
            if len(found) != 1:
                raise NotUnderstoodError
            gone += found * (item.count or 1)
        for weapon, key in zip(gained, gone, strict=False):
            weapon.replaces = key
        option.gives_up = sorted({*option.gives_up, *gone[len(gained) :]} - set(option.replaced))

    def carried(self, option: s.Option, words: str) -> list[str]:
        """The weapons that these words may mean, of those that the option's models have or can get."""
        models = [model for model in self.unit.models if option.model in (None, model.id)]
        given = [each.weapon for other in self.unit.options if other is not option for each in other.weapons]
        later = {key: self.fragment.name_of("weapons", key) for key in given if key}
        both = later | self.crew.carried(models)
        exact = [key for key, name in both.items() if key_of(name) == key_of(words)]
        return exact or best_match(words, self.crew.carried(models)) or best_match(words, later)

    def model_stats(self) -> list[str]:
        own = [
            stat.name for table in self.fragment.pack.tables if not table.for_weapons for stat in table.stats
        ]
        return list(dict.fromkeys([*own, *self.guide.stats[False].values()]))

    def apply(self, option: s.Option, clause: str) -> None:
        """A further clause on what the option does, such as "which adds a cannon"."""
        clause = re.sub(
            r"(?i)^(?:(?:which|this(?: version| upgrade| variant)?|it|he|she|they|and|also|then|that)\s+)+",
            "",
            _unbracketed(trimmed(clause)),
        )
        if self._changes_weapon(option, clause):
            return
        changes = Changes()
        clause = take_changes(clause, self.model_stats(), changes)
        option.stat_shifts |= changes.shifts
        option.stat_values |= changes.values
        verbs = r"add|gain|giv|grant|get|carr|mount|fit|ha[sv]|receiv|replac|swap|exchang|los|remov"
        for part in re.split(
            rf"(?i),?\s+(?:and|but)\s+(?=(?:{verbs})\w*\s)|,\s*(?=(?:{verbs})\w*\s)", clause
        ):
            swap = re.fullmatch(r"(?i)(?:replac|swapp?|exchang|trad)\w* (.+?) (?:with|for|by) (.+)", part)
            add = re.fullmatch(
                r"(?i)(?:(?:is |are )?(?:armed|equipped|fitted) with|with|"
                r"(?:add|gain|giv|grant|gets?|carr|mount|fit|ha[sv]|receiv)\w*"
                r"(?: (?:it|him|her|them|the \w+(?= an? | the )))?) (.+?)"
                r"(?: (?:in place of|instead of|replacing) (.+))?",
                part,
            )
            loss = re.fullmatch(r"(?i)(?:los|remov|replac)\w* (.+)", part)
            if swap:
                self.give(option, swap[2], swap[1])
            elif add and key_of(add[1]) not in ("and", "it", "them", "him"):
                had = option.model_copy(deep=True)
                self.give(option, add[1], add[2] or "")
                if had == option:
                    option.text = self.text  # What it brings has no stats, so only the sentence can show it.
            elif loss:
                self.take_away(option, loss[1], [each for each in option.weapons if not each.replaces])
            elif not (changes.shifts or changes.values) or len(part.split()) > 4:
                raise NotUnderstoodError

    def _changes_weapon(self, option: s.Option, clause: str) -> bool:
        changes = Changes()
        stats = list(dict.fromkeys([*self.guide.stats[True].values(), *self.guide.weapon_columns]))
        rest = take_changes(clause, stats, changes)
        if not (changes.shifts or changes.values):
            return False
        words = re.sub(
            r"(?i)\b(?:the|unit's|its|their|his|her|ha(?:s|ve)|gains?|gets?|giv\w+|of|to|and|an?)\b|'s\b",
            " ",
            rest,
        )
        found = self.carried(option, trimmed(words))
        if len(found) == 1:
            option.weapon_changes.append(
                s.WeaponChange(weapon=found[0], stat_shifts=changes.shifts, stat_values=changes.values)
            )
        return len(found) == 1

    def tie(self) -> list[s.Option]:
        """Joins options to those that they need or exclude. Returns those whose other is not found."""
        lost = []
        for option, terms in self.ties:
            if not any(option is each for each in self.unit.options):
                continue
            names = {each.id: each.name for each in self.unit.options if each is not option}
            for words, keys in ((terms.needs, option.requires), (terms.not_with, option.excludes)):
                for name in (
                    read_item(part, self.fragment).name
                    for each in words
                    for part in split_list(each, (), "and|or")
                ):
                    found = best_match(name, names)
                    changed = {each.weapon for each in option.weapon_changes}
                    if keys is option.requires and changed & set(self.carried(option, name)):
                        continue  # A change to a weapon needs that weapon anyway.
                    keys += found[:1] if keys is option.requires else found
                    lost += [option] if not found or (keys is option.requires and len(found) > 1) else []
        return lost

    def doubt_price(self, price: Price | None, option: s.Option) -> None:
        if price is None and self.fragment.pack.costs:
            self.fragment.doubt(
                f"No price is given for {option.name}, so it is read as free.", self.text, "0"
            )

    def unpriced(self, text: str) -> tuple[str, Price | None]:
        prices = prices_in(text, self.guide.costs)
        if not prices:
            return trimmed(text), None
        if len(prices) > 1:
            raise NotUnderstoodError
        lead = re.search(
            r"(?i)(?:\b(?:for|at|costing|costs?)(?: (?:an? |the )?(?:\w+ )?(?:cost|price|charge) of| an?"
            r" (?:additional|extra|further)| another| just| only)?)?\s*$",
            text[: prices[0].start],
        )
        return without(text, (lead.start() if lead else prices[0].start, prices[0].end)), prices[0]
