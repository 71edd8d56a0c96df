"""Proclamations in force, and how long they last."""

from collections.abc import Iterable, Iterator

from campaigns.kernel import Choice, Fields, Flag, Offer, Question
from characters.rules.commands import StoryPickFact
from characters.rules.incidents import StoryFactKept
from characters.rules.play import Play
from characters.rules.prompts import optional
from characters.rules.state import FactKind, StoryFact, StoryLine
from characters.rules.view import StoryView

MOST_FACTS = 120
"""Past this many facts in one scene the oldest fade, so that an endless scene stays quick."""
MOST_LASTING = 60


def establish(play: Play, line: StoryLine, kind: FactKind, lasting: bool) -> None:
    state = play.state
    state.facts.append(
        StoryFact(
            entry=line.entry, seat=line.seat, text=line.text, kind=kind, turn=state.turns, lasting=lasting
        )
    )


def fade(play: Play) -> None:
    """Only between turns, so that no die in a pool loses its fact."""
    passing = [fact.entry for fact in play.state.facts if not fact.lasting]
    if faded := set(passing[:-MOST_FACTS]):
        play.state.facts = [fact for fact in play.state.facts if fact.entry not in faded]


def forget_scene(play: Play) -> None:
    play.state.facts = [fact for fact in play.state.facts if fact.lasting and not fact.void]


def make_lasting(play: Play, question: Question, command: StoryPickFact) -> None:
    _keep(play, question.seat, command.fact, canon=False)


def pin_canon(play: Play, question: Question, command: StoryPickFact) -> None:
    _keep(play, question.seat, command.fact, canon=True)


def _keep(play: Play, seat: int, entry: int, canon: bool) -> None:
    fact = play.state.fact(entry)
    assert fact is not None
    fact.lasting, fact.pinned = True, canon
    play.tell(StoryFactKept(seat, entry, fact.text, canon), seat)


def room_to_last(facts: Iterable[StoryFact]) -> bool:
    return len([fact for fact in facts if fact.lasting and fact.kind != "canon"]) < MOST_LASTING


def lasting_field(view: StoryView) -> Fields:
    if not room_to_last(view.facts):
        return {}
    return {"lasting": Flag(title="Lasting", required=False, help="It stays in force after this scene.")}


def offers(view: StoryView, seat: int) -> Iterator[Offer]:
    in_force = view.in_force
    passing = [fact for fact in in_force if fact.seat == seat and not fact.lasting]
    if passing and room_to_last(view.facts):
        yield optional(
            seat,
            "make_lasting",
            "Mark a fact of yours as lasting",
            {"fact": Choice(title="Fact", options=view.fact_options(passing))},
            help="A lasting fact can hinder for the rest of the session.",
            rule="lasting",
        )
    if lasting := [fact for fact in in_force if fact.lasting and not fact.pinned]:
        yield optional(
            seat,
            "pin_canon",
            "Pin a lasting fact as canon",
            {"fact": Choice(title="Fact", options=view.fact_options(lasting))},
            help="Every later session of this campaign starts with the canon in force.",
            rule="lasting",
        )
