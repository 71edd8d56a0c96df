"""The Fighter and the Rogue: sixteen cards from DylanDmitri's design notes. The track names are ours."""

from decks.rules import effects as fx
from decks.rules.cards import CardCopies, CombatCard, CombatTrack, of_tracks

POWER_ATTACK = CombatCard(
    name="Power Attack",
    speed=3,
    effects=(fx.AttackEffect(priority="slow", bonus=5, damage=2), fx.BoostEffect(rolls=("muscle",))),
)
CLOBBER = CombatCard(name="Clobber", speed=3, effects=(fx.AttackEffect(), fx.DistractEffect()))
HEADBUTT = CombatCard(name="Headbutt", muscle=1, speed=2, effects=(fx.ContestEffect(),))
SHIELD_BLOCK = CombatCard(name="Shield Block", speed=4, effects=(fx.DefendEffect(reach="melee", bonus=4),))
SHIELD_BASH = CombatCard(name="Shield Bash", muscle=1, speed=1, effects=(fx.DefendEffect(stagger=1),))
GRIM_RESOLVE = CombatCard(
    name="Grim Resolve", perception=2, muscle=2, effects=(fx.DrawEffect(priority="slow", cards=2),)
)
TOUGHNESS = CombatCard(name="Toughness", muscle=3, effects=(fx.SoakEffect(),))
WEAPON_SKILL = CombatCard(name="Weapon Skill", perception=1, speed=3, effects=(fx.BoostEffect(),))

GUST = CombatCard(name="Gust", speed=5, jump=True, effects=(fx.SlideEffect(),))
WIND_WALL = CombatCard(
    name="Wind Wall",
    perception=1,
    speed=4,
    effects=(fx.DefendEffect(bonus=3, against="ranged"), fx.DistractEffect(reach="close")),
)
QUICK_SLAP = CombatCard(
    name="Quick Slap",
    speed=3,
    effects=(fx.AttackEffect(priority="fast", combo=True, bonus=2, damage=0, inflicts="interrupt"),),
)
BACKSTAB = CombatCard(
    name="Backstab", speed=3, effects=(fx.AttackEffect(priority="slow", bonus=3, ignores_armor=True),)
)
DASH = CombatCard(name="Dash", muscle=1, speed=8)
KEEN_SENSES = CombatCard(name="Keen Senses", perception=5, speed=4)
LEAP = CombatCard(name="Leap", speed=2, jump=True, effects=(fx.MoveEffect(priority="fast", combo=True),))
HIDE = CombatCard(name="Hide", perception=2, speed=4, effects=(fx.HideEffect(priority="slow"),))


def track(name: str, *entries: tuple[int, CombatCard]) -> CombatTrack:
    return CombatTrack(name, tuple(CardCopies(card, copies) for copies, card in entries))


BRAWN = track("Brawn", (1, POWER_ATTACK), (2, CLOBBER), (2, HEADBUTT))
SHIELD = track("Shield", (3, SHIELD_BLOCK), (2, SHIELD_BASH))
GRIT = track("Grit", (1, GRIM_RESOLVE), (2, TOUGHNESS), (2, WEAPON_SKILL))
WIND = track("Wind", (3, GUST), (2, WIND_WALL))
STRIKE = track("Strike", (1, QUICK_SLAP), (2, BACKSTAB), (2, DASH))
STEALTH = track("Stealth", (1, KEEN_SENSES), (2, LEAP), (2, HIDE))

FIGHTER_TRACKS = (BRAWN, SHIELD, GRIT)
ROGUE_TRACKS = (WIND, STRIKE, STEALTH)
FIGHTER = of_tracks("Fighter", *FIGHTER_TRACKS)
ROGUE = of_tracks("Rogue", *ROGUE_TRACKS)
