from campaigns.world.urls import files, resources, wiki

urlpatterns = [*files.urlpatterns, *wiki.urlpatterns]
api_urlpatterns = [*files.api_urlpatterns, *wiki.api_urlpatterns, *resources.api_urlpatterns]
