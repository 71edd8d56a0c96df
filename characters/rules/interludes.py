"""An interlude that has been called for: the vote, the wait for its session, and what comes back."""

from campaigns.kernel import ChildEnded, Flag, Offer, Question, Text
from campaigns.kernel.grammar import listed
from characters.rules import consequences, facts
from characters.rules.commands import StoryAgree, StoryProclaim
from characters.rules.events import StoryConsequence
from characters.rules.interlude_events import (
    CONTESTS,
    StoryInterludeDecided,
    StoryInterludeEnded,
    StoryInterludeVoted,
)
from characters.rules.play import Play
from characters.rules.prompts import awaited, spoken
from characters.rules.state import StoryFact, StoryInterlude, StoryInterludeDie, StoryState
from characters.rules.view import StoryView, StoryWait, number


def may_be_called(state: StoryState) -> bool:
    """Once the floor is open. The outcome must have room to last."""
    playable = state.options.interludes and bool(state.interlude_choices.seats)
    return playable and not (state.ending or state.relay) and facts.room_to_last(state.facts)


def being_played(interlude: StoryInterlude | None) -> bool:
    return interlude is not None and interlude.stage == "playing"


def _interlude(state: StoryState) -> StoryInterlude:
    assert state.interlude is not None
    return state.interlude


def vote(play: Play, question: Question, command: StoryAgree | None = None) -> None:
    agree = _interlude(play.state).votes[question.seat] = bool(command and command.agree)
    play.tell(StoryInterludeVoted(question.seat, agree), question.seat)


def settle(play: Play) -> None:
    state, interlude = play.state, play.state.interlude
    if interlude and interlude.stage == "vote":
        _count_votes(play, interlude)
    elif interlude and interlude.stage == "aftermath":
        for die in [die for die in interlude.wicked if die.holder not in state.present]:
            consequences.pass_left(play, die, interlude.wicked)
        if not interlude.wicked:
            state.interlude = None


def _count_votes(play: Play, interlude: StoryInterlude) -> None:
    state = play.state
    votes = [interlude.votes.get(seat) for seat in state.present]
    against = state.only_present(interlude.against)
    one_sided = bool(interlude.against) and len(against) in (0, len(votes))
    if one_sided or 2 * votes.count(False) >= len(votes):
        drop(play)
    elif 2 * votes.count(True) > len(votes):
        room = state.interlude_choices.seats[interlude.game] - len(interlude.rivals)
        ring = state.clockwise(interlude.seat - 1)
        interlude.stage, interlude.heroes, interlude.against = "playing", sorted(ring[:room]), against
        play.enter("between")
        decided = StoryInterludeDecided(
            number=interlude.number, game=interlude.game, agreed=True, watching=sorted(ring[room:])
        )
        play.tell(decided)


def drop(play: Play) -> None:
    """Give up one that has no outcome yet."""
    interlude = play.state.interlude
    if interlude is None or interlude.stage == "aftermath":
        return
    play.state.interlude = None
    if interlude.stage == "vote":
        play.tell(StoryInterludeDecided(number=interlude.number, game=interlude.game, agreed=False))
    else:
        play.tell(StoryInterludeEnded(number=interlude.number, game=interlude.game, called_off=True))


def take_outcome(play: Play, ended: ChildEnded) -> None:
    state, interlude = play.state, _interlude(play.state)
    if ended.called_off:
        drop(play)
        return
    line = play.write(interlude.seat, Text(f"{_how_it_went(state, ended)}. At stake: {interlude.stakes}"))
    state.facts.append(
        StoryFact(
            entry=line.entry, seat=None, text=line.text, kind="consequence", turn=state.turns, lasting=True
        )
    )
    for seat in ended.winners:
        play.earn(seat, "interlude")
    interlude.stage = "aftermath"
    interlude.wicked = [
        StoryInterludeDie(place, next(iter(state.clockwise(hero)), hero), hero=hero)
        for place, hero in enumerate(ended.beaten, 1)
    ]
    play.tell(
        StoryInterludeEnded(
            number=interlude.number,
            game=interlude.game,
            called_off=False,
            entry=line.entry,
            text=line.text,
            winners=list(ended.winners),
            beaten=list(ended.beaten),
        )
    )


def _how_it_went(state: StoryState, ended: ChildEnded) -> str:
    def named(seats: list[int] | tuple[int, ...]) -> str:
        return listed(state.players[seat].sheet.name for seat in seats)

    interlude = _interlude(state)
    heroes, winners, foes = interlude.heroes, ended.winners, listed(interlude.foes)
    did = "won" if winners else "drew" if ended.drawn else "lost"
    if interlude.encounter:
        return f"{named(heroes)} {did} the fight known as {foes}"
    if interlude.game == "combat":
        side = winners or [seat for seat in heroes if seat not in interlude.against]
        return f"{named(side)} {did} a fight with {foes or named([s for s in heroes if s not in side])}"
    against = f" against {foes}" if foes else ""
    last = f", and {named(ended.beaten)} came last" if ended.beaten else ""
    return f"{named(winners or heroes)} {did} a race{against}{last}"


def _die(interlude: StoryInterlude, asked: Question | StoryWait) -> StoryInterludeDie:
    return next(die for die in interlude.wicked if die.number == number(asked))


def proclaim(play: Play, question: Question, command: StoryProclaim) -> None:
    interlude = _interlude(play.state)
    interlude.wicked.remove(_die(interlude, question))
    line = play.write(question.seat, command.text.ref)
    facts.establish(play, line, "consequence", command.lasting)
    facts.fade(play)
    play.tell(StoryConsequence(**play.placing(line), lasting=command.lasting), line.seat)


def pass_die(play: Play, question: Question) -> None:
    interlude = _interlude(play.state)
    consequences.pass_left(play, _die(interlude, question), interlude.wicked)


def waits(state: StoryState, interlude: StoryInterlude) -> list[StoryWait]:
    subject = f"interlude:{interlude.number}"
    if interlude.stage == "vote":
        return [StoryWait(seat, "agree", subject) for seat in state.present if seat not in interlude.votes]
    return [StoryWait(die.holder, "proclaim", f"{subject}:{die.number}") for die in interlude.wicked]


def agree_offer(view: StoryView, wait: StoryWait) -> Offer:
    interlude = view.interlude
    assert interlude is not None
    foes = listed([*interlude.foes, *(view.players[seat].name for seat in interlude.against)])
    return awaited(
        wait,
        f"A {CONTESTS[interlude.game]}{foes and f' against {foes}'}? At stake: {interlude.stakes}",
        {"agree": Flag(title="I agree")},
        help="Each winner gets a Thingie. Whoever is put out, or comes last, brings back a wicked die.",
        rule="interludes",
    )


def proclaim_offer(view: StoryView, wait: StoryWait) -> Offer:
    assert view.interlude is not None
    hero = view.players[_die(view.interlude, wait).hero].name
    how = "was put out" if view.interlude.game == "combat" else "came last"
    return awaited(
        wait,
        f"...but {hero} {how}",
        {"text": spoken(f"What comes of it for {hero}"), **facts.lasting_field(view)},
        help="The outcome stands, and nothing may undo that. Say what awkward thing came of it.",
        rule="interludes",
    )
