"""What an odd event does to the party, and the same in words for those who are about to vote."""

from collections.abc import Iterator

from msgspec.structs import replace

from decks.expedition.rules import events as log
from decks.expedition.rules import rewards
from decks.expedition.rules.places import ExpeditionChoice, ExpeditionFate
from decks.expedition.rules.state import Journey

PRIZES = {"card": "picks a card", "track": "may exchange a track", "improve": "improves a card"}
AMBUSHES = {"party": "You ambush the next foes.", "foes": "The next foes ambush you."}


def befall(journey: Journey, choice: ExpeditionChoice, backers: list[int]) -> None:
    state, dice = journey.state, journey.dice
    die = dice.roll() if choice.otherwise else None
    fate = choice.otherwise if choice.otherwise and die and die < choice.needs else choice.fate
    journey.tell(log.ExpeditionFateMet(choice.label, die, fate.text, promised(fate)))
    victim = dice.pick(backers or state.party) if fate.wounds == "one" else None
    for hero in state.going:
        rewards.change_wounds(journey, hero, -hero.wounds if fate.heals else 0)
        rewards.change_wounds(journey, hero, int(fate.wounds == "all" or hero.seat == victim))
        if fate.prize != "none":
            rewards.owe(hero, fate.prize, fate.found_in)
    omens = state.omens
    state.omens = replace(
        omens,
        ambush=omens.ambush if fate.ambush == "none" else fate.ambush,
        luck=omens.luck + fate.luck,
        boss=omens.boss + {"weaker": -1, "same": 0, "stronger": 1}[fate.boss],
    )
    state.mapped |= fate.maps


def promised(fate: ExpeditionFate) -> str:
    return " ".join(_promises(fate))


def _promises(fate: ExpeditionFate) -> Iterator[str]:
    if fate.prize != "none":
        yield f"Everyone {PRIZES[fate.prize]}{f' from {fate.found_in}' if fate.found_in else ''}."
    if fate.heals:
        yield "All Wounds heal."
    if fate.luck:
        yield f"Everyone has {fate.luck} more luck in the next fight."
    if fate.maps:
        yield "You learn what lies ahead."
    if fate.boss != "same":
        yield f"The boss grows {fate.boss}."
    if fate.ambush != "none":
        yield AMBUSHES[fate.ambush]
    if fate.wounds != "nobody":
        yield f"{'Everyone' if fate.wounds == 'all' else 'One of those who chose this'} takes a Wound."


def stakes(choice: ExpeditionChoice) -> str:
    if choice.otherwise is None:
        return promised(choice.fate)
    good, bad = promised(choice.fate), promised(choice.otherwise)
    return f"On a roll of {choice.needs} or more: {good} Otherwise: {bad}"
