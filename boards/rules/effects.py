"""Sending pieces home, the effects that triggers and punishments share, and the triggers themselves."""

from typing import Literal

from boards.rules import law
from boards.rules.events import BoardEffectApplied, NoteTriggered, PieceDisplaced
from boards.rules.hexes import CENTRE_FIRST, FRONT_FIRST, HASHED, PIECES, TO_GO, Hex
from boards.rules.language import ACTOR, MOST_MOVES, NoteEffect, Occasion, OnClause
from boards.rules.law import Scene
from boards.rules.state import ASSASSINS, BoardNote, BoardPosition, Play, owner_of
from boards.rules.wording import Wording
from campaigns.kernel import Vote, who


def _free(position: BoardPosition, hexes: tuple[Hex, ...], but: int | None = None) -> Hex | None:
    occupants = position.occupants()
    return next((at for at in hexes if occupants.get(at, but) == but and at not in position.fixtures), None)


def send_home(play: Play, piece: int, why: Literal["captured", "trap", "nay", "effect"]) -> None:
    position, owner = play.position, owner_of(piece)
    at = position.where(piece)
    if owner is None:
        # Unusual pieces fit only on the field, so the areas always have a hex to spare.
        to = _free(position, tuple(each for each in CENTRE_FIRST if each != at))
    else:
        home = FRONT_FIRST[position.players[owner].area]
        to = _free(position, tuple(each for each in home if each != at) if why == "captured" else home, piece)
    if to:
        position.put(piece, to)
    else:
        assert owner is not None
        position.lift(piece)
        position.amend(owner, reserve=position.players[owner].reserve + 1)
    play.tell(PieceDisplaced(owner, piece, at, to, why), owner)


def call_up_reserves(play: Play) -> None:
    position = play.position
    for seat, player in enumerate(position.players):
        for waiting in range(player.reserve, 0, -1):
            if to := _free(position, FRONT_FIRST[player.area]):
                piece = seat * PIECES + position.players[seat].pieces.index(None)
                position.put(piece, to)
                position.amend(seat, reserve=waiting - 1)
                play.tell(PieceDisplaced(seat, piece, None, to, "reserve"), seat)


def _reset_assassins(position: BoardPosition) -> None:
    taken = {at for at, piece in position.occupants().items() if piece < ASSASSINS}
    spots = (at for at in (*HASHED, *CENTRE_FIRST[len(HASHED) :]) if at not in taken)
    position.assassins = tuple(at for at in spots if at not in position.fixtures)[: len(position.assassins)]


def _send_foremost_home(play: Play, seat: int, count: int) -> None:
    player = play.position.players[seat]
    for at in sorted(player.out, key=TO_GO[player.area].__getitem__)[:count]:
        send_home(play, seat * PIECES + player.pieces.index(at), "effect")


def _change_moves(position: BoardPosition, seat: int, change: int, at_once: bool) -> None:
    turn = position.turn
    if at_once and seat == turn.seat and not turn.over:
        turn.extra += change
        turn.moves = max(1, min(MOST_MOVES, turn.moves + change))
    else:
        owed = position.players[seat].next_moves + change
        position.amend(seat, next_moves=max(-MOST_MOVES, min(MOST_MOVES, owed)))


def _affect(play: Play, effect: NoteEffect, seat: int, event: Occasion | None) -> None:
    position = play.position
    player = position.players[seat]
    match effect.kind:
        case "pieces_home":
            _send_foremost_home(play, seat, effect.amount)
        case "more_moves" | "fewer_moves":
            change = effect.amount if effect.kind == "more_moves" else -effect.amount
            _change_moves(position, seat, change, at_once=event not in (None, "vote"))
        case "skip_turn":
            position.amend(seat, skips_next=True)
        case "gain_point":
            position.amend(seat, points=player.points + 1)
        case "lose_point":
            back = min(1, player.scored)
            points = max(0, player.points - 1)
            position.amend(seat, points=points, scored=player.scored - back, reserve=player.reserve + back)
        case "lose_proposal":
            position.amend(seat, loses_proposal=True)


def take_effect(
    play: Play,
    effects: tuple[NoteEffect, ...],
    author: int | None,
    forfeit: str | None,
    scene: Scene,
    event: Occasion | None = None,
) -> None:
    """Apply a trigger's effects or, with no `event`, a punishment's. Effects trigger nothing."""
    position = play.position
    for effect in effects:
        if effect.kind == "reset_assassins":
            _reset_assassins(position)
            play.tell(BoardEffectApplied(effect.kind, None, Wording(author, forfeit).effect(effect, event)))
        elif effect.kind == "that_piece_home":
            if scene.piece is None:
                _send_foremost_home(play, scene.actor, 1)
            elif scene.piece < ASSASSINS + len(position.assassins) and position.where(scene.piece):
                send_home(play, scene.piece, "effect")
        else:
            for seat in law.seats_of(position, effect.who, author, scene):
                now = event if seat == position.turn.seat else None
                words = Wording(author, forfeit, who(seat)).effect(
                    NoteEffect(effect.kind, effect.amount, ACTOR), now
                )
                play.tell(BoardEffectApplied(effect.kind, seat, words), seat)
                _affect(play, effect, seat, event)


def triggered(
    position: BoardPosition, event: Occasion, scene: Scene, start: Hex | None = None, vote: Vote | None = None
) -> list[tuple[BoardNote, OnClause]]:
    """The triggers that an event meets, oldest first, before any die is rolled."""
    found = []
    for note in position.notes:
        for clause in note.rule.clauses:
            if not isinstance(clause, OnClause) or clause.event != event:
                continue
            if vote and vote not in ((clause.vote,) if clause.vote else ("yea", "nay")):
                continue
            if clause.zone:
                assert start and scene.at and scene.piece is not None
                if not law.enters(position, clause.zone, start, scene.at, scene.actor, scene.piece):
                    continue
            if law.hold(position, clause.conditions, note, scene):
                found.append((note, clause))
    return found


def fire(play: Play, met: list[tuple[BoardNote, OnClause]], scene: Scene) -> None:
    """Run triggers that were all met beforehand, so that no effect can set off or stop another."""
    for note, clause in sorted(met, key=lambda each: each[0].number):
        rolls = [each for each in clause.conditions if each.kind == "roll"]
        dice = tuple(play.dice.roll() for _ in rolls[:1])
        fired = all(law.compares(each, dice[0]) for each in rolls)
        play.tell(NoteTriggered(note.number, note.rule.text, scene.actor, dice, fired), scene.actor)
        if fired:
            take_effect(play, clause.effects, note.author, note.rule.forfeit, scene, clause.event)


def trigger(play: Play, event: Occasion, seat: int) -> None:
    if play.position.notes:
        fire(play, triggered(play.position, event, Scene(seat)), Scene(seat))
