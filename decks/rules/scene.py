"""All that everybody knows about a fight.

Who is asked a question is worked out from a scene alone, and a scene holds no hand. So being asked, or being
skipped, can give nothing away.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from decks.rules import effects as fx
from decks.rules.cards import CombatCard
from decks.rules.encounters import CombatMap, CombatObstacle, Square
from decks.rules.grid import Grid, distance, grid_of

Step = Literal[
    "approach",
    "prepare",
    "round",
    "choose",
    "respond",
    "modify",
    "resolve",
    "reveal",
    "react",
    "outcome",
    "soak",
    "stagger",
    "drop",
    "over",
]

Tempo = Literal["classic", "brisk"]

PLAIN_MOVE = fx.MoveEffect()
BOILING = 3
"""The heat from which no attack is slow. Any card dodges a slow blow, so wary sides could dance for ever."""
TEAMS = ("Team A", "Team B")


class FightNumbers(Struct, frozen=True, kw_only=True):
    """The numbers that the design notes leave open."""

    luck: Annotated[int, Meta(ge=0, le=20, title="Luck", description="Unless a deck names its own.")] = 3
    armor: Annotated[int, Meta(ge=0, le=6, title="Armor", description="Unless a deck names its own.")] = 0
    melee: Annotated[int, Meta(ge=1, le=16, title="Melee reach")] = 1
    close: Annotated[int, Meta(ge=1, le=16, title="Close reach")] = 3
    ranged: Annotated[int, Meta(ge=1, le=16, title="Ranged reach")] = 8
    rounds: Annotated[int, Meta(ge=1, le=100, title="Rounds before a draw")] = 30

    def reach(self, reach: fx.Reach) -> int:
        if reach == "melee":
            return self.melee
        return 0 if reach == "self" else self.close if reach == "close" else self.ranged


class FightCharacter(Struct, kw_only=True):
    seat: int
    team: int
    deck: str
    cards: dict[str, CombatCard]
    draw: int
    hold: int
    armor: int
    full_luck: int
    luck: int
    at: Square
    unseen: list[str]
    """The draw pile and the face-down hand together, in alphabetical order."""
    defers: bool = False
    """A built-in bot has its seat for good. In a classic fight it lets the people on its team go first."""
    open_hand: bool = False
    """It draws its cards face up, as the monsters of a brisk encounter do."""
    planned: bool = False
    """It has a plan for the rest of this round."""
    face_down: int = 0
    face_up: list[str] = []
    played: list[str] = []
    """In this stack. They are discarded when it empties."""
    discards: list[str] = []
    out: bool = False
    hidden: bool = False
    prone: bool = False
    shows_hand: bool = False
    has_played: bool = False
    interrupted: bool = False
    broke_stealth: bool = False
    drew_with: list[str] = []
    """The cards used to draw in this round."""
    damage_dealt: int = 0

    @property
    def hand_size(self) -> int:
        return self.face_down + len(self.face_up)

    def could_hold(self) -> list[str]:
        return self.face_up + self.unseen if self.face_down else self.face_up

    def copy(self) -> "FightCharacter":
        return replace(
            self,
            unseen=self.unseen[:],
            face_up=self.face_up[:],
            played=self.played[:],
            discards=self.discards[:],
            drew_with=self.drew_with[:],
        )


class FightPlay(Struct, frozen=True):
    """One card, used one way."""

    seat: int
    card: str
    effect: int | None
    """Its place on the card, from 0. Null is the plain move that every card has."""
    priority: fx.Priority = "default"
    raised: bool = False
    """Up one priority, for breaking stealth."""
    target: int | None = None
    to: Square | None = None
    direction: str | None = None


class FightRoll(Struct):
    seat: int
    kind: fx.RollKind
    stat: int = 0
    """An attack's bonus, armor, or the stat of one card."""
    extra: int = 0
    """From modifiers and reactions."""
    die: int = 0
    """0 until it is rolled."""

    @property
    def bonus(self) -> int:
        return self.stat + self.extra

    @property
    def total(self) -> int:
        return self.die + self.stat + self.extra


class FightBlow(Struct, frozen=True):
    """Damage and a condition that have been won and are still to be dealt."""

    by: int
    on: int
    damage: int = 0
    inflicts: fx.Condition = "none"
    stagger: int = 0
    counter: str | None = None
    """The modifier that deals it, when the top action does not."""


class FightScene(Struct, kw_only=True):
    numbers: FightNumbers
    map: CombatMap
    characters: list[FightCharacter]
    ambush: int | None
    """The team that sprang one."""
    obstacles: tuple[CombatObstacle, ...]
    """Still ahead of team A. The first is being faced now."""
    tempo: Tempo = "classic"
    by_post: bool = False
    """A brisk fight is being played by post, so its teams take their turns in any order."""
    step: Step = "approach"
    asking: list[int] = []
    prompt: int = 0
    """Counts the questions, so that each has a name of its own."""
    round: int = 0
    lead: int = 0
    active: int = 0
    passes: int = 0
    stack_number: int = 0
    stack: list[FightPlay] = []
    """Actions, from the bottom up."""
    modifiers: list[FightPlay] = []
    """On the top action."""
    rolls: list[FightRoll] = []
    """The acting character's comes first."""
    to_beat: int = 0
    """What the obstacle rolled."""
    declined: list[int] = []
    blow: FightBlow | None = None
    winner: int | None = None

    @property
    def brisk(self) -> bool:
        return self.tempo == "brisk"

    @property
    def heat(self) -> int:
        """What every attack adds to its roll in this round."""
        return max(0, self.round - 1) if self.brisk else 0

    @property
    def grid(self) -> Grid:
        return grid_of(self.map)

    def standing(self) -> list[FightCharacter]:
        return [each for each in self.characters if not each.out]

    def team(self, team: int) -> list[FightCharacter]:
        return [each for each in self.characters if each.team == team and not each.out]

    def priority_of(self, effect: fx.TimedEffect) -> fx.Priority:
        hurried = self.heat >= BOILING and effect.priority == "slow" and isinstance(effect, fx.AttackEffect)
        return "default" if hurried else effect.priority

    def against_bots(self, team: int) -> bool:
        """Whether this is a brisk fight in which nobody on the other team could learn from a quick pass."""
        return self.brisk and all(each.defers for each in self.characters if each.team != team)

    def effect_of(self, play: FightPlay) -> fx.Effect:
        if play.effect is None:
            return PLAIN_MOVE
        return self.characters[play.seat].cards[play.card].effects[play.effect]

    def within(self, reach: fx.Reach, one: Square, other: Square) -> bool:
        return distance(one, other) <= self.numbers.reach(reach) and self.grid.sees(one, other)

    def copy(self) -> "FightScene":
        """Cards and the map never change, so copies share them."""
        return replace(
            self,
            characters=[each.copy() for each in self.characters],
            asking=self.asking[:],
            stack=self.stack[:],
            modifiers=self.modifiers[:],
            rolls=[replace(roll) for roll in self.rolls],
            declined=self.declined[:],
        )
