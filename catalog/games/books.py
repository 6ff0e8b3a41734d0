"""Keeps a book's entries for review, and moves those that the author accepts into the draft."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from catalog.formats.bad_input import BadInputError
from catalog.formats.books import entries as read
from catalog.formats.books.packs import with_entries
from catalog.formats.packs.schema import Pack
from catalog.games import history, own_games
from catalog.games.drafts import draft_as_pack
from catalog.games.loose_games import loose_game
from catalog.games.rewriting import StaleDraftError
from catalog.models import Book, BookEntry, Game
from catalog.models.books import new_batch
from catalog.write_lock import insert_in_steps, update_each

KEPT_BOOKS = 10  # For one game.
MOST_LEFT_OUT = 500
_TRIES = 3


def keep_book(game: Game, found: read.Book, title: str) -> Book:
    with storing_book(found, title) as give_to:
        return give_to(game)


@contextmanager
def storing_book(found: read.Book, title: str) -> Iterator[Callable[[Game], Book]]:
    """Writes it now, in steps. What it yields gives it to a game, and is quick enough for a lock."""
    left_out = [each.model_dump() for each in found.left_out[:MOST_LEFT_OUT]]
    with loose_game() as holder:
        book = holder.books.create(title=title, left_out=left_out, skipped_lines=found.skipped_lines)
        rows = [
            BookEntry(
                book=book,
                part=read.PARTS[entry.kind],
                name=entry.name,
                has_doubts=bool(entry.doubts),
                data=entry.model_dump_json(exclude_defaults=True),
            )
            for entry in found.entries
        ]
        insert_in_steps(rows)

        def give_to(game: Game) -> Book:
            book.game = game
            book.save(update_fields=["game"])
            oldest = list(game.books.values_list("pk", flat=True)[KEPT_BOOKS:])
            game.books.filter(pk__in=oldest).update(game=holder)
            return book

        yield give_to


def entry_of(row: BookEntry) -> read.Entry:
    return read.Entry.model_validate_json(row.data)


def accepted_in(book: Book, draft: Pack) -> set[int]:
    """The entries that are in the draft now."""
    if not history.has_batch(book.game, book.batch):
        return set()
    # A unit may have brought the bare name of a weapon or a rule.
    has = {
        part: {
            each.id
            for each in getattr(draft, part)
            if getattr(each, "stats", True) and (part != "rules" or each.text)
        }
        for part in read.PARTS.values()
    }
    rows = book.entries.exclude(accepted_as="").values_list("pk", "part", "accepted_as")
    return {number for number, part, key in rows if key in has[part]}


def accept_entries(book: Book, rows: Sequence[BookEntry], values: Mapping[int, str] | None = None) -> None:
    """`values` are the author's own readings of one entry's doubts, by their numbers."""
    entries = [entry_of(row) for row in rows]
    for number, value in (values or {}).items():
        entries[0].read_as(number, value)
    # The work is done outside the lock, so another tab's edit may come between.
    for _ in range(_TRIES):
        mark, draft = history.mark_of(book.game), draft_as_pack(book.game)
        pack, keys = with_entries(draft, entries, book.title)
        proposal = own_games.propose(mark, draft, pack)
        for row, entry, key in zip(rows, entries, keys, strict=True):
            row.accepted_as = key
            row.data = entry.model_dump_json(exclude_defaults=True) if values else row.data
        with (
            suppress(StaleDraftError),
            own_games.accepting(book.game, proposal, f"Added from {book.title}", book.batch),
        ):
            update_each(rows, ["accepted_as", *(["data"] if values else [])])
            return
    raise BadInputError("The draft keeps changing in another tab, so nothing was added. Try again.")


def take_back_book(book: Book) -> None:
    with own_games.taking_back(book.game, book.batch, f"Took back {book.title}"):
        # What is accepted after this is another batch. Undo can still bring the first one back.
        book.batch = new_batch()
        book.save(update_fields=["batch"])
        book.entries.update(accepted_as="")
