"""Which single moves are legal, and why the others are not."""

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from boards.rules import law
from boards.rules.hexes import AREA_OF, FIELD, LINES, NEIGHBOURS, PIECES, RAYS, TO_GO, Hex, goal_of, shown
from boards.rules.language import Ability, Act, ForbidClause, Parameter, PermitClause, SetClause
from boards.rules.law import Scene
from boards.rules.state import ASSASSINS, BoardNote, BoardPosition, owner_of
from campaigns.kernel import Refusal, who

_PERMITS_AN_ACT: dict[Ability, Act] = {
    "take_piece": "capture",
    "take_assassin": "capture",
    "move_rival": "move",
    "enter_areas": "enter",
    "assassin_enters_areas": "enter",
}
_ACTS: dict[Act, str] = {
    "move": "moving that piece",
    "enter": "entering that zone",
    "backwards": "moving backwards",
    "capture": "that capture",
    "score": "scoring",
}
_LIMITS: dict[Parameter, str] = {
    "moves_per_piece": "That piece has had all its moves this turn",
    "assassin_moves": "You have no assassin moves left this turn",
    "captures_per_turn": "You have no captures left this turn",
}


class Step(NamedTuple):
    piece: int
    start: Hex
    end: Hex
    scores: bool = False
    takes: int | None = None
    pushes_to: Hex | None = None
    breaks: tuple[int, ...] = ()
    """The notes whose soft bans it breaks."""


class Barred(NamedTuple):
    """Why not. Listing the moves meets many of these, so none is worded until it is raised."""

    code: str
    reason: str
    note: BoardNote | None = None

    def refusal(self, start: Hex, end: Hex) -> Refusal:
        reason = self.reason.format(
            start=shown(start), end=shown(end), note=self.note.name if self.note else ""
        )
        wording = " ".join(self.note.wording) if self.note else ""
        return Refusal(self.code, f"{reason} {wording}".strip())


_TOO_FAR = Barred("too_far", "One move does not take a piece from {start} to {end}.")
_OCCUPIED = Barred("occupied", "{end} is occupied, and pieces never share a hex.")
_NO_AREAS = Barred("closed_area", "{end} is in a start area, which assassins never enter.")
_THIRD_PARTY = Barred("closed_area", "{end} is in an area that is neither that piece's start nor its goal.")
_OWNERS_POINT = Barred("closed_area", "Only its owner may take a piece into its goal.")
_TRUCE = Barred("stall_rule", "The stall rule allows no captures until someone scores.")
_ONE_CAPTURE = Barred("stall_rule", "The stall rule allows one capture a turn, and you have made it.")


def stall_bars_capture(position: BoardPosition) -> Barred | None:
    if position.stall.truce:
        return _TRUCE
    return _ONE_CAPTURE if position.stall.one_capture and position.turn.captures else None


class Referee:
    """Judges the moves of whoever has the turn, in one position."""

    def __init__(self, position: BoardPosition) -> None:
        self.position = position
        self.seat = position.turn.seat
        self.occupants = position.occupants()
        self.permits: list[tuple[BoardNote, PermitClause]] = []
        self.bans: list[tuple[BoardNote, ForbidClause]] = []
        self.settings: set[Parameter] = set()
        for note in reversed(position.notes):
            for clause in reversed(note.rule.clauses):
                if isinstance(clause, SetClause):
                    if clause.parameter in _LIMITS or clause.parameter == "step_length":
                        self.settings.add(clause.parameter)
                elif isinstance(clause, PermitClause) and law.binds(position, clause.who, note, self.seat):
                    self.permits.append((note, clause))
                elif isinstance(clause, ForbidClause) and law.binds(position, clause.who, note, self.seat):
                    self.bans.append((note, clause))
        self.abilities = {clause.ability for _, clause in self.permits}
        self.strides = "jump" in self.abilities or "step_length" in self.settings

    def after(self, step: Step) -> "Referee":
        """The referee of the next move, supposing that this one did nothing but shift a piece."""
        later = copy(self)
        position = later.position = self.position.fork()
        position.put(step.piece, step.end)
        position.turn.steps += (f"{step.start}>{step.end}",)
        position.turn.movers += (step.piece,)
        later.occupants = {**self.occupants, step.end: step.piece}
        del later.occupants[step.start]
        return later

    def steps(self) -> Iterator[Step]:
        rivals = "move_rival" in self.abilities
        for start, piece in self.occupants.items():
            if rivals or piece >= ASSASSINS or piece // PIECES == self.seat:
                yield from self.steps_from(start)

    def ends(self, start: Hex) -> tuple[Hex, ...]:
        """The hexes that are worth judging."""
        return tuple(LINES[start]) if self.strides else NEIGHBOURS[start]

    def steps_from(self, start: Hex) -> Iterator[Step]:
        for end in self.ends(start):
            if isinstance(step := self.judge(start, end), Step):
                yield step

    def movable(self, start: Hex) -> int:
        """The piece on a hex, if it is one that the player may move at all."""
        if (piece := self.occupants.get(start)) is None:
            raise Refusal("no_piece", f"There is no piece on {shown(start)}.")
        owner = owner_of(piece)
        if owner is not None and owner != self.seat and "move_rival" not in self.abilities:
            raise Refusal("not_your_piece", f"The piece on {shown(start)} belongs to {who(owner)}.")
        return piece

    def judge(self, start: Hex, end: Hex) -> Step | Barred:
        piece = self.occupants[start]
        owner = owner_of(piece)
        # For each act that needed a permit, the note that gave it: older bans on that act give way.
        leave: dict[Act, int] = {}
        if owner is not None and owner != self.seat and not self._may("move_rival", piece, start, leave):
            return Barred("not_your_piece", "No note lets you move the piece on {start} now.")
        if end not in NEIGHBOURS[start] and not self._reaches(piece, start, end):
            return _TOO_FAR
        scores = False
        if (area := AREA_OF.get(end)) is not None:
            home = None if owner is None else self.position.players[owner].area
            if home is not None and area == goal_of(home):
                if owner != self.seat:
                    return _OWNERS_POINT
                scores = True
            elif area != home and area != AREA_OF.get(start):
                ability: Ability = "assassin_enters_areas" if home is None else "enter_areas"
                if not self._may(ability, piece, start, leave):
                    return _NO_AREAS if home is None else _THIRD_PARTY
        if (fixture := self.position.fixtures.get(end)) and fixture.kind == "wall":
            return Barred("wall", "{end} is a wall, by {note}.", self.position.note(fixture.note))
        step: Step | Barred = Step(piece, start, end, scores)
        if not scores and end in self.occupants:
            step = self._meet(piece, start, end, leave)
        if isinstance(step, Step) and (self.settings or self.bans):
            return self._limit(step) or self._ban(step, leave)
        return step

    def _may(
        self, ability: Ability, piece: int, start: Hex, leave: dict[Act, int], taken: int | None = None
    ) -> bool:
        if ability in self.abilities:
            scene = Scene(self.seat, piece, start, taken)
            for note, clause in self.permits:
                if clause.ability == ability and law.hold(self.position, clause.conditions, note, scene):
                    if ability in _PERMITS_AN_ACT:
                        leave[_PERMITS_AN_ACT[ability]] = note.number
                    return True
        return False

    def _reaches(self, piece: int, start: Hex, end: Hex) -> bool:
        if not self.strides or end not in LINES[start]:
            return False
        ray = LINES[start][end]
        between = ray[: ray.index(end)]
        if between[0] in self.occupants:
            return len(between) == 1 and self._may("jump", piece, start, {})
        if "step_length" not in self.settings:
            return False
        passable = (None, AREA_OF.get(start))
        return (
            all(
                at not in self.occupants and at not in self.position.fixtures and AREA_OF.get(at) in passable
                for at in between
            )
            and len(between) < law.setting(self.position, "step_length", Scene(self.seat, piece, start)).value
        )

    def _meet(self, piece: int, start: Hex, end: Hex, leave: dict[Act, int]) -> Step | Barred:
        other = self.occupants[end]
        mine, theirs = law.kind_of(piece, self.seat), law.kind_of(other, self.seat)
        if mine == "assassin":
            takes = theirs != "assassin"
        else:
            ability: Ability = "take_assassin" if theirs == "assassin" else "take_piece"
            takes = mine == "own" and theirs != "own" and self._may(ability, piece, start, leave, other)
        if takes:
            if (fixture := self.position.fixtures.get(end)) and fixture.kind == "shelter":
                note = self.position.note(fixture.note)
                return Barred("shelter", "{end} is a shelter, by {note}.", note)
            return stall_bars_capture(self.position) or Step(piece, start, end, takes=other)
        if mine != "assassin" and self._may("push", piece, start, leave):
            beyond = next((ray[1] for ray in RAYS[start] if ray[0] == end and len(ray) > 1), None)
            if beyond in FIELD and beyond not in self.occupants and beyond not in self.position.fixtures:
                return Step(piece, start, end, pushes_to=beyond)
        return _OCCUPIED

    def _limit(self, step: Step) -> Barred | None:
        turn = self.position.turn
        for parameter, reason in _LIMITS.items():
            if parameter not in self.settings:
                continue
            if parameter == "moves_per_piece":
                used = turn.movers.count(step.piece)
            elif parameter == "assassin_moves" and step.piece >= ASSASSINS:
                used = sum(piece >= ASSASSINS for piece in turn.movers)
            elif parameter == "captures_per_turn" and step.takes is not None:
                used = turn.captures
            else:
                continue
            most, note = law.setting(
                self.position, parameter, Scene(self.seat, step.piece, step.start, step.takes)
            )
            if note and used >= most:
                return Barred("forbidden_by_note", reason + ", by {note}.", note)
        return None

    def _ban(self, step: Step, leave: dict[Act, int]) -> Step | Barred:
        settled: set[Act] = set()
        breaks: tuple[int, ...] = ()
        for note, ban in self.bans:
            if ban.act in settled or leave.get(ban.act, 0) > note.number or not self._does(step, ban):
                continue
            scene = Scene(self.seat, step.piece, step.start, step.takes)
            if law.hold(self.position, ban.conditions, note, scene):
                if not ban.soft:
                    return Barred(
                        "forbidden_by_note", f"That is refused: {{note}} forbids {_ACTS[ban.act]}.", note
                    )
                settled.add(ban.act)
                if note.number not in breaks:
                    breaks += (note.number,)
        return step._replace(breaks=breaks) if breaks else step

    def _does(self, step: Step, ban: ForbidClause) -> bool:
        if ban.piece and ban.piece != law.kind_of(step.piece, self.seat):
            return False
        match ban.act:
            case "move":
                return True
            case "capture":
                return step.takes is not None
            case "score":
                return step.scores
            case "enter":
                assert ban.zone
                return law.enters(self.position, ban.zone, step.start, step.end, self.seat, step.piece)
            case "backwards":
                if (owner := owner_of(step.piece)) is None:
                    return False
                to_go = TO_GO[self.position.players[owner].area]
                return to_go[step.end] > to_go[step.start]
