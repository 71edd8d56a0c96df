"""What the log says. All of it is public: the one secret, a ballot, is told only once it is counted."""

import re
from typing import ClassVar, Literal

from boards.rules.hexes import Hex
from boards.rules.language import EffectKind, NotePunishment, NoteRule
from boards.rules.state import Ending, MotionKind
from campaigns.kernel import Happening, Tally, Text, who
from campaigns.kernel.grammar import capital, counted, listed

_HEX = r"\(-?\d,-?\d\)"
_HEXES = re.compile(rf"{_HEX}(?:(?:,|,? and|,? or) {_HEX})*")


def _without_coordinates(words: str) -> str:
    """The board shows where things are, and an event's data has it for programs."""

    def chosen(hexes: re.Match[str]) -> str:
        count = hexes[0].count("(")
        return "a chosen hex" if count == 1 else f"{'any of ' * (' or ' in hexes[0])}{count} chosen hexes"

    return _HEXES.sub(chosen, words)


def _piece(owner: int | None) -> str:
    return "an assassin" if owner is None else f"{who(owner)}'s piece"


class RaceBegan(Happening, frozen=True, tag="race_began"):
    """`rolls` holds each round of rolling, as seat and die."""

    first: int
    rolls: tuple[dict[int, int], ...]

    def sentence(self) -> str:
        rounds = (", ".join(f"{die} for {who(seat)}" for seat, die in each.items()) for each in self.rolls)
        return f"The dice show {'; then '.join(rounds)}. {who(self.first)} goes first."


class BoardTurnBegan(Happening, frozen=True, tag="board_turn_began"):
    seat: int
    round: int
    moves: int

    def sentence(self) -> str:
        return f"Round {self.round}: {who(self.seat)} has {counted(self.moves, 'move')}."


class BoardTurnCut(Happening, frozen=True, tag="board_turn_cut"):
    seat: int
    why: Literal["stuck", "silent", "skipped", "spared"]

    def sentence(self) -> str:
        return {
            "stuck": f"{who(self.seat)} has no legal move, so the turn ends.",
            "silent": f"{who(self.seat)}'s turn ends with moves unplayed.",
            "skipped": f"{who(self.seat)} loses this turn.",
            "spared": f"{who(self.seat)} plays after all: nobody is skipped twice running.",
        }[self.why]


class PieceMoved(Happening, frozen=True, tag="piece_moved"):
    """`owner` is null for an assassin. `to_go` is a piece's distance from its goal, on an empty board."""

    seat: int
    owner: int | None
    piece: int
    path: tuple[Hex, ...]
    to_go: int | None = None

    def sentence(self) -> str:
        piece = "a piece" if self.owner == self.seat else _piece(self.owner)
        to_go = f", with {self.to_go} to go" if self.to_go else ""
        return f"{who(self.seat)} moves {piece} {counted(len(self.path) - 1, 'step')}{to_go}."


class PieceDisplaced(Happening, frozen=True, tag="piece_displaced"):
    """`to` is null when the piece waits in reserve."""

    owner: int | None
    piece: int
    at: Hex | None
    to: Hex | None
    why: Literal["captured", "pushed", "portal", "trap", "nay", "effect", "reserve"]

    def sentence(self) -> str:
        piece = capital(_piece(self.owner))
        back = "back to the centre" if self.owner is None else "home" if self.to else "into the reserve"
        return {
            "captured": f"{piece} is captured and goes {back}.",
            "pushed": f"{piece} is pushed aside.",
            "portal": f"{piece} drops through a portal and comes out of its twin.",
            "trap": f"{piece} falls into a trap and goes {back}.",
            "nay": f"{piece} pays for a Nay and goes {back}.",
            "effect": f"{piece} goes {back}.",
            "reserve": f"{piece} returns to the board.",
        }[self.why]


class TokenPickedUp(Happening, frozen=True, tag="token_picked_up"):
    seat: int
    at: Hex

    def sentence(self) -> str:
        return f"{who(self.seat)} picks up a token."


class PointScored(Happening, frozen=True, tag="point_scored"):
    seat: int
    points: int

    def sentence(self) -> str:
        return f"{who(self.seat)} scores, and has {counted(self.points, 'point')}."


class NoteTriggered(Happening, frozen=True, tag="note_triggered"):
    """A note's trigger was met, or its die was rolled in vain."""

    note: int
    text: Text
    seat: int
    dice: tuple[int, ...]
    fired: bool

    def sentence(self) -> str:
        name = f"note {self.note} (“{self.text}”)"
        if not self.dice:
            return f"{who(self.seat)} sets off {name}."
        rolled = f"{who(self.seat)} rolls {listed([str(die) for die in self.dice])} for {name}"
        return f"{rolled}, and sets it off." if self.fired else f"{rolled}: nothing happens."


class BoardEffectApplied(Happening, frozen=True, tag="board_effect_applied"):
    kind: EffectKind
    seat: int | None
    wording: str

    def sentence(self) -> str:
        return f"{capital(self.wording)}."


class BoardEffectMissed(Happening, frozen=True, tag="board_effect_missed"):
    """An effect that changed nothing."""

    kind: EffectKind
    seat: int | None
    reason: str

    def sentence(self) -> str:
        return f"Nothing happens: {self.reason}."


class StallRuleApplied(Happening, frozen=True, tag="stall_rule_applied"):
    stage: Literal["one_capture", "truce"]

    def sentence(self) -> str:
        if self.stage == "truce":
            return "Stall rule: after four scoreless rounds, there are no captures until someone scores."
        return "Stall rule: after two scoreless rounds, it is one capture a turn for the rest of the game."


class ProposalForgone(Happening, frozen=True, tag="proposal_forgone"):
    seat: int
    why: Literal["declined", "lost", "no_room"]

    def sentence(self) -> str:
        return {
            "declined": f"{who(self.seat)} proposes nothing.",
            "lost": f"{who(self.seat)} has lost this proposal.",
            "no_room": f"{who(self.seat)} cannot propose: the board is full of notes, and none can go.",
        }[self.why]


class NoteProposed(Happening, frozen=True, tag="note_proposed"):
    motion: int
    rewrites: int
    author: int
    rule: NoteRule
    wording: tuple[str, ...]

    def sentence(self) -> str:
        verb = "rewrites the proposal, so all vote afresh:" if self.rewrites else "proposes"
        terms = _without_coordinates(" ".join(self.wording))
        return f"{who(self.author)} {verb} “{self.rule.text}”, on these terms: {terms}"


class NoteBroken(Happening, frozen=True, tag="note_broken"):
    """`motion` is the punishment case that hears it. With no `accuser`, the server saw it."""

    motion: int
    note: int
    text: Text
    offender: int
    accuser: int | None

    def sentence(self) -> str:
        name = f"note {self.note} (“{self.text}”)"
        if self.accuser is None:
            return f"{who(self.offender)} breaks {name}."
        return f"{who(self.accuser)} accuses {who(self.offender)} of breaking {name}."


class PunishmentProposed(Happening, frozen=True, tag="punishment_proposed"):
    motion: int
    rewrites: int
    author: int
    note: int
    text: Text
    offender: int
    punishment: NotePunishment
    wording: str

    def sentence(self) -> str:
        verb = "rewrites the punishment, so all vote afresh" if self.rewrites else "asks for a punishment"
        return f"{who(self.author)} {verb}: {self.wording}."


class ClearCalled(Happening, frozen=True, tag="clear_called"):
    motion: int
    seat: int

    def sentence(self) -> str:
        return f"{who(self.seat)} calls for a Clear."


class BoardBallotCast(Happening, frozen=True, tag="board_ballot_cast"):
    """A `silent` seat did not vote, and counts as Absent."""

    motion: int
    seat: int
    silent: bool = False

    def sentence(self) -> str:
        return f"{who(self.seat)} casts no ballot." if self.silent else f"{who(self.seat)}'s ballot is in."


class BoardVoteClosed(Happening, frozen=True, tag="board_vote_closed"):
    reveals: ClassVar[bool] = True

    motion: int
    kind: MotionKind
    tally: Tally
    stakes: dict[int, tuple[Hex, ...]]

    def sentence(self) -> str:
        tally = self.tally
        sides = (("Yea", tally.yea), ("Nay", tally.nay))
        names = "".join(
            f" {side}: {listed([who(each) for each in seats])}." for side, seats in sides if seats
        )
        kind = "Clear" if self.kind == "clear" else self.kind
        return f"The {kind} {'passes' if tally.passed else 'fails'}: {tally.summary()}.{names}"


class NotePosted(Happening, frozen=True, tag="note_posted"):
    """With no `motion`, it is a note that the campaign adopted."""

    motion: int | None
    note: int
    text: Text

    def sentence(self) -> str:
        origin = ", which the campaign adopted," if self.motion is None else ""
        return f"“{self.text}”{origin} goes up as note {self.note}."


class NoteVoided(Happening, frozen=True, tag="note_voided"):
    motion: int | None
    text: Text
    reason: str

    def sentence(self) -> str:
        return f"“{self.text}” cannot take effect. {capital(_without_coordinates(self.reason))}"


class NoteRemoved(Happening, frozen=True, tag="note_removed"):
    note: int
    text: Text
    why: Literal["repealed", "expired"]

    def sentence(self) -> str:
        return f"Note {self.note} (“{self.text}”) {'is repealed' if self.why == 'repealed' else 'expires'}."


class BoardCleared(Happening, frozen=True, tag="board_cleared"):
    forced: bool

    def sentence(self) -> str:
        cause = "Six scoreless rounds force a Clear" if self.forced else "The board is cleared"
        return f"{cause}: all notes, their punishments and all unusual pieces go."


class RaceEnded(Happening, frozen=True, tag="race_ended"):
    winners: tuple[int, ...]
    ending: Ending
    tie_break: str | None = None

    def sentence(self) -> str:
        cause = {"points": "", "rounds": "Round 50 is over. ", "host": "The host ends the race. "}[
            self.ending
        ]
        verb = "wins" if len(self.winners) == 1 else "share the win"
        tie_break = f"{self.tie_break} " if self.tie_break else ""
        return f"{cause}{tie_break}{listed([who(seat) for seat in self.winners])} {verb}."
