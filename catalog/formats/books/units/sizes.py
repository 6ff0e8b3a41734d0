"""Options that change a unit's size or its training, and the prices that depend on both."""

import re
from decimal import Decimal

from catalog.formats.books.clauses import MAY, Terms
from catalog.formats.books.items import best_match, read_item
from catalog.formats.books.units.kit import ANYONE, CARRIES, is_person
from catalog.formats.books.units.options import Deal, Options
from catalog.formats.books.units.takers import NotUnderstoodError
from catalog.formats.books.words import (
    NUMBER,
    Price,
    key_of,
    number_of,
    prices_in,
    split_list,
    squeezed,
    trimmed,
    without,
)
from catalog.formats.packs import schema as s
from catalog.rules import plain

_JOIN = r"be (?:added|taken|bought|purchased|included|recruited|hired|attached)(?! as\b| with\b)"
_MORE = r"(?:additional|more|extra|further|other|another|second)"
_TRAINING = "Training"
_FILLER = (
    r"(?i)\b(?:for|at|or|and|an?|the|costs?|costing|of|each|additional|extra|if|as|are|is)\b|[(),;:/\t.]"
)


def labelled_prices(text: str, costs: tuple[str, ...]) -> list[tuple[str, Price]]:
    """Each price with the words that say what it is for, in brackets after it or else before it."""
    prices, found, start = prices_in(text, costs), [], 0
    for price in prices:
        after = re.match(r"\s*(?:\(([^()\d][^()]*)\)|(?:for|if|as)\s+(\w+))", text[price.end :])
        label = after[1] or after[2] if after else re.sub(_FILLER, " ", text[start : price.start])
        found.append((trimmed(label), price))
        start = price.end + (after.end() if after else 0)
    return found


def read_training(text: str, deal: Deal, options: Options) -> bool:
    """Whether the sentence is about the unit's training."""
    text, *effects = re.split(r",?\s+(?=(?:which|giving|gaining)\b)", text, maxsplit=1)
    bare = without(text, *((each.start, each.end) for each in prices_in(text, options.guide.costs)))
    found = re.search(
        r"(?i)(?:\b(?:to|as|be|become|made)\s+|^)(?:an? )?([A-Za-z]+(?:,? or [A-Za-z]+)?)"
        r"(?: (?:status|training|level|quality|troops|unit))*(?: (?:for|at)\b[\w ]{0,20})?$",
        bare,
    )
    levels = split_list(found[1], (), "or") if found else []
    if (
        not levels
        or not all(map(options.guide.is_training, levels))
        or re.match(rf"(?i)(?:up to )?{NUMBER}\b", bare)
    ):
        return False
    subject = re.sub(r"(?i)^(?:the|an?|one|any|upgrade)\s+", "", re.split(rf"(?i){MAY}|\sto\s", text)[0])
    if (
        len(options.unit.models) > 1
        and options.crew.find(subject)
        and not best_match(subject, {"": options.unit.name})
    ):
        return False  # One model's.
    prices = prices_in(text, options.guide.costs)
    for index, level in enumerate(levels):
        price = prices[min(index, len(prices) - 1)] if prices else deal.price
        option = add_training(options, level, price, deal.terms)
        options.doubt_price(price, option)
        for effect in effects:
            options.apply(option, effect)
    return True


def read_more_models(text: str, items: list[str], deal: Deal, options: Options) -> bool:
    """Whether the sentence adds models."""
    count = (
        rf"(?:(?:up to |between \w+ and |\w+ ?(?:-|–|to) ?)?(?P<count>{NUMBER}|an?|another)|"
        rf"any number of)"
    )
    noun = r"(?P<noun>(?:(?!may\b|can\b|for\b|at\b|with\b|armed\b|to\b|each\b)[^\s(),:+]++ ?){1,6})"
    active = re.match(
        rf"(?i)(?:.*?{MAY})?(?:add|include|recruit|take|have|buy|purchase|hire|field|"
        rf"be joined by|be accompanied by|contain) (?:an? (?={_MORE}))?"
        rf"(?P<early>{_MORE} (?={NUMBER}))?{count} (?P<more>{_MORE} )?{noun}(?P<rest>.*)",
        text,
    )
    passive = re.match(
        rf"(?i){count}? ?(?P<early>)(?P<more>{_MORE} )?{noun}(?P<rest>(?:(?:armed )?with .+? )?"
        rf"(?:{MAY}(?:join|accompany|{_JOIN})\b|(?=[(\t:+]|for |at )).*)",
        text,
    )
    found = active or passive
    if not found:
        return False
    name = trimmed(found["noun"])
    is_more = bool(found["more"] or found["early"] or (found["count"] or "").lower() == "another")
    is_own = bool(
        options.crew.find(name)
        or best_match(name, {row: row for row in (*options.crew.row_names, options.crew.unit.name)})
    )
    is_joining = bool(re.search(r"(?i)\b(?:join|joined|accompan\w+)\b", text))
    if (
        options.guide.known("weapons", name)
        or options.is_weapon(name)
        or not (is_person(name) or is_joining or (is_own and (is_more or found["count"])))
    ):
        return False
    if not (active or is_more or re.search(MAY, text)) or not (
        found["count"] or options.crew.more or (is_more and name == name.removesuffix("s"))
    ):
        if is_more:
            raise NotUnderstoodError
        return False
    rest = re.sub(
        rf"(?i){MAY}(?:join|accompany|{_JOIN})\b(?: (?:to |in )?(?:the|this) \w+| it| them)?|"
        rf"\bto (?:the|this) \w+",
        "",
        found["rest"],
    )
    most = number_of(found["count"]) if found["count"] else None
    _add_models(options, name, most, " ".join([rest, *items]), deal)
    return True


def add_training(options: Options, level: str, price: Price | None, terms: Terms | None = None) -> s.Option:
    training = options.fragment.named(
        "training_levels", options.guide.known("training_levels", level) or re.sub("s$", "", level)
    )
    option = options.new(training.name, price, training=training.id)
    option.per_model = bool(price and price.is_each)
    option.in_service, option.most_per_list = (terms.year, terms.per_list) if terms else (None, None)
    options.ties += [(option, terms)] if terms else []
    levels = [each for each in options.unit.options if each.training]
    for each in levels if len(levels) > 1 else ():
        each.group = _TRAINING
    return option


def _add_models(options: Options, name: str, most: int | None, rest: str, deal: Deal) -> None:
    """`rest` is what follows the models' name: their kit and their prices."""
    crew, unit = options.crew, options.unit
    kit = re.match(rf"(?i)\s*,?\s*{CARRIES}\s+((?:(?!\s(?:for|at)\s)[^\t(+])+)", rest)
    rest = rest[kit.end() :] if kit else rest
    prices = labelled_prices(rest, options.guide.costs) or ([("", deal.price)] if deal.price else [])
    is_tied = deal.terms.needs or deal.terms.not_with or deal.terms.for_every or deal.terms.per_list
    if is_tied or re.search(r"(?i)\b(?:unless|but|only|must|provided|when)\b", rest):
        raise NotUnderstoodError
    found = crew.row_model(name) or crew.find(name)
    is_own = key_of(name) in ANYONE or bool(best_match(name, {"": unit.name}))
    model = max(found, key=lambda each: each.count) if found else crew.main if is_own else None
    most = most or crew.more.get(model.id if model else "", 1)
    if model and model.count == 1 and len(unit.models) == 1 and unit.cost and not kit:
        _let_pick(options, model, most, prices)
        return
    items = (
        [read_item(part, options.fragment) for part in split_list(kit[1], options.guide.joined)]
        if kit
        else []
    )
    if model and not all(best_match(item.name, crew.carried([model])) for item in items):
        name, model = model.name, None  # Their kit makes them another kind.
    if model is None:
        model = crew.add_joiner(name)
        model.weapons = [
            s.ModelWeapon(weapon=options.fragment.weapon(item.name)) for item in items
        ] or model.weapons
    crew.more.pop(model.id, None)
    add_more_of(options, model, most, prices).in_service = deal.terms.year


def _add_joiners(options: Options, model: s.UnitModel, most: int, price: Price | None) -> s.UnitModel:
    """Models of a kind that does not come with the unit are picked one by one."""
    model.most = (model.least + most) if most < s.HIGHEST_COUNT - model.least else None
    if price:
        options.fragment.set_price(model, price)
    elif options.unit.cost and not model.cost:
        options.fragment.doubt(
            f"No price is given for each {model.name}, so it is left unknown.", options.text
        )
    return model


def add_more_of(options: Options, model: s.UnitModel, most: int, prices: list[tuple[str, Price]]) -> s.Dated:
    unit, fragment = options.unit, options.fragment
    if not model.count and len(prices) < 2:
        return _add_joiners(options, model, most, prices[0][1] if prices else None)
    if not model.count:
        model.most = 0  # Its price goes by the unit's training, which only options can say.
    levels = {squeezed(each.name): each for each in unit.options if each.training}
    own = [price for label, price in prices if squeezed(label) not in levels]
    base = next(
        (
            price
            for label, price in prices
            if squeezed(label) == squeezed(fragment.name_of("training_levels", unit.training)) and label
        ),
        None,
    )
    if len(own) > 1 and not (base and all(options.guide.is_training(label) for label, _ in prices)):
        raise NotUnderstoodError
    base = base or (own[0] if own else None)
    name = f"Extra {model.name}" if model.count else model.name
    option = options.new(name, base, adds_model=model.id, most=most)
    if base is None and unit.cost:
        option.cost = None
        fragment.doubt(
            f"No price is given for each further {model.name}, so it is left unknown.", options.text
        )
    for label, price in prices:
        if (level := levels.get(squeezed(label))) and base:
            _price_by_training(options, option, level, fragment.cost(price) - base.amount)
    return option


def _price_by_training(options: Options, extra: s.Option, level: s.Option, more: Decimal) -> None:
    size = options.crew.size
    if level.cost == (more if level.per_model else more * size):
        level.cost, level.per_model = more, True
    elif level.per_model:
        raise NotUnderstoodError
    else:
        # No one price for each model gives both figures, so each training has its own extra models.
        fields = {"adds_model": extra.adds_model, "most": extra.most, "requires": [level.id]}
        options.new(f"{extra.name} ({level.name})", None, **fields).cost = (extra.cost or 0) + more
        extra.excludes.append(level.id)


def _let_pick(options: Options, model: s.UnitModel, most: int, prices: list[tuple[str, Price]]) -> None:
    """More of a lone vehicle: each is then picked, and takes its own options."""
    unit, fragment, first = options.unit, options.fragment, options.unit.cost or Decimal(0)
    versions = {squeezed(each.name): each for each in unit.options if each.is_version}
    each: Decimal | None = None
    for label, price in prices:
        words = {squeezed(word) for word in (label, *label.split())}
        amount = fragment.cost(price)
        if version := next((versions[word] for word in words if word in versions), None):
            expected = (each or first) + (version.cost or 0)
            if amount != expected:
                fragment.doubt(
                    f"A further {version.name} is printed at {plain(amount)}, "
                    f"and its parts come to {plain(expected)}.",
                    label,
                )
        elif not label or best_match(label, {"": model.name}) or best_match(label, {"": unit.name}):
            each = amount
        else:
            options.crew.add(label, 0).cost = amount
            fragment.doubt(f"{label} has a price, and no entry of its own here.", label)
    if each is None:
        fragment.doubt(
            f"No price is given for each further {model.name}. It is read as the first one's.",
            options.text,
            plain(first),
        )
    model.count, model.least, model.cost = 0, 1, first if each is None else each
    model.in_service = unit.in_service
    model.other_costs, unit.other_costs = unit.other_costs, {}
    unit.cost, unit.least_models, unit.most_models = (first - model.cost) or None, 1, most + 1
    options.crew.more.pop(model.id, None)
