"""The proposals and punishment cases that wait to be heard."""

from boards.rules.events import NoteBroken
from boards.rules.state import BoardMotion, BoardState, Play


def interrupts(state: BoardState) -> bool:
    """Live, the turn pauses for a motion. By post, motions wait for its end, so a turn is one visit."""
    return bool(state.agenda) and (state.pace == "live" or state.position.turn.over)


def next_number(state: BoardState) -> int:
    state.motions_made += 1
    return state.motions_made


def earn_proposal(play: Play, seat: int) -> None:
    play.state.agenda += (BoardMotion(next_number(play.state), "proposal", seat),)


def open_case(
    play: Play, number: int, offender: int, accuser: int | None = None, piece: int | None = None
) -> None:
    """Breaches of one note by one player are heard together while their case has not been settled."""
    state, note = play.state, play.position.note(number)
    assert note
    unsettled = (*state.agenda, state.motion)
    case = next(
        (each for each in unsettled if each and (each.note, each.offender) == (number, offender)), None
    )
    if case is None:
        # An adopted note has no author at this table, so the offender's neighbour speaks for it.
        author = (offender + 1) % len(play.position.players) if note.author is None else note.author
        case = BoardMotion(
            next_number(state), "punishment", author, note=number, offender=offender, piece=piece
        )
        state.agenda += (case,)
    event = NoteBroken(case.number, number, note.rule.text, offender, accuser)
    play.tell(event, offender if accuser is None else accuser)
