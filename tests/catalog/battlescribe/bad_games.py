"""Data that must be refused: each case's files, and how its message starts."""

import struct
import zipfile

from catalog.formats.battlescribe.archives import MOST_MEMBERS, File
from tests.battlescribe_xml import entry, files, link, named, repository, zipped
from tests.catalog.battlescribe.games import BARE, ROSTER, as_json, json_files, rewritten, sample_files

SYSTEM, FACTION, _ = sample_files()


def _archive(*members, **options):
    return [File("game.zip", zipped(members, **options))]


def _claiming(*megabytes):
    """An archive whose directory gives these sizes, which is all that is looked at."""
    data = zipped((f"{place}.cat", b"") for place in range(len(megabytes)))
    body, *records = data.split(b"PK\x01\x02")
    sizes = (struct.pack("<I", size * 2**20) for size in megabytes)
    records = [record[:20] + size + record[24:] for record, size in zip(records, sizes, strict=True)]
    return [File("game.zip", b"PK\x01\x02".join([body, *records]))]


def _nested(depth):
    file = SYSTEM
    for level in range(depth):
        file = File(f"level-{level}.bsr", zipped([file]))
    return [file]


def _linked(depth, width):
    """Each shared entry links `width` times to the next."""
    shared = [
        entry(f"e{level}", entryLinks=[link(f"l{level}-{each}", f"e{level + 1}") for each in range(width)])
        for level in range(depth)
    ]
    return files(BARE, {"sharedSelectionEntries": shared})


def _with_entities():
    declaration = b'<?xml version="1.0"?>\n<!DOCTYPE catalogue [<!ENTITY name "Highlanders">]>\n'
    return declaration + FACTION.data.replace(b'"Highlanders"', b'"&name;"')


_HEN_AND_EGG = [
    entry("hen", entryLinks=[link("to-egg", "egg")]),
    entry("egg", entryLinks=[link("to-hen", "hen")]),
]
_ECHO = named("echo", infoLinks=[named("to-echo", targetId="echo", type="infoGroup")])

_JSON_SYSTEM, _JSON_FACTION, _ = json_files()
_INDEX = (
    b'<dataIndex indexUrl="https://github.com/club/skirmish/releases/x.bsi"><dataIndexEntries/></dataIndex>'
)


def _json(inside):
    return [_JSON_SYSTEM, File("odd.json", b'{"catalogue": {"id": "odd", %b}}' % inside)]


BAD_GAMES = {
    "format 1.15": (
        lambda: rewritten([SYSTEM], (b'"2.03"', b'"1.15"')),
        "game.gst: BattleScribe format 1.15 is not supported",
    ),
    "truncated XML": (
        lambda: [repository([SYSTEM, File("cut.cat", FACTION.data[:900])])],
        r"cut.cat: line \d+: the XML is cut short or damaged",
    ),
    "an empty file": (lambda: [SYSTEM, File("empty.cat", b"")], "empty.cat: this is not a BattleScribe"),
    "a catalogue alone": (lambda: [FACTION], r"faction-1.cat: its game system \(system\) is missing"),
    "entities": (
        lambda: [SYSTEM, File("odd.cat", _with_entities())],
        "odd.cat: line 2: it declares a document type or entities",
    ),
    "entities in UTF-16": (
        lambda: [SYSTEM, File("odd.cat", _with_entities().decode().encode("utf-16"))],
        "odd.cat: line 2: it declares a document type or entities",
    ),
    "a web page": (
        lambda: [File("game.gst", b"\n<!DOCTYPE html><html></html>")],
        "game.gst: this is a web page",
    ),
    "a roster": (lambda: [File("mine.ros", ROSTER)], "mine.ros: this is a roster, which opens as a list"),
    "a cycle of entries": (
        lambda: files(BARE, {"sharedSelectionEntries": _HEN_AND_EGG}),
        r"faction-1.cat: line \d+: its links go round in a cycle: Hen → Egg → Hen",
    ),
    "a link to itself": (
        lambda: files(BARE, {"entryLinks": [link("loop", "loop")]}),
        r"faction-1.cat: line \d+: its links go round in a cycle: Loop",
    ),
    "a cycle of info groups": (
        lambda: files({**BARE, "forceEntries": [named("patrol", infoGroups=[_ECHO])]}, {}),
        r"game.gst: line \d+: its links go round in a cycle: Echo → Echo",
    ),
    "links too deep": (lambda: _linked(500, 1), r"faction-1.cat: line \d+: .* is nested too deeply"),
    "links that multiply": (lambda: _linked(12, 10), r"faction-1.cat: line \d+: .* links multiply too far"),
    "no force entries": (lambda: files({}, {}), "game.gst: the game has no force entries"),
    "a path that climbs": (
        lambda: _archive(SYSTEM, ("data/../../x.cat", FACTION.data)),
        "game.zip: the path “data/../../x.cat” climbs out of the archive",
    ),
    "an absolute path": (lambda: _archive(SYSTEM, ("/x.txt", b"")), "game.zip: the path “/x.txt” climbs out"),
    "a Windows path that climbs": (lambda: _archive(("..\\x.gst", b"")), "game.zip: the path .* climbs out"),
    "no data in the archive": (lambda: _archive(("README.md", b"")), "game.zip: there is no .gst or .cat"),
    "a truncated archive": (
        lambda: [File("game.zip", repository(sample_files()).data[:500])],
        "game.zip: the archive is damaged",
    ),
    "another compression": (
        lambda: _archive(SYSTEM, method=zipfile.ZIP_BZIP2),
        "game.zip: it uses an unusual compression",
    ),
    "one file too large": (lambda: _claiming(51), "game.zip: 0.cat: one file may be at most 50 MB"),
    "too much unpacked": (lambda: _claiming(*[45] * 7), "game.zip: 6.cat: the data may be at most 300 MB"),
    "too many files": (
        lambda: _archive(*((str(each), b"") for each in range(MOST_MEMBERS + 1)), method=zipfile.ZIP_STORED),
        "game.zip: an archive may hold at most 20,000 files",
    ),
    "too many tags": (
        lambda: [File("dense.cat", b"<" * 20_000_000)],
        "dense.cat: the data may have at most 19,660,800 XML tags",
    ),
    "too many JSON values": (
        lambda: _json(b'"rules": [' + b"{}," * 10_000_000 + b"{}]"),
        "odd.json: the data may have at most 19,660,800 XML tags and attributes, or JSON values",
    ),
    "JSON too deep": (
        lambda: _json(b'"rules": [{' * 130 + b"}]" * 130),
        "odd.json: it may be nested at most 256 deep",
    ),
    "JSON far too deep": (
        lambda: _json(b'"rules": ' + b"[" * 200_000 + b"]" * 200_000),
        "odd.json: it may be nested at most 256 deep",
    ),
    "JSON of the wrong shape": (
        lambda: _json(b'"rules": [[]]'),
        "odd.json: “rules” should be a list of objects",
    ),
    "truncated JSON": (
        lambda: [repository([_JSON_SYSTEM, File("cut.json", _JSON_FACTION.data[:900])])],
        r"cut.json: line \d+, column \d+: the JSON is cut short or damaged",
    ),
    "a cycle in JSON": (
        lambda: [
            File(name, as_json(data)) for name, data in files(BARE, {"sharedSelectionEntries": _HEN_AND_EGG})
        ],
        "faction-1.cat: at the id hen: its links go round in a cycle",
    ),
    "a JSON catalogue alone": (
        lambda: [_JSON_FACTION],
        "faction-1.json: its game system .* is missing; add the game system's .json file, or bring the whole",
    ),
    "a JSON roster": (lambda: [File("mine.json", as_json(ROSTER))], "mine.json: this is a roster"),
    "an index": (
        lambda: [File("index.xml", _INDEX)],
        "index.xml: this is a repository's index.*or the zip of https://github.com/club/skirmish",
    ),
    "a zipped index": (
        lambda: [File("game.bsi", zipped([("index.xml", _INDEX)]))],
        "index.xml: this is a repository's index.*bring the game's .bsr",
    ),
    "a JSON index": (
        lambda: [File("game.catpkg.json", b'{"$schema": "x", "archived": false, "repositoryFiles": [{}]}')],
        "game.catpkg.json: this is a repository's index.*or the zip of its repository",
    ),
    "a gallery": (
        lambda: [File("gallery.json", b'{"name": "All games", "repositories": [{"name": "skirmish"}]}')],
        "gallery.json: this is a gallery.*bring one game's .bsr",
    ),
    "not its declared encoding": (
        lambda: [SYSTEM, File("odd.cat", FACTION.data.replace(b"Scout", b"\xc9claireur"))],
        r"odd.cat: line \d+: the XML is not in the encoding that its first line declares",
    ),
    "archives too deep": (lambda: _nested(4), "level-0.bsr: archives are nested too deeply"),
}
