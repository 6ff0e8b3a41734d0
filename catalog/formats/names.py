"""Compares names as people type them."""

import unicodedata

# Letters that Unicode does not split into a base and an accent, and marks that phones type curly.
_LOOKALIKES = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "’": "'", "”": '"', "“": '"'}
)


def fold(text: str) -> str:
    """Text as search compares it: without case or accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_LOOKALIKES))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
