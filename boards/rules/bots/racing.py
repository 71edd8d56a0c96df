"""Choosing a path: score if possible, capture when it pays, and otherwise gain ground."""

from collections.abc import Callable
from functools import lru_cache, partial

from boards.rules import law
from boards.rules.bots.temperament import Temperament
from boards.rules.hexes import COORDINATES, FIELD, TO_GO, Hex, apart, distances
from boards.rules.language import ForbidClause, NoteEffect, OnClause
from boards.rules.paths import triggers_on_entry, uneventful
from boards.rules.state import BoardPosition, owner_of
from boards.rules.steps import Referee, Step, stall_bars_capture
from campaigns.kernel import Dice

CROSSING = 9
_UNREACHABLE = 99
_WELCOME = ("more_moves", "gain_point", "reset_assassins")

Route = list[Step]


def harmful(effects: tuple[NoteEffect, ...]) -> bool:
    return any(effect.who.kind == "actor" and effect.kind not in _WELCOME for effect in effects)


@lru_cache(maxsize=256)
def _distances(area: int, blocked: frozenset[Hex]) -> dict[Hex, int]:
    return distances(area, blocked)


def _map(position: BoardPosition) -> dict[Hex, int]:
    """Moves to the goal, going round walls, traps and the zones that notes make unwise."""
    seat = position.turn.seat
    area = position.players[seat].area
    blocked = {at for at, fixture in position.fixtures.items() if fixture.kind in ("wall", "trap")}
    for note in position.notes:
        for clause in note.rule.clauses:
            if (isinstance(clause, OnClause) and harmful(clause.effects)) or (
                isinstance(clause, ForbidClause) and law.binds(position, clause.who, note, seat)
            ):
                zone = clause.zone
                if zone and zone.kind in ("centre", "hexes"):
                    blocked.update(at for at in COORDINATES if law.in_zone(position, zone, at, seat, None))
    return _distances(area, frozenset(blocked)) if blocked else TO_GO[area]


class Racer:
    def __init__(self, position: BoardPosition, temperament: Temperament, dice: Dice) -> None:
        self.position = position
        self.temperament = temperament
        self.dice = dice
        self.referee = Referee(position)
        self.seat = position.turn.seat
        self.left = position.turn.left
        self.to_go = _map(position)
        # A piece that returns from reserve changes the board under a path, so then go a hex at a time.
        self.reserves = any(player.reserve for player in position.players)
        pieces = [at for at in position.players[self.seat].pieces if at]
        self.runners = sorted(dice.shuffled(pieces), key=self.distance)

    def distance(self, at: Hex) -> int:
        return self.to_go.get(at, _UNREACHABLE)

    def landing(self, at: Hex) -> int:
        fixture = self.position.fixtures.get(at)
        return self.distance(fixture.to if fixture and fixture.to else at)

    def unwise(self, step: Step) -> bool:
        if step.takes is not None and owner_of(step.takes) == self.seat:
            return True
        if not self.position.notes:
            return False
        fixture = self.position.fixtures.get(step.end)
        if step.breaks or (fixture and fixture.kind == "trap" and owner_of(step.piece) is not None):
            return True
        return any(harmful(clause.effects) for clause in triggers_on_entry(self.position, step))

    def walk(self, start: Hex, remaining: Callable[[Hex], int], until: int = 0) -> Route:
        """Head downhill on `remaining`, stepping aside for what is in the way, as far as the moves allow."""
        referee, at, seen = self.referee, start, {start}
        route: Route = []
        while len(route) < self.left and (here := remaining(at)) > until:
            ends = referee.ends(at)
            first = self.dice.below(len(ends))
            for end in sorted(ends[first:] + ends[:first], key=remaining):
                if remaining(end) > here:
                    return route
                if (
                    end not in seen
                    and isinstance(step := referee.judge(at, end), Step)
                    and not self.unwise(step)
                ):
                    break
            else:
                return route
            route.append(step)
            if self.reserves or not uneventful(self.position, step):
                break
            referee, at = referee.after(step), end
            seen.add(at)
        return route

    def towards(self, start: Hex, goal: Hex) -> Route:
        route = self.walk(start, lambda at: apart(at, goal))
        return route if route and route[-1].end == goal else []

    def scoring(self) -> Route:
        reach = self.left * (3 if self.referee.strides else 1)
        for start in self.runners[:3]:
            if self.distance(start) <= reach or self.position.fixtures:
                route = self.walk(start, self.landing)
                if route and (route[-1].scores or self.landing(route[-1].end) <= self.left - len(route)):
                    return route
        return []

    def treasure(self) -> Route:
        tokens = [at for at, fixture in self.position.fixtures.items() if fixture.kind == "token"]
        pairs = sorted((apart(start, at), start, at) for start in self.runners for at in tokens)
        return self.towards(*pairs[0][1:]) if pairs and pairs[0][0] <= self.left else []

    def prey(self) -> list[tuple[float, Hex]]:
        """Rivals' pieces on the field, and what capturing each is worth: far more if it would win."""
        found = []
        for seat, player in enumerate(self.position.players):
            if seat != self.seat:
                needs = law.target(self.position, seat) - player.points
                for at in (at for at in player.pieces if at and at in FIELD):
                    ground = CROSSING + 1 - TO_GO[player.area][at]
                    urgency = 4 if needs == 1 and ground > 1 else 1 + player.points / 4
                    found.append((ground * urgency * self.temperament.spite, at))
        return found

    def capture(self) -> tuple[float, Route]:
        """The best capture, and what it gains over the moves that it costs."""
        if stall_bars_capture(self.position):
            return 0, []
        hunters = self.dice.shuffled(self.position.assassins)
        if "take_piece" in self.referee.abilities:
            hunters += self.runners
        chances = []
        for worth, at in self.prey():
            start = min(hunters, key=partial(apart, at))
            cost = apart(start, at)
            if cost <= self.left and cost < worth:
                chances.append((worth - cost, start, at))
        # Shuffled, or equal chances would always fall on the same seats.
        for gain, start, at in sorted(self.dice.shuffled(chances), key=lambda chance: -chance[0])[:3]:
            if route := self.towards(start, at):
                return gain, route
        return 0, []

    def advance(self) -> Route:
        for until in (self.temperament.perch, 0):
            for start in self.runners:
                route = self.walk(start, self.landing, until)
                if route and self.landing(route[-1].end) < self.distance(start):
                    return route
        return []

    def anything(self) -> Route:
        steps = self.dice.shuffled(self.referee.steps())
        return [min(steps, key=lambda step: (self.unwise(step), owner_of(step.piece) is not None))]

    def choose(self) -> Route:
        scoring = self.scoring()
        player = self.position.players[self.seat]
        if scoring and player.points + 1 >= law.target(self.position, self.seat):
            return scoring
        gain, capture = self.capture()
        if scoring and (gain < CROSSING or len(scoring) + len(capture) <= self.left):
            return scoring
        return self.treasure() or capture or self.advance() or self.anything()
