"""The places, people and threads that a session's openers draw on: few, since every step stores them."""

import random

from msgspec.structs import replace

from campaigns.kernel.search_terms import words_in
from campaigns.models import GameSession, Text
from campaigns.world.models import Page, PageKind
from characters.rules.setup import StoryLandmark, StorySetup
from characters.services.settings import current_setting

MOST_LANDMARKS = 8
MOST_OWN_LANDMARKS = 5
MOST_OF_A_KIND = 3
LONGEST_ABOUT = 200
LINES_READ = 300
PAGES_READ = 200


def with_subjects(setup: StorySetup, session: GameSession) -> StorySetup:
    said = _said_lately(session)
    return replace(
        setup,
        landmarks=_landmarks(session, said),
        acquaintances=tuple(_titles(session, PageKind.PERSON, said)),
        threads=tuple(_titles(session, PageKind.THREAD, said)),
    )


def _landmarks(session: GameSession, said: str) -> tuple[StoryLandmark, ...]:
    """The world's places, then those of the setting that the latest lines have named, then its others."""
    written = _titles(session, PageKind.PLACE, said)
    places = [
        StoryLandmark(
            each.name, each.about if len(each.about) <= LONGEST_ABOUT else "", _named(each.name, said)
        )
        for each in current_setting(session.campaign).book.places
        if each.name not in written
    ]
    random.Random(session.number).shuffle(places)
    own = [*(StoryLandmark(title, own=True) for title in written), *(each for each in places if each.own)]
    own = own[:MOST_OWN_LANDMARKS]
    return (*own, *(each for each in places if each not in own))[:MOST_LANDMARKS]


def _titles(session: GameSession, kind: PageKind, said: str) -> list[str]:
    """Of pages that everyone sees, with those named lately first. The cast is in the state already."""
    pages = Page.objects.filter(
        campaign=session.campaign_id, kind=kind, secret=False, figure="", settled_at=None
    )
    titles = list(pages.order_by("-pk").values_list("title", flat=True)[:PAGES_READ])
    random.Random(session.number).shuffle(titles)
    return sorted(titles, key=lambda title: not _named(title, said))[:MOST_OF_A_KIND]


def _said_lately(session: GameSession) -> str:
    lines = Text.objects.filter(
        session__campaign=session.campaign_id,
        session__game=session.game,
        public=True,
        hidden=False,
        withdrawn=False,
    )
    latest = lines.order_by("-session__number", "-number").values_list("search_terms", flat=True)
    return f" {' '.join(latest[:LINES_READ])} "


def _named(name: str, said: str) -> bool:
    terms = " ".join(word.term for word in words_in(name))
    return bool(terms) and f" {terms} " in said
