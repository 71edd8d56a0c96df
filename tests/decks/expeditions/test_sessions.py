"""Expeditions on the site: seats, child fights, records, and what can go wrong on the way."""

from uuid import UUID

import pytest

from campaigns.models import GameSession, Standing
from campaigns.play.pipeline import sitting
from characters.services.making import roll_character
from decks.expedition.rules.state import Journey
from tests.support import archives
from tests.support.expeditions import Outing, choices, decide_fight
from tests.support.processes import wait_for
from tests.support.tables import Table, run_due
from tests.support.workshop import ARENA, Workshop


def rows(person, resource, **query):
    return person.api.get(f"{resource}/", query).json()["results"]


def test_a_fight_opens_as_a_brisk_child_with_the_same_characters_and_its_end_comes_back(ann, bo):
    hero = roll_character(ann.member)
    seats = [{"user": "ann", "character": hero.pk}, bo, {"bot": "steady", "deck": "Cleric"}]
    trip = Outing.start("expedition", *seats, host=ann, pace="post")
    fight = trip.to_a_fight().snapshot(ann)
    assert (fight["game"], fight["pace"], fight["view"]["scene"]["tempo"]) == ("combat", "post", "brisk")
    assert [(seat["name"], seat["bot"]) for seat in fight["seats"][:3]] == [
        (hero.name, None),
        ("Bo", None),
        ("Cleric", "steady"),
    ]
    assert fight["seats"][0]["character"]["key"] == hero.key

    decide_fight(fight["id"], put_out=[1])
    card = trip.take_card(bo, "0/Gust")
    snapshot = trip.snapshot(ann)
    assert (snapshot["child"], snapshot["waiting_for"]) == (None, [0])
    assert [each["wounds"] for each in snapshot["view"]["heroes"]] == [0, 1, 0]
    [stop] = rows(bo, "stops")
    assert (stop["name"], stop["outcome"], stop["child_number"]) == (fight["title"], "won", 1)
    [reward] = rows(bo, "rewards", member=bo.member.pk)
    assert (reward["gained"], reward["given_up"]) == (card, "Gust")


@pytest.mark.parametrize(
    ("seat", "code"),
    [
        ({"deck": "Goblin"}, "illegal_deck"),
        ({"deck": "Nope"}, "unknown_deck"),
        ({"deck": []}, "malformed"),
        ({"team": 1}, "no_such_team"),
        ({"hat": 1}, "malformed"),
        ({"character": "bo's"}, "not_their_character"),
    ],
)
def test_a_seat_that_cannot_go_is_refused(ann, bo, seat, code):
    if "character" in seat:
        seat = {"character": roll_character(bo.member).key}
    body = {"game": "expedition", "pace": "live", "seats": [{"user": "ann", **seat}]}
    assert ann.api.post(f"campaigns/{ann.member.campaign_id}/sessions/", body).json()["code"] == code


def test_a_lobby_says_when_a_chosen_deck_has_gone(ann):
    deck = Workshop(ann).deck("Brawn", "Wind", "Grit")
    lobby = Table.start("expedition", host=ann, lobby=True)
    lobby.do(ann, "table.sit", deck=deck["key"])
    ann.api.delete(f"decks/{deck['id']}/")
    assert "Ann needs another deck" in lobby.send(ann, "table.start").json()["detail"]


def test_a_latecomer_and_a_friend_who_leaves_the_campaign_in_mid_fight_hold_nothing_up(ann, bo, cy):
    trip = Outing.start("expedition", ann, bo)
    fight = trip.to_a_fight()
    trip.do(cy, "table.join", deck="Cleric")
    assert ann.api.delete(f"campaigns/{bo.member.campaign_id}/members/bo/").status_code == 204
    decide_fight(fight.id)
    snapshot = trip.do(ann, "decline")
    assert (snapshot["view"]["phase"], snapshot["waiting_for"]) == ("fork", [0, 2])
    assert trip.go_home()["result"]["scores"] == [3, 3, 0]


def test_a_fight_that_is_called_off_goes_back_to_the_fork_and_one_that_is_left_behind_is_called_off(ann):
    trip = Outing.start("expedition", ann)
    trip.to_a_fight().end(ann)
    run_due()
    second = trip.to_a_fight()
    assert trip.go_home()["view"]["ending"] == "turned_back"
    assert second.snapshot(ann)["result"]["called_off"]
    assert not GameSession.objects.filter(result=None).exists()
    assert [each["outcome"] for each in rows(ann, "stops")] == ["called_off"]


def test_a_groups_own_encounter_is_on_the_route_and_its_words_are_not_copied_into_a_title(ann):
    shop = Workshop(ann)
    shop.fiery_deck()
    foes = [{"deck": shop.id("decks", "Goblin"), "x": 3, "y": 3}]
    shop.make("encounters", name="Our Shed", description="Mind the rake.", rows=ARENA, foes=foes)
    trip = Outing.start("expedition", ann, own_cards=True, own_encounters=True).win_a_fight()
    assert "Fireball" in choices(trip.offer(ann, "take_card"), "card")
    with sitting(UUID(trip.id)) as opened:
        opened.take(stand_before_our_own)
    [lane] = [each["value"] for each in trip.snapshot(ann)["view"]["options"] if "Our Shed" in each["title"]]
    fight = Table(trip.do(ann, "vote", choice=lane)["child"], [ann])
    assert fight.snapshot(ann)["title"] == "Stop 3"
    assert "Our Shed: Mind the rake." in [event["text"] for event in fight.events(ann)]


def stand_before_our_own(draft):
    state = Journey.on_copy_of(draft.state, draft.dice).state
    [own] = [lane for lane, stop in enumerate(state.route[2]) if stop.lair.own]
    before = next(lane for lane, stop in enumerate(state.route[1]) if own in stop.exits)
    state.trail, state.phase, state.heroes[0].pending = (0, before), "fork", ()
    draft.take((state, ()))


def test_an_export_made_in_mid_fight_plays_on_to_the_deck(ann, olga, campaign):
    trip = Outing.start("expedition", {"user": "ann", "character": roll_character(ann.member).key}, host=ann)
    trip.to_a_fight()
    copy = archives.bring_in(olga, archives.operators(campaign))
    archives.claim(olga, ann, "Ann")
    run_due()
    parent, child = copy.sessions.order_by("number")
    moved = Outing(parent.pk, [ann])
    decide_fight(child.pk)
    card = moved.take_card(
        ann, "0/" + moved.snapshot(ann)["view"]["heroes"][0]["tracks"][0]["cards"][0]["card"]["name"]
    )
    moved.go_home()
    assert [each["name"] for each in rows(ann, "cards", campaign=copy.pk, builtin=False)] == [card]
    again = archives.bring_in(ann, archives.operators(copy))
    assert (
        rows(ann, "homecomings", campaign=again.pk)[0]["deck"]
        == rows(ann, "decks", campaign=again.pk, builtin=False)[0]["id"]
    )


@pytest.mark.long
def test_bots_play_a_whole_expedition_and_its_fights_by_themselves(ann):
    trip = Outing.start("expedition", "steady", "random", host=ann, stops=6)
    run_due()
    snapshot = trip.snapshot(ann)
    assert snapshot["result"]
    assert snapshot["view"]["ending"] in ("won", "lost")
    assert not GameSession.objects.filter(result=None).exists()


@pytest.mark.long
def test_answering_awaited_offers_at_random_plays_it_to_its_end(ann, bo):
    trip = Outing.start("expedition", ann, bo, danger="grim")
    while child := trip.play(until=lambda snapshot: snapshot["child"] or snapshot["result"])["child"]:
        Table(child, [ann, bo]).play()
    assert {each.game for each in Standing.objects.all()} == {"expedition"}


@pytest.mark.long
def test_a_celery_worker_plays_the_bots_returns_each_fight_and_scores_it(scaled_server, worker):
    group = scaled_server.group("ann")
    trip = group.start("expedition", seats=[{"bot": "steady"}], stops=6, bot_delay=0)
    wait_for(lambda: group.owner.snapshot(trip)["result"], "the result")
    [homecoming] = group.owner.every("homecomings/", session=trip)
    assert homecoming["outcome"] == group.owner.snapshot(trip)["view"]["ending"]
    assert "Traceback" not in worker.log
