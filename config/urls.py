from importlib import import_module

from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path

from config.web.health import healthz

handler404 = "config.web.failures.not_found"
handler500 = "config.web.failures.server_error"

APPS = [
    "campaigns.people",
    "campaigns.grants",
    "campaigns.post",
    "campaigns.archive",
    "campaigns.house_rules",
    "campaigns.chronicle",
    "campaigns.webhooks",
    "campaigns.changes",
    "campaigns.world",
    "campaigns.first_steps",
    "characters",
    "boards",
    "decks",
    "decks.expedition",
]
"""The `urls` of each has `urlpatterns` for its pages and `api_urlpatterns` for its part of the API."""

_modules = [import_module(f"{app}.urls") for app in APPS]

api: list[URLPattern | URLResolver] = [
    path("", include("campaigns.api.urls")),
    *(pattern for module in _modules for pattern in module.api_urlpatterns),
]

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("admin/", admin.site.urls),
    path("api/v1/", include((api, "api"))),
    path("", include("campaigns.pages.urls")),
    *(path("", include(module)) for module in _modules),
]
