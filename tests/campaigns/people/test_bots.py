"""Bot accounts."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from campaigns.models import Campaign, User
from campaigns.people.services import accounts
from tests.support.archives import bring_in, operators, table_at
from tests.support.cast import Api
from tests.support.tables import Table, run_due


def as_player(reply):
    assert reply.status_code == 201, reply.content
    made = reply.json()
    user = User.objects.get(username=made["username"])
    api = Api(HTTP_AUTHORIZATION=f"Bearer {made['token']}")
    return SimpleNamespace(user=user, member=user.memberships.get(), api=api, number=made["number"])


@pytest.fixture
def here(campaign):
    return f"campaigns/{campaign.pk}"


@pytest.fixture
def bot(ann, here):
    return as_player(ann.api.post(f"{here}/bots/", {"name": "Clanker"}))


def refusal(reply):
    return reply.status_code, reply.json()["code"]


def test_a_bot_is_marked_plays_and_is_not_asked_about_an_undo_or_a_skip(ann, bo, bot, here):
    members = ann.api.get(f"{here}/members/").json()["results"]
    assert [(each["name"], each["role"]) for each in members if each["is_bot"]] == [("Clanker", "player")]
    table = Table.start("pebbles", ann, bo, bot)
    assert [seat["is_bot"] for seat in table.snapshot(bo)["seats"]] == [False, False, True]
    assert [turn["session"] for turn in bot.api.get("me/turns/").json()["results"]] == [table.id]
    for player in (ann, bot):
        table.do(player, "choose", count=1)
    assert not table.offers(bot, "table.skip")
    assert table.do(ann, "table.skip")["waiting_for"] == [0]

    table.do(ann, "grab")
    assert table.do(ann, "table.undo")["table"]["undo"]["needed"] == [2]
    assert not table.offers(bot, "table.consent")
    assert table.do(bo, "table.consent", agree=True)["view"]["pile"] == 12


def test_a_house_rule_does_not_wait_for_a_bot_and_it_has_no_evenings(house, ann, bot, here):
    proposal = house.propose(ann)
    assert house.vote(bot, proposal, "nay", status=403)["code"] == "people_only"
    assert house.decide(proposal)["status"] == "passed"
    plan = {"starts_at": timezone.now() + timedelta(days=7)}
    assert refusal(bot.api.post(f"{here}/evenings/", plan)) == (403, "people_only")
    evening = ann.api.post(f"{here}/evenings/", plan).json()["id"]
    answer = bot.api.put(f"{here}/evenings/{evening}/attendance/", {"coming": "yes"})
    assert refusal(answer) == (403, "people_only")


def test_a_bot_has_no_way_out_of_its_campaign_and_none_to_own_it(ann, bot, here):
    other = ann.api.post("campaigns/", {"name": "Elsewhere"}).json()["id"]
    code = ann.api.post(f"campaigns/{other}/invites/").json()["code"]
    for path in (
        "campaigns/",
        "tokens/",
        f"invites/{code}/accept/",
        "me/device-link/",
        "demo/",
        "practice/board/",
    ):
        assert bot.api.post(path, {"name": "More"}).status_code == 403, path
    assert not bot.user.has_usable_password()
    with pytest.raises(CommandError, match="is a bot"):
        call_command("reset_link", bot.user.username)
    for reply in (
        ann.api.patch(f"{here}/members/{bot.user.username}/", {"role": "owner"}),
        ann.api.post(f"{here}/hand-on/", {"to": bot.user.username}),
        ann.api.post(f"{here}/claims/", {"member": bot.number}),
    ):
        assert refusal(reply) == (422, "not_for_a_bot")

    alone = as_player(ann.api.post(f"campaigns/{other}/bots/", {"name": "Heir"}))
    accounts.delete_account(ann.user)
    assert not Campaign.objects.filter(pk=other).exists()
    assert not User.objects.filter(pk=alone.user.pk).exists()


def test_a_token_ends_when_it_is_replaced_or_the_bot_or_the_owner_who_saw_it_goes(ann, bo, bot, here):
    renew = f"{here}/bots/{bot.number}/token/"
    again = as_player(ann.api.post(renew))
    assert [each.api.get("me/").status_code for each in (bot, again)] == [401, 200]
    assert ann.api.post(f"{here}/bots/{bo.member.number}/token/").status_code == 404

    ann.api.delete(f"{here}/members/{bot.user.username}/")
    assert again.api.get("me/").status_code == 401
    assert not User.objects.filter(pk=bot.user.pk).exists()
    back = as_player(ann.api.post(renew))
    assert back.api.get(f"{here}/").status_code == 200

    ann.api.post(f"{here}/hand-on/", {"to": "bo"})
    bo.api.delete(f"{here}/members/ann/")
    assert back.api.get("me/").status_code == 401
    assert "Needs a new token" in bo.site.get(f"/{here}/members/").text


def test_names_are_checked_and_bots_are_counted(ann, bot, here, settings, monkeypatch):
    assert ann.api.post(f"{here}/bots/", {"name": "\u200b"}).status_code == 400
    assert as_player(ann.api.post(f"{here}/bots/", {"name": "Bo"})).member.name == "Bo 2"
    settings.WICKED_RATE_LIMITS = True
    monkeypatch.setattr("campaigns.people.services.bots.MOST_BOTS", 2)
    assert refusal(ann.api.post(f"{here}/bots/", {"name": "Third"})) == (409, "too_many_bots")


def test_an_imported_bot_is_still_one_and_plays_on_once_it_has_a_token(campaign, ann, olga, bot):
    Table.start("pebbles", bot, "steady", host=ann)
    copy = bring_in(olga, operators(campaign))
    assert "Clanker" not in olga.site.get(f"/campaigns/{copy.pk}/gather/").text
    again = as_player(olga.api.post(f"campaigns/{copy.pk}/bots/{bot.number}/token/"))
    run_due()
    snapshot = table_at(copy, 1, again).do(again, "choose", count=2)
    assert (snapshot["status"], snapshot["seats"][0]["is_bot"]) == ("playing", True)
