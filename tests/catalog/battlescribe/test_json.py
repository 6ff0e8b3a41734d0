"""Data and rosters as New Recruit saves them."""

import json
import re

import pytest
from lxml import etree

from armybuilder.commands.files import read_data
from armybuilder.lists.opening import open_list
from catalog.formats.bad_input import BadInputError
from catalog.formats.battlescribe import markup
from catalog.formats.battlescribe.archives import File
from catalog.formats.battlescribe.dataset import Dataset
from catalog.formats.battlescribe.game import compile_dataset
from catalog.formats.battlescribe.loading import load_datasets
from catalog.formats.battlescribe.roster_reader import read_roster
from catalog.formats.packs.files import read_pack
from tests.battlescribe_xml import entry, files, link, named, repository, rulebook, zipped
from tests.catalog.battlescribe.games import (
    BARE,
    ROSTER,
    SYSTEM,
    as_json,
    highlanders,
    json_files,
    only_game,
    pick,
    rewritten,
    sample,
    sample_files,
)

NEW = compile_dataset(only_game(json_files()))


def converted(**fields):
    root = markup.parse(markup.tidy(json.dumps({"catalogue": fields}).encode(), "a.json"), "a.json")
    return "".join(etree.tostring(each, encoding="unicode") for each in root)


def opened(data, book=NEW):
    return open_list(data, "mine", given=[book]).evaluate()


def test_json_data_gives_the_same_tree_as_xml():
    def said(file):
        return [
            (each.tag, dict(each.attrib), each.text)
            for each in file.root.iterdescendants()
            if each.attrib or each.text
        ]

    assert list(map(said, only_game(json_files()).files)) == list(map(said, only_game(sample_files()).files))


@pytest.mark.parametrize(
    ("fields", "xml"),
    [
        (
            {"sharedSelectionEntries": [{"id": "b", "hidden": False}, {"id": "a", "import": True}]},
            '<sharedSelectionEntries><selectionEntry id="b" hidden="false"/>'
            '<selectionEntry id="a" import="true"/></sharedSelectionEntries>',
        ),
        (
            {"rules": [{"description": "a < b\r\n& c", "comment": 7, "alias": ["X", 5], "page": None}]},
            "<rules><rule><description>a &lt; b&#13;\n&amp; c</description><comment>7</comment>"
            "<alias>X</alias><alias>5</alias></rule></rules>",
        ),
        (
            {"modifiers": [{"join": "", "position": "", "repeats": [{"repeats": 2}]}]},
            '<modifiers><modifier join=""><repeats><repeat repeats="2"/></repeats></modifier></modifiers>',
        ),
        (
            {"modifiers": [{"join": "\n\t,\u00a0", "value": '6"\x00\ud800', "a b": 1, "xmlns:x": "y"}]},
            '<modifiers><modifier join="&#10;&#9;,\u00a0" value="6&quot;"/></modifiers>',
        ),
        (
            {"characteristics": [{"conditionGroups": [{}], "$text": 0}, {"$text": ""}, {}]},
            "<characteristics><characteristic>0<conditionGroups><conditionGroup/></conditionGroups>"
            "</characteristic><characteristic/><characteristic/></characteristics>",
        ),
    ],
    ids=["lists", "texts", "empty strings", "awkward characters", "characteristics"],
)
def test_each_part_of_json_has_its_place_in_the_tree(fields, xml):
    assert converted(**fields) == xml


@pytest.mark.parametrize("number", [b"1234", b"12e45", b"1e999", b"1.50", b"-0", b"9" * 5000], ids=range(6))
def test_an_id_or_a_name_that_was_saved_as_a_number_is_the_text_that_it_was(number):
    given = rewritten(json_files(), (b'"captain"', number), (b'"Captain"', number))
    menu = compile_dataset(only_game(given)).faction("highlanders").codex.menu
    assert menu.slots[number.decode()].entry.name == number.decode()


OTHER_JSON = [
    File("package.json", b'{"name": "tools", "scripts": {}}'),
    File("broken.json", b"{not json"),
    File("list.json", b"[1, 2]"),
    File("shop.json", b'{"catalogue": ["a"]}'),
    File("store.json", b'{"catalogue": {"title": "Paints"}}'),
    File("test-roster.json", as_json(ROSTER)),
    File("game.catpkg.json", b'{"name": "game", "repositoryFiles": []}'),
]
FORMS = {
    "a repository's zip": lambda given: [repository([*given, *OTHER_JSON])],
    "loose, with other JSON": lambda given: [*OTHER_JSON, *given],
    "on one line": lambda given: [File(name, json.dumps(json.loads(data)).encode()) for name, data in given],
    "saved on Windows": lambda given: [
        File(name, data.decode().replace("\n", "\r\n").encode("utf-8-sig")) for name, data in given
    ],
    "in UTF-16": lambda given: [File(name, data.decode().encode("utf-16")) for name, data in given],
    "with a schema": lambda given: [File(name, b'{"$schema": "a\\"b",' + data[1:]) for name, data in given],
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_json_gives_the_same_revision(form):
    assert only_game(FORMS[form](json_files())).content_hash == only_game(json_files()).content_hash


def test_a_folder_of_json_is_game_data(tmp_path):
    for name, data in (*json_files(), *OTHER_JSON):
        (tmp_path / name).write_bytes(data)
    assert [book.revision for book in read_data(str(tmp_path))] == [NEW.revision]


def test_copies_of_a_games_files_as_json_or_xml_leave_its_revision_as_it_was():
    copies = [*json_files(), File("draft.xml", b'<catalogue id="draft" gameSystemId="system"/>')]
    (dataset,), _ = load_datasets([repository([*copies, *sample_files()])], "test")
    assert dataset.content_hash == only_game(sample_files()).content_hash


def _with(attribute):
    return rewritten(sample_files(), (b'id="militia"', b'id="militia" ' + attribute))


MARKS = ["sortIndex='1'", 'flatten="true"', 'collapsible = "true"', 'defaultAmount="2"', 'affects="self"']
DIALECTS = {
    "JSON": (json_files(), True),
    "one file of JSON": ([*sample_files()[:2], json_files()[2]], True),
    **{mark: (_with(mark.encode()), True) for mark in MARKS},
    **{
        scope: (_with(b'scope="%b"' % scope.encode()), True) for scope in ("root-entry", "unit", "model-self")
    },
    "standard": (sample_files(), False),
    "a standard scope": (_with(b'scope="primary-catalogue"'), False),
    "the words in a rule": (rewritten(sample_files(), (b"Rerolls", b'It affects="x" scope="unit"')), False),
}


@pytest.mark.parametrize("name", DIALECTS)
def test_a_game_knows_its_dialect_and_still_does_once_stored(name):
    given, expected = DIALECTS[name]
    dataset = only_game(given)
    assert (dataset.is_new_recruit, Dataset.thawed(dataset.frozen()).is_new_recruit) == (expected, expected)


@pytest.mark.parametrize(
    "data", [as_json(ROSTER), zipped([("a.json", as_json(ROSTER))])], ids=["bare", "zipped"]
)
def test_a_json_roster_is_the_same_list_as_its_xml(data):
    evaluation = opened(data)
    assert (evaluation.army, evaluation.total, evaluation.findings) == (opened(ROSTER).army, 95, ())


def test_a_limit_of_0_is_none_in_new_recruits_games_only():
    data = ROSTER.replace(b'"100.0"', b'"0"')
    assert (opened(data).army.limits, opened(data, sample()).army.limits) == ({}, {"pts": 0})


def test_a_negative_number_is_left_out_with_one_note():
    evaluation = opened(ROSTER.replace(b'number="3"', b'number="-1"'))
    assert evaluation.army.forces[0].picks[1] == pick("squad-link::scout-squad", "grenades")
    assert [note.message for note in evaluation.notes if note.code == "left-out"] == [
        "The file has -1 of Scout in Scout squad, so that was left out."
    ]


def test_stored_names_are_neither_matched_nor_taken_for_the_players():
    army = opened(re.sub(rb'(<(selection|force) id="\w+") name="[^"]*"', rb'\1 name="Militia"', ROSTER)).army
    assert army == opened(ROSTER).army
    assert [(each.name, each.label) for each in army.forces[0].picks] == [
        ("Moira", "Captain"),
        ("", "Scout squad"),
    ]


def _roster(selections, force="patrol"):
    force = {"entryId": force, "catalogueId": "faction-1", "selections": selections}
    return read_roster(json.dumps({"roster": {"forces": [force]}}).encode())


def test_a_child_that_is_written_on_a_link_lacks_that_links_id():
    squad = entry("squad", entryLinks=[link("own", "banner")])
    on_link = link("to-squad", "squad", entryLinks=[link("extra", "banner")])
    shared = [entry("banner"), squad, entry("band", entryLinks=[on_link])]
    book = rulebook(BARE, {"sharedSelectionEntries": shared, "entryLinks": [link("to-band", "band")]})
    banners = [{"entryId": "to-band::extra::banner"}, {"entryId": "to-band::to-squad::own::banner"}]
    inner = [{"entryId": "to-band::to-squad::squad", "selections": banners}]
    army = _roster([{"entryId": "to-band::band", "selections": inner}]).army(book)
    assert army.forces[0].picks == (
        pick("to-band::band", pick("to-squad::squad", "extra::banner", "own::banner")),
    )


def test_a_force_that_came_by_a_link_is_found_by_its_entry():
    assert (
        _roster([], "some-link::company")
        .army(rulebook(SYSTEM, highlanders() | {"id": "faction-1"}))
        .forces[0]
        .type
        == "company"
    )


def test_equal_units_stay_apart_and_in_their_order():
    book = compile_dataset(only_game(files(BARE, {"selectionEntries": [entry("a"), entry("b")]})))
    army = _roster([{"entryId": key} for key in "babb"]).army(book)
    assert army.forces[0].picks == tuple(map(pick, "babb"))


def test_a_mistake_in_a_json_roster_names_the_selection_and_not_a_line():
    with pytest.raises(BadInputError, match=r"^at the id s7: “many” is not a sensible number of Captain"):
        _roster([named("captain", id="s7", number="many")]).army(NEW)


def test_format_2_00_may_be_saved_as_the_number_2():
    assert rulebook({**BARE, "battleScribeVersion": 2}).name == "Test Game"


def test_data_that_is_brought_as_a_pack_is_refused_as_what_it_is():
    for file in (*json_files(), *sample_files()):
        with pytest.raises(BadInputError, match="this is BattleScribe data, saved as JSON or XML"):
            read_pack(file.data)


@pytest.mark.parametrize("around", [b"Mine:\n```json\n%b\n```", b"// Saved on Monday\n%b"])
def test_data_with_text_around_it_is_refused_as_what_it_is(around):
    with pytest.raises(BadInputError, match="this is a BattleScribe or New Recruit file, and not a pack"):
        read_pack(around % json_files()[0].data)
