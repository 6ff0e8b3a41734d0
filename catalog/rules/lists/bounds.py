"""How big a list may be. Each figure is far above real play, and keeps one list from tying up a site."""

from catalog.rules.lists.army import Army, Force, Pick

MOST_PICKS = 3000
MOST_FORCES = 50
MOST_ATTACHMENTS = 200
DEEPEST = 16
HIGHEST_COUNT = 10_000  # Some games count a points limit in picks.
MOST_COPIES = 100_000  # Of one pick, multiplied through its parents.
LONGEST_NAME = 200
LONGEST_NOTE = 4000
MOST_TEXT = 100_000
LONGEST_ID = 1000
MOST_ID_BYTES = 500 * 2**10  # Of the game's ids and names that a list repeats.
MOST_STATS = 60  # And as many limits, house limits, and headings of a force.
MOST_WEAPONS = 20
MOST_BANS = 1000
LATEST_YEAR = 99_999
HIGHEST_COST = 10_000_000


def excess(army: Army) -> str:
    """Says which bound the list is past, if any."""
    parts = list(army.walk())
    forces = sum(isinstance(part, Force) for part in parts)
    if forces > MOST_FORCES:
        return f"a list may have at most {MOST_FORCES} forces"
    if len(parts) - forces > MOST_PICKS:
        return f"a list may have at most {MOST_PICKS:,} picks"
    if sum(len(part.attachments) for part in parts if isinstance(part, Pick)) > MOST_ATTACHMENTS:
        return f"a list may have at most {MOST_ATTACHMENTS} attachments"
    if _text_length(army, parts) > MOST_TEXT:
        return f"a list's names and notes may come to at most {MOST_TEXT:,} characters"
    if max(len(army.limits), len(army.house_limits)) > MOST_STATS:
        return f"a list may have at most {MOST_STATS} limits, and as many house limits"
    if any(len(force.headings) > MOST_STATS for force in army.all_forces()):
        return f"a force may have names and notes for at most {MOST_STATS} categories"
    if cause := _excess_of_ids(army, parts):
        return cause
    return next((cause for force in army.forces if (cause := _excess_in(force, 1, 1))), "")


def _text_length(army: Army, parts: list[Force | Pick]) -> int:
    length = len(army.name) + len(army.note)
    for part in parts:
        length += len(part.name) + len(part.note)
        if isinstance(part, Pick):
            length += len(part.secret_note) + len(part.ref)
            length += len(repr(part.write_in)) if part.write_in else 0
            for each in part.attachments:
                length += len(each.to)
        else:
            length += sum(len(each.name) + len(each.note) for each in part.headings.values())
    return length


def _excess_of_ids(army: Army, parts: list[Force | Pick]) -> str:
    """A file can put any text where an id belongs, and the list keeps it as something that the game lacks."""
    ids, labels = [army.game, army.scenario, army.role, *army.limits, *army.house_limits], []
    for part in parts:
        if isinstance(part, Pick):
            ids.append(part.entry)
            labels.append(part.label)
            for each in part.attachments:
                ids.append(each.association)
        else:
            ids += (part.faction, part.type, *part.headings)
    if max(map(len, ids)) > LONGEST_ID:
        return f"an id may have at most {LONGEST_ID:,} characters"
    if len("".join(ids + labels).encode(errors="replace")) > MOST_ID_BYTES:
        return f"the ids and labels of a list's picks may come to at most {MOST_ID_BYTES // 2**10} KB"
    return ""


def _excess_in(part: Force | Pick, depth: int, copies: int) -> str:
    if depth > DEEPEST:
        return f"picks may be nested at most {DEEPEST} deep"
    if isinstance(part, Pick):
        copies *= part.count
        if part.count > HIGHEST_COUNT:
            return f"a count may be at most {HIGHEST_COUNT:,}"
        if copies > MOST_COPIES:
            return f"the counts of “{part.entry}” and its parents multiply to more than {MOST_COPIES:,}"
    for inner in (*part.picks, *getattr(part, "forces", ())):
        if cause := _excess_in(inner, depth + 1, copies):
            return cause
    return ""
