"""Tells what kind of thing an option's sentence offers: kit, a version, training or more models."""

import re
from dataclasses import replace

from catalog.formats.books.clauses import MAY, known_in, take_terms, times_per_list
from catalog.formats.books.items import best_match, read_item
from catalog.formats.books.units.kit import ANYONE, CARRIES
from catalog.formats.books.units.offers import Offers
from catalog.formats.books.units.options import Deal, Options
from catalog.formats.books.units.sizes import read_more_models, read_training
from catalog.formats.books.units.takers import NotUnderstoodError, Taker, most_of, takers_in
from catalog.formats.books.words import (
    NUMBER,
    key_of,
    number_of,
    prices_in,
    sentences_of,
    split_name,
    trimmed,
    without,
)
from catalog.formats.packs import schema as s

_LONGEST = 700
_SWAP = r"(?:swap|replace|exchange|trade|substitute|switch|give up|upgrade|change)(?: out| in)?"
_TAKE = (
    r"(?:be (?:equipped|armed|fitted|issued|upgraded|provided) with|be (?:given|issued)|be mounted on|"
    r"take|have|carry|add|buy|purchase|choose|select|include|mount|fit|use|wield|wear|bring|receive|"
    r"gain|get|ride|field|hire|recruit)"
)
_GOT = (
    r"(?:added|fitted|taken|bought|purchased|included|mounted|carried|installed|given|issued|chosen|"
    r"attached|recruited|hired)"
)
_BECOME = (
    r"(?:become|be (?:upgraded|converted|promoted|changed|refitted|made|fielded|taken|raised|improved)"
    r"(?: (?:in)?to| as)?|upgrade to|be)"
)


def read_option(text: str, items: list[str], options: Options) -> None:
    """`items` are the lines listed under the sentence."""
    if len(text) > _LONGEST:
        raise NotUnderstoodError
    name, body = split_name(text)
    if not re.search(r"(?i)[a-z]{3}", without(body, *((each.start, each.end) for each in prices_in(body)))):
        name, body = "", text
    first, *more = sentences_of(body) or [""]
    deal = Deal()
    deal.name, deal.price = options.unpriced(take_terms(name, deal.terms))
    before = len(options.unit.options)
    rest = [each for sentence in more if (each := _further(sentence, deal, options))]
    _Sentence(options, deal, items).read(take_terms(first, deal.terms))
    for option in options.unit.options[before:]:
        for sentence in rest:
            _apply_further(sentence, option, options)


def _further(sentence: str, deal: Deal, options: Options) -> str:
    """A later sentence may hold the price, or a limit."""
    if (count := times_per_list(sentence)) and not prices_in(sentence):
        deal.terms.per_list = count
        return ""
    if teams := re.fullmatch(
        rf"(?i)[\w ]*\b(?:up to|at most|no more than) ({NUMBER}) (?:such )?teams\.?", sentence
    ):
        deal.terms.teams = number_of(teams[1])
        return ""
    rest = take_terms(sentence, deal.terms)
    bare, price = options.unpriced(rest)
    if not bare or (price and re.fullmatch(r"(?i)(?:this|it|they|each|cost)(?: \w+)?", bare)):
        deal.price = deal.price or price
        return ""
    return rest if rest == sentence or len(rest.split()) > 3 else ""


def _apply_further(sentence: str, option: s.Option, options: Options) -> None:
    try:
        options.apply(option, re.sub(rf"(?i)^the {re.escape(option.name)}\s", "", sentence))
    except NotUnderstoodError:
        if re.search(
            r"(?i)\b(?:only|must|cannot|may not|no more|unless|max\w*|limit\w*|replac\w*|instead|loses?)\b",
            sentence,
        ) or prices_in(sentence):
            raise
        option.text = options.text  # What it does in play.
        for name in known_in(sentence, "weapons", options.guide):
            if not any(options.fragment.name_of("weapons", each.weapon) == name for each in option.weapons):
                options.fragment.doubt(f"What {option.name} does with the {name} is kept only as text.", name)


class _Sentence:
    def __init__(self, options: Options, deal: Deal, items: list[str]) -> None:
        self.options, self.deal, self.items = options, deal, items
        self.crew, self.guide = options.crew, options.guide
        self.offers = Offers(options, deal, items)

    def read(self, text: str) -> None:
        text = re.sub(r"(?i)^(?:alternatively|in addition|additionally|also|optionally),?\s+", "", text)
        text = re.sub(
            r"(?i)^((?:for|at) (?:an? [\w ]{0,20})?[+-]?\d+ ?\w+(?: each| per \w+)?),?\s+(.+?)"
            r"((?:,? which .*)?)\.?$",
            r"\2 \1\3",
            text,
        )
        # A condition that is still in the sentence is one that an option cannot say.
        if (
            re.search(
                r"(?i)\b(?:if|unless|provided|as long as|when)\b(?! [\w ]{1,20}\))",
                text.partition(" which ")[0],
            )
            and not self.deal.name
        ):
            raise NotUnderstoodError
        if read_training(text, self.deal, self.options) or read_more_models(
            text, self.items, self.deal, self.options
        ):
            return
        subject, action = self._parts(text)
        if re.match(r"(?i)(?:not|never|only)\b", action):
            raise NotUnderstoodError
        if team := re.match(
            r"(?i)(?:form|make up|be formed into|become) an?"
            r" (?:[\w-]+ ){0,2}?team(?:,? (?:armed |equipped )?with| carrying) (.+)",
            action,
        ):
            model, count = (taker := takers_in(self.options.crew, subject)[0]).model, taker.most
            most = self.deal.terms.teams or (
                max(most_of(self.options.unit, model) // count, 1)
                if model and "any" in subject.lower()
                else 1
            )
            self.offers.make([Taker(model, most, team=count)], team[1])
        elif found := re.match(
            r"(?i)be (?:removed|dropped|left off|given up)\b(.*)|(?:remove|drop|give up)(?!.* for an? ) (.+)",
            action,
        ):
            self._remove(
                "" if found[1] is not None else subject,
                f"{subject} {found[1]}" if found[1] is not None else found[2],
            )
        elif self.items and (
            found := re.match(rf"(?i){_SWAP} (?!with\b)((?:(?! with\b| for\b).)+)$", action)
        ):
            self._swap(subject, found[1], "")
        elif found := re.match(rf"(?i){_SWAP} (.+?) (?:with|for|(?<!up )to|by)\b:?\s*(.*)", action):
            self._swap(subject, found[1], found[2])
        elif found := re.match(
            r"(?i)be (?:replaced|swapped|exchanged|traded)(?: out)? (?:with|for|by)\b:?\s*(.*)", action
        ):
            self._swap("", subject, found[1])
        elif found := re.match(
            rf"(?i)be {_GOT}\b(?!\s+(?:with|an?|the|as|one|two)\b)"
            rf"(?: (?:to|by|on|for) (?!free|\+|\d|an? (?:extra|add))((?:(?! for | at )[^\t(,])+))?(.*)",
            action,
        ):
            is_thing = not re.search(
                r"[A-Za-z]{3}", self.options.unpriced(found[2])[0].split(" in")[0].split(",")[0]
            )
            self.offers.make(
                takers_in(self.options.crew, found[1] or "" if is_thing else subject),
                f"{subject} {found[2]}" if is_thing else found[2],
            )
        elif found := re.match(rf"(?i){_TAKE}\b:?\s*(.*)", action):
            self._take(subject, found[1])
        elif found := re.match(rf"(?i){_BECOME} (.+)", action):
            self._become(subject, found[1])
        elif not subject and action == text:
            self._without_verb(text)
        else:
            raise NotUnderstoodError

    def _parts(self, text: str) -> tuple[str, str]:
        """Who, and what they may do. An order to the reader is put the same way."""
        if found := re.match(
            r"(?i)(.+?) must (?:take|choose|have) (?:the same )?(one of .+|either .+)", text
        ):
            self.offers.is_required = True
            return found[1], f"take {found[2]}"
        if found := re.search(rf"(?i){MAY}", text):
            subject, text = text[: found.start()], text[found.end() :]
            if key_of(subject) not in ("", "you"):
                return subject, text
        text = re.sub(r"(?i)^(?:option )?to\s", "", text)
        if found := re.match(
            r"(?i)(?:equip|arm|fit|provide|issue|upgrade)"
            r" ((?:the|any|one|all|each|up to|every|an?)\b.+? )?with\b(.*)",
            text,
        ):
            return found[1] or "", f"take{found[2]}"
        if found := re.match(
            rf"(?i)give ((?:the|any|all|each|every|(?:up to )?{NUMBER})(?: whole| entire)? [\w-]+) (.+)", text
        ):
            return found[1], f"take {found[2]}"
        if found := re.match(r"(?i)(?:upgrade|promote|convert|make) (?:(.+?) )?(?:to|into) (.+)", text):
            return found[1] or "", f"become {found[2]}"
        return "", text

    def _swap(self, subject: str, gives: str, gets: str) -> None:
        # "The sergeant's rifle", or "one man's rifle", says who.
        if owner := re.match(r"(?i)(.+?)(?:'s|(?<=s)') (.+)", gives):
            subject, gives = owner[1], owner[2]
        count = re.match(rf"(?i)((?:up to |any )?({NUMBER})|any|all|each)(?: of the| of its)? (.+)", gives)
        if count and not subject and self.crew.size > 1:
            subject, gives, count = f"{count[1]} model", count[3], None
        takers = takers_in(self.options.crew, subject)
        if count and count[2] and count[1] != count[2]:  # Up to so many of one model's weapons.
            takers, gives = [replace(taker, most=number_of(count[2])) for taker in takers], count[3]
        if self.crew.size > 1 and takers[0].model is self.crew.main and key_of(subject).endswith("model"):
            name = read_item(gives, self.options.fragment).name
            carriers = [each for each in self.crew.unit.models if best_match(name, self.crew.carried([each]))]
            takers[0].model = self.crew.main if self.crew.main in carriers or not carriers else carriers[0]
        self.offers.make(takers, gets, gives)

    def _remove(self, subject: str, text: str) -> None:
        gives, price = self.options.unpriced(text)
        option = self.options.new("Option", price)
        self.options.place(option, takers_in(self.options.crew, subject)[0], price, self.deal.terms)
        self.options.take_away(option, gives, [])
        self.options.rename(option, f"No {self.options.fragment.name_of('weapons', option.gives_up[0])}")

    def _take(self, subject: str, gets: str) -> None:
        takers = takers_in(self.options.crew, subject)
        count = re.match(rf"(?i)up to ({NUMBER}) (?!of\b|from\b|items?\b|different\b)(.+)", gets)
        if count:
            takers, gets = (
                [replace(taker, most=taker.most * number_of(count[1])) for taker in takers],
                count[2],
            )
        self.offers.make(takers, gets)

    def _become(self, subject: str, target: str) -> None:
        options, crew = self.options, self.crew
        target, price = options.unpriced(target)
        owner = re.sub(r"(?i)^.+?'s |^(?:the|its|one|an?) ", "", trimmed(subject))
        is_weapon = (
            best_match(owner, crew.carried(crew.unit.models))
            and not crew.find(owner)
            and key_of(owner) not in ANYONE
        )
        if is_weapon:
            self.deal.price = price or self.deal.price
            self._swap("", subject, target)
            return
        name, *effects = re.split(
            rf"(?i)\s*[,;(:]\s*|\s+(?=(?:which|that|by|and|gaining|adding|replacing|{CARRIES})\s)",
            target,
            maxsplit=1,
        )
        name = re.sub(
            r"(?i)^(?:(?:an?|the|rare|later|improved)\s+)+(?=\S)|"
            r"\s+(?:version|variant|model|standard|configuration)$",
            "",
            name,
        )
        if not 0 < len(name.split()) < 7 or re.search(r"\b(?:in|on|if|by|as|to|when)\b|ed$", name):
            raise NotUnderstoodError
        for taker in takers_in(options.crew, subject):
            option = options.new(name, price or self.deal.price, is_version=taker.model is not None)
            options.place(option, taker, price, self.deal.terms)
            self.options.doubt_price(price or self.deal.price, option)
            for effect in filter(None, effects):
                options.apply(option, re.sub(r"(?i)^by\s", "", effect))
            option.rules += [
                options.fragment.rule(each) for each in [self.guide.known("rules", name)] if each
            ]

    def _without_verb(self, text: str) -> None:
        """A line of a price list, or a name and then what it does."""
        bare, price = self.options.unpriced(text) if len(prices_in(text)) < 2 else (text, None)
        if self.deal.name and (price or self.deal.price or not self.options.unit.cost):
            option = self.options.new(self.deal.name, price or self.deal.price)
            self.options.place(
                option, takers_in(self.options.crew, "")[0], price or self.deal.price, self.deal.terms
            )
            if self.guide.known("weapons", self.deal.name):
                self.options.give(option, self.deal.name)
            _apply_further(bare, option, self.options)
        elif (
            prices_in(text, self.guide.costs)
            or self.items
            or known_in(text, "weapons", self.guide)
            or len(text.split()) < 4
        ):
            who = re.search(r"\(([^()]+?)(?: only)?\)", text)
            is_for = who and self.crew.find(who[1])
            self.offers.make(
                takers_in(self.options.crew, who[1] if who and is_for else ""),
                text.replace(who[0], "") if who and is_for else text,
            )
        else:
            raise NotUnderstoodError
