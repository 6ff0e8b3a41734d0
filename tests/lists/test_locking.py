"""What the writer does before it locks a list, and what it does again under the lock."""

from dataclasses import replace

import pytest
from django.db import connection

from armybuilder.lists import writer
from armybuilder.lists.edits import EDITS
from armybuilder.lists.models import ArmyList
from catalog.formats.battlescribe import markup
from catalog.games import rulebooks
from catalog.games.cache import RulebookCache
from catalog.games.importing import import_battlescribe
from catalog.rules import Army, Force
from tests.catalog.battlescribe.games import sample_files
from tests.lists.tabs import Tab


@pytest.fixture
def revision(site):
    return import_battlescribe(sample_files(), "test")[0].revision


@pytest.fixture
def tab(guest, revision):
    return Tab(guest, Army(revision.game.slug, forces=(Force("highlanders", "company"),)), revision=revision)


def test_no_file_is_parsed_inside_a_transaction(tab, revision, monkeypatch):
    depths, parse, outside = [], markup.parse, len(connection.atomic_blocks)

    def noted(*given):
        depths.append(len(connection.atomic_blocks) - outside)
        return parse(*given)

    monkeypatch.setattr(markup, "parse", noted)
    for action in (
        lambda: tab.do("add", holder=tab.force, entry="captain"),
        lambda: tab.do("add-force", faction="lowlanders", type="company"),
        lambda: tab.do("undo", seen=tab.newest.number),
        lambda: tab.do("redo", seen=tab.newest.number),
        lambda: writer.copy(tab.list.owner_id, revision, tab.army),
    ):
        monkeypatch.setattr(rulebooks, "_cache", RulebookCache())
        depths.clear()
        action()
        assert set(depths) == {0}


def test_an_edit_that_another_overtakes_is_made_again_on_the_newer_version(tab):
    tried = []

    def rename(latest):
        tried.append(latest.version.number)
        if len(tried) == 1:
            tab.do("add", holder=tab.force, entry="captain")
        return writer.Change(replace(latest.army, name="Overtaken"), "Renamed")

    saved = writer.apply(ArmyList.objects.get(), rename)

    assert tried == [1, 2]
    assert (saved.version.number, tab.army.name, tab.evaluation.total) == (3, "Overtaken", 50)


def test_an_edit_that_only_an_older_version_would_refuse_is_taken(tab):
    stale = ArmyList.objects.get()
    tab.do("add", holder=tab.force, entry="captain")

    writer.apply(stale, EDITS["remove"]({"uid": tab.uid("captain")}))

    assert tab.evaluation.total == 0
