"""Everything of one player's, as a zip that any site can restore. docs/accounts.md has its layout."""

from armybuilder.accounts.archive.saving import write_archive

__all__ = ["write_archive"]
