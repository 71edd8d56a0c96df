from django.urls import path, re_path

from campaigns.pages import front, pictures, tables
from campaigns.pictures.portraits import ADDRESS

urlpatterns = [
    path("", front.home, name="home"),
    path("rules/", front.rulebooks, name="rulebooks"),
    path("campaigns/<uuid:campaign_id>/", front.campaign_front, name="campaign"),
    path("sessions/<uuid:session_id>/", tables.table, name="table"),
    path("sessions/<uuid:session_id>/replay/", tables.replay, name="replay"),
    path("campaigns/<uuid:campaign_id>/sessions/new/", tables.new_session, name="new-session"),
    path("campaigns/<uuid:campaign_id>/games/", tables.game_options, name="game-options"),
    re_path(f"^{ADDRESS}$", pictures.portrait, name="portrait"),
]
