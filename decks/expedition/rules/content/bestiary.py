"""Eight enemies, each of which spoils one habit, and three bosses."""

from typing import NamedTuple

from decks.expedition.rules.content.treasures import card
from decks.rules import effects as fx
from decks.rules.cards import Combatant, of_tracks
from decks.rules.effects import AttackEffect as Attack
from decks.rules.library import enemies as old
from decks.rules.library.given import track

PECK = card("Peck", Attack(priority="fast"), speed=5)
HONK = card("Honk", fx.DistractEffect(reach="close"), speed=5, perception=2)
WADDLE = card("Waddle", speed=5)
SPITE = track("Spite", (2, PECK), (1, HONK), (2, WADDLE))

BRISTLE = card("Bristle", fx.DefendEffect(bonus=3, against="melee", damage=1), speed=3)
PRUNE = card("Prune", Attack(), speed=3, muscle=1)
TRUDGE = card("Trudge", speed=4, muscle=2)
TOPIARY = track("Topiary", (2, BRISTLE), (2, PRUNE), (1, TRUDGE))
HEDGING = track("Hedging", (1, BRISTLE), (2, PRUNE), (2, TRUDGE))

LOBBED_KEG = card("Lobbed Keg", Attack(reach="close", bonus=-1, splash=True), speed=3)
FUMBLE = card("Fumble for a Match", speed=4)
DEMOLITION = track("Demolition", (2, LOBBED_KEG), (3, FUMBLE))

LEVY = card("Levy", Attack(reach="ranged", bonus=2, damage=0, inflicts="stagger", stagger=1), perception=2)
FINAL_DEMAND = card("Final Demand", Attack(reach="close", bonus=-1, exploits="empty_handed"))
SMALL_PRINT = card("Small Print", fx.DefendEffect(bonus=2), perception=1)
REVENUE = track("Revenue", (2, LEVY), (2, FINAL_DEMAND), (1, SMALL_PRINT))
RED_TAPE = track("Red Tape", (2, FINAL_DEMAND), (1, SMALL_PRINT), (2, TRUDGE))

LATCH_ON = card("Latch On", Attack(bonus=1, drains=True), speed=3)
OOZE = card("Ooze", speed=4, muscle=1)
THIRST = track("Thirst", (3, LATCH_ON), (2, OOZE))
SLIME = track("Slime", (2, LATCH_ON), (3, OOZE))

SECOND_THE_MOTION = card("Second the Motion", Attack(bonus=-1, exploits="flanked"), speed=5)
FORM_A_QUORUM = card("Form a Quorum", speed=6)
PROCEDURE = track("Procedure", (3, SECOND_THE_MOTION), (2, FORM_A_QUORUM))

POULTICE = card("Poultice", fx.HealEffect(reach="ranged", allies_only=True))
THERE_THERE = card("There, There", fx.DefendEffect(reach="close", bonus=3), speed=3)
SPORES = card("Spores", Attack(reach="close"), speed=3)
BEDSIDE_MANNER = track("Bedside Manner", (2, POULTICE), (1, THERE_THERE), (2, SPORES))

NOT_ON_THE_LIST = card("Not on the List", Attack(bonus=1, push=4), speed=3, muscle=2)
FOLDED_ARMS = card("Folded Arms", fx.DefendEffect(bonus=4, against="ranged"), speed=3, muscle=3)
DOOR_POLICY = track("Door Policy", (2, NOT_ON_THE_LIST), (2, FOLDED_ARMS), (1, TRUDGE))
LOOMING = track("Looming", (2, NOT_ON_THE_LIST), (3, TRUDGE))

WITHERING_BREATH = card("Withering Breath", Attack(priority="slow", reach="close", bonus=1, splash=True))
LORGNETTE = card("Lorgnette", fx.DistractEffect(reach="ranged"), perception=4)
SWEEP_OUT = card("Sweep Out", Attack(push=3), speed=5, jump=True)
HAUTEUR = track("Hauteur", (2, WITHERING_BREATH), (1, LORGNETTE), (2, SWEEP_OUT))
CUT_DEAD = card("Cut Dead", Attack(damage=2), speed=3, muscle=3)
HOARD = track("Hoard", (1, CUT_DEAD), (1, WITHERING_BREATH), (3, TRUDGE))
OLD_MONEY = track("Old Money", (1, CUT_DEAD), (1, LORGNETTE), (1, SWEEP_OUT), (2, TRUDGE))

DEATH_DUTIES = card("Death Duties", Attack(reach="close", drains=True), speed=3)
CARRY_THE_ONE = card("Carry the One", fx.BoostEffect(), perception=1)
LEDGER = track("Ledger", (2, DEATH_DUTIES), (1, CARRY_THE_ONE), (2, TRUDGE))

WING_BUFFET = card("Wing Buffet", Attack(inflicts="stagger", stagger=1, push=2), speed=5, jump=True)
WINGSPAN = track("Wingspan", (2, WING_BUFFET), (3, WADDLE))
BROOD = track("Brood", (3, PECK), (2, WADDLE))

GOOSE = of_tracks("Cave Goose", SPITE, SPITE, luck=1, armor=0)
HEDGE_KNIGHT = of_tracks("Hedge Knight", TOPIARY, HEDGING, luck=3, armor=0)
SAPPER = of_tracks("Sapper", DEMOLITION, DEMOLITION, luck=2, armor=0)
TAX_COLLECTOR = of_tracks("Tax Collector", REVENUE, RED_TAPE, luck=2, armor=0)
LEECH = of_tracks("Enormous Leech", THIRST, SLIME, luck=4, armor=0)
COMMITTEE_MEMBER = of_tracks("Committee Member", PROCEDURE, PROCEDURE, luck=1, armor=0)
MATRON = of_tracks("Mushroom Matron", BEDSIDE_MANNER, BEDSIDE_MANNER, luck=1, armor=0)
DOOR_TROLL = of_tracks("Door Troll", DOOR_POLICY, LOOMING, luck=4, armor=1)

DOWAGER = of_tracks("Dowager Dragon", HAUTEUR, HOARD, OLD_MONEY, luck=10, armor=1)
AUDITOR = of_tracks("Late Auditor", REVENUE, LEDGER, RED_TAPE, luck=10, armor=0)
MOTHER_GOOSE = of_tracks("Mother of Geese", SPITE, WINGSPAN, BROOD, luck=10, armor=0)


class Beast(NamedTuple):
    who: Combatant
    warning: str
    """What the party is told before it chooses to meet one."""


ENEMIES = (
    Beast(GOOSE, "It pecks first, too fast for an ordinary shield."),
    Beast(HEDGE_KNIGHT, "A blow that misses him hurts. Throw something."),
    Beast(SAPPER, "Her kegs catch whoever stands next to the target. Spread out."),
    Beast(TAX_COLLECTOR, "He takes the card that you were keeping, and fines you for having none."),
    Beast(LEECH, "It drinks back what you take from it. Finish it in one go."),
    Beast(COMMITTEE_MEMBER, "One is harmless. Two make a quorum, so do not run ahead."),
    Beast(MATRON, "She patches up the others. Never mind the leader: get her first."),
    Beast(DOOR_TROLL, "Missiles bounce off him, and whoever walks up is thrown out again."),
)
BOSSES = (
    Beast(DOWAGER, "Her breath is slow and wide. Keep apart, and keep a card to step aside with."),
    Beast(AUDITOR, "He empties your hand, fines you for it, and lives on the proceeds."),
    Beast(MOTHER_GOOSE, "She is faster than your shields, and she did not come alone."),
)
FAMILIAR = (
    Beast(old.CAVE_RAT, "It falls to one hit, and is never the only one."),
    Beast(old.GOBLIN, "He throws sand, and then runs about."),
    Beast(old.GOBLIN_ARCHER, "She shoots from across the room. Put a wall between you."),
    Beast(old.IRON_BRUTE, "Its plates turn weak blows. Step away from the slow ones."),
    Beast(old.PIT_VIPER, "It hides, and its tail is faster than anything that you have."),
    Beast(old.BOG_WITCH, "She spoils your rolls from a long way off."),
)
"""Those of deck combat that are met here too."""
WARNINGS = {beast.who.name: beast.warning for beast in (*ENEMIES, *BOSSES, *FAMILIAR)}
