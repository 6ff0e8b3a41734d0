import lxml.html
import pytest
from django.urls import reverse

from catalog.games.drafts import draft_as_pack
from tests.catalog.packs.orchard import orchard
from tests.factories import GameFactory


class Page:
    """A form as a browser without scripts has it. Fields are found by label or by name."""

    def __init__(self, client, response, url):
        self.client, self.url = client, url
        self.html = lxml.html.fromstring(response.content.decode())
        self.form = self.html.xpath("//main//form[@method='post']")[0]

    def send(self, changes=None):
        data = {}
        for name, value in self.form.form_values():
            # A browser drops the line break that follows <textarea>.
            data.setdefault(name, []).append((value or "").removeprefix("\n"))
        for key, value in (changes or {}).items():
            ids = self.form.xpath(".//label[normalize-space()=$text]/@for", text=key)
            name = self.html.get_element_by_id(ids[0]).name if ids else key
            assert name in self.form.inputs or self.form.xpath(".//button[@name=$name]", name=name), key
            data[name] = value
        return self.client.post(self.form.action or self.url, data)


class Editor:
    def __init__(self, client, game):
        self.client, self.game = client, game

    def url(self, route, *arguments):
        return reverse(f"editor:{route}", args=[self.game.handle, *arguments])

    def get(self, route, *arguments, query=""):
        return self.client.get(self.url(route, *arguments) + query)

    def open(self, route, *arguments, query=""):
        return Page(
            self.client, self.get(route, *arguments, query=query), self.url(route, *arguments) + query
        )

    def save(self, route, *arguments, changes=None, query=""):
        response = self.open(route, *arguments, query=query).send(changes)
        assert response.status_code == 302, text_of(response)
        return response

    @property
    def pack(self):
        return draft_as_pack(self.game)

    def unit(self, key):
        return next(unit for unit in self.pack.units if unit.id == key)


def text_of(response):
    return " ".join(lxml.html.fromstring(response.content.decode()).find(".//main").text_content().split())


def links_of(response):
    return lxml.html.fromstring(response.content.decode()).xpath("//main//a/@href")


@pytest.fixture
def editor(guest):
    return Editor(guest, GameFactory(owner=guest.player, pack=orchard()))
