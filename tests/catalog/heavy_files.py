"""Small files that ask for a lot. Each has its reader, and the words of its refusal or None if it is read."""

import io
import json
import zipfile
import zlib
from functools import partial

from catalog.formats.battlescribe.archives import File
from catalog.formats.battlescribe.loading import load_datasets
from catalog.formats.battlescribe.roster_reader import read_roster
from catalog.formats.battlescribe.survey import survey
from catalog.formats.books.reading import BookFile, lines_of, read_book
from catalog.formats.list_files import LARGEST_LIST_FILE, read_list_file
from catalog.formats.list_texts.matching import match_text
from catalog.formats.list_texts.outline import read_text
from catalog.formats.packs.compile import compile_pack
from catalog.formats.packs.files import check_pack_size, read_pack
from catalog.formats.spreadsheets.plan import plan_import
from tests.catalog.books.made_pdfs import drawn_pdf, shown
from tests.games import packs, rulebook

MB = 2**20


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def xlsx(*sheets, strings="", styles="", after=""):
    """From each sheet's rows, as XML."""
    links = "".join(
        f'<Relationship Id="r{n}" Type="x/worksheet" Target="s{n}.xml"/>' for n in range(len(sheets))
    )
    listed = "".join(f'<sheet name="Units {n}" r:id="r{n}"/>' for n in range(len(sheets)))
    parts = {
        "xl/workbook.xml": f'<workbook xmlns:r="r"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/sharedStrings.xml": f"<sst>{strings}</sst>",
        "xl/styles.xml": f"<styleSheet>{styles}</styleSheet>",
    }
    for n, rows in enumerate(sheets):
        parts[f"xl/s{n}.xml"] = f"<worksheet><sheetData>{rows}</sheetData>{after}</worksheet>"
    return zipped(parts)


def row(*texts):
    return "<row>" + "".join(f'<c t="inlineStr"><is><t>{text}</t></is></c>' for text in texts) + "</row>"


def each(pattern, count):
    return "".join(pattern.replace("#", str(n)) for n in range(1, count + 1))


def packed_pdf(content, pages=1):
    """Its pages all show one compressed stream."""
    stream = zlib.compress(content.encode()).hex()
    data = drawn_pdf(stream, *[""] * (pages - 1)).replace(b" >>\nstream", b"/Filter[/AHx/Fl]>>\nstream", 1)
    for page in range(1, pages):
        data = data.replace(b"/Contents %d 0 R" % (5 + 2 * page), b"/Contents 5 0 R")
    return data


def pack(**parts):
    named = [{"id": "a", "name": "A"}]
    fields = {"format": 1, "id": "a", "name": "A", "factions": named, "detachment_types": named}
    return json.dumps(fields | parts, separators=(",", ":"))


def things(count, start="t", **fields):
    return [{"id": f"{start}{n}", "name": f"{start}{n}", **fields} for n in range(count)]


def system(inside, attributes=""):
    return f'<gameSystem id="s" name="S" battleScribeVersion="2.03" {attributes}>{inside}</gameSystem>'


def roster(inside):
    force = f'<force catalogueId="red-army" entryId="infantry">{inside}</force>'
    return zipped({"a.ros": f'<roster battleScribeVersion="2.03"><forces>{force}</forces></roster>'})


def as_sheets(data):
    plan_import(packs()["ae-wwii"], data, "units")


def as_pack(data):
    check_pack_size(read := read_pack(data))
    compile_pack(read)


def as_game(data):
    for dataset in load_datasets([File("game.zip", data)], "game.zip")[0]:
        survey(dataset)


def as_roster(data):
    return read_roster(data).army(rulebook("ae-wwii"))


def as_book(data):
    read_book(lines_of([BookFile("book", data)]), packs()["ae-wwii"])


def as_text(data):
    match_text(read_text(data), game := rulebook("ae-wwii"), game.faction("red-army"))


def workbooks():
    head, far = row("Name", "Cost"), '<row><c r="BXX1" s="1"/></row>' * 19_000
    yield "empty cells in a far column", lambda: xlsx(*[far] * 20), "the file is empty"
    yield "a full cell in a far column", lambda: xlsx('<row><c r="XFD1"><v>1</v></c></row>'), "200 columns"
    wide = '<row r="#"><c r="GR#"><v>1</v></c></row>'
    yield "wide gaps", lambda: xlsx(head + each(wide, 19_000)), "counting the gaps"
    yield "a far row", lambda: xlsx('<row r="1048576"><c><v>1</v></c></row>'), "20,000 lines"
    yield "many sheets", lambda: xlsx(*[head] * 1000), "at most 40 sheets"
    line = "<row>" + "<c><v>1</v></c>" * 100 + "</row>"
    yield "a million cells", lambda: xlsx(head + line * 10_000), "XML tags"
    yield "as many cells as are read", lambda: xlsx(head + line * 2900), "at most 1,000"
    yield "many rows", lambda: xlsx(*[head + row("A") * 19_000] * 5), "30,000 rows"
    yield "many shared strings", lambda: xlsx(head, strings="<si><t>a</t></si>" * 900_000), "XML tags"
    shared = '<row><c t="s"><v>0</v></c></row>' * 900
    yield "one long string", lambda: xlsx(head + shared, strings=f"<si><t>{'a' * 4 * MB}</t></si>"), "show at"
    yield "many styles", lambda: xlsx(head, styles=f"<cellXfs>{'<xf/>' * 500_000}</cellXfs>"), "styles"
    style = f'<numFmts><numFmt numFmtId="0" formatCode="{"0-" * 125}"/></numFmts><cellXfs><xf/></cellXfs>'
    yield "a long format", lambda: xlsx(each("<row><c><v>#</v></c></row>", 19_000), styles=style), "a format"
    merged = partial(xlsx, head, head + row("A"))
    yield "many merged ranges", lambda: merged(after='<mergeCell ref="A9:B9"/>' * 250_000), "merged cells"
    yield "one merged sheet", lambda: xlsx(head + row("A"), after='<mergeCell ref="A2:XFD1048576"/>'), None
    numbers = each("<row>" + "".join(f"<c><v>#.{n}1</v></c>" for n in range(20)) + "</row>", 14_000)
    yield "different numbers", lambda: xlsx(head + numbers), "100,000 different"
    wide_sheet = row("Name", *(f"x{n}" for n in range(199))) + row(*map(str, range(200))) * 10
    yield "many wide sheets", lambda: xlsx(*[wide_sheet] * 40), "600 columns"
    yield "a head of brackets", lambda: f"Name,{'(' * 130_000}\nA,1", None
    yield "a CSV of short rows", lambda: "Name\n" + "a\n" * 500_000, "30,000 rows"
    yield "a CSV of blank rows", lambda: "Name\n" + "\n" * (MB - 20) + "a", None
    yield "a CSV of empty cells", lambda: "Name,Cost\n" + ",\n" * 500_000 + "a,1", None
    yield "a CSV of one row", lambda: "Name,Cost\n" + "a," * 500_000, "200 columns"
    yield "a CSV of wide rows", lambda: "Name,Cost\n" + ("a," * 199 + "a\n") * 2500, "at most 1,000"
    yield "a CSV of many heads", lambda: each("x#,", 12_000).replace("00,", "00\n"), "no row of column heads"


def pack_files():
    yield "JSON strings", lambda: pack(units=["a"] * 500_000), "150,000 names"
    yield "JSON strings, all wrong", lambda: pack(units=["a"] * 149_000), "units[1]"
    yield "JSON strings, all right", lambda: pack(costs=["a"] * 149_000), "30,000 things"
    yield "wrong stats", lambda: pack(weapons=things(1, stats={n: [] for n in range(70_000)})), "stats"
    yield "dense YAML", lambda: f"format: 1\nunits: [{'a,' * 1_000_000}]", "150,000 names"
    yield "dense YAML, all wrong", lambda: f"format: 1\nid: a\nname: a\nunits: [{'a,' * 149_000}]", "units[1]"
    yield "dense YAML, cut short", lambda: f"format: 1\nunits: [{'a,' * 60_000}", "not valid YAML"
    yield "deep YAML", lambda: f"a: [{('[' * 58 + ']' * 58 + ',') * 15_000}]", "150,000 names"
    yield "blank YAML", lambda: "\n" * 2_000_000 + "format: [", "not valid YAML"
    yield "a repeated text", lambda: f"a: &a {'x' * MB}\nb: [{'*a,' * 100_000}]", "repeats itself"
    merges = "".join(f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(28))
    yield "merges of merges", lambda: "a0: &a0 {}\n" + merges, "repeats itself"
    twins = "".join(f"a{n + 1}: &a{n + 1} {{x: *a{n}, X: *a{n}}}\n" for n in range(40))
    yield "aliases in two cases", lambda: "a0: &a0 x\n" + twins, "repeats itself"
    yield "directives", lambda: each("%TAG !a#! x\n", 100_000) + "---\nformat: 1", "100 %TAG lines"
    yield "code fences", lambda: "```\na\n" * 300_000, "blocks of code"
    yield "many units", lambda: pack(units=things(29_000)), "at most 5,000"
    yield "many options", lambda: pack(units=things(1, options=things(15_000, group="g"))), "at most 1,000"
    sets = things(1, "s", options=things(900, "o"))
    yield "shared options", lambda: pack(option_sets=sets, units=things(900, option_sets=["s0"])), "in all"
    yield "many stats", lambda: pack(tables=things(1, stats=list(map(str, range(1000))))), "200 stats"
    yield "heroes for all", lambda: pack(hero_types=things(2000, "h"), units=things(2000)), "in all"


def list_files():
    start = "format: 1\ngame: a\nforces:\n- faction: a\n  picks: "
    yield "many picks", lambda: f"{start}[{'a,' * 99_000}]", "3,000 picks"
    yield "dense YAML", lambda: f"{start}[{'a,' * (LARGEST_LIST_FILE // 2 - 50)}]", "100,000 names"
    yield "dense JSON", lambda: json.dumps({"a": [""] * (LARGEST_LIST_FILE // 5)}), "100,000 names"
    yield "long ids", lambda: f"{start}[{('a' * 1000 + ',') * 3000}]", "ids and labels"
    yield (
        "spaces in a limit",
        lambda: f"{start}[]\nlimits: {{points: 1{' ' * 5 * MB}1}}",
        "should be a number",
    )
    yield "blank lines", lambda: "\n" * (LARGEST_LIST_FILE - 9) + "```", "empty"
    yield "an old encoding", lambda: b"note: " + b"caf\xe9 " * (LARGEST_LIST_FILE // 6), "is missing"


def games():
    def one(text, name="a.gst"):
        return zipped({name: text})

    yield "twelve million tags", lambda: one(system("<a/>" * 12_000_000)), "an archive of this size"
    yield "a million tags", lambda: one(system("<a/>" * 990_000)), "data of this size"
    yield "spaced tags", lambda: one(system(("<a/>" + " " * 14) * 990_000)), "data of this size"
    yield "as many tags as are read", lambda: one(system("<a/>" * 199_000)), None
    values = '{"gameSystem": {"id": "s", "a": [%s{}]}}'
    yield "JSON values", lambda: one(values % ("{}," * 6_000_000), "a.json"), "one file may have"
    named = '{"gameSystem": {"id": "s", "name": "%s"}}'
    yield "a JSON text of brackets", lambda: one(named % ("<" * 19_000_000), "a.json"), "one text may have"
    keyed = json.dumps({"gameSystem": {"id": "s", "k" * 99: [""] * 190_000}})
    yield "a long JSON key for many values", lambda: one(keyed, "a.json"), "twice as long"
    yield "spaces", lambda: zipped({f"{n}.cat": " " * 25 * MB for n in range(4)}), "an archive of this size"
    yield "attributes", lambda: one(system("", each('a#="" ', 100_000))), "200 attributes"
    yield "many members", lambda: zipped(dict.fromkeys(map(str, range(21_000)), "")), "20,000 files"
    catalogue = '<catalogue id="c{}" gameSystemId="s"/>'
    small = {f"{n}.cat": catalogue.format(n) for n in range(5000)}
    yield "many catalogues", lambda: zipped(small), "1,000 files"
    entries = f"<selectionEntries>{'<selectionEntry/>' * 2000}</selectionEntries>"
    shared = {"a.gst": system(entries), **dict(list(small.items())[:500])}
    yield "entries for every catalogue", lambda: zipped(shared), "entries and links in all"


def rosters():
    yield "empty tags", lambda: roster("<a/>" * 1_000_000), "XML tags"
    notes = each(f'<category entryId="#"><customNotes>{"a" * 4000}</customNotes></category>', 4400)
    yield "many notes on categories", lambda: roster(f"<categories>{notes}</categories>"), "at most 1,000"
    few = notes[: notes.index('<category entryId="30"')]
    yield "long notes on categories", lambda: roster(f"<categories>{few}</categories>"), "100,000 characters"
    many = f"<categories>{'<category />' * 1000}</categories>"
    yield "many sets of categories", lambda: roster(many * 150), "at most 1,000"
    path = f'<selection entryId="{"a::" * 100_000}b::c"><selections><selection entryId="{"b::" * 100_000}"/>'
    yield "long paths", lambda: roster(f"<selections>{path}</selections></selection></selections>"), None
    yield "many forces", lambda: roster(f"<forces>{'<force/>' * 150_000}</forces>"), "50 forces"
    long = "<selections>" + f'<selection entryId="{"a" * 1000}"/>' * 2900 + "</selections>"
    yield "long ids", lambda: roster(long), "ids and labels"


def books():
    line = shown("Ferry Guard", 50, 50)
    yield "a page of a million lines", lambda: packed_pdf(line * 1_000_000), "far more memory or time"
    yield "a page of strokes", lambda: packed_pdf("0 0 m 1 1 l S\n" * 3_000_000), "far more memory or time"
    yield "many slow pages", lambda: packed_pdf("q Q\n" * 1_000_000, 400), "far more memory or time"
    yield "short lines", lambda: "a\n" * 500_000, "30,000 lines"


def texts():
    yield "short lines", lambda: "a\n" * 2 * MB, "at most"
    yield "brackets", lambda: "Trap " + "([" * 49_000, None
    yield "one line of counts", lambda: "Trap [5 pts]: " + "1x a, " * 16_000, "8,000 commas"
    yield "unknown units", lambda: each("Unit # (5 points)\n", 2900), "at most"


KINDS = {
    "spreadsheet": (as_sheets, workbooks),
    "pack": (as_pack, pack_files),
    "list file": (read_list_file, list_files),
    "game data": (as_game, games),
    "roster": (as_roster, rosters),
    "book": (as_book, books),
    "text": (as_text, texts),
}


def cases():
    """Each one's name, reader, maker and refusal."""
    for kind, (read, files) in KINDS.items():
        for name, make, cause in files():
            yield f"{kind}: {name}", read, partial(_as_bytes, make), cause


def _as_bytes(make):
    return data.encode() if isinstance(data := make(), str) else data
