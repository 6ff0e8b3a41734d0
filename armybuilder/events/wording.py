"""An event's rules in players' words."""

from collections.abc import Collection

from django.utils import dateformat

from armybuilder.events.models import Event
from catalog.formats.bans import thing_called
from catalog.models import Revision
from catalog.rules import EventRules, Rulebook, Sort, Thing, plain

GONE = "Something that the game no longer has"
_MOST_UNCHANGED = 10  # Bans, in the words of a change.


def names_in(rules: EventRules, rulebook: Rulebook, known: dict[str, str]) -> dict[str, str]:
    """For `Event.names`. What newer data has dropped keeps the name that is `known`."""
    things = {key: thing_called(rulebook, key) for key in (*rules.banned, *rules.house_limits)}
    banned = set(things.values())
    allowed = {
        (each.name, each.sort) for each in (rulebook.things.values() if things else ()) if each not in banned
    }

    def name(key: str, thing: Thing) -> str:
        if thing.sort is Sort.CATEGORY:
            return thing.name if key in rules.house_limits else f"anything that counts as {thing.name}"
        has_namesake = thing.where and (thing.name, thing.sort) in allowed
        return f"{thing.name} in {thing.where}" if has_namesake else thing.name

    return {key: name(key, thing) if thing else known.get(key, GONE) for key, thing in things.items()}


def data_text(revision: Revision) -> str:
    """With the short hash that sheets print, since two may be of one day."""
    return f"{dateformat.format(revision.published_at or revision.created_at, 'j M Y')} (revision {revision})"


def rule_lines(event: Event, unsaid: Collection[str] = ()) -> list[tuple[str, str]]:
    """Each with its label. They need no rulebook, so no page compiles a game to say them.

    The bans in `unsaid` are only counted.
    """
    rules = event.rules
    banned = [*dict.fromkeys(event.names.get(key, key) for key in rules.banned if key not in unsaid)]
    if unsaid:
        banned.append(f"{len(unsaid)} that stay banned")
    limited = (f"at most {most} {event.names.get(key, key)}" for key, most in rules.house_limits.items())
    lines = {
        "Game": event.revision.game.name,
        "Limit": ", ".join(f"{plain(most)} {cost}" for cost, most in rules.limits.items()),
        "Year": str(rules.year or ""),
        "House limits": ", ".join(limited),
        "Copies": f"at most {rules.most_copies} of any one unit" if rules.most_copies else "",
        "Banned": "; ".join(banned),
        "Write-ins": "" if rules.write_ins else "not allowed",
    }
    return [(label, text[0].upper() + text[1:]) for label, text in lines.items() if text]


def changed_lines(old: Event, new: Event) -> list[tuple[str, str, str]]:
    """Each rule that differs: its label, what it was and what it becomes."""
    kept = set(old.rules.banned) & set(new.rules.banned)
    was, now = (dict(rule_lines(each, kept if len(kept) > _MOST_UNCHANGED else ())) for each in (old, new))
    lines = [
        (label, was.get(label, nothing), now.get(label, nothing))
        for label in dict.fromkeys([*was, *now])
        for nothing in ["Allowed" if label == "Write-ins" else "None"]
        if was.get(label) != now.get(label)
    ]
    if old.revision_id != new.revision_id:
        lines.append(("Game data", data_text(old.revision), data_text(new.revision)))
    return lines
