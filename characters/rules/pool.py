"""Something wicked this way comes: adding dice, striking them, and freezing the pool."""

from collections.abc import Iterable, Iterator

from campaigns.kernel import Choice, Many, Offer, Question, Refusal, Text
from characters.rules.commands import StoryHinder, StoryStrike
from characters.rules.events import StoryHindered, StoryPoolFrozen, StoryStruck
from characters.rules.play import Play
from characters.rules.prompts import awaited, optional
from characters.rules.state import StoryAddedDie, StoryFact, StoryTurn
from characters.rules.view import StoryView, StoryWait


def _text(play: Play, entry: int) -> Text:
    fact = play.state.fact(entry)
    assert fact is not None
    return fact.text


def add_dice(play: Play, question: Question, command: StoryHinder | None) -> None:
    turn, seat = play.turn, question.seat
    # Two players may reach for the same piece of canon at once. It still adds one die.
    used = {die.fact for die in turn.added}
    fresh = [fact for fact in (command.facts if command else ()) if fact not in used]
    turn.added += [StoryAddedDie(fact, seat) for fact in fresh]
    if fresh or seat != turn.seat:
        play.tell(StoryHindered(seat, fresh, [_text(play, fact) for fact in fresh]), seat)


def hinder(play: Play, question: Question, command: StoryHinder | None = None) -> None:
    add_dice(play, question, command)
    if question.seat == play.turn.seat:
        freeze(play)
    else:
        play.turn.adding.remove(question.seat)


def freeze(play: Play) -> None:
    play.turn.frozen = True
    play.tell(StoryPoolFrozen(play.turn.pool), play.turn.seat)


def strike(play: Play, question: Question, command: StoryStrike) -> None:
    if command.die == command.citing:
        raise Refusal("same_fact", "A fact cannot strike its own die. Cite another.")
    die = next(
        die
        for die in play.turn.added
        if die.struck_by is None and die.fact != command.citing and command.die in (None, die.fact)
    )
    die.struck_by = command.citing
    play.tell(
        StoryStruck(
            question.seat, die.fact, _text(play, die.fact), command.citing, _text(play, command.citing)
        ),
        question.seat,
    )


def _citable(facts: Iterable[StoryFact], turn: StoryTurn) -> list[StoryFact]:
    """The answers may come before the freeze. They bear on later turns, as in the printed order."""
    return [fact for fact in facts if not fact.void and fact.entry < turn.action.entry]


def _standing(turn: StoryTurn) -> set[int]:
    return {die.fact for die in turn.added if die.struck_by is None}


def _strikers(facts: Iterable[StoryFact], turn: StoryTurn) -> list[StoryFact]:
    """The facts that could still strike some die."""
    standing, cited = _standing(turn), {die.struck_by for die in turn.added}
    return [fact for fact in _citable(facts, turn) if fact.entry not in cited and standing - {fact.entry}]


def can_strike(facts: Iterable[StoryFact], turn: StoryTurn) -> bool:
    return bool(_strikers(facts, turn))


def _own(view: StoryView, turn: StoryTurn, seat: int) -> list[StoryFact]:
    return [fact for fact in _citable(view.facts, turn) if fact.seat in (seat, None)]


def hinder_offer(view: StoryView, wait: StoryWait) -> Offer:
    assert view.turn is not None
    mine = _own(view, view.turn, wait.seat)
    choice = Choice(title="Fact", options=view.fact_options(mine))
    facts = Many(title="Your facts that hinder", item=choice, most=len(mine), required=False)
    if wait.seat == view.turn.seat:
        label = "Freeze the pool"
        help = "First strike any die that another fact answers, and add dice for facts of your own."
    else:
        label = "Something wicked this way comes"
        help = "Add a die for each of your own facts that gets in the way of the action, or none."
    return awaited(wait, label, {"facts": facts} if mine else {}, help=help, rule="hinder")


def offers(view: StoryView, seat: int) -> Iterator[Offer]:
    turn = view.turn
    if turn is None or seat != turn.seat or turn.frozen:
        return
    freezing = view.wait(seat, "hinder")
    if not (freezing or view.together):
        return
    used, standing = {die.fact for die in turn.added}, _standing(turn)
    if not freezing and (mine := [fact for fact in _own(view, turn, seat) if fact.entry not in used]):
        choice = Choice(title="Fact", options=view.fact_options(mine))
        yield optional(
            seat,
            "hinder",
            "Add dice against yourself",
            {"facts": Many(title="Your facts that hinder", item=choice, least=1, most=len(mine))},
            subject=f"own:{turn.number}",
            help="The pool stays open until the last answer.",
            rule="together",
        )
    if citable := _strikers(view.facts, turn):
        dice = view.fact_options(fact for fact in view.facts if fact.entry in standing)
        yield optional(
            seat,
            "strike",
            "Strike a die",
            {
                "die": Choice(title="The die", options=dice, required=False, help="The first, if left out."),
                "citing": Choice(title="Because", options=view.fact_options(citable)),
            },
            subject=f"turn:{turn.number}",
            help="Cite any other fact in force. Each strikes one die; dice for rank cannot be struck.",
            rule="hinder",
        )
