"""Plays many fights between `steady` bots, to say whether a deck is any good."""

import argparse
import math
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import get_args
from uuid import UUID

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace
from rapidfuzz import process
from tqdm import tqdm

from campaigns.kernel import Dice, Event, Refusal
from campaigns.kernel.names import name_key
from campaigns.play.outside_program import OutsideProgram, add_program_flags, running_program
from campaigns.play.simulated_session import SimulatedSession
from decks.rules import engine, library
from decks.rules import events as log
from decks.rules.bots import steady_answer
from decks.rules.cards import Combatant, of_tracks
from decks.rules.encounters import CombatEncounter
from decks.rules.fight import COMBAT
from decks.rules.scene import Tempo
from decks.rules.setup import Entrant, FightSetup, check_setup, meeting, opening, versus
from decks.rules.state import Fight

MOST_FIGHTS = 100_000


class CardUse(Struct, frozen=True):
    """Totals over all fights, for the heroes' cards of one name."""

    name: str
    drawn: int = 0
    action: int = 0
    modifier: int = 0
    reaction: int = 0
    move: int = 0
    """Discarded to move somewhere."""
    revealed: int = 0
    wasted: int = 0
    """Discarded without moving, or lost to a condition."""
    damage: int = 0


class FightReport(Struct, frozen=True):
    fights: int
    wins: int
    losses: int
    draws: int
    win_rate: float
    low: float
    """With `high`, the 95% Wilson interval of the win rate."""
    high: float
    mean_rounds: float
    rounds: dict[int, int]
    """How many fights lasted each number of rounds."""
    cards: list[CardUse]


def play_out(setup: FightSetup, dice: Dice) -> Fight:
    """One fight. It skips building offers, and plays the same moves as `steady` does at a table."""
    fight = Fight(opening(setup), dice)
    scene = fight.scene
    engine.run(fight, "approach")
    while scene.asking:
        # Teammates who all want to act take turns to go first.
        seat = scene.asking[scene.prompt % len(scene.asking)]
        engine.answer(fight, seat, steady_answer(scene, scene.characters[seat], fight.hand(seat)))
    return fight


def play_with(program: OutsideProgram, setup: FightSetup, dice: Dice, parent: UUID | None = None) -> Fight:
    """One fight, in which the program is the first hero. As at a table, bots on its team let it go first."""
    first, *others = setup.entrants
    setup = replace(setup, entrants=(first, *(replace(each, defers=True) for each in others)))
    session = SimulatedSession(
        program,
        COMBAT,
        setup,
        dice,
        bots=["steady"] * len(others),
        options={"tempo": setup.tempo, "encounter": setup.place or "none", **asdict(setup.numbers)},
        choices=[{"deck": each.who.name, "team": each.team} for each in setup.entrants],
        parent=parent,
    )
    while not COMBAT.over(session.state):
        session.step()
    session.close()
    fight = Fight(session.state, dice)
    fight.events = session.events
    return fight


def wilson(wins: int, fights: int, z: float = 1.96) -> tuple[float, float]:
    middle = (wins + z * z / 2) / (fights + z * z)
    half = z * math.sqrt(wins * (fights - wins) / fights + z * z / 4) / (fights + z * z)
    return max(0.0, middle - half), min(1.0, middle + half)


def simulate(
    heroes: Sequence[Combatant],
    against: CombatEncounter | Sequence[Combatant],
    *,
    fights: int = 200,
    seed: int = 0,
    tempo: Tempo = "classic",
    progress: Callable[[FightReport], object] | None = None,
    program: OutsideProgram | None = None,
) -> FightReport:
    """`progress` gets the report so far after each fight. The same seed gives the same report."""
    if not 1 <= fights <= MOST_FIGHTS:
        raise Refusal("out_of_range", f"The number of fights must be from 1 to {MOST_FIGHTS:,}.")
    if isinstance(against, CombatEncounter):
        setup = meeting([Entrant(hero, 0) for hero in heroes], against, tempo=tempo)
    else:
        setup = versus(heroes, against, tempo)
    check_setup(setup)
    dice = Dice(random.Random(seed).randrange)
    results: Counter[int | None] = Counter()
    rounds: Counter[int] = Counter()
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    names = list(dict.fromkeys(entry.card.name for hero in heroes for entry in hero.cards))

    def report() -> FightReport:
        done = rounds.total()
        low, high = wilson(results[0], done)
        return FightReport(
            fights=done,
            wins=results[0],
            losses=results[1],
            draws=results[None],
            win_rate=results[0] / done,
            low=low,
            high=high,
            mean_rounds=sum(length * count for length, count in rounds.items()) / done,
            rounds=dict(sorted(rounds.items())),
            cards=[CardUse(name, **uses[name]) for name in names],
        )

    for _ in range(fights):
        fight = play_with(program, setup, dice) if program else play_out(setup, dice)
        # With nobody left standing, obstacles alone have beaten the party.
        results[fight.scene.winner if fight.scene.standing() else 1] += 1
        rounds[fight.scene.round] += 1
        for name, use, count in _card_uses(fight.events, len(heroes)):
            uses[name][use] += count
        if progress:
            progress(report())
    return report()


def _card_uses(events: Iterable[Event], heroes: int) -> Iterable[tuple[str, str, int]]:
    for event in events:
        what = event.what
        if isinstance(what, log.FightLuckChanged):
            if what.card and what.change < 0 and what.by is not None and what.by < heroes:
                yield what.card, "damage", -what.change
        elif event.seat is None or event.seat >= heroes:
            continue
        elif isinstance(what, log.FightCardPlayed | log.FightCardAnswered):
            kind = what.kind if isinstance(what, log.FightCardAnswered) else "action"
            play = what.play
            yield play.card, kind if play.effect is not None else "move" if play.to else "wasted", 1
        elif isinstance(what, log.FightCardsDrawn | log.FightCardsLost):
            use = "drawn" if isinstance(what, log.FightCardsDrawn) else "wasted"
            yield from ((name, use, 1) for name in what.cards)
        elif isinstance(what, log.FightPrepared):
            yield what.card, "drawn", 1
        elif isinstance(what, log.FightReacted):
            yield what.card, "reaction", 1
        elif isinstance(what, log.FightCardRevealed):
            yield what.card, "revealed", 1


def _unknown(name: str, kind: str, known: Iterable[str]) -> Refusal:
    near = process.extractOne(name.title(), list(known), score_cutoff=70)
    hint = f"Did you mean “{near[0]}”?" if near else "--list shows what there is."
    return Refusal("unknown_name", f"There is no {kind} called “{name}”. {hint}")


def _combatant(name: str) -> Combatant:
    """A preset, or tracks joined with plus signs."""
    presets = {name_key(key): who for key, who in (library.HEROES | library.ENEMIES).items()}
    tracks = {name_key(key): track for key, track in library.TRACKS.items()}
    if name_key(name) in presets:
        return presets[name_key(name)]
    if "+" not in name:
        raise _unknown(name, "deck", library.HEROES | library.ENEMIES)
    parts = [part.strip() for part in name.split("+")]
    for part in parts:
        if name_key(part) not in tracks:
            raise _unknown(part, "track", library.TRACKS)
    return of_tracks(name, *(tracks[name_key(part)] for part in parts))


def _encounter(name: str) -> CombatEncounter:
    for key, encounter in library.ENCOUNTERS.items():
        if name_key(key) == name_key(name):
            return encounter
    raise _unknown(name, "encounter", library.ENCOUNTERS)


def _summary(report: FightReport) -> str:
    columns = CardUse.__struct_fields__[1:]
    width = max(len(card.name) for card in report.cards)
    return "\n".join(
        [
            f"Won {report.wins}, lost {report.losses} and drew {report.draws} of {report.fights} fights.",
            f"Win rate {report.win_rate:.1%} (95% interval {report.low:.1%} to {report.high:.1%}).",
            f"A fight lasts {report.mean_rounds:.1f} rounds on average.",
            "",
            "Per fight:".ljust(width) + "".join(f"{column:>10}" for column in columns),
            *(
                card.name.ljust(max(width, 10))
                + "".join(f"{getattr(card, column) / report.fights:>10.2f}" for column in columns)
                for card in report.cards
            ),
        ]
    )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="wicked-table simulate combat", description=__doc__)
    deck = "a preset such as Fighter, or tracks such as Brawn+Shield+Strike"
    parser.add_argument("heroes", nargs="*", default=["Fighter"], metavar="DECK", help=deck)
    foes = parser.add_mutually_exclusive_group()
    foes.add_argument(
        "--against", nargs="+", default=["Rogue"], metavar="DECK", help="the other team (Rogue)"
    )
    foes.add_argument("--encounter", metavar="NAME", help="an encounter to face instead")
    parser.add_argument("--tempo", choices=get_args(Tempo), default="classic", help="of the fights (classic)")
    parser.add_argument("--fights", type=int, default=200, help="how many to play (200)")
    parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same report (0)")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    parser.add_argument("--list", action="store_true", help="list the decks, tracks and encounters")
    add_program_flags(parser)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    if args.list:
        print("Decks:", ", ".join(library.HEROES | library.ENEMIES))
        print("Tracks:", ", ".join(library.TRACKS))
        print("Encounters:", ", ".join(library.ENCOUNTERS))
        return 0
    try:
        heroes = [_combatant(name) for name in args.heroes]
        against = (
            _encounter(args.encounter) if args.encounter else [_combatant(name) for name in args.against]
        )
        with (
            running_program(args) as program,
            tqdm(total=args.fights, unit="fight", disable=None, leave=False) as bar,
        ):
            report = simulate(
                heroes,
                against,
                fights=args.fights,
                seed=args.seed,
                tempo=args.tempo,
                progress=lambda _: bar.update(),
                program=program,
            )
    except Refusal as refusal:
        print(refusal.message, file=sys.stderr)
        return 2
    print(msgspec.json.encode(report).decode() if args.json else _summary(report))
    return 0
