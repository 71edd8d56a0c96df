"""The fight at a stop: the heroes' decks as they now stand, against foes that fit the party."""

from msgspec.structs import replace

from decks.expedition.rules.state import Danger, ExpeditionHero, ExpeditionState, ExpeditionStop, cards_in
from decks.expedition.rules.worth import deck_worth
from decks.rules.cards import CardCopies, Combatant, CombatCard, merged
from decks.rules.scene import FightNumbers
from decks.rules.setup import Entrant, FightSetup, meeting

WOUND = CombatCard(name="Wound")
DANGERS: dict[Danger, float] = {"gentle": 0.75, "usual": 1.0, "grim": 1.25}
BOSS_STEP = 1.15
STARTING_WORTH = 1.0
"""Of a round's draw from the built-in heroes' decks."""
BY_PARTY = {1: 1.5, 2: 1.5, 3: 1.5, 4: 1.5, 5: 1.5}


def combatant(hero: ExpeditionHero, luck: int = 0) -> Combatant:
    """`luck` is on top of the usual."""
    cards, wound = cards_in(hero.tracks), WOUND
    while any(card.name.casefold() == wound.name.casefold() for card in cards):
        wound = replace(wound, name=f"Real {wound.name}")
    return Combatant(
        name=hero.recruit.deck,
        cards=merged(CardCopies(card, 1) for card in cards + [wound] * hero.wounds),
        luck=FightNumbers().luck + luck,
        wounds=hero.wounds,
    )


def strength(state: ExpeditionState, stop: ExpeditionStop, party: list[ExpeditionHero]) -> float:
    """The foes measure the decks that set out, so that whatever is won on the way is an advantage."""
    might = sum(deck_worth(hero.recruit.tracks) for hero in party) / len(party) / STARTING_WORTH
    boss = BOSS_STEP**state.omens.boss if stop.kind == "boss" else 1
    return float(might**0.5 * BY_PARTY[len(party)] * DANGERS[state.danger] * boss)


def fight_at(state: ExpeditionState, stop: ExpeditionStop, party: list[ExpeditionHero]) -> FightSetup:
    assert stop.lair, "only a lair has a fight"
    encounter, omens = stop.lair.encounter, state.omens
    if omens.ambush != "none":
        encounter = replace(encounter, ambush=omens.ambush)
    entrants = [Entrant(combatant(hero, omens.luck), 0, defers=hero.recruit.bot) for hero in party]
    return meeting(entrants, encounter, True, "brisk", strength(state, stop, party))
