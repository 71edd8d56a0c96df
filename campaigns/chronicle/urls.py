from django.urls import path

from campaigns.chronicle import pages, public

OWN, SHARED = "campaigns/<uuid:campaign_id>/chronicle/", "chronicles/<slug:code>/"

urlpatterns = [
    path(OWN, pages.timeline_page, name="chronicle"),
    path(OWN + "standings/", pages.standings_page, name="chronicle_standings"),
    path(OWN + "search/", pages.search_page, name="chronicle_search"),
    path(OWN + "link/", pages.change_link, name="chronicle_link"),
    path(OWN + "<int:number>/", pages.chapter_page, name="chronicle_chapter"),
    path("sessions/<uuid:session_id>/lines/<int:number>/", pages.line, name="chronicle_line"),
    path(SHARED, public.timeline_page, name="public_chronicle"),
    path(SHARED + "standings/", public.standings_page, name="public_standings"),
    path(SHARED + "<int:number>/replay/", public.replay, name="public_replay"),
    path(SHARED + "<int:number>/log/", public.own_log, name="public_log"),
    path(SHARED + "<int:number>/log/<int:part>/", public.own_log, name="public_log_part"),
]
