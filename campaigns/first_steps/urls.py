from django.urls import path

from campaigns.first_steps import pages

urlpatterns = [
    path("play/<slug:game>/", pages.play_now, name="play_now"),
    path("demo/", pages.visit_demo, name="visit_demo"),
]
