"""The real site, with all of its middleware and its SQLite file, called without a socket."""

from django.test import Client

from armybuilder.lists.models import ArmyList
from catalog.formats.battlescribe.archives import File
from catalog.games.importing import import_battlescribe
from tests.shared import CORPUS


def browser(zipped=True):
    return Client(SERVER_NAME="localhost", headers={"Accept-Encoding": "gzip"} if zipped else {})


def upload(client, path):
    with path.open("rb") as file:
        return ArmyList.objects.get(pk=client.post("/lists/import/", {"file": file}).url.split("/")[2])


def bench_list(client, name):
    data = CORPUS / "bench" / f"{name}.zip"
    import_battlescribe([File(data.name, data.read_bytes())], data.name)
    return upload(client, data.with_suffix(".ros"))
