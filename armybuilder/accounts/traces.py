"""Forgets the records of an account that no foreign key ties to it."""

from axes.models import AccessAttempt, AccessFailureLog, AccessLog
from django.contrib import auth
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.db.models.functions import Length
from django.utils.html import escape

from armybuilder.accounts.models import Player, fold_name
from armybuilder.hosting.models import Receipt

_LONGEST_SIGN_IN = 2000  # Characters. A longer session is a pasted list.


class Traces:
    """They are looked for first, so that no write lock is held meanwhile."""

    def __init__(self, account: Player) -> None:
        self.player_id = account.pk
        self.names = [name for name in (account.username, account.email) if name]
        self.sessions = _sessions_of(account)
        self.receipts = _receipts_of(account)

    def forget(self) -> None:
        Session.objects.filter(pk__in=self.sessions).delete()
        Receipt.objects.filter(pk__in=self.receipts).delete()
        # People type their email for their username, too.
        spellings = {each for name in self.names for each in (name, name.casefold(), fold_name(name))}
        for model in (AccessAttempt, AccessFailureLog, AccessLog):
            model.objects.filter(username__in=spellings).delete()
        # The admin's log still shows what staff did, but not to whom.
        players = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(Player))
        players.filter(object_id=str(self.player_id)).update(object_repr="A deleted player", object_id=None)


def _sessions_of(account: Player) -> list[str]:
    """Django keeps a session's account only inside its data."""
    sessions = Session.objects.alias(size=Length("session_data")).filter(size__lt=_LONGEST_SIGN_IN)
    signer, found = signing.TimestampSigner(salt=SessionStore().key_salt), []
    for key, data in sessions.values_list("pk", "session_data").iterator():
        try:
            if signer.unsign_object(data).get(auth.SESSION_KEY) == str(account.pk):
                found.append(key)
        except signing.BadSignature:  # From before the site's key changed.
            continue
    return found


def _receipts_of(account: Player) -> list[int]:
    """Those of its own forms, and pages that repeat its name or address, as after a wrong password."""
    marks = [f'value="{escape(account.username)}"', *([escape(account.email)] if account.email else [])]
    pages = Receipt.objects.filter(player_id=None, status=200).values_list("pk", "body").iterator(20)
    texts = ((pk, bytes(body).decode(errors="replace").casefold()) for pk, body in pages)
    return [
        *Receipt.objects.filter(player_id=account.pk).values_list("pk", flat=True),
        *(pk for pk, text in texts if any(mark.casefold() in text for mark in marks)),
    ]
