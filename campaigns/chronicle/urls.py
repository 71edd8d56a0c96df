from django.urls import path
from rest_framework.routers import SimpleRouter

from campaigns.chronicle.api import endings, seasons
from campaigns.chronicle.api import members as members_api
from campaigns.chronicle.api import public as public_api
from campaigns.chronicle.pages import members, public, standings

CAMPAIGN, SHARED = "campaigns/<uuid:campaign_id>/", "chronicles/<slug:code>/"
OWN = CAMPAIGN + "chronicle/"

urlpatterns = [
    path(OWN, members.timeline_page, name="chronicle"),
    path(OWN + "standings/", standings.standings_page, name="chronicle_standings"),
    path(OWN + "link/", members.change_link, name="chronicle_link"),
    path(OWN + "<int:number>/", members.chapter_page, name="chronicle_chapter"),
    path("sessions/<uuid:session_id>/lines/<int:number>/", members.line, name="chronicle_line"),
    path(SHARED, public.timeline_page, name="public_chronicle"),
    path(SHARED + "standings/", public.standings_page, name="public_standings"),
    path(SHARED + "<int:number>/replay/", public.replay, name="public_replay"),
    path(SHARED + "<int:number>/log/", public.own_log, name="public_log"),
    path(SHARED + "<int:number>/log/<int:part>/", public.own_log, name="public_log_part"),
]

router = SimpleRouter()
router.register("recaps", members_api.RecapViewSet)
router.register("seasons", seasons.SeasonViewSet)
api_urlpatterns = [
    path(OWN, members_api.TimelineView.as_view(), name="chronicle"),
    path(OWN + "standings/", members_api.StandingsView.as_view(), name="chronicle-standings"),
    path(CAMPAIGN + "search/", members_api.SearchView.as_view(), name="search"),
    path("sessions/<uuid:session_id>/ending/", endings.EndingView.as_view(), name="session-ending"),
    path(CAMPAIGN + "public-link/", members_api.PublicLinkView.as_view(), name="public-link"),
    path(SHARED + "<int:number>/", public_api.PublicSnapshotView.as_view(), name="public-session"),
    path(SHARED + "<int:number>/events/", public_api.PublicEventsView.as_view(), name="public-events"),
    *router.urls,
]
