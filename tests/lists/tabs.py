"""A list as one browser tab has it open."""

from armybuilder.lists import writer
from tests.factories import ArmyListFactory


class Tab:
    def __init__(self, client, army="mixed-troop", army_list=None, revision=None):
        self.client = client
        self.list = army_list or ArmyListFactory(owner=client.player, army=army, revision=revision)
        self.url = self.list.get_absolute_url()

    @property
    def newest(self):
        self.list.refresh_from_db()
        return self.list.newest()

    @property
    def army(self):
        return self.newest.army

    @property
    def evaluation(self):
        return writer.load(self.newest).evaluation

    @property
    def force(self):
        return self.army.forces[0].uid

    def uid(self, entry, nth=0):
        return [part.uid for part in self.army.walk() if getattr(part, "entry", "") == entry][nth]

    def edit(self, action, **fields):
        return self.client.post(f"{self.url}edit/{action}", fields, headers={"HX-Request": "true"})

    def do(self, action, **fields):
        """An edit that must be taken. Returns what the history says of it."""
        response = self.edit(action, **fields)
        assert response.status_code == 200, response.context["notice"]
        return self.newest.summary

    def text(self, path=""):
        response = self.client.get(self.url + path)
        assert response.status_code == 200
        return response.content.decode()
