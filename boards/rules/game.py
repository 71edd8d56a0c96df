"""Development Build #87 as a kernel game."""

from collections.abc import Sequence

from boards.rules import commands, events, motions, turns
from boards.rules.bots import BOTS
from boards.rules.hexes import AREAS_USED
from boards.rules.moving import move_along
from boards.rules.offers import offers_in
from boards.rules.paths import read_path
from boards.rules.state import BoardPlayer, BoardSetup, BoardState, Play, opening_position
from boards.rules.view import BoardView, view_of
from campaigns.kernel import (
    Command,
    Dice,
    Game,
    Notice,
    Offer,
    Outcome,
    PaceChanged,
    Question,
    Score,
    ScoreLine,
)
from campaigns.kernel.telling import happenings_in


class BoardGame(Game[BoardState, BoardSetup, BoardView]):
    name = "board"
    title = "Development Build #87"
    min_seats = min(AREAS_USED)
    max_seats = max(AREAS_USED)
    state_type = BoardState
    view_type = BoardView
    commands = commands.COMMANDS
    happenings = happenings_in(events)
    bots = BOTS
    bot_blurbs = {
        "steady": "an even match",
        "hunter": "the fiercest",
        "sprinter": "the gentlest",
        "trickster": "writes silly rules",
    }

    def start(self, setup: BoardSetup, dice: Dice) -> Outcome[BoardState]:
        play = Play(BoardState(opening_position(setup), setup.pace), dice)
        for rule in setup.adopted:
            motions.enact(play, rule, None)
        turns.begin_turn(play, turns.roll_for_first(play))
        return _settled(play)

    def apply(
        self, state: BoardState, question: Question, command: Command, dice: Dice
    ) -> Outcome[BoardState]:
        play = Play(state, dice)
        match command:
            case commands.BoardMove(step=step, then=then):
                move_along(play, read_path(f"{step} {then}" if then else step))
            case commands.BoardVote(vote=choice):
                motions.vote(play, question.seat, choice)
            case commands.BoardPropose():
                motions.propose(play, command.rule())
            case commands.BoardDecline():
                motions.decline(play)
            case commands.BoardPunish():
                _punish(play, command)
            case commands.BoardAccuse(note=note, offender=offender):
                motions.accuse(play, question.seat, note, offender)
            case commands.BoardCallClear():
                motions.call_clear(play, question.seat)
        return _settled(play)

    def view(self, state: BoardState, seats: frozenset[int]) -> BoardView:
        return view_of(state, seats)

    def offers(self, view: BoardView) -> Sequence[Offer]:
        return offers_in(view)

    def default(self, state: BoardState, question: Question, dice: Dice) -> Outcome[BoardState]:
        play = Play(state, dice)
        match question.type:
            case "move":
                play.tell(events.BoardTurnCut(question.seat, "silent"), question.seat)
                turns.end_turn(play)
            case "vote":
                motions.vote(play, question.seat, "absent", silent=True)
            case "propose":
                motions.decline(play)
            case "punish":
                _punish(play, commands.BoardPunish())
        return _settled(play)

    def notify(self, state: BoardState, notice: Notice, dice: Dice) -> Outcome[BoardState]:
        if not isinstance(notice, PaceChanged):
            return state, ()
        play = Play(state, dice)
        play.state.pace = notice.pace
        return _settled(play)

    def end(self, state: BoardState, dice: Dice) -> Outcome[BoardState]:
        if state.result:
            return state, ()
        play = Play(state, dice)
        turns.finish(play, "host")
        return _settled(play)

    def over(self, state: BoardState) -> bool:
        return state.result is not None

    def score(self, state: BoardState) -> Score:
        assert state.result
        players = state.position.players
        return Score(
            state.result.winners, tuple(each.points for each in players), tuple(map(_lines, players))
        )

    def beaten(self, state: BoardState) -> tuple[int, ...]:
        """Last is decided as first is: by points, and then by the distance still to go."""
        assert state.result
        position = state.position
        standing = {
            seat: (player.points, -turns.still_to_go(position, seat))
            for seat, player in enumerate(position.players)
            if seat not in state.result.winners
        }
        return tuple(seat for seat in standing if standing[seat] == min(standing.values()))


def _lines(player: BoardPlayer) -> tuple[ScoreLine, ...]:
    scored, bonus = ScoreLine("Pieces in the goal", player.scored), player.points - player.scored
    return (scored, ScoreLine("Bonus points from notes", bonus)) if bonus else (scored,)


def _punish(play: Play, command: commands.BoardPunish) -> None:
    assert play.state.motion
    note = play.position.note(play.state.motion.note)
    motions.punish(play, command.punishment(note.rule.punishment if note else None))


def _settled(play: Play) -> Outcome[BoardState]:
    turns.settle(play)
    return play.outcome()


BOARD = BoardGame()
