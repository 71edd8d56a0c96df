"""What the log says of all that goes on round a turn: challenges, slips, comings and goings, and the map."""

from typing import ClassVar, Literal

from campaigns.kernel import Happening, Text, who
from campaigns.kernel.grammar import counted
from characters.rules.state import Direction
from characters.rules.view import StoryPush


class StoryFactKept(Happening, frozen=True, tag="fact_kept"):
    seat: int
    fact: int
    text: Text
    canon: bool

    def sentence(self) -> str:
        how = "pins as canon" if self.canon else "marks as lasting"
        return f"{who(self.seat)} {how}: {self.text}"


class StoryDoubted(Happening, frozen=True, tag="doubted"):
    seat: int
    text: Text

    def sentence(self) -> str:
        return f"{who(self.seat)} looks hard at: {self.text}"


class StoryChallenged(Happening, frozen=True, kw_only=True, tag="challenged"):
    seat: int
    author: int
    text: Text
    grounds: Text
    stretch: bool

    def sentence(self) -> str:
        why = "is a stretch for" if self.stretch else "contradicts"
        return f"{who(self.seat)} challenges {who(self.author)}: “{self.text}” {why} “{self.grounds}”"


class StoryJudged(Happening, frozen=True, tag="judged"):
    seat: int

    def sentence(self) -> str:
        return f"{who(self.seat)} has voted on a challenge."


class StoryChallengeDecided(Happening, frozen=True, kw_only=True, tag="challenge_decided"):
    reveals: ClassVar[bool] = True

    scene: int
    author: int
    entry: int
    claim: int | None
    summoner: int | None
    upheld: bool
    for_it: list[int]
    voters: int

    def sentence(self) -> str:
        votes = f"{len(self.for_it)} of {self.voters}"
        if not self.upheld:
            return f"The challenge to {who(self.author)} fails: {votes} upheld it."
        cost = "must rewrite the proclamation" if self.claim is None else "loses that Thingie"
        return f"The challenge is upheld by {votes}: {who(self.author)} {cost}."


class StoryLevelledDown(Happening, frozen=True, kw_only=True, tag="levelled_down"):
    seat: int
    character: str
    inability: str
    rank: int
    word: str
    drawback: str

    def sentence(self) -> str:
        now = f"{self.word} {self.inability.lower()}"
        return f"Level Down! {self.character} is now {now}, and gains a Drawback: {self.drawback}"


class StoryHesitated(Happening, frozen=True, tag="hesitated"):
    seat: int
    caller: int

    def sentence(self) -> str:
        return f"{who(self.caller)} calls it: {who(self.seat)} hesitated. The table supplies a word each."


class StoryWordSupplied(Happening, frozen=True, tag="word_supplied"):
    seat: int
    word: Text

    def sentence(self) -> str:
        return f"{who(self.seat)} supplies: {self.word}"


class StoryPanicked(Happening, frozen=True, tag="panicked"):
    seat: int
    entry: int
    character: str
    letter: str

    def sentence(self) -> str:
        return f"The letter {self.letter}! {self.character} runs in circles, begging for mercy."


class StoryAgreed(Happening, frozen=True, tag="agreed"):
    seat: int
    entry: int
    caller: int

    def sentence(self) -> str:
        return f"{who(self.caller)} heard {who(self.seat)} agree with somebody. An accusation is due."


class StoryConfessed(Happening, frozen=True, tag="confessed"):
    seat: int

    def sentence(self) -> str:
        return f"{who(self.seat)} has no rule change to suggest, owns up, and may now be mocked."


class StoryAttendance(Happening, frozen=True, tag="attendance"):
    seat: int
    change: Literal["sat_out", "timed_out", "arriving", "dealt_in", "left"]

    def sentence(self) -> str:
        did = {
            "sat_out": "sits out for a while",
            "timed_out": "has missed two waits running, and sits out until they come back",
            "arriving": "will be dealt in when this turn ends",
            "dealt_in": "is dealt in",
            "left": "is out of the story; their facts stay",
        }[self.change]
        return f"{who(self.seat)} {did}."


class StoryMapEdited(Happening, frozen=True, tag="map_edited"):
    seat: int
    change: Literal["added", "removed", "named", "rolled"]
    square: str = ""
    name: str = ""

    def sentence(self) -> str:
        did = {
            "added": f"adds {self.name} to the map",
            "removed": f"takes {self.name} off the map",
            "named": f"names {self.square} {self.name}",
            "rolled": "rolls a new map",
        }[self.change]
        return f"{who(self.seat)} {did}."


class StoryInvaded(Happening, frozen=True, kw_only=True, tag="invaded"):
    seat: int
    place: str
    direction: Direction
    extra: bool
    pushes: list[StoryPush]

    def sentence(self) -> str:
        did = f"moves {self.direction} from barren ground at" if self.extra else "invades"
        pushed = len(self.pushes) - 1
        pushing = f", pushing {counted(pushed, 'token')} {self.direction}" if pushed else ""
        last = self.pushes[-1]
        home = f" A token goes home to {who(last.seat)}." if last.end is None else ""
        return f"{who(self.seat)} {did} {self.place}{pushing}.{home}"
