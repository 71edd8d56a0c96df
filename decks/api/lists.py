from collections.abc import Callable
from uuid import UUID

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns import access
from campaigns.access import Actor
from campaigns.models import Campaign
from campaigns.web.parsers import FileBody
from campaigns.web.views import ServiceView
from decks.lists.names import Catalogue
from decks.lists.reading import read_file, read_list
from decks.lists.tally import DeckList
from decks.serializers.lists import ListQuery, ListTextSerializer
from decks.services import built_ins
from decks.services.lists import DeckParts, catalogue_of, parts_of


class ParsedDeck(DeckList):
    deck: DeckParts | None
    """With a `campaign`: the cards as whole tracks and loose cards, ready for `POST decks/`."""


def _parsed(actor: Actor, campaign: UUID | None, read: Callable[[Catalogue], DeckList]) -> Response:
    if campaign is None:
        found = read(catalogue_of(list(access.memberships(actor).values_list("campaign", flat=True))))
        parts = None
    else:
        access.membership(actor, campaign)
        built_ins.stock(Campaign.objects.filter(pk=campaign))
        found = read(catalogue_of([campaign]))
        parts = parts_of(campaign, found)
    return Response(ParsedDeck(found.cards, found.problems, found.title, found.notes, found.tracks, parts))


class ParseView(ServiceView):
    write_scope = "read"

    @extend_schema(request=ListTextSerializer, responses=ParsedDeck)
    def post(self, request: Request) -> Response:
        """Read a pasted deck list of up to 1,000 lines. Nothing is saved."""
        asked = self.body(ListTextSerializer)
        return _parsed(self.actor, asked.get("campaign"), lambda cards: read_list(asked["text"], cards))


class UploadView(ServiceView):
    parser_classes = [FileBody]
    write_scope = "read"

    @extend_schema(
        parameters=[ListQuery],
        request={"application/octet-stream": OpenApiTypes.BINARY},
        responses=ParsedDeck,
    )
    def post(self, request: Request) -> Response:
        """Read a deck list from a file, sent as the raw body in whatever encoding saved it."""
        query = self.query(ListQuery)
        data = request.data.get("file", b"")
        return _parsed(self.actor, query.get("campaign"), lambda cards: read_file(data, cards))
