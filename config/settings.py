"""One set of settings for both ways to run: embedded, or scaled out by DATABASE_URL and REDIS_URL."""

import ssl
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext

from campaigns.kernel import limits
from config import environment, logs

django_stubs_ext.monkeypatch()
HERE = Path(__file__).resolve().parent

DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = environment.switch("WICKED_DEBUG", default=False)
REDIS_URL = environment.service_url("REDIS_URL", "redis", "rediss")

WICKED_HOST = environment.text("WICKED_HOST", "127.0.0.1").strip("[]")
WICKED_PORT = environment.number("WICKED_PORT", default=8000, low=0, high=65535)
WICKED_PUBLIC_URL = environment.public_url()
_host = "127.0.0.1" if WICKED_HOST in ("0.0.0.0", "::") else environment.in_url(WICKED_HOST)
WICKED_SITE_URL = WICKED_PUBLIC_URL or environment.served_address(DATA_DIR) or f"http://{_host}:{WICKED_PORT}"
"""Where links point when there is no request to take the address from."""
_private = environment.is_loopback(WICKED_HOST) and not WICKED_PUBLIC_URL
WICKED_SIGNUP = environment.choice(
    "WICKED_SIGNUP", "open", "invite", default="open" if _private else "invite"
)
WICKED_RATE_LIMITS = environment.switch("WICKED_RATE_LIMITS", default=True)
WICKED_OUTBOUND_ALLOW = environment.networks("WICKED_OUTBOUND_ALLOW")
"""The private networks that webhooks and pushes may call."""
WICKED_NOTICE_GRACE = environment.number("WICKED_NOTICE_GRACE", default=60, low=0, high=3600)
WICKED_PICTURES_MB = environment.number("WICKED_PICTURES_MB", default=1024, low=0, high=1_000_000)
WICKED_PRACTICE_DAYS = environment.number("WICKED_PRACTICE_DAYS", default=60, low=0, high=3650)

WICKED_GAMES: list[str] = [
    "characters.game.StoryAdapter",
    "boards.game.BoardAdapter",
    "decks.game.CombatAdapter",
    "decks.expedition.game.ExpeditionAdapter",
]
"""The dotted path of each game's adapter."""

INSTALLED_APPS = [
    "campaigns",
    "campaigns.safe_writes",
    "campaigns.archive",
    "campaigns.house_rules",
    "campaigns.chronicle",
    "campaigns.grants",
    "campaigns.post",
    "campaigns.webhooks",
    "campaigns.changes",
    "campaigns.world",
    "campaigns.first_steps",
    "characters",
    "boards",
    "decks",
    "decks.expedition",
    "allauth",
    "allauth.account",
    "corsheaders",
    "campaigns.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_filters",
    "drf_spectacular",
    "knox",
    "rest_framework",
]
MIDDLEWARE = [
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "config.web.policy.ContentSecurityPolicy",
    "django.middleware.http.ConditionalGetMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "config.web.slashes.AddSlash",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "campaigns.first_steps.services.guest_cleanup.GuestVisitMiddleware",
    "campaigns.web.middleware.RefusalMiddleware",
    "campaigns.safe_writes.idempotency.IdempotencyMiddleware",
    "campaigns.safe_writes.preconditions.IfMatchMiddleware",
    "campaigns.changes.services.served.ServedRowsMiddleware",
]
ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [HERE / "templates" if (HERE / "templates").is_dir() else HERE.parent / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "django.template.loaders.cached.Loader",
                    [
                        "campaigns.web.template_loader.Loader",
                        "django.template.loaders.app_directories.Loader",
                    ],
                )
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "campaigns.web.guards.campaign_context",
            ],
            "builtins": [
                "campaigns.templatetags.wicked",
                "campaigns.templatetags.direction",
                "campaigns.templatetags.modules",
            ],
        },
    }
]
FORM_RENDERER = "campaigns.web.rendering.FormRenderer"

LOGIN_URL = "/accounts/login/"
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 400 * 24 * 60 * 60
AUTHENTICATION_BACKENDS = [
    "campaigns.people.backends.UsernameBackend",
    # Login cookies name the backend that made them, so dropping this one would log people out.
    "allauth.account.auth_backends.AuthenticationBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
ACCOUNT_ADAPTER = "campaigns.people.services.logins.AccountAdapter"
ACCOUNT_USERNAME_VALIDATORS = "campaigns.people.names.USERNAME_VALIDATORS"
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_SESSION_REMEMBER = ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# Friends often share one address, so only failures count against a login.
ACCOUNT_RATE_LIMITS = WICKED_RATE_LIMITS and {
    "login": None,
    "login_failed": "30/m/ip,5/5m/key",
    "signup": "120/m/ip",
}

DATABASES: dict[str, dict[str, Any]] = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
AUTH_USER_MODEL = "campaigns.User"
KNOX_TOKEN_MODEL = "campaigns.Token"
REST_KNOX = {"TOKEN_TTL": None, "AUTH_HEADER_PREFIX": "Bearer", "TOKEN_MODEL": KNOX_TOKEN_MODEL}
USE_TZ = True
TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "campaigns.web.static_files.VersionedStorage"},
}
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.REQUEST_BYTES
CSRF_FAILURE_VIEW = "config.web.failures.csrf_failure"
LOGGING = logs.configuration()

# Any origin may call the API with a token. Under `*`, browsers show no reply to a request with cookies.
CORS_URLS_REGEX = r"^/(api/v1/|\.well-known/oauth-authorization-server$)"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_HEADERS = [
    "accept",
    "authorization",
    "cache-control",
    "content-type",
    "idempotency-key",
    "if-match",
    "if-none-match",
]
CORS_EXPOSE_HEADERS = [
    "Content-Disposition",
    "ETag",
    "Idempotent-Replayed",
    "Location",
    "Retry-After",
    "WWW-Authenticate",
]

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", _host]
if WICKED_PUBLIC_URL:
    ALLOWED_HOSTS.append(environment.in_url(urlsplit(WICKED_PUBLIC_URL).hostname or ""))
    CSRF_TRUSTED_ORIGINS = [WICKED_PUBLIC_URL]
elif not _private:
    # On a home network, friends come by whichever address or name reaches this machine.
    ALLOWED_HOSTS = ["*"]
if WICKED_PUBLIC_URL.startswith("https:"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    # These two would bind every subdomain of the operator's to HTTPS, which is not this site's decision.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

CACHES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "config.cache.ForgivingRedisCache", "LOCATION": REDIS_URL, "KEY_PREFIX": "wicked"}
    if REDIS_URL
    else {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 50_000}}
}

_mail = environment.mail()
WICKED_MAIL = bool(_mail)
"""Whether there is a mail server. Without one, mail is dropped."""
EMAIL_BACKEND = f"django.core.mail.backends.{'smtp' if _mail else 'dummy'}.EmailBackend"
EMAIL_HOST = _mail.get("EMAIL_HOST", "localhost")
EMAIL_USE_TLS = _mail.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _mail.get("EMAIL_USE_SSL", False)
EMAIL_PORT = _mail.get("EMAIL_PORT") or (465 if EMAIL_USE_SSL else 587 if EMAIL_USE_TLS else 25)
EMAIL_HOST_USER = _mail.get("EMAIL_HOST_USER") or ""
EMAIL_HOST_PASSWORD = _mail.get("EMAIL_HOST_PASSWORD") or ""
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = environment.text(
    "WICKED_MAIL_FROM", f"Wicked Table <table@{urlsplit(WICKED_PUBLIC_URL).hostname or 'localhost'}>"
)

# A task lost with its worker or its broker comes back from its `Due` row, so Celery need remember nothing.
CELERY_BEAT_SCHEDULE = {"sweep": {"task": "due.sweep", "schedule": 2, "options": {"expires": 2}}}
CELERY_BROKER_URL = REDIS_URL or "memory://"
# Given no options for TLS, Celery would accept any certificate. Options in the URL take the place of these.
CELERY_BROKER_USE_SSL = (
    {"ssl_cert_reqs": ssl.CERT_REQUIRED} if urlsplit(REDIS_URL).scheme == "rediss" else False
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 2, "socket_keepalive": True}
CELERY_TASK_DEFAULT_QUEUE = "wicked-table"
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "campaigns.web.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["campaigns.web.authentication.HasScope"],
    "DEFAULT_PARSER_CLASSES": ["campaigns.web.parsers.StrictJsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["campaigns.web.renderers.JsonRenderer"],
    "DEFAULT_PAGINATION_CLASS": "campaigns.web.pagination.ListPagination",
    "DEFAULT_SCHEMA_CLASS": "campaigns.api.openapi.operations.Operations",
    "EXCEPTION_HANDLER": "campaigns.web.problems.as_problem",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
WICKED_API_REFERENCE = HERE / "reference"
SPECTACULAR_SETTINGS = {
    "TITLE": "Wicked Table",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": ["campaigns.webhooks.openapi.describe", "campaigns.api.openapi.document.finish"],
}
