"""Finding the whole tracks in a list of cards."""

from collections import Counter
from collections.abc import Mapping, Sequence

from decks.rules.cards import CombatTrack
from decks.rules.checks import MOST_TRACKS

MOST_TRIES = 5_000
"""Tracks that share cards can combine in very many ways. Past this, the best so far will do."""


def fit_tracks(copies: Mapping[str, int], tracks: Sequence[CombatTrack]) -> tuple[list[int], Counter[str]]:
    """The positions of as many tracks as the cards hold, earlier ones by preference, and the cards left."""
    whole = Counter(copies)
    needs = [Counter({entry.card.name: entry.copies for entry in track.cards}) for track in tracks]
    fitting = [index for index, need in enumerate(needs) if need and need <= whole]
    best: tuple[list[int], Counter[str]] = ([], whole)
    tries = 0

    def extend(chosen: list[int], left: Counter[str], start: int) -> None:
        nonlocal best, tries
        if (len(chosen), len(set(chosen))) > (len(best[0]), len(set(best[0]))):
            best = (chosen, left)
        for at in range(start, len(fitting)):
            tries += 1
            if tries > MOST_TRIES or len(chosen) == MOST_TRACKS:
                return
            if needs[fitting[at]] <= left:
                extend([*chosen, fitting[at]], left - needs[fitting[at]], at)

    extend([], whole, 0)
    return best
