"""Writes an archive: files for people and other programs, and under data/ what a restore reads."""

from collections.abc import Iterator
from dataclasses import replace
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from armybuilder.accounts.archive import layout
from armybuilder.accounts.archive.choices import choices_data
from armybuilder.accounts.archive.packing import Packer, json_line, json_text
from armybuilder.accounts.models import Player
from armybuilder.collection.models import Collection
from armybuilder.events import judging
from armybuilder.events.models import Entry, Event
from armybuilder.lists.models import ArmyList, ListVersion
from armybuilder.lists.ruling import set_free
from armybuilder.lists.writer import UNTITLED
from catalog.formats.event_rules import rules_data, write_event_rules
from catalog.formats.list_files import write_list_file
from catalog.rules import bounds

# A list's history: its newest versions within these, and each that a game was played with.
MOST_VERSIONS = 100
LARGEST_HISTORY = 2**20
MOST_VERSIONS_IN_ALL = 10_000

_RESULT = ("played_on", "outcome", "score", "their_score", "rounds", "opponent", "note")
_VERSION = ("number", "created_at", "summary", "original_summary", "undo_to", "redo_to")
_EVENT = ("created_at", "name", "notes", "time_zone", "deadline", "reveal", "reveal_at")


def write_archive(player: Player, stream: IO[bytes]) -> None:
    with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
        now, packer = timezone.now(), Packer(archive, player.pk)
        archive.writestr("README.txt", render_to_string("accounts/archive_readme.txt", {"now": now}))
        if not player.is_guest:
            about = {"username": player.username, "email": player.email, "joined": str(player.date_joined)}
            archive.writestr("account.json", json_text(about))
        for game_id, current in player.games.order_by("pk").values_list("pk", "current"):
            packer.place_of(game_id)
            if current:
                packer.pin(current)
        for event in Event.objects.organised_by(player.pk).with_game().order_by("created_at"):
            _add_event(packer, event)
        _add_lists(packer, player.lists.all())
        for entry in player.entries.exclude(event__organisers__player=player).select_related("event"):
            _add_own_entry(packer, entry)
        for collection in player.collections.select_related("game"):
            _add_collection(packer, collection)
        head = {"kind": layout.KIND, "format": layout.FORMAT, "made_at": now}
        archive.writestr(layout.MANIFEST, json_text({**head, "games": [*packer.add_games()], **packer.parts}))


def _fields(row: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def _add_lists(packer: Packer, lists: QuerySet[ArmyList]) -> None:
    for revision_id in lists.order_by("revision").values_list("revision", flat=True).distinct():
        packer.pin(revision_id)
    most = min(MOST_VERSIONS, MOST_VERSIONS_IN_ALL // max(lists.count(), 1))
    lists = lists.select_related("revision", "event").defer("revision__report").order_by("created_at")
    for army_list in lists.prefetch_related("tags", "links").iterator(50):
        try:
            newest = army_list.newest()
        except ListVersion.DoesNotExist:  # It was deleted for good a moment ago.
            continue
        kind = "bin" if army_list.deleted_at else "list"
        text = write_list_file(set_free(newest.army, newest.revision), newest.revision.content_hash)
        packer.add("bin" if army_list.deleted_at else "lists", army_list.name, "yaml", text)
        rows = army_list.results.order_by("played_on", "pk").values_list("key", "version__number", *_RESULT)
        results = {key: dict(zip(("version", *_RESULT), row, strict=True)) for key, *row in rows}
        if results:
            packer.add("records", army_list.name, "json", json_text([*results.values()]))
        record = {
            "created_at": army_list.created_at,
            "kind": kind,
            "is_shared": bool(army_list.links.all()),
            "event": army_list.event.created_at if army_list.event else None,
            "tags": [tag.name for tag in army_list.tags.all()],
            "results": [{"key": key, **each} for key, each in results.items()],
        }
        if not army_list.is_behind:
            record |= {"total": army_list.total_text, "verdict": army_list.verdict_text}
        history = _history(packer, newest, most, {each["version"] for each in results.values()})
        packer.add_part("lists", army_list.name, [json_line(record), *history])


def _history(packer: Packer, newest: ListVersion, most: int, played: set[int]) -> Iterator[str]:
    def line(version: ListVersion) -> str:
        return json_line(
            _fields(version, _VERSION) | packer.pin(version.revision_id) | choices_data(version.army)
        )

    yield line(newest)
    earlier = ListVersion.objects.filter(army_list=newest.army_list_id, number__lt=newest.number)
    size, oldest = 0, newest.number
    for version in earlier[: most - 1].iterator(10) if newest.number > 1 else ():
        if size > LARGEST_HISTORY or not packer.has_room_for(version.revision_id):
            break
        yield (text := line(version))
        size, oldest = size + len(text), version.number
    for version in earlier.filter(number__in=[each for each in played if each < oldest]).iterator(10):
        if size < layout.LARGEST_PART // 2 and packer.has_room_for(version.revision_id):
            yield (text := line(version))
            size += len(text)


def _add_event(packer: Packer, event: Event) -> None:
    """Neither of its links goes in: whoever is handed the archive must not get into the event."""
    folder, about = packer.free_path("events", event.name), _fields(event, _EVENT)
    packer.add(folder, "rules", "yaml", write_event_rules(event.rules))
    organiser = event.organisers.filter(player=packer.player_id).values_list("name", flat=True).first() or ""
    record = about | {"organiser": organiser, "rules": rules_data(event.rules), "names": event.names}
    lines, table = [json_line(record | packer.pin(event.revision_id))], []
    for entry in event.entries.iterator(20):
        is_same = entry.revision_id == event.revision_id
        army = judging.on_data_of(event, entry.army, event.revision if is_same else entry.revision)
        row = {"player": entry.player_name, **_fields(entry, ("handed_in_at", "status", "comment"))}
        table.append(row | {"total": entry.total_text, "verdict": entry.verdict_text})
        row |= {"is_own": entry.player_id == packer.player_id, "is_by_organiser": entry.is_by_organiser}
        lines.append(json_line(row | choices_data(army)))
    packer.add(folder, "event", "json", json_text(about | {"entries": table}))
    packer.add_part("events", event.name, lines)


def _add_own_entry(packer: Packer, entry: Entry) -> None:
    """To another's event. It can come back only as a list, so it is one unless the player has that list."""
    army, event = entry.army, entry.event
    path = packer.add("entries", event.name, "yaml", write_list_file(army, entry.revision.content_hash))
    about = {"event": event.name, "player": entry.player_name, "list": path}
    about |= _fields(entry, ("handed_in_at", "status", "comment"))
    packer.add("entries", event.name, "json", json_text(about))
    pinned = packer.pin(entry.revision_id)
    if not (entry.army_list and entry.army_list.version == entry.list_version):
        name = f"{(army.name or UNTITLED)[: bounds.LONGEST_NAME - 20]} (as handed in)"
        choices = choices_data(replace(army, name=name, rules=event.rules))
        version = {"number": 1, "created_at": entry.handed_in_at, "summary": f"Handed in to {event.name}"}
        record = {"created_at": entry.handed_in_at, "kind": "entry"}
        packer.add_part("lists", name, [json_line(record), json_line(version | pinned | choices)])


def _add_collection(packer: Packer, collection: Collection) -> None:
    record = {
        "game": collection.game_slug,
        "name": collection.game_name,
        "system_id": collection.game.system_id if collection.game else "",
        "holdings": [*collection.holdings.values("key", "name", "faction", "owned", "painted", "in_units")],
    }
    packer.add("collections", collection.game_slug, "json", json_text(record))
    packer.add_part("collections", collection.game_name, [json_line(record)])
