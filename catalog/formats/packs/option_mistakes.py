"""What makes no sense in an option, each with how to say what its author may have meant."""

from collections.abc import Iterator

from catalog.formats.packs import schema as s
from catalog.formats.packs.option_sets import SharedOption


def option_mistakes(option: s.Option) -> Iterator[str]:
    """Those that it has wherever it stands."""
    name = option.name
    if option.id in (*option.requires, *option.excludes):
        yield f"{name} requires or excludes itself."
    if set(option.requires) & set(option.excludes):
        yield f"{name} requires an option that it also excludes."
    if option.is_default and not option.group:
        yield f"{name} is a default, so it needs a group."
    if option.group_most and not option.group:
        yield f"{name} says how many may be taken from its group, and has none. Give it a group."
    if option.for_every_of and not option.for_every:
        yield f"{name} says which models to count, and not how many. Give “for_every” too."
    if option.for_every and option.per_model:
        yield f"{name} is for every model, and also for one in so many. Make it an option for one model."
    if option.for_every and option.adds_model and option.for_every_of in (None, option.adds_model):
        yield (
            f"{name} adds models for every so many, and would count those that it adds. "
            "Name another kind of model to count, in “for_every_of”."
        )
    for swap in option.weapons:
        if swap.replaces and swap.replaces == swap.weapon:
            yield f"{name} swaps “{swap.replaces}” for itself."
    for change in option.weapon_changes:
        if not (change.stat_shifts or change.stat_values):
            yield f"{name} changes “{change.weapon}”, and does not say how. Give a stat that it changes."
        if change.weapon in option.gives_up:
            yield f"{name} changes “{change.weapon}”, which it also gives up."


def mistakes_in_unit(pack: s.Pack, unit: s.Unit, option: s.Option) -> Iterator[str]:
    """`unit` has the options of its sets among its own."""
    name = option.name
    if option.model and (option.per_model or option.adds_model):
        yield f"{name} is for one model, so it cannot also cover or add to the unit."
    if option.group:
        yield from _in_group(option, [each for each in unit.options if each.group == option.group])
    if option.team > 1:
        yield from _team(unit, option)
    if isinstance(option, SharedOption):
        return  # One that a unit has no weapon for is not offered to it.
    for weapon in option.replaced:
        is_for_itself = any(each.weapon == each.replaces == weapon for each in option.weapons)
        if not (is_for_itself or unit.carriers(option, weapon) or unit.givers(option, weapon)):
            yield f"{name} replaces “{weapon}”, which no such model carries."
    gifts: list[s.HeroType | s.SpecialOrder] = [*pack.hero_types, *pack.special_orders]
    for weapon in (change.weapon for change in option.weapon_changes):
        rows = (row for each in unit.options for row in each.weapons)
        is_given = any(row.weapon == weapon for row in rows) or any(weapon in each.weapons for each in gifts)
        if not (is_given or unit.carriers(option, weapon)):
            yield f"{name} changes “{weapon}”, which no such model carries or can take."


def _in_group(option: s.Option, members: list[s.Option]) -> Iterator[str]:
    group = f"The options of the group “{option.group}”"
    if len({each.model for each in members}) > 1:
        yield f"{group} are not all for the same model."
    stated = {each.group_most for each in members if each.group_most}
    if len(stated) > 1 and option.group_most:
        yield f"{group} differ on how many may be taken from it. Give that number on one of them."
    ratios = {each.for_every and (each.most, each.for_every, each.for_every_of) for each in members}
    if len(ratios) > 1 and not stated and option.for_every:
        yield (
            f"{group} share one allowance, so each needs the same “most” and “for_every”. "
            "For an allowance each, take them out of the group."
        )


def _team(unit: s.Unit, option: s.Option) -> Iterator[str]:
    team = f"{option.name} is for a team of {option.team}"
    model = next((each for each in unit.models if each.id == option.model), None)
    if not option.model:
        yield f"{team}, so it needs the kind of model that forms it."
    elif model and not model.count:
        yield (
            f"{team}, which is formed from models that come with the unit. "
            f"Give {model.name} a count, and add the rest as extra models (“adds_model”)."
        )
    elif model and model.count < option.team and all(each.adds_model != model.id for each in unit.options):
        yield f"{team}, and {unit.name} never has more than {model.count} × {model.name}."
