"""The open question as offers, and commands as answers to it."""

from collections.abc import Iterator
from typing import Any

from campaigns.kernel import Choice, Command, Field, Flag, Many, Offer, Option, Refusal, Rich, who
from campaigns.kernel.grammar import counted
from decks.rules import plans, plays, rolls, team_turn
from decks.rules.commands import FightCardCommand, FightPlayCommand, FightStaggerCommand, Steps
from decks.rules.encounters import square_name
from decks.rules.harm import blow_of
from decks.rules.scene import FightCharacter, FightScene, Step
from decks.rules.state import PASS, Answer
from decks.rules.view import FightAim, FightHand, FightUse, FightView, legal_plays, play_value

_WORDS: dict[Step, tuple[str, str, str]] = {
    "prepare": ("Choose a card to start with", "", "You hold it on top of your first draw. Nobody sees it."),
    "choose": (
        "Play an action",
        "Pass",
        "Use a card’s action, or discard it to move. Or pass and keep it: two passes in a row end the round.",
    ),
    "respond": (
        "Respond or modify",
        "Pass",
        "Get in first with a faster action, or change the roll with a modifier that is at least as fast.",
    ),
    "modify": (
        "Add a modifier",
        "Pass",
        "It must be at least as fast as the action, and cannot be taken back.",
    ),
    "reveal": ("Reveal a card", "Reveal nothing", "You use its stat. It stays in your hand, face up."),
    "react": ("Boost your roll", "Let it stand", "A reaction is discarded. The defender wins ties."),
    "soak": (
        "Soak the damage",
        "Take the hit",
        "Each point of damage costs 1 luck. A point that you cannot pay puts you out.",
    ),
    "stagger": ("Pick what they lose", "", "Face-up cards by name; the others blind."),
}
"""For each question: the label for acting, the label for passing, and a line of help."""

_Answer = tuple[str, str, dict[str, Field]]
"""An offer's type, label and fields."""

_OBSTACLE = "Your die plus one card’s stat must match its die plus its difficulty, or you lose 1 luck."
_NO_ANSWER = "None of your cards can be used here. You are asked all the same, so that nobody else can tell."


def offers_of(view: FightView) -> list[Offer]:
    if view.scene.step == "over":
        return []
    return [offer for hand in view.hands if hand.yours for offer in _seat_offers(view, hand)]


def _seat_offers(view: FightView, hand: FightHand) -> Iterator[Offer]:
    scene = view.scene
    me = scene.characters[hand.seat]
    if me.out:
        return
    yield from _answers(view, me, hand)
    yield from _turn_offers(scene, me)
    if plans.may_plan(scene, me):
        yield from _plan_offers(scene, me, view.hand(me.seat))
    if len(scene.team(me.team)) > 1:
        yield Offer(
            seat=me.seat,
            type="show_hand",
            label="Stop showing your hand" if me.shows_hand else "Show your hand to your team",
            awaited=False,
            fields={"show": Flag(title="Teammates see my hand", default=not me.shows_hand)},
            help="Teammates see your cards for as long as you show them.",
            rule="secrecy",
        )
    if scene.step == "choose":
        yield Offer(
            seat=me.seat,
            type="concede",
            label="Give up",
            awaited=False,
            help="Your character is out. Your team fights on without it.",
            rule="winning",
        )


def _turn_offers(scene: FightScene, me: FightCharacter) -> Iterator[Offer]:
    if me.seat in scene.asking and not me.defers and (heirs := team_turn.heirs(scene, me.seat)):
        yield Offer(
            seat=me.seat,
            type="give_way",
            subject=str(scene.prompt),
            label=f"Let {who(heirs[0]) if scene.brisk else 'a bot'} go first",
            awaited=False,
            help="A teammate with cards to spend takes this turn.",
            rule="team-turn" if scene.brisk else "choose",
        )
    if team_turn.may_take_turn(scene, me):
        yield Offer(
            seat=me.seat,
            type="take_turn",
            subject=f"{scene.prompt}/{scene.asking[0]}",
            label=f"Take the turn from {who(scene.asking[0])}",
            awaited=False,
            help="You play the team’s next action, and everyone sees that you stepped in.",
            rule="team-turn",
        )


def _plan_offers(scene: FightScene, me: FightCharacter, names: list[str]) -> Iterator[Offer]:
    card = Choice(title="Card", options=[Option(name, name) for name in dict.fromkeys(names)])
    yield Offer(
        seat=me.seat,
        type="plan",
        subject=str(scene.round),
        label="Plan the rest of my round",
        awaited=False,
        fields={
            "steps": Rich(title="Actions, in order", type=Steps),
            "keep": Many(title="Cards to keep", item=card, most=me.hold, unique=False, required=False),
        },
        help="These actions are played on your turns. Then the cards that you cannot hold are thrown away.",
        rule="plan",
    )
    if me.planned:
        yield Offer(
            seat=me.seat,
            type="cancel_plan",
            subject=str(scene.round),
            label="Drop my plan",
            awaited=False,
            help="You are asked on each of your turns again.",
            rule="plan",
        )


def _answers(view: FightView, me: FightCharacter, hand: FightHand) -> Iterator[Offer]:
    scene, step = view.scene, view.scene.step
    asked = me.seat in scene.asking
    _, decline, help = _WORDS[step]
    help, rule = (_OBSTACLE, "obstacles") if scene.obstacles else (help, step)
    answer = _card_answer(view, me, hand)
    if step == "choose" and team_turn.must_play(scene):
        decline, help = "", f"Use a card’s action, or discard it to move. {_why_no_pass(me)}"
    elif step == "choose" and scene.passes and len(scene.asking) == 1:
        decline = "Pass and end the round"
    elif answer is None:
        decline = "Let it happen" if decline == "Pass" else decline
        help, rule = _NO_ANSWER, "secrecy"
    passing: _Answer | None = ("pass", decline, {}) if asked and decline else None
    for type, label, fields in filter(None, (answer, passing)):
        yield Offer(
            seat=me.seat,
            type=type,
            subject=str(scene.prompt),
            label=label,
            awaited=asked,
            fields=fields,
            help=help,
            rule=rule,
        )


def _why_no_pass(me: FightCharacter) -> str:
    if me.hand_size <= me.hold:
        return "Your team cannot pass while a teammate has cards to spend."
    return f"You cannot pass until you are down to {counted(me.hold, 'card')}."


def _card_answer(view: FightView, me: FightCharacter, hand: FightHand) -> _Answer | None:
    """What can be done now other than passing, if anything can."""
    scene, step, names = view.scene, view.scene.step, view.hand(me.seat)
    act = _WORDS[step][0]
    if options := [option for use in hand.uses for option in _play_options(use)]:
        fields = {"play": Choice(title="Card", options=options), **_contest_field(scene, me, names)}
        return "play", act, fields
    if me.seat not in scene.asking:
        return None
    if step == "prepare":
        return step, act, {"card": Choice(title="Card", options=[Option(name, name) for name in me.cards])}
    if step == "reveal":
        roll = plays.roll_of(scene, me.seat)
        if (stat := rolls.stat_called(roll)) and (better := rolls.worth_revealing(me, roll, names)):
            options = [Option(name, f"{name}: {stat} {me.cards[name].stat(stat)}") for name in better]
            return step, f"{act} for {stat}", {"card": Choice(title="Card", options=options)}
    if step == "stagger":
        blow = blow_of(scene)
        target = scene.characters[blow.on]
        titles = target.face_up + [f"Face-down card {number + 1}" for number in range(target.face_down)]
        item = Choice(title="Card", options=[Option(place, title) for place, title in enumerate(titles)])
        label = f"Pick {counted(blow.stagger, 'card')} for {who(target.seat)} to lose"
        return step, label, {"cards": Many(title="Cards", item=item, least=blow.stagger, most=blow.stagger)}
    return None


def _play_options(use: FightUse) -> list[Option]:
    group = f"{use.card}: {use.title}"
    return [Option(aim.value, f"{group}{_aim_title(use, aim)}", group) for aim in use.aims]


def _aim_title(use: FightUse, aim: FightAim) -> str:
    if use.type == "move":
        return f" to {square_name(aim.to)}" if aim.to else ", staying put"
    title = "" if aim.target is None else f", {who(aim.target)}"
    if aim.direction:
        title += f" {aim.direction}"
    if aim.chance is not None:
        title += f" ({aim.chance:.0%}{' for the action' if use.kind == 'modifier' else ''})"
    return title


def _contest_field(scene: FightScene, me: FightCharacter, names: list[str]) -> dict[str, Field]:
    """The perception reveal rides along with a response, which saves asking again."""
    if scene.step != "respond":
        return {}
    better = rolls.worth_revealing(me, rolls.stat_roll(me, "perception"), names)
    options = [Option(name, f"{name}: perception {me.cards[name].perception}") for name in better]
    help = "Shown only if somebody else responds too. The highest perception goes on the stack."
    field = Choice(title="Reveal to respond first", options=options, required=False, help=help)
    return {"reveal": field} if options else {}


def answer_of(scene: FightScene, seat: int, names: list[str], command: Command) -> Answer:
    me = scene.characters[seat]
    match command:
        case FightPlayCommand():
            named = [name for name in names if command.play.startswith(name)]
            for play in legal_plays(scene, me, named):
                if play_value(play) == command.play:
                    return Answer(play, command.reveal)
            raise Refusal("not_a_choice", "That card cannot be played that way now.")
        case FightCardCommand():
            return Answer(card=command.card)
        case FightStaggerCommand():
            face_up = scene.characters[blow_of(scene).on].face_up
            return Answer(picks=tuple(face_up[place] for place in command.cards if place < len(face_up)))
    return PASS


def arguments(scene: FightScene, answer: Answer) -> tuple[str, dict[str, Any]]:
    """The type of offer and the arguments that give this answer."""
    if answer.play:
        return "play", {"play": play_value(answer.play)} | ({"reveal": answer.card} if answer.card else {})
    if answer.card:
        return scene.step, {"card": answer.card}
    if scene.step != "stagger":
        return "pass", {}
    blow = blow_of(scene)
    target = scene.characters[blow.on]
    left = dict(enumerate(target.face_up))
    places = []
    for pick in answer.picks:
        places.append(next(place for place, name in left.items() if name == pick))
        del left[places[-1]]
    places += [*range(len(target.face_up), target.hand_size), *left]
    return "stagger", {"cards": places[: blow.stagger]}
