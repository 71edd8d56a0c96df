"""Deck combat as a game of the kernel."""

from collections.abc import Sequence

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
from decks.rules import commands, engine, offers, plans, team_turn, turns
from decks.rules import events as log
from decks.rules.bots import BOTS
from decks.rules.bots.worth import least_useful
from decks.rules.checks import MOST_ON_A_TEAM
from decks.rules.commands import COMMANDS
from decks.rules.scene import FightPlay
from decks.rules.setup import FightSetup, check_setup, opening
from decks.rules.state import PASS, Answer, Fight, FightPlan, FightState
from decks.rules.view import FightView, view_of

VICTORY_POINTS = 10


class Combat(Game[FightState, FightSetup, FightView]):
    name = "combat"
    title = "Deck combat"
    min_seats = 1
    max_seats = 2 * MOST_ON_A_TEAM
    state_type = FightState
    view_type = FightView
    commands = COMMANDS
    happenings = happenings_in(log)
    bots = BOTS

    def start(self, setup: FightSetup, dice: Dice) -> Outcome[FightState]:
        check_setup(setup)
        fight = Fight(opening(setup), dice)
        if setup.place:
            fight.tell(log.FightEncounterMet(setup.place, setup.description))
        engine.run(fight, "approach")
        return fight.outcome()

    def apply(
        self, state: FightState, question: Question, command: Command, dice: Dice
    ) -> Outcome[FightState]:
        fight, seat = Fight.on_copy_of(state, dice), question.seat
        if isinstance(command, commands.FightShowHandCommand):
            fight.scene.characters[seat].shows_hand = command.show
            fight.tell(log.FightHandShown(seat, command.show), seat)
        elif isinstance(command, commands.FightGiveWayCommand):
            team_turn.give_way(fight, seat)
        elif isinstance(command, commands.FightTakeTurnCommand):
            team_turn.take_turn(fight, seat)
        elif isinstance(command, commands.FightPlanCommand):
            plans.make(fight, seat, FightPlan(steps=command.steps, keep=command.keep))
        elif isinstance(command, commands.FightCancelPlanCommand):
            fight.set_plan(seat, None)
            fight.whisper(log.FightPlanCancelled(seat), seat)
        elif isinstance(command, commands.FightConcedeCommand):
            engine.concede(fight, seat)
        else:
            engine.answer(fight, seat, offers.answer_of(fight.scene, seat, fight.hand(seat), command))
        return fight.outcome()

    def view(self, state: FightState, seats: frozenset[int]) -> FightView:
        return view_of(state, seats)

    def offers(self, view: FightView) -> Sequence[Offer]:
        return offers.offers_of(view)

    def default(self, state: FightState, question: Question, dice: Dice) -> Outcome[FightState]:
        """Silence passes. Where that is not allowed, it stays put and discards its least useful card."""
        fight, seat = Fight.on_copy_of(state, dice), question.seat
        scene, reply = fight.scene, PASS
        me = scene.characters[seat]
        if scene.step == "prepare":
            reply = Answer(card=dice.pick(me.unseen))
        elif scene.step == "choose" and team_turn.must_play(scene):
            reply = Answer(FightPlay(seat, least_useful(me, fight.hand(seat)), None))
        engine.answer(fight, seat, reply)
        return fight.outcome()

    def end(self, state: FightState, dice: Dice) -> Outcome[FightState]:
        if self.over(state):
            return state, ()
        fight = Fight.on_copy_of(state, dice)
        engine.run(fight, turns.finish(fight, None, "called_off"))
        return fight.outcome()

    def over(self, state: FightState) -> bool:
        return state.scene.step == "over"

    def score(self, state: FightState) -> Score:
        scene = state.scene
        winners = tuple(me.seat for me in scene.characters if me.team == scene.winner)
        breakdown = tuple(
            (
                ScoreLine("Victory", VICTORY_POINTS if me.seat in winners else 0),
                ScoreLine("Damage dealt", me.damage_dealt),
            )
            for me in scene.characters
        )
        return Score(winners, tuple(sum(line.points for line in lines) for lines in breakdown), breakdown)

    def notify(self, state: FightState, notice: Notice, dice: Dice) -> Outcome[FightState]:
        if not (isinstance(notice, PaceChanged) and state.scene.brisk):
            return state, ()
        fight = Fight.on_copy_of(state, dice)
        fight.scene.by_post = notice.pace == "post"
        return fight.outcome()

    def beaten(self, state: FightState) -> tuple[int, ...]:
        return tuple(me.seat for me in state.scene.characters if me.out)

    def side(self, state: FightState, seat: int) -> int:
        return state.scene.characters[seat].team


COMBAT = Combat()
