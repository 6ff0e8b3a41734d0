"""All that an author can do to the whole of a big game, in an order in which each can be done."""

from itertools import count

from catalog.formats.packs import schema as s
from catalog.formats.packs.files import write_pack
from catalog.games.history import mark_of
from catalog.models import Game
from tests.catalog.packs.orchard import orchard
from tests.hosting.forms import Form


def wide_game(units, cost=10, game_id="wide-war"):
    """Each unit has six options, and a value for every cost and column, so that a renaming reaches all."""
    pack = orchard()
    pack.id, model = game_id, pack.units[2]
    options = [s.Option(id=f"o{n}", name=f"Option {n}", cost=cost, rules=["brave"]) for n in range(6)]
    pack.units += [
        model.model_copy(update={"id": f"u{n}", "name": f"Unit {n}", "options": options})
        for n in range(units - len(pack.units))
    ]
    return pack


def changes(client, units):
    """Each is a name, and a form that is ready to send."""

    def form(page, button, **typed):
        return Form(client, home + page, button, **typed)

    def game():
        return Game.objects.get(handle=home.split("/")[3])

    home, turns = "/editor/", count(1)
    text = write_pack(wide_game(units))
    response = yield "importing a pack", form("import/", "Import", text=text)
    home = response.url
    yield "trying it", form("", "Try")
    yield "publishing it", form("publish/", "Publish")
    copied = yield "copying it", form("copy/", "Make my copy", name="A copy")
    preview = client.post("/editor/import/", {"text": text.replace("cost: 10", "cost: 11")})
    yield "importing over it", Form(client, "/editor/import/", "Replace", response=preview)
    yield "undoing that", form("", "Undo")
    yield "redoing that", form("", "Redo")
    yield "discarding the draft", form("discard/", "Discard")
    rows = "".join(f"Unit {n},{n + next(turns)}\n" for n in range(min(units, 1000) - 10))
    preview = client.post(f"{home}spreadsheets/", {"text": f"Name,Points\n{rows}"})
    yield "a spreadsheet of every unit", form("spreadsheets/", "Import into the draft", response=preview)
    yield "saving a unit", form("edit/units/u1/", "Save", cost="7")
    yield "saving About", form("about/", "Save", summary="Wide")
    yield "renaming a cost", form(f"edit/costs/{game().costs.last().pk}/", "Save", name="nuts")
    table = game().units.last().models.first().profiles.first().table
    yield "renaming a column", form(f"edit/stats/{table.slug}.{table.stats.first().pk}/", "Save", name="Zip")
    yield "renaming a rule", form("edit/rules/brave/", "Save", name="Bold")
    yield "deleting a rule", form("delete/rules/brave/", "Delete")
    everything = {"step": game().steps.first().pk, "seen": mark_of(game())}
    yield "undoing every step at once", form("", "Undo", **everything)
    yield "deleting the copy", Form(client, f"{copied.url}delete/", "Delete")
    yield "deleting the account", Form(client, "/accounts/delete/", "Delete")


def each_change(client, units, watch):
    """Yields each one's name, and what `watch` gave while it was sent."""
    steps, response = changes(client, units), None
    while True:
        try:
            name, form = steps.send(response)
        except StopIteration:
            return
        with watch() as seen:
            response = form.send(client)
        assert response.status_code == 302, (name, response.status_code)
        yield name, seen
