from uuid import UUID

from decks.models import Card


def card_pictures(campaign_id: UUID) -> dict[str, str]:
    """The ids of uploaded pictures by their card's name, since a game knows a card only by that."""
    own = Card.objects.filter(campaign=campaign_id).exclude(picture=None)
    return {name: str(picture) for name, picture in own.values_list("name", "picture")}
