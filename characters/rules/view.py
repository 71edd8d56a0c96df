"""What a viewer may know. Awards, votes and sealed consequences are secret until they are shown."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from msgspec import Struct

from campaigns.kernel import Option, Pace, Question, Text, who
from characters.rules.setup import (
    Quirk,
    StoryDrawback,
    StoryInability,
    StoryInterludeChoices,
    StoryNpc,
    StoryOptions,
)
from characters.rules.state import (
    Attendance,
    AwardKind,
    Direction,
    Stage,
    StoryClaim,
    StoryFact,
    StoryGift,
    StoryInterlude,
    StoryLine,
    StoryRelay,
    StorySlip,
    StoryTurn,
)

Phase = Literal["hinder", "questions", "roll", "consequences", "invasion"]


class StoryWait(Struct, frozen=True):
    """Something that play is waiting for. A subject is a topic, then numbers, joined by colons."""

    seat: int
    type: str
    subject: str


def topic(question: Question | StoryWait) -> str:
    return question.subject.partition(":")[0]


def number(question: Question | StoryWait) -> int:
    """The last number of the subject, which says what the question is about."""
    return int(question.subject.rpartition(":")[2])


def _owner(fact: StoryFact) -> str:
    if fact.seat is not None:
        return who(fact.seat)
    return "Canon" if fact.kind == "canon" else "Interludes"


class StoryRank(Struct, frozen=True):
    inability: str
    name: str
    rank: int
    word: str


class StoryPlayerView(Struct, frozen=True, kw_only=True):
    seat: int
    character: str
    name: str
    race: str
    character_class: str
    ranks: list[StoryRank]
    drawbacks: tuple[StoryDrawback, ...]
    quirk: Quirk
    letter: str
    thingies: int
    credit: int
    earmarks: int
    available: int
    turns: int
    attendance: Attendance
    owes_rule_change: bool
    tokens: int | None
    """In hand, in Tribal Warfare."""


class StoryChance(Struct, frozen=True):
    wicked: int
    chance: float
    exact: str | None
    """The same as a fraction, unless that would run to more than 30 digits below the line."""


class StoryOdds(Struct, frozen=True):
    pool: int
    mean: float
    chances: tuple[StoryChance, ...]
    more: float
    """The chance of more wicked dice than the last row."""


class StoryAwardView(Struct, frozen=True, kw_only=True):
    number: int
    kind: AwardKind
    turn: int | None
    nominees: list[int]
    lines: list[StoryLine]
    pending: list[int]
    yours: list[StoryGift]


class StoryChallengeView(Struct, frozen=True, kw_only=True):
    number: int
    kind: Literal["contradiction", "stretch"]
    challenger: int
    author: int
    entry: int
    text: Text
    grounds: Text
    pending: list[int]


class StoryHesitation(Struct, frozen=True):
    """A call that is open. Whether the player is typing is no part of the game, so clients watch for that."""

    seat: int
    caller: int


class StoryAnswering(Struct, frozen=True):
    """The question that is being answered in live play, and those that wait behind it."""

    seat: int
    question: StoryLine
    next: list[StoryLine]


class StorySealed(Struct, frozen=True):
    """A consequence that has been written and not yet revealed. Only its author is shown the text."""

    die: int
    seat: int
    text: Text | None


OpenerKind = Literal["place", "person", "fact", "hero"]


class StoryOpener(Struct, frozen=True, kw_only=True):
    """The start of an opening proclamation, for a player to finish."""

    seat: int
    kind: OpenerKind
    about: str
    """The name of the place or person. Empty for a fact or an open thread, which the text quotes."""
    note: str
    text: str


class StoryPush(Struct, frozen=True):
    """One token's move. A null `start` is its owner's hand; a null `end` sends it back there."""

    token: int
    seat: int
    start: str | None
    end: str | None


class StoryPreview(Struct, frozen=True):
    """What a choice of the open `invade` or `extra_move` offer would do."""

    choice: str
    square: str
    direction: Direction
    pushes: list[StoryPush]


class StoryCellView(Struct, frozen=True, kw_only=True):
    square: str
    column: int
    row: int
    name: str
    seat: int | None
    token: int | None
    barren: bool


class StoryMapView(Struct, frozen=True):
    cells: list[StoryCellView]
    previews: list[StoryPreview]


class StoryView(Struct, frozen=True, kw_only=True, dict=True):
    seats: list[int]
    setting: str
    inabilities: tuple[StoryInability, ...]
    rank_words: tuple[str, ...]
    options: StoryOptions
    pace: Pace
    stage: Stage
    phase: Phase | None
    ending: bool
    halted: bool
    scene: int
    turns: int
    lap: int | None
    players: list[StoryPlayerView]
    cast: list[StoryNpc]
    facts: list[StoryFact]
    ready: dict[int, bool]
    floor: int | None
    may_declare: list[int]
    turn: StoryTurn | None
    odds: StoryOdds | None
    awards: list[StoryAwardView]
    claims: list[StoryClaim]
    challenges: list[StoryChallengeView]
    doubts: dict[int, int]
    relay: StoryRelay | None
    hesitation: StoryHesitation | None
    slips: list[StorySlip]
    map: StoryMapView | None
    waits: list[StoryWait]
    closing_turn_offered: bool = False
    """Once the session is ending and this is true, no turn follows the one under way."""
    together: bool = False
    """The option is on, and the pace is live."""
    answering: StoryAnswering | None = None
    sealed: list[StorySealed] = []
    openers: list[StoryOpener] = []
    interlude: StoryInterlude | None = None
    interlude_choices: StoryInterludeChoices | None = None
    """Set only while an interlude can be proposed."""

    # Every seat's offers list the facts, of which a long scene has hundreds, so these are worked out once.
    @cached_property
    def in_force(self) -> list[StoryFact]:
        return [fact for fact in self.facts if not fact.void]

    @cached_property
    def _fact_options(self) -> dict[int, Option]:
        return {fact.entry: Option(fact.entry, fact.text, _owner(fact)) for fact in self.facts}

    def fact_options(self, facts: Iterable[StoryFact]) -> list[Option]:
        options = self._fact_options
        return [options[fact.entry] for fact in facts]

    def wait(self, seat: int, type: str) -> StoryWait | None:
        return next((wait for wait in self.waits if wait.seat == seat and wait.type == type), None)
