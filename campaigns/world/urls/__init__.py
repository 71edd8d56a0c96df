from campaigns.world.urls import chat, files, resources, wiki

urlpatterns = [*chat.urlpatterns, *files.urlpatterns, *wiki.urlpatterns]
api_urlpatterns = [
    *chat.api_urlpatterns,
    *files.api_urlpatterns,
    *wiki.api_urlpatterns,
    *resources.api_urlpatterns,
]
