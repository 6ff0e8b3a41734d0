import json

import pytest

from tests.shared import LISTS, ROOT

TROOP, EARLY = LISTS / "mixed-troop.yaml", LISTS / "rockets-too-early.yaml"


def test_the_report_has_a_line_for_each_file_in_order_with_its_expected_result(program):
    expected = json.loads((LISTS / "expected.json").read_text(encoding="utf-8"))

    done = program("check", "--json", *(LISTS / name for name in expected))

    reports = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, done.stderr) == (1, "")
    assert [report["file"] for report in reports] == [str(LISTS / name) for name in expected]
    for report, wanted in zip(reports, expected.values(), strict=True):
        problems = [each["code"] for each in report["findings"] if each["level"] == "problem"]
        assert {"verdict": report["verdict"], "costs": report["costs"], "problems": problems} == wanted


def test_a_finding_has_the_published_fields(program):
    assert json.loads(program("check", "--json", EARLY).stdout)["findings"][0] == {
        "level": "problem",
        "code": "in-service",
        "entry": "m12a1e1",
        "message": "The M12A1E1 entered service in 1942, and this list is set in 1941.",
        "source": "World at War walker supplement, section 5",
    }


def test_a_list_with_no_problem_succeeds_and_says_what_is_unchecked(program):
    done = program("check", TROOP)

    assert done.returncode == 0
    assert done.stdout.startswith(f"{TROOP}: 475 / 500 points · Legal by the rules on file")
    assert "unchecked: What a platoon must contain" in done.stdout


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read"),
        (
            TROOP.read_text(encoding="utf-8").replace("world-at-war", "chess"),
            "the game “chess” is not installed",
        ),
        (TROOP.read_text(encoding="utf-8").replace("points: 500", "points: 1.000"), "write 1000 or 1"),
        (
            TROOP.read_text(encoding="utf-8").replace("points: 500", "points: 500, Points: 9"),
            "“points” is given twice",
        ),
        (
            TROOP.read_text(encoding="utf-8").replace("- m12a2", "- {entry: m12a2, count: 99999999}"),
            "line 15",
        ),
    ],
    ids=["missing", "game", "grouping", "twice", "count"],
)
def test_an_unusable_file_gets_one_line_and_does_not_hold_up_the_rest(program, tmp_path, content, cause):
    bad = tmp_path / "bad.yaml"
    if content:
        bad.write_text(content, encoding="utf-8")

    done = program("check", "--json", bad, TROOP)

    (line,) = done.stderr.splitlines()
    assert done.returncode == 2
    assert line.startswith(str(bad))
    assert cause in line
    assert json.loads(done.stdout)["costs"] == {"points": 475}


def test_data_is_read_for_one_run_only(program, tmp_path):
    pack = (ROOT / "catalog/formats/packs/bundled/world-at-war.yaml").read_text(encoding="utf-8")
    (tmp_path / "pack.yaml").write_text(pack.replace("cost: 100", "cost: 90"), encoding="utf-8")
    (tmp_path / "a-list.yaml").write_text(TROOP.read_text(encoding="utf-8"), encoding="utf-8")

    totals = [
        json.loads(program("check", "--json", *data, TROOP).stdout)["costs"]["points"]
        for data in (("--data", tmp_path / "pack.yaml"), ("--data", tmp_path), ())
    ]

    assert totals == [465, 465, 475]


def test_a_list_on_older_data_keeps_its_prices_and_says_that_there_is_newer(program, tmp_path):
    pinned, pack = tmp_path / "list.yaml", tmp_path / "pack.yaml"
    text = (ROOT / "catalog/formats/packs/bundled/world-at-war.yaml").read_text(encoding="utf-8")
    revisions = []
    for cost in (100, 90):
        pack.write_text(text.replace("cost: 100", f"cost: {cost}"), encoding="utf-8")
        revisions.append(program("import", pack, "--game", "club").stdout.splitlines()[0][-8:])
    pinned.write_text(
        f"{TROOP.read_text(encoding='utf-8').replace('world-at-war', 'club')}revision: '{revisions[0]}'\n",
        encoding="utf-8",
    )

    report = json.loads(program("check", "--json", pinned).stdout)

    assert report["costs"] == {"points": 475}
    assert report["findings"][-1]["code"] == "older-revision"
    assert f"The current one is {revisions[1]}." in program("fix", pinned).stderr
