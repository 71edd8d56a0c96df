from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import mixins, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from boards.models import AdoptedNote, Proposal
from boards.serializers import AdoptedNoteSerializer, NoteAdoptionSerializer
from boards.services import adopting
from campaigns import access
from campaigns.kernel.refusal import or_404
from campaigns.web.resources import InCampaign


class AdoptedNoteViewSet(InCampaign, mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet[Any]):
    """Notes that the campaign's board games start with. Whoever adopted one, or an owner, may drop it."""

    queryset = AdoptedNote.objects.all()
    serializer_class = AdoptedNoteSerializer
    write_scope = "play"

    @extend_schema(request=NoteAdoptionSerializer, responses=dict.fromkeys((200, 201), AdoptedNoteSerializer))
    def create(self, request: Request) -> Response:
        """Adopt a note that a table passed, with its latest punishment. One adopted already answers 200."""
        named = self.body(NoteAdoptionSerializer)
        if "session" in named:
            session, _ = access.session_of(self.actor, named["session"])
            proposal = adopting.proposal_behind(session.pk, named["note"])
        else:
            visible = access.visible(self.actor, Proposal.objects.all(), "session__campaign")
            proposal = or_404(visible.filter(pk=named["proposal"]).first())
        note, new = adopting.adopt(access.membership(self.actor, proposal.session.campaign_id), proposal)
        return Response(AdoptedNoteSerializer(note).data, 201 if new else 200)

    def perform_destroy(self, instance: AdoptedNote) -> None:
        adopting.drop(self.member_in(instance.campaign), instance)
