"""Everything that the rules remember. It holds one scene at most; earlier ones live in the play records."""

from typing import Literal

from msgspec import Struct

from campaigns.kernel import Ballot, Pace, Text
from characters.rules.setup import (
    InterludeGame,
    StoryInability,
    StoryInterludeChoices,
    StoryLandmark,
    StoryNpc,
    StoryOptions,
    StorySheet,
)

Stage = Literal[
    "map", "invasions", "opening", "between", "turn", "last_call", "final_seven", "farewell", "over"
]
Attendance = Literal["in", "arriving", "out", "gone"]
"""An arriving player is dealt in when the turn ends. One who is out still holds the seat."""
FactKind = Literal["opening", "answer", "consequence", "canon"]
AwardKind = Literal["opening", "question", "consequence", "final"]
ClaimKind = Literal["drawback", "npc", "map"]
Reason = AwardKind | ClaimKind | Literal["summoner", "interlude"]
Direction = Literal["up", "right", "down", "left"]
MOST_DICE = 300
"""More than every fact in force could add. Only a rank in a doctored archive reaches it."""


class StoryLevelDown(Struct, frozen=True):
    inability: str
    rank: int
    word: str
    drawback: str


class Player(Struct):
    sheet: StorySheet
    earned: dict[Reason, int] = {}
    earmarks: int = 0
    turns: int = 0
    answers: int = 0
    attendance: Attendance = "in"
    timeouts: int = 0
    silent_in: str = ""
    """The wait that was last missed. By post several questions share one wait, and count as one timeout."""
    invasions_owed: int = 0
    owes_rule_change: bool = False
    level_downs: list[StoryLevelDown] = []

    @property
    def thingies(self) -> int:
        return sum(self.earned.values())


class StoryLine(Struct, frozen=True):
    """Something that a player wrote. Entries are numbered through the session."""

    entry: int
    seat: int
    text: Text


class StoryFact(Struct, kw_only=True):
    entry: int
    seat: int | None
    """Canon from earlier sessions, and the outcome of an interlude, belong to the whole table."""
    text: Text
    kind: FactKind
    turn: int = 0
    lasting: bool = False
    pinned: bool = False
    challenged: bool = False
    void: bool = False
    """A challenge was upheld: it is not in force until its author rewrites it."""


class StoryOpening(Struct):
    to_speak: list[int]
    lap: int = 1
    first: int | None = None
    lines: list[StoryLine] = []


class StoryAddedDie(Struct):
    fact: int
    seat: int
    struck_by: int | None = None


class StorySummons(Struct, kw_only=True):
    seat: int
    name: str
    goal: Text
    rank: int
    npc: str | None = None
    """The NPC's key; null when the summoner's own character steps in."""
    drawback: str = ""
    """Empty while it earns nothing: for a player's character, or until a borrowed one is replaced."""


class StoryQuestionRound(Struct):
    answerer: int
    to_ask: list[int]
    asked: list[StoryLine] = []
    unanswered: list[int] = []
    awarded: bool = False


class StoryWickedDie(Struct):
    number: int
    holder: int
    passed_by: list[int] = []


class SealedConsequence(Struct, frozen=True, kw_only=True):
    """Written, and secret until the turn's last one is. It is not yet a line, a fact or a claim."""

    die: int
    seat: int
    text: Text
    lasting: bool
    drawback: str | None
    cell: str | None


class StoryTurn(Struct, kw_only=True):
    number: int
    action: StoryLine
    inability: str
    rank: int
    adding: list[int]
    """The other players who have not yet added dice or said that they are done."""
    rounds: list[StoryQuestionRound]
    added: list[StoryAddedDie] = []
    summons: StorySummons | None = None
    frozen: bool = False
    waves: list[list[int]] = []
    """The faces rolled: first the pool, then one wave for each round of explosions."""
    typed: bool = False
    rolled: bool = False
    wicked: list[StoryWickedDie] = []
    """Wicked dice that still lack a consequence."""
    consequences: list[StoryLine] = []
    awarded: bool = False
    must_invade: bool = False

    @property
    def seat(self) -> int:
        return self.action.seat

    @property
    def pool(self) -> int:
        standing = sum(die.struck_by is None for die in self.added)
        return min(max(self.rank + standing + (self.summons.rank if self.summons else 0), 1), MOST_DICE)


class StoryInterludeDie(StoryWickedDie, kw_only=True):
    hero: int
    """Who was put out, or came last, and brought it back."""


class StoryRival(Struct, frozen=True):
    """An NPC who fights or races in an interlude."""

    key: str
    name: str
    deck: str | None


class StoryInterlude(Struct, kw_only=True):
    number: int
    seat: int
    game: InterludeGame
    stakes: Text
    foes: list[str]
    """The name of the encounter, or those of the rivals."""
    encounter: str | None = None
    rivals: list[StoryRival] = []
    against: list[int] = []
    """The players who take the other side in a fight."""
    stage: Literal["vote", "playing", "aftermath"] = "vote"
    votes: dict[int, bool] = {}
    heroes: list[int] = []
    """Who takes part, on either side. It is settled when the table agrees."""
    wicked: list[StoryInterludeDie] = []


class StoryGift(Struct, frozen=True):
    giver: int
    to: int
    entry: int | None = None
    text: Text | None = None


class AwardRound(Struct, kw_only=True):
    number: int
    kind: AwardKind
    scene: int
    turn: int | None
    nominees: list[int]
    lines: list[StoryLine]
    pending: list[int]
    awaited: list[int]
    """Those whom play waits for. The others may give until the scene ends."""
    answerer: int | None = None
    gifts: list[StoryGift] = []


class StoryClaim(Struct, kw_only=True):
    number: int
    entry: int
    seat: int
    turn: int
    kind: ClaimKind
    drawback: str
    text: Text
    summoner: int | None = None
    challenged: bool = False


class Challenge(Struct, kw_only=True):
    number: int
    challenger: int
    author: int
    turn: int
    text: Text
    grounds: Text
    """The earlier fact, or the Drawback."""
    ballot: Ballot
    entry: int
    claim: StoryClaim | None = None


class StoryRelay(Struct):
    """The words that the table supplies for a player who hesitated."""

    seat: int
    to_speak: list[int]
    words: list[Text] = []


class StorySlip(Struct, frozen=True):
    """A recent text in which the table may call a race's slip."""

    line: StoryLine
    turn: int


class StoryCell(Struct):
    name: str
    token: int | None = None
    barren: bool = False


class TribalMap(Struct):
    cells: dict[str, StoryCell]
    """By square, from a1 at the top left to e5."""
    extra_moves: list[int] = []
    """Tokens that reached a barren cell in this invasion and whose owners have yet to choose."""
    moved_again: list[int] = []


class StoryState(Struct, kw_only=True):
    setting: str
    inabilities: tuple[StoryInability, ...]
    rank_words: tuple[str, ...]
    places: tuple[str, ...]
    options: StoryOptions
    pace: Pace
    players: list[Player]
    cast: list[StoryNpc]
    stage: Stage = "opening"
    ending: bool = False
    scene: int = 0
    turns: int = 0
    entries: int = 0
    serial: int = 0
    """Numbers award rounds, claims, challenges and new NPCs."""
    facts: list[StoryFact] = []
    opening: StoryOpening | None = None
    ready: dict[int, bool] = {}
    """The show of hands of this stage: to take the map, to start play, or to end the scene."""
    last_actor: int | None = None
    floor: int | None = None
    """Who has said that they will take the next turn."""
    declined: list[int] = []
    """Who has let the open floor, the closing turn or the last Level Down go by."""
    lulls: int = 0
    closing_turn_offered: bool = False
    turn: StoryTurn | None = None
    awards: list[AwardRound] = []
    claims: list[StoryClaim] = []
    challenges: list[Challenge] = []
    doubts: dict[int, int] = {}
    """By seat: a fact that it means to challenge, once it has named the earlier one."""
    relay: StoryRelay | None = None
    slips: list[StorySlip] = []
    accusers: list[int] = []
    map: TribalMap | None = None
    gists: dict[str, str] = {}
    """By reference: a digest of each name and Drawback that was typed in play. No view has it."""
    sealed: list[SealedConsequence] = []
    """Kept apart from `turn`, all of which is public."""
    landmarks: tuple[StoryLandmark, ...] = ()
    acquaintances: tuple[str, ...] = ()
    threads: tuple[str, ...] = ()
    evening: int = 0
    interlude_choices: StoryInterludeChoices = StoryInterludeChoices()
    interludes: int = 0
    interlude: StoryInterlude | None = None

    @property
    def together(self) -> bool:
        return self.options.together and self.pace == "live"

    @property
    def present(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.attendance == "in"]

    def clockwise(self, seat: int) -> list[int]:
        """The players from this seat's left, round to the seat itself."""
        return sorted(self.present, key=lambda other: (other - seat - 1) % len(self.players))

    def rightwards(self, seat: int) -> list[int]:
        """The other players, from this seat's right."""
        return [other for other in reversed(self.clockwise(seat)) if other != seat]

    def only_present(self, seats: list[int]) -> list[int]:
        return [seat for seat in seats if self.players[seat].attendance == "in"]

    def most_are_ready(self) -> bool:
        return 2 * sum(self.ready.get(seat, False) for seat in self.present) > len(self.present)

    def fact(self, entry: int) -> StoryFact | None:
        return next((fact for fact in self.facts if fact.entry == entry), None)
