from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path

from campaigns.archive import urls as archive
from campaigns.grants import urls as grants
from campaigns.webhooks import urls as webhooks
from config.web.health import healthz

handler404 = "config.web.failures.not_found"
handler500 = "config.web.failures.server_error"

api: list[URLPattern | URLResolver] = [
    path("", include("campaigns.api.urls")),
    path("", include("campaigns.api.play_urls")),
    path("", include(grants.api_patterns)),
    path("", include("campaigns.post.api.urls")),
    path("", include(archive.api_patterns)),
    path("", include("campaigns.house_rules.api")),
    path("", include("campaigns.chronicle.api")),
    path("", include(webhooks.api_patterns)),
    path("", include("campaigns.first_steps.api")),
    path("", include("characters.api.urls")),
    path("", include("boards.api.urls")),
    path("", include("decks.api.urls")),
]

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("admin/", admin.site.urls),
    path("api/v1/", include((api, "api"))),
    path("", include("campaigns.pages.urls")),
    path("", include(grants)),
    path("", include("campaigns.post.pages.urls")),
    path("", include(archive)),
    path("", include("campaigns.house_rules.urls")),
    path("", include("campaigns.chronicle.urls")),
    path("", include(webhooks)),
    path("", include("campaigns.first_steps.urls")),
    path("", include("characters.urls")),
    path("", include("boards.urls")),
    path("", include("decks.urls")),
    path("", include("campaigns.pages.table_urls")),
]
