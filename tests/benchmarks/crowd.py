"""A site with 100,000 lists against one with 100."""

import itertools
from copy import copy
from uuid import uuid4

from django.db import transaction

from armybuilder.accounts.models import Player
from armybuilder.lists.models import ArmyList, ListVersion
from tests.benchmarks.site import browser, upload
from tests.benchmarks.timing import medians, ms
from tests.shared import LISTS

LISTS_EACH = 10
ROUNDS = 100


def run():
    client = browser()
    mine = [upload(client, LISTS / "mixed-troop.yaml") for _ in range(LISTS_EACH)]
    url, years = mine[0].get_absolute_url(), itertools.cycle([1943, 1944])

    def answered(response):
        assert response.status_code == 200

    requests = {
        "home": lambda: answered(client.get("/")),
        "my lists": lambda: answered(client.get("/lists/?q=troop")),
        "builder": lambda: answered(client.get(url)),
        "edit": lambda: answered(
            client.post(f"{url}edit/settings", {"year": next(years)}, headers={"HX-Request": "true"})
        ),
    }
    for size in (100, 100_000):
        fill(mine[1], size)
        times = zip(requests, medians(ROUNDS, *requests.values()), strict=True)
        print(f"{ArmyList.objects.count():,} lists:", ", ".join(f"{name} {ms(each)}" for name, each in times))


@transaction.atomic
def fill(model, size):
    """Gives other players copies of one list."""
    missing, first = size - ArmyList.objects.count(), model.newest()
    owners = Player.objects.bulk_create(
        Player(username=uuid4().hex) for _ in range(missing // LISTS_EACH + 1)
    )
    lists, versions = [copy(model) for _ in range(missing)], [copy(first) for _ in range(missing)]
    for place, (army_list, version) in enumerate(zip(lists, versions, strict=True)):
        army_list.pk, army_list.owner = uuid4(), owners[place // LISTS_EACH]
        version.pk, version.army_list = None, army_list
    ArmyList.objects.bulk_create(lists, batch_size=500)
    ListVersion.objects.bulk_create(versions, batch_size=500)
