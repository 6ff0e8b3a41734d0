"""Settings come from the environment. With none, they suit one machine."""

from pathlib import Path

import django_stubs_ext
import environ

from armybuilder.home import home_folder, secret_key

django_stubs_ext.monkeypatch()
env = environ.Env()

HOME = home_folder()
# A wheel carries templates and static files inside the package, and a checkout beside it.
_PACKAGE = Path(__file__).resolve().parent
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

SECRET_KEY = env.str("ARMYBUILDER_SECRET_KEY", "") or secret_key(HOME)
DEBUG = env.bool("ARMYBUILDER_DEBUG", False)
ALLOWED_HOSTS = env.list("ARMYBUILDER_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "template_partials",
    "catalog",
    "armybuilder.accounts",
    "armybuilder.lists",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "armybuilder.accounts.visitors.visitor_middleware",
]

ROOT_URLCONF = "armybuilder.urls"
WSGI_APPLICATION = "armybuilder.wsgi.application"
AUTH_USER_MODEL = "accounts.Player"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "catalog.templatetags.manual",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": HOME / "armybuilder.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A writer takes the lock at once and waits its turn, so no edit fails halfway.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
# Files are served from where they are installed, so there is no step that collects them.
WHITENOISE_USE_FINDERS = True

USE_I18N = False
USE_TZ = True
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "loggers": {"django": {"handlers": ["stderr"], "level": "ERROR"}},
}
