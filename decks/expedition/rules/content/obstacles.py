"""Six obstacles. Each has a careful way past, and two bold ones that suit different decks."""

from decks.expedition.rules.places import ExpeditionObstacle as Obstacle
from decks.expedition.rules.places import ExpeditionWay as Way

OBSTACLES = (
    Obstacle(
        "The Rush Hour",
        "Eleven thousand bats are going to work, and all of them are late.",
        (
            Way("Wait for a gap", "perception", -2),
            Way("Use your elbows, and keep what sticks to them", "muscle", 2, "card"),
            Way("Overtake", "speed", 6, "improve"),
        ),
    ),
    Obstacle(
        "A Door Marked Pull",
        "It is lying. Several earlier parties are still here, with their belongings.",
        (
            Way("Lean on it, all together", "muscle", -2),
            Way("Go through the earlier parties’ pockets for a key", "perception", 2, "card"),
            Way("Pull anyway, on principle", "muscle", 2, "improve"),
        ),
    ),
    Obstacle(
        "The Bottomless Pit",
        "You can see the bottom. It is a sensitive subject.",
        (
            Way("Hurry round the edge without staring", "speed", 1),
            Way("Climb down for the lost property", "muscle", 2, "card"),
            Way("Jump it, with a run-up", "speed", 6, "improve"),
        ),
    ),
    Obstacle(
        "The Hall of Obvious Traps",
        "Each one has a little brass plaque. One of the plaques is a trap.",
        (
            Way("Read the plaques", "perception", -2),
            Way("Grab the bait and keep running", "speed", 6, "card"),
            Way("Take one apart to see how it is done", "perception", 2, "improve"),
        ),
    ),
    Obstacle(
        "An Underground River",
        "All rivers here are underground, but this one goes on about it.",
        (
            Way("Wade, holding the rope", "muscle", -2),
            Way("Fish out whatever that is", "perception", 2, "card"),
            Way("Swim upstream, for the exercise", "muscle", 2, "improve"),
        ),
    ),
    Obstacle(
        "A Boulder, Rolling",
        "It has been chasing somebody else for years, and is ready to move on.",
        (
            Way("Run", "speed", 1),
            Way("Run past it, and see what it has flattened", "speed", 6, "card"),
            Way("Step aside at the last moment, without looking", "perception", 2, "improve"),
        ),
    ),
)
