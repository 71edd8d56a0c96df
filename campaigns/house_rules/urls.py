from django.urls import path

from campaigns.house_rules import pages

BOOK = "campaigns/<uuid:campaign_id>/house-rules/"

urlpatterns = [
    path(BOOK, pages.rule_book, name="house_rules"),
    path(BOOK + "history/", pages.history, name="house_rule_history"),
    path(BOOK + "<int:number>/", pages.rule_page, name="house_rule"),
]
