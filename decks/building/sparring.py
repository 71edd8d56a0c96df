"""A deck's test, played a slice at a time so that it can be watched, stopped and taken up again."""

import time
from collections import Counter

from msgspec import Struct, structs

from decks.rules.cards import Combatant
from decks.rules.encounters import CombatEncounter
from decks.rules.setup import Entrant, check_setup, meeting, versus
from decks.simulate import CardUse, FightReport, simulate, wilson

MOST_FIGHTS = 1_000


class Matchup(Struct, frozen=True):
    heroes: tuple[Combatant, ...]
    opponents: tuple[Combatant, ...] = ()
    encounter: CombatEncounter | None = None

    def check(self) -> None:
        party = [Entrant(hero, 0) for hero in self.heroes]
        check_setup(meeting(party, self.encounter) if self.encounter else versus(self.heroes, self.opponents))


def spar(matchup: Matchup, seed: int, fights: int, report: FightReport | None, seconds: float) -> FightReport:
    """Add fights to a report until it has `fights`, or for `seconds` of computing. At least one is added.

    Each fight has a seed of its own, so the result does not depend on where the slices fall.
    """
    until = time.thread_time() + seconds
    against = matchup.encounter or matchup.opponents
    while True:
        number = report.fights if report else 0
        latest = simulate(matchup.heroes, against, fights=1, seed=seed * MOST_FIGHTS + number)
        report = _combined(report, latest) if report else latest
        if report.fights >= fights or time.thread_time() >= until:
            return report


def _combined(one: FightReport, other: FightReport) -> FightReport:
    fights, wins = one.fights + other.fights, one.wins + other.wins
    rounds = Counter(one.rounds) + Counter(other.rounds)
    low, high = wilson(wins, fights)
    return FightReport(
        fights=fights,
        wins=wins,
        losses=one.losses + other.losses,
        draws=one.draws + other.draws,
        win_rate=wins / fights,
        low=low,
        high=high,
        mean_rounds=sum(length * count for length, count in rounds.items()) / fights,
        rounds=dict(sorted(rounds.items())),
        cards=[_added(*pair) for pair in zip(one.cards, other.cards, strict=True)],
    )


def _added(one: CardUse, other: CardUse) -> CardUse:
    counts = zip(structs.astuple(one)[1:], structs.astuple(other)[1:], strict=True)
    return CardUse(one.name, *map(sum, counts))
