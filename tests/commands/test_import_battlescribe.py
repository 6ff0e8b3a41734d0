"""BattleScribe data and rosters through the program."""

import json

from tests.battlescribe_xml import entry, files, modifier, repository, zipped
from tests.catalog.battlescribe.bad_games import BAD_GAMES
from tests.catalog.battlescribe.games import BARE, ROSTER, sample_files
from tests.catalog.battlescribe.servers import make_certificate, serving


def written(folder, given):
    folder.mkdir(exist_ok=True)
    for name, data in given:
        (folder / name).write_bytes(data)
    return [folder / name for name, _ in given]


def test_a_game_is_imported_from_each_form_and_its_rosters_then_open(program, tmp_path):
    (roster,) = written(tmp_path, [("mine.rosz", zipped([("mine.ros", ROSTER)]))])
    missing = program("check", roster)
    assert missing.returncode == 2
    assert f"{roster}: this roster is for “Border Skirmish”, which is not installed" in missing.stderr

    first = program("import", *written(tmp_path, [repository(sample_files())]))
    assert first.returncode == 0
    assert "Reading game.gst…" in first.stderr
    assert "Indexing Highlanders…" in first.stderr
    assert first.stdout.startswith("Border Skirmish (border-skirmish): imported as revision")
    assert (
        "2 factions, 3 units\n  Highlanders: 2\n  Lowlanders: 1\nEverything was understood." in first.stdout
    )

    loose = written(tmp_path / "same", sample_files())
    assert "unchanged" in program("import", *loose).stdout

    written(tmp_path / "dearer", sample_files(scout_cost=11))
    assert "imported as revision" in program("import", tmp_path / "dearer").stdout
    report = json.loads(program("check", "--json", roster).stdout)
    assert (report["verdict"], report["costs"]) == ("legal", {"pts": 98, "Fuel": 0})
    assert [finding["code"] for finding in report["findings"]] == ["stored-total"]


def test_a_game_is_downloaded_and_what_is_not_understood_is_reported(program, tmp_path):
    odd = files(
        {**BARE, "id": "odd"}, {"selectionEntries": [entry("a", modifiers=[modifier("halve", "pts", 1)])]}
    )
    certificate = make_certificate(tmp_path)
    with serving(certificate) as server:
        server.pages["/game.zip"] = repository(odd).data
        address = f"{server.url}/game.zip"
        done = program("import", address, SSL_CERT_FILE=str(certificate), no_proxy="*")
    assert f"Downloading {address}…" in done.stderr
    assert "marked as unchecked:\n  modifier type “halve”: 1\n" in done.stdout


def test_bad_data_ends_in_one_line_and_status_2(program, tmp_path):
    make, _ = BAD_GAMES["a cycle of entries"]
    written(tmp_path, make())
    done = program("import", tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.splitlines()[-1].startswith("faction-1.cat: line ")
    assert "Traceback" not in done.stderr


def test_check_and_sheet_take_a_rosters_data_for_one_run(program, tmp_path):
    data, roster = written(tmp_path, [repository(sample_files()), ("mine.ros", ROSTER)])
    checked = program("check", "--data", data, roster)
    assert checked.returncode == 0
    assert checked.stdout.startswith(f"{roster}: 95")
    sheet = program("sheet", "--data", data, roster).stdout
    assert all(words in sheet for words in ("Hill patrol", "Scout squad (led)", "Carbine", "Rerolls morale."))
    assert program("check", roster).returncode == 2


def test_an_import_of_some_of_a_games_files_warns_of_the_factions_that_go(program, tmp_path):
    paths = written(tmp_path, sample_files())
    assert "Warning" not in program("import", *paths).stdout
    assert "it no longer has: Lowlanders." in program("import", *paths[:2]).stdout
