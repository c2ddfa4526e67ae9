"""Every setting comes from the environment, and all have a default that works on one machine.

docs/settings.md lists them.
"""

from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from platformdirs import user_data_dir

from federation import VERSION
from federation.database import database_settings
from federation.environment import Environment, checked, stored_secret_key, wrong_setting
from ratings.formats.limits import MEGABYTE, Limits

env = Environment()
RELEASE = VERSION
PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/, static/ and locale/ inside the package.
BASE_DIR = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
HOME = Path(env.str("KLASSEMENT_HOME", default=user_data_dir("klassement"))).expanduser().resolve()

SITE_URL = env.address(
    "SITE_URL", ["http", "https"], "https://ratings.example.org", default="http://localhost:8000"
).rstrip("/")
_site = urlsplit(SITE_URL)
if not _site.hostname or _site.path or _site.query:
    wrong_setting("SITE_URL", "Write it as https://ratings.example.org, with no path.")
ALLOWED_HOSTS = [_site.hostname, "localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += env.list("ALLOWED_HOSTS", default=[])
CSRF_TRUSTED_ORIGINS = [SITE_URL]

PRODUCTION = _site.scheme == "https"
DEBUG = env.bool("DEBUG", default=False)
SECRET_KEY = env.str("SECRET_KEY", default="")
# Klassement speaks no TLS itself, so an https address means that a proxy stands before it.
PROXY_COUNT = env.int("PROXY_COUNT", default=1 if PRODUCTION else 0)
if PRODUCTION:
    if DEBUG:
        wrong_setting("DEBUG", "It must be off when SITE_URL starts with https.")
    if len(SECRET_KEY) < 50 or len(set(SECRET_KEY)) < 5:
        wrong_setting(
            "SECRET_KEY",
            "With an https SITE_URL it needs 50 or more random characters. "
            "Make one with: openssl rand -hex 32",
        )
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # It asks for HSTS preloading, which lets anyone put the site on a list that is hard to leave.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]
if PROXY_COUNT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
SECRET_KEY = SECRET_KEY or stored_secret_key(HOME)

DATABASES = {"default": database_settings(env, HOME)}
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
# Each process keeps its own public pages: see ratings/web/caching.py.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "TIMEOUT": 300,
        "OPTIONS": {"MAX_ENTRIES": 300},
    }
}

REDIS_URL = env.address("REDIS_URL", ["redis", "rediss"], "redis://:password@host:6379/0")
RUN_DUE_SECONDS = env.positive("RUN_DUE_SECONDS", default=300)
RUN_JOBS_SECONDS = min(RUN_DUE_SECONDS, 30)
DAILY_BACKUP = env.bool("DAILY_BACKUP", default=True)
JOB_MODULES = [
    "ratings.desk.jobs.lab",
    "ratings.desk.jobs.corrections",
    "ratings.desk.jobs.erasing",
    "ratings.desk.jobs.fees",
    "ratings.desk.jobs.history",
    "ratings.desk.jobs.imports",
    "ratings.desk.jobs.lists",
    "ratings.desk.jobs.members",
    "ratings.desk.jobs.reports",
    "ratings.organisers.uploads",
    "ratings.published.downloads.keeping",
]

INSTALLED_APPS = [
    "ratings.desk",
    "ratings.accounts",
    "ratings.following",
    "ratings.published",
    "ratings.web",
    "ratings.lab",
    "ratings.lists",
    "ratings.tournaments",
    "ratings.players",
    "ratings.base",
    "federation",
    "ratings.desk.apps.DeskAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_tables2",
    "django_filters",
    "ninja",
    "axes",
    "django_otp",
    "django_otp.plugins.otp_totp",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_otp.middleware.OTPMiddleware",
    "ratings.accounts.middleware.SecondFactorMiddleware",
    "ratings.web.lacks.names_without_ids",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "csp.middleware.CSPMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "federation.urls"
WSGI_APPLICATION = "federation.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "ratings.web.context.federation",
            ],
        },
    },
]

# Signing in
LOGIN_URL = "sign_in"
AUTHENTICATION_BACKENDS = ["ratings.accounts.sign_in.SignInBackend"]
_CHECKS = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"{_CHECKS}.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": f"{_CHECKS}.UserAttributeSimilarityValidator"},
    {"NAME": f"{_CHECKS}.CommonPasswordValidator"},
    {"NAME": f"{_CHECKS}.NumericPasswordValidator"},
]
STAFF_SECOND_FACTOR = env.bool("STAFF_SECOND_FACTOR", default=False)
OTP_TOTP_ISSUER = "Klassement"

AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
# By name and address together, so that a stranger cannot lock the officer out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "ratings.web.rate_limit.network_address"
AXES_USERNAME_CALLABLE = "ratings.accounts.sign_in.throttled_name"
AXES_LOCKOUT_TEMPLATE = "organisers/locked_out.html"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_VERBOSE = False

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],  # the style sheets hold their own small icons
        "base-uri": ["'self'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
# Served from where they are installed, so that there is no collectstatic step.
WHITENOISE_USE_FINDERS = True

LANGUAGES = [("en", "English"), ("nl", "Nederlands"), ("fr", "Français")]
LANGUAGE_CODE = env.choice("LANGUAGE_CODE", dict(LANGUAGES), default="en")
LOCALE_PATHS = [BASE_DIR / "locale"]
FORMAT_MODULE_PATH = "federation.formats"
TIME_ZONE = env.str("TIME_ZONE", default="Europe/Brussels")
checked("TIME_ZONE", TIME_ZONE, ZoneInfo, "Write a name such as Europe/Brussels.")

EMAIL_BACKEND = "federation.mail_log.EmailBackend"
EMAIL_TIMEOUT = 60  # giving up on a slow server that has taken the mail would send it twice
if _mail := env.address("EMAIL_URL", env.EMAIL_SCHEMES, "smtp+tls://user:password@host:587"):
    _printer = "federation.mail_log.PrintingBackend" if _mail.startswith("consolemail:") else None
    vars().update(env.email_url_config(_mail, backend=_printer))
DEFAULT_FROM_EMAIL = env.str("DEFAULT_FROM_EMAIL", default="klassement@localhost")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {
        "handlers": ["stderr"],
        "level": env.choice("LOG_LEVEL", ["DEBUG", "INFO", "WARNING", "ERROR"], default="WARNING"),
    },
    "loggers": {
        "django": {"handlers": [], "level": "NOTSET"},
        # These warn of every missing page and every request that waits.
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}

RULE_SETS = env.list("KLASSEMENT_RULE_SETS", default=[])
UPLOAD_LIMITS = Limits(
    file_bytes=env.positive("UPLOAD_MAX_MB", default=20) * MEGABYTE,
    unpacked_bytes=env.positive("UPLOAD_MAX_UNPACKED_MB", default=200) * MEGABYTE,
    players=env.positive("UPLOAD_MAX_PLAYERS", default=20_000),
    games=env.positive("UPLOAD_MAX_GAMES", default=500_000),
)
