"""The arena and four encounters. All are this project's own."""

from decks.rules.encounters import CombatEncounter, CombatFoe, CombatMap, CombatObstacle
from decks.rules.library import enemies


def drawn(picture: str) -> CombatMap:
    return CombatMap(tuple(picture.split()))


ARENA = drawn("""
    #.......#
    ....O....
    .A.....B.
    .A.....B.
    .A.....B.
    ....O....
    #.......#
""")

RAT_CELLAR = CombatEncounter(
    name="The Rat Cellar",
    description="Something has been at the turnips. A gentle first fight: each rat falls to one hit.",
    map=drawn("""
        ##.......
        A...#....
        A........
        A........
        ....#...O
        ##.....OO
    """),
    foes=(
        CombatFoe(enemies.CAVE_RAT, (7, 0)),
        CombatFoe(enemies.CAVE_RAT, (8, 2)),
        CombatFoe(enemies.CAVE_RAT, (6, 4)),
        CombatFoe(enemies.CAVE_RAT, (5, 1)),
    ),
    party=2,
)

ROPE_BRIDGE = CombatEncounter(
    name="Ambush at the Rope Bridge",
    description="The planks give way, and arrows come out of the dark. Cross the bridge or jump the chasm.",
    map=drawn("""
        #...OO...#
        ....OO....
        A...OO..#.
        A.........
        A...OO..#.
        ....OO....
        #...OO...#
    """),
    foes=(
        CombatFoe(enemies.GOBLIN, (6, 3)),
        CombatFoe(enemies.GOBLIN, (7, 4)),
        CombatFoe(enemies.GOBLIN_ARCHER, (8, 1)),
    ),
    obstacles=(CombatObstacle(name="A plank snaps", stat="speed", difficulty=2),),
    ambush="foes",
    party=2,
)

SUNKEN_FORGE = CombatEncounter(
    name="The Sunken Forge",
    description="Force the door and catch the smith at work. Its plates turn most blows; its pets bite.",
    map=drawn("""
        ###......#
        A.#..O....
        A....O....
        A.........
        ..#...##..
        ###.......
        ####.....#
    """),
    foes=(
        CombatFoe(enemies.IRON_BRUTE, (7, 2)),
        CombatFoe(enemies.PIT_VIPER, (7, 5)),
        CombatFoe(enemies.CAVE_RAT, (8, 0)),
    ),
    obstacles=(CombatObstacle(name="A rusted door", stat="muscle", difficulty=0, sudden=False),),
    ambush="party",
    party=2,
)

BARROW_THRONE = CombatEncounter(
    name="The Barrow Throne",
    description="The king under the hill draws four cards a round and keeps two. Bring friends.",
    map=drawn("""
        ##.......##
        #..#...#..#
        A.........O
        A..........
        A.........O
        #..#...#..#
        ##.......##
    """),
    foes=(
        CombatFoe(enemies.BARROW_KING, (9, 3)),
        CombatFoe(enemies.BOG_WITCH, (8, 1)),
        CombatFoe(enemies.CAVE_RAT, (8, 5)),
    ),
    party=3,
)

ENCOUNTERS = (RAT_CELLAR, ROPE_BRIDGE, SUNKEN_FORGE, BARROW_THRONE)
