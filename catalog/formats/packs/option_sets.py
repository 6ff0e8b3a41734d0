"""Writes a shared set's options out for each unit that has it, so that the rest treats them as its own."""

from collections.abc import Iterator

from catalog.formats.packs import schema as s


class SharedOption(s.Option):
    in_set: s.Option


def as_written(option: s.Option) -> s.Option:
    """With the id and name by which `most_per_list` counts it."""
    return option.in_set if isinstance(option, SharedOption) else option


def with_shared_options(pack: s.Pack, unit: s.Unit) -> s.Unit:
    """The unit with its own options first, and then those of its sets."""
    if not unit.option_sets:
        return unit
    shared = [option for place in range(len(unit.option_sets)) for option in options_from(pack, unit, place)]
    return unit.model_copy(update={"options": [*unit.options, *shared], "option_sets": []})


def options_from(pack: s.Pack, unit: s.Unit, place: int) -> Iterator[s.Option]:
    """Those of one of the unit's sets. Where it has that set again, they add the model to their ids."""
    use = unit.option_sets[place]
    is_again = any(each.option_set == use.option_set for each in unit.option_sets[:place])
    model = next((each for each in unit.models if each.id == use.model), None)
    suffix = f"-{use.model or 'unit'}" if is_again else ""
    label = f" ({(model or unit).name})" if is_again else ""
    for option in (o for each in pack.option_sets if each.id == use.option_set for o in each.options):
        changed = {
            "id": option.id + suffix,
            "in_set": option,
            # A picked model's options are listed under it, and so need no telling apart.
            "name": option.name if model and not model.count else option.name + label,
            "model": use.model,
            "group": option.group and option.group + label,
            "requires": [key + suffix for key in option.requires],
            "excludes": [key + suffix for key in option.excludes],
        }
        yield SharedOption.model_construct(**{**dict(option), **changed})
