"""A pick's final profiles and rules, after every effect."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from catalog.rules.evaluation.effects import active, apply_to_text, changed_text, changed_visibility, name_of
from catalog.rules.evaluation.nodes import Node
from catalog.rules.evaluation.queries import matches, scope_of
from catalog.rules.game import primitives as p
from catalog.rules.game.info import Info, Profile, Rule, Source, Stat
from catalog.rules.game.primitives import Effect, Effects, Op, queries_of


@dataclass(frozen=True, slots=True)
class Details:
    profiles: list[Profile]
    rules: list[Rule]


def details_of(node: Node, with_hidden: bool = False) -> Details:
    profiles: list[Profile] = []
    rules: list[Rule] = []
    for info in _shown(node, node.entry.info):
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
    effects = rule.effects
    if not effects:
        return rule
    return replace(
        rule,
        name=changed_text(node, rule.name, effects.get(p.NAME, ())),
        text=changed_text(node, rule.text or "", effects[p.TEXT]) if p.TEXT in effects else rule.text,
        hidden=changed_visibility(node, rule.hidden, effects),
        source=final_source(node, rule.source, effects),
    )


def final_profile(node: Node, profile: Profile) -> Profile:
    effects = profile.effects
    if not effects:
        return profile
    return replace(
        profile,
        name=changed_text(node, profile.name, effects.get(p.NAME, ())),
        stats=tuple(_final_stat(node, stat, effects.get(stat.id, ())) for stat in profile.stats),
        hidden=changed_visibility(node, profile.hidden, effects),
        source=final_source(node, profile.source, effects),
    )


def _final_stat(node: Node, stat: Stat, effects: tuple[Effect, ...]) -> Stat:
    value, causes = stat.value, []
    for effect, times in active(node, effects):
        if value is None and effect.op is not Op.SET:
            continue  # Unknown plus one is still unknown.
        value = apply_to_text(value or "", effect, times)
        causes.append(effect.cause or _cause(node, effect))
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
