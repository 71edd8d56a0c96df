"""Who fights, and where they stand at the start."""

from collections.abc import Sequence

from msgspec import Struct

from campaigns.kernel import Refusal
from decks.rules import checks
from decks.rules.cards import Combatant
from decks.rules.encounters import STARTS, CombatEncounter, CombatMap, CombatObstacle, Square
from decks.rules.grid import grid_of
from decks.rules.library import ARENA
from decks.rules.scaling import scaled
from decks.rules.scene import TEAMS, FightCharacter, FightNumbers, FightScene, Tempo
from decks.rules.state import FightState


class Entrant(Struct, frozen=True):
    who: Combatant
    team: int
    at: Square | None = None
    defers: bool = False
    open_hand: bool = False
    draw: int | None = None
    """In place of its deck's."""


class FightSetup(Struct, frozen=True, kw_only=True):
    entrants: tuple[Entrant, ...]
    """One for each seat."""
    map: CombatMap = ARENA
    obstacles: tuple[CombatObstacle, ...] = ()
    ambush: int | None = None
    numbers: FightNumbers = FightNumbers()
    tempo: Tempo = "classic"
    by_post: bool = False
    place: str = ""
    """The encounter's name, which opens the log with its `description`."""
    description: str = ""


def versus(one: Sequence[Combatant], other: Sequence[Combatant], tempo: Tempo = "classic") -> FightSetup:
    entrants = (*(Entrant(who, 0) for who in one), *(Entrant(who, 1) for who in other))
    return FightSetup(entrants=entrants, tempo=tempo)


def meeting(
    entrants: Sequence[Entrant],
    encounter: CombatEncounter,
    foes_defer: bool = False,
    tempo: Tempo = "classic",
    strength: float = 1.0,
) -> FightSetup:
    """The encounter's foes take the seats after the entrants'. In a brisk fight they fit the party.

    `strength` is what each hero counts for in that, beside one with a starting deck.
    """
    foes = [Entrant(foe.who, 1, foe.at, foes_defer) for foe in encounter.foes]
    if tempo == "brisk":
        heroes = sum(entrant.team == 0 for entrant in entrants)
        floor = len(grid_of(encounter.map).walks_from(encounter.map.marked(STARTS[0])[0]))
        room = min(checks.MOST_ON_A_TEAM - (len(entrants) - heroes), floor - len(entrants))
        fitted = scaled(encounter, heroes * strength, room)
        foes = [Entrant(who, 1, at, foes_defer, open_hand=True, draw=draw) for who, at, draw in fitted]
    return FightSetup(
        entrants=(*entrants, *foes),
        tempo=tempo,
        map=encounter.map,
        obstacles=encounter.obstacles,
        ambush={"none": None, "party": 0, "foes": 1}[encounter.ambush],
        place=encounter.name,
        description=encounter.description,
    )


def check_setup(setup: FightSetup) -> None:
    checks.require(checks.map_problems(setup.map), "illegal_map")
    for entrant in setup.entrants:
        problems = checks.combatant_problems(entrant.who)
        checks.require([f"{entrant.who.name}: {problem}" for problem in problems], "illegal_deck")
    for team, name in enumerate(TEAMS):
        size = sum(entrant.team == team for entrant in setup.entrants)
        if size > checks.MOST_ON_A_TEAM:
            raise Refusal(
                "team_too_large", f"{name} has {size} members; the limit is {checks.MOST_ON_A_TEAM}."
            )
        if not size and not (team == 1 and setup.obstacles):
            instead = ", or choose an encounter with foes" if team else ""
            raise Refusal("team_empty", f"{name} has nobody on it. Put a player or a bot on it{instead}.")


def opening(setup: FightSetup) -> FightState:
    numbers, characters = setup.numbers, []
    taken = {entrant.at for entrant in setup.entrants if entrant.at}
    for seat, entrant in enumerate(setup.entrants):
        who = entrant.who
        taken.add(at := entrant.at or _free_start(setup.map, entrant.team, taken))
        luck = _starting_luck(setup, entrant)
        characters.append(
            FightCharacter(
                seat=seat,
                team=entrant.team,
                deck=who.name,
                cards={entry.card.name: entry.card for entry in who.cards},
                draw=entrant.draw or who.draw,
                hold=who.hold,
                armor=numbers.armor if who.armor is None else who.armor,
                full_luck=luck,
                luck=luck,
                at=at,
                defers=entrant.defers,
                open_hand=entrant.open_hand,
                unseen=sorted(entry.card.name for entry in who.cards for _ in range(entry.copies)),
            )
        )
    scene = FightScene(
        numbers=numbers,
        map=setup.map,
        characters=characters,
        ambush=setup.ambush,
        obstacles=setup.obstacles,
        tempo=setup.tempo,
        by_post=setup.by_post and setup.tempo == "brisk",
    )
    return FightState(scene, [[] for _ in characters])


def _starting_luck(setup: FightSetup, entrant: Entrant) -> int:
    """A brisk fight halves it, except for heroes among monsters, who would be out after two bites."""
    luck = setup.numbers.luck if entrant.who.luck is None else entrant.who.luck
    among_monsters = entrant.team == 0 and any(each.open_hand for each in setup.entrants)
    return luck // 2 if setup.tempo == "brisk" and not among_monsters else luck


def _free_start(ground: CombatMap, team: int, taken: set[Square]) -> Square:
    """The team's marks from the middle out, then the nearest floor. With no mark, far from the other team."""
    grid, marks = grid_of(ground), ground.marked(STARTS[team])
    if not marks:
        steps = grid.walks_from(ground.marked(STARTS[0])[0])
        marks = [max(steps, key=steps.__getitem__)]
    steps = grid.walks_from(marks[len(marks) // 2])
    if not (free := steps.keys() - taken):
        raise Refusal("map_too_small", "There is not enough floor on this map for everyone to stand.")
    return min(free, key=lambda square: (square not in marks, steps[square], square))
