import io
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db.models import F
from django.utils import timezone

from boards.models import Proposal
from campaigns.chronicle.models import PublicLink, Recap
from campaigns.chronicle.services.endings import latest_cliffhanger
from campaigns.first_steps.models import Showcase
from campaigns.house_rules.models import HouseRule
from campaigns.models import Campaign, Due, GameSession, Member, Placing, Step, User
from campaigns.world.services.threads import threads_about
from characters.models import CanonFact, LevelDown, Npc
from characters.services.world_pages import page_of
from decks.expedition.models import Homecoming
from tests.support.cast import make_campaign

pytestmark = pytest.mark.django_db


def test_the_demo_leaves_a_month_of_history_that_a_stranger_can_read(client):
    assert b"Read their chronicle" not in client.get("/").content
    call_command("demo", stdout=io.StringIO())
    steps = Step.objects.count()
    call_command("demo", stdout=io.StringIO())
    assert (Campaign.objects.count(), Step.objects.count()) == (1, steps)

    played = list(GameSession.objects.filter(result__isnull=False, parent=None).order_by("number"))
    assert [each.game for each in played] == ["story", "board", "combat", "story", "expedition"]
    assert [round((timezone.now() - each.started_at) / timedelta(weeks=1)) for each in played] == [
        4,
        3,
        2,
        1,
        0,
    ]
    assert played[0].children.get().seats.get(member=None).name == "King"
    assert Placing.objects.filter(result__session=played[2], member__isnull=False, won=True).count() == 3
    assert Npc.objects.get(session=played[3]).name == "The Under-Registrar of Plummets"
    assert {each.character.name for each in LevelDown.objects.all()} == {"Steady Laszlo", "Viewport Nah"}
    assert CanonFact.objects.count() == 6
    assert Proposal.objects.filter(verdicts__passed=True).count() >= 3
    assert HouseRule.objects.filter(status="in_force").count() == 2
    assert Recap.objects.count() == 9
    registrar = page_of(Npc.objects.get(session=played[3]))
    [thread] = threads_about(registrar.campaign.members.first(), registrar)
    assert "my aunt" in thread.title and "my intended" in registrar.body
    assert "in the heel" in latest_cliffhanger(registrar.campaign_id).words
    assert played[4].children.count() >= 2
    assert Homecoming.objects.filter(session=played[4], deck__character=F("character")).count() == 2
    assert not Due.objects.filter(session__isnull=False).exists()
    assert not any(user.is_active or user.has_usable_password() or user.email for user in User.objects.all())

    chronicle = PublicLink.objects.get().get_absolute_url()
    assert f'href="{chronicle}"' in client.get("/").text
    assert "The Other Shoe" in client.get(chronicle).text
    assert "Season 1 · 4 games" in client.get(f"{chronicle}standings/").text
    script = client.get(f"{chronicle}1/log/", follow=True).text
    assert "Overcast, becoming leather." in script and "a fight with King. At stake:" in script


def test_a_visitor_steps_in_once_and_only_to_watch(client, settings):
    assert client.post("/demo/").status_code == 404
    assert not User.objects.exists()
    campaign = Showcase.objects.create(campaign=make_campaign("Demo")).campaign
    settings.WICKED_SIGNUP = "invite"
    assert client.post("/demo/").status_code == 403
    settings.WICKED_SIGNUP = "open"
    assert [client.post("/demo/").url for _ in range(2)] == [campaign.get_absolute_url()] * 2
    assert Member.objects.get(user__is_guest=True).role == "spectator"
