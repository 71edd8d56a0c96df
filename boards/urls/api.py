from django.urls import path
from rest_framework.routers import SimpleRouter

from boards.api import adopted, advice, records

router = SimpleRouter()
router.register("proposals", records.ProposalViewSet)
router.register("punishments", records.PunishmentViewSet)
router.register("clears", records.ClearViewSet)
router.register("violations", records.ViolationViewSet)
router.register("votes", records.VoteViewSet)
router.register("finishes", records.FinishViewSet)
router.register("adopted-notes", adopted.AdoptedNoteViewSet)

BOARD = "sessions/<uuid:session_id>/board/"

urlpatterns = [
    path(BOARD + "reach/", advice.ReachView.as_view(), name="board-reach"),
    path(BOARD + "composer/", advice.ComposerView.as_view(), name="board-composer"),
    path(BOARD + "preview/", advice.PreviewView.as_view(), name="board-preview"),
    path(BOARD + "adoption/", advice.AdoptionView.as_view(), name="board-adoption"),
    *router.urls,
]
