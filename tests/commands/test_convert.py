import json

import pytest

from catalog.formats.list_files import read_list_file
from tests.games import example
from tests.shared import LISTS

TROOP = LISTS / "mixed-troop.yaml"


def checked(program, *arguments):
    done = program("check", "--json", *arguments)
    return json.loads(done.stdout)


@pytest.mark.parametrize("form", ["yaml", "json", "short", "long"])
def test_each_form_is_a_list_that_check_takes(program, tmp_path, form):
    done = program("convert", "--to", form, "-o", tmp_path / "list", TROOP)

    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert checked(program, tmp_path / "list") | {"file": ""} == checked(program, TROOP) | {"file": ""}


def test_a_text_becomes_a_list_file(program, tmp_path):
    (tmp_path / "list.txt").write_text(
        program("convert", "--to", "short", LISTS / "clear-the-field.yaml").stdout, encoding="utf-8"
    )

    done = program("convert", "--to", "yaml", tmp_path / "list.txt")

    assert read_list_file(done.stdout.encode()).army == example("clear-the-field")


def test_a_line_that_matches_nothing_is_kept_and_another_total_is_noted(program, tmp_path):
    text = program("convert", "--to", "short", TROOP).stdout.replace("475/", "495/") + "Moon Cannon (20)\n"
    (tmp_path / "list.txt").write_text(text, encoding="utf-8")

    report = checked(program, tmp_path / "list.txt")

    codes = [(each["level"], each["code"], each["entry"]) for each in report["findings"]]
    assert {("problem", "unknown-entry", "Moon Cannon"), ("note", "stored-total", "")} <= set(codes)
    assert report["costs"] == {"points": 475}
    assert "“Moon Cannon” is not in" in program("convert", "--to", "yaml", tmp_path / "list.txt").stderr


def test_the_game_and_the_faction_are_found_from_the_units_alone(program, tmp_path):
    (tmp_path / "list.txt").write_text("Lock Captain: great maul\nSluice guard\n", encoding="utf-8")

    report = checked(program, tmp_path / "list.txt")

    assert report["game"] == "brinewick-example"
    assert "unknown-entry" not in {each["code"] for each in report["findings"]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Dear all,\nsee you on Friday.\n", "names no faction or unit of an installed game"),
        (
            "List\nGame: Moon War (Army Builder)\n» Martians\n• Tripod (50)\n",
            "“Moon War”, which is not installed",
        ),
        ("Tripod\n" * 3001, "at most 3,000 lines"),
        ("Tripod " * 15_000, "at most 100,000 characters"),
    ],
    ids=["prose", "another game", "lines", "characters"],
)
def test_a_text_that_cannot_be_used_says_why(program, tmp_path, text, cause):
    (tmp_path / "list.txt").write_text(text, encoding="utf-8")

    done = program("convert", "--to", "short", tmp_path / "list.txt")

    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(f"{tmp_path / 'list.txt'}: ")
    assert cause in done.stderr


def test_a_game_with_no_battlescribe_data_has_no_rosz(program, tmp_path):
    done = program("convert", "--to", "rosz", "-o", tmp_path / "list.rosz", TROOP)

    assert done.returncode == 2
    assert "no BattleScribe data" in done.stderr
    assert not (tmp_path / "list.rosz").exists()
