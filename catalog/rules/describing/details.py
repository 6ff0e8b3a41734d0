"""A pick's final profiles and rules, after every effect."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from catalog.rules.evaluation.effects import changed_text, changed_visibility, ends_hidden, name_of
from catalog.rules.evaluation.nodes import Carried, Node
from catalog.rules.evaluation.queries import active, matches
from catalog.rules.evaluation.reach import effects_on
from catalog.rules.evaluation.scopes import scope_of
from catalog.rules.game import primitives as p
from catalog.rules.game.arithmetic import apply_to_text
from catalog.rules.game.info import Info, Profile, Rule, Source, Stat
from catalog.rules.game.primitives import Effect, Effects, Op, queries_of


@dataclass(frozen=True, slots=True)
class Details:
    profiles: list[Profile]
    rules: list[Rule]


def details_of(node: Node, with_hidden: bool = False) -> Details:
    profiles: list[Profile] = []
    rules: list[Rule] = []
    added = (effect.shows for effect, _ in active(node, effects_on(node, p.INFO)))
    infos = [node.entry.info, *{id(each): each for each in added if isinstance(each, Info)}.values()]
    # New Recruit shows what a group has on each pick from it.
    if node.roster.rulebook.is_new_recruit:
        infos += [group.entry.info for group in node.slot.groups]
    for info in (shown for each in infos for shown in _shown(node, each)):
        profiles += [final_profile(node, profile) for profile in info.profiles]
        rules += [final_rule(node, rule) for rule in info.rules]
    if with_hidden:
        return Details(profiles, rules)
    return Details(
        [each for each in profiles if not each.hidden], [each for each in rules if not each.hidden]
    )


def _shown(node: Node, info: Info) -> Iterator[Info]:
    if not changed_visibility(node, info.hidden, info.effects):
        yield info
        for group in info.groups:
            yield from _shown(node, group)


def final_source(node: Node, source: Source, effects: Effects) -> Source:
    return (
        replace(source, page=changed_text(node, source.page, effects[p.PAGE]))
        if p.PAGE in effects
        else source
    )


def final_rule(node: Node, rule: Rule) -> Rule:
    if not (rule.effects or node.roster.reached):
        return rule
    on_text = effects_on(node, p.TEXT, rule)
    return replace(
        rule,
        name=name_of(node, rule),
        text=changed_text(node, rule.text or "", on_text) if on_text else rule.text,
        hidden=ends_hidden(node, rule.hidden, effects_on(node, p.HIDDEN, rule)),
        source=final_source(node, rule.source, rule.effects),
    )


def final_profile(node: Node, profile: Profile) -> Profile:
    if not (profile.effects or node.roster.reached):
        return profile
    return replace(
        profile,
        name=name_of(node, profile),
        stats=tuple(_final_stat(node, stat, effects_on(node, stat.id, profile)) for stat in profile.stats),
        hidden=ends_hidden(node, profile.hidden, effects_on(node, p.HIDDEN, profile)),
        source=final_source(node, profile.source, profile.effects),
    )


def _final_stat(node: Node, stat: Stat, effects: Sequence[Effect | Carried]) -> Stat:
    value, causes = stat.value, []
    for each in effects:
        for effect, times in active(node, [each]):
            if value is None and effect.op is not Op.SET:
                continue  # Unknown plus one is still unknown.
            value = apply_to_text(value or "", effect, times)
            carrier = each.carrier if isinstance(each, Carried) else node
            causes.append(effect.cause or (_cause(node, effect) if carrier is node else carrier.entry.name))
    if value == stat.value:
        return stat
    return replace(stat, value=value, was=stat.value or "", cause=", ".join(dict.fromkeys(causes)))


def _cause(node: Node, effect: Effect) -> str:
    """Names the pick that set an effect off, where the data does not."""
    for query in queries_of(effect):
        scope = scope_of(node, query.scope)
        if (
            scope is not None
            and query.target != p.ANY
            and (found := matches(node, scope, query, query.target))
        ):
            return name_of(found[0])
    return name_of(node)
