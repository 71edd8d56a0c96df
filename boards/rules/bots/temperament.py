"""What sets one bot apart from another."""

from typing import NamedTuple


class Temperament(NamedTuple):
    spite: float
    """What setting a rival back by one move is worth, in moves of its own."""
    perch: int
    """How near its goal it brings a piece that cannot score this turn, before it starts another."""
    patience: float
    """How much harm, in moves a turn, it puts up with before it pays for a Nay or calls for a Clear."""
    whimsy: float
    """How far chance sways which note it proposes."""
    favourites: tuple[str, ...]
    sentence: str
    """The preset punishment that it asks for."""


TEMPERAMENTS = {
    "steady": Temperament(0.95, 4, 1.0, 1.5, ("ten_moves", "one_kill", "shelter", "leapfrog"), "fewer_moves"),
    "hunter": Temperament(1.7, 5, 0.5, 1.5, ("bloodlust", "hired_knife", "trap", "underdog"), "pieces_home"),
    "sprinter": Temperament(0.45, 1, 1.5, 1.5, ("shove", "ten_moves", "wormhole", "coin"), "fewer_moves"),
    "trickster": Temperament(0.85, 3, 2.5, 5.0, ("lava", "unlucky_six", "no_retreat", "pirate"), "skip_turn"),
}
