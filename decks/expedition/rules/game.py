"""An expedition as a game of the kernel. Its fights are child sessions of deck combat."""

from collections.abc import Sequence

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
    Question,
    Returned,
    Score,
    ScoreLine,
    Scribe,
)
from campaigns.kernel.offers import read_command
from campaigns.kernel.telling import happenings_in
from decks.expedition.rules import events as log
from decks.expedition.rules import journey as road
from decks.expedition.rules import obstacles, offers, rewards
from decks.expedition.rules.bots import BOTS, steady
from decks.expedition.rules.route import draw_route
from decks.expedition.rules.state import (
    MOST_HEROES,
    ExpeditionHero,
    ExpeditionSetup,
    ExpeditionState,
    Journey,
)
from decks.expedition.rules.view import ExpeditionView, option_titles, view_of
from decks.rules.fight import COMBAT

POINTS = (
    ("Fights won", 3, ("fight",)),
    ("Elite fights won", 6, ("elite",)),
    ("Other stops", 1, ("obstacle", "event", "camp")),
    ("The boss", 15, ("boss",)),
)


class Expedition(Game[ExpeditionState, ExpeditionSetup, ExpeditionView]):
    name = "expedition"
    title = "Expedition"
    min_seats = 1
    max_seats = MOST_HEROES
    joinable = True
    state_type = ExpeditionState
    view_type = ExpeditionView
    commands = offers.COMMANDS
    happenings = happenings_in(log)
    bots = BOTS
    bot_blurbs = {"steady": "fights sensibly and follows your lead", "random": "picks up anything"}

    def start(self, setup: ExpeditionSetup, dice: Dice) -> Outcome[ExpeditionState]:
        state = ExpeditionState(
            route=draw_route(setup, dice),
            heroes=[ExpeditionHero(seat, each, each.tracks) for seat, each in enumerate(setup.recruits)],
            danger=setup.danger,
            own_cards=setup.own_cards,
            own_tracks=setup.own_tracks,
        )
        journey = Journey(state, dice)
        journey.tell(log.ExpeditionBegan(setup.stops, state.route[-1][0].words[0]))
        return journey.outcome()

    def apply(
        self, state: ExpeditionState, question: Question, command: Command, dice: Dice
    ) -> Outcome[ExpeditionState]:
        journey, seat = Journey.on_copy_of(state, dice), question.seat
        if isinstance(command, offers.ExpeditionVote):
            journey.state.votes[seat] = command.choice
            journey.tell(
                log.ExpeditionVoted(seat, command.choice, option_titles(state)[command.choice]), seat
            )
        else:
            hero = journey.state.heroes[seat]
            _choose(journey, hero, command)
            hero.pending = hero.pending[1:]
        road.advance(journey)
        return journey.outcome()

    def view(self, state: ExpeditionState, seats: frozenset[int]) -> ExpeditionView:
        return view_of(state, seats)

    def offers(self, view: ExpeditionView) -> Sequence[Offer]:
        return offers.offers_of(view)

    def default(self, state: ExpeditionState, question: Question, dice: Dice) -> Outcome[ExpeditionState]:
        """Silence casts no vote, and otherwise chooses as `steady` would."""
        journey = Journey.on_copy_of(state, dice)
        hero = journey.state.heroes[question.seat]
        if question.type == "vote":
            journey.state.votes[hero.seat] = None
        elif question.type == "scar":
            road.scar(journey, hero, road.suggested_scar(state, hero))
            hero.pending = hero.pending[1:]
        else:
            view = self.view(state, frozenset([hero.seat]))
            offer, args = steady(view, self.offers(view), dice)
            command = read_command(self.commands[offer.type], offer.fields, args, Scribe())
            return self.apply(state, offer.question, command, dice)
        road.advance(journey)
        return journey.outcome()

    def notify(self, state: ExpeditionState, notice: Notice, dice: Dice) -> Outcome[ExpeditionState]:
        journey = Journey.on_copy_of(state, dice)
        heroes = journey.state.heroes
        match notice:
            case ChildEnded():
                road.end_fight(journey, notice)
            case Joined():
                heroes.append(ExpeditionHero(notice.seat, notice.setup, notice.setup.tracks))
                journey.tell(log.ExpeditionHeroMoved(notice.seat, True), notice.seat)
            case Left() | Returned():
                heroes[notice.seat].present = isinstance(notice, Returned)
                journey.state.votes.pop(notice.seat, None)
                journey.tell(log.ExpeditionHeroMoved(notice.seat, isinstance(notice, Returned)), notice.seat)
        road.advance(journey)
        return journey.outcome()

    def child(self, state: ExpeditionState) -> ChildWanted | None:
        return ChildWanted(state.fights, COMBAT.name) if state.phase == "fight" else None

    def halted(self, state: ExpeditionState) -> str | None:
        return "Everybody is in camp." if state.phase == "fork" and not state.voters else None

    def restore(self, earlier: ExpeditionState, latest: ExpeditionState) -> ExpeditionState:
        return replace(earlier, fights=latest.fights)

    def end(self, state: ExpeditionState, dice: Dice) -> Outcome[ExpeditionState]:
        if self.over(state):
            return state, ()
        journey = Journey.on_copy_of(state, dice)
        road.come_home(journey, state.ending or "turned_back")
        return journey.outcome()

    def call_off(self, state: ExpeditionState, dice: Dice) -> ExpeditionState:
        return self.end(state, dice)[0]

    def over(self, state: ExpeditionState) -> bool:
        return state.phase == "over"

    def score(self, state: ExpeditionState) -> Score:
        breakdown = tuple(
            tuple(
                ScoreLine(label, points * sum(kind in kinds for kind in hero.passed))
                for label, points, kinds in POINTS
            )
            for hero in state.heroes
        )
        winners = tuple(hero.seat for hero in state.heroes if state.ending == "won" and hero.passed)
        return Score(winners, tuple(sum(line.points for line in lines) for lines in breakdown), breakdown)


def _choose(journey: Journey, hero: ExpeditionHero, command: Command) -> None:
    match command:
        case offers.ExpeditionAttempt():
            assert journey.state.stop.obstacle
            obstacles.attempt(journey, hero, journey.state.stop.obstacle.ways[command.way])
        case offers.ExpeditionTakeCard():
            rewards.take_card(journey, hero, command.card, *_slot(command.replace))
        case offers.ExpeditionTakeTrack():
            rewards.take_track(journey, hero, command.track, command.replace)
        case offers.ExpeditionImprove():
            rewards.improve(journey, hero, *_slot(command.card))
        case offers.ExpeditionRest():
            rewards.change_wounds(journey, hero, -1)
        case offers.ExpeditionWordScar():
            road.scar(journey, hero, command.text.ref)
        case offers.ExpeditionDecline():
            journey.tell(log.ExpeditionDeclined(hero.seat), hero.seat)


def _slot(value: str) -> tuple[int, str]:
    """A track's place and a card's name, from a value such as `0/Clobber`."""
    place, _, name = value.partition("/")
    return int(place), name


EXPEDITION = Expedition()
