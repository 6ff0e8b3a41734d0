from catalog.formats.list_files import read_list_file
from tests.games import evaluated, example
from tests.shared import LISTS


def test_fix_writes_a_legal_list_and_says_what_it_changed(program):
    done = program("fix", LISTS / "rockets-too-early.yaml")

    fixed = evaluated(read_list_file(done.stdout.encode()).army)
    assert (done.returncode, fixed.problems, fixed.total, fixed.army.year) == (0, [], 220, 1941)
    assert "Remove the M12A1E1 upgrade" in done.stderr


def test_fix_leaves_a_legal_list_unchanged(program, tmp_path):
    done = program("fix", "-o", tmp_path / "fixed.yaml", LISTS / "veteran-sappers.yaml")

    assert (done.returncode, done.stdout) == (0, "")
    assert read_list_file((tmp_path / "fixed.yaml").read_bytes()).army == example("veteran-sappers")


def test_fix_says_so_when_it_finds_no_legal_list_and_writes_nothing(program, tmp_path):
    (tmp_path / "list.yaml").write_text(
        "{format: 1, game: ae-wwii, forces: [{faction: martians}]}", encoding="utf-8"
    )

    done = program("fix", "-o", tmp_path / "fixed.yaml", tmp_path / "list.yaml")

    assert done.returncode == 1
    assert "no change to the picks was found" in done.stderr
    assert not (tmp_path / "fixed.yaml").exists()
