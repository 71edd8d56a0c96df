"""Enemies. All are this project's own."""

from decks.rules import effects as fx
from decks.rules.cards import CombatCard, CombatTrack, of_tracks
from decks.rules.library.given import track

GNAW = CombatCard(name="Gnaw", speed=4, effects=(fx.AttackEffect(bonus=1),))
UNDERFOOT = CombatCard(name="Underfoot", perception=1, speed=6, effects=(fx.DistractEffect(penalty=1),))
VERMIN = track("Vermin", (3, GNAW), (2, UNDERFOOT))

RUSTY_KNIFE = CombatCard(name="Rusty Knife", speed=4, effects=(fx.AttackEffect(bonus=1),))
POCKET_SAND = CombatCard(
    name="Pocket Sand",
    speed=4,
    effects=(fx.AttackEffect(priority="fast", damage=0, inflicts="stagger", stagger=1),),
)
SCURRY = CombatCard(name="Scurry", perception=1, speed=6)
COWER = CombatCard(name="Cower", speed=3, effects=(fx.DefendEffect(bonus=1),))
SCRAPPER = track("Scrapper", (3, RUSTY_KNIFE), (1, POCKET_SAND), (1, SCURRY))
SKULKER = track("Skulker", (3, SCURRY), (2, COWER))

ARROW = CombatCard(name="Arrow", perception=1, speed=3, effects=(fx.AttackEffect(reach="ranged", bonus=1),))
AIMED_SHOT = CombatCard(
    name="Aimed Shot",
    perception=2,
    speed=3,
    effects=(fx.AttackEffect(priority="slow", reach="ranged", bonus=3),),
)
BOW = track("Bow", (3, ARROW), (1, AIMED_SHOT), (1, COWER))

MAUL = CombatCard(
    name="Maul", muscle=1, speed=3, effects=(fx.AttackEffect(priority="slow", bonus=2, damage=2),)
)
TRAMPLE = CombatCard(
    name="Trample", muscle=2, speed=3, effects=(fx.AttackEffect(damage=0, inflicts="prone"),)
)
LUMBER = CombatCard(name="Lumber", muscle=3, speed=3)
IRON_HIDE = CombatCard(name="Iron Hide", muscle=2, effects=(fx.SoakEffect(),))
SLAM = CombatCard(name="Slam", muscle=1, speed=3, effects=(fx.AttackEffect(bonus=1),))
WRECKER = track("Wrecker", (2, MAUL), (1, TRAMPLE), (2, LUMBER))
IRONCLAD = track("Ironclad", (1, IRON_HIDE), (2, SLAM), (2, LUMBER))

FANG = CombatCard(name="Fang", speed=5, effects=(fx.AttackEffect(bonus=2),))
LASH = CombatCard(
    name="Lash",
    perception=2,
    speed=4,
    effects=(fx.AttackEffect(priority="ultra_fast", damage=0, inflicts="stun"),),
)
COIL = CombatCard(name="Coil", perception=2, speed=3, effects=(fx.HideEffect(priority="slow"),))
SLITHER = CombatCard(name="Slither", speed=5)
VENOM = track("Venom", (3, FANG), (2, LASH))
SCALES = track("Scales", (2, COIL), (3, SLITHER))

GRAVE_CHILL = CombatCard(
    name="Grave Chill", speed=4, effects=(fx.AttackEffect(reach="close", ignores_armor=True),)
)
HEX = CombatCard(name="Hex", perception=1, speed=4, effects=(fx.DistractEffect(reach="ranged"),))
DREAD_WAIL = CombatCard(
    name="Dread Wail",
    perception=1,
    speed=3,
    effects=(fx.AttackEffect(priority="slow", reach="close", bonus=2, damage=0, inflicts="stun"),),
)
FLICKER = CombatCard(name="Flicker", speed=2, jump=True, effects=(fx.MoveEffect(priority="ultra_fast"),))
HEXES = track("Hexes", (2, GRAVE_CHILL), (2, HEX), (1, DREAD_WAIL))
CROWN = track("Crown", (1, FLICKER), (2, SLAM), (2, LUMBER))

ENEMY_TRACKS: dict[str, tuple[CombatTrack, ...]] = {
    "Cave Rat": (VERMIN,),
    "Goblin": (SCRAPPER, SKULKER),
    "Goblin Archer": (BOW, SKULKER),
    "Iron Brute": (WRECKER, IRONCLAD),
    "Pit Viper": (VENOM, SCALES),
    "Bog Witch": (HEXES, SKULKER),
    "Barrow King": (WRECKER, IRONCLAD, HEXES, CROWN),
}

CAVE_RAT = of_tracks("Cave Rat", *ENEMY_TRACKS["Cave Rat"], luck=0, armor=0)
GOBLIN = of_tracks("Goblin", *ENEMY_TRACKS["Goblin"], luck=1, armor=0)
GOBLIN_ARCHER = of_tracks("Goblin Archer", *ENEMY_TRACKS["Goblin Archer"], luck=1, armor=0)
IRON_BRUTE = of_tracks("Iron Brute", *ENEMY_TRACKS["Iron Brute"], luck=4, armor=2)
PIT_VIPER = of_tracks("Pit Viper", *ENEMY_TRACKS["Pit Viper"], luck=2, armor=0)
BOG_WITCH = of_tracks("Bog Witch", *ENEMY_TRACKS["Bog Witch"], luck=2, armor=0)
BARROW_KING = of_tracks("Barrow King", *ENEMY_TRACKS["Barrow King"], luck=7, armor=1, hold=2)

ENEMIES = (CAVE_RAT, GOBLIN, GOBLIN_ARCHER, IRON_BRUTE, PIT_VIPER, BOG_WITCH, BARROW_KING)
