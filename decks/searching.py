from typing import Any

from django.db.models import QuerySet, TextField, Value
from django.db.models.functions import Concat

from campaigns.declarations.search import Shown, Source
from campaigns.models import Member
from decks.models import Card


def _cards(member: Member) -> QuerySet[Any]:
    words = Concat("name", Value("\n"), "description", output_field=TextField())
    return Card.objects.filter(campaign=member.campaign_id).only("campaign", "name").annotate(words=words)


SOURCES = [
    Source("card", "Cards", _cards, lambda card: Shown(card.name, card.get_absolute_url(), "Card"), order=40)
]
