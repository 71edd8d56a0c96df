"""Who is playing: sitting out, coming back, joining, leaving, and missing one's turn."""

from collections.abc import Iterator

from msgspec.structs import replace

from campaigns.kernel import Offer, Question
from characters.rules import tribal
from characters.rules.commands import StoryNod
from characters.rules.incidents import StoryAttendance
from characters.rules.play import Play
from characters.rules.prompts import optional
from characters.rules.setup import MIN_PLAYERS, StoryOptions, StorySheet
from characters.rules.state import Player, StoryState
from characters.rules.view import StoryView, number, topic

TIMEOUTS_TO_SIT_OUT = 2


def new_player(sheet: StorySheet, options: StoryOptions) -> Player:
    return Player(
        sheet,
        invasions_owed=tribal.SETUP_INVASIONS if options.tribal_warfare else 0,
        owes_rule_change=sheet.quirk == "rule_change",
    )


def too_few(state: StoryState) -> bool:
    """A session that is ending plays out with whoever is left."""
    return len(state.present) < MIN_PLAYERS and not state.ending


def join(play: Play, sheet: StorySheet) -> None:
    """The campaign may have changed its setting since the session began, so ranks can be missing."""
    keys = [inability.key for inability in play.state.inabilities]
    ranks = {key: sheet.ranks.get(key, (len(keys) + 1) // 2) for key in keys}
    play.state.players.append(new_player(replace(sheet, ranks=ranks), play.state.options))
    arrive(play, len(play.state.players) - 1)


def arrive(play: Play, seat: int) -> None:
    player = play.state.players[seat]
    player.attendance, player.timeouts = "arriving", 0
    if not _can_deal_in(play.state):
        play.tell(StoryAttendance(seat, "arriving"), seat)


def _can_deal_in(state: StoryState) -> bool:
    return state.turn is None or too_few(state)


def deal_in(play: Play) -> None:
    state = play.state
    for seat, player in enumerate(state.players):
        if player.attendance == "arriving" and _can_deal_in(state):
            player.attendance = "in"
            if state.opening and state.opening.to_speak and seat not in state.opening.to_speak:
                state.opening.to_speak.append(seat)
            play.tell(StoryAttendance(seat, "dealt_in"), seat)


def leave(play: Play, seat: int) -> None:
    state, player = play.state, play.state.players[seat]
    if player.attendance != "gone":
        player.attendance = "gone"
        player.invasions_owed = tribal.SETUP_INVASIONS if state.map else 0
        tribal.withdraw_tokens(state, seat)
        play.tell(StoryAttendance(seat, "left"), seat)


def sit_out(play: Play, question: Question, command: StoryNod) -> None:
    play.state.players[question.seat].attendance = "out"
    play.tell(StoryAttendance(question.seat, "sat_out"), question.seat)


def come_back(play: Play, question: Question, command: StoryNod) -> None:
    arrive(play, question.seat)


def visit(state: StoryState, question: Question) -> str:
    """Names the wait that a question belongs to. All that is asked of a player at once is one wait."""
    if state.together and (turn := state.turn) and question.type != "answer":
        kinds = {awards.number: awards.kind for awards in state.awards}
        last = topic(question) == "award" and kinds[number(question)] == "consequence"
        return f"together:{turn.number}:{turn.frozen}:{last or question.type == 'invade'}"
    if state.pace == "live":
        return f"{question.type}:{question.subject}:{state.entries}"
    if state.interlude:
        return f"interlude:{state.interlude.number}:{state.interlude.stage}"
    lap = state.opening.lap if state.opening else 0
    owed = state.players[question.seat].invasions_owed
    rolled = bool(state.turn and state.turn.rolled)
    return f"{state.stage}:{state.scene}:{lap}:{state.lulls}:{state.turns}:{rolled}:{owed}"


def time_out(play: Play, seat: int, missed: str) -> None:
    player = play.state.players[seat]
    if player.timeouts and player.silent_in == missed:
        return
    player.timeouts += 1
    player.silent_in = missed
    if player.timeouts >= TIMEOUTS_TO_SIT_OUT:
        player.attendance = "out"
        play.tell(StoryAttendance(seat, "timed_out"), seat)


def offers(view: StoryView, seat: int) -> Iterator[Offer]:
    attendance = view.players[seat].attendance
    # The last three have the table's own pause, which anyone can lift.
    spare = sum(player.attendance == "in" for player in view.players) > MIN_PLAYERS
    if attendance == "out":
        help = "You are dealt in between turns, with your Thingies and facts as you left them."
        yield optional(seat, "come_back", "Deal me back in", help=help, rule="absence")
    elif attendance == "in" and view.turn is None and not view.ending and spare:
        help = "Play goes on without waiting for you. Come back whenever you like."
        yield optional(seat, "sit_out", "Sit out for a while", help=help, rule="absence")
