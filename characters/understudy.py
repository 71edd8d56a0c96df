"""A stand-in for the guided turn. It understands nothing, so each of its lines has to suit any action."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from campaigns.kernel import Dice, Move, Offer
from characters.rules.view import StoryView, topic

T = TypeVar("T")

UNDERSTUDY = "understudy"
NEWCOMER = 0
LINES = Path(__file__).parent / "static/characters/table/guided.json"
"""The table's coach reads the same file, so that the answers that it suggests fit the questions."""


class Action(Struct):
    text: str
    inability: str


class Interview(Struct):
    question: str


class Lines(Struct):
    openings: list[str]
    later_openings: list[str]
    their_actions: list[Action]
    interviews: list[Interview]
    their_answers: list[str]
    consequences: list[str]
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
    """It goes along with ending a scene, and takes only those turns that the newcomer cannot or will not."""
    if "end_scene" in offers and view.ready.get(NEWCOMER) and not view.ready.get(seat):
        return offers["end_scene"]
    if "pass" in offers:
        return offers["pass"]
    # Only whoever holds the floor can pass it up.
    return offers.get("take_turn") if view.wait(NEWCOMER, "declare") else None


def _answer(view: StoryView, asked: Offer, dice: Dice) -> dict[str, Any]:
    seat, script = asked.seat, lines()
    match asked.type:
        case "proclaim" if topic(asked.question) == "opening":
            return {"text": _nth(script.later_openings, 2 * (view.scene + (view.lap or 0)) + seat)}
        case "proclaim":
            said = [fact for fact in view.facts if fact.kind == "consequence" and fact.seat != NEWCOMER]
            return {"text": _nth(script.consequences, len(said))}
        case "declare":
            action = _nth(script.their_actions, view.turns // 2)
            known = [each.key for each in view.inabilities]
            inability = action.inability if action.inability in known else known[0]
            return {"text": action.text, "inability": inability}
        case "hinder" if view.turn and view.turn.seat != seat:
            mine = [f.entry for f in view.in_force if f.seat == seat and f.entry < view.turn.action.entry]
            return {"facts": mine[-1:]} if mine else {}
        case "ask" if view.turn:
            asked_before = 2 * (view.turns - 1) - (view.turns - 1) // 2
            return {"text": _nth(script.interviews, asked_before + _own_questions(view)).question}
        case "answer":
            return {"text": _nth(script.their_answers, sum(fact.kind == "answer" for fact in view.facts))}
        case "award":
            open_round = next(each for each in view.awards if asked.subject == f"award:{each.number}")
            others = [each for each in open_round.nominees if each != seat]
            return {"to": NEWCOMER if NEWCOMER in others else dice.pick(others)}
        case "supply_word":
            return {"word": dice.pick(script.words)}
        case "accuse":
            return {"whom": NEWCOMER, "text": script.accusation}
    return {}


def _own_questions(view: StoryView) -> int:
    assert view.turn
    return sum(line.seat != NEWCOMER for each in view.turn.rounds for line in each.asked)


def _nth(items: Sequence[T], count: int) -> T:
    return items[count % len(items)]
