"""What a session copies from the campaign when it starts, so that later edits never change a game under way.

Authored rows are named by their `key`, which is unique in the campaign and survives export and import.
"""

from typing import Literal

from msgspec import Struct

from campaigns.kernel import Pace

MIN_PLAYERS = 3
MAX_PLAYERS = 8
EARMARK = 7
"""The price of a summons or a Level Down, and the most credit that a character carries over."""
MOST_CAST = 60
MOST_CANON = 60
MOST_SIDES = 100
RANK_WORDS = ("not that", "rather", "remarkably", "terribly", "unbelievably")

Quirk = Literal["", "hesitation", "never_agrees", "feared_letter", "rule_change"]
"""What the table does about a race's Drawback. With "", people keep to it unaided."""

DrawbackSource = Literal["race", "class", "own", "level_down"]


class StoryInability(Struct, frozen=True):
    key: str
    name: str
    covers: str = ""


class StoryDrawback(Struct, frozen=True):
    key: str
    text: str
    source: DrawbackSource = "own"
    scar: bool = False


class StorySheet(Struct, frozen=True, kw_only=True):
    """A player's character. Also the `setup` of a `Joined` notice."""

    key: str
    name: str
    race: str = ""
    character_class: str = ""
    ranks: dict[str, int]
    """By Inability key, one for each. A higher rank is worse."""
    rank_words: dict[str, str] = {}
    """By Inability key: the player's own word for a rank that the setting has no word for."""
    drawbacks: tuple[StoryDrawback, ...] = ()
    quirk: Quirk = ""
    letter: str = "K"
    """The letter that the "feared_letter" quirk watches for."""
    credit: int = 0
    """Thingies carried over. They can be earmarked, and are not score."""


class StoryNpc(Struct, frozen=True, kw_only=True):
    key: str
    name: str
    ranks: dict[str, int] = {}
    """By Inability key. An NPC made during play has only the ranks that it was summoned with."""
    drawbacks: tuple[str, ...] = ()
    """Oldest first."""
    own: bool = False
    """The group made or has met this one. The others came with the setting."""


class StoryLandmark(Struct, frozen=True):
    """A place to suggest when a scene is being set."""

    name: str
    about: str = ""
    own: bool = False
    """It has a page in the world, or the campaign's stories have named it before."""


InterludeGame = Literal["combat", "board"]


class StoryFoeChoice(Struct, frozen=True):
    """An encounter or a monster's deck, as the card game names it."""

    key: str
    name: str
    usual: bool = False
    """It may be dealt to a table that names none."""
    portrait: str = ""
    """The URL path of the monster's picture, or of the encounter's first foe's."""


class StoryInterludeChoices(Struct, frozen=True):
    seats: dict[InterludeGame, int] = {}
    """For each game that an interlude can be, the most seats that it has."""
    encounters: tuple[StoryFoeChoice, ...] = ()
    decks: tuple[StoryFoeChoice, ...] = ()


class StoryOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    summoning: bool = True
    level_down: bool = False
    hardcore_pvp: bool = False
    tribal_warfare: bool = False
    everyone_awards: bool = False
    """Everyone, and not just the active player, gives a Thingie for the best question."""
    real_dice: bool = False
    die_sides: int = 6
    exploding_faces: int = 1
    together: bool = False
    """In live play, questions and consequences are written at the same time."""
    interludes: bool = False
    """Between turns, the table may settle something with a fight or a race."""

    def __post_init__(self) -> None:
        if self.die_sides % 2 or not 2 <= self.die_sides <= MOST_SIDES:
            raise ValueError(f"A die needs an even number of sides, from 2 to {MOST_SIDES}")
        if not 0 <= self.exploding_faces <= self.die_sides // 2:
            raise ValueError(f"From 0 to {self.die_sides // 2} faces of a d{self.die_sides} can explode")


class StorySetup(Struct, frozen=True, kw_only=True):
    setting: str
    inabilities: tuple[StoryInability, ...]
    rank_words: tuple[str, ...] = RANK_WORDS
    """For rank 1, 2 and so on. There may be more words than Inabilities."""
    sheets: tuple[StorySheet, ...]
    """One for each seat, in order."""
    cast: tuple[StoryNpc, ...] = ()
    places: tuple[str, ...] = ()
    canon: tuple[str, ...] = ()
    options: StoryOptions = StoryOptions()
    pace: Pace = "live"
    landmarks: tuple[StoryLandmark, ...] = ()
    acquaintances: tuple[str, ...] = ()
    """The names of some people who have a page in the world, and no sheet."""
    threads: tuple[str, ...] = ()
    """The titles of some open threads."""
    evening: int = 0
    """Differs from one session to the next, so that the suggested openings do too."""
    interlude_choices: StoryInterludeChoices = StoryInterludeChoices()
