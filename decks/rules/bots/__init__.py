"""Bots. Each is handed one seat's view and offers, and so knows no more than a player would."""

from collections.abc import Sequence

from campaigns.kernel import Bot, Choice, Dice, Many, Move, Offer
from decks.rules.bots import actions
from decks.rules.bots.policy import STEADY, follow
from decks.rules.offers import arguments
from decks.rules.scene import FightCharacter, FightScene
from decks.rules.state import Answer
from decks.rules.view import FightView


def steady_answer(scene: FightScene, me: FightCharacter, hand: list[str]) -> Answer:
    if scene.step == "choose":
        return actions.choose(scene, me, hand)
    return actions.prepare(me) if scene.step == "prepare" else follow(STEADY, scene, me, hand)


def move_for(scene: FightScene, offers: Sequence[Offer], answer: Answer) -> Move:
    type, args = arguments(scene, answer)
    return Move(next(offer for offer in offers if offer.type == type), args)


def steady(view: FightView, offers: Sequence[Offer], dice: Dice, /) -> Move:
    seat = offers[0].seat
    return move_for(
        view.scene, offers, steady_answer(view.scene, view.scene.characters[seat], view.hand(seat))
    )


def at_random(view: FightView, offers: Sequence[Offer], dice: Dice, /) -> Move:
    """Picks a use of a card and then an aim. Picking among all aims at once would nearly always move."""
    offer = dice.pick([offer for offer in offers if offer.awaited])
    args: dict[str, object] = {}
    for name, field in offer.fields.items():
        if isinstance(field, Choice) and field.required:
            group = dice.pick(list(dict.fromkeys(option.group for option in field.options)))
            args[name] = dice.pick([option.value for option in field.options if option.group == group])
        elif isinstance(field, Many) and isinstance(field.item, Choice):
            args[name] = dice.shuffled(option.value for option in field.item.options)[: field.least]
    return Move(offer, args)


BOTS: dict[str, Bot] = {"steady": steady, "random": at_random}
