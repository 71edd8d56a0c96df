"""Sixteen encounters and three bosses' lairs. Each is written for three heroes, and scaled to the party.

The weights make the encounters of one group about equally hard for `steady`.
"""

from decks.expedition.rules.content import bestiary as new
from decks.expedition.rules.places import Ambush
from decks.expedition.rules.state import ExpeditionLair
from decks.rules.cards import Combatant
from decks.rules.encounters import CombatEncounter, CombatFoe, CombatMap
from decks.rules.library import enemies as old


def _lair(
    name: str,
    description: str,
    picture: str,
    *foes: Combatant,
    weight: float,
    ambush: Ambush = "none",
) -> ExpeditionLair:
    """The picture numbers the foes' squares from 1. The first foe leads."""
    rows = picture.split()
    squares = {mark: (x, y) for y, row in enumerate(rows) for x, mark in enumerate(row)}
    encounter = CombatEncounter(
        name=name,
        description=description,
        map=CombatMap(tuple("".join("." if mark.isdigit() else mark for mark in row) for row in rows)),
        foes=tuple(CombatFoe(who, squares[str(number)]) for number, who in enumerate(foes, 1)),
        ambush=ambush,
        party=3,
    )
    return ExpeditionLair(encounter, name, description, weight=weight)


SHALLOWS = (
    _lair(
        "The Ornamental Pond",
        "A sign asks you not to feed the geese. The geese have read it, and hold you responsible.",
        """
        #.....2#
        A..OO...
        A..OO1..
        A.......
        #....3.#
        """,
        new.GOOSE,
        new.GOOSE,
        new.GOOSE,
        weight=1.44,
    ),
    _lair(
        "Any Other Business",
        "You have walked into a meeting, and you are item nine.",
        """
        ....2...
        A..##...
        A....1..
        A..##...
        ....3...
        """,
        new.COMMITTEE_MEMBER,
        new.COMMITTEE_MEMBER,
        new.COMMITTEE_MEMBER,
        weight=1.16,
    ),
    _lair(
        "A Very Small Maze",
        "It has one hedge. The hedge has sworn an oath.",
        """
        ##....2.
        A..#....
        A...1...
        A..#....
        ##....3.
        """,
        new.HEDGE_KNIGHT,
        old.CAVE_RAT,
        old.CAVE_RAT,
        weight=1.3,
    ),
    _lair(
        "Roadworks",
        "They are widening the tunnel, and you are standing in the new part.",
        """
        #..O..3#
        A.......
        A...2.1.
        A.......
        #.O....#
        """,
        new.SAPPER,
        old.CAVE_RAT,
        new.SAPPER,
        weight=1.3,
    ),
    _lair(
        "The Health Spa",
        "The treatment is free, and it has already noticed you.",
        """
        O......O
        A...O.2.
        A...1...
        A...O...
        O.....3O
        """,
        new.LEECH,
        old.CAVE_RAT,
        old.CAVE_RAT,
        weight=1.25,
    ),
    _lair(
        "Nothing to Declare",
        "There is a duty on luggage, and a higher one on having none.",
        """
        ...#..2.
        A.......
        A....1..
        A.......
        ...#.3..
        """,
        new.TAX_COLLECTOR,
        old.CAVE_RAT,
        new.COMMITTEE_MEMBER,
        weight=1.28,
    ),
)

DEPTHS = (
    _lair(
        "Visiting Hours",
        "The goblins are not to be excited. Matron was very clear about this.",
        """
        #..#..#.
        A...3...
        A...1..2
        A.......
        #..#.4#.
        """,
        old.GOBLIN,
        new.MATRON,
        old.GOBLIN,
        old.CAVE_RAT,
        weight=1.72,
    ),
    _lair(
        "Members Only",
        "The rest of the Cave is through that door, and not in those shoes.",
        """
        ....#...
        A...#.2.
        A...1...
        A...#.3.
        ........
        """,
        new.DOOR_TROLL,
        new.GOOSE,
        old.GOBLIN_ARCHER,
        weight=1.5,
    ),
    _lair(
        "The Planning Inquiry",
        "Objections to the demolition will be heard directly after the demolition.",
        """
        #...3...
        A..O...1
        A....2..
        A..O....
        #...4...
        """,
        new.SAPPER,
        new.COMMITTEE_MEMBER,
        new.COMMITTEE_MEMBER,
        new.COMMITTEE_MEMBER,
        weight=1.3,
    ),
    _lair(
        "A Picnic, Interrupted",
        "It was your picnic. The geese would like it known that they saw it first.",
        """
        ..2...#.
        .......1
        ..AAA...
        ........
        #3....4.
        """,
        old.PIT_VIPER,
        new.GOOSE,
        new.GOOSE,
        new.GOOSE,
        ambush="foes",
        weight=1.2,
    ),
    _lair(
        "The Blood Bank",
        "You catch the staff at lunch. Withdrawals are by appointment, but deposits can be made at once.",
        """
        ##...3.#
        A...#...
        A...1..2
        A...#...
        ##.....#
        """,
        new.LEECH,
        new.TAX_COLLECTOR,
        new.MATRON,
        ambush="party",
        weight=1.6,
    ),
)

ELITES = (
    _lair(
        "Best Kept Cavern",
        "The judges come on Thursday, and you have trodden on the moss.",
        """
        .#...#..
        A...2...
        A....1.3
        A...4...
        .#...#..
        """,
        new.HEDGE_KNIGHT,
        new.HEDGE_KNIGHT,
        new.MATRON,
        new.GOOSE,
        weight=1.46,
    ),
    _lair(
        "The Bailiffs",
        "One has the paperwork. The other is the reason that nobody reads it.",
        """
        #....#..
        A.....2.
        A...1...
        A.....3.
        #....#..
        """,
        new.DOOR_TROLL,
        new.TAX_COLLECTOR,
        new.COMMITTEE_MEMBER,
        weight=1.6,
    ),
    _lair(
        "The Fireworks Factory",
        "It has been nought days since the last accident.",
        """
        ..O...2.
        A....O..
        A...1..4
        A....O..
        ..O...3.
        """,
        old.IRON_BRUTE,
        new.SAPPER,
        new.SAPPER,
        old.CAVE_RAT,
        weight=1.34,
    ),
    _lair(
        "The Annual General Meeting",
        "The chair is a witch, the motion is you, and the doors are behind the members.",
        """
        2......3
        ..#..#..
        .AAA...1
        ..#..#..
        4......5
        """,
        old.BOG_WITCH,
        *[new.COMMITTEE_MEMBER] * 4,
        weight=1.36,
    ),
    _lair(
        "Intensive Care",
        "The patient is a leech, and it is making a wonderful recovery.",
        """
        #..O...2
        A....3..
        A...1...
        A.......
        #..O...4
        """,
        new.LEECH,
        new.MATRON,
        new.LEECH,
        new.MATRON,
        weight=1.22,
    ),
)

BOSSES = (
    _lair(
        "Tea with the Dowager",
        "She is at home to visitors on no day of the week. She asks who your people are, and inhales.",
        """
        ##.....##
        A...#..2.
        A........
        A....1...
        ....#..3.
        ##.....##
        """,
        new.DOWAGER,
        new.HEDGE_KNIGHT,
        new.COMMITTEE_MEMBER,
        weight=1.58,
    ),
    _lair(
        "The Final Reckoning",
        "He died four hundred years ago, a penny out. He believes that you have it.",
        """
        #.......#
        A..#..2..
        A....1...
        A........
        ...#..3..
        #.......#
        """,
        new.AUDITOR,
        new.COMMITTEE_MEMBER,
        new.MATRON,
        weight=1.72,
    ),
    _lair(
        "The Nest",
        "So this is where they all come from. One of the eggs was not hers, and she loves it just the same.",
        """
        O...2...O
        A........
        A..O.1...
        A..O.....
        .........
        O...3...O
        """,
        new.MOTHER_GOOSE,
        new.GOOSE,
        old.PIT_VIPER,
        weight=1.7,
    ),
)

LAIRS = {each.name: each for each in (*SHALLOWS, *DEPTHS, *ELITES, *BOSSES)}
