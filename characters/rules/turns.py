"""The order of a turn. Every order keeps one record of what is left to do, so pace can change at any time."""

from characters.rules import awards, consequences, facts, pool, questions, tribal
from characters.rules.play import Play
from characters.rules.state import StoryState, StoryTurn
from characters.rules.view import Phase, StoryWait


def advance(play: Play) -> None:
    """Do whatever needs nobody's say, and end the turn if nothing is left."""
    state, turn = play.state, play.turn
    here = turn.seat in state.present
    turn.adding = state.only_present(turn.adding)
    questions.skip_the_absent(play)
    if not (turn.frozen or turn.adding) and (not here or (state.together and not _together(state, turn))):
        pool.freeze(play)
    for each in turn.rounds:
        answered = turn.frozen and not each.unanswered and not _held_by_awards(state)
        if not (each.awarded or each.to_ask or turn.adding) and (answered or state.pace == "post"):
            questions.open_award(play, each)
    if phase(state, turn) == "roll" and not (state.options.real_dice and here):
        consequences.roll(play)
    consequences.skip_the_absent(play)
    consequences.reveal(play)
    if turn.rolled and not turn.wicked and not turn.awarded:
        turn.awarded = True
        awards.open_round(play, "consequence", turn.consequences)
    if turn.must_invade and not (here and tribal.tokens_in_hand(state, turn.seat)):
        turn.must_invade = False
    if not waits(state, turn) and not awards.waits(state):
        state.turn = None
        facts.fade(play)
        play.enter("between")


def _held_by_awards(state: StoryState) -> bool:
    """When the table writes together, an award runs beside whatever comes next in the turn."""
    return not state.together and bool(awards.waits(state))


def phase(state: StoryState, turn: StoryTurn) -> Phase:
    if not turn.frozen:
        answering = state.together and any(wait.type == "answer" for wait in _together(state, turn))
        return "questions" if answering else "hinder"
    if not turn.rolled:
        asking = any(each.unanswered or not each.awarded for each in turn.rounds)
        return "questions" if asking or _held_by_awards(state) else "roll"
    return "invasion" if state.map and turn.awarded and not awards.waits(state) else "consequences"


def waits(state: StoryState, turn: StoryTurn) -> list[StoryWait]:
    """All but the awards, which keep their own."""
    if phase(state, turn) == "roll":
        return [StoryWait(turn.seat, "roll", f"roll:{turn.number}:{len(turn.waves)}")]
    if state.together:
        return _together(state, turn)
    return _by_post(state, turn) if state.pace == "post" else _live(state, turn)


def _hindering(turn: StoryTurn, seats: list[int]) -> list[StoryWait]:
    return [StoryWait(seat, "hinder", f"hinder:{turn.number}") for seat in seats]


def _invading(state: StoryState, turn: StoryTurn) -> list[StoryWait]:
    if turn.must_invade:
        return [StoryWait(turn.seat, "invade", f"turn:{turn.number}")]
    return tribal.extra_move_waits(state)


def _live(state: StoryState, turn: StoryTurn) -> list[StoryWait]:
    if not turn.frozen:
        return _hindering(turn, turn.adding or [turn.seat])
    if awards.waits(state):
        return []
    for index, each in enumerate(turn.rounds):
        if next_up := questions.answering(each) or questions.asking(turn, index):
            return next_up[:1]
    return consequences.waits(turn)[:1] or _invading(state, turn)


def _together(state: StoryState, turn: StoryTurn) -> list[StoryWait]:
    if turn.rolled:
        return consequences.waits(turn) or _invading(state, turn)
    asking = [wait for index in range(len(turn.rounds)) for wait in questions.asking(turn, index)]
    if writing := _hindering(turn, turn.adding) + asking:
        return writing
    if any(each.asked for each in turn.rounds):
        return [wait for each in turn.rounds for wait in questions.answering(each)][:1]
    # Dice are struck during the answers. With no question to answer, that needs a wait of its own.
    return _hindering(turn, [turn.seat]) if not turn.frozen and pool.can_strike(state.facts, turn) else []


def _by_post(state: StoryState, turn: StoryTurn) -> list[StoryWait]:
    if turn.rolled:
        return consequences.waits(turn) + _invading(state, turn)
    found = _hindering(turn, turn.adding)
    if not (turn.adding or turn.rounds[0].to_ask or turn.frozen):
        found += _hindering(turn, [turn.seat])
    for index, each in enumerate(turn.rounds):
        found += questions.asking(turn, index)
        if not (turn.adding or each.to_ask):
            found += questions.answering(each)
    return found
