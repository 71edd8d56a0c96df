from django.urls import path, re_path

from campaigns.pages import front, pictures, tables

PICTURES = r"^pictures/(?P<edition>[0-9a-f]{4})/"
LOOK = (
    r"(?P<side>people|monsters)/(?P<body>[a-z]+)-(?P<race_seed>[0-9a-f]{3})"
    r"/(?P<outfit>[a-z]+)-(?P<class_seed>[0-9a-f]{3})/(?P<seed>[0-9a-f]{6})"
)

urlpatterns = [
    path("", front.home, name="home"),
    path("rules/", front.rulebooks, name="rulebooks"),
    path("campaigns/<uuid:campaign_id>/", front.campaign_front, name="campaign"),
    path("sessions/<uuid:session_id>/", tables.table, name="table"),
    path("sessions/<uuid:session_id>/replay/", tables.replay, name="replay"),
    path("campaigns/<uuid:campaign_id>/sessions/new/", tables.new_session, name="new-session"),
    path("campaigns/<uuid:campaign_id>/games/", tables.game_options, name="game-options"),
    re_path(rf"{PICTURES}{LOOK}\.svg$", pictures.portrait, name="portrait"),
]
