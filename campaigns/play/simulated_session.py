"""A game on the rules alone, in which an outside program holds the first seat and bots hold the rest.

The program is sent what a table's socket would send it, so that the same code can play on a server.
"""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, Generic
from uuid import UUID

import msgspec
from msgspec import Struct

from campaigns.kernel import Bot, Dice, Event, Game, Move, Offer, Outcome, Refusal, Scribe
from campaigns.kernel.game import State
from campaigns.kernel.grammar import told_apart
from campaigns.kernel.menus import cut_short_forms
from campaigns.kernel.offers import read_command
from campaigns.kernel.prose import REFERENCE, text_numbers
from campaigns.kernel.reading import read_as, read_json
from campaigns.kernel.table.state import TableResult, offer_id, question_name
from campaigns.play import schemas
from campaigns.play.outside_program import OutsideProgram, ProgramError

SEAT, MEMBER = 0, 1
MOST_IDLE_ANSWERS = 100
# Nothing that the program is sent may differ between two runs, or give away the seed.
EPOCH = datetime.fromtimestamp(0, UTC)
_encode = msgspec.json.Encoder().encode


class Answer(Struct):
    offer: str
    args: dict[str, Any] = {}


class SimulatedSession(Generic[State]):
    def __init__(
        self,
        program: OutsideProgram,
        game: Game[State, Any, Any],
        setup: Any,
        dice: Dice,
        *,
        bots: Sequence[str],
        options: dict[str, Any],
        choices: Sequence[dict[str, Any]] = (),
        players: Mapping[str, Bot] | None = None,
        parent: UUID | None = None,
    ) -> None:
        """`bots` names those of the later seats, from `players` or the game's own."""
        self.program, self.game, self.dice, self.parent = program, game, dice, parent
        self.players, self.options = players or game.bots, options | {"clock": 0, "bot_delay": 0}
        self.id = UUID(int=next(program.sessions))
        self.names = told_apart(["Program", *(bot.title() for bot in bots)])
        self.seats = [
            self._seat(seat, bot, choices[seat] if choices else {}) for seat, bot in enumerate([None, *bots])
        ]
        self.scribe, self.seq, self._idle = Scribe(), 0, 0
        self.events: list[Event] = []
        self._unsent: list[schemas.SessionEvent] = []
        self.take(game.start(setup, dice))

    def _seat(self, seat: int, bot: str | None, choices: dict[str, Any]) -> schemas.SeatSummary:
        return schemas.SeatSummary(
            seat=seat,
            name=self.names[seat],
            user=None if bot else "program",
            bot=bot,
            member=None if bot else MEMBER,
            vacant=False,
            lent_by=None,
            choices=choices,
            chosen=(),
            player=None if bot else self.names[seat],
            character=None,
            portrait=None,
        )

    def take(self, outcome: Outcome[State]) -> None:
        self.state, events = outcome
        self.seq += 1
        self.events += events
        seen = [event for event in events if event.audience == "public" or SEAT in event.audience]
        self._unsent += [self._shown(event, place) for place, event in enumerate(seen)]

    def _shown(self, event: Event, place: int) -> schemas.SessionEvent:
        sentence = event.what.sentence()
        numbers = dict.fromkeys(text_numbers(sentence + _encode(event.what).decode()))
        return schemas.SessionEvent(
            id=f"{self.seq}.{place}",
            seq=self.seq,
            type=event.what.type,
            seat=event.seat,
            audience="public" if event.audience == "public" else list(event.audience),
            withdrawn=False,
            text=sentence,
            data=event.what,
            at=EPOCH,
            texts=[
                schemas.EventText(number, self._text(number), None, False, False, False) for number in numbers
            ],
        )

    def step(self) -> None:
        """One awaited seat answers. Bots go first, as at a table where they have no delay."""
        everyone = self.game.view(self.state, frozenset(range(len(self.seats))))
        waiting = sorted({offer.seat for offer in self.game.offers(everyone) if offer.awaited})
        seat = next((each for each in waiting if each != SEAT), SEAT)
        view = self.game.view(self.state, frozenset([seat]))
        offers = self.game.offers(view)
        if bot := self.seats[seat].bot:
            self._apply(self.players[bot](view, offers, self.dice))
        else:
            self._ask(offers, waiting)

    def _apply(self, move: Move) -> None:
        offer, args = move
        command = read_command(self.game.commands[offer.type], offer.fields, args, self.scribe)
        self.take(self.game.apply(self.state, offer.question, command, self.dice))
        self._idle = 0 if offer.awaited else self._idle + 1

    def _ask(self, offers: Sequence[Offer], waiting: list[int]) -> None:
        by_id = {offer_id(self.seq, question_name(offer)): offer for offer in offers}
        line = self.program.ask(self._update(by_id, waiting))
        quoted = line.decode(errors="replace").strip()[:200]
        said = f"answered {quoted!r} at step {self.seq} of game {self.id.int}."
        try:
            answer = read_as(Answer, read_json(line))
        except Refusal:
            shape = '{"offer": ID, "args": {...}}'
            raise ProgramError(f"{said} An answer is {shape}. Print all else to standard error.") from None
        if answer.offer not in by_id:
            listed = ", ".join(f"{each} ({offer.type})" for each, offer in by_id.items())
            raise ProgramError(f"{said} The open offers were {listed}.")
        try:
            self._apply(Move(by_id[answer.offer], answer.args))
        except Refusal as refusal:
            raise ProgramError(f"{said} {self._read_out(refusal.message)} ({refusal.code})") from None
        if self._idle >= MOST_IDLE_ANSWERS:
            raise ProgramError(
                f"{said} That makes {self._idle} answers in a row to offers that are not awaited."
            )

    def close(self) -> None:
        """Sends the last snapshot, which has a result unless the game was given up."""
        self.program.tell(self._update({}, []))

    def _update(self, offers: Mapping[str, Offer], waiting: list[int]) -> bytes:
        score = self.game.score(self.state) if self.game.over(self.state) else None
        snapshot = schemas.Snapshot(
            id=self.id,
            game=self.game.name,
            status="playing" if offers else "finished",
            seq=self.seq,
            seats=self.seats,
            you=[SEAT],
            waiting_for=waiting,
            deadline=None,
            view=self.game.view(self.state, frozenset([SEAT])),
            result=TableResult(score.winners, score.scores, score.breakdown) if score else None,
            offers=[schemas.OpenOffer.of(each, offer) for each, offer in offers.items()],
            campaign=UUID(int=0),
            number=self.id.int,
            title=self.game.title,
            pace="live",
            options=self.options,
            host=MEMBER,
            me=schemas.Onlooker(MEMBER, "player", is_host=True),
            table=schemas.TableSummary(0, None, False, False, None, [], False),
            parent=self.parent,
            child=None,
        )
        frame = _encode({"type": "update", "snapshot": snapshot, "events": self._unsent})
        self._unsent = []
        return cut_short_forms(self._read_out(frame.decode()).encode())

    def _text(self, number: int) -> str:
        return self.scribe.written[number - 1].words

    def _read_out(self, json: str) -> str:
        def words(found: re.Match[str]) -> str:
            number = int(found[2])
            return _encode(self._text(number) if found[1] == "t" else self.names[number])[1:-1].decode()

        return REFERENCE.sub(words, json)
