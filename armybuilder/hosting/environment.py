"""Reads the settings that need more than a look-up. A bad one is refused by name, without its secrets."""

import os
import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

from environ import Env

from catalog.formats.bad_input import BadInputError

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"
SMTP = "django.core.mail.backends.smtp.EmailBackend"


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def whole_number(name: str, default: int, least: int = 0) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and int(value) >= least):
        raise BadInputError(f"“{value}” is not a whole number of {least} or more", name)
    return int(value)


def choice(name: str, default: str, *others: str) -> str:
    value = text(name, default).upper()
    if value not in (default, *others):
        raise BadInputError(f"“{value}” is not one of {', '.join((default, *others))}", name)
    return value


def public_address() -> SplitResult | None:
    if not (value := text("ARMYBUILDER_URL")):
        return None
    try:
        url = urlsplit(value.lower().rstrip("/"))
        is_bare = not (url.path or url.query or url.fragment or url.username)
        if url.scheme in ("http", "https") and url.hostname and url.port != 0 and is_bare:
            return url
    except ValueError:
        pass
    raise BadInputError("this must be like https://lists.example.org, with no path", "ARMYBUILDER_URL")


def database(home: Path) -> dict[str, Any]:
    if not (url := text("DATABASE_URL")):
        return {
            "ENGINE": SQLITE,
            "NAME": home / "armybuilder.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # A writer takes the lock at once and waits its turn, so no edit fails halfway.
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL",
            },
        }
    config = _parsed(Env.db_url_config, url)
    if config.get("ENGINE") != POSTGRESQL or not config.get("NAME"):
        cause = "this must be like postgres://USER:PASSWORD@HOST:5432/NAME; leave it unset for SQLite"
        raise BadInputError(cause, "DATABASE_URL")
    if not find_spec("psycopg"):
        cause = "PostgreSQL needs psycopg, which is not installed; install the “postgres” extra"
        raise BadInputError(cause, "DATABASE_URL")
    if not text("ARMYBUILDER_SECRET_KEY"):
        raise BadInputError(
            "with DATABASE_URL, set this to the same value for every process; make one with: "
            'python3 -c "import secrets; print(secrets.token_urlsafe(50))"',
            "ARMYBUILDER_SECRET_KEY",
        )
    options = {"connect_timeout": 10, **config.get("OPTIONS", {})}
    return {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, **config, "OPTIONS": options}


def mail_server() -> dict[str, Any]:
    """Django's EMAIL_ settings, or none."""
    if not (url := text("EMAIL_URL")):
        return {}
    config = _parsed(Env.email_url_config, url)
    if config.get("EMAIL_BACKEND") != SMTP or not config.get("EMAIL_HOST"):
        raise BadInputError("this must be like smtp+tls://USER:PASSWORD@HOST:587", "EMAIL_URL")
    if not public_address():
        raise BadInputError("with EMAIL_URL, set this too, for the links in emails", "ARMYBUILDER_URL")
    return config


def _parsed(parse: Any, url: str) -> dict[str, Any]:
    try:
        # The library's own complaints may quote the password.
        with warnings.catch_warnings(action="ignore"):
            return dict(parse(url))
    except Exception:
        return {}
