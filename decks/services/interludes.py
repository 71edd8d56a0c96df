"""A fight as an interlude of a story."""

from functools import partial

from msgspec.structs import replace

from campaigns.pictures.portraits import monster_url
from campaigns.play.adapter import Adapter, ChildPlan, ChildSeat, Seating
from characters.rules.setup import StoryFoeChoice
from characters.services.interludes import MOST_CHOICES, Foes, Lineup
from decks.rules import library
from decks.rules.checks import COMBATANT_LIMITS, encounter_problems
from decks.rules.library import enemies, places
from decks.rules.setup import Entrant, FightSetup
from decks.services import querysets
from decks.services.choices import problems_of

BOT = "steady"
USUAL_ENCOUNTERS = (places.RAT_CELLAR.name, places.ROPE_BRIDGE.name, places.SUNKEN_FORGE.name)
USUAL_DECKS = tuple(
    each.name for each in (enemies.GOBLIN, enemies.GOBLIN_ARCHER, enemies.PIT_VIPER, enemies.IRON_BRUTE)
)
LUCK_FOR_A_HERO = 4
DRAW_FOR_A_HERO = 1.75


def foes_of(seating: Seating) -> Foes:
    """The usual ones, the campaign's own, and then the rest of the built-in ones."""
    campaign = seating.campaign
    rows = querysets.encounters().filter(campaign=campaign, builtin=False).order_by("name")
    ready = [(row.key, rules) for row in rows if not encounter_problems(rules := row.as_rules())]
    # The name goes into the story's log and facts, so it is a stored text, which an owner can hide.
    own = {key: replace(each, name=seating.scribe.write(each.name).ref) for key, each in ready[:MOST_CHOICES]}
    monsters = querysets.decks().filter(campaign=campaign, builtin=False, monster=True).order_by("name")
    encounters = {name: library.ENCOUNTERS[name] for name in USUAL_ENCOUNTERS} | own | library.ENCOUNTERS
    decks = {name: name for name in USUAL_DECKS}
    decks |= {deck.key: deck.name for deck in monsters if not problems_of(deck)}
    decks |= {name: name for name in library.ENEMIES}
    return Foes(
        [
            StoryFoeChoice(key, each.name, key in USUAL_ENCOUNTERS, monster_url(each.foes[0].who.name))
            for key, each in encounters.items()
            if each.foes
        ],
        [StoryFoeChoice(key, name, key in USUAL_DECKS, monster_url(name)) for key, name in decks.items()],
    )


def plan_fight(adapter: Adapter, lineup: Lineup) -> ChildPlan:
    seats = [
        *(
            ChildSeat(hero.seat, hero.name, BOT, {**hero.choices, "team": int(hero.opposes)})
            for hero in lineup.heroes
        ),
        *(ChildSeat(None, rival.name, BOT, {"deck": rival.deck, "team": 1}) for rival in lineup.rivals),
    ]
    options = {
        "tempo": "brisk",
        "encounter": lineup.encounter or "none",
        "monsters": "bots",
        "ambush": "encounter",
    }
    return ChildPlan("Settled with cards", options, seats, partial(_setup, adapter, lineup))


def _setup(adapter: Adapter, lineup: Lineup, seating: Seating) -> FightSetup:
    heroes = len(lineup.heroes)
    for seat in seating.seats[:heroes]:
        seat.choices = adapter.choose(seating, seat)
    setup: FightSetup = adapter.setup(seating)
    entrants = list(setup.entrants)
    for number, rival in enumerate(lineup.rivals, heroes):
        entrants[number] = as_rival(entrants[number], heroes / len(lineup.rivals))
        # Only now, since the adapter would take it for a hero's. It gives the seat the NPC's face.
        seating.seats[number].choices["character"] = rival.key
    return replace(setup, entrants=tuple(entrants))


def as_rival(entrant: Entrant, heroes: float) -> Entrant:
    """An NPC has no followers, so it grows to be a match for its share of the heroes. It never shrinks."""
    who = entrant.who
    luck = round(LUCK_FOR_A_HERO * heroes / (1 + (who.armor or 0) / 2))
    draw = min(1 + round(DRAW_FOR_A_HERO * heroes), who.size - who.hold)
    grown = replace(who, luck=min(max(who.luck or 0, luck), COMBATANT_LIMITS["luck"][1]))
    return replace(entrant, who=grown, open_hand=True, draw=max(who.draw, draw))
