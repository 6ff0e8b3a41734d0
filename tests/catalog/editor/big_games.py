"""A game of any size, and what an author does to it."""

from urllib.parse import urljoin

from catalog.formats.packs import schema as s
from tests.catalog.packs.orchard import orchard
from tests.hosting.forms import Form


def big_game(units):
    """It has a weapon for every five units."""
    pack = orchard()
    pack.id, squad = f"war-of-{units}", pack.units[0]
    pack.weapons += [
        s.Weapon(id=f"arm-{n}", name=f"Arm {n}", stats={"Range": "6"}) for n in range(units // 5)
    ]
    # Every third has two kinds of model and eight options, which keeps a thousand within the size of a game.
    plain = pack.units[2]
    pack.units += [
        (plain if n % 3 else squad).model_copy(update={"id": f"unit-{n}", "name": f"Unit {n}"})
        for n in range(units - len(pack.units))
    ]
    return pack


def _form(page, button="Save", field="cost"):
    def fill(client, home, turn):
        return Form(client, home + page, button, **({field: str(turn)} if field else {}))

    return fill


def _spreadsheet(client, home, turn):
    page = f"{home}spreadsheets/"
    preview = client.post(page, {"text": f"Name,Points\nSprayer,{turn}\n"})
    return Form(client, page, "Import into the draft", response=preview)


# Each gives a form that is ready to send. `turn` is a number that it has not had before.
SAVES = {
    "a unit": _form("edit/units/sprayer/"),
    "an option": _form("edit/options/squad.flag/"),
    "a new unit": _form("add/units/", field="name"),
    "a weapon": _form("edit/weapons/bow/", field="remark"),
    "a rule": _form("edit/rules/brave/", field="text"),
    "a one-row spreadsheet": _spreadsheet,
    "a duplicate": _form("edit/units/squad/", "Duplicate", ""),
    "a move": _form("edit/units/squad/", "Move down", ""),
    "an undo": _form("edit/units/sprayer/", "Undo", ""),
}


def send(client, form):
    response = form.send(client)
    assert response.status_code == 302, response.status_code
    return urljoin(form.address, response.url)
