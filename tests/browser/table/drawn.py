"""Pebbles again, with a table module of its own."""

from tests.tinygame.game import PebblesAdapter
from tests.tinygame.rules import Pebbles


class DrawnPebbles(Pebbles):
    name = "drawn"
    title = "Drawn stones"


class DrawnAdapter(PebblesAdapter):
    game = DrawnPebbles()
    script = "pebbles/table.js"
