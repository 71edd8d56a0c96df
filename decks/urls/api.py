from django.urls import path
from rest_framework.routers import SimpleRouter

from decks.api import cards, deck_rules, decks, encounters, lists, records, trials

router = SimpleRouter()
router.register("cards", cards.CardViewSet)
router.register("tracks", cards.TrackViewSet)
router.register("decks", decks.DeckViewSet)
router.register("encounters", encounters.EncounterViewSet)
router.register("deck-tests", trials.DeckTestViewSet)
router.register("hits", records.HitViewSet)
router.register("bouts", records.BoutViewSet)

urlpatterns = [
    path("decks/parse/", lists.ParseView.as_view(), name="deck-parse"),
    path("decks/upload/", lists.UploadView.as_view(), name="deck-upload"),
    path("campaigns/<uuid:campaign_id>/deck-rules/", deck_rules.DeckRulesView.as_view(), name="deck-rules"),
    *router.urls,
]
