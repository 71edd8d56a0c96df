"""What can be brought to a fight. A reference is a built-in's name, or a row's key, id or name."""

import re
from functools import cache, cached_property, partial
from operator import itemgetter
from typing import TypeVar

from django.db.models import Q, QuerySet
from msgspec.structs import replace

from campaigns.kernel import Malformed, Option, Refusal, Scribe
from campaigns.kernel.grammar import counted
from campaigns.kernel.names import find_named, name_key
from campaigns.kernel.prose import one_line
from campaigns.models import Campaign
from characters.models import Character, Setting
from decks.building.plans import deck_problems
from decks.lists.tally import quoted
from decks.models import Deck, Encounter, Piece
from decks.models.cards import BOX_KEY
from decks.rules import library
from decks.rules.cards import Combatant
from decks.rules.checks import encounter_problems
from decks.rules.encounters import CombatEncounter
from decks.services import querysets
from decks.services.starting_decks import StartingDeck, starting_deck

P = TypeVar("P", bound=Piece)

_PRESETS = {name_key(name): who for name, who in (library.HEROES | library.ENEMIES).items()}
_ENCOUNTERS = {name_key(name): encounter for name, encounter in library.ENCOUNTERS.items()}
NO_ENCOUNTER = "none"
MONSTERS = "Monsters"
_TOGETHER = "Fight together"
_is_key = re.compile(rf"[0-9a-f]{{12}}|{BOX_KEY}[-\w]+").fullmatch


def problems_of(deck: Deck) -> list[str]:
    return deck_problems(deck.plan(), querysets.limits_for(deck))


def playable(deck: Deck) -> Combatant:
    if problems := problems_of(deck):
        raise Refusal("illegal_deck", f"“{deck.name}” cannot be played. {' '.join(problems[:5])}")
    return deck.plan().combatant


def ready(encounter: Encounter) -> CombatEncounter:
    rules = encounter.as_rules()
    if problems := encounter_problems(rules):
        raise Refusal("illegal_encounter", f"“{encounter.name}” cannot be played. {' '.join(problems[:5])}")
    return rules


def deck_reference(chosen: object) -> str | int:
    if isinstance(chosen, bool) or not isinstance(chosen, str | int):
        raise Malformed("`deck` is the name of a preset, or a deck's id, key or name.")
    return chosen


def combatant_for(campaign: Campaign, ref: str | int) -> Combatant:
    return _PRESETS.get(name_key(str(ref))) or playable(deck_for(campaign, ref))


def deck_for(campaign: Campaign, ref: str | int) -> Deck:
    return _find(querysets.decks(), campaign, ref)


def encounter_for(campaign: Campaign, ref: str | int) -> CombatEncounter:
    return _ENCOUNTERS.get(name_key(str(ref))) or ready(_find(querysets.encounters(), campaign, ref))


def hideable(encounter: CombatEncounter, scribe: Scribe) -> CombatEncounter:
    """What a member wrote goes into the fight as stored texts, which an owner can hide from the log."""
    if encounter in library.ENCOUNTERS.values():
        return encounter
    return replace(
        encounter,
        name=scribe.write(encounter.name).ref,
        description=encounter.description and scribe.write(encounter.description).ref,
        obstacles=tuple(replace(each, name=scribe.write(each.name).ref) for each in encounter.obstacles),
    )


class FightChoices:
    """A campaign's decks and encounters for one request. However many seats ask, each is read once."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.encounter = cache(partial(encounter_for, campaign))

    @cached_property
    def _legal(self) -> dict[str | int, Deck]:
        rows = querysets.decks().filter(campaign=self.campaign, builtin=False).select_related("author")
        return {deck.key: deck for deck in rows.order_by("name") if not problems_of(deck)}

    def combatant(self, ref: str | int) -> Combatant:
        if _is_key(str(ref)) and ref in self._legal:
            return self._legal[ref].plan().combatant
        return combatant_for(self.campaign, ref)

    def deck_of(self, character: Character) -> Deck | None:
        """The legal deck that was last saved for a character."""
        own = [deck for deck in self._legal.values() if deck.character_id == character.pk]
        return max(own, key=lambda deck: deck.updated_at, default=None)

    @cached_property
    def _settings(self) -> list[Setting]:
        origins = Character.objects.filter(campaign=self.campaign).values("setting")
        rows = Setting.objects.filter(Q(current=True) | Q(pk__in=origins), campaign=self.campaign)
        return list(rows.order_by("-current"))

    def starting_deck(self, character: Character) -> StartingDeck:
        """By the setting in play, or else by the one that the character comes from."""
        books = [each.book for each in self._settings if each.current or each.pk == character.setting_id]
        return starting_deck(character.character_class, books)

    @cached_property
    def deck_options(self) -> list[Option]:
        """The preset heroes, the campaign's legal heroes, then the monsters."""
        heroes = [deck for deck in self._legal.values() if not deck.monster]
        monsters = [deck for deck in self._legal.values() if deck.monster]
        return [
            *(Option(name, name, "Heroes") for name in library.HEROES),
            *(Option(deck.key, f"{deck.name} ({deck.author or 'ours'})", "Our decks") for deck in heroes),
            *(Option(deck.key, f"{deck.name} (ours)", MONSTERS) for deck in monsters),
            *(Option(name, name, MONSTERS) for name in library.ENEMIES),
        ]


def playable_encounters(campaign: Campaign) -> dict[str, CombatEncounter]:
    """By what a fight's options call them, with those that are fought together first."""
    rows = querysets.encounters().filter(campaign=campaign, builtin=False).order_by("name")
    own = {row.key: rules for row in rows if not encounter_problems(rules := row.as_rules())}
    return dict(sorted((library.ENCOUNTERS | own).items(), key=lambda each: not each[1].cooperative))


def encounter_choices(campaign: Campaign) -> list[Option]:
    return [_encounter_option(*each) for each in playable_encounters(campaign).items()]


def _encounter_option(ref: str, encounter: CombatEncounter) -> Option:
    """The table page takes the name to be what comes before the last brackets."""
    if not encounter.cooperative:
        return Option(ref, f"{encounter.name} (two teams)", "Fight each other on a map of ours")
    foes, obstacles = len(encounter.foes), len(encounter.obstacles)
    peril = counted(foes, "foe") if foes else counted(obstacles, "obstacle")
    party = counted(encounter.party, "hero", "heroes")
    return Option(ref, f"{encounter.name} ({peril}, made for {party})", _TOGETHER)


def _find(rows: QuerySet[P], campaign: Campaign, ref: str | int) -> P:
    rows, text, kind = rows.filter(campaign=campaign), one_line(str(ref)), rows.model._meta.model_name
    found = list(rows.filter(key=text))
    if not found and text.isdecimal() and len(text) <= 18:
        found = list(rows.filter(pk=int(text)))
    if not found:
        named = find_named(rows.prefetch_related(None).values_list("pk", "name"), text, itemgetter(1))
        found = list(rows.filter(pk__in=[pk for pk, _ in named[:2]]))
    if len(found) > 1:
        raise Refusal(f"unknown_{kind}", f"More than one {kind} is called {quoted(text)}. Give its id.")
    if not found and _is_key(text):
        raise Refusal(f"unknown_{kind}", f"That {kind} is not in this campaign. It may have been deleted.")
    if not found:
        raise Refusal(f"unknown_{kind}", f"This campaign has no {kind} {quoted(text)}.")
    return found[0]
