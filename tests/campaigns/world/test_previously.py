from django.test import Client
from django.utils import timezone

from campaigns.chronicle.services.endings import change_ending
from campaigns.models import GameSession, Result
from campaigns.world.services import previously
from campaigns.world.services.pages import write_page
from campaigns.world.services.threads import settle
from characters.services.making import roll_character
from tests.support.rows import bulk_session


def finished(me, *lines, cliffhanger=None, called_off=False):
    session, now = bulk_session(me.campaign, *lines), timezone.now()
    GameSession.objects.filter(pk=session.pk).update(status="finished", finished_at=now)
    Result.objects.create(session=session, seq=1, created_at=now, called_off=called_off)
    change_ending(me, session, cliffhanger=cliffhanger)
    return session


def test_a_session_opens_with_the_last_cliffhanger_before_it_and_the_threads_that_all_can_see(campaign, bo):
    def opening(session):
        told = bo.api.get(f"sessions/{session.pk}/previously/").json()
        return told["chapter"] and told["chapter"]["cliffhanger"], [each["title"] for each in told["threads"]]

    first = finished(bo.member, cliffhanger="A knock")
    race = finished(bo.member)
    finished(bo.member, cliffhanger="Never happened", called_off=True)
    fourth = finished(bo.member, cliffhanger="Another knock")
    write_page(bo.member, None, title="Who knocks?", kind="thread")
    write_page(bo.member, None, title="It is me", kind="thread", secret=True)
    settle(bo.member, write_page(bo.member, None, title="A debt", kind="thread"), "Paid")
    assert opening(first) == (None, ["Who knocks?"])
    assert opening(race)[0] == opening(fourth)[0] == "A knock"

    fifth, fight = bulk_session(campaign), bulk_session(campaign)
    GameSession.objects.filter(pk=fight.pk).update(parent=fifth, child_number=1)
    assert opening(fifth)[0] == "Another knock"
    assert opening(fight) == (None, [])


def test_a_newcomer_is_led_to_the_story_so_far_once_there_is_one(campaign, ann, monkeypatch):
    def joins(name):
        code = ann.api.post(f"campaigns/{campaign.pk}/invites/").json()["code"]
        return Client().post(f"/join/{code}/", {"name": name}, follow=True)

    monkeypatch.setattr(previously, "TOLD_IN_FULL", 1)
    assert joins("Early").redirect_chain[-1][0] == campaign.get_absolute_url()
    for title, secret in (("Mr Grub", False), ("The Mill", False), ("The Cellar", True), ("Unsaid", False)):
        write_page(ann.member, None, title=title, kind="place", secret=secret)
    finished(ann.member, "Mr Grub is at the mill", cliffhanger="The wheel turns")
    last = finished(ann.member, "The mill! The cellar!", cliffhanger="It stops")
    hero, _ = roll_character(ann.member), roll_character(ann.member)
    last.seats.create(number=0, member=ann.member, choices={"character": hero.key})
    page = joins("Late")
    assert page.redirect_chain[-1][0] == f"/campaigns/{campaign.pk}/story-so-far/"
    assert "The wheel turns" in page.text and "It stops" in page.text

    story = ann.api.get(f"campaigns/{campaign.pk}/story-so-far/").json()
    assert [each["title"] for each in story["party"]] == [hero.name]
    assert [each["title"] for each in story["names"]] == ["The Mill", "Mr Grub"]
    assert [each["cliffhanger"] for each in story["earlier"] + story["chapters"]] == [
        "The wheel turns",
        "It stops",
    ]
