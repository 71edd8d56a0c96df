"""The fight at a stop: the heroes' decks as they now stand, against foes that fit the party."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from campaigns.kernel.names import name_key
from decks.expedition.rules.state import Danger, ExpeditionHero, ExpeditionState, ExpeditionStop, cards_in
from decks.expedition.rules.worth import deck_worth
from decks.rules.cards import CardCopies, Combatant, CombatCard, merged
from decks.rules.checks import COMBATANT_LIMITS
from decks.rules.scene import FightNumbers
from decks.rules.setup import Entrant, FightSetup, meeting

WOUND = CombatCard(name="Wound")
DANGERS: dict[Danger, float] = {"gentle": 0.85, "usual": 1.0, "grim": 1.15}
"""Each multiplies both the number of the foes and their luck."""
BOSS_STEP = 1.2
BY_PARTY = {1: 0.92, 2: 0.92, 3: 1.05, 4: 1.09, 5: 1.4}
"""The foes' luck by the number of heroes, at which `steady` finishes about half of its expeditions."""


def combatant(hero: ExpeditionHero, luck: int = 0) -> Combatant:
    """`luck` is on top of the usual."""
    cards, wound = cards_in(hero.tracks), WOUND
    while any(name_key(card.name) == name_key(wound.name) for card in cards):
        wound = replace(wound, name=f"Real {wound.name}")
    return Combatant(
        name=hero.recruit.deck,
        cards=merged(CardCopies(card, 1) for card in cards + [wound] * hero.wounds),
        luck=FightNumbers().luck + luck,
        wounds=hero.wounds,
    )


def fight_at(state: ExpeditionState, stop: ExpeditionStop, party: list[ExpeditionHero]) -> FightSetup:
    """More heroes meet more foes, and stronger ones meet luckier foes."""
    assert stop.lair, "only a lair has a fight"
    encounter, omens, weight = stop.lair.encounter, state.omens, stop.lair.weight * DANGERS[state.danger]
    if omens.ambush != "none":
        encounter = replace(encounter, ambush=omens.ambush)
    heroes = [Entrant(combatant(hero, omens.luck), 0, defers=hero.recruit.bot) for hero in party]
    fight = meeting(heroes, encounter, foes_defer=True, tempo="brisk", strength=weight)
    # By the decks that set out, so that whatever is won on the way is an advantage.
    might = sum(deck_worth(hero.recruit.tracks) for hero in party) / len(party)
    # A weak deck is only half allowed for, since its first rewards make up most of the difference.
    might = max(might, (might + 1) / 2)
    boss = BOSS_STEP**omens.boss if stop.kind == "boss" else 1
    foes = _toughened(fight.entrants[len(party) :], weight * might * boss * BY_PARTY[len(party)])
    return replace(fight, entrants=(*heroes, *foes))


def _toughened(foes: Sequence[Entrant], by: float) -> Iterator[Entrant]:
    """They take this many times as many blows. What one gains or loses by rounding goes to the next."""
    owed = 0.0
    for foe in foes:
        luck = FightNumbers().luck if foe.who.luck is None else foe.who.luck
        # A brisk fight halves a foe's luck, and the blow after the last point puts it out.
        owed += by * (luck // 2 + 1)
        blows = max(1, min(round(owed), COMBATANT_LIMITS["luck"][1] // 2 + 1))
        owed -= blows
        yield replace(foe, who=replace(foe.who, luck=2 * (blows - 1)))
