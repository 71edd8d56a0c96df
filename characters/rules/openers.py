"""Suggested openings for a scene, made from the campaign's places, threads, people and lasting facts.

Each stops short of the joke, which is the player's to make. They follow from the state and use no dice, so
suggesting them changes nothing in the game.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from campaigns.kernel.direction import isolated
from characters.rules.state import StoryState
from characters.rules.summoning import NEW_NPC
from characters.rules.view import OpenerKind, StoryOpener

ARRIVALS = (
    "We are at {}, in disguise, because",
    "We have been banned from {} for life, and are back for",
    "It is the grand reopening of {}, and the only thing missing is",
    "We wake up at {} with no memory of last night, and a receipt for",
    "We are the new management of {}, and have until this evening to",
    "We are giving a guided tour of {}, which none of us has seen before, to",
    "We have come to {} to apologise for",
    "There is a wedding at {}, and we have been mistaken for",
    "We are stuck at {} overnight with",
    "We are on trial at {}, and the main witness is",
    "We have sold {} twice, and both buyers are here with",
    "We have been sent to {} to deliver, quietly and the right way up, a",
    "We are at {} for a funeral, and have brought the wrong",
    "We are hiding at {} until everyone has forgotten about",
    "We have come to rescue {} from",
    "It is our first day at work at {}, and the one thing that we must never touch is",
)
ELSEWHERES = (
    "Somebody has followed us all the way from {} to return",
    "The only way out of here leads to {}, where we are wanted for",
    "A delegation from {} is due at any moment, expecting",
    "Everything here was stolen from {}, including",
    "We are supposed to be at {} right now, and have left in our place",
    "Our only map is of {}, and according to it we are standing in",
    "This place has just declared war on {} over",
    "We brought a souvenir from {}, and it has started to",
)
"""For when somebody has already said where we are."""
MEETINGS = (
    "{} is here, has not seen us yet, and must not find out about",
    "We owe {} a favour, and the favour turns out to be",
    "{} has hired us, in the mistaken belief that we are",
    "There is about to be a surprise party for {}, and the surprise is",
    "{} is in charge here now, and the first new rule is",
    "We have told everyone that {} is dead, which is awkward, because",
    "{} has written a book about us, called",
    "One of us is engaged to {}, owing to a mix-up over",
    "We have {} in a sack, and are no longer sure that",
    "{} has challenged us to a contest of",
    "We promised to look after one small thing for {}, and it has",
    "{} will forgive everything, in exchange for",
    "{} is pretending to be one of us, and is better at",
    "{} has been following us all day, disguised as",
    "{} has left us everything in a will, on condition that",
    "We have ten minutes to teach {} how to",
)
ECHOES = (
    "It is on the front page: “{}” The paper blames",
    "Somebody has painted “{}” on the wall. Underneath, in another hand, it says",
    "“{}” This has become a religion, whose one commandment is",
    "“{}” An inspector has come about it, bringing",
    "“{}” We have one day to make money out of this, and the plan is",
    "“{}” The one person who has not been told is",
    "“{}” There is now a musical about it, and we have been cast as",
    "“{}” Today the bill for this arrives, and it is payable in",
    "“{}” A crowd has gathered to protest, chanting",
    "“{}” It is the anniversary, which is traditionally marked by",
    "“{}” Somebody has sworn revenge for this, and has begun with",
    "“{}” Nobody minded, until",
    "“{}” Scholars have just found out why, and it is",
    "“{}” We have been asked to give a talk on it to",
    "“{}” There is a loophole, but it involves",
    "“{}” This was foretold, and the next line of the prophecy is",
)
TEASES = (
    "Everyone here has mistaken {} for",
    "There is a statue of {} here, and the plaque says",
    "{} has been here before, and left without",
    "The whole plan depends on {} not",
    "{} has been handed something to hold, and it is",
    "There is a reward out for {}, payable in",
    "A relative of {} has turned up, wanting",
    "By local custom, {} is now",
    "{} has won first prize in",
    "Somebody here does a very good impression of {}, and has used it to",
    "{} is the only one who can read the sign, which says",
    "The last time that {} was left alone here, it cost us",
    "{} has an appointment in five minutes with",
    "Something small has adopted {}, and it eats only",
    "{} packed for all of us, and brought nothing but",
    "It is illegal here for {} to",
)
RECKONINGS = (
    "“{}” Today this catches up with us, in the shape of",
    "“{}” We had hoped that everyone had forgotten, but here comes",
    "“{}” We are going to settle this at last, armed only with",
    "“{}” Somebody has offered to make this go away, in return for",
    "“{}” A letter has come about this, and it is written on",
    "“{}” We have a new lead on this, and it smells of",
    "“{}” This got much worse overnight, thanks to",
    "“{}” We have hired an expert to deal with this, who turns out to be",
)
Kind = OpenerKind | Literal["thread"]
"""A client is told that a thread is a fact, since both are quoted, and its list of kinds is closed."""
PATTERNS: dict[Kind, Sequence[str]] = {
    "place": ARRIVALS,
    "thread": RECKONINGS,
    "person": MEETINGS,
    "fact": ECHOES,
    "hero": TEASES,
}
EACH = 6


class Subject(NamedTuple):
    words: str
    note: str
    own: bool = True


def for_seats(state: StoryState, seats: frozenset[int]) -> list[StoryOpener]:
    speakers = state.opening.to_speak if state.opening else ()
    return [opener for seat in speakers if seat in seats for opener in list(_openers(state, seat))[:EACH]]


def _subjects(state: StoryState, seat: int) -> dict[Kind, list[Subject]]:
    sheets = [state.players[other].sheet for other in state.rightwards(seat)]
    # Those of this opening would change the suggestions under the eyes of a player who is still choosing.
    just_said = {line.entry for line in state.opening.lines} if state.opening else set()
    lasting = [fact for fact in state.facts if fact.lasting and not fact.void and fact.entry not in just_said]
    cast = [
        Subject(npc.name, "".join(npc.drawbacks[-1:]), npc.own or npc.key.startswith(NEW_NPC))
        for npc in state.cast
    ]
    return {
        "place": [Subject(place.name, place.about, place.own) for place in state.landmarks],
        "thread": [Subject(title, "") for title in state.threads],
        "person": [*cast, *(Subject(name, "") for name in state.acquaintances)],
        "fact": [Subject(fact.text, "") for fact in lasting],
        "hero": [Subject(each.name, each.drawbacks[-1].text if each.drawbacks else "") for each in sheets],
    }


def _openers(state: StoryState, seat: int) -> Iterator[StoryOpener]:
    """Twice round the kinds: first with the campaign's own, then with any. No two seats get the same."""
    assert state.opening is not None
    placed, seats = state.opening.first is not None, len(state.players)
    subjects = _subjects(state, seat)
    start = 5 * state.evening + 3 * state.scene + 7 * state.opening.lap + seat
    for again in (False, True):
        place = start + again * seats
        for kind, everything in subjects.items():
            if not everything or (again and (kind == "thread" or (kind == "place" and placed))):
                continue
            own = [each for each in everything if each.own]
            among = own if own and not again else everything
            # Heroes are listed from each seat's own right, so they differ already.
            subject = among[(start - seat + again if kind == "hero" else place) % len(among)]
            patterns = ELSEWHERES if kind == "place" and placed else PATTERNS[kind]
            yield StoryOpener(
                seat=seat,
                kind="fact" if kind == "thread" else kind,
                about="" if kind in ("fact", "thread") else subject.words,
                note=subject.note,
                text=patterns[place % len(patterns)].format(isolated(subject.words)),
            )
