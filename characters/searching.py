"""Canon in the search. Characters and NPCs are found by their pages."""

from django.db.models import F
from django.urls import reverse

from campaigns.declarations.search import Shown, Source
from characters.models import CanonFact


def _fact(fact: CanonFact) -> Shown:
    url = reverse("canon", args=[fact.campaign_id])
    return Shown("Canon", url, "Canon", author=fact.author, session=fact.session_id)


SOURCES = [
    Source(
        "canon",
        "Canon",
        lambda me: (
            CanonFact.objects.filter(campaign=me.campaign_id)
            .select_related("author")
            .annotate(words=F("text"))
        ),
        _fact,
        order=30,
    )
]
