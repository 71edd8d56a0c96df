"""Why a card, track, character, map or encounter cannot be played. An empty list means that it can.

A missing name comes last, since an editor shows the first problem and people name things last.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from campaigns.kernel import Refusal, limits
from campaigns.kernel.prose import one_line
from decks.rules import effects as fx
from decks.rules.cards import TRACK_SIZE, CardCopies, Combatant, CombatCard, CombatTrack
from decks.rules.encounters import FLOOR, PIT, STARTS, WALL, CombatEncounter, CombatMap, square_name
from decks.rules.grid import grid_of

STAT_LIMITS = {"perception": (0, 9), "muscle": (0, 9), "speed": (0, 12)}
COMBATANT_LIMITS = {"luck": (0, 20), "armor": (0, 6), "hold": (0, 5)}
DIFFICULTY_LIMITS = {"difficulty": (-3, 9)}
MOST_EFFECTS = 3
MOST_TRACKS = 6
MAP_SIDES = (4, 16)
MOST_ON_A_TEAM = 8
MOST_OBSTACLES = 5


def require(problems: list[str], code: str) -> None:
    if problems:
        raise Refusal(code, " ".join(problems[:5]))


def card_problems(card: CombatCard) -> list[str]:
    return [*_card_problems(card), *name_problems(card.name)]


def _card_problems(card: CombatCard) -> list[str]:
    problems = list(range_problems(card, STAT_LIMITS))
    if len(card.effects) > MOST_EFFECTS:
        return [*problems, f"A card has at most {MOST_EFFECTS} effects; this has {len(card.effects)}."]
    if card.jump and card.speed == 0:
        problems.append("A card with speed 0 cannot jump.")
    if len(set(card.effects)) < len(card.effects):
        problems.append("The same effect is on the card twice.")
    for effect in card.effects:
        problems += [f"{effect.title}: {problem}" for problem in _effect_problems(effect, card)]
    return problems


def _effect_problems(effect: fx.Effect, card: CombatCard) -> Iterator[str]:
    if isinstance(effect, fx.DrawEffect) and effect.per_round < 1:
        yield (
            "with no limit per round this could loop for ever, since discards are shuffled back "
            "and the card can be drawn again. Allow it 1 to 3 times a round."
        )
        return
    yield from range_problems(effect, effect.limits)
    if isinstance(effect, fx.Hostile) and effect.reach == "self":
        yield "it is aimed at an enemy, so its reach must be melee, close or ranged."
    if isinstance(effect, fx.AttackEffect):
        if effect.damage == 0 and effect.inflicts == "none":
            yield "a hit would do nothing. Give it damage or a condition."
        if effect.inflicts == "stagger" and effect.stagger == 0:
            yield "say how many cards the stagger takes."
        if effect.inflicts != "stagger" and effect.stagger:
            yield "it has a stagger number, but does not inflict stagger."
    if isinstance(effect, fx.DefendEffect) and effect.stagger and effect.against == "ranged":
        yield "only a melee attack can be punished with stagger, and this defends against ranged ones."
    if isinstance(effect, fx.DefendEffect) and effect.damage and effect.against == "ranged":
        yield "only a melee attack can be punished with damage, and this defends against ranged ones."
    if isinstance(effect, fx.HealEffect) and effect.allies_only and effect.reach == "self":
        yield "it is for allies only, so its reach must be melee, close or ranged."
    if isinstance(effect, fx.MoveEffect):
        if card.speed == 0:
            yield "the card's speed is 0, so it would go nowhere."
        if effect.priority == "default" and not effect.combo:
            yield "every card can do this already. Change its priority or make it a combo."
    if isinstance(effect, fx.BoostEffect) and not 0 < len(effect.rolls) == len(set(effect.rolls)):
        yield "name at least one kind of roll, each once."


def name_problems(name: str) -> Iterator[str]:
    if not name.strip():
        yield "It needs a name."
    elif len(name) > limits.NAME:
        yield f"A name has at most {limits.NAME} characters."
    elif name != one_line(name):
        yield "A name is one line of plain text, with single spaces between its words."


def range_problems(thing: object, ranges: dict[str, tuple[int, int]]) -> Iterator[str]:
    for name, (least, most) in ranges.items():
        value = getattr(thing, name)
        if value is not None and not least <= value <= most:
            yield f"{name.replace('_', ' ').capitalize()} must be from {least} to {most}, not {value}."


def _entry_problems(entries: Iterable[CardCopies]) -> Iterator[str]:
    names: Counter[str] = Counter()
    for entry in entries:
        # Not `name_key`, which would make a deck illegal for two names that were saved as different.
        names[entry.card.name.casefold()] += 1
        if names[entry.card.name.casefold()] == 2:
            yield f"Two entries are called “{entry.card.name}”. Cards are told apart by name."
        if entry.copies < 1:
            yield f"“{entry.card.name}” needs at least 1 copy."
        yield from (f"“{entry.card.name}”: {problem}" for problem in card_problems(entry.card))


def track_problems(track: CombatTrack) -> list[str]:
    problems = list(_entry_problems(track.cards))
    if (size := sum(entry.copies for entry in track.cards)) != TRACK_SIZE:
        problems.append(f"A track is {TRACK_SIZE} cards; this has {size}.")
    return [*problems, *name_problems(track.name)]


def combatant_problems(who: Combatant) -> list[str]:
    """What any fight needs. A campaign may ask more of its heroes' decks."""
    problems = [*name_problems(who.name), *range_problems(who, COMBATANT_LIMITS), *_entry_problems(who.cards)]
    if who.size % TRACK_SIZE or not 1 <= who.draw <= MOST_TRACKS:
        problems.append(
            f"A deck is 1 to {MOST_TRACKS} tracks of {TRACK_SIZE} cards each; this has {who.size} cards."
        )
    return problems


def map_problems(ground: CombatMap) -> list[str]:
    least, most = MAP_SIDES
    if not ground.rows or not (least <= ground.width <= most and least <= ground.height <= most):
        return [f"A map is from {least} to {most} squares each way."]
    for number, row in enumerate(ground.rows, 1):
        if len(row) != ground.width:
            return [f"Row {number} has {len(row)} squares, and row 1 has {ground.width}."]
        if strange := sorted(set(row) - {FLOOR, WALL, PIT, *STARTS}):
            return [f"Row {number} has {strange[0]!r}. Use . for floor, # for wall, O for pit, A and B."]
    if not (starts := ground.marked(STARTS[0])):
        return ["Mark at least one square A, where the party begins."]
    reachable = grid_of(ground).walks_from(starts[0])
    if cut_off := [square for square in ground.marked(*STARTS) if square not in reachable]:
        return [f"Nobody can walk from {square_name(starts[0])} to {square_name(cut_off[0])}."]
    return []


def encounter_problems(encounter: CombatEncounter) -> list[str]:
    return [*_encounter_problems(encounter), *name_problems(encounter.name)]


def _encounter_problems(encounter: CombatEncounter) -> list[str]:
    problems = []
    if len(encounter.description) > limits.TEXT:
        problems.append(f"A description has at most {limits.TEXT:,} characters.")
    problems += range_problems(encounter, {"party": (1, MOST_ON_A_TEAM)})
    if len(encounter.foes) > MOST_ON_A_TEAM or len(encounter.obstacles) > MOST_OBSTACLES:
        return [*problems, f"An encounter has at most {MOST_ON_A_TEAM} foes and {MOST_OBSTACLES} obstacles."]
    for obstacle in encounter.obstacles:
        found = (*name_problems(obstacle.name), *range_problems(obstacle, DIFFICULTY_LIMITS))
        problems += [f"Obstacle “{obstacle.name[: limits.NAME]}”: {problem}" for problem in found]
    return problems + (map_problems(encounter.map) or list(_foe_problems(encounter)))


def _foe_problems(encounter: CombatEncounter) -> Iterator[str]:
    ground = encounter.map
    if not (encounter.foes or encounter.obstacles or ground.marked(STARTS[1])):
        yield "Add a foe or an obstacle, or mark a square B where a second team begins."
    free = set(ground.marked(FLOOR, STARTS[1]))
    reachable = grid_of(ground).walks_from(ground.marked(STARTS[0])[0])
    for foe in encounter.foes:
        yield from (f"{foe.who.name}: {problem}" for problem in combatant_problems(foe.who))
        if foe.at not in free:
            yield f"{foe.who.name} must stand on a free floor square."
        elif foe.at not in reachable:
            yield f"The party cannot walk to {foe.who.name} at {square_name(foe.at)}."
        free.discard(foe.at)
