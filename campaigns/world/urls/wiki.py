from django.urls import path

from campaigns.world.api import previously, spoken
from campaigns.world.pages import browsing, editing, reading

CAMPAIGN, PAGE = "campaigns/<uuid:campaign_id>/", "pages/<int:page_id>/"

urlpatterns = [
    path(CAMPAIGN + "world/", browsing.world, name="world"),
    # The one search is at the address that the chronicle's own had.
    path(CAMPAIGN + "chronicle/search/", browsing.search_results, name="chronicle_search"),
    path(CAMPAIGN + "world/new/", editing.new_page, name="new_page"),
    path(CAMPAIGN + "story-so-far/", browsing.story_so_far, name="story_so_far"),
    path(PAGE, reading.page_view, name="page"),
    path(PAGE + "edit/", editing.edit_page, name="edit_page"),
    path(PAGE + "history/", reading.history, name="page_history"),
    path(PAGE + "mentions/", reading.all_mentions, name="page_mentions"),
]
api_urlpatterns = [
    path("sessions/<uuid:session_id>/previously/", previously.PreviouslyView.as_view(), name="previously"),
    path(CAMPAIGN + "story-so-far/", previously.StorySoFarView.as_view(), name="story-so-far"),
    path(CAMPAIGN + "pages/names/", spoken.NamesView.as_view(), name="page-names"),
]
