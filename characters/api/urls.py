from rest_framework.routers import SimpleRouter

from characters.api import cast, settings

router = SimpleRouter()
router.register("settings", settings.SettingViewSet)
router.register("characters", cast.CharacterViewSet)
router.register("drawbacks", cast.DrawbackViewSet)
router.register("npcs", cast.NpcViewSet)

urlpatterns = router.urls
