"""Turns the things that a sentence offers, one or a choice of several, into options."""

import re
from dataclasses import replace

from catalog.formats.books.clauses import take_terms
from catalog.formats.books.units.options import Deal, Options
from catalog.formats.books.units.takers import NotUnderstoodError, Taker
from catalog.formats.books.words import (
    NUMBER,
    Price,
    number_of,
    prices_in,
    sentences_of,
    split_list,
    squeezed,
)
from catalog.formats.packs import schema as s

_FOLLOWING = (
    rf"(?i)(?:(?:up to |any |either )?(?P<count>{NUMBER})|(?P<any>any|all)|an?)?(?: different)?"
    rf"(?: (?:items?|options?|weapons?|upgrades?))?\s*(?:of|from)? (?:the following|these|those below)"
    rf"(?: [\w ]+?)?\s*(?::|$)"
)


class Offers:
    def __init__(self, options: Options, deal: Deal, items: list[str]) -> None:
        self.options, self.deal, self.items = options, deal, items
        self.crew, self.guide = options.crew, options.guide
        self.is_required = False  # Whether one of the choices must be taken.

    def make(self, takers: list[Taker], gets: str, gives: str = "") -> None:
        if found := re.search(
            r"(?i),?\s+\(?(?:in place of|instead of|in exchange for|to replace|replacing(?!.* with ))"
            r" ((?:(?! for | at )[^\t()])+)\)?",
            gets,
        ):
            gets, gives = gets[: found.start()] + gets[found.end() :], self.options.unpriced(found[1])[0]
            gets += found[1][len(gives) :]
        gets = re.sub(
            r"(?i),?\s+(?:as well|in addition)\b(?: (?:as|to) (?:his|her|its|their) [\w ]+?"
            r"(?= for | at |$))?",
            "",
            gets,
        )
        choices, most, shared = self._choices(gets)
        for taker in takers:
            made = []
            for choice in choices:
                terms = replace(
                    self.deal.terms, needs=[*self.deal.terms.needs], not_with=[*self.deal.terms.not_with]
                )
                choice, *more = sentences_of(choice) or [""]
                effects = [rest for each in more if (rest := take_terms(each, terms))]
                text, price = self.options.unpriced(choice)
                name = self.deal.name if len(choices) == 1 else ""
                if " - " in text and len(choices) == 1:  # A remark on how it plays.
                    text = text.partition(" - ")[0]
                deal = replace(
                    self.deal,
                    gets=text,
                    gives=gives,
                    price=price or shared or self.deal.price,
                    name=name,
                    terms=terms,
                    effects=effects,
                )
                made.append(self.options.offer(taker, deal))
                self.options.doubt_price(deal.price, made[-1])
            # Choices that each replace one weapon share the number of models that may swap it.
            if len(made) > 1 and (most or (gives and (taker.is_counted or made[0].for_every))):
                self._group(made, taker, most or 1)

    def _choices(self, gets: str) -> tuple[list[str], int | None, Price | None]:
        """The things to choose from, how many of them may be taken, and any price that they share."""
        title, listed = next(
            (each for key, each in self.guide.price_lists.items() if key in squeezed(gets)), ("", [])
        )
        bare, shared = (
            self.options.unpriced(gets.partition(":")[0])
            if ":" in gets or self.items or listed
            else (gets, None)
        )
        following = re.match(_FOLLOWING, f"{bare}:") or re.match(_FOLLOWING, f" {bare}:")
        count = re.match(rf"(?i)(?:up to |any )?({NUMBER}|an?)\b", bare)
        if listed and not self.items:
            self.deal.name = title
            return listed, number_of(count[1]) if count else None, shared
        if self.items and (following or not bare or re.fullmatch(rf"(?i)(?:up to )?{NUMBER}|any", bare)):
            return self.items, number_of(count[1]) if count else None, shared
        if self.items:
            raise NotUnderstoodError
        some = re.match(rf"(?i)(?:up to |any )?({NUMBER}|any|either)(?: different)? (?:of|from):? ", gets)
        if following or some:
            rest = gets.partition(":")[2] if following else gets[some.end() :] if some else ""
            choices = split_list(rest, self.guide.joined, "or|and")
            return self._sharing(choices, number_of(count[1]) if count else None, shared)
        gets = re.sub(r"(?i)^either\s", "", gets)
        if re.search(r"(?i)\sor\s", re.sub(r"\([^()]*\)", "", gets)) or len(prices_in(gets)) > 1:
            is_either = bool(re.search(r"(?i)\sor\s", gets)) and "and/or" not in gets
            return self._sharing(
                split_list(gets, self.guide.joined, "or" if is_either else "and(?:/or)?"),
                1 if is_either else None,
                None,
            )
        return [gets], None, None

    def _sharing(
        self, choices: list[str], most: int | None, shared: Price | None
    ) -> tuple[list[str], int | None, Price | None]:
        if not choices:
            raise NotUnderstoodError
        priced = [each for each in choices if prices_in(each, self.guide.costs)]
        if priced == choices[-1:] and len(choices) > 1:
            last, shared = self.options.unpriced(choices[-1])
            choices = [*choices[:-1], last] if last else choices[:-1]
        return choices, most, shared

    def _group(self, made: list[s.Option], taker: Taker, most: int) -> None:
        groups = {option.group for option in self.options.unit.options}
        stem = self.deal.name or (
            f"{taker.model.name}'s choice" if taker.model and self.crew.size > 1 else "Choice"
        )
        name = next(
            each for n in range(1, len(groups) + 2) if (each := stem + f" {n}" * (n > 1)) not in groups
        )
        made[0].is_default = self.is_required
        for option in made:
            option.group = name[: s.LONGEST_SHORT]
            option.group_most = (
                most * option.most if most * option.most > 1 and not option.for_every else None
            )
