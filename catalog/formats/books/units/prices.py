"""Reads what a unit costs: as a whole, for each model, by its training or by its size."""

import re
from dataclasses import replace

from catalog.formats.books.labels import Field
from catalog.formats.books.units.options import Options
from catalog.formats.books.units.parts import Parts
from catalog.formats.books.units.sizes import add_training, labelled_prices
from catalog.formats.books.words import (
    Price,
    prices_in,
    trimmed,
)
from catalog.rules import plain


def read_cost(parts: Parts, options: Options) -> Price | None:
    """Returns the price of each model, where the unit is priced so."""
    unit, crew, fragment, guide = options.unit, options.crew, options.fragment, options.guide
    text = "; ".join(parts.facts[Field.COST]) or next((row.cost for row in parts.rows), "")
    if not prices_in(text, guide.costs):
        text = re.sub(r"(?<![\w.])([\dlIO]+(?:\.\d+)?)\b", r"\1 pts", text)
    prices = labelled_prices(text, guide.costs)
    if not prices:
        if (guide.game.costs and (guide.game.units or guide.has_prices)) or text:
            fragment.doubt("No cost is given, so it is left unknown.", trimmed(text))
        return None
    label, first = prices[0]
    is_each = first.is_each or bool(re.search(r"(?i)\bper model|/model", parts.cost_label))
    fragment.set_price(unit, replace(first, amount=abs(first.amount)), crew.size if is_each else 1)
    if is_each and len(unit.models) == len(crew.more) == 1:
        # So many models at so much each: the player picks them, and each takes its own options.
        model = unit.models[0]
        model.count, model.least, unit.cost, unit.other_costs = 0, model.count, None, {}
    label = next(filter(guide.is_training, label.split()), label)
    if guide.is_training(label):
        unit.training = fragment.named("training_levels", label).id
    each = first if is_each else None
    for words, price in prices[1:]:
        label = next(filter(guide.is_training, words.split()), words)
        if guide.is_training(label):
            add_training(
                options,
                label,
                replace(price, amount=fragment.cost(price) - first.amount, is_each=is_each, damaged=""),
            )
        elif price.is_each and crew.more:
            each = price
        elif (
            crew.more
            and (size := re.match(r"(\d+) \w+$", words))
            and int(size[1]) > crew.size
            and len(prices) == 2
        ):
            each = replace(
                price,
                amount=round((price.amount - first.amount) / (int(size[1]) - crew.size), 3),
                damaged="",
            )
            fragment.doubt(
                f"Only some sizes have a price. Each further model is read as {plain(each.amount)}.",
                words,
            )
        elif price.amount != first.amount:
            fragment.keep_as_gap(trimmed(text), "price")
    return each
