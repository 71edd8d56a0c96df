"""Everything that a character has played, in every game. Games add theirs through `career_parts`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from django.db.models import Count, Q, Sum
from django.utils.module_loading import import_string

from campaigns import slots
from campaigns.kernel.grammar import counted
from campaigns.models import GameSession, Placing
from campaigns.play.game_cards import game_card
from characters.models import Award, AwardKind, Character, Entry, EntryKind

Outcome = Literal["won", "lost", "drawn", ""]


@dataclass(frozen=True)
class Outing:
    """One session, as one character played it."""

    session: GameSession
    outcome: Outcome
    summary: str
    spoils: tuple[str, ...] = ()
    """What it brought home, for better or worse, as short phrases."""


@dataclass(frozen=True)
class Tally:
    game: slots.GameCard
    played: int
    won: int
    lost: int


def career_of(character: Character) -> list[Outing]:
    """The latest first. A scar or a Level Down is added to the spoils of the session that caused it."""
    marks = defaultdict(list)
    for down in character.level_downs.all():
        marks[down.session_id].append(f"Level Down: more {down.inability_name}")
    for drawback in character.drawbacks.all():
        if drawback.scar:
            marks[drawback.session_id].append(f"Scar: {drawback.text}")
    outings = [
        replace(outing, spoils=(*outing.spoils, *marks[outing.session.pk]))
        for part in slots.declared("career_parts")
        for outing in import_string(part.outings)(character)
    ]
    return sorted(outings, key=lambda each: -each.session.number)


def tallies(career: Sequence[Outing]) -> list[Tally]:
    games: dict[str, Counter[Outcome]] = defaultdict(Counter)
    for outing in career:
        games[outing.session.game][outing.outcome] += 1
    found = [Tally(game_card(game), each.total(), each["won"], each["lost"]) for game, each in games.items()]
    return sorted(found, key=lambda each: each.game.order)


def stories(character: Character) -> Iterator[Outing]:
    """Nobody loses a story, so the outcome is either a win or nothing."""
    spoken = Entry.objects.filter(character=character, withdrawn=False)
    sessions = GameSession.objects.filter(pk__in=spoken.values("session"))
    parts = spoken.values_list("session", "seat").annotate(
        turns=Count("pk", filter=Q(kind=EntryKind.ACTION, interlude=None))
    )
    awards = Award.objects.filter(character=character, withdrawn=False)
    thingies = dict(awards.values_list("session").annotate(Sum("thingies")))
    scars = character.drawbacks.filter(scar=True).values("text")
    claims = awards.filter(kind=AwardKind.DRAWBACK, drawback__in=scars)
    stretches = awards.filter(kind=AwardKind.TAKEN_BACK, entry__isnull=False).values("entry")
    played_to = claims.exclude(entry__in=stretches).values_list("session", "drawback").annotate(Count("pk"))
    spoils = defaultdict(list)
    for session_id, scar, times in played_to.order_by("drawback"):
        spoils[session_id].append(f"{counted(times, 'Thingie')} for the scar: {scar}")
    placings = Placing.objects.filter(result__session__in=sessions, won=True)
    winners = set(placings.values_list("result__session", "seat"))
    turns, won = Counter[object](), set()
    for session_id, seat, taken in parts:
        turns[session_id] += taken
        if (session_id, seat) in winners:
            won.add(session_id)
    for session in sessions:
        earned = counted(thingies.get(session.pk, 0), "Thingie")
        if taken := turns[session.pk]:
            summary = f"Took {counted(taken, 'turn')}, and earned {earned}."
        else:
            summary = f"Took no turn, had opinions anyway, and earned {earned}."
        yield Outing(session, "won" if session.pk in won else "", summary, tuple(spoils[session.pk]))
