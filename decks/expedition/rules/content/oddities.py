"""Ten odd events. The party votes, knowing what each choice can bring."""

from decks.expedition.rules.places import ExpeditionChoice as Choice
from decks.expedition.rules.places import ExpeditionFate as Fate
from decks.expedition.rules.places import ExpeditionOddity as Oddity

ODDITIES = (
    Oddity(
        "The Previous Expedition",
        "They set out to find the far wall nine years ago. They have found you, and are naming you "
        "after their patron.",
        (
            Choice(
                "Swap equipment",
                Fate(
                    text="You swap. Yes, but theirs has been in the family, and some of it still bites.",
                    prize="track",
                    wounds="one",
                ),
            ),
            Choice(
                "Copy their map",
                Fate(
                    text="It is accurate, since it shows only the places that they ran away from.",
                    maps=True,
                    ambush="party",
                ),
            ),
        ),
    ),
    Oddity(
        "A Wishing Well",
        "It wishes that people would stop dropping things in it.",
        (
            Choice(
                "Climb down and clear it out",
                Fate(text="It is so grateful that it lets you keep the sharp ones.", prize="card"),
                3,
                Fate(text="Somebody up top makes a wish, with an anvil.", wounds="all"),
            ),
            Choice(
                "Just listen",
                Fate(text="It talks for two hours, and wishes you well. It is good at that.", luck=1),
            ),
        ),
    ),
    Oddity(
        "The Sword in the Scone",
        "Whoever draws it shall be rightful king. It is a very old scone.",
        (
            Choice(
                "Pull",
                Fate(
                    text="The sword snaps. Yes, but you have never had such a good stretch.",
                    prize="improve",
                    luck=1,
                ),
                4,
                Fate(text="It comes out all at once, and so does a shoulder.", wounds="one"),
            ),
            Choice(
                "Eat round it",
                Fate(text="The succession is left unclear, and everybody feels much better.", heals=True),
            ),
            Choice(
                "Take the tea things",
                Fate(
                    text="Nothing was prophesied about the tea things.",
                    prize="card",
                    found_in="Crockery",
                    ambush="foes",
                ),
            ),
        ),
    ),
    Oddity(
        "An Echo, Early",
        "It is repeating things that you have not said yet. Most of them are “ow”.",
        (
            Choice(
                "Ask what happens at the end",
                Fate(
                    text="It tells you where the boss is ticklish. Yes, but you now owe it an “ow”.",
                    boss="weaker",
                    wounds="all",
                ),
            ),
            Choice(
                "Ask what is round the corner",
                Fate(text="“Surprise!” it says, in your voice.", ambush="party", maps=True),
            ),
        ),
    ),
    Oddity(
        "A Doctor, of Sorts",
        "The diploma is in geology. She says that it is all layers.",
        (
            Choice(
                "Ask for lessons",
                Fate(
                    text="You learn by doing. Yes, but somebody has to be done to.",
                    prize="card",
                    found_in="Leechcraft",
                    wounds="one",
                ),
            ),
            Choice(
                "Lie down and say “ah”",
                Fate(
                    text="She finds a fault, and a small amount of tin. You feel wonderful.",
                    heals=True,
                    luck=1,
                ),
            ),
        ),
    ),
    Oddity(
        "The Boss’s Laundry",
        "It is hanging out to dry, unguarded. You had not pictured the spots.",
        (
            Choice(
                "Go through the pockets",
                Fate(
                    text="A fine haul. Yes, but you leave a thank-you note, and sign it.",
                    prize="card",
                    luck=1,
                    boss="stronger",
                ),
            ),
            Choice(
                "Starch everything",
                Fate(
                    text="Somebody is going to have trouble bending. Yes, but the pegs were alarmed.",
                    boss="weaker",
                    ambush="foes",
                ),
            ),
        ),
    ),
    Oddity(
        "A Game of Cups",
        "A goblin invites you to find the pea. There is one cup, and he is sweating.",
        (
            Choice(
                "Bet your equipment against his",
                Fate(text="It is under the cup. He had been so sure.", prize="track"),
                4,
                Fate(
                    text="It is not under the cup. Nobody is more surprised than he is, but a bet is a "
                    "bet, and he takes your helmets.",
                    wounds="all",
                ),
            ),
            Choice(
                "Offer him some advice",
                Fate(
                    text="“More cups,” he breathes. He shows you all that he knows, and then tells his "
                    "friends which way you went.",
                    prize="card",
                    found_in="Cheating",
                    ambush="foes",
                ),
            ),
            Choice("Eat the pea", Fate(text="It was a lucky pea.", luck=1)),
        ),
    ),
    Oddity(
        "Somebody’s Aunt",
        "She says that you have grown, and that you are not going out like that. None of you has seen"
        " her before.",
        (
            Choice(
                "Stay for tea",
                Fate(
                    text="You leave with a parcel each. Yes, but you have had four helpings, and can be "
                    "heard coming.",
                    prize="card",
                    found_in="Fussing",
                    heals=True,
                    ambush="foes",
                ),
            ),
            Choice(
                "Help her move house",
                Fate(
                    text="She lets you keep whatever you dropped on each other.",
                    prize="card",
                    found_in="Heavy Furniture",
                    wounds="all",
                ),
            ),
            Choice(
                "Stand up straight", Fate(text="It turns out that she was right about that.", ambush="party")
            ),
        ),
    ),
    Oddity(
        "A Lever",
        "There is no sign, no door and no reason to touch it.",
        (
            Choice(
                "Pull it",
                Fate(text="Far away, something heavy lands on somebody important.", boss="weaker"),
                3,
                Fate(text="Quite near, something heavy lands.", wounds="all"),
            ),
            Choice(
                "Take it with you",
                Fate(
                    text="It comes off in your hand, and is just what your technique was missing. Yes, but"
                    " it was holding something shut.",
                    prize="improve",
                    boss="stronger",
                ),
            ),
            Choice(
                "Leave it alone",
                Fate(text="You walk on, stronger in character. You will think about it every day.", luck=1),
            ),
        ),
    ),
    Oddity(
        "A Training Montage",
        "An old master offers to teach you everything in ninety seconds. There is a drummer.",
        (
            Choice(
                "Do the whole thing",
                Fate(
                    text="You run up some steps. Yes, but the parts that were skipped still hurt.",
                    prize="improve",
                    wounds="one",
                ),
            ),
            Choice(
                "Ask how he got so old",
                Fate(
                    text="He shows you, and is out of sight in a moment. The drummer gives away your "
                    "position.",
                    prize="card",
                    found_in="Cowardice",
                    ambush="foes",
                ),
            ),
            Choice(
                "Borrow the drummer", Fate(text="Everything that you do now seems to be going well.", luck=1)
            ),
        ),
    ),
)
