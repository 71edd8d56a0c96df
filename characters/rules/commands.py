"""The arguments of each type of offer."""

from campaigns.kernel import Command, Prose
from campaigns.kernel.prose import Phrase
from characters.rules.setup import InterludeGame


class StoryNod(Command, frozen=True, kw_only=True):
    """For the offers that take no arguments."""


class StoryReady(Command, frozen=True, kw_only=True):
    ready: bool = True


class StorySay(Command, frozen=True, kw_only=True):
    text: Prose
    aloud: bool = False


class StoryClaiming(StorySay, frozen=True, kw_only=True):
    drawback: str | None = None
    cell: str | None = None


class StoryDeclare(StoryClaiming, frozen=True, kw_only=True):
    inability: str


class StoryProclaim(StoryClaiming, frozen=True, kw_only=True):
    lasting: bool = False


class StoryAnswer(StoryProclaim, frozen=True, kw_only=True):
    npc_drawback: bool = False


class StorySummon(Command, frozen=True, kw_only=True):
    goal: Prose
    aloud: bool = False
    npc: str | None = None
    name: Phrase | None = None
    rank: int | None = None
    drawback: Phrase | None = None


class StoryReplaceDrawback(Command, frozen=True, kw_only=True):
    drawback: Phrase


class StoryHinder(Command, frozen=True, kw_only=True):
    facts: tuple[int, ...] = ()


class StoryStrike(Command, frozen=True, kw_only=True):
    citing: int
    die: int | None = None


class StoryRoll(Command, frozen=True, kw_only=True):
    faces: tuple[int, ...] = ()


class StoryAward(Command, frozen=True, kw_only=True):
    to: int
    entry: int | None = None


class StoryPickFact(Command, frozen=True, kw_only=True):
    fact: int


class StoryChallenge(Command, frozen=True, kw_only=True):
    fact: int | None = None
    against: int | None = None
    claim: int | None = None


class StoryJudge(Command, frozen=True, kw_only=True):
    uphold: bool


class StoryTakeLevelDown(Command, frozen=True, kw_only=True):
    inability: str
    drawback: Phrase
    rank_word: Phrase | None = None


class StorySupplyWord(Command, frozen=True, kw_only=True):
    word: Prose | None = None
    aloud: bool = False


class StoryCallSlip(Command, frozen=True, kw_only=True):
    entry: int


class StoryAccuse(StorySay, frozen=True, kw_only=True):
    whom: int


class StoryShapeMap(Command, frozen=True, kw_only=True):
    square: str


class StoryNameCell(Command, frozen=True, kw_only=True):
    square: str
    name: Phrase


class StoryRollMap(Command, frozen=True, kw_only=True):
    keep_shape: bool = False


class StoryInvade(Command, frozen=True, kw_only=True):
    way: str


class StoryCallInterlude(Command, frozen=True, kw_only=True):
    game: InterludeGame
    stakes: Phrase
    encounter: str | None = None
    npcs: tuple[str, ...] = ()
    decks: tuple[str, ...] = ()
    against: tuple[int, ...] = ()


class StoryAgree(Command, frozen=True, kw_only=True):
    agree: bool


COMMANDS: dict[str, type[Command]] = {
    "accept_map": StoryNod,
    "accuse": StoryAccuse,
    "agree": StoryAgree,
    "answer": StoryAnswer,
    "ask": StorySay,
    "award": StoryAward,
    "call_hesitation": StoryNod,
    "call_slip": StoryCallSlip,
    "challenge": StoryChallenge,
    "come_back": StoryNod,
    "confess": StoryNod,
    "declare": StoryDeclare,
    "end_scene": StoryNod,
    "extra_move": StoryInvade,
    "finish": StoryNod,
    "hinder": StoryHinder,
    "interlude": StoryCallInterlude,
    "invade": StoryInvade,
    "judge": StoryJudge,
    "level_down": StoryTakeLevelDown,
    "make_lasting": StoryPickFact,
    "name_cell": StoryNameCell,
    "pass": StoryNod,
    "pin_canon": StoryPickFact,
    "proclaim": StoryProclaim,
    "ready": StoryReady,
    "replace_drawback": StoryReplaceDrawback,
    "rewrite": StorySay,
    "roll": StoryRoll,
    "roll_map": StoryRollMap,
    "shape_map": StoryShapeMap,
    "sit_out": StoryNod,
    "strike": StoryStrike,
    "suggest_rule": StorySay,
    "summon": StorySummon,
    "supply_word": StorySupplyWord,
    "take_turn": StoryNod,
}
