"""Restores an archive from before there was a manifest. It has list files, and only current game data."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from django.utils.text import slugify
from pydantic import Field, RootModel

from armybuilder.accounts.archive import layout
from armybuilder.accounts.archive.context import Restoring
from armybuilder.accounts.archive.games import GameRestore
from armybuilder.accounts.archive.lists import RESTORED, add_results
from armybuilder.accounts.archive.opening import parsed
from armybuilder.lists import writer
from armybuilder.lists.models import ArmyList
from armybuilder.play.models import MOST_RESULTS
from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe.archives import File
from catalog.formats.battlescribe.loading import load_datasets
from catalog.formats.list_files import LARGEST_LIST_FILE, ListFile, read_list_file
from catalog.formats.meters import Meter, part_of
from catalog.formats.packs.files import LARGEST_PACK, read_pack
from catalog.games.rulebooks import find_revision, rulebook_of
from catalog.models import Revision
from catalog.rules import Army, respell
from catalog.write_lock import let_others_write

_VERSIONS_COMPARED = 100  # Of a list that has the same name.


class _Result(layout.ResultRecord):
    key: str = ""


_Results = RootModel[Annotated[list[_Result], Field(max_length=MOST_RESULTS)]]


def restore_earlier(restoring: Restoring, meter: Meter) -> None:
    restoring.report.note(
        "An earlier Army Builder made this archive. It has no history of your lists, and of each of your "
        "games only the latest data."
    )
    for file in _files(restoring, r"drafts/[^/]+\.txt"):
        restoring.report.problem(f"The draft in {file}", "it could not be saved when the archive was made")
    records = _game_records(restoring, part_of(meter, 0, 0.1))
    for place, record in enumerate(records):
        with restoring.report.trying(f"The game “{record.name}”"):
            share = 0.4 / len(records)
            GameRestore(restoring, place, record).run(
                part_of(meter, 0.1 + place * share, 0.1 + (place + 1) * share)
            )
    files = _files(restoring, r"(lists|bin)/[^/]+\.yaml")
    for number, file in enumerate(files):
        meter(0.5 + 0.5 * number / len(files), "Restoring your lists")
        with restoring.report.trying(f"The list in {file}"):
            _restore_list(restoring, file)
        let_others_write()


def _files(restoring: Restoring, pattern: str) -> list[str]:
    files = [name for name in restoring.archive.members if re.fullmatch(pattern, name)]
    if len(files) > layout.MOST_PARTS:
        raise BadInputError(f"An archive may hold at most {layout.MOST_PARTS:,} files of one kind.")
    return files


def _game_records(restoring: Restoring, meter: Meter) -> list[layout.GameRecord]:
    records: list[layout.GameRecord] = []
    files = _files(restoring, r"games/[^/]+\.(yaml|zip)") + _files(restoring, r"drafts/[^/]+\.yaml")
    for number, file in enumerate(files):
        meter(number / len(files), "Looking through the archive")
        with restoring.report.trying("A game"):
            record = _game_record(restoring, file)
            if record.draft and (game := next(_wanting_a_draft(records, record.id), None)):
                game.draft = file
            else:
                records.append(record)
    return records


def _wanting_a_draft(records: list[layout.GameRecord], game_id: str) -> Iterator[layout.GameRecord]:
    return (each for each in records if each.id == game_id and each.format == "pack" and not each.draft)


def _game_record(restoring: Restoring, file: str) -> layout.GameRecord:
    fields: dict[str, Any]
    if file.endswith(".zip"):
        dataset = load_datasets([File(file, restoring.archive.read(file, layout.LARGEST_ARCHIVE))], file)[0][
            0
        ]
        stem, key = file.removeprefix("games/").removesuffix(".zip"), dataset.content_hash
        game_id = stem if stem == slugify(stem) and 0 < len(stem) <= 80 else dataset.slug
        fields = {"id": game_id, "name": dataset.system.name[:120], "system_id": dataset.system.id}
        fields["format"] = Revision.Format.BATTLESCRIBE
    else:
        is_draft = file.startswith("drafts/")
        pack = read_pack(restoring.archive.read(file, LARGEST_PACK), file, as_draft=is_draft)
        fields, key = {"id": pack.id, "name": pack.name, "format": Revision.Format.PACK}, pack.content_hash()
        if is_draft:
            return layout.GameRecord(**fields, is_own=True, draft=file)
    return layout.GameRecord(
        **fields, is_own=True, current=key, revisions=[layout.RevisionRecord(hash=key, file=file)]
    )


def _restore_list(restoring: Restoring, file: str) -> None:
    report, owner = restoring.report, restoring.owner()
    listed = read_list_file(restoring.archive.read(file, LARGEST_LIST_FILE))
    revision = _revision_for(restoring, listed)
    army = respell(rulebook_of(revision, listed.army), replace(listed.army, game=revision.game.slug))
    noun = "list in the bin" if file.startswith("bin/") else "list"
    if army_list := _same_list(restoring, army):
        report.here[noun] += 1
    else:
        in_bin = writer.move_to_bin if file.startswith("bin/") else None
        army_list = writer.create(owner, revision, army, RESTORED, then=in_bin)
        report.back[noun] += 1
        if not revision.content_hash.startswith(listed.revision):
            now = ", ".join(filter(None, (army_list.total_text, army_list.verdict_text)))
            report.note(
                f"“{army_list}” was built on game data that neither the archive nor this site has, so "
                f"check it. On the latest data it is {now}."
            )
    restoring.claimed.add(army_list)
    _restore_results(restoring, army_list, file)


def _revision_for(restoring: Restoring, listed: ListFile) -> Revision:
    for revision in restoring.revisions.values():
        if revision.content_hash == listed.revision:
            return revision
    try:
        return find_revision(listed.army.game, listed.revision, restoring.owner())
    except BadInputError:
        cause = f"neither the archive nor this site has its game, “{listed.army.game[:80]}”"
        raise BadInputError(f"{cause}. Add that, and restore again") from None


def _same_list(restoring: Restoring, army: Army) -> ArmyList | None:
    """One that an earlier restore of this archive made, or that the archive was made from."""
    own = ArmyList.objects.filter(owner=restoring.owner())
    for army_list in own.filter(name=army.name or writer.UNTITLED):
        if army_list not in restoring.claimed and any(
            each.army == army for each in army_list.versions.all()[:_VERSIONS_COMPARED]
        ):
            return army_list
    edited = own.filter(version__gt=1, versions__number=1, versions__summary=RESTORED)
    unclaimed = (each for each in edited if each not in restoring.claimed)
    return next((each for each in unclaimed if each.version_numbered(1).army == army), None)


def _restore_results(restoring: Restoring, army_list: ArmyList, list_file: str) -> None:
    """A record is named after its list, so that of one among namesakes cannot be placed."""
    stem = list_file.partition("/")[2].removesuffix(".yaml")
    members, file = restoring.archive.members, f"records/{stem}.json"
    if file not in members or army_list.results.exists():
        return
    twins = (f"{folder}/{stem}{end}.yaml" for folder in ("lists", "bin") for end in ("", "-2"))
    with restoring.report.trying(f"The results in {file}"):
        if sum(each in members for each in twins) > 1:
            raise BadInputError("several lists have that name, and the archive does not say whose they are")
        results = parsed(_Results, restoring.archive.read(file, layout.LONGEST_LINE), file).root
        for number, result in enumerate(results):
            result.key = hashlib.sha256(f"{number} {result}".encode()).hexdigest()[:32]
        add_results(restoring, army_list, [*results])
