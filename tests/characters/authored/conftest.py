import pytest
from django.utils import timezone

from campaigns.models import GameSession
from characters.lore.rolling import CharacterDraft
from characters.services.making import make_character


@pytest.fixture
def session(ann):
    now = timezone.now()
    return GameSession.objects.create(
        campaign=ann.member.campaign, number=1, game="story", host=ann.member, created_at=now, updated_at=now
    )


@pytest.fixture
def eugene(bo):
    """Bo's character."""
    draft = CharacterDraft(
        name="Eugene Nah",
        race="Gnork",
        character_class="Werewolf",
        ranks={"flabby": 1, "clumsy": 5, "yucky": 3, "silly": 4, "squeamish": 2},
        own_drawback="Haggles upwards",
    )
    return make_character(bo.member, draft)
