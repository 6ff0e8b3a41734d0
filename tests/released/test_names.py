"""Every command, flag, route, function, class and argument of a release still works."""

import inspect
import re
from importlib import import_module

import pytest
from django.urls import URLResolver, get_resolver

from armybuilder.cli import main
from catalog import rules
from catalog.old_names import MOVED
from tests.shared import released


@pytest.fixture(scope="module")
def lines():
    found = [
        line
        for file in sorted(released().glob("*.txt"))
        for line in file.read_text(encoding="utf-8").splitlines()
    ]
    assert found
    return found


def kind_of(line):
    return "route" if line.startswith("route ") else "flag" if " " in line else "name"


def routes(patterns, prefix="/"):
    for each in patterns:
        path = prefix + re.sub(r"<[^>]+>", "*", str(each.pattern))
        yield from routes(each.url_patterns, path) if isinstance(each, URLResolver) else [path]


def resolves(line):
    path, _, argument = line.removesuffix(")").partition("(")
    module, _, name = path.rpartition(".")
    try:
        found = getattr(import_module(module), name)
    except (ImportError, AttributeError):
        return False
    return callable(found) and (not argument or argument in inspect.signature(found).parameters)


def test_every_name_and_argument_resolves(lines):
    assert [line for line in lines if kind_of(line) == "name" and not resolves(line)] == []


def test_every_route_is_served(lines):
    wanted = {line.removeprefix("route ") for line in lines if kind_of(line) == "route"}
    assert wanted - set(routes(get_resolver().url_patterns)) == set()


def test_every_flag_is_taken(lines, capsys):
    for command, flag in (line.split() for line in lines if kind_of(line) == "flag"):
        with pytest.raises(SystemExit) as stopped:
            main([command, "--help"])
        assert stopped.value.code == 0
        assert flag in re.findall(r"(?<![\w-])--?[\w-]+", capsys.readouterr().out), (command, flag)


@pytest.mark.parametrize(
    "line", ["catalog.nowhere.thing", "catalog.rules.army.Nothing", "catalog.rules.army.new_uid(size)"]
)
def test_a_lost_name_is_noticed(line):
    assert not resolves(line)


def test_an_old_module_hands_out_the_very_same_things():
    names = {}
    exec("from catalog.rules.evaluate import *\nfrom catalog.rules import army, bounds", names)

    assert names["evaluate"] is rules.evaluate_army
    assert names["army"].Pick is rules.Pick
    assert names["bounds"].HIGHEST_COUNT == rules.bounds.HIGHEST_COUNT


def test_importing_an_old_module_replaces_nothing_in_the_engines_face():
    taken = {old.removeprefix("catalog.rules.") for old in MOVED} & set(rules.__all__)
    assert [name for name in taken if not inspect.ismodule(getattr(rules, name))] == []
