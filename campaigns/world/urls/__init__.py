from campaigns.world.urls import resources, wiki

urlpatterns = wiki.urlpatterns
api_urlpatterns = [*wiki.api_urlpatterns, *resources.api_urlpatterns]
