"""The places that a session suggests for its scenes."""

import random

from campaigns.kernel.search_terms import words_in
from campaigns.models import GameSession, Text
from characters.rules.setup import StoryLandmark
from characters.services.settings import current_setting

MOST_LANDMARKS = 8
"""Every step stores them, so a session takes only a few."""
MOST_VISITED = 5
LONGEST_ABOUT = 200
LINES_READ = 300


def landmarks_for(session: GameSession) -> tuple[StoryLandmark, ...]:
    """Some that the campaign's latest lines have named, and then others of the setting's."""
    lines = Text.objects.filter(
        session__campaign=session.campaign_id,
        session__game=session.game,
        public=True,
        hidden=False,
        withdrawn=False,
    )
    latest = lines.order_by("-session__number", "-number").values_list("search_terms", flat=True)
    said = f" {' '.join(latest[:LINES_READ])} "
    places = [
        StoryLandmark(
            each.name, each.about if len(each.about) <= LONGEST_ABOUT else "", _named(each.name, said)
        )
        for each in current_setting(session.campaign).book.places
    ]
    random.Random(session.number).shuffle(places)
    visited = [each for each in places if each.own][:MOST_VISITED]
    return (*visited, *(each for each in places if each not in visited))[:MOST_LANDMARKS]


def _named(place: str, said: str) -> bool:
    terms = " ".join(word.term for word in words_in(place))
    return bool(terms) and f" {terms} " in said
