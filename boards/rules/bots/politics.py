"""Proposing and voting in one's own interest. A note's worth is a rough guess, in moves a turn."""

from typing import Any

from boards.rules import law, motions
from boards.rules.bots.temperament import Temperament
from boards.rules.hexes import AREAS, CENTRE_FIRST, HASHED, TO_GO, Hex, apart
from boards.rules.language import (
    AddClause,
    Clause,
    EffectKind,
    ForbidClause,
    NoteEffect,
    NoteRule,
    NoteWho,
    OnClause,
    Parameter,
    PermitClause,
    RepealClause,
    SetClause,
)
from boards.rules.law import Scene
from boards.rules.samples import NoteSample, samples
from boards.rules.state import BoardMotion, BoardNote, BoardPosition
from boards.rules.vetting import enacted
from campaigns.kernel import Dice, Refusal, Text

_PER_UNIT: dict[Parameter, float] = {
    "moves": 1,
    "points_to_win": -2,
    "step_length": 5,
    "moves_per_piece": 0.1,
    "assassin_moves": 0.05,
    "captures_per_turn": 0.03,
    "nay_cost": -0.3,
    "direction": 0,
}
_BANS = {"move": -5.0, "enter": -1.5, "backwards": -0.2, "capture": -2.0, "score": -8.0}
_EFFECTS: dict[EffectKind, float] = {
    "that_piece_home": -2,
    "pieces_home": -3,
    "more_moves": 1,
    "fewer_moves": -1,
    "skip_turn": -8,
    "gain_point": 9,
    "lose_point": -9,
    "reset_assassins": 0,
    "lose_proposal": -1,
    "forfeit": -0.5,
}


def _nearest(position: BoardPosition, hexes: tuple[Hex, ...]) -> int:
    """The seat whose start lies nearest some hexes."""
    gaps = [sum(apart(AREAS[player.area][-1], at) for at in hexes) for player in position.players]
    return gaps.index(min(gaps))


def _effect_worths(
    position: BoardPosition, effects: tuple[NoteEffect, ...], author: int | None, actor: int, weight: float
) -> list[tuple[int, float]]:
    return [
        (seat, _EFFECTS[effect.kind] * effect.amount * weight)
        for effect in effects
        for seat in law.seats_of(position, effect.who, author, Scene(actor))
    ]


def _worths(position: BoardPosition, clause: Clause, author: int | None) -> list[tuple[int, float]]:
    """What a clause gives to, or takes from, each seat that it touches."""
    if isinstance(clause, RepealClause):
        note = position.note(clause.note)
        assert note
        kept = (each for each in note.rule.clauses if not isinstance(each, RepealClause))
        return [(seat, -worth) for each in kept for seat, worth in _worths(position, each, note.author)]
    if isinstance(clause, AddClause):
        worth = {"wall": -0.3, "trap": -0.5, "assassin": -0.5}.get(clause.piece, 0.7)
        return [(_nearest(position, clause.hexes), worth * len(clause.hexes))]
    seats = set(range(len(position.players)))
    weight = 1.0
    for condition in clause.conditions:
        named = law.seats_of(position, condition.who, author, Scene(0)) if condition.who else []
        if condition.kind == "player_is":
            seats &= set(named)
        elif condition.kind == "victim_is" and isinstance(clause, ForbidClause):
            return [(seat, 3.0) for seat in named]
        else:
            weight /= 3
    if isinstance(clause, OnClause):
        weight /= 1 if clause.event.startswith("turn") else 3
        return [
            each for seat in seats for each in _effect_worths(position, clause.effects, author, seat, weight)
        ]
    seats &= set(law.seats_of(position, clause.who, author, Scene(0)))
    if isinstance(clause, PermitClause):
        return [(seat, 1.5 * weight) for seat in seats]
    if isinstance(clause, ForbidClause):
        return [(seat, _BANS[clause.act] * weight / (2 if clause.soft else 1)) for seat in seats]
    usual = law.DIRECTIONS.get(clause.parameter, position.points_to_win)
    worth = (clause.value - usual) * _PER_UNIT[clause.parameter] * weight
    # A shorter race suits whoever is ahead, even when it is shorter for all.
    ahead = clause.parameter == "points_to_win"
    return [(seat, worth * (1 + ahead * position.players[seat].points / 2)) for seat in seats]


def _edge(position: BoardPosition, worths: list[tuple[int, float]], seat: int) -> float:
    """A seat's gain over its rivals' average, with a slight liking for whatever speeds everyone up."""
    own = sum(worth for each, worth in worths if each == seat)
    rivals = sum(worth for each, worth in worths if each != seat) / (len(position.players) - 1)
    return own - 0.8 * rivals


def interest(position: BoardPosition, clauses: tuple[Clause, ...], author: int | None, seat: int) -> float:
    return _edge(position, [each for clause in clauses for each in _worths(position, clause, author)], seat)


def _standing_interest(position: BoardPosition, note: BoardNote, seat: int) -> float:
    return -interest(position, (RepealClause(note.number),), None, seat)


def burden(position: BoardPosition, seat: int) -> float:
    """How much a seat would gain by a Clear."""
    return -sum(_standing_interest(position, note, seat) for note in position.notes)


def _ideas(position: BoardPosition, seat: int, dice: Dice) -> list[NoteSample]:
    taken = {*position.occupants(), *position.fixtures, *HASHED}
    free = dice.shuffled(at for at in CENTRE_FIRST[:37] if at not in taken)
    rivals = dice.shuffled(each for each in range(len(position.players)) if each != seat)
    rival = max(rivals, key=lambda each: position.players[each].points)
    ideas = [
        *samples(position).values(),
        NoteSample("teamwork", "Teamwork", (SetClause("moves_per_piece", 5),)),
        NoteSample("head_start", "A leg up for last place", (SetClause("moves", 10, NoteWho("last")),)),
        NoteSample("privilege", "Author's privilege", (SetClause("moves", 9, NoteWho("author")),)),
        NoteSample("shove", "No queueing", (PermitClause("push"),)),
    ]
    if free:
        near, far = (max(free, key=TO_GO[position.players[each].area].__getitem__) for each in (seat, rival))
        ideas += [
            NoteSample("shelter", "A safe house", (AddClause("shelter", (near,)),)),
            NoteSample("trap", "Mind the gap", (AddClause("trap", (far,)),)),
            NoteSample("hired_knife", "A hired knife", (AddClause("assassin", (far,)),)),
        ]
    repeals = (
        NoteSample("repeal", "Enough of that", (RepealClause(note.number),)) for note in position.notes
    )
    # Free text has no clauses, and one such note from a bot is enough.
    standing = {clause for note in position.notes for clause in note.rule.clauses or [None]}
    return [idea for idea in (*ideas, *repeals) if standing.isdisjoint(idea.clauses or [None])]


def proposal(
    position: BoardPosition, seat: int, temperament: Temperament, dice: Dice
) -> dict[str, Any] | None:
    def appeal(idea: NoteSample) -> float:
        own = interest(position, idea.clauses, seat, seat)
        liking = 1.5 * (idea.key in temperament.favourites) + temperament.whimsy * dice.below(100) / 100
        return min(own, 1.0) + liking if own > -0.5 else own

    for idea in sorted(_ideas(position, seat, dice), key=appeal, reverse=True):
        try:
            enacted(position, NoteRule(Text(""), idea.clauses), seat, 0)
        except Refusal:
            continue
        return idea.args()
    return None


def ballot(position: BoardPosition, motion: BoardMotion, seat: int, temperament: Temperament) -> str:
    if motion.kind == "clear":
        return "yea" if burden(position, seat) > 0 or seat == motion.author else "nay"
    if motion.punishment and motion.offender is not None:
        worths = _effect_worths(position, motion.punishment.effects, motion.author, motion.offender, 1)
        note = position.note(motion.note)
        if _edge(position, worths, seat) < 0:
            return "nay"
        # A bot cannot tell whether someone talked like a pirate, so it leaves that to those who can.
        return "yea" if note and (note.rule.clauses or seat == motion.author) else "absent"
    assert motion.rule
    gain = interest(position, motion.rule.clauses, motion.author, seat)
    if seat == motion.author or gain >= -0.1 * temperament.patience:
        return "yea"
    to_go = TO_GO[position.players[seat].area]
    nays = motions.nays(position, motion, seat)
    prices = {vote: sum(10 - to_go[at] for at in stake) for vote, stake in nays.items()}
    cheapest = min(prices, key=prices.__getitem__, default=None)
    # A note lasts for turns to come, and a piece is lost only once.
    return cheapest if cheapest and -4 * gain > prices[cheapest] * temperament.patience else "absent"
