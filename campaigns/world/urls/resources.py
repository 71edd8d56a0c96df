from django.urls import path
from rest_framework.routers import SimpleRouter

from campaigns.world.api import pages, search

CAMPAIGN = "campaigns/<uuid:campaign_id>/"

router = SimpleRouter()
router.register("pages", pages.PageViewSet)
router.register("page-revisions", pages.PageRevisionViewSet)
api_urlpatterns = [
    path(CAMPAIGN + "pages/complete/", pages.CompletionView.as_view(), name="page-complete"),
    path(CAMPAIGN + "pages/preview/", pages.PreviewView.as_view(), name="page-preview"),
    path(CAMPAIGN + "find/", search.FindView.as_view(), name="find"),
    *router.urls,
]
