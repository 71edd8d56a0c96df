"""Standing orders and policies: a player's private instructions for answering without being asked.

Whether they answer at once depends on public facts alone. Only what they answer depends on the hand.
"""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from campaigns.kernel import Dice, Move, Offer, Pace
from decks.rules import turns
from decks.rules.bots import move_for
from decks.rules.bots.policy import STEADY, FightPolicy, follow
from decks.rules.scene import FightCharacter, FightScene
from decks.rules.state import PASS, Answer
from decks.rules.view import FightView


class FightOrders(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass_stack: Annotated[
        int | None, Meta(description="Neither respond nor modify while the scene has this `stack_number`.")
    ] = None
    pass_round: Annotated[
        int | None, Meta(description="Neither respond nor modify in this `round`, and pass turns if allowed.")
    ] = None
    ask: Annotated[
        Literal["always", "usually", "targeted"],
        Meta(
            description="When to be asked to respond or modify. `usually` leaves out your own actions and "
            "moves that answer nothing. `targeted` is only when an enemy aims at, or answers, your team."
        ),
    ] = "usually"
    keep_last: Annotated[
        bool, Meta(description="Pass your team’s turn whenever that is allowed, keeping what you may hold.")
    ] = False
    use_policy: Annotated[
        bool, Meta(description="Follow the policy in live play. By post it always applies.")
    ] = False
    policy: FightPolicy = STEADY


def standing_answer(
    orders: FightOrders, pace: Pace, scene: FightScene, me: FightCharacter, hand: list[str]
) -> Answer | None:
    resting = orders.pass_round == scene.round
    if scene.step == "prepare":
        return None
    if scene.step == "choose":
        return PASS if (resting or orders.keep_last) and not turns.must_play(scene) else None
    passing = resting or orders.pass_stack == scene.stack_number
    if scene.step in ("respond", "modify") and (passing or not _concerns(orders, scene, me)):
        return PASS
    return follow(orders.policy, scene, me, hand) if orders.use_policy or pace == "post" else None


def _concerns(orders: FightOrders, scene: FightScene, me: FightCharacter) -> bool:
    top = scene.stack[-1]
    if orders.ask == "targeted":
        return _targeted(scene, me)
    routine = top.seat == me.seat or (len(scene.stack) == 1 and scene.effect_of(top).type == "move")
    return orders.ask == "always" or not routine


def _targeted(scene: FightScene, me: FightCharacter) -> bool:
    """An enemy's answer to this team's action counts too, since a dodge is aimed at nobody."""
    teams = [scene.characters[play.seat].team for play in scene.stack]
    if teams[-1] != me.team and me.team in teams:
        return True
    return any(
        team != me.team and play.target is not None and scene.characters[play.target].team == me.team
        for team, play in zip(teams, scene.stack, strict=True)
    )


def answer_for(
    view: FightView, offers: Sequence[Offer], orders: FightOrders, pace: Pace, dice: Dice
) -> Move | None:
    """What one seat's orders say to its offers, or None when the player must be asked."""
    seat = next((offer.seat for offer in offers if offer.awaited), None)
    if seat is None:
        return None
    answer = standing_answer(orders, pace, view.scene, view.scene.characters[seat], view.hand(seat))
    return None if answer is None else move_for(view.scene, offers, answer)
