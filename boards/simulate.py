"""`wicked-table simulate board`: play bot games on the pure rules and report how they went."""

import argparse
import random
import statistics
import time
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from tqdm import tqdm

from boards.rules.bots import BOTS, random_mover
from boards.rules.game import BOARD
from boards.rules.hexes import AREAS_USED
from boards.rules.state import BoardSetup, BoardState
from campaigns.kernel import Dice, Scribe
from campaigns.kernel.offers import read_command
from campaigns.play.outside_program import OutsideProgram, add_program_flags, running_program
from campaigns.play.simulated_session import SimulatedSession

PLAYERS = {**BOTS, "random": random_mover}
GIVE_UP_AFTER = 200
"""Rounds. Only a game without the stall rule can get there."""


class Race(NamedTuple):
    state: BoardState
    first: int
    slowest_turn: float = 0
    """The most CPU seconds that one bot spent choosing in one turn. It is not measured beside a program."""


def race(setup: BoardSetup, players: Sequence[str], seed: int) -> Race:
    dice, scribe = Dice(random.Random(seed).randrange), Scribe()
    state, _ = BOARD.start(setup, dice)
    first = state.position.played[0]
    spent: dict[tuple[int, int], float] = {}
    while not state.result and state.position.round <= GIVE_UP_AFTER:
        turn = state.position.turn
        seat = state.ballot.pending[0] if state.ballot else state.motion.author if state.motion else turn.seat
        view = BOARD.view(state, frozenset((seat,)))
        offers = BOARD.offers(view)
        began = time.process_time()
        offer, args = PLAYERS[players[seat]](view, offers, dice)
        spent[turn.number, seat] = spent.get((turn.number, seat), 0) + time.process_time() - began
        command = read_command(BOARD.commands[offer.type], offer.fields, args, scribe)
        state, _ = BOARD.apply(state, offer.question, command, dice)
    return Race(state, first, max(spent.values()))


def race_with(program: OutsideProgram, setup: BoardSetup, bots: Sequence[str], seed: int) -> Race:
    options = {"points_to_win": setup.points_to_win, "stall_rule": setup.stall_rule, "adopted_notes": False}
    dice = Dice(random.Random(seed).randrange)
    session = SimulatedSession(program, BOARD, setup, dice, bots=bots, options=options, players=PLAYERS)
    first = session.state.position.played[0]
    while not session.state.result and session.state.position.round <= GIVE_UP_AFTER:
        session.step()
    session.close()
    return Race(session.state, first)


def report(races: Sequence[Race], players: Sequence[str]) -> str:
    ended = [each for each in races if each.state.result]
    turns = sorted(each.state.position.turn.number for each in races)
    by_seat, by_order, endings = [0.0] * len(players), [0.0] * len(players), Counter[str]()
    for state, first, _ in ended:
        assert state.result
        endings[state.result.ending] += 1
        for winner in state.result.winners:
            by_seat[winner] += 1 / len(state.result.winners)
            by_order[(winner - first) % len(players)] += 1 / len(state.result.winners)

    def shares(wins: list[float]) -> str:
        return " / ".join(f"{100 * each / len(races):.1f}" for each in wins)

    rows = {
        "games": f"{len(races)}",
        "ended": f"{len(ended)} ({endings['points']} on points, {endings['rounds']} after round 50)",
        "turns": f"median {statistics.median(turns):g}, least {turns[0]}, most {turns[-1]}",
        "longest game": f"{max(each.state.position.round for each in races)} rounds",
        "notes passed": f"{statistics.mean(each.state.notes_made for each in races):.1f} a game",
        "wins by seat, %": shares(by_seat),
        "wins by order of play, %": shares(by_order),
    }
    if "program" not in players:
        rows["slowest bot turn"] = f"{1000 * max(each.slowest_turn for each in races):.0f} ms of CPU"
    lines = [f"  {label:<26}{value}" for label, value in rows.items()]
    return "\n".join([f"{len(players)} seats: {', '.join(players)}", *lines])


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="wicked-table simulate board", description="Play bot games of Development Build #87."
    )
    parser.add_argument("--games", type=_positive, default=100, help="at each table size (default 100)")
    parser.add_argument(
        "--seats",
        type=int,
        nargs="+",
        choices=AREAS_USED,
        default=list(AREAS_USED),
        help="default: all sizes",
    )
    parser.add_argument(
        "--bots", nargs="+", choices=PLAYERS, default=["steady"], help="by seat; the last fills the rest"
    )
    parser.add_argument("--points-to-win", type=int, choices=range(1, 9), default=4)
    parser.add_argument("--no-stall-rule", action="store_true", help=f"give up after {GIVE_UP_AFTER} rounds")
    parser.add_argument("--seed", type=int, default=0, help="of the first game; each next game adds 1")
    add_program_flags(parser)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(argv)
    with running_program(options) as program:
        for seats in options.seats:
            setup = BoardSetup(
                seats, points_to_win=options.points_to_win, stall_rule=not options.no_stall_rule
            )
            players = (["program"] * bool(program) + options.bots + options.bots[-1:] * seats)[:seats]
            with tqdm(
                range(options.seed, options.seed + options.games), desc=f"{seats} seats", unit="game"
            ) as seeds:
                races = [
                    race_with(program, setup, players[1:], seed) if program else race(setup, players, seed)
                    for seed in seeds
                ]
            print(report(races, players), flush=True)
    return 0
