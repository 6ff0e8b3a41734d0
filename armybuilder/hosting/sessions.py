"""Django's sessions in the database, less the writes that would stop a player reading on a full disk."""

from contextlib import nullcontext

from django.contrib.sessions.backends import db

from armybuilder.hosting.outages import if_possible


# The class's name salts what is stored, so it stays Django's.
class SessionStore(db.SessionStore):
    _is_only_renewed = False

    def renew(self) -> None:
        self._is_only_renewed = not self.modified
        self.modified = True  # Saving a session renews it.

    def save(self, must_create: bool = False) -> None:
        with if_possible() if self._is_only_renewed and not must_create else nullcontext():
            super().save(must_create)

    def flush(self) -> None:
        """The browser loses its key even if the row must stay, as after a change of password."""
        with if_possible():
            super().flush()
        self._session_key = None
