"""The fields in which a fight's options, and each seat's deck and team, are chosen."""

from collections.abc import Sequence
from typing import Any

from msgspec.inspect import IntType, Metadata, StructType, type_info

from campaigns.kernel import Choice, Field, Fields, Number, Option, Rich
from campaigns.kernel.fields import Schema
from campaigns.models import Campaign, Member
from decks.rules import library
from decks.rules.scene import TEAMS, FightNumbers
from decks.services.choices import MONSTERS, NO_ENCOUNTER, FightChoices, encounter_choices

BOTS = "bots"
AMBUSHES: dict[str, int | None] = {"nobody": None, "A": 0, "B": 1}
_HEROES_IN_BRIEF = " ".join(f"The {name} {blurb}." for name, blurb in library.HERO_BLURBS.items())
_DECK_HELP = f"{_HEROES_IN_BRIEF} With no choice you get your character’s deck, or one of these."
TEMPOS = (("classic", "Classic"), ("brisk", "Brisk"))
_TEMPO_HELP = "In a brisk fight attacks grow stronger each round, and you can plan a whole round at once."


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


class HeroDeck(Choice, frozen=True, kw_only=True):
    """Forms leave out monsters' decks, except for a seat that has one. A program may still name one."""

    def shape(self) -> Schema:
        shown = [each for each in self.options if each.group != MONSTERS or each.value == self.default]
        return Choice(title=self.title, options=shown).shape()


_TEMPO = _choice("Tempo", TEMPOS, _TEMPO_HELP, "classic")
_AMBUSH = _choice(
    "Ambush by",
    [("encounter", "As the encounter says"), ("nobody", "Nobody"), *zip("AB", TEAMS, strict=True)],
    "The other side gets no time to prepare.",
    "encounter",
)
ANY_DECK = Rich(title="Deck", type=str | int, help="The name of a preset, or a deck's key, id or name.")
ANY_OPTIONS: Fields = {
    "encounter": Rich(title="Encounter", type=str, help="`none`, a built-in one's name, or one's key."),
    "tempo": _TEMPO,
    "monsters": Rich(title="Monsters run by", type=str, help="`bots`, or `@` and a username."),
    "ambush": _AMBUSH,
    **NUMBERS,
}


def options(campaign: Campaign) -> Fields:
    encounters = [
        Option(NO_ENCOUNTER, "The arena: fight each other, in two teams"),
        *encounter_choices(campaign),
    ]
    keepers = [(BOTS, "Bots"), *((ref, member.name) for ref, member in runners(campaign).items())]
    return {
        "encounter": _choice(
            "Encounter",
            encounters,
            "Fight each other in the arena, or pick a place and fight together against its foes.",
            NO_ENCOUNTER,
        ),
        "tempo": _TEMPO,
        "monsters": _choice("Monsters run by", keepers, "A person gets a seat for each foe.", BOTS),
        "ambush": _AMBUSH,
        **NUMBERS,
    }


def runners(campaign: Campaign) -> dict[str, Member]:
    """The `@` keeps somebody called `bots` apart from the bots."""
    players = campaign.players().select_related("user")
    return {f"@{member.user.username}": member for member in players if member.user}


def deck(choices: FightChoices, for_a_person: bool) -> Choice:
    kind = HeroDeck if for_a_person else Choice
    return kind(title="Deck", options=choices.deck_options, help=_DECK_HELP, required=False)


def team(together: bool) -> Choice:
    if together:
        teams = [Option(0, f"{TEAMS[0]}, the heroes"), Option(1, f"{TEAMS[1]}, with the foes")]
        return TeamAgainstFoes(title="Team", options=teams, required=False)
    return _choice("Team", list(enumerate(TEAMS)), "With no choice you are shared out evenly.")
