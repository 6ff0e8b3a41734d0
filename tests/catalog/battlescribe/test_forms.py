"""The same game, in every form that a player may bring it in."""

import random
import re
from codecs import BOM_UTF8

import pytest

from catalog.formats.battlescribe.archives import File, read_folder
from catalog.formats.battlescribe.dataset import Dataset
from catalog.formats.battlescribe.game import compile_dataset
from catalog.formats.battlescribe.loading import load_datasets
from catalog.formats.battlescribe.roster_reader import read_roster
from catalog.formats.battlescribe.survey import survey
from catalog.rules import details_of, evaluate_army
from tests.battlescribe_xml import files, repository, zipped
from tests.catalog.battlescribe.games import BARE, ROSTER, only_game, rewritten, sample_files


def compressed(given):
    return [File(f"{name}z", zipped([(name, data)])) for name, data in given]


def bundle(given):
    return [File("game.bsr", zipped([("index.xml", b"<dataIndex/>"), *compressed(given)]))]


def saved(change):
    return lambda given: [File(name, change(data)) for name, data in given]


def as_battlescribe_saves(data):
    namespace = b' xmlns="http://www.battlescribe.net/schema/catalogueSchema">'
    return b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n' + data.replace(b">", namespace, 1)


FORMS = {
    "loose files": lambda given: given,
    "in another order": lambda given: given[::-1],
    "each one twice": lambda given: given * 2,
    "compressed files": compressed,
    "a repository's zip": lambda given: [repository(given)],
    "a zip of compressed files": lambda given: [repository(compressed(given))],
    "a bundle": bundle,
    "a bundle in a zip": lambda given: [repository(bundle(given))],
    "names in capitals": lambda given: [repository([File(name.upper(), data) for name, data in given])],
    "with a namespace": saved(as_battlescribe_saves),
    "saved on Windows": saved(lambda data: BOM_UTF8 + as_battlescribe_saves(data).replace(b"\n", b"\r\n")),
    "in UTF-16": saved(lambda data: data.decode().encode("utf-16")),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_revision(form):
    assert only_game(FORMS[form](sample_files())).content_hash == only_game(sample_files()).content_hash


def test_a_folder_is_read_at_any_depth_without_its_litter(tmp_path):
    for place, (name, data) in zip(("", "factions", "factions"), sample_files(), strict=True):
        (tmp_path / place).mkdir(exist_ok=True)
        (tmp_path / place / name).write_bytes(data)
    (tmp_path / "._game.gst").write_bytes(b"junk")
    (tmp_path / "notes.txt").write_text("junk", encoding="utf-8")
    assert only_game(read_folder(tmp_path)).content_hash == only_game(sample_files()).content_hash


def test_a_stored_revision_thaws_to_the_same_data():
    dataset = only_game(sample_files())
    assert Dataset.thawed(dataset.frozen()).content_hash == dataset.content_hash


def test_changed_data_is_another_revision_though_its_revision_number_is_the_same():
    assert only_game(sample_files(11)).content_hash != only_game(sample_files()).content_hash


def in_the_older_words(data):
    data = data.replace(b'<cost name="pts" typeId', b'<cost name="pts" costTypeId')
    data = data.replace(b'typeId="weapon" typeName', b'profileTypeId="weapon" profileTypeName')
    data = data.replace(b'publicationId="core-rules"', b'book="Core rules"')
    stat = rb'typeId="range">([^<]*)</characteristic>'
    return re.sub(stat, rb"""characteristicTypeId="range" value='\1'/>""", data)


@pytest.mark.parametrize("version", ["2.00", "2.01", "2.02", "2.03"])
def test_each_format_gives_the_same_prices_profiles_and_sources(version):
    given = rewritten(sample_files(), (b'"2.03"', f'"{version}"'.encode()))
    dataset = only_game(saved(in_the_older_words)(given) if version < "2.02" else given)
    book = compile_dataset(dataset)
    evaluation = evaluate_army(book, read_roster(ROSTER).army(book))
    squad = evaluation.roster.forces[0].children[1]
    (profile,) = details_of(squad.children[0].children[0]).profiles
    assert (evaluation.total, evaluation.verdict, survey(dataset).unsupported) == (95, "legal", {})
    assert (profile.table.name, profile.stats[0].id, profile.stats[0].value) == ("Weapon", "range", '12"')
    assert str(details_of(squad).rules[0].source) == "Core rules, page 7"


def test_one_download_may_hold_several_games():
    others = [
        File(f"other-{name}", data) for name, data in files({**BARE, "id": "other", "name": "Other"}, {})
    ]
    games, _ = load_datasets([repository([*others, *sample_files()])], "test")
    assert [(game.slug, len(game.catalogues)) for game in games] == [("border-skirmish", 2), ("other", 1)]


def test_files_that_cannot_be_used_beside_a_game_are_named_and_left_out():
    _, highlanders, lowlanders = sample_files()
    strays = [
        File("old.cat", highlanders.data.replace(b'revision="1"', b'revision="0"')),
        File("orphan.cat", lowlanders.data.replace(b'gameSystemId="system"', b'gameSystemId="lost"')),
    ]
    (game,), left_out = load_datasets([*strays, *sample_files()], "test")
    assert game.content_hash == only_game(sample_files()).content_hash
    assert [str(error) for error in left_out] == [
        "old.cat: it has the same id as faction-1.cat, which is used: that is revision 1, and this is 0",
        "orphan.cat: its game system (lost) is missing; add the game's .gst file",
    ]


def test_a_rule_may_talk_of_document_types():
    given = rewritten(sample_files(), (b"Rerolls morale.", b"<![CDATA[<!DOCTYPE x>]]>"))
    assert only_game(given).system.root.findtext(".//description") == "<!DOCTYPE x>"


@pytest.mark.slow
def test_more_than_200_mb_unpacked_is_allowed():
    noise = random.Random(0).randbytes(2**14).hex().encode()  # Real data does not pack to a thousandth.
    padding = (b"<!--" + noise.ljust(2**20) + b"-->") * 41
    system, *catalogues = files(BARE, *[{}] * 5)
    dataset = only_game([repository([system, *(File(name, data + padding) for name, data in catalogues)])])
    assert dataset.size > 200 * 2**20
    assert survey(dataset).unsupported == {}


@pytest.mark.parametrize(
    ("revision", "told"),
    [(b"0", ": that is revision 1, and this is 0"), (b"1", "; both are revision 1")],
)
def test_two_files_of_one_name_are_told_apart_by_folder_and_revision(revision, told, tmp_path):
    system, used, _ = sample_files()
    old = used.data.replace(b'revision="1"', b'revision="%b" authorName="x"' % revision)
    members = [system, used, (f"old/{used.name}", old)]
    for name, data in members:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    for given in ([repository(members)], read_folder(tmp_path)):
        assert [str(error) for error in load_datasets(given, "test")[1]] == [
            f"old/faction-1.cat: it has the same id as faction-1.cat, which is used{told}"
        ]
