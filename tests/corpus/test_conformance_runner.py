"""The runner's steps that no case at hand uses, on cases of our own."""

import pytest

from tests.battlescribe_xml import entry, repository
from tests.catalog.battlescribe.games import BARE, sample_files
from tests.corpus.conformance.cases import run_case

SNAPSHOT = """<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<roster id="${{ match('[a-z]+') }}" name="trial" battleScribeVersion="2.03" gameSystemId="trial"
 gameSystemName="trial" gameSystemRevision="1" xmlns="http://www.battlescribe.net/schema/rosterSchema">
 <costs><cost name="pts" typeId="pts" value="2.50"/></costs>
 <forces>
  <force id="${{ steps.force.forceId }}" name="Patrol" entryId="patrol" catalogueId="faction-1"
   catalogueRevision="1" catalogueName="trial">
   <selections>
    <selection id="${{ steps.mule.selectionId }}" name="Mule" entryId="mule" number="1" type="upgrade">
     <costs><cost name="pts" typeId="pts" value="2.5"/></costs>
    </selection>
   </selections>
   <categories>
    <category id="${{ match('.+') }}" name="Uncategorised" entryId="(No Category)" primary="false"/>
   </categories>
  </force>
 </forces>
</roster>
"""
IN_FORCE = {"action": "selectEntry", "forceId": "${{ steps.force.forceId }}"}


def exporting(folder, **expected):
    setup = {"gameSystem": BARE, "catalogues": [{"selectionEntries": [entry("mule", 2.5)]}]}
    steps = [
        {"id": "force", "action": "addForce", "forceEntryId": "patrol"},
        {"id": "mule", **IN_FORCE, "entryId": "mule"},
        {"id": "saved", "expectedFile": expected},
    ]
    return run_case({"id": "trial", "setup": setup, "steps": steps}, folder / "trial.yaml")


def test_an_export_is_compared_with_content_or_with_a_snapshot_beside_the_case(tmp_path):
    assert exporting(tmp_path, content=SNAPSHOT) == ""
    assert exporting(tmp_path, content="<roster/>", engines={"battlescribe": {"content": SNAPSHOT}}) == ""
    assert exporting(tmp_path) == "step 3: there is no snapshot for saved"
    (tmp_path / "trial.saved.ros").write_text("<roster/>", encoding="utf-8")
    assert exporting(tmp_path) == "step 3: roster, id: expected None, got 'roster'"
    (tmp_path / "trial.saved.battlescribe.ros").write_text(SNAPSHOT, encoding="utf-8")
    assert exporting(tmp_path) == ""


@pytest.mark.parametrize(
    ("old", "new", "miss"),
    [
        ('"2.50"', '"3.0"', "value: expected '3.0', got '2.5'"),
        ('name="Mule"', 'name="Mule" page="3"', "page: expected '3', got None"),
        ("[a-z]+", "[0-9]+", "roster, id: expected"),
        ("steps.mule.selectionId", "steps.force.forceId", "selection[0], id: expected"),
        ("<selections>", "<customNotes>a</customNotes><selections>", "expected ['customNotes', 'selections'"),
    ],
)
def test_an_export_that_differs_is_a_miss(tmp_path, old, new, miss):
    assert miss in exporting(tmp_path, content=SNAPSHOT.replace(old, new))


def on_real_data(folder, source, total=50):
    errors = [{"on": "force company"}]
    steps = [
        {"id": "force", "action": "addForce", "forceEntryId": "company"},
        {**IN_FORCE, "entryId": "captain"},
        {"expectedState": {"costs": [{"name": "pts", "value": total}], "errors": errors}},
    ]
    return run_case(
        {"id": "trial", "setup": {"dataSource": source}, "steps": steps}, folder / "real" / "a.yaml"
    )


def test_a_case_runs_on_a_copy_of_the_data_that_it_names(tmp_path):
    (tmp_path / "real").mkdir()
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "skirmish-1.2.zip").write_bytes(repository(sample_files()).data)
    assert on_real_data(tmp_path, "github:club/skirmish@v1.2") == ""
    assert on_real_data(tmp_path, "local:../data/skirmish-1.2.zip") == ""
    assert "expected 60, got" in on_real_data(tmp_path, "github:club/skirmish@v1.2", 60)
    assert "there is no copy of github:club/skirmish@v2" in on_real_data(tmp_path, "github:club/skirmish@v2")
