"""Measures the card game: the simulator's speed, the bots' strength, waits, match-ups and tempo.

In a checkout: `python -m benchmarks.fights [speed] [strength] [waits] [matchups] [tempo]`.
It prints Markdown. Everything is seeded, so only the speeds differ from run to run.
"""

import argparse
import random
import sys
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, combinations_with_replacement, product
from statistics import mean, median
from typing import NamedTuple, get_args

from campaigns.kernel import Bot, Dice, Pace, Scribe
from campaigns.kernel.offers import read_command
from decks.rules import engine, library
from decks.rules import events as log
from decks.rules.bots import at_random, steady, steady_answer
from decks.rules.bots.people import count_prompts
from decks.rules.cards import Combatant
from decks.rules.fight import COMBAT
from decks.rules.library.places import BARROW_THRONE
from decks.rules.orders import FightOrders, standing_answer
from decks.rules.scene import Tempo
from decks.rules.setup import Entrant, FightSetup, meeting, opening, versus
from decks.rules.state import Fight
from decks.simulate import FightReport, simulate

HEROES = list(library.HEROES.values())
FIGHTER, ROGUE, CLERIC = HEROES
LEAST_SPEED = 20
LEAST_STRENGTH = 85
MOST_WON = 70


def table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"| {' | '.join(heads)} |\n|{'---|' * len(heads)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()


def seeded(seed: int) -> Dice:
    return Dice(random.Random(seed).randrange)


def speed(fights: int) -> bool:
    rows = []
    for one, other in combinations_with_replacement(HEROES, 2):
        began = time.process_time()
        report = simulate([one], [other], fights=fights)
        rate = round(fights / (time.process_time() - began))
        rows.append((f"{one.name} against {other.name}", f"{report.mean_rounds:.1f}", rate))
    table(["fight", "rounds", "fights a second of CPU"], rows)
    return min(row[2] for row in rows) >= LEAST_SPEED


def winner(hero: Combatant, bots: Sequence[Bot], tempo: Tempo, dice: Dice) -> int | None:
    """Through views and offers, as at a table."""
    state, _ = COMBAT.start(versus([hero], [hero], tempo), dice)
    while not COMBAT.over(state):
        seat = state.scene.asking[0]
        view = COMBAT.view(state, frozenset([seat]))
        offer, args = bots[seat](view, COMBAT.offers(view), dice)
        command = read_command(COMBAT.commands[offer.type], offer.fields, args, Scribe())
        state, _ = COMBAT.apply(state, offer.question, command, dice)
    return state.scene.winner


def strength(fights: int) -> bool:
    rows = []
    for tempo, hero in product(get_args(Tempo), HEROES):
        results: Counter[str] = Counter()
        for seed in range(100):
            seat = seed % 2
            won = winner(hero, [at_random, steady] if seat else [steady, at_random], tempo, seeded(seed))
            results["drawn" if won is None else "won" if won == seat else "lost"] += 1
        rows.append((f"{hero.name}, {tempo}", results["won"], results["lost"], results["drawn"]))
    table(["deck on both sides", "`steady` won", "lost", "drawn"], rows)
    return min(row[1] for row in rows) >= LEAST_STRENGTH


def count_waits(orders: FightOrders, pace: Pace, fights: int) -> Counter[str]:
    """Four people who choose as `steady` would. Rounds count only while all four are standing."""
    counts: Counter[str] = Counter()
    for seed in range(fights):
        fight = Fight(opening(versus([FIGHTER, ROGUE], [FIGHTER, ROGUE])), seeded(seed))
        scene, waits, now = fight.scene, set[int](), Counter[str]()
        engine.run(fight, "approach")
        while scene.asking and len(scene.standing()) == 4:
            seat, round_before = scene.asking[scene.prompt % len(scene.asking)], scene.round
            me, hand = scene.characters[seat], fight.hand(seat)
            if not (reply := standing_answer(orders, pace, scene, me, hand)):
                now["waits"] += scene.prompt not in waits
                now["stack waits"] += scene.prompt not in waits and scene.step != "choose"
                now["answers"] += 1
                waits.add(scene.prompt)
            fight.events.clear()
            engine.answer(fight, seat, reply or steady_answer(scene, me, hand))
            for event in fight.events:
                now["stacks"] += isinstance(event.what, log.FightCardPlayed)
                now["passes"] += isinstance(event.what, log.FightTurnPassed)
                now["responses"] += (
                    isinstance(event.what, log.FightCardAnswered) and event.what.kind == "action"
                )
            if scene.round != round_before:
                if round_before:
                    counts += now + Counter(rounds=1)
                now = Counter()
    return counts


def waits(fights: int) -> bool:
    ways: dict[str, tuple[FightOrders, Pace]] = {
        "live, asked always": (FightOrders(ask="always"), "live"),
        "live, as it comes": (FightOrders(), "live"),
        "live, asked only when targeted": (FightOrders(ask="targeted"), "live"),
        "by post, as it comes": (FightOrders(), "post"),
        "by post, keeping the last card": (FightOrders(keep_last=True), "post"),
    }
    measured = {name: count_waits(orders, pace, fights) for name, (orders, pace) in ways.items()}
    first = measured["live, asked always"]
    # Each turn, then Respond and Modify for each action. Reveals and reactions would come on top.
    naive = first["stacks"] + first["passes"] + 2 * (first["stacks"] + first["responses"])
    rows = [("every step asked, at least", f"{naive / first['rounds']:.1f}", "", "", "")]
    for name, counts in measured.items():
        waited, inside, answers, stacks = (
            f"{counts[key] / counts['rounds']:.1f}" for key in ("waits", "stack waits", "answers", "stacks")
        )
        rows.append((name, waited, inside, answers, stacks))
    table(["a two-against-two round", "waits", "of them inside stacks", "answers by people", "stacks"], rows)
    return measured["by post, as it comes"]["stack waits"] == 0


def cell(report: FightReport) -> str:
    return " / ".join(
        f"{100 * count / report.fights:.0f}" for count in (report.wins, report.losses, report.draws)
    )


def matchups(fights: int) -> bool:
    table(
        ["alone, against", *(hero.name for hero in HEROES)],
        (
            (foe.name, *(cell(simulate([hero], [foe], fights=fights)) for hero in HEROES))
            for foe in [*HEROES, *library.ENEMIES.values()]
        ),
    )
    parties = [*combinations(HEROES, 2), HEROES]
    table(
        ["encounter", "made for", *(" + ".join(hero.name for hero in party) for party in parties)],
        (
            (name, encounter.party, *(cell(simulate(party, encounter, fights=fights)) for party in parties))
            for name, encounter in library.ENCOUNTERS.items()
        ),
    )
    return True


class Length(NamedTuple):
    """Of a fight: the median of its rounds, the means of a person's answers, and a percentage of draws."""

    rounds: float
    prompts: float
    visits: float
    drawn: float


DUEL, ENCOUNTER, BOSS = Length(8, 22, 12, 2), Length(8, 22, 12, 0), Length(12, 35, 18, 0)
"""The most that a brisk fight may take."""


def measure(setups: Sequence[FightSetup]) -> tuple[Length, float]:
    """Plays each setup live and by post. Also returns the percentage that Team A wins."""
    answers: dict[Pace, list[float]] = {"live": [], "post": []}
    scenes = []
    for number, (setup, pace) in enumerate(product(setups, answers)):
        fight, prompts = count_prompts(setup, pace, seeded(number))
        answers[pace].append(prompts.total() / sum(not each.defers for each in setup.entrants))
        scenes.append(fight.scene)
    drawn, won = (100 * mean(scene.winner == team for scene in scenes) for team in (None, 0))
    return Length(median(each.round for each in scenes), *map(mean, answers.values()), drawn), won


def brisk(fights: int) -> bool:
    rows, met = [], []

    def add(name: str, setups: Sequence[FightSetup], most: Length) -> float:
        length, won = measure(setups)
        met.append(all(figure <= limit for figure, limit in zip(length, most, strict=True)))
        rounds, prompts, visits, drawn = length
        rows.append((name, f"{rounds:g}", f"{prompts:.1f}", f"{visits:.1f}", f"{drawn:.1f}%", f"{won:.0f}%"))
        return won

    for one, other in combinations_with_replacement(HEROES, 2):
        won = add(f"{one.name} against {other.name}", [versus([one], [other], "brisk")] * fights, DUEL)
        met.append(100 - MOST_WON <= won <= MOST_WON)
    for encounter, size in product(library.ENCOUNTERS.values(), range(1, 6)):
        parties = (
            [HEROES[(first + each) % len(HEROES)] for each in range(size)] for first in range(fights // 4)
        )
        setups = [
            meeting([Entrant(hero, 0) for hero in party], encounter, True, "brisk") for party in parties
        ]
        add(f"{encounter.name}, for {size}", setups, BOSS if encounter is BARROW_THRONE else ENCOUNTER)
    heads = ["median rounds", "prompts a person, live", "visits a person, by post", "drawn", "won by Team A"]
    table(["brisk fight", *heads], rows)
    return all(met)


PARTS = {"speed": speed, "strength": strength, "waits": waits, "matchups": matchups, "tempo": brisk}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all if none")
    parser.add_argument("--fights", type=int, default=200, help="for each figure but strength (200)")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"there is no part called {unknown.pop()}")
    missed = [name for name in args.parts or PARTS if not PARTS[name](args.fights)]
    if missed:
        print("Missed the target for:", ", ".join(missed), file=sys.stderr)
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
