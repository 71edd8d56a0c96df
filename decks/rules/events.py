"""What a fight's log can say."""

from typing import Literal

from campaigns.kernel import Happening, who
from campaigns.kernel.grammar import counted, listed
from decks.rules import effects as fx
from decks.rules.cards import Stat
from decks.rules.encounters import Square, square_name
from decks.rules.scene import TEAMS, FightPlay


def aim_text(play: FightPlay, effect: str) -> str:
    """How a sentence about a play goes on after the card's name."""
    if effect == "move":
        return f" to move to {square_name(play.to)}" if play.to else " to stay put"
    if play.direction and play.target is not None:
        return f" to slide {who(play.target)} {play.direction}"
    if play.target is None or play.target == play.seat:
        return ""
    return f" {'for' if effect in ('defend', 'aid', 'heal') else 'at'} {who(play.target)}"


class FightEncounterMet(Happening, frozen=True, tag="encounter_met"):
    name: str
    description: str

    def sentence(self) -> str:
        return f"{self.name}: {self.description}" if self.description else f"The place: {self.name}."


class FightBegan(Happening, frozen=True, tag="fight_began"):
    first: int
    die: int | None
    """Null when an ambush decided."""

    def sentence(self) -> str:
        if self.die is None:
            return f"{TEAMS[self.first]} springs an ambush and goes first."
        return f"The die shows {self.die}: {TEAMS[self.first]} goes first."


class FightRoundBegan(Happening, frozen=True, tag="round_began"):
    round: int
    lead: int

    def sentence(self) -> str:
        return f"Round {self.round}. Everyone draws, and {TEAMS[self.lead]} leads."


class FightHeatRose(Happening, frozen=True, tag="heat_rose"):
    heat: int

    def sentence(self) -> str:
        return f"The fight heats up: every attack has +{self.heat}."


class FightCardsDrawn(Happening, frozen=True, tag="cards_drawn"):
    reveals = True
    seat: int
    cards: tuple[str, ...]

    def sentence(self) -> str:
        return f"{who(self.seat)} draws {listed(self.cards) or 'nothing'}."


class FightExtraDraw(Happening, frozen=True, tag="extra_draw"):
    seat: int
    count: int

    def sentence(self) -> str:
        return f"{who(self.seat)} draws {counted(self.count, 'more card')}."


class FightReshuffled(Happening, frozen=True, tag="reshuffled"):
    seat: int

    def sentence(self) -> str:
        return f"{who(self.seat)} shuffles the discards into a new deck."


class FightAnswerSealed(Happening, frozen=True, tag="answer_sealed"):
    """Every sealed answer makes exactly one, so that not even a count of events tells a pass from a play."""

    seat: int
    card: str | None

    def sentence(self) -> str:
        return f"{who(self.seat)} readies {self.card}." if self.card else f"{who(self.seat)} passes."


class FightPrepared(Happening, frozen=True, tag="prepared"):
    seat: int
    card: str

    def sentence(self) -> str:
        return f"{who(self.seat)} starts with {self.card} in hand."


class FightTurnPassed(Happening, frozen=True, tag="turn_passed"):
    team: int

    def sentence(self) -> str:
        return f"{TEAMS[self.team]} passes."


class FightGaveWay(Happening, frozen=True, tag="gave_way"):
    seat: int

    def sentence(self) -> str:
        return f"{who(self.seat)} leaves this turn to a teammate."


class FightTurnTaken(Happening, frozen=True, tag="turn_taken"):
    seat: int
    instead_of: int

    def sentence(self) -> str:
        return f"{who(self.seat)} steps in ahead of {who(self.instead_of)}."


class FightRoundPlanned(Happening, frozen=True, tag="round_planned"):
    seat: int

    def sentence(self) -> str:
        return f"{who(self.seat)} plans the rest of the round."


class FightPlanCancelled(Happening, frozen=True, tag="plan_cancelled"):
    seat: int

    def sentence(self) -> str:
        return f"{who(self.seat)} drops the plan."


class FightCardPlayed(Happening, frozen=True, tag="card_played"):
    play: FightPlay
    effect: str

    def sentence(self) -> str:
        verb = "discards" if self.play.effect is None else "plays"
        return f"{who(self.play.seat)} {verb} {self.play.card}{aim_text(self.play, self.effect)}."


class FightCardAnswered(Happening, frozen=True, tag="card_answered"):
    """A response or a modifier comes out from under its seal."""

    reveals = True
    play: FightPlay
    effect: str
    kind: fx.Kind

    def sentence(self) -> str:
        verb = "responds with" if self.kind == "action" else "adds"
        return f"{who(self.play.seat)} {verb} {self.play.card}{aim_text(self.play, self.effect)}."


class FightCardRevealed(Happening, frozen=True, tag="card_revealed"):
    reveals = True
    seat: int
    card: str
    stat: Stat
    value: int

    def sentence(self) -> str:
        return f"{who(self.seat)} reveals {self.card}: {self.stat} {self.value}."


class FightRolled(Happening, frozen=True, tag="rolled"):
    seat: int
    kind: fx.RollKind
    die: int
    bonus: int

    def sentence(self) -> str:
        total = f" {'+' if self.bonus > 0 else '−'} {abs(self.bonus)} = {self.die + self.bonus}"
        return f"{who(self.seat)} rolls {self.kind}: {self.die}{total if self.bonus else ''}."


class FightReacted(Happening, frozen=True, tag="reacted"):
    reveals = True
    seat: int
    card: str
    total: int | None
    """The roll now. Null when the card soaked damage."""

    def sentence(self) -> str:
        result = "takes less damage" if self.total is None else f"brings the roll to {self.total}"
        return f"{who(self.seat)} reacts with {self.card} and {result}."


class FightActionResolved(Happening, frozen=True, tag="action_resolved"):
    play: FightPlay
    result: Literal["hit", "miss", "tie", "hidden", "spotted", "fizzled", "cancelled"]
    totals: tuple[int, ...] = ()
    """For a hit or a miss: the attack, then the defense."""
    why: str = ""
    """It fizzled."""

    def sentence(self) -> str:
        name, card = who(self.play.seat), self.play.card
        if self.totals and self.play.target is not None:
            attack, defense = self.totals
            verb = "hits" if self.result == "hit" else "misses"
            tie = ": the defender wins ties" if attack == defense else ""
            return f"{name}’s {card} {verb} {who(self.play.target)}, {attack} against {defense}{tie}."
        return {
            "tie": f"{name}’s {card} is a dead heat: nobody gives way.",
            "hidden": f"{name} is now hidden.",
            "spotted": f"{name} tries to hide and is spotted.",
            "fizzled": f"{name}’s {card} fizzles: {self.why}.",
            "cancelled": f"{name}’s {card} is cancelled.",
        }[self.result]


class FightMoved(Happening, frozen=True, tag="character_moved"):
    seat: int
    start: Square
    to: Square
    how: Literal["moves", "jumps", "slides"]

    def sentence(self) -> str:
        if self.start == self.to:
            return f"{who(self.seat)} does not budge."
        return f"{who(self.seat)} {self.how} from {square_name(self.start)} to {square_name(self.to)}."


class FightLuckChanged(Happening, frozen=True, tag="luck_changed"):
    seat: int
    change: int
    luck: int
    by: int | None = None
    card: str | None = None

    def sentence(self) -> str:
        if self.luck < 0:
            return f"{who(self.seat)} runs out of luck and is out."
        verb = "regains" if self.change > 0 else "loses"
        left = f"{self.luck} left" if self.luck else "none left for the next hit"
        return f"{who(self.seat)} {verb} {abs(self.change)} luck and has {left}."


class FightConditionInflicted(Happening, frozen=True, tag="condition_inflicted"):
    seat: int
    condition: fx.Condition
    stagger: int
    card: str = ""
    """That inflicted it."""

    def sentence(self) -> str:
        name = who(self.seat)
        return {
            "interrupt": f"{self.card} interrupts {name}, who plays no more in this stack.",
            "stagger": f"{self.card} staggers {name} by {self.stagger}.",
            "stun": f"{self.card} stuns {name}.",
            "prone": f"{self.card} knocks {name} prone, and halves their next draw.",
        }[self.condition]


class FightCardsLost(Happening, frozen=True, tag="cards_lost"):
    reveals = True
    seat: int
    cards: tuple[str, ...]

    def sentence(self) -> str:
        return f"{who(self.seat)} has to discard {listed(self.cards)}."


class FightStealthBroken(Happening, frozen=True, tag="stealth_broken"):
    seat: int

    def sentence(self) -> str:
        return f"{who(self.seat)} breaks stealth."


class FightHandShown(Happening, frozen=True, tag="hand_shown"):
    reveals = True
    seat: int
    shown: bool

    def sentence(self) -> str:
        return f"{who(self.seat)} {'shows' if self.shown else 'stops showing'} their hand to their team."


class FightObstacleMet(Happening, frozen=True, tag="obstacle_met"):
    name: str
    stat: Stat
    difficulty: int
    sudden: bool

    def sentence(self) -> str:
        kind = "A sudden obstacle" if self.sudden else "An obstacle"
        return f"{kind}: {self.name}. It calls for {self.stat}, at difficulty {self.difficulty}."


class FightObstacleRolled(Happening, frozen=True, tag="obstacle_rolled"):
    die: int
    total: int

    def sentence(self) -> str:
        return f"The obstacle rolls {self.die}. It takes {self.total} or more to get past."


class FightObstacleFaced(Happening, frozen=True, tag="obstacle_faced"):
    seat: int
    passed: bool

    def sentence(self) -> str:
        return f"{who(self.seat)} {'gets past' if self.passed else 'comes to grief'}."


class FightConceded(Happening, frozen=True, tag="conceded"):
    seat: int

    def sentence(self) -> str:
        return f"{who(self.seat)} gives up and leaves the fight."


class FightEnded(Happening, frozen=True, tag="fight_ended"):
    winner: int | None
    reason: Literal["last_standing", "rounds", "called_off"]

    def sentence(self) -> str:
        if self.winner is not None:
            return f"{TEAMS[self.winner]} is left standing and wins."
        return {
            "last_standing": "Nobody is left standing.",
            "rounds": "The last round is over and both teams stand: a draw.",
            "called_off": "The fight is called off: a draw.",
        }[self.reason]
