"""An expedition's adapter: its heroes from the campaign, its fights as child sessions, and its aftermath."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any
from uuid import UUID

from msgspec.structs import replace

from campaigns.declarations.book import Block
from campaigns.kernel import Choice, Fields, Flag, Number, Option, Score
from campaigns.kernel.table.state import TableSeat
from campaigns.models import Campaign, GameSession, Member
from campaigns.play.adapter import ChildPlan, ChildSeat, Seating, SeatPlan
from campaigns.play.presets import Preset
from campaigns.play.recording import Recording
from characters.services import heroes
from characters.services.heroes import CastAdapter
from decks.expedition.rules.fights import fight_at
from decks.expedition.rules.game import EXPEDITION
from decks.expedition.rules.state import (
    STOPS,
    USUAL_STOPS,
    ExpeditionRecruit,
    ExpeditionSetup,
    ExpeditionState,
)
from decks.expedition.services import mustering, recording, settling
from decks.expedition.services.chapter import chapter_of
from decks.rules.setup import FightSetup, check_setup
from decks.services.card_pictures import card_pictures
from decks.services.choices import MONSTERS, FightChoices, hideable
from decks.services.fight_fields import ANY_DECK
from decks.services.portraits import fighter_portrait

OPTIONS: Fields = {
    "danger": Choice(
        title="Danger",
        options=[Option("gentle", "Gentle"), Option("usual", "Usual"), Option("grim", "Grim")],
        default="usual",
        required=False,
        help="How many foes there are, and how tough.",
    ),
    "stops": Number(
        title="Stops",
        least=STOPS[0],
        most=STOPS[1],
        default=USUAL_STOPS,
        required=False,
        help="The boss is the last.",
    ),
    "own_cards": Flag(
        title="Our own cards and tracks",
        default=False,
        required=False,
        help="They turn up among the rewards.",
    ),
    "own_encounters": Flag(
        title="Our own encounters", default=False, required=False, help="They turn up along the route."
    ),
}
PRESETS = (
    Preset(
        group="How far",
        title="A stroll",
        blurb="Six stops and gentle foes. Most parties get home.",
        icon="map",
        options={"danger": "gentle", "stops": 6},
    ),
    Preset(
        group="How far",
        title="An expedition",
        blurb="Seven stops. About half of all parties beat the boss.",
        icon="combat",
        options={"danger": "usual", "stops": 7},
    ),
    Preset(
        group="How far",
        title="A bad idea",
        blurb="Eight stops and grim foes. Think of a scar now.",
        icon="bolt",
        options={"danger": "grim", "stops": 8},
    ),
    Preset(
        group="What is down there",
        title="What came in the box",
        blurb="Geese, mostly.",
        icon="cards",
        options={"own_cards": False, "own_encounters": False},
    ),
    Preset(
        group="What is down there",
        title="Ours as well",
        blurb="The cards, tracks and encounters that your group has made turn up too.",
        icon="edit",
        options={"own_cards": True, "own_encounters": True},
    ),
)


class ExpeditionAdapter(CastAdapter):
    game = EXPEDITION
    blurb = "A forking road of fights and odd events, on which your deck gets better for good."
    pitch = "Take your characters down the Cave together. Win a fight, pick a card, and keep it for good."
    players = "1 to 5 heroes"
    icon = "map"
    script = "decks/expedition/table.js"
    stylesheet = "decks/card.css decks/expedition/expedition.css"
    cover = "decks/expedition/cover.svg"
    rulebook = "/rules/expedition/"
    seat_link = ("Make a character", "new_character")
    documented_options = OPTIONS
    documented_choices = {"character": heroes.ANY_CHARACTER, "deck": ANY_DECK}

    def option_fields(self, campaign: Campaign) -> Fields:
        return OPTIONS

    def presets(self, campaign: Campaign) -> Sequence[Preset]:
        return PRESETS

    def seat_fields(self, seating: Seating, member: Member | None) -> Fields:
        choices = seating.cache.setdefault("choices", FightChoices(seating.campaign))
        decks = [each for each in choices.deck_options if each.group != MONSTERS]
        help = "With no choice you get your character’s deck. One that is not yours is copied."
        deck = Choice(title="Deck", options=decks, help=help, required=False)
        return {**heroes.character_field(seating, member), "deck": deck}

    def choose(self, seating: Seating, seat: SeatPlan) -> dict[str, Any]:
        return mustering.checked_choices(seating, seat)

    def lobby_problems(self, seating: Seating) -> Sequence[str]:
        return [refusal.message for refusal in mustering.unplayable(seating)]

    def setup(self, seating: Seating) -> ExpeditionSetup:
        for refusal in mustering.unplayable(seating):
            raise refusal
        options, characters = seating.options, heroes.seat_heroes(seating)
        return ExpeditionSetup(
            recruits=tuple(mustering.recruit(seating, *each) for each in enumerate(characters)),
            stops=options["stops"],
            danger=options["danger"],
            own_cards=mustering.own_cards(seating) if options["own_cards"] else (),
            own_tracks=mustering.own_tracks(seating) if options["own_cards"] else (),
            own_lairs=mustering.own_lairs(seating) if options["own_encounters"] else (),
        )

    def joiner(self, seating: Seating) -> ExpeditionRecruit:
        return mustering.recruit(seating, len(seating.seats) - 1, heroes.seat_heroes(seating)[-1])

    def plan_child(self, seating: Seating, state: ExpeditionState) -> ChildPlan:
        lair, fight = state.stop.lair, fight_at(state, state.stop, state.going)
        assert lair
        check_setup(fight)
        seats = [
            ChildSeat(seat, seating.seats[seat].name, "steady", {**seating.seats[seat].choices, "team": 0})
            for seat in state.party
        ]
        for foe in fight.entrants[len(seats) :]:
            seats.append(ChildSeat(None, foe.who.name, "steady", {"deck": foe.who.name, "team": 1}))
        title = f"Stop {len(state.trail)}" if lair.own else lair.name
        return ChildPlan(title, {"tempo": "brisk"}, seats, partial(_fight_setup, state))

    def pictures(self, campaign_id: UUID) -> dict[str, str]:
        return card_pictures(campaign_id)

    def portrait(self, number: int, seat: TableSeat) -> str | None:
        return fighter_portrait(number, seat)

    def record(self, step: Recording) -> None:
        recording.record(step)

    def settle(self, seating: Seating, state: ExpeditionState, score: Score) -> None:
        settling.settle(seating, state)

    def chapter(self, session: GameSession) -> Iterable[Block]:
        return chapter_of(session)


def _fight_setup(state: ExpeditionState, child: Seating) -> FightSetup:
    stop = state.stop
    if stop.lair and stop.lair.own:
        stop = replace(stop, lair=replace(stop.lair, encounter=hideable(stop.lair.encounter, child.scribe)))
    return replace(fight_at(state, stop, state.going), by_post=child.pace == "post")
