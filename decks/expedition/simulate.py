"""Plays whole expeditions with `steady` bots, to say how hard they are and how much they ask of a person."""

import argparse
import random
import statistics
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from tqdm import tqdm

from campaigns.kernel import ChildEnded, Dice, Move, Scribe
from campaigns.kernel.offers import read_command
from campaigns.play.outside_program import OutsideProgram, add_program_flags, running_program
from campaigns.play.simulated_session import SEAT, SimulatedSession
from decks.expedition import reward_trials
from decks.expedition.rules.bots import steady
from decks.expedition.rules.fights import fight_at
from decks.expedition.rules.game import EXPEDITION
from decks.expedition.rules.state import (
    MOST_HEROES,
    STOPS,
    USUAL_STOPS,
    Danger,
    ExpeditionRecruit,
    ExpeditionSetup,
    ExpeditionState,
)
from decks.expedition.rules.view import ExpeditionView
from decks.rules import library
from decks.rules.bots.people import count_prompts
from decks.rules.fight import COMBAT
from decks.rules.state import Fight
from decks.simulate import play_out, play_with, wilson

MOST_RUNS = 100_000


class Habits(NamedTuple):
    rewards: bool = True
    people: bool = False
    """The heroes fight as people who plan their rounds, and what they are asked is counted."""
    earlier: int = 0
    """How many expeditions the party has been on already, with the decks that they left it."""


class ExpeditionReport(Struct, frozen=True):
    heroes: int
    runs: int
    finished: int
    rate: float
    low: float
    """With `high`, the 95% Wilson interval of the rate."""
    high: float
    lost_at: dict[str, int]
    """How many ended at each kind of stop."""
    median_prompts: float | None
    """For each person in each expedition that reached the boss, its fights included."""
    most_prompts: int | None


def play_expedition(
    setup: ExpeditionSetup, dice: Dice, habits: Habits
) -> tuple[ExpeditionState, Counter[int]]:
    """Its last state, and how often each seat had to answer."""
    state, prompts = EXPEDITION.start(setup, dice)[0], Counter[int]()
    everyone = frozenset(range(len(setup.recruits)))
    while not EXPEDITION.over(state):
        if EXPEDITION.child(state):
            state = EXPEDITION.notify(state, _fight(state, dice, habits, prompts), dice)[0]
            continue
        view = EXPEDITION.view(state, everyone)
        offer, args = _move(view, dice, habits)
        prompts[offer.seat] += 1
        command = read_command(EXPEDITION.commands[offer.type], offer.fields, args, Scribe())
        state = EXPEDITION.apply(state, offer.question, command, dice)[0]
    return state, prompts


def _move(view: ExpeditionView, dice: Dice, habits: Habits) -> Move:
    awaited = (
        seat for seat in view.mine if view.heroes[seat].choice or seat in set(view.voters) - set(view.voted)
    )
    offers = EXPEDITION.offers(replace(view, mine=(next(awaited),)))
    if not habits.rewards:
        offers = [offer for offer in offers if offer.type in ("rest", "decline")][:1] or offers
    return Move(offers[0], {}) if offers[0].type in ("rest", "decline") else steady(view, offers, dice)


def _fight(state: ExpeditionState, dice: Dice, habits: Habits, prompts: Counter[int]) -> ChildEnded:
    setup = fight_at(state, state.stop, state.going)
    if habits.people:
        fight, asked = count_prompts(setup, "live", dice)
        prompts.update({seat: asked[place] for place, seat in enumerate(state.party)})
    else:
        fight = play_out(setup, dice)
    return _outcome(state, fight)


def _outcome(state: ExpeditionState, fight: Fight) -> ChildEnded:
    beaten = tuple(seat for place, seat in enumerate(state.party) if place in COMBAT.beaten(fight.state))
    return ChildEnded(
        state.fights,
        played=state.party,
        winners=state.party if fight.scene.winner == 0 else (),
        beaten=beaten,
    )


def _play_with(program: OutsideProgram, setup: ExpeditionSetup, dice: Dice) -> ExpeditionState:
    session = SimulatedSession(
        program,
        EXPEDITION,
        setup,
        dice,
        bots=["steady"] * len(setup.recruits[1:]),
        options={"danger": setup.danger, "stops": setup.stops, "own_cards": False, "own_encounters": False},
        choices=[{"deck": recruit.deck} for recruit in setup.recruits],
    )
    while not EXPEDITION.over(state := session.state):
        if EXPEDITION.child(state):
            fight = play_with(program, fight_at(state, state.stop, state.going), dice, session.id)
            session.take(EXPEDITION.notify(state, _outcome(state, fight), dice))
        else:
            session.step()
    session.close()
    return state


def simulate(
    heroes: int,
    *,
    runs: int = 300,
    seed: int = 0,
    stops: int = USUAL_STOPS,
    danger: Danger = "usual",
    habits: Habits = Habits(),  # noqa: B008
    progress: Callable[[], object] | None = None,
    program: OutsideProgram | None = None,
) -> ExpeditionReport:
    """Each run has a seed of its own, so that other habits meet the same party and the same route."""
    lost_at, asked = Counter[str](), list[int]()
    for run in range(runs):
        dice = Dice(random.Random(f"{seed} {heroes} {run}").randrange)
        recruits = tuple(
            ExpeditionRecruit(
                deck=name, tracks=reward_trials.STARTING_DECKS[name], bot=not habits.people, character=True
            )
            for name in (dice.shuffled(library.HEROES) * 2)[:heroes]
        )
        if program:
            recruits = (replace(recruits[SEAT], bot=False), *recruits[1:])
        for _ in range(habits.earlier + 1):
            setup = ExpeditionSetup(recruits=recruits, stops=stops, danger=danger)
            if program:
                state = _play_with(program, setup, dice)
            else:
                state, prompts = play_expedition(setup, dice, habits)
            recruits = tuple(replace(hero.recruit, tracks=hero.tracks) for hero in state.heroes)
        if state.ending != "won":
            lost_at[state.stop.kind] += 1
        if habits.people and state.stop.kind == "boss":
            asked += prompts.values()
        if progress:
            progress()
    finished = runs - lost_at.total()
    return ExpeditionReport(
        heroes,
        runs,
        finished,
        finished / runs,
        *wilson(finished, runs),
        dict(sorted(lost_at.items())),
        statistics.median(asked) if asked else None,
        max(asked, default=None),
    )


def _summary(reports: Sequence[ExpeditionReport]) -> str:
    lines = []
    for each in reports:
        lost = ", ".join(f"{kind} {count}" for kind, count in each.lost_at.items()) or "nowhere"
        lines.append(
            f"A party of {each.heroes} finished {each.finished} of {each.runs}: {each.rate:.1%} "
            f"(95% interval {each.low:.1%} to {each.high:.1%}). Lost at: {lost}."
        )
        if each.most_prompts:
            lines.append(
                f"  As far as the boss, a person had {each.median_prompts:g} prompts (median), "
                f"and {each.most_prompts} at most."
            )
    return "\n".join(lines)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="wicked-table simulate expedition", description=__doc__)
    sizes = range(1, MOST_HEROES + 1)
    parser.add_argument(
        "--heroes", type=int, nargs="+", choices=sizes, default=sizes, help="party sizes (all)"
    )
    parser.add_argument("--runs", type=int, default=300, help="how many to play for each size (300)")
    parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same report (0)")
    parser.add_argument(
        "--stops",
        type=int,
        choices=range(STOPS[0], STOPS[1] + 1),
        default=USUAL_STOPS,
        help=f"({USUAL_STOPS})",
    )
    parser.add_argument("--danger", choices=get_args(Danger), default="usual", help="(usual)")
    parser.add_argument(
        "--earlier",
        type=int,
        choices=range(10),
        default=0,
        metavar="N",
        help="the party has been on N expeditions already (0)",
    )
    parser.add_argument("--no-rewards", action="store_true", help="the heroes never change their decks")
    parser.add_argument(
        "--people", action="store_true", help="fight as people who plan, and count their prompts"
    )
    parser.add_argument(
        "--rewards",
        action="store_true",
        help="instead, try each reward in --runs fights for each starting deck and size",
    )
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    add_program_flags(parser)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    args = parser.parse_args(argv)
    if not 1 <= args.runs <= MOST_RUNS:
        parser.error(f"--runs must be from 1 to {MOST_RUNS:,}")
    if args.program and (args.rewards or args.no_rewards or args.people):
        parser.error("--program does not go with --rewards, --no-rewards or --people")
    if args.rewards:
        with tqdm(total=reward_trials.count(args.heroes), unit="trial", disable=None, leave=False) as bar:
            trials = reward_trials.try_rewards(
                args.heroes, fights=args.runs, seed=args.seed, progress=bar.update
            )
        print(msgspec.json.encode(trials).decode() if args.json else reward_trials.summary(trials))
        return 0
    habits = Habits(rewards=not args.no_rewards, people=args.people, earlier=args.earlier)
    with (
        running_program(args) as program,
        tqdm(total=args.runs * len(args.heroes), unit="run", disable=None, leave=False) as bar,
    ):
        reports = [
            simulate(
                size,
                runs=args.runs,
                seed=args.seed,
                stops=args.stops,
                danger=args.danger,
                habits=habits,
                progress=bar.update,
                program=program,
            )
            for size in args.heroes
        ]
    print(msgspec.json.encode(reports).decode() if args.json else _summary(reports))
    return 0
