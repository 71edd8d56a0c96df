"""Putting notes up and taking them down."""

from collections.abc import Collection
from typing import Literal

from msgspec.structs import replace

from boards.rules import law
from boards.rules.events import BoardCleared, NoteRemoved
from boards.rules.hexes import HASHED
from boards.rules.language import AddClause, NoteRule, RepealClause
from boards.rules.state import BoardFixture, BoardNote, BoardPosition, Play
from boards.rules.wording import word_rule


def take_down(position: BoardPosition, numbers: Collection[int]) -> None:
    """Remove notes, and the unusual pieces that they brought."""
    position.notes = tuple(note for note in position.notes if note.number not in numbers)
    position.fixtures = {at: each for at, each in position.fixtures.items() if each.note not in numbers}
    hired = zip(position.assassins[len(HASHED) :], position.hired, strict=True)
    kept = [(at, number) for at, number in hired if number not in numbers]
    position.assassins = (*position.assassins[: len(HASHED)], *(at for at, _ in kept))
    position.hired = tuple(number for _, number in kept)


def put_up(position: BoardPosition, rule: NoteRule, author: int | None, number: int) -> None:
    """Add a note whose repeals have been carried out."""
    last_round = position.round + rule.rounds if rule.rounds else None
    fixed = [zone for zone in law.zones_of(rule.clauses) if zone.kind in ("centre", "ring", "hexes")]
    wording, hexes = standing_wording(position, rule, author), law.hexes_in(position, fixed, 0)
    position.notes += (BoardNote(number, author, rule, wording, last_round, hexes),)
    for clause in rule.clauses:
        if not isinstance(clause, AddClause):
            continue
        if clause.piece == "assassin":
            position.assassins += clause.hexes
            position.hired += (number,) * len(clause.hexes)
            continue
        twins = reversed(clause.hexes) if clause.piece == "portal" else [None] * len(clause.hexes)
        added = {
            at: BoardFixture(clause.piece, number, to) for at, to in zip(clause.hexes, twins, strict=True)
        }
        position.fixtures = position.fixtures | added


def standing_wording(position: BoardPosition, rule: NoteRule, author: int | None) -> tuple[str, ...]:
    """What a note says once it is up, when its repeals are history and its last round is shown apart."""
    clauses = tuple(clause for clause in rule.clauses if not isinstance(clause, RepealClause))
    return word_rule(position, replace(rule, clauses=clauses, rounds=None, replaces=None), author)


def recount_moves(position: BoardPosition) -> None:
    turn = position.turn
    turn.moves = max(len(turn.steps), law.allowance(position, turn.seat, turn.extra))


def remove(play: Play, numbers: Collection[int], why: Literal["repealed", "expired"]) -> None:
    for note in play.position.notes:
        if note.number in numbers:
            play.tell(NoteRemoved(note.number, note.rule.text, why))
    take_down(play.position, numbers)


def clear(play: Play, forced: bool) -> None:
    position = play.position
    take_down(position, {note.number for note in position.notes})
    for seat in range(len(position.players)):
        position.amend(seat, tokens=0, next_moves=0, skips_next=False, loses_proposal=False)
    position.turn.extra = 0
    recount_moves(position)
    play.tell(BoardCleared(forced))
