"""What the log says of scenes and turns."""

from typing import ClassVar, Literal

from campaigns.kernel import Happening, Text, who
from campaigns.kernel.grammar import counted
from characters.rules.state import AwardKind, ClaimKind, StoryGift

AWARDED_FOR: dict[AwardKind, str] = {
    "opening": "the funniest proclamations",
    "question": "the best question",
    "consequence": "the best consequence",
    "final": "the best answers of the session",
}


class StoryEntry(Happening, frozen=True, kw_only=True):
    """A line of the script."""

    entry: int
    scene: int
    turn: int | None
    seat: int
    text: Text
    names: dict[int, str] = {}
    """By seat: who spoke, and who was spoken to, by their present names. A seat can change hands."""


class StoryProclaimed(StoryEntry, frozen=True, kw_only=True, tag="proclaimed"):
    lasting: bool

    def sentence(self) -> str:
        return f"{who(self.seat)} proclaims: {self.text}"


class StoryDeclared(StoryEntry, frozen=True, kw_only=True, tag="declared"):
    character: str
    inability: str
    rank: int
    word: str

    def sentence(self) -> str:
        hampered = f"{self.word} {self.inability.lower()}"
        return f"{who(self.seat)} declares for {self.character}, who is {hampered}: {self.text}"


class StoryAsked(StoryEntry, frozen=True, kw_only=True, tag="asked"):
    answerer: int

    def sentence(self) -> str:
        return f"{who(self.seat)} asks {who(self.answerer)}: {self.text}"


class StoryAnswered(StoryEntry, frozen=True, kw_only=True, tag="answered"):
    question: int
    asker: int
    lasting: bool

    def sentence(self) -> str:
        return f"{who(self.seat)} answers {who(self.asker)}: {self.text}"


class StoryConsequence(StoryEntry, frozen=True, kw_only=True, tag="consequence"):
    lasting: bool

    def sentence(self) -> str:
        return f"{who(self.seat)} proclaims a consequence: {self.text}"


class StoryRewritten(StoryEntry, frozen=True, kw_only=True, tag="rewritten"):
    fact: int

    def sentence(self) -> str:
        return f"{who(self.seat)} rewrites a proclamation: {self.text}"


class StoryAccused(StoryEntry, frozen=True, kw_only=True, tag="accused"):
    whom: int

    def sentence(self) -> str:
        return f"{who(self.seat)} rounds on {who(self.whom)}: {self.text}"


class StoryRuleSuggested(StoryEntry, frozen=True, kw_only=True, tag="rule_suggested"):
    def sentence(self) -> str:
        return f"{who(self.seat)} would amend the laws of reality: {self.text}"


class StorySummoned(StoryEntry, frozen=True, kw_only=True, tag="summoned"):
    """The text is what the NPC is trying to do."""

    npc: str | None
    name: str
    inability: str
    rank: int
    drawback: str
    borrowed_from: str | None = None

    def sentence(self) -> str:
        adds = counted(self.rank, "die", "dice")
        if self.npc is None:
            return f"{who(self.seat)} steps in as {self.name}, adding {adds}: {self.text}"
        flaw = self.drawback
        if self.borrowed_from:
            flaw += f", which belongs to {self.borrowed_from} and earns nothing until it is replaced"
        return f"{who(self.seat)} summons {self.name} (Drawback: {flaw}), adding {adds}: {self.text}"


class StoryDrawbackReplaced(Happening, frozen=True, tag="drawback_replaced"):
    seat: int
    npc: str
    name: str
    drawback: str
    borrowed_from: str | None

    def sentence(self) -> str:
        if self.borrowed_from:
            return (
                f"“{self.drawback}” will not do for {self.name} either: it belongs to {self.borrowed_from}."
            )
        return f"{who(self.seat)} gives {self.name} another Drawback: {self.drawback}"


class StorySceneBegan(Happening, frozen=True, tag="scene_began"):
    scene: int

    def sentence(self) -> str:
        return f"Scene {self.scene}. Where are we and what's going on?"


class StoryHandRaised(Happening, frozen=True, tag="hand_raised"):
    seat: int
    about: Literal["map", "opening", "scene_end"]
    ready: bool

    def sentence(self) -> str:
        no, yes = {
            "map": ("wants more work on the map", "is happy with the map"),
            "opening": ("wants another lap", "is ready to play"),
            "scene_end": ("would play on after all", "would end the scene here"),
        }[self.about]
        return f"{who(self.seat)} {yes if self.ready else no}."


Milestone = Literal["map_agreed", "another_lap", "play_starts", "scene_over", "ending", "lull", "over"]


class StoryMovedOn(Happening, frozen=True, tag="moved_on"):
    to: Milestone

    def sentence(self) -> str:
        return {
            "map_agreed": "The map is settled. Everyone invades three times.",
            "another_lap": "The table takes another lap of proclamations.",
            "play_starts": "The scene is set.",
            "scene_over": "The table agrees that the scene is over.",
            "ending": "The session is drawing to a close.",
            "lull": "Nobody took the turn. The floor is still open.",
            "over": "The session is over.",
        }[self.to]


class StoryFloorTaken(Happening, frozen=True, tag="floor_taken"):
    seat: int

    def sentence(self) -> str:
        return f"{who(self.seat)} takes the next turn."


Passed = Literal["proclaim", "turn", "ask", "answer", "word", "accuse", "invade", "extra_move", "finish"]


class StoryPassed(Happening, frozen=True, tag="passed"):
    seat: int
    on: Passed

    def sentence(self) -> str:
        did = {
            "proclaim": "proclaims nothing",
            "turn": "lets the turn go by",
            "ask": "has no question",
            "answer": "leaves a question hanging",
            "word": "is stuck for a word",
            "accuse": "only glowers",
            "invade": "does not invade",
            "extra_move": "leaves the token where it is",
            "finish": "is done for this session",
        }[self.on]
        return f"{who(self.seat)} {did}."


class StoryHindered(Happening, frozen=True, tag="hindered"):
    seat: int
    facts: list[int]
    texts: list[Text]

    def sentence(self) -> str:
        if not self.facts:
            return f"{who(self.seat)} adds no dice."
        return f"{who(self.seat)} adds {counted(len(self.facts), 'die', 'dice')}: {' / '.join(self.texts)}"


class StoryStruck(Happening, frozen=True, tag="struck"):
    seat: int
    fact: int
    text: Text
    citing: int
    cited: Text

    def sentence(self) -> str:
        return f"{who(self.seat)} strikes the die for “{self.text}”, citing: {self.cited}"


class StoryPoolFrozen(Happening, frozen=True, tag="pool_frozen"):
    pool: int

    def sentence(self) -> str:
        return f"The pool is frozen at {counted(self.pool, 'die', 'dice')}."


class StoryDiceTyped(Happening, frozen=True, tag="dice_typed"):
    """Real dice exploded, so more must be rolled."""

    seat: int
    faces: list[int]
    more: int

    def sentence(self) -> str:
        faces = ", ".join(map(str, self.faces))
        return f"{who(self.seat)} rolls {faces} on real dice, and must roll {self.more} more."


Face = Literal["safe", "wicked", "explodes"]


class StoryRolled(Happening, frozen=True, kw_only=True, tag="rolled"):
    scene: int
    turn: int
    seat: int
    sides: int
    waves: list[list[int]]
    outcomes: list[list[Face]]
    wicked: int
    real: bool

    def sentence(self) -> str:
        faces = ", and then ".join(", ".join(map(str, wave)) for wave in self.waves)
        result = counted(self.wicked, "wicked die", "wicked dice") if self.wicked else "nothing wicked"
        return f"{'Real dice, typed in, show' if self.real else 'The dice show'} {faces}: {result}."


class StoryDiePassed(Happening, frozen=True, tag="die_passed"):
    seat: int
    to: int | None

    def sentence(self) -> str:
        if self.to is None:
            return "A wicked die has been all round the table, and is dropped."
        return f"A wicked die passes from {who(self.seat)} to {who(self.to)}."


class StoryConsequenceSealed(Happening, frozen=True, tag="consequence_sealed"):
    seat: int
    die: int

    def sentence(self) -> str:
        return f"{who(self.seat)} has a consequence ready."


class StoryConsequencesRevealed(Happening, frozen=True, tag="consequences_revealed"):
    """The consequences themselves follow in the same step."""

    reveals: ClassVar[bool] = True

    count: int

    def sentence(self) -> str:
        return f"The table turns over {counted(self.count, 'consequence')}."


class StoryClaimed(Happening, frozen=True, kw_only=True, tag="claimed"):
    claim: int
    entry: int
    scene: int
    seat: int
    kind: ClaimKind
    drawback: str
    summoner: int | None

    def sentence(self) -> str:
        if self.summoner is not None:
            return f"{who(self.seat)} and {who(self.summoner)} each earn a Thingie for “{self.drawback}”."
        barren = ", which turns barren" if self.kind == "map" else ""
        return f"{who(self.seat)} earns a Thingie for “{self.drawback}”{barren}."


class StoryAwardSealed(Happening, frozen=True, tag="award_sealed"):
    seat: int
    kind: AwardKind
    forfeited: bool = False

    def sentence(self) -> str:
        did = "gives nothing for" if self.forfeited else "has chosen"
        return f"{who(self.seat)} {did} {AWARDED_FOR[self.kind]}."


class StoryAwarded(Happening, frozen=True, kw_only=True, tag="awarded"):
    reveals: ClassVar[bool] = True

    kind: AwardKind
    scene: int
    turn: int | None
    each: int
    gifts: list[StoryGift]
    names: dict[int, str] = {}
    """By seat: who the givers and the winners were then, by their present names."""

    def sentence(self) -> str:
        gifts = "; ".join(f"{who(gift.giver)} to {who(gift.to)}" for gift in self.gifts)
        return f"{counted(self.each, 'Thingie')} for {AWARDED_FOR[self.kind]}: {gifts}."
