import msgspec
import pytest
from msgspec.structs import replace

from decks.rules import checks, library
from decks.rules import effects as fx
from decks.rules.cards import CardCopies, CombatCard, CombatTrack
from decks.rules.encounters import CombatFoe, CombatMap
from decks.rules.wording import rules_text

CELLAR = library.ENCOUNTERS["The Rat Cellar"]
RAT = library.ENEMIES["Cave Rat"]


def card(*effects, **stats):
    return CombatCard(**{"name": "Mine", "speed": 3, **stats}, effects=effects)


def test_everything_in_the_box_is_legal():
    assert not [problem for each in library.TRACKS.values() for problem in checks.track_problems(each)]
    assert not [problem for each in library.ENEMIES.values() for problem in checks.combatant_problems(each)]
    assert not [
        problem for each in library.ENCOUNTERS.values() for problem in checks.encounter_problems(each)
    ]
    assert (len(library.GIVEN_CARDS), len(library.ENCOUNTERS)) == (16, 4)


def test_the_enemies_use_every_mechanic_that_the_heroes_leave_out():
    enemies = library.ENEMIES.values()
    effects = [effect for who in enemies for entry in who.cards for effect in entry.card.effects]
    used = {getattr(effect, name, None) for effect in effects for name in ("reach", "priority", "inflicts")}
    assert {"ranged", "ultra_fast", "stun", "prone"} <= used
    assert any(who.armor for who in enemies)
    assert any(who.luck == 0 for who in enemies)


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (card(fx.DrawEffect(per_round=0)), "could loop for ever"),
        (card(fx.DrawEffect(per_round=99)), "Per round must be from 1 to 3, not 99"),
        (card(fx.AttackEffect(damage=50)), "Damage must be from 0 to 5, not 50"),
        (card(fx.AttackEffect(damage=0)), "a hit would do nothing"),
        (card(fx.AttackEffect(reach="self")), "aimed at an enemy"),
        (card(fx.AttackEffect(inflicts="stagger")), "how many cards"),
        (card(fx.HealEffect(reach="self", allies_only=True)), "allies only"),
        (card(fx.MoveEffect()), "every card can do this already"),
        (card(fx.BoostEffect(rolls=())), "at least one kind of roll"),
        (card(fx.HideEffect(), fx.HideEffect()), "twice"),
        (card(*[fx.HideEffect()] * 4), "at most 3 effects"),
        (card(speed=-1), "Speed must be from 0 to 12"),
        (card(speed=0, jump=True), "cannot jump"),
        (card(name=" "), "needs a name"),
        (card(name="\ufdd0s0\ufdd1"), "one line of plain text"),
    ],
)
def test_a_card_that_cannot_be_played_is_refused_with_the_reason(bad, reason):
    assert reason in " ".join(checks.card_problems(bad))


def test_the_set_of_effects_is_closed():
    with pytest.raises(msgspec.ValidationError, match="Invalid value 'wish'"):
        msgspec.convert({"name": "Wish", "effects": [{"type": "wish"}]}, CombatCard)


def test_two_cards_of_a_track_cannot_share_a_name():
    track = CombatTrack("Mine", (CardCopies(card(), 2), CardCopies(card(name="MINE", muscle=1), 3)))
    assert "told apart by name" in checks.track_problems(track)[0]


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ((), "from 4 to 16"),
        (("A...", "...", "....", "...."), "Row 2 has 3 squares"),
        (("A..?", *["...."] * 3), "Row 1 has '?'"),
        (("....",) * 4, "Mark at least one square A"),
        (("A#.B", *[".O.."] * 3), "Nobody can walk from A1 to D1"),
    ],
)
def test_a_bad_map_is_refused_with_the_reason(rows, reason):
    assert reason in checks.map_problems(CombatMap(rows))[0]


@pytest.mark.parametrize("squares", [[(0, 0)], [(99, 99)], [(3, 2), (3, 2)]])
def test_a_foe_needs_a_floor_square_of_its_own(squares):
    encounter = replace(CELLAR, foes=tuple(CombatFoe(RAT, at) for at in squares))
    assert checks.encounter_problems(encounter) == ["Cave Rat must stand on a free floor square."]


def test_rules_text_is_written_from_the_data():
    assert rules_text(library.CARDS["Quick Slap"]) == [
        "Fast action, melee, combo: Attack +2, no damage, interrupts."
    ]
    assert rules_text(library.CARDS["Mend"]) == ["Slow action: Restore 1 luck to a close ally."]
    assert rules_text(library.CARDS["Wind Wall"]) == [
        "Modifier: +3 defense against ranged attacks.",
        "Modifier, close distraction: −2 to any roll of an enemy.",
    ]
