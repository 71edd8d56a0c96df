"""Votes, fights, friends who come and go, and the ways in which an expedition ends."""

from campaigns.kernel import Joined, Left, Returned
from decks.rules.setup import opening
from tests.decks.expeditions.trail_talk import recruit, set_out

THREE = ("Fighter", "Rogue", "Cleric")


def test_the_most_votes_win_and_a_vote_can_be_changed_until_the_last_is_in():
    trip = set_out("fight|camp", party=THREE)
    trip.ann.votes(0)
    trip.bo.votes(0)
    trip.bo.votes(1)
    assert trip.asked == ["cy"]
    trip.cy.votes(1)
    assert trip.state.stop.kind == "camp"


def test_a_coin_settles_a_tie_between_the_leading_ways():
    trip = set_out("fight|camp|obstacle", party=THREE[:2])
    trip.ann.votes(2)
    trip.bo.votes(1)
    assert trip.log[-1].startswith("Nobody can agree, so a coin decides. Stop 1: A Dry Spot.")


def test_companions_go_where_the_people_vote():
    trip = set_out("fight|camp", party=["Fighter", recruit("Rogue", bot=True), recruit("Cleric", bot=True)])
    assert trip.asked == ["ann"]
    trip.ann.votes(1)
    assert trip.asked == ["ann", "bo", "cy"]


def test_a_hero_who_is_put_out_draws_a_wound_in_the_next_fight_and_no_more_cards():
    trip = set_out("fight", "fight", party=THREE[:2])
    trip.go().fought(put_out=[trip.bo]).decline_all().go()
    ann, bo, *_ = opening(trip.fight).scene.characters
    assert (ann.unseen.count("Wound"), bo.unseen.count("Wound")) == (0, 1)
    assert (len(bo.unseen), bo.draw, bo.luck) == (16, 3, 3)


def test_a_lost_fight_ends_it_with_a_scar_for_each_character_who_was_put_out():
    trip = set_out("fight", party=["Fighter", "Rogue", recruit("Cleric", character=False)])
    trip.go().fought(won=False)
    assert trip.asked == ["ann", "bo"]
    trip.ann.does("scar", text="Bows to geese")
    trip.stay_silent(1)
    assert trip.log[-3:] == [
        "Ann comes home with a scar: Bows to geese",
        "Bo comes home with a scar: Checks behind every door, ever since “The Ornamental Pond”",
        "The party is carried home after 1 of 2 stops. Everyone keeps what they picked.",
    ]
    assert trip.game.score(trip.state).winners == ()


def test_beating_the_boss_wins_for_everybody_and_still_scars_the_fallen():
    trip = set_out("elite", "camp", party=THREE[:2])
    trip.go().fought().decline_all().go().decline_all().go().fought(put_out=[trip.bo]).decline_all()
    assert (trip.asked, trip.bo.may, trip.bo.wounds) == (["bo"], ["scar"], 0)
    trip.end()
    score = trip.game.score(trip.state)
    assert (score.winners, score.scores, bool(trip.bo.scar)) == ((0, 1), (22, 22), True)


def test_a_fight_that_is_called_off_leads_back_to_the_fork_and_the_third_leads_home():
    trip = set_out("fight|elite")
    for number in (1, 2, 3):
        assert trip.ann.options("vote", "choice") == [0, 1]
        assert trip.game.child(trip.go().state).number == number
        trip.fought(called_off=True)
    assert (trip.state.ending, trip.ann.passed) == ("turned_back", ())


def test_a_friend_who_is_away_stays_in_camp_and_the_foes_fit_those_who_go():
    whole, trip = set_out("fight", party=THREE).go(), set_out("fight", "fight", party=THREE)
    trip.notify(Left(1))
    trip.notify(Left(2))
    trip.go()
    assert "Bo and Cy stay in camp." in trip.log[-1]
    assert len(trip.fight.entrants) - 1 < len(whole.fight.entrants) - 3
    trip.notify(Returned(1))
    assert trip.fought().asked == ["ann"]
    assert trip.decline_all().go().state.party == (0, 1)


def test_silence_at_a_fork_stays_in_camp_for_one_stop_unless_everybody_is_silent():
    trip = set_out("camp", "camp", party=THREE[:2])
    trip.ann.votes(0)
    trip.stay_silent(1)
    assert trip.asked == ["ann"]
    trip.decline_all()
    trip.stay_silent(0)
    trip.stay_silent(1)
    assert trip.state.party == (0, 1)


def test_the_last_vote_is_not_waited_for_once_its_voter_has_left():
    trip = set_out("camp", party=THREE[:2])
    trip.ann.votes(0)
    trip.notify(Left(1))
    assert trip.state.party == (0,)


def test_a_latecomer_joins_at_the_next_stop():
    trip = set_out("fight").go()
    trip.notify(Joined(1, recruit("Rogue")))
    assert trip.fought().asked == ["ann"]
    assert trip.decline_all().go().state.party == (0, 1)


def test_foes_grow_with_the_decks_that_set_out_and_not_with_what_was_won_since():
    def foes(trip):
        return [(each.who.name, each.who.luck) for each in trip.go().fight.entrants[3:]]

    def luck(trip):
        return sum(luck + 1 for _, luck in foes(trip))

    five_tracks = recruit("Fighter").tracks + recruit("Cleric").tracks[1:]
    veterans, lucky = set_out(party=[recruit(tracks=five_tracks)] * 3), set_out(party=["Fighter"] * 3)
    for hero in lucky.state.heroes:
        hero.tracks = five_tracks
    assert foes(lucky) == foes(set_out(party=["Fighter"] * 3))
    usual = luck(set_out(party=["Fighter"] * 3))
    assert luck(set_out(party=["Fighter"] * 3, danger="gentle")) < usual < luck(veterans)
