"""The Cleric. The design notes name the class and give no cards, so these are this project's own."""

from decks.rules import effects as fx
from decks.rules.cards import CombatCard, of_tracks
from decks.rules.library.given import track

MEND = CombatCard(
    name="Mend", speed=3, effects=(fx.HealEffect(priority="slow", reach="close", allies_only=True),)
)
BLESSING = CombatCard(name="Blessing", perception=1, speed=4, effects=(fx.AidEffect(),))
VIGIL = CombatCard(
    name="Vigil", perception=3, speed=3, effects=(fx.BoostEffect(rolls=("defense", "perception")),)
)
SEARING_LIGHT = CombatCard(name="Searing Light", speed=4, effects=(fx.AttackEffect(reach="close"),))
DAZZLE = CombatCard(
    name="Dazzle",
    perception=1,
    speed=5,
    effects=(fx.DistractEffect(priority="fast", reach="close", penalty=1),),
)
JUDGEMENT = CombatCard(
    name="Judgement",
    speed=5,
    effects=(fx.AttackEffect(priority="slow", reach="close", bonus=2, inflicts="prone"),),
)
SANCTUARY = CombatCard(name="Sanctuary", speed=4, effects=(fx.DefendEffect(reach="close", bonus=2),))
REBUKE = CombatCard(
    name="Rebuke", muscle=2, speed=3, effects=(fx.AttackEffect(), fx.SlideEffect(reach="melee", squares=2))
)

MERCY = track("Mercy", (1, MEND), (3, BLESSING), (1, VIGIL))
RADIANCE = track("Radiance", (2, SEARING_LIGHT), (2, DAZZLE), (1, JUDGEMENT))
WARD = track("Ward", (3, SANCTUARY), (2, REBUKE))

CLERIC_TRACKS = (MERCY, RADIANCE, WARD)
CLERIC = of_tracks("Cleric", *CLERIC_TRACKS)
