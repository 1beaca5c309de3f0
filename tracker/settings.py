"""Settings for both a laptop and a host. What differs between them comes from the environment."""

from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from tracker import api_settings, databases, machine

env = environ.Env()

A_YEAR = 365 * 24 * 3600
PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = machine.data_folder()

SECRET_KEY = env.str("WOUNDBOOK_SECRET_KEY", "") or machine.secret_key(DATA_DIR)
DEBUG = False

# With a public address Woundbook is hosted: GMs have accounts, and there is no laptop's link.
PUBLIC_URL = env.str("WOUNDBOOK_URL", "").rstrip("/")
_public = urlsplit(PUBLIC_URL)
if PUBLIC_URL and (_public.scheme not in ("http", "https") or not _public.hostname or _public.path):
    raise ImproperlyConfigured("WOUNDBOOK_URL must look like https://woundbook.example.org, with no path.")
OPEN_SIGN_UP = bool(PUBLIC_URL) and env.bool("WOUNDBOOK_OPEN_SIGN_UP", False)
# Set by the `woundbook` command, for one run of the server.
SIGN_IN_TOKEN = "" if PUBLIC_URL else env.str("WOUNDBOOK_SIGN_IN_TOKEN", "")
_bound = env.str("WOUNDBOOK_BOUND_HOST", "")
BOUND_HOST = _public.hostname or _bound  # what links for phones use in place of "localhost"
_named = filter(None, [_public.hostname, _bound, *env.list("WOUNDBOOK_HOSTS", default=[])])
_hosts = ["localhost", "127.0.0.1", "[::1]", *_named]
ALLOWED_HOSTS = _hosts if PUBLIC_URL else machine.PresentHosts(_hosts)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
if _public.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = _public.netloc
    SECURE_REDIRECT_EXEMPT = ["^health$"]
    SECURE_HSTS_SECONDS = A_YEAR
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # over plain HTTP, browsers log an error for it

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
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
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
]

_database_url = env.str("DATABASE_URL", "")
DATABASES = {"default": databases.postgresql(_database_url) if _database_url else databases.sqlite(DATA_DIR)}
BACK_UP_BEFORE_MIGRATING = not env.bool("WOUNDBOOK_SKIP_BACKUP", False)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATICFILES_DIRS = [ASSETS / "static"]
# The address follows the files' contents, so all machines agree on it and browsers may keep them for good.
_files = sorted(path for path in (ASSETS / "static").rglob("*") if path.is_file())
STATIC_URL = f"/static/{sha256(b''.join(map(Path.read_bytes, _files))).hexdigest()[:8]}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = A_YEAR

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
_validators = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"{_validators}.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": f"{_validators}.CommonPasswordValidator"},
    {"NAME": f"{_validators}.NumericPasswordValidator"},
    {"NAME": f"{_validators}.UserAttributeSimilarityValidator"},
]

USE_I18N = False
TIME_ZONE = "UTC"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"safe": {"()": "tracker.logs.WithoutSecrets", "fmt": "%(asctime)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "safe"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Refused requests are routine, and the relay reports a lost database once where the pool would not stop.
    "loggers": {
        "django": {"level": "ERROR"},
        "django.security": {"level": "CRITICAL"},
        "psycopg": {"level": "ERROR"},
    },
}
