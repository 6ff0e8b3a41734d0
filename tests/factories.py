import factory

from armybuilder.accounts.models import Player
from armybuilder.collection.models import Collection
from armybuilder.events import entries
from armybuilder.events.models import Entry, Event
from armybuilder.lists import writer
from armybuilder.lists.models import ArmyList
from armybuilder.play.models import Result
from catalog.formats.books.packs import blank_game
from catalog.formats.books.reading import lines_of_text, read_book
from catalog.games.books import keep_book
from catalog.games.publishing import publish_pack
from catalog.models import Book, Game
from catalog.rules import EventRules
from tests.games import example, packs


class PlayerFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Player

    username = factory.Sequence(lambda number: f"player{number}")
    email = factory.LazyAttribute(lambda player: f"{player.username}@example.com")
    password = factory.django.Password("a long password")


class GameFactory(factory.django.DjangoModelFactory):
    """A player's own published game. Its `pack` is a copy of World at War unless one is given."""

    class Meta:
        model = Game

    owner = factory.SubFactory(PlayerFactory)
    pack = factory.LazyFunction(
        lambda: packs()["world-at-war"].model_copy(update={"id": "club-war", "name": "Club War"})
    )

    @classmethod
    def _create(cls, model_class, pack, **fields):
        game = model_class(slug=pack.id, **fields)
        publish_pack(game, pack)
        return game


class BookFactory(factory.django.DjangoModelFactory):
    """Pages that wait for review. Their one weapon has the book's title for a name."""

    class Meta:
        model = Book

    game = factory.SubFactory(GameFactory)
    title = "River War"

    @classmethod
    def _create(cls, model_class, game, title):
        lines = lines_of_text([(1, f"Weapon\tRange\tDamage\n{title}\t12\tD6")])
        found = read_book(lines, blank_game("book", "Book"))
        assert len(found.entries) == 1
        return keep_book(game, found, title)


class ArmyListFactory(factory.django.DjangoModelFactory):
    """A saved list. `army` is an Army, or the name of an example."""

    class Meta:
        model = ArmyList

    owner = factory.SubFactory(PlayerFactory)
    army = "mixed-troop"
    revision = None

    @classmethod
    def _create(cls, model_class, owner, army, revision):
        army = example(army) if isinstance(army, str) else army
        revision = revision or Game.objects.get(slug=army.game).current
        return writer.create(owner.pk, revision, army, "Started the list")


class CollectionFactory(factory.django.DjangoModelFactory):
    """Ten models of the `unit` of that name. With no `game`, it is of one that was deleted."""

    class Meta:
        model = Collection

    owner = factory.SubFactory(PlayerFactory)
    game = None
    unit = "Goat riders"

    @classmethod
    def _create(cls, model_class, owner, game, unit):
        collection = model_class.objects.create(owner=owner, game=game, game_slug="goats", game_name="Goats")
        collection.holdings.create(name=unit, owned=10, painted=4)
        return collection


class ResultFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Result

    army_list = factory.SubFactory(ArmyListFactory)
    version = factory.LazyAttribute(lambda result: result.army_list.newest())
    key = factory.Sequence(lambda number: f"game-{number}")
    played_on = "2026-05-01"
    outcome = "won"
    score, their_score, rounds = 12, 8, 5


class EventFactory(factory.django.DjangoModelFactory):
    """An event of World at War unless a `revision` is given. `rules` is a dict of EventRules' fields."""

    class Meta:
        model = Event

    organiser = factory.SubFactory(PlayerFactory)
    name = "Winter Walkers"
    revision = factory.LazyFunction(lambda: Game.objects.get(handle="world-at-war").current)
    rules = factory.LazyFunction(dict)

    @classmethod
    def _create(cls, model_class, organiser, rules, **fields):
        event = model_class(**fields)
        event.rules = EventRules(game=event.revision.game.slug, **rules)
        event.save()
        event.organisers.create(player=organiser)
        return event


class EntryFactory(factory.django.DjangoModelFactory):
    """`army` is an Army, or the name of an example. With no `player`, an organiser entered it."""

    class Meta:
        model = Entry

    event = factory.SubFactory(EventFactory)
    player = factory.SubFactory(PlayerFactory)
    player_name = factory.Sequence(lambda number: f"Entrant {number}")
    army = "mixed-troop"

    @classmethod
    def _create(cls, model_class, event, player, player_name, army):
        army = example(army) if isinstance(army, str) else army
        if player is None:
            return entries.enter_for(event, player_name, army, event.revision)
        return entries.hand_in(event, player.pk, player_name, army, event.revision)
