"""A session that waits for a child session, whatever the two games are."""

import io
from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.archive.services.exporting import export
from campaigns.archive.services.importing import import_campaign
from campaigns.jobs import due
from campaigns.models import Due, GameSession, Standing
from campaigns.people.services.invitations import offer_claim
from campaigns.play.child_work import return_outcome
from tests.support import relay
from tests.support.tables import Table, run_due


@pytest.fixture(autouse=True)
def _relay(settings):
    settings.WICKED_GAMES = [*settings.WICKED_GAMES, relay.ADAPTER]


def waiting(*people, **options):
    parent = Table.start("relay", *people, **options)
    return parent, Table(parent.do(people[0], "go")["child"], people)


def bo_wins(child, ann, bo):
    """Bo has the child's first seat, and takes the whole pile."""
    for person in (ann, bo):
        child.do(person, "choose", count=3)
    child.do(bo, "take", count=3)


def only_score():
    for kind, due_id in due.claim(timezone.now()):
        kind.task(due_id)


def test_a_child_opens_with_no_lobby_and_its_parent_awaits_nobody(ann, bo):
    parent, child = waiting(ann, bo, pace="post", clock=600, bot_delay=3)
    above, below = parent.snapshot(ann), child.snapshot(ann)
    assert (above["parent"], above["waiting_for"], above["status"]) == (None, [], "playing")
    assert not {"go", "table.undo"} & {offer["type"] for offer in above["offers"]}
    assert (below["parent"], below["child"], below["title"]) == (parent.id, None, "Leg 1")
    assert (below["status"], below["pace"], below["options"]["clock"]) == ("playing", "post", 600)
    assert below["options"]["bot_delay"] == 0.7
    assert [seat["user"] for seat in below["seats"]] == ["bo", "ann"]
    assert [turn["session"] for turn in ann.api.get("me/turns/").json()["results"]] == [child.id]


def test_the_outcome_returns_once_in_the_parents_seat_numbers(ann, bo):
    parent, child = waiting(ann, bo)
    bo_wins(child, ann, bo)
    run_due()
    return_outcome.plan(child.id, session=parent.id)
    run_due()
    snapshot = parent.snapshot(ann)
    [ended] = snapshot["view"]["ended"]
    assert (ended["played"], ended["winners"], ended["beaten"]) == ([1, 0], [1], [0])
    assert (snapshot["child"], snapshot["waiting_for"]) == (None, [0])
    assert not parent.offers(ann, "table.undo")
    assert not Standing.objects.exists()


def test_a_late_copy_of_an_outcome_does_not_end_the_next_child(ann, bo):
    parent, first = waiting(ann, bo)
    bo_wins(first, ann, bo)
    run_due()
    second = parent.do(ann, "go")["child"]
    return_outcome.plan(first.id, session=parent.id)
    run_due()
    assert parent.snapshot(ann)["child"] == second != first.id


def test_a_child_that_is_ended_early_is_called_off_and_its_parent_goes_on(ann, bo):
    parent, child = waiting(ann, bo)
    child.do(ann, "choose", count=1)
    child.end(ann)
    run_due()
    assert child.snapshot(ann)["result"]["called_off"]
    assert [each["called_off"] for each in parent.snapshot(ann)["view"]["ended"]] == [True]
    assert parent.offers(ann, "go")


def test_ending_the_parent_calls_the_child_off(ann, bo):
    parent, child = waiting(ann, bo)
    child.do(ann, "choose", count=1)
    assert parent.end(ann)["child"] is None
    run_due()
    assert child.snapshot(ann)["result"]["called_off"]
    assert parent.snapshot(ann)["view"]["ended"] == []
    assert ann.api.get("me/turns/").json()["results"] == []
    assert not Due.objects.filter(session__isnull=False).exists()


def test_a_child_that_cannot_be_opened_says_why_and_leaves_no_row(ann):
    parent = Table.start("relay", ann)
    snapshot = parent.do(ann, "go")
    assert (snapshot["child"], snapshot["view"]["ended"][0]["called_off"]) == (None, True)
    assert "Pebbles takes 2 to 6 seats" in parent.events(ann)[-1]["text"]
    assert GameSession.objects.count() == 1


def test_neither_can_be_removed(ann, bo):
    for table in waiting(ann, bo):
        assert ann.api.delete(table.path).status_code == 409


def test_a_member_who_leaves_holds_up_neither_table(ann, bo, cy):
    parent, child = waiting(ann, bo, cy)
    assert bo.api.delete(f"campaigns/{bo.member.campaign_id}/members/bo/").status_code == 204
    del child.people["bo"]
    child.play()
    second = Table(parent.do(ann, "go")["child"], [ann, cy])
    assert second.snapshot(ann)["seats"][1]["vacant"]
    second.play()
    assert parent.snapshot(ann)["result"]


def test_a_change_of_pace_and_a_lent_seat_come_back_from_the_child(ann, bo):
    parent, child = waiting(ann, bo)
    child.do(ann, "table.pace", pace="post", clock=7200)
    child.do(bo, "table.hand_over", to="bot:steady")
    child.play()
    snapshot = parent.snapshot(ann)
    assert (snapshot["pace"], snapshot["options"]["clock"]) == ("post", 7200)
    assert (snapshot["seats"][1]["bot"], snapshot["seats"][1]["lent_by"]) == ("steady", bo.member.number)
    assert Table(parent.do(ann, "go")["child"]).offers(bo, "table.take_back")


def test_the_child_follows_its_parents_pace_pause_and_seats(ann, bo):
    parent, child = waiting(ann, bo)
    parent.do(ann, "table.pace", pace="post")
    parent.do(bo, "table.hand_over", to="bot:steady")
    parent.do(ann, "table.pause")
    run_due()
    snapshot = child.snapshot(ann)
    assert (snapshot["pace"], snapshot["status"], snapshot["seats"][0]["bot"]) == ("post", "paused", "steady")
    parent.do(ann, "table.resume")
    run_due()
    assert child.snapshot(ann)["status"] == "playing"


def test_a_table_of_bots_plays_its_children_by_itself(ann):
    parent = Table.start("relay", "steady", "steady", host=ann)
    while run_due(ahead=timedelta(seconds=5)):
        pass
    assert [each["called_off"] for each in parent.snapshot(ann)["view"]["ended"]] == [False, False]


@pytest.mark.parametrize("moment", ["under way", "finished", "scored", "parent ended"])
def test_an_operators_archive_plays_on_from_any_moment(campaign, ann, bo, olga, moment):
    parent, child = waiting(ann, bo, legs=1)
    if moment == "parent ended":
        parent.end(ann)
    elif moment != "under way":
        bo_wins(child, ann, bo)
    if moment == "scored":
        only_score()
    moved = import_campaign(io.BytesIO(b"".join(export(campaign.pk, whole=True))), olga.user)
    for person in (ann, bo):
        code = offer_claim(moved.owner, moved.campaign.members.get(number=person.member.number)).code
        assert person.api.post(f"invites/{code}/accept/").status_code < 300
    run_due()
    above, below = (Table(each.pk, [ann, bo]) for each in moved.campaign.sessions.order_by("number"))
    assert below.snapshot(ann)["parent"] == above.id
    if moment == "under way":
        assert above.snapshot(ann)["child"] == below.id
        bo_wins(below, ann, bo)
        run_due()
    assert below.snapshot(ann)["result"]["called_off"] == (moment == "parent ended")
    ended = above.snapshot(ann)["view"]["ended"]
    assert [each["winners"] for each in ended] == ([] if moment == "parent ended" else [[1]])


def test_a_members_archive_closes_both_tables(campaign, ann, bo, olga):
    waiting(ann, bo)
    moved = import_campaign(io.BytesIO(b"".join(export(campaign.pk, whole=False))), olga.user)
    run_due()
    for session in moved.campaign.sessions.all():
        snapshot = Table(session.pk).snapshot(olga)
        assert (snapshot["status"], snapshot["child"]) == ("finished", None)


def test_the_front_pages_list_a_child_as_a_part_of_its_parent(campaign, ann, bo):
    parent, child = waiting(ann, bo)
    front = bo.site.get(f"/campaigns/{campaign.pk}/")
    assert [(str(each.pk), each.waits) for each in front.context["page"]] == [(parent.id, True)]
    assert "Now playing: Leg 1" in front.text
    assert f'href="/sessions/{child.id}/"' in front.text
    home = bo.site.get("/").text
    assert "Leg 1, in Session 1" in home
    assert "1 game open" in home
    assert [turn["parent"] for turn in bo.api.get("me/turns/").json()["results"]] == [parent.id]
    bo_wins(child, ann, bo)
    run_due()
    assert list(bo.site.get(f"/campaigns/{campaign.pk}/").context["results"]) == []
