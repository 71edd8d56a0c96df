from django.urls import path
from rest_framework.routers import SimpleRouter

from characters.api import cast as cast_api
from characters.api import records
from characters.api import settings as settings_api
from characters.pages import canon, cast, creation, npcs, scenes, settings

CAST = "campaigns/<uuid:campaign_id>/cast/"

urlpatterns = [
    path(CAST, cast.characters, name="cast"),
    path(CAST + "new/", creation.new_character, name="new_character"),
    path(CAST + "retired/", cast.retired, name="retired_cast"),
    path(CAST + "npcs/", npcs.npcs, name="npcs"),
    path(CAST + "npcs/new/", npcs.new_npc, name="new_npc"),
    path(CAST + "settings/", settings.shelf, name="story_settings"),
    path(CAST + "settings/new/", settings.new_setting, name="new_story_setting"),
    path("characters/<int:character_id>/", cast.character, name="character"),
    path("characters/<int:character_id>/edit/", creation.edit_character, name="edit_character"),
    path("npcs/<int:npc_id>/", npcs.npc, name="npc"),
    path("npcs/<int:npc_id>/edit/", npcs.edit_npc, name="edit_npc"),
    path("story-settings/<int:setting_id>/", settings.setting, name="story_setting"),
    path("story-settings/<int:setting_id>/edit/", settings.edit_setting, name="edit_story_setting"),
    path(CAST + "canon/", canon.canon, name="canon"),
    path(CAST + "canon/<int:fact_id>/", canon.canon, name="canon_fact"),
    path("sessions/<uuid:session_id>/scenes/", scenes.scene, name="scenes"),
    path("sessions/<uuid:session_id>/scenes/<int:number>/", scenes.scene, name="scene"),
    path("rules/story/", scenes.rulebook, name="story_rules"),
]

router = SimpleRouter()
router.register("settings", settings_api.SettingViewSet)
router.register("characters", cast_api.CharacterViewSet)
router.register("drawbacks", cast_api.DrawbackViewSet)
router.register("npcs", cast_api.NpcViewSet)
router.register("scenes", records.SceneViewSet)
router.register("entries", records.EntryViewSet)
router.register("summonings", records.SummoningViewSet)
router.register("awards", records.AwardViewSet)
router.register("canon", records.CanonViewSet)

api_urlpatterns = router.urls
