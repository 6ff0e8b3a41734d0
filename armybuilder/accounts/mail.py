"""Finds out whether mail can be sent, in the same way for an address with an account and one without."""

import logging
import smtplib

from django.conf import settings
from django.core import mail
from django.core.mail.backends.smtp import EmailBackend
from django.core.mail.message import sanitize_address

logger = logging.getLogger(__name__)


def takes_mail_for(address: str) -> bool:
    """Goes through every step of sending but the message itself."""
    try:
        with mail.get_connection() as backend:
            if isinstance(backend, EmailBackend) and (server := backend.connection):
                server.ehlo_or_helo_if_needed()
                _expect(*server.mail(sanitize_address(settings.DEFAULT_FROM_EMAIL, "utf-8")))
                _expect(*server.rcpt(sanitize_address(address, "utf-8")))
                server.rset()
    except (OSError, ValueError) as error:
        logger.error("Mail is failing, so no password can be reset: %r", error)
        return False
    return True


def _expect(code: int, reply: bytes) -> None:
    if not 200 <= code < 300:
        raise smtplib.SMTPResponseException(code, reply)
