"""A story table for tests that read like play. Seats run Ann, Bo, Cy, Di, clockwise."""

from characters.rules.game import STORY
from characters.rules.setup import (
    StoryDrawback,
    StoryFoeChoice,
    StoryInability,
    StoryInterludeChoices,
    StoryNpc,
    StoryOptions,
    StorySetup,
    StorySheet,
)
from tests.support.rules import NAMES, Match, ScriptedDice

INABILITIES = ("flabby", "clumsy", "yucky", "silly", "squeamish")
KEETON = StoryNpc(
    key="keeton",
    name="Keeton",
    ranks=dict(zip(INABILITIES, (2, 4, 3, 1, 5), strict=True)),
    drawbacks=("Invisible",),
)
INTERLUDES = StoryInterludeChoices(
    {"combat": 16, "board": 6},
    (StoryFoeChoice("cellar", "The Rat Cellar", usual=True), StoryFoeChoice("throne", "The Barrow Throne")),
    (StoryFoeChoice("goblin", "Goblin", usual=True), StoryFoeChoice("king", "Barrow King")),
)


def sheet(seat, quirk="", credit=0):
    return StorySheet(
        key=f"hero-{seat}",
        name=f"Hero {NAMES[seat]}",
        ranks={key: rank for rank, key in enumerate(INABILITIES, 1)},
        drawbacks=(StoryDrawback("lies", "Cannot lie", "class"), StoryDrawback("own", f"Fears {seat} geese")),
        quirk=quirk,
        credit=credit,
    )


def setup_for(players=4, *, pace="live", quirks=None, credit=0, canon=(), landmarks=(), **options):
    return StorySetup(
        setting="The Very Large Cave",
        inabilities=tuple(StoryInability(key, key.title()) for key in INABILITIES),
        sheets=tuple(sheet(seat, (quirks or {}).get(seat, ""), credit) for seat in range(players)),
        cast=(KEETON,),
        places=("Gold Farms", "The Great Door", "The Giant Shoe"),
        canon=canon,
        landmarks=landmarks,
        interlude_choices=INTERLUDES,
        options=StoryOptions(**options),
        pace=pace,
    )


class Seat:
    """`ann.declare(text=..., inability=...)` answers Ann's offer of that type."""

    def __init__(self, story, seat):
        self.story, self.seat = story, seat

    def __getattr__(self, type):
        def answer(about="", **args):
            offers = [each for each in self.story.offers(self.seat, type) if each.subject.startswith(about)]
            assert offers, f"{NAMES[self.seat]} may only {sorted(self.may)}"
            return self.story.answer(offers[0], args)

        return answer

    def passes(self):
        return self.story.do(self.seat, "pass")

    def is_silent(self):
        return self.story.stay_silent(self.seat)

    def choices(self, type, field):
        shape = self.story.offer(self.seat, type).fields[field]
        return [option.value for option in getattr(shape, "item", shape).options]

    @property
    def may(self):
        return {offer.type for offer in self.story.offers(self.seat)}

    @property
    def shown(self):
        return self.story.view().players[self.seat]

    @property
    def thingies(self):
        return self.shown.thingies


class Story(Match):
    def __init__(self, players=4, *, dice=(), **setup):
        super().__init__(STORY, setup_for(players, **setup), ScriptedDice(*dice))
        self.ann, self.bo, self.cy, self.di, self.ed = (Seat(self, seat) for seat in range(5))

    @property
    def awaited(self):
        everyone = self.view(*range(len(self.state.players)))
        return [offer for offer in self.game.offers(everyone) if offer.awaited]

    @property
    def waiting(self):
        """Such as "Ann ask, Di hinder"."""
        return ", ".join(f"{NAMES[offer.seat]} {offer.type}" for offer in self.awaited)

    @property
    def log(self):
        return [self.read(event.what.sentence()) for event in self.events]

    @property
    def facts(self):
        return [self.read(fact.text) for fact in self.view().in_force]

    def fact(self, words):
        return next(fact.entry for fact in self.view().facts if self.read(fact.text) == words)

    def plainly(self, offer):
        """The dullest answer. Awards go to the first on the list."""
        args = {"text": f"{NAMES[offer.seat]}'s {offer.type}"} if "text" in offer.fields else {}
        for name, field in offer.fields.items():
            if field.required and name not in args:
                args[name] = field.options[0].value
        self.answer(offer, args)

    def play_until(self, type):
        """Answer plainly until an offer of this type is awaited, or the session is over."""
        spoke = []
        while (awaited := self.awaited) and not any(offer.type == type for offer in awaited):
            spoke.append(f"{NAMES[awaited[0].seat]} {awaited[0].type}")
            self.plainly(awaited[0])
        return spoke

    def turn_of(self, player, dice=(6,)):
        self.dice.rolls += dice
        player.declare(text="I wave", inability=INABILITIES[0])
        return self.play_until("declare")


def scene(players=4, **setup):
    """The scene is set, each player has proclaimed once, and nobody has a Thingie yet."""
    story = Story(players, **setup)
    story.play_until("declare")
    story.state.awards.clear()
    for player in story.state.players:
        player.earned.clear()
    return story
