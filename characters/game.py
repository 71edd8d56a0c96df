"""Yes, But... on the site: a setup from the campaign's rows, play records, and what scoring leaves behind."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from campaigns.declarations.book import Block
from campaigns.kernel import Choice, Fields, Flag, Malformed, Number, Option, Refusal, Score
from campaigns.kernel.table.state import LovedLine, TableSeat
from campaigns.models import Campaign, GameSession, Member
from campaigns.play.adapter import ChildPlan, Seating, SeatPlan
from campaigns.play.presets import Preset
from campaigns.play.recording import Recording
from campaigns.play.wording import HIDDEN
from characters.models import CanonFact
from characters.pages.scenes import Script
from characters.rules.game import STORY
from characters.rules.setup import MOST_CANON, MOST_SIDES, StoryOptions, StorySetup, StorySheet
from characters.rules.state import StoryState
from characters.services import chapter, interludes, portraits, settling
from characters.services.heroes import ANY_CHARACTER, CastAdapter
from characters.services.openers import with_subjects
from characters.services.recording import Recorder
from characters.services.seating import chosen_character, free_characters, seat_character
from characters.services.sheets import sheet_of, story_setup
from characters.services.understudy import UNDERSTUDY, understudy

USUAL = StoryOptions()
SWITCHES = {
    "together": (
        "Write together",
        "Live, everyone writes questions and consequences at once. Turn it off for a voice call.",
    ),
    "interludes": ("Interludes", "Between turns, agree to settle something with a fight or a race."),
    "summoning": ("Summon an NPC", "Earmark 7 Thingies to bring somebody in to hinder another player."),
    "level_down": ("Level Down", "Earmark 7 Thingies to get worse for good, and gain a Drawback."),
    "hardcore_pvp": ("Hardcore PvP", "Earmark 7 Thingies to step in with your own character."),
    "tribal_warfare": ("Tribal Warfare", "Push each other round a map whose places are extra Drawbacks."),
    "everyone_awards": ("Everyone awards the best question", "Otherwise only whoever answered does."),
    "real_dice": ("Real dice", "Roll on the table in front of you, and type in the faces."),
}
OPTIONS: Fields = {
    **{
        name: Flag(title=title, help=help, required=False, default=getattr(USUAL, name))
        for name, (title, help) in SWITCHES.items()
    },
    "die_sides": Choice(
        title="The die",
        options=[Option(sides, f"d{sides}") for sides in (4, 6, 8, 10, 12, 20, 100)],
        others=True,
        required=False,
        default=USUAL.die_sides,
        help="The lower half of its faces are wicked.",
    ),
    "exploding_faces": Number(
        title="Faces that explode",
        least=0,
        most=MOST_SIDES // 2,
        required=False,
        default=USUAL.exploding_faces,
        help="How many of the wicked faces, from 1 up, bring one more die.",
    ),
}
PRESETS = (
    Preset(
        group="Order of play",
        title="Write together",
        blurb="Everyone types at once. Best at a keyboard.",
        options={"together": True},
        icon="edit",
    ),
    Preset(
        group="Order of play",
        title="Printed order",
        blurb="One speaks at a time. Best on a voice call.",
        options={"together": False},
        icon="mic",
    ),
)


class StoryStars(Struct, forbid_unknown_fields=True):
    stars: Annotated[list[Annotated[int, Meta(ge=1, le=10**9)]], Meta(max_length=1000)] = []
    """The numbers of the answers that the player wants to remember for the final seven."""


def read_options(options: dict[str, Any]) -> StoryOptions:
    try:
        return msgspec.convert(options, StoryOptions)
    except msgspec.ValidationError as error:
        raise Refusal("impossible_die", f"{error}.") from None


class StoryAdapter(CastAdapter):
    game = STORY
    blurb = "A comedy with no game master. Everything you try succeeds; the dice say how much you regret it."
    icon = "story"
    cover = "characters/cover.svg"
    script = "characters/table/story.js"
    stylesheet = "characters/table/story.css"
    rulebook = "/rules/story/"
    seat_link = ("Make a character", "new_character")
    documented_options = OPTIONS
    documented_choices = {"character": ANY_CHARACTER}
    suggested_options = {"together": True, "interludes": True}
    starting_options = {"level_down": True}
    own_log = Script()
    private_type = StoryStars
    stand_ins = {UNDERSTUDY: understudy}

    def option_fields(self, campaign: Campaign) -> Fields:
        return OPTIONS

    def presets(self, campaign: Campaign) -> Sequence[Preset]:
        return PRESETS

    def check_options(self, campaign: Campaign, options: dict[str, Any]) -> None:
        read_options(options)

    def seat_fields(self, seating: Seating, member: Member | None) -> Fields:
        free = free_characters(seating, member) if member else []
        if not free:
            return {}
        options = [Option(each.key, f"{each.name}, {each.race} {each.character_class}") for each in free]
        # The latest is also the one that a seat gets if it names none.
        field = Choice(title="Character", options=options, others=True, required=False, default=free[0].key)
        return {"character": field}

    def choose(self, seating: Seating, seat: SeatPlan) -> dict[str, Any]:
        if unknown := seat.choices.keys() - {"character"}:
            raise Malformed(f"A seat in {STORY.title} takes a `character`, and no `{min(unknown)[:40]}`.")
        return {"character": chosen_character(seating, seat).key} if seat.choices else {}

    def setup(self, seating: Seating) -> StorySetup:
        canon = CanonFact.objects.filter(campaign=seating.campaign).exclude(text__contains=HIDDEN)
        setup = story_setup(
            seating.campaign,
            [seat_character(seating, seat) for seat in seating.seats],
            options=read_options(seating.options),
            pace=seating.pace,
            canon=[fact.text for fact in reversed(canon.order_by("-pk")[:MOST_CANON])],
        )
        if setup.options.interludes:
            setup = replace(setup, interlude_choices=interludes.choices_for(seating))
        return with_subjects(replace(setup, evening=seating.session.number), seating.session)

    def joiner(self, seating: Seating) -> StorySheet:
        return sheet_of(seat_character(seating, seating.seats[-1]))

    def plan_child(self, seating: Seating, state: StoryState) -> ChildPlan:
        return interludes.plan(seating, state)

    def portrait(self, number: int, seat: TableSeat) -> str:
        return portraits.stranger_portrait(number, seat)

    def record(self, step: Recording) -> None:
        Recorder(step).record()

    def chapter(self, session: GameSession) -> Iterable[Block]:
        return chapter.chapter(session)

    def best_loved(self, session: GameSession, state: StoryState) -> Sequence[LovedLine]:
        return settling.best_loved(session)

    def settle(self, seating: Seating, state: StoryState, score: Score) -> None:
        settling.settle(seating, state)
