"""What an expedition's log can say. All of it is public."""

from typing import Literal

from campaigns.kernel import Happening, who
from campaigns.kernel.grammar import counted, listed
from decks.expedition.rules.state import Ending, StopKind
from decks.rules.cards import Stat


def _names(seats: tuple[int, ...]) -> str:
    return listed(map(who, seats))


class ExpeditionBegan(Happening, frozen=True, tag="expedition_began"):
    stops: int
    boss: str

    def sentence(self) -> str:
        return f"The party sets out. There are {self.stops} stops to go, and the last is {self.boss}."


class ExpeditionVoted(Happening, frozen=True, tag="way_chosen"):
    seat: int
    choice: int
    title: str

    def sentence(self) -> str:
        return f"{who(self.seat)} votes: {self.title}."


class ExpeditionStopReached(Happening, frozen=True, tag="stop_reached"):
    reveals = True
    number: int
    lane: int
    kind: StopKind
    name: str
    text: str
    tied: bool
    resting: tuple[int, ...]
    """Who stays in camp."""

    def sentence(self) -> str:
        parts = ["Nobody can agree, so a coin decides."] * self.tied + [
            f"Stop {self.number}: {self.name}.",
            self.text,
        ]
        if self.resting:
            parts.append(f"{_names(self.resting)} {'stays' if len(self.resting) == 1 else 'stay'} in camp.")
        return " ".join(filter(None, parts))


class ExpeditionFightEnded(Happening, frozen=True, tag="stop_fought"):
    number: int
    kind: StopKind
    name: str
    child_number: int
    outcome: Literal["won", "lost", "called_off"]
    beaten: tuple[int, ...]

    def sentence(self) -> str:
        if self.outcome == "called_off":
            return "The fight is called off, and the party tiptoes back to the fork."
        if self.outcome == "lost":
            return f"The party is beaten at {self.name}."
        if not self.beaten:
            return "The party wins, and everybody is still standing."
        return f"The party wins. Yes, but {_names(self.beaten)} had to be carried out."


class ExpeditionFateMet(Happening, frozen=True, tag="fate_met"):
    reveals = True
    choice: str
    die: int | None
    """For a gamble."""
    text: str
    effect: str

    def sentence(self) -> str:
        return f"{self.choice}{f': the die shows {self.die}' if self.die else ''}. {self.text} {self.effect}"


class ExpeditionObstacleTried(Happening, frozen=True, tag="obstacle_tried"):
    seat: int
    way: str
    stat: Stat
    card: str | None
    """The best of the draw, if any card of it had the stat."""
    die: int
    total: int
    against: int
    passed: bool

    def sentence(self) -> str:
        helped = f"With {self.card}" if self.card else f"With no {self.stat} to hand"
        verdict = "and it works" if self.passed else "and it goes badly"
        totals = f"{self.total} against {self.against}"
        return f"{who(self.seat)} tries “{self.way}”. {helped} it is {totals}, {verdict}."


class ExpeditionCardTaken(Happening, frozen=True, tag="card_taken"):
    seat: int
    card: str
    instead_of: str
    track: str

    def sentence(self) -> str:
        return f"{who(self.seat)} takes {self.card} in place of {self.instead_of}."


class ExpeditionTrackTaken(Happening, frozen=True, tag="track_taken"):
    seat: int
    track: str
    instead_of: str | None
    draw: int

    def sentence(self) -> str:
        if self.instead_of is None:
            return f"{who(self.seat)} gains the track {self.track}, and now draws {self.draw} cards a round."
        return f"{who(self.seat)} gives up the track {self.instead_of} for {self.track}."


class ExpeditionCardImproved(Happening, frozen=True, tag="card_improved"):
    seat: int
    card: str
    into: str

    def sentence(self) -> str:
        return f"{who(self.seat)} turns {self.card} into {self.into}."


class ExpeditionDeclined(Happening, frozen=True, tag="reward_declined"):
    seat: int

    def sentence(self) -> str:
        return f"{who(self.seat)} is fine as they are, thank you."


class ExpeditionWoundsChanged(Happening, frozen=True, tag="wounds_changed"):
    seat: int
    change: int
    wounds: int

    def sentence(self) -> str:
        amount = "a Wound" if abs(self.change) == 1 else counted(abs(self.change), "Wound")
        return f"{who(self.seat)} {'takes' if self.change > 0 else 'is rid of'} {amount}."


class ExpeditionScarred(Happening, frozen=True, tag="scarred"):
    seat: int
    text: str

    def sentence(self) -> str:
        return f"{who(self.seat)} comes home with a scar: {self.text}"


class ExpeditionHeroMoved(Happening, frozen=True, tag="hero_attended"):
    seat: int
    present: bool

    def sentence(self) -> str:
        if self.present:
            return f"{who(self.seat)} catches up, and joins in at the next stop."
        return f"{who(self.seat)} stays in camp, to mind the bags."


class ExpeditionEnded(Happening, frozen=True, tag="expedition_ended"):
    ending: Ending
    reached: int
    stops: int

    def sentence(self) -> str:
        far = f"{self.reached} of {self.stops} stops"
        return {
            "won": "The party comes home in triumph, and will not stop talking about it.",
            "lost": f"The party is carried home after {far}. Everyone keeps what they picked.",
            "turned_back": f"The party turns back after {far}. Everyone keeps what they picked.",
        }[self.ending]
