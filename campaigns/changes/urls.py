from django.urls import URLPattern, path

from campaigns.changes import api

urlpatterns: list[URLPattern] = []
api_urlpatterns = [path("campaigns/<uuid:campaign_id>/changes/", api.Changes.as_view(), name="changes")]
