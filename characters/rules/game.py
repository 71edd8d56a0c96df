"""Yes, But... as a kernel `Game`: which mechanic offers, answers and defaults each kind of question."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from campaigns.kernel import (
    ChildEnded,
    ChildWanted,
    Command,
    Dice,
    Game,
    Joined,
    Left,
    Notice,
    Offer,
    Outcome,
    PaceChanged,
    Question,
    Refusal,
    Returned,
    Score,
    Text,
    clone,
)
from campaigns.kernel.telling import happenings_in
from characters.rules import (
    attendance,
    awards,
    challenges,
    closing,
    consequences,
    declaring,
    events,
    facts,
    flow,
    incidents,
    interlude_calls,
    interlude_events,
    interludes,
    pool,
    questions,
    quirks,
    ranks,
    scenes,
    summoning,
    territory,
    tribal,
)
from characters.rules.commands import COMMANDS
from characters.rules.play import Play
from characters.rules.setup import MAX_PLAYERS, MIN_PLAYERS, StorySetup
from characters.rules.sight import view_of
from characters.rules.state import StoryFact, StoryState
from characters.rules.view import StoryView, StoryWait, topic

T = TypeVar("T")

# Each table is keyed by offer type, or by "type topic" where one type serves several ends.
ANSWERS: dict[str, Callable[[Play, Question, Any], None]] = {
    "accept_map": tribal.accept_map,
    "accuse": quirks.accuse,
    "agree": interludes.vote,
    "answer": questions.answer,
    "ask": questions.ask,
    "award": awards.give,
    "call_hesitation": quirks.call_hesitation,
    "call_slip": quirks.call_slip,
    "challenge claim": challenges.challenge_claim,
    "challenge": challenges.challenge_fact,
    "come_back": attendance.come_back,
    "confess": quirks.confess,
    "declare": declaring.declare,
    "end_scene": scenes.call_for_end,
    "extra_move": tribal.move,
    "finish": closing.finish,
    "hinder own": pool.add_dice,
    "hinder": pool.hinder,
    "interlude": interlude_calls.call,
    "invade": tribal.move,
    "judge": challenges.judge,
    "level_down": ranks.level_down,
    "make_lasting": facts.make_lasting,
    "name_cell": tribal.name_cell,
    "pass ask": questions.ask_nothing,
    "pass turn": declaring.pass_turn,
    "pin_canon": facts.pin_canon,
    "proclaim interlude": interludes.proclaim,
    "proclaim opening": scenes.proclaim,
    "proclaim wicked": consequences.proclaim,
    "ready": scenes.say_ready,
    "replace_drawback": summoning.replace_drawback,
    "rewrite": challenges.rewrite,
    "roll": consequences.roll,
    "roll_map": tribal.roll_map,
    "shape_map": tribal.shape_map,
    "sit_out": attendance.sit_out,
    "strike": pool.strike,
    "suggest_rule": quirks.suggest_rule,
    "summon self": summoning.step_in,
    "summon": summoning.summon_npc,
    "supply_word": quirks.supply_word,
    "take_turn": declaring.take_turn,
}

# For each wait: its offer, and what silence means. Awards build their own offers, since not all are awaited.
PROMPTS: dict[str, Callable[[StoryView, StoryWait], Offer]] = {
    "accept_map": tribal.accept_offer,
    "accuse": quirks.accuse_offer,
    "agree": interludes.agree_offer,
    "answer": questions.answer_offer,
    "ask": questions.ask_offer,
    "declare": declaring.declare_offer,
    "extra_move": tribal.extra_move_offer,
    "finish": closing.finish_offer,
    "hinder": pool.hinder_offer,
    "invade": tribal.invade_offer,
    "proclaim interlude": interludes.proclaim_offer,
    "proclaim opening": scenes.proclaim_offer,
    "proclaim wicked": consequences.proclaim_offer,
    "ready": scenes.ready_offer,
    "roll": consequences.roll_offer,
    "suggest_rule": quirks.rule_change_offer,
    "supply_word": quirks.word_offer,
}
SILENCES: dict[str, Callable[[Play, Question], None]] = {
    "accept_map": tribal.accept_map,
    "accuse": quirks.accuse_nobody,
    "agree": interludes.vote,
    "answer": questions.answer_nothing,
    "ask": questions.ask_nothing,
    "award": awards.forfeit,
    "declare": declaring.pass_turn,
    "extra_move": tribal.move,
    "finish": closing.finish,
    "hinder": pool.hinder,
    "invade": tribal.move,
    "proclaim interlude": interludes.pass_die,
    "proclaim opening": scenes.proclaim_nothing,
    "proclaim wicked": consequences.pass_die,
    "ready": scenes.count_as_ready,
    "roll": consequences.roll,
    "suggest_rule": quirks.confess,
    "supply_word": quirks.supply_word,
}
OPTIONS: Sequence[Callable[[StoryView, int], Iterator[Offer]]] = (
    awards.offers,
    declaring.offers,
    summoning.offers,
    pool.offers,
    questions.offers,
    quirks.offers,
    tribal.offers,
    interlude_calls.offers,
    scenes.offers,
    ranks.offers,
    challenges.offers,
    facts.offers,
)


def _find(table: Mapping[str, T], question: Question | StoryWait) -> T:
    return table.get(f"{question.type} {topic(question)}") or table[question.type]


def _outcome(play: Play) -> Outcome[StoryState]:
    flow.advance(play)
    return play.outcome()


class YesBut(Game[StoryState, StorySetup, StoryView]):
    name = "story"
    title = "Yes, But..."
    min_seats = MIN_PLAYERS
    max_seats = MAX_PLAYERS
    joinable = True
    state_type = StoryState
    view_type = StoryView
    commands = COMMANDS
    happenings = happenings_in(events, incidents, interlude_events)

    def start(self, setup: StorySetup, dice: Dice) -> Outcome[StoryState]:
        if not MIN_PLAYERS <= len(setup.sheets) <= MAX_PLAYERS:
            raise Refusal("seat_count", f"Yes, But... takes {MIN_PLAYERS} to {MAX_PLAYERS} players.")
        canon = [
            StoryFact(entry=entry, seat=None, text=Text(text), kind="canon", lasting=True, pinned=True)
            for entry, text in enumerate(setup.canon, 1)
        ]
        state = StoryState(
            setting=setup.setting,
            inabilities=setup.inabilities,
            rank_words=setup.rank_words,
            places=setup.places if setup.options.tribal_warfare else (),
            options=setup.options,
            pace=setup.pace,
            players=[attendance.new_player(sheet, setup.options) for sheet in setup.sheets],
            cast=list(setup.cast),
            facts=canon,
            entries=len(canon),
            landmarks=setup.landmarks,
            acquaintances=setup.acquaintances,
            threads=setup.threads,
            evening=setup.evening,
            interlude_choices=setup.interlude_choices,
        )
        play = Play(state, dice)
        if setup.options.tribal_warfare:
            play.enter("map")
            tribal.draw(play, territory.usual_shape(len(setup.sheets)))
        else:
            scenes.begin(play)
        return _outcome(play)

    def apply(
        self, state: StoryState, question: Question, command: Command, dice: Dice
    ) -> Outcome[StoryState]:
        play = Play(clone(state), dice)
        play.state.players[question.seat].timeouts = 0
        _find(ANSWERS, question)(play, question, command)
        return _outcome(play)

    def default(self, state: StoryState, question: Question, dice: Dice) -> Outcome[StoryState]:
        play = Play(clone(state), dice)
        _find(SILENCES, question)(play, question)
        attendance.time_out(play, question.seat, attendance.visit(state, question))
        return _outcome(play)

    def notify(self, state: StoryState, notice: Notice, dice: Dice) -> Outcome[StoryState]:
        if self.over(state):
            return state, ()
        play = Play(clone(state), dice)
        match notice:
            case PaceChanged(pace):
                play.state.pace = pace
                for each in play.state.awards if pace == "post" else ():
                    awards.stop_waiting(each)
            case ChildEnded():
                interludes.take_outcome(play, notice)
            case Joined(_, sheet):
                attendance.join(play, sheet)
            case Left(seat):
                attendance.leave(play, seat)
            case Returned(seat) if state.players[seat].attendance == "gone":
                attendance.arrive(play, seat)
        return _outcome(play)

    def end(self, state: StoryState, dice: Dice) -> Outcome[StoryState]:
        if state.ending:
            return state, ()
        play = Play(clone(state), dice)
        closing.begin(play)
        return _outcome(play)

    def call_off(self, state: StoryState, dice: Dice) -> StoryState:
        play = Play(clone(state), dice)
        play.state.ending, play.state.interlude = True, None
        play.enter("over")
        return play.state

    def restore(self, earlier: StoryState, latest: StoryState) -> StoryState:
        """Stars are kept by a line's number, so a new line never takes that of an undone one."""
        return replace(earlier, entries=latest.entries)

    def view(self, state: StoryState, seats: frozenset[int]) -> StoryView:
        return view_of(state, seats)

    def offers(self, view: StoryView) -> Sequence[Offer]:
        found: list[Offer] = []
        for seat in () if view.stage == "over" or interludes.being_played(view.interlude) else view.seats:
            if view.players[seat].attendance == "in" and not view.halted:
                mine = (wait for wait in view.waits if wait.seat == seat and wait.type != "award")
                found += (_find(PROMPTS, wait)(view, wait) for wait in mine)
                found += (offer for options in OPTIONS for offer in options(view, seat))
            found += attendance.offers(view, seat)
        return found

    def halted(self, state: StoryState) -> str | None:
        if attendance.too_few(state):
            return f"The story needs {MIN_PLAYERS} players. It goes on when somebody comes back or joins."
        return None

    def child(self, state: StoryState) -> ChildWanted | None:
        interlude = state.interlude
        return (
            ChildWanted(interlude.number, interlude.game)
            if interlude and interludes.being_played(interlude)
            else None
        )

    def over(self, state: StoryState) -> bool:
        return state.stage == "over"

    def score(self, state: StoryState) -> Score:
        return closing.score(state)


STORY = YesBut()
