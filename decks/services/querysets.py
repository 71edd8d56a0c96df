"""Rows with all that it takes to turn them into the rules' values, in a fixed number of queries."""

from django.db.models import Prefetch, QuerySet
from msgspec.structs import replace

from campaigns.models import Campaign
from decks.building.plans import DeckLimits
from decks.models import Deck, DeckCard, DeckRules, Encounter, Track, TrackCard


def tracks() -> QuerySet[Track]:
    return Track.objects.prefetch_related(Prefetch("cards", TrackCard.objects.select_related("card")))


def decks() -> QuerySet[Deck]:
    return Deck.objects.select_related("campaign__deck_rules", "character").prefetch_related(
        Prefetch("track_entries__track", tracks()),
        Prefetch("loose_cards", DeckCard.objects.select_related("card")),
    )


def encounters() -> QuerySet[Encounter]:
    return Encounter.objects.prefetch_related(Prefetch("foes__deck", decks()))


def limits_of(campaign: Campaign) -> DeckLimits:
    try:
        return campaign.deck_rules.limits
    except DeckRules.DoesNotExist:
        return DeckLimits()


def limits_for(deck: Deck) -> DeckLimits:
    # An owner who changes the size of decks does not take away the presets.
    allowed = DeckLimits() if deck.builtin else limits_of(deck.campaign)
    if earned := deck.expedition_tracks:
        least, most = min(allowed.least_tracks, earned), max(allowed.most_tracks, earned)
        return replace(allowed, least_tracks=least, most_tracks=most)
    return allowed
