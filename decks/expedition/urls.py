from django.urls import path
from rest_framework.routers import SimpleRouter

from decks.expedition import api, pages

urlpatterns = [path("rules/expedition/", pages.rulebook, name="expedition_rules")]

router = SimpleRouter()
router.register("stops", api.StopViewSet)
router.register("rewards", api.RewardViewSet)
router.register("homecomings", api.HomecomingViewSet)
api_urlpatterns = router.urls
