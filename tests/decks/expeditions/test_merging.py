"""A deck that was edited during an expedition loses neither the edit nor the rewards."""

from msgspec.structs import replace

from decks.expedition.rules.content import treasures
from decks.expedition.rules.merging import brought_home
from decks.expedition.rules.state import ExpeditionTrack, cards_in
from tests.decks.expeditions.trail_talk import recruit

LEFT = BRAWN, SHIELD, GRIT = recruit("Fighter").tracks
WIND, STRIKE, STEALTH = recruit("Rogue").tracks
BOO, SULK = treasures.CARDS["Boo"], treasures.CARDS["Sulk"]
CROCKERY = ExpeditionTrack.of(treasures.TRACKS["Crockery"])


def test_a_reward_and_an_edit_in_different_tracks_both_stay():
    returned = (BRAWN.swapped("Headbutt", BOO), SHIELD, GRIT, CROCKERY)
    assert brought_home(LEFT, returned, (BRAWN, SHIELD, WIND)) == (returned[0], SHIELD, WIND, CROCKERY)


def test_a_reward_and_an_edit_in_one_track_both_stay():
    edited = BRAWN.swapped("Power Attack", SULK)
    home = brought_home(LEFT, (BRAWN.swapped("Headbutt", BOO), SHIELD, GRIT), (edited, SHIELD, GRIT))
    assert home == (edited.swapped("Headbutt", BOO), SHIELD, GRIT)


def test_a_card_whose_track_was_dropped_replaces_one_that_the_edit_left_alone():
    home = brought_home(LEFT, (BRAWN, SHIELD.swapped("Shield Bash", BOO), GRIT), (BRAWN, WIND, STEALTH))
    assert home == (BRAWN.swapped("Headbutt", BOO), WIND, STEALTH)


def test_a_track_whose_place_was_taken_replaces_one_that_nobody_touched():
    returned = (BRAWN.swapped("Headbutt", BOO), CROCKERY, GRIT)
    assert brought_home(LEFT, returned, (BRAWN, WIND, GRIT)) == (returned[0], WIND, CROCKERY)


def test_a_card_that_was_itself_edited_keeps_its_edit():
    faster = replace(BRAWN, cards=tuple(replace(card, speed=9) for card in BRAWN.cards))
    home = brought_home(LEFT, (BRAWN.swapped("Headbutt", BOO), SHIELD, GRIT), (faster, SHIELD, GRIT))
    assert [card.speed for card in cards_in(home[:1])] == [9, 9, 9, BOO.speed, 9]


def test_a_deck_that_was_rebuilt_has_no_place_for_a_reward():
    assert brought_home(LEFT, (BRAWN.swapped("Headbutt", BOO), SHIELD, GRIT), (WIND, STRIKE, STEALTH)) is None
    assert brought_home(LEFT, (BRAWN, CROCKERY, GRIT), (WIND, STRIKE, STEALTH)) is None
