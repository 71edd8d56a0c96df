"""Deck combat's adapter: from a campaign's decks and encounters to the setup of a fight."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any
from uuid import UUID

import msgspec
from msgspec.structs import replace

from campaigns.declarations.book import Block
from campaigns.kernel import (
    Dice,
    Fields,
    Malformed,
    Move,
    Offer,
    Pace,
    Refusal,
    Score,
)
from campaigns.kernel.names import name_key
from campaigns.kernel.prose import one_line
from campaigns.kernel.prose import who as seat_name
from campaigns.kernel.table.state import TableSeat
from campaigns.models import Campaign, GameSession, Member
from campaigns.play.adapter import ChildPlan, Seating, SeatPlan
from campaigns.play.presets import Preset
from campaigns.play.recording import Recording
from characters.models import Character
from characters.services import heroes
from characters.services.interludes import Foes, InterludeAdapter, Lineup
from decks import services
from decks.rules import orders
from decks.rules.cards import Combatant
from decks.rules.encounters import CombatEncounter
from decks.rules.fight import COMBAT
from decks.rules.library.places import RAT_CELLAR
from decks.rules.scene import FightNumbers
from decks.rules.setup import Entrant, FightSetup, check_setup, meeting, opening
from decks.rules.state import FightState
from decks.rules.view import FightView
from decks.services import fight_fields, recording
from decks.services.card_pictures import card_pictures
from decks.services.chapter import chapter_of
from decks.services.choices import NO_ENCOUNTER, deck_reference, hideable
from decks.services.fight_fields import AMBUSHES, BOTS, NUMBERS
from decks.services.interludes import foes_of, plan_fight
from decks.services.portraits import fighter_portrait
from decks.services.presets import presets_of

PRESETS = (("Fighter", "Rogue", "Cleric"), ("Rogue", "Fighter", "Cleric"))
"""For each team, the decks of the seats that chose none, in turn."""
_TEAM_NAMES = {"0": 0, "1": 1, "a": 0, "b": 1, "team a": 0, "team b": 1}


class CombatAdapter(InterludeAdapter):
    game = COMBAT
    blurb = "Tactical fights on a grid, where your character is a deck of cards."
    pitch = "Your character is a deck. Block, dodge and get your blow in first, against friends or monsters."
    players = "1 to 8 a side"
    icon = "combat"
    cover = "decks/cover.svg"
    script = "decks/fight/table.js"
    stylesheet = "decks/card.css decks/fight/fight.css"
    rulebook = "/rules/combat/"
    seat_link = ("Build a deck", "new_deck")
    leading_options = ("encounter",)
    documented_options = fight_fields.ANY_OPTIONS
    documented_choices = {
        "character": heroes.ANY_CHARACTER,
        "deck": fight_fields.ANY_DECK,
        "team": fight_fields.team(together=False),
    }
    suggested_options = {"tempo": "brisk", "encounter": RAT_CELLAR.name}
    private_type = orders.FightOrders
    answers_for_players = True

    def option_fields(self, campaign: Campaign) -> Fields:
        return fight_fields.options(campaign)

    def presets(self, campaign: Campaign) -> Sequence[Preset]:
        return presets_of(campaign)

    def seat_fields(self, seating: Seating, member: Member | None) -> Fields:
        return {
            **heroes.character_field(seating, member),
            "deck": fight_fields.deck(_choices(seating), for_a_person=member is not None),
            "team": fight_fields.team(together=_is_cooperative(seating)),
        }

    def choose(self, seating: Seating, seat: SeatPlan) -> dict[str, Any]:
        choices = dict(seat.choices)
        if unknown := choices.keys() - {"deck", "team", "character"}:
            name = one_line(min(unknown))[:40]
            raise Malformed(f"A seat in a fight takes `deck`, `team` or `character`, and not `{name}`.")
        if "team" in choices:
            if (team := _TEAM_NAMES.get(name_key(str(choices["team"])))) is None:
                raise Refusal("no_such_team", "A fight has two teams: `team` is 0 (Team A) or 1 (Team B).")
            choices["team"] = team
        choices = heroes.checked_choice(seating, choices)
        if "deck" in choices:
            _choices(seating).combatant(deck_reference(choices["deck"]))
        return choices

    def lobby_problems(self, seating: Seating) -> Sequence[str]:
        problems = [refusal.message for refusal in _unplayable(seating)]
        if seating.seats and not problems:
            try:
                check_setup(setup := self.setup(seating))
                opening(setup)
            except Refusal as refusal:
                return [refusal.message]
        return problems

    def setup(self, seating: Seating) -> FightSetup:
        campaign, options = seating.campaign, seating.options
        for refusal in _unplayable(seating):
            raise refusal
        encounter = _encounter(seating)
        _fill_teams(seating.seats, together=_is_cooperative(seating))
        entrants: list[Entrant] = []
        for seat, character in zip(seating.seats, heroes.seat_heroes(seating), strict=True):
            team = seat.choices["team"]
            preset = PRESETS[team][sum(each.team == team for each in entrants) % len(PRESETS[team])]
            who = _deal(seating, seat, character, preset)
            if seat.bot and not seat.name:
                seat.name = who.name
            entrants.append(Entrant(who, team, defers=bool(seat.bot)))
        # A lobby that was opened before there was a choice of tempo has none.
        tempo, runner = options.get("tempo", "classic"), options["monsters"]
        setup = FightSetup(entrants=tuple(entrants), tempo=tempo)
        if encounter:
            setup = meeting(entrants, hideable(encounter, seating.scribe), runner == BOTS, tempo)
            seating.seats += _foes_seats(campaign, setup.entrants[len(entrants) :], runner)
        numbers = msgspec.convert({name: options[name] for name in NUMBERS}, FightNumbers)
        ambush = AMBUSHES.get(options["ambush"], setup.ambush)
        return replace(setup, numbers=numbers, ambush=ambush, by_post=seating.pace == "post")

    def pictures(self, campaign_id: UUID) -> dict[str, str]:
        return card_pictures(campaign_id)

    def portrait(self, number: int, seat: TableSeat) -> str | None:
        return fighter_portrait(number, seat)

    def record(self, step: Recording) -> None:
        recording.record(step)

    def settle(self, seating: Seating, state: FightState, score: Score) -> None:
        recording.settle(seating, state.scene)

    def interlude_foes(self, seating: Seating) -> Foes:
        return foes_of(seating)

    def plan_interlude(self, lineup: Lineup) -> ChildPlan:
        return plan_fight(self, lineup)

    def chapter(self, session: GameSession) -> Iterable[Block]:
        return chapter_of(session)

    def answer_for(
        self, view: FightView, offers: Sequence[Offer], private: orders.FightOrders, pace: Pace, dice: Dice
    ) -> Move | None:
        return orders.answer_for(view, offers, private, pace, dice)


def _choices(seating: Seating) -> services.FightChoices:
    choices: services.FightChoices = seating.cache.setdefault(
        "choices", services.FightChoices(seating.campaign)
    )
    return choices


def _deal(seating: Seating, seat: SeatPlan, character: Character | None, preset: str) -> Combatant:
    """The deck that was chosen; or else the character's own, or its class's; or else the preset."""
    choices = _choices(seating)
    if character and "deck" not in seat.choices:
        if (own := choices.deck_of(character)) is None:
            return choices.starting_deck(character).combatant
        seat.choices["deck"] = own.key
    who = choices.combatant(deck := seat.choices.get("deck", preset))
    # An id would not survive export.
    seat.choices["deck"] = who.name if str(deck).isdecimal() else deck
    return who


def _encounter(seating: Seating) -> CombatEncounter | None:
    ref = seating.options.get("encounter", NO_ENCOUNTER)
    return None if ref == NO_ENCOUNTER else _choices(seating).encounter(ref)


def _unplayable(seating: Seating) -> Iterator[Refusal]:
    """What was chosen, and has since been deleted or made illegal."""
    try:
        _encounter(seating)
    except Refusal as refusal:
        yield Refusal(refusal.code, f"The host must choose another encounter. {refusal.message}")
    for number, seat in enumerate(seating.seats):
        try:
            if "deck" in seat.choices:
                _choices(seating).combatant(seat.choices["deck"])
        except Refusal as refusal:
            yield Refusal(refusal.code, f"{seat_name(number)} needs another deck. {refusal.message}")


def _is_cooperative(seating: Seating) -> bool:
    with suppress(Refusal):
        return bool((encounter := _encounter(seating)) and encounter.cooperative)
    return False


def _fill_teams(seats: list[SeatPlan], together: bool) -> None:
    for seat in seats:
        teams = [each.choices.get("team") for each in seats]
        seat.choices.setdefault("team", 0 if together or teams.count(0) <= teams.count(1) else 1)


def _foes_seats(campaign: Campaign, foes: Sequence[Entrant], runner: str) -> list[SeatPlan]:
    member = fight_fields.runners(campaign).get(runner)
    if foes and runner != BOTS and member is None:
        raise Refusal("not_a_player", "Whoever was to run the monsters is no longer a player. Choose again.")
    return [
        SeatPlan(member, None if member else "steady", foe.who.name, {"deck": foe.who.name, "team": 1})
        for foe in foes
    ]
