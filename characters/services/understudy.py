"""A stand-in for the practice story.

It understands nothing. Its own turns are set pieces, and whatever it says of the newcomer's words has to suit
any words at all.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from campaigns.kernel import Dice, Move, Offer
from characters.rules.state import StoryLine, StoryTurn
from characters.rules.view import StoryView, number, topic

T = TypeVar("T")

UNDERSTUDY = "understudy"
NEWCOMER = 0
LINES = Path(__file__).parents[1] / "static/characters/table/guided.json"
"""The table's coach reads the same file, so that the lines that it suggests fit these."""
MISHAPS = (
    "Somebody was sketching, and the result is to go on a stamp.",
    "The defeat was so complete that a school is bringing the children to see it.",
    "A passing doctor declares the loser dead, and is too senior to be corrected.",
    "The goose had money on it.",
)
"""For whoever was put out of a fight, or came last in a race."""


class Skit(Struct):
    """One turn of an understudy's."""

    action: str
    inability: str
    question: str
    """From the other understudy."""
    answer: str
    evasion: str
    """For whatever the newcomer asks."""
    consequences: list[str]
    drawbacks: list[str] = []
    """A few words of each Drawback that the action plays to."""


class Interview(Struct):
    question: str


class Lines(Struct):
    openings: list[str]
    later_openings: list[str]
    interviews: list[Interview]
    consequences: list[str]
    skits: list[Skit]
    finale: Skit
    words: list[str]
    accusation: str


@cache
def lines() -> Lines:
    return msgspec.json.decode(LINES.read_bytes(), type=Lines)


def understudy(view: StoryView, offers: Sequence[Offer], dice: Dice) -> Move:
    by_type = {offer.type: offer for offer in offers}
    if "judge" in by_type:
        return Move(by_type["judge"], {"uphold": False})
    asked = next(offer for offer in offers if offer.awaited)
    if asked.type == "declare" and (instead := _give_way(view, asked.seat, by_type)):
        return Move(instead, {})
    return Move(asked, _answer(view, asked, dice))


def _give_way(view: StoryView, seat: int, offers: dict[str, Offer]) -> Offer | None:
    """It goes along with ending a scene, and leaves the turn to the newcomer or to whoever has had fewer."""
    if "end_scene" in offers and view.ready.get(NEWCOMER) and not view.ready.get(seat):
        return offers["end_scene"]
    willing = [wait.seat for wait in view.waits if wait.type == "declare"]
    if NEWCOMER in willing or any(view.players[each].turns < view.players[seat].turns for each in willing):
        return offers.get("pass")
    return None


def _answer(view: StoryView, asked: Offer, dice: Dice) -> dict[str, Any]:
    seat, script = asked.seat, lines()
    match asked.type:
        case "proclaim" if topic(asked.question) == "opening":
            return {"text": _nth(script.later_openings, 2 * (view.scene + (view.lap or 0)) + seat)}
        case "proclaim" | "ask" | "answer" if view.turn:
            return {"text": _line(view, view.turn, asked)}
        case "proclaim":
            return {"text": _nth(MISHAPS, view.turns + number(asked.question))}
        case "agree":
            return {"agree": True}
        case "declare":
            return _declaration(view, seat)
        case "hinder" if view.turn and _hinders(view.turn, seat):
            # Only what it said of the scene itself is sure to bear on any action.
            mine = [fact.entry for fact in view.in_force if (fact.seat, fact.kind) == (seat, "opening")]
            return {"facts": mine[-1:]} if mine else {}
        case "award":
            open_round = next(each for each in view.awards if each.number == number(asked.question))
            others = [each for each in open_round.nominees if each != seat]
            return {"to": NEWCOMER if NEWCOMER in others else dice.pick(others)}
        case "supply_word":
            return {"word": dice.pick(script.words)}
        case "accuse":
            return {"whom": NEWCOMER, "text": script.accusation}
    return {}


def _skit(view: StoryView) -> Skit:
    """The one that is being played, or else the next."""
    played = view.turns - view.players[NEWCOMER].turns - bool(view.turn)
    return lines().finale if view.closing_turn_offered else _nth(lines().skits, played)


def _declaration(view: StoryView, seat: int) -> dict[str, Any]:
    skit, known = _skit(view), [each.key for each in view.inabilities]
    fitting = (
        each.key
        for each in view.players[seat].drawbacks
        if any(words in each.text for words in skit.drawbacks)
    )
    args = {"text": skit.action, "inability": skit.inability if skit.inability in known else known[0]}
    return args | {"drawback": key} if (key := next(fitting, None)) else args


def _hinders(turn: StoryTurn, seat: int) -> bool:
    """Both do on the first turn, to show what dice are for. After that, one is enough."""
    if turn.seat != NEWCOMER:
        return turn.seat != seat
    return turn.number == 1 or seat == 1 + turn.number // 2 % 2


def _line(view: StoryView, turn: StoryTurn, asked: Offer) -> str:
    script, skit = lines(), None if turn.seat == NEWCOMER else _skit(view)
    questions = turn.rounds[0].asked
    if asked.type == "answer":
        asker = next(line.seat for line in questions if line.entry == number(asked.question))
        return _skit(view).evasion if asker == NEWCOMER else _skit(view).answer
    if asked.type == "ask":
        earlier = 2 * (view.players[NEWCOMER].turns - 1) + _by_understudies(questions)
        return skit.question if skit else _nth(script.interviews, earlier).question
    # The lines go in the order of the dice, whichever is written first.
    unread = [(die.number, die.holder) for die in turn.wicked] + [
        (each.die, each.seat) for each in view.sealed
    ]
    ahead = sum(die < number(asked.question) and seat != NEWCOMER for die, seat in unread)
    if skit and (said := _by_understudies(turn.consequences) + ahead) < len(skit.consequences):
        return skit.consequences[said]
    ever = sum(fact.kind == "consequence" and fact.seat != NEWCOMER for fact in view.facts)
    return _nth(script.consequences, ever + ahead)


def _by_understudies(said: Sequence[StoryLine]) -> int:
    return sum(line.seat != NEWCOMER for line in said)


def _nth(items: Sequence[T], count: int) -> T:
    return items[count % len(items)]
