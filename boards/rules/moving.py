"""Carrying out a path, one move at a time."""

from itertools import pairwise

from msgspec.structs import replace

from boards.rules import agenda, law
from boards.rules.effects import call_up_reserves, fire, send_home, triggered
from boards.rules.events import PieceDisplaced, PieceMoved, PointScored, TokenPickedUp
from boards.rules.hexes import TO_GO, Hex, shown
from boards.rules.law import Scene
from boards.rules.paths import too_few_moves, way
from boards.rules.state import ASSASSINS, Play, owner_of
from boards.rules.steps import Referee, Step
from campaigns.kernel import Refusal


def move_along(play: Play, path: list[Hex]) -> None:
    """Play a whole path or none of it, unless a note interferes on the way: then it stops there."""
    position = play.position
    turn = position.turn
    referee = Referee(position)
    piece = referee.movable(path[0])
    twins = {at: fixture.to for at, fixture in position.fixtures.items()}
    if (least := sum(twins.get(start) != end for start, end in pairwise(path))) > turn.left:
        raise too_few_moves(least, turn.left)
    at, interfered = path[0], False
    for index, end in enumerate(path[1:]):
        if end == at:
            continue  # The path names the far end of the portal that it took.
        try:
            if not turn.left:
                raise Refusal("too_few_moves", f"Your moves run out at {shown(at)}.")
            steps = way(Referee(position) if index else referee, at, end)
        except Refusal:
            # A refusal now would take back a trigger's die, or blame the player for what they could not know.
            if interfered:
                return
            raise
        for step in steps:
            interfered |= _take(play, step)
            # A note may set the target by where a piece stands, so a race can be won in passing.
            if position.notes and law.at_target(position):
                return
        now = position.where(piece)
        fixture = position.fixtures.get(end)
        if now is None or now not in (end, fixture and fixture.to):
            return
        if index + 2 < len(path) and (agenda.interrupts(play.state) or law.at_target(position)):
            return
        at = now


def _take(play: Play, step: Step) -> bool:
    """Make one legal move. Returns whether it set off a trigger."""
    position = play.position
    turn, seat, piece = position.turn, position.turn.seat, step.piece
    _log(play, step)
    turn.steps += (f"{step.start}>{step.end}",)
    turn.movers += (piece,)
    if step.pushes_to:
        other = position.occupants()[step.end]
        position.put(other, step.pushes_to)
        play.tell(PieceDisplaced(owner_of(other), other, step.end, step.pushes_to, "pushed"), seat)
    if step.scores:
        _score(play, piece)
    else:
        position.put(piece, step.end)
    if step.takes is not None:
        turn.captures += 1
        send_home(play, step.takes, "captured")
    met = _meet_notes(play, step) if position.notes else False
    call_up_reserves(play)
    return met


def _log(play: Play, step: Step) -> None:
    seat = play.position.turn.seat
    path: tuple[Hex, ...] = (step.start,)
    if play.events and isinstance(last := play.events[-1].what, PieceMoved):
        path = last.path
        play.events.pop()
    owner = owner_of(step.piece)
    to_go = None if owner is None else TO_GO[play.position.players[owner].area].get(step.end)
    play.tell(PieceMoved(seat, owner, step.piece, (*path, step.end), to_go), seat)


def _score(play: Play, piece: int) -> None:
    position = play.position
    seat = position.turn.seat
    player = position.players[seat]
    position.lift(piece)
    position.amend(seat, points=player.points + 1, scored=player.scored + 1)
    position.stall = replace(position.stall, scoreless=0, scored_this_round=True, truce=False)
    play.tell(PointScored(seat, player.points + 1), seat)
    agenda.earn_proposal(play, seat)


def _meet_notes(play: Play, step: Step) -> bool:
    position, piece = play.position, step.piece
    seat, coloured = position.turn.seat, piece < ASSASSINS
    for number in step.breaks:
        agenda.open_case(play, number, seat, piece=piece)
    scene = Scene(seat, piece, step.end, step.takes)
    met = triggered(position, "enter", scene, step.start) if coloured else []
    if step.takes is not None:
        met += triggered(position, "capture", scene)
    if step.scores:
        met += triggered(position, "score", scene)
    if fixture := position.fixtures.get(step.end):
        if fixture.kind == "trap" and coloured:
            send_home(play, piece, "trap")
        elif fixture.to and fixture.to not in position.occupants():
            position.put(piece, fixture.to)
            play.tell(PieceDisplaced(owner_of(piece), piece, step.end, fixture.to, "portal"), seat)
        elif fixture.kind == "token" and coloured:
            position.fixtures = {at: each for at, each in position.fixtures.items() if at != step.end}
            position.amend(seat, tokens=position.players[seat].tokens + 1)
            play.tell(TokenPickedUp(seat, step.end), seat)
            met += triggered(position, "pick_up", scene)
    fire(play, met, scene)
    return bool(met)
