from django.urls import URLPattern, URLResolver, include, path

from campaigns.api.openapi import views

urlpatterns: list[URLPattern | URLResolver] = [
    path("schema/", views.SchemaView.as_view(), name="schema"),
    path("docs/", views.docs, name="docs"),
    path("", include("campaigns.people.api.urls")),
]
