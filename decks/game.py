"""Deck combat's adapter: from a campaign's decks and encounters to the setup of a fight."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.inspect import IntType, Metadata, StructType, type_info
from msgspec.structs import replace

from campaigns.declarations.book import Block
from campaigns.kernel import (
    Choice,
    Dice,
    Field,
    Fields,
    Malformed,
    Move,
    Number,
    Offer,
    Option,
    Pace,
    Refusal,
    Scribe,
)
from campaigns.kernel.fields import Schema
from campaigns.kernel.names import name_key
from campaigns.kernel.prose import one_line
from campaigns.kernel.prose import who as seat_name
from campaigns.kernel.table.state import TableSeat
from campaigns.models import Campaign, GameSession, Member
from campaigns.play.adapter import Adapter, Seating, SeatPlan
from characters.services.sheets import find_character
from decks import services
from decks.rules import library, orders
from decks.rules.encounters import CombatEncounter
from decks.rules.fight import COMBAT
from decks.rules.scene import TEAMS, FightNumbers
from decks.rules.setup import Entrant, FightSetup, check_setup, meeting, opening
from decks.rules.view import FightView
from decks.services.chapter import chapter_of
from decks.services.portraits import fighter_portrait

NO_ENCOUNTER = "none"
BOTS = "bots"
AMBUSHES: dict[str, int | None] = {"nobody": None, "A": 0, "B": 1}
PRESETS = (("Fighter", "Rogue", "Cleric"), ("Rogue", "Fighter", "Cleric"))
"""For each team, the decks of the seats that chose none, in turn."""
_HEROES_IN_BRIEF = " ".join(f"The {name} {blurb}." for name, blurb in library.HERO_BLURBS.items())
_DECK_HELP = f"{_HEROES_IN_BRIEF} With no choice you are dealt one of them."
TEMPOS = (("brisk", "Brisk: a handful of rounds"), ("classic", "Classic: as the design notes have it"))
_TEMPO_HELP = "In a brisk fight attacks grow stronger each round, and you can plan a whole round at once."
_TEAM_NAMES = {"0": 0, "1": 1, "a": 0, "b": 1, "team a": 0, "team b": 1}


def _number_fields() -> dict[str, Field]:
    described = type_info(FightNumbers)
    assert isinstance(described, StructType)
    fields: dict[str, Field] = {}
    for field in described.fields:
        assert isinstance(field.type, Metadata) and isinstance(field.type.type, IntType)
        bounds, words = field.type.type, field.type.extra_json_schema or {}
        fields[field.name] = Number(
            title=words["title"],
            help=words.get("description"),
            least=bounds.ge or 0,
            most=bounds.le or 0,
            default=field.default,
            required=False,
        )
    return fields


NUMBERS = _number_fields()


def _choice(
    title: str, options: Sequence[Option | tuple[str | int, str]], help: str, default: Any = None
) -> Choice:
    listed = [each if isinstance(each, Option) else Option(*each) for each in options]
    return Choice(title=title, options=listed, help=help, default=default, required=False)


class TeamAgainstFoes(Choice, frozen=True, kw_only=True):
    """Heroes stand together, so forms do not ask, except of a seat that is already on the foes' team."""

    def shape(self) -> Schema:
        return super().shape() | ({} if self.default == 1 else {"x-hidden": True})


class CombatAdapter(Adapter):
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
    private_type = orders.FightOrders
    answers_for_players = True

    def option_fields(self, campaign: Campaign) -> Fields:
        encounters = [
            Option(NO_ENCOUNTER, "The arena: fight each other, in two teams"),
            *services.encounter_choices(campaign),
        ]
        runners = [(BOTS, "Bots"), *((ref, member.name) for ref, member in _runners(campaign).items())]
        ambushes = [
            ("encounter", "As the encounter says"),
            ("nobody", "Nobody"),
            *zip("AB", TEAMS, strict=True),
        ]
        return {
            "encounter": _choice(
                "Encounter",
                encounters,
                "Fight each other in the arena, or pick a place and fight together against its foes.",
                NO_ENCOUNTER,
            ),
            "tempo": _choice("Tempo", TEMPOS, _TEMPO_HELP, "classic"),
            "monsters": _choice("Monsters run by", runners, "A person gets a seat for each foe.", BOTS),
            "ambush": _choice("Ambush by", ambushes, "The other side gets no time to prepare.", "encounter"),
            **NUMBERS,
        }

    def seat_fields(self, seating: Seating, member: Member | None) -> Fields:
        return {
            "deck": _choice("Deck", _choices(seating).deck_options, _DECK_HELP),
            "team": _team_field(seating),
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
        if "character" in choices:
            if (character := find_character(seating.campaign, choices.pop("character"))) is None:
                raise Refusal("no_such_character", "This campaign has no such character.")
            if linked := services.deck_of_character(seating.campaign, character.key):
                choices.setdefault("deck", linked)
        if "deck" in choices:
            if type(choices["deck"]) not in (str, int):
                raise Malformed("`deck` is the name of a preset, or a deck's id, key or name.")
            _choices(seating).combatant(choices["deck"])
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
        _fill_teams(seating.seats, together=bool(encounter and encounter.cooperative))
        entrants: list[Entrant] = []
        for seat in seating.seats:
            team = seat.choices["team"]
            preset = PRESETS[team][sum(each.team == team for each in entrants) % len(PRESETS[team])]
            who = _choices(seating).combatant(deck := seat.choices.get("deck", preset))
            # An id would not survive export.
            seat.choices["deck"] = who.name if str(deck).isdecimal() else deck
            if seat.bot and not seat.name:
                seat.name = who.name
            entrants.append(Entrant(who, team, defers=bool(seat.bot)))
        # A lobby that was opened before there was a choice of tempo has none.
        tempo, runner = options.get("tempo", "classic"), options["monsters"]
        setup = FightSetup(entrants=tuple(entrants), tempo=tempo)
        if encounter:
            setup = meeting(entrants, _hideable(encounter, seating.scribe), runner == BOTS, tempo)
            seating.seats += _foes_seats(campaign, setup.entrants[len(entrants) :], runner)
        numbers = msgspec.convert({name: options[name] for name in NUMBERS}, FightNumbers)
        ambush = AMBUSHES.get(options["ambush"], setup.ambush)
        return replace(setup, numbers=numbers, ambush=ambush, by_post=seating.pace == "post")

    def portrait(self, number: int, seat: TableSeat) -> str | None:
        return fighter_portrait(number, seat)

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


def _team_field(seating: Seating) -> Choice:
    with suppress(Refusal):
        if (encounter := _encounter(seating)) and encounter.cooperative:
            teams = [Option(0, f"{TEAMS[0]}, the heroes"), Option(1, f"{TEAMS[1]}, with the foes")]
            return TeamAgainstFoes(title="Team", options=teams, required=False)
    return _choice("Team", list(enumerate(TEAMS)), "With no choice you are shared out evenly.")


def _hideable(encounter: CombatEncounter, scribe: Scribe) -> CombatEncounter:
    """What a member wrote goes into the fight as stored texts, which an owner can hide from the log."""
    if encounter in library.ENCOUNTERS.values():
        return encounter
    return replace(
        encounter,
        name=scribe.write(encounter.name).ref,
        description=encounter.description and scribe.write(encounter.description).ref,
        obstacles=tuple(replace(each, name=scribe.write(each.name).ref) for each in encounter.obstacles),
    )


def _runners(campaign: Campaign) -> dict[str, Member]:
    """The `@` keeps somebody called `bots` apart from the bots."""
    players = campaign.players().select_related("user")
    return {f"@{member.user.username}": member for member in players if member.user}


def _fill_teams(seats: list[SeatPlan], together: bool) -> None:
    for seat in seats:
        teams = [each.choices.get("team") for each in seats]
        seat.choices.setdefault("team", 0 if together or teams.count(0) <= teams.count(1) else 1)


def _foes_seats(campaign: Campaign, foes: Sequence[Entrant], runner: str) -> list[SeatPlan]:
    member = _runners(campaign).get(runner)
    if foes and runner != BOTS and member is None:
        raise Refusal("not_a_player", "Whoever was to run the monsters is no longer a player. Choose again.")
    return [
        SeatPlan(member, None if member else "steady", foe.who.name, {"deck": foe.who.name, "team": 1})
        for foe in foes
    ]
