"""Standing orders and policies: a player's private instructions for answering without being asked.

Whether they answer at once depends on public facts alone, and only what they answer depends on the hand. The
one exception is `skip_empty`, which against people is each player's own choice.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from campaigns.kernel import Dice, Move, Offer, Pace
from decks.rules import plans, plays, rolls, team_turn
from decks.rules.bots import move_for
from decks.rules.bots.policy import STEADY, FightPolicy, follow
from decks.rules.bots.worth import least_useful
from decks.rules.scene import FightCharacter, FightPlay, FightScene
from decks.rules.state import PASS, Answer, FightPlan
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
            "moves that answer nothing, and in a brisk fight also the actions on which your cards have no "
            "bearing. `targeted` is only when an enemy aims at, or answers, your team."
        ),
    ] = "usually"
    keep_last: Annotated[
        bool, Meta(description="Pass your team’s turn whenever that is allowed, keeping what you may hold.")
    ] = False
    skip_empty: Annotated[
        bool | None,
        Meta(
            description="Pass by itself when your hand has no answer, which a quick pass gives away. "
            "Null means only in a brisk fight against built-in bots."
        ),
    ] = None
    use_policy: Annotated[
        bool, Meta(description="Follow the policy in live play. By post it always applies.")
    ] = False
    policy: FightPolicy = STEADY


def standing_answer(
    orders: FightOrders,
    pace: Pace,
    scene: FightScene,
    me: FightCharacter,
    hand: list[str],
    plan: FightPlan | None = None,
) -> Answer | None:
    resting = orders.pass_round == scene.round
    if scene.step == "prepare":
        return None
    if scene.step == "choose":
        if plan:
            return _planned_answer(plan, scene, me, hand)
        return PASS if (resting or orders.keep_last) and not team_turn.must_play(scene) else None
    passing = resting or orders.pass_stack == scene.stack_number
    if scene.step in ("respond", "modify") and (passing or not _concerns(orders, scene, me)):
        return PASS
    if orders.use_policy or pace == "post":
        return follow(orders.policy, scene, me, hand)
    skip_empty = scene.against_bots(me.team) if orders.skip_empty is None else orders.skip_empty
    return None if _worth_asking(orders, scene, me, hand if skip_empty else None) else PASS


def _planned_answer(plan: FightPlan, scene: FightScene, me: FightCharacter, hand: list[str]) -> Answer | None:
    if steps := plans.steps_left(plan, hand):
        play = plans.next_play(steps, scene, me, hand)
        return Answer(play) if play else None
    if len(hand) <= me.hold:
        # Whoever has taken the turn from a teammate who must play cannot pass.
        return None if team_turn.must_play(scene) else PASS
    return Answer(FightPlay(me.seat, least_useful(me, Counter(hand) - Counter(plan.keep)), None))


def _worth_asking(orders: FightOrders, scene: FightScene, me: FightCharacter, hand: list[str] | None) -> bool:
    """Given no hand, it goes by the cards that the character could be holding."""
    if scene.step in ("respond", "modify"):
        answers = plays.plays(scene, me, me.could_hold() if hand is None else hand)
        choosy = scene.brisk and orders.ask != "always"
        return any(not choosy or _bears_on_the_stack(scene, me, play) for play in answers)
    if hand is None or scene.step == "stagger":
        return True
    if scene.step == "soak":
        return any(plays.reactions(scene, me, hand))
    roll = plays.roll_of(scene, me.seat)
    if scene.step == "reveal":
        return bool(rolls.worth_revealing(me, roll, hand))
    return sum(rolls.boost_of(me, name, roll.kind) for name in hand) >= rolls.shortfalls(scene)[me.seat]


def _bears_on_the_stack(scene: FightScene, me: FightCharacter, play: FightPlay) -> bool:
    """Any card can move ahead of a slow action, which is seldom of use to somebody who is no part of it."""
    top = scene.stack[-1]
    if scene.effect_of(play).kind == "modifier":
        odds = rolls.chance(scene, top, scene.modifiers)
        return odds != rolls.chance(scene, top, [*scene.modifiers, play]) or not _is_attack(scene, top)
    if scene.characters[top.seat].team == me.team:
        return False
    return play.target == top.seat or any(me.seat in (each.seat, each.target) for each in scene.stack)


def _is_attack(scene: FightScene, play: FightPlay) -> bool:
    """Other rolls may yet be changed by a reveal, so their odds are not settled."""
    return scene.effect_of(play).type == "attack"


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
    shown = next(hand.plan for hand in view.hands if hand.seat == seat)
    plan = FightPlan(steps=shown.steps, keep=shown.keep) if shown else None
    answer = standing_answer(orders, pace, view.scene, view.scene.characters[seat], view.hand(seat), plan)
    return None if answer is None else move_for(view.scene, offers, answer)
