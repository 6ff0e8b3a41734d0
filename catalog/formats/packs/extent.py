"""How much a pack may stand for. Shared options and rules for every unit let a small one mean a huge game."""

from catalog.formats.bad_input import BadInputError
from catalog.formats.packs import schema as s

MOST_OF_A_KIND = 5000
MOST_SIBLINGS = 1000  # Of limits, or of things inside one other. Each is compared with the rest.
MOST_STATS = 200  # Of one table.
MOST_OPTIONS = 30_000  # With a set's counted for each unit that has it.
MOST_PAIRS = 2_000_000


def check_extent(pack: s.Pack) -> None:
    for part, items in pack:
        most = MOST_SIBLINGS if part == "limits" else MOST_OF_A_KIND
        if isinstance(items, list) and len(items) > most:
            raise BadInputError(f"a game may have at most {most:,} {part.replace('_', ' ')}")
    for table in pack.tables:
        if len(table.stats) > MOST_STATS:
            raise BadInputError(f"a table may have at most {MOST_STATS} stats", place=table.name)
    sets: dict[str, int] = {}
    for each in pack.option_sets:
        sets[each.id] = sets.get(each.id, 0) + len(each.options)
    options, pairs = 0, 0
    for unit in pack.units:
        count = len(unit.options) + sum(sets.get(use.option_set) or 1 for use in unit.option_sets)
        if max(count, len(unit.models)) > MOST_SIBLINGS:
            cause = f"a unit may have at most {MOST_SIBLINGS:,} options, and as many models"
            raise BadInputError(cause, place=unit.name)
        options, pairs = options + count, pairs + count * (count + len(unit.models))
    if options > MOST_OPTIONS:
        raise BadInputError(f"a game's units may have at most {MOST_OPTIONS:,} options in all, shared or not")
    if pairs > MOST_PAIRS:
        raise BadInputError(
            f"too many units have hundreds of options: a game may have at most {MOST_PAIRS:,} pairs of "
            "options of one unit in all"
        )
    for_all = [*pack.factions, *pack.detachment_types, *pack.hero_types, *pack.special_orders, *pack.limits]
    if len(pack.units) * len(for_all) > MOST_PAIRS:
        raise BadInputError(
            "a game's units, multiplied by its factions, types of force, hero types, special orders and "
            f"limits, may come to at most {MOST_PAIRS:,} in all"
        )
