"""Settings for both a laptop and a host. What differs between them comes from the environment."""

from hashlib import sha256
from pathlib import Path
from typing import Any

import environ

from tracker import api_settings, machine

env = environ.Env()

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = machine.data_folder()

SECRET_KEY = env.str("WOUNDBOOK_SECRET_KEY", "") or machine.secret_key(DATA_DIR)
DEBUG = False
# Set by the `woundbook` command, for one run of the server.
SIGN_IN_TOKEN = env.str("WOUNDBOOK_SIGN_IN_TOKEN", "")
BOUND_HOST = env.str("WOUNDBOOK_BOUND_HOST", "")
_named_hosts = filter(None, [BOUND_HOST, *env.list("WOUNDBOOK_HOSTS", default=[])])
ALLOWED_HOSTS = machine.PresentHosts(["localhost", "127.0.0.1", "[::1]", *_named_hosts])

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "rules",
    "tracker",
    *api_settings.API_APPS,
]
REST_FRAMEWORK = api_settings.REST_FRAMEWORK
SPECTACULAR_SETTINGS = api_settings.SPECTACULAR_SETTINGS
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "tracker.views.errors.RefusalMiddleware",
]
ROOT_URLCONF = "tracker.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {"environment": "tracker.templating.environment"},
    },
    # For the API's documentation page.
    {"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True},
]

DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": machine.private_file(DATA_DIR / "woundbook.sqlite3"),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Without IMMEDIATE, a transaction that reads first fails when it comes to write.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATICFILES_DIRS = [ASSETS / "static"]
# The address changes with the files, so browsers may keep them for good.
_stamps = sorted((path.name, path.stat().st_mtime) for path in (ASSETS / "static").rglob("*"))
STATIC_URL = f"/static/{sha256(repr(_stamps).encode()).hexdigest()[:8]}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = A_YEAR = 365 * 24 * 3600

# Cookies cross ports, so two installations on one machine need different names.
_installation = sha256(f"cookies:{SECRET_KEY}".encode()).hexdigest()[:8]
SESSION_COOKIE_NAME = f"woundbook_{_installation}_gm"
PHONE_COOKIE_NAME = f"woundbook_{_installation}_phone"
CSRF_COOKIE_NAME = f"woundbook_{_installation}_csrf"
SESSION_COOKIE_AGE = CSRF_COOKIE_AGE = A_YEAR
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "tracker.views.errors.csrf_failure"
SECURE_REFERRER_POLICY = "same-origin"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
DATA_UPLOAD_MAX_NUMBER_FIELDS = 3000

USE_I18N = False
TIME_ZONE = "UTC"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Warnings about requests quote their paths, which may be secret links.
    "loggers": {"django": {"level": "ERROR"}, "django.security": {"level": "CRITICAL"}},
}
