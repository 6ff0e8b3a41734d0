"""Reads all of a unit's options. One that is not understood is kept as text, and as a gap."""

import re
from typing import Any

from pydantic import BaseModel, ValidationError

from catalog.formats.books.units.options import Options
from catalog.formats.books.units.sentences import read_option
from catalog.formats.books.units.sizes import add_more_of
from catalog.formats.books.units.takers import NotUnderstoodError, Taker, most_of
from catalog.formats.books.words import (
    Price,
    prices_in,
    without,
)
from catalog.formats.packs import schema as s
from catalog.formats.packs.option_mistakes import mistakes_in_unit, option_mistakes

_MOST_OPTIONS = 100


def as_printed(text: str, items: list[str]) -> str:
    return " ".join([text, "; ".join(items)]).strip().replace("\t", " ")


def _fields_now(item: BaseModel) -> dict[str, Any]:
    return {name: list(value) if type(value) is list else value for name, value in vars(item).items()}


class OptionList:
    def __init__(self, options: Options) -> None:
        self.options, self.crew, self.unit = options, options.crew, options.unit
        self.fragment, self.guide = options.fragment, options.guide

    def read(self, listed: list[tuple[str, list[str]]], each: Price | None) -> None:
        """`each` is the price of each model, where the unit's cost gives it."""
        crew, options, unit = self.crew, self.options, self.unit
        self._read_choices()
        # Larger sizes come first, since "any model" counts them too.
        texts = sorted(
            listed[:_MOST_OPTIONS],
            key=lambda each: (
                not re.search(r"(?i)^add\b|\b(?:additional|more|extra|further)\b", each[0]) or crew.is_lone
            ),
        )
        if each:
            self._add_range(each)
        for text, items in texts:
            self._read_one(text, items)
        for text, _ in listed[_MOST_OPTIONS:][:1]:
            self.fragment.doubt(
                f"A unit may have {_MOST_OPTIONS} options here, and the rest are left out.", text
            )
        self._add_range(None)
        adds = {option.adds_model for option in unit.options}
        for model in [
            each for each in unit.models if not each.count and each.most == 0 and each.id not in adds
        ]:
            if all(option.model != model.id for option in unit.options):
                unit.models.remove(model)
        for option in options.tie():
            self.fragment.keep_as_gap(f"What {option.name} needs or excludes", "condition")
        unit.options.sort(key=lambda option: not option.training)

    def _read_choices(self) -> None:
        for models, items in self.crew.choices:
            is_all = len(models) == len(self.unit.models) and self.crew.size > 1
            for model in models:
                model.weapons.append(s.ModelWeapon(weapon=self.fragment.weapon(items[0].name)))
            each = [Taker(model, most_of(self.unit, model)) for model in models]
            for taker in [Taker()] if is_all and len(models) > 1 else each:
                for item in items[1:]:
                    swap = s.OptionWeapon(
                        weapon=self.fragment.weapon(item.name), replaces=self.fragment.weapon(items[0].name)
                    )
                    name = self.fragment.name_of("weapons", swap.weapon)
                    self.options.new(
                        name, None, model=taker.model and taker.model.id, most=taker.most, weapons=[swap]
                    )

    def _add_range(self, each: Price | None) -> None:
        for key, most in list(self.crew.more.items()):
            model = next(model for model in self.unit.models if model.id == key)
            add_more_of(self.options, model, most, [("", each)] if each else [])
            del self.crew.more[key]

    def _read_one(self, text: str, items: list[str]) -> None:
        unit, pack, doubts = self.unit, self.fragment.pack, len(self.fragment.doubts)
        saved = [(each, _fields_now(each)) for each in (pack, unit, *unit.models, *unit.options)]
        self.options.text, before = as_printed(text, items), len(unit.options)
        try:
            read_option(text, items, self.options)
            for option in unit.options[before:]:
                if any(option_mistakes(option)) or any(mistakes_in_unit(pack, unit, option)):
                    raise NotUnderstoodError
        except (NotUnderstoodError, ValidationError):
            # Takes back what the sentence did before it turned out not to be understood.
            for item, fields in saved:
                vars(item).update(fields)
            del self.fragment.doubts[doubts:]
            self._keep_option(self.options.text)

    def _keep_option(self, text: str) -> None:
        prices = prices_in(text, self.guide.costs)
        if prices or re.search(r"(?i)\b(?:may|can)\b(?! not| only)", text):
            name = re.sub(r" (?:for|at)$", "", without(text, *((each.start, each.end) for each in prices)))
            name = name if len(name) < 60 else f"{name[:57].rpartition(' ')[0]}…"
            option = self.options.new(
                "Option", prices[0] if len(prices) == 1 else None, text=text[: s.LONGEST_PROSE]
            )
            self.options.rename(option, name or "Option")
            option.name = name or "Option"
            is_own = (
                len(prices) == 1
                and not prices[0].is_each
                and (prices[0].is_signed or re.search(r"(?:for|at) $", text[: prices[0].start]))
            )
            if self.fragment.pack.costs and not is_own:
                option.cost = None
        self.fragment.keep_as_gap(text, "option")
