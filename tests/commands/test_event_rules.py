"""`check --rules` and `fix --rules`."""

import json
import shutil

import pytest

from catalog.formats.packs.files import write_pack
from tests.games import packs
from tests.shared import LISTS

WINTER = """\
format: 1
event: Winter Walkers
game: world-at-war
year: 1942
limits: {points: 300}
banned: [m12a1e1]
most_copies: 1
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "lists").mkdir()
    for name in ("house-limit-on-support", "lone-walker", "rockets-too-early"):
        shutil.copy(LISTS / f"{name}.yaml", tmp_path / "lists")
    (tmp_path / "lists" / ".DS_Store").write_bytes(b"\0")
    return tmp_path / "lists"


@pytest.fixture
def rules(folder):
    """They lie among the lists, and are not taken for one."""
    (folder / "rules.yaml").write_text(WINTER, encoding="utf-8")
    return folder / "rules.yaml"


def reports(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def problems(report):
    return [(each["code"], each["source"]) for each in report["findings"] if each["level"] == "problem"]


def test_check_judges_a_folder_by_the_rules(program, folder, rules):
    done = program("check", "--json", "--rules", rules, folder)

    assert (done.returncode, done.stderr) == (1, "")
    assert list(map(problems, reports(done))) == [
        [("cost-limit", "Winter Walkers"), ("too-many", "Winter Walkers"), ("too-many", "House limit")],
        [],
        [("not-eligible", "Winter Walkers")],
    ]


def test_what_fix_writes_passes_check_with_the_rules_and_without(program, folder, rules, tmp_path):
    (folder / "lone-walker.txt").write_text(
        program("convert", "--to", "short", LISTS / "mixed-troop.yaml").stdout, encoding="utf-8"
    )

    done = program("fix", "--rules", rules, "-o", tmp_path / "fixed", folder)

    assert (done.returncode, done.stdout) == (0, "")
    assert {each.name for each in (tmp_path / "fixed").glob("lone*")} == {
        "lone-walker.yaml",
        "lone-walker-2.yaml",
    }
    for options in (["--rules", rules], []):
        checked = program("check", "--json", *options, tmp_path / "fixed")
        assert (checked.returncode, len(reports(checked))) == (0, 4)


def test_fix_never_writes_a_folder_of_lists_over_itself_or_to_the_screen(program, folder, rules):
    over, nowhere = (program("fix", "--rules", rules, *output, folder) for output in (["-o", folder], []))

    assert (over.returncode, nowhere.returncode, nowhere.stdout) == (2, 2, "")
    assert "name another folder" in over.stderr
    assert "-o FOLDER" in nowhere.stderr


def test_a_bad_file_does_not_hold_up_the_rest(program, folder, rules, tmp_path):
    (folder / "a.yaml").write_text("format: 1\nforces: [", encoding="utf-8")

    done = program("fix", "--rules", rules, "-o", tmp_path / "fixed", folder)

    assert (done.returncode, len(list((tmp_path / "fixed").iterdir()))) == (2, 3)


def test_a_list_of_another_game_is_not_eligible_whether_or_not_that_is_installed(program, rules, tmp_path):
    (tmp_path / "far.yaml").write_text("{format: 1, game: far-away, forces: []}", encoding="utf-8")

    done = program("check", "--json", "--rules", rules, LISTS / "veteran-sappers.yaml", tmp_path / "far.yaml")

    assert done.returncode == 1
    assert list(map(problems, reports(done))) == [[("not-eligible", "Winter Walkers")]] * 2
    assert program("fix", "--rules", rules, tmp_path / "far.yaml").returncode == 1


def test_the_events_revision_is_used_whatever_a_list_was_built_on(program, rules, tmp_path):
    pack, listed, revisions = tmp_path / "pack.yaml", tmp_path / "list.yaml", []
    for cost in (110, 111):
        text = write_pack(packs()["world-at-war"]).replace("cost: 110", f"cost: {cost}")
        pack.write_text(text, encoding="utf-8")
        revisions.append(program("import", pack, "--game", "club").stdout.splitlines()[0][-8:])
    old, walker = revisions[0], (LISTS / "lone-walker.yaml").read_text(encoding="utf-8")
    listed.write_text(walker.replace("world-at-war", "club"), encoding="utf-8")
    lists = [tmp_path / name for name in ("yaml", "long")]
    for path in lists:
        program("convert", "--to", path.name, "-o", path, listed)
    rules.write_text(f"{WINTER.replace('world-at-war', 'club')}revision: {old}\n", encoding="utf-8")

    alone, judged = (reports(program("check", "--json", *each, *lists)) for each in ([], ["--rules", rules]))

    assert [each["costs"]["points"] for each in (*alone, *judged)] == [111, 111, 110, 110]
    assert {each["revision"][:8] for each in judged} == {old}
    assert "judged on the event's" in str(judged[0]["findings"])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"{WINTER}revision: 0123abcd\n", "line 8, revision: revision 0123abcd of Battlefield"),
        ("format: 1\ngame: chess\n", "line 2, game: the game “chess” is not installed"),
        (WINTER.replace("m12a1e1", "m13"), "line 6, banned[1]: "),
    ],
    ids=["revision", "game", "ban"],
)
def test_rules_that_cannot_be_used_are_refused_before_any_list(program, folder, rules, text, said):
    rules.write_text(text, encoding="utf-8")

    done = program("check", "--rules", rules, folder)

    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert done.stderr.startswith(f"{rules}: {said}")
