"""What each reward does for a party's chances, measured by fighting with it and without it."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from statistics import fmean

from msgspec import Struct

from campaigns.kernel import Dice
from decks.expedition.rules.content import lairs, treasures
from decks.expedition.rules.fights import fight_at
from decks.expedition.rules.rewards import CARDS_OFFERED, TRACKS_OFFERED
from decks.expedition.rules.state import (
    ExpeditionHero,
    ExpeditionRecruit,
    ExpeditionState,
    ExpeditionStop,
    ExpeditionTrack,
    Tracks,
)
from decks.expedition.rules.worth import card_worth, least_useful, track_worth
from decks.rules import library
from decks.rules.cards import CombatCard
from decks.simulate import play_out

STARTING_DECKS = {
    name: tuple(map(ExpeditionTrack.of, tracks)) for name, tracks in library.HERO_TRACKS.items()
}
STOPS = [
    *(ExpeditionStop("elite", (), lair) for lair in lairs.ELITES),
    *(ExpeditionStop("boss", (), lair) for lair in lairs.BOSSES),
]
"""The hard fights, which a starting deck loses often enough for a reward to show."""


class RewardTrial(Struct, frozen=True):
    name: str
    kind: str
    gains: list[float]
    """For each party size and starting deck, how much more often it wins than the same party without it."""
    mean_gain: float
    best_pick: float
    """Of all the offers that it can be a part of, the share in which it gains most, and gains something."""


def _with_card(tracks: Tracks, card: CombatCard) -> Tracks:
    worst = min(tracks, key=lambda track: card_worth(least_useful(track)))
    return tuple(
        track.swapped(least_useful(track).name, card) if track is worst else track for track in tracks
    )


def _with_track(tracks: Tracks, track: ExpeditionTrack) -> Tracks:
    worst = min(tracks, key=track_worth)
    return tuple(track if each is worst else each for each in tracks)


def _rewarded(tracks: Tracks) -> Iterator[tuple[str, str, Tracks]]:
    yield from (("card", name, _with_card(tracks, card)) for name, card in treasures.CARDS.items())
    yield from (
        ("track", name, _with_track(tracks, ExpeditionTrack.of(each)))
        for name, each in treasures.TRACKS.items()
    )


def win_rate(deck: str, tracks: Tracks, size: int, fights: int, seed: int) -> float:
    """Every hero of the party has the same deck."""
    recruit = ExpeditionRecruit(deck=deck, tracks=STARTING_DECKS[deck], bot=True)
    party = [ExpeditionHero(seat, recruit, tracks) for seat in range(size)]
    state = ExpeditionState(route=(), heroes=party, danger="usual", own_cards=(), own_tracks=())
    setups, dice = [fight_at(state, stop, party) for stop in STOPS], Dice(random.Random(seed).randrange)
    return fmean(play_out(setups[number % len(setups)], dice).scene.winner == 0 for number in range(fights))


def count(sizes: Sequence[int]) -> int:
    return len(sizes) * len(STARTING_DECKS) * (len(treasures.CARDS) + len(treasures.TRACKS))


def try_rewards(
    sizes: Sequence[int], *, fights: int, seed: int, progress: Callable[[], object]
) -> list[RewardTrial]:
    gains: dict[str, dict[str, list[float]]] = {"card": {}, "track": {}}
    for size in sizes:
        for deck, tracks in STARTING_DECKS.items():
            # Every gain is measured from this, so it gets more fights.
            usual = win_rate(deck, tracks, size, 6 * fights, seed)
            for kind, name, rewarded in _rewarded(tracks):
                gains[kind].setdefault(name, []).append(win_rate(deck, rewarded, size, fights, seed) - usual)
                progress()
    offered = {"card": CARDS_OFFERED, "track": TRACKS_OFFERED["track"]}
    return [
        RewardTrial(name, kind, each[name], fmean(each[name]), best_pick(name, each, offered[kind]))
        for kind, each in gains.items()
        for name in sorted(each, key=lambda name: -fmean(each[name]))
    ]


def best_pick(name: str, gains: dict[str, list[float]], offered: int) -> float:
    rivals = list(combinations([each for other, each in gains.items() if other != name], offered - 1))
    return fmean(
        gain > max(0, *(each[party] for each in others))
        for party, gain in enumerate(gains[name])
        for others in rivals
    )


def summary(trials: Sequence[RewardTrial]) -> str:
    head = f"{'Reward':<28}{'mean gain':>10}{'least':>8}{'most':>8}{'best pick':>11}"
    rows = (
        f"{f'{each.name} ({each.kind})':<28}{each.mean_gain:>+10.1%}"
        f"{min(each.gains):>+8.0%}{max(each.gains):>+8.0%}{each.best_pick:>11.0%}"
        for each in trials
    )
    return "\n".join([head, *rows])
