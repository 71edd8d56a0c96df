"""Challenges to a proclamation or a Drawback claim. Play never waits for one."""

from collections.abc import Iterator

from campaigns.kernel import Ballot, Choice, Flag, Number, Offer, Option, Question, Refusal, Text, who
from characters.rules import claims
from characters.rules.commands import StoryChallenge, StoryJudge, StorySay
from characters.rules.events import StoryRewritten
from characters.rules.incidents import StoryChallenged, StoryChallengeDecided, StoryDoubted, StoryJudged
from characters.rules.play import Play
from characters.rules.prompts import optional, spoken
from characters.rules.state import Challenge, StoryClaim, StoryFact
from characters.rules.view import StoryView, number

VOTE_HELP = "More than half of the players other than its author must uphold it. Play goes on meanwhile."


def recent(turn: int, turns: int) -> bool:
    """Of this turn or the last."""
    return turn >= turns - 1


def _open_to_challenge(in_force: list[StoryFact], turns: int) -> list[StoryFact]:
    """The oldest fact in force has nothing earlier to contradict."""
    return [
        fact
        for fact in in_force[1:]
        if fact.seat is not None and recent(fact.turn, turns) and not fact.challenged
    ]


def challenge_fact(play: Play, question: Question, command: StoryChallenge) -> None:
    state, seat = play.state, question.seat
    fact = state.fact(command.fact or state.doubts[seat])
    assert fact is not None and fact.seat is not None
    if command.against is None:
        state.doubts[seat] = fact.entry
        play.tell(StoryDoubted(seat, fact.text), seat)
        return
    earlier = state.fact(command.against)
    if earlier is None or earlier.void or earlier.entry >= fact.entry:
        raise Refusal("not_earlier", "Name a fact that is in force and was proclaimed before that one.")
    fact.challenged = True
    _open(play, seat, fact.seat, fact.entry, fact.text, earlier.text, None)


def challenge_claim(play: Play, question: Question, command: StoryChallenge) -> None:
    made = next(each for each in play.state.claims if each.number == command.claim)
    made.challenged = True
    _open(play, question.seat, made.seat, made.entry, made.text, Text(made.drawback), made)


def _open(
    play: Play, seat: int, author: int, entry: int, text: Text, grounds: Text, claim: StoryClaim | None
) -> None:
    state = play.state
    state.challenges.append(
        Challenge(
            number=play.next_number(),
            challenger=seat,
            author=author,
            turn=state.turns,
            text=text,
            grounds=grounds,
            ballot=Ballot.among(other for other in state.present if other != author).cast(seat, "yea"),
            entry=entry,
            claim=claim,
        )
    )
    play.tell(
        StoryChallenged(seat=seat, author=author, text=text, grounds=grounds, stretch=claim is not None), seat
    )


def judge(play: Play, question: Question, command: StoryJudge) -> None:
    challenge = next(each for each in play.state.challenges if each.number == number(question))
    challenge.ballot = challenge.ballot.cast(question.seat, "yea" if command.uphold else "nay")
    play.tell(StoryJudged(question.seat), question.seat)


def _count(play: Play, challenge: Challenge) -> tuple[list[int], int, int]:
    """Who upholds it, how many may yet, and how many voices there are. The absent have none."""
    ballot = challenge.ballot
    pending = len(play.state.only_present(list(ballot.pending)))
    return list(ballot.voting("yea")), pending, len(ballot.votes) + pending


def settle(play: Play) -> None:
    state = play.state
    for challenge in list(state.challenges):
        for_it, pending, voters = _count(play, challenge)
        certain = 2 * len(for_it) > voters or 2 * (len(for_it) + pending) <= voters
        if certain or not recent(challenge.turn, state.turns):
            _decide(play, challenge)
    state.claims = [made for made in state.claims if recent(made.turn, state.turns)]
    if state.doubts:
        in_force = [fact for fact in state.facts if not fact.void]
        doubtful = {fact.entry for fact in _open_to_challenge(in_force, state.turns)}
        state.doubts = {seat: entry for seat, entry in state.doubts.items() if entry in doubtful}


def close_all(play: Play) -> None:
    for challenge in list(play.state.challenges):
        _decide(play, challenge)


def _decide(play: Play, challenge: Challenge) -> None:
    state, made = play.state, challenge.claim
    state.challenges.remove(challenge)
    for_it, _, voters = _count(play, challenge)
    upheld = 2 * len(for_it) > voters
    if upheld and made:
        claims.take_back(play, made)
    elif upheld and (fact := state.fact(challenge.entry)):
        _make_void(play, fact)
    play.tell(
        StoryChallengeDecided(
            scene=state.scene,
            author=challenge.author,
            entry=challenge.entry,
            claim=made.number if made else None,
            summoner=made.summoner if made else None,
            upheld=upheld,
            for_it=for_it,
            voters=voters,
        )
    )


def _make_void(play: Play, fact: StoryFact) -> None:
    fact.void, fact.pinned = True, False
    if (turn := play.state.turn) and not turn.frozen:
        turn.added = [die for die in turn.added if die.fact != fact.entry]
        for die in turn.added:
            if die.struck_by == fact.entry:
                die.struck_by = None


def rewrite(play: Play, question: Question, command: StorySay) -> None:
    state = play.state
    fact = state.fact(number(question))
    assert fact is not None
    line = play.write(question.seat, command.text.ref)
    fact.text, fact.turn, fact.void, fact.challenged = line.text, state.turns, False, False
    play.tell(StoryRewritten(**play.placing(line), fact=fact.entry), line.seat)


def offers(view: StoryView, seat: int) -> Iterator[Offer]:
    yield from _ways_to_challenge(view, seat)
    for challenge in view.challenges:
        if seat in challenge.pending:
            why = "a stretch for" if challenge.kind == "stretch" else "at odds with"
            yield optional(
                seat,
                "judge",
                f"Is “{challenge.text}” {why} “{challenge.grounds}”?",
                {"uphold": Flag(title="Uphold the challenge")},
                subject=f"challenge:{challenge.number}",
                help=VOTE_HELP,
                rule="challenges",
            )
    for fact in view.facts:
        if fact.void and fact.seat == seat:
            yield optional(
                seat,
                "rewrite",
                f"Rewrite: {fact.text}",
                {"text": spoken("Your new proclamation")},
                subject=f"fact:{fact.entry}",
                help="The table upheld a challenge. Until you rewrite it, this fact is not in force.",
                rule="challenges",
            )


def _older_than(view: StoryView, fact: StoryFact) -> list[Option]:
    return view.fact_options([each for each in view.in_force if each.entry < fact.entry])


def _ways_to_challenge(view: StoryView, seat: int) -> Iterator[Offer]:
    if theirs := [fact for fact in _open_to_challenge(view.in_force, view.turns) if fact.seat != seat]:
        against = Number(
            title="The earlier fact",
            least=1,
            most=theirs[-1].entry,
            options=_older_than(view, theirs[-1]),
            required=False,
            help="It must be older than the proclamation. Leave it out to pick from only those next.",
        )
        yield optional(
            seat,
            "challenge",
            "Challenge a contradiction",
            {"fact": Choice(title="The proclamation", options=view.fact_options(theirs)), "against": against},
            subject="fact",
            help=VOTE_HELP,
            rule="challenges",
        )
    for doubted in (fact for fact in theirs if fact.entry == view.doubts.get(seat)):
        earlier = _older_than(view, doubted)
        yield optional(
            seat,
            "challenge",
            f"What does “{doubted.text}” contradict?",
            {"against": Choice(title="The earlier fact", options=earlier)},
            subject=f"against:{doubted.entry}",
            help=VOTE_HELP,
            rule="challenges",
        )
    if stretches := [made for made in view.claims if made.seat != seat and not made.challenged]:
        options = [Option(made.number, f"{made.drawback}: {made.text}", who(made.seat)) for made in stretches]
        yield optional(
            seat,
            "challenge",
            "Challenge a Drawback claim",
            {"claim": Choice(title="The stretch", options=options)},
            subject="claim",
            help=VOTE_HELP,
            rule="challenges",
        )
