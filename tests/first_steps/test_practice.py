import pytest
from django.test import Client

from campaigns.first_steps.models import Practice
from campaigns.models import Campaign, GameSession, Invite, Placing, User
from campaigns.people.services import membership
from characters.models import Character, Entry
from characters.services.making import roll_character
from characters.services.sheets import sheet_of
from tests.support.archives import bring_in, operators
from tests.support.cast import Person, user_called
from tests.support.client import PASSWORD
from tests.support.newcomer import Newcomer
from tests.support.tables import Table

pytestmark = pytest.mark.django_db
GAMES = ["story", "board", "combat", "expedition"]


@pytest.mark.parametrize("game", GAMES)
def test_one_press_makes_a_guest_whose_move_it_is(game):
    me = Newcomer(game)
    snapshot = me.table.snapshot(me)
    assert me.user.is_guest
    assert (snapshot["game"], snapshot["status"]) == (game, "playing")
    assert any(offer["awaited"] for offer in snapshot["offers"])
    assert all(seat["bot"] for seat in snapshot["seats"][1:])


def test_pressing_again_finds_the_same_campaign_and_the_same_table():
    me = Newcomer("story")
    assert me.play_now("story").id == me.table.id
    assert me.play_now("board").id != me.table.id
    assert (User.objects.count(), Campaign.objects.count()) == (1, 1)


def test_a_deleted_practice_campaign_is_made_afresh():
    me = Newcomer("board")
    Campaign.objects.get().delete()
    assert me.play_now("board").id != me.table.id
    assert Practice.objects.get().user == me.user


def test_a_server_by_invitation_offers_strangers_no_practice(client, settings):
    assert client.get("/").content.count(b'action="/play/') == len(GAMES) + 1
    settings.WICKED_SIGNUP = "invite"
    assert b"Play now" not in client.get("/").content
    assert client.post("/play/board/").status_code == 403
    assert not User.objects.exists()
    client.force_login(User.objects.create_user("ann"))
    assert client.get("/").content.count(b'action="/play/') == len(GAMES)
    assert client.post("/play/board/").status_code == 302


def test_neither_a_link_nor_an_unknown_game_makes_a_guest(client):
    assert client.get("/play/board/").status_code == 405
    assert client.post("/play/chess/").status_code == 404
    assert not User.objects.exists()


def test_guests_count_against_the_limit_on_sign_ups(settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip"}
    statuses = [Client(REMOTE_ADDR="127.0.0.9").post("/play/combat/").status_code for _ in range(2)]
    assert statuses == [302, 429]


def test_understudies_take_turn_about_with_the_newcomer_and_see_the_story_out(hasty):
    me = Newcomer("story")
    assert me.awaited()["type"] == "declare"
    while (offer := me.awaited())["type"] != "declare" or me.table.snapshot(me)["view"]["turns"] < 2:
        me.answer(offer)
    view = me.table.snapshot(me)["view"]
    assert [player["turns"] for player in view["players"]] == [1, 1, 0]
    assert Entry.objects.filter(kind="question", seat__gt=0).count() == 3
    me.table.end(me)
    while offer := me.awaited():
        me.answer(offer)
    assert [bool(each.member) for each in Placing.objects.order_by("seat")] == [True, False, False]
    assert me.play_now("story").id != me.table.id
    assert Character.objects.count() == 1


def test_practice_leaves_the_newcomer_one_character_and_gives_their_friends_no_credit(hasty):
    me = Newcomer("story")
    me.table.end(me)
    while offer := me.awaited():
        me.answer(offer)
    campaign = Campaign.objects.get()
    me.member = campaign.members.get()
    for name in ("bo", "cy"):
        membership.admit(campaign, user_called(name), "player")
    bo, cy = Person("bo", campaign), Person("cy", campaign)
    assert [each.name for each in me.member.characters.all()] == ["Johnny Orthogonal"]

    table = Table.start("story", me, bo, cy)
    mine, *theirs = table.snapshot(me)["view"]["players"]
    assert mine["name"] == "Johnny Orthogonal"
    assert [each["credit"] for each in theirs] == [0, 0]

    table.play(lambda snapshot: snapshot["view"]["turns"])
    table.end(me)
    table.play()
    late = roll_character(membership.admit(campaign, user_called("di"), "player"))
    assert sheet_of(late).credit == 7


def test_a_practice_story_under_way_survives_export_and_import(olga):
    me = Newcomer("story")
    copy = bring_in(olga, operators(me.user.memberships.get().campaign))
    players = Table(copy.sessions.get().pk).snapshot(olga)["view"]["players"]
    assert [each["name"] for each in players] == ["Johnny Orthogonal", "Dame Foucault", "Sergeant Whybert"]


def test_the_api_cannot_seat_an_understudy():
    me = Newcomer("story")
    seats = [{"user": me.user.username}, {"bot": "understudy"}, {"bot": "understudy"}]
    reply = me.api.post(f"campaigns/{Campaign.objects.get().pk}/sessions/", {"game": "story", "seats": seats})
    assert reply.status_code == 422
    assert GameSession.objects.count() == 1


def test_the_api_opens_the_same_practice_table_as_the_button():
    me = Newcomer("board")
    snapshot = me.api.post("practice/board/").json()
    assert (snapshot["id"], snapshot["waiting_for"]) == (me.table.id, snapshot["you"])
    assert me.api.post("practice/chess/").status_code == 404


def test_a_newcomer_is_asked_their_name_when_friends_invite_them(campaign):
    me, link = Newcomer("board"), Invite.objects.create(campaign=campaign).get_absolute_url()
    assert "What do your friends call you?" in me.browser.get(link).text
    assert me.browser.post(link, {"name": "Una"}).url == campaign.get_absolute_url()
    assert [each.name for each in me.user.memberships.all()] == ["Una", "Una"]


@pytest.mark.parametrize(("given", "name"), [("", "una"), ("Una B", "Una B")])
def test_a_newcomer_who_signs_up_keeps_their_table_under_a_name_of_their_own(given, name):
    me = Newcomer("board")
    form = {"username": "una", "password": PASSWORD, "name": given}
    me.browser.post(me.browser.get("/accounts/signup/").url, form)
    assert me.table.snapshot(me)["seats"][0]["name"] == name
