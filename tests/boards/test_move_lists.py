"""The move lists against a second generator that shares no code with the rules."""

import random

import pytest

from boards.rules.commands import BoardMove
from boards.rules.game import BOARD
from boards.rules.hexes import FIELD
from boards.rules.offers import move_options
from boards.rules.steps import Referee
from campaigns.kernel import Question
from tests.boards.race import Race

BOARD_HEXES = [(q, r) for q in range(-6, 7) for r in range(-6, 7) if abs(q + r) <= 6]
AREAS = [[(6, 0), (6, -1), (6, -2), (5, 1), (4, 2), (5, 0), (5, -1), (4, 1)]]
for _ in range(5):
    AREAS.append([(-r, q + r) for q, r in AREAS[-1]])
IN_AN_AREA = {at for area in AREAS for at in area}
TOUCHING = {
    (q, r): [(a, b) for a, b in BOARD_HEXES if abs(q - a) + abs(r - b) + abs(q + r - a - b) == 2]
    for q, r in BOARD_HEXES
}


def naive_moves(board, area):
    """`board` maps a hex to the area that its piece started from, or to "assassin"."""
    for start, piece in board.items():
        for end in TOUCHING[start] if piece in (area, "assassin") else ():
            if piece == "assassin":
                legal = end not in IN_AN_AREA and board.get(end) != "assassin"
            else:
                open_to_it = end not in IN_AN_AREA or end in AREAS[area]
                legal = end in AREAS[area - 3] or (open_to_it and end not in board)
            if legal:
                yield start, end


def naive_play(board, area, start, end):
    board = dict(board)
    piece = board.pop(start)
    if piece == "assassin" and end in board:
        victim = board[end]
        free = [at for at in AREAS[victim] if at not in board]
        board[min(free, key=lambda at: [11, 10, 10, 10, 10, 10, 9, 9][AREAS[victim].index(at)])] = victim
    if piece == "assassin" or end not in AREAS[area - 3]:
        board[end] = piece
    return board


def as_board(position):
    pieces = {at: player.area for player in position.players for at in player.pieces if at}
    pieces |= dict.fromkeys(position.assassins, "assassin")
    return {tuple(map(int, at.split(","))): piece for at, piece in pieces.items()}


def compare(state, board, depth):
    expected = {f"{a},{b}>{c},{d}": ((a, b), (c, d)) for (a, b), (c, d) in naive_moves(board, 0)}
    assert sorted(option.value for option in move_options(state.position)) == sorted(expected)
    assert sorted(f"{step.start}>{step.end}" for step in Referee(state.position).steps()) == sorted(expected)
    compared = len(expected)
    for step, (start, end) in expected.items() if depth > 1 else ():
        after, _ = BOARD.apply(state, Question(0, "move"), BoardMove(step), None)
        compared += compare(after, naive_play(board, 0, start, end), depth - 1)
    return compared


@pytest.mark.parametrize(("seats", "scattered"), [(3, 0), (4, 3), (6, 7)])
def test_move_lists_agree_with_a_naive_generator_to_depth_three(seats, scattered):
    race, rng = Race(seats, pace="post"), random.Random(seats)
    spots = rng.sample(sorted(FIELD - {*race.position.assassins, "-3,-1"}), seats * scattered)
    for seat in range(seats):
        race.place(seat, *spots[seat::seats])
    if scattered:
        race.place(0, "-3,-1")
    assert compare(race.state, as_board(race.position), 3) > 10_000
