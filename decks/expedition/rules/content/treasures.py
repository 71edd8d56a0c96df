"""The twelve tracks that heroes find. Each is one way to fight, and its three cards are also found singly."""

from typing import NamedTuple

from decks.rules import effects as fx
from decks.rules.cards import CombatCard, CombatTrack
from decks.rules.effects import AttackEffect as Attack
from decks.rules.library.given import track


class Treasure(NamedTuple):
    track: CombatTrack
    plan: str
    """How to use it, in a line."""


def card(
    name: str, *effects: fx.Effect, speed: int = 4, perception: int = 0, muscle: int = 0, jump: bool = False
) -> CombatCard:
    return CombatCard(
        name=name, perception=perception, muscle=muscle, speed=speed, jump=jump, effects=effects
    )


def _treasure(name: str, plan: str, first: CombatCard, second: CombatCard, single: CombatCard) -> Treasure:
    return Treasure(track(name, (2, first), (2, second), (1, single)), plan)


TREASURES = (
    _treasure(
        "Bad Temper",
        "Get hit once, and take it personally.",
        card("Last Straw", Attack(bonus=1, exploits="hurt"), muscle=1),
        card("Sulk", fx.SoakEffect(), fx.HealEffect(priority="slow", reach="self"), speed=3, muscle=3),
        card("Flip the Table", Attack(bonus=2, splash=True, push=2), muscle=2),
    ),
    _treasure(
        "Crockery",
        "Stay well back, and throw the good china.",
        card("Flung Saucer", Attack(reach="ranged"), perception=1),
        card("Pot Lid", fx.DefendEffect(bonus=4), Attack(reach="close"), speed=3),
        card("Gravy Boat", Attack(priority="slow", reach="ranged", bonus=1, damage=2), speed=3, muscle=1),
    ),
    _treasure(
        "Mob Rule",
        "Find somebody who is already busy with a friend of yours.",
        card("Pile On", Attack(bonus=1, exploits="flanked"), speed=6),
        card("Hold My Coat", fx.AidEffect(reach="ranged", bonus=3), Attack(bonus=2), speed=5, muscle=1),
        card(
            "Heckle",
            Attack(reach="close", exploits="flanked"),
            fx.DistractEffect(reach="close"),
            perception=1,
        ),
    ),
    _treasure(
        "Prickles",
        "Stand in the way, and let them do the work.",
        card("Hedgehog Hat", fx.DefendEffect(priority="fast", bonus=6, damage=2), speed=3),
        card("Unwelcome Hug", Attack(bonus=2, inflicts="stagger", stagger=1), muscle=2),
        card("Rake in the Grass", fx.DefendEffect(reach="close", bonus=4, damage=2), perception=2),
    ),
    _treasure(
        "Leechcraft",
        "Outlast them, on their own luck.",
        card("Medicinal Leech", Attack(bonus=1, drains=True)),
        card("Second Opinion", fx.HealEffect(reach="close"), fx.BoostEffect(bonus=2), perception=2),
        card("Borrowed Time", Attack(reach="close", bonus=-1, drains=True), speed=5),
    ),
    _treasure(
        "Pickpocketry",
        "Empty their hands, and then mention it.",
        card("Kick While Down", Attack(bonus=2, exploits="empty_handed"), speed=5),
        card(
            "Turn Out Pockets",
            Attack(priority="fast", reach="close", bonus=3, damage=0, inflicts="stun"),
            speed=5,
            perception=2,
        ),
        card("Tied Laces", Attack(bonus=1, inflicts="prone"), perception=1),
    ),
    _treasure(
        "Lurking",
        "Be scenery until it is too late.",
        card("Boo", Attack(bonus=2, exploits="stealth"), speed=5, perception=1),
        card("Be a Rock", fx.HideEffect(priority="fast"), fx.DefendEffect(bonus=4), speed=3, perception=5),
        card(
            "Poisoned Remark",
            Attack(reach="close", bonus=1, ignores_armor=True, exploits="stealth"),
            perception=2,
        ),
    ),
    _treasure(
        "Pyrotechnics",
        "Wait until they stand together.",
        card("Singed Eyebrows", Attack(reach="close", splash=True)),
        card(
            "Smoke Everywhere",
            fx.DistractEffect(priority="fast", reach="ranged", penalty=4),
            Attack(reach="close", bonus=2, damage=0, inflicts="stagger", stagger=2, splash=True),
            speed=5,
            perception=3,
        ),
        card("Short Fuse", Attack(priority="slow", reach="ranged", bonus=2, splash=True), speed=6),
    ),
    _treasure(
        "Cowardice",
        "Hit them, and be somewhere else.",
        card("Parting Shot", Attack(reach="close", bonus=1, push=3), speed=6),
        card(
            "After You",
            fx.DefendEffect(priority="fast", bonus=5, damage=1),
            fx.MoveEffect(priority="fast"),
            speed=6,
            jump=True,
            perception=1,
        ),
        card("Flail Wildly", Attack(priority="fast", push=2), speed=7),
    ),
    _treasure(
        "Heavy Furniture",
        "One blow should do it, if they will only keep still.",
        card("Footstool", Attack(damage=2), speed=3, muscle=2),
        card(
            "Under the Table",
            fx.SoakEffect(damage=2),
            Attack(bonus=1),
            speed=2,
            muscle=2,
        ),
        card("Swing the Wardrobe", Attack(priority="slow", damage=3, splash=True), speed=2, muscle=3),
    ),
    _treasure(
        "Fussing",
        "Nobody is getting hurt while you are here, or any peace.",
        card("Stern Look", Attack(reach="close", inflicts="stagger", stagger=1), perception=3),
        card(
            "Wear a Scarf",
            fx.DefendEffect(priority="fast", reach="ranged", bonus=7, stagger=2),
            fx.SoakEffect(),
            speed=5,
        ),
        card(
            "Packed Lunch",
            fx.HealEffect(priority="fast", reach="ranged"),
            Attack(reach="close", bonus=-1),
            muscle=1,
        ),
    ),
    _treasure(
        "Cheating",
        "Go before your turn, and correct the dice afterwards.",
        card("Early Start", Attack(priority="fast"), speed=5, perception=1),
        card(
            "Loaded Die",
            fx.BoostEffect(bonus=5),
            Attack(reach="ranged", bonus=-1),
            speed=5,
        ),
        card("Ace Up the Sleeve", Attack(reach="close", combo=True), fx.DrawEffect(cards=3), perception=1),
    ),
)

TRACKS = {each.track.name: each.track for each in TREASURES}
CARDS = {entry.card.name: entry.card for each in TRACKS.values() for entry in each.cards}
PLANS = {each.track.name: each.plan for each in TREASURES}
