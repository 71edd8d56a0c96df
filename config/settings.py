import os
import secrets
from pathlib import Path
from typing import Any

import django_stubs_ext
import environ
import platformdirs

django_stubs_ext.monkeypatch()
env = environ.Env()
HERE = Path(__file__).resolve().parent

DATA_DIR = Path(os.environ.get("WICKED_DATA_DIR") or platformdirs.user_data_dir("wicked-table"))
DATA_DIR.mkdir(parents=True, exist_ok=True)
if not (DATA_DIR / "secret-key").exists():
    (DATA_DIR / "secret-key").write_text(secrets.token_urlsafe(50))
SECRET_KEY = (DATA_DIR / "secret-key").read_text()
DEBUG = env.bool("WICKED_DEBUG", default=False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]

WICKED_PUBLIC_URL = os.environ.get("WICKED_PUBLIC_URL", "").rstrip("/")
WICKED_SITE_URL = WICKED_PUBLIC_URL or f"http://127.0.0.1:{os.environ.get('WICKED_PORT', '8000')}"
"""Where links point when there is no request to take the address from."""
WICKED_SIGNUP = os.environ.get("WICKED_SIGNUP", "invite" if WICKED_PUBLIC_URL else "open")
WICKED_RATE_LIMITS = os.environ.get("WICKED_RATE_LIMITS") != "off"
REDIS_URL = os.environ.get("REDIS_URL", "")

WICKED_GAMES: list[str] = []
"""The dotted path of each game's adapter."""

INSTALLED_APPS = [
    "campaigns",
    "characters",
    "boards",
    "decks",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_filters",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "knox",
    "rest_framework",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "campaigns.middleware.RefusalPages",
]
ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [HERE / "templates" if (HERE / "templates").is_dir() else HERE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "campaigns.pages.guards.campaign_context",
            ],
            "builtins": ["campaigns.templatetags.wicked"],
        },
    }
]
FORM_RENDERER = "campaigns.pages.rendering.FormRenderer"
LOGIN_URL = "/account/login/"

DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "wicked-table.sqlite3",
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
AUTH_USER_MODEL = "campaigns.User"
KNOX_TOKEN_MODEL = "campaigns.Token"
REST_KNOX = {"TOKEN_TTL": None, "AUTH_HEADER_PREFIX": "Bearer", "TOKEN_MODEL": KNOX_TOKEN_MODEL}
USE_TZ = True
TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = "/static/"
SERVESTATIC_USE_FINDERS = True

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "campaigns.api.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["campaigns.api.authentication.HasScope"],
    "DEFAULT_PARSER_CLASSES": ["campaigns.api.wire.StrictJsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["campaigns.api.wire.JsonRenderer"],
    "DEFAULT_PAGINATION_CLASS": "campaigns.api.pages.CursorPages",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "campaigns.api.problems.as_problem",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
