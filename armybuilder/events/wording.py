"""An event's rules in players' words."""

from django.utils import dateformat

from armybuilder.events.models import Event
from catalog.formats.bans import thing_called
from catalog.models import Revision
from catalog.rules import EventRules, Rulebook, Sort, plain

GONE = "Something that the game no longer has"


def names_in(rules: EventRules, rulebook: Rulebook, known: dict[str, str]) -> dict[str, str]:
    """For `Event.names`. What newer data has dropped keeps the name that is `known`."""
    names = {}
    for key in (*rules.banned, *rules.house_limits):
        thing = thing_called(rulebook, key)
        is_told = thing and thing.sort is Sort.CATEGORY and key not in rules.house_limits
        names[key] = (f"all {thing.name}" if is_told else thing.name) if thing else known.get(key, GONE)
    return names


def data_text(revision: Revision) -> str:
    """With the short hash that sheets print, since two may be of one day."""
    return f"{dateformat.format(revision.published_at or revision.created_at, 'j M Y')} (revision {revision})"


def rule_lines(event: Event) -> list[tuple[str, str]]:
    """Each with its label. They need no rulebook, so no page compiles a game to say them."""
    rules = event.rules
    limited = (f"at most {most} {event.names.get(key, key)}" for key, most in rules.house_limits.items())
    lines = {
        "Game": event.revision.game.name,
        "Limit": ", ".join(f"{plain(most)} {cost}" for cost, most in rules.limits.items()),
        "Year": str(rules.year or ""),
        "House limits": ", ".join(limited),
        "Copies": f"at most {rules.most_copies} of any one unit" if rules.most_copies else "",
        "Banned": ", ".join(dict.fromkeys(event.names.get(key, key) for key in rules.banned)),
        "Write-ins": "" if rules.write_ins else "not allowed",
    }
    return [(label, text[0].upper() + text[1:]) for label, text in lines.items() if text]


def changed_lines(old: Event, new: Event) -> list[tuple[str, str, str]]:
    """Each rule that differs: its label, what it was and what it becomes."""
    was, now = dict(rule_lines(old)), dict(rule_lines(new))
    lines = [
        (label, was.get(label, nothing), now.get(label, nothing))
        for label in dict.fromkeys([*was, *now])
        for nothing in ["Allowed" if label == "Write-ins" else "None"]
        if was.get(label) != now.get(label)
    ]
    if old.revision_id != new.revision_id:
        lines.append(("Game data", data_text(old.revision), data_text(new.revision)))
    return lines
