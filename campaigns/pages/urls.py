from django.urls import include, path

from campaigns.pages import front

urlpatterns = [
    path("", front.home, name="home"),
    path("rules/", front.rulebooks, name="rulebooks"),
    path("campaigns/<uuid:campaign_id>/", front.campaign_front, name="campaign"),
    path("", include("campaigns.people.pages.urls")),
]
