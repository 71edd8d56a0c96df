"""The step log, on its way out of the server and back in."""

import logging
from collections.abc import Collection
from typing import Any
from uuid import UUID

import jsonpatch
import msgspec
from jsonpointer import JsonPointerException
from msgspec import Raw, Struct
from msgspec.structs import astuple

from campaigns.archive.services.manifest import NewerArchive
from campaigns.archive.services.zip_reader import LINE_BYTES, MB, ArchiveZip
from campaigns.declarations.archive import require
from campaigns.kernel.prose import OPEN
from campaigns.kernel.reading import read_json
from campaigns.kernel.table.draft import UNDO_DEPTH, AnyGame, Position
from campaigns.kernel.table.state import LONGEST_CLOCK, Asked, Table
from campaigns.models import GameSession, Step
from campaigns.play import log
from campaigns.play.adapter import adapters
from campaigns.play.compression import Run, compress, decompress
from campaigns.play.log import NULL
from campaigns.play.patches import PatchOperation, fields_of, patch_between
from campaigns.play.sessions import LONGEST_BOT_DELAY
from campaigns.play.viewing import PUBLIC

logger = logging.getLogger(__name__)
LAST_MOMENT = 7_000_000_000
"""In Unix seconds, late in the next century. Dates beyond year 9999 break Python's own arithmetic."""
MOST_SEATS = 100
MOST_QUOTATIONS = 500
"""In one field. Each is read out as up to 4,000 characters, so a small row could make an enormous page."""
_encode = msgspec.json.Encoder().encode


class ArchivedSnapshot(Struct, forbid_unknown_fields=True):
    format: int
    game_version: int
    table: Raw
    state: Raw = NULL
    view: Raw = NULL


class StepWriter:
    """It is given each session's steps in order. All but the first become a patch to the one before."""

    def __init__(self, games: dict[UUID, str], whole: bool) -> None:
        self.games, self.whole = games, whole
        self.run = Run()
        self.written: dict[str, Raw] = {}

    def rewrite(self, row: dict[str, Any]) -> None:
        self.run = run = decompress(self.run, (row["snapshot"], row["events"]))
        if self.whole:
            snapshot = ArchivedSnapshot(*astuple(msgspec.json.decode(run.snapshot, type=log.Envelope)))
            row["events"] = Raw(run.events)
        else:
            snapshot = _public_snapshot(self.games[row["session"]], run.snapshot)
            row["events"] = [each for each in log.unpack_events(run.events) if PUBLIC.sees(each)]
        before, self.written = self.written, fields_of(_encode(snapshot))
        row["snapshot"] = self.written if row["seq"] == 1 else patch_between(before, self.written)


def _public_snapshot(game: str, packed: bytes) -> ArchivedSnapshot:
    """No state, even of a finished game: whoever can unzip it could read every hand that was ever held."""
    if adapter := adapters().get(game):
        position = log.unpack(adapter.game, packed)
        version, table, view = adapter.game.version, position.table, _public_view(position)
    else:
        stored = msgspec.json.decode(packed, type=log.Envelope)
        version, table, view = stored.game_version, msgspec.json.decode(stored.table, type=Table), None
    return ArchivedSnapshot(log.FORMAT, version, Raw(_encode(_public_table(table))), view=Raw(_encode(view)))


def _public_view(position: Position) -> Any:
    """One game that its rules cannot show must not keep the whole campaign from moving."""
    try:
        return position.view()
    except Exception:
        logger.exception("A step of %s is exported without its view", position.game.name)
        return None


def _public_table(table: Table) -> Table:
    """Built up field by field. The names of open questions, for one, can tell what is in a hand."""
    since = {
        seat: min(a.awaited_step for a in table.awaited() if a.seat == seat) for seat in table.waiting_for()
    }
    return Table(
        seq=table.seq,
        host=table.host,
        phase=table.phase,
        pace=table.pace,
        clock=table.clock,
        bot_delay=table.bot_delay,
        options=table.options,
        seats=table.seats,
        texts=table.texts,
        asked={
            str(seat): Asked("", seat, step, deadline=table.deadline(seat)) for seat, step in since.items()
        },
        arranged=table.arranged,
        paused_at=table.paused_at,
        steered=table.steered,
        imported=table.imported,
        halted=table.halted,
        first_move=table.first_move,
        called_off=table.called_off,
        skips=table.skips,
        result=table.result,
    )


def require_few_quotations(json: bytes, most: int = MOST_QUOTATIONS) -> None:
    require(json.count(f"{OPEN}t".encode()) <= most, f"it quotes more than {most:,} texts")


class StepReader:
    """Checks each session's steps as they arrive, in order, and packs them as the server stores them."""

    def __init__(
        self, sessions: Collection[GameSession], members: Collection[int], archive: ArchiveZip
    ) -> None:
        self.games = {session.pk: adapters()[session.game].game for session in sessions}
        self.reached = dict.fromkeys(self.games, 0)
        self.members, self.whole = {None, *members}, archive.manifest.whole
        self.time_limit = archive.time_limit
        self.session: UUID | None = None
        """That of the row before."""
        self.run, self.snapshot = Run(), b""
        self.parsed: Any = None

    def _whole_snapshot(self, given: bytes, follows: bool) -> bytes:
        if not given.startswith(b"["):
            self.snapshot, self.parsed = given, None
            return given
        require(follows, "its snapshot is a patch, and the row before is not the step before")
        # This refuses `copy`, with which a few bytes could make an enormous state.
        patch = msgspec.to_builtins(msgspec.json.decode(given, type=list[PatchOperation]))
        try:
            self.parsed = jsonpatch.apply_patch(
                self.parsed or msgspec.json.decode(self.snapshot), patch, in_place=True
            )
        except (jsonpatch.JsonPatchException, JsonPointerException):
            raise ValueError("its patch does not fit the step before") from None
        self.snapshot = _encode(self.parsed)
        require(len(self.snapshot) <= LINE_BYTES, f"its snapshot is larger than {LINE_BYTES // MB} MB")
        return self.snapshot

    def rewrite(self, step: Step, snapshot: Raw, events: Raw) -> None:
        self.reached[step.session_id] += 1
        require(step.seq == self.reached[step.session_id], f"step {self.reached[step.session_id]} is missing")
        follows, self.session = self.session == step.session_id, step.session_id
        given = msgspec.json.decode(self._whole_snapshot(bytes(snapshot), follows), type=ArchivedSnapshot)
        game = self.games[step.session_id]
        position = self.time_limit.watch(game, lambda: self._position(game, step.seq, given))
        logged = log.unpack_events(bytes(events))
        for event in logged:
            require(isinstance(read_json(bytes(event.data)), dict), "an event's data must be an object")
            audience = [] if event.audience == "public" else event.audience
            require(len(audience) == len(event.holders), "an event's audience and holders differ")
        require_few_quotations(packed := _encode(logged))
        step.snapshot, self.run = compress(self.run if follows else Run(), log.pack(position), packed)

    def _position(self, game: AnyGame, seq: int, given: ArchivedSnapshot) -> Position:
        envelope = _encode((given.format, given.game_version, given.table, given.state, given.view))
        require(given.game_version >= 1, "its game has no such version")
        try:
            position = log.unpack(game, envelope)
        except log.NewerFormat:
            raise NewerArchive(f"it has a later version of {game.title}") from None
        require(position.table.seq == seq, "its snapshot is that of another step")
        require(self.whole or position.state is None, "a member's archive holds no game states")
        if given.view != NULL and given.game_version == game.version:
            require(position.shown is not None, f"its view is not one of {game.title}")
        _vet_table(position, self.members)
        if position.state is not None:
            require(position.table.phase != "lobby", "a lobby has no game")
            position.shown = None
            position.view()
        everything = position.view(range(len(position.table.seats)))
        require_few_quotations(_encode([position.table, everything]), 20 * MOST_QUOTATIONS)
        return position


def _vet_table(position: Position, members: Collection[int | None]) -> None:
    table = position.table
    seats = range(len(table.seats))
    require(len(seats) <= MOST_SEATS, "it has too many seats")
    named = [table.host, *(each for seat in table.seats for each in (seat.member, seat.lender, *seat.past))]
    require(all(each in members for each in named), "it names someone who is not a member")
    require(all(not seat.vacant or seat.past for seat in table.seats), "a seat has never been held")
    require(
        all(asked.seat in seats for asked in table.asked.values()), "it waits for a seat that is not there"
    )
    in_child = [here for here, _ in table.child.pairs()] if table.child else []
    require(all(seat in seats for seat in in_child), "its child session has a seat that it lacks")
    times = [
        table.paused_at,
        *(at for each in table.asked.values() for at in (each.awaited_at, each.deadline)),
    ]
    require(all(0 <= (at or 0) <= LAST_MOMENT for at in times), "it has an impossible time")
    require(0 <= table.clock <= LONGEST_CLOCK, "it has an impossible clock")
    require(0 <= table.bot_delay <= LONGEST_BOT_DELAY, "it has an impossible delay for bots")
    require(len(table.undo_points) <= UNDO_DEPTH, f"it could undo more than {UNDO_DEPTH} moves")
    points = [*table.undo_points, *([table.undo.point] if table.undo else [])]
    earlier = [table.game_seq, table.arranged, *(seq for each in points for seq in (each.seq, each.prior))]
    require(all(0 <= seq <= table.seq for seq in earlier), "it refers to a step that is yet to come")
    require(0 <= table.texts < 10**8, "it counts an impossible number of texts")
    if result := table.result:
        fits = len(result.scores) == len(result.breakdown) == len(seats) and {*result.winners} <= {*seats}
        require(fits and table.phase == "finished", "its result does not fit its table")
    read_json(_encode([table.options, *(seat.choices for seat in table.seats)]))
