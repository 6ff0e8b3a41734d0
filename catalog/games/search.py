"""Finds units, weapons and rules in the index."""

from django.db.models import Case, Q, QuerySet, When

from catalog.formats.names import fold
from catalog.models import IndexRow

_MOST_WORDS = 8


def matching(rows: QuerySet[IndexRow], text: str) -> QuerySet[IndexRow]:
    """The rows that have every word, with those that have them in their name first."""
    words = fold(text).split()[:_MOST_WORDS]
    if not words:
        return rows.order_by("folded_name", "pk")
    in_name = Q(*(Q(folded_name__contains=word) for word in words))
    rank = Case(When(folded_name__startswith=" ".join(words), then=0), When(in_name, then=1), default=2)
    return rows.filter(*(Q(folded_text__contains=word) for word in words)).order_by(rank, "folded_name", "pk")
