"""What a choosing function can build on. None of it knows a game's rules, or needs a site."""

import json
import random
import sys
from contextlib import redirect_stdout
from typing import Any

from wicked_table_client.shapes import Choose, Move, Offer, Row, Snapshot


def awaited(snapshot: Snapshot) -> list[Offer]:
    """Your offers that the game is waiting for."""
    return [offer for offer in snapshot["offers"] if offer["awaited"]]


def at_random(snapshot: Snapshot) -> Move:
    """Any move that keeps the game going. The same position gets the same move, so a seeded run repeats."""
    offers = awaited(snapshot)
    dice = random.Random(json.dumps([snapshot["seq"], [offer["schema"] for offer in offers]]))
    offer = dice.choice(offers)
    return {"offer": offer["id"], "args": fill(offer["schema"], dice)}


def fill(schema: Row, dice: random.Random) -> Any:
    """A value that an offer's schema allows, with only its required fields."""
    match schema:
        case {"oneOf": choices}:
            return dice.choice(choices)["const"]
        case {"type": "object"}:
            return {name: fill(schema["properties"][name], dice) for name in schema["required"]}
        case {"type": "array", "uniqueItems": True, "items": {"oneOf": choices}}:
            return [each["const"] for each in dice.sample(choices, schema["minItems"])]
        case {"type": "array"}:
            return [fill(schema["items"], dice) for _ in range(schema["minItems"])]
        case {"type": "integer"}:
            return dice.randint(schema["minimum"], schema["maximum"])
        case {"type": "boolean"}:
            return dice.random() < 0.5
    return dice.choice(["Goats", "Thunder", "Soup"])[: schema["maxLength"]]


def practice(choose: Choose) -> None:
    """Plays a seat of `wicked-table simulate`, over standard input and output."""
    for line in sys.stdin.buffer:
        if awaited(snapshot := json.loads(line)["snapshot"]):
            # Whatever the function prints must not be taken for its move.
            with redirect_stdout(sys.stderr):
                move = choose(snapshot)
            print(json.dumps(move), flush=True)
