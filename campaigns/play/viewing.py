"""The one way out. Pages, REST, sockets, exports, mail and webhooks all show a session through here."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from campaigns.kernel import Malformed
from campaigns.kernel.table.actions import Action
from campaigns.kernel.table.draft import Position
from campaigns.kernel.table.menu import ACTIONS, LASTING, PASSING, menu
from campaigns.kernel.table.pacing import skippable, votes_to_skip
from campaigns.kernel.table.state import Table, Who
from campaigns.kernel.table.undo import consent_needed
from campaigns.models import GameSession, Member
from campaigns.play import children, log, schemas, store
from campaigns.play.patches import Document, fields_of
from campaigns.play.roster import roster_of
from campaigns.play.sessions import require_seat, who_is
from campaigns.play.snapshot_parts import SnapshotParts
from campaigns.play.store import moment
from campaigns.play.wording import numbers_in
from campaigns.play.world import SessionWorld

_encode = msgspec.json.Encoder().encode


class Viewer(NamedTuple):
    who: Who | None = None
    """None for the public view, which is what a spectator sees."""
    only_seat: int | None = None
    acts: bool = True
    """Whether to list offers."""

    def seats(self, table: Table) -> list[int]:
        held = table.seats_of(self.who.member) if self.who else []
        return held if self.only_seat is None else [seat for seat in held if seat == self.only_seat]

    def sees(self, event: log.LoggedEvent) -> bool:
        """A private event is for whoever held the seat then."""
        return event.audience == "public" or any(
            self.who and holder == self.who.member and self.only_seat in (None, seat)
            for seat, holder in zip(event.audience, event.holders, strict=True)
        )


PUBLIC = Viewer()


def read_number(query: Mapping[str, Any], name: str) -> int | None:
    if (value := query.get(name)) is None:
        return None
    if not (value.isascii() and value.isdigit() and len(value) <= 9):
        raise Malformed(f"`{name}` must be a whole number, 0 or more.")
    return int(value)


def viewer_for(session: GameSession, member: Member, query: Mapping[str, Any], acts: bool = True) -> Viewer:
    """What a member may see, narrowed by `?seat=N` or `?as=public`."""
    if query.get("as") not in (None, "public"):
        raise Malformed("`as` can only be `public`.")
    if query.get("as"):
        return PUBLIC
    if (seat := read_number(query, "seat")) is not None:
        require_seat(store.position_at(session, session.seq).table, member, seat)
    return Viewer(who_is(member), seat, acts)


class SnapshotCache:
    """The parts of a snapshot that a game's own steps leave alone, ready to send.

    Whoever keeps it between windows must renew it when the campaign's members or characters may have changed.
    """

    def __init__(self, session: GameSession, earlier: "SnapshotCache | None" = None) -> None:
        self.roster = roster_of(session.campaign_id)
        same_names = earlier and earlier.roster == self.roster
        self.parts: SnapshotParts = (
            earlier.parts if earlier and same_names else SnapshotParts(session.pk, self.roster)
        )
        self.arranged = 0
        self.seats = Raw()
        self.child: UUID | None = None
        self.menus: dict[Viewer, dict[str, Document]] = {}


class Window:
    """Shows one session, as JSON. It lives for one request, or for one round of frames."""

    def __init__(self, session: GameSession, snapshot_cache: SnapshotCache | None = None) -> None:
        self.session = session
        self.snapshot_cache = snapshot_cache or SnapshotCache(session)
        self.world = SessionWorld(session, self.snapshot_cache.roster)
        self.parts = self.snapshot_cache.parts
        self.wording = self.parts.wording
        self._snapshots: dict[int, dict[str, Raw]] = {}
        self._events: dict[tuple[str, ...], Raw] = {}
        self._lobbies: dict[int, Raw] = {}

    def latest(self, viewer: Viewer) -> Raw:
        return self.snapshot(store.position_at(self.session, self.session.seq), viewer)

    def past(self, seq: int, viewer: Viewer) -> Raw:
        return self.snapshot(store.position_at(self.session, seq), viewer._replace(acts=False))

    def snapshot(self, position: Position, viewer: Viewer) -> Raw:
        return Raw(_encode(self.snapshot_in_parts(position, viewer)))

    def snapshot_in_parts(
        self, position: Position, viewer: Viewer, latest: Position | None = None
    ) -> Document:
        """With `latest`, offers that have closed by then are left out."""
        table, who = position.table, viewer.who
        self.parts.turn_to(table)
        you = viewer.seats(table)
        offers = self._offers(position, viewer, you)
        me = schemas.Onlooker(who.member, who.role, table.hosted_by(who)) if who else None
        own: dict[str, Document] = {
            "you": Raw(_encode(you)),
            "view": self.parts.view(position.view(you)),
            "me": Raw(_encode(me)),
        }
        if table.phase == "lobby" and viewer.acts:
            own["table"] = self._lobby(table)
        if latest is not None and latest is not position:
            still_open = (
                {asked.id for asked in latest.table.asked.values()} if latest.table.running else set()
            )
            still_open |= {each.id for each in menu(latest, who, self.world)} if who else set()
            offers = {each: offer for each, offer in offers.items() if each in still_open}
        own["offers"] = list(offers.values())
        return self._common(table) | own

    def _lobby(self, table: Table) -> Raw:
        if table.seq not in self._lobbies:
            problems = tuple(self.world.lobby_problems(table))
            self._lobbies[table.seq] = self.parts.ready(replace(_summary(table), problems=problems))
        return self._lobbies[table.seq]

    def _common(self, table: Table) -> dict[str, Raw]:
        """What every viewer gets alike."""
        if table.seq not in self._snapshots:
            session, kept = self.session, self._cached_parts(table)
            snapshot = schemas.Snapshot(
                id=session.pk,
                game=session.game,
                status=table.status,
                seq=table.seq,
                seats=[],
                you=[],
                waiting_for=table.waiting_for(),
                deadline=moment(table.deadline()),
                view=None,
                result=table.result,
                offers=[],
                campaign=session.campaign_id,
                number=session.number,
                title=str(session),
                pace=table.pace,
                options={**table.options, "clock": table.clock, "bot_delay": table.bot_delay},
                host=table.host,
                me=None,
                table=_summary(table),
                parent=session.parent_id,
                child=kept.child,
            )
            self._snapshots[table.seq] = fields_of(self.parts.ready(snapshot)) | {"seats": kept.seats}
        return self._snapshots[table.seq]

    def _cached_parts(self, table: Table) -> SnapshotCache:
        kept = self.snapshot_cache
        if kept.arranged != table.arranged:
            kept.arranged, kept.menus = table.arranged, {}
            kept.seats = self.parts.ready(self._seats(table))
            child = children.awaited_child(self.session, table)
            kept.child = child.pk if child else None
        return kept

    def events(self, steps: Iterable[log.LoggedStep], viewer: Viewer) -> Raw:
        """A JSON list."""
        seen = [(step, event) for step in steps for event in step.events if viewer.sees(event)]
        if (ids := tuple([event.id for _, event in seen])) not in self._events:
            self._events[ids] = self._list(seen)
        return self._events[ids]

    def _list(self, listed: list[tuple[log.LoggedStep, log.LoggedEvent]]) -> Raw:
        seen = [(step, event, numbers_in(event.text.encode() + bytes(event.data))) for step, event in listed]
        self.wording.load(number for _, _, numbers in seen for number in numbers)
        texts = self.wording.texts
        events = [
            schemas.SessionEvent(
                id=event.id,
                seq=step.seq,
                type=event.type,
                seat=event.seat,
                audience=event.audience,
                withdrawn=step.withdrawn and log.undoable(event),
                text=event.text,
                data=event.data,
                at=step.at,
                texts=[texts[number] for number in numbers if number in texts],
            )
            for step, event, numbers in seen
        ]
        return Raw(self.wording.read_out(_encode(events)))

    def _seats(self, table: Table) -> list[schemas.SeatSummary]:
        adapter, summaries = self.world.adapter, []
        keys = [str(seat.choices.get("character", "")) for seat in table.seats]
        characters = adapter.characters(self.session.campaign_id, {*keys} - {""}) if any(keys) else {}
        for number, (seat, name) in enumerate(zip(table.seats, table.seat_names(), strict=True)):
            person = None if seat.member is None else self.world.roster.get(seat.member)
            user = person.username if person else None
            character = characters.get(keys[number])
            summaries.append(
                schemas.SeatSummary(
                    number,
                    name,
                    user,
                    seat.bot,
                    seat.member,
                    seat.vacant,
                    seat.lender,
                    seat.choices,
                    seat.chosen,
                    person.name if person else None,
                    character,
                    character.portrait if character else adapter.portrait(number, seat),
                    seat.member in table.bot_accounts,
                )
            )
        return summaries

    def _offers(self, position: Position, viewer: Viewer, seats: list[int]) -> dict[str, Document]:
        if viewer.who is None or not viewer.acts or position.shown is not None:
            return {}
        table = position.table
        own = {
            asked.id: self.parts.game_offer(asked.id, offer, moment(asked.deadline))
            for name, offer in (position.offers.items() if table.running else ())
            if offer.seat in seats and (asked := table.asked.get(name))
        }
        if table.phase != "playing":
            return own | self._menu(position, viewer, ACTIONS)
        menus = self._cached_parts(table).menus
        if viewer not in menus:
            lasting = self._menu(position, viewer, LASTING)
            menus[viewer] = {each: Raw(_encode(offer)) for each, offer in lasting.items()}
        return own | menus[viewer] | self._menu(position, viewer, PASSING)

    def _menu(self, position: Position, viewer: Viewer, actions: tuple[Action, ...]) -> dict[str, Document]:
        assert viewer.who
        return {
            each: self.parts.table_offer(each, action.type, subject, offer)
            for each, action, subject, offer in menu(position, viewer.who, self.world, actions)
            if viewer.only_seat is None or offer.seat in (None, viewer.only_seat)
        }


def _summary(table: Table) -> schemas.TableSummary:
    undo = None
    if table.undo:
        point = table.undo.point
        needed = sorted(consent_needed(table, point))
        undo = schemas.UndoSummary(point.member, point.seq - 1, list(table.undo.agreed), needed)
    skips = [
        schemas.SkipSummary(seat, list(table.skips[wait]), votes_to_skip(table, seat))
        for wait, seat in (skippable(table).items() if table.skips else ())
        if wait in table.skips
    ]
    return schemas.TableSummary(
        table.clock, table.halted, table.paused_at is not None, table.steered, undo, skips, table.imported
    )
