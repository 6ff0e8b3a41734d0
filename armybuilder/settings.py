"""Settings come from the environment. With none, they suit one machine. docs/hosting.md lists them."""

from datetime import timedelta
from pathlib import Path

import django_stubs_ext

from armybuilder.home import home_folder, secret_key
from armybuilder.hosting import environment as env
from armybuilder.hosting.assets import fingerprint

django_stubs_ext.monkeypatch()

# A process that has a database server keeps no state, and may have nowhere to write.
HOME = home_folder(create=not env.text("DATABASE_URL"))
# A wheel carries templates and static files inside the package, and a checkout beside it.
_PACKAGE = Path(__file__).resolve().parent
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATABASES = {"default": env.database(HOME)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
SECRET_KEY = env.text("ARMYBUILDER_SECRET_KEY") or secret_key(HOME)
DEBUG = env.choice("ARMYBUILDER_DEBUG", "0", "1", "FALSE", "TRUE") in ("1", "TRUE")

_address = env.public_address()
_is_https = _address is not None and _address.scheme == "https"
PUBLIC_URL = _address.geturl() if _address else ""
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.text("ARMYBUILDER_HOSTS").replace(",", " ").split()]
if _address:
    ALLOWED_HOSTS.append(_address.netloc.removesuffix(f":{_address.port}"))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

# The server speaks plain HTTP, so an https address means that a proxy stands in front of it.
PROXIES = env.whole_number("ARMYBUILDER_PROXIES", int(_is_https))
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if PROXIES else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _is_https
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
if _address and _is_https:
    SECURE_SSL_HOST = _address.netloc
    SECURE_HSTS_SECONDS = env.whole_number("ARMYBUILDER_HSTS_DAYS", 30) * 24 * 3600
    # Browsers only preload a site whose host has chosen a year or more.
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

RATE_FACTOR = env.whole_number("ARMYBUILDER_RATE_FACTOR", 1, least=1)
STAFF_ONLY_IMPORTS = env.choice("ARMYBUILDER_IMPORTS", "ANYONE", "STAFF") == "STAFF"
MIRROR = env.text("ARMYBUILDER_MIRROR")
DATA_UPLOAD_MAX_MEMORY_SIZE = 4 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000  # The editor's grids have a field for each cell.
DATA_UPLOAD_MAX_NUMBER_FILES = 500

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "django_tasks",
    "django_tasks_db",
    "template_partials",
    "catalog",
    "catalog.jobs",
    "armybuilder.accounts",
    "armybuilder.events",
    "armybuilder.hosting",
    "armybuilder.lists",
    "armybuilder.play",
    "armybuilder.collection",
]

MIDDLEWARE = [
    "armybuilder.hosting.logs.request_log_middleware",
    "django.middleware.security.SecurityMiddleware",
    "armybuilder.hosting.headers.PolicyMiddleware",
    "armybuilder.hosting.headers.CompressionMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "armybuilder.hosting.busy.BusyMiddleware",
    "armybuilder.hosting.busy.starter_middleware",
    "armybuilder.hosting.screening.ScreeningMiddleware",
    "armybuilder.hosting.receipts.ReceiptMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "armybuilder.accounts.visitors.visitor_middleware",
    "armybuilder.accounts.sign_outs.SignOutNoticeMiddleware",
    "armybuilder.hosting.imports.StaffOnlyImportsMiddleware",
    "armybuilder.hosting.rates.RateLimitMiddleware",
    "armybuilder.hosting.unavailable.OutageMiddleware",
    "axes.middleware.AxesMiddleware",
]

TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}
STANDS_IN_FOR_WORKERS = True  # The web server runs a job that no worker takes. `serve` has its own.
# Kinds of job that workers start by themselves, each as often as its `every` says.
REPEATED_JOBS = [
    "catalog.games.reindexing.Reindexing",
    "catalog.games.installing.Update",
]

ROOT_URLCONF = "armybuilder.urls"
WSGI_APPLICATION = "armybuilder.wsgi.application"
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
                "catalog.templatetags.components",
                "armybuilder.lists.templatetags.pieces",
                "armybuilder.hosting.receipts",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "accounts:sign-in"
LOGIN_REDIRECT_URL = "lists:mine"
SESSION_ENGINE = "armybuilder.hosting.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 3600
PASSWORD_RESET_TIMEOUT = 24 * 3600

# By name and address together: one player's typing locks out neither their club nor themselves at home.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_CLIENT_IP_CALLABLE = "armybuilder.hosting.addresses.client_network"
AXES_USERNAME_CALLABLE = "armybuilder.accounts.lockouts.name_tried"
AXES_LOCKOUT_CALLABLE = "armybuilder.accounts.lockouts.locked_out"

_mail = env.mail_server()
SENDS_EMAIL = bool(_mail)
EMAIL_HOST = _mail.get("EMAIL_HOST", "")
EMAIL_USE_TLS = _mail.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _mail.get("EMAIL_USE_SSL", False)
EMAIL_PORT = _mail.get("EMAIL_PORT") or (587 if EMAIL_USE_TLS else 465 if EMAIL_USE_SSL else 25)
EMAIL_HOST_USER = _mail.get("EMAIL_HOST_USER") or ""
EMAIL_HOST_PASSWORD = _mail.get("EMAIL_HOST_PASSWORD") or ""
EMAIL_TIMEOUT = 15
DEFAULT_FROM_EMAIL = env.text("EMAIL_FROM", f"armybuilder@{_address.hostname if _address else 'localhost'}")

STATICFILES_DIRS = [ASSETS / "static"]
# Files are served from where they are installed, so there is no step that collects them.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MIMETYPES = {".ttf": "font/ttf"}
if DEBUG:
    STATIC_URL = "/static/"
else:
    STATIC_URL = f"/static/{fingerprint(ASSETS / 'static')}/"
    WHITENOISE_IMMUTABLE_FILE_TEST = "^/static/"

USE_I18N = False
USE_TZ = True
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "discreet": {
            "()": "armybuilder.hosting.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(message)s",
            "datefmt": "%Y-%m-%dT%H:%M:%SZ",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "armybuilder": {"level": env.choice("ARMYBUILDER_LOG_LEVEL", "INFO", "DEBUG", "WARNING", "ERROR")},
        # The request log has what these say below an error.
        "axes": {"level": "ERROR"},
        "django": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
        # Why a form was refused is the first thing to know when a proxy is set up wrongly.
        "django.security.csrf": {"level": "WARNING"},
    },
}
