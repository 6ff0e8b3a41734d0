import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from armybuilder.hosting import environment
from catalog.formats.bad_input import BadInputError
from tests.hosting.conftest import ON_POSIX, needs_postgres, sqlite_only
from tests.hosting.remote import RemoteGuest
from tests.shared import LISTS, ROOT

HTTPS = {"ARMYBUILDER_URL": "https://lists.example.org"}
DATABASE = {"DATABASE_URL": "postgres://club:hunter2@127.0.0.1/lists", "ARMYBUILDER_SECRET_KEY": "key"}


@pytest.mark.slow
def test_processes_that_start_together_set_the_site_up_once(new_site, tmp_path):
    site = new_site(is_set_up=False)
    # Over PostgreSQL they share no folder, as on different machines.
    homes = [tmp_path / f"machine{number}" if site.database else site.home for number in range(3)]
    processes = [site.start("manage", "version", ARMYBUILDER_HOME=str(home)) for home in homes]
    said = "".join(process.communicate(timeout=300)[1] for process in processes)
    assert [process.returncode for process in processes] == [0, 0, 0], said
    assert (said.count("Setting up the database"), said.count("Loaded ")) == (1, 3)


@needs_postgres
@pytest.mark.slow
def test_processes_over_postgresql_keep_no_state_and_share_sign_ins_and_limits(new_site):
    site, guest = new_site(), RemoteGuest()
    ports = [site.serve().port for _ in range(2)]
    path = guest.open_list(ports[0], (LISTS / "mixed-troop.yaml").read_text(encoding="utf-8"))
    form = {"username": "marta", "password1": "a long password", "password2": "a long password"}
    cookies = guest.ask(ports[0], "/accounts/sign-up/", form).headers.get_all("Set-Cookie")
    session = next(each.split(";")[0] for each in cookies if each.startswith("sessionid"))
    assert guest.ask(ports[1], path, headers={"Cookie": session}).status == 200
    assert not site.home.exists()

    wrong = {"username": "marta", "password": "wrong"}
    assert [guest.ask(port, "/accounts/sign-in/", wrong).status for port in ports * 5] == [200] * 9 + [429]


@sqlite_only
@pytest.mark.slow
def test_a_sqlite_database_is_copied_before_a_migration(new_site):
    site = new_site()
    assert not (site.home / "before-migration").exists()
    with closing(sqlite3.connect(site.home / "armybuilder.sqlite3")) as database:
        database.executescript(
            "DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'"
        )

    site.run("tidy")
    [copy] = (site.home / "before-migration").iterdir()
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT count(*) FROM catalog_game").fetchone() == (3,)
        assert database.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_session'").fetchall() == []


@sqlite_only
@pytest.mark.slow
def test_a_command_that_ends_leaves_all_data_in_the_database_file(new_site):
    site = new_site(is_set_up=False)
    for arguments, status in [(["tidy"], 0), (["check", "missing.yaml"], 2), (["manage", "version"], 0)]:
        site.run(*arguments, status=status)
        assert [file.name for file in site.home.glob("*.sqlite3*")] == ["armybuilder.sqlite3"], arguments

    if ON_POSIX:
        server = site.serve()
        RemoteGuest().open_list(server.port, (LISTS / "mixed-troop.yaml").read_text(encoding="utf-8"))
        assert RemoteGuest().ask(server.port, "/healthz").status == 200
        server.terminate()
        assert server.wait(timeout=60) == 0
        assert [file.name for file in site.home.glob("*.sqlite3*")] == ["armybuilder.sqlite3"]


@pytest.mark.slow
def test_a_database_from_a_newer_release_is_left_alone(new_site):
    site = new_site()
    site.python(
        "from django.db.migrations.recorder import MigrationRecorder as Recorder;"
        "Recorder.Migration.objects.create(app='lists', name='9999_later')"
    )
    assert "a newer release has changed this database" in site.run("serve", status=2)


@sqlite_only
@pytest.mark.slow
def test_a_database_that_cannot_be_used_is_refused_in_one_line(new_site):
    site = new_site()
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"postgres://club:hunter2@127.0.0.1:{unused.getsockname()[1]}/lists"
        line = site.run("serve", status=2, DATABASE_URL=url)
    assert line.startswith("DATABASE_URL: the database cannot be used: connection")
    assert "hunter2" not in line

    (site.home / "armybuilder.sqlite3").write_text("not a database" * 100, encoding="utf-8")
    assert "armybuilder.sqlite3: the database cannot be used" in site.run("serve", status=2)
    assert "ARMYBUILDER_HOME cannot be used" in site.run(
        "serve", status=2, ARMYBUILDER_HOME=f"{__file__}/home"
    )
    assert site.run("serve", status=2, ARMYBUILDER_PROXIES="one").startswith("ARMYBUILDER_PROXIES: “one”")


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({**DATABASE, "ARMYBUILDER_SECRET_KEY": ""}, "ARMYBUILDER_SECRET_KEY: .* the same value for every"),
        ({**DATABASE, "DATABASE_URL": "mysql://club:hunter2@db/lists"}, "DATABASE_URL: this must be like"),
        (
            {**DATABASE, "DATABASE_URL": "postgres://club:hunter2@db:x/lists"},
            "DATABASE_URL: this must be like",
        ),
        ({**DATABASE, "DATABASE_URL": "hunter2"}, "DATABASE_URL: this must be like"),
        ({"ARMYBUILDER_URL": "lists.example.org"}, "ARMYBUILDER_URL: this must be like"),
        ({"ARMYBUILDER_URL": "https://example.org/lists"}, "with no path"),
        ({"ARMYBUILDER_URL": "https://example.org:port"}, "ARMYBUILDER_URL"),
        ({**HTTPS, "EMAIL_URL": "club:hunter2@mail"}, "EMAIL_URL: this must be like"),
        ({"EMAIL_URL": "smtp://club:hunter2@mail"}, "ARMYBUILDER_URL: with EMAIL_URL"),
    ],
)
def test_a_bad_setting_is_named_and_its_password_is_not(monkeypatch, tmp_path, variables, cause):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(BadInputError, match=cause) as refusal:
        _ = environment.database(tmp_path), environment.public_address(), environment.mail_server()
    assert "hunter2" not in str(refusal.value)


def test_postgresql_without_psycopg_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", DATABASE["DATABASE_URL"])
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(BadInputError, match="install the “postgres” extra"):
        environment.database(tmp_path)


@sqlite_only
def test_the_deployment_check_is_clean_behind_https(tmp_path):
    command = [sys.executable, ROOT / "manage.py", "check", "--deploy"]
    checked = subprocess.run(
        command, env={"ARMYBUILDER_HOME": tmp_path, **HTTPS}, capture_output=True, text=True, encoding="utf-8"
    )
    assert (checked.stdout, checked.stderr) == ("System check identified no issues (0 silenced).\n", "")
