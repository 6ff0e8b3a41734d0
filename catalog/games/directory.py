"""The games that this site has, and those that it could install."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from catalog.formats.battlescribe.fetch import address_of, is_address, mirrored_files, repository_of
from catalog.formats.directory.listings import LISTINGS, Listing, in_order, refreshed, shipped
from catalog.games.search import best_matches
from catalog.models import DirectoryRefresh, Game, Installation

# After this long, a failed download says little of the connection.
_RECENT = timedelta(minutes=15)


def listings() -> list[Listing]:
    refresh = DirectoryRefresh.objects.first()
    return refreshed(shipped(), LISTINGS.validate_python(refresh.listings) if refresh else ())


def find_listing(repository: str) -> Listing | None:
    return next((each for each in listings() if each.key == repository.lower()), None)


@transaction.atomic
def store_index(index: Iterable[Listing]) -> None:
    """Apart from the games that ship, so that a later release's names and dates are not hidden by it."""
    refresh = DirectoryRefresh.objects.first() or DirectoryRefresh(listings=[])
    merged = refreshed(LISTINGS.validate_python(refresh.listings), index)
    refresh.listings = LISTINGS.dump_python(in_order(merged), mode="json", exclude_defaults=True)
    refresh.save()


@dataclass
class Row:
    """A game in the directory. One that came from elsewhere has no listing."""

    listing: Listing | None
    games: list[Game] = field(default_factory=list)
    installation: Installation | None = None
    is_obtainable: bool = True  # False where the mirror is known to lack it.

    @property
    def name(self) -> str:
        return self.listing.name if self.listing else self.games[0].name

    @property
    def title(self) -> str:
        return self.listing.title if self.listing else self.name

    @property
    def keeper(self) -> str:
        return self.listing.repository.partition("/")[0] if self.listing else ""

    @property
    def download(self) -> str:
        return address_of(f"github:{self.listing.repository}") if self.listing else ""

    @property
    def rank(self) -> int:
        return 0 if self.games else 2 if self.listing and self.listing.retired else 1


def rows_for(games: Iterable[Game], query: str = "") -> list[Row]:
    """Of a visitor's `games` and the whole directory, those that match: installed first, and retired last."""
    unlisted = {game.pk: game for game in games}
    installations = {each.repository: each for each in Installation.objects.prefetch_related("games")}
    is_folder = settings.MIRROR and not is_address(settings.MIRROR)
    mirrored = mirrored_files(settings.MIRROR) if is_folder else None
    rows = []
    for listing in listings():
        installation = installations.get(listing.key)
        own = [game.pk for game in installation.games.all()] if installation else []
        found = [unlisted.pop(pk) for pk in own if pk in unlisted]
        rows.append(Row(listing, found, installation, mirrored is None or f"{listing.key}.zip" in mirrored))
    rows += [Row(None, [game]) for game in unlisted.values()]
    # With a mirror, what it has comes before what it lacks.
    return sorted(_matching(rows, query), key=lambda row: (row.rank, not (row.games or row.is_obtainable)))


def _matching(rows: list[Row], query: str) -> list[Row]:
    if not query:
        return rows
    if repository := repository_of(query) or repository_of(f"https://{query}"):
        return [row for row in rows if _repository(row).lower() == repository.lower()]
    names = [(row.title, place) for place, row in enumerate(rows)]
    for place, row in enumerate(rows):
        if row.listing:
            # An alias is a name in its own right, and also one word among the others.
            names += [(f"{alias} {row.listing.edition}", place) for alias in row.listing.aliases]
            names.append((" ".join((row.title, *row.listing.aliases, *map(str, row.games))), place))
    names.sort(key=lambda named: named[1])
    found = best_matches(query, names, lambda named: named[0], lambda named: _repository(rows[named[1]]))
    return [rows[place] for place in dict.fromkeys(place for _, place in found)]


def _repository(row: Row) -> str:
    return row.listing.repository if row.listing else ""


def is_cut_off() -> bool:
    """Whether the site's latest download, a moment ago, found no connection."""
    recent = Installation.objects.filter(tried_at__gt=timezone.now() - _RECENT).order_by("-tried_at").first()
    return recent is not None and recent.trouble == Installation.Trouble.NO_CONNECTION
