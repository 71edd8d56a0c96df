"""The vocabulary that every game is written in. Pure: no Django, no clock, no source of randomness."""

from campaigns.kernel.ballot import Ballot, Tally, Vote
from campaigns.kernel.dice import Dice
from campaigns.kernel.events import Audience, Event, Happening, private, public
from campaigns.kernel.fields import Choice, Field, Fields, Flag, Many, Name, Number, Option, Rich, Words
from campaigns.kernel.game import (
    Bot,
    ChildEnded,
    ChildWanted,
    Game,
    Joined,
    Left,
    Move,
    Notice,
    Outcome,
    Pace,
    PaceChanged,
    Returned,
    Score,
    ScoreLine,
    clone,
)
from campaigns.kernel.offers import Command, Offer, Question
from campaigns.kernel.prose import Prose, Scribe, Text, who
from campaigns.kernel.refusal import Malformed, Refusal

__all__ = [
    "Audience",
    "Ballot",
    "Bot",
    "ChildEnded",
    "ChildWanted",
    "Choice",
    "Command",
    "Dice",
    "Event",
    "Field",
    "Fields",
    "Flag",
    "Game",
    "Happening",
    "Joined",
    "Left",
    "Malformed",
    "Many",
    "Move",
    "Name",
    "Notice",
    "Number",
    "Offer",
    "Option",
    "Outcome",
    "Pace",
    "PaceChanged",
    "Prose",
    "Question",
    "Refusal",
    "Returned",
    "Rich",
    "Score",
    "ScoreLine",
    "Scribe",
    "Tally",
    "Text",
    "Vote",
    "Words",
    "clone",
    "private",
    "public",
    "who",
]
