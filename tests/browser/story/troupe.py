"""Characters and lines for a story, and the players who need no browser of their own."""

RANKS = {"flabby": 1, "clumsy": 2, "yucky": 3, "silly": 4, "squeamish": 5}
CHARACTERS = [
    ("Laszlo Viewport", "Meteorologist"),
    ("Bambino Hom", "Fightingman"),
    ("Dark Lord Eugene", "That in Power"),
    ("Nah Steady", "Werewolf"),
    ("Piere Whybert", "Artisan-Partisan"),
    ("Massachusetts Orthogonal", "Reverandom"),
    ("Irgendwer", "Werewolf"),
    ("Johnny Centurion", "Fightingman"),
]
LINES = {
    "opening": [
        "We are queueing outside the Library of Smells, to return a sneeze.",
        "The queue has not moved since spring, and has elected a mayor.",
        "The librarian is asleep on the only door handle.",
        "All soup is spicy, and some of it is armed.",
        "It is raining, but only on one of us.",
    ],
    "declare": [
        "I jump the queue, literally, using a bishop as a springboard.",
        "I disguise myself as an overdue loan and post myself through the slot.",
    ],
    "ask": [
        "Why are you holding your shoes?",
        "Who is minding your place in the queue, and why are they crying?",
        "Is this the plan that got you banned from your own wedding?",
    ],
    "answer": [
        "It is a library. They are very loud shoes.",
        "My previous self, who is furious about it.",
        "Yes, and it was a lovely wedding. I could hear most of it from the hedge.",
    ],
    "wicked": [
        "The mayor of the queue declares war on you, and has the soup on her side.",
        "You land in the returns trolley and are stamped for three weeks.",
        "The bishop enjoyed it, and will not stop following you.",
        "The sneeze gets out.",
        "It becomes the fashion. By morning everyone is doing it, and most of them better.",
    ],
}


def cast(group, holders, races=("Gnork",)):
    """A seat with a character of its own for each of these accounts, which may repeat."""
    seats = []
    for seat, (holder, (name, trade)) in enumerate(zip(holders, CHARACTERS, strict=False)):
        sheet = {"name": name, "race": races[seat % len(races)], "character_class": trade, "ranks": RANKS}
        made = holder.post("characters/", campaign=group.campaign, own_drawback="Hums", **sheet)
        seats.append({"user": holder.username, "character": made["id"]})
    return seats


def topic(offer):
    return offer["subject"].partition(":")[0]


def line_for(offer, snapshot):
    lines = LINES.get(topic(offer)) or LINES.get(offer["type"], LINES["answer"])
    return lines[snapshot["seq"] % len(lines)]


def listed(offer, field):
    schema = offer["schema"]["properties"].get(field, {})
    return [each["const"] for each in schema.get("items", schema).get("oneOf", [])]


def plain_answer(offer, snapshot):
    """The first of every choice, a line that suits the question, and real dice that show four wicked."""
    fields = offer["schema"]["properties"]
    args = {name: listed(offer, name)[0] for name in offer["schema"]["required"] if listed(offer, name)}
    if "text" in fields:
        args["text"] = line_for(offer, snapshot)
    if "agree" in fields:
        args["agree"] = True
    if "inability" in fields:
        args["inability"] = "silly"
    if "entry" in fields:
        [awards] = [
            each for each in snapshot["view"]["awards"] if offer["subject"] == f"award:{each['number']}"
        ]
        args["entry"] = next(line["entry"] for line in awards["lines"] if line["seat"] == args["to"])
    if "facts" in fields and offer["seat"] == 1:
        args["facts"] = listed(offer, "facts")[:1]
    if "faces" in fields:
        args["faces"] = [2 if die < 4 else 6 for die in range(fields["faces"]["minItems"])]
    return args
